#include <exception>
#include <span>
#include <sstream>

#include "base/paths.h"
#include "base/text.h"
#include "cli/commands.h"
#include "common/console.h"
#include "common/exit_code.h"
#include "common/log.h"
#include "common/process.h"
#include "matc/material/file_system.h"

namespace matc::tool {
namespace {

constexpr const char* kAbout =
    "Checks, previews and formats the .material files of cocos2d-x, Axmol and GamePlay3D.\n"
    "This is not Google Filament's matc, which compiles .mat files.";

/// What someone who named no command probably wants; empty if there is no telling.
std::string adviceWithoutCommand(CLI::App& app, std::span<char*> arguments) {
    for (const std::string_view argument : arguments) {
        if (extensionOf(argument) == ".mat") {
            return quote(argument) + " is for Google Filament's matc, which is another program";
        }
    }
    if (arguments.empty() || *arguments[0] == '-') return {};
    std::vector<std::string_view> names;
    for (const CLI::App* command : app.get_subcommands({})) names.emplace_back(command->get_name());
    std::string meant(nearest(arguments[0], names).value_or(""));
    if (meant.empty() && diskFiles()->revision(arguments[0])) {
        meant = std::string("matc validate ") + arguments[0];
    }
    return quote(arguments[0]) + " is not a command; " +
           (meant.empty() ? "write " + listOf(names) : "did you mean " + quote(meant) + "?");
}

int runCommandLine(int argc, char** argv) {
    CLI::App app(kAbout, "matc");
    app.set_version_flag("--version", std::string("matc " MATC_VERSION "\n") + kAbout);
    app.require_subcommand(0, 1);
    app.footer(
        "Exit code: 0 when fine, 1 for errors in the input, 2 for a wrong call or a failure of "
        "matc.");
    Commands commands(app);
    addCommands(commands);

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        std::ostringstream answer;
        const int exitCode = app.exit(request, answer);
        write(Stream::Out, answer.str());
        return exitCode;
    } catch (const CLI::ParseError& error) {
        const auto chosen = app.get_subcommands();
        if (chosen.empty()) {
            const std::string advice = adviceWithoutCommand(app, std::span(argv, argc).subspan(1));
            if (!advice.empty()) throw ToolError(advice);
        }
        const std::string name = chosen.empty() ? "" : chosen.front()->get_name() + " ";
        throw ToolError(std::string(error.what()) + "; see 'matc " + name + "--help'");
    }
    if (const auto exitCode = commands.runChosen()) return *exitCode;
    write(Stream::Err, app.help());
    return kExitFailure;
}

}  // namespace
}  // namespace matc::tool

int main(int argc, char** argv) {
    try {
        matc::tool::prepareConsole();
        matc::tool::rememberCommandLine(argv);
        return matc::tool::runCommandLine(argc, argv);
    } catch (const std::exception& error) {
        matc::tool::logError(error.what());
        return matc::tool::kExitFailure;
    }
}
