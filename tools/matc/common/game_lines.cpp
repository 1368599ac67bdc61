#include "common/game_lines.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/paths.h"
#include "base/text.h"
#include "common/diagnostic_printer.h"
#include "common/engine_spellings.h"
#include "common/uniform_lines.h"

#include "material/dialects.h"

namespace matc::tool {
namespace {

/// More zeros than these would only be in the way.
constexpr std::size_t kMostPlaceholders = 16;
constexpr std::string_view kAnyImage = "image.png";

/// For between the quotes of a string, in C++ or Lua.
std::string inStringLiteral(std::string_view text) {
    std::string escaped;
    for (const char c : printable(text)) {
        if (c == '"' || c == '\\') escaped += '\\';
        escaped += c;
    }
    return escaped;
}

std::string indentedOnce(std::string_view lines) {
    std::string text;
    for (std::size_t at = 0; at < lines.size(); ++at) {
        if (at == 0 || lines[at - 1] == '\n') text += "    ";
        text += lines[at];
    }
    return text;
}

/// The last argument of a call, as it is written after the uniform's name; empty if there are more.
std::string_view valueInCall(const CodeUniform& call) {
    if (!call.span.file || call.type.empty()) return {};
    std::string_view rest = std::string_view(call.span.file->text()).substr(call.span.end);
    if (rest.starts_with('"') || rest.starts_with('\'')) rest.remove_prefix(1);
    rest = trim(rest);
    if (!rest.starts_with(',')) return {};
    int depth = 0;
    for (std::size_t at = 1; at < rest.size() && !isLineEnd(rest[at]) && rest[at] != ';'; ++at) {
        if (rest[at] == '(' || rest[at] == '{' || rest[at] == '[') ++depth;
        if (depth == 0 && rest[at] == ',') break;
        if (depth == 0 && rest[at] == ')') return trim(rest.substr(1, at - 1));
        if (rest[at] == ')' || rest[at] == '}' || rest[at] == ']') --depth;
    }
    return {};
}

/// As the engine's C++ names a type; empty if it has none.
std::string engineTypeOf(const UniformType& type) {
    if (type.arraySize > 0) return {};
    if (type.base != BaseType::Float) return type.components() == 1 ? "int" : "";
    if (type.columns > 1) return type.components() == 16 ? "Mat4" : "";
    return type.rows == 1 ? "float" : fmt::format("Vec{}", type.rows);
}

template <class... Arguments>
std::string spelt(std::string_view pattern, const Arguments&... arguments) {
    return fmt::format(fmt::runtime(pattern), arguments...);
}

/// The lines that give one pass its values.
class PassLines {
public:
    PassLines(const EngineSpelling& calls, const PortedGame& game, const PortedPass& pass,
              Settings settings)
        : calls_(calls), game_(game), pass_(pass), settings_(std::move(settings)) {}

    /// The values of the file, for a node that cannot read it.
    void addFileValues() {
        for (const Uniform& uniform : settings_.uniforms) {
            const auto rows = static_cast<int>(uniform.value.numbers.size());
            if (rows > 0 && rows <= 4)
                once_ += line(uniform.name, {.rows = rows}, uniform.value.numbers);
        }
        for (const Sampler& sampler : settings_.samplers) {
            once_ += textureLine(
                sampler.state.wrapS == Wrap::Repeat ? calls_.repeatTexture : calls_.setTexture,
                sampler.name, spelt(calls_.imageTexture, inStringLiteral(sampler.path->text)));
        }
    }

    /// `unit` is the first that no sampler of the file has.
    [[nodiscard]] std::string write(std::size_t unit) && {
        unit_ = unit;
        for (const GameUniform& uniform : pass_.gameUniforms) add(uniform);
        if (!engines_.empty())
            remark(fmt::format("The engine does not set these here, so the game must: {}",
                               fmt::join(engines_, ", ")));
        if (!optional_.empty())
            remark(fmt::format("The game may set these, in world space: {}",
                               fmt::join(optional_, ", ")));
        if (!bound_.empty()) {
            remark(fmt::format(
                "The resolver of {} now derives from backend::ProgramState::AutoBindingResolver:",
                fmt::join(bound_, " and ")));
            remark(calls_.resolver);
        }
        if (eachFrame_.empty()) return once_;
        const std::string lines = fmt::format("{}\n{}", fmt::join(readings_, "\n"), eachFrame_);
        return fmt::format(
            "{}{}\n", once_,
            spelt(calls_.eachFrame,
                  fmt::arg("lines", indentedOnce(fmt::format("{}\n", trim(lines)))),
                  fmt::arg("key", fmt::format("uniforms {} {}", pass_.technique, pass_.pass))));
    }

private:
    void remark(std::string_view text) {
        once_ += fmt::format("{} {}\n", calls_.comment, printable(text));
    }

