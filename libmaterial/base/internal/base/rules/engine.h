#pragma once

#include <array>
#include <string_view>

#include "base/rule.h"

namespace matc::rules {

inline constexpr std::string_view kMarkedMaterial =
    "\xEF\xBB\xBF"
    R"(material wall
{
    technique
    {
        pass
        {
            vertexShader = fx.vert
            fragmentShader = fx.frag
        }
    }
})";

inline constexpr Rule kByteOrderMark{
    "byte-order-mark",
    Severity::Warning,
    "The engine takes a byte order mark as part of the first word.",
    "The mark is invisible; the bad example starts with one. Before `material` it ends a "
    "GamePlay3D game. Where it does no harm, as before a `//` comment, nothing is reported.",
    {.spot = Spot::MaterialFile,
     .target = Dialect::GamePlay,
     .bad = kMarkedMaterial,
     .good = kMarkedMaterial.substr(3)},
    kCanEndGame};

inline constexpr Rule kLineBreak{
    "line-break",
    Severity::Warning,
    "The engine ends a line somewhere else than an editor shows.",
    "A lone CR does not end a line for it. A line of more than 2046 bytes ends early, and the rest "
    "is read as a new one; cocos2d-x also overruns its buffer.",
    {.target = Dialect::Cocos3,
     .bad = "u_gain = 0.5\ru_offset = 1, 2",
     .good = "u_gain = 0.5\nu_offset = 1, 2"},
    kCanEndGame};

inline constexpr Rule kOneLineBlock{
    "one-line-block",
    Severity::Warning,
    "A line holds more than the engine takes from one.",
    "It reads one pair, one header or one `}` from a line. A line with `=` in it is a pair "
    "whatever else it holds, so a block written on one line is lost.",
    {.spot = Spot::Pass,
     .target = Dialect::Cocos3,
     .bad = "renderState { depthTest = false }",
     .good = "renderState\n{\n    depthTest = false\n}"},
    kCanEndGame};

inline constexpr Rule kMissingEquals{
    "missing-equals",
    Severity::Warning,
    "A pair without `=` is read otherwise by the engine.",
    "`gain 0.5` works, but such a value ends at a `:`, a `${variable}` makes the line a header, "
    "and as the last line of a file without a line end it hangs the parser.",
    {.target = Dialect::GamePlay,
     .bad = "${glow} = 0.5\nu_gain ${glow}",
     .good = "${glow} = 0.5\nu_gain = ${glow}"},
    kCanEndGame};

inline constexpr Rule kEmptyValue{
    "empty-value",
    Severity::Warning,
    "A line ends at its `=`.",
    "With LF line ends, cocos2d-x and Axmol take that as a syntax error and leave the block, so "
    "every later `}` closes one level too far out. A space or a CR after the `=` hides the fault.",
    {.target = Dialect::Cocos3, .bad = "defines =\nu_gain = 0.5", .good = "u_gain = 0.5"},
    kCanEndGame};

inline constexpr Rule kTrailingComment{
    "trailing-comment",
    Severity::Warning,
    "The engine reads a comment as part of the line that it ends.",
    "To the engines, a comment starts a line. After a value it makes `true` false and a number a "
    "name; after a header it joins the id or the parent; and any `=` in it makes the line a pair. "
    "Where the line survives, as in `1, 2 // size`, nothing is reported.",
    {.spot = Spot::RenderState,
     .target = Dialect::GamePlay,
     .bad = "depthTest = true // solid",
     .good = "// solid\ndepthTest = true"},
    kCanEndGame};

inline constexpr Rule kBlockComment{
    "block-comment",
    Severity::Warning,
    "The engine ends a `/* */` comment later than it seems to end.",
    "It never looks for `*/` on the line that opens the comment, and on later lines only at the "
    "start or the end. Everything until then is dropped.",
    {.target = Dialect::Cocos3, .bad = "/* half */\nu_gain = 0.5", .good = "// half\nu_gain = 0.5"},
    kCanEndGame};

