#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace matc::tool {

enum class Stream : std::uint8_t { Out, Err };

/// Makes the standard streams carry bytes unchanged, and a Windows console show colours.
void prepareConsole();

[[nodiscard]] bool isTerminal(Stream stream);

/// True on a terminal, unless NO_COLOR is set or forceColor() says otherwise.
[[nodiscard]] bool usesColor(Stream stream);
void forceColor(bool on);

/// Writes and flushes. The user's text must have been through printable().
/// Throws ToolError when standard output cannot be written.
void write(Stream stream, std::string_view bytes);

/// Shows a line on standard error until the next write() or status. Only for a terminal.
void showStatus(std::string_view line);

/// All of standard input. Throws ToolError past the size limit of a text file.
[[nodiscard]] std::string readStandardInput();

enum class Style : std::uint8_t { Plain, Bold, Red, Yellow, Green, Cyan, Blue };

/// `text` between the terminal's codes for a style, or unchanged without `color`.
[[nodiscard]] std::string styled(std::string_view text, Style style, bool color);

/// "1 file", "2 files".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

}  // namespace matc::tool
