#pragma once

#include <set>
#include <string>

#include "shader/batching.h"

// The GLSL by which an instance reads its tag and its row.
namespace matc::glsl {

/// An int that both stages have: which of the textures to sample.
inline constexpr std::string_view kInstanceUnit = "matc_unit";

/// The code around the user's.
struct Wrapper {
    std::string prologue{};      ///< Declarations that the user's code needs.
    std::string declarations{};  ///< After it.
    std::string statements{};    ///< Before its `main` is called.
};

/// Texels of a row, by their index in it.
using RowTexels = std::set<int>;

/// A statement that gives `value` to the variable `root`, or to its field, if the row has one.
/// It adds the texels that it reads to `read`.
[[nodiscard]] std::string assignFromRow(std::string_view root, const RowValue& value,
                                        RowTexels& read);

/// Only the vertex stage reads the tables, and it hands on what the fragment stage needs.
void readTables(const Instancing& instancing, const RowTexels& inVertex,
                const RowTexels& inFragment, Wrapper& vertex, Wrapper& fragment);

/// `u_lights`, of `u_lights[1].color`.
[[nodiscard]] std::string_view rootOf(const RowValue& value);

inline constexpr std::string_view kPaletteReader = "matc_palette";
/// Declares that function, which takes the place of an index into the palette.
[[nodiscard]] std::string paletteReader(int rows);

}  // namespace matc::glsl
