#include "models/bundle.h"

#include <algorithm>
#include <bit>
#include <glm/gtc/type_ptr.hpp>

#include "models/reading.h"

namespace matc {
namespace {

std::uint32_t littleEndian(std::string_view bytes) {
    std::uint32_t value = 0;
    for (std::size_t at = bytes.size(); at-- > 0;)
        value = value << 8 | static_cast<unsigned char>(bytes[at]);
    return value;
}

}  // namespace

std::string_view ByteReader::take(std::size_t count, std::size_t itemSize) {
    if (count > rest_.size() / itemSize) throw BadModel("the file is cut short or damaged");
    const std::string_view taken = rest_.substr(0, count * itemSize);
    rest_.remove_prefix(taken.size());
    return taken;
}

std::uint32_t ByteReader::integer(std::size_t size) { return littleEndian(take(size)); }

std::vector<std::uint32_t> ByteReader::integers(std::size_t count, std::size_t size) {
    const std::string_view bytes = take(count, size);
    std::vector<std::uint32_t> values(count);
    for (std::size_t at = 0; at < count; ++at)
        values[at] = littleEndian(bytes.substr(at * size, size));
    return values;
}

std::vector<float> ByteReader::floats(std::size_t count) {
    const std::string_view bytes = take(count, sizeof(float));
    std::vector<float> values(count);
    for (std::size_t at = 0; at < count; ++at) {
        values[at] =
            std::bit_cast<float>(littleEndian(bytes.substr(at * sizeof(float), sizeof(float))));
    }
    return values;
}

float ByteReader::number() { return std::bit_cast<float>(integer()); }

glm::vec4 ByteReader::vector(int size) {
    glm::vec4 value(0);
    for (int at = 0; at < size; ++at) value[at] = number();
    return value;
}

glm::mat4 ByteReader::matrix() { return glm::make_mat4(floats(16).data()); }

const BundleObject* Bundle::first(BundleType type) const {
    const auto found = std::ranges::find(objects, type, &BundleObject::type);
    return found == objects.end() ? nullptr : &*found;
}

Bundle readBundle(std::string_view bytes, std::string_view signature) {
    if (!bytes.starts_with(signature)) {
        throw BadModel("its content is not of the format that its extension names");
    }
    ByteReader header(bytes.substr(signature.size()));
    Bundle bundle;
    bundle.major = static_cast<int>(header.integer(1));
    bundle.minor = static_cast<int>(header.integer(1));
    for (std::uint32_t count = header.integer(); count > 0; --count) {
        const std::string_view id = header.string();
        const auto type = static_cast<BundleType>(header.integer());
        ByteReader content(bytes);
        content.take(header.integer());
        bundle.objects.push_back({id, type, content});
    }
    return bundle;
}

}  // namespace matc
