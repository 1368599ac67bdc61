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

/// Writes the members in their order, each under its own conditions and with its own comments.
class BlockWriter {
public:
    explicit BlockWriter(ShaderText& shader) : shader_(shader), step_(shader.indentationStep()) {}

    void take(const Global& global) {
        const Range own = rangeOf(global.tokens);
        const Range lines = shader_.linesOf(own);
        const Range whole = shader_.withCommentAbove(lines);
        enter(shader_.branchesAt(own.begin));
        for (const std::string_view comment :
             split(shader_.text({whole.begin, lines.begin}), '\n')) {
            if (!comment.empty()) text_ += fmt::format("{}{}\n", step_, comment);
        }
        std::string_view rest = shader_.text({own.end, lines.end});
        while (!rest.empty() && isSpace(rest.back())) rest.remove_suffix(1);
        text_ += fmt::format("{}{}{}\n", step_, memberOf(global), rest);
        taken_.push_back(whole);
    }

    /// Removes the declarations, and puts the block at `place`.
    void finish(std::string_view name, std::uint32_t place) {
        enter({});
        const std::string block = fmt::format("{}layout(std140) uniform {} {{\n{}}};\n",
                                              takeLaterConstants(place), name, text_);
        if (std::ranges::count(taken_, place, &Range::end) == 0)
            shader_.insertParagraph(place, block);
        for (const Range lines : taken_) {
            if (lines.end == place) {
                shader_.replace(lines, block);
            } else {
                shader_.removeLines(lines);
            }
        }
    }

private:
    /// The macros and constants after `place` that members need, which must move up with them.
    std::string takeLaterConstants(std::uint32_t place) {
        const glsl::Tokens needed = glsl::Lexer(text_).rest();
        std::string moved;
        const auto take = [&](std::string_view name, Range lines) {
            if (lines.begin < place || !glsl::mentions(needed, name) ||
                !shader_.branchesAt(lines.begin).empty())
                return;
            moved += fmt::format("{}\n", trim(shader_.text(lines)));
            shader_.removeLines(lines);
        };
        for (const Directive& directive : shader_.directives()) {
            if (directive.name() == "define")
                take(glsl::textAt(directive.words, 1), directive.lines);
        }
        for (const Global& global : glsl::readGlobals(shader_.code())) {
            if (global.kind == Global::Kind::Variables && global.has("const") &&
                !global.declarators.empty())
                take(global.declarators[0][0].text, shader_.linesOf(rangeOf(global.tokens)));
        }
        return moved;
    }

    void enter(const std::vector<Conditional>& branches) {
        auto kept =
            static_cast<std::size_t>(std::ranges::mismatch(open_, branches).in1 - open_.begin());
        std::size_t written = 0;  // Of the directives of the first conditional that differs.
        if (kept < std::min(open_.size(), branches.size()) && open_[kept][0] == branches[kept][0])
            written = open_[kept].size();
        for (std::size_t depth = open_.size(); depth > kept + (written > 0 ? 1 : 0); --depth)
            text_ += "#endif\n";
        for (; kept < branches.size(); ++kept, written = 0) {
            for (const Directive* directive : std::span(branches[kept]).subspan(written))
                text_ += fmt::format("{}\n", trim(shader_.text(directive->lines)));
        }
        open_ = branches;
    }

    [[nodiscard]] std::string memberOf(const Global& global) const {
        std::string precision;
        for (const Token& word : global.qualifiers) {
            if (word.text.ends_with('p')) precision = fmt::format("{} ", word.text);
        }
        const auto isPacked = [&](TokenView one) { return !packingOf(global, one).empty(); };
        if (std::ranges::none_of(global.declarators, isPacked))
            return precision.append(
                shader_.text({rangeOf(global.type).begin, rangeOf(global.tokens).end}));

        std::string members;
        for (const TokenView declarator : global.declarators) {
            if (!members.empty()) members += fmt::format("\n{}", step_);
            members += isPacked(declarator)
                           ? fmt::format("{}{}_ARRAY({}, {});", precision,
                                         packingOf(global, declarator), declarator[0].text,
                                         shader_.text({declarator[1].written.end,
                                                       declarator.back().written.begin}))
                           : fmt::format("{}{} {};", precision, global.type[0].text,
                                         shader_.text(rangeOf(declarator)));
        }
        return members;
    }

    ShaderText& shader_;
    std::string_view step_;
    std::string text_;
    std::vector<Conditional> open_;
    std::vector<Range> taken_;
};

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
        BlockWriter writer(shader);
        for (const Global& global : uniforms) writer.take(global);
        writer.finish(stage == ShaderStage::Vertex ? "vs_ub" : "fs_ub",
                      placeOfBlock(shader, uniforms));
    });
    dropEmptyConditionals(text);
    return packs;
}

}  // namespace matc::port
