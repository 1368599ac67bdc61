#pragma once

#include <span>

namespace matc::tool {

/// DejaVu Sans as a TrueType file, embedded at build time.
[[nodiscard]] std::span<const unsigned char> embeddedFont();

}  // namespace matc::tool
