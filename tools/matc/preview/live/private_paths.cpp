#include "preview/live/private_paths.h"

#include <algorithm>
#include <map>
#include <utility>

#include "base/paths.h"
#include "base/text.h"
#include "image/image.h"

namespace matc::tool {
namespace {

/// Where `part` next stands in `text` without continuing a name or, if it is absolute, a path.
std::size_t findPathStart(std::string_view text, std::string_view part, std::size_t from = 0) {
    for (auto at = text.find(part, from); at != std::string::npos; at = text.find(part, at + 1)) {
        const char before = at == 0 ? ' ' : text[at - 1];
        const bool continuesPath = part.starts_with('/') && (before == '.' || (before & 0x80) != 0);
        if (!isWordCharacter(before) && !continuesPath) return at;
    }
    return std::string::npos;
}

class FolderRenamer {
public:
    FolderRenamer(const Bundle& bundle, const std::set<std::string>& tops) : tops_(tops) {
        for (const auto& [name, bytes] : bundle.files) {
            if (!probeImage(bytes, name)) mentions_ += toLower(bytes) + "\n";
        }
        std::ranges::replace(mentions_, '\\', '/');
    }

    std::string folder(const std::string& path) {
        if (!isOnDisk(path) || folderOf(path) == path) return path;
        if (const auto known = renamed_.find(path); known != renamed_.end()) return known->second;
        const std::string above = folder(folderOf(path));
        const std::string name(fileNameOf(path));
        const bool isKept =
            std::ranges::any_of(tops_, [&](auto& top) { return isInside(folderOf(path), top); }) ||
            findPathStart(mentions_, toLower(name) + "/") != std::string::npos;
        return renamed_[path] =
                   joinPath(above, isKept ? name : "~" + std::to_string(renamed_.size()));
    }

    /// What is no absolute path stays as it is.
    void renameFile(std::string& path) {
        if (isOnDisk(path)) path = joinPath(folder(folderOf(path)), fileNameOf(path));
    }

private:
    static bool isOnDisk(std::string_view path) {
        return isAbsolutePath(path) && !isStockPath(path);
    }

    const std::set<std::string>& tops_;
    std::string mentions_ = "source/shaders/\n";  // Axmol's, which is found without being named.
    std::map<std::string, std::string> renamed_;
};

}  // namespace

std::string withoutFolders(std::string text, const std::set<std::string>& tops) {
    // Backwards, so that a folder comes before those above it.
    std::set<std::string, std::greater<>> folders;
    for (const std::string& top : tops) {
        for (std::string& folder : ancestorsOf(top)) {
            if (isAbsolutePath(folder) && folderOf(folder) != folder)
                folders.insert(std::move(folder));
        }
    }
    for (const std::string& folder : folders) {
        const std::string start = folder + "/";
        for (auto at = findPathStart(text, start); at != std::string::npos;
             at = findPathStart(text, start, at)) {
            text.replace(at, start.size(), tops.contains(folder) ? "" : "…/");
        }
    }
    return text;
}

void renameOuterFolders(Bundle& bundle, const std::set<std::string>& tops) {
    FolderRenamer renamer(bundle, tops);
    for (auto& [name, bytes] : std::exchange(bundle.files, {})) {
        std::string renamed = name;
        renamer.renameFile(renamed);
        bundle.files[renamed] = std::move(bytes);
    }
    for (const auto& [link, target] : std::exchange(bundle.links, {}))
        bundle.links[renamer.folder(link)] = renamer.folder(target);
    for (BundledProject& project : bundle.projects) {
        for (std::string& root : project.roots) root = renamer.folder(root);
    }
    for (BundledTile& tile : bundle.tiles) {
        Setup& setup = tile.setup;
        for (std::string* path : {&tile.file, &tile.program.vertex, &tile.program.fragment,
                                  &setup.choices.mesh, &setup.choices.image}) {
            renamer.renameFile(*path);
        }
        for (ValueTexts* values : {&setup.choices.standIns, &setup.overrides, &setup.fromCode}) {
            for (auto& [key, text] : *values) renamer.renameFile(text);
        }
        for (Prop& object : setup.objects) {
            renamer.renameFile(object.mesh);
            renamer.renameFile(object.image);
            for (auto& [sampler, image] : object.images) renamer.renameFile(image);
        }
    }
}

}  // namespace matc::tool
