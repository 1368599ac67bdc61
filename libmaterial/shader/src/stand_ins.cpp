#include "stand_ins.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "material/builtins.h"
#include "material/dialects.h"
#include "shader/interface.h"
#include "shader/loose.h"

namespace matc {
namespace glsl {
namespace {

constexpr std::string_view kSpriteVaryings = "vec4 v_fragmentColor,vec2 v_texCoord";
constexpr std::string_view kShortSpriteVaryings = "vec4 v_color,vec2 v_texCoord";

/// The first of each dialect is the one that draws a sprite.
constexpr auto kBuiltInShaders = std::to_array<BuiltInShader>({
    {Dialect::Cocos3, "ccPositionTextureColor_noMVP_vert", kSpriteVaryings, true},
    {Dialect::Cocos3, "ccPositionTextureColor_vert", kSpriteVaryings},
    {Dialect::Cocos3, "ccPositionTextureA8Color_vert", kSpriteVaryings},
    {Dialect::Cocos3, "ccLabel_vert", kSpriteVaryings},
    {Dialect::Cocos3, "ccPositionTexture_vert", "vec2 v_texCoord"},
    {Dialect::Cocos3, "ccPositionTexture_uColor_vert", "vec2 v_texCoord"},
    {Dialect::Cocos3, "ccPositionColor_vert", "vec4 v_fragmentColor"},
    {Dialect::Cocos3, "ccPosition_uColor_vert", "vec4 v_fragmentColor"},
    {Dialect::Cocos3, "ccPosition_vert", "vec4 v_position"},
    {Dialect::Cocos3, "cc3D_PositionTex_vert", "vec2 TextureCoordOut"},
    {Dialect::Cocos3, "cc3D_SkinPositionTex_vert", "vec2 TextureCoordOut"},
    {Dialect::Cocos4, "positionTextureColor_vert", kSpriteVaryings},
    {Dialect::Cocos4, "positionTexture_vert", "vec2 v_texCoord"},
    {Dialect::Cocos4, "positionTextureUColor_vert", "vec2 v_texCoord"},
    {Dialect::Cocos4, "positionColor_vert", "vec4 v_fragmentColor"},
    {Dialect::Cocos4, "positionUColor_vert", "vec4 v_fragmentColor"},
    {Dialect::Cocos4, "position_vert", "vec4 v_position"},
    {Dialect::Cocos4, "CC3D_positionTexture_vert", "vec2 TextureCoordOut"},
    {Dialect::Cocos4, "CC3D_skinPositionTexture_vert", "vec2 TextureCoordOut"},
    {Dialect::Axmol, "positionTextureColor_vert", kShortSpriteVaryings},
    {Dialect::Axmol, "positionTexture_vert", "vec2 v_texCoord"},
    {Dialect::Axmol, "positionTexture3D_vert", "vec2 v_texCoord"},
    {Dialect::Axmol, "skinPositionTexture_vert", "vec2 v_texCoord"},
    {Dialect::Axmol, "positionColor_vert", "vec4 v_color"},
    {Dialect::Axmol, "positionUColor_vert", "vec4 v_color"},
    {Dialect::Axmol, "position_vert", "vec4 v_position"},
    {Dialect::GamePlay, "res/shaders/sprite.vert", kShortSpriteVaryings, true},
    {Dialect::GamePlay, "res/shaders/font.vert", kShortSpriteVaryings, true},
});

enum class Meaning : std::uint8_t { Color, Normal, Position, TexCoord };

struct Varying {
    std::string name;
    UniformType type;
    std::string qualifiers{};  ///< Those that both stages must agree on, with a space after them.

