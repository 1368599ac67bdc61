#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/report.h"
#include "common/output_guard.h"
#include "matc/render/statistics.h"
#include "preview/output/comparison.h"
#include "preview/output/gif.h"

namespace matc::tool {

/// Takes all that a call without a window produces, and does with it what the options ask.
class Outlet {
public:
    /// Throws ToolError if the options contradict each other.
    Outlet(const PreviewOptions& options, OutputGuard& guard);

    [[nodiscard]] bool wantsGallery() const;
    [[nodiscard]] bool wantsAnimation() const { return animation_.has_value(); }
    /// Whether the output or the reference is one image file, or a folder of them.
    [[nodiscard]] bool wantsOneImage() const;
    [[nodiscard]] bool wantsFolder() const;

    /// Prints those that have not been printed yet.
    void report(const Diagnostics& diagnostics);
    /// A file that the pictures are made from, as are those that it names.
    void addInput(const Assets& assets, std::string path) {
        guard_.addInput(assets, std::move(path));
    }
    /// Comes after the inputs and before any picture, with the stems of those to come for the
    /// folders, and makes the folders. Throws ToolError, with nothing written, if a place cannot or
    /// must not be written.
    void plan(const std::vector<std::string>& stems);
    void count(const Statistics& statistics);
    /// A picture for the folders.
    void takeForFolder(const PictureName& name, const Image& image);
    /// A picture for the files.
    void takeForFile(const PictureName& name, const Image& image);
    /// In place of a picture that cannot be drawn. One that is not among others is for the files
    /// too.
    void takeFailure(const PictureName& name, const Diagnostics& diagnostics, bool isAmongOthers);
    void takeGallery(const std::string& html);

    /// Writes the statistics, and returns the exit code.
    [[nodiscard]] int finish();

private:
    void take(const PictureName& name, const Image& image, bool forFolder);
    void write(const std::string& path, std::string_view bytes);

    OutputGuard& guard_;
    int frames_;
    Destination output_;
    Destination reference_;
    std::string statisticsPath_;
    std::optional<ReferenceCheck> check_;
    std::optional<GifAnimation> animation_;
    bool wantsPage_ = false;
    bool showsChanges_ = false;  // The page is of the comparison, and no gallery.

    std::set<std::string> reported_;
    bool isPlanned_ = false;
    bool hasErrors_ = false;
    Statistics totals_;
    std::set<std::string> fallbackReasons_;
    std::size_t counted_ = 0;
    std::vector<std::string> written_;
};

}  // namespace matc::tool
