#include "material/values.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <limits>

#include "base/report.h"
#include "base/text.h"

namespace matc {
namespace {

template <class T, class... Base>
std::optional<T> parseWhole(std::string_view text, Base... base) {
    T value{};
    const char* begin = text.data();
    const char* end = begin + text.size();
    const auto whole = [&](auto read) { return read.ec == std::errc() && read.ptr == end; };
    // Apple's libc++ reads only integers.
    if constexpr (std::is_floating_point_v<T>) {
        return whole(fast_float::from_chars(begin, end, value)) ? std::optional(value)
                                                                : std::nullopt;
    } else {
        return whole(std::from_chars(begin, end, value, base...)) ? std::optional(value)
                                                                  : std::nullopt;
    }
}

/// A usual slip in a value, and the value without it where that is known.
struct Slip {
    std::string cause;
    std::optional<std::string> mended{};
    bool safe = true;
};

bool isWrapped(std::string_view value, std::string_view open, char close) {
    return value.size() > open.size() && value.starts_with(open) && value.ends_with(close);
}

std::optional<Slip> findPunctuationSlip(std::string_view value) {
    const auto inner = [&](std::size_t skipped) {
        return std::string(trim(value.substr(skipped, value.size() - skipped - 1)));
    };
    if (const auto found = findLookalike(value)) {
        std::string mended;
        std::string_view rest = value;
        for (auto next = found; next; next = findLookalike(rest)) {
            const auto at = static_cast<std::size_t>(next->bytes.data() - rest.data());
            mended.append(rest.substr(0, at)).append(next->ascii);
            rest.remove_prefix(at + next->bytes.size());
        }
        return Slip{fmt::format("it holds {}", found->name),
                    std::string(trim(mended.append(rest)))};
    }
    if (value.ends_with(';')) return Slip{"a value does not end with ';'", inner(0)};
    if (value.ends_with(',')) return Slip{"a value does not end with ','", inner(0)};
    if (isWrapped(value, "\"", '"') || isWrapped(value, "'", '\'')) {
        return Slip{"values take no quotes", inner(1)};
    }
    if (const std::size_t open = value.find_first_of("([{");
        open != std::string_view::npos && open + 1 < value.size() &&
        std::string_view(")]}").find(value.back()) != std::string_view::npos &&
        parseNumbers(inner(open + 1))) {
        return Slip{"numbers stand alone, without brackets or a type", inner(open + 1), open == 0};
    }
    return std::nullopt;
}

std::optional<Slip> findSlip(std::string_view value) {
    if (auto slip = findPunctuationSlip(value)) {
        // Slips come together, as in `"a.png";`, and one fix mends them all.
        constexpr int kMostSlips = 4;
        for (int count = 1; count < kMostSlips; ++count) {
            const auto next = findPunctuationSlip(*slip->mended);
            if (!next) break;
            slip = Slip{slip->cause, next->mended, slip->safe && next->safe};
        }
        return slip;
    }
    if (const std::size_t at = value.find("//"); at != std::string_view::npos && at > 0) {
        return Slip{"a comment needs a space before its '//'", std::string(value).insert(at, " ")};
    }
    if (value.find("${") != std::string_view::npos) {
        return Slip{"a variable stands for a whole value, and is not expanded twice"};
    }
    if (value.find('=') != std::string_view::npos) return Slip{"each key needs a line of its own"};
    if (const std::size_t at = value.find(" #"); at != std::string_view::npos) {
        return Slip{"a comment starts with '//', not '#'",
                    std::string(value).replace(at + 1, 1, "//"), false};
    }
    if (value.starts_with('#')) return Slip{"a colour is #rrggbb or #rrggbbaa"};

    std::string withCommas;
    for (const std::string_view item : split(value, ',')) {
        for (const std::string_view word : split(item, ' ')) {
            if (!word.empty()) withCommas.append(withCommas.empty() ? "" : ", ").append(word);
        }
    }
    if (!parseNumbers(value) && parseNumbers(withCommas)) {
        return Slip{"numbers are separated by one comma each", withCommas, false};
    }
    if (auto mended = withDecimalPoints(value)) {
        return Slip{"a decimal comma: write a point", std::move(mended), false};
    }
    return std::nullopt;
}

}  // namespace

bool hasStrayPunctuation(std::string_view value, bool isPath) {
    const auto lookalike = findLookalike(value);
    if (lookalike && !isPath) return true;
    if (lookalike && lookalike->bytes.data() == value.data() &&
        (lookalike->neverInNames() || lookalike->ascii.find_first_of("\"'") == 0)) {
        return true;
    }
    if (value.find_first_of("\"'") == 0 && value.ends_with(value.front())) return true;
    return isPath && (value.ends_with(';') || value.ends_with(',') || value.ends_with("\u00A0") ||
                      value.ends_with("\uFF1B") || value.find("${") != std::string_view::npos);
}

std::optional<double> parseNumber(std::string_view text) {
    const double sign = text.starts_with('-') ? -1 : 1;
    if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
    if (text.starts_with("0x") || text.starts_with("0X")) {
        const auto bits = parseWhole<std::uint32_t>(text.substr(2), 16);
        return bits ? std::optional(sign * *bits) : std::nullopt;
    }
    if (text.ends_with('f') || text.ends_with('F')) text.remove_suffix(1);
    if (text.empty() || (!isDigit(text.front()) && text.front() != '.')) return std::nullopt;
    const auto number = parseWhole<double>(text);
    if (!number || *number > std::numeric_limits<float>::max()) return std::nullopt;
    return sign * *number;
}

std::vector<double> scanNumbers(std::string_view text) {
    std::vector<double> numbers;
    while (true) {
        text = trim(text);
        const std::string_view piece = text.substr(0, text.find(','));
        const bool isHex = piece.find_first_of("xX") < 3;
        const std::size_t length = std::min(
            piece.find_first_not_of(isHex ? "+-xX0123456789abcdefABCDEF" : "+-.0123456789eE"),
            piece.size());
        const auto number = parseNumber(piece.substr(0, length));
        if (!number) return numbers;
        numbers.push_back(*number);
        if (length == text.size() || text[length] != ',') return numbers;
        text.remove_prefix(length + 1);
    }
}

bool isEngineNumber(std::string_view text) {
    if (text.starts_with('-')) text.remove_prefix(1);
    return !text.empty() && isDigit(text.front()) && std::ranges::count(text, '.') <= 1 &&
           std::ranges::all_of(text, [](char c) { return isDigit(c) || c == '.'; });
}

std::optional<std::vector<double>> parseNumbers(std::string_view text) {
    std::vector<double> numbers;
    for (const std::string_view item : split(text, ',')) {
        const auto number = parseNumber(item);
        if (!number) return std::nullopt;
        numbers.push_back(*number);
    }
    return numbers;
}

std::optional<std::vector<double>> parseColor(std::string_view text) {
    if (!text.starts_with('#') || (text.size() != 7 && text.size() != 9)) return std::nullopt;
    std::vector<double> channels;
    for (std::size_t at = 1; at < text.size(); at += 2) {
        const auto byte = parseWhole<std::uint8_t>(text.substr(at, 2), 16);
        if (!byte) return std::nullopt;
        channels.push_back(*byte / 255.0);
    }
    return channels;
}

std::optional<bool> parseBoolean(std::string_view text) {
    if (equalIgnoringCase(text, "true")) return true;
    if (equalIgnoringCase(text, "false")) return false;
    return std::nullopt;
}

std::string formatNumber(double number) {
    std::array<char, 64> digits{};  // The longest float takes 48.
    char* const end = digits.data() + digits.size();
    constexpr double kWholeLimit = 4294967296.0;
    if (number == std::trunc(number) && std::abs(number) < kWholeLimit) {
        return std::to_string(static_cast<std::int64_t>(number));
    }
    const auto single = static_cast<float>(number);
    return {digits.data(), std::to_chars(digits.data(), end, single, std::chars_format::fixed).ptr};
}

std::optional<std::string> withDecimalPoints(std::string_view value) {
    if (value.find('.') != std::string_view::npos) return std::nullopt;
    std::string mended(value);
    for (std::size_t at = 1; at + 1 < value.size(); ++at) {
        if (value[at] == ',' && isDigit(value[at - 1]) && isDigit(value[at + 1])) mended[at] = '.';
        if (value[at] == ';') mended[at] = ',';
    }
    const bool isMended = mended.find('.') != std::string::npos && parseNumbers(mended);
    return isMended ? std::optional(mended) : std::nullopt;
}

Diagnostic invalidValue(const Span& span, std::string_view value, std::string_view expected) {
    if (value.empty()) {
        return makeDiagnostic(rules::kInvalidValue, span, "the value is missing",
                              fmt::format("write {}", expected));
    }
    Diagnostic error = makeDiagnostic(rules::kInvalidValue, span,
                                      fmt::format("{} is not {}", quote(value), expected));
    constexpr std::size_t kLongestExamined = 4096;
    const auto slip = value.size() <= kLongestExamined ? findSlip(value) : std::nullopt;
    if (!slip) return error;
    error.message += ": " + slip->cause;
    if (!slip->mended) return error;
    error.help = "write " + quote(*slip->mended);
    if (span.file && span.text() == value) {
        error.fix = Fix{.title = "Write " + quote(*slip->mended),
                        .edits = {{span, *slip->mended}},
                        .safe = slip->safe};
    }
    return error;
}

std::optional<Diagnostic> strayTextWarning(const Span& key) {
    if (key.text() == ";") {
        Diagnostic warning = makeDiagnostic(rules::kUnknownKey, key,
                                            "nothing ends with ';' in this format", "remove it");
        warning.fix = safeFix("Remove the ';'", key, "");
        return warning;
    }
    if (!key.text().starts_with('#')) return std::nullopt;
    Diagnostic warning =
        makeDiagnostic(rules::kUnknownKey, key, "'#' starts no comment: this line is read as a key",
                       "start a comment with '//'");
    warning.fix = safeFix("Write '//'", {key.file, key.begin, key.begin + 1}, "//");
    return warning;
}

ElementName splitElementName(std::string_view key) {
    const std::size_t open = key.ends_with(']') ? key.rfind('[') : std::string_view::npos;
    if (open == std::string_view::npos || open == 0) return {key};
    const std::string_view digits = trim(key.substr(open + 1, key.size() - open - 2));
    constexpr std::size_t kMaxDigits = 9;
    if (digits.empty() || digits.size() > kMaxDigits || !std::ranges::all_of(digits, isDigit)) {
        return {key};
    }
    return {trim(key.substr(0, open)), static_cast<int>(*parseNumber(digits))};
}

std::optional<ElementName> parseElementName(std::string_view key) {
    for (const std::string_view part : split(key, '.')) {
        if (!isIdentifier(splitElementName(trim(part)).name)) return std::nullopt;
    }
    return splitElementName(key);
}

}  // namespace matc
