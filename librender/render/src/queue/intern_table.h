#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace matc::detail {

/// Gives equal values one small id, and counts its users. Values keep their addresses, and their
/// memory is used again, so a steady churn allocates nothing.
/// T has `==`, `hash()`, and `dropResources()` for when its last user has gone.
template <class T>
class InternTable {
public:
    using Id = std::uint32_t;

    /// The value with that hash() for which `isWanted` is true. It gains no user.
    template <class IsWanted>
    [[nodiscard]] std::optional<Id> find(std::size_t hash, IsWanted isWanted) {
        for (Id id = bucketOf(hash); id != kNone; id = entries_[id]->next) {
            if (entries_[id]->hash == hash && isWanted(entries_[id]->value)) return id;
        }
        return std::nullopt;
    }

    [[nodiscard]] Id acquire(const T& value) {
        const std::size_t hash = value.hash();
        if (const auto known = find(hash, [&](const T& other) { return other == value; })) {
            retain(*known);
            return *known;
        }
        const Id id = vacancy();
        Entry& entry = *entries_[id];
        entry.value = value;
        entry.hash = hash;
        entry.users = 1;
        entry.serial = ++revision_;
        link(id);
        return id;
    }

    /// One more user of a value that has some.
    void retain(Id id) { ++entries_[id]->users; }

    void release(Id id) {
        Entry& entry = *entries_[id];
        if (--entry.users > 0) return;
        entry.serial = ++revision_;
        Id* link = &bucketOf(entry.hash);
        while (*link != id) link = &entries_[*link]->next;
        *link = entry.next;
        entry.value.dropResources();
        entry.next = firstVacant_;
        firstVacant_ = id;
    }

    /// The sole user of a value keeps its id, unless others already have the new one.
    /// `value` must not be in this table.
    [[nodiscard]] Id replace(Id id, const T& value) {
        release(id);
        return acquire(value);
    }

    /// Without dropping resources.
    void clear() {
        std::ranges::fill(buckets_, kNone);
        firstVacant_ = kNone;
        limit_ = 0;
    }

    [[nodiscard]] const T& operator[](Id id) const { return entries_[id]->value; }
    /// Above every id.
    [[nodiscard]] Id limit() const { return limit_; }
    [[nodiscard]] bool isUsed(Id id) const { return entries_[id]->users > 0; }
    /// Changes when any value comes or goes.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// Changes when this id's value does.
    [[nodiscard]] std::uint64_t serialOf(Id id) const { return entries_[id]->serial; }

private:
    static constexpr Id kNone = ~Id{0};

    struct Entry {
        T value{};
        std::size_t hash = 0;
        std::uint64_t serial = 0;
        std::uint32_t users = 0;
        Id next = kNone;  ///< In its bucket, or among the vacant.
    };

    Id& bucketOf(std::size_t hash) { return buckets_[hash & (buckets_.size() - 1)]; }

    void link(Id id) {
        Id& bucket = bucketOf(entries_[id]->hash);
        entries_[id]->next = bucket;
        bucket = id;
    }

    Id vacancy() {
        if (const Id id = firstVacant_; id != kNone) {
            firstVacant_ = entries_[id]->next;
            return id;
        }
        if (limit_ == entries_.size()) entries_.push_back(std::make_unique<Entry>());
        if (limit_ == buckets_.size()) {
            buckets_.assign(2 * buckets_.size(), kNone);
            for (Id id = 0; id < limit_; ++id) link(id);
        }
        return limit_++;
    }

    std::vector<std::unique_ptr<Entry>> entries_;
    std::vector<Id> buckets_ = std::vector<Id>(16, kNone);
    Id firstVacant_ = kNone;
    Id limit_ = 0;
    std::uint64_t revision_ = 0;
};

}  // namespace matc::detail
