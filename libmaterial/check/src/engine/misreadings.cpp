
#include <algorithm>
#include <iterator>
#include <map>
#include <set>

#include "base/report.h"
#include "base/text.h"
#include "engine/engine_checks.h"
#include "engine/line_items.h"

namespace matc {
namespace {

bool holdsCommentOrBrace(std::string_view text) {
    return text.find("//") != std::string_view::npos || text.find("/*") != std::string_view::npos ||
           text.find_first_of("{}") != std::string_view::npos;
}

/// Finds where one reading of a file ends the game, as offsets into the file.
class FatalFaults {
public:
    /// Without `reading`, the document is the file's own.
    FatalFaults(const Document& document, const EngineReading* reading, const Engine& engine)
        : document_(document), reading_(reading), engine_(engine) {}

    std::set<std::uint32_t> offsets;

    void addMaterial(BlockIndex block) {
        if (std::ranges::none_of(document_.children(block), [&](BlockIndex child) {
                return document_.type(child) == "technique";
            })) {
            add(document_.header(block));
        }
        addLevel(block, "technique");
    }

    void addSceneBlock(BlockIndex block) {
        const std::string_view type = document_.type(block);
        if (type == "material") return addMaterial(block);
        for (const Property& pair : pairsOf(block)) {
            const bool isTakenWhole =
                pair.name.starts_with("material") || pair.name == "url" ||
                (pair.name == "path" && type == "scene") ||
                (type == "node" && (pair.name == "terrain" || pair.name == "collisionObject")) ||
                (pair.name == "type" && (type == "camera" || type == "light"));
            if (isTakenWhole && type != "tags" && holdsCommentOrBrace(pair.value))
                add(pair.valueSpan);
            if (type == "node" && holdsCommentOrBrace(pair.name)) add(pair.nameSpan);
        }
        for (const BlockIndex child : document_.children(block)) addSceneBlock(child);
    }

private:
    /// `inner` is the type of the next level down.
    void addLevel(BlockIndex block, std::string_view inner) {
        for (const BlockIndex child : document_.children(block)) {
            const std::string_view type = document_.type(child);
            if (type == "renderState") addRenderState(child);
            if (type == "sampler" && (engine_.exitsOnBadInput || inner.empty())) addSampler(child);
            if (type != inner) continue;
            if (type == "pass" && !hasProgram(document_, child, engine_)) {
                add(document_.header(child));
            }
            if (type != "technique") addShaderKeys(child);
            addLevel(child, type == "technique" ? "pass" : type == "pass" ? "shader" : "");
        }
    }

    void addShaderKeys(BlockIndex block) {
        for (const Property& pair : pairsOf(block)) {
            const bool isPath = pair.name == "vertexShader" || pair.name == "fragmentShader";
            if (isPath && engine_.exitsOnBadInput && holdsCommentOrBrace(pair.value)) {
                add(pair.valueSpan);
            }
            if (pair.name != "defines" || !engine_.compileErrorEndsGame) continue;
            for (const std::string_view piece : split(pair.value, ';')) {
                if (!piece.empty() && !isWordCharacter(piece.front())) add(pair.valueSpan);
            }
        }
    }

    void addRenderState(BlockIndex block) {
        if (!engine_.exitsOnBadInput) return;
        for (const Property& pair : pairsOf(block)) {
            const KeySpec<RenderState>* key = findRenderStateKey(pair.name);
            if (!key) add(pair.nameSpan);
            if (key && isRefused(*key, pair.value)) add(pair.valueSpan);
        }
    }

    void addSampler(BlockIndex block) {
        const std::vector<Property> pairs = pairsOf(block);
        for (const std::string_view name : kDemandedSamplerKeys) {
            if (name != "path" && !engine_.requiresSamplerKeys) continue;
            const auto pair = std::ranges::find(pairs, name, &Property::name);
            if (pair == pairs.end()) {
                add(document_.header(block));
            } else if (engine_.exitsOnBadInput &&
                       (name == "path" ? holdsCommentOrBrace(pair->value)
                                       : isRefused(*findSamplerKey(name), pair->value))) {
                add(pair->valueSpan);
            }
        }
        const auto wrapR = std::ranges::find(pairs, "wrapR", &Property::name);
        if (engine_.exitsOnBadInput && wrapR != pairs.end() && holdsCommentOrBrace(wrapR->value)) {
            add(wrapR->valueSpan);
        }
    }

    template <class Target>
    static bool isRefused(const KeySpec<Target>& key, std::string_view value) {
        Target scratch;
        return takesOnlyItsWords(key) && !key.store(scratch, value);
    }

