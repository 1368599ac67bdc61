#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace matc::test {

/// Makes a `.glb` file, so that a test writes numbers and not buffers.
class GltfWriter {
public:
    /// Each adds an accessor and returns its index. `width` is 1, 2, 3, 4 or 16.
    int floats(int width, const std::vector<float>& numbers);
    int shorts(int width, const std::vector<std::uint16_t>& numbers);
    /// An accessor as JSON. Each of the others has the buffer view of its own index.
    int custom(const std::string& json);

    /// `members` is the JSON of everything else: nodes, meshes and so on.
    [[nodiscard]] std::string glb(const std::string& members) const;

private:
    int add(std::span<const std::byte> bytes, int componentType, int width, std::size_t numbers);

    std::string buffer_;
    std::vector<std::string> views_;
    std::vector<std::string> accessors_;
};

}  // namespace matc::test
