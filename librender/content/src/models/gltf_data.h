#pragma once

#include <tiny_gltf.h>

#include <vector>

#include "models/bundle.h"
#include "models/readers.h"

// A glTF file's objects and the numbers in its buffers. All of it throws BadModel.
namespace matc {

template <class T>
const T& itemAt(const std::vector<T>& items, int index) {
    if (index < 0 || static_cast<std::size_t>(index) >= items.size()) {
        throw BadModel("it refers to an object that it does not define");
    }
    return items[index];
}

[[nodiscard]] tinygltf::Model parseGltf(ModelFile file);

/// A buffer view, from `offset` on.
[[nodiscard]] ByteReader viewAt(const tinygltf::Model& model, int index, std::size_t offset);

struct AccessorData {
    std::size_t width = 0;
    std::vector<double> numbers;

    [[nodiscard]] std::size_t count() const { return numbers.size() / width; }
    /// Zeros after an element's own numbers.
    [[nodiscard]] glm::vec4 vector(std::size_t element) const;
};

[[nodiscard]] AccessorData readAccessor(const tinygltf::Model& model, int index,
                                        ModelBuilder& builder);

/// False for NaN too.
[[nodiscard]] inline bool isIndexBelow(double number, double end) {
    return number >= 0 && number < end;
}

void readGltfMaterials(const tinygltf::Model& model, ModelBuilder& builder);

}  // namespace matc
