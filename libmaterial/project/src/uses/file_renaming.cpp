#include <fmt/format.h>

#include <algorithm>

#include "base/paths.h"
#include "base/text.h"
#include "uses/file_table.h"
#include "uses/subjects.h"
#include "uses/written_paths.h"

namespace matc {
namespace {

/// Why some system or some format cannot have a file or a folder of this name; empty if all can.
std::string faultOfFileName(std::string_view name) {
    static const auto kDevices = split("con prn aux nul com1 com2 com3 com4 lpt1 lpt2 lpt3", ' ');
    const auto bad = std::ranges::find_if(name, [](char c) {
        return std::uint8_t(c) < ' ' ||
               std::string_view("<>:\"|?*#'%&;{},`").find(c) != std::string_view::npos;
    });
    if (bad != name.end())
        return fmt::format("{} cannot stand in every file that may name it",
                           quote(printable({&*bad, 1})));
    if (name.starts_with('.') || name.starts_with('@') || name.ends_with('.') || trim(name) != name)
        return "it must not start with '.' or '@', end with '.', or have a space at either end";
    return std::ranges::count(kDevices, toLower(upToFirstDot(name))) != 0
               ? "Windows keeps it for a device"
               : "";
}

/// Engines and tools go by the extension.
bool keepsKindOfFile(std::string_view from, std::string_view to) {
    const auto kindOf = [](std::string_view path) {
        return extensionOf(path) == ".jpeg" ? ".jpg" : extensionOf(path);
    };
    if (!isGlsl(from) || !isGlsl(to)) return kindOf(from) == kindOf(to);
    return !stageOfFile(from) || !stageOfFile(to) || stageOfFile(from) == stageOfFile(to);
}

/// `path` with the separators and the start that `written` has.
std::string speltLike(std::string_view written, std::string_view path) {
    std::string_view slash = "/";
    for (const std::string_view other : {"\\", "\\\\", "\\/"}) {
        if (written.find(other) != std::string_view::npos) slash = other;
    }
    std::string spelt;
    if (written.starts_with('.') && written.substr(1).starts_with(slash)) spelt = ".";
    if (!spelt.empty() || (written.starts_with(slash) && !isAbsolutePath(path))) spelt += slash;
    for (const char c : path) spelt += c == '/' ? slash : std::string_view(&c, 1);
    return spelt;
}

/// `path` as `use` writes its own: in a URI, with `%20` for a space.
std::string escapedLike(const FileUse& use, std::string_view path) {
    const bool isUri = extensionOf(use.user()) == ".gltf" ||
                       !equalIgnoringCase(fileNameOf(use.span.text()), fileNameOf(use.file));
    return isUri ? percentEncoded(path) : std::string(path);
}

/// For `a@2x.png` or `a.png@alpha`, when `a.png` gets a new name.
std::string nameOfVariant(std::string_view variant, const FileMove& move) {
    const auto ending = [](std::string_view path) {
        return fileNameOf(path).substr(beforeExtensions(path).size());
    };
    std::string rest(fileNameOf(variant).substr(beforeExtensions(move.from).size()));
    if (const auto at = rest.rfind(ending(move.from)); at != std::string::npos)
        rest.replace(at, ending(move.from).size(), ending(move.to));
    return std::string(beforeExtensions(move.to)) + rest;
}

class FileRenamer {
public:
    FileRenamer(const UseIndex& index, std::string from, std::string to)
        : index_(index), assets_(index.projects().of(from)->assets) {
        plan_.moves.push_back({std::move(from), std::move(to)});
    }

