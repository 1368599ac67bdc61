#include "preview/output/run.h"

#include "base/paths.h"
#include "common/inputs.h"
#include "common/output_guard.h"
#include "common/process.h"
#include "preview/output/outlet.h"
#include "scenes/scene_file.h"

namespace matc::tool {

int runWithoutWindow(const PreviewOptions& options) {
    allowRestarts();
    OutputGuard guard;
    const Projects projects(options.project, guard.files());
    // A folder may hold several projects, which are found file by file.
    const Projects::Input input = isFolder(options.input)
                                      ? Projects::Input{absolutePath(options.input), nullptr}
                                      : openInput(projects, options.input);
    Outlet outlet(options, guard);
    if (isScenePath(input.url) && !isFolder(input.url)) {
        drawScene(input, options, outlet);
    } else {
        drawMaterials(projects, input, options, outlet);
    }
    return outlet.finish();
}

}  // namespace matc::tool
