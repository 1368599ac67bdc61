// The flags of each subcommand but `preview` and `review`, whose many have a file of their own.

#include "cli/commands.h"
#include "deps/deps.h"
#include "explain/explain.h"
#include "fmt/fmt.h"
#include "init/init.h"
#include "inspect/inspection.h"
#include "lsp/lsp.h"
#include "new/new.h"
#include "port/port.h"
#include "rename/rename.h"
#include "validate/validate.h"

namespace matc::tool {
namespace {

void addStdinNameOption(CLI::App& command, std::string& name) {
    command.add_option("--stdin-filename", name, "The file that standard input stands for")
        ->type_name("FILE");
}

void addValidateCommand(Commands& commands) {
    auto [command, options] = commands.add(
        "validate", "Find the mistakes in materials and shaders, without a GPU", runValidate);
    addInputs(command, "PATH", options.paths, "Files and folders; - is standard input")->required();
    addProjectOptions(command, options.project);
    addVertexOption(command, options.project);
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
        "Leave out what fails only on a phone");
    command.add_flag("--force-exclude", options.forceExclude,
                     "Apply matc.yaml's excludes to named files too");
    addStdinNameOption(command, options.stdinName);
}

void addInspectCommand(Commands& commands) {
    auto [command, options] = commands.add(
        "inspect", "Show a material or a shader as it is resolved, and where each value came from",
        runInspect);
    addInput(command, "FILE", options.input, "FILE, FILE#ID or stock:NAME")->required();
    addProjectOptions(command, options.project);
    addVertexOption(command, options.project);
    addChoice<InspectFormat>(command, "--format", options.format,
                             {{"text", InspectFormat::Text},
                              {"yaml", InspectFormat::Yaml},
                              {"json", InspectFormat::Json}},
                             "How to print it (default: text)");
    CLI::Option* properties = command.add_flag("--properties", options.properties,
                                               "Show the Properties tree, after inheritance");
    command.add_flag("--glsl", options.glsl, "Show the GLSL that is compiled")
        ->excludes(properties);
}

void addFmtCommand(Commands& commands) {
    auto [command, options] =
        commands.add("fmt", "Rewrite materials in the one layout that every engine parses", runFmt);
    addInputs(command, "PATH", options.paths, "Files and folders; none, or -, for standard input");
    command.add_flag("--check", options.check, "Write nothing, and exit 1 if a file would change");
    command.add_flag("--diff", options.diff, "Write nothing, and print what would change");
    addStdinNameOption(command, options.stdinName);
    addProjectOptions(command, options.project);
}

void addDepsCommand(Commands& commands) {
    auto [command, options] = commands.add(
        "deps", "Show what materials cost, who uses a file, and what nothing names", runDeps);
    addInput(command, "PATH", options.path, "A folder or a file; by default the working folder");
    command.add_option("--users", options.users, "Show who uses this file or material")
        ->type_name("FILE[#ID]");
    command.add_flag("--unused", options.unused, "Show the shaders and images that nothing names");
    addChoice<DepsFormat>(command, "--format", options.format,
                          {{"text", DepsFormat::Text}, {"json", DepsFormat::Json}},
                          "How to print it (default: text)");
    addProjectOptions(command, options.project);
}

void addRenameCommand(Commands& commands) {
    auto [command, options] = commands.add(
        "rename", "Rename a uniform, a material or a file wherever the game names it", runRename);
    command
        .add_option(
            "OLD", options.oldName,
            "NAME, FILE or FILE#NAME; uniform:, material: or file: before it settles a doubt")
        ->required()
        ->type_name("");
    command.add_option("NEW", options.newName, "The new name, or a file's new path")
        ->required()
        ->type_name("");
    command.add_flag("--diff", options.diff, "Write nothing, and print what would change");
    command.add_flag("--force", options.force, "Go on although some use cannot be rewritten");
    addProjectOptions(command, options.project);
}

void addLspCommand(Commands& commands) {
    auto [command, options] =
        commands.add("lsp", "Serve an editor, over standard input and output", runLsp);
    addProjectOptions(command, options.project);
    command.add_flag("--stdio")->description("Accepted because editors pass it");
    command.add_option("--clientProcessId", options.clientProcessId, "End when this process has")
        ->check(CLI::PositiveNumber)
        ->option_text("PID");
}

void addExplainCommand(Commands& commands) {
    auto [command, options] =
        commands.add("explain", "Explain a rule, or list them all", runExplain);
    command.add_option("RULE", options.rule, "A name from a diagnostic")->type_name("");
    command.add_flag("--markdown", options.markdown, "Print as Markdown");
}

void addNewCommand(Commands& commands) {
    auto [command, options] = commands.add("new", "Write a new material, with its shaders", runNew);
    command.add_option("NAME", options.name, "The material's name, after its folder if any")
        ->required()
        ->type_name("");
    CLI::Option* from = command
                            .add_option("--from", options.from,
                                        "The stock material to start from: " + listStockMaterials())
                            ->type_name("STOCK");
    command.add_flag("--sprite", options.sprite, "Write the starter for a sprite, not for a mesh")
        ->excludes(from);
    addDialectOption(command, "--target", options.project.target,
                     "The engine to write it for; by default the project's");
    addRootOption(command, options.project, "The game's resource folder; inferred by default");
}

void addPortCommand(Commands& commands) {
#ifdef __EMSCRIPTEN__
    const auto run = runPortWithoutOpenGl;
#else
    const auto run = runPort;
#endif
    auto [command, options] =
        commands.add("port", "Convert materials and shaders for another engine, and prove it", run);
    addInputs(command, "PATH", options.paths, "Materials, shaders, folders or stock:NAME")
        ->required();
    addDialectOption(command, "--to", options.engine, "The engine to convert them for")->required();
    command.add_option("-o,--output", options.output, "The folder that gets the results")
        ->type_name("DIR")
        ->required();
    command.add_flag("--force", options.force, "Replace files in that folder that differ");
    addProjectOptions(command, options.project);
    addVertexOption(command, options.project);
}

void addInitCommand(Commands& commands) {
    auto [command, options] =
        commands.add("init", "Write a matc.yaml from what is found in a project", runInit);
    command.add_option("DIR", options.folder, "The project; by default the working folder")
        ->type_name("");
    addProjectOptions(command, options.project);
    command.add_flag("--force", options.force, "Replace an existing matc.yaml");
}

}  // namespace

void addCommands(Commands& commands) {
    addValidateCommand(commands);
    addPreviewCommand(commands);
    addReviewCommand(commands);
    addInspectCommand(commands);
    addFmtCommand(commands);
    addDepsCommand(commands);
    addRenameCommand(commands);
    addLspCommand(commands);
    addExplainCommand(commands);
    addNewCommand(commands);
    addInitCommand(commands);
    addPortCommand(commands);
}

}  // namespace matc::tool
