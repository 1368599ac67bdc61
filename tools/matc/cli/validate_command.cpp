#include "cli/commands.h"
#include "validate/validate.h"

namespace matc::tool {

void addValidateCommand(Commands& commands) {
    auto [command, options] =
        commands.add("validate", "Find the mistakes in materials, without a GPU", runValidate);
    command.add_option("PATH", options.paths, "Files and folders; - is standard input")
        ->required()
        ->type_name("");
    addProjectOptions(command, options.project);
    addChoice<ReportFormat>(command, "--format", options.format,
                            {{"human", ReportFormat::Human},
                             {"gcc", ReportFormat::Gcc},
                             {"json", ReportFormat::Json},
                             {"sarif", ReportFormat::Sarif}},
                            "How diagnostics are printed");
    command.add_flag("--fix", options.fix, "Apply the safe fixes");
    command.add_flag("--diff", options.diff, "Show what --fix would change, and change nothing");
    command.add_flag("--strict", options.strict, "Fail on warnings too");
    command.add_flag("--notes", options.notes, "Also show what the game's code may supply");
    command.add_flag("--watch", options.watch, "Check again whenever a file changes");
    command.add_flag_callback(
        "--no-mobile", [&mobile = options.project.mobile] { mobile = false; },
        "Do not compile shaders as a phone would");
    command.add_flag("--force-exclude", options.forceExclude,
                     "Apply matc.yaml's excludes to named files too");
    command
        .add_option("--stdin-filename", options.stdinName,
                    "The file that standard input stands for")
        ->type_name("FILE");
}

}  // namespace matc::tool
