// Included again for each instruction set, so its guard is Highway's toggle.
#if defined(MATC_RECORDS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MATC_RECORDS_INL_H
#undef MATC_RECORDS_INL_H
#else
#define MATC_RECORDS_INL_H
#endif

#include <hwy/highway.h>

#include <cstddef>
#include <type_traits>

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

template <bool Streams>
HWY_INLINE void storeLanes(Lanes lanes, float*& out) {
    if constexpr (Streams) {
        hn::Stream(lanes, kWide, out);
    } else {
        hn::StoreU(lanes, kWide, out);
    }
    out += kLanes;
}

/// One half of each of these vectors, end to end.
template <bool Streams, bool Upper, class... Rest>
HWY_INLINE void storeHalves(float*& out, Lanes a, Lanes b, Rest... rest) {
    if constexpr (kLanes == 4) {
        storeLanes<Streams>(a, out);
        storeLanes<Streams>(b, out);
    } else if constexpr (Upper) {
        storeLanes<Streams>(hn::ConcatUpperUpper(kWide, b, a), out);
    } else {
        storeLanes<Streams>(hn::ConcatLowerLower(kWide, b, a), out);
    }
    if constexpr (sizeof...(rest) > 0) storeHalves<Streams, Upper>(out, rest...);
}

/// Whether storeRecords() may stream to there.
HWY_INLINE bool isAlignedForStreaming(const void* out) {
    return reinterpret_cast<std::uintptr_t>(out) % (kLanes * sizeof(float)) == 0;
}

/// kLanes records, each with these words, strictly in the order of their addresses, as memory that
/// is not cached needs.
template <bool Streams, class... Words>
HWY_INLINE void storeRecords(void* out, const Words&... words) {
    auto* floats = static_cast<float*>(out);
    [&](const auto&... rows) HWY_ATTR {
        storeHalves<Streams, false>(floats, rows.x..., rows.y..., rows.z..., rows.w...);
        if constexpr (kLanes == 8) {
            storeHalves<Streams, true>(floats, rows.x..., rows.y..., rows.z..., rows.w...);
        }
    }(transposed(words)...);
}

HWY_INLINE auto hasBit(Lanes words, int bit) {
    const hn::RebindToSigned<Wide> integers;
    return hn::RebindMask(kWide, hn::TestBit(hn::BitCast(integers, words), hn::Set(integers, bit)));
}

}  // namespace matc::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
