#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "project/config.h"

namespace matc::tool {

/// The subcommands of the program.
class Commands {
public:
    explicit Commands(CLI::App& app) : app_(app) {}

    template <class Options>
    struct Added {
        CLI::App& command;
        Options& options;  ///< What the command's flags fill in, and `run` is given.
    };

    /// Adds a subcommand, with the flags that all have. `run` returns the exit code.
    template <class Options>
    Added<Options> add(const std::string& name, const std::string& summary,
                       int (*run)(const Options&)) {
        auto options = std::make_shared<Options>();
        return {addAction(name, summary, [run, options] { return run(*options); }), *options};
    }

    /// Runs the subcommand that was parsed; nothing if none was.
    [[nodiscard]] std::optional<int> runChosen() const;

private:
    CLI::App& addAction(const std::string& name, const std::string& summary,
                        std::function<int()> action);

    CLI::App& app_;
    std::vector<std::pair<const CLI::App*, std::function<int()>>> actions_;
};

/// The arguments that name a command's inputs, with their wildcards expanded.
CLI::Option* addInputs(CLI::App& command, const std::string& name, std::vector<std::string>& paths,
                       const std::string& help);
CLI::Option* addInput(CLI::App& command, const std::string& name, std::string& path,
                      const std::string& help);

void addRootOption(CLI::App& command, ProjectOptions& options, const std::string& help);
/// `--root`, `--target` and `--dialect`.
void addProjectOptions(CLI::App& command, ProjectOptions& options);

/// An option whose value is a dialect's name.
CLI::Option* addDialectOption(CLI::App& command, const std::string& name,
                              std::optional<Dialect>& value, const std::string& help);

/// An option whose value is one of some words. `Field` is `T`, or an optional one.
template <class T, class Field>
CLI::Option* addChoice(CLI::App& command, const std::string& name, Field& field,
                       const std::vector<std::pair<std::string, T>>& choices,
                       const std::string& help) {
    std::vector<std::string> words;
    std::string shown;
    for (const auto& choice : choices) {
        words.push_back(choice.first);
        shown += (shown.empty() ? "" : "|") + choice.first;
    }
    const auto store = [&field, choices](const std::string& word) {
        for (const auto& choice : choices) {
            if (choice.first == word) field = choice.second;
        }
    };
    return command.add_option_function<std::string>(name, store, help)
        ->check(CLI::IsMember(words))
        ->option_text(shown);
}

/// All of them, in the order of `--help`.
void addCommands(Commands& commands);
void addPreviewCommand(Commands& commands);
void addReviewCommand(Commands& commands);
/// `--vertex`.
void addVertexOption(CLI::App& command, ProjectOptions& options);

}  // namespace matc::tool
