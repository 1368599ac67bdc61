#include "cli/commands.h"
#include "explain/explain.h"

namespace matc::tool {

void addExplainCommand(Commands& commands) {
    auto [command, options] =
        commands.add("explain", "Explain a rule, or list them all", runExplain);
    command.add_option("RULE", options.rule, "A name from a diagnostic")->type_name("");
    command.add_flag("--markdown", options.markdown, "Print as Markdown");
}

}  // namespace matc::tool
