#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "image/image.h"
#include "model/dialects.h"

namespace matc {

/// What an engine does with REPEAT on an image whose size is not a power of two.
enum class OddSizeRepeat : std::uint8_t { Works, AssertsOnThatAxis, ClampsBothAxes };

/// Where an engine departs from what a file says. The rules read this, and name no engine.
struct Engine {
    Dialect dialect = Dialect::Native;
    /// What it does on a syntax error, or a key or value that it does not know.
    std::string_view onBadSyntax{};
    std::string_view onBadKey{};
    std::string_view onBadValue{};

    bool checksMaterialType = false;
    bool rejectsEmptyValue = false;
    bool dropsByteAfterEmptyBlock = false;

    bool readsGamePlayKeys = false;
    bool readsElementKeys = false;
    bool readsStateBooleansInAnyCase = false;
    bool readsSamplerWordsInAnyCase = false;
    bool cullsBothSides = false;
    std::string_view reservedPrefix{};  ///< Of the uniforms that a file cannot set.

    bool readsDefines = false;
    bool allowsTrailingSemicolon = false;
    bool allowsEmptyDefine = false;
    bool allowsDefineDirective = false;

    bool appliesOnlyChangedState = false;  ///< A level that writes a default counts as silent.
    bool meshOwnsMaterialLevel = false;
    bool filesTechniqueStateUnderMaterial = false;
    bool factorsTurnBlendingOn = false;
    bool sideTurnsCullingOn = false;

    bool requiresSamplerKeys = false;
    bool samplerStateBelongsToImage = false;
    /// The release that drops the mipmap part of every filter; empty if none does.
    std::string_view nameWithoutMipmaps{};
    bool mipmapsOddSizes = false;
    OddSizeRepeat oddSizeRepeat = OddSizeRepeat::Works;
    bool picksDecoderByExtension = false;
    bool loadsCubeMaps = false;
    std::span<const ImageKind> imageKinds{};

    [[nodiscard]] const DialectInfo& info() const { return infoOf(dialect); }
    [[nodiscard]] std::string_view name() const { return info().engine; }
    /// What each key of a renderState block starts as.
    [[nodiscard]] RenderState blockDefaults() const;
};

/// Null for Native, which does what the file says.
[[nodiscard]] const Engine* engineOf(Dialect target);

}  // namespace matc