inline constexpr Rule kCommentBeforeBrace{
    "comment-before-brace",
    Severity::Warning,
    "A comment stands between a header and its `{`.",
    "The engine then takes the header for a pair, and the `{` is a syntax error.",
    {.spot = Spot::Pass,
     .target = Dialect::GamePlay,
     .bad = "renderState\n// solid\n{\n    depthTest = true\n}",
     .good = "// solid\nrenderState\n{\n    depthTest = true\n}"},
    kCanEndGame};

inline constexpr Rule kParentAsId{
    "parent-as-id",
    Severity::Warning,
    "The engine takes the parent of a block without an id as its id.",
    "`technique : base` is a technique named `base` that inherits nothing. With an id, or with two "
    "spaces before the `:`, it inherits.",
    {.spot = Spot::Pass,
     .target = Dialect::GamePlay,
     .bad = "renderState solid\n{\n    depthTest = true\n}\nrenderState : solid\n{\n}",
     .good = "renderState solid\n{\n    depthTest = true\n}\nrenderState inner : solid\n{\n}"},
    kCanEndGame};

inline constexpr Rule kParentLookup{
    "parent-lookup",
    Severity::Warning,
    "The engine inherits from another block with the same id.",
    "It takes the first block with that id, whatever its type, and searches inside each earlier "
    "sibling before it tries the next.",
    {.spot = Spot::Material,
     .target = Dialect::GamePlay,
     .bad = "renderState lit\n{\n}\ntechnique lit\n{\n    pass\n    {\n"
            "        vertexShader = fx.vert\n        fragmentShader = fx.frag\n    }\n}\n"
            "technique dim : lit\n{\n}",
     .good =
         "renderState\n{\n}\ntechnique lit\n{\n    pass\n    {\n        vertexShader = fx.vert\n"
         "        fragmentShader = fx.frag\n    }\n}\ntechnique dim : lit\n{\n}"}};

inline constexpr Rule kMissedOverride{
    "missed-override",
    Severity::Warning,
    "A block of an heir adds to the inherited ones where it seems meant to override one.",
    "Only a block of the same type and id overrides, and `pass` is not `pass 0`. It is an error "
    "when the added pass has no shaders.",
    {.spot = Spot::MaterialFile,
     .bad = R"(
material wall
{
    technique
    {
        pass 0
        {
            vertexShader = fx.vert
            fragmentShader = fx.frag
        }
    }
}
material wet : wall
{
    technique
    {
        pass
        {
            u_gain = 0.5
        }
    }
})",
     .good = R"(
material wall
{
    technique
    {
        pass 0
        {
            vertexShader = fx.vert
            fragmentShader = fx.frag
        }
    }
}
material wet : wall
{
    technique
    {
        pass 0
        {
            u_gain = 0.5
        }
    }
})"}};

inline constexpr Rule kRepeatedId{
    "repeated-id",
    Severity::Warning,
    "Two materials, techniques or passes side by side have one id.",
    "A name chooses only the first. In a block that overrides another the two become one, even "
    "without ids. cocos2d-x and Axmol also take only one `shader` block from a pass.",
    {.spot = Spot::Technique,
     .bad =
         "pass rim\n{\n    vertexShader = fx.vert\n    fragmentShader = fx.frag\n}\npass rim\n{\n"
         "    vertexShader = fx.vert\n    fragmentShader = fx.frag\n}",
     .good = "pass rim\n{\n    vertexShader = fx.vert\n    fragmentShader = fx.frag\n}\n"
             "pass glow : rim\n{\n}"}};

inline constexpr Rule kVariableScope{
    "variable-scope",
    Severity::Warning,
    "The engine does not find a `${variable}` here.",
    "Loading `file#id` drops every variable, and any material but the first is loaded that way, "
    "unless a GamePlay3D scene names it. Variables are not inherited either, and an heir cannot "
    "change one for its parent's blocks.",
    {.spot = Spot::MaterialFile,
     .target = Dialect::GamePlay,
     .bad = R"(
material wall
{
    technique
    {
        pass
        {
            vertexShader = fx.vert
            fragmentShader = fx.frag
        }
    }
}
material wet : wall
{
    ${damp} = 0.5
    u_gain = ${damp}
})",
     .good = R"(
${damp} = 0.5
material wall
{
    technique
    {
        pass
        {
            vertexShader = fx.vert
            fragmentShader = fx.frag
        }
    }
}
material wet : wall
{
    u_gain = ${damp}
})"},
    kCanEndGame};

