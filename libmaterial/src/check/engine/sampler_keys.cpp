#include "check/engine/sampler_keys.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_map>

#include "check/engine/engine_rules.h"
#include "source/text.h"
#include "syntax/edits.h"

namespace matc {
namespace {

constexpr std::array<std::string_view, 5> kDemandedKeys{"path", "wrapS", "wrapT", "minFilter",
                                                        "magFilter"};

}  // namespace

NodeIndex SamplerKeys::originalHeader(const Document& document, BlockIndex block) {
    std::vector<BlockIndex> heirs;
    for (; !originals_.contains(block) && document.block(block).parent != kAbsent;
         block = document.block(block).parent) {
        heirs.push_back(block);
    }
    const NodeIndex header =
        originals_.try_emplace(block, document.block(block).node).first->second;
    for (const BlockIndex heir : heirs) originals_[heir] = header;
    return header;
}

void SamplerKeys::add(const Subject& subject, const Engine& engine) {
    if (!engine.requiresSamplerKeys || subject.context.entry.isBase || !subject.isWhollyRead()) {
        return;
    }
    std::unordered_map<std::uint32_t, BlockIndex> byOffset;
    for (const SubjectBlock& block : subject.blocks) {
        if (block.kind != BlockKind::Sampler) continue;
        byOffset[subject.document.header(block.index).begin] = block.index;
    }
    std::map<std::string, const Sampler*> ofPass;
    const auto addSampler = [&](const Sampler& own) {
        const auto has = [&](std::string_view key) {
            return key == "path" ? own.path.has_value() : own.stateOrigins.contains(key);
        };
        if (std::ranges::all_of(kDemandedKeys, has)) return;
        const Sampler& joined = *ofPass.at(keyOf(own));
        const SamplerState state = completeSampler(subject.material.dialect, joined.state);
        for (const std::string_view key : kDemandedKeys) {
            // With no path at any level, the material has a gap already.
            if (has(key) || (key == "path" && !joined.path)) continue;
            std::string value =
                key == "path" ? joined.path->text : *findSamplerKey(key)->show(state);
            if (value == "CLAMP_TO_EDGE") value = engine.info().clampWord;
            Lack& lack = lacks_[originalHeader(subject.document, byOffset.at(own.span.begin))];
            lack.engine = &engine;
            if (lack.values.emplace(key, value).first->second != value) lack.heirsAgree = false;
        }
    };
    for (const PassContext& pass : subject.passes) {
        for (const Sampler& sampler : pass.settings.samplers) ofPass[keyOf(sampler)] = &sampler;
        for (const Settings* level :
             {&subject.material.settings, &pass.technique.settings, &pass.pass.settings}) {
            for (const Sampler& sampler : level->samplers) addSampler(sampler);
        }
    }
}

void SamplerKeys::report(const SyntaxTree& tree, Reporter& out) const {
    for (const auto& [header, lack] : lacks_) {
        std::vector<std::string_view> keys;
        std::vector<std::string> lines;
        for (const std::string_view key : kDemandedKeys) {
            const auto value = lack.values.find(key);
            if (value == lack.values.end()) continue;
            keys.push_back(key);
            lines.push_back(fmt::format("{} = {}", key, value->second));
        }
        const std::vector<std::string_view> views(lines.begin(), lines.end());
        Diagnostic& diagnostic =
            out.add(rules::kIncompleteSampler, tree.span(tree.head(header)),
                    fmt::format("this sampler has no {}; {} has no defaults for a sampler, and {}",
                                listOf(keys), lack.engine->name(), lack.engine->onBadValue),
                    "add " + listOf(views, "and"));
        if (tree.blockOf(header).close == kAbsent) continue;
        diagnostic.fix = Fix{.title = "Add the keys",
                             .edits = {appendLines(tree, header, lines)},
                             .safe = lack.heirsAgree};
    }
}

}  // namespace matc
