#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Paths in a file of any format, found without parsing it.
namespace matc {

inline constexpr std::size_t kMaxNamedPathBytes = 512;

/// What a file is to those who look for names in it, by its own name.
enum class FileRole : std::uint8_t {
    Image,
    Opaque,  ///< Sound, fonts, programs: it names nothing.
    Packed,  ///< An archive, whose names cannot be seen.
    Code,    ///< C++, Lua and their like.
    Shader,
    Settings,  ///< In GamePlay3D's format, whose paths start from a root.
    Script,    ///< Data with `#` comments.
    Artwork,   ///< What an artist's tool saves, and the game does not load.
    Listing,   ///< A document, or a file of a build system.
    Data,      ///< Any other: sheets, fonts, maps, particles, models.
};

[[nodiscard]] FileRole roleOf(std::string_view path);

/// True for data in a format that is not known, such as the game's own JSON. Its paths may start
/// from its folder or from a root.
[[nodiscard]] bool hasUnknownBase(std::string_view path);

/// Puts line ends in place of the comments. Only one that starts a word and is closed counts, since
/// a path may hold such marks.
void blankComments(std::string& text, FileRole role);

/// A path may hold spaces and marks, so each place where it could start gives a reading. They are
/// views into `text`, the shortest first.
[[nodiscard]] std::vector<std::string_view> pathsEndingAt(std::string_view text, std::size_t end);

}  // namespace matc
