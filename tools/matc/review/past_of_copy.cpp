#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/paths.h"
#include "base/saving.h"
#include "common/exit_code.h"
#include "common/log.h"
#include "image/image.h"
#include "project/project.h"
#include "review/past_files.h"

namespace matc::tool {
namespace {

/// Finds the files of a folder that its copy has otherwise, or not at all.
class CopyMatcher {
public:
    explicit CopyMatcher(const Past& past) : past_(past) {}

    void match(const std::string& folder, const std::string& copy) {
        // Links may lead in a circle.
        if (!seen_.emplace(realNameOf(folder), realNameOf(copy)).second ||
            std::ranges::count(copy, '/') > kDeepestFolder) {
            return;
        }
        const std::vector<std::string> then = disk_->list(copy);
        for (const std::string& name : then) {
            if (name.starts_with('.')) continue;
            const std::string source = joinPath(copy, name);
            if (name.ends_with('/')) {
                match(joinPath(folder, name), source);
            } else if (disk_->revision(source)) {
                past_.files->mayDiffer(joinPath(folder, name), [disk = disk_, source] {
                    return valueOrThrow(disk->read(source, kMaxImageFileBytes));
                });
            }
        }
        for (const std::string& name : disk_->list(folder)) {
            if (name.starts_with('.') || std::ranges::binary_search(then, name)) continue;
            newcomers_.push_back(joinPath(folder, name));
        }
    }

    /// A copy need not hold the engine, a build or itself, and a link may lead to what both share.
    void hideNewcomers() {
        const Projects projects;
        while (!newcomers_.empty()) {
            const std::string path = std::move(newcomers_.back());
            newcomers_.pop_back();
            if (path == past_.copy || realNameOf(path) != path) continue;
            if (!isFolder(path)) {
                past_.files->wasAbsent(path);
            } else if (!projects.skipsInWalks(path)) {
                for (const std::string& name : disk_->list(path)) {
                    if (!name.starts_with('.')) newcomers_.push_back(joinPath(path, name));
                }
            }
        }
    }

private:
    static constexpr std::ptrdiff_t kDeepestFolder = 64;

    const Past& past_;
    std::shared_ptr<const FileSystem> disk_ = diskFiles();
    std::set<std::pair<std::string, std::string>> seen_;
    std::vector<std::string> newcomers_;
};

/// Of `folder` and those above it, the nearest that has the most names in common with `copy`.
std::string originalOf(const std::string& folder, const std::string& copy) {
    const auto disk = diskFiles();
    const std::vector<std::string> names = disk->list(copy);
    std::string best = folder;
    std::ptrdiff_t most = 0;
    for (const std::string& above : ancestorsOf(folder)) {
        if (above == copy) break;
        // A copy of a folder above holds this one too.
        if (above != folder && !isFolder(joinPath(copy, relativePath(folder, above)))) continue;
        const auto common = std::ranges::count_if(disk->list(above), [&](const std::string& name) {
            return std::ranges::binary_search(names, name);
        });
        if (common <= most) continue;
        most = common;
        best = above;
    }
    return best;
}

}  // namespace

Past pastOfCopy(const std::string& folder, const std::string& copy) {
    Past past{.name = std::string(fileNameOf(copy)), .copy = realNameOf(copy)};
    past.top = originalOf(realNameOf(folder), past.copy);
    if (isInside(past.top, past.copy)) {
        throw ToolError(fmt::format("--against: '{}' holds what is reviewed; name a copy of it",
                                    displayPath(copy)));
    }
    logInfo(
        fmt::format("'{}' is taken as an earlier '{}'", displayPath(copy), displayPath(past.top)));
    CopyMatcher matcher(past);
    matcher.match(past.top, past.copy);
    matcher.hideNewcomers();
    return past;
}

}  // namespace matc::tool