    Renaming run() && {
        const FileMove asked = plan_.moves.front();
        if (std::string fault = faultOf(asked); !fault.empty())
            return refusedRenaming(std::move(fault));
        addVariants(asked);
        for (const FileMove& move : plan_.moves) {
            if (const auto other = rivalOf(move)) {
                // A game may override a file of its engine's, if that changes no other use.
                if (index_.owns(*other) || isInside(*other, index_.folder()) ||
                    !index_.usesOf(*other).empty())
                    return refusedRenaming(
                        fmt::format("the name is taken by {}", quote(displayPath(*other))));
                plan_.doubts.push_back({spanOfFile(*other), "the renamed file now hides this one"});
            }
            for (const FileUse& use : index_.usesOf(move.from)) follow(use, move);
        }
        for (const FileUse& use : index_.uses()) {
            const auto move = std::ranges::find(plan_.moves, use.user(), &FileMove::from);
            if (move != plan_.moves.end()) keepOwnUse(use, *move);
            if (use.way == FileUse::Way::Guess && afterMoves(use.file) == use.file &&
                newPaths_.contains(keyOfPlace(use.span)))
                plan_.doubts.push_back(
                    {spanOfFile(use.file),
                     fmt::format("{} in {} is rewritten, and may have meant this file too",
                                 quote(use.span.text()), quote(displayPath(use.user())))});
        }
        for (const IndexedGame& game : index_.games()) followPathsAgain(game);
        return std::move(plan_);
    }

private:
    [[nodiscard]] std::string faultOf(const FileMove& move) const {
        if (roleOf(move.from) == FileRole::Code || roleOf(move.from) == FileRole::Listing)
            return "matc renames a game's resources, and not its code or its build files";
        if (fileNameOf(move.from) == kConfigName || isGameConfig(move.from) ||
            fileNameOf(move.from) == "matc-preview.yaml")
            return "this file is found by its name";
        const auto holds = [&](const std::string& folder) { return isInside(move.to, folder); };
        if (!holds(index_.folder()) && std::ranges::none_of(assets_.options().roots, holds))
            return fmt::format("{} lies outside the project", quote(displayPath(move.to)));
        // Windows and macOS would take the folder in any letter case, but a phone would not.
        for (std::string path = folderOf(move.to);
             !isInside(move.from, path) && path != folderOf(path); path = folderOf(path)) {
            const auto names = assets_.files().list(folderOf(path));
            const std::string own = std::string(fileNameOf(path)) + '/';
            const auto other = std::ranges::find_if(
                names, [&](const std::string& name) { return equalIgnoringCase(name, own); });
            if (other != names.end() && std::ranges::count(names, own) == 0)
                return fmt::format("the folder {} is spelt {}", quote(own), quote(*other));
        }
        for (std::string path = move.to; !isFolder(path); path = folderOf(path)) {
            if (const std::string fault = faultOfFileName(fileNameOf(path)); !fault.empty())
                return fmt::format("{} is not a valid name: {}", quote(fileNameOf(path)), fault);
            if (path != move.to && assets_.files().revision(path))
                return fmt::format("{} is a file, and no folder", quote(displayPath(path)));
        }
        if (keepsKindOfFile(move.from, move.to)) return {};
        return fmt::format("the new name must end in {}, which says what the file is",
                           quote(extensionOf(move.from)));
    }

    /// A file that has the new name on a disk that ignores case, under another root, or in the
    /// folder of shaders that Axmol's build makes.
    [[nodiscard]] std::optional<std::string> rivalOf(const FileMove& move) const {
        std::vector<std::optional<std::string>> rivals;
        const std::string folder = folderOf(move.to);
        for (const std::string& name : assets_.files().list(folder)) {
            if (equalIgnoringCase(normalizePath(name), fileNameOf(move.to)))
                rivals.emplace_back(joinPath(folder, name));
        }
        for (const std::string& root : assets_.options().roots) {
            if (isInside(move.to, root))
                rivals.push_back(assets_.find(relativePath(move.to, root)));
        }
        if (std::ranges::count(index_.usesOf(move.from), FileUse::Way::Compiled, &FileUse::way) !=
            0) {
            for (const std::string& other : index_.games().front().files) {
                if (stageOfFile(other) == stageOfFile(move.to) &&
                    upToFirstDot(other) == upToFirstDot(move.to))
                    rivals.emplace_back(other);
            }
        }
        const auto rival = std::ranges::find_if(
            rivals, [&](const auto& file) { return file && *file != move.from; });
        return rival == rivals.end() ? std::nullopt : *rival;
    }

