// saveFile() and replaceFile(). The new bytes go to a file beside the old one, which then takes its
// name in one step. Where that would lose something of the old file, such as a hard link or an
// owner that only root can give, the old file is overwritten instead; the other one then proves
// that there is room, and holds the bytes should the process die.

#include <fmt/format.h>

#include <filesystem>
#include <random>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "base/paths.h"
#include "base/saving.h"
#include "native_file.h"

namespace matc {
namespace {

namespace fs = std::filesystem;

/// Also through a link to a file that is not there yet.
fs::path fileBehindLinks(fs::path path) {
    std::error_code ignored;
    if (isLink(fs::directory_entry(path, ignored))) path = realPathOf(path).value_or(path);
    while (fs::is_symlink(path)) path = path.parent_path() / fs::read_symlink(path);
    return path;
}

/// One writing of one file. Its steps throw std::system_error for what the system refuses, and
/// std::runtime_error with any other failure's whole message.
class Saving {
public:
    Saving(std::string_view path, std::string_view bytes) : path_(path), bytes_(bytes) {}
    Saving(const Saving&) = delete;
    Saving& operator=(const Saving&) = delete;
    ~Saving() {
        std::error_code ignored;
        if (!staged_.empty()) fs::remove(staged_, ignored);
    }

    void expect(std::optional<std::string_view> earlier) {
        isConditional_ = true;
        earlier_ = earlier;
    }

    std::optional<std::string> run() {
        try {
            write();
            return std::nullopt;
        } catch (const std::system_error& error) {
            return fmt::format("cannot write '{}': {}", displayPath(path_), error.code().message());
        } catch (const std::runtime_error& error) {
            return error.what();
        }
    }

private:
    void write() {
        const fs::file_status status = fs::status(toNativePath(path_));
        // A device or a pipe, such as /dev/stdout, is written to, never replaced.
        if (fs::is_other(status))
            return NativeFile(toNativePath(path_), NativeFile::Mode::Existing).write(bytes_);
        target_ = fileBehindLinks(toNativePath(path_));
        if (fs::exists(status)) return rewrite(status);
        if (earlier_) refuseChanged();
        create();
    }

    [[noreturn]] void refuseChanged() const {
        throw std::runtime_error(fmt::format(
            "'{}' changed while matc worked on it, so it is left as it is", displayPath(path_)));
    }

    NativeFile stage(NativeFile::Mode mode) {
        const fs::path name =
            target_.parent_path() / fmt::format(".matc-{:08x}.tmp", std::random_device()());
        NativeFile file(name, mode);
        staged_ = name;
        file.write(bytes_);
        // An output can be made again; a user's file must survive a power cut.
        if (isConditional_) file.flush();
        return file;
    }

    void create() {
        stage(NativeFile::Mode::New).close();
        if (isConditional_) {
            // Unlike renaming, linking fails if the name has been taken. Not every disk has links.
            std::error_code error;
            fs::create_hard_link(staged_, target_, error);
            if (!error) return;
            if (fs::exists(target_)) return rewrite(fs::status(target_));
        }
        fs::rename(staged_, target_);
    }

    void rewrite(const fs::file_status& status) {
        if (fs::is_directory(status))
            throw std::system_error(make_error_code(std::errc::is_a_directory));
        // Renaming over a file needs no right to write it, and root needs none at all.
        if ((status.permissions() & fs::perms::owner_write) == fs::perms::none)
            throw std::system_error(make_error_code(std::errc::permission_denied));
        NativeFile(target_, NativeFile::Mode::Existing).close();

        if (!staged_.empty()) fs::remove(staged_);
        NativeFile staged = stage(NativeFile::Mode::NewPrivate);
        const bool canSwap = !hasOtherNames(target_) && staged.takeAttributesOf(target_);
        staged.close();

        // All that is slow is done, which leaves an editor the least time to save unseen.
        const FileLock lock(path_, FileLock::Kind::Writing);
        if (canSwap && !isConditional_) return fs::rename(staged_, target_);
        const auto now = readWholeFile(path_, std::string().max_size());
        if (!now) throw std::runtime_error(now.diagnostics().front().message);
        if (now.value() == bytes_) return;
        if (isConditional_ && earlier_ != now.value()) refuseChanged();
        if (canSwap) return fs::rename(staged_, target_);
        overwrite(now.value());
    }

    void overwrite(std::string_view old) {
        const auto put = [](NativeFile file, std::string_view bytes) {
            file.write(bytes);
            file.truncate(bytes.size());
            file.flush();
            file.close();
        };
        NativeFile opened(target_, NativeFile::Mode::Existing);
        try {
            put(std::move(opened), bytes_);
        } catch (const std::system_error& failure) {
            try {
                put({target_, NativeFile::Mode::Existing}, old);
            } catch (const std::system_error&) {
                throw std::runtime_error(fmt::format(
                    "cannot write '{}': {}; it may be damaged, and its new contents are in '{}'",
                    displayPath(path_), failure.code().message(),
                    displayPath(fromNativePath(std::exchange(staged_, {})))));
            }
            throw;
        }
    }

    std::string path_;
    std::string_view bytes_;
    bool isConditional_ = false;
    std::optional<std::string_view> earlier_;
    fs::path target_;
    fs::path staged_;
};

}  // namespace

std::optional<std::string> saveFile(std::string_view path, std::optional<std::string_view> earlier,
                                    std::string_view bytes) {
    Saving saving(path, bytes);
    saving.expect(earlier);
    return saving.run();
}

std::optional<std::string> replaceFile(std::string_view path, std::string_view bytes) {
    return Saving(path, bytes).run();
}

std::string identityOf(const std::string& path) {
    if (auto number = fileNumberOf(toNativePath(path))) return std::move(*number);
    std::error_code error;
    const fs::path real = fs::weakly_canonical(toNativePath(path), error);
    return error ? path : fromNativePath(real);
}

std::string realNameOf(const std::string& path) {
    if (const auto real = realPathOf(toNativePath(path)))
        return normalizePath(fromNativePath(*real));
    const std::string folder = folderOf(path);
    return folder == path ? path : joinPath(realNameOf(folder), fileNameOf(path));
}

}  // namespace matc
