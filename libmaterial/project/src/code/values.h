#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/reading.h"
#include "code/engine_calls.h"
#include "code/tokens.h"

namespace matc::code {

/// Stands in a text for a part that only the running game knows.
inline constexpr char kHole = '\x01';

/// What an expression may be.
struct CodeValue {
    enum class Kind : std::uint8_t {
        Unknown,
        Text,
        Number,    ///< `text` is its spelling.
        List,      ///< Of `parts`; also a vector.
        Contents,  ///< Of the file whose path is `text`.
        BuiltIn,   ///< The source of the engine's shader named `text`.
        Program,   ///< `parts` are its vertex shader, fragment shader and defines.
        Material,  ///< `text` is its URL.
        Location,  ///< Of the uniform `text`, in one of the programs that are its `parts`.
        Object,    ///< `text` is the path of its file; `parts` are its node's name and its image.
    };
    Kind kind = Kind::Unknown;
    std::string text{};
    /// For each byte of `text`, its offset in the file that writes it.
    std::vector<std::uint32_t> origins{};
    Span span{};  ///< The literal that says most of a text, or the call that makes a program.
    std::vector<CodeValue> parts{};
    std::string_view type{};  ///< In GLSL.
    const EngineCall* loader = nullptr;
    bool isArgument = false;  ///< It came through a parameter.
    bool isGuess = false;     ///< It may belong to another variable of that name.

    [[nodiscard]] bool is(Kind other) const { return kind == other; }
    [[nodiscard]] bool hasHole() const { return text.find(kHole) != std::string::npos; }
    /// None unless it is a number, or a list of nothing else.
    [[nodiscard]] std::vector<double> numbers() const;
    /// Adds to a text. What is neither text nor a number leaves a hole.
    void append(const CodeValue& more);
    /// A part of a text.
    [[nodiscard]] CodeValue slice(std::size_t begin, std::size_t end) const;
};

/// Each thing that an expression may be. None if it is null.
using Values = std::vector<CodeValue>;

/// The text of a string or a number. A template keeps its `${}`.
[[nodiscard]] CodeValue literalOf(const SourcePtr& file, Language language, const Token& token);

}  // namespace matc::code
