#include <algorithm>
#include <cmath>

#include "matc/content/model.h"
#include "render/characters.h"
#include "render/gl_painter.h"
#include "render/matc_painter.h"

namespace matc::bench {
namespace {

/// Instances of a glTF model, which wear `stock:lit`.
class ModelCharacterPainter final : public MatcPainter {
public:
    explicit ModelCharacterPainter(const Crowd& crowd) : MatcPainter(crowd, true) {
        const auto files = std::make_shared<MemoryFiles>();
        files->write("/character.glb", Characters().glb());
        const Model model = loadModel(renderer, Assets({.files = files}), "/character.glb").value();
        const LoadedMaterial lit = renderer.loadMaterial("stock:lit").value();
        scene_.addLight({.direction = Characters::sunDirection()});
        scene_.addLight({.kind = LightKind::Ambient, .intensity = Characters::kAmbient});
        crowd_.reserve(Characters::kCount);
        for (int i = 0; i < Characters::kCount; ++i) {
            const ModelInstance character = model.addTo(scene_);
            character.setMaterial(0, lit);
            character.play("wave");
            character.advance(Characters::startTime(i));
            crowd_.emplace_back(character, character.root());
        }
    }

private:
    void draw(int frame) override {
        for (int i = 0; i < Characters::kCount; ++i) {
            const auto& [character, root] = crowd_[i];
            root.setPosition3D(Characters::position(i, frame));
            character.advance(frame == 0 ? 0 : Characters::kFrameSeconds);
        }
        renderer.draw(scene_, camera_, options);
    }

    Scene scene_;
    Camera camera_ = Characters::camera();
    std::vector<std::pair<ModelInstance, Node>> crowd_;
};

constexpr const char* kCharacterVertexShader = R"(#version 330 core
    uniform mat4 u_matrix, u_world, u_joints[50];
    in vec4 a_position, a_joints, a_weights;
    in vec3 a_normal;
    out vec3 v_position, v_normal;
    void main() {
        mat4 skin = u_joints[int(a_joints.x)] * a_weights.x + u_joints[int(a_joints.y)] * a_weights.y +
                    u_joints[int(a_joints.z)] * a_weights.z + u_joints[int(a_joints.w)] * a_weights.w;
        v_position = (u_world * (skin * a_position)).xyz;
        v_normal = normalize(mat3(skin) * a_normal);
        gl_Position = u_matrix * vec4(v_position, 1.0);
    })";

/// What `stock:lit` comes to under one sun.
constexpr const char* kCharacterFragmentShader = R"(#version 330 core
    uniform vec3 u_toSun, u_eye;
    uniform float u_ambient;
    in vec3 v_position, v_normal;
    out vec4 color;
    void main() {
        vec3 normal = normalize(v_normal);
        float lit = max(dot(normal, u_toSun), 0.0);
        float shine = pow(max(dot(normal, normalize(u_toSun + normalize(u_eye - v_position))), 0.0), 64.0);
        vec3 light = pow(vec3(0.9, 0.36, 0.24), vec3(2.2)) * (u_ambient * (0.6 + 0.4 * normal.y) + lit) +
                     pow(0.9, 2.2) * lit * shine;
        light = min(light, 0.6) + 0.4 * (1.0 - exp(-max(light - 0.6, 0.0) / 0.4));
        color = vec4(pow(light, vec3(1.0 / 2.2)), 1.0);
    })";

/// For each character: one search for its keys, a pose by GLM, two uniforms and a draw.
class GlCharacterPainter final : public GlPainter {
public:
    GlCharacterPainter() : GlPainter(kCharacterVertexShader, kCharacterFragmentShader, true) {
        using Corner = Characters::Corner;
        fillBuffer(GL_ARRAY_BUFFER, crowd_.corners);
        fillBuffer(GL_ELEMENT_ARRAY_BUFFER, crowd_.indices);
        feed(PositionAt, 3, GL_FLOAT, sizeof(Corner), offsetof(Corner, position));
        feed(NormalAt, 3, GL_FLOAT, sizeof(Corner), offsetof(Corner, normal));
        feed(JointsAt, 4, GL_FLOAT, sizeof(Corner), offsetof(Corner, joints));
        feed(WeightsAt, 4, GL_FLOAT, sizeof(Corner), offsetof(Corner, weights));
        glEnable(GL_DEPTH_TEST);
        glEnable(GL_CULL_FACE);
        const Camera camera = Characters::camera();
        setMatrix(camera.projection * camera.view);
        glUniform3fv(locationOf("u_toSun"), 1, glm::value_ptr(-Characters::sunDirection()));
        glUniform3fv(locationOf("u_eye"), 1, glm::value_ptr(glm::inverse(camera.view)[3]));
        glUniform1f(locationOf("u_ambient"), Characters::kAmbient);
    }

    void paint(int frame) override {
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
        for (int i = 0; i < Characters::kCount; ++i) {
            const double time = Characters::startTime(i) + frame * Characters::kFrameSeconds;
            pose(static_cast<float>(std::fmod(time, Characters::kClipSeconds)));
            glm::mat4 world(1);
            world[3] = {Characters::position(i, frame), 1};
            glUniformMatrix4fv(worldAt_, 1, GL_FALSE, glm::value_ptr(world));
            glUniformMatrix4fv(jointsAt_, Characters::kJoints, GL_FALSE,
                               glm::value_ptr(palette_[0]));
            glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(crowd_.indices.size()),
                           GL_UNSIGNED_SHORT, nullptr);
        }
    }

private:
    void pose(float time) {
        const std::vector<float>& times = crowd_.times;
        const auto next = std::upper_bound(times.begin(), times.end() - 1, time) - times.begin();
        const float part = (time - times[next - 1]) / (times[next] - times[next - 1]);
        for (int joint = 0; joint < Characters::kJoints; ++joint) {
            const Characters::Key& from = crowd_.keys[next - 1][joint];
            const Characters::Key& to = crowd_.keys[next][joint];
            glm::mat4 local = glm::mat4_cast(glm::slerp(from.rotation, to.rotation, part));
            const glm::vec3 scale = glm::mix(from.scale, to.scale, part);
            for (int axis = 0; axis < 3; ++axis) local[axis] *= scale[axis];
            local[3] = {glm::mix(from.translation, to.translation, part), 1};
            const int parent = Characters::parentOf(joint);
            worlds_[joint] = parent < 0 ? local : worlds_[parent] * local;
            palette_[joint] = worlds_[joint] * crowd_.inverseBinds[joint];
        }
    }

    Characters crowd_;
    std::array<glm::mat4, Characters::kJoints> worlds_{};
    std::array<glm::mat4, Characters::kJoints> palette_{};
    GLint worldAt_ = locationOf("u_world");
    GLint jointsAt_ = locationOf("u_joints");
};

}  // namespace

PainterPtr paintModelCharacters(const Crowd& crowd) {
    return std::make_unique<ModelCharacterPainter>(crowd);
}

PainterPtr paintGlCharacters(const Crowd& /*unused*/) {
    return std::make_unique<GlCharacterPainter>();
}

}  // namespace matc::bench
