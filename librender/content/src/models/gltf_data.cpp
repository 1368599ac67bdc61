#include "models/gltf_data.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <memory>

#include "base/paths.h"
#include "base/reading.h"
#include "base/text.h"

namespace matc {
namespace {

/// tinygltf's way to the files beside the model.
tinygltf::FsCallbacks callbacksFor(ModelFile& file) {
    tinygltf::FsCallbacks callbacks{};
    callbacks.user_data = &file;
    callbacks.ExpandFilePath = [](const std::string& path, void*) { return path; };
    callbacks.FileExists = [](const std::string& path, void* data) {
        const FileSystem& files = static_cast<ModelFile*>(data)->files;
        return files.revision(resolvePath(files, "", path)).has_value();
    };
    callbacks.ReadWholeFile = [](std::vector<unsigned char>* out, std::string*,
                                 const std::string& path, void* data) {
        const FileSystem& files = static_cast<ModelFile*>(data)->files;
        const auto bytes = files.read(resolvePath(files, "", path), kMaxModelBytes);
        if (bytes) out->assign(bytes->begin(), bytes->end());
        return static_cast<bool>(bytes);
    };
    // Later releases take the callbacks only if all are set. Reading limits the size.
    callbacks.WriteWholeFile = [](std::string*, const std::string&,
                                  const std::vector<unsigned char>&, void*) { return false; };
    [](auto& all) {
        if constexpr (requires { all.GetFileSizeInBytes; })
            all.GetFileSizeInBytes = [](std::size_t*, std::string*, const std::string&, void*) {
                return true;
            };
    }(callbacks);
    return callbacks;
}

double readComponent(ByteReader& in, int type, bool normalized) {
    const auto scaled = [&](double value, double largest) {
        return normalized ? std::max(value / largest, -1.0) : value;
    };
    switch (type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE:
            return scaled(static_cast<std::int8_t>(in.integer(1)), 127);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return scaled(in.integer(1), 255);
        case TINYGLTF_COMPONENT_TYPE_SHORT:
            return scaled(static_cast<std::int16_t>(in.integer(2)), 32767);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return scaled(in.integer(2), 65535);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return in.integer();
        case TINYGLTF_COMPONENT_TYPE_FLOAT: return std::bit_cast<float>(in.integer());
        default: throw BadModel(fmt::format("an accessor has the unknown component type {}", type));
    }
}

}  // namespace

tinygltf::Model parseGltf(ModelFile file) {
    const bool binary = file.bytes.starts_with("glTF");
    std::string_view json = file.bytes;
    if (binary) {
        ByteReader header(file.bytes);
        header.take(12);
        const std::uint32_t length = header.integer();
        header.take(4);
        json = header.take(length);
    }
    checkJsonDepth(json);

    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks(callbacksFor(file));
    // Images stay encoded. Only a data URI's is kept: the others can be found again.
    loader.SetImageLoader(
        [](tinygltf::Image* image, int, std::string*, std::string*, int, int,
           const unsigned char* bytes, int size, void*) {
            if (image->uri.empty() && image->bufferView < 0)
                image->image.assign(bytes, bytes + size);
            return true;
        },
        nullptr);
    tinygltf::Model model;
    std::string error;
    std::string warning;
    const auto size = static_cast<unsigned>(file.bytes.size());
    const char* text = std::to_address(file.bytes.begin());
    const auto* bytes = reinterpret_cast<const unsigned char*>(text);
    bool loaded = false;
    try {
        loaded =
            binary ? loader.LoadBinaryFromMemory(&model, &error, &warning, bytes, size, file.folder)
                   : loader.LoadASCIIFromString(&model, &error, &warning, text, size, file.folder);
    } catch (const std::exception& thrown) {
        error = thrown.what();
    }
    for (const std::string& extension : model.extensionsRequired) {
        if (extension.ends_with("_compression")) {
            throw BadModel(fmt::format("it is compressed with {}; export it without compression",
                                       quote(extension)));
        }
    }
    if (!loaded) throw BadModel(std::string(split(error, '\n').front().substr(0, 200)));
    return model;
}

ByteReader viewAt(const tinygltf::Model& model, int index, std::size_t offset) {
    const tinygltf::BufferView& view = itemAt(model.bufferViews, index);
    const std::vector<unsigned char>& data = itemAt(model.buffers, view.buffer).data;
    ByteReader buffer({reinterpret_cast<const char*>(data.data()), data.size()});
    buffer.take(view.byteOffset);
    ByteReader in(buffer.take(view.byteLength));
    in.take(offset);
    return in;
}

glm::vec4 AccessorData::vector(std::size_t element) const {
    glm::dvec4 value(0);
    std::copy_n(&numbers[element * width], std::min<std::size_t>(width, 4), &value.x);
    return value;
}

AccessorData readAccessor(const tinygltf::Model& model, int index, ModelBuilder& builder) {
    const tinygltf::Accessor& accessor = itemAt(model.accessors, index);
    const int width = tinygltf::GetNumComponentsInType(accessor.type);
    if (width < 1) throw BadModel("an accessor has an unknown type");
    AccessorData data{static_cast<std::size_t>(width), {}};
    const auto next = [&](ByteReader& in) {
        return readComponent(in, accessor.componentType, accessor.normalized);
    };

    builder.spend(accessor.count, width * sizeof(float));
    data.numbers.resize(accessor.count * width);
    if (accessor.bufferView >= 0) {  // Otherwise it starts as zeros.
        ByteReader in = viewAt(model, accessor.bufferView, accessor.byteOffset);
        const int stride = accessor.ByteStride(itemAt(model.bufferViews, accessor.bufferView));
        if (stride < width) throw BadModel("a buffer view's stride does not fit its accessor");
        for (std::size_t element = 0; element < accessor.count; ++element) {
            if (element > 0) in.take(stride);
            ByteReader components = in;
            for (int at = 0; at < width; ++at)
                data.numbers[element * width + at] = next(components);
        }
    }
    if (!accessor.sparse.isSparse) return data;

    const auto& sparse = accessor.sparse;
    builder.spend(std::max(sparse.count, 0), width * sizeof(float));
    ByteReader places = viewAt(model, sparse.indices.bufferView, sparse.indices.byteOffset);
    ByteReader values = viewAt(model, sparse.values.bufferView, sparse.values.byteOffset);
    for (int count = sparse.count; count > 0; --count) {
        const double element = readComponent(places, sparse.indices.componentType, false);
        if (!isIndexBelow(element, static_cast<double>(accessor.count))) {
            throw BadModel("a sparse accessor changes an element that it lacks");
        }
        for (int at = 0; at < width; ++at) {
            data.numbers[static_cast<std::size_t>(element) * width + at] = next(values);
        }
    }
    return data;
}

}  // namespace matc