    /// Those that the engine finds by this file's name, and that nothing names by their own.
    void addVariants(const FileMove& move) {
        const auto uses = index_.usesOf(move.from);
        const auto isOwn = [&](const FileUse& use) {
            return use.isSure() && std::ranges::none_of(uses, [&](const FileUse& shared) {
                       return keyOfPlace(shared.span) == keyOfPlace(use.span);
                   });
        };
        const std::string key = variantKeyOf(move.from);
        const std::string_view stem = beforeExtensions(move.from);
        for (const IndexedGame& game : index_.games()) {
            for (const std::string& file : game.files) {
                if (file == move.from || !fileNameOf(file).starts_with(stem) ||
                    variantKeyOf(file) != key || equalIgnoringCase(file, move.from) ||
                    std::ranges::any_of(index_.usesOf(file), isOwn)) {
                    continue;
                }
                if (folderOf(move.from) != folderOf(move.to) &&
                    folderOf(file) != folderOf(move.from)) {
                    plan_.breaks.push_back(
                        {spanOfFile(file), "this variant is found by the old path"});
                    continue;
                }
                const bool isBeside = folderOf(file) == folderOf(move.from);
                plan_.moves.push_back({file, joinPath(folderOf(isBeside ? move.to : file),
                                                      nameOfVariant(file, move))});
            }
        }
    }

    void follow(const FileUse& use, const FileMove& move) {
        switch (use.way) {
            case FileUse::Way::Path: return rewritePath(use, move);
            case FileUse::Way::Compiled: return rewriteStem(use, move);
            case FileUse::Way::Alias: return;
            case FileUse::Way::Fixed: return plan_.breaks.push_back({use.span, use.note});
            case FileUse::Way::Guess:
            case FileUse::Way::Mention:
                // One place is enough to send a reader to a file that only mentions it.
                if (std::ranges::count(plan_.moves, use.user(), &FileMove::from) == 0 &&
                    (use.way == FileUse::Way::Guess || mentioners_.insert(use.user()).second))
                    plan_.doubts.push_back({use.span, use.note});
        }
    }

    void rewriteStem(const FileUse& use, const FileMove& move) {
        const std::string folder = folderOf(move.to);
        const bool isCompiled = isInside(folder, folderOf(move.from)) ||
                                std::ranges::count(shaderFolders(assets_), folder) != 0;
        if (!isCompiled || !stageOfFile(move.to))
            return plan_.breaks.push_back(
                {use.span, "the build would not compile it under its new name"});
        const std::string_view name = fileNameOf(move.to);
        plan_.edits.push_back({use.span, std::string(withoutExtension(name))});
    }

    void rewritePath(const FileUse& use, const FileMove& move) {
        const std::string_view written = use.span.text();
        if (folderOf(move.from) == folderOf(move.to))
            return respell(use, fileNameOf(written), escapedLike(use, fileNameOf(move.to)));
        std::vector<std::string> bases{use.base};
        const auto& roots = assets_.options().roots;
        if (std::ranges::count(roots, use.base) != 0)
            bases.insert(bases.end(), roots.begin(), roots.end());
        const auto base = std::ranges::find_if(bases, [&](const std::string& folder) {
            return use.isBeside || isInside(move.to, folder);
        });
        if (base == bases.end()) {
            return plan_.breaks.push_back(
                {use.span,
                 fmt::format("this path starts in {}, and the new place lies outside that",
                             quote(displayPath(use.base)))});
        }
        const bool isAbsolute = normalizePath(written) == move.from;
        respell(use, written,
                speltLike(written,
                          escapedLike(use, isAbsolute ? move.to : relativePath(move.to, *base))));
    }