    template <class Terms>
    [[nodiscard]] std::string line(std::string_view name, const UniformType& type,
                                   const Terms& terms) const {
        return uniformLine(std::string(engineNameOf(game_.engine, name)), type, terms, game_.engine,
                           fmt::format("code{}", calls_.extension));
    }

    void add(const GameUniform& uniform) {
        const auto call = game_.calls.find(uniform.formerName);
        const CodeUniform* known = call == game_.calls.end() ? nullptr : &call->second;
        if (!uniform.binding.empty() && !calls_.resolver.empty())
            return bound_.push_back(uniform.binding);
        if (uniform.meaning && known == nullptr && !uniform.type.isSampler() &&
            (!game_.hasSameCalls || uniform.name != uniform.formerName))
            return addMeaning(uniform);

        const bool isLaidOutAsBefore =
            uniform.isPacked || uniform.type.isSampler() || !engineTypeOf(uniform.type).empty();
        if (game_.hasSameCalls && uniform.name == uniform.formerName && isLaidOutAsBefore &&
            uniform.initialValue.empty())
            return;

        const std::string place = known != nullptr ? describePlace(known->span) : "";
        const bool isLiteral =
            known != nullptr && (!known->numbers.empty() || !known->image.empty());
        // A sampler's number is a unit, and says nothing of its image unless it is the node's.
        const bool isOtherUnit = isLiteral && uniform.type.isSampler() && known->image.empty() &&
                                 known->numbers.front() != 0;
        const bool hasValue = isLiteral && !isOtherUnit;
        const std::string rewritten =
            known != nullptr && !isLiteral ? rewrite(uniform, *known) : "";
        if (hasValue || !rewritten.empty()) {
            remark("In place of " + place);
        } else if (uniform.meaning != Builtin::NodeTexture || !pass_.isForSprite) {
            remark(fmt::format("Give {} ({}) {}", uniform.name, toString(uniform.type),
                               place.empty() ? "the game's value" : "the value of " + place));
        }
        once_ += rewritten;
        if (!rewritten.empty()) return;
        if (uniform.type.isSampler())
            return addSampler(uniform, isOtherUnit ? kAnyImage
                                       : hasValue  ? known->image
                                                   : std::string_view());
        addNumbers(uniform, hasValue && !known->index ? known->numbers : uniform.initialValue);
    }

    /// The game's call for the new engine, with its own expression. Empty if that cannot be had.
    [[nodiscard]] std::string rewrite(const GameUniform& uniform, const CodeUniform& call) {
        const std::string value = printable(valueInCall(call));
        const bool isLua = call.span.file && extensionOf(call.span.file->name()) == ".lua";
        if (value.empty() || calls_.setExpression.empty() ||
            isLua != (calls_.extension == ".lua") || extensionOf(call.span.file->name()) == ".js") {
            return {};
        }
        if (uniform.type.isSampler()) {
            // OpenGL's name for a texture is no longer to be had.
            const std::size_t name =
                std::min(value.rfind("->getName()"), value.rfind(":getName()"));
            return textureLine(calls_.setTexture, uniform.name, value.substr(0, name));
        }
        const std::string type = engineTypeOf(uniform.type);
        if (type.empty() || (isLua && type == "Mat4")) return {};
        std::string variable = uniform.name + (uniform.name.ends_with("Value") ? "Now" : "Value");
        std::ranges::replace_if(variable, [](char c) { return !isWordCharacter(c); }, '_');
        return spelt(calls_.setExpression,
                     fmt::arg("name", engineNameOf(game_.engine, uniform.name)),
                     fmt::arg("type", isLua ? toLower(type) : type), fmt::arg("variable", variable),
                     fmt::arg("value", value)) +
               "\n";
    }

    [[nodiscard]] std::string textureLine(std::string_view pattern, const std::string& name,
                                          const std::string& texture) {
        return spelt(pattern, fmt::arg("name", name), fmt::arg("unit", unit_++),
                     fmt::arg("texture", texture)) +
               "\n";
    }

