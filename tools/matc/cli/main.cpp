#include <exception>

#include "cli/commands.h"
#include "common/console.h"
#include "common/exit_code.h"
#include "common/log.h"

namespace matc::tool {
namespace {

constexpr const char* kAbout =
    "Checks, previews and formats the .material files of cocos2d-x, Axmol and GamePlay3D.\n"
    "This is not Google Filament's matc, which compiles .mat files.";

void addCommands(Commands& commands) {
    // addValidateCommand(commands);

    // addPreviewCommand(commands);

    // addInspectCommand(commands);

    // addFmtCommand(commands);

    // addLspCommand(commands);

    addExplainCommand(commands);

    // addNewCommand(commands);

    // addInitCommand(commands);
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
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        const auto chosen = app.get_subcommands();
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
        return matc::tool::runCommandLine(argc, argv);
    } catch (const std::exception& error) {
        matc::tool::logError(error.what());
        return matc::tool::kExitFailure;
    }
}
