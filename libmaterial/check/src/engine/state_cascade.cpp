#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/report.h"
#include "base/text.h"
#include "engine/engine_checks.h"
#include "material/as_engine.h"

// This library joins state key by key. These rules work out what the engine arrives at instead, and
// speak only where the picture would differ.
namespace matc {
namespace {

/// Each technique is held against this many passes of the others, so that time stays linear.
constexpr std::size_t kMaxComparedPasses = 64;

/// `blendSrc = ONE, blendDst = ZERO`.
std::string spellState(const StateGroup& group, const RenderState& state) {
    std::string text;
    for (const std::string_view key : group.keys()) {
        text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", key, stateValue(state, key));
    }
    return quote(text);
}

class CascadeRules {
public:
    CascadeRules(const ExaminedMaterial& examined, const PassContext& pass, const Engine& engine,
                 Reporter& out)
        : examined_(examined),
          pass_(pass),
          engine_(engine),
          out_(out),
          levels_{&examined.material.settings, &pass.technique.settings, &pass.pass.settings},
          mesh_(engine.info().meshState),
          defaults_(engine.blockDefaults()),
          meant_(completeState(mesh_, pass.settings.state)) {}

    void run() {
        for (const StateGroup& group : kStateGroups) {
            const bool known = engine_.info().reads(findRenderStateKey(group.names[0])->support);
            if (!known || !group.originIn(pass_.settings)) continue;
            if (group.enabledBy && !*(meant_.*group.enabledBy)) continue;
            if (engine_.filesTechniqueStateUnderMaterial && checkTechniqueLevel(group)) continue;
            checkGroup(group);
        }
        if (engine_.factorsTurnBlendingOn) checkFactorsWithoutBlending();
        if (engine_.sideTurnsCullingOn) checkCullingOrder();
    }

private:
    static constexpr std::size_t kMaterial = 0;
    static constexpr std::size_t kTechnique = 1;
    static constexpr std::size_t kPass = 2;

    [[nodiscard]] bool meshOverwrites(const StateGroup& group, std::size_t level) const {
        return engine_.meshOwnsMaterialLevel && group.setByMesh && level == kMaterial;
    }

    void checkGroup(const StateGroup& group) {
        const auto [actual, standing] = standingState(group, levels_, engine_);
        std::size_t innermost = kPass;
        while (innermost > kMaterial && !group.originIn(*levels_[innermost])) --innermost;
        if (group.isSameIn(actual, meant_)) return;

        const Span& origin = *group.originIn(*levels_[innermost]);
        if (meshOverwrites(group, innermost)) {
            out_.add(rules::kMeshOverwrites, origin,
                     fmt::format("in {} a mesh overwrites the material's own state with {}",
                                 engine_.name(), spellState(group, actual)),
                     cannotBeWritten(group) ? std::string(kSetItInCode)
                                            : "move it into the renderState of each pass");
        } else if (cannotBeWritten(group)) {
            reportNotReset(group, origin, actual, standing);
        } else {
            reportSplit(group, *levels_[innermost], actual);
        }
    }

    static constexpr std::string_view kSetItInCode =
        "no level of a file can say this to that engine: set it on the node in the game's code";

    [[nodiscard]] bool cannotBeWritten(const StateGroup& group) const {
        return engine_.appliesOnlyChangedState && group.isSameIn(meant_, defaults_);
    }

    void reportNotReset(const StateGroup& group, const Span& origin, const RenderState& actual,
                        const Span* standing) {
        const bool fromMesh = !standing || (engine_.meshOwnsMaterialLevel && group.setByMesh &&
                                            group.isSameIn(actual, mesh_));
        Diagnostic& diagnostic = out_.add(
            rules::kStateNotReset, origin,
            fmt::format("{} skips a state that is set to its default, so {} {} stands",
                        engine_.name(), fromMesh ? "the mesh's" : "the outer",
                        spellState(group, actual)),
            fromMesh ? std::string(kSetItInCode)
                     : "remove it from the outer level, and set it in each pass that needs it");
        if (standing) diagnostic.related.push_back({*standing, "this value stays"});
    }

    void reportSplit(const StateGroup& group, const Settings& level, const RenderState& actual) {
        const Span& origin = *group.originIn(level);
        const NodeIndex pair = pairAt(examined_.tree, origin);
        std::vector<std::string> lines;
        std::vector<RelatedPlace> related;
        for (const std::string_view key : group.keys()) {
            if (level.stateOrigins.contains(key) ||
                stateValue(meant_, key) == stateValue(defaults_, key)) {
                continue;
            }
            lines.push_back(fmt::format("{} = {}", key, stateValue(meant_, key)));
            const auto outer = pass_.settings.stateOrigins.find(key);
            if (outer != pass_.settings.stateOrigins.end()) {
                related.push_back({outer->second, "this does not reach the inner level"});
            }
        }
        std::vector<std::string_view> views(lines.begin(), lines.end());
        Diagnostic& diagnostic = out_.add(
            rules::kSplitState, origin,
            fmt::format("{} takes {} from one level together, so it draws with {}", engine_.name(),
                        listOf(group.keys(), "and"), spellState(group, actual)),
            fmt::format("write {} here too", quote(listOf(views, "and"))));
        diagnostic.related = std::move(related);
        if (pair == kAbsent) return;
        // A line in an outer or inherited block may also reach passes that mean another value.
        const bool reachesOnePass =
            &level == levels_[kPass] &&
            examined_.document.block(examined_.context.entry.block).parent == kAbsent;
        diagnostic.fix = Fix{.title = "Write the whole state here", .safe = reachesOnePass};
        for (const std::string& line : lines) {
            diagnostic.fix->edits.push_back(
                insertLineBefore(examined_.tree, examined_.tree.nodes[pair].name.begin, line));
        }
    }

