#pragma once

#include <cstdint>
#include <glm/fwd.hpp>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "matc/material/assets.h"
#include "matc/material/checked.h"

namespace matc {

/// One `name = value`, with its variable replaced. The views last as long as a Properties of
/// its file does.
struct Property {
    std::string_view name{};
    std::string_view value{};
    Span nameSpan{};
    Span valueSpan{};  ///< Where the value is written: for a variable, in its definition.
};

/// One block of a Properties file, after inheritance. A cheap, immutable handle.
class Properties {
public:
    /// The header `type id`. Both are empty for a whole file.
    [[nodiscard]] std::string_view type() const;
    [[nodiscard]] std::string_view id() const;
    [[nodiscard]] Span span() const;

    /// In order, repeats included.
    [[nodiscard]] std::vector<Property> properties() const;
    [[nodiscard]] std::vector<Properties> children() const;

    /// The first property with this name.
    [[nodiscard]] std::optional<Property> find(std::string_view name) const;
    /// The block at a path of ids, such as `stone/lit/0`.
    [[nodiscard]] std::optional<Properties> child(std::string_view path) const;

    /// Typed reads of the first property with this name. An absent one is an error.
    Checked<std::string> string(std::string_view name) const;
    Checked<bool> boolean(std::string_view name) const;
    Checked<double> number(std::string_view name) const;
    Checked<glm::vec2> vec2(std::string_view name) const;
    Checked<glm::vec3> vec3(std::string_view name) const;
    Checked<glm::vec4> vec4(std::string_view name) const;
    /// Sixteen numbers, column by column.
    Checked<glm::mat4> mat4(std::string_view name) const;
    /// `#rrggbb`, `#rrggbbaa`, or three or four numbers from 0 to 1.
    Checked<glm::vec4> color(std::string_view name) const;

private:
    friend class Document;
    Properties(std::shared_ptr<const class Document> document, std::uint32_t block);

    std::shared_ptr<const class Document> document_;
    std::uint32_t block_;
};

/// Parses text, and reports all its errors. `name` is the file that diagnostics name.
Checked<Properties> parseProperties(std::string text, std::string name = "<text>");

/// Loads `file`, or with `file#a/b` the block at that path of ids.
Checked<Properties> loadProperties(const Assets& assets, std::string_view url);

}  // namespace matc
