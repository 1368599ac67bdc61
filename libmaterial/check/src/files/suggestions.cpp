#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>

#include "base/paths.h"
#include "base/reading.h"
#include "base/text.h"
#include "files/path_checks.h"
#include "material/dialects.h"
#include "reporter.h"

namespace matc {
namespace {

/// Bounds the walk, which link loops would make endless.
constexpr std::size_t kMaxIndexedNames = 100'000;
constexpr int kMaxIndexedDepth = 12;

/// The files under the roots, as a material would write them, by their names in lower case.
struct FilesByName {
    std::multimap<std::string, std::string> paths;
};

FilesByName indexRoots(const Assets& assets) {
    struct Folder {
        const std::string* root;
        std::string path;
        int depth;
    };
    std::deque<Folder> waiting;
    for (const std::string& root : assets.options().roots) waiting.push_back({&root, "", 0});
    FilesByName index;
    for (std::size_t seen = 0; !waiting.empty() && seen < kMaxIndexedNames; waiting.pop_front()) {
        const Folder& folder = waiting.front();
        for (const std::string& name : assets.files().list(joinPath(*folder.root, folder.path))) {
            ++seen;
            if (name.starts_with('.')) continue;
            if (!name.ends_with('/')) {
                index.paths.emplace(toLower(name), folder.path + name);
            } else if (folder.depth < kMaxIndexedDepth) {
                waiting.push_back({folder.root, folder.path + name, folder.depth + 1});
            }
        }
    }
    return index;
}

/// Of the files called `name`, the one whose path is most like what is written.
std::optional<std::string> findElsewhere(const Assets& assets, std::string_view written) {
    constexpr std::size_t kLongestCompared = 300;
    const auto index =
        derivedFromFile<FilesByName>(assets, ".", [&] { return indexRoots(assets); });
    const auto [first, last] = index->paths.equal_range(toLower(fileNameOf(written)));
    const auto distance = [&](const auto& entry) {
        return editDistance(written.substr(0, kLongestCompared), entry.second);
    };
    const auto best = std::ranges::min_element(first, last, {}, distance);
    // The index is made once, so a file may have gone since.
    if (best == last || !assets.find(best->second)) return std::nullopt;
    return best->second;
}

/// The files of one folder. A typo leaves the start or the end of a name alone, so in a large
/// folder it is enough to compare the neighbours in each of the two orders.
class FolderNames {
public:
    explicit FolderNames(std::vector<std::string> names) : byStart_(std::move(names)) {
        std::erase_if(byStart_, [](const std::string& name) { return name.ends_with('/'); });
        std::ranges::sort(byStart_);
        byEnd_ = byStart_;
        std::ranges::sort(byEnd_, endsEarlier);
    }

    void addNear(std::string_view name, std::vector<std::string>& out) const {
        constexpr std::ptrdiff_t kEachWay = 50;
        const auto add = [&](const std::vector<std::string>& names, auto order) {
            const auto at = std::lower_bound(names.begin(), names.end(), name, order);
            out.insert(out.end(), at - std::min(kEachWay, at - names.begin()),
                       at + std::min(kEachWay, names.end() - at));
        };
        add(byStart_, std::less<>());
        if (std::ssize(byEnd_) > kEachWay) add(byEnd_, endsEarlier);
    }

private:
    static bool endsEarlier(std::string_view a, std::string_view b) {
        return std::lexicographical_compare(a.rbegin(), a.rend(), b.rbegin(), b.rend());
    }

    std::vector<std::string> byStart_;
    std::vector<std::string> byEnd_;
};

std::optional<std::string> findInSameFolder(const Assets& assets, const Text& path) {
    const std::string_view name = fileNameOf(path.text);
    const std::string folder = path.text.substr(0, path.text.size() - name.size());
    std::vector<std::string> bases = assets.options().roots;
    if (path.span.file) bases.push_back(folderOf(path.span.file->name()));
    std::vector<std::string> names;
    for (auto base = bases.begin(); base != bases.end(); ++base) {
        if (std::find(bases.begin(), base, *base) != base) continue;
        const std::string place = resolvePath(assets.files(), *base, folder);
        derivedFromFile<FolderNames>(assets, place, [&] {
            return FolderNames(assets.files().list(place));
        })->addNear(name, names);
    }
    const std::vector<std::string_view> views(names.begin(), names.end());
    if (const auto meant = nearest(name, views)) return folder + std::string(*meant);

    // Of x.vert and x.frag, or x.png and x.material, one says nothing about the other.
    const auto isImage = [](std::string_view file) {
        return std::string_view(".png.jpg.jpeg.tga.dds.pvr.webp.ktx.bmp.")
                   .find(extensionOf(file) + ".") != std::string_view::npos;
    };
    const auto other = std::ranges::find_if(views, [&](std::string_view file) {
        return file != name && equalIgnoringCase(stemOf(file), stemOf(name)) && isImage(file) &&
               isImage(name);
    });
    if (other == views.end()) return std::nullopt;
    return folder + std::string(*other);
}

void offerPath(Diagnostic& missing, const Text& path, const std::string& meant, std::string help) {
    missing.help = std::move(help);
    missing.fix = guessedFix("Write " + quote(meant), path.span, meant);
}

}  // namespace

void suggestFile(const Assets& assets, const Text& path, Diagnostic& missing) {
    const auto didYouMean = [&](const std::string& meant) {
        offerPath(missing, path, meant, fmt::format("did you mean {}?", quote(meant)));
    };
    if (toValidUtf8(path.text) != path.text) {
        missing.help =
            "the path is in another encoding, such as GBK or Shift-JIS: save this file as UTF-8";
        return;
    }
    const auto near = findInSameFolder(assets, path);
    const auto elsewhere = isStockPath(path.text) ? std::nullopt : findElsewhere(assets, path.text);
    if (near &&
        (!elsewhere || editDistance(*near, path.text) <= editDistance(*elsewhere, path.text))) {
        return didYouMean(*near);
    }
    if (elsewhere) {
        const bool isBeside =
            path.span.file && assets.files().revision(resolvePath(
                                  assets.files(), folderOf(path.span.file->name()), path.text));
        if (!isBeside) return didYouMean(*elsewhere);
        return offerPath(missing, path, *elsewhere,
                         fmt::format("it is beside this file, but the path starts at a resource "
                                     "root: write {}",
                                     quote(*elsewhere)));
    }
    const DialectInfo& target = infoOf(assets.options().target.value_or(Dialect::Native));
    for (const std::string_view file : target.ownFiles) {
        if (target.copiesOwnFiles && file != path.text && editDistance(file, path.text) <= 1)
            return didYouMean(std::string(file));
    }
    if (const auto lookalike = findLookalike(path.text)) {
        missing.help = fmt::format("the path holds {}", lookalike->name);
    } else if (path.text.find("//") != std::string::npos) {
        missing.help = "if '//' starts a comment here, move that to a line of its own";
    } else if (!isAbsolutePath(path.text)) {
        missing.help = "if the file is elsewhere, add the folder that its path starts at as a root";
    }
}

void suggestCompiledShader(const Assets& assets, const Text& path, ShaderStage stage,
                           Diagnostic& missing) {
    const std::vector<std::string> names = compiledShaders(assets, stage);
    const std::vector<std::string_view> views(names.begin(), names.end());
    const auto sameName = std::ranges::find(views, fileNameOf(path.text), fileNameOf);
    const auto meant = sameName != views.end() ? *sameName : nearest(path.text, views);
    if (meant) {
        offerPath(missing, path, std::string(*meant),
                  fmt::format("did you mean {}?", quote(*meant)));
    }
}

}  // namespace matc
