#include "cli/commands.h"
#include "fmt/fmt.h"

namespace matc::tool {

void addFmtCommand(Commands& commands) {
    auto [command, options] =
        commands.add("fmt", "Rewrite materials in the one layout that every engine parses", runFmt);
    command.add_option("PATH", options.paths, "Files and folders; none, or -, for standard input")
        ->type_name("");
    command.add_flag("--check", options.check, "Write nothing, and exit 1 if a file would change");
    command.add_flag("--diff", options.diff, "Write nothing, and print what would change");
    command
        .add_option("--stdin-filename", options.stdinName,
                    "The file that standard input stands for")
        ->type_name("FILE");
    addProjectOptions(command, options.project);
}

}  // namespace matc::tool
