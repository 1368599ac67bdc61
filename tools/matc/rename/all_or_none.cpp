#include "rename/all_or_none.h"

#include <fmt/format.h>

#include <filesystem>
#include <functional>
#include <vector>

#include "base/paths.h"
#include "base/saving.h"
#include "base/text.h"

namespace matc::tool {
namespace {

using StepFailure = std::optional<std::string>;

/// It never replaces a file. On a disk that ignores letter case, `to` may be `from` itself.
StepFailure moveFileSafely(const std::string& from, const std::string& to) {
    namespace fs = std::filesystem;
    std::error_code error;
    const bool isItself = equalIgnoringCase(from, to) && identityOf(from) == identityOf(to);
    if (!isItself && fs::exists(fs::symlink_status(toNativePath(to), error))) {
        error = make_error_code(std::errc::file_exists);
    } else if (folderOf(from) != folderOf(to) && fs::is_symlink(toNativePath(from), error)) {
        return fmt::format("cannot move '{}' to another folder: it is a symbolic link",
                           displayPath(from));
    } else {
        fs::rename(toNativePath(from), toNativePath(to), error);
    }
    if (!error) return std::nullopt;
    return fmt::format("cannot move '{}' to '{}': {}", displayPath(from), displayPath(to),
                       error.message());
}

class Transaction {
public:
    StepFailure rewrite(const Rewrite& file) {
        if (auto failure = saveFile(file.path, file.before, file.after)) return failure;
        undoings_.emplace_back([&file] { return saveFile(file.path, file.after, file.before); });
        return std::nullopt;
    }

    StepFailure move(const FileMove& file) {
        if (auto failure = makeFolder(folderOf(file.to))) return failure;
        if (auto failure = moveFileSafely(file.from, file.to)) return failure;
        undoings_.emplace_back([&file] { return moveFileSafely(file.to, file.from); });
        return std::nullopt;
    }

    /// The failure, with what has become of the files.
    std::string takeBack(const std::string& failure) {
        std::string stuck;
        for (; !undoings_.empty(); undoings_.pop_back()) {
            if (const StepFailure more = undoings_.back()()) stuck += "; " + *more;
        }
        return failure +
               (stuck.empty() ? "; no file has changed" : "; not all could be taken back" + stuck);
    }

private:
    StepFailure makeFolder(const std::string& folder) {
        if (isFolder(folder)) return std::nullopt;
        if (auto failure = makeFolder(folderOf(folder))) return failure;
        std::error_code error;
        std::filesystem::create_directory(toNativePath(folder), error);
        if (error) return fmt::format("cannot make '{}': {}", displayPath(folder), error.message());
        undoings_.emplace_back([folder] {
            std::error_code ignored;
            std::filesystem::remove(toNativePath(folder), ignored);
            return StepFailure();
        });
        return std::nullopt;
    }

    std::vector<std::function<StepFailure()>> undoings_;
};

}  // namespace

std::optional<std::string> changeAllOrNone(std::span<const Rewrite> rewrites,
                                           std::span<const FileMove> moves) {
    Transaction transaction;
    for (const Rewrite& file : rewrites) {
        if (const StepFailure failure = transaction.rewrite(file))
            return transaction.takeBack(*failure);
    }
    for (const FileMove& file : moves) {
        if (const StepFailure failure = transaction.move(file))
            return transaction.takeBack(*failure);
    }
    return std::nullopt;
}

}  // namespace matc::tool
