// Only git's plumbing is run: `git diff` and `git status` would refresh the index.

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <set>

#include "base/paths.h"
#include "base/reading.h"
#include "base/text.h"
#include "common/exit_code.h"
#include "common/log.h"
#include "image/image.h"
#include "review/past_files.h"
#include "review/subprocess.h"

namespace matc::tool {
namespace {

constexpr std::string_view kAbsentMode = "000000";
constexpr std::string_view kLinkMode = "120000";
constexpr std::string_view kSubmoduleMode = "160000";

std::string firstLineOf(std::string_view text) {
    return std::string(text.substr(0, text.find('\n')));
}

/// The pieces of what `-z` prints.
std::vector<std::string> splitAtZeros(std::string_view text) {
    std::vector<std::string> pieces;
    for (auto end = text.find('\0'); end != std::string_view::npos; end = text.find('\0')) {
        pieces.emplace_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    return pieces;
}

bool isSymbolicLink(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::is_symlink(toNativePath(path), ignored);
}

struct Git {
    std::string folder;

    [[nodiscard]] ProgramOutput run(const std::vector<std::string>& arguments,
                                    std::string_view input = {}) const {
        std::vector<std::string> command{"git", "--no-optional-locks", "-C", folder};
        // Each of these could write to the repository.
        for (const char* setting :
             {"core.fsmonitor=", "protocol.allow=never",
              "filter.lfs.process=", "filter.lfs.clean=", "filter.lfs.required=false"}) {
            command.insert(command.end(), {"-c", setting});
        }
        command.insert(command.end(), arguments.begin(), arguments.end());
        auto output = runProgram(std::move(command), input);
        if (!output) {
            throw ToolError(
                "--against: a revision needs the program 'git', which is not in the "
                "PATH; install it, or name a folder with the earlier files");
        }
        return *std::move(output);
    }

    [[nodiscard]] std::string print(const std::vector<std::string>& arguments) const {
        ProgramOutput output = run(arguments);
        if (output.succeeded) return std::move(output.out);
        throw ToolError(fmt::format("--against: git {} failed in '{}': {}", arguments.front(),
                                    displayPath(folder), firstLineOf(output.err)));
    }

    [[nodiscard]] std::optional<std::string> commitOf(const std::string& revision) const {
        const auto verified = [&](const std::string& name) {
            const ProgramOutput output = run({"rev-parse", "--verify", "--quiet", name});
            const bool isOne = output.succeeded && !output.out.starts_with('^');
            return isOne ? std::optional(firstLineOf(output.out)) : std::nullopt;
        };
        // In two steps, since `:/text` would take the suffix for part of its text.
        const auto object = revision.starts_with('-') ? std::nullopt : verified(revision);
        return object ? verified(*object + "^{commit}") : std::nullopt;
    }
};

/// The earlier files of one repository, which are read a batch at a time.
class Blobs {
public:
    Blobs(Git git, PastFiles& files) : git_(std::move(git)), files_(files) {}

    void expect(const std::string& path, std::string id) {
        unread_[extensionOf(path)][path] = std::move(id);
    }

    [[nodiscard]] std::string take(const std::string& path) {
        if (!read_.contains(path)) readFrom(path);
        auto blob = read_.extract(path);
        if (!blob) {
            throw ToolError(fmt::format(
                "--against: git does not have the earlier '{}'. If this is a partial clone, 'git "
                "diff REVISION' fetches it",
                displayPath(path)));
        }
        return isLfsPointer(blob.mapped()) ? behindPointer(path, std::move(blob.mapped()))
                                           : std::move(blob.mapped());
    }

private:
    /// Its neighbours of the same kind are likely to be asked for next.
    void readFrom(const std::string& path) {
        std::map<std::string, std::string>& alike = unread_[extensionOf(path)];
        std::vector<std::string> paths;
        std::string ids;
        for (auto next = alike.find(path);
             next != alike.end() && ids.size() + next->second.size() < kMaxProgramInput;
             next = alike.erase(next)) {
            paths.push_back(next->first);
            ids += next->second + "\n";
        }
        const std::string answer = git_.run({"cat-file", "--batch"}, ids).out;
        std::string_view rest = answer;
        // `ID blob SIZE`, the bytes and a line end; or `ID missing`.
        for (const std::string& each : paths) {
            const std::string header = firstLineOf(rest);
            if (header.size() >= rest.size()) return;
            rest.remove_prefix(header.size() + 1);
            const std::vector<std::string_view> words = split(header, ' ');
            if (words.size() != 3) continue;
            const std::size_t size = std::stoull(std::string(words[2]));
            if (size >= rest.size()) return;
            read_[each] = rest.substr(0, size);
            rest.remove_prefix(size + 1);
        }
    }

    /// From Git LFS's store. Its own program would download into that.
    [[nodiscard]] std::string behindPointer(const std::string& path, std::string pointer) {
        constexpr std::string_view kMark = "\noid sha256:";
        constexpr std::size_t kDigits = 64;
        const auto disk = diskFiles();
        if (const auto now = disk->read(path, 2 * pointer.size());
            now && withPlainLineEnds(now.value()) == pointer) {
            return pointer;
        }
        const std::size_t mark = pointer.find(kMark);
        const std::string id =
            mark == std::string::npos ? "" : pointer.substr(mark + kMark.size(), kDigits);
        if (id.size() != kDigits || !std::ranges::all_of(id, isWordCharacter)) return pointer;
        if (lfsStore_.empty()) {
            const std::string common = absolutePath(
                firstLineOf(git_.print({"rev-parse", "--git-common-dir"})), git_.folder);
            const std::string chosen = firstLineOf(git_.run({"config", "lfs.storage"}).out);
            lfsStore_ = joinPath(common, chosen.empty() ? "lfs" : chosen);
        }
        auto bytes = disk->read(
            fmt::format("{}/objects/{}/{}/{}", lfsStore_, id.substr(0, 2), id.substr(2, 2), id),
            kMaxImageFileBytes);
        if (bytes) return std::move(bytes).value();
        files_.addNotice(fmt::format(
            "Git LFS has not fetched the earlier '{}'; run 'git lfs fetch origin REVISION'",
            displayPath(path)));
        return pointer;
    }

    Git git_;
    PastFiles& files_;
    std::map<std::string, std::map<std::string, std::string>>
        unread_;  // Ids, by extension and path.
    std::map<std::string, std::string> read_;
    std::string lfsStore_;
};

bool isCheckedOut(const std::string& submodule) {
    const std::string mark = joinPath(submodule, ".git");
    return isFolder(mark) || diskFiles()->revision(mark);
}

/// What git ignores is taken to have been there. So is a link, or a repository that is merely put
/// there, as an engine may be.
void hideListedFiles(const Git& git, const char* which, PastFiles& files) {
    for (const std::string& name :
         splitAtZeros(git.print({"ls-files", "-z", which, "--exclude-standard"}))) {
        const std::string path = joinPath(git.folder, name);
        if (!name.ends_with('/') && !isSymbolicLink(path)) files.wasAbsent(path);
    }
}

void addRepository(const Git& git, const std::string& commit, PastFiles& files);

void addSubmodules(const Git& git, const std::string& commit, PastFiles& files) {
    // `MODE TYPE ID<tab>PATH`
    for (const std::string& entry :
         splitAtZeros(git.print({"ls-tree", "-r", "-d", "-z", commit}))) {
        if (!entry.starts_with(kSubmoduleMode)) continue;
        const std::size_t tab = entry.find('\t');
        const Git inner{joinPath(git.folder, entry.substr(tab + 1))};
        const std::string id(split(std::string_view(entry).substr(0, tab), ' ').back());
        if (isCheckedOut(inner.folder) && inner.commitOf(id)) {
            addRepository(inner, id, files);
        } else if (!isFolder(inner.folder) || !diskFiles()->list(inner.folder).empty()) {
            files.addNotice(fmt::format(
                "the submodule '{}' is taken as it is now, since its commit {} is not here",
                displayPath(inner.folder), id.substr(0, 7)));
        }
    }
}

void addRepository(const Git& git, const std::string& commit, PastFiles& files) {
    const auto blobs = std::make_shared<Blobs>(git, files);
    // `:MODE MODE ID ID STATUS` and a path, also for each file that was merely touched.
    const std::vector<std::string> pieces =
        splitAtZeros(git.print({"diff-index", "-z", "--raw", "--no-abbrev", "--no-renames",
                                "--ignore-submodules=dirty", commit, "--"}));
    std::vector<std::string> added;
    for (std::size_t at = 0; at + 1 < pieces.size(); at += 2) {
        const std::vector<std::string_view> words =
            split(std::string_view(pieces[at]).substr(1), ' ');
        const std::string_view mode = words.at(0);
        const std::string path = joinPath(git.folder, pieces[at + 1]);
        if (mode == kSubmoduleMode) continue;
        if (words.at(1) == kSubmoduleMode) {
            if (!isCheckedOut(path)) continue;
            for (const char* which : {"--cached", "--others"})
                hideListedFiles({path}, which, files);
        } else if (mode == kLinkMode || isSymbolicLink(path)) {
            logDebug(fmt::format("the link '{}' is taken as it is now", displayPath(path)));
        } else if (mode == kAbsentMode) {
            added.push_back(path);
        } else {
            blobs->expect(path, std::string(words.at(2)));
            files.mayDiffer(path, [blobs, path] { return blobs->take(path); });
        }
    }
    // Last, since on some disks a name in another letter case is the same file.
    for (const std::string& path : added) files.wasAbsent(path);
    hideListedFiles(git, "--others", files);
    addSubmodules(git, commit, files);
}

}  // namespace

Past pastOfRevision(const std::string& folder, const std::string& revision) {
    // A hook has these set, and they would lead from a submodule to the wrong repository.
    for (const char* name : {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"}) unsetVariable(name);
    const ProgramOutput top = Git{folder}.run({"rev-parse", "--show-toplevel"});
    if (!top.succeeded) {
        throw ToolError(
            fmt::format("--against: {} is no folder, and git finds no revisions around '{}': {}",
                        quote(revision), displayPath(folder), firstLineOf(top.err)));
    }
    const Git git{normalizePath(firstLineOf(top.out))};
    const auto commit = git.commitOf(revision);
    if (!commit) {
        const bool isShallow =
            git.run({"rev-parse", "--is-shallow-repository"}).out.starts_with("true");
        throw ToolError(
            fmt::format("--against: {} is neither a revision of '{}' nor a folder{}",
                        quote(revision), displayPath(git.folder),
                        isShallow ? "; the clone is shallow, so it may need fetching" : ""));
    }
    const std::string brief = commit->substr(0, 7);
    Past past{
        .name = commit->starts_with(revision) ? brief : fmt::format("{} ({})", revision, brief),
        .top = git.folder};
    addRepository(git, *commit, *past.files);
    return past;
}

}  // namespace matc::tool
