#pragma once

#include "headless/context.h"

namespace matc::tool {

/// One system's way to own a context.
class PlatformContext {
public:
    PlatformContext() = default;
    virtual ~PlatformContext() = default;
    PlatformContext(const PlatformContext&) = delete;
    PlatformContext& operator=(const PlatformContext&) = delete;

    [[nodiscard]] virtual HeadlessContext::Loader loader() const = 0;
    virtual void makeCurrent() = 0;
};

/// Both give null when this way is not available.
[[nodiscard]] std::unique_ptr<PlatformContext> makeEglContext(const HeadlessOptions& options);
[[nodiscard]] std::unique_ptr<PlatformContext> makeWindowContext(const HeadlessOptions& options);

}  // namespace matc::tool
