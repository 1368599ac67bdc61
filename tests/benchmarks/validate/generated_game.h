#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace matc::bench {

inline constexpr int kShaderVariants = 50;

enum class GameKind : bool { GamePlay, Native };

/// Writes one pair of shaders, `res/lit.vert` and `res/lit.frag`, some images, and material files
/// that take turns with its variants, a hundred to a folder.
void writeGame(const std::filesystem::path& folder, GameKind kind, int materialFiles);

[[nodiscard]] std::vector<std::string> definesOfVariant(int variant);

}  // namespace matc::bench