    /// True if the technique's state was reported.
    bool checkTechniqueLevel(const StateGroup& group) {
        const Span* origin = group.originIn(*levels_[kTechnique]);
        if (!origin || group.originIn(*levels_[kPass])) return false;
        std::string effect;
        if (group.setByMesh) {
            if (group.isSameIn(meant_, mesh_)) return false;
            effect = "a mesh overwrites it with " + spellState(group, mesh_);
        } else {
            const auto differs = [&](const PassContext& other) {
                return &other.technique != &pass_.technique &&
                       !group.originIn(other.pass.settings) &&
                       !group.isSameIn(completeState(mesh_, other.settings.state), meant_);
            };
            const auto compared = std::span(examined_.passes)
                                      .first(std::min(examined_.passes.size(), kMaxComparedPasses));
            const auto other = std::ranges::find_if(compared, differs);
            if (other == compared.end()) return false;
            effect = "it also applies to technique " + quote(other->technique.id);
        }
        out_.add(rules::kTechniqueState, *origin,
                 fmt::format("up to release 3.17.2, {} files a technique's state under the "
                             "material, so {}",
                             engine_.name(), effect),
                 cannotBeWritten(group) && group.setByMesh
                     ? std::string(kSetItInCode)
                     : "move it into the renderState of each pass");
        return true;
    }

    void checkFactorsWithoutBlending() {
        const StateGroup& factors = kStateGroups[1];
        const Span* origin = factors.originIn(*levels_[kPass]);
        const RenderState block = overlaid(defaults_, levels_[kPass]->state);
        if (*meant_.blend || !origin || factors.isSameIn(block, mesh_) ||
            factors.isSameIn(block, defaults_)) {
            return;
        }
        out_.add(rules::kConflictingState, *origin,
                 fmt::format("in {} blend factors turn blending on, even beside 'blend = false'",
                             engine_.name()),
                 "remove the factors, or write 'blend = true'")
            .related.push_back({pass_.settings.stateOrigins.at("blend"), "this is overruled"});
    }

    /// Each level applies `cullFace = false`, then its side; `cullFace = true` does nothing.
    void checkCullingOrder() {
        const Span* off = nullptr;
        const Span* side = nullptr;
        for (const Settings* level : {levels_[kTechnique], levels_[kPass]}) {
            if (level->state.cullFace == false) {
                off = &level->stateOrigins.at("cullFace");
                side = nullptr;
            }
            if (level->state.cullFaceSide) side = &level->stateOrigins.at("cullFaceSide");
        }
        if (off && side && !*meant_.cullFace) {
            out_.add(rules::kConflictingState, *side,
                     fmt::format("in {} 'cullFaceSide' turns culling on, even beside "
                                 "'cullFace = false'",
                                 engine_.name()),
                     "remove 'cullFaceSide' to draw both sides")
                .related.push_back({*off, "this is overruled"});
        } else if (off && !side && *meant_.cullFace) {
            out_.add(
                    rules::kStateNotReset, pass_.settings.stateOrigins.at("cullFace"),
                    fmt::format("in {} 'cullFace = true' does not undo an outer 'cullFace = false'",
                                engine_.name()),
                    fmt::format("write 'cullFaceSide = {}' here too",
                                stateValue(meant_, "cullFaceSide")))
                .related.push_back({*off, "this value stays"});
        }
    }

    const ExaminedMaterial& examined_;
    const PassContext& pass_;
    const Engine& engine_;
    Reporter& out_;
    SettingLevels levels_;
    const RenderState& mesh_;
    RenderState defaults_;
    RenderState meant_;
};

void reportSpriteState(const PassContext& pass, const Engine& engine, Reporter& out) {
    const auto first = std::ranges::min_element(pass.settings.stateOrigins, {},
                                                [](const auto& key) { return key.second.begin; });
    out.add(rules::kSpriteState, first->second,
            fmt::format("this pass is for sprites, and in {} no renderState reaches a sprite",
                        engine.name()),
            "call setBlendFunc on the sprite; it has no other state");
}

}  // namespace

void checkStateCascade(const ExaminedMaterial& examined, const Engine& engine, Reporter& out) {
    if (examined.context.entry.isBase || !examined.isWhollyRead()) return;
    for (const PassContext& pass : examined.passes) {
        if (pass.settings.stateOrigins.empty()) continue;
        if (examined.drawsSprites(pass)) {
            reportSpriteState(pass, engine, out);
        } else {
            CascadeRules(examined, pass, engine, out).run();
        }
    }
}

}  // namespace matc
