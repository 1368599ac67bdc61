#pragma once

#include <map>
#include <string>
#include <utility>

#include "base/report.h"
#include "image/image.h"
#include "matc/material/material.h"
#include "material/engine.h"

namespace matc {

/// The headers of the images that materials name. Each is read once.
class ImageProbes {
public:
    explicit ImageProbes(Assets assets) : assets_(std::move(assets)) {}

    Checked<ImageInfo> of(const Material& material, const Text& path);

    /// Takes the samplers whose images cannot be had out of a pass, and returns the errors. With an
    /// engine, also those in a format that it cannot load.
    [[nodiscard]] Diagnostics dropUnreadable(const Material& material, Settings& pass,
                                             const Engine* engine);

private:
    Assets assets_;
    std::map<std::string, Checked<ImageInfo>> known_;
};

}  // namespace matc
