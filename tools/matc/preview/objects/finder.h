#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "preview/setup.h"
#include "project/shaders.h"

namespace matc::tool {

/// Finds what a game puts its materials on. It needs no OpenGL. It walks a game once, reads a
/// level, a model or the code only when that may have the answer, and never looks again.
class ObjectFinder {
public:
    explicit ObjectFinder(Projects projects);
    ObjectFinder(ObjectFinder&&) noexcept;
    ObjectFinder& operator=(ObjectFinder&&) noexcept;
    ~ObjectFinder();

    /// The best first. `program` is null unless the material is made of one.
    [[nodiscard]] const std::vector<Prop>& find(const Material& material,
                                                const GameProgram* program);

private:
    class Game;

    Projects projects_;
    std::map<ShaderScope, std::unique_ptr<Game>> games_;
    std::map<std::string, std::vector<Prop>> found_;
};

}  // namespace matc::tool
