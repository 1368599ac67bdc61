#include "headless/context.h"

#include "headless/platform_context.h"

namespace matc::tool {

HeadlessContext::HeadlessContext(HeadlessOptions options) : options_(options) { recreate(); }

HeadlessContext::~HeadlessContext() = default;

HeadlessContext::Loader HeadlessContext::loader() const { return platform_->loader(); }

void HeadlessContext::makeCurrent() { platform_->makeCurrent(); }

void HeadlessContext::recreate() {
    platform_.reset();
#ifdef MATC_HAS_EGL
    platform_ = makeEglContext(options_);
#endif
    if (!platform_) platform_ = makeWindowContext(options_);
    if (!platform_) {
        throw NoContextError(
            "cannot get an OpenGL 3.3 context, either through EGL or with a hidden window; "
            "install a graphics driver (on Debian and Ubuntu, libegl-mesa0 and libgl1-mesa-dri "
            "draw without a display)");
    }
    makeCurrent();
}

}  // namespace matc::tool
