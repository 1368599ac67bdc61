#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <utility>

#include "preview/flight.h"
#include "window/ui/context.h"
#include "window/ui/desktop.h"

namespace matc::tool {
namespace {

constexpr float kDegreesPerPictureHeight = 220;
constexpr float kLookPerPictureHeight = 90;
constexpr float kZoomPerNotch = 1.12F;
constexpr float kSecondsPerNotch = 0.25F;
constexpr float kHurry = 4;
/// Less than this is a click.
constexpr float kDragPixels = 3;
/// The first frame after a rest comes long after the last.
constexpr float kLongestStep = 0.1F;

/// Right and up, in heights of the picture.
glm::vec2 draggedBy() {
    const ImGuiIO& io = ImGui::GetIO();
    const bool drags =
        ImGui::IsItemActive() && (!io.MouseDown[ImGuiMouseButton_Left] ||
                                  ImGui::IsMouseDragging(ImGuiMouseButton_Left, kDragPixels));
    return drags ? glm::vec2(io.MouseDelta.x, -io.MouseDelta.y) / ImGui::GetItemRectSize().y
                 : glm::vec2(0);
}

bool dragPans() {
    return !ImGui::GetIO().MouseDown[ImGuiMouseButton_Left] || ImGui::GetIO().KeyShift;
}

void orbitByMouse(Orbit& orbit, glm::vec2 drag, float notches, bool isFlat) {
    orbit.zoom = std::clamp(orbit.zoom * std::pow(kZoomPerNotch, notches), 0.05F, 50.0F);
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) orbit = {};
    if (drag == glm::vec2(0)) return;
    if (isFlat || dragPans()) {
        orbit.pan += 2.0F * drag / orbit.zoom;
    } else {
        orbit.yaw = std::remainder(orbit.yaw - drag.x * kDegreesPerPictureHeight, 360.0F);
        orbit.pitch = std::clamp(orbit.pitch - drag.y * kDegreesPerPictureHeight, -89.0F, 89.0F);
    }
}

/// Right, up and forward.
glm::vec3 heldDirection() {
    const auto held = [](int key, int other) {
        return Desktop::isHeld(key) || Desktop::isHeld(other) ? 1.0F : 0.0F;
    };
    return {held('D', kRightKey) - held('A', kLeftKey), held('E', 'E') - held('Q', 'Q'),
            held('W', kUpKey) - held('S', kDownKey)};
}

void fly(UiContext& ui, const WatchedScene& scene, glm::vec2 drag, float notches, glm::vec3 keys) {
    const ImGuiIO& io = ImGui::GetIO();
    View& view = ui.session.view;
    const Camera camera = scene.camera(ui.session.exhibit().pictureSize(), view);
    Flight flight = view.flight.value_or(flightFrom(camera));
    const glm::mat3 axes = axesOf(flight);
    keys *= std::min(io.DeltaTime, kLongestStep) * (io.KeyShift ? kHurry : 1);
    if (!hasPerspective(camera)) {
        const float height = 2 / camera.projection[1][1];
        flight.position += axes * glm::vec3(glm::vec2(keys.x, keys.z) - drag, 0) * height;
        flight.zoom =
            std::clamp(flight.zoom * std::pow(kZoomPerNotch, notches - 8 * keys.y), 0.01F, 100.0F);
    } else {
        const float speed = static_cast<float>(ui.speed) * scene.reach;
        glm::vec3 step(keys.x, 0, -keys.z - notches * kSecondsPerNotch);
        if (dragPans()) {
            step -= glm::vec3(2.0F * drag, 0);
        } else {
            flight.yaw = std::remainder(flight.yaw - drag.x * kLookPerPictureHeight, 360.0F);
            flight.pitch = std::clamp(flight.pitch + drag.y * kLookPerPictureHeight, -90.0F, 90.0F);
        }
        flight.position += (axes * step + glm::vec3(0, keys.y, 0)) * speed;
    }
    view.flight = flight;
    ui.session.exhibit().probe(std::nullopt, view);
}

void pickByClick(UiContext& ui) {
    const ImGuiIO& io = ImGui::GetIO();
    if (!ImGui::IsItemDeactivated() || !ImGui::IsMouseReleased(ImGuiMouseButton_Left) ||
        io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] >= kDragPixels * kDragPixels)
        return;
    const ImVec2 corner = ImGui::GetItemRectMin();
    const glm::vec2 point((io.MousePos.x - corner.x) * io.DisplayFramebufferScale.x,
                          (io.MousePos.y - corner.y) * io.DisplayFramebufferScale.y);
    if (const auto pixel = ui.session.exhibit().pixelUnder(point))
        ui.later([&session = ui.session, pixel] { session.pick(*pixel); });
}

}  // namespace

bool steer(UiContext& ui, bool takesKeys) {
    const ImGuiIO& io = ImGui::GetIO();
    Session& session = ui.session;
    pickByClick(ui);
    glm::vec2 drag = draggedBy();
    const float notches = ImGui::IsItemHovered() ? io.MouseWheel : 0;
    const bool hasLight = session.scene() == nullptr || session.scene()->isLevel();
    if (io.KeyCtrl && hasLight && drag != glm::vec2(0)) {
        const glm::vec2 turn = std::exchange(drag, glm::vec2(0)) * kDegreesPerPictureHeight;
        Lighting& light = session.view.lighting;
        light.azimuth = std::remainder(light.azimuth + turn.x, 360.0F);
        light.elevation = std::clamp(light.elevation + turn.y, -90.0F, 90.0F);
    }
    if (session.scene() == nullptr) {
        orbitByMouse(session.view.orbit, drag, notches,
                     session.workbench()->preview().mesh() == kSpriteMesh);
        return false;
    }
    takesKeys = takesKeys && !io.KeyCtrl && !io.KeySuper;
    if (takesKeys && Desktop::isPressed('C')) session.returnToOwnCamera();
    const glm::vec3 held = heldDirection();
    ui.keysAreOfShortcut = held != glm::vec3(0) && (ui.keysAreOfShortcut || !takesKeys);
    const glm::vec3 keys = ui.keysAreOfShortcut ? glm::vec3(0) : held;
    const WatchedScene* scene = session.scene()->scene();
    if (scene != nullptr && (drag != glm::vec2(0) || notches != 0 || keys != glm::vec3(0)))
        fly(ui, *scene, drag, notches, keys);
    return keys != glm::vec3(0);
}

}  // namespace matc::tool
