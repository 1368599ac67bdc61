#include <algorithm>
#include <cerrno>
#include <chrono>
#include <fstream>

#include "matc/material/file_system.h"
#include "source/file_errors.h"
#include "source/paths.h"

namespace matc {
namespace {

namespace fs = std::filesystem;

class DiskFiles final : public FileSystem {
public:
    [[nodiscard]] std::optional<std::uint64_t> revision(const std::string& path) const override {
        const fs::path native = toNativePath(path);
        std::error_code error;
        const std::uintmax_t size = fs::file_size(native, error);
        // A pipe or a link loop counts as there, so that read() gets to say what is wrong with it.
        if (error && error != std::errc::not_supported &&
            error != std::errc::too_many_symbolic_link_levels) {
            return std::nullopt;
        }
        const auto ticks = fs::last_write_time(native, error).time_since_epoch().count();
        return static_cast<std::uint64_t>(ticks) * 31 + size;
    }

    Checked<std::string> read(const std::string& path, std::size_t maxBytes) const override {
        const fs::path native = toNativePath(path);
        std::error_code error;
        const std::uintmax_t size = fs::file_size(native, error);
        if (error == std::errc::not_supported) return unreadableFile(path, "not a regular file");
        if (error) return unreadableFile(path, error.message());
        if (size > maxBytes) return fileTooLarge(path, maxBytes);

        std::ifstream file(native, std::ios::binary);
        std::string bytes(size, '\0');
        if (!file || file.read(bytes.data(), static_cast<std::streamsize>(size)).bad()) {
            return unreadableFile(path, std::generic_category().message(errno));
        }
        bytes.resize(file.gcount());
        return bytes;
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

std::shared_ptr<const FileSystem> diskFiles() { return std::make_shared<const DiskFiles>(); }

}  // namespace matc
