#include "headless/context.h"

#include <stdexcept>
#include <string>

namespace matc::tool {

void HeadlessContext::recreate() {
    platform_ = {};
#ifdef MATC_HAS_EGL
    platform_ = makeEglContext(options_);
#endif
    if (!platform_.owner) platform_ = makeWindowContext(options_);
    if (!platform_.owner) {
        throw std::runtime_error(
            std::string{"cannot get an OpenGL "} +
            (options_.api == GlApi::Gles ? "ES 3.0" : "3.3") +
            " context, either through EGL or with a hidden window; "
            "install a graphics driver (on Debian and Ubuntu, libegl1 and libgl1-mesa-dri "
            "draw without a display)");
    }
}

}  // namespace matc::tool
