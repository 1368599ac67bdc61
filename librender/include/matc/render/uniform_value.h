#pragma once

#include <array>
#include <cstddef>
#include <glm/fwd.hpp>
#include <span>
#include <vector>

#include "matc/render/texture.h"

namespace matc {

/// Numbers or a texture. Numbers take the type that the shader declares, matrices column by column,
/// and may fill several elements of an array. Up to sixteen are held without allocating.
class UniformValue {
public:
    UniformValue(double number);
    UniformValue(const glm::vec2& vector);
    UniformValue(const glm::vec3& vector);
    UniformValue(const glm::vec4& vector);
    UniformValue(const glm::mat3& matrix);
    UniformValue(const glm::mat4& matrix);
    UniformValue(std::span<const float> numbers);
    UniformValue(std::span<const double> numbers);
    UniformValue(Texture texture);

    /// Empty for a texture.
    [[nodiscard]] std::span<const double> numbers() const noexcept;
    /// Empty for numbers.
    [[nodiscard]] const Texture& texture() const noexcept { return texture_; }

private:
    template <class Number>
    void assign(std::span<const Number> numbers);

    std::array<double, 16> few_{};
    std::vector<double> many_;
    std::size_t count_ = 0;
    Texture texture_;
};

}  // namespace matc
