#include "check/engine/engines.h"

#include <array>

namespace matc {
namespace {

using enum ImageKind;
constexpr std::array kGamePlayImages{Png, Dds, Pvr};
constexpr std::array kCocos3Images{Png, Jpeg, Tga, Dds, Pvr, Ktx, Pkm, Ccz, Gzip, WebP, Tiff};
constexpr std::array kCocos4Images{Png, Jpeg, Tga, Dds, Pvr, Ktx, Pkm, Ccz, Gzip, WebP};
constexpr std::array kAxmolImages{Png, Jpeg, Tga, Dds, Pvr, Ktx, Pkm, Ccz, Gzip, WebP, Astc, Bmp};

constexpr Engine kGamePlayEngine{
    .dialect = Dialect::GamePlay,
    .onBadSyntax = "ends the game",
    .onBadKey = "ends the game",
    .onBadValue = "ends the game",
    .checksMaterialType = true,
    .dropsByteAfterEmptyBlock = true,
    .readsGamePlayKeys = true,
    .readsElementKeys = true,
    .readsStateBooleansInAnyCase = true,
    .cullsBothSides = true,
    .readsDefines = true,
    .appliesOnlyChangedState = true,
    .requiresSamplerKeys = true,
    .mipmapsOddSizes = true,
    .picksDecoderByExtension = true,
    .loadsCubeMaps = true,
    .imageKinds = kGamePlayImages,
};

constexpr Engine cocosEngine(Dialect dialect, std::span<const ImageKind> imageKinds) {
    return {.dialect = dialect,
            .onBadSyntax = "leaves the block there",
            .onBadKey = "ignores it",
            .onBadValue = "uses a default instead",
            .rejectsEmptyValue = true,
            .readsSamplerWordsInAnyCase = true,
            .readsDefines = true,
            .allowsTrailingSemicolon = true,
            .meshOwnsMaterialLevel = true,
            .samplerStateBelongsToImage = true,
            .imageKinds = imageKinds};
}

constexpr Engine kCocos3Engine = [] {
    Engine engine = cocosEngine(Dialect::Cocos3, kCocos3Images);
    engine.cullsBothSides = true;
    engine.reservedPrefix = "CC_";
    engine.allowsEmptyDefine = true;
    engine.appliesOnlyChangedState = true;
    engine.filesTechniqueStateUnderMaterial = true;
    engine.factorsTurnBlendingOn = true;
    engine.oddSizeRepeat = OddSizeRepeat::AssertsOnThatAxis;
    return engine;
}();

constexpr Engine kCocos4Engine = [] {
    Engine engine = cocosEngine(Dialect::Cocos4, kCocos4Images);
    engine.allowsDefineDirective = true;
    engine.nameWithoutMipmaps = "cocos2d-x 4";
    engine.sideTurnsCullingOn = true;
    engine.oddSizeRepeat = OddSizeRepeat::ClampsBothAxes;
    return engine;
}();

constexpr Engine kAxmolEngine = [] {
    Engine engine = kCocos4Engine;
    engine.dialect = Dialect::Axmol;
    engine.readsDefines = false;
    engine.nameWithoutMipmaps = "Axmol 2";
    engine.imageKinds = kAxmolImages;
    return engine;
}();

}  // namespace

RenderState Engine::blockDefaults() const {
    RenderState state = initialState();
    if (meshOwnsMaterialLevel) {
        state.blend = true;
        state.depthTest = true;
        state.depthWrite = false;
    }
    return state;
}

const Engine* engineOf(Dialect target) {
    for (const Engine* engine : {&kGamePlayEngine, &kCocos3Engine, &kCocos4Engine, &kAxmolEngine}) {
        if (engine->dialect == target) return engine;
    }
    return nullptr;
}

}  // namespace matc
