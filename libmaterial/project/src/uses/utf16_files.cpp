// Visual Studio and Notepad save UTF-16, and a name in such a file counts like any other.

#include <utf8.h>

#include <iterator>

#include "files_in_front.h"
#include "project/uses.h"

namespace matc {
namespace {

/// Nothing unless it is well-formed UTF-16 with a byte order mark, which the result keeps.
std::optional<std::string> decodeUtf16(std::string_view bytes) {
    const bool isLittle = bytes.starts_with("\xFF\xFE");
    if ((!isLittle && !bytes.starts_with("\xFE\xFF")) || bytes.size() % 2 != 0) return std::nullopt;
    std::u16string units;
    for (std::size_t at = 0; at < bytes.size(); at += 2) {
        const auto byte = [&](bool isSecond) {
            return std::uint8_t(bytes[at + (isSecond ? 1 : 0)]);
        };
        units += static_cast<char16_t>(byte(isLittle) << 8 | byte(!isLittle));
    }
    std::string text;
    try {
        utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
    } catch (const utf8::exception&) {
        return std::nullopt;
    }
    return text;
}

class Utf16DecodedFiles final : public FilesInFront {
public:
    using FilesInFront::FilesInFront;

    Checked<std::string> read(const std::string& path, std::size_t maxBytes) const override {
        auto bytes = behind().read(path, maxBytes);
        if (auto text = bytes ? decodeUtf16(bytes.value()) : std::nullopt) return std::move(*text);
        return bytes;
    }
};

}  // namespace

std::shared_ptr<const FileSystem> withUtf16Decoded(std::shared_ptr<const FileSystem> files) {
    return std::make_shared<Utf16DecodedFiles>(std::move(files));
}

std::string encodedLike(std::string_view bytes, std::string text) {
    if (!decodeUtf16(bytes)) return text;
    const bool isLittle = bytes.front() == '\xFF';
    std::u16string units;
    utf8::utf8to16(text.begin(), text.end(), std::back_inserter(units));
    text.clear();
    for (const char16_t unit : units) {
        text += static_cast<char>(isLittle ? unit : unit >> 8);
        text += static_cast<char>(isLittle ? unit >> 8 : unit);
    }
    return text;
}

}  // namespace matc
