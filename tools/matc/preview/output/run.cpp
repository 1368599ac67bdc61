#include "preview/output/run.h"

#include "base/paths.h"
#include "common/exit_code.h"
#include "common/inputs.h"
#include "common/output_guard.h"
#include "common/process.h"
#include "headless/context.h"
#include "preview/output/outlet.h"
#include "preview/watched_scene.h"

namespace matc::tool {
namespace {

bool namesScene(const Projects::Input& input) {
    return isSceneOrLevel(input.url) && !isFolder(input.url);
}

bool wantsOnlyLivePage(const PreviewOptions& options) {
    return options.live && options.stats.empty() && options.reference.empty() &&
           options.pixels.empty();
}

bool hasOpenGl() {
    try {
        const HeadlessContext context;
        return true;
    } catch (const std::runtime_error&) {
        return false;
    }
}

void drawInput(const Projects& projects, const Projects::Input& input,
               const PreviewOptions& options, Outlet& outlet) {
    if (namesScene(input)) {
        drawScene(input, options, outlet);
    } else {
        drawMaterials(projects, input, options, outlet);
    }
}

int runOneWay(const PreviewOptions& options, decltype(drawInput)& way) {
    OutputGuard guard;
    const Projects projects(options.project, guard.files());
    // A folder may hold several projects, which are found file by file.
    const Projects::Input input = isFolder(options.input)
                                      ? Projects::Input{absolutePath(options.input), nullptr}
                                      : openInput(projects, options.input);
    Outlet outlet(options, guard);
    if (options.live && !outlet.wantsGallery())
        throw ToolError("--live makes a web page; name it with -o FILE.html");
    if (options.live && namesScene(input))
        throw ToolError("--live is for materials, and this is a scene");
    if (options.live && options.asPhone)
        throw ToolError("--as-phone is for still pictures; open a --live page on a real phone");
    if (options.live && options.asEngine)
        throw ToolError("--as-engine is for still pictures and the window; leave out --live");
    way(projects, input, options, outlet);
    return outlet.finish();
}

}  // namespace

int runWithoutWindow(PreviewOptions options) {
    allowRestarts();
    if (options.frames == 0 && Destination(options.output).isAnimation())
        options.frames = kUsualGifFrames;
    if (wantsOnlyLivePage(options) && !hasOpenGl()) return runWithoutOpenGl(options);
    return runOneWay(options, drawInput);
}

int runWithoutOpenGl(const PreviewOptions& options) {
    if (!wantsOnlyLivePage(options))
        throw ToolError("--compare, --pixel and --stats need OpenGL, and there is none here");
    return runOneWay(options, packMaterials);
}

}  // namespace matc::tool
