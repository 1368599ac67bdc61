#include "material_port.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <ranges>
#include <tuple>
#include <utility>

#include "base/text.h"
#include "material/counterparts.h"
#include "material/edits.h"
#include "material/keys.h"
#include "material/layout.h"
#include "material/values.h"

namespace matc::port {
namespace {

/// The file with the mistakes mended that the loader is sure of, such as `GL_REPEAT`.
void mendSpellings(MaterialText& text) {
    std::vector<Edit> edits;
    for (const MaterialEntry& entry : text.file().materials) {
        for (const Diagnostic& found : entry.diagnostics) {
            if (found.fix && found.fix->safe)
                edits.insert(edits.end(), found.fix->edits.begin(), found.fix->edits.end());
        }
    }
    text.apply(edits);
}

Diagnostics errorsIn(const MaterialFile& file) {
    Diagnostics errors = file.diagnostics;
    for (const MaterialEntry& entry : file.materials) {
        append(errors, entry.diagnostics);
        if (!entry.isBase) append(errors, entry.gaps);
    }
    std::erase_if(errors, [](const Diagnostic& one) { return one.severity != Severity::Error; });
    return errors;
}

Settings settingsAt(const Material& material, const PortedPass& place) {
    const Technique& technique = material.techniques[place.technique];
    return cascade(material, technique, technique.passes[place.pass]);
}

/// A value that makes a node look right until the game gives its own.
bool hasSensibleDefault(Builtin builtin) {
    using enum Builtin;
    return builtin == NodeColor || builtin == SpriteFrame || builtin == AmbientColor ||
           builtin == DirectionalLightColor || builtin == DirectionalLightDirection;
}

class MaterialPorter {
public:
    MaterialPorter(const Assets& assets, const SourcePtr& file, FileStore& store)
        : assets_(assets), store_(store), to_(store.engine()), text_(assets, file) {}

    Checked<Ported> run(const Porter::SuppliedDefines& supplied, Locations& locations) && {
        const std::size_t first = store_.files().size();
        mendSpellings(text_);
        errors_ = errorsIn(text_.file());
        for (const MaterialEntry& entry : text_.file().materials) admit(entry.material);
        if (errors_.empty()) layOut();
        for (std::size_t index = 0; errors_.empty() && index < ported_.originals.size(); ++index) {
            const std::string& id = ported_.originals[index].id;
            portMaterial(index, supplied ? supplied(id) : std::vector<std::string>(), locations);
        }
        sortAndMerge(errors_);
        if (!errors_.empty()) return {std::nullopt, std::move(errors_)};

        editKeys();
        text_.apply(edits_);
        for (const PortedPass& pass : ported_.passes) settle(pass);
        for (const MaterialEntry& entry : text_.file().materials) {
            ported_.materials.push_back(entry.material);
            ported_.materials.back().dialect = to_.dialect;
        }
        store_.addMaterial(assets_, text_.tree().file->name(), text_.text(), first, ported_);
        return std::move(ported_);
    }

private:
    [[nodiscard]] const DialectInfo& from() const { return infoOf(ported_.originals[0].dialect); }
    [[nodiscard]] bool isCopy() const { return from().dialect == to_.dialect; }
    [[nodiscard]] std::string_view blockOfKeys() const {
        return to_.structure == Structure::KeysInShader ? "shader" : "";
    }

    void admit(const Material& material) {
        ported_.originals.push_back(material);
        if (const auto reason = whyNotPortable(material.dialect, to_.dialect))
            return errors_.push_back(notPorted(material.span, *reason));
        for (const Technique& technique : material.techniques) {
            for (const Pass& pass : technique.passes) {
                if (auto error = findUnportableState(cascade(material, technique, pass), to_))
                    return errors_.push_back(std::move(*error));
            }
        }
    }

