#include "es_precision.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "base/text.h"
#include "typed_value.h"

namespace matc::glsl {
namespace {

/// From Precision::Low on.
constexpr auto kPrecisions = std::to_array<std::string_view>({"lowp", "mediump", "highp"});

/// The type whose `precision` statement holds for this one; empty if it takes none.
std::string_view precisionClassOf(std::string_view name) {
    if (isSamplerName(name)) return name;
    const BaseType base = typeNamed(name).base;
    if (base > BaseType::UInt) return {};
    return base == BaseType::Float ? "float" : "int";
}

/// The index of the type of each uniform, and of each field of a struct, by a name for it.
std::map<std::string, std::size_t> sharedTypesOf(TokenView code) {
    std::map<std::string, std::size_t> types;
    const auto note = [&](const Global& global, std::string_view owner) {
        for (const TokenView declarator : global.declarators) {
            types[fmt::format("{}.{}", owner, declarator[0].text)] =
                global.type.data() - code.data();
        }
    };
    for (const Global& global : readGlobals(code)) {
        if (global.has("uniform")) note(global, "");
        if (textAt(global.type, 0) != "struct" || textAt(global.type, 2) != "{") continue;
        for (const Global& field : readGlobals(insideBrackets(global.type, 2))) {
            note(field, global.type[1].text);
        }
    }
    return types;
}

void matchPrecisions(Tokens& vertex, Tokens& fragment) {
    const auto inVertex = sharedTypesOf(vertex);
    const auto inFragment = sharedTypesOf(fragment);
    // One type may stand for several names, so that a change makes another difference.
    for (bool changed = true; std::exchange(changed, false);) {
        for (const auto& [name, index] : inVertex) {
            const auto other = inFragment.find(name);
            if (other == inFragment.end()) continue;
            Precision& a = vertex[index].precision;
            Precision& b = fragment[other->second].precision;
            if (a == b) continue;
            a = b = Precision::High;
            changed = true;
        }
    }
}

bool startsConstructor(TokenView code, std::size_t type) {
    const std::size_t next =
        textAt(code, type + 1) == "[" ? skipBrackets(code, type + 1) : type + 1;
    return textAt(code, next) == "(";
}

void writeQualifiers(PreprocessedStage& stage) {
    std::set<std::string_view> classes{"float", "int"};
    for (const Token& token : stage.code) {
        if (isSamplerName(token.text)) classes.insert(token.text);
    }
    Tokens out;
    for (const std::string_view type : classes) {
        appendTokens(out, stage.store.inject(fmt::format("precision highp {};", type)));
    }
    for (std::size_t i = 0; i < stage.code.size(); ++i) {
        Token token = stage.code[i];
        const bool isLess =
            token.precision == Precision::Low || token.precision == Precision::Medium;
        if (isLess && stage.flavor != GlslFlavor::Core330 && !startsConstructor(stage.code, i)) {
            out.emplace_back(token).text =
                kPrecisions.at(static_cast<std::size_t>(token.precision) - 1);
            token.spaceBefore = true;
        }
        out.push_back(token);
    }
    stage.code = std::move(out);
}

}  // namespace

Precision precisionNamed(std::string_view word) {
    const auto found = std::ranges::find(kPrecisions, word);
    if (found == kPrecisions.end()) return Precision::Unstated;
    return static_cast<Precision>(found - kPrecisions.begin() + 1);
}

void movePrecisionToTypes(Tokens& code) {
    struct Default {
        std::string_view type;
        Precision precision;
        int depth;
    };
    std::vector<Default> defaults;
    Precision written = Precision::Unstated;
    int depth = 0;
    Tokens kept;
    kept.reserve(code.size());
    for (std::size_t i = 0; i < code.size(); ++i) {
        const std::string_view text = code[i].text;
        if (text == "precision" && isOneOf(textAt(code, i + 1), kPrecisions) &&
            textAt(code, i + 3) == ";") {
            defaults.push_back({code[i + 2].text, precisionNamed(code[i + 1].text), depth});
            i += 3;
            continue;
        }
        if (isOneOf(text, kPrecisions) && isIdentifier(textAt(code, i + 1))) {
            written = precisionNamed(text);
            continue;
        }
        Token& token = kept.emplace_back(code[i]);
        depth += nestingOf(token);
        while (!defaults.empty() && defaults.back().depth > depth) defaults.pop_back();
        if (!token.isName()) written = Precision::Unstated;
        if (!token.isName() || (defaults.empty() && written == Precision::Unstated)) continue;
        const std::string_view type = precisionClassOf(text);
        if (type.empty()) continue;
        const auto stated =
            std::ranges::find(defaults.rbegin(), defaults.rend(), type, &Default::type);
        token.precision = std::exchange(written, Precision::Unstated);
        if (token.precision == Precision::Unstated && stated != defaults.rend()) {
            token.precision = stated->precision;
        }
    }
    code = std::move(kept);
}

void writePrecisions(PreprocessedStage& vertex, PreprocessedStage& fragment) {
    matchPrecisions(vertex.code, fragment.code);
    writeQualifiers(vertex);
    writeQualifiers(fragment);
}

}  // namespace matc::glsl
