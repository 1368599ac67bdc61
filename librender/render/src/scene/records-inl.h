// Included again for each instruction set, so its guard is Highway's toggle.
#if defined(MATC_RECORDS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MATC_RECORDS_INL_H
#undef MATC_RECORDS_INL_H
#else
#define MATC_RECORDS_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

HWY_BEFORE_NAMESPACE();
namespace matc::detail::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// A vector has one member of four or eight sprites. They are read and written four members at a
// time, which are transposed within each half of the vector.
using Wide = hn::CappedTag<float, 8>;
using Lanes = hn::Vec<Wide>;
inline constexpr Wide kWide;
inline constexpr std::size_t kLanes = hn::MaxLanes(kWide);
inline constexpr hn::FixedTag<float, 4> kRow;

struct Four {
    Lanes x;
    Lanes y;
    Lanes z;
    Lanes w;
};

HWY_INLINE Four transposed(const Four& rows) {
    const Lanes frontXz = hn::InterleaveLower(kWide, rows.x, rows.z);
    const Lanes frontYw = hn::InterleaveLower(kWide, rows.y, rows.w);
    const Lanes backXz = hn::InterleaveUpper(kWide, rows.x, rows.z);
    const Lanes backYw = hn::InterleaveUpper(kWide, rows.y, rows.w);
    return {hn::InterleaveLower(kWide, frontXz, frontYw),
            hn::InterleaveUpper(kWide, frontXz, frontYw),
            hn::InterleaveLower(kWide, backXz, backYw), hn::InterleaveUpper(kWide, backXz, backYw)};
}

/// The record, or the one that it points to.
template <class Record>
HWY_INLINE const auto& recordOf(const Record& record) {
    if constexpr (std::is_pointer_v<Record>) {
        return *record;
    } else {
        return record;
    }
}

template <class Record>
HWY_INLINE const float* floatsOf(const Record& record) {
    return reinterpret_cast<const float*>(&recordOf(record));
}

template <class Tag, class Record>
HWY_INLINE hn::Vec<Tag> loadRow(Tag d, const Record* records, std::size_t word) {
    const auto first = hn::LoadU(kRow, floatsOf(records[0]) + word);
    if constexpr (hn::MaxLanes(Tag{}) == 4) {
        return first;
    } else {
        return hn::Combine(d, hn::LoadU(kRow, floatsOf(records[4]) + word), first);
    }
}

/// The four words from byte `offset` on, of kLanes records.
template <class Record>
HWY_INLINE Four loadMembers(const Record* records, std::size_t offset) {
    const std::size_t word = offset / sizeof(float);
    return transposed({loadRow(kWide, records, word), loadRow(kWide, records + 1, word),
                       loadRow(kWide, records + 2, word), loadRow(kWide, records + 3, word)});
}

template <bool Streams, class Tag>
HWY_INLINE void storeLanes(Tag d, hn::Vec<Tag> lanes, float* out) {
    if constexpr (Streams) {
        hn::Stream(lanes, d, out);
    } else {
        hn::StoreU(lanes, d, out);
    }
}

/// Of the lower halves of `rows` followed by their upper halves, the one numbered `Half` and the
/// next.
template <std::size_t Half, class Tag, std::size_t Rows>
HWY_INLINE Lanes twoHalves(Tag d, const std::array<Lanes, Rows>& rows) {
    const Lanes first = rows[Half % Rows];
    const Lanes second = rows[(Half + 1) % Rows];
    if constexpr (Half + 1 < Rows) {
        return hn::ConcatLowerLower(d, second, first);
    } else if constexpr (Half < Rows) {
        return hn::ConcatUpperLower(d, second, first);
    } else {
        return hn::ConcatUpperUpper(d, second, first);
    }
}

template <bool Streams, std::size_t First, std::size_t Rows, std::size_t... Pair>
HWY_INLINE void storePairs(const std::array<Lanes, Rows>& rows, float* out,
                           std::index_sequence<Pair...> /*pairs*/) {
    (storeLanes<Streams>(kWide, twoHalves<First + 2 * Pair>(kWide, rows),
                         out + 4 * (First + 2 * Pair)),
     ...);
}

/// Whole vectors stream twice as fast as their halves.
template <bool Streams, class Tag, std::size_t Rows>
HWY_INLINE void storeRows(Tag d, const std::array<hn::Vec<Tag>, Rows>& rows, float* out) {
    if constexpr (hn::MaxLanes(Tag{}) == 4) {
        for (std::size_t i = 0; i < Rows; ++i) storeLanes<Streams>(d, rows[i], out + 4 * i);
    } else if (!Streams || reinterpret_cast<std::uintptr_t>(out) % sizeof(Lanes) == 0) {
        storePairs<Streams, 0>(rows, out, std::make_index_sequence<Rows>{});
    } else {
        storeLanes<Streams>(kRow, hn::LowerHalf(kRow, rows.front()), out);
        storePairs<Streams, 1>(rows, out, std::make_index_sequence<Rows - 1>{});
        storeLanes<Streams>(kRow, hn::UpperHalf(kRow, rows.back()), out + 8 * Rows - 4);
    }
}

/// Whether storeRecords() may stream to there.
HWY_INLINE bool isAlignedForStreaming(const void* out) {
    return reinterpret_cast<std::uintptr_t>(out) % (4 * sizeof(float)) == 0;
}

template <bool Streams, class... Rows>
HWY_INLINE void storeTransposed(float* out, const Rows&... rows) {
    storeRows<Streams>(kWide, std::array{rows.x..., rows.y..., rows.z..., rows.w...}, out);
}

/// kLanes records, each with these words, strictly in the order of their addresses, as memory that
/// is not cached needs.
template <bool Streams, class... Words>
HWY_INLINE void storeRecords(void* out, const Words&... words) {
    storeTransposed<Streams>(static_cast<float*>(out), transposed(words)...);
}

HWY_INLINE auto hasBit(Lanes words, int bit) {
    const hn::RebindToSigned<Wide> integers;
    return hn::RebindMask(kWide, hn::TestBit(hn::BitCast(integers, words), hn::Set(integers, bit)));
}

}  // namespace matc::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
