#pragma once

#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>

#include "lsp/places.h"
#include "material/syntax_tree.h"

// The JSON of LSP 3.17 that several messages share.
namespace matc::tool::lsp {

using Json = nlohmann::json;

enum class ErrorCode {
    ParseError = -32700,
    InvalidRequest = -32600,
    MethodNotFound = -32601,
    InvalidParams = -32602,
    InternalError = -32603,
    ServerNotInitialized = -32002,
    RequestCancelled = -32800,
    RequestFailed = -32803,
};

/// Becomes the error of the request that is being answered.
class ProtocolError : public std::runtime_error {
public:
    ProtocolError(ErrorCode code, const std::string& message)
        : std::runtime_error(message), code_(code) {}
    [[nodiscard]] ErrorCode code() const { return code_; }

private:
    ErrorCode code_;
};

inline Json toLspRange(const SourceFile& file, Range range) {
    const auto position = [&](std::uint32_t offset) {
        const TextPosition at = positionOf(file, offset);
        return Json{{"line", at.line}, {"character", at.character}};
    };
    return {{"start", position(range.begin)}, {"end", position(range.end)}};
}

inline Json toLspRange(const Span& span) { return toLspRange(*span.file, {span.begin, span.end}); }

inline std::uint32_t readOffset(const SourceFile& file, const Json& position) {
    return offsetOf(file, {position.at("line").get<std::int64_t>(),
                           position.at("character").get<std::int64_t>()});
}

inline Range readRange(const SourceFile& file, const Json& range) {
    const Range read{readOffset(file, range.at("start")), readOffset(file, range.at("end"))};
    if (read.end < read.begin)
        throw ProtocolError(ErrorCode::InvalidParams, "the range ends before it starts");
    return read;
}

inline std::string readUri(const Json& params) {
    return params.at("textDocument").at("uri").get<std::string>();
}

}  // namespace matc::tool::lsp
