#include "cli/commands.h"
#include "init/init.h"

namespace matc::tool {

void addInitCommand(Commands& commands) {
    auto [command, options] =
        commands.add("init", "Write a matc.yaml from what is found in a project", runInit);
    command.add_option("DIR", options.folder, "The project; by default the working folder")
        ->type_name("");
    addProjectOptions(command, options.project);
    command.add_flag("--force", options.force, "Replace an existing matc.yaml");
}

}  // namespace matc::tool
