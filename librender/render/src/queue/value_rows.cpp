#include "queue/value_rows.h"

#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

#include "resources/program.h"

namespace matc::detail {
namespace {

constexpr double kAsStored = std::numeric_limits<double>::quiet_NaN();

double numberOfWord(std::uint32_t word, BaseType base) {
    if (base == BaseType::Float) return std::bit_cast<float>(word);
    return base == BaseType::Int ? static_cast<double>(static_cast<std::int32_t>(word)) : word;
}

/// Whether a uniform of any type would get the same from both.
bool servesFor(double stored, double given) {
    return stored == given || (static_cast<float>(stored) == static_cast<float>(given) &&
                               std::trunc(stored) == std::trunc(given) && stored != 0);
}

ValueChange changeOfPresence(const ValueRows::Field& field) {
    using enum ValueRows::Use;
    return field.use == Lifted || field.use == Unread ? ValueChange::Tag : ValueChange::Key;
}

}  // namespace

ValueChange ValueRows::set(ValueRow& row, const UniformKey& key, const UniformValue& value) {
    const std::span<const double> numbers = value.numbers();
    const Field* field = findOrAddField(key, numbers.size());
    const bool replaces = row != 0 && field != nullptr && has(row, *field);
    ValueChange erased = ValueChange::None;
    if (row == 0) {
        row = addRow();
    } else if (!replaces) {
        erased = erase(row, key);
    }
    if (field == nullptr || !write(row, *field, numbers)) {
        setAside(row, key, &value);
        return ValueChange::Key;
    }
    const bool wasWatched = row < rare_.size() && std::exchange(rare_[row].isWatched, false);
    const ValueChange change = std::max(erased, changeOfPresence(*field));
    return change == ValueChange::Tag && replaces && !wasWatched ? ValueChange::None : change;
}

ValueChange ValueRows::reset(ValueRow& row, const UniformKey& key) {
    if (row == 0) return ValueChange::None;
    const ValueChange change = erase(row, key);
    if (!hasAside(row) &&
        std::ranges::none_of(fields_, [&](const Field& field) { return has(row, field); })) {
        release(row);
    }
    return change;
}

void ValueRows::release(ValueRow& row) {
    if (row == 0) return;
    for (const Field& field : fields_) {
        if (has(row, field)) *table_.change(placeOf(row, field), 1) = kAbsentWord;
    }
    if (row < rare_.size()) {
        if (const auto aside = std::exchange(rare_[row], {}).aside) asides_.release(*aside);
    }
    vacant_.push_back(std::exchange(row, 0));
}

ValueRow ValueRows::copyTo(ValueRows& other, ValueRow row) {
    if (row == 0) return 0;
    ValueRow copy = 0;
    if (&other == this && !hasAside(row) && given_.empty()) {
        copy = addRow();
        std::uint32_t* words = table_.change(copy * stride_, stride_);
        for (std::size_t i = 0; i < stride_; ++i) words[i] = table_[row * stride_ + i];
        return copy;
    }
    read(row, copied_);
    for (const Overrides::Entry& entry : copied_.entries()) {
        other.set(copy, entry.key(), entry.value);
    }
    copied_.dropResources();
    return copy;
}

void ValueRows::clear() {
    for (const Rare& rare : rare_) {
        if (rare.aside) asides_.release(*rare.aside);
    }
    rare_.clear();
    given_.clear();
    vacant_.clear();
    table_.clear();
    rows_ = 1;
}

ValueRow ValueRows::addRow() {
    if (vacant_.empty()) {
        table_.grow((rows_ + 1) * stride_);
        return rows_++;
    }
    const ValueRow row = vacant_.back();
    vacant_.pop_back();
    return row;
}

const ValueRows::Field* ValueRows::findOrAddField(const UniformKey& key, std::size_t count) {
    for (const Field& field : fields_) {
        if (field.count == count && field.index == key.index && field.name == key.name)
            return &field;
    }
    const std::size_t used = fields_.empty() ? 0 : fields_.back().firstWord + fields_.back().count;
    if (count == 0 || used + count > kMostWords) return nullptr;
    if (used + count > stride_) widen(used + count);
    return &fields_.emplace_back(Field{std::string{key.name}, key.index, count, used});
}

void ValueRows::widen(std::size_t words) {
    const std::size_t stride = words <= 2 ? words : (words + 3) / 4 * 4;
    WordTable table{static_cast<int>(std::min<std::size_t>(stride, 4)), kAbsentWord};
    table.grow(rows_ * stride);
    std::vector<double> given(given_.empty() ? 0 : table.size(), kAsStored);
    std::uint32_t* out = table.change(0, table.size());
    for (std::size_t from = 0; from < table_.size(); ++from) {
        const std::size_t to = from / stride_ * stride + from % stride_;
        out[to] = table_[from];
        if (from < given_.size()) given[to] = given_[from];
    }
    table_ = std::move(table);
    given_ = std::move(given);
    stride_ = stride;
}

bool ValueRows::write(ValueRow row, const Field& field, std::span<const double> numbers) {
    const std::size_t first = placeOf(row, field);
    std::uint32_t* words = table_.change(first, numbers.size());
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        words[i] = wordOf(numbers[i], field.base);
        const bool isEnough = servesFor(numberOfWord(words[i], field.base), numbers[i]);
        if (!isEnough && first + i >= given_.size()) given_.resize(first + i + 1, kAsStored);
        if (first + i < given_.size()) given_[first + i] = isEnough ? kAsStored : numbers[i];
    }
    return words[0] != kAbsentWord;
}