inline constexpr Rule kWrongDialect{
    "wrong-dialect",
    Severity::Warning,
    "The target engine cannot load a material of this dialect.",
    "The dialects differ in where keys stand, in what the engine declares and sets, and in their "
    "GLSL. `matc inspect` says why a material has its dialect. Each of another engine's names is "
    "reported where the shader has it, and `matc port` converts them all. The engine's "
    "other limits are not reported for such a material.",
    {.spot = Spot::VertexShader,
     .target = Dialect::Cocos4,
     .bad = "attribute vec4 a_position;\nvarying vec2 v_uv;\n"
            "void main() { v_uv = a_position.xy; gl_Position = CC_MVPMatrix * a_position; }",
     .good = "attribute vec4 a_position;\nvarying vec2 v_uv;\nuniform mat4 u_MVPMatrix;\n"
             "void main() { v_uv = a_position.xy; gl_Position = u_MVPMatrix * a_position; }"},
    kCanEndGame};

inline constexpr Rule kWrongLevel{
    "wrong-level",
    Severity::Warning,
    "The engine ignores a key or a sampler at this level.",
    "cocos2d-x and Axmol read shaders, defines, uniforms and samplers only in a `shader` block, "
    "and a sampler directly in a pass ends that pass. GamePlay3D reads shaders and defines only in "
    "a pass.",
    {.spot = Spot::Material,
     .target = Dialect::GamePlay,
     .bad = "defines = FOG",
     .good = "u_gain = 0.5"},
    kCanEndGame};

inline constexpr Rule kUnsupportedKey{
    "unsupported-key",
    Severity::Warning,
    "The engine does not know a key that this library reads.",
    "cocos2d-x and Axmol have no stencil keys, `srcBlend`, `wrapR` or `name[index]`, and cocos2d-x "
    "3 keeps names that start with `CC_` to itself. No engine has the keys for blend equations, "
    "separate alpha factors, the colour mask or polygon offset. An unknown state ends a GamePlay3D "
    "game.",
    {.spot = Spot::RenderState,
     .target = Dialect::Cocos3,
     .bad = "srcBlend = ONE\nblendDst = ONE",
     .good = "blendSrc = ONE\nblendDst = ONE"},
    kCanEndGame};

inline constexpr Rule kUnsupportedValue{
    "unsupported-value",
    Severity::Warning,
    "The engine has no value of this kind.",
    "A uniform takes 1, 2, 3, 4 or 16 numbers. Anything else, such as `true` or the nine numbers "
    "of a `mat3`, is taken as the name of an auto-binding. cocos2d-x 4 and Axmol cannot cull "
    "`FRONT_AND_BACK`.",
    {.spot = Spot::RenderState,
     .target = Dialect::Cocos4,
     .bad = "cullFaceSide = FRONT_AND_BACK",
     .good = "cullFaceSide = FRONT"}};

inline constexpr Rule kNumberForm{
    "number-form",
    Severity::Warning,
    "The engine cannot read a number in this form.",
    "A single number is digits with an optional `-` and `.`; `.5`, `+1`, `1e-3`, `1.0f` and "
    "`#ff8800` are taken as names, and the uniform is never set. In a vector, a comma must follow "
    "its number directly. Stencil masks are decimal: `0xFF` is 0.",
    {.target = Dialect::Cocos3, .bad = "u_gain = .5", .good = "u_gain = 0.5"},
    kCanEndGame};

inline constexpr Rule kValueSpelling{
    "value-spelling",
    Severity::Warning,
    "The engine spells this value otherwise.",
    "cocos2d-x and Axmol read `True` in a `renderState` as false, and call clamping "
    "`CLAMP_TO_EDGE`. GamePlay3D calls it `CLAMP`, and needs a sampler's values in their exact "
    "case.",
    {.spot = Spot::Sampler,
     .target = Dialect::Cocos3,
     .bad = "wrapS = CLAMP",
     .good = "wrapS = CLAMP_TO_EDGE"},
    kCanEndGame};

