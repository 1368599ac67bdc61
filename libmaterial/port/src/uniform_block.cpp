#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "steps.h"

namespace matc::port {
namespace {

using glsl::Global;

/// What starts the names of its macros in kPackedArraysFile; empty if it needs none.
std::string_view packingOf(const Global& global, TokenView declarator) {
    UniformType type = typeNamed(global.type[0].text);
    type.arraySize = glsl::textAt(declarator, 1) == "[" ? 1 : 0;
    if (!needsPacking(type)) return {};
    return type.rows == 1 ? "FLOAT" : type.rows == 2 ? "VEC2" : "VEC3";
}

std::vector<Global> looseUniformsOf(const ShaderText& shader) {
    std::vector<Global> uniforms = shader.declarations("uniform");
    std::erase_if(uniforms, [](const Global& global) {
        return global.type[0].text.find("sampler") != std::string_view::npos;
    });
    return uniforms;
}

bool isWithinAny(const std::vector<Global>& globals, const Token& token) {
    return std::ranges::any_of(globals, [&](const Global& global) {
        const Range range = rangeOf(global.tokens);
        return range.begin <= token.written.begin && token.written.begin < range.end;
    });
}

/// `a[i]` becomes `VEC3_AT(a, i)`. False if no array needs that.
bool readPackedArrays(ShaderText& shader) {
    const std::vector<Global> uniforms = looseUniformsOf(shader);
    std::map<std::string_view, std::string_view> packings;
    for (const Global& global : uniforms) {
        for (const TokenView declarator : global.declarators) {
            const std::string_view packing = packingOf(global, declarator);
            if (!packing.empty()) packings[declarator[0].text] = packing;
        }
    }
    const TokenView tokens = shader.tokens();
    for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
        const auto packing = packings.find(tokens[at].text);
        if (packing == packings.end() || tokens[at + 1].text != "[" ||
            glsl::textAt(tokens, at - 1) == "." || isWithinAny(uniforms, tokens[at])) {
            continue;
        }
        shader.replace(rangeOf(tokens.subspan(at, 2)),
                       fmt::format("{}_AT({}, ", packing->second, packing->first));
        shader.replace(rangeOf(tokens[glsl::skipBrackets(tokens, at + 1) - 1]), ")");
    }
    return !packings.empty();
}

std::string memberOf(const ShaderText& shader, const Global& global) {
    std::string precision;
    for (const Token& word : global.qualifiers) {
        if (word.text.ends_with('p')) precision = fmt::format("{} ", word.text);
    }
    const auto isPacked = [&](TokenView one) { return !packingOf(global, one).empty(); };
    if (std::ranges::none_of(global.declarators, isPacked))
        return precision.append(
            shader.text({rangeOf(global.type).begin, rangeOf(global.tokens).end}));

    std::string members;
    for (const TokenView declarator : global.declarators) {
        if (!members.empty()) members += fmt::format("\n{}", shader.indentationStep());
        members +=
            isPacked(declarator)
                ? fmt::format(
                      "{}{}_ARRAY({}, {});", precision, packingOf(global, declarator),
                      declarator[0].text,
                      shader.text({declarator[1].written.end, declarator.back().written.begin}))
                : fmt::format("{}{} {};", precision, global.type[0].text,
                              shader.text(rangeOf(declarator)));
    }
    return members;
}

/// In their order, each under its own conditions and with its own comments.
std::string membersOf(const ShaderText& shader, const std::vector<Global>& uniforms) {
    const std::string_view step = shader.indentationStep();
    MovedLines members(shader);
    for (const Global& global : uniforms) {
        const Range own = rangeOf(global.tokens);
        const Range lines = shader.linesOf(own);
        for (const std::string_view comment :
             split(shader.text({shader.withCommentAbove(lines).begin, lines.begin}), '\n')) {
            if (!comment.empty()) members.add(own.begin, fmt::format("{}{}", step, comment));
        }
        std::string_view rest = shader.text({own.end, lines.end});
        while (!rest.empty() && isSpace(rest.back())) rest.remove_suffix(1);
        members.add(own.begin, fmt::format("{}{}{}", step, memberOf(shader, global), rest));
    }
    return std::move(members).text();
}

/// The lines of each macro, constant and struct, by its name.
std::multimap<std::string_view, Range> definitionsIn(const ShaderText& shader) {
    std::multimap<std::string_view, Range> found;
    for (const Directive& directive : shader.directives()) {
        if (directive.name() == "define")
            found.emplace(glsl::textAt(directive.words, 1), directive.lines);
    }
    for (const Global& global : glsl::readGlobals(shader.code())) {
        if (global.kind != Global::Kind::Variables || global.has("uniform")) continue;
        const Range lines = shader.linesOf(rangeOf(global.tokens));
        if (global.type[0].text == "struct") found.emplace(glsl::textAt(global.type, 1), lines);
        for (const TokenView declarator : global.declarators) {
            if (global.has("const")) found.emplace(declarator[0].text, lines);
        }
    }
    return found;
}

/// Takes out the definitions after `place` that `members` need, and those that these need in turn.
std::string takeLaterDefinitions(ShaderText& shader, const std::string& members,
                                 std::uint32_t place) {
    const auto definitions = definitionsIn(shader);
    std::map<std::uint32_t, Range> needed;
    for (std::string text;;) {
        const std::size_t known = needed.size();
        const std::string all = text + members;
        for (const Token& token : glsl::Lexer(all).rest()) {
            for (auto [one, end] = definitions.equal_range(token.text); one != end; ++one) {
                if (token.isName() && one->second.begin >= place)
                    needed.emplace(one->second.begin, one->second);
            }
        }
        if (needed.size() == known) {
            for (const auto& [begin, lines] : needed) shader.removeLines(lines);
            return text;
        }
        MovedLines moved(shader);
        for (const auto& [begin, lines] : needed) moved.add(begin, trim(shader.text(lines)));
        text = std::move(moved).text();
    }
}

/// After the last declaration that comes before every use, so that what gives sizes is known there.
std::uint32_t placeOfBlock(const ShaderText& shader, const std::vector<Global>& uniforms) {
    const auto use = std::ranges::find_if(shader.code(), [&](const Token& token) {
        return token.isName() && glsl::declaresGlobally(uniforms, token.text) &&
               !isWithinAny(uniforms, token);
    });
    const std::uint32_t firstUse = use == shader.code().end() ? kAbsent : use->written.begin;
    std::uint32_t place =
        shader.withCommentAbove(shader.topLevelLinesOf(rangeOf(uniforms[0].tokens))).begin;
    for (const Global& global : uniforms) {
        const std::uint32_t end = shader.topLevelLinesOf(rangeOf(global.tokens)).end;
        if (end <= firstUse) place = end;
    }
    return place;
}

/// A block whose members are all in dead branches would not compile.
bool hasLiveMember(const ShaderText& shader, const std::vector<Declaration>& live) {
    return std::ranges::any_of(live,
                               [](const Declaration& one) { return !one.type.isSampler(); }) ||
           std::ranges::any_of(looseUniformsOf(shader), [&](const Global& global) {
               return shader.branchesAt(rangeOf(global.tokens).begin).empty();
           });
}

}  // namespace

