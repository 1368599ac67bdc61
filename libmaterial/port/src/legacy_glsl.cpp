#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "material/values.h"
#include "steps.h"

namespace matc::port {
namespace {

using glsl::textAt;

/// Surfaces are flat, and edges have a fixed softness.
constexpr auto kDerivativeStandIns = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"dFdx", "(0.0 * (x))"}, {"dFdy", "(0.0 * (x))"}, {"fwidth", "(0.0 * (x) + 0.02)"}});

void lowerInterface(ShaderText& shader, ShaderStage stage) {
    const bool isVertex = stage == ShaderStage::Vertex;
    for (const Directive& directive : shader.directives()) {
        if (directive.name() == "version") shader.removeLines(directive.lines);
    }
    for (const std::string_view direction : {"in", "out"}) {
        for (const glsl::Global& global : shader.declarations(direction)) {
            if (!isVertex && direction == "out") {
                shader.removeDeclarator(global, 0);
                shader.rename({{std::string(global.declarators[0][0].text), "gl_FragColor"}});
                continue;
            }
            const Token& word = *std::ranges::find(global.qualifiers, direction, &Token::text);
            shader.replace({rangeOf(global.tokens).begin, word.written.end},
                           isVertex && direction == "in" ? "attribute" : "varying");
        }
    }
}

bool isCubeSampler(TokenView code, std::string_view name) {
    return std::ranges::adjacent_find(code, [&](const Token& type, const Token& next) {
               return type.text == "samplerCube" && next.text == name;
           }) != code.end();
}

/// `textureSize(s, 0)`, with the `vec2()` around it if it has one.
void replaceTextureSize(ShaderText& shader, std::size_t at, Renames& sizes) {
    const TokenView code = shader.code();
    const std::string sampler(textAt(code, at + 2));
    std::size_t end = glsl::skipBrackets(code, at + 1);
    const auto [size, isNew] = sizes.try_emplace(sampler, shader.freeName(sampler + "Size"));
    for (const glsl::Global& global : shader.declarations("uniform")) {
        if (!isNew || !glsl::declaresGlobally({&global, 1}, sampler)) continue;
        shader.insert(shader.linesOf(rangeOf(global.tokens)).end,
                      fmt::format("uniform vec2 {};  // In pixels.\n", size->second));
    }
    const bool isWanted = textAt(code, at - 2) == "vec2" && textAt(code, end) == ")";
    if (isWanted) {
        at -= 2;
        ++end;
    }
    shader.replace(rangeOf(code.subspan(at, end - at)),
                   isWanted ? size->second : fmt::format("ivec2({})", size->second));
}

/// `a % b` of two plain operands.
void replaceRemainder(ShaderText& shader, std::size_t at) {
    const TokenView code = shader.code();
    const auto isPlain = [&](std::size_t index) {
        return index < code.size() && code[index].kind != glsl::TokenKind::Symbol;
    };
    const auto isAny = [&](std::size_t index, std::string_view symbols) {
        return textAt(code, index).size() == 1 && symbols.find(code[index].text) != symbols.npos;
    };
    if (!isPlain(at - 1) || !isPlain(at + 1) || isAny(at - 2, "*/%.") || isAny(at + 2, "(.["))
        return;
    shader.replace(rangeOf(code.subspan(at - 1, 3)),
                   fmt::format("({0} - {0} / {1} * {1})", code[at - 1].text, code[at + 1].text));
}

/// GLSL 1.10 makes no matrix from another.
void replaceMatrixCut(ShaderText& shader, std::size_t at) {
    const TokenView code = shader.code();
    for (const glsl::Global& global : shader.declarations("uniform")) {
        const std::string_view name = textAt(code, at + 2);
        if (global.type[0].text != "mat4" || !glsl::declaresGlobally({&global, 1}, name)) continue;
        shader.replace(rangeOf(code[at + 2]),
                       fmt::format("{0}[0].xyz, {0}[1].xyz, {0}[2].xyz", name));
    }
}

void lowerCalls(ShaderText& shader) {
    const TokenView code = shader.code();
    for (std::size_t at = 0; at < code.size(); ++at) {
        const std::string_view word = code[at].text;
        if (textAt(code, at + 1) != "(") continue;
        if (word == "mat3" && textAt(code, at + 3) == ")") replaceMatrixCut(shader, at);
        if (word == "texture" || word == "textureProj" || word == "textureLod") {
            const bool isCube = isCubeSampler(code, textAt(code, at + 2));
            shader.replace(rangeOf(code[at]), fmt::format("texture{}{}", isCube ? "Cube" : "2D",
                                                          word.substr(sizeof("texture") - 1)));
        }
    }
}

}  // namespace

