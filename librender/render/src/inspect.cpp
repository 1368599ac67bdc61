#include "render/inspect.h"

#include <algorithm>

#include "scene/node_access.h"
#include "scene/renderer_data.h"
#include "scene/vertex_writing.h"

namespace matc {
namespace detail {
namespace {

/// Has a frame's draw calls noted, for as long as it lives.
class Tracer {
public:
    explicit Tracer(Executor& executor) : executor_(executor) { executor_.trace = &draws; }
    ~Tracer() { executor_.trace = nullptr; }
    Tracer(const Tracer&) = delete;
    Tracer& operator=(const Tracer&) = delete;

    std::vector<TracedDraw> draws;

private:
    Executor& executor_;
};

}  // namespace
}  // namespace detail

std::vector<PassInterface> inspectPasses(const LoadedMaterial& material) {
    if (!material) throw UsageError{"the LoadedMaterial is empty"};
    std::vector<PassInterface> interfaces;
    for (const detail::LoadedPass& pass : detail::Access::data(material)->passes) {
        PassInterface& described = interfaces.emplace_back();
        described.fragment = pass.source().fragment.stage;
        const detail::PassProgram& plain = pass.plain();
        for (const detail::ProgramUniform& uniform : plain.program->uniforms()) {
            const auto feed = std::ranges::find(plain.feeds, &uniform, &detail::Feed::uniform);
            described.uniforms.push_back(
                {uniform.name, uniform.type(), plain.fedBy[described.uniforms.size()],
                 feed == plain.feeds.end() ? std::nullopt : feed->builtin, uniform.hasInitializer});
        }
        for (const detail::ProgramAttribute& attribute : plain.program->attributes()) {
            described.attributes.push_back(attribute.name);
        }
    }
    return interfaces;
}

std::array<Vertex, 4> inspectQuad(const Sprite& sprite) {
    const detail::NodeRef node = detail::refer(sprite);
    const detail::Style& style = node.scene.styleOf(node.slot);
    const detail::World world{.color = sprite.displayedColor()};

    const detail::UvMap map{.scale = 1.0f / glm::vec4{style.textureSize, style.textureSize},
                            .premultiplied = !style.texture || style.texture.isPremultiplied()};
    std::array<detail::BatchVertex, 4> quad{};
    detail::writeQuad(node.scene, node.slot, world, map, quad.data());

    std::array<Vertex, 4> corners;
    std::ranges::transform(quad, corners.begin(), [](const detail::BatchVertex& vertex) {
        return Vertex{vertex.position, vertex.uv, vertex.color};
    });
    return corners;
}

std::vector<std::vector<Node>> inspectDrawCalls(Renderer& renderer, const Scene& scene,
                                                const Camera& camera, const DrawOptions& options) {
    detail::RendererData& data = detail::dataOf(renderer);
    const auto& nodes = detail::Access::data(scene);
    detail::Tracer tracer{data.executor};
    renderer.draw(scene, camera, options);

    const detail::ViewPlan& plan = data.drawListOf(nodes, options).lastPlan();
    std::vector<std::vector<Node>> calls;
    for (const detail::TracedDraw& draw : tracer.draws) {
        std::vector<Node>& call = calls.emplace_back();
        for (const detail::Slot slot : plan.slotsOf(draw))
            call.push_back(detail::handleOf(nodes, slot));
    }
    return calls;
}

}  // namespace matc