    void addSampler(const GameUniform& uniform, std::string_view image) {
        std::string texture =
            spelt(calls_.imageTexture, inStringLiteral(image.empty() ? kAnyImage : image));
        if (uniform.type.base == BaseType::SamplerCube) {
            texture = "cubeMap";
        } else if (image.empty() && pass_.isForSprite) {
            texture = calls_.spriteTexture;
        }
        once_ += textureLine(calls_.setTexture, uniform.name, texture);
    }

    void addNumbers(const GameUniform& uniform, std::vector<double> numbers) {
        UniformType type = uniform.type;
        auto count = static_cast<std::size_t>(type.components()) * type.elements();
        if (uniform.isPacked) type = {.arraySize = static_cast<int>(count)};
        if (numbers.empty() && count > kMostPlaceholders) count = type.components();
        numbers.resize(count);
        // Without gaps, as it would be for an engine that has no blocks.
        once_ += uniform.isPacked ? uniformLine(uniform.name, type, numbers, Dialect::Cocos4,
                                                fmt::format("code{}", calls_.extension))
                                  : line(uniform.name, type, numbers);
    }

    void addEachFrame(const GameUniform& uniform, std::string_view reading,
                      const std::vector<std::string>& terms) {
        if (!reading.empty() && std::ranges::count(readings_, reading) == 0)
            readings_.push_back(reading);
        eachFrame_ += line(uniform.name, uniform.type, terms);
    }

    void addMeaning(const GameUniform& uniform) {
        using enum Builtin;
        const auto wave = [&](std::string_view name) {
            return std::vector<std::string>{"t / 8", "t / 4", "t / 2",
                                            fmt::format("{}{}(t)", calls_.maths, name)};
        };
        switch (*uniform.meaning) {
            case Seconds: return addEachFrame(uniform, calls_.clock, {"t"});
            case CocosTime:
                return addEachFrame(uniform, calls_.clock, {"t / 10", "t", "t * 2", "t * 4"});
            case CocosSinTime: return addEachFrame(uniform, calls_.clock, wave("sin"));
            case CocosCosTime: return addEachFrame(uniform, calls_.clock, wave("cos"));
            case Random01:
                return addEachFrame(uniform, {}, std::vector(4, std::string(calls_.random)));
            case CameraWorldPosition:
                return addEachFrame(uniform, calls_.camera, {"eye.x", "eye.y", "eye.z"});
            case Resolution:
                once_ += line(uniform.name, {.rows = 2},
                              std::vector{std::string(calls_.textureWidth),
                                          std::string(calls_.textureHeight)});
                return;
            case SpriteFrame:
                return remark(fmt::format(
                    "For a frame of a sheet, give {} its left, top, right and bottom, from 0 to 1",
                    uniform.name));
            case NodeColor:
                if (std::ranges::count(settings_.uniforms, uniform.name, &Uniform::name) == 0)
                    once_ += line(uniform.name, uniform.type, typicalValueOf(NodeColor));
                return;
            default:
                (*uniform.meaning >= AmbientColor ? optional_ : engines_).push_back(uniform.name);
        }
    }

