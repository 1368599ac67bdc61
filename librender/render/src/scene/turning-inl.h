// Included again for each instruction set, so its guard is Highway's toggle.
#if defined(MATC_TURNING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MATC_TURNING_INL_H
#undef MATC_TURNING_INL_H
#else
#define MATC_TURNING_INL_H
#endif

#include <hwy/highway.h>

#include <numbers>

HWY_BEFORE_NAMESPACE();
namespace matc::detail::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Exact at every quarter turn, and within 1e-7 between.
template <class Tag, class Lanes>
HWY_INLINE void takeSineAndCosine(Tag d, Lanes angle, float quarterTurn, Lanes& sineOut,
                                  Lanes& cosineOut) {
    const hn::RebindToSigned<Tag> di;
    const auto quarters = hn::NearestInt(hn::Mul(angle, hn::Set(d, 1 / quarterTurn)));
    const auto rest = hn::NegMulAdd(hn::ConvertTo(d, quarters), hn::Set(d, quarterTurn), angle);
    const auto x = hn::Mul(rest, hn::Set(d, std::numbers::pi_v<float> / 2 / quarterTurn));
    const auto xx = hn::Mul(x, x);
    // Taylor series, for x within an eighth of a turn.
    auto sine = hn::MulAdd(xx, hn::Set(d, 1.0f / 362880), hn::Set(d, -1.0f / 5040));
    sine = hn::MulAdd(xx, sine, hn::Set(d, 1.0f / 120));
    sine = hn::MulAdd(xx, sine, hn::Set(d, -1.0f / 6));
    sine = hn::MulAdd(hn::Mul(xx, x), sine, x);
    auto cosine = hn::MulAdd(xx, hn::Set(d, 1.0f / 40320), hn::Set(d, -1.0f / 720));
    cosine = hn::MulAdd(xx, cosine, hn::Set(d, 1.0f / 24));
    cosine = hn::MulAdd(xx, cosine, hn::Set(d, -1.0f / 2));
    cosine = hn::MulAdd(xx, cosine, hn::Set(d, 1.0f));

    const auto odd = hn::RebindMask(d, hn::TestBit(quarters, hn::Set(di, 1)));
    const auto half = hn::RebindMask(d, hn::TestBit(quarters, hn::Set(di, 2)));
    const auto sign = hn::IfThenElseZero(half, hn::SignBit(d));
    sineOut = hn::Xor(hn::IfThenElse(odd, cosine, sine), sign);
    cosineOut = hn::Xor(hn::IfThenElse(odd, hn::Neg(sine), cosine), sign);
}

}  // namespace matc::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
