#include "preview/output/outlet.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "base/paths.h"
#include "common/console.h"
#include "common/diagnostic_json.h"
#include "common/diagnostic_printer.h"
#include "common/exit_code.h"
#include "common/log.h"

namespace matc::tool {
namespace {

void requirePng(const Destination& destination, std::string_view option, std::string_view others) {
    const std::string extension = extensionOf(destination.path());
    if (destination.isFile() && !extension.empty() && extension != ".png") {
        throw ToolError(fmt::format("{}: '{}' is neither a .png file{} nor a folder", option,
                                    displayPath(destination.path()), others));
    }
}

bool holdsStatistics(const std::string& path) {
    constexpr std::size_t kMaxStatisticsBytes = std::size_t{1} << 16;
    const auto bytes = diskFiles()->read(path, kMaxStatisticsBytes);
    if (!bytes) return false;
    const auto json = nlohmann::json::parse(bytes.value(), nullptr, false);
    return std::ranges::all_of(std::array{"drawCalls", "batchBreaks", "renderer"},
                               [&](const char* key) { return json.contains(key); });
}

/// A forgotten argument makes `--stats` take the input that follows it.
void requireRoomForStatistics(const std::string& path) {
    std::error_code ignored;
    const bool isOtherFile = std::filesystem::is_regular_file(toNativePath(path), ignored) &&
                             !std::filesystem::is_empty(toNativePath(path), ignored) &&
                             !holdsStatistics(path);
    if (isOtherFile || isFolder(path) || extensionOf(path) == ".png") {
        throw ToolError(fmt::format(
            "--stats would write over '{}', which is not statistics; name a new .json file",
            displayPath(path)));
    }
    requireFolderFor(path);
}

std::string statisticsJson(const Statistics& totals, const std::set<std::string>& fallbackReasons,
                           std::size_t pictures) {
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
                     {"fallbackReasons", fallbackReasons},
                     {"pictures", pictures},
                     {"renderer", "librender"},
                     {"note", "These are librender's figures, not those of the target engine."}});
}

}  // namespace

Outlet::Outlet(const PreviewOptions& options, OutputGuard& guard)
    : guard_(guard),
      frames_(options.frames),
      output_(options.output),
      reference_(options.reference),
      statisticsPath_(options.stats),
      wantsPage_(output_.isWebPage()),
      showsChanges_(wantsPage_ && reference_.isGiven() && !options.live) {
    const Destination difference(options.difference);
    if (output_.isAnimation()) animation_.emplace(options.frames, options.framesPerSecond);
    if (!wantsPage_ && !animation_)
        requirePng(output_, "-o", ", nor an .html file, nor a .gif file,");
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
    if (!statisticsPath_.empty() && statisticsPath_ != "-") {
        statisticsPath_ = absolutePath(statisticsPath_);
        requireRoomForStatistics(statisticsPath_);
    }
    if (output_.isFile()) requireFolderFor(output_.path());
    if (reference_.isGiven()) check_.emplace(options, guard, showsChanges_);
}

void Outlet::plan(const std::vector<std::string>& stems) {
    const auto namesIn = [&](const Destination& destination) {
        std::vector<PictureName> names;
        if (!destination.isGiven()) return names;
        for (const std::string& stem :
             destination.isFolder() ? stems : std::vector<std::string>(1)) {
            if (frames_ == 0) names.push_back({stem});
            for (int frame = 0; frame < frames_; ++frame) names.push_back({stem, frame});
        }
        return names;
    };
    if (check_) check_->claim(namesIn(reference_));
    if (wantsPage_ || animation_) {
        guard_.claim(output_.path(), "-o");
    } else {
        for (const PictureName& name : namesIn(output_)) guard_.claim(output_.pathOf(name), "-o");
    }
    if (!statisticsPath_.empty() && statisticsPath_ != "-")
        guard_.claim(statisticsPath_, "--stats");
    if (check_) check_->prepare();
    output_.prepare();
    isPlanned_ = true;
}

bool Outlet::wantsGallery() const { return wantsPage_ && !showsChanges_; }
bool Outlet::wantsOneImage() const {
    return (output_.isFile() && !wantsPage_) || reference_.isFile();
}
bool Outlet::wantsFolder() const { return output_.isFolder() || reference_.isFolder(); }

void Outlet::report(const Diagnostics& diagnostics) {
    hasErrors_ = hasErrors_ || hasErrors(diagnostics);
    for (const Diagnostic& diagnostic : diagnostics) {
        if (reported_.insert(toString(diagnostic)).second) printDiagnostics({&diagnostic, 1}, true);
    }
}

void Outlet::count(const Statistics& statistics) {
    ++counted_;
    if (!statistics.fallbackReason.empty()) fallbackReasons_.emplace(statistics.fallbackReason);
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
    guard_.write(path, "-o", bytes);
    written_.push_back(displayPath(path));
}

void Outlet::take(const PictureName& name, const Image& image, bool forFolder) {
    if (animation_) {
        if (!forFolder) animation_->add(image);
    } else if (output_.isGiven() && !wantsPage_ && output_.isFolder() == forFolder) {
        write(output_.pathOf(name), encodePng(image));
    }
    if (check_ && reference_.isFolder() == forFolder) check_->check(name, image);
}

void Outlet::takeForFolder(const PictureName& name, const Image& image) { take(name, image, true); }
void Outlet::takeForFile(const PictureName& name, const Image& image) { take(name, image, false); }

void Outlet::takeFailure(const PictureName& name, const Diagnostics& diagnostics,
                         bool isAmongOthers) {
    if (check_ && (reference_.isFolder() || !isAmongOthers)) check_->noteFailure(name, diagnostics);
}

void Outlet::takeGallery(const std::string& html) { write(output_.path(), html); }

int Outlet::finish() {
    if (animation_ && !animation_->isEmpty()) {
        if (animation_->isStill())
            logWarning("nothing moves in the animation; --sweep NAME=FROM..TO varies a uniform");
        write(output_.path(), animation_->encode());
    }
    if (showsChanges_ && isPlanned_) write(output_.path(), check_->takePage());
    if (written_.size() == 1) logInfo("wrote " + written_.front());
    if (written_.size() > 1) {
        logInfo(fmt::format("wrote {}, from {} to {}", counted(written_.size(), "picture"),
                            written_.front(), written_.back()));
    }
    if (!statisticsPath_.empty() && counted_ > 0) {
        const std::string json = statisticsJson(totals_, fallbackReasons_, counted_);
        if (statisticsPath_ == "-") {
            tool::write(Stream::Out, json);
        } else {
            guard_.write(statisticsPath_, "--stats", json);
        }
        logInfo(fmt::format("{} in librender; the target engine's figures may differ",
                            counted(totals_.drawCalls, "draw call")));
    }
    const bool isUnchanged = !check_ || check_->finish();
    return hasErrors_ || !isUnchanged ? kExitInputError : kExitOk;
}

}  // namespace matc::tool
