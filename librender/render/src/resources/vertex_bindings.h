#pragma once

#include <array>
#include <memory>
#include <vector>

#include "gl/drawing.h"
#include "resources/program.h"

namespace matc::detail {

struct VertexLayout {
    std::vector<VertexAttribute> attributes{};
    std::size_t stride = 0;
};

/// What an instanced program reads for each mesh.
struct Instance {
    std::array<glm::vec4, 3> worldRows;
    glm::vec4 color;
};

/// The meaning of an attribute's name in any dialect.
[[nodiscard]] std::optional<AttributeSlot> slotOfAttribute(std::string_view name);

/// The buffers of one draw call.
struct VertexInputs {
    const VertexLayout& layout;
    const gl::Buffer& vertices;
    const gl::Buffer* indices = nullptr;
    const gl::Buffer* instances = nullptr;
    std::size_t firstInstance = 0;
    /// gl_VertexID must be the index itself. Drivers differ on whether a base vertex adds to it.
    bool countsFromBase = false;
};

/// Values for the attributes that a shader reads and the vertices lack.
class AttributeDefaults {
public:
    void point(gl::Device& device, const ProgramAttribute& attribute);

private:
    gl::Buffer buffer_;
};

/// One geometry's vertex array for each program that has drawn it.
class VertexBindings {
public:
    /// With the program that is in use. The first time for a program, it returns the attributes
    /// that had to take a default.
    std::vector<const ProgramAttribute*> draw(gl::Device& device, AttributeDefaults& defaults,
                                              const std::shared_ptr<Program>& program,
                                              const VertexInputs& inputs, gl::DrawCall call);

private:
    /// With the serials of the buffers that it points into.
    struct Binding {
        std::weak_ptr<Program> program;
        gl::Object array{};
        std::uint64_t vertices = 0;
        std::uint64_t indices = 0;
        std::uint64_t instances = 0;
        std::size_t firstInstance = 0;
        /// Stands in for a base vertex, where the context has none.
        std::size_t firstVertex = 0;
        std::vector<gl::AttributePointer> pointers{};  ///< To the first of the vertices.
    };

    Binding& bindingFor(const std::shared_ptr<Program>& program);

    std::vector<Binding> bindings_;
};

}  // namespace matc::detail
