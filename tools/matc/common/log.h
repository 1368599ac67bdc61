#pragma once

#include <cstdint>
#include <string_view>

// The tool's own messages, a line each, on standard error. They may quote the user's text.
namespace matc::tool {

enum class LogLevel : std::uint8_t { Debug, Info, Warning };

/// The least level that is printed: Info at first.
void setLogLevel(LogLevel level);
[[nodiscard]] bool isLogged(LogLevel level);

void logDebug(std::string_view message);
void logInfo(std::string_view message);
void logWarning(std::string_view message);
void logError(std::string_view message);

}  // namespace matc::tool
