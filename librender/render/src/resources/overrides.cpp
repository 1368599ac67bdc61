#include "resources/overrides.h"

#include <fmt/format.h>

#include <algorithm>

#include "material/values.h"
#include "resources/hashing.h"
#include "resources/surface.h"

namespace matc::detail {

UniformKey parseElementKey(std::string_view text) {
    const auto [name, index] = splitElementName(text);
    if (index) return {name, *index};
    throw UsageError{fmt::format("a uniform is `name` or `name[index]`, not `{}`", text)};
}

void Overrides::set(const UniformKey& key, const UniformValue& value) {
    const auto place =
        std::ranges::lower_bound(entries(), key, {}, &Entry::key) - entries().begin();
    if (!has(key)) {
        if (size_ == entries_.size()) entries_.emplace_back();
        Entry* added = &entries_[size_++];
        added->name = key.name;
        added->index = key.index;
        std::rotate(entries_.data() + place, added, added + 1);
    }
    entries_[place].value = value;
}

bool Overrides::reset(const UniformKey& key) {
    const std::span<Entry> used{entries_.data(), size_};
    const auto found = std::ranges::find(used, key, &Entry::key);
    if (found == used.end()) return false;
    found->value = 0.0;
    std::rotate(found, found + 1, used.end());
    --size_;
    return true;
}

bool Overrides::has(const UniformKey& key) const {
    return std::ranges::binary_search(entries(), key, {}, &Entry::key);
}

std::optional<UniformValue> Overrides::find(const UniformKey& key) const {
    const auto found = std::ranges::find(entries(), key, &Entry::key);
    return found == entries().end() ? std::nullopt : std::optional{found->value};
}

std::size_t Overrides::hash() const {
    std::size_t hash = 0;
    for (const auto& [name, index, value] : entries()) {
        hash = hashOf(hash, name, index, viewOf(value.texture()));
        for (const double number : value.numbers()) hash = hashOf(hash, number);
    }
    return hash;
}

bool Overrides::operator==(const Overrides& other) const {
    return std::ranges::equal(entries(), other.entries(), [](const Entry& a, const Entry& b) {
        return a.key() == b.key() && a.value.texture() == b.value.texture() &&
               std::ranges::equal(a.value.numbers(), b.value.numbers());
    });
}

void Overrides::dropResources() {
    for (Entry& entry : entries_) {
        if (entry.value.texture()) entry.value = Texture{};
    }
    size_ = 0;
}

}  // namespace matc::detail
