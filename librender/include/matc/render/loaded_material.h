#pragma once

#include <functional>
#include <glm/mat4x4.hpp>
#include <memory>
#include <string>
#include <vector>

#include "matc/material/dialect.h"
#include "matc/render/uniform_value.h"

namespace matc {

namespace detail {
struct MaterialData;
}

struct MaterialOptions {
    /// The id of a technique; the first when empty.
    std::string technique{};
    /// Appended to the defines of every pass, each `NAME` or `NAME VALUE`.
    std::vector<std::string> defines{};
    /// Passes over each technique, from that one on, whose shaders the context refuses or which is
    /// past one of its limits. A `skipped-technique` note gives the reason for each.
    bool firstSupported = false;
};

/// A shared reference to one technique of a material, compiled and with its textures. It changes
/// only by Renderer::reloadChanged; nodes hold their own uniform values. Empty when made by
/// default.
class LoadedMaterial {
public:
    LoadedMaterial() = default;

    explicit operator bool() const noexcept { return data_ != nullptr; }
    bool operator==(const LoadedMaterial&) const = default;

    /// The material file, shaders, includes and images, by their names in Assets::files().
    [[nodiscard]] std::vector<std::string> files() const;
    [[nodiscard]] Dialect dialect() const;
    /// The id of its technique.
    [[nodiscard]] std::string technique() const;

private:
    friend struct detail::Access;
    std::shared_ptr<detail::MaterialData> data_;
};

/// What is about to be drawn. Sprites arrive in world space, so their `world` is the identity.
struct BindingContext {
    const glm::mat4& world;
    const glm::mat4& view;
    const glm::mat4& projection;
    double time;
};

/// Gives the value of an auto-binding, before each draw call that uses it.
using BindingResolver = std::function<UniformValue(const BindingContext&)>;

}  // namespace matc
