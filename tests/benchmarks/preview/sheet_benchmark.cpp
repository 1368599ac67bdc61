// A contact sheet of 100 materials against 100 calls that draw one each.
#include <fmt/format.h>

#include <stdexcept>

#include "common/bench.h"
#include "image/image.h"
#include "support/scratch.h"

namespace {

using matc::test::Scratch;

constexpr int kMaterials = 100;
constexpr int kVariants = 20;
constexpr int kImages = 25;
constexpr int kSheetRounds = 3;

constexpr const char* kVertexShader = R"(
uniform mat4 u_wvp, u_normalMatrix;
attribute vec4 a_position;
attribute vec3 a_normal;
attribute vec2 a_texCoord;
varying vec3 v_normal;
varying vec2 v_uv;
void main() {
    v_normal = (u_normalMatrix * vec4(a_normal, 0.0)).xyz;
    v_uv = a_texCoord * float(REPEATS);
    gl_Position = u_wvp * a_position;
})";

constexpr const char* kFragmentShader = R"(
uniform sampler2D u_image;
uniform vec4 u_tint;
uniform vec3 u_directionalLightDirection[1];
varying vec3 v_normal;
varying vec2 v_uv;
void main() {
    float light = max(dot(normalize(v_normal), -u_directionalLightDirection[0]), 0.0);
    gl_FragColor = texture2D(u_image, v_uv) * u_tint * (0.2 + pow(light, 0.1 * float(REPEATS)));
})";

std::string stripes(int number) {
    matc::Image image{.width = 256, .height = 256};
    for (int texel = 0; texel < image.width * image.height; ++texel) {
        const auto level = static_cast<std::uint8_t>(texel % 256 * (number + 2) + texel / 256);
        image.pixels.insert(image.pixels.end(),
                            {level, 160, static_cast<std::uint8_t>(~level), 255});
    }
    return matc::encodePng(image);
}

/// As in a game, materials share shader variants and images.
void writeProject(const Scratch& project) {
    project.write("game.config", "");
    project.write("res/lit.vert", kVertexShader);
    project.write("res/lit.frag", kFragmentShader);
    for (int image = 0; image < kImages; ++image)
        project.write(fmt::format("res/{}.png", image), stripes(image));
    for (int number = 0; number < kMaterials; ++number) {
        project.write(
            fmt::format("res/m{}.material", number),
            fmt::format(R"(material m{}
{{
    u_wvp = WORLD_VIEW_PROJECTION_MATRIX
    u_normalMatrix = INVERSE_TRANSPOSE_WORLD_VIEW_MATRIX
    u_tint = 1, {}, 1, 1
    sampler u_image
    {{
        path = res/{}.png
        wrapS = REPEAT
        wrapT = REPEAT
    }}
    renderState
    {{
        cullFace = true
        depthTest = true
    }}
    technique
    {{
        pass
        {{
            vertexShader = res/lit.vert
            fragmentShader = res/lit.frag
            defines = REPEATS {}
        }}
    }}
}}
)",
                        number, number / 100.0, number % kImages, 1 + number % kVariants));
    }
}

void preview(const Scratch& project, const std::string& input, std::vector<std::string> options) {
    options.insert(options.begin(), {"preview", input, "-o", "out.png"});
    const auto run = project.matc(options);
    if (run.exitCode != 0) throw std::runtime_error(run.err);
}

}  // namespace

int main(int argc, char** argv) try {
    using namespace matc::bench;
    Report report(argc, argv);
    const Scratch project;
    writeProject(project);
    preview(project, "res", {});  // Fills the driver's shader cache, for both sides.

    const auto measure = [&](std::string_view name, const std::vector<std::string>& options) {
        const auto sheet = [&] { preview(project, "res", options); };
        const auto singles = [&] {
            for (int number = 0; number < kMaterials; ++number) {
                preview(project, fmt::format("res/m{}.material", number), options);
            }
        };
        if (!report.wants(name)) return;
        const auto samples =
            interleave({[&] { return wallSeconds(sheet); }, [&] { return wallSeconds(singles); }},
                       kSheetRounds);
        report.atMost(name, medianRatio(samples[0], samples[1]), 0.2,
                      fmt::format("{:.2f} s and {:.2f} s", median(samples[0]), median(samples[1])));
    };
    measure("sheet of 100 / 100 calls, default sizes", {});
    measure("sheet of 100 / 100 calls, 256x256 each", {"--size", "256x256"});
    return report.exitCode();
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
}
