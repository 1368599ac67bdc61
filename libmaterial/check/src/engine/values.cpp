#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>
#include <utility>

#include "base/paths.h"
#include "base/report.h"
#include "base/text.h"
#include "engine/engine_checks.h"
#include "material/builtins.h"
#include "material/values.h"

namespace matc {
namespace {

std::string spellNumbers(std::span<const double> numbers) {
    std::string text;
    for (const double number : numbers) text += (text.empty() ? "" : ", ") + formatNumber(number);
    return text;
}

std::string toUpperCase(std::string_view text) {
    std::string upper(text);
    for (char& c : upper) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    return upper;
}

class ValueRules {
public:
    ValueRules(const ExaminedMaterial& examined, const Engine& engine, Reporter& out)
        : examined_(examined), engine_(engine), out_(out) {}

    void run() {
        std::set<std::pair<BlockIndex, std::string_view>> samplerKeysRead;
        for (const ExaminedPair& pair : examined_.pairs) {
            if (pair.block.kind == BlockKind::RenderState) {
                checkStateKey(pair.property);
            } else if (pair.block.kind == BlockKind::Sampler) {
                // Of a repeated key, an engine reads only the first.
                if (samplerKeysRead.emplace(pair.block.index, pair.property.name).second) {
                    checkSamplerKey(pair.property);
                    refuseSamplerWord(pair.property);
                }
            } else if (isUniform(pair) && !out_.has(pair.property.nameSpan)) {
                checkUniformValue(pair.property);
            }
        }
        for (const PassContext& pass : examined_.passes) {
            checkAbsentUniforms(pass);
            for (const Uniform& uniform : pass.settings.uniforms) {
                if (uniform.index) checkElementKey(uniform.name, *uniform.index, uniform.span);
                checkSetByEngine(pass, uniform.name, uniform.span);
            }
            for (const Sampler& sampler : pass.settings.samplers) {
                if (sampler.index) checkElementSampler(sampler);
                checkSetByEngine(pass, sampler.name, sampler.span);
            }
        }
    }

private:
    void exitsOn(const Rule& rule, const Span& span) {
        if (engine_.exitsOnBadInput) endsGame(examined_, rule, span, out_);
    }

    Diagnostic& reportUnknownValue(const Property& property) {
        return out_.add(rules::kValueSpelling, property.valueSpan,
                        fmt::format("{} does not know the value {}, and {}", engine_.name(),
                                    quote(property.value), engine_.onBadValue));
    }

    void checkAbsentUniforms(const PassContext& pass) {
        for (const std::string_view name : engine_.absentUniforms) {
            const auto uniform = examined_.uniformOf(pass, name);
            if (!uniform || !uniform->used || uniform->span.file) continue;
            const Span& path = pass.settings.vertexShader->span;
            out_.add(rules::kEngineGlsl, path,
                     fmt::format("{} does not declare {}, so these shaders do not compile",
                                 engine_.name(), quote(name)),
                     name.starts_with("CC_MultiView") ? "use the matrix of the single view"
                                                      : "declare it in the shader");
            endsGame(examined_, rules::kEngineGlsl, path, out_);
        }
    }

    void checkUniformValue(const Property& property) {
        const auto& [key, text, keySpan, span] = property;
        if (isEngineNumber(text)) return;
        const std::string neverSet =
            fmt::format("{} takes {} for the name of an auto-binding, so {} is never set",
                        engine_.name(), quote(text), quote(key));
        if (const auto flag = parseBoolean(text)) {
            const std::string number = *flag ? "1" : "0";
            out_.add(rules::kUnsupportedValue, span, neverSet,
                     fmt::format("its files have no booleans: write {}, for a float", number))
                .fix = guessedFix("Write " + quote(number), span, number);
        } else if (const auto color = parseColor(text)) {
            spellColor(out_.add(rules::kNumberForm, span, neverSet), property, *color);
        } else if (const auto numbers = parseNumbers(text)) {
            const std::size_t count = numbers->size();
            if (count == 1) {
                writeInstead(out_.add(rules::kNumberForm, span, neverSet), span,
                             spellNumbers(*numbers));
            } else if (count > 4 && count != 16) {
                out_.add(
                    rules::kUnsupportedValue, span,
                    fmt::format("{} reads 1, 2, 3, 4 or 16 numbers, not {}, so {} is never set",
                                engine_.name(), count, quote(key)),
                    engine_.readsElementKeys
                        ? "set an array element by element, as 'name[0]'; make a mat3 a mat4"
                        : "set it from the game's code, or split it into vectors");
            } else if (scanNumbers(text).size() != count && span.text() == text) {
                writeInstead(out_.add(rules::kNumberForm, span,
                                      fmt::format("{} cannot read these numbers: only a digit may "
                                                  "stand before a comma",
                                                  engine_.name())),
                             span, spellNumbers(*numbers));
                if (count == 16) exitsOn(rules::kNumberForm, span);
            }
        }
    }

