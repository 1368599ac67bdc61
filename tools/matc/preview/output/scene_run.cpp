#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/paths.h"
#include "base/report.h"
#include "base/text.h"
#include "common/console.h"
#include "common/exit_code.h"
#include "common/log.h"
#include "common/progress.h"
#include "preview/measures.h"
#include "preview/output/frames.h"
#include "preview/output/outlet.h"
#include "preview/output/run.h"
#include "preview/output/studio.h"
#include "preview/probe.h"
#include "preview/settings.h"
#include "preview/watched_scene.h"
#include "scenes/scene_file.h"
#include "shader/interface.h"

namespace matc::tool {
namespace {

void refuseOptionsOfOthers(const PreviewOptions& options, const Outlet& outlet, bool isLevel) {
    const std::pair<bool, const char*> uses[] = {
        {!isLevel && options.technique.has_value(), "--technique"},
        {!options.mesh.empty(), "--mesh"},
        {!options.image.empty(), "--image"},
        {options.sheet, "--sheet"},
        {outlet.wantsGallery(), "a gallery"},
        {!isLevel && !options.overrides.empty(), "--set"},
        {!isLevel && options.turntable, "--turntable"},
        {!isLevel && options.view.orbit != Orbit{}, "a camera option"},
        {!isLevel && options.view.backdrop != View{}.backdrop, "--backdrop"},
    };
    for (const auto& [used, name] : uses) {
        if (used) {
            throw ToolError(fmt::format("{} is for materials, and this is a {}", name,
                                        isLevel ? "level or a model" : "scene"));
        }
    }
    if (!isLevel && !options.clip.empty())
        throw ToolError(
            "--clip is for levels and models; in a scene, give the node an 'animation'");
}

void logWhatIsMadeUp(const WatchedScene& scene, const View& view) {
    if (view.flight) logInfo(fmt::format("the camera is the one in {}", kPreviewSettingsName));
    if (!scene.level) return;
    if (view.lighting != Lighting{})
        logInfo(fmt::format("the stand-in light is the one in {}", kPreviewSettingsName));
    for (const StandIn& standIn : scene.level->standIns()) {
        if (standIn.name != "camera" || !view.flight)
            logInfo(printable(
                fmt::format("stand-in for {}: {}", standIn.name, describeStandIn(standIn))));
    }
}

Diagnostic blankScene(const SceneView& view, const std::string& file) {
    const bool isFlat = view.cameras.front().projection == SceneCamera::Projection::Pixels;
    return makeDiagnostic(
        rules::kIdlePass, spanOfFile(file), "nothing in this scene changes a pixel",
        isFlat
            ? "a unit is one pixel, from the bottom left; for meshes, add 'camera: {}'"
            : "look at where the camera points, at the lights, and for an opacity or a scale of 0");
}

UniformTypes uniformsOfScene(const Assets& assets, const LoadedScene& scene) {
    std::set<const MaterialUse*> uses;
    for (const Wearer& wearer : scene.wearers) uses.insert(wearer.use);
    for (const SceneFilter& filter : scene.filters) uses.insert(filter.use);
    uses.erase(nullptr);
    UniformTypes types;
    for (const MaterialUse* use : uses) {
        for (const Technique& technique : use->material.techniques) {
            for (const Pass& pass : technique.passes) {
                const auto source = buildProgramSource(assets, use->material,
                                                       cascade(use->material, technique, pass),
                                                       {.extraDefines = use->options.defines});
                if (!source) continue;
                for (const Declaration& uniform :
                     describeProgram(source->vertex, source->fragment).uniforms) {
                    if (uniform.used) types.emplace(uniform.name, uniform.type);
                }
            }
        }
    }
    return types;
}

}  // namespace

void drawScene(const Projects::Input& input, const PreviewOptions& options, Outlet& outlet) {
    refuseOptionsOfOthers(options, outlet, isLevelPath(input.url));
    outlet.report(input.project->config.diagnostics);
    const Project project = projectOfScene(*input.project, input.url);
    const Assets& assets = project.assets;
    const HeadlessContext context({.api = options.api});
    Renderer renderer = makeRenderer(context, assets);
    Watchdog watchdog(options.limits);
    const SceneLoader loader(project, input.url, options);
    std::optional<PhoneTwin> phone;
    if (options.asPhone) phone.emplace(renderer, assets);
    if (phone && !phone->hasHalfFloats()) logWarning(kNoHalfFloats);
    const WatchedScene scene = loader.load(watchdog, renderer);
    const Checked<LoadedScene>& loadedScene = scene.loadedScene;
    outlet.report(loadedScene.diagnostics());
    if (!loadedScene) return;
    if (phone) outlet.report(phone->show(loader, watchdog));
    const PreviewSettings settings(project);
    outlet.report(settings.diagnostics());
    const View start = options.viewFrom(settings.viewpointOf(input.url));
    logWhatIsMadeUp(scene, start);
    const std::string_view file = fileNameOf(input.url);
    PictureName name{.stem = std::string(withoutExtension(file))};
    Frames course(options);
    if (options.sweep) course.fitSweep(uniformsOfScene(assets, loadedScene.value()));
    outlet.addInput(assets, input.url);
    outlet.plan({name.stem});

    const RenderTarget canvas = makeCanvas(renderer, options.size.value_or(loadedScene->view.size),
                                           loadedScene->view.samples);
    const Subject subject = scene.subject(renderer);
    if (start.mode == ViewMode::Varying) {
        requireVarying(start, watchdog.watch(scene.suspect,
                                             [&] { return listVaryings(subject, canvas, start); }));
    }
    for (const glm::ivec2 pixel : options.pixels) {
        write(Stream::Out, describePixel(watchdog.watch(scene.suspect, [&] {
                  return probePixel(subject, canvas, start, pixel);
              })));
    }
    const int frames = std::max(options.frames, 1);
    Progress progress("drawing", frames);
    const glm::vec4& clear = loadedScene->view.clearColor;
    bool isBlank =
        !phone && start.mode == ViewMode::Color && (loadedScene->hasDrawables || scene.level);
    for (int frame = 0; frame < frames; ++frame) {
        const View view = course.viewOf(start, frame, options.turntable);
        const Image image = watchdog.watch(scene.suspect, [&] {
            outlet.count(scene.draw(renderer, canvas, view));
            return readWithPhone(renderer, canvas, phone, view);
        });
        outlet.report(renderer.takeDiagnostics());

        isBlank = isBlank && (!loadedScene->hasDrawables ||
                              isPlainColor(image.pixels, glm::vec3(clear) * clear.a));
        if (options.frames > 0) name.frame = frame;
        outlet.takeForFile(name, image);
        outlet.takeForFolder(name, image);
        progress.advance();
    }
    if (isBlank) outlet.report({blankScene(loadedScene->view, input.url)});
}

}  // namespace matc::tool
