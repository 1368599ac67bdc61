// A core context takes neither GLSL 1.10 nor GLSL ES. So `attribute`, `varying`, gl_FragColor and
// the old texture functions get their modern forms, and precision and the extensions that 3.30 has
// are dropped. Varyings, samplers and known attributes lose their layouts, and are matched by name.
#include "core_rewrite.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "constants.h"
#include "es_precision.h"
#include "interface_rewrite.h"
#include "names.h"
#include "shader/modern_glsl.h"
#include "texture_rewrite.h"

namespace matc::glsl {
namespace {

struct Replacement {
    std::string_view legacy;
    std::string_view core;
};

constexpr std::string_view kFragColor = "matc_FragColor";
constexpr std::string_view kFragData = "matc_FragData";

constexpr auto kReplacements = std::to_array<Replacement>({
    {"gl_FragColor", kFragColor},
    {"gl_FragData", kFragData},
    {"gl_FragDepthEXT", "gl_FragDepth"},
});

/// Keywords, reserved words and functions of GLSL 3.30 that were free names in 1.10.
constexpr auto kTakenNames = std::to_array<std::string_view>(
    {"active",         "acosh",          "asinh",          "atanh",         "case",
     "centroid",       "common",         "cosh",           "determinant",   "filter",
     "flat",           "floatBitsToInt", "intBitsToFloat", "inverse",       "isinf",
     "isnan",          "layout",         "modf",           "noperspective", "outerProduct",
     "partition",      "round",          "roundEven",      "row_major",     "sinh",
     "smooth",         "superp",         "tanh",           "texelFetch",    "texture",
     "textureGrad",    "textureLod",     "textureOffset",  "textureProj",   "textureProjGrad",
     "textureProjLod", "textureSize",    "transpose",      "trunc",         "uint",
     "uvec2",          "uvec3",          "uvec4"});

/// What these add is part of 3.30, or is done by the preprocessor here.
constexpr auto kAbsorbedExtensions = std::to_array<std::string_view>(
    {"GL_OES_standard_derivatives", "GL_OES_texture_3D", "GL_EXT_shader_texture_lod",
     "GL_EXT_frag_depth", "GL_EXT_draw_buffers", "GL_EXT_shadow_samplers", "GL_EXT_gpu_shader4",
     "GL_EXT_texture_array", "GL_ARB_shader_texture_lod", "GL_ARB_draw_buffers",
     "GL_ARB_texture_rectangle", "GL_ARB_shading_language_include", "GL_GOOGLE_include_directive"});

const Replacement* replacementOf(std::string_view name) {
    if (!name.starts_with("gl_")) return nullptr;
    const auto found = std::ranges::find(kReplacements, name, &Replacement::legacy);
    return found == kReplacements.end() ? nullptr : &*found;
}

void replaceNames(PreprocessedStage& stage) {
    const bool mayBeLegacy = stage.version.number < 130 || stage.version.written.file == nullptr;
    const NameSet own = ownNames(stage.code, [&](std::string_view name) {
        return (mayBeLegacy && isOneOf(name, kTakenNames)) || isLegacyTextureFunction(name);
    });
    const bool isVertex = stage.kind == ShaderStage::Vertex;
    for (Token& token : stage.code) {
        if (!token.isName()) continue;
        if (own.contains(token.text)) {
            token.text = stage.store.keep(fmt::format("{}{}", kRenamedPrefix, token.text));
        } else if (token.text == "attribute" && isVertex) {
            token.text = "in";
        } else if (token.text == "varying") {
            token.text = isVertex ? "out" : "in";
        } else if (const Replacement* replacement = replacementOf(token.text)) {
            if (!isVertex) token.text = replacement->core;
        }
    }
}

int countFragData(TokenView code) {
    constexpr int kDrawBuffers = 8;
    int count = 0;
    for (std::size_t i = 0; i < code.size(); ++i) {
        if (code[i].text != kFragData) continue;
        const std::string_view index = textAt(code, i + 2);
        const bool isLiteral = index.size() == 1 && isDigit(index[0]) && textAt(code, i + 3) == "]";
        count = std::max(count, isLiteral ? index[0] - '0' + 1 : kDrawBuffers);
    }
    return std::min(count, kDrawBuffers);
}

void declareOutputs(PreprocessedStage& stage) {
    std::string outputs;
    if (mentions(stage.code, kFragColor)) outputs += fmt::format("out vec4 {};\n", kFragColor);
    if (const int count = countFragData(stage.code); count > 0) {
        outputs += fmt::format("out vec4 {}[{}];\n", kFragData, count);
    }
    const Tokens declarations = stage.store.inject(std::move(outputs));
    stage.code.insert(stage.code.begin(), declarations.begin(), declarations.end());
}

void replaceEvery(std::string& text, std::string_view from, std::string_view to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
        text.replace(at, from.size(), to);
    }
}

}  // namespace

std::vector<std::string_view> ownNamesThatAreTaken(TokenView code) {
    const NameSet own = ownNames(code, [](std::string_view name) {
        return isOneOf(name, kTakenNames) || isOneOf(name, kNamesTakenByEs);
    });
    return {own.begin(), own.end()};
}

bool isAbsorbedExtension(std::string_view name) { return isOneOf(name, kAbsorbedExtensions); }

void rewriteToCore(PreprocessedStage& stage, Dialect dialect) {
    movePrecisionToTypes(stage.code);
    replaceNames(stage);
    rewriteTextureFunctions(stage);
    if (stage.version.number < 130) rewriteSamplerIndexing(stage);
    rewriteInterface(stage, dialect);
    declareOutputs(stage);
    std::erase_if(stage.extensions,
                  [](const Extension& extension) { return isAbsorbedExtension(extension.name); });
    stage.version.number = std::max(stage.version.number, 330);
    stage.version.isEs = false;
}

}  // namespace matc::glsl

std::string matc::userNameOf(std::string_view reported) {
    using namespace glsl;
    std::string result{reported};
    replaceEvery(result, kRenamedPrefix, "");
    replaceEvery(result, kSharedPrefix, "");
    replaceEvery(result, kFragColor, "gl_FragColor");
    replaceEvery(result, kFragData, "gl_FragData");
    return result;
}