    [[nodiscard]] Meaning meaning() const {
        const std::string lower = toLower(name);
        const auto has = [&](const char* part) { return lower.find(part) != std::string::npos; };
        if (has("col") || has("tint")) return Meaning::Color;
        if (has("normal") && type.rows > 2) return Meaning::Normal;
        return has("pos") ? Meaning::Position : Meaning::TexCoord;
    }
};

/// `layout(...)` and `flat` of the global that declares `name`.
std::string sharedQualifiersOf(const std::vector<Global>& globals, std::string_view name) {
    std::string text;
    for (const Global& global : globals) {
        if (!declaresGlobally({&global, 1}, name)) continue;
        if (textAt(global.qualifiers, 0) == "layout") {
            for (const Token& token : global.qualifiers.first(skipBrackets(global.qualifiers, 1))) {
                text.append(token.text).append(" ");
            }
        }
        if (global.has("flat")) text += "flat ";
        break;
    }
    return text;
}

std::vector<Varying> varyingsOf(const PreprocessedStage& stage) {
    const StageSource source{{}, std::make_shared<const PreprocessedStage>(stage), {}};
    const StageInterface declared = describeProgram(source, source).vertex;
    const std::vector<Global> globals = readGlobals(stage.code);
    std::vector<Varying> varyings;
    for (const Declaration& varying :
         stage.kind == ShaderStage::Vertex ? declared.outputs : declared.inputs) {
        if (varying.type.base == BaseType::Other || !isIdentifier(varying.name)) continue;
        // A stray copy of an attribute would clash with the stand-in's own.
        if (!varying.used && varying.name.starts_with("a_")) continue;
        varyings.push_back({varying.name, varying.type, sharedQualifiersOf(globals, varying.name)});
    }
    return varyings;
}

std::vector<Varying> varyingsOf(const BuiltInShader& shader) {
    constexpr std::array kAxmolLocations{"COLOR0", "NORMAL", "0", "TEXCOORD0"};  // By Meaning.
    std::vector<Varying> varyings;
    for (const std::string_view declaration : split(shader.varyings, ',')) {
        const auto words = split(declaration, ' ');
        Varying& varying =
            varyings.emplace_back(Varying{std::string(words[1]), typeNamed(words[0])});
        if (infoOf(shader.dialect).language != ShaderLanguage::Es310) continue;
        varying.qualifiers =
            fmt::format("layout(location = {}) ",
                        kAxmolLocations.at(static_cast<std::size_t>(varying.meaning())));
    }
    return varyings;
}

/// Writes one stage in the GLSL of a dialect and a version.
class StandInWriter {
public:
    StandInWriter(Dialect dialect, const Version& version, std::vector<Varying> varyings)
        : dialect_(infoOf(dialect)),
          isModern_(version.number >= 130),
          hasLocations_(version.isEs && version.number >= 310),
          varyings_(std::move(varyings)) {
        if (isModern_ || version.written.file != nullptr) {
            text_ = fmt::format("#version {}{}\n", version.number,
                                isModern_ && version.isEs ? " es" : "");
        }
    }

    std::string vertex(bool takesWorldSpace) && {
        const std::string_view matrix = matrixName(takesWorldSpace);
        if (hasLocations_) {
            text_ += fmt::format("layout(std140) uniform vs_ub {{ mat4 {}; }};\n", matrix);
        } else if (!isPredeclared(matrix)) {
            text_ += fmt::format("uniform mat4 {};\n", matrix);
        }
        addAttribute("vec4 a_position", AttributeSlot::Position);
        if (find(Meaning::Color)) addAttribute("vec4 a_color", AttributeSlot::Color);
        if (find(Meaning::TexCoord)) addAttribute("vec2 a_texCoord", AttributeSlot::TexCoord0);
        if (find(Meaning::Normal)) addAttribute("vec3 a_normal", AttributeSlot::Normal);
        addVaryings("out");
        text_ += fmt::format("\nvoid main() {{\n    gl_Position = {} * a_position;\n", matrix);
        for (const Varying& varying : varyings_) addAssignment(varying);
        return text_ + "}\n";
    }

    std::string fragment() && {
        text_ += "#ifdef GL_ES\nprecision mediump float;\n#endif\n";
        addVaryings("in");
        std::string color = "vec4(1.0)";
        if (const Varying* normal = find(Meaning::Normal, "vec3")) {
            color = fmt::format("vec4(normalize({}) * 0.5 + 0.5, 1.0)", normal->name);
        }
        if (const Varying* place = find(Meaning::TexCoord, "vec2")) {
            const std::string_view image = imageName();
            if (!isPredeclared(image)) {
                text_ += fmt::format("{}uniform sampler2D {};\n",
                                     hasLocations_ ? "layout(binding = 0) " : "", image);
            }
            color = fmt::format("texture{}({}, {})", isModern_ ? "" : "2D", image, place->name);
        }
        if (const Varying* tint = find(Meaning::Color, "vec4")) color += " * " + tint->name;
        if (isModern_) text_ += locationOf(0) + "out vec4 fragColor;\n";
        return text_ + fmt::format("\nvoid main() {{\n    {} = {};\n}}\n",
                                   isModern_ ? "fragColor" : "gl_FragColor", color);
    }

    [[nodiscard]] const Varying* find(Meaning meaning, std::string_view type = {}) const {
        const auto found = std::ranges::find_if(varyings_, [&](const Varying& varying) {
            return varying.meaning() == meaning &&
                   (type.empty() || varying.type == typeNamed(type));
        });
        return found == varyings_.end() ? nullptr : &*found;
    }

private:
    [[nodiscard]] std::string_view engineNameOr(Builtin builtin, std::string_view usual) const {
        const auto uniforms = engineUniforms(dialect_.dialect);
        const auto found = std::ranges::find(uniforms, builtin, &BuiltinSpec::builtin);
        return found == uniforms.end() ? usual : found->name;
    }
    [[nodiscard]] std::string_view matrixName(bool takesWorldSpace) const {
        return takesWorldSpace && dialect_.spritesComeInWorldSpace
                   ? engineNameOr(Builtin::ViewProjection, {})
                   : engineNameOr(Builtin::WorldViewProjection, "u_worldViewProjectionMatrix");
    }
    [[nodiscard]] std::string_view imageName() const {
        return engineNameOr(Builtin::NodeTexture, "u_texture");
    }
    [[nodiscard]] bool isPredeclared(std::string_view uniform) const {
        return std::ranges::count(dialect_.preamble.uniforms, uniform, &DeclaredUniform::name) != 0;
    }
    [[nodiscard]] std::string locationOf(int location) const {
        return hasLocations_ ? fmt::format("layout(location = {}) ", location) : "";
    }
    static std::string elementTypeOf(const Varying& varying) {
        UniformType element = varying.type;
        element.arraySize = 0;
        return toString(element);
    }

