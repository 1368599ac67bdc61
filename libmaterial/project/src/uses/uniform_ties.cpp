#include "uses/uniform_ties.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <numeric>

#include "base/paths.h"
#include "base/text.h"
#include "code/engine_calls.h"
#include "uses/uniform_places.h"
#include "uses/written_paths.h"

namespace matc {
namespace {

void absorbTie(UniformTie& tie, UniformTie other) {
    std::ranges::move(other.places, std::back_inserter(tie.places));
    std::ranges::move(other.fixed, std::back_inserter(tie.fixed));
    tie.shaders.merge(other.shaders);
    tie.materials.merge(other.materials);
    tie.dialects.merge(other.dialects);
    tie.isSetByCode |= other.isSetByCode;
    tie.isUniform |= other.isUniform;
}

/// Makes one of those that share a place.
std::vector<UniformTie> joinTies(std::vector<UniformTie> ties) {
    std::vector<std::size_t> leaders(ties.size());
    std::iota(leaders.begin(), leaders.end(), std::size_t{0});
    const auto leaderOf = [&](std::size_t tie) {
        while (leaders[tie] != tie) tie = leaders[tie] = leaders[leaders[tie]];
        return tie;
    };
    std::map<std::pair<std::string, std::uint32_t>, std::size_t> holders;
    for (std::size_t n = 0; n < ties.size(); ++n) {
        for (const Reference& place : ties[n].places)
            leaders[leaderOf(holders.try_emplace(keyOfPlace(place.span), n).first->second)] =
                leaderOf(n);
    }
    for (std::size_t n = 0; n < ties.size(); ++n) {
        if (leaderOf(n) != n) absorbTie(ties[leaderOf(n)], std::exchange(ties[n], {}));
    }
    std::erase_if(ties, [](const UniformTie& tie) { return tie.places.empty(); });
    return ties;
}

/// By its name, which may be that of a helper of the game's.
bool takesUniformName(std::string_view call) {
    const code::EngineCall* known = code::findEngineCall(call);
    return (known != nullptr && known->namesUniform()) ||
           toLower(call).find("uniform") != std::string::npos;
}

/// Whether a string is a constant that only such calls are given, in any file.
bool isUniformConstant(const UseIndex& index, const IndexedGame& game,
                       const code::Literal& literal) {
    if (literal.constant.empty()) return false;
    bool isGiven = false;
    for (const SourcePtr& source : codeHolding(index, game, literal.constant)) {
        const std::vector<std::string_view> calls = code::callsGiven(*source, literal.constant);
        if (!std::ranges::all_of(calls, takesUniformName)) return false;
        isGiven |= !calls.empty();
    }
    return isGiven;
}

class TieFinder {
public:
    TieFinder(const UseIndex& index, const std::string& name) : index_(index), name_(name) {}

    UniformTies run() && {
        for (const IndexedGame& game : index_.games()) {
            for (const std::string& shader : game.shaders.shaders()) addShader(game, shader);
            for (const IndexedMaterials& materials : game.materials) addMaterials(materials);
            addCalls(game);
        }
        for (const IndexedGame& game : index_.games()) addSettings(game);
        out_.ties = joinTies(std::move(out_.ties));
        std::erase_if(out_.ties, [](const UniformTie& tie) { return !tie.isUniform; });
        for (const IndexedGame& game : index_.games()) addOtherLiterals(game);
        return std::move(out_);
    }

private:
    /// A shader with its includes.
    struct Unit {
        UniformTie tie{};
        bool hasOtherDeclaration = false;
    };

