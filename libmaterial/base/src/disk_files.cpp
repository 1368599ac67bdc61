#include <algorithm>
#include <chrono>
#include <system_error>

#include "base/paths.h"
#include "base/reading.h"
#include "matc/material/file_system.h"
#include "native_file.h"

namespace matc {
namespace {

namespace fs = std::filesystem;

class DiskFiles final : public FileSystem {
public:
    [[nodiscard]] std::optional<std::uint64_t> revision(const std::string& path) const override {
        return revisionOfFile(toNativePath(path));
    }

    Checked<std::string> read(const std::string& path, std::size_t maxBytes) const override {
        std::optional<FileLock> lock;
        // Such a file is rewritten in place. Any other is swapped whole, and needs no lock.
        if (hasOtherNames(toNativePath(path))) lock.emplace(path, FileLock::Kind::Reading);
        return readWholeFile(path, maxBytes);
    }

    [[nodiscard]] std::optional<std::string> linkTarget(
        [[maybe_unused]] const std::string& folder) const override {
#ifndef _WIN32  // Windows drops `a/..` before it looks at the disk.
        std::error_code error;
        if (fs::is_symlink(toNativePath(folder), error)) {
            const fs::path target = fs::canonical(toNativePath(folder), error);
            if (!error) return fromNativePath(target);
        }
#endif
        return std::nullopt;
    }

    /// Every missing file lists its folder, so listings are kept until the folder changes.
    [[nodiscard]] std::vector<std::string> list(const std::string& folder) const override {
        std::error_code error;
        const auto changed = fs::last_write_time(toNativePath(folder), error);
        // A change within the same tick of the file system's clock would go unseen.
        constexpr std::chrono::seconds kCoarsestTick{2};
        if (error || fs::file_time_type::clock::now() - changed < kCoarsestTick)
            return readFolder(folder);

        const std::scoped_lock lock(mutex_);
        const auto [listing, isNew] = listings_.try_emplace(folder);
        if (isNew || listing->second.changed != changed)
            listing->second = {changed, readFolder(folder)};
        return listing->second.names;
    }

private:
    struct Listing {
        fs::file_time_type changed;
        std::vector<std::string> names;
    };

    [[nodiscard]] static std::vector<std::string> readFolder(const std::string& folder) {
        std::vector<std::string> names;
        std::error_code error;
        for (fs::directory_iterator entry(toNativePath(folder), error), end; !error && entry != end;
             entry.increment(error)) {
            std::error_code unknownKind;
            names.push_back(fromNativePath(entry->path().filename()) +
                            (entry->is_directory(unknownKind) ? "/" : ""));
        }
        std::ranges::sort(names);
        return names;
    }

    mutable std::mutex mutex_;
    mutable std::map<std::string, Listing> listings_;
};

}  // namespace

Checked<std::string> readWholeFile(const std::string& path, std::size_t maxBytes) {
    const fs::path native = toNativePath(path);
    std::error_code error;
    const std::uintmax_t expected = fs::file_size(native, error);
    if (error == std::errc::not_supported) return unreadableFile(path, "not a regular file");
    if (error) return unreadableFile(path, error.message());
    if (expected > maxBytes) return fileTooLarge(path, maxBytes);

    try {
        // The name may lead to a longer file by now, so only the end of what is opened ends this.
        NativeFile file(native, NativeFile::Mode::Reading);
        std::string bytes(expected + 1, '\0');
        std::size_t size = 0;
        while (const std::size_t more = file.readSome(std::span(bytes).subspan(size))) {
            size += more;
            if (size > maxBytes) return fileTooLarge(path, maxBytes);
            if (size == bytes.size()) bytes.resize(2 * size);
        }
        bytes.resize(size);
        return bytes;
    } catch (const std::system_error& failure) {
        return unreadableFile(path, failure.code().message());
    }
}

std::shared_ptr<const FileSystem> diskFiles() { return std::make_shared<const DiskFiles>(); }

}  // namespace matc
