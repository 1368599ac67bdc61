#include "render/matc_painter.h"

#include <fmt/format.h>

namespace matc::bench {
namespace {

Assets benchmarkAssets() {
    const auto files = std::make_shared<MemoryFiles>();
    const auto addMaterial = [&](const std::string& name, const char* vertex, const char* fragment,
                                 const char* state) {
        files->write(name + ".vert", vertex);
        files->write(name + ".frag", fragment);
        files->write(name + ".material", fmt::format(R"(material {0} {{
            u_matrix = WORLD_VIEW_PROJECTION_MATRIX
            {1}
            technique {{
                pass {{
                    vertexShader = {0}.vert
                    fragmentShader = {0}.frag
                }}
            }}
        }})",
                                                     name, state));
    };
    addMaterial("sprite", kSpriteVertexShader, kSpriteFragmentShader, "");
    addMaterial("flash", kFlashVertexShader, kFlashFragmentShader, "u_flash = 0");
    addMaterial("cube", Cubes::kVertexShader, Cubes::kFragmentShader,
                "renderState {\ncullFace = true\ndepthTest = true\n}");
    return Assets({.files = files, .dialect = Dialect::Native});
}

}  // namespace

MatcPainter::MatcPainter(const Crowd& crowd, bool depth)
    : context({.api = crowd.workload().onEs ? tool::GlApi::Gles : tool::GlApi::Gl}),
      renderer(Renderer::create(benchmarkAssets(), {.loadGl = context.loader()}).value()) {
    options.target =
        renderer.makeTarget({.width = kViewWidth, .height = kViewHeight, .depthStencil = depth})
            .value();
    options.clear = Clear{.color = glm::vec4(0, 0, 0, 1)};
    textures.reserve(crowd.textures().size());
    for (const Image& image : crowd.textures()) {
        textures.push_back(
            renderer.makeTexture({image.width, image.height, image.pixels}, {.premultiply = false})
                .value());
    }
}

void MatcPainter::paint(int frame) {
    draw(frame);
    statistics_ = renderer.takeStatistics();
}

Image MatcPainter::picture() {
    return {kViewWidth, kViewHeight, renderer.readPixels(options.target).rgba};
}

std::map<std::string, double> MatcPainter::counters() {
    return {{"draws", statistics_.drawCalls}, {"uploaded", statistics_.bytesUploaded}};
}

}  // namespace matc::bench
