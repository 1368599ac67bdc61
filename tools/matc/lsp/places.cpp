#include "lsp/places.h"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <charconv>
#include <limits>

#include "source/paths.h"
#include "source/text.h"

namespace matc::tool::lsp {
namespace {

constexpr std::string_view kFileScheme = "file:";

std::u16string toUtf16(std::string_view bytes) { return utf8::utf8to16(toValidUtf8(bytes)); }

std::uint32_t startOf(const SourceFile& file, std::string_view line) {
    return static_cast<std::uint32_t>(line.data() - file.text().data());
}

std::string percentDecoded(std::string_view text) {
    std::string bytes;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char* digits = text.data() + i + 1;
        unsigned char byte = 0;
        const bool escaped = text[i] == '%' && i + 2 < text.size() &&
                             std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        bytes += escaped ? static_cast<char>(byte) : text[i];
        if (escaped) i += 2;
    }
    return bytes;
}

}  // namespace

TextPosition positionOf(const SourceFile& file, std::uint32_t offset) {
    const int number = file.position(offset).line;
    const std::string_view line = file.line(number);
    const std::uint32_t before = offset - std::min(offset, startOf(file, line));
    return {number - 1, static_cast<std::int64_t>(toUtf16(line.substr(0, before)).size())};
}

std::uint32_t offsetOf(const SourceFile& file, TextPosition position) {
    const auto index =
        std::clamp<std::int64_t>(position.line, 0, std::numeric_limits<int>::max() - 1);
    const std::string_view line = file.line(static_cast<int>(index) + 1);
    std::size_t at = 0;
    for (std::int64_t units = 0; at < line.size() && units < position.character;) {
        const std::size_t first = at++;
        while (at < line.size() && (line[at] & 0xC0) == 0x80) ++at;
        units += at - first == 4 ? 2 : 1;
    }
    return startOf(file, line) + static_cast<std::uint32_t>(at);
}

std::optional<std::string> pathOfUri(std::string_view uri) {
    if (!equalIgnoringCase(uri.substr(0, kFileScheme.size()), kFileScheme)) return std::nullopt;
    std::string path = percentDecoded(uri.substr(kFileScheme.size()));
    // Any other host stays, as in a Windows network path.
    if (path.starts_with("///")) path.erase(0, 2);
    if (path.starts_with("//localhost/")) path.erase(0, std::string_view("//localhost").size());
    if (path.size() > 2 && path[0] == '/' && path[2] == ':') path.erase(0, 1);
    return normalizePath(path);
}

std::string uriOfPath(std::string_view path) {
    std::string uri(kFileScheme);
    if (!path.starts_with("//")) uri += path.starts_with('/') ? "//" : "///";
    for (const char c : path) {
        if (isWordCharacter(c) || std::string_view("/-.~:").find(c) != std::string_view::npos) {
            uri += c;
        } else {
            uri += fmt::format("%{:02X}", static_cast<unsigned char>(c));
        }
    }
    return uri;
}

}  // namespace matc::tool::lsp
