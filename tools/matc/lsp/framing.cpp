#include "lsp/framing.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <istream>
#include <utility>

#include "base/text.h"

namespace matc::tool::lsp {
namespace {

constexpr std::string_view kLengthField = "content-length:";

std::optional<std::size_t> parseLength(std::string_view text) {
    std::size_t length = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), length);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return length;
}

}  // namespace

std::optional<Frame> FrameCutter::take(std::string_view& bytes) {
    while (!isInBody_) {
        if (bytes.empty()) return std::nullopt;
        const char byte = bytes.front();
        bytes.remove_prefix(1);
        if (auto refused = takeHeaderByte(byte)) return refused;
    }
    const std::string_view part = bytes.substr(0, due());
    text_ += part;
    bytes.remove_prefix(part.size());
    if (due() > 0) return std::nullopt;
    return finish({.body = std::move(text_)});
}

std::optional<Frame> FrameCutter::takeHeaderByte(char byte) {
    if (byte != '\n') {
        // Of a long line only the end counts: there a header follows the remains of a message.
        constexpr std::size_t kKept = 256;
        if (text_.size() == 2 * kKept) text_.erase(0, kKept);
        text_ += byte;
        return std::nullopt;
    }
    const std::string line = toLower(trim(text_));
    text_.clear();
    if (!line.empty()) {
        sawHeader_ = true;
        if (const auto at = line.rfind(kLengthField); at != std::string::npos)
            length_ = parseLength(trim(std::string_view(line).substr(at + kLengthField.size())));
    } else if (sawHeader_) {
        if (!length_) return finish({.problem = "the message has no valid Content-Length"});
        if (*length_ > kMaxMessageBytes) {
            return finish(
                {.problem = fmt::format("the message is over {} MB", kMaxMessageBytes >> 20)});
        }
        isInBody_ = true;
    }
    return std::nullopt;
}

Frame FrameCutter::finish(Frame frame) {
    *this = {};
    return frame;
}

std::optional<Frame> readFrame(std::istream& in) {
    constexpr std::size_t kMostAtOnce = std::size_t{1} << 16;
    FrameCutter cutter;
    for (std::string piece;;) {
        piece.resize(std::min(cutter.due(), kMostAtOnce));
        if (!in.read(piece.data(), static_cast<std::streamsize>(piece.size()))) return std::nullopt;
        std::string_view bytes = piece;
        if (auto frame = cutter.take(bytes)) return frame;
    }
}

std::string withHeader(std::string_view body) {
    return fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body);
}

}  // namespace matc::tool::lsp
