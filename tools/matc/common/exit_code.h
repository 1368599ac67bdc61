#pragma once

#include <stdexcept>

namespace matc::tool {

inline constexpr int kExitOk = 0;
inline constexpr int kExitInputError = 1;  ///< Mistakes in the user's files.
inline constexpr int kExitFailure = 2;     ///< A wrong call, or a failure of the tool.

/// Ends a subcommand: main prints the message and exits with kExitFailure.
class ToolError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace matc::tool
