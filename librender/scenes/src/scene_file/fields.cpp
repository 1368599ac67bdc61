#include "scene_file/fields.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <set>

#include "base/report.h"
#include "base/text.h"
#include "material/values.h"
#include "yaml/yaml.h"

namespace matc {
namespace {

constexpr std::size_t kMaxSceneDiagnostics = 500;

/// Null once there are too many, as when an alias repeats a mistake.
Diagnostic* reportInScene(const SceneSource& source, const Rule& rule, Span span,
                          std::string message, std::string help = {}) {
    const auto& all = source.diagnostics;
    // An error still gets in after a flood of warnings, or the scene would pass.
    const bool needed =
        rule.severity == Severity::Error && (all.empty() || all.back().severity != Severity::Error);
    if (all.size() >= kMaxSceneDiagnostics && !needed) return nullptr;
    return &report(source.diagnostics, rule, std::move(span), std::move(message), std::move(help));
}

std::optional<double> floatOf(const YAML::Node& node) {
    const auto value = node.IsScalar() ? parseNumber(node.Scalar()) : std::nullopt;
    if (!value || std::abs(*value) > std::numeric_limits<float>::max()) return std::nullopt;
    return value;
}

std::string helpForScalar(std::string_view text) {
    if (const auto lookalike = findLookalike(text)) {
        return fmt::format("it holds {}; type '{}'", lookalike->name, lookalike->ascii);
    }
    if (text.ends_with(';')) return "remove the ';'";
    if (text.find(',') != std::string_view::npos) {
        return "write a list between [ and ], and a fraction with a point";
    }
    return {};
}

}  // namespace

Field::Field(const SceneSource& source, const YAML::Node& key, const YAML::Node& value)
    : source_(source), key_(key), value_(value) {}

Field Field::child(const YAML::Node& key, const YAML::Node& value) const {
    return {source_, key, value};
}

const std::string& Field::key() const { return key_.Scalar(); }

Span Field::keySpan() const { return spanOfYaml(source_.file, key_); }

// yaml-cpp puts an absent value where the next one starts.
Span Field::span() const { return value_.IsNull() ? keySpan() : spanOfYaml(source_.file, value_); }

bool Field::isList() const { return value_.IsSequence(); }

bool Field::isMap() const { return value_.IsMap(); }

bool Field::isWord(std::string_view word) const {
    return value_.IsScalar() && equalIgnoringCase(value_.Scalar(), word);
}

void Field::fail(std::string message, std::string help) const {
    reportInScene(source_, rules::kInvalidScene, span(), std::move(message), std::move(help));
}

void Field::warn(std::string message, std::string help) const {
    reportInScene(source_, rules::kIgnoredSceneKey, span(), std::move(message), std::move(help));
}

std::nullopt_t Field::reject(std::string_view expected) const {
    const std::string message = fmt::format("{} must be {}", quote(key()), expected);
    if (value_.IsScalar()) {
        fail(message + ", not " + quote(value_.Scalar()), helpForScalar(value_.Scalar()));
    } else if (value_.IsNull()) {
        const bool comment =
            source_.file->line(span().position().line).find(" #") != std::string::npos;
        fail(message + ", and is empty",
             comment ? "# starts a comment; put the value in quotes" : "");
    } else {
        fail(message);
    }
    return std::nullopt;
}

void Field::rejectWord(std::string message, std::span<const std::string_view> known) const {
    constexpr std::size_t kMostListed = 14;
    Diagnostic* error = reportInScene(source_, rules::kInvalidScene, span(), std::move(message));
    if (error == nullptr || suggestNearest(*error, span(), known)) return;
    if (!known.empty() && known.size() <= kMostListed) error->help = "write " + listOf(known);
}

std::optional<std::string> Field::text() const {
    if (!value_.IsScalar()) return reject("a single value");
    return value_.Scalar();
}

std::optional<bool> Field::boolean() const {
    bool value = false;
    if (!YAML::convert<bool>::decode(value_, value)) return reject("true or false");
    return value;
}

std::optional<double> Field::number() const {
    const auto value = floatOf(value_);
    return value ? value : reject("a number");
}

std::optional<float> Field::positive() const {
    const auto value = static_cast<float>(floatOf(value_).value_or(0));
    if (value <= 0) return reject("a number above 0");
    return value;
}

std::optional<std::int64_t> Field::whole(std::int64_t least, std::int64_t most) const {
    const auto value = floatOf(value_);
    if (!value || *value != std::floor(*value) || *value < static_cast<double>(least) ||
        *value > static_cast<double>(most)) {
        return reject(fmt::format("a whole number from {} to {}", least, most));
    }
    return static_cast<std::int64_t>(*value);
}

std::optional<std::vector<float>> Field::numbers() const {
    if (!isList()) return reject("a list of numbers");
    std::vector<float> values;
    for (const YAML::Node& item : value_) {
        const auto value = floatOf(item);
        if (!value) return child(key_, item).reject("a list of numbers");
        values.push_back(static_cast<float>(*value));
    }
    return values;
}

std::optional<std::vector<float>> Field::numbers(std::size_t least, std::size_t most) const {
    if (isList() && value_.size() >= least && value_.size() <= most) return numbers();
    return reject(least == most ? fmt::format("a list of {} numbers", least)
                                : fmt::format("a list of {} or {} numbers", least, most));
}

std::optional<glm::vec4> Field::color(float full) const {
    glm::vec4 result{1};
    if (const auto hex = value_.IsScalar() ? parseColor(value_.Scalar()) : std::nullopt) {
        std::ranges::copy(*hex, glm::value_ptr(result));
        return result;
    }
    const std::string expected = fmt::format("3 or 4 {}numbers from 0 to {}, or \"#rrggbb\"",
                                             full > 1 ? "whole " : "", full);
    if (!isList() || value_.size() < 3 || value_.size() > 4) return reject(expected);
    const auto values = numbers();
    if (!values) return std::nullopt;
    for (int i = 0; const float value : *values) {
        if (value < 0 || value > full || (full > 1 && value != std::floor(value))) {
            return reject(expected);
        }
        result[i++] = value / full;
    }
    return result;
}

std::optional<std::size_t> Field::choice(std::span<const std::string_view> words) const {
    const auto word = text();
    if (!word) return std::nullopt;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (equalIgnoringCase(words[i], *word)) return i;
    }
    rejectWord(fmt::format("{} cannot be {}", quote(key()), quote(*word)), words);
    return std::nullopt;
}

