#pragma once

#include <nlohmann/json.hpp>

#include "preview/view.h"

/// A vector of two is an array.
template <class Number>
struct nlohmann::adl_serializer<glm::vec<2, Number>> {
    // NOLINTBEGIN(readability-identifier-naming)
    static void to_json(json& out, const glm::vec<2, Number>& pair) { out = {pair.x, pair.y}; }
    static void from_json(const json& in, glm::vec<2, Number>& pair) {
        pair = {in.at(0).get<Number>(), in.at(1).get<Number>()};
    }
    // NOLINTEND(readability-identifier-naming)
};

// What a live page can change of a View.
namespace matc::tool {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Orbit, yaw, pitch, zoom, pan)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Lighting, azimuth, elevation, intensity)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(View, orbit, lighting, backdrop, seconds)

}  // namespace matc::tool
