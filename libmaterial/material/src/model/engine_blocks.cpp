#include "model/engine_blocks.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "base/text.h"
#include "material/as_engine.h"
#include "material/keys.h"
#include "material/uniform_type.h"
#include "material/values.h"

namespace matc {
namespace {

class EngineBlockReader {
public:
    EngineBlockReader(const EngineBlock& block, Diagnostics& errors)
        : top_(block),
          document_(*block.reading.document),
          engine_(block.engine),
          dialect_(block.engine.info()),
          keysInShader_(dialect_.structure == Structure::KeysInShader),
          errors_(errors) {}

    std::vector<Technique> read() {
        Settings outermost;
        std::vector<Technique> techniques;
        for (const BlockIndex block : readLevel(top_.index, "technique", outermost, outermost)) {
            Technique& technique = techniques.emplace_back(Technique{.span = headerOf(block)});
            technique.id = statementOf(block).value;
            Settings& state =
                engine_.filesTechniqueStateUnderMaterial ? outermost : technique.settings;
            for (const BlockIndex pass : readLevel(block, "pass", technique.settings, state))
                technique.passes.push_back(readPass(pass));
        }
        for (Technique& technique : techniques) {
            for (Pass& pass : technique.passes)
                pass.settings = joined({&outermost, &technique.settings, &pass.settings});
            technique.settings = {};
        }
        return techniques;
    }

private:
    [[nodiscard]] const EngineReading::Statement& statementOf(BlockIndex block) const {
        return top_.reading.at(document_.header(block));
    }
    [[nodiscard]] Span headerOf(BlockIndex block) const {
        return spanOf(top_.file, statementOf(block).key);
    }

    void fail(bool isFatal, const Rule& rule, const Span& span, std::string_view what) {
        Diagnostic& error = report(errors_, rule, span, fmt::format("{} {}", engine_.name(), what));
        error.severity = Severity::Error;
        if (isFatal) sayThatGameEnds(error);
    }
    /// For what the other engines pass over.
    void refuse(const Rule& rule, const Span& span, std::string_view what) {
        if (engine_.exitsOnBadInput) fail(true, rule, span, what);
    }

    /// Of repeated keys, the first; or all of them, if a later one may count.
    std::vector<Property> pairsOf(BlockIndex block, bool withRepeats) {
        const SyntaxTree& tree = document_.syntax();
        // An heir's own pairs get their values while it is merged.
        const bool seesVariables =
            top_.keepsVariables ||
            (block == top_.index && document_.block(block).parent != kAbsent);
        std::vector<Property> pairs;
        std::set<std::string_view> seen;
        for (const NodeIndex node : document_.pairs(block)) {
            const EngineReading::Statement written =
                top_.reading.at(tree.span(tree.nodes[node].name));
            if (!withRepeats && !seen.insert(written.key).second) continue;
            std::string_view value = written.value;
            if (engine_.readsVariables && isVariable(value)) {
                const auto found = seesVariables ? document_.property(block, node) : std::nullopt;
                if (!found) {
                    lackVariable(document_.type(block), written);
                    continue;
                }
                value = top_.reading.at(found->valueSpan).value;
            }
            pairs.push_back(
                {written.key, value, spanOf(top_.file, written.key), spanOf(top_.file, value)});
        }
        return pairs;
    }

    void lackVariable(std::string_view type, const EngineReading::Statement& pair) {
        if (type != "renderState" && (type != "shader" || findTextKey(pair.key) != nullptr)) return;
        fail(true, rules::kVariableScope, spanOf(top_.file, pair.value),
             "finds no value for " + quote(pair.value));
    }

    /// Returns the blocks of the type `inner`.
    std::vector<BlockIndex> readLevel(BlockIndex block, std::string_view inner, Settings& values,
                                      Settings& state) {
        if (!keysInShader_) readValues(block, values);
        std::vector<BlockIndex> next;
        for (const BlockIndex child : document_.children(block)) {
            const std::string_view type = document_.type(child);
            if (type == inner) {
                next.push_back(child);
            } else if (type == "renderState") {
                readState(child, state);
            } else if (keysInShader_ && inner == "shader") {
                break;  // It skips the rest of the pass.
            }
        }
        return next;
    }

