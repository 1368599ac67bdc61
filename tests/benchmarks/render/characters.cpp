#include "render/characters.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include <iterator>

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <numbers>

#include "render/workloads.h"
#include "support/gltf_writer.h"

namespace matc::bench {
namespace {

constexpr float kFullTurn = 2 * std::numbers::pi_v<float>;
constexpr float kBoneLength = 0.05F;

/// `phase` runs from 0 to 1 over the clip.
Characters::Key keyOf(int joint, float phase) {
    const float wave = std::sin(kFullTurn * phase + static_cast<float>(joint));
    const int arm = joint / 10;
    const float fan = joint % 10 == 0 ? kFullTurn * static_cast<float>(arm) / 5 : 0;
    return {{0, kBoneLength * (1 + 0.1F * wave), 0},
            glm::angleAxis(fan, glm::vec3(0, 0, 1)) *
                glm::angleAxis(0.5F * wave, glm::normalize(glm::vec3(1, 1, 3))),
            glm::vec3(1 + 0.03F * wave)};
}

/// Its lower corners follow the joint's parent too.
void addBox(Characters& crowd, int joint, const glm::mat4& bind) {
    const auto parent = static_cast<float>(std::max(Characters::parentOf(joint), 0));
    for (int face = 0; face < 6; ++face) {
        const float side = face < 3 ? 1 : -1;
        const glm::mat3 axes(1);
        const glm::vec3 normal = axes[face % 3] * side;
        const glm::vec3 right = axes[(face + 1) % 3] * side;
        const glm::vec3 up = axes[(face + 2) % 3];
        const std::size_t first = crowd.corners.size();
        for (const glm::vec2 at : {glm::vec2(-1, -1), {1, -1}, {1, 1}, {-1, 1}}) {
            const glm::vec3 point = (normal + right * at.x + up * at.y) * (kBoneLength * 0.6F);
            const float share = point.y < 0 ? 0.5F : 0;
            crowd.corners.push_back({bind * glm::vec4(point, 1),
                                     bind * glm::vec4(normal, 0),
                                     {joint, parent, 0, 0},
                                     {1 - share, share, 0, 0}});
        }
        for (const int corner : {0, 1, 2, 0, 2, 3})
            crowd.indices.push_back(static_cast<std::uint16_t>(first + corner));
    }
}

/// The floats of a vector or a matrix for each item.
std::vector<float> floatsOf(const auto& items, const auto& valueOf) {
    std::vector<float> floats;
    for (const auto& item : items) {
        const auto value = valueOf(item);
        std::copy_n(glm::value_ptr(value), sizeof value / sizeof(float),
                    std::back_inserter(floats));
    }
    return floats;
}

}  // namespace

Characters::Characters() : times(kKeys), keys(kKeys) {
    for (int key = 0; key < kKeys; ++key) {
        const float phase = static_cast<float>(key) / (kKeys - 1);
        times[key] = phase * static_cast<float>(kClipSeconds);
        for (int joint = 0; joint < kJoints; ++joint) keys[key][joint] = keyOf(joint, phase);
    }
    std::array<glm::mat4, kJoints> binds{};
    for (int joint = 0; joint < kJoints; ++joint) {
        const Key& key = keys[0][joint];
        binds[joint] =
            glm::translate(joint == 0 ? glm::mat4(1) : binds[parentOf(joint)], key.translation) *
            glm::mat4_cast(key.rotation);
        inverseBinds[joint] = glm::inverse(binds[joint]);
        addBox(*this, joint, binds[joint]);
    }
}

glm::vec3 Characters::position(int character, int frame) {
    const int row = character / 20;
    return {static_cast<float>(character % 20) - 9.5F + 0.002F * static_cast<float>(frame % 100),
            static_cast<float>(row) - 4.5F, 0};
}

Camera Characters::camera() {
    return Camera::perspective(45, static_cast<float>(kViewWidth) / kViewHeight, 1, 50)
        .lookingAt({0, 0, 19}, {0, 0, 0});
}

std::string Characters::glb() const {
    test::GltfWriter file;
    file.floats(3, floatsOf(corners, [](const Corner& each) { return each.position; }));
    file.floats(3, floatsOf(corners, [](const Corner& each) { return each.normal; }));
    const std::vector<float> joints =
        floatsOf(corners, [](const Corner& each) { return each.joints; });
    file.shorts(4, std::vector<std::uint16_t>(joints.begin(), joints.end()));
    file.floats(4, floatsOf(corners, [](const Corner& each) { return each.weights; }));
    file.shorts(1, indices);
    file.floats(16, floatsOf(inverseBinds, [](const glm::mat4& each) { return each; }));
    const int input = file.floats(1, times);

    std::vector<std::string> nodes;
    std::vector<std::string> samplers;
    std::vector<std::string> channels;
    std::vector<int> skin;
    for (int joint = 0; joint < kJoints; ++joint) {
        std::vector<int> children;
        for (int child = 0; child < kJoints; ++child) {
            if (parentOf(child) == joint) children.push_back(child);
        }
        nodes.push_back(fmt::format(R"({{"children": [{}]}})", fmt::join(children, ",")));
        skin.push_back(joint);
        const auto animate = [&](const char* path, int width, const auto& valueOf) {
            channels.push_back(
                fmt::format(R"({{"sampler": {}, "target": {{"node": {}, "path": "{}"}}}})",
                            samplers.size(), joint, path));
            const int output = file.floats(
                width, floatsOf(keys, [&](const auto& all) { return valueOf(all[joint]); }));
            samplers.push_back(fmt::format(R"({{"input": {}, "output": {}}})", input, output));
        };
        animate("translation", 3, [](const Key& key) { return key.translation; });
        animate("scale", 3, [](const Key& key) { return key.scale; });
        animate("rotation", 4, [](const Key& key) {
            return glm::vec4(key.rotation.x, key.rotation.y, key.rotation.z, key.rotation.w);
        });
    }
    return file.glb(fmt::format(
        R"("nodes": [{}, {{"mesh": 0, "skin": 0}}], "skins": [{{"joints": [{}], "inverseBindMatrices": 5}}],
           "meshes": [{{"primitives": [{{"indices": 4,
               "attributes": {{"POSITION": 0, "NORMAL": 1, "JOINTS_0": 2, "WEIGHTS_0": 3}}}}]}}],
           "animations": [{{"name": "wave", "samplers": [{}], "channels": [{}]}}])",
        fmt::join(nodes, ","), fmt::join(skin, ","), fmt::join(samplers, ","),
        fmt::join(channels, ",")));
}

}  // namespace matc::bench
