#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "matc/render/uniform_value.h"

namespace matc::detail {

/// A uniform, and the element at which a value for it starts.
struct UniformKey {
    std::string_view name;
    int index = 0;
    auto operator<=>(const UniformKey&) const = default;
};

// Of `name[index]`, and of that or `name`. Anything else throws UsageError.
[[nodiscard]] UniformKey parseElementKey(std::string_view text);
[[nodiscard]] inline UniformKey parseUniformKey(std::string_view text) {
    return text.empty() || text.ends_with(']') ? parseElementKey(text) : UniformKey{text};
}

/// Uniform values that hold for a whole draw call. Sets with the same values are equal.
class Overrides {
public:
    struct Entry {
        std::string name{};
        int index = 0;
        UniformValue value = 0.0;

        [[nodiscard]] UniformKey key() const { return {name, index}; }
    };

    void set(const UniformKey& key, const UniformValue& value);
    /// Returns whether there was a value.
    bool reset(const UniformKey& key);

    /// By name, then index.
    [[nodiscard]] std::span<const Entry> entries() const { return {entries_.data(), size_}; }
    [[nodiscard]] bool has(const UniformKey& key) const;
    [[nodiscard]] std::optional<UniformValue> find(const UniformKey& key) const;

    [[nodiscard]] std::size_t hash() const;
    [[nodiscard]] bool operator==(const Overrides& other) const;
    /// Empties it, and keeps the memory for the next values.
    void dropResources();

private:
    /// Those past `size_` hold no texture.
    std::vector<Entry> entries_;
    std::size_t size_ = 0;
};

}  // namespace matc::detail
