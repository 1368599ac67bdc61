#include "shader/stage.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/paths.h"
#include "base/report.h"
#include "base/text.h"
#include "core_rewrite.h"
#include "material/dialects.h"
#include "material/locate.h"
#include "preprocessor.h"
#include "strict_typing.h"

namespace matc::glsl {
namespace {

bool isRewritten(GlslFlavor flavor) {
    return flavor == GlslFlavor::Core330 || flavor == GlslFlavor::Es300 ||
           flavor == GlslFlavor::Phone;
}

std::string precisionStatements(const PhonePreamble& phone, ShaderStage kind) {
    std::string_view precision =
        kind == ShaderStage::Vertex ? phone.vertexPrecision : phone.fragmentPrecision;
    if (phone.isMetal) precision = "highp";  // Its translators ask for none, and glslang does.
    if (precision.empty()) return {};
    return fmt::format("precision {0} float;\nprecision {0} int;\n", precision);
}

/// An engine declares all its uniforms. For librender, only those that are missing are added.
std::string engineDeclarations(const PreprocessedStage& stage, const Recipe& recipe,
                               GlslFlavor flavor) {
    const Preamble& preamble = infoOf(recipe.dialect).preamble;
    const PhonePreamble* phone = phoneOf(recipe.dialect, flavor);
    std::string text = phone ? precisionStatements(*phone, stage.kind) : "";
    if (phone && flavor == GlslFlavor::Phone)
        text += "precision lowp sampler2D;\nprecision lowp samplerCube;\n";
    if (preamble.uniforms.empty()) return text;
    const std::vector<Global> globals = readGlobals(stage.code);
    for (const DeclaredUniform& uniform : preamble.uniforms) {
        if ((!isRewritten(flavor) && !isOneOf(uniform.name, recipe.absentUniforms)) ||
            (mentions(stage.code, uniform.name) && !declaresGlobally(globals, uniform.name))) {
            text += fmt::format("uniform {} {}{};\n", uniform.type, uniform.name, uniform.size);
        }
    }
    return text;
}

Tokens directivesOf(PreprocessedStage& stage) {
    const auto directive = [&](std::string text, const Place& place) {
        return Token{.text = stage.store.keep(std::move(text)),
                     .written = place,
                     .site = place,
                     .kind = TokenKind::Directive};
    };
    const Version& version = stage.version;
    std::string_view profile;
    if (version.number >= 150) profile = version.isEs ? " es" : " core";
    Tokens lines{directive(fmt::format("#version {}{}", version.number, profile), version.written)};
    for (const Extension& extension : stage.extensions) {
        lines.push_back(
            directive(fmt::format("#extension {} : {}", extension.name, extension.behavior),
                      extension.token.written));
    }
    return lines;
}

bool startsNewLine(const Token& previous, const Token& token) {
    return previous.kind == TokenKind::Directive || previous.site.file != token.site.file ||
           previous.line != token.line;
}

/// Whether two tokens that were not neighbours might read as one.
bool needsSpace(const Token& previous, const Token& token) {
    constexpr std::string_view kSeparators = "()[]{},;";
    if (token.spaceBefore) return true;
    if (previous.text.data() + previous.text.size() == token.text.data()) return false;
    const bool isAccess =
        (previous.text == "." && token.isName()) || (previous.isName() && token.text == ".");
    return !isAccess && kSeparators.find(previous.text.back()) == std::string_view::npos &&
           kSeparators.find(token.text.front()) == std::string_view::npos;
}

}  // namespace

Checked<Recipe> recipeOf(const Assets& assets, const Material& material, const Settings& pass,
                         std::vector<std::string> extraDefines) {
    Diagnostics diagnostics;
    const auto locate = [&](const std::optional<Text>& path, ShaderStage stage,
                            std::string_view key) -> ShaderLocation {
        if (!path) {
            report(diagnostics, rules::kIncompleteMaterial, material.span,
                   fmt::format("a pass has no {}", key));
            return {};
        }
        auto location = locateShader(assets, material, *path, stage);
        append(diagnostics, location.diagnostics());
        if (location && isHlsl(location->name)) {
            report(diagnostics, rules::kUncheckedShader,
                   path->span.file ? path->span : spanOfFile(location->name),
                   fmt::format("{} is HLSL, for Axmol 3, and cannot be drawn: matc reads only GLSL",
                               quote(fileNameOf(location->name))))
                .severity = Severity::Error;
        }
        return location ? std::move(location).value() : ShaderLocation{};
    };
    Recipe recipe{.dialect = material.dialect,
                  .vertex = locate(pass.vertexShader, ShaderStage::Vertex, "vertexShader"),
                  .fragment = locate(pass.fragmentShader, ShaderStage::Fragment, "fragmentShader"),
                  .defines = pass.defines.value_or(Text{}),
                  .extraDefines = std::move(extraDefines)};
    if (infoOf(material.dialect).readsGameConfig) {
        recipe.projectDefines = gameConfig(assets)->shaderDefines;
    }
    return unlessErrors(std::move(recipe), std::move(diagnostics));
}

const PhonePreamble* phoneOf(Dialect dialect, GlslFlavor flavor) {
    const auto phones = infoOf(dialect).preamble.phones;
    if (phones.empty()) return nullptr;
    if (flavor == GlslFlavor::Phone) {
        const auto least = std::ranges::find(phones, "mediump", &PhonePreamble::fragmentPrecision);
        return least != phones.end() ? &*least : &phones.front();
    }
    if (flavor == GlslFlavor::EngineAndroid) return &phones.front();
    return flavor == GlslFlavor::EngineIos ? &phones.back() : nullptr;
}

PreprocessedStage buildStage(const Assets& assets, const Recipe& recipe, ShaderStage kind,
                             GlslFlavor flavor) {
    const Preamble& preamble = infoOf(recipe.dialect).preamble;
    const ShaderLocation& location = kind == ShaderStage::Vertex ? recipe.vertex : recipe.fragment;
    const PhonePreamble* phone = phoneOf(recipe.dialect, flavor);
    const bool isLit = isOneOf(fileNameOf(location.name), preamble.litShaders) &&
                       isEngineShaderFolder(assets, folderOf(location.name));
    const bool isForEs = flavor == GlslFlavor::Es300 || flavor == GlslFlavor::Phone;
    PreprocessedStage stage = preprocess(
        assets, {.kind = kind,
                 .file = location.name,
                 .version = {.number = phone ? 100 : preamble.version, .isEs = phone != nullptr},
                 .defaults = fmt::format(
                     "{};{};{};{};{};{}", isForEs ? "GL_ES 1;GL_FRAGMENT_PRECISION_HIGH 1" : "",
                     preamble.macros, isLit ? preamble.lightMacros : "", phone ? phone->macros : "",
                     phone && kind == ShaderStage::Fragment ? phone->fragmentMacros : "",
                     location.secondVariant ? preamble.secondVariantMacros : ""),
                 .defines = {recipe.projectDefines, recipe.defines},
                 .extraDefines = recipe.extraDefines,
                 .searchesShaderFolders = infoOf(recipe.dialect).namesCompiledShaders});
    stage.flavor = flavor;
    if (stage.error) return stage;

    const Tokens declarations = stage.store.inject(engineDeclarations(stage, recipe, flavor));
    stage.code.insert(stage.code.begin(), declarations.begin(), declarations.end());
    if (isRewritten(flavor)) rewriteToCore(stage, recipe.dialect);
    if (phone && flavor == GlslFlavor::Phone) stage.error = findImplicitConversion(stage);
    return stage;
}

StageSource print(PreprocessedStage stage, Layout layout) {
    constexpr int kDeepestIndent = 16;
    std::erase_if(stage.code,
                  [](const Token& token) { return token.kind == TokenKind::Directive; });
    const Tokens directives = directivesOf(stage);
    stage.code.insert(stage.code.begin(), directives.begin(), directives.end());

    StageSource source;
    int depth = 0;
    for (std::size_t i = 0; i < stage.code.size(); ++i) {
        const Token& token = stage.code[i];
        if (token.text == "}") --depth;
        if (i == 0 || layout == Layout::TokenPerLine || startsNewLine(stage.code[i - 1], token)) {
            if (i > 0) source.text += '\n';
            if (layout == Layout::Readable)
                source.text.append(4 * std::clamp(depth, 0, kDeepestIndent), ' ');
            source.lineStarts.push_back(static_cast<std::uint32_t>(i));
        } else if (needsSpace(stage.code[i - 1], token)) {
            source.text += ' ';
        }
        source.text += token.text;
        if (token.text == "{") ++depth;
    }
    source.text += '\n';
    source.stage = std::make_shared<const PreprocessedStage>(std::move(stage));
    return source;
}

}  // namespace matc::glsl
