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

}  // namespace

bool ValueRows::set(ValueRow& row, UniformKey key, const UniformValue& value) {
    const std::span<const double> numbers = value.numbers();
    const Field* field = findOrAddField(key, numbers.size());
    const bool replaces = row != 0 && field != nullptr && has(row, *field);
    if (row == 0) {
        row = addRow();
    } else if (!replaces) {
        erase(row, key);
    }
    if (field == nullptr || !write(row, *field, numbers)) {
        setAside(row, key, value);
        return true;
    }
    return !replaces || hasSets(row) || (field->use != Use::Lifted && field->use != Use::Unread);
}

bool ValueRows::reset(ValueRow& row, UniformKey key) {
    if (row == 0 || !erase(row, key)) return false;
    const bool hasAside = row < sets_.size() && sets_[row].aside != 0;
    if (!hasAside &&
        std::ranges::none_of(fields_, [&](const Field& field) { return has(row, field); })) {
        release(row);
    }
    return true;
}

void ValueRows::release(ValueRow& row) {
    if (row == 0) return;
    for (const Field& field : fields_) {
        if (has(row, field)) *table_.change(placeOf(row, field), 1) = kAbsentWord;
    }
    if (hasSets(row)) {
        replace(sets_[row].aside, {});
        replace(sets_[row].keyed, {});
    }
    vacant_.push_back(std::exchange(row, 0));
}

ValueRow ValueRows::copyTo(ValueRows& other, ValueRow row) {
    if (row == 0) return 0;
    ValueRow copy = 0;
    if (&other == this && !hasSets(row) && given_.empty()) {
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
    for (Sets& sets : sets_) {
        replace(sets.aside, {});
        replace(sets.keyed, {});
    }
    sets_.clear();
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

const ValueRows::Field* ValueRows::findOrAddField(UniformKey key, std::size_t count) {
    for (const Field& field : fields_) {
        if (field.count == count && field.key() == key) return &field;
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
        if (!write(row, field, value.numbers())) setAside(row, field.key(), value);
    }
}

const ValueRows::Field* ValueRows::fieldOf(ValueRow row, UniformKey key) const {
    const auto found = std::ranges::find_if(
        fields_, [&](const Field& field) { return has(row, field) && field.key() == key; });
    return found == fields_.end() ? nullptr : &*found;
}

bool ValueRows::erase(ValueRow row, UniformKey key) {
    if (const Field* field = fieldOf(row, key)) {
        *table_.change(placeOf(row, *field), 1) = kAbsentWord;
        return true;
    }
    const SetId aside = row < sets_.size() ? sets_[row].aside : 0;
    if (aside == 0 || !interned_[aside - 1].has(key)) return false;
    edited_ = interned_[aside - 1];
    edited_.reset(key);
    replace(sets_[row].aside, edited_);
    edited_.dropResources();
    return true;
}

void ValueRows::setAside(ValueRow row, UniformKey key, const UniformValue& value) {
    SetId& aside = setsOf(row).aside;
    if (aside != 0) edited_ = interned_[aside - 1];
    edited_.set(key, value);
    replace(aside, edited_);
    edited_.dropResources();
}

void ValueRows::read(ValueRow row, Overrides& into) const {
    into.dropResources();
    if (row < sets_.size() && sets_[row].aside != 0) into = interned_[sets_[row].aside - 1];
    for (const Field& field : fields_) {
        if (has(row, field)) into.set(field.key(), valueOf(row, field));
    }
}

const Overrides* ValueRows::keep(ValueRow row, const Overrides& keyed) {
    if (keyed.entries().empty() && row >= sets_.size()) return nullptr;
    SetId& id = setsOf(row).keyed;
    replace(id, keyed);
    return id == 0 ? nullptr : &interned_[id - 1];
}

void ValueRows::replace(SetId& id, const Overrides& values) {
    if (id != 0) interned_.release(id - 1);
    id = values.entries().empty() ? 0 : interned_.acquire(values) + 1;
}

ValueRows::Sets& ValueRows::setsOf(ValueRow row) {
    if (row >= sets_.size()) sets_.resize(row + 1);
    return sets_[row];
}

}  // namespace matc::detail
