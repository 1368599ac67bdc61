#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "material/builtins.h"
#include "material/keys.h"
#include "uses/uniform_places.h"
#include "uses/uniform_ties.h"

namespace matc {
namespace {

/// The longest that WebGL 1 takes.
constexpr std::size_t kLongestUniformName = 256;

/// The engine that sets a uniform of this name by itself; null if none of the tie's does.
const DialectInfo* engineThatSets(const UniformTie& tie, std::string_view name) {
    for (const Dialect dialect : tie.dialects) {
        const BuiltinSpec* spec = findBuiltin(engineUniforms(dialect), name);
        // Only a mesh gets its colour so. Many games give that name to a value of their sprites.
        const bool isGames =
            spec && spec->builtin == Builtin::NodeColor && tie.isSetByCode && tie.materials.empty();
        if (spec != nullptr && !isGames) return &infoOf(dialect);
    }
    return nullptr;
}

/// The ties that a subject means, and what else goes with them.
struct UniformChoice {
    UniformChoice(const UseIndex& index, const Subject& uniform)
        : all(findUniformTies(index, uniform.name)) {
        const auto isMeant = [&](const Span& place) {
            return place.file->name() == uniform.file &&
                   uniform.offset.value_or(place.begin) == place.begin;
        };
        const bool meansStray = std::ranges::any_of(all.strayCalls, isMeant) ||
                                std::ranges::any_of(all.straySettings, isMeant);
        meansAll = uniform.file.empty() || meansStray;
        for (UniformTie& tie : all.ties) {
            tie.isSetByCode |= !all.strayCalls.empty();
            if (const DialectInfo* engine = engineThatSets(tie, uniform.name))
                tie.fixed.insert(tie.fixed.begin(),
                                 {tie.places.front().span,
                                  fmt::format("{} sets it by this name", engine->engine)});
            const bool isHit = std::ranges::any_of(tie.places, isMeant, &Reference::span) ||
                               (!uniform.offset && tie.shaders.contains(uniform.file));
            (meansAll || isHit ? chosen : others).push_back(&tie);
        }
        // A call that may reach any of them ties them all.
        if (!chosen.empty() && !all.strayCalls.empty() && chosen.front()->fixed.empty()) {
            const auto isFree = [](const UniformTie* tie) { return tie->fixed.empty(); };
            std::ranges::copy_if(others, std::back_inserter(chosen), isFree);
            std::erase_if(others, isFree);
        }
    }
    UniformChoice(const UniformChoice&) = delete;
    UniformChoice& operator=(const UniformChoice&) = delete;

