#include "base/walk.h"

#include <algorithm>
#include <filesystem>
#include <set>
#include <unordered_set>

#include "base/paths.h"
#include "base/report.h"
#include "native_file.h"

namespace matc {
namespace {

class Walker {
public:
    explicit Walker(const WalkOptions& options) : options_(options) {}

    /// Takes a file, or walks a folder, unless that has been done under another name.
    void add(const std::string& path) {
        const auto real = realPathOf(toNativePath(path));
        Place place{path, real ? fromNativePath(*real) : path};
        if (!isFolderIn(options_.files, path)) return take(std::move(place));
        std::vector<Place> pending{std::move(place)};
        while (!pending.empty()) {
            const Place folder = std::move(pending.back());
            pending.pop_back();
            if (seen_.insert(folder.real).second) list(folder, pending);
        }
    }

    /// Links wait until the end, so that real names win.
    Walk finish() && {
        while (!links_.empty()) add(links_.extract(links_.begin()).value());
        std::ranges::sort(walk_.files);
        return std::move(walk_);
    }

private:
    struct Place {
        std::string path;
        std::string real;
    };

    void take(Place file) {
        if (seen_.insert(std::move(file.real)).second) walk_.files.push_back(std::move(file.path));
    }

    void list(const Place& folder, std::vector<Place>& pending) {
        walk_.folders.push_back(folder.path);
        if (options_.files != nullptr) return listOfFiles(folder, pending);
        std::error_code error;
        std::filesystem::directory_iterator entry(toNativePath(folder.path), error);
        for (; !error && entry != std::filesystem::directory_iterator(); entry.increment(error)) {
            if (++entries_ > options_.maxEntries) return;
            std::error_code ignored;
            visit(folder, *entry, entry->is_directory(ignored), pending);
        }
        if (error) {
            report(walk_.problems, rules::kUnreadableFile, spanOfFile(folder.path),
                   "cannot read this folder: " + error.message());
        }
    }

    void listOfFiles(const Place& folder, std::vector<Place>& pending) {
        for (const std::string& name : options_.files->list(folder.path)) {
            if (++entries_ > options_.maxEntries) return;
            const std::filesystem::path path = toNativePath(joinPath(folder.path, name));
            std::filesystem::directory_entry entry;
            std::error_code absent;
            entry.assign(path, absent);
            visit(folder, entry, name.ends_with('/'), pending);
        }
    }

    void visit(const Place& folder, const std::filesystem::directory_entry& entry, bool isDirectory,
               std::vector<Place>& pending) {
        const std::string name = fromNativePath(entry.path().filename());
        if (name.starts_with('.')) return;
        if (!isDirectory && std::ranges::count(options_.extensions, extensionOf(name)) == 0) return;
        Place place{joinPath(folder.path, name), joinPath(folder.real, name)};
        if (options_.skip && options_.skip(place.path)) return;

        if (isLink(entry)) {
            // A link to a folder above would bring in all that lies beside the walked one.
            const auto target = realPathOf(entry.path());
            if (!target || !isInside(folder.real, fromNativePath(*target))) {
                links_.insert(std::move(place.path));
            }
        } else if (isDirectory) {
            pending.push_back(std::move(place));
        } else {
            take(std::move(place));
        }
    }

    const WalkOptions& options_;
    Walk walk_;
    std::unordered_set<std::string> seen_;
    std::set<std::string> links_;
    std::size_t entries_ = 0;
};

}  // namespace

bool isFolderIn(const FileSystem* files, const std::string& path) {
    return files == nullptr ? isFolder(path) : !files->revision(path) && !files->list(path).empty();
}

Walk walkFolder(const std::string& folder, const WalkOptions& options) {
    return isFolderIn(options.files, folder) ? walkPaths({folder}, options) : Walk{};
}

Walk walkPaths(const std::vector<std::string>& paths, const WalkOptions& options) {
    Walker walker(options);
    for (const std::string& path : paths) walker.add(absolutePath(path));
    return std::move(walker).finish();
}

}  // namespace matc