inline constexpr Rule kDefinesForm{
    "defines-form",
    Severity::Warning,
    "A list of defines does not become the `#define` lines that it seems to.",
    "The engine splits it at each `;` and puts `#define` before every piece. A space parts a name "
    "from its value, never `=`. An empty piece does not compile in GamePlay3D, nor in cocos2d-x 4 "
    "unless it is the last.",
    {.target = Dialect::GamePlay, .bad = "defines = FOG;", .good = "defines = FOG"},
    kCanEndGame};

inline constexpr Rule kDefinesIgnored{
    "defines-ignored",
    Severity::Warning,
    "Axmol ignores `defines`.",
    "Its shaders are compiled with the game, so a define belongs in the shader or in the build.",
    {.target = Dialect::Axmol, .bad = "defines = FOG\nu_gain = 0.5", .good = "u_gain = 0.5"}};

inline constexpr Rule kNoEffect{
    "no-effect",
    Severity::Warning,
    "A state is written where it is switched off.",
    "Blend factors need `blend`, and `blend` needs factors; `cullFaceSide` needs `cullFace`; "
    "`depthFunc` and `depthWrite` need `depthTest`; the stencil keys need `stencilTest`. A key is "
    "reported only if no pass of any material in the file uses it.",
    {.spot = Spot::RenderState,
     .target = Dialect::GamePlay,
     .bad = "blendSrc = SRC_ALPHA\nblendDst = ONE",
     .good = "blend = true\nblendSrc = SRC_ALPHA\nblendDst = ONE"}};

inline constexpr Rule kSplitState{
    "split-state",
    Severity::Warning,
    "A level writes part of a state that the engine takes whole.",
    "The two blend factors are one state, as are the three keys of the stencil function and the "
    "three stencil operations. What a level leaves out returns to the engine's default, not to the "
    "outer level's or the mesh's value.",
    {.spot = Spot::RenderState,
     .target = Dialect::Cocos3,
     .bad = "blendDst = ONE",
     .good = "blendSrc = SRC_ALPHA\nblendDst = ONE"}};

inline constexpr Rule kStateNotReset{
    "state-not-reset",
    Severity::Warning,
    "An inner level returns a state to its default, and the engine keeps the outer value.",
    "GamePlay3D and cocos2d-x 3 apply only what differs from the default. On a cocos2d-x 3 mesh, "
    "`cullFace = false` and `depthWrite = false` therefore do nothing at any level. Overriding a "
    "key through `: parent` always works.",
    {.spot = Spot::RenderState,
     .target = Dialect::Cocos3,
     .bad = "cullFace = false",
     .good = "cullFace = true"}};

inline constexpr Rule kConflictingState{
    "conflicting-state",
    Severity::Warning,
    "A key turns on what another turns off.",
    "In cocos2d-x 3, blend factors turn blending on beside `blend = false`. In cocos2d-x 4 and "
    "Axmol, `cullFaceSide` turns culling on beside `cullFace = false`.",
    {.spot = Spot::RenderState,
     .target = Dialect::Cocos4,
     .bad = "cullFace = false\ncullFaceSide = BACK",
     .good = "cullFace = false"}};

inline constexpr Rule kMeshOverwrites{
    "mesh-overwrites",
    Severity::Warning,
    "A cocos2d-x or Axmol mesh overwrites this.",
    "It sets blending, culling and depth at the material's level, so such state belongs in a pass. "
    "It also sets `u_color`, and from cocos2d-x 4 on its matrices and its own texture.",
    {.spot = Spot::Material,
     .target = Dialect::Cocos4,
     .bad = "renderState\n{\n    depthTest = false\n}",
     .good = "renderState\n{\n    depthFunc = LEQUAL\n}"}};

inline constexpr Rule kTechniqueState{
    "technique-state",
    Severity::Warning,
    "cocos2d-x 3 takes a technique's state as the material's.",
    "Up to release 3.17.2 it applies to every technique, and a mesh overwrites it. Later code of "
    "the same branch, with the same version number, has it right: turn the rule off there.",
    {.spot = Spot::Technique,
     .target = Dialect::Cocos3,
     .bad = "renderState\n{\n    depthTest = false\n}",
     .good = "renderState\n{\n    depthTest = true\n}"}};

