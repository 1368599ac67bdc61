#include "shader/program_source.h"

#include <fmt/format.h>

#include <algorithm>

#include "shader/stage.h"

namespace matc {

Checked<ProgramSource> buildProgramSource(const Assets& assets, const Material& material,
                                          const Settings& pass, const GlslOptions& options) {
    auto recipe = glsl::recipeOf(assets, material, pass, options.extraDefines);
    if (!recipe) return {std::nullopt, std::move(recipe).diagnostics()};

    Diagnostics diagnostics = recipe.diagnostics();
    ProgramSource program;
    const auto build = [&](ShaderStage kind) -> StageSource {
        glsl::PreprocessedStage stage =
            glsl::buildStage(assets, recipe.value(), kind, options.flavor);
        if (stage.error) {
            diagnostics.push_back(*stage.error);
            return {};
        }
        for (const std::string& file : stage.files) {
            if (std::ranges::find(program.files, file) == program.files.end() &&
                assets.files().revision(file)) {
                program.files.push_back(file);
            }
        }
        return glsl::print(std::move(stage));
    };
    program.vertex = build(ShaderStage::Vertex);
    program.fragment = build(ShaderStage::Fragment);
    sortAndMerge(diagnostics);
    return unlessErrors(std::move(program), std::move(diagnostics));
}

std::vector<std::string> terrainDefines(const Settings& pass) {
    const auto binds = [&](std::string_view prefix) {
        return std::ranges::any_of(pass.uniforms, [&](const Uniform& uniform) {
            return uniform.value.word.starts_with(prefix);
        });
    };
    if (!binds("TERRAIN_")) return {};

    constexpr int kLayers = 3;
    std::vector<std::string> defines{fmt::format("LAYER_COUNT {}", kLayers),
                                     fmt::format("SAMPLER_COUNT {}", kLayers + 1)};
    if (binds("TERRAIN_NORMAL_MAP")) defines.emplace_back("NORMAL_MAP");
    for (int layer = 0; layer < kLayers; ++layer) {
        defines.push_back(fmt::format("TEXTURE_INDEX_{0} {0}", layer));
        defines.push_back(fmt::format("TEXTURE_REPEAT_{} vec2(4,4)", layer));
        if (layer == 0) continue;
        defines.push_back(fmt::format("BLEND_INDEX_{} {}", layer, kLayers));
        defines.push_back(fmt::format("BLEND_CHANNEL_{} {}", layer, layer - 1));
    }
    return defines;
}

}  // namespace matc
