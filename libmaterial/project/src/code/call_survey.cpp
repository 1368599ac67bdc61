#include "code/call_survey.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <set>
#include <tuple>
#include <unordered_map>

#include "base/paths.h"
#include "base/rules.h"
#include "base/text.h"
#include "code/evaluator.h"
#include "code/load_paths.h"
#include "code/uniform_calls.h"
#include "code/wearers.h"
#include "material/dialects.h"
#include "material/values.h"

namespace matc::code {
namespace {

using Is = CodeValue::Kind;
using Source = CodeShader::Kind;

/// Leaves out what has a hole in its name. A value that is not known becomes 1.
std::string knownDefines(std::string_view text) {
    std::string known;
    for (std::string_view define : split(text, ';')) {
        while (define.starts_with(kHole)) define.remove_prefix(1);
        while (define.ends_with(kHole)) define.remove_suffix(1);
        if (define.empty() || define.find(kHole) != std::string::npos) continue;
        known.append(known.empty() ? "" : ";").append(define);
        if (define.ends_with(' ')) known += '1';
    }
    return known;
}

CodeUniform uniformOf(const CodeValue& location, const EngineCall& row, const CodeValue& value) {
    const ElementName element = splitElementName(location.text);
    CodeUniform uniform{
        .name = std::string(element.name), .index = element.index, .span = location.span};
    uniform.type = !row.type.empty() ? row.type : value.isGuess ? "" : value.type;
    if (value.isGuess) return uniform;
    uniform.numbers = value.numbers();
    if (value.is(Is::Text) && !value.hasHole()) {
        if (row.role == Role::Binds) uniform.binding = value.text;
        if (row.role != Role::Binds && !extensionOf(value.text).empty()) uniform.image = value.text;
    }
    return uniform;
}

/// One entry for a name that a lookup and the calls that set it have in common.
void addUniform(std::vector<CodeUniform>& uniforms, const CodeUniform& uniform) {
    const auto same = std::ranges::find_if(uniforms, [&](const CodeUniform& known) {
        return known.span.text().data() == uniform.span.text().data() &&
               known.name == uniform.name && known.index == uniform.index;
    });
    if (same == uniforms.end()) {
        uniforms.push_back(uniform);
    } else if (same->numbers.empty() && same->image.empty() && same->binding.empty() &&
               (same->type.empty() || !uniform.type.empty())) {
        *same = uniform;
    }
}

class CallSurvey {
public:
    CallSurvey(const Assets& assets, const std::vector<CodeFile>& files, GameCode& game)
        : assets_(assets), files_(files), game_(game) {
        for (const CodeFile& file : files) {
            if (file.outline) code_.add(*file.outline);
            if (!file.outline && file.source) code_.addDormant(file.source);
            if (file.outline) addCallsOf(*file.outline);
        }
    }

    void run() && {
        paths_.emplace(assets_, searchPaths(), game_.diagnostics);
        for (const Call& call : calls_) {
            if (call.row()->loads()) followLoad(call);
        }
        for (const Call& call : calls_) {
            if (call.row()->namesUniform()) followUniform(call);
        }
        paths_->finish();
        listStrings();
        std::vector<UniformUse> uses;
        uses.reserve(uses_.size());
        for (auto& [key, use] : uses_) uses.push_back(std::move(use));
        checkUniformUses(assets_, game_, uses, game_.diagnostics);
        // Last, so that the checks have lost no effort to it.
        for (const Call& call : calls_) {
            if (call.row()->attaches) followWearing(call);
        }
    }

private:
    void addCallsOf(const Outline& file) {
        const std::size_t before = calls_.size();
        for (const auto& [name, calls] : file.calls) {
            std::ranges::copy_if(calls, std::back_inserter(calls_), &Call::row);
        }
        std::ranges::sort(calls_.begin() + before, calls_.end(), {}, &Call::at);
    }

    void follow(const Call& call, const std::function<Values()>& find,
                const std::function<void(const CodeValue&, bool lacksCaller)>& use) {
        if (evaluator_.isExhausted()) return;
        evaluator_.inEachContext(call, find, [&](const Values& values, bool lacksCaller) {
            for (const CodeValue& value : values) use(value, lacksCaller);
        });
        if (!evaluator_.isExhausted()) return;
        game_.setsUnknownUniforms = true;
        report(game_.diagnostics, rules::kSkippedCode, spanOf(call.file->source, call.name()),
               "the game's calls are skipped from here on: they take too long to follow");
    }

