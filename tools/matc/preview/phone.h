#pragma once

#include <optional>
#include <string_view>

#include "base/report.h"
#include "image/image.h"
#include "matc/render/renderer.h"
#include "preview/material_preview.h"
#include "preview/watched_scene.h"
#include "render/imitation.h"

// The second picture of --as-phone.
namespace matc::tool {

inline constexpr std::string_view kNoHalfFloats =
    "this driver computes mediump in 32 bits, so the phone's picture does not show lost precision";

/// A material or a scene, loaded once more and drawn as on a phone.
class PhoneTwin {
public:
    /// The renderer outlives this, and imitates a desktop between these calls.
    PhoneTwin(Renderer& renderer, Assets assets);
    ~PhoneTwin();
    PhoneTwin(const PhoneTwin&) = delete;
    PhoneTwin& operator=(const PhoneTwin&) = delete;

    /// Whether the driver really computes `mediump` in 16 bits.
    [[nodiscard]] bool hasHalfFloats() const { return hasHalfFloats_; }

    /// Both return the errors, after which the picture is black.
    [[nodiscard]] Diagnostics show(const Material& material, const Setup& setup);
    [[nodiscard]] Diagnostics show(const SceneLoader& loader, Watchdog& watchdog);
    void play(const std::string& clip) {
        if (scene_ && scene_->loadedScene) scene_->play(clip);
    }
    void showNothing() { preview_.reset(); }

    void draw(const RenderTarget& target, const View& view);
    /// Of its picture.
    [[nodiscard]] std::string_view label() const;

private:
    Diagnostics keepErrors(Diagnostics found);

    Renderer& renderer_;
    Assets assets_;
    bool hasHalfFloats_ = false;
    bool failed_ = false;
    std::optional<MaterialPreview> preview_;
    std::optional<WatchedScene> scene_;
};

/// Two pictures of one size, the desktop's on the left, each with a label if there is room.
[[nodiscard]] Image besideDesktop(const Image& desktop, const Image& phone, std::string_view label);

}  // namespace matc::tool