std::vector<Field> Field::items() const {
    std::vector<Field> result;
    if (isList()) {
        result.reserve(value_.size());
        for (const YAML::Node& item : value_) result.push_back(child(key_, item));
    } else if (!value_.IsNull()) {
        reject("a list");
    }
    return result;
}

Fields::Fields(const Field& map) : map_(map) {
    std::set<std::string_view> seen;
    std::deque<Field> maps{map};
    for (bool own = true; !maps.empty(); maps.pop_front(), own = false) {
        const Field& next = maps.front();
        if (!next.isMap()) {
            if (!next.value_.IsNull()) next.reject("made of `key: value` pairs");
            continue;
        }
        for (const auto& pair : next.value_) {
            const Field field = map.child(pair.first, pair.second);
            if (field.key() == "<<" && field.isList()) {
                for (const Field& merged : field.items()) maps.push_back(merged);
            } else if (field.key() == "<<") {
                maps.push_back(field);
            } else if (seen.insert(field.key()).second) {
                fields_.push_back(field);
            } else if (own) {
                reportInScene(map.source_, rules::kIgnoredSceneKey, field.keySpan(),
                              quote(field.key()) + " is repeated, and the first one counts");
            }
        }
    }
}

const Field* Fields::find(std::string_view key) {
    asked_.push_back(key);
    for (const Field& field : fields_) {
        if (field.key() == key) return &field;
    }
    return nullptr;
}

const Field* Fields::require(std::string_view key, std::string_view owner) {
    const Field* field = find(key);
    if (field == nullptr) map_.fail(fmt::format("{} needs '{}'", owner, key));
    return field;
}

void Fields::read(std::string_view key, bool& out) {
    if (const Field* field = find(key)) out = field->boolean().value_or(out);
}

void Fields::read(std::string_view key, float& out) {
    if (const Field* field = find(key)) out = static_cast<float>(field->number().value_or(out));
}

void Fields::read(std::string_view key, std::string& out) {
    if (const Field* field = find(key)) out = field->text().value_or(out);
}

void Fields::readPositive(std::string_view key, float& out) {
    if (const Field* field = find(key)) out = field->positive().value_or(out);
}

void Fields::readColor(std::string_view key, glm::vec4& out) {
    if (const Field* field = find(key)) out = field->color().value_or(out);
}

void Fields::warnOfOthers(std::string_view owner) const {
    for (const Field& field : fields_) {
        if (std::ranges::find(asked_, field.key()) != asked_.end()) continue;
        Diagnostic* warning =
            reportInScene(map_.source_, rules::kIgnoredSceneKey, field.keySpan(),
                          fmt::format("{} is not a key of {}", quote(field.key()), owner));
        if (warning != nullptr) suggestNearest(*warning, field.keySpan(), asked_);
    }
}

}  // namespace matc
