#include <fmt/format.h>

#include <algorithm>

#include "steps.h"

namespace matc::port {
namespace {

/// Each use of an attribute, but not its declaration.
void replaceReads(ShaderText& shader, std::string_view attribute, const std::string& expression) {
    const TokenView tokens = shader.tokens();
    for (std::size_t at = 1; at < tokens.size(); ++at) {
        if (tokens[at].text == attribute && !tokens[at - 1].text.starts_with("vec"))
            shader.replace(rangeOf(tokens[at]), expression);
    }
}

void keepVertexConventions(ShaderText& shader, const DialectInfo& from, const DialectInfo& to,
                           bool isForSprite) {
    const bool isUpsideDown = isForSprite ? from.bottomRowFirst != to.bottomRowFirst
                                          : from.modelsStartAtTop != to.modelsStartAtTop;
    if (isUpsideDown) replaceReads(shader, "a_texCoord", "vec2(a_texCoord.x, 1.0 - a_texCoord.y)");
    if (isForSprite && from.premultipliesAlpha && !to.premultipliesAlpha)
        replaceReads(shader, "a_color", "vec4(a_color.rgb * a_color.a, a_color.a)");
}

void keepImageConventions(ShaderText& shader, const DialectInfo& from, const DialectInfo& to) {
    const bool flips = from.bottomRowFirst != to.bottomRowFirst;
    const bool multiplies = from.premultipliesAlpha && !to.premultipliesAlpha;
    if ((!flips && !multiplies) || shader.count("texture2D") == 0) return;
    const std::string reader = shader.freeName("readImage");
    const std::vector<glsl::Global> globals = glsl::readGlobals(shader.code());
    const auto first =
        std::ranges::find(globals, glsl::Global::Kind::Function, &glsl::Global::kind);
    if (first == globals.end()) return;
    shader.insertParagraph(
        shader.withCommentAbove(shader.topLevelLinesOf(rangeOf(first->tokens))).begin,
        fmt::format("// An image as this shader expects it, which is not how {1} loads one:\n"
                    "// v runs down the picture, and the colour is multiplied by the alpha.\n"
                    "vec4 {2}(sampler2D image, vec2 uv) {{\n"
                    "{0}vec4 texel = texture2D(image, {3});\n"
                    "{0}return {4};\n}}\n",
                    shader.indentationStep(), to.engine, reader,
                    flips ? "vec2(uv.x, 1.0 - uv.y)" : "uv",
                    multiplies ? "vec4(texel.rgb * texel.a, texel.a)" : "texel"));
    shader.rename({{"texture2D", reader}});
}

}  // namespace

void keepConventions(std::string& text, ShaderStage stage, const DialectInfo& from,
                     const DialectInfo& to, bool isForSprite) {
    editShader(text, [&](ShaderText& shader) {
        if (stage == ShaderStage::Vertex) keepVertexConventions(shader, from, to, isForSprite);
        keepImageConventions(shader, from, to);
    });
}

}  // namespace matc::port