    [[nodiscard]] std::vector<Property> pairsOf(BlockIndex block) const {
        std::vector<Property> pairs;
        for (const NodeIndex node : document_.pairs(block)) {
            auto pair = document_.property(block, node);
            if (!pair) continue;
            if (reading_) {
                pair->name = reading_->at(pair->nameSpan).key;
                pair->value = reading_->at(pair->valueSpan).value;
            }
            pairs.push_back(std::move(*pair));
        }
        return pairs;
    }

    void add(const Span& span) {
        offsets.insert(reading_ ? reading_->at(span).offset : span.begin);
    }

    const Document& document_;
    const EngineReading* reading_;
    const Engine& engine_;
};

/// The offsets of the statements at which only the engine's reading ends the game.
std::vector<std::uint32_t> faultsOfMisreading(const Document& document,
                                              std::span<const BlockIndex> loaded,
                                              const Engine& engine) {
    const SyntaxTree& tree = document.syntax();
    const EngineReading reading = readAsEngine(tree.file->text(), engine);
    const Document& misread = *reading.document;
    if (!reading.breakdowns.empty() || hasErrors(misread.syntax().diagnostics)) {
        return reading.breakdowns;
    }
    std::map<std::uint32_t, BlockIndex> topBlocks;  // By the end of the header's line.
    for (const BlockIndex block : misread.children(kRootBlock)) {
        topBlocks.emplace(endOfLine(tree, reading.at(misread.header(block)).offset), block);
    }
    FatalFaults meant(document, nullptr, engine);
    FatalFaults taken(misread, &reading, engine);
    std::vector<std::uint32_t> faults;
    for (const BlockIndex block : loaded) {
        const std::string_view type = document.type(block);
        const std::uint32_t header = document.header(block).begin;
        const auto twin = topBlocks.find(endOfLine(tree, header));
        if (twin == topBlocks.end() ||
            (engine.checksMaterialType && misread.type(twin->second) != type)) {
            faults.push_back(header);
        } else if (type == "scene" || type == "terrain" || type == "animation") {
            meant.addSceneBlock(block);
            taken.addSceneBlock(twin->second);
        } else {
            meant.addMaterial(block);
            taken.addMaterial(twin->second);
        }
    }
    std::set<std::uint32_t> wrongAnyway;
    for (const std::uint32_t offset : meant.offsets) wrongAnyway.insert(endOfLine(tree, offset));
    std::ranges::copy_if(taken.offsets, std::back_inserter(faults), [&](std::uint32_t offset) {
        return !wrongAnyway.contains(endOfLine(tree, offset));
    });
    return faults;
}

/// Whether a finding can change what the engine makes of other lines than its own.
bool reachesOtherLines(const SyntaxTree& tree, const Diagnostic& finding) {
    if (finding.rule == rules::kParentLookup.name) return false;
    if (finding.rule != rules::kTrailingComment.name) return true;
    const std::string_view line = tree.file->line(finding.span.position().line);
    const bool followsPair =
        line.find('=') < static_cast<std::size_t>(finding.span.text().data() - line.data());
    return !followsPair ||
           (finding.span.text().starts_with("/*") && !finding.span.text().ends_with("*/"));
}

}  // namespace

void markFatalMisreadings(const Document& document, std::span<const BlockIndex> loaded,
                          const Engine& engine, Diagnostics& findings) {
    if (findings.empty()) return;
    const SyntaxTree& tree = document.syntax();
    std::map<std::uint32_t, Diagnostic*> byLineEnd;
    std::map<std::uint32_t, Diagnostic*> farReaching;
    for (Diagnostic& finding : findings) {
        byLineEnd.emplace(endOfLine(tree, finding.span.begin), &finding);
        if (reachesOtherLines(tree, finding)) farReaching.emplace(finding.span.begin, &finding);
    }
    for (const std::uint32_t fault : faultsOfMisreading(document, loaded, engine)) {
        if (const auto own = byLineEnd.find(endOfLine(tree, fault)); own != byLineEnd.end()) {
            own->second->endsGame = true;
        } else if (!farReaching.empty()) {
            // What a block lacks was lost inside it, or before it.
            const NodeIndex node = tree.statementAt(fault);
            const auto after =
                farReaching.upper_bound(node == kAbsent ? fault : tree.extent(node).end);
            (after == farReaching.begin() ? after : std::prev(after))->second->endsGame = true;
        }
    }
}

}  // namespace matc