    Values searchPaths() {
        Values folders;
        for (const Call& call : calls_) {
            if (call.row()->role != Role::AddsSearchPath || call.arguments().empty()) continue;
            follow(
                call, [&] { return evaluator_.evaluate(*call.file, call.arguments().front()); },
                [&](const CodeValue& folder, bool) { folders.push_back(folder); });
        }
        return folders;
    }

    [[nodiscard]] Dialect dialectOf(const CodeValue& program) const {
        const auto ofCall = program.loader != nullptr ? program.loader->dialect : std::nullopt;
        return ofCall.value_or(assets_.options().target.value_or(Dialect::Cocos4));
    }

    CodeShader stringShaderOf(const CodeValue& text) {
        CodeShader found;
        for (const CodeFile& file : files_) {
            for (const WrittenShader& each : file.shaders) {
                const CodeValue& written = each.written;
                if (written.text == text.text && written.span.file == text.span.file &&
                    written.origins == text.origins) {
                    loadedStrings_.insert(&each);
                    found = {Source::String, each.shader.name};
                } else if (text.text.size() > written.text.size() &&
                           text.text.find(written.text) != std::string::npos) {
                    pieces_.insert(&each);
                }
            }
        }
        return found;
    }

    CodeShader shaderOf(const CodeValue& program, ShaderStage stage) {
        const CodeValue& given = program.parts[stage == ShaderStage::Vertex ? 0 : 1];
        if (given.is(Is::BuiltIn)) return {Source::BuiltIn, given.text};
        if (!given.is(Is::Text) && !given.is(Is::Contents)) return {};
        if (given.is(Is::Text) && given.text.find('{') != std::string::npos) {
            return stringShaderOf(given);
        }
        if (given.is(Is::Text) && program.loader->role == Role::LoadsSources) return {};
        const Dialect dialect = dialectOf(program);
        if (infoOf(dialect).namesCompiledShaders && isIdentifier(given.text)) {
            return {Source::BuiltIn, given.text};
        }
        const auto name = paths_->find(given, dialect, stage);
        return name ? CodeShader{Source::File, *name} : CodeShader{};
    }

    /// Null if neither shader is the game's. It lasts until the next call.
    CodeProgram* programOf(const CodeValue& value) {
        const CodeValue& defines = value.parts[2];
        CodeProgram program{.vertex = shaderOf(value, ShaderStage::Vertex),
                            .fragment = shaderOf(value, ShaderStage::Fragment),
                            .defines = knownDefines(defines.text),
                            .hasOtherDefines = defines.hasHole(),
                            .call = value.span,
                            .dialect = value.loader->dialect};
        if (!isReadable(program.vertex) && !isReadable(program.fragment)) return nullptr;
        if (value.parts[1].isArgument) program.call = value.parts[1].span;
        const auto [entry, isNew] = programs_.try_emplace(
            {program.vertex.name, program.fragment.name, defines.text}, game_.programs.size());
        if (isNew) game_.programs.push_back(std::move(program));
        return &game_.programs[entry->second];
    }

    static bool isReadable(const CodeShader& shader) {
        return shader.kind == Source::File || shader.kind == Source::String;
    }

    void followLoad(const Call& call) {
        follow(
            call, [&] { return evaluator_.evaluate(call); },
            [&](const CodeValue& value, bool) {
                if (value.is(Is::Program)) programOf(value);
                if (value.is(Is::Material)) shadersOfMaterial(value);
            });
    }

    void followWearing(const Call& call) {
        const Values instances = instancesOf(call, evaluator_);
        Values objects;
        const auto find = [&] {
            objects = instances.empty() ? evaluator_.objectsOf(call) : instances;
            return evaluator_.evaluate(call);
        };
        evaluator_.inEachContext(call, find, [&](const Values& worn, bool) {
            for (const CodeValue& object : objects) {
                const auto wearer = wearerOf(call, object, evaluator_, *paths_);
                if (!wearer) continue;
                for (const CodeValue& value : worn) addWearer(value, *wearer, !instances.empty());
            }
        });
    }

