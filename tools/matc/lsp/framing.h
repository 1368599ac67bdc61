#pragma once

#include <cstddef>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>

// The base protocol of LSP: headers, an empty line, then as many bytes as Content-Length says.
namespace matc::tool::lsp {

inline constexpr std::size_t kMaxMessageBytes = std::size_t{64} << 20;

struct Frame {
    std::string body{};
    std::string problem{};  ///< Why there is no body; empty when there is one.
};

/// Cuts bytes into messages, in whatever pieces they come. After a malformed message it finds its
/// place again at the next Content-Length.
class FrameCutter {
public:
    /// Takes from the front of `bytes` up to the end of a message, or all of them.
    [[nodiscard]] std::optional<Frame> take(std::string_view& bytes);
    /// How many more bytes are sure to belong to this message.
    [[nodiscard]] std::size_t due() const {
        return isInBody_ ? length_.value_or(0) - text_.size() : 1;
    }

private:
    [[nodiscard]] std::optional<Frame> takeHeaderByte(char byte);
    [[nodiscard]] Frame finish(Frame frame);

    /// The body so far, or the line. It grows with what arrives, not with what the header claims.
    std::string text_;
    std::optional<std::size_t> length_;
    bool sawHeader_ = false;
    bool isInBody_ = false;
};

/// The next message, and not a byte more; nothing at the end of input.
[[nodiscard]] std::optional<Frame> readFrame(std::istream& in);

[[nodiscard]] std::string withHeader(std::string_view body);

}  // namespace matc::tool::lsp
