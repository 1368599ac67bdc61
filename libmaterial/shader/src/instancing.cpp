#include "shader/batching.h"

#include <fmt/format.h>

#include <algorithm>

#include "core_rewrite.h"
#include "demotion.h"
#include "instance_tables.h"
#include "material/dialects.h"
#include "shader/stage.h"
#include "shader/tokens.h"
#include "texture_rewrite.h"

namespace matc::glsl {
namespace {

bool takesInstanceLocation(const Global& input, Dialect dialect) {
    const auto slotOf = [&](TokenView declarator) {
        return findAttribute(dialect, declarator[0].text);
    };
    return input.has("layout") || std::ranges::any_of(input.declarators, [&](TokenView declarator) {
               return static_cast<int>(slotOf(declarator).value_or(AttributeSlot::Position)) >=
                      kInstanceWorldLocation;
           });
}

std::string obstacleForMeshes(const PreprocessedStage& vertex, Dialect dialect) {
    if (mentions(vertex.code, "gl_InstanceID")) return "the shader reads gl_InstanceID";
    const std::vector<Global> globals = readGlobals(vertex.code);
    if (declaresGlobally(globals, "inverse") || declaresGlobally(globals, "transpose")) {
        return "the shader has its own inverse or transpose";
    }
    for (const Global& global : globals) {
        if (global.has("in") && takesInstanceLocation(global, dialect)) {
            return "an attribute may need the locations of the instance data";
        }
    }
    return {};
}

/// A branch on the unit goes one way for a whole triangle, so derivatives within it stay true.
void chooseSamplers(Demoted& demoted, const Instancing& instancing) {
    // Each call is repeated for each texture, and so again are the calls in its arguments.
    constexpr std::size_t kMostAddedTokens = 50'000;
    PreprocessedStage& stage = demoted.stage;
    // From 4.00 on the shader's own arrays may take a uniform for an index, but no variable.
    if (demoted.choices.empty() && stage.version.number < 400) return;
    if (instancing.indexesSamplers && stage.kind == ShaderStage::Fragment) {
        stage.extensions.push_back({kIndexedSamplers, "enable", {}});
        return;
    }
    const std::size_t before = stage.code.size();
    rewriteSamplerIndexing(stage);
    const TokenView code = stage.code;
    bool isLeft = code.size() > before + kMostAddedTokens;
    for (std::size_t i = 0; i < code.size(); ++i) {
        isLeft = isLeft || (code[i].text == kInstanceUnit && textAt(code, i - 1) == "[");
    }
    if (isLeft) demoted.whyNot = "the shader would grow too long";
}

Wrapper meshWrapper() {
    Wrapper wrapper;
    for (int row = 0; row < 3; ++row) {
        wrapper.declarations += fmt::format("layout(location = {}) in vec4 matc_instanceRow{};\n",
                                            kInstanceWorldLocation + row, row);
    }
    wrapper.declarations += fmt::format(
        "layout(location = {}) in vec4 matc_instanceColor;\nuniform mat4 {};\nuniform mat4 {};\n",
        kInstanceColorLocation, kInstanceView, kInstanceViewProjection);
    wrapper.statements =
        "mat4 matc_world = transpose(mat4(matc_instanceRow0, matc_instanceRow1, "
        "matc_instanceRow2, vec4(0.0, 0.0, 0.0, 1.0)));\n";
    return wrapper;
}

/// Gives each variable of a stage its value, and returns the texels of the row that this reads.
RowTexels assignVariables(const Demoted& demoted, const Instancing& instancing, Wrapper& own,
                          Wrapper& vertex) {
    RowTexels read;
    for (const auto& [name, formula] : demoted.variables) {
        std::string start =
            formula ? std::string{formula->value} : fmt::format("{}{}", kSharedPrefix, name);
        if (formula && demoted.stage.kind == ShaderStage::Fragment) {
            const std::string varying = fmt::format("matc_flat{}", name);
            vertex.declarations += fmt::format("flat out {} {};\n", formula->type, varying);
            vertex.statements += fmt::format("{} = {};\n", varying, start);
            own.declarations += fmt::format("flat in {} {};\n", formula->type, varying);
            start = varying;
        }
        own.statements += fmt::format("{} = {};\n", name, start);
        for (const RowValue& value : instancing.values) {
            if (rootOf(value) != userNameOf(name)) continue;
            own.statements += assignFromRow(name, value, read);
        }
    }
    own.statements += demoted.initializers;
    return read;
}

StageSource wrap(PreprocessedStage stage, const Wrapper& wrapper) {
    const Tokens prologue = stage.store.inject(wrapper.prologue);
    stage.code.insert(stage.code.begin(), prologue.begin(), prologue.end());
    appendTokens(stage.code,
                 stage.store.inject(fmt::format("{}void main() {{\n{}matc_main();\n}}",
                                                wrapper.declarations, wrapper.statements)));
    return print(std::move(stage));
}

}  // namespace
}  // namespace matc::glsl

namespace matc {

InstancedProgram instanceProgram(const ProgramSource& program, Dialect dialect,
                                 std::span<const BoundUniform> bound,
                                 const Instancing& instancing) {
    using namespace glsl;
    Demoted vertex = demote(*program.vertex.stage, bound, instancing);
    Demoted fragment = demote(*program.fragment.stage, bound, instancing);
    chooseSamplers(vertex, instancing);
    chooseSamplers(fragment, instancing);
    for (std::string reason :
         {instancing.meshes ? obstacleForMeshes(*program.vertex.stage, dialect) : "", vertex.whyNot,
          fragment.whyNot}) {
        if (!reason.empty()) return {.whyNot = std::move(reason)};
    }

    Wrapper inVertex = instancing.meshes ? meshWrapper() : Wrapper{};
    Wrapper inFragment;
    const RowTexels vertexTexels = assignVariables(vertex, instancing, inVertex, inVertex);
    const RowTexels fragmentTexels = assignVariables(fragment, instancing, inFragment, inVertex);
    readTables(instancing, vertexTexels, fragmentTexels, inVertex, inFragment);
    return {.source = ProgramSource{wrap(std::move(vertex.stage), inVertex),
                                    wrap(std::move(fragment.stage), inFragment), program.files}};
}

}  // namespace matc
