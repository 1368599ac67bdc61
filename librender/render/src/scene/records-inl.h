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

/// Of a record, or of the one that it points to.
template <class Record>
HWY_INLINE const float* floatsOf(const Record& record) {
    if constexpr (std::is_pointer_v<Record>) {
        return reinterpret_cast<const float*>(record);
    } else {
        return reinterpret_cast<const float*>(&record);
    }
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

template <bool Streams, bool Upper, class Tag>
HWY_INLINE void storeRow(Tag /*d*/, hn::Vec<Tag> row, float* out) {
    if constexpr (hn::MaxLanes(Tag{}) == 8 && Upper) {
        storeRow<Streams, false>(kRow, hn::UpperHalf(kRow, row), out);
    } else if constexpr (hn::MaxLanes(Tag{}) == 8) {
        storeRow<Streams, false>(kRow, hn::LowerHalf(kRow, row), out);
    } else if constexpr (Streams) {
        hn::Stream(row, kRow, out);
    } else {
        hn::StoreU(row, kRow, out);
    }
}

/// Four records, strictly in the order of their addresses, as memory that is not cached needs.
template <bool Streams, bool Upper, class... Rows>
HWY_INLINE void storeFourRecords(float* out, const Rows&... rows) {
    ((storeRow<Streams, Upper>(kWide, rows.x, out), out += 4), ...);
    ((storeRow<Streams, Upper>(kWide, rows.y, out), out += 4), ...);
    ((storeRow<Streams, Upper>(kWide, rows.z, out), out += 4), ...);
    ((storeRow<Streams, Upper>(kWide, rows.w, out), out += 4), ...);
}

/// kLanes records, each with these words.
template <bool Streams, class... Words>
HWY_INLINE void storeRecords(void* out, const Words&... words) {
    auto* floats = static_cast<float*>(out);
    storeFourRecords<Streams, false>(floats, transposed(words)...);
    if constexpr (kLanes == 8) {
        storeFourRecords<Streams, true>(floats + 16 * sizeof...(words), transposed(words)...);
    }
}

HWY_INLINE auto hasBit(Lanes words, int bit) {
    const hn::RebindToSigned<Wide> integers;
    return hn::RebindMask(kWide, hn::TestBit(hn::BitCast(integers, words), hn::Set(integers, bit)));
}

}  // namespace matc::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
