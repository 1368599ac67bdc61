#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "matc/material/file_system.h"

namespace matc::tool {

/// The disk as it was. Files keep their paths, so roots and engines that lie elsewhere are found as
/// they are today. A file that was the same but for its line ends is the disk's, with its
/// revision().
class PastFiles final : public FileSystem {
public:
    /// Gives what a file held, when that is first needed. One runs at a time. It may throw.
    using Reader = std::function<std::string()>;

    // Both come before any question. The first word on a file holds.
    void mayDiffer(const std::string& path, Reader reader);
    void wasAbsent(const std::string& path) { mayDiffer(path, nullptr); }

    /// Something that could not be had as it was. Readers may call it.
    void addNotice(std::string notice) { notices_.push_back(std::move(notice)); }
    [[nodiscard]] const std::vector<std::string>& notices() const { return notices_; }

    [[nodiscard]] std::optional<std::uint64_t> revision(const std::string& path) const override;
    Checked<std::string> read(const std::string& path, std::size_t maxBytes) const override;
    [[nodiscard]] std::vector<std::string> list(const std::string& folder) const override;
    [[nodiscard]] std::optional<std::string> linkTarget(const std::string& folder) const override;

private:
    struct File {
        Reader reader;  ///< Empty if it was absent.
        bool isRead = false;
        std::optional<std::string> bytes{};  ///< Once it is read, unless the disk has the same.
    };

    /// With the mutex held.
    [[nodiscard]] const std::string& realName(const std::string& path) const;
    /// Null if it is as on the disk.
    [[nodiscard]] const File* differing(const std::string& path) const;

    std::shared_ptr<const FileSystem> disk_ = diskFiles();
    std::vector<std::string> notices_;
    mutable std::mutex mutex_;
    mutable std::map<std::string, File> files_;  // By real name.
    mutable std::unordered_map<std::string, std::string> realNames_;
};

/// With LF for each CRLF, and for each lone CR.
[[nodiscard]] std::string withPlainLineEnds(std::string_view text);

/// By git's rule: it has no zero byte.
[[nodiscard]] inline bool isPlainText(std::string_view bytes) {
    return bytes.find('\0') == std::string_view::npos;
}

/// What the present is held against.
struct Past {
    std::shared_ptr<PastFiles> files = std::make_shared<PastFiles>();
    std::string name{};  ///< For people.
    std::string top{};   ///< The folder of the present that it stands for.
    std::string copy{};  ///< The folder that holds it, if one does.
};

/// That of a commit of the repository around `folder`. It writes nothing there. Throws ToolError.
[[nodiscard]] Past pastOfRevision(const std::string& folder, const std::string& revision);

/// `copy` is an earlier state of `folder`, or of the folder above it that it is most like.
[[nodiscard]] Past pastOfCopy(const std::string& folder, const std::string& copy);

}  // namespace matc::tool
