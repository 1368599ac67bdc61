#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/text.h"
#include "content/model.h"

// What the readers of every format share.
namespace matc {

inline constexpr std::size_t kMaxModelBytes = std::size_t{256} << 20;
inline constexpr std::size_t kMaxModelTriangles = 4'000'000;

/// Ends the reading of a file. The text completes "cannot load the model: ".
class BadModel : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A model as it is read. It counts what is added, so that a small file which names its own data
/// over and over is refused before that takes time or memory. All of it throws BadModel.
class ModelBuilder {
public:
    /// `inputBytes` is the size of the files.
    explicit ModelBuilder(std::size_t inputBytes);

    /// Called before that much memory is taken.
    void spend(std::size_t count, std::size_t itemSize = 1);

    std::size_t addNode(NodeDesc node, ModelIndex parent);
    /// Checks the indices. Null if nothing would be drawn.
    [[nodiscard]] std::shared_ptr<const PartGeometry> keep(PartGeometry geometry);
    /// A part without geometry is left out.
    void addPart(std::size_t node, PartDesc part);
    std::size_t addSkin(SkinDesc skin);
    /// With a clip for the whole of it. One without channels is left out.
    void addAnimation(AnimationDesc animation, bool snapsToKeys = false);
    /// Checks and orders the keys. Null if there are none.
    [[nodiscard]] std::shared_ptr<const ChannelKeys> keep(ChannelKeys keys);

    /// Checks what no single step could.
    [[nodiscard]] ModelDesc finish() &&;

    ModelDesc model;
    Diagnostics imageErrors;  ///< Of the files that might have named an image.

private:
    std::size_t allowance_;
    std::size_t spent_ = 0;
    std::size_t corners_ = 0;
    std::vector<int> depths_;
};

[[nodiscard]] std::vector<std::uint32_t> trianglesOfStrip(std::span<const std::uint32_t> strip);
[[nodiscard]] std::vector<std::uint32_t> trianglesOfFan(std::span<const std::uint32_t> fan);

/// Throws BadModel for JSON so deep that the code which walks it would overflow the stack.
inline void checkJsonDepth(std::string_view json) {
    constexpr int kMaxDepth = 600;  // A tree of nodes takes two levels for each of its own.
    if (jsonNestsDeeperThan(json, kMaxDepth)) throw BadModel("its JSON nests too deep");
}

}  // namespace matc
