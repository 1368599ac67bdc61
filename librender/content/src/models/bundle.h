#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/mat4x4.hpp>
#include <string_view>
#include <vector>

// What `.c3b` and `.gpb` files share: little-endian values, and a table of where objects start.
namespace matc {

/// Every read throws BadModel rather than pass the end.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    std::string_view take(std::size_t count, std::size_t itemSize = 1);
    std::uint32_t integer(std::size_t size = 4);
    std::vector<std::uint32_t> integers(std::size_t count, std::size_t size);
    std::vector<float> floats(std::size_t count);
    float number();
    /// Up to four numbers, and zeros after them.
    glm::vec4 vector(int size);
    glm::mat4 matrix();
    /// Preceded by its length.
    std::string_view string() { return take(integer()); }
    void skipFloats(std::size_t count) { take(count, sizeof(float)); }
    /// The bytes that are left, which tells one place in a file from another.
    [[nodiscard]] std::size_t left() const { return rest_.size(); }

private:
    std::string_view rest_;
};

enum class BundleType : std::uint32_t {
    Scene = 1,
    Node = 2,
    Animations = 3,
    Material = 16,
    Mesh = 34,
    Skin = 36,
    Font = 128
};

struct BundleObject {
    std::string_view id;
    BundleType type;
    ByteReader content;
};

struct Bundle {
    int major = 0;
    int minor = 0;
    std::vector<BundleObject> objects;

    /// Null if there is none.
    [[nodiscard]] const BundleObject* first(BundleType type) const;
};

/// Throws BadModel unless the bytes start with `signature`.
[[nodiscard]] Bundle readBundle(std::string_view bytes, std::string_view signature);

}  // namespace matc
