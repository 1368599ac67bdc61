#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "shader/global_places.h"
#include "uses/subjects.h"

namespace matc {

/// The places that must keep one name: a uniform in a shader and its includes, in that shader's
/// partners, and in the materials and calls that set it; and so on from those.
struct UniformTie {
    std::vector<Reference> places{};
    /// The shaders of its programs, whether they have it or not, each with its includes.
    std::map<std::string, std::vector<SourcePtr>> shaders{};
    std::set<std::pair<const Document*, const MaterialEntry*>> materials{};
    std::set<Dialect> dialects{};
    std::vector<RelatedPlace> fixed{};  ///< Why the game cannot rename it.
    bool isSetByCode = false;
    bool isUniform = false;  ///< Otherwise it is some other global of that name.
};

struct UniformTies {
    std::vector<UniformTie> ties{};
    std::vector<Span> strayCalls{};     ///< They set it on a program that is not known.
    std::vector<Span> straySettings{};  ///< Likewise in matc.yaml or a scene file.
    std::vector<RelatedPlace> breaks{};
    std::vector<RelatedPlace> doubts{};
};

[[nodiscard]] UniformTies findUniformTies(const UseIndex& index, const std::string& name);

}  // namespace matc