    Pass readPass(BlockIndex block) {
        Pass pass{.id = std::string(statementOf(block).value), .span = headerOf(block)};
        Settings& settings = pass.settings;
        std::vector<BlockIndex> holders = readLevel(block, "shader", settings, settings);
        if (!keysInShader_) holders = {block};
        const auto holder = std::find_if(holders.rbegin(), holders.rend(), [&](BlockIndex one) {
            return readShaders(one, settings);
        });
        if (holder == holders.rend()) {
            fail(true, rules::kIncompleteMaterial, pass.span, "finds no shaders in this pass");
        } else if (keysInShader_) {
            readValues(*holder, settings);
        }
        return pass;
    }

    bool readShaders(BlockIndex block, Settings& settings) {
        for (const auto& key : textKeys()) settings.*key.field = std::nullopt;
        for (const Property& pair : pairsOf(block, false)) {
            if (const auto* key = findTextKey(pair.name))
                settings.*key->field = Text{std::string(pair.value), pair.valueSpan};
        }
        if (!engine_.readsDefines) settings.defines.reset();
        if (settings.defines && !takesDefines(settings.defines->text)) {
            fail(engine_.compileErrorEndsGame, rules::kDefinesForm, settings.defines->span,
                 "makes a '#define' without a name of these, so the shaders do not compile");
        }
        return settings.vertexShader && settings.fragmentShader;
    }

    [[nodiscard]] bool takesDefines(std::string_view list) const {
        const std::vector<std::string_view> pieces = split(list, ';');
        return list.empty() || std::ranges::all_of(pieces, [&](const std::string_view& piece) {
                   if (piece.starts_with("#define ")) return engine_.allowsDefineDirective;
                   if (!piece.empty()) return isWordCharacter(piece.front());
                   return &piece == &pieces.back() ? engine_.allowsTrailingSemicolon
                                                   : engine_.allowsEmptyDefine;
               });
    }

    void readValues(BlockIndex block, Settings& settings) {
        for (const Property& pair : pairsOf(block, dialect_.lastRepeatedKeyWins)) {
            const auto key = parseElementName(pair.name);
            if (!key || findTextKey(pair.name) != nullptr ||
                (key->index && !engine_.readsElementKeys)) {
                continue;
            }
            if (auto value = valueOf(pair)) {
                settings.uniforms.push_back(
                    {std::string(key->name), key->index, std::move(*value), pair.nameSpan});
            }
        }
        // Bindings are resolved once the numbers are set.
        std::ranges::stable_partition(settings.uniforms,
                                      [](const Uniform& one) { return !isBinding(one.value); });
        for (const BlockIndex child : document_.children(block)) {
            if (document_.type(child) == "sampler") readSampler(child, settings.samplers);
        }
    }

    /// The commas in the rest of the line give the type. Nothing if the uniform stays unset.
    std::optional<Value> valueOf(const Property& pair) {
        const auto count = static_cast<std::size_t>(std::ranges::count(pair.value, ',')) + 1;
        if (count == 1 ? !isEngineNumber(pair.value) : count > 4 && count != 16) {
            if (!isIdentifier(pair.value) || parseBoolean(pair.value)) return std::nullopt;
            return parseValue(pair.value, pair.valueSpan).value();
        }
        Value value{.numbers = scanNumbers(pair.value), .span = pair.valueSpan};
        if (value.numbers.size() == count) return value;
        if (count == 16) refuse(rules::kNumberForm, pair.valueSpan, "cannot read this matrix");
        if (engine_.exitsOnBadInput) return std::nullopt;
        value.numbers.assign(count, 0);
        for (std::size_t at = 0; count == 16 && at < count; at += 5) value.numbers[at] = 1;
        return value;
    }

    void readSampler(BlockIndex block, std::vector<Sampler>& samplers) {
        Sampler sampler{.span = headerOf(block)};
        const std::vector<Property> pairs = pairsOf(block, false);
        const auto pairOf = [&](std::string_view key) {
            return std::ranges::find(pairs, key, &Property::name);
        };
        const auto path = pairOf(samplerPathKey().name);
        if (path == pairs.end())
            return fail(true, rules::kIncompleteSampler, sampler.span, "finds no 'path' here");
        sampler.path = Text{std::string(path->value), path->valueSpan};
        for (const auto& key : samplerKeys()) {
            if (!dialect_.reads(key.support)) continue;
            if (const auto pair = pairOf(key.name); pair != pairs.end()) {
                readSamplerKey(key, *pair, sampler.state);
            } else if (engine_.requiresSamplerKeys && key.name != "mipmap" && key.name != "wrapR") {
                fail(true, rules::kIncompleteSampler, sampler.span,
                     fmt::format("finds no {} in this sampler", quote(key.name)));
            }
        }
        const std::string_view id = statementOf(block).value;
        if (id.empty()) refuse(rules::kInvalidKey, sampler.span, "finds no name for this sampler");
        const auto name = parseElementName(id);
        if (!name || (name->index && !engine_.readsElementKeys)) return;
        sampler.name = name->name;
        sampler.index = name->index;
        replaceSampler(samplers, sampler);
    }

