#include "preview/output/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>

#include "base/paths.h"
#include "common/console.h"
#include "common/log.h"
#include "matc/material/file_system.h"

namespace matc::tool {
namespace {

constexpr std::string_view kDifferenceSuffix = ".diff.png";

const std::uint8_t* pixelOf(const Image& image, int x, int y) {
    if (x >= image.width || y >= image.height) return nullptr;
    return image.pixels.data() + (static_cast<std::size_t>(y) * image.width + x) * 4;
}

Checked<Image> readReference(const std::string& path) {
    const auto bytes = diskFiles()->read(path, kMaxImageFileBytes);
    if (!bytes) return {std::nullopt, bytes.diagnostics()};
    auto file = decodeImage(bytes.value(), path);
    if (!file) return {std::nullopt, file.diagnostics()};
    return std::move(file->surfaces.front());
}

/// A stale difference image would say that something is still wrong.
void removeIfFile(const std::string& path) {
    std::error_code ignored;
    if (std::filesystem::is_regular_file(toNativePath(path), ignored)) {
        std::filesystem::remove(toNativePath(path), ignored);
    }
}

const std::string& differencesArgument(const PreviewOptions& options) {
    if (!options.difference.empty()) return options.difference;
    const Destination output(options.output);
    const bool isAlike = output.isGiven() &&
                         output.isFolder() == Destination(options.reference).isFolder() &&
                         (output.isFolder() || extensionOf(output.path()) == ".png");
    return isAlike ? options.output : options.reference;
}

/// Empty if it cannot be read.
std::string referenceAsPng(const std::string& path) {
    const auto reference = readReference(path);
    return reference ? encodePng(reference.value()) : "";
}

ChangeCard cardOfPicture(const PictureName& name, ChangeCard::Kind kind, PicturePair pair) {
    pair.label = name.label;
    if (name.frame)
        pair.label += fmt::format("{}frame {}", pair.label.empty() ? "" : ", ", *name.frame);
    return {.title = name.title.empty() ? name.stem : name.title,
            .file = name.file,
            .kind = kind,
            .pictures = {std::move(pair)}};
}

}  // namespace

Difference differenceOf(const Image& actual, const Image& reference, int level) {
    Difference difference;
    Image& image = difference.image;
    image.width = actual.width;
    image.height = actual.height;
    image.pixels.reserve(actual.pixels.size());
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const std::uint8_t* now = pixelOf(actual, x, y);
            const std::uint8_t* before = pixelOf(reference, x, y);
            int most = before == nullptr ? 255 : 0;
            for (int channel = 0; before != nullptr && channel < 3; ++channel) {
                most = std::max(most, std::abs(now[channel] - before[channel]));
            }
            difference.largest = std::max(difference.largest, most);
            std::array<std::uint8_t, 4> mark{255, 32, 64, 255};
            if (before == nullptr || most > level) {
                ++difference.changedPixels;
            } else {
                std::fill_n(mark.begin(), 3, 24 + (before[0] + before[1] + before[2]) / 8);
            }
            image.pixels.insert(image.pixels.end(), mark.begin(), mark.end());
        }
    }
    return difference;
}

std::string describeDifference(const Difference& difference, const Tolerance& tolerance) {
    const double percent = 100.0 * static_cast<double>(difference.changedPixels) /
                           difference.image.width / difference.image.height;
    if (percent <= tolerance.percent) return {};
    return fmt::format("{} ({:.2f}%) changed, by up to {} of 255",
                       counted(difference.changedPixels, "pixel"), percent, difference.largest);
}

ReferenceCheck::ReferenceCheck(const PreviewOptions& options, OutputGuard& guard, bool makesPage)
    : guard_(guard),
      references_(options.reference),
      differences_(differencesArgument(options)),
      differencesAreNamed_(!options.difference.empty() && differences_.isFile()),
      tolerance_(options.tolerance),
      accepts_(options.accept) {
    if (!makesPage) return;
    const std::string input = absolutePath(options.input);
    page_ = {
        .title = fmt::format("{} against {}", fileNameOf(input), fileNameOf(references_.path())),
        .privateFolders = {absolutePath("."), folderOf(input)}};
}

