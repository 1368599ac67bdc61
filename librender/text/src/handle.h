#pragma once

#include <memory>

namespace matc::text {

template <auto Destroy>
struct Destroyer {
    void operator()(auto* object) const { Destroy(object); }
};

/// Owns an object of a C library.
template <class Object, auto Destroy>
using Handle = std::unique_ptr<Object, Destroyer<Destroy>>;

}  // namespace matc::text
