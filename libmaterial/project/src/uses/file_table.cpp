#include "uses/file_table.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/paths.h"
#include "base/text.h"
#include "code/literals.h"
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

void makeGuesses(std::vector<FileUse>& uses, const std::string& note) {
    for (FileUse& use : uses) {
        use.way = FileUse::Way::Guess;
        use.note = note;
    }
}

std::string noteOfSeveral(std::string_view path, std::size_t count) {
    return fmt::format("{} may be any of {} files", quote(path), count);
}

}  // namespace

std::string_view upToFirstDot(std::string_view path) {
    const std::string_view name = fileNameOf(path);
    return name.substr(0, name.find('.', 1));
}

std::string_view beforeExtensions(std::string_view path) {
    const std::string_view stem = stemOf(path);
    return extensionOf(stem) == ".pvr" || extensionOf(stem) == ".9" ? withoutExtension(stem) : stem;
}

std::string variantKeyOf(std::string_view path) {
    std::string key;
    const std::string folder = toLower(folderOf(path));
    for (const std::string_view part : split(folder, '/')) {
        if (!namesResolution(part)) key.append(part) += '/';
    }
    std::string name = toLower(fileNameOf(path));
    if (name.ends_with("@alpha")) name.resize(name.rfind('@'));
    const std::string_view stem = beforeExtensions(name);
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

std::span<const std::size_t> FileTable::namedLike(std::string_view path) const {
    const auto named = byName_.find(toLower(fileNameOf(path)));
    return named == byName_.end() ? std::span<const std::size_t>() : named->second;
}

std::vector<FileUse> FileTable::matchFrom(std::span<const std::string> bases,
                                          std::string_view path) const {
    std::vector<FileUse> uses;
    for (std::size_t n = 0; uses.empty() && n < bases.size(); ++n) {
        const std::string wanted = joinPath(bases[n], path);
        for (const std::size_t index : namedLike(path)) {
            if (equalIgnoringCase(files_[index], wanted))
                uses.push_back({.file = files_[index], .base = bases[n]});
        }
        preferExactCase(uses, wanted);
    }
    return uses;
}

std::vector<FileUse> FileTable::matchEnding(std::string_view path) const {
    std::vector<FileUse> uses;
    const std::string ending = normalizePath("./" + std::string(path));
    for (const std::size_t index : namedLike(path)) {
        if (auto base = baseLeadingTo(files_[index], ending))
            uses.push_back({.file = files_[index], .base = std::move(*base)});
    }
    preferExactCase(uses, ending);
    const auto isOther = [&](const FileUse& use) {
        return variantKeyOf(use.file) != variantKeyOf(uses.front().file);
    };
    if (std::ranges::any_of(uses, isOther)) makeGuesses(uses, noteOfSeveral(path, uses.size()));
    if (!uses.empty()) return uses;
    for (const std::size_t index : namedLike(path)) uses.push_back({.file = files_[index]});
    makeGuesses(uses, fmt::format("{} has its name", quote(path)));
    return uses;
}

std::vector<FileUse> FileTable::match(std::string_view path, const std::string& user) const {
    if (namedLike(path).empty()) return {};
    std::vector<FileUse> rooted = matchFrom(roots_, path);
    const FileRole role = roleOf(user);
    if (!rooted.empty() && (role == FileRole::Settings || role == FileRole::Code)) return rooted;
    std::vector<FileUse> uses = matchFrom(std::vector{folderOf(user)}, path);
    if (uses.empty()) return rooted.empty() ? matchEnding(path) : rooted;
    for (FileUse& use : uses) use.isBeside = true;
    if (!rooted.empty() && rooted.front().file != uses.front().file && hasUnknownBase(user)) {
        uses.insert(uses.end(), rooted.begin(), rooted.end());
        makeGuesses(uses, noteOfSeveral(path, uses.size()));
    }
    return uses;
}

std::vector<FileUse> FileTable::matchPiece(std::string_view piece, std::string_view pattern,
                                           const std::string& user) const {
    std::string_view known =
        pattern.substr(pattern.find_last_of(std::string{code::kAnyText, code::kAnyNumber}) + 1);
    if (!known.ends_with(piece)) known = piece;
    std::vector<FileUse> uses = known == pattern ? match(known, user) : matchEnding(known);
    if (uses.empty() || !uses.front().isSure()) return uses;

    for (FileUse& use : uses) {
        const auto base = baseLeadingTo(use.file, normalizePath("./" + std::string(piece)));
        use = {.file = use.file,
               .way = base ? FileUse::Way::Path : FileUse::Way::Fixed,
               .note = "the code puts its path together",
               .base = base.value_or(""),
               .isPiece = true};
    }
    if (known == pattern || known.starts_with('/')) return uses;
    // What comes before "hero.png" is most likely a folder, but may end in "big_".
    for (const std::string_view file : files_) {
        const std::size_t start = file.size() - std::min(file.size(), known.size());
        if (start > 0 && file[start - 1] != '/' && equalIgnoringCase(file.substr(start), known))
            uses.push_back({.file = std::string(file),
                            .way = FileUse::Way::Guess,
                            .note = fmt::format("its path ends in {}", quote(known))});
    }
    return uses;
}

}  // namespace matc