    void addWearer(const CodeValue& worn, CodeWearer wearer, bool isOwnClass) {
        if (worn.is(Is::Material) && !worn.isGuess) {
            game_.wearers.emplace(urlOf(worn), std::move(wearer));
        } else if (worn.is(Is::Program) && !worn.isGuess) {
            if (CodeProgram* program = programOf(worn))
                program->wearers.push_back(std::move(wearer));
        } else if (isOwnClass) {
            // A class of sprites that takes any effect most likely gets those of its file.
            wearer.isGuess = true;
            for (CodeProgram& program : game_.programs) {
                if (program.wearers.empty() && program.call.file == wearer.call.file)
                    program.wearers.push_back(wearer);
            }
        }
    }

    /// With the file's name in Assets::files(). Empty if it is absent.
    std::string urlOf(const CodeValue& material) {
        const std::string& url = material.text;
        const auto file = paths_->find(material, dialectOf(material), std::nullopt);
        return file ? *file + url.substr(std::min(url.find('#'), url.size())) : "";
    }

    /// None unless all are found.
    const std::vector<std::string>& shadersOfMaterial(const CodeValue& url) {
        const auto [entry, isNew] = materials_.try_emplace(urlOf(url));
        if (!isNew || entry->first.empty()) return entry->second;
        const auto material = loadMaterial(assets_, entry->first);
        if (!material) return entry->second;
        std::vector<std::string> shaders;
        for (const Technique& technique : material->techniques) {
            for (const Pass& pass : technique.passes) {
                const Settings settings = cascade(material.value(), technique, pass);
                for (const auto& [path, stage] :
                     {std::pair(settings.vertexShader, ShaderStage::Vertex),
                      std::pair(settings.fragmentShader, ShaderStage::Fragment)}) {
                    const auto shader =
                        locateShader(assets_, material.value(), path.value_or(Text{}), stage);
                    if (!shader) return entry->second;
                    shaders.push_back(shader->name);
                }
            }
        }
        return entry->second = std::move(shaders);
    }

    Values locationsOf(const Call& call, Role role) {
        const std::vector<Range> arguments = call.arguments();
        if (role == Role::Locates) return evaluator_.evaluate(call);
        if (role == Role::SetsLocated) return evaluator_.receiverOf(call);
        // A name that has been located says itself which program it is of.
        Values given = evaluator_.evaluate(*call.file, arguments.front());
        if (std::ranges::count(given, Is::Text, &CodeValue::kind) == 0) return given;
        return evaluator_.locate(call, arguments.front(), evaluator_.receiverOf(call));
    }

    CodeValue valueGivenBy(const Call& call, const EngineCall& row) {
        std::vector<Range> arguments = call.arguments();
        if (row.role == Role::Locates || call.name() == "bindValue") return {};
        if (row.role != Role::SetsLocated) arguments.erase(arguments.begin());
        if (arguments.empty()) return {};
        const bool isLast = row.type == "sampler2D" && row.role == Role::Sets;
        const bool isSpread =
            call.name().size() > 2 && isDigit(call.name().end()[-2]) && !call.name().ends_with('v');
        if (!isSpread) {
            // Where a count comes first, it is no value.
            return evaluator_.only(*call.file, isLast || call.name().ends_with('v')
                                                   ? arguments.back()
                                                   : arguments.front());
        }
        CodeValue all{.kind = Is::List};
        for (const Range argument : arguments)
            all.parts.push_back(evaluator_.only(*call.file, argument));
        return all;
    }

    void followUniform(const Call& call) {
        const EngineCall& row = *call.row();
        // A sprite's setTexture() takes one argument.
        if (call.arguments().size() < (row.role == Role::Sets || row.role == Role::Binds ? 2 : 1))
            return;
        const bool takesName = row.role == Role::Locates ? call.name() != "getParameter" ||
                                                               call.file->language == Language::Cpp
                                                         : row.role == Role::Binds;
        follow(
            call, [&] { return locationsOf(call, row.role); },
            [&](const CodeValue& location, bool lacksCaller) {
                if (!location.is(Is::Location) || !location.span.file) {
                    const bool mayBeName =
                        takesName || (call.name().starts_with("setUniform") && !row.type.empty());
                    game_.setsUnknownUniforms |=
                        mayBeName && !lacksCaller && location.is(Is::Unknown);
                    return;
                }
                addUse(location, uniformOf(location, row, valueGivenBy(call, row)));
            });
    }

