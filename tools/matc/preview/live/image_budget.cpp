#include "preview/live/image_budget.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "image/image.h"

namespace matc::tool {
namespace {

constexpr int kLeastScaledSide = 64;

struct BudgetedImage {
    const std::string* name;
    std::string* bytes;
    int side;
    std::string scaled{};  ///< Empty while the file is kept as it is.

    [[nodiscard]] std::size_t size() const { return (scaled.empty() ? *bytes : scaled).size(); }
};

/// By their areas, so that sides which are far too long are not tried.
double estimateBytes(const std::vector<BudgetedImage>& images, int side) {
    double total = 0;
    for (const BudgetedImage& image : images) {
        const double halvings = std::max(std::ceil(std::log2(1.0 * image.side / side)), 0.0);
        total += static_cast<double>(image.bytes->size()) / std::pow(4, halvings);
    }
    return total;
}

}  // namespace

ScaledImages fitImages(std::map<std::string, std::string>& files, const ImageBudget& budget) {
    std::vector<BudgetedImage> images;
    for (auto& [name, bytes] : files) {
        if (const auto info = probeImage(bytes, name); info && info->decodable)
            images.push_back({&name, &bytes, std::max(info->width, info->height)});
    }
    int side = budget.side;
    for (;; side /= 2) {
        const bool isLast = side <= kLeastScaledSide;
        if (!isLast && estimateBytes(images, side) > static_cast<double>(budget.bytes)) continue;
        std::size_t total = 0;
        for (BudgetedImage& image : images) {
            if (image.side > side) {
                // A well compressed file may be smaller than its half.
                auto scaled = scaleImageFile(*image.bytes, *image.name, side);
                if (scaled && (scaled->size() < image.size() ||
                               (image.side > budget.side && image.scaled.empty()))) {
                    image.scaled = std::move(scaled).value();
                }
            }
            total += image.size();
        }
        if (isLast || total <= budget.bytes) break;
    }
    ScaledImages result;
    for (BudgetedImage& image : images) {
        if (image.scaled.empty()) continue;
        *image.bytes = std::move(image.scaled);
        const ImageInfo info = probeImage(*image.bytes, *image.name).value();
        result = {result.count + 1, std::max({result.side, info.width, info.height})};
    }
    return result;
}

}  // namespace matc::tool