void ReferenceCheck::claim(const std::vector<PictureName>& names) {
    for (const PictureName& name : names) {
        if (accepts_) {
            guard_.claim(references_.pathOf(name), "--accept");
        } else {
            guard_.reserve(references_.pathOf(name), "--compare");
        }
    }
    if (accepts_ && differencesAreNamed_) return;
    for (const PictureName& name : names) guard_.claim(differencePath(name), "--diff");
}

void ReferenceCheck::prepare() const {
    if (accepts_) references_.prepare();
}

std::string ReferenceCheck::differencePath(const PictureName& name) const {
    std::string path = differences_.pathOf(name);
    if (differencesAreNamed_) return path;
    return std::string(withoutExtension(path)) + std::string(kDifferenceSuffix);
}

void ReferenceCheck::check(const PictureName& name, const Image& actual) {
    const std::string path = references_.pathOf(name);
    checked_.insert(path);

    std::string change;
    std::optional<Difference> difference;
    if (!diskFiles()->revision(path)) {
        change = "there is no such reference";
    } else if (const auto reference = readReference(path); !reference) {
        change = reference.diagnostics().front().message;
    } else {
        difference = differenceOf(actual, reference.value(), tolerance_.level);
        if (actual.width != reference->width || actual.height != reference->height) {
            change = fmt::format("the picture is {}x{} and the reference {}x{}", actual.width,
                                 actual.height, reference->width, reference->height);
        } else {
            change = describeDifference(*difference, tolerance_);
        }
    }

    if ((change.empty() || accepts_) && !differencesAreNamed_) removeIfFile(differencePath(name));
    if (change.empty()) return;
    ++changed_;
    if (page_) {
        using enum ChangeCard::Kind;
        page_->cards.push_back(cardOfPicture(
            name, diskFiles()->revision(path) ? Changed : Added,
            {.before = referenceAsPng(path), .after = encodePng(actual), .note = change}));
    }
    if (accepts_) {
        guard_.write(path, "--accept", encodePng(actual));
        logInfo("accepted " + displayPath(path));
        return;
    }
    logError(fmt::format("{}: {}", displayPath(path), change));
    if (!difference) return;
    differences_.prepare();
    guard_.write(differencePath(name), "--diff", encodePng(difference->image));
    logInfo("wrote " + displayPath(differencePath(name)));
}

void ReferenceCheck::noteFailure(const PictureName& name, const Diagnostics& diagnostics) {
    if (!page_ || !hasErrors(diagnostics)) return;
    const std::string path = references_.pathOf(name);
    failed_.insert(path);
    page_->cards.push_back(
        cardOfPicture(name, ChangeCard::Kind::Changed, {.before = referenceAsPng(path)}));
    page_->cards.back().gained = diagnostics;
}

std::string ReferenceCheck::takePage() {
    ChangePage& page = page_.value();
    for (const std::string& name : orphans()) {
        const std::string path = joinPath(references_.path(), name);
        if (failed_.contains(path)) continue;
        page.cards.push_back(cardOfPicture(
            {name}, ChangeCard::Kind::Removed,
            {.before = referenceAsPng(path), .note = "no picture was drawn for this reference"}));
    }
    page.unchanged = checked_.size() - changed_;
    return pageHtml(page);
}

std::vector<std::string> ReferenceCheck::orphans() const {
    std::vector<std::string> orphans;
    for (const std::string& name : diskFiles()->list(references_.path())) {
        if (extensionOf(name) == ".png" && !name.ends_with(kDifferenceSuffix) &&
            !checked_.contains(joinPath(references_.path(), name))) {
            orphans.push_back(name);
        }
    }
    return orphans;
}

void ReferenceCheck::reportOrphans() const {
    const std::vector<std::string> orphans = this->orphans();
    if (orphans.empty()) return;
    logWarning(fmt::format("no picture was drawn for {} in {}, such as {}",
                           counted(orphans.size(), "reference"), displayPath(references_.path()),
                           std::ranges::min(orphans)));
}

bool ReferenceCheck::finish() const {
    if (references_.isFolder()) reportOrphans();
    if (checked_.empty()) return true;
    const std::string pictures = counted(checked_.size(), "picture");
    if (changed_ == 0) {
        logInfo(fmt::format("compared {}: no change", pictures));
    } else if (!accepts_) {
        logInfo(fmt::format("compared {}: {} changed; add --accept to keep the new look", pictures,
                            changed_));
    }
    return changed_ == 0 || accepts_;
}

}  // namespace matc::tool
