#include "code/load_paths.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "base/paths.h"
#include "base/rules.h"
#include "base/walk.h"
#include "check/tool_support.h"
#include "inference.h"

namespace matc::code {
namespace {

constexpr std::size_t kMaxEntriesInRoots = 100'000;
constexpr std::size_t kMaxSearchPaths = 64;
/// Each report lists folders to suggest a file.
constexpr std::size_t kMaxPathsLookedUp = 2000;
/// More paths than this that fail alike have a cause in the build.
constexpr std::size_t kMostTypos = 4;

bool isKnownFolder(const CodeValue& folder) {
    return folder.is(CodeValue::Kind::Text) && !folder.hasHole();
}

Assets withSearchPaths(const Assets& assets, const Values& searchPaths) {
    AssetsOptions options = assets.options();
    // A script project runs from the folder that holds `res` and `src`.
    for (const std::string& root : assets.options().roots) {
        if (fileNameOf(root) == "res") addNewRoots(options.roots, {folderOf(root)});
    }
    for (const std::string& root : std::vector(options.roots)) {
        for (const CodeValue& folder : searchPaths) {
            if (options.roots.size() < kMaxSearchPaths && isKnownFolder(folder) &&
                !isAbsolutePath(folder.text) && hasFolder(assets.files(), root, folder.text)) {
                addNewRoots(options.roots, {joinPath(root, folder.text)});
            }
        }
    }
    return options.roots == assets.options().roots ? assets : Assets(std::move(options));
}

/// From a file that holds only the path to the literal in the code.
Diagnostics placedAt(const CodeValue& path, Diagnostics found) {
    // Code often chooses such a path on one platform only.
    std::erase_if(found, [](const Diagnostic& d) { return d.rule == rules::kOutsideRoot.name; });
    const bool isVerbatim = path.span.text() == path.text;
    const auto move = [&](Span& span) {
        const std::uint32_t start = path.span.begin;
        span = isVerbatim ? Span{path.span.file, start + span.begin, start + span.end} : path.span;
    };
    for (Diagnostic& diagnostic : found) {
        move(diagnostic.span);
        if (!isVerbatim) diagnostic.fix.reset();
        if (diagnostic.fix) std::ranges::for_each(diagnostic.fix->edits, move, &Edit::span);
    }
    return found;
}

Diagnostic warningForAll(Diagnostic first, std::size_t count, std::string help) {
    first.severity = Severity::Warning;
    first.fix.reset();
    if (count > 1) first.message += fmt::format(", nor {} more that the code loads", count - 1);
    first.help = std::move(help);
    return first;
}

}  // namespace

LoadPaths::LoadPaths(const Assets& assets, const Values& searchPaths, Diagnostics& out)
    : assets_(withSearchPaths(assets, searchPaths)),
      hasUnknownFolders_(!std::ranges::all_of(searchPaths, isKnownFolder)),
      out_(out) {}

std::vector<std::string> LoadPaths::endingIn(std::string_view path) {
    if (!resources_) {
        WalkOptions options{.extensions = {kGlslExtensions.begin(), kGlslExtensions.end()},
                            .maxEntries = kMaxEntriesInRoots};
        options.extensions.emplace_back(".material");
        resources_ = walkPaths(assets_.options().roots, options).files;
    }
    const std::string ending = '/' + normalizePath(path);
    std::vector<std::string> found;
    std::ranges::copy_if(*resources_, std::back_inserter(found),
                         [&](const std::string& file) { return file.ends_with(ending); });
    return found;
}

bool LoadPaths::hasTopFolderOf(std::string_view path) const {
    const std::string normal = normalizePath(path);
    const std::size_t slash = normal.find('/');
    return slash == std::string::npos ||
           std::ranges::any_of(assets_.options().roots, [&](const std::string& root) {
               return hasFolder(assets_.files(), root, normal.substr(0, slash));
           });
}

std::optional<std::string> LoadPaths::find(const CodeValue& path, Dialect dialect,
                                           std::optional<ShaderStage> stage) {
    const std::string written = stage ? path.text : path.text.substr(0, path.text.find('#'));
    if (written.empty() || !path.span.file || known_.size() > kMaxPathsLookedUp) return {};
    const auto [entry, isNew] = known_.try_emplace({path.span.text().data(), written});
    std::optional<std::string>& name = entry->second;
    if (!isNew) return name;

    const std::size_t afterHoles = written.rfind(kHole) + 1;
    const bool isFile = isGlsl(written) || extensionOf(written) == ".material";
    Diagnostics found;
    if (afterHoles == 0) {
        const auto file = std::make_shared<const SourceFile>(path.span.file->name(), written);
        const auto checked =
            checkPathInCode(assets_, dialect, {written, spanOf(file, file->text())}, stage);
        if (checked) name = checked.value();
        found = placedAt(path, checked.diagnostics());
    }
    if (!name && (afterHoles != 0 || hasUnknownFolders_)) {
        // Of `folder + "blur.fsh"` the end says enough, if only one file has it.
        const auto files = endingIn("./" + written.substr(afterHoles));
        if (files.size() == 1) name = files.front();
        if (!files.empty()) return name;
    }
    if (!name && isFile && !path.isGuess && fileNameOf(written) == written) {
        if (const auto files = endingIn(written); files.size() == 1) {
            append(inSubfolder_, found);
            return name = files.front();
        }
    }
    // Where a helper was mistaken for another of its name, this is no shader's path.
    if (path.isGuess || (!isFile && path.isArgument && !written.starts_with("custom/")))
        return name;
    append(name || !isFile || hasTopFolderOf(written) ? out_ : withoutFolder_, found);
    return name;
}

std::optional<std::string> LoadPaths::findResource(const std::string& path) const {
    if (extensionOf(path).empty() || path.find(kHole) != std::string::npos) return std::nullopt;
    return assets_.find(path);
}

void LoadPaths::finish() {
    if (inSubfolder_.size() > kMostTypos) {
        inSubfolder_ = {warningForAll(
            inSubfolder_.front(), inSubfolder_.size(),
            "each lies in a subfolder, and is found only if the build copies it to the top, as "
            "Xcode does with a group; if yours does, add that folder to 'roots' in matc.yaml")};
    }
    reportAbsentFolders();
    append(out_, inSubfolder_);
}

void LoadPaths::reportAbsentFolders() {
    std::erase_if(withoutFolder_, [&](const Diagnostic& error) {
        if (error.rule != rules::kMissingFile.name) out_.push_back(error);
        return error.rule != rules::kMissingFile.name;
    });
    const std::string root = assets_.options().roots.empty() ? "." : assets_.options().roots[0];
    const bool hasResources =
        isResourceFolder(root) || fileNameOf(root) == "res" || hasGameConfig(assets_.files(), root);
    if (withoutFolder_.empty() || (hasResources && withoutFolder_.size() <= kMostTypos)) {
        return append(out_, withoutFolder_);
    }
    // Resources that the checkout lacks, or that the build copies in, are one matter.
    const std::size_t absent = withoutFolder_.size() + std::erase_if(out_, [](const Diagnostic& d) {
                                   return d.rule == rules::kMissingFile.name;
                               });
    out_.push_back(
        warningForAll(withoutFolder_.front(), absent,
                      "if the game's build brings them, add their folder to 'roots' in matc.yaml"));
}

}  // namespace matc::code