    const Unit& unitOf(const Assets& assets, const std::string& shader) {
        const auto [known, isNew] = units_.try_emplace(shader);
        Unit& unit = known->second;
        if (!isNew) return unit;
        const Dialect dialect = assets.options().target.value_or(Dialect::Native);
        const std::vector<SourcePtr> files = glsl::readOutline(assets, shader, dialect).files;
        const glsl::GlobalPlaces found = glsl::placesOfGlobal(files, name_);
        unit = {{.shaders = {{shader, files}}, .isUniform = !found.uniforms.empty()},
                found.hasOtherDeclaration};
        for (const Span& place : found.places) {
            const auto isIt = [&](const Span& other) {
                return keyOfPlace(other) == keyOfPlace(place);
            };
            addShaderPlace(unit.tie, place, std::ranges::any_of(found.uniforms, isIt));
        }
        return unit;
    }

    void addShaderPlace(UniformTie& tie, const Span& place, bool isDeclaration) {
        Diagnostics moved{{.span = place}};
        if (!index_.owns(place.file->name())) placeInCode(index_.projects().files(), moved);
        const Span& span = moved.front().span;
        const std::string& file = span.file->name();
        tie.places.push_back({span, isDeclaration});
        const auto uses = index_.usesOf(file);
        if (!index_.owns(file)) {
            tie.fixed.push_back({span, "this shader has it, and is not the game's own"});
        } else if (span.text() != name_) {
            tie.fixed.push_back({span, "its name is put together here"});
        } else if (!uses.empty() && uses.front().way == FileUse::Way::Fixed &&
                   isFolder(uses.front().user())) {
            tie.fixed.push_back({span, "the engine may load this shader, and set it by name"});
        }
    }

    /// One program, with the places that set the uniform on it. A shader that is not known is
    /// empty.
    void addProgram(const Assets& assets, const std::array<std::string, 2>& shaders,
                    UniformTie tie) {
        const bool isSet = !tie.places.empty();
        bool isDeclared = false;
        for (const std::string& shader : shaders) {
            if (shader.empty()) continue;
            const Unit& unit = unitOf(assets, shader);
            // A macro may declare it.
            const bool hasIt = unit.tie.isUniform ||
                               (isSet && !unit.hasOtherDeclaration && !unit.tie.places.empty());
            absorbTie(tie, hasIt ? unit.tie : UniformTie{.shaders = unit.tie.shaders});
            isDeclared |= hasIt;
        }
        if (isSet && !isDeclared && std::ranges::count(shaders, "") != 0)
            tie.fixed.push_back(
                {tie.places.front().span, "the shader that this is for is not at hand"});
        if (const auto target = assets.options().target) tie.dialects.insert(*target);
        tie.isUniform = true;
        out_.ties.push_back(std::move(tie));
    }

    static std::array<std::string, 2> shadersOf(const Assets& assets, const Material& material,
                                                const Settings& pass) {
        const auto find = [&](const std::optional<Text>& path, ShaderStage stage) {
            const auto found = locateShader(assets, material, path.value_or(Text{}), stage);
            return found && !isHlsl(found->name) ? found->name : "";
        };
        return {find(pass.vertexShader, ShaderStage::Vertex),
                find(pass.fragmentShader, ShaderStage::Fragment)};
    }

    void addShader(const IndexedGame& game, const std::string& shader) {
        const Unit& unit = unitOf(index_.projects().of(game.scope.folder)->assets, shader);
        out_.ties.push_back(unit.tie);
        if (!unit.tie.isUniform) return;
        const auto programs = game.shaders.programsOf(shader);
        if (!programs) return;
        for (const GameProgram& program : programs.value()) {
            const Assets& assets = program.project->assets;
            auto shaders = shadersOf(assets, program.material, program.pass().settings);
            if (program.pairing == Pairing::Fitted)
                std::ranges::replace_if(shaders, isStockPath, "");
            addProgram(assets, shaders, {.dialects = {program.material.dialect}});
        }
    }