inline constexpr Rule kSpriteState{
    "sprite-state",
    Severity::Warning,
    "A `renderState` does not reach a cocos2d-x sprite.",
    "A sprite takes only the shaders and uniforms of a pass. A pass is taken to be for sprites "
    "when its vertex shader uses `CC_PMatrix` without the node's own matrix.",
    {.spot = Spot::Pass,
     .target = Dialect::Cocos3,
     .bad = "renderState\n{\n    blendSrc = ONE\n    blendDst = ONE\n}",
     .good = "// The game calls setBlendFunc.",
     .vertexShader = "attribute vec4 a_position;\nattribute vec2 a_texCoord;\nvarying vec2 v_uv;\n"
                     "void main() { v_uv = a_texCoord; gl_Position = CC_PMatrix * a_position; }"}};

inline constexpr Rule kIncompleteSampler{
    "incomplete-sampler",
    Severity::Warning,
    "A GamePlay3D sampler lacks a key that has no default.",
    "Each `sampler` block needs `path`, `wrapS`, `wrapT`, `minFilter` and `magFilter`, or the game "
    "ends. They may come from a parent, but not from an outer level.",
    {.spot = Spot::Sampler,
     .target = Dialect::GamePlay,
     .bad = "wrapS = REPEAT",
     .good = "wrapS = REPEAT\nwrapT = REPEAT"},
    kCanEndGame};

inline constexpr Rule kSharedTexture{
    "shared-texture",
    Severity::Warning,
    "Two samplers of one image have different settings.",
    "cocos2d-x and Axmol keep wrap and filter with the cached image, so the last to load wins for "
    "all. In GamePlay3D that holds within one pass. Only samplers of one file are compared.",
    {.target = Dialect::Cocos3,
     .bad = "sampler u_near\n{\n    path = wall.png\n}\nsampler u_far\n{\n    path = wall.png\n"
            "    wrapS = REPEAT\n}",
     .good = "sampler u_near\n{\n    path = wall.png\n}\nsampler u_far\n{\n    path = wall.png\n}",
     .fragmentShader =
         "varying vec2 v_uv;\nuniform sampler2D u_near, u_far;\n"
         "void main() { gl_FragColor = texture2D(u_near, v_uv) * texture2D(u_far, v_uv); }"}};

inline constexpr Rule kDoubleAlpha{
    "double-alpha",
    Severity::Warning,
    "A premultiplied image is blended with `SRC_ALPHA`.",
    "Every dialect but GamePlay3D's multiplies a PNG by its alpha on loading. The source factor "
    "`SRC_ALPHA`, a cocos mesh's default, does so again, and soft edges turn dark. It is reported "
    "for a pass whose only image is translucent.",
    {.spot = Spot::Pass,
     .bad = "sampler u_image\n{\n    path = glass.png\n}\nrenderState\n{\n    blend = true\n"
            "    blendSrc = SRC_ALPHA\n}",
     .good = "sampler u_image\n{\n    path = glass.png\n}\nrenderState\n{\n    blend = true\n"
             "    blendSrc = ONE\n}"}};

inline constexpr std::array kEngineRules{
    &kByteOrderMark,     &kLineBreak,       &kOneLineBlock,   &kMissingEquals,
    &kEmptyValue,        &kTrailingComment, &kBlockComment,   &kCommentBeforeBrace,
    &kParentAsId,        &kParentLookup,    &kMissedOverride, &kRepeatedId,
    &kVariableScope,     &kWrongDialect,    &kWrongLevel,     &kUnsupportedKey,
    &kUnsupportedValue,  &kNumberForm,      &kValueSpelling,  &kDefinesForm,
    &kDefinesIgnored,    &kNoEffect,        &kSplitState,     &kStateNotReset,
    &kConflictingState,  &kMeshOverwrites,  &kTechniqueState, &kSpriteState,
    &kIncompleteSampler, &kSharedTexture,   &kDoubleAlpha};

}  // namespace matc::rules