    /// librender reads layouts that no engine does.
    void layOut() {
        if (from().isEngine() || isCopy()) return;
        const auto replaceAll = [&](std::string text) {
            const auto size = static_cast<std::uint32_t>(text_.text().size());
            text_.apply({{text_.tree().span({0, size}), std::move(text)}});
        };
        if (auto formatted = formatDocument(*text_.file().document))
            replaceAll(std::move(formatted).value());
        if (to_.structure == Structure::KeysInShader || !suitsEngines(text_.file()))
            replaceAll(withShaderBlocks(assets_, text_.file(), to_));
    }

    void portMaterial(std::size_t index, const std::vector<std::string>& supplied,
                      Locations& locations) {
        const MaterialEntry& entry = text_.file().materials[index];
        Material material = entry.material;
        material.dialect = ported_.originals[index].dialect;
        firstUnit_.reset();
        for (std::size_t technique = 0; technique < material.techniques.size(); ++technique) {
            for (std::size_t pass = 0; pass < material.techniques[technique].passes.size();
                 ++pass) {
                const PortedPass place{index, technique, pass};
                ProgramRequest request{assets_, material, settingsAt(material, place), supplied};
                auto program = portProgram(request, to_, locations);
                if (program && mustLeaveFirstUnit(request.pass, program.value())) {
                    request.mustRename.insert(*firstUnit_);
                    program = portProgram(request, to_, locations);
                }
                // What a base lacks, its heirs give.
                if (!program && !entry.isBase) append(errors_, program.diagnostics());
                if (program) addPass(request, place, std::move(program).value());
            }
        }
    }

    [[nodiscard]] bool sharesUnitsWithNode() const {
        const Engine* engine = engineOf(to_.dialect);
        return engine != nullptr && engine->numbersSamplersFromZero;
    }

    /// Whether an earlier pass has put one of this one's samplers where the node's texture is.
    [[nodiscard]] bool mustLeaveFirstUnit(const Settings& pass,
                                          const PortedProgram& program) const {
        return sharesUnitsWithNode() && program.readsNodeTexture && firstUnit_ &&
               std::ranges::count(pass.samplers, *firstUnit_, &Sampler::name) != 0 &&
               findBuiltin(engineUniforms(from().dialect), *firstUnit_) == nullptr;
    }

    void keepFirstUnit(const Settings& pass, const PortedProgram& program) {
        if (!sharesUnitsWithNode() || pass.samplers.empty()) return;
        const Sampler& first = pass.samplers.front();
        const bool isNodes = findBuiltin(engineUniforms(from().dialect), first.name) != nullptr;
        if (!firstUnit_) firstUnit_ = program.readsNodeTexture ? "" : first.name;
        if (!firstUnit_->empty() || !program.readsNodeTexture || isNodes) return;

        const SyntaxTree& tree = text_.tree();
        const std::string_view indentation = indentationAt(tree, first.span.begin);
        const std::string_view inner = indentationAt(tree, first.path->span.begin);
        int line = first.span.position().line;
        while (line > 1 && trim(tree.file->line(line - 1)).starts_with("//")) --line;
        const auto at = spanOf(tree.file, tree.file->line(line)).begin;
        edits_.push_back(
            {tree.span({at, at}),
             fmt::format(
                 "{0}// {2} numbers samplers from unit 0, where the node's own texture is. This{1}"
                 "{0}// one keeps that unit for it, and the node replaces the image.{1}"
                 "{0}sampler {3}{1}{0}{{{1}{4}path = {5}{1}{0}}}{1}{1}",
                 indentation, lineEndOf(text_.text()), to_.engine,
                 engineUniformFor(to_.dialect, Builtin::NodeTexture)->name, inner,
                 store_.addUnitKeeper())});
    }

