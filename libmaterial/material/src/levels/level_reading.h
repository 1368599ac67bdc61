#pragma once

#include <initializer_list>
#include <span>

#include "base/report.h"
#include "material/level_file.h"

namespace matc {

[[nodiscard]] inline Text textOf(const Property& pair) {
    return {std::string(pair.value), pair.valueSpan};
}

/// Reads the values of a level's blocks, and keeps its links and mistakes.
class LevelReading {
public:
    using Words = std::initializer_list<std::string_view>;

    explicit LevelReading(LevelFile& out) : out_(out) {}

    /// Nothing for an empty path.
    std::optional<LevelLink> link(LevelLink link);
    /// Of the block's key, which the engine also tries beside the file.
    std::optional<LevelLink> path(const Properties& block, std::string_view key,
                                  std::string_view what);

    /// The first `count` numbers, of at most four. Nothing, and a warning, if the engine has none.
    std::optional<glm::vec4> numbers(const Property& pair, int count);
    std::optional<glm::vec4> numbers(const Properties& block, std::string_view key, int count);
    std::optional<float> number(const Properties& block, std::string_view key);
    std::optional<int> whole(const Properties& block, std::string_view key);

    /// The engine cannot load it.
    Diagnostic& fail(const Span& span, std::string message, std::string help = {});
    /// The engine exits on it.
    Diagnostic& end(const Span& span, std::string message, std::string help = {});
    Diagnostic& ignore(const Span& span, std::string message, std::string help = {});
    /// Warns of each key that is not among these.
    void ignoreOtherKeys(const Properties& block, Words keys);
    /// And of each inner block.
    void ignoreOthers(const Properties& block, Words keys, Words blocks = {});

private:
    void ignoreUnless(Words known, const Span& name, std::string_view what,
                      const Properties& block);

    LevelFile& out_;
};

/// Of the first word of a block's header.
[[nodiscard]] Span typeSpanOf(const Properties& block);

[[nodiscard]] LevelTerrain readTerrainBlock(const Properties& block, LevelReading& reading);
[[nodiscard]] LevelAnimation readAnimationBlock(const Properties& block, LevelReading& reading);

}  // namespace matc
