#include "window/exhibit.h"

#include <glad/gl.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <thread>
#include <utility>

#include "base/paths.h"
#include "common/exit_code.h"
#include "project/game_code.h"

namespace matc::tool {
namespace {

constexpr int kWindowSamples = 4;
/// An editor may empty or rename the file a moment before it writes the new one.
constexpr std::chrono::milliseconds kSaveDuration{15};

Project projectOver(Project project, std::shared_ptr<const FileSystem> files) {
    project.assets = assetsOver(project.assets, std::move(files));
    return project;
}

}  // namespace

bool isImagePath(std::string_view path) {
    constexpr auto kExtensions = std::to_array<std::string_view>(
        {".png", ".jpg", ".jpeg", ".tga", ".dds", ".bmp", ".pvr", ".ktx", ".webp"});
    return std::ranges::count(kExtensions, extensionOf(path)) > 0;
}

Assets assetsOver(const Assets& assets, std::shared_ptr<const FileSystem> files) {
    AssetsOptions options = assets.options();
    options.files = std::move(files);
    return Assets(std::move(options));
}

Exhibit::Exhibit(std::string path, const Project& project, const RendererOptions& gl,
                 Watchdog& watchdog)
    : path_(std::move(path)),
      project_(projectOver(project, withStringShaders(unsaved_))),
      renderer_(valueOrThrow(Renderer::create(project_.assets, gl))),
      finishGl_(gl.loadGl("glFinish")),
      watchdog_(watchdog) {
    (void)watched_->revision(joinPath(project_.folder, kConfigName));
}

Exhibit::Refresh Exhibit::refresh() {
    std::vector<std::string> changed = watched_->takeChanges();
    if (changed.empty()) return Refresh::Nothing;
    std::this_thread::sleep_for(kSaveDuration);
    for (std::string& path : watched_->takeChanges()) changed.push_back(std::move(path));
    if (std::ranges::count(changed, kConfigName, fileNameOf) > 0) return Refresh::ProjectChanged;
    reload(changed);
    return Refresh::Reloaded;
}

void Exhibit::setDiagnostics(Diagnostics found, bool stale) {
    placeInCode(assets().files(), found);
    append(found, project_.config.diagnostics);
    // What keeps the picture from being drawn is shown whatever matc.yaml says of its rule.
    Diagnostics configured = found;
    project_.config.applySeverities(configured);
    if (!stale || hasErrors(configured)) found = std::move(configured);
    std::erase_if(found, [](const Diagnostic& one) { return one.severity == Severity::Note; });
    sortAndMerge(found);
    std::ranges::stable_sort(found, std::greater{}, &Diagnostic::severity);
    diagnostics_ = std::move(found);
    stale_ = stale;
}

void Exhibit::showAsPhone(bool shown) {
    if (shown == phone_.has_value()) return;
    phone_.reset();
    phoneTarget_ = {};
    if (shown) phone_.emplace(renderer_, assets());
    reload({});
}

void Exhibit::update(const View& view, glm::ivec2 size) {
    if (phone_) size.x /= 2;
    size = glm::max(fit(size), 1);
    if (!target_ || size != glm::ivec2(target_.width(), target_.height())) {
        target_ = valueOrThrow(
            renderer_.makeTarget({.width = size.x, .height = size.y, .samples = kWindowSamples}));
        phoneTarget_ = {};
        drawnView_.reset();
        probed_.reset();
    }
    if (drawnView_ == view) return;
    Diagnostics found;
    if (phone_ && !phoneTarget_) {
        phoneTarget_ = valueOrThrow(
            renderer_.makeTarget({.width = size.x, .height = size.y, .samples = kWindowSamples}));
    }
    if (phone_ && std::exchange(phoneIsBehind_, false)) found = showOn(*phone_);
    watched([&] {
        statistics_ = draw(target_, view);
        if (phone_) phone_->draw(phoneTarget_, view);
        // Or a runaway shader would block some later call, which nobody watches.
        reinterpret_cast<PFNGLFINISHPROC>(finishGl_)();
    });
    append(found, renderer_.takeDiagnostics());
    if (!found.empty()) {
        append(found, diagnostics_);
        setDiagnostics(std::move(found), stale_);
    }
    drawnView_ = view;
}

void Exhibit::present(const View& view, const PixelRect& place, glm::ivec2 windowSize) {
    update(view, {place.width, place.height});
    Scene scene;
    const int width = target_.width();
    glm::ivec2 at{place.x + (place.width - (phone_ ? 2 * width : width)) / 2,
                  place.y + (place.height - target_.height()) / 2};
    pictureCorner_ = {at.x - place.x, place.y + place.height - at.y - target_.height()};
    for (const RenderTarget& picture : {target_, phoneTarget_}) {
        if (picture)
            scene.addSprite({.texture = picture.texture(), .position = at}).setAnchor({0, 0});
        at.x += width;
    }
    renderer_.draw(scene, Camera::pixels(windowSize.x, windowSize.y),
                   {.clear = Clear{.color = glm::vec4(0, 0, 0, 1)}});
}

std::optional<glm::ivec2> Exhibit::pixelUnder(glm::ivec2 point) const {
    const glm::ivec2 at = point - pictureCorner_;
    if (!target_ || std::min(at.x, at.y) < 0 || at.x >= target_.width() || at.y >= target_.height())
        return std::nullopt;
    return at;
}

void Exhibit::probe(std::optional<glm::ivec2> pixel, const View& view) {
    probed_.reset();
    const std::optional<Subject> shown = subject();
    if (!pixel || !shown || !target_) return;
    probed_ = watched([&] { return probePixel(*shown, target_, view, *pixel); });
    probedView_ = view;
    drawnView_.reset();
}

bool Exhibit::probeAgain(const View& view) {
    if (!probed_ || probedView_ == view) return false;
    probe(probed_->at, view);
    return true;
}

std::set<std::string> Exhibit::varyings(const View& view) {
    const std::optional<Subject> shown = subject();
    if (!shown || !target_) return {};
    drawnView_.reset();
    return watched([&] { return listVaryings(*shown, target_, view); });
}

Pixels Exhibit::snapshot(const View& view, glm::ivec2 size) {
    update(view, size);
    Pixels own = renderer_.readPixels(target_);
    if (!phone_) return own;
    Image both = besideDesktop({own.width, own.height, std::move(own.rgba)},
                               {own.width, own.height, renderer_.readPixels(phoneTarget_).rgba},
                               phone_->label());
    return {both.width, both.height, std::move(both.pixels)};
}

}  // namespace matc::tool