    void addAttribute(std::string_view declaration, AttributeSlot slot) {
        text_ += fmt::format("{}{} {};\n", locationOf(static_cast<int>(slot)),
                             isModern_ ? "in" : "attribute", declaration);
    }

    void addVaryings(std::string_view direction) {
        for (const Varying& varying : varyings_) {
            const int size = varying.type.arraySize;
            text_ += fmt::format("{}{} {} {}{};\n", varying.qualifiers,
                                 isModern_ ? direction : "varying", elementTypeOf(varying),
                                 varying.name, size > 0 ? fmt::format("[{}]", size) : "");
        }
    }

    void addAssignment(const Varying& varying) {
        constexpr std::array kValues{"a_color", "vec4(a_normal, 0.0)", "a_position",
                                     "vec4(a_texCoord, 1.0, 1.0)"};  // By Meaning.
        const bool isVector = varying.type.columns == 1 && varying.type.rows > 1;
        const std::string value =
            fmt::format("{}({})", elementTypeOf(varying),
                        isVector ? kValues.at(static_cast<std::size_t>(varying.meaning())) : "1.0");
        text_ += varying.type.arraySize == 0
                     ? fmt::format("    {} = {};\n", varying.name, value)
                     : fmt::format("    for (int i = 0; i < {}; ++i) {}[i] = {};\n",
                                   varying.type.arraySize, varying.name, value);
    }

    const DialectInfo& dialect_;
    bool isModern_;
    bool hasLocations_;
    std::vector<Varying> varyings_;
    std::string text_;
};

}  // namespace

const BuiltInShader* findBuiltInShader(std::string_view name, std::optional<Dialect> dialect) {
    // Axmol's build names `x_vert` thus.
    const bool isCompiled = name.ends_with("_vs");
    const std::string wanted =
        isCompiled ? fmt::format("{}ert", name.substr(0, name.size() - 1)) : std::string(name);
    if (isCompiled) dialect = dialectThat(&DialectInfo::namesCompiledShaders)->dialect;
    const BuiltInShader* found = nullptr;
    for (const BuiltInShader& shader : kBuiltInShaders) {
        if (shader.name == wanted && (found == nullptr || shader.dialect == dialect))
            found = &shader;
    }
    return found;
}

const BuiltInShader* spriteShaderFor(const PreprocessedStage& fragment, Dialect dialect) {
    const auto shader = std::ranges::find(kBuiltInShaders, dialect, &BuiltInShader::dialect);
    if (shader == kBuiltInShaders.end()) return nullptr;
    const std::vector<Varying> offered = varyingsOf(*shader);
    const auto isOffered = [&](const Varying& wanted) {
        const auto found = std::ranges::find(offered, wanted.name, &Varying::name);
        return found != offered.end() && found->type == wanted.type;
    };
    const bool hasItsVersion =
        (fragment.version.number >= 130) == (infoOf(dialect).language != ShaderLanguage::Legacy);
    return hasItsVersion && std::ranges::all_of(varyingsOf(fragment), isOffered) ? &*shader
                                                                                 : nullptr;
}

std::string sourceOf(const BuiltInShader& shader) {
    const bool isEs310 = infoOf(shader.dialect).language == ShaderLanguage::Es310;
    return StandInWriter(shader.dialect, isEs310 ? Version{310, true} : Version{},
                         varyingsOf(shader))
        .vertex(shader.takesWorldSpace);
}

std::string sourceFittedTo(const PreprocessedStage& stage, Dialect dialect) {
    StandInWriter writer(dialect, stage.version, varyingsOf(stage));
    if (stage.kind == ShaderStage::Vertex) return std::move(writer).fragment();
    const bool isSprite = writer.find(Meaning::Normal) == nullptr;
    return std::move(writer).vertex(isSprite);
}

}  // namespace glsl

std::vector<std::string_view> builtInVertexShaders() {
    std::vector<std::string_view> names;
    for (const glsl::BuiltInShader& shader : glsl::kBuiltInShaders) {
        if (std::ranges::count(names, shader.name) == 0) names.push_back(shader.name);
    }
    return names;
}

bool isBuiltInVertexShader(std::string_view name) {
    return glsl::findBuiltInShader(name, std::nullopt) != nullptr;
}

}  // namespace matc