Renames avoidWhatEs2Lacks(std::string& text) {
    Renames sizes;
    editShader(text, [&](ShaderText& shader) {
        const TokenView code = shader.code();
        for (std::size_t at = 0; at < code.size(); ++at) {
            if (code[at].text == "%") replaceRemainder(shader, at);
            if (code[at].text == "textureSize" && textAt(code, at + 1) == "(")
                replaceTextureSize(shader, at, sizes);
        }
    });
    return sizes;
}

void lowerToLegacy(std::string& text, ShaderStage stage) {
    editShader(text, lowerCalls);
    editShader(text, [&](ShaderText& shader) { lowerInterface(shader, stage); });
}

void takeInitializers(std::string& text, InitialValues& values) {
    editShader(text, [&](ShaderText& shader) {
        for (const glsl::Global& global : shader.declarations("uniform")) {
            for (const TokenView declarator : global.declarators) {
                const std::vector<TokenView> sides = glsl::splitAt(declarator, "=");
                if (sides.size() != 2 || sides[1].empty()) continue;
                shader.replace({rangeOf(sides[0]).end, rangeOf(declarator).end}, "");
                const TokenView given =
                    textAt(sides[1], 1) == "(" ? glsl::insideBrackets(sides[1], 1) : sides[1];
                if (given.empty() || sides[0].size() != 1) continue;
                auto numbers =
                    parseNumbers(shader.text(rangeOf(given))).value_or(std::vector<double>());
                const UniformType type = typeNamed(global.type[0].text);
                if (numbers.size() == 1 && type.columns == 1)
                    numbers.assign(type.rows, double{numbers[0]});
                values[std::string(declarator[0].text)] = std::move(numbers);
            }
        }
    });
}

void dropNumberSuffixes(std::string& text) {
    editShader(text, [](ShaderText& shader) {
        for (const Token& token : shader.tokens()) {
            const std::string number = toLower(token.text);
            if (token.kind != glsl::TokenKind::Number || !number.ends_with('f') ||
                number.starts_with("0x")) {
                continue;
            }
            const bool isWhole = number.find_first_of(".e") == std::string::npos;
            shader.replace({token.written.end - 1, token.written.end}, isWhole ? ".0" : "");
        }
    });
}

void keepPrecisionForPhones(std::string& text) {
    editShader(text, [](ShaderText& shader) {
        const auto isForPhones = [&](const Token& token) {
            return std::ranges::any_of(shader.branchesAt(token.written.begin),
                                       [](const Conditional& branch) {
                                           return glsl::mentions(branch[0]->words, "GL_ES");
                                       });
        };
        const auto isMacro = [&](std::string_view word) {
            return std::ranges::any_of(shader.directives(), [&](const Directive& directive) {
                return directive.name() == "define" && textAt(directive.words, 1) == word;
            });
        };
        const TokenView tokens = shader.tokens();
        Names qualifiers;
        for (std::size_t at = 0; at < tokens.size(); ++at) {
            const std::string_view word = tokens[at].text;
            const bool isQualifier = word == "lowp" || word == "mediump" || word == "highp";
            if (isQualifier && !isForPhones(tokens[at]) && !isMacro(word)) qualifiers.emplace(word);
            std::size_t end = at;
            while (textAt(tokens, end) == "precision" && textAt(tokens, end + 3) == ";") end += 4;
            if (end == at || isForPhones(tokens[at])) continue;
            const Range lines = shader.linesOf(rangeOf(tokens.subspan(at, end - at)));
            const std::string_view own = shader.text(lines);
            shader.replace(lines, fmt::format("{}#ifdef GL_ES\n{}\n#endif\n",
                                              own.ends_with('\n') ? "" : "\n", trim(own)));
            at = end - 1;
        }
        std::string macros;
        for (const std::string& word : qualifiers) macros += fmt::format("#define {}\n", word);
        if (!macros.empty())
            shader.insertParagraph(shader.top(), "#ifndef GL_ES\n" + macros + "#endif\n");
    });
}

bool provideDerivatives(std::string& text, const DialectInfo& to) {
    const bool hasPlaceForExtension =
        to.preamble.uniforms.empty() && to.preamble.phones.front().fragmentPrecision.empty();
    std::string standIns;
    editShader(text, [&](ShaderText& shader) {
        for (const auto& [name, value] : kDerivativeStandIns) {
            if (shader.count(name) != 0) standIns += fmt::format("#define {}(x) {}\n", name, value);
        }
        if (standIns.empty()) return;
        shader.insertParagraph(
            shader.top(),
            hasPlaceForExtension
                ? "#ifdef GL_ES\n#extension GL_OES_standard_derivatives : enable\n#endif\n"
                : fmt::format("#ifdef GL_ES\n// {} leaves no place for the #extension that gives "
                              "a phone these.\n{}#endif\n",
                              to.engine, standIns));
    });
    return standIns.empty() || hasPlaceForExtension;
}

}  // namespace matc::port
