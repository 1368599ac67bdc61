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

/// The next message; nothing at the end of input. After a malformed one it finds its place again
/// at the next Content-Length.
[[nodiscard]] std::optional<Frame> readFrame(std::istream& in);

[[nodiscard]] std::string withHeader(std::string_view body);

}  // namespace matc::tool::lsp