    void addPass(const ProgramRequest& request, const PortedPass& place, PortedProgram program) {
        if (program.pass.isForSprite && place.pass > 0 && !from().isEngine()) {
            return errors_.push_back(
                notPorted(ported_.originals[place.material]
                              .techniques[place.technique]
                              .passes[place.pass]
                              .span,
                          fmt::format("a sprite of {} draws only one pass", to_.engine)));
        }
        store_.addShaders(request, program);
        const Settings& settings = request.pass;
        edits_.push_back({settings.vertexShader->span, program.pass.vertex.reference});
        edits_.push_back({settings.fragmentShader->span, program.pass.fragment.reference});
        for (const Sampler& sampler : settings.samplers)
            editSampler(request, sampler, program.pass);
        if (!isCopy()) {
            for (const Uniform& uniform : settings.uniforms) editUniform(uniform, program);
            keepFirstUnit(settings, program);
            noteLostMipmaps(settingsAt(ported_.originals[place.material], place));
        }
        PortedPass& pass = ported_.passes.emplace_back(std::move(program.pass));
        std::tie(pass.material, pass.technique, pass.pass) =
            std::tie(place.material, place.technique, place.pass);
        std::ranges::move(program.notes, std::back_inserter(ported_.notes));
    }

    void noteLostMipmaps(const Settings& pass) {
        const std::string_view engine = engineOf(to_.dialect)->nameWithoutMipmaps;
        for (const Sampler& sampler : pass.samplers) {
            if (engine.empty() || from().isEngine() || sampler.state.mipmap != true) continue;
            ported_.notes.push_back(
                {sampler.span,
                 fmt::format("{} reads no mipmaps of a material's images, so {} has none", engine,
                             quote(sampler.name))});
        }
    }

    /// Where `name` stands in a key or a header, if the pass has a new name for it.
    void rename(const Span& place, const std::string& name, const PortedPass& pass) {
        const auto renamed = pass.renamedUniforms.lower_bound(name);
        const bool isRenamed = renamed != pass.renamedUniforms.end() && renamed->first == name;
        const std::size_t at = place.text().rfind(name);
        if (at == std::string_view::npos) return;
        edits_.push_back(
            {spanOf(place.file, place.text().substr(at, name.size())),
             std::string(engineNameOf(to_.dialect, isRenamed ? renamed->second : name))});
    }

    void editUniform(const Uniform& uniform, const PortedProgram& program) {
        const SyntaxTree& tree = text_.tree();
        if (!uniform.span.file) return;
        const BuiltinSpec* bound = findBuiltin(autoBindings(from().dialect), uniform.value.word);
        if (bound == nullptr || findBuiltin(autoBindings(to_.dialect), bound->name) != nullptr) {
            if (!from().isEngine()) edits_.push_back({uniform.value.span, toString(uniform.value)});
            return rename(uniform.span, uniform.name, program.pass);
        }
        const NodeIndex pair = tree.statementAt(uniform.span.begin);
        const bool needsValue =
            hasSensibleDefault(bound->builtin) &&
            (engineUniformFor(to_.dialect, bound->builtin) == nullptr ||
             std::ranges::count(program.pass.gameUniforms, uniform.name, &GameUniform::name) != 0);
        edits_.push_back(
            needsValue ? replaceValue(tree, pair,
                                      toString(Value{.numbers = typicalValueOf(bound->builtin)}))
                       : removeNode(tree, pair));
    }

    void editSampler(const ProgramRequest& request, const Sampler& sampler,
                     const PortedPass& pass) {
        if (!sampler.path) return;
        auto image = locateImage(assets_, request.material, *sampler.path);
        if (image) image = store_.addImage(assets_, image.value(), sampler.path->text);
        if (!image) return append(errors_, image.diagnostics());
        edits_.push_back({sampler.path->span, image.value()});
        if (isCopy()) return;
        rename(sampler.span, sampler.name, pass);
        if (!engineOf(to_.dialect)->requiresSamplerKeys) return;

        const SamplerState whole = completeSampler(from().dialect, sampler.state);
        std::vector<std::string> lines;
        for (const std::string_view name : {"minFilter", "magFilter", "wrapS", "wrapT"}) {
            std::string value = *findSamplerKey(name)->show(whole);
            if (value == from().clampWord) value = to_.clampWord;
            const auto origin = sampler.stateOrigins.find(name);
            if (origin == sampler.stateOrigins.end()) {
                lines.push_back(fmt::format("{} = {}", name, value));
            } else {
                edits_.push_back({origin->second, value});
            }
        }
        const SyntaxTree& tree = text_.tree();
        if (!lines.empty())
            edits_.push_back(appendLines(tree, tree.statementAt(sampler.span.begin), lines));
    }

