#include "uses/file_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/paths.h"
#include "base/text.h"
#include "uses/written_paths.h"

namespace matc {
namespace {

/// The names that the engines' templates and TexturePacker give to resolutions.
bool namesResolution(std::string_view name) {
    static const auto kNames =
        split("hd sd md ld hdr uhd xhd ipad ipadhd iphone iphonehd iphone5 retina alpha", ' ');
    if (name.starts_with("resources-") || name.starts_with('@'))
        name.remove_prefix(name.find_first_of("-@") + 1);
    return std::ranges::count(kNames, name) != 0 || name.ends_with("dpi") ||
           (name.size() == 2 && isDigit(name[0]) && name[1] == 'x');
}

/// The folder from which `path` leads to `file`, if the file's path ends so.
std::optional<std::string> baseLeadingTo(std::string_view file, std::string_view path) {
    if (file.size() <= path.size()) return std::nullopt;
    const std::size_t slash = file.size() - path.size() - 1;
    if (file[slash] != '/' || !equalIgnoringCase(file.substr(slash + 1), path)) return std::nullopt;
    return std::string(file.substr(0, slash));
}

/// Where files differ only in letter case, the one that is spelt so.
void preferExactCase(std::vector<FileUse>& uses, std::string_view path) {
    const auto differs = [&](const FileUse& use) { return !use.file.ends_with(path); };
    if (!std::ranges::all_of(uses, differs)) std::erase_if(uses, differs);
}

}  // namespace

std::string_view upToFirstDot(std::string_view path) {
    const std::string_view name = fileNameOf(path);
    return name.substr(0, name.find('.', 1));
}

std::string variantKeyOf(std::string_view path) {
    std::string key;
    const std::string folder = toLower(folderOf(path));
    for (const std::string_view part : split(folder, '/')) {
        if (!namesResolution(part)) key.append(part) += '/';
    }
    std::string name = toLower(fileNameOf(path));
    if (name.ends_with("@alpha")) name.resize(name.rfind('@'));
    const std::string_view stem = upToFirstDot(name);
    const std::size_t mark = stem.find_last_of("-_@");
    const bool hasSuffix = mark != std::string_view::npos && !stem.ends_with("alpha") &&
                           namesResolution(stem.substr(mark + 1));
    return key.append(stem.substr(0, hasSuffix ? mark : stem.size())).append(name, stem.size());
}

FileTable::FileTable(std::span<const std::string> files, std::vector<std::string> roots)
    : roots_(std::move(roots)) {
    for (const std::string& file : files) {
        if (roleOf(file) == FileRole::Code || roleOf(file) == FileRole::Listing) continue;
        byName_[toLower(fileNameOf(file))].push_back(files_.size());
        files_.push_back(file);
        if (extensionOf(file).size() > 1) extensions_.insert(extensionOf(file));
    }
    extensions_.insert({".png", ".jpg", ".tga", ".bmp", ".dds", ".pvr", ".tif", ".psd"});
}

bool FileTable::knowsExtension(std::string_view extension) const {
    return extensions_.contains(extension);
}

std::vector<FileUse> FileTable::match(std::string_view path, const std::string& user,
                                      bool isPiece) const {
    const auto named = byName_.find(toLower(fileNameOf(path)));
    if (named == byName_.end()) return {};
    const std::string folder = folderOf(user);
    const FileRole role = roleOf(user);
    std::vector<std::string> bases = roots_;
    const bool triesRootsFirst = role == FileRole::Settings || role == FileRole::Code;
    bases.insert(triesRootsFirst ? bases.end() : bases.begin(), folder);

    std::vector<FileUse> uses;
    for (std::size_t n = 0; !isPiece && uses.empty() && n < bases.size(); ++n) {
        const std::string wanted = joinPath(bases[n], path);
        const bool isBeside = n == (triesRootsFirst ? bases.size() - 1 : 0);
        for (const std::size_t index : named->second) {
            if (equalIgnoringCase(files_[index], wanted))
                uses.push_back({.file = files_[index], .base = bases[n], .isBeside = isBeside});
        }
        preferExactCase(uses, wanted);
    }
    if (!uses.empty()) return uses;

    const std::string ending = normalizePath("./" + std::string(path));
    for (const std::size_t index : named->second) {
        if (auto base = baseLeadingTo(files_[index], ending))
            uses.push_back({.file = files_[index], .base = std::move(*base)});
    }
    preferExactCase(uses, ending);
    const auto isOther = [&](const FileUse& use) {
        return variantKeyOf(use.file) != variantKeyOf(uses.front().file);
    };
    if (!uses.empty() && std::ranges::none_of(uses, isOther)) return uses;

    const std::string note =
        uses.empty() ? fmt::format("{} has its name", quote(path))
                     : fmt::format("{} may be any of {} files", quote(path), uses.size());
    if (uses.empty()) {
        for (const std::size_t index : named->second) uses.push_back({.file = files_[index]});
    }
    for (FileUse& use : uses) {
        use.way = FileUse::Way::Guess;
        use.note = note;
    }
    return uses;
}

}  // namespace matc
