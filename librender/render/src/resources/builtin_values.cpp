#include "resources/builtin_values.h"

#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <glm/geometric.hpp>
#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/matrix_inverse.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include "resources/hashing.h"

namespace matc::detail {
namespace {

/// Writes elements of one float uniform, cut to its declared size.
class ElementWriter {
public:
    ElementWriter(const UniformType& type, std::span<std::uint32_t> own)
        : type_(type), words_(own) {}

    /// `words` are the whole program's.
    ElementWriter(const Feed& feed, std::span<std::uint32_t> words)
        : ElementWriter(feed.uniform->type(),
                        words.subspan(feed.uniform->offset, feed.uniform->size())) {
        if (feed.packedRows == 0) return;
        type_.rows = feed.packedRows;
        // The driver may have cut the array off within an element.
        type_.arraySize = (static_cast<int>(words_.size()) + type_.rows - 1) / type_.rows;
    }

    [[nodiscard]] int elements() const { return type_.elements(); }

    void set(int element, const glm::vec4& value) const { setColumn(element, value); }
    void fill(const glm::vec4& value) const {
        for (int element = 0; element < elements(); ++element) set(element, value);
    }
    void fill(const glm::mat4& value) const {
        for (int column = 0; column < elements() * type_.columns; ++column) {
            setColumn(column, value[column % type_.columns]);
        }
    }
    /// The top three rows of as many matrices as fit whole, if the elements are vec4. Returns the
    /// number of elements written.
    [[nodiscard]] int setRows(std::span<const glm::mat4> matrices) const {
        constexpr std::size_t kWords = 12;
        if (type_.rows != 4 || type_.columns != 1) return 0;
        const std::size_t count = std::min(matrices.size(), words_.size() / kWords);
        std::uint32_t* out = words_.data();
        for (const glm::mat4& m : matrices.first(count)) {
            const std::array<float, kWords> rows{m[0].x, m[1].x, m[2].x, m[3].x, m[0].y, m[1].y,
                                                 m[2].y, m[3].y, m[0].z, m[1].z, m[2].z, m[3].z};
            std::memcpy(out, rows.data(), sizeof rows);
            out += kWords;
        }
        return static_cast<int>(count * 3);
    }

private:
    void setColumn(int column, const glm::vec4& value) const {
        for (int row = 0; row < type_.rows; ++row) {
            const auto at = static_cast<std::size_t>(column) * type_.rows + row;
            if (at < words_.size()) words_[at] = std::bit_cast<std::uint32_t>(value[row]);
        }
    }