    void readSamplerKey(const KeySpec<SamplerState>& key, const Property& pair,
                        SamplerState& state) {
        const auto is = [&](std::string_view word) {
            return engine_.readsSamplerWordsInAnyCase ? equalIgnoringCase(pair.value, word)
                                                      : pair.value == word;
        };
        if (key.name == "mipmap") {
            state.mipmap = is("true");
            return;
        }
        // OpenGL rejects a mipmap filter for enlarging, which the engine lets through.
        const bool isKnown = key.name.starts_with("wrap")
                                 ? is("REPEAT") || is(dialect_.clampWord)
                                 : std::ranges::any_of(findSamplerKey("minFilter")->words, is);
        if (isKnown) {
            key.store(state, pair.value);
        } else {
            refuseValue(pair);
        }
    }

    void refuseValue(const Property& pair) {
        refuse(rules::kInvalidValue, pair.valueSpan,
               fmt::format("does not know {} as a {}", quote(pair.value), quote(pair.name)));
    }

    void readState(BlockIndex block, Settings& settings) {
        for (const Property& pair : pairsOf(block, dialect_.lastRepeatedKeyWins)) {
            const KeySpec<RenderState>* key = findRenderStateKey(pair.name);
            if (key == nullptr || !dialect_.reads(key->support) ||
                (key->name != pair.name && !dialect_.readsExtendedKeys) ||
                std::ranges::count(engine_.absentStateKeys, pair.name) > 0) {
                refuse(rules::kUnsupportedKey, pair.nameSpan,
                       "has no render state " + quote(pair.name));
                continue;
            }
            readStateKey(*key, pair, settings.state);
            settings.stateOrigins[std::string(key->name)] = pair.valueSpan;
        }
    }

    void readStateKey(const KeySpec<RenderState>& key, const Property& pair, RenderState& state) {
        if (key.words.empty()) {
            const long long number = std::strtoll(std::string(pair.value).c_str(), nullptr, 10);
            if (!key.store(state, std::to_string(number)))
                key.store(state, std::to_string(static_cast<std::uint32_t>(number)));
        } else if (std::ranges::count(key.words, "true") > 0) {
            const bool isTrue = engine_.readsStateBooleansInAnyCase
                                    ? equalIgnoringCase(pair.value, "true")
                                    : pair.value == "true";
            key.store(state, isTrue ? "true" : "false");
        } else if (!key.store(state, pair.value)) {
            refuseValue(pair);
            key.store(state, key.name == "blendDst"
                                 ? "ONE"
                                 : stateValue(engine_.blockDefaults(), key.name));
        }
        if (!engine_.cullsBothSides && state.cullFaceSide == CullSide::FrontAndBack)
            state.cullFaceSide = CullSide::Back;
    }

    /// An inner sampler takes nothing from an outer one.
    static void replaceSampler(std::vector<Sampler>& samplers, const Sampler& later) {
        std::erase_if(samplers, [&](const Sampler& earlier) {
            return earlier.name == later.name && earlier.index == later.index;
        });
        samplers.push_back(later);
    }

    [[nodiscard]] Settings joined(const SettingLevels& levels) const {
        const Settings& pass = *levels.back();
        Settings all{.vertexShader = pass.vertexShader,
                     .fragmentShader = pass.fragmentShader,
                     .defines = pass.defines,
                     .state = stateAsEngine(levels, engine_)};
        for (const Settings* level : levels) {
            all.uniforms.insert(all.uniforms.end(), level->uniforms.begin(), level->uniforms.end());
            for (const Sampler& sampler : level->samplers) replaceSampler(all.samplers, sampler);
        }
        return all;
    }

    const EngineBlock& top_;
    const Document& document_;
    const Engine& engine_;
    const DialectInfo& dialect_;
    bool keysInShader_;
    Diagnostics& errors_;
};

}  // namespace

std::vector<Technique> readEngineBlock(const EngineBlock& block, Diagnostics& errors) {
    return EngineBlockReader(block, errors).read();
}

}  // namespace matc
