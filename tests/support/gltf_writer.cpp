#include "support/gltf_writer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace matc::test {

int GltfWriter::floats(int width, const std::vector<float>& numbers) {
    return add(std::as_bytes(std::span(numbers)), 5126, width, numbers.size());
}

int GltfWriter::shorts(int width, const std::vector<std::uint16_t>& numbers) {
    return add(std::as_bytes(std::span(numbers)), 5123, width, numbers.size());
}

int GltfWriter::custom(const std::string& json) {
    views_.emplace_back(R"({"buffer": 0, "byteLength": 1})");
    accessors_.push_back(json);
    return static_cast<int>(accessors_.size()) - 1;
}

int GltfWriter::add(std::span<const std::byte> bytes, int componentType, int width,
                    std::size_t numbers) {
    const std::string type = width == 1    ? "SCALAR"
                             : width == 16 ? "MAT4"
                                           : fmt::format("VEC{}", width);
    const int index = custom(
        fmt::format(R"({{"bufferView": {}, "componentType": {}, "count": {}, "type": "{}"}})",
                    views_.size(), componentType, numbers / width, type));
    views_.back() = fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}}})",
                                buffer_.size(), bytes.size());
    buffer_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    buffer_.resize((buffer_.size() + 3) / 4 * 4);
    return index;
}

std::string GltfWriter::glb(const std::string& members) const {
    std::string json =
        fmt::format(R"({{"asset": {{"version": "2.0"}}, "buffers": [{{"byteLength": {}}}], )"
                    R"("bufferViews": [{}], "accessors": [{}], {}}})",
                    buffer_.size(), fmt::join(views_, ","), fmt::join(accessors_, ","), members);
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const auto word = [](std::size_t value) {
        std::string bytes;
        for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(value >> shift);
        return bytes;
    };
    return "glTF" + word(2) + word(28 + json.size() + buffer_.size()) + word(json.size()) + "JSON" +
           json + word(buffer_.size()) + std::string("BIN\0", 4) + buffer_;
}

}  // namespace matc::test
