#pragma once

#include "headless/context.h"

namespace matc::test {

/// A loader over the current OpenGL ES context, which calls itself WebGL 2, cannot map buffers, and
/// fails the test where WebGL would refuse to bind or copy one.
[[nodiscard]] tool::HeadlessContext::Loader underWebGlRules(tool::HeadlessContext::Loader real);

}  // namespace matc::test
