#include "lsp/places.h"

#include <algorithm>
#include <limits>

#include "base/paths.h"
#include "base/text.h"

namespace matc::tool::lsp {
namespace {

constexpr std::string_view kFileScheme = "file:";

/// The UTF-16 units of the character that a byte of UTF-8 starts; none if it continues one.
int unitsOf(char byte) { return (byte & 0xC0) == 0x80 ? 0 : (byte & 0xF8) == 0xF0 ? 2 : 1; }

std::uint32_t startOf(const SourceFile& file, std::string_view line) {
    return static_cast<std::uint32_t>(line.data() - file.text().data());
}

}  // namespace

TextPosition positionOf(const SourceFile& file, std::uint32_t offset) {
    const int number = file.position(offset).line;
    const std::string_view line = file.line(number);
    const std::uint32_t before = offset - std::min(offset, startOf(file, line));
    TextPosition position{number - 1, 0};
    for (const char byte : line.substr(0, before)) position.character += unitsOf(byte);
    return position;
}

std::uint32_t offsetOf(const SourceFile& file, TextPosition position) {
    const auto index =
        std::clamp<std::int64_t>(position.line, 0, std::numeric_limits<int>::max() - 1);
    const std::string_view line = file.line(static_cast<int>(index) + 1);
    std::size_t at = 0;
    for (std::int64_t units = 0; at < line.size(); units += unitsOf(line[at++])) {
        if (units >= position.character && unitsOf(line[at]) > 0) break;
    }
    return startOf(file, line) + static_cast<std::uint32_t>(at);
}

std::optional<std::string> pathOfUri(std::string_view uri) {
    if (!equalIgnoringCase(uri.substr(0, kFileScheme.size()), kFileScheme)) return std::nullopt;
    std::string path = percentDecoded(uri.substr(kFileScheme.size()));
    // Any other host stays, as in a Windows network path.
    if (path.starts_with("///")) path.erase(0, 2);
    if (path.starts_with("//localhost/")) path.erase(0, std::string_view("//localhost").size());
    // Some clients put a drive where the host belongs, as in `file://C:/a`.
    if (path.size() > 3 && path.starts_with("//") && path[3] == ':') path.erase(0, 1);
    if (path.size() > 2 && path[0] == '/' && path[2] == ':') path.erase(0, 1);
    return normalizePath(path);
}

}  // namespace matc::tool::lsp