    const EngineSpelling& calls_;
    const PortedGame& game_;
    const PortedPass& pass_;
    Settings settings_;
    std::size_t unit_ = 0;
    std::string once_;
    std::string eachFrame_;
    std::vector<std::string_view> readings_;
    std::vector<std::string> engines_;
    std::vector<std::string> optional_;
    std::vector<std::string> bound_;
};

std::string linesOfProgram(const PortedPass& pass, const PortedGame& game) {
    const EngineSpelling* calls = findEngineSpelling(game.engine, game.codeFile);
    if (pass.vertex.isBuiltIn && calls->builtInShader.empty())
        calls = findEngineSpelling(game.engine, "");
    const auto shader = [&](const PortedShader& one) {
        return spelt(one.isBuiltIn ? calls->builtInShader : calls->shaderFile,
                     one.reference.empty() ? "ITS_PARTNER" : inStringLiteral(one.reference));
    };
    std::string lines = spelt(calls->program, fmt::arg("vertex", shader(pass.vertex)),
                              fmt::arg("fragment", shader(pass.fragment))) +
                        "\n";
    if (!pass.isForSprite && !calls->resolver.empty() && !game.hasSameCalls) {
        lines += fmt::format(
            "{} A mesh gets its matrices from the engine. A node that draws itself "
            "must set them, and use a CustomCommand.\n",
            calls->comment);
    }
    return lines + PassLines(*calls, game, pass, {}).write(1);
}

/// One more than the names of its samplers, for the node's own texture.
std::size_t firstFreeUnitOf(const Material& material) {
    std::set<std::string> names;
    for (const Technique& technique : material.techniques) {
        for (const Pass& pass : technique.passes) {
            for (const Sampler& sampler : cascade(material, technique, pass).samplers)
                names.insert(sampler.name);
        }
    }
    return names.size() + 1;
}

/// Empty if the pass needs none.
std::string linesOfPass(const EngineSpelling& calls, const PortedGame& game,
                        const Material& material, const PortedPass& pass) {
    const Technique& technique = material.techniques[pass.technique];
    const Settings settings = cascade(material, technique, technique.passes[pass.pass]);
    PassLines values(calls, game, pass, settings);
    std::string head;
    if (pass.isForSprite && !calls.spriteEffect.empty()) {
        head = spelt(calls.spriteEffect, fmt::arg("vertex", inStringLiteral(pass.vertex.reference)),
                     fmt::arg("fragment", inStringLiteral(pass.fragment.reference)),
                     fmt::arg("defines",
                              settings.defines
                                  ? fmt::format(", \"{}\"", inStringLiteral(settings.defines->text))
                                  : "")) +
               "\n";
        values.addFileValues();
    }
    const std::string lines = std::move(values).write(firstFreeUnitOf(material));
    if (calls.stateOfPass.empty()) return head + lines;
    if (lines.empty() && (!pass.isForSprite || game.hasSameCalls)) return {};
    head = spelt(calls.stateOfPass, fmt::arg("technique", pass.technique),
                 fmt::arg("pass", pass.pass)) +
           "\n";
    if (pass.isForSprite) head += fmt::format("{}\n", calls.wearState);
    return head + lines;
}

std::string linesOfMaterial(const Ported& ported, std::size_t index, const PortedGame& game) {
    const EngineSpelling& calls = *findEngineSpelling(game.engine, "");
    const Material& material = ported.materials[index];
    std::vector<std::pair<std::string, std::string>> blocks;
    bool isForMesh = false;
    for (const PortedPass& pass : ported.passes) {
        if (pass.material != index) continue;
        isForMesh |= !pass.isForSprite;
        std::string lines = linesOfPass(calls, game, material, pass);
        const Technique& technique = material.techniques[pass.technique];
        if (lines.empty() ||
            std::ranges::count(blocks, lines, &decltype(blocks)::value_type::second) != 0)
            continue;
        blocks.emplace_back(fmt::format("technique {}, pass {}", quote(technique.id),
                                        quote(technique.passes[pass.pass].id)),
                            std::move(lines));
    }
    if (blocks.empty() && !game.isNew) return {};

    std::string text;
    if (isForMesh || calls.spriteEffect.empty()) {
        text = spelt(index == 0 ? calls.material : calls.laterMaterial,
                     fmt::arg("file", inStringLiteral(ported.reference)),
                     fmt::arg("id", inStringLiteral(material.id))) +
               "\n";
    }
    if (isForMesh && !calls.wearMaterial.empty()) text += fmt::format("{}\n", calls.wearMaterial);
    for (const auto& [title, lines] : blocks)
        text += blocks.size() == 1
                    ? lines
                    : fmt::format("{{  // For {}\n{}}}\n", printable(title), indentedOnce(lines));
    return text;
}

}  // namespace

std::string gameLinesOf(const Ported& ported, const PortedGame& game) {
    if (!infoOf(game.engine).isEngine()) return {};
    if (ported.materials.empty()) return indentedOnce(linesOfProgram(ported.passes.front(), game));
    std::string text;
    for (std::size_t index = 0; index < ported.materials.size(); ++index) {
        const std::string lines = linesOfMaterial(ported, index, game);
        if (lines.empty()) continue;
        text +=
            ported.materials.size() == 1
                ? lines
                : fmt::format("{{  // For material {}\n{}}}\n",
                              printable(quote(ported.materials[index].id)), indentedOnce(lines));
    }
    return indentedOnce(text);
}

}  // namespace matc::tool