    /// `#rrggbb` suits a vec3 and a vec4, and numbers suit only one, so the shader decides.
    void spellColor(Diagnostic& diagnostic, const Property& property,
                    std::vector<double> color) const {
        const std::string_view name = splitElementName(property.name).name;
        std::vector<int> sizes;
        for (const PassContext& pass : examined_.passes) {
            const auto uniform = examined_.uniformOf(pass, name);
            if (uniform) sizes.push_back(uniform->type.components());
        }
        const bool known = !sizes.empty() && (sizes[0] == 3 || sizes[0] == 4) &&
                           std::ranges::count(sizes, sizes[0]) == std::ssize(sizes);
        if (known) color.resize(sizes[0], 1.0);
        // Four places tell all 256 steps apart, and stay readable.
        for (double& channel : color) channel = std::round(channel * 1e4) / 1e4;
        writeInstead(diagnostic, property.valueSpan, spellNumbers(color));
        diagnostic.fix->safe = known;
        // An heir, or another user of a variable, may need the other size.
        if (!sizes.empty())
            out_.doubtFix(rules::kNumberForm, property.valueSpan, known ? spellNumbers(color) : "");
    }

    void checkElementKey(const std::string& name, int index, const Span& key) {
        if (engine_.readsElementKeys) {
            const std::string plain = fmt::format("{}[{}]", name, index);
            if (key.text() == plain) return;
            return writeInstead(
                out_.add(
                    rules::kUnsupportedKey, key,
                    fmt::format("{} looks a key up exactly as it is written, so this is never set",
                                engine_.name())),
                key, plain);
        }
        Diagnostic& diagnostic = out_.add(
            rules::kUnsupportedKey, key,
            fmt::format("{} matches no uniform to a key with an index, so this is never set",
                        engine_.name()),
            "a file can set only the first element: set the others from the game's code");
        if (index == 0) writeInstead(diagnostic, key, name);
    }

    void checkElementSampler(const Sampler& sampler) {
        if (!engine_.readsElementKeys) {
            const NodeIndex header = examined_.tree.statementAt(sampler.span.begin);
            checkElementKey(sampler.name, *sampler.index,
                            examined_.tree.span(examined_.tree.nodes[header].value));
        } else if (*sampler.index > 0) {
            out_.add(rules::kUnsupportedKey, sampler.span,
                     fmt::format("{} puts every element of a sampler array on texture unit 0, so "
                                 "they all show one image",
                                 engine_.name()),
                     "declare a sampler of its own for each image");
        }
    }

    void checkSetByEngine(const PassContext& pass, const std::string& name, const Span& key) {
        if (!engine_.reservedPrefix.empty() && name.starts_with(engine_.reservedPrefix)) {
            out_.add(rules::kUnsupportedKey, key,
                     fmt::format("{} keeps names that start with {} to itself, so a file cannot "
                                 "set {}",
                                 engine_.name(), quote(engine_.reservedPrefix), quote(name)),
                     "declare a uniform of your own in the shader, and set that");
            return;
        }
        // No key is left of a sampler that only keeps the first unit for the node.
        if (!engine_.meshOwnsMaterialLevel || !key.file) return;
        const BuiltinSpec* spec = findBuiltin(engineUniforms(engine_.dialect), name);
        // Lights, joints and normal maps are set only where the scene or the mesh has them.
        const bool always =
            spec && (spec->builtin == Builtin::NodeColor || spec->builtin == Builtin::NodeTexture ||
                     spec->type.columns > 1);
        if (!always || examined_.drawsSprites(pass)) return;
        out_.add(rules::kMeshOverwrites, key,
                 fmt::format("in {} a mesh sets {} itself, over this value", engine_.name(),
                             quote(name)),
                 spec->builtin == Builtin::NodeColor
                     ? "give the uniform another name, or set the node's colour in the game"
                     : "give the uniform another name");
    }

    /// False if the engine does not know the key.
    bool checkSupport(const Property& property, KeySupport support, std::string_view effect) {
        if (engine_.info().reads(support) &&
            std::ranges::count(engine_.absentStateKeys, property.name) == 0) {
            return true;
        }
        out_.add(rules::kUnsupportedKey, property.nameSpan,
                 fmt::format("{} does not know the key {}, and {}", engine_.name(),
                             quote(property.name), effect),
                 "remove it, and set this state from the game's code");
        return false;
    }

