#include "cli/commands.h"
#include "inspect/inspection.h"

namespace matc::tool {

void addInspectCommand(Commands& commands) {
    auto [command, options] = commands.add(
        "inspect", "Show a material as it is resolved, and where each value came from", runInspect);
    command.add_option("FILE", options.input, "FILE, FILE#ID or stock:NAME")
        ->required()
        ->type_name("");
    addProjectOptions(command, options.project);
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

}  // namespace matc::tool
