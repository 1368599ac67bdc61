#include "matc/material/diagnostic.h"

#include <fmt/core.h>

#include <algorithm>

#include "matc/material/checked.h"
#include "source/text.h"

namespace matc {

SourceFile::SourceFile(std::string name, std::string text)
    : name_(std::move(name)), text_(std::move(text)) {}

const std::vector<std::uint32_t>& SourceFile::lineStarts() const {
    std::call_once(indexed_, [this] {
        lineStarts_.push_back(text_.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
        for (std::uint32_t i = 0; i < text_.size(); ++i) {
            if (text_[i] == '\n' || (text_[i] == '\r' && text_[i + 1] != '\n')) {
                lineStarts_.push_back(i + 1);
            }
        }
    });
    return lineStarts_;
}

Position SourceFile::position(std::uint32_t offset) const {
    const auto& starts = lineStarts();
    offset = std::clamp(offset, starts.front(), static_cast<std::uint32_t>(text_.size()));
    const auto after = std::ranges::upper_bound(starts, offset);
    const auto startsCharacter = [](char c) { return (c & 0xC0) != 0x80; };
    const auto before =
        std::count_if(text_.begin() + after[-1], text_.begin() + offset, startsCharacter);
    return {static_cast<int>(after - starts.begin()), static_cast<int>(before) + 1};
}

std::string_view SourceFile::line(int number) const {
    const auto& starts = lineStarts();
    const bool exists = number >= 1 && static_cast<std::size_t>(number) <= starts.size();
    const auto rest = std::string_view(text_).substr(exists ? starts[number - 1] : text_.size());
    return rest.substr(0, std::ranges::find_if(rest, isLineEnd) - rest.begin());
}

std::string_view Span::text() const {
    return file ? std::string_view(file->text()).substr(begin, end - begin) : std::string_view();
}

Position Span::position() const { return file ? file->position(begin) : Position{}; }

std::string_view toString(Severity severity) {
    switch (severity) {
        case Severity::Note: return "note";
        case Severity::Warning: return "warning";
        case Severity::Error: break;
    }
    return "error";
}

std::string toString(const Diagnostic& diagnostic) {
    std::string place;
    if (diagnostic.span.file) {
        const Position at = diagnostic.span.position();
        place = fmt::format("{}:{}:{}: ", diagnostic.span.file->name(), at.line, at.column);
    }
    return printable(fmt::format("{}{}: {} [{}]", place, toString(diagnostic.severity),
                                 diagnostic.message, diagnostic.rule));
}

void detail::throwMissingValue(const std::vector<Diagnostic>& diagnostics) {
    std::string message = "the value of a failed result was used";
    for (const Diagnostic& diagnostic : diagnostics) message += "\n" + toString(diagnostic);
    throw UsageError(message);
}

}  // namespace matc