    void addUse(const CodeValue& location, const CodeUniform& uniform) {
        const std::string start = uniform.name.substr(0, uniform.name.find_first_of("[."));
        if (const std::size_t hole = start.find(kHole); hole != std::string::npos) {
            game_.uniformPrefixes.insert(start.substr(0, hole));
            return;
        }
        game_.words.insert(start);
        if (!isIdentifier(start) || uniform.name.find(kHole) != std::string::npos) return;
        UniformUse& use = uses_[{uniform.span.file->name(), uniform.span.begin, uniform.name}];
        if (use.uniform.type.empty()) use.uniform = uniform;
        bool isStray = location.parts.empty();
        for (const CodeValue& holder : location.parts) {
            CodeProgram* program = holder.is(Is::Program) ? programOf(holder) : nullptr;
            if (program != nullptr) addUniform(program->uniforms, uniform);
            isStray |= program == nullptr;
            use.dialect = dialectOf(holder);
            const bool isTrusted = !holder.isGuess && !location.isGuess;
            const bool isWhole = isTrusted && (program != nullptr ? addShaders(use, *program)
                                                                  : addShaders(use, holder));
            use.hasOtherShaders |= !isWhole;
        }
        use.hasOtherShaders |= location.parts.empty();
        if (isStray &&
            strays_.emplace(uniform.span.text().data(), uniform.numbers.empty()).second) {
            game_.strayUniforms.push_back(uniform);
        }
    }

    /// False if it has more than could be added.
    static bool addShaders(UniformUse& use, const CodeProgram& program) {
        for (const CodeShader* shader : {&program.vertex, &program.fragment}) {
            if (isReadable(*shader)) addNew(use.shaders, shader->name);
        }
        const bool isSprites = program.vertex.kind == Source::BuiltIn &&
                               toLower(program.vertex.name).find("3d") == std::string::npos;
        use.hasBuiltInVertex |= isSprites;
        return (isSprites || isReadable(program.vertex)) && isReadable(program.fragment);
    }

    bool addShaders(UniformUse& use, const CodeValue& material) {
        if (!material.is(Is::Material)) return false;
        const std::vector<std::string>& shaders = shadersOfMaterial(material);
        for (const std::string& shader : shaders) addNew(use.shaders, shader);
        return !shaders.empty();
    }

    static void addNew(std::vector<std::string>& names, const std::string& name) {
        if (std::ranges::count(names, name) == 0) names.push_back(name);
    }

    void listStrings() {
        for (const CodeFile& file : files_) {
            for (const WrittenShader& each : file.shaders) {
                const bool isLoaded = loadedStrings_.contains(&each);
                if (!isLoaded && (!each.standsAlone || pieces_.contains(&each))) continue;
                game_.strings.emplace_back(each.shader).isUsed =
                    isLoaded || isMentioned(each.shader);
            }
        }
    }

    /// Whether the name of its variable stands anywhere else, or it has none.
    bool isMentioned(const StringShader& shader) {
        if (!mentions_) {
            mentions_.emplace();
            for (const CodeFile& file : files_) {
                if (!file.outline) continue;
                for (const Token& token : file.outline->tokens) {
                    if (token.isWord()) ++(*mentions_)[token.text];
                }
            }
        }
        return (*mentions_)[std::string_view(shader.name).substr(shader.name.rfind('#') + 1)] != 1;
    }

    const Assets& assets_;
    const std::vector<CodeFile>& files_;
    GameCode& game_;
    CodeBase code_;
    Evaluator evaluator_{code_};
    std::vector<Call> calls_;
    std::optional<LoadPaths> paths_;
    std::map<std::array<std::string, 3>, std::size_t> programs_;  // By shaders and defines.
    std::map<std::string, std::vector<std::string>> materials_;   // Their shaders, by URL.
    std::map<std::tuple<std::string, std::uint32_t, std::string>, UniformUse> uses_;
    std::set<std::pair<const char*, bool>> strays_;
    std::optional<std::unordered_map<std::string_view, int>> mentions_;
    std::set<const WrittenShader*> loadedStrings_;
    std::set<const WrittenShader*> pieces_;  ///< Of what a call loads.
};

}  // namespace

void surveyCalls(const Assets& assets, const std::vector<CodeFile>& files, GameCode& game) {
    CallSurvey(assets, files, game).run();
}

}  // namespace matc::code
