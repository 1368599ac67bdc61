#include "preview/guesses.h"

#include <algorithm>
#include <span>

namespace matc::tool {
namespace {

/// The first row whose patterns both match wins, so the last row of each table has none.
struct GuessRow {
    std::string_view name;
    Guess guess;
    std::string_view context{};
};

Guess all(float value) { return glm::vec4(value); }
Guess rgb(float red, float green, float blue) { return glm::vec4(red, green, blue, 1); }
Guess live(Builtin builtin, Quantity::Form form = Quantity::Form::Plain) {
    return Quantity{builtin, form};
}
Guess middle() { return live(Builtin::Resolution, Quantity::Form::Half); }
Guess inverseOf(Builtin builtin) { return live(builtin, Quantity::Form::Inverse); }

std::span<const GuessRow> matrixRows() {
    using enum Builtin;
    static const GuessRow rows[] = {
        {"texture|tex|uv|color|colour|bone*|joint*|skin*|palette|rotat*", live(MatrixPalette)},
        {"light|shadow", live(MatrixPalette)},
        {"normal*|transpose|it view|mv|*modelview*", live(InverseTransposeWorldView)},
        {"normal*|transpose", live(InverseTransposeWorld)},
        {"*mvp*|*wvp*|modelviewproj*|worldviewproj*", live(WorldViewProjection)},
        {"world|model|modelview|mv proj*", live(WorldViewProjection)},
        {"vp*|viewproj*", live(ViewProjection)},
        {"view|camera proj*", live(ViewProjection)},
        {"mv*|modelview*|worldview*", live(WorldView)},
        {"world|model view", live(WorldView)},
        {"proj*|p|ortho*", live(Projection)},
        {"view*|v|camera", live(View)},
        {"world*|model*|m|object", live(World)},
        {"", live(GameSupplied)},
    };
    return rows;
}

std::span<const GuessRow> scalarRows() {
    using enum Builtin;
    static const GuessRow rows[] = {
        {"delta|dt", all(1.0F / 60)},
        {"begin|start time", all(0.9F)},
        {"*time|seconds|clock|elapsed|t", live(Seconds)},
        {"spot* range inv*", live(SpotLightRangeInverse)},
        {"range inv*", live(PointLightRangeInverse)},
        {"*light* range|radius|distance", inverseOf(PointLightRangeInverse)},
        {"inner cos", live(SpotLightInnerAngleCos)},
        {"outer|spot* cos|cutoff", live(SpotLightOuterAngleCos)},
        {"shin*", all(32)},
        {"spec* exp*|pow*", all(32)},
        {"alpha test|ref*|cut*|clip|threshold|value", all(0.5F)},
        {"*alpha|opacity|visib*", all(1)},
        {"bias|eps*", all(0.005F)},
        {"*outline*|edge|border|stroke|line width|thick*|size|radius", all(0.03F)},
        {"width", live(Resolution), "height"},
        {"height", live(Resolution, Quantity::Form::Second), "width"},
        {"texel|pixel", inverseOf(Resolution)},
        {"length|step|offset|size|spread", inverseOf(Resolution), "*blur*"},
        {"radius|sigma", all(3), "*blur*"},
        {"radius", all(0.01F), "*outline*"},
        {"width|thick*|extru*", all(0.03F)},
        {"point size", all(4)},
        {"resolution|screen|viewport", live(Resolution)},
        {"shifting tex* size", inverseOf(Resolution)},
        {"map|tex* size", all(512)},
        {"sample*|taps|count|num|steps|levels|bands|iterations", all(4)},
        {"fog start|near|min", all(2)},
        {"fog end|far|max", all(14)},
        {"near|density|amp*|distort*|noise|grain", all(0.1F)},
        {"far", all(100)},
        {"gamma", all(2.2F)},
        {"ior", all(1.5F)},
        {"pow*|exponent", all(2)},
        {"freq*", all(6)},
        {"random|seed", all(0.63F)},
        {"inner|min", all(0.4F)},
        {"offset|shift|phase|angle|rotation|scroll|row|column|index|frame|lod", all(0)},
        {"outer|max|scale|intensity|speed|exposure|bright*|contrast|saturation|repeat|tiling|"
         "factor|duration|zoom|aspect|size|mult*|gain|sepia",
         all(1)},
        {"", all(0.5F)},
    };
    return rows;
}

std::span<const GuessRow> pairRows() {
    using enum Builtin;
    static const GuessRow rows[] = {
        {"shifting *resolution|res|size|dimension*", inverseOf(Resolution)},
        {"texel*|pixel*|step", inverseOf(Resolution)},
        {"inv*|rcp size|res*|screen|viewport", inverseOf(Resolution)},
        {"*resolution|res|size|screen|viewport|dimension*", live(Resolution)},
        {"inpixels cent*|mouse|touch|origin|pos*|point|location", middle()},
        {"repeat|til*|scale", all(1)},
        {"offset|scroll|shift|pan", all(0)},
        {"dir*|speed|velocity|flow", rgb(1, 0, 0)},
        {"", all(0.5F)},
    };
    return rows;
}

std::span<const GuessRow> vectorRows() {
    using enum Builtin;
    static const GuessRow rows[] = {
        {"sin time", live(CocosSinTime)},
        {"cos time", live(CocosCosTime)},
        {"*time", live(CocosTime)},
        {"palette|bone*|joint*", live(MatrixPalette)},
        {"*resolution|viewport", live(Resolution)},
        {"inpixels cent*|mouse|touch", middle()},
        {"ambient*", live(AmbientColor)},
        {"spot* pos*", live(SpotLightPosition)},
        {"spot* dir*", live(SpotLightDirection)},
        {"spot* col*", live(SpotLightColor)},
        {"*light*|sun|lamp pos*|location", live(PointLightPosition)},
        {"point* col*", live(PointLightColor)},
        {"light*|sun|lamp col*|diffuse|intensity|spec*", live(DirectionalLightColor)},
        {"lightcol*", live(DirectionalLightColor)},
        {"lightpos*", live(PointLightPosition)},
        {"light*|sun", live(DirectionalLightDirection)},
        {"cam*|eye*|view* pos*|location|world", live(CameraWorldPosition)},
        {"cam*|eye*", live(CameraWorldPosition)},
        {"clip*|plane", rgb(0, 0, 0)},
        {"fog|sky", rgb(0.56F, 0.7F, 0.9F)},
        {"summand *color|*colour|hsv|hsl|rgb", glm::vec4(0.25F, 0.1F, 0, 0)},
        {"emiss*|add*|flash", glm::vec4(0)},
        {"*outline*|edge|rim|glow|border|stroke|highlight", rgb(1, 0.6F, 0.1F)},
        {"shadow col*", rgb(0.1F, 0.1F, 0.2F)},
        {"modulate|tint|spec*", all(1)},
        {"*color|*colour|diffuse|albedo", all(1), "textured"},
        {"*color|*colour|diffuse|albedo", rgb(0.9F, 0.55F, 0.3F)},
        // On the mesh itself, its shadow or its glow would cover everything.
        {"target|player|caster pos*", rgb(2, 0, 0)},
        {"pos*|offset|center|centre|origin|translat*", rgb(0, 0, 0)},
        {"dir*|normal|axis|up", glm::vec4(0, 1, 0, 0)},
        {"st|uv|rect", glm::vec4(1, 1, 0, 0), "textured"},
        {"", all(1)},
    };
    return rows;
}

std::span<const GuessRow> integerRows() {
    static const GuessRow rows[] = {
        {"light*", all(1)},
        {"size|width|height|resolution", all(512)},
        {"sample*|taps|count|num|steps|levels|bands|iterations|radius|octaves", all(4)},
        {"index|mode|type|frame|offset|debug|flip*|invert*|disable*|hide|hidden", all(0)},
        {"", all(1)},
    };
    return rows;
}

std::span<const GuessRow> samplerRows() {
    using enum TestPicture;
    static const GuessRow rows[] = {
        {"terrain normal*", Hills},
        {"terrain", Ground},
        {"*normal*|bump*|dudv", Bumps},
        {"lightmap*|light", Light},
        {"shadow*|depth*|ao|occlusion|spec*|rough*|gloss*|metal*|mask|alpha", White},
        {"emiss*", Black},
        {"*noise*|dissolve|height*|displace*|cloud*|wave*|caustic*", Noise},
        {"ramp|gradient|toon", Ramp},
        {"reflect*|refract*|background|env*|matcap", Photo},
        {"", Own},
    };
    return rows;
}

std::span<const GuessRow> rowsFor(const UniformType& type) {
    if (type.base == BaseType::Sampler2D) return samplerRows();
    if (type.base != BaseType::Float) return integerRows();
    if (type.columns > 1) return matrixRows();
    if (type.rows == 1) return scalarRows();
    return type.rows == 2 ? pairRows() : vectorRows();
}

}  // namespace

Guess guessUniform(const UniformType& type, const GuessClues& clues) {
    if (type.base == BaseType::SamplerCube) return TestPicture::Sky;
    Guess guess = std::ranges::find_if(rowsFor(type), [&](const GuessRow& row) {
                      return clues.name.match(row.name) && clues.context.match(row.context);
                  })->guess;
    if (auto* quantity = std::get_if<Quantity>(&guess)) {
        quantity->inViewSpace =
            !clues.name.match("world") &&
            (infoOf(clues.dialect).lightsInViewSpace || clues.name.match("view|eye space"));
        if (type.columns > 1 && clues.name.match("inv*") && !clues.name.match("transpose")) {
            quantity->form = Quantity::Form::Inverse;
        }
    }
    return guess;
}

AttributeSlot guessAttribute(std::string_view name) {
    using enum AttributeSlot;
    constexpr std::pair<std::string_view, AttributeSlot> kRows[] = {
        {"weight*", BlendWeights},
        {"index|indices|joint*|bone*|id|ids|offset*", BlendIndices},
        {"binormal*|bitangent*", Binormal},
        {"tangent*", Tangent},
        {"*normal*|norm", Normal},
        {"*uv*|tex*|st", TexCoord0},
        {"col*", Color},
        {"*pos*|vert*|coord*", Position},
    };
    const Words words(name);
    for (const auto& [pattern, slot] : kRows) {
        if (words.match(pattern)) return slot;
    }
    return Color;
}

std::string_view describe(Builtin builtin) {
    using enum Builtin;
    switch (builtin) {
        case World: return "the world matrix";
        case View: return "the view matrix";
        case Projection: return "the projection matrix";
        case WorldView: return "the world-view matrix";
        case ViewProjection: return "the view-projection matrix";
        case WorldViewProjection: return "the world-view-projection matrix";
        case InverseTransposeWorld:
        case InverseTransposeWorldView: return "the normal matrix";
        case CameraWorldPosition:
        case CameraViewPosition: return "the camera's position";
        case MatrixPalette: return "the identity";
        case NodeColor: return "the node's colour";
        case NodeTexture: return "the node's picture";
        case NodeNormalMap: return "the node's normal map";
        case SpriteFrame: return "the sprite's frame";
        case Seconds:
        case CocosTime:
        case CocosSinTime:
        case CocosCosTime: return "the time";
        case Resolution: return "the size in pixels";
        case Random01: return "random numbers";
        case AmbientColor: return "the ambient light";
        case DirectionalLightColor:
        case PointLightColor:
        case SpotLightColor: return "the light's colour";
        case DirectionalLightDirection:
        case SpotLightDirection: return "the light's direction";
        case PointLightPosition:
        case SpotLightPosition: return "the light's position";
        case PointLightRangeInverse:
        case SpotLightRangeInverse: return "1 / the light's range";
        case SpotLightInnerAngleCos:
        case SpotLightOuterAngleCos: return "the light's cone";
        default: return "a value from the game";
    }
}

std::string_view describe(TestPicture picture) {
    using enum TestPicture;
    switch (picture) {
        case Own: return "the picture of the mesh, sprite or screen";
        case Tiles: return "test tiles";
        case Robot: return "a test sprite";
        case Letters: return "test letters, as a distance field";
        case Photo: return "a test landscape";
        case Bumps: return "a test normal map";
        case Hills: return "a normal map of hills";
        case Ground: return "a test ground texture";
        case Noise: return "noise";
        case Ramp: return "a ramp of four greys";
        case Light:
        case White: return "white";
        case Black: return "black";
        case Sky: break;
    }
    return "a test cube map";
}

}  // namespace matc::tool