bool needsPacking(const UniformType& type) {
    return type.base == BaseType::Float && type.arraySize > 0 && type.columns == 1 && type.rows < 4;
}

bool gatherUniformBlock(std::string& text, ShaderStage stage,
                        const std::vector<Declaration>& live) {
    if (!hasLiveMember(ShaderText(text), live)) return false;
    bool packs = false;
    editShader(text, [&](ShaderText& shader) {
        packs = readPackedArrays(shader);
        if (packs) {
            const std::uint32_t second = shader.directives().front().lines.end;
            shader.insert(second, fmt::format("#include \"{}\"\n", kPackedArraysFile));
        }
    });
    editShader(text, [&](ShaderText& shader) {
        const std::vector<Global> uniforms = looseUniformsOf(shader);
        if (uniforms.empty()) return;
        const std::uint32_t place = placeOfBlock(shader, uniforms);
        const std::string members = membersOf(shader, uniforms);
        const std::string block = fmt::format(
            "{}layout(std140) uniform {} {{\n{}}};\n", takeLaterDefinitions(shader, members, place),
            stage == ShaderStage::Vertex ? "vs_ub" : "fs_ub", members);
        const auto linesOf = [&](const Global& global) {
            return shader.withCommentAbove(shader.linesOf(rangeOf(global.tokens)));
        };
        const auto endsThere = [&](const Global& global) { return linesOf(global).end == place; };
        if (std::ranges::none_of(uniforms, endsThere)) shader.insertParagraph(place, block);
        for (const Global& global : uniforms) {
            if (endsThere(global)) {
                shader.replace(linesOf(global), block);
            } else {
                shader.removeLines(linesOf(global));
            }
        }
    });
    dropEmptyConditionals(text);
    return packs;
}

}  // namespace matc::port