    UniformTies all;
    std::vector<const UniformTie*> chosen;
    std::vector<const UniformTie*> others;
    bool meansAll = false;
};

std::string faultOfUniformName(const std::string& name) {
    if (!isIdentifier(name) || name.size() > kLongestUniformName)
        return "a uniform's name has letters, digits and '_', and starts with no digit";
    if (glsl::isReservedName(name)) return "GLSL keeps it for itself";
    const bool isKey = findTextKey(name) || findBlockSpec(name) || findRenderStateKey(name) ||
                       findSamplerKey(name) || name == samplerPathKey().name;
    return isKey ? "in a material it means something else" : "";
}

/// Where the new name means something already, or would be hidden.
std::optional<RelatedPlace> collisionOf(const UniformTie& tie, const std::string& old,
                                        const std::string& name) {
    if (const DialectInfo* engine = engineThatSets(tie, name))
        return RelatedPlace{
            {}, fmt::format("{} itself sets a uniform named {}", engine->engine, quote(name))};
    for (const auto& [shader, files] : tie.shaders) {
        const glsl::GlobalPlaces taken = glsl::placesOfGlobal(files, name);
        if (!taken.places.empty())
            return RelatedPlace{taken.places.front(),
                                fmt::format("this shader has the name {} already", quote(name))};
        for (const Span& place : glsl::placesOfGlobal(files, old).places) {
            const auto hides = [&](const Span& stretch) {
                return stretch.file == place.file && stretch.begin <= place.begin &&
                       place.begin < stretch.end;
            };
            if (std::ranges::any_of(taken.hidden, hides))
                return RelatedPlace{
                    place, fmt::format("a local named {} would hide it here", quote(name))};
        }
    }
    for (const auto& [document, entry] : tie.materials) {
        if (const auto taken = uniformPlacesIn(*document, *entry, name); !taken.empty())
            return RelatedPlace{taken.front(),
                                fmt::format("this material has the name {} already", quote(name))};
    }
    return std::nullopt;
}

/// A call that sets the new name already would begin to set this uniform.
void checkCallsOfNewName(const GameCode& code, const std::string& name, Renaming& plan) {
    const auto isEdited = [&](const CodeShader& shader) {
        return std::ranges::any_of(
            plan.edits, [&](const Edit& edit) { return edit.span.file->name() == shader.name; });
    };
    for (const CodeProgram& program : code.programs) {
        const auto call = std::ranges::find(program.uniforms, name, &CodeUniform::name);
        if (call != program.uniforms.end() &&
            (isEdited(program.vertex) || isEdited(program.fragment)))
            plan.refusal = {call->span,
                            fmt::format("this call sets {} on that shader already", quote(name))};
    }
    for (const CodeUniform& call : code.strayUniforms) {
        if (call.name == name)
            plan.doubts.push_back(
                {call.span, "this call sets the new name, and may now reach this uniform"});
    }
}

}  // namespace

std::vector<Reference> referencesToUniform(const UseIndex& index, const Subject& uniform) {
    const UniformChoice choice(index, uniform);
    std::vector<Reference> found;
    if (choice.chosen.empty()) return found;
    for (const UniformTie* tie : choice.chosen)
        found.insert(found.end(), tie->places.begin(), tie->places.end());
    for (const Span& place : choice.all.strayCalls) found.push_back({place});
    for (const Span& place : choice.all.straySettings) found.push_back({place});
    // A place that one shader declares, another may only see.
    std::ranges::stable_partition(found, &Reference::isDefinition);
    return found;
}

Renaming planUniformRenaming(const UseIndex& index, const Subject& uniform,
                             const std::string& name) {
    if (const std::string fault = faultOfUniformName(name); !fault.empty())
        return refusedRenaming(fmt::format("{} is not a valid name: {}", quote(name), fault));
    const UniformChoice choice(index, uniform);
    if (choice.chosen.empty())
        return refusedRenaming(fmt::format("there is no uniform {}", quote(uniform.name)));

    Renaming plan{.breaks = choice.all.breaks, .doubts = choice.all.doubts};
    std::vector<RelatedPlace> kept;
    bool renamesDeclaration = false;
    for (const UniformTie* tie : choice.chosen) {
        if (!tie->fixed.empty()) {
            kept.push_back(tie->fixed.front());
            continue;
        }
        if (auto collision = collisionOf(*tie, uniform.name, name))
            return {.refusal = std::move(collision)};
        for (const Reference& place : tie->places) plan.edits.push_back({place.span, name});
        renamesDeclaration |= std::ranges::any_of(tie->places, &Reference::isDefinition);
    }
    if (!kept.empty() && (!renamesDeclaration || !choice.meansAll))
        return {.refusal = kept.front()};
    for (const RelatedPlace& place : kept)
        plan.doubts.push_back(
            {place.span,
             "another uniform of that name stays, with all that sets it: " + place.message});

    const bool keepsSome = !kept.empty() || !choice.others.empty();
    const auto addStrays = [&](const std::vector<Span>& places, std::vector<RelatedPlace>& left) {
        for (const Span& place : places) {
            if (keepsSome) left.push_back({place, "this may be for either uniform of that name"});
            if (!keepsSome) plan.edits.push_back({place, name});
        }
    };
    addStrays(choice.all.strayCalls, plan.breaks);
    addStrays(choice.all.straySettings, plan.doubts);
    for (const IndexedGame& game : index.games())
        checkCallsOfNewName(game.shaders.code(), name, plan);
    return plan;
}

}  // namespace matc