    /// `end` is a view of the path's last part, or of all of it.
    void respell(const FileUse& use, std::string_view end, std::string text) {
        const std::string_view written = use.span.text();
        newPaths_.emplace(keyOfPlace(use.span),
                          std::string(written.substr(0, written.size() - end.size())) + text);
        plan_.edits.push_back({spanOf(use.span.file, end), std::move(text)});
    }

    /// What the file itself names from its own folder, or by its own name.
    void keepOwnUse(const FileUse& use, const FileMove& move) {
        if (use.way == FileUse::Way::Guess && use.span.file->text().empty() &&
            afterMoves(use.file) == use.file)
            plan_.doubts.push_back({spanOfFile(use.file), use.note});
        if (!use.isSure() || !use.isBeside || folderOf(move.from) == folderOf(move.to)) return;
        const auto isRootOf = [&](const IndexedGame& game) {
            return std::ranges::count(game.roots, use.base) != 0;
        };
        if (hasUnknownBase(move.from) && std::ranges::any_of(index_.games(), isRootOf)) {
            plan_.doubts.push_back(
                {spanOfFile(move.from),
                 "its own paths are taken to start from the root, and not from its folder"});
        } else if (use.way == FileUse::Way::Fixed) {
            plan_.breaks.push_back(
                {use.span, fmt::format("it is binary, and looks for {} beside itself",
                                       quote(fileNameOf(use.file)))});
        } else if (use.way == FileUse::Way::Path) {
            const std::string path = relativePath(afterMoves(use.file), folderOf(move.to));
            respell(use, use.span.text(), speltLike(use.span.text(), escapedLike(use, path)));
        }
    }

    [[nodiscard]] const std::string& afterMoves(const std::string& file) const {
        const auto move = std::ranges::find(plan_.moves, file, &FileMove::from);
        return move == plan_.moves.end() ? file : move->to;
    }

    /// Each path must lead to its file afterwards too. By a search path, or from the folder of its
    /// user, it might find another.
    void followPathsAgain(const IndexedGame& game) {
        std::vector<std::string> files = game.files;
        for (std::string& file : files) file = afterMoves(file);
        const FileTable before(game.files, game.roots);
        const FileTable after(files, game.roots);
        const auto leadsTo = [](const std::vector<FileUse>& found, const std::string& file) {
            return std::ranges::count(found, file, &FileUse::file) != 0 && found.front().isSure();
        };
        for (const FileUse& use : index_.uses()) {
            if (use.way != FileUse::Way::Path || use.isPiece ||
                !std::ranges::binary_search(game.files, use.user()))
                continue;
            const auto respelt = newPaths_.find(keyOfPlace(use.span));
            const std::string_view path =
                respelt == newPaths_.end() ? use.span.text() : respelt->second;
            const std::string& file = afterMoves(use.file);
            const std::vector<FileUse> found = after.match(path, afterMoves(use.user()));
            if (leadsTo(found, file) ||
                !leadsTo(before.match(use.span.text(), use.user()), use.file))
                continue;
            const auto other = std::ranges::find_if(found, [&](const FileUse& each) {
                return each.file != file && !each.base.empty();
            });
            if (other == found.end()) {
                plan_.breaks.push_back(
                    {use.span, fmt::format("this path would no longer lead to {}",
                                           quote(displayPath(file)))});
            } else if (!plan_.refusal) {
                plan_.refusal = {use.span, fmt::format("{} could then mean {} in place of {}",
                                                       quote(path), quote(displayPath(other->file)),
                                                       quote(displayPath(file)))};
            }
        }
    }

    const UseIndex& index_;
    Assets assets_;
    Renaming plan_;
    std::set<std::string> mentioners_;
    std::map<std::pair<std::string, std::uint32_t>, std::string> newPaths_;  ///< By their places.
};

}  // namespace

Renaming planFileRenaming(const UseIndex& index, const std::string& file, const std::string& path) {
    return FileRenamer(index, file, path).run();
}

}  // namespace matc
