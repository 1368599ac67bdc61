#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "base/generated_file.h"
#include "base/text.h"
#include "shader/modern_glsl.h"
#include "steps.h"

namespace matc::port {
namespace {

/// Turns what was found in the preprocessed code into edits of the shader's own text.
class TypingWriter {
public:
    TypingWriter(ShaderText& shader, const glsl::PreprocessedStage& stage)
        : shader_(shader), stage_(stage), code_(stage.code) {}

    void convert(std::vector<glsl::ImplicitConversion> conversions) {
        std::set<std::pair<std::uint32_t, std::uint32_t>> done;  // A macro may repeat its argument.
        std::ranges::reverse(conversions);
        for (const auto& [begin, end, type] : conversions) {
            const TokenView tokens = code_.subspan(begin, end - begin);
            const auto range = placeOf(begin, end);
            if (!range || !done.emplace(range->begin, range->end).second) continue;
            if (type == UniformType{} && isPlainInteger(tokens, *range)) {
                shader_.replace(*range, std::string(shader_.text(*range)) + ".0");
            } else {
                shader_.insert(range->begin, toString(type) + "(");
                shader_.insert(range->end, ")");
            }
        }
    }

    void renameOverloads(const std::vector<std::size_t>& names) {
        for (const std::size_t index : names) {
            const Token& name = code_[index];
            if (isOwn(name.written))
                shader_.replace(rangeOf(name), shader_.freeName(std::string(name.text)));
        }
    }

    void defineWhatIsTested() {
        Names names;
        for (const Token& name : stage_.undefinedInConditions) {
            if (!isAskedAbout(name.text)) names.emplace(name.text);
        }
        std::string lines;
        for (const std::string& name : names) lines += fmt::format("#define {} 0\n", name);
        shader_.insertParagraph(shader_.top(), lines);
    }

private:
    [[nodiscard]] bool isOwn(const glsl::Place& place) const {
        return place.file == stage_.file.get();
    }

    /// Where the expression is used; or, if it is only a part of a macro, where that has it.
    [[nodiscard]] std::optional<Range> placeOf(std::size_t begin, std::size_t end) const {
        const Token& first = code_[begin];
        const Token& last = code_[end - 1];
        const auto goesOn = [&](const Token& token, std::size_t neighbour) {
            return token.site != token.written && neighbour < code_.size() &&
                   code_[neighbour].site == token.site;
        };
        const auto place =
            goesOn(first, begin - 1) || goesOn(last, end) ? &Token::written : &Token::site;
        const Range range{(first.*place).begin, (last.*place).end};
        if (!isOwn(first.*place) || !isOwn(last.*place) || range.begin >= range.end)
            return std::nullopt;
        return range;
    }

    [[nodiscard]] bool isPlainInteger(TokenView tokens, Range range) const {
        const std::string_view digits = tokens.back().text;
        return (tokens.size() == 1 || (tokens.size() == 2 && tokens[0].text == "-")) &&
               std::ranges::all_of(digits, isDigit) && (digits == "0" || digits[0] != '0') &&
               tokens.back().written.end == range.end && isOwn(tokens.back().written);
    }

    /// Whether to define it would change the answer of an `#ifdef` or its like.
    [[nodiscard]] bool isAskedAbout(std::string_view name) const {
        return std::ranges::any_of(shader_.directives(), [&](const Directive& directive) {
            return glsl::mentions(directive.words, name) &&
                   (directive.name().find("def") != std::string_view::npos ||
                    glsl::mentions(directive.words, "defined"));
        });
    }

    ShaderText& shader_;
    const glsl::PreprocessedStage& stage_;
    TokenView code_;
};

}  // namespace

void writeOutTyping(std::string& text, const Assets& assets, glsl::Recipe recipe, ShaderStage stage,
                    bool isForEs3) {
    recipe.vertex = recipe.fragment = {addGeneratedFile(assets, "ported.glsl", text)};
    const glsl::PreprocessedStage built =
        glsl::buildStage(assets, recipe, stage, isForEs3 ? GlslFlavor::Es300 : GlslFlavor::Core330);
    if (built.error) return;
    const glsl::LooseTyping found = glsl::findLooseTyping(built);
    editShader(text, [&](ShaderText& shader) {
        TypingWriter writer(shader, built);
        writer.convert(found.conversions);
        if (!isForEs3) return;
        writer.renameOverloads(found.overloads);
        writer.defineWhatIsTested();
    });
}

}  // namespace matc::port
