#include "code/engine_calls.h"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <map>

#include "base/text.h"

namespace matc::code {
namespace {

using enum Role;

/// Calls that are alike. Their names are separated by spaces.
constexpr auto kEngineCalls = std::to_array<EngineCall>({
    // cocos2d-x 3, with its Lua and JavaScript bindings
    {"createWithFilenames getOrCreateWithShaders", LoadsFiles, "", Dialect::Cocos3, "", false,
     true},
    {"initWithFilenames initWithVertexShaderFilename", LoadsFiles, "", Dialect::Cocos3, "", true,
     true},
    {"GLProgram", LoadsFiles, "cc", Dialect::Cocos3},
    {"create", LoadsFiles, "GLProgram", Dialect::Cocos3},
    {"createWithByteArrays", LoadsSources, "", Dialect::Cocos3, "", false, true},
    {"createWithString", LoadsSources, "GLProgram", Dialect::Cocos3},
    {"initWithByteArrays initWithVertexShaderByteArray initWithString", LoadsSources, "",
     Dialect::Cocos3, "", true, true},
    {"create", PassesArgument, "GLProgramState"},
    {"getOrCreateWithGLProgram createWithGLStateProgram", PassesArgument},
    {"setGLProgram setGLProgramState setShaderProgram", PassesArgument, "", {}, "", true},
    {"getGLProgram getGLProgramState getShaderProgram", PassesReceiver},
    {"getUniformLocation getUniformLocationForName getUniform glGetUniformLocation", Locates},
    {"setUniformInt setUniformLocationWith1i setUniformLocationI32 glUniform1i",
     Sets,
     "",
     {},
     "int"},
    {"setUniformFloat setUniformFloatv setUniformLocationWith1f setUniformLocationWith1fv "
     "glUniform1f glUniform1fv",
     Sets,
     "",
     {},
     "float"},
    {"setUniformVec2 setUniformVec2v setUniformLocationWith2f setUniformLocationWith2fv "
     "glUniform2f glUniform2fv",
     Sets,
     "",
     {},
     "vec2"},
    {"setUniformVec3 setUniformVec3v setUniformLocationWith3f setUniformLocationWith3fv "
     "glUniform3f glUniform3fv",
     Sets,
     "",
     {},
     "vec3"},
    {"setUniformVec4 setUniformVec4v setUniformLocationWith4f setUniformLocationWith4fv "
     "glUniform4f glUniform4fv",
     Sets,
     "",
     {},
     "vec4"},
    {"setUniformMat4 setUniformLocationWithMatrix4fv", Sets, "", {}, "mat4"},
    {"setUniformTexture", Sets, "", {}, "sampler2D"},
    {"setUniformCallback setUniformLocationF32", Sets},
    // cocos2d-x 4 and Axmol
    {"newProgram", LoadsSources},
    {"loadProgram registerCustomProgram", LoadsFiles, "", Dialect::Axmol},
    {"ProgramState", PassesArgument},
    {"new", PassesArgument, "ProgramState"},
    {"setProgramState setProgramStateByProgramId", PassesArgument, "", {}, "", true},
    {"getProgramState getProgram", PassesReceiver},
    {"setUniform setCallbackUniform", Sets},
    {"setTexture setTextureArray", Sets, "", {}, "sampler2D"},
    // All of that family
    {"createWithFilename", LoadsMaterial, "Material"},
    {"createWithFilename", LoadsMaterial, "Sprite3DMaterial"},
    {"createWithFilename", LoadsMaterial, "MeshMaterial"},
    {"createWithProperties", LoadsMaterial, "Material"},
    {"createNonRefCounted", PassesArgument, "Properties"},
    {"create", LoadsObject, "Sprite3D"},
    {"create", LoadsObject, "MeshRenderer"},
    {"create", LoadsObject, "Sprite"},
    {"Sprite", LoadsObject, "cc"},
    {"getStringFromFile", ReadsFile},
    {"createWithContentsOfFile", ReadsFile},
    {"fullPathForFilename addImage getBackendTexture", PassesArgument},
    {"addSearchPath setSearchPaths addSearchResolutionsOrder setSearchResolutionsOrder",
     AddsSearchPath},
    {"setParameterAutoBinding", Binds},
    {"Vec2 Point Size Vector2 vec2", MakesValue, "", {}, "vec2"},
    {"p", MakesValue, "cc", {}, "vec2"},
    {"Vec3 Vector3 vec3", MakesValue, "", {}, "vec3"},
    {"Vec4 Vector4 Color4F vec4 c4f", MakesValue, "", {}, "vec4"},
    {"Mat4 Matrix", MakesValue, "", {}, "mat4"},
    // GamePlay3D
    {"createFromFile", LoadsFiles, "Effect", Dialect::GamePlay, "", false, true},
    {"createFromSource", LoadsSources, "Effect", Dialect::GamePlay, "", false, true},
    {"create", LoadsMaterial, "Material", Dialect::GamePlay, "", false, true},
    {"setMaterial", LoadsMaterial, "", Dialect::GamePlay, "", true, true},
    {"create", PassesArgument, "Sampler"},
    {"load", LoadsObject, "Scene"},
    {"create", LoadsObject, "Bundle"},
    {"findNode loadNode getChildByName", FindsNode},
    {"loadScene getDrawable getModel", PassesObject},
    {"readAll", ReadsFile, "FileSystem"},
    {"getMaterial getTechnique getTechniqueByIndex getTechniqueByName getPass getPassByIndex "
     "getEffect clone",
     PassesReceiver},
    {"getParameter", Locates},
    {"setValue bindValue", SetsLocated},
    {"setInt setIntArray", SetsLocated, "", {}, "int"},
    {"setFloat setFloatArray", SetsLocated, "", {}, "float"},
    {"setVector2 setVector2Array", SetsLocated, "", {}, "vec2"},
    {"setVector3 setVector3Array", SetsLocated, "", {}, "vec3"},
    {"setVector4 setVector4Array", SetsLocated, "", {}, "vec4"},
    {"setMatrix setMatrixArray", SetsLocated, "", {}, "mat4"},
    {"setSampler setSamplerArray", SetsLocated, "", {}, "sampler2D"},
    // The languages
    {"string string_view move tostring to_string", PassesArgument},
    {"c_str data get getCString UTF8String", PassesReceiver},
    {"format", Formats},
    {"join concat", Joins},
    {"replace replaceAll gsub insert regex_replace sprintf snprintf", Rewrites},
    {"float GLfloat", MakesValue, "", {}, "float"},
    {"int GLint", MakesValue, "", {}, "int"},
});

}  // namespace

const EngineCall* findEngineCall(std::string_view name, std::string_view qualifier) {
    static const auto kByName = [] {
        std::multimap<std::string_view, const EngineCall*> byName;
        for (const EngineCall& row : kEngineCalls) {
            for (const std::string_view each : split(row.name, ' ')) byName.emplace(each, &row);
        }
        return byName;
    }();
    for (auto [row, end] = kByName.equal_range(name); row != end; ++row) {
        if (row->second->qualifier.empty() || row->second->qualifier == qualifier) {
            return row->second;
        }
    }
    return nullptr;
}

bool namesBuiltInShader(std::string_view name) {
    const std::string lower = toLower(name);
    return (lower.ends_with("_vert") || lower.ends_with("_frag")) &&
           std::ranges::any_of(std::array{"cc", "position", "label", "shader_position"},
                               [&](const char* start) { return lower.starts_with(start); });
}

bool mayConcernShaders(std::string_view text) {
    // Each starts with a letter that is rare in code, which makes the search quick.
    static constexpr auto kSigns = std::to_array<std::string_view>(
        {"Program",   "Uniform", "UNIFORM",       "Material",       "Parameter", "Effect",
         "Search",    "Shader",  "WithFilenames", "WithByteArrays", "gl_",       "void main",
         "STRINGIFY", "vsh",     "fsh",           "vert\"",         "vert'",     "frag",
         "vs\"",      "fs\"",    "glsl"});
    return std::ranges::any_of(
        kSigns, [&](std::string_view sign) { return text.find(sign) != std::string_view::npos; });
}

}  // namespace matc::code
