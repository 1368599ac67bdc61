#pragma once

#include <cstdint>
#include <glm/mat4x4.hpp>
#include <string>
#include <vector>

#include "content/placing.h"
#include "support/fixtures.h"

// One small model in every format: a triangle with the corners (0,0,0), (2,0,0) and (0,1,0), and
// UVs of (0,0), (1,0) and (0,1) from the bottom left. Where the format has nodes, its own moves it
// by (1,0,0), and that node's parent scales by 2.
namespace matc::test {

/// Little-endian values, as binary model files hold them.
struct Bytes {
    std::string text;

    Bytes& raw(std::string_view bytes);
    Bytes& ints(const std::vector<std::uint32_t>& values, int size = 4);
    Bytes& floats(const std::vector<float>& values);
    Bytes& matrix(const glm::mat4& value);
    /// After its length.
    Bytes& string(std::string_view value);
};

std::string sampleObj();
std::string sampleC3t(const std::string& version = "0.7");
std::string sampleC3b(int minorVersion = 7);
std::string sampleGpb(std::uint32_t lastIndex = 2, const std::string& emptyLink = "");
/// `nodes` replaces the JSON list of nodes. The buffer is the file `my data.bin`.
std::string sampleGltf(const std::string& nodes = "");
std::string sampleGltfBuffer();
std::string sampleGlb();

struct SampleObject {
    std::string id;
    std::uint32_t type;
    Bytes content;
    /// Ids of the nodes that start so many bytes into `content`.
    std::vector<std::pair<std::string, std::size_t>> nodes{};
};
std::string c3bOf(int minorVersion, const std::vector<SampleObject>& objects);
std::string gpbOf(const std::vector<SampleObject>& objects);

/// The corners of every triangle in the model's space, in a pose.
std::vector<glm::vec3> cornersOf(const ModelDesc& model, std::optional<ClipTime> at = {});
/// The colour image of the first part; one without a path if it has none.
ImageDesc imageOf(const Checked<ModelDesc>& model);

/// Loads `/m/NAME` from these bytes, with `others` beside it.
Checked<ModelDesc> loadSample(const std::string& name, const std::string& bytes,
                              const FileMap& others = {});

}  // namespace matc::test