UniformValue ValueRows::valueOf(ValueRow row, const Field& field) const {
    std::array<double, kMostWords> numbers{};
    for (std::size_t i = 0, at = placeOf(row, field); i < field.count; ++i, ++at) {
        const bool wasKept = at < given_.size() && !std::isnan(given_[at]);
        numbers[i] = wasKept ? given_[at] : numberOfWord(table_[at], field.base);
    }
    return std::span<const double>{numbers}.first(field.count);
}

void ValueRows::retype(Field& field, BaseType base) {
    if (field.base == base) return;
    const Field before = field;
    field.base = base;
    for (ValueRow row = 1; row < rows_; ++row) {
        if (!has(row, before)) continue;
        const UniformValue value = valueOf(row, before);
        if (!write(row, field, value.numbers())) setAside(row, field.key(), &value);
    }
}

const ValueRows::Field* ValueRows::fieldOf(ValueRow row, const UniformKey& key) const {
    const auto found = std::ranges::find_if(
        fields_, [&](const Field& field) { return has(row, field) && field.key() == key; });
    return found == fields_.end() ? nullptr : &*found;
}

std::optional<UniformValue> ValueRows::find(ValueRow row, const UniformKey& key) const {
    if (row == 0) return std::nullopt;
    if (const Field* field = fieldOf(row, key)) return valueOf(row, *field);
    return hasAside(row) ? asides_[*rare_[row].aside].find(key) : std::nullopt;
}

ValueChange ValueRows::erase(ValueRow row, const UniformKey& key) {
    if (const Field* field = fieldOf(row, key)) {
        *table_.change(placeOf(row, *field), 1) = kAbsentWord;
        return changeOfPresence(*field);
    }
    if (!hasAside(row) || !asides_[*rare_[row].aside].has(key)) return ValueChange::None;
    setAside(row, key, nullptr);
    return ValueChange::Key;
}

void ValueRows::setAside(ValueRow row, const UniformKey& key, const UniformValue* value) {
    auto& aside = rareOf(row).aside;
    if (aside) {
        edited_ = asides_[*aside];
        asides_.release(*std::exchange(aside, std::nullopt));
    }
    if (value != nullptr) {
        edited_.set(key, *value);
    } else {
        edited_.reset(key);
    }
    if (!edited_.entries().empty()) aside = asides_.acquire(edited_);
    edited_.dropResources();
}

void ValueRows::read(ValueRow row, Overrides& into) const {
    into.dropResources();
    if (hasAside(row)) into = asides_[*rare_[row].aside];
    for (const Field& field : fields_) {
        if (has(row, field)) into.set(field.key(), valueOf(row, field));
    }
}

ValueRows::Rare& ValueRows::rareOf(ValueRow row) {
    if (row >= rare_.size()) rare_.resize(row + 1);
    return rare_[row];
}

}  // namespace matc::detail
