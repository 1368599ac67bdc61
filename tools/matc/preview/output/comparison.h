#pragma once

#include <cstddef>
#include <set>
#include <string>

#include "image/image.h"
#include "preview/options.h"
#include "preview/output/destination.h"

namespace matc::tool {

struct Difference {
    std::size_t changedPixels = 0;  ///< Beyond the tolerance's level.
    int largest = 0;                ///< In any channel.
    Image image{};                  ///< The reference in grey, with those pixels in red.
};

/// It has the size of `actual`. What the reference does not cover has changed.
[[nodiscard]] Difference differenceOf(const Image& actual, const Image& reference, int level);

/// Holds the pictures of one call against their references, or with `--accept` replaces those.
class ReferenceCheck {
public:
    explicit ReferenceCheck(const PreviewOptions& options);

    /// Reports a change, and writes its difference image.
    void check(const PictureName& name, const Image& actual);

    /// Reports the totals. False if a picture changed and was not accepted.
    [[nodiscard]] bool finish() const;

private:
    [[nodiscard]] std::string differencePath(const PictureName& name) const;
    void reportOrphans() const;

    Destination references_;
    Destination differences_;
    bool differencesAreNamed_;
    Tolerance tolerance_;
    bool accepts_;
    std::set<std::string> checked_;
    std::size_t changed_ = 0;
};

}  // namespace matc::tool
