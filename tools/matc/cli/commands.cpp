#include "cli/commands.h"

#include "base/paths.h"
#include "common/console.h"
#include "common/exit_code.h"
#include "common/log.h"
#include "common/wildcards.h"
#include "material/dialects.h"

namespace matc::tool {

CLI::App& Commands::addAction(const std::string& name, const std::string& summary,
                              std::function<int()> action) {
    CLI::App& command = *app_.add_subcommand(name, summary);
    const auto setColor = [](const std::string& when) {
        if (when != "auto") forceColor(when == "always");
    };
    command.add_option_function<std::string>("--color", setColor, "When to print in colour")
        ->check(CLI::IsMember({"auto", "always", "never"}))
        ->option_text("auto|always|never")
        ->group("Messages");
    command
        .add_flag_callback(
            "-q,--quiet", [] { setLogLevel(LogLevel::Warning); }, "Print only what is wrong")
        ->group("Messages");
    command
        .add_flag_callback(
            "-v,--verbose", [] { setLogLevel(LogLevel::Debug); }, "Say more of what is going on")
        ->group("Messages");
    actions_.emplace_back(&command, std::move(action));
    return command;
}

std::optional<int> Commands::runChosen() const {
    for (const auto& [command, action] : actions_) {
        if (command->parsed()) return action();
    }
    return std::nullopt;
}

CLI::Option* addDialectOption(CLI::App& command, const std::string& name,
                              std::optional<Dialect>& value, const std::string& help) {
    std::vector<std::pair<std::string, Dialect>> choices;
    for (const DialectInfo& info : dialects()) choices.emplace_back(info.name, info.dialect);
    return addChoice(command, name, value, choices, help);
}

CLI::Option* addInputs(CLI::App& command, const std::string& name, std::vector<std::string>& paths,
                       const std::string& help) {
    const auto store = [&paths](const auto& arguments) { paths = expandWildcards(arguments); };
    return command.add_option_function<std::vector<std::string>>(name, store, help)->type_name("");
}

CLI::Option* addInput(CLI::App& command, const std::string& name, std::string& path,
                      const std::string& help) {
    const auto store = [&path](const auto& argument) { path = expandWildcardsToOne(argument); };
    return command.add_option_function<std::string>(name, store, help)->type_name("");
}

void addRootOption(CLI::App& command, ProjectOptions& options, const std::string& help) {
    command.add_option("--root", options.roots, help)
        ->allow_extra_args(false)
        ->type_name("DIR")
        ->each([](const std::string& root) {
            if (!isFolder(absolutePath(root)))
                throw ToolError("--root: there is no folder '" + root + "'");
        });
}

void addVertexOption(CLI::App& command, ProjectOptions& options) {
    command.add_option("--vertex", options.vertex, "The vertex shader that fragment shaders get")
        ->type_name("FILE|BUILT-IN");
}

void addProjectOptions(CLI::App& command, ProjectOptions& options) {
    addRootOption(command, options, "A folder under which paths are looked up; repeat it for more");
    addDialectOption(command, "--target", options.target,
                     "The engine whose limits are warned about");
    addDialectOption(command, "--dialect", options.dialect,
                     "The conventions that materials follow; inferred by default");
}

}  // namespace matc::tool