    void addMaterials(const IndexedMaterials& materials) {
        const Document& document = *materials.file.document;
        const Assets& assets = materials.project->assets;
        for (const MaterialEntry& entry : materials.file.materials) {
            UniformTie keys{.materials = {{&document, &entry}},
                            .dialects = {entry.material.dialect},
                            .isUniform = true};
            for (Span& place : uniformPlacesIn(document, entry, name_))
                keys.places.push_back({std::move(place)});
            if (!keys.places.empty() && hasErrors(document.syntax().diagnostics))
                keys.fixed.push_back({document.syntax().diagnostics.front().span,
                                      "mend this syntax error first, which may hide a use"});
            out_.ties.push_back(keys);
            for (const Technique& technique : entry.material.techniques) {
                for (const Pass& pass : technique.passes) {
                    const Settings settings = cascade(entry.material, technique, pass);
                    if (settings.vertexShader && settings.fragmentShader)
                        addProgram(assets, shadersOf(assets, entry.material, settings), keys);
                }
            }
        }
    }

    /// Nothing for another uniform, and for a name that is put together.
    std::optional<Span> placeOf(const CodeUniform& uniform) {
        if (uniform.name.substr(0, uniform.name.find_first_of("[.")) != name_) return std::nullopt;
        if (Span place = nameAtStartOf(uniform.span, name_); place.file) return place;
        // The longest piece of `"u_lights[" + i + "].color"` need not be the first.
        if (uniform.name == name_)
            out_.breaks.push_back({uniform.span, "the code puts its name together"});
        return std::nullopt;
    }

    void addCalls(const IndexedGame& game) {
        const GameCode& code = game.shaders.code();
        const Assets& assets = index_.projects().of(game.scope.folder)->assets;
        const auto nameOf = [](const CodeShader& shader) {
            return shader.kind == CodeShader::Kind::BuiltIn ? "" : shader.name;
        };
        for (const CodeProgram& program : code.programs) {
            UniformTie calls;
            for (const CodeUniform& uniform : program.uniforms) {
                if (auto place = placeOf(uniform)) calls.places.push_back({std::move(*place)});
            }
            calls.isSetByCode = !calls.places.empty();
            const std::array shaders{nameOf(program.vertex), nameOf(program.fragment)};
            const auto hasIt = [&](const std::string& shader) {
                return !shader.empty() && !unitOf(assets, shader).tie.places.empty();
            };
            if (std::ranges::any_of(shaders, hasIt)) {
                addProgram(assets, shaders, std::move(calls));
            } else if (std::ranges::count(shaders, "") != 0 && nameOf(program.fragment).empty()) {
                for (const Reference& place : calls.places) out_.strayCalls.push_back(place.span);
            } else {
                calls.isUniform = true;
                out_.ties.push_back(std::move(calls));
            }
        }
        for (const CodeUniform& uniform : code.strayUniforms) {
            if (auto place = placeOf(uniform)) out_.strayCalls.push_back(std::move(*place));
        }
        if (code.setsUnknownUniforms)
            out_.doubts.push_back({spanOfFile(game.scope.folder),
                                   "some code sets uniforms by names that matc cannot follow"});
        for (const Diagnostic& skipped : code.diagnostics) {
            if (skipped.rule == rules::kSkippedCode.name)
                out_.doubts.push_back({skipped.span, skipped.message});
        }
    }

    void addSettings(const IndexedGame& game) {
        for (const std::string& file : game.files) {
            const std::string extension = extensionOf(file);
            const bool isYaml = extension == ".yaml" || extension == ".yml" || extension == ".json";
            const bool isExcluded = isGlsl(file) && index_.projects().excludes(file);
            const SourcePtr source = isYaml || isExcluded || roleOf(file) == FileRole::Data
                                         ? sourceHolding(index_, file, name_)
                                         : nullptr;
            if (!source) continue;
            const auto places =
                isYaml ? uniformPlacesInSettings(source, name_) : std::vector<SettingPlace>();
            for (const SettingPlace& place : places) addSetting(file, place);
            if (places.empty() && !wholeWordsIn(source->text(), name_).empty())
                out_.doubts.push_back({spanOf(source, wholeWordsIn(source->text(), name_).front()),
                                       isExcluded
                                           ? "this shader has its name, and matc.yaml excludes it"
                                           : "this data has its name"});
        }
    }