    UniformType type_;
    std::span<std::uint32_t> words_;
};

LightKind lightKindOf(Builtin builtin) {
    if (builtin >= Builtin::SpotLightColor) return LightKind::Spot;
    return builtin >= Builtin::PointLightColor ? LightKind::Point : LightKind::Directional;
}

glm::vec4 lightValue(Builtin builtin, const PlacedLight& placed, const glm::mat4& space) {
    const Light& light = placed.light;
    switch (builtin) {
        case Builtin::PointLightPosition:
        case Builtin::SpotLightPosition: return space * glm::vec4{placed.position, 1};
        case Builtin::DirectionalLightDirection:
        case Builtin::SpotLightDirection:
            return {glm::normalize(glm::mat3{space} * placed.direction), 0};
        case Builtin::PointLightRangeInverse:
        case Builtin::SpotLightRangeInverse: return glm::vec4{1 / light.range};
        case Builtin::SpotLightInnerAngleCos:
            return glm::vec4{std::cos(glm::radians(light.innerAngle))};
        case Builtin::SpotLightOuterAngleCos:
            return glm::vec4{std::cos(glm::radians(light.outerAngle))};
        default: return {light.color * light.intensity, 1};
    }
}

void storeLights(const ElementWriter& out, Builtin builtin, Dialect dialect,
                 const FrameInputs& frame) {
    const glm::mat4 space = infoOf(dialect).lightsInViewSpace ? frame.camera.view : glm::mat4{1};
    // An unused cone keeps a width, since shaders divide by it.
    out.fill(glm::vec4{builtin == Builtin::SpotLightInnerAngleCos ? 1.0f : 0.0f});
    int element = 0;
    for (const PlacedLight& placed : frame.lighting.lights) {
        if (element < out.elements() && placed.light.kind == lightKindOf(builtin)) {
            out.set(element++, lightValue(builtin, placed, space));
        }
    }
}

/// A joint that the node lacks stays in its bind pose.
void storePalette(const ElementWriter& out, std::span<const glm::mat4> joints) {
    for (int element = out.setRows(joints); element < out.elements(); ++element) {
        const auto joint = static_cast<std::size_t>(element / 3);
        out.set(element,
                glm::row(joint < joints.size() ? joints[joint] : glm::mat4{1}, element % 3));
    }
}

glm::vec4 randomOf(const DrawOptions& options) {
    constexpr std::size_t kSteps = std::size_t{1} << 24;
    glm::vec4 numbers;
    for (int i = 0; i < 4; ++i) {
        const std::size_t hash =
            hashOf(i + 1, options.randomSeed, std::bit_cast<std::uint64_t>(options.time), i);
        numbers[i] = static_cast<float>(hash % kSteps) / kSteps;
    }
    return numbers;
}

bool isSameForFrame(Builtin builtin) {
    return builtin == Builtin::CameraWorldPosition ||
           (builtin >= Builtin::AmbientColor && builtin <= Builtin::SpotLightOuterAngleCos);
}

bool takesFloats(const Feed& feed) { return feed.uniform->type().base == BaseType::Float; }

glm::vec4 eyeOf(const Camera& camera) { return glm::inverse(camera.view)[3]; }

}  // namespace

void storeBuiltin(const Feed& feed, Dialect /*dialect*/, const FrameInputs& frame,
                  const ObjectInputs& object, std::span<std::uint32_t> words) {
    const Builtin builtin = *feed.builtin;
    if (isLeftToGame(builtin) || isSameForFrame(builtin) || !takesFloats(feed)) return;
    const ElementWriter out{feed, words};
    const glm::mat4& view = frame.camera.view;
    const double t = frame.options.time;
    switch (builtin) {
        case Builtin::World: return out.fill(object.world);
        case Builtin::View: return out.fill(view);
        case Builtin::Projection: return out.fill(frame.camera.projection);
        case Builtin::WorldView: return out.fill(view * object.world);
        case Builtin::ViewProjection: return out.fill(frame.viewProjection);
        case Builtin::WorldViewProjection: return out.fill(frame.viewProjection * object.world);
        case Builtin::InverseTransposeWorld: return out.fill(glm::inverseTranspose(object.world));
        case Builtin::InverseTransposeWorldView:
            return out.fill(glm::inverseTranspose(view * object.world));
        case Builtin::CameraViewPosition: return out.fill(glm::vec4{0, 0, 0, 1});
        case Builtin::MatrixPalette: return storePalette(out, object.joints);
        case Builtin::NodeColor: return out.fill(object.color);
        // A sprite that shows less has a value of its own.
        case Builtin::SpriteFrame: return out.fill(glm::vec4{0, 0, 1, 1});
        case Builtin::Seconds: return out.fill(glm::vec4{static_cast<float>(t)});
        case Builtin::Resolution: return out.fill(glm::vec4{frame.resolution, 0, 1});
        case Builtin::CocosTime: return out.fill(glm::vec4{t / 10, t, 2 * t, 4 * t});
        case Builtin::CocosSinTime: return out.fill(glm::vec4{t / 8, t / 4, t / 2, std::sin(t)});
        case Builtin::CocosCosTime: return out.fill(glm::vec4{t / 8, t / 4, t / 2, std::cos(t)});
        case Builtin::Random01: return out.fill(randomOf(frame.options));
        default: return;
    }
}

void storePalette(const UniformType& type, std::span<const glm::mat4> joints,
                  std::span<std::uint32_t> words) {
    storePalette(ElementWriter{type, words}, joints);
}

void storeFrameValues(const PassProgram& program, Dialect dialect, const FrameInputs& frame) {
    for (const Feed& feed : program.feeds) {
        if (feed.resolver || !isSameForFrame(*feed.builtin) || !takesFloats(feed)) continue;
        const ElementWriter out{feed, program.words};
        if (feed.builtin == Builtin::CameraWorldPosition) {
            out.fill(eyeOf(frame.camera));
        } else if (feed.builtin == Builtin::AmbientColor) {
            out.fill(glm::vec4{frame.lighting.ambient.value_or(glm::vec3{0}), 1});
        } else {
            storeLights(out, *feed.builtin, dialect, frame);
        }
    }
}

}  // namespace matc::detail