    void checkStateKey(const Property& property) {
        const KeySpec<RenderState>* key = findRenderStateKey(property.name);
        RenderState state;
        if (!key) {
            const std::string effect = fmt::format("{} {}", engine_.name(), engine_.onBadKey);
            for (const Rule& rule : {rules::kUnknownKey, rules::kMisplacedKey}) {
                out_.extend(rule, property.nameSpan, effect);
                exitsOn(rule, property.nameSpan);
            }
            return;
        }
        if (!checkSupport(property, key->support, engine_.onBadKey)) {
            return exitsOn(rules::kUnsupportedKey, property.nameSpan);
        }
        if (takesOnlyItsWords(*key)) exitsOn(rules::kGlSpelling, property.valueSpan);
        if (property.name != key->name && !engine_.info().readsExtendedKeys) {
            writeInstead(
                out_.add(rules::kUnsupportedKey, property.nameSpan,
                         fmt::format("{} does not know the spelling {}, and {}", engine_.name(),
                                     quote(property.name), engine_.onBadKey)),
                property.nameSpan, std::string(key->name));
        }
        if (!key->store(state, property.value)) return checkOverriddenValue(*key, property);
        if (state.cullFaceSide == CullSide::FrontAndBack && !engine_.cullsBothSides) {
            out_.add(rules::kUnsupportedValue, property.valueSpan,
                     fmt::format("{} cannot cull both sides, and culls BACK", engine_.name()),
                     "to draw nothing, remove the pass or hide the node");
        } else if (key->words.empty()) {
            checkInteger(property);
        } else if (!engine_.readsStateBooleansInAnyCase) {
            checkBoolean(property);
        }
    }

    /// The loader reads only the repeat of a key that counts. The engine parses them all.
    void checkOverriddenValue(const KeySpec<RenderState>& key, const Property& property) {
        if (!engine_.exitsOnBadInput || !takesOnlyItsWords(key)) return;
        if (!out_.has(property.valueSpan) && !out_.has(rules::kInvalidValue, property.nameSpan)) {
            reportUnknownValue(property).help = "remove the line";
        }
        exitsOn(rules::kValueSpelling, property.valueSpan);
    }

    void checkInteger(const Property& property) {
        const auto number = parseNumber(property.value);
        if (!number) return;
        std::string_view digits = property.value;
        if (digits.starts_with('+')) digits.remove_prefix(1);
        std::int64_t read = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), read);
        const auto meant = static_cast<std::int64_t>(*number);
        if (read == meant) return;
        writeInstead(out_.add(rules::kNumberForm, property.valueSpan,
                              fmt::format("{} reads only decimal digits here, so {} is {}",
                                          engine_.name(), quote(property.value), read)),
                     property.valueSpan, fmt::to_string(meant));
    }

    void checkBoolean(const Property& property) {
        if (property.value == "true" || !parseBoolean(property.value).value_or(false)) return;
        writeInstead(
            out_.add(rules::kValueSpelling, property.valueSpan,
                     fmt::format("{} reads {} as false", engine_.name(), quote(property.value))),
            property.valueSpan, "true");
    }

    void refuseSamplerWord(const Property& property) {
        const KeySpec<SamplerState>* key = findSamplerKey(property.name);
        if (!key || !takesOnlyItsWords(*key)) return;
        exitsOn(rules::kGlSpelling, property.valueSpan);
        exitsOn(rules::kValueSpelling, property.valueSpan);
    }

    void checkSamplerKey(const Property& property) {
        const KeySpec<SamplerState>* key = findSamplerKey(property.name);
        SamplerState state;
        // The loader reports OpenGL's own spellings.
        if (!key || !checkSupport(property, key->support, "ignores it") ||
            out_.has(property.valueSpan) || !key->store(state, property.value)) {
            return;
        }
        if (state.mipmap) {
            if (!engine_.readsSamplerWordsInAnyCase) checkBoolean(property);
            return;
        }
        const bool clamps = state.wrapS == Wrap::ClampToEdge || state.wrapT == Wrap::ClampToEdge ||
                            state.wrapR == Wrap::ClampToEdge;
        const std::string word =
            clamps ? std::string(engine_.info().clampWord) : toUpperCase(property.value);
        if (engine_.readsSamplerWordsInAnyCase ? equalIgnoringCase(word, property.value)
                                               : word == property.value) {
            return;
        }
        writeInstead(reportUnknownValue(property), property.valueSpan, word);
    }

    const ExaminedMaterial& examined_;
    const Engine& engine_;
    Reporter& out_;
};

}  // namespace

void blameStockPaths(const ExaminedMaterial& examined, const Engine& engine, Reporter& out) {
    if (!engine.exitsOnBadInput) return;
    for (const ExaminedPair& pair : examined.pairs) {
        if (!isStockPath(pair.property.value)) continue;
        endsGame(examined, rules::kPathForm, pair.property.valueSpan, out);
    }
}

void checkValues(const ExaminedMaterial& examined, const Engine& engine, Reporter& out) {
    ValueRules(examined, engine, out).run();
}

}  // namespace matc