    void addSetting(const std::string& user, const SettingPlace& place) {
        if (isStockPath(place.owner)) return;
        const Assets& assets = index_.projects().of(user)->assets;
        const Url url = splitUrl(assets, place.owner);
        auto file = findInAnyCase(assets.files(), folderOf(user), url.path);
        if (!file) file = assets.find(url.path);
        if (url.path.empty() || !file) return out_.straySettings.push_back(place.span);

        const auto isOwner = [&](const auto& material) {
            return material.first->syntax().file->name() == *file &&
                   (url.fragment.empty() || material.second->material.id == url.fragment);
        };
        const std::string shader =
            url.fragment.empty() ? *file : *file + '#' + std::string(url.fragment);
        for (UniformTie& tie : out_.ties) {
            if (!tie.places.empty() &&
                (tie.shaders.contains(shader) || std::ranges::any_of(tie.materials, isOwner)))
                tie.places.push_back({place.span});
        }
    }

    /// Those that the survey of calls has not come to.
    void addOtherLiterals(const IndexedGame& game) {
        std::set<std::pair<std::string, std::uint32_t>> known;
        for (const Span& place : out_.strayCalls) known.insert(keyOfPlace(place));
        for (const UniformTie& tie : out_.ties) {
            for (const Reference& place : tie.places) known.insert(keyOfPlace(place.span));
        }
        forEachLiteralHolding(
            index_, game, name_, [&](const SourcePtr& file, const code::Literal& literal) {
                const bool isSet =
                    takesUniformName(literal.call) || literal.text.starts_with(name_ + '[') ||
                    (literal.text == name_ && isUniformConstant(index_, game, literal));
                const bool isShader = std::ranges::any_of(
                    game.shaders.code().strings, [&](const StringShader& shader) {
                        return shader.span.file->name() == file->name() &&
                               literal.text.find("main") != std::string_view::npos;
                    });
                for (const std::string_view word : wholeWordsIn(literal.text, name_)) {
                    const Span place = spanOf(file, word);
                    if (known.contains(keyOfPlace(place)) || isShader) continue;
                    if (isSet &&
                        nameAtStartOf(spanOf(file, literal.text), name_).begin == place.begin) {
                        out_.strayCalls.push_back(place);
                    } else if (literal.text.find("uniform ") != std::string_view::npos &&
                               literal.text.find(';') != std::string_view::npos) {
                        out_.breaks.push_back(
                            {place,
                             "this piece of a shader has it, and the whole could not be followed"});
                    } else if (literal.text == name_ ||
                               literal.text.find(';') != std::string_view::npos) {
                        out_.doubts.push_back(
                            {place,
                             "this string has its name, and was not seen to reach a shader"});
                    }
                }
            });
        for (const std::string& prefix : game.shaders.code().uniformPrefixes) {
            if (prefix.empty() || !name_.starts_with(prefix)) continue;
            forEachLiteralHolding(
                index_, game, prefix, [&](const SourcePtr& file, const code::Literal& literal) {
                    if (literal.pattern.starts_with(prefix + code::kAnyText) ||
                        literal.pattern.starts_with(prefix + code::kAnyNumber))
                        out_.doubts.push_back({spanOf(file, literal.text),
                                               "the code puts together a name that may be this"});
                });
        }
    }

    const UseIndex& index_;
    const std::string& name_;
    std::map<std::string, Unit> units_;
    UniformTies out_;
};

}  // namespace

UniformTies findUniformTies(const UseIndex& index, const std::string& name) {
    return isIdentifier(name) ? TieFinder(index, name).run() : UniformTies{};
}

}  // namespace matc