    /// What concerns the file, whichever pass it belongs to.
    void editKeys() {
        const SyntaxTree& tree = text_.tree();
        const std::string& name = store_.place().name;
        if (!name.empty() && std::ranges::count(ported_.originals, name, &Material::id) == 0)
            edits_.push_back({tree.span(tree.nodes[tree.blocks.front().node].value), name});
        const Engine* engine = engineOf(to_.dialect);
        for (NodeIndex node = 0; engine != nullptr && node < tree.nodes.size(); ++node) {
            const Document& document = *text_.file().document;
            if (tree.nodes[node].kind != NodeKind::Pair || document.nameOf(node) != "defines")
                continue;
            const std::string_view list = document.valueOf(node);
            if (!engine->readsDefines) {
                edits_.push_back(removeNode(tree, node));
            } else if (!list.empty() && std::ranges::count(split(list, ';'), "") != 0) {
                edits_.push_back(replaceValue(
                    tree, node, fmt::format("{}", fmt::join(glsl::splitDefines(list), ";"))));
            }
        }
    }

    /// A line that several passes inherit was edited for the first of them.
    void settle(const PortedPass& pass) {
        const auto now = [&] {
            return settingsAt(text_.file().materials[pass.material].material, pass);
        };
        if (now().vertexShader->text != pass.vertex.reference)
            text_.set(pass, blockOfKeys(), "vertexShader", pass.vertex.reference);
        if (now().fragmentShader->text != pass.fragment.reference)
            text_.set(pass, blockOfKeys(), "fragmentShader", pass.fragment.reference);
        if (isCopy()) return;

        const Material& original = ported_.originals[pass.material];
        std::string why = fmt::format(
            "{} sets a name in one stage only, so the fragment shader has its own.", to_.engine);
        for (const Uniform& uniform : settingsAt(original, pass).uniforms) {
            if (findBuiltin(autoBindings(from().dialect), uniform.value.word) != nullptr) continue;
            const auto [first, last] = pass.renamedUniforms.equal_range(uniform.name);
            for (const auto& entry : std::ranges::subrange(first, last)) {
                Uniform wanted = uniform;
                wanted.name = engineNameOf(to_.dialect, entry.second);
                const auto isWanted = [&](const Uniform& one) {
                    return keyOf(one) == keyOf(wanted) &&
                           toString(one.value) == toString(wanted.value);
                };
                if (!uniform.span.file || std::ranges::any_of(now().uniforms, isWanted)) continue;
                const bool isCopyOfOther = &entry != &*first;
                text_.set(pass, blockOfKeys(), keyOf(wanted), toString(wanted.value),
                          isCopyOfOther ? std::exchange(why, {}) : "");
            }
        }
        keepRenderState(text_, original, pass, to_, ported_.notes);
    }

    const Assets& assets_;
    FileStore& store_;
    const DialectInfo& to_;
    MaterialText text_;
    Ported ported_;
    Diagnostics errors_;
    std::vector<Edit> edits_;
    /// The former name of the sampler that has texture unit 0 in this material; empty for the
    /// node's.
    std::optional<std::string> firstUnit_;
};

}  // namespace

Diagnostic notPorted(Span span, std::string reason) {
    Diagnostic error = makeDiagnostic(rules::kWrongDialect, std::move(span), std::move(reason));
    error.severity = Severity::Error;
    return error;
}

Checked<Ported> portMaterials(const Assets& assets, const SourcePtr& file,
                              const Porter::SuppliedDefines& supplied, FileStore& store,
                              Locations& locations) {
    if (materialBlocks(*Document::parse(file)).empty())
        return makeDiagnostic(rules::kNotAMaterial, Span{file}, "this file holds no material");
    return MaterialPorter(assets, file, store).run(supplied, locations);
}

}  // namespace matc::port
