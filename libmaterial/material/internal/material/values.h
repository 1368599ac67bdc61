#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/report.h"

namespace matc {

/// A finite number: `3`, `-.5`, `+1`, `1e-3`, `1.0f` or `0xFF`.
[[nodiscard]] std::optional<double> parseNumber(std::string_view text);
/// Numbers with commas between them.
[[nodiscard]] std::optional<std::vector<double>> parseNumbers(std::string_view text);
/// The numbers that an engine's `%f,%f,...` reaches: each comma must directly follow one.
[[nodiscard]] std::vector<double> scanNumbers(std::string_view text);
/// `-?[0-9]+(\.[0-9]*)?`, the only value without commas that an engine takes for a uniform's
/// number.
[[nodiscard]] bool isEngineNumber(std::string_view text);
/// `#rrggbb` or `#rrggbbaa`, as three or four numbers from 0 to 1.
[[nodiscard]] std::optional<std::vector<double>> parseColor(std::string_view text);
/// `true` or `false` in any letter case.
[[nodiscard]] std::optional<bool> parseBoolean(std::string_view text);

/// `name` or `name[index]`. The name is a view into the key. `lights[1].color` is a name of its own
/// to OpenGL, so only a last subscript is an index.
struct ElementName {
    std::string_view name;
    std::optional<int> index{};
};
/// A key that does not end in a whole number between brackets is all name.
[[nodiscard]] ElementName splitElementName(std::string_view key);
/// Nothing unless the key is one that a uniform or a struct's field could have.
[[nodiscard]] std::optional<ElementName> parseElementName(std::string_view key);

/// The shortest text that gives the same float, without an exponent, so every engine reads it.
[[nodiscard]] std::string formatNumber(double number);

/// `0,5` as `0.5`, and `0,5; 1,0` as `0.5, 1.0`; nothing if that does not give numbers.
[[nodiscard]] std::optional<std::string> withDecimalPoints(std::string_view value);

/// Marks that people put around or after text, and that no engine takes off.
[[nodiscard]] bool hasStrayPunctuation(std::string_view value, bool isPath);

/// The error for a value that is not `expected`. It names the cause where that is a usual slip:
/// quotes, a trailing `;` or `,`, a look-alike character, missing commas, a second key.
[[nodiscard]] Diagnostic invalidValue(const Span& span, std::string_view value,
                                      std::string_view expected);

/// The warning for a `#`, which starts no comment, or for a `;` by itself; nothing for another key.
[[nodiscard]] std::optional<Diagnostic> strayTextWarning(const Span& key);

}  // namespace matc
