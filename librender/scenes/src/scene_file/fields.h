#pragma once

#include <yaml-cpp/node/node.h>

#include <cstdint>
#include <glm/ext/vector_float2.hpp>
#include <glm/ext/vector_float4.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/reading.h"
#include "base/report.h"

// Typed reads of a scene's YAML. A value of the wrong form is reported, and gives nothing.
namespace matc {

/// The file being read, and where its mistakes go.
struct SceneSource {
    SourcePtr file;
    Diagnostics& diagnostics;
};

/// A value, with the key that it stands under.
class Field {
public:
    Field(const SceneSource& source, const YAML::Node& key, const YAML::Node& value);
    Field(const Field&) = default;
    /// Assigning to a YAML::Node would change the document.
    Field& operator=(const Field&) = delete;

    [[nodiscard]] const std::string& key() const;
    [[nodiscard]] Span keySpan() const;
    [[nodiscard]] Span span() const;
    [[nodiscard]] bool isList() const;
    [[nodiscard]] bool isMap() const;
    /// In any letter case.
    [[nodiscard]] bool isWord(std::string_view word) const;

    void fail(std::string message, std::string help = {}) const;
    void warn(std::string message, std::string help) const;
    /// Reports that the value must be `expected`.
    std::nullopt_t reject(std::string_view expected) const;
    /// Reports a word that is none of `known`, and suggests the nearest.
    void rejectWord(std::string message, std::span<const std::string_view> known) const;

    [[nodiscard]] std::optional<std::string> text() const;
    [[nodiscard]] std::optional<bool> boolean() const;
    [[nodiscard]] std::optional<double> number() const;
    [[nodiscard]] std::optional<float> positive() const;
    [[nodiscard]] std::optional<std::int64_t> whole(std::int64_t least, std::int64_t most) const;
    /// A list of any length.
    [[nodiscard]] std::optional<std::vector<float>> numbers() const;
    [[nodiscard]] std::optional<std::vector<float>> numbers(std::size_t least,
                                                            std::size_t most) const;
    /// Three or four numbers from 0 to `full`, or `#rrggbb[aa]`; the result is from 0 to 1.
    [[nodiscard]] std::optional<glm::vec4> color(float full = 1) const;
    /// The index of the word, in any letter case.
    [[nodiscard]] std::optional<std::size_t> choice(std::span<const std::string_view> words) const;
    [[nodiscard]] std::vector<Field> items() const;

    /// A GLM vector or matrix.
    template <class Vector>
    [[nodiscard]] std::optional<Vector> vector() const {
        constexpr std::size_t kCount = sizeof(Vector) / sizeof(float);
        const auto values = numbers(kCount, kCount);
        if (!values) return std::nullopt;
        Vector result{};
        std::copy(values->begin(), values->end(), glm::value_ptr(result));
        return result;
    }

private:
    friend class Fields;
    [[nodiscard]] Field child(const YAML::Node& key, const YAML::Node& value) const;

    const SceneSource& source_;
    YAML::Node key_;
    YAML::Node value_;
};

/// The keys of one map, with those that `<<` merges into it. Each read leaves its target alone when
/// the key is absent or its value is wrong.
class Fields {
public:
    explicit Fields(const Field& map);

    [[nodiscard]] const Field& whole() const { return map_; }
    [[nodiscard]] const std::vector<Field>& all() const { return fields_; }

    /// Null when it is absent. `key` is kept, for warnOfOthers().
    const Field* find(std::string_view key);
    /// Likewise, and its absence from `owner` ("a dot") is an error.
    const Field* require(std::string_view key, std::string_view owner);

    void read(std::string_view key, bool& out);
    void read(std::string_view key, float& out);
    void read(std::string_view key, std::string& out);
    void readPositive(std::string_view key, float& out);
    void readColor(std::string_view key, glm::vec4& out);

    template <class Number>
    void readWhole(std::string_view key, Number& out,
                   std::int64_t least = std::numeric_limits<Number>::min(),
                   std::int64_t most = std::numeric_limits<Number>::max()) {
        const Field* field = find(key);
        if (field != nullptr) out = static_cast<Number>(field->whole(least, most).value_or(out));
    }

    template <class Vector>
    void readVector(std::string_view key, Vector& out) {
        if (const Field* field = find(key)) out = field->vector<Vector>().value_or(out);
    }

    template <class Vector>
    void readVector(std::string_view key, std::optional<Vector>& out) {
        if (const Field* field = find(key)) out = field->vector<Vector>();
    }

    /// `words` are in the order of the enumerators.
    template <class Enum>
    void readChoice(std::string_view key, std::span<const std::string_view> words, Enum& out) {
        const Field* field = find(key);
        const auto index = field != nullptr ? field->choice(words) : std::nullopt;
        if (index) out = static_cast<Enum>(*index);
    }

    /// Warns of each key that was never asked for.
    void warnOfOthers(std::string_view owner) const;

private:
    Field map_;
    std::vector<Field> fields_;
    std::vector<std::string_view> asked_;
};

}  // namespace matc
