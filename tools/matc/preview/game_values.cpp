#include "preview/game_values.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "material/builtins.h"
#include "material/material_file.h"
#include "material/values.h"
#include "preview/guesses.h"
#include "preview/origin.h"

namespace matc::tool {
namespace {

ValueTexts agreedLiteralsOf(const GameCode& code) {
    // By the place of the name: its lookup, which has no value, is listed beside the call that sets
    // it.
    std::map<std::string, std::map<std::pair<const SourceFile*, std::uint32_t>, std::string>> calls;
    for (const CodeUniform& uniform : code.strayUniforms) {
        std::string& text = calls[keyOf(Uniform{.name = uniform.name, .index = uniform.index})]
                                 [{uniform.span.file.get(), uniform.span.begin}];
        if (!uniform.numbers.empty()) text = toString(Value{.numbers = uniform.numbers});
    }
    ValueTexts literals;
    for (const auto& [key, texts] : calls) {
        const std::string& first = texts.begin()->second;
        const auto agrees = [&first](const auto& call) { return call.second == first; };
        if (!first.empty() && std::ranges::all_of(texts, agrees)) literals[key] = first;
    }
    return literals;
}

/// Whether some pass binds it to a word that the engine or the game resolves.
bool hasKnownBinding(const Material& material, std::string_view name, const GameValues& game) {
    const auto isKnown = [&](const Uniform& uniform) {
        const Value& value = uniform.value;
        return uniform.name == name && isBinding(value) &&
               (game.sets(value.word) ||
                findBuiltin(autoBindings(material.dialect), value.word) != nullptr);
    };
    return std::ranges::any_of(material.techniques, [&](const Technique& technique) {
        return std::ranges::any_of(technique.passes, [&](const Pass& pass) {
            return std::ranges::any_of(cascade(material, technique, pass).uniforms, isKnown);
        });
    });
}

}  // namespace

bool GameValues::sets(std::string_view name) const {
    const std::string_view whole = name.substr(0, name.find_first_of("[."));
    return names.contains(name) || names.contains(whole) ||
           std::ranges::any_of(prefixes,
                               [&](const std::string& start) { return whole.starts_with(start); });
}

void GameValues::add(const Supplied& supplied) {
    names.insert(supplied.uniforms.begin(), supplied.uniforms.end());
    names.insert(supplied.bindings.begin(), supplied.bindings.end());
}

const GameValues& GameScans::around(const std::string& path) {
    const ShaderScope scope = scopeOf(projects_, path);
    const auto [entry, isNew] = scanned_.try_emplace(scope);
    if (isNew) {
        GameCode code = scanScope(projects_, scope, walkScope(projects_, scope, {}));
        entry->second = {agreedLiteralsOf(code), std::move(code.words),
                         std::move(code.uniformPrefixes)};
        for (const CodeUniform& uniform : code.strayUniforms)
            entry->second.names.insert(uniform.name);
    }
    return entry->second;
}

GameValues GameScans::ofLevel(const Project& project, const std::string& path) {
    GameValues values = around(path);
    for (const SuppliedTo& given : project.config.supplied) values.add(given.supplied);
    return values;
}

GameValues GameScans::ofMaterial(const Project& project, const Material& material) {
    const std::string origin = originOf(material);
    GameValues values = isAbsolutePath(origin) ? around(origin) : GameValues();
    values.add(project.config.suppliedTo(origin, material.id));
    return values;
}

bool leansOnGame(const Material& material, const std::vector<ShaderInput>& inputs) {
    return infoOf(material.dialect).isEngine() &&
           std::ranges::count(inputs, InputSource::StandIn, &ShaderInput::source) > 0;
}

NameSet findUnsupplied(const Material& material, const std::vector<ShaderInput>& inputs,
                       const GameValues& game) {
    NameSet names;
    const Engine* engine = engineOf(material.dialect);
    if (engine == nullptr) return names;
    const bool hasPictureOnFirstUnit = engine->meshOwnsMaterialLevel || isLoose(material);
    for (const ShaderInput& input : inputs) {
        const bool isRightAnyway =
            hasPictureOnFirstUnit && (input.description == describe(TestPicture::Own) ||
                                      input.description == describe(Builtin::NodeTexture));
        if (input.source == InputSource::StandIn && !isRightAnyway &&
            !game.sets(engineNameOf(material.dialect, input.name)) &&
            !hasKnownBinding(material, input.name, game)) {
            names.insert(input.name);
        }
    }
    return names;
}

void markUnsupplied(const NameSet& names, std::vector<StandIn>& standIns) {
    for (StandIn& standIn : standIns)
        standIn.isUnsupplied = names.contains(splitElementName(standIn.name).name);
}

std::string describeStandIn(const StandIn& standIn) {
    return fmt::format("{}{}{}", standIn.value, standIn.chosen ? " (chosen)" : "",
                       standIn.isUnsupplied ? " (nothing in the game is seen to set it)" : "");
}

std::string describeUnsupplied(const std::vector<StandIn>& standIns) {
    constexpr std::size_t kMostNamed = 4;
    std::vector<std::string_view> names;
    for (const StandIn& standIn : standIns) {
        if (standIn.isUnsupplied) names.emplace_back(standIn.name);
    }
    if (names.empty()) return {};
    if (names.size() > kMostNamed) {
        names.resize(kMostNamed - 1);
        names.emplace_back("others");
    }
    return fmt::format("Nothing in the game is seen to set {}, so the game may look otherwise.",
                       listOf(names));
}

}  // namespace matc::tool
