#include "preview/output/run.h"

#include "common/files.h"
#include "preview/output/material_run.h"
#include "preview/output/scene_run.h"
#include "scene_file/scene_file.h"

namespace matc::tool {

int runWithoutWindow(const PreviewOptions& options) {
    const Projects projects(options.project);
    // A folder may hold several projects, which are found file by file.
    const Projects::Input input = isFolder(options.input)
                                      ? Projects::Input{absolutePath(options.input), nullptr}
                                      : projects.open(options.input);
    Outlet outlet(options);
    if (isScenePath(input.url) && !isFolder(input.url)) {
        drawScene(input, options, outlet);
    } else {
        drawMaterials(projects, input, options, outlet);
    }
    return outlet.finish();
}

}  // namespace matc::tool
