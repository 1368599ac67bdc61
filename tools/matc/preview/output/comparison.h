#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "common/output_guard.h"
#include "image/image.h"
#include "preview/options.h"
#include "preview/output/change_page.h"
#include "preview/output/destination.h"

namespace matc::tool {

struct Difference {
    std::size_t changedPixels = 0;  ///< Beyond the tolerance's level.
    int largest = 0;                ///< In any channel.
    Image image{};                  ///< The reference in grey, with those pixels in red.
};

/// It has the size of `actual`. What the reference does not cover has changed.
[[nodiscard]] Difference differenceOf(const Image& actual, const Image& reference, int level);

/// How much changed, for people; empty if that is within the tolerance.
[[nodiscard]] std::string describeDifference(const Difference& difference,
                                             const Tolerance& tolerance);

/// Holds the pictures of one call against their references, or with `--accept` replaces those.
class ReferenceCheck {
public:
    ReferenceCheck(const PreviewOptions& options, OutputGuard& guard, bool makesPage);

    /// Claims all that checking these pictures may write or remove. Throws ToolError.
    void claim(const std::vector<PictureName>& names);
    /// Makes the folder for accepted references. Throws ToolError.
    void prepare() const;

    /// Reports a change, and writes its difference image.
    void check(const PictureName& name, const Image& actual);

    /// For the page: a picture that could not be drawn.
    void noteFailure(const PictureName& name, const Diagnostics& diagnostics);

    /// Of all that changed. It comes after the pictures.
    [[nodiscard]] std::string takePage();

    /// Reports the totals. False if a picture changed and was not accepted.
    [[nodiscard]] bool finish() const;

private:
    [[nodiscard]] std::string differencePath(const PictureName& name) const;
    /// The names of the references for which nothing was drawn.
    [[nodiscard]] std::vector<std::string> orphans() const;
    void reportOrphans() const;

    OutputGuard& guard_;
    Destination references_;
    Destination differences_;
    bool differencesAreNamed_;
    Tolerance tolerance_;
    bool accepts_;
    std::set<std::string> checked_;
    std::size_t changed_ = 0;
    std::optional<ChangePage> page_;
    std::set<std::string> failed_;  // References, as in `checked_`.
};

}  // namespace matc::tool
