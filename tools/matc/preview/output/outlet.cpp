#include "preview/output/outlet.h"

#include <fmt/format.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "common/console.h"
#include "common/diagnostic_json.h"
#include "common/diagnostic_printer.h"
#include "common/exit_code.h"
#include "common/files.h"
#include "common/log.h"
#include "source/paths.h"

namespace matc::tool {
namespace {

bool isWebPage(std::string_view path) {
    return extensionOf(path) == ".html" || extensionOf(path) == ".htm";
}

void requirePng(const Destination& destination, std::string_view option, std::string_view others) {
    const std::string extension = extensionOf(destination.path());
    if (destination.isFile() && !extension.empty() && extension != ".png") {
        throw ToolError(fmt::format("{}: '{}' is neither a .png file{} nor a folder", option,
                                    displayPath(destination.path()), others));
    }
}

/// A forgotten argument makes `--stats` take the input that follows it.
void requireRoomForStatistics(const PreviewOptions& options) {
    if (options.stats.empty() || options.stats == "-") return;
    const std::string path = absolutePath(options.stats);
    std::error_code ignored;
    const bool isOtherFile = extensionOf(path) != ".json" &&
                             std::filesystem::is_regular_file(toNativePath(path), ignored) &&
                             !std::filesystem::is_empty(toNativePath(path), ignored);
    if (isOtherFile || extensionOf(path) == ".png" || path == absolutePath(options.input)) {
        throw ToolError(
            fmt::format("--stats would write over '{}'; name a new .json file", displayPath(path)));
    }
}

std::string statisticsJson(const Statistics& totals, std::size_t pictures) {
    nlohmann::ordered_json breaks;
    for (std::size_t reason = 0; reason < kBatchBreakCount; ++reason) {
        breaks[std::string(toString(static_cast<BatchBreak>(reason)))] =
            totals.batchBreaks.at(reason);
    }
    return dumpJson({{"drawCalls", totals.drawCalls},
                     {"vertices", totals.vertices},
                     {"culled", totals.culled},
                     {"bytesUploaded", totals.bytesUploaded},
                     {"stateChanges", totals.stateChanges},
                     {"uniformUploads", totals.uniformUploads},
                     {"batchBreaks", breaks},
                     {"pictures", pictures},
                     {"renderer", "librender"},
                     {"note", "These are librender's figures, not those of the target engine."}});
}

}  // namespace

Outlet::Outlet(const PreviewOptions& options)
    : output_(options.output), reference_(options.reference), statisticsPath_(options.stats) {
    const Destination difference(options.difference);
    if (!wantsGallery()) requirePng(output_, "-o", ", nor an .html file,");
    requirePng(reference_, "--compare", "");
    requirePng(difference, "--diff", "");
    if (difference.isFile() && reference_.isFolder()) {
        throw ToolError("--diff must be a folder when --compare is one");
    }
    for (const Destination& written : {output_, difference}) {
        if (written.isGiven() && written.path() == reference_.path()) {
            throw ToolError("the reference would be overwritten; use --accept to replace it");
        }
    }
    requireRoomForStatistics(options);
    if (!options.image.empty()) protect({absolutePath(options.image)});
    output_.prepare();
    if (reference_.isGiven()) check_.emplace(options);
}

bool Outlet::wantsGallery() const { return output_.isFile() && isWebPage(output_.path()); }
bool Outlet::wantsOneImage() const {
    return (output_.isFile() && !wantsGallery()) || reference_.isFile();
}
bool Outlet::wantsFolder() const { return output_.isFolder() || reference_.isFolder(); }

void Outlet::report(const Diagnostics& diagnostics) {
    hasErrors_ = hasErrors_ || hasErrors(diagnostics);
    for (const Diagnostic& diagnostic : diagnostics) {
        if (reported_.insert(toString(diagnostic)).second) printDiagnostics({&diagnostic, 1}, true);
    }
}

void Outlet::protect(const std::vector<std::string>& inputs) {
    inputs_.insert(inputs.begin(), inputs.end());
}

void Outlet::count(const Statistics& statistics) {
    ++counted_;
    totals_.drawCalls += statistics.drawCalls;
    totals_.vertices += statistics.vertices;
    totals_.culled += statistics.culled;
    totals_.bytesUploaded += statistics.bytesUploaded;
    totals_.stateChanges += statistics.stateChanges;
    totals_.uniformUploads += statistics.uniformUploads;
    for (std::size_t reason = 0; reason < kBatchBreakCount; ++reason) {
        totals_.batchBreaks.at(reason) += statistics.batchBreaks.at(reason);
    }
}

void Outlet::write(const std::string& path, std::string_view bytes) {
    if (inputs_.contains(path)) {
        throw ToolError(fmt::format("-o would write over '{}', which the picture is made from",
                                    displayPath(path)));
    }
    replaceFile(path, bytes);
    written_.push_back(displayPath(path));
}

void Outlet::take(const PictureName& name, const Image& image, bool forFolder) {
    if (output_.isGiven() && !wantsGallery() && output_.isFolder() == forFolder) {
        write(output_.pathOf(name), encodePng(image));
    }
    if (check_ && reference_.isFolder() == forFolder) check_->check(name, image);
}

void Outlet::takeForFolder(const PictureName& name, const Image& image) { take(name, image, true); }
void Outlet::takeForFile(const PictureName& name, const Image& image) { take(name, image, false); }
void Outlet::takeGallery(const std::string& html) { write(output_.path(), html); }

int Outlet::finish() {
    if (written_.size() == 1) logInfo("wrote " + written_.front());
    if (written_.size() > 1) {
        logInfo(fmt::format("wrote {}, from {} to {}", counted(written_.size(), "picture"),
                            written_.front(), written_.back()));
    }
    if (!statisticsPath_.empty() && counted_ > 0) {
        const std::string json = statisticsJson(totals_, counted_);
        if (statisticsPath_ == "-") {
            tool::write(Stream::Out, json);
        } else {
            replaceFile(absolutePath(statisticsPath_), json);
        }
        logInfo(fmt::format("{} in librender; the target engine's figures may differ",
                            counted(totals_.drawCalls, "draw call")));
    }
    const bool isUnchanged = !check_ || check_->finish();
    return hasErrors_ || !isUnchanged ? kExitInputError : kExitOk;
}

View viewOfFrame(View first, const PreviewOptions& options, int frame, bool turns) {
    first.seconds += frame / options.framesPerSecond;
    if (turns) first.orbit.yaw += 360.0F * frame / options.frames;
    return first;
}

}  // namespace matc::tool
