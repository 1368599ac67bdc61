#pragma once

#include <array>

#include "base/rule.h"

namespace matc::rules {

inline constexpr Rule kMissingFile{
    "missing-file",
    Severity::Error,
    "A shader, an image or a linked material is not where its path leads.",
    "A path starts at a resource root. GamePlay3D also looks for an image beside the material, and "
    "cocos2d-x never does. If the file exists, add the folder that the path starts at with "
    "`--root` or in `matc.yaml`.",
    {.spot = Spot::Sampler, .bad = "path = wal.png", .good = "path = wall.png"}};

inline constexpr Rule kEngineNotFound{
    "engine-not-found",
    Severity::Warning,
    "A file is one of the engine's own, and the engine was not found.",
    "The build of a GamePlay3D or Axmol game brings in the engine's stock shaders, so the game is "
    "right not to have them. What needs them cannot be checked or drawn until the engine's "
    "checkout is named with `--root` or in `matc.yaml`. It is said once.",
    {.target = Dialect::GamePlay,
     .bad = "fragmentShader = res/shaders/colored.frag",
     .good = "fragmentShader = fx.frag"}};

inline constexpr Rule kUnreadableFile{
    "unreadable-file",
    Severity::Error,
    "A file exists and cannot be read.",
    "It is a pipe or a loop of links, its permissions forbid it, or it is a Git LFS pointer in "
    "place of the file. The example's `lfs.frag` is such a pointer.",
    {.bad = "fragmentShader = lfs.frag",
     .good = "fragmentShader = fx.frag",
     .file = {"lfs.frag", "version https://git-lfs.github.com/spec/v1"}}};

inline constexpr Rule kPathCase{
    "path-case",
    Severity::Warning,
    "A path differs from the file's name in letter case.",
    "It loads on Windows and macOS, where games are made, and fails on Android, iOS and Linux. It "
    "is found whichever system `matc` runs on.",
    {.spot = Spot::Sampler, .bad = "path = Wall.PNG", .good = "path = wall.png"}};

inline constexpr Rule kPathForm{
    "path-form",
    Severity::Warning,
    "The engine cannot follow a path in this form.",
    "A `\\` parts folders only on Windows, and an absolute path holds only on one computer. A "
    "`stock:` path names a file that is built into `matc`, which no engine has.",
    {.spot = Spot::Sampler,
     .target = Dialect::Cocos3,
     .bad = "path = .\\wall.png",
     .good = "path = wall.png"},
    kCanEndGame};

inline constexpr Rule kOutsideRoot{
    "outside-root",
    Severity::Warning,
    "A path's `..` leads out of its root.",
    "The file is found on this computer, but a game is packaged with only what is under its roots.",
    {.spot = Spot::Shader,
     .target = Dialect::Cocos3,
     .bad = "fragmentShader = ../red.frag",
     .good = "fragmentShader = red.frag",
     .file = {"../red.frag", "void main() { gl_FragColor = vec4(1.0, 0.0, 0.0, 1.0); }"},
     .otherFile = {"red.frag", "void main() { gl_FragColor = vec4(1.0, 0.0, 0.0, 1.0); }"}}};

inline constexpr Rule kUnknownAlias{
    "unknown-alias",
    Severity::Error,
    "No `game.config` defines an `@alias`.",
    "GamePlay3D replaces a whole path `@name` with that name's value in the `aliases` block.",
    {.spot = Spot::Sampler,
     .target = Dialect::GamePlay,
     .bad = "path = @brick",
     .good = "path = @wall",
     .file = {"game.config", "aliases\n{\n    wall = wall.png\n}"}}};

inline constexpr Rule kAliasGap{
    "alias-gap",
    Severity::Warning,
    "An `@alias` fails under one of the project's `game*.config` files.",
    "A GamePlay3D build for another platform takes its own config, such as `game.pvr.config`. Each "
    "one that has aliases needs every alias that a material uses, and its file.",
    {.spot = Spot::Sampler,
     .target = Dialect::GamePlay,
     .bad = "path = @floor",
     .good = "path = @wall",
     .file = {"game.config", "aliases\n{\n    wall = wall.png\n    floor = wall.png\n}"},
     .otherFile = {"game.pvr.config", "aliases\n{\n    wall = wall.png\n}"}}};

inline constexpr Rule kBrokenLink{
    "broken-link",
    Severity::Error,
    "A `.scene` or `.terrain` file names something that is not a whole material.",
    "The link leads to another kind of block, to a file that cannot be read, or to a base that "
    "only its heirs complete. GamePlay3D ends the game as it loads the scene.",
    {.spot = Spot::GamePlayScene,
     .target = Dialect::GamePlay,
     .bad = "scene\n{\n    node house\n    {\n        material = set.material#base\n    }\n}",
     .good = "scene\n{\n    node house\n    {\n        material = good.material#wall\n    }\n}",
     .file = {"set.material", "material base\n{\n}\nmaterial stone : base\n{\n    // ...\n}"}}};

inline constexpr Rule kUnreachableId{
    "unreachable-id",
    Severity::Warning,
    "The engine cannot follow a link of several ids.",
    "In `file#a/b`, it finds `b` only if that is the first block in `a`.",
    {.spot = Spot::GamePlayScene,
     .target = Dialect::GamePlay,
     .bad = "scene\n{\n    node house\n    {\n        material = set.material#stone/wet\n    }\n}",
     .good = "scene\n{\n    node house\n    {\n        material = set.material#stone/dry\n    }\n}",
     .file = {"set.material",
              "group stone\n{\n    material dry\n    {\n    }\n    material wet\n    {\n    }\n}"}},
    kCanEndGame};

inline constexpr Rule kBadImage{
    "bad-image",
    Severity::Error,
    "An image cannot be decoded.",
    "It is cut short or damaged, it is no image, or it is a Git LFS pointer. The whole file is "
    "decoded, not only its header.",
    {.spot = Spot::Sampler, .bad = "path = broken.png", .good = "path = wall.png"}};

inline constexpr Rule kImageStandIn{
    "image-stand-in",
    Severity::Note,
    "An image is in a format that engines read and `matc` does not.",
    "TIFF, encrypted CCZ, PVRTC-II, KTX 2, and arrays, volumes and floating-point texels are drawn "
    "as a grey chequerboard, and their contents are not checked.",
    {.spot = Spot::Sampler,
     .target = Dialect::Cocos3,
     .bad = "path = wall.pvr.ccz",
     .good = "path = wall.png",
     .file = {"wall.pvr.ccz", "CCZp"}}};

inline constexpr Rule kImageFormat{
    "image-format",
    Severity::Warning,
    "The engine cannot load this kind of image.",
    "GamePlay3D loads only PNG, DDS and PVR, and goes by the extension. cocos2d-x and Axmol go by "
    "the content, but load every sampler as a flat image, never as a cube map.",
    {.spot = Spot::Sampler,
     .target = Dialect::GamePlay,
     .bad = "path = wall.pvr.ccz",
     .good = "path = wall.png",
     .file = {"wall.pvr.ccz", "CCZp"}},
    kCanEndGame};

inline constexpr Rule kImageSize{
    "image-size",
    Severity::Warning,
    "An image is not a power of two, and the engine needs one here.",
    "cocos2d-x and Axmol assert when they make its mipmaps. On `REPEAT`, cocos2d-x 3 asserts if "
    "that side is not a power of two; cocos2d-x 4 and Axmol clamp if either is not.",
    {.spot = Spot::Sampler,
     .target = Dialect::Cocos3,
     .bad = "path = odd.png\nwrapS = REPEAT",
     .good = "path = wall.png\nwrapS = REPEAT"}};

inline constexpr Rule kMissingMipmaps{
    "missing-mipmaps",
    Severity::Warning,
    "A `minFilter` reads mipmaps that nothing makes.",
    "GamePlay3D and cocos2d-x 3 then sample black. An image that holds its own levels needs no "
    "`mipmap = true`, nor does one that another sampler of the file loads with it.",
    {.spot = Spot::Sampler,
     .target = Dialect::GamePlay,
     .bad = "minFilter = LINEAR_MIPMAP_LINEAR",
     .good = "mipmap = true\nminFilter = LINEAR_MIPMAP_LINEAR"}};

inline constexpr Rule kUnusedMipmaps{
    "unused-mipmaps",
    Severity::Warning,
    "Mipmaps are made and never read.",
    "They take a third more memory, and the image still shimmers at a distance. Either the filter "
    "does not read them, or the engine is cocos2d-x 4 or Axmol 2, which drop the mipmap part of "
    "every filter.",
    {.spot = Spot::Sampler,
     .target = Dialect::Cocos3,
     .bad = "mipmap = true\nminFilter = LINEAR",
     .good = "mipmap = true\nminFilter = LINEAR_MIPMAP_LINEAR"}};

inline constexpr Rule kSkippedCode{
    "skipped-code",
    Severity::Note,
    "A file of the game's code is not scanned.",
    "It is larger than 4 MiB, is compiled, encrypted or UTF-16, or has a string or a comment that "
    "never ends. Its calls and the shaders in its strings are not checked, and no uniform of the "
    "game is then said to be never set.",
    {.spot = Spot::GameCode,
     .bad = "auto program = GLProgram::createWithFilenames(\"fx.vert\", \"fx.frag);",
     .good = "auto program = GLProgram::createWithFilenames(\"fx.vert\", \"fx.frag\");"}};

inline constexpr std::array kFileRules{
    &kMissingFile,   &kEngineNotFound, &kUnreadableFile, &kPathCase,   &kPathForm,
    &kOutsideRoot,   &kUnknownAlias,   &kAliasGap,       &kBrokenLink, &kUnreachableId,
    &kBadImage,      &kImageStandIn,   &kImageFormat,    &kImageSize,  &kMissingMipmaps,
    &kUnusedMipmaps, &kSkippedCode};

}  // namespace matc::rules
