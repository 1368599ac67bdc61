#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "queue/intern_table.h"
#include "resources/overrides.h"
#include "resources/word_table.h"
#include "shader/batching.h"

namespace matc::detail {

/// Where a node's values are. It is 0 for a node that has none.
using ValueRow = std::uint32_t;

/// What setting a value means for whoever draws the node.
enum class ValueChange : std::uint8_t {
    None,  ///< The next draw call shows it without being told.
    Tag,   ///< Its row or its key may be another, but it draws where it did.
    Key,   ///< Anything may follow.
};

/// The uniform values of the nodes that share a material, stored as a shader reads them: a row of
/// words for each node that has any, and a field of the row for each name that any node has used.
/// Textures, and numbers for which a row has no room, are kept aside.
class ValueRows {
public:
    static constexpr std::size_t kMostWords = 64;

    enum class Use : std::uint8_t {
        Unknown,  ///< Until the next draw.
        Unread,
        Lifted,  ///< The shaders read it from the row.
        Keyed,   ///< Nodes share a draw call only if it is equal.
    };
    struct Field {
        std::string name;
        int index = 0;
        std::size_t count = 0;
        std::size_t firstWord = 0;
        BaseType base = BaseType::Float;
        Use use = Use::Unknown;
        std::string_view whyKeyed{};

        [[nodiscard]] UniformKey key() const { return {name, index}; }
    };

    ValueChange set(ValueRow& row, const UniformKey& key, const UniformValue& value);
    ValueChange reset(ValueRow& row, const UniformKey& key);
    void release(ValueRow& row);
    /// A new row of `other`, which may be this, with the same values.
    [[nodiscard]] ValueRow copyTo(ValueRows& other, ValueRow row);
    /// Releases every row. The fields stay.
    void clear();

    [[nodiscard]] bool empty() const { return vacant_.size() + 1 == rows_; }
    /// Fields are only ever added, at the end.
    [[nodiscard]] std::span<Field> fields() { return fields_; }
    /// Makes the words of a field those of another type, as if they had been given for it.
    void retype(Field& field, BaseType base);
    [[nodiscard]] int rowTexels() const { return static_cast<int>((stride_ + 3) / 4); }
    [[nodiscard]] WordTable& table() {
        table_.grow(stride_);
        return table_;
    }

    /// Null if the row has no value under that key, or has it aside.
    [[nodiscard]] const Field* fieldOf(ValueRow row, const UniformKey& key) const;
    [[nodiscard]] std::optional<UniformValue> find(ValueRow row, const UniformKey& key) const;
    /// Replaces what `into` has by all the values of a row.
    void read(ValueRow row, Overrides& into) const;
    [[nodiscard]] bool hasAside(ValueRow row) const {
        return row < rare_.size() && rare_[row].aside;
    }
    /// A key has all its values, so the next change to any of them must be told.
    void watch(ValueRow row) { rareOf(row).isWatched = true; }

private:
    struct Rare {
        std::optional<InternTable<Overrides>::Id> aside{};
        bool isWatched = false;
    };

    [[nodiscard]] std::size_t placeOf(ValueRow row, const Field& field) const {
        return row * stride_ + field.firstWord;
    }
    [[nodiscard]] bool has(ValueRow row, const Field& field) const {
        return table_[placeOf(row, field)] != kAbsentWord;
    }
    [[nodiscard]] ValueRow addRow();
    [[nodiscard]] const Field* findOrAddField(const UniformKey& key, std::size_t count);
    void widen(std::size_t words);
    /// False if the first number would read as kAbsentWord, which it then does.
    bool write(ValueRow row, const Field& field, std::span<const double> numbers);
    [[nodiscard]] UniformValue valueOf(ValueRow row, const Field& field) const;
    [[nodiscard]] ValueChange erase(ValueRow row, const UniformKey& key);
    /// Null resets it.
    void setAside(ValueRow row, const UniformKey& key, const UniformValue* value);
    [[nodiscard]] Rare& rareOf(ValueRow row);

    std::vector<Field> fields_;
    std::size_t stride_ = 1;
    /// Row 0 stays blank.
    WordTable table_{1, kAbsentWord};
    ValueRow rows_ = 1;
    std::vector<ValueRow> vacant_;
    /// Beside each word, the number that was given if another type would tell the two apart, or a
    /// NaN. It reaches only as far as there are such numbers.
    std::vector<double> given_;
    /// It reaches only as far as rows have any.
    std::vector<Rare> rare_;
    InternTable<Overrides> asides_;
    Overrides edited_;
    Overrides copied_;
};

}  // namespace matc::detail
