#pragma once

#include <utility>

#include "matc/material/file_system.h"

namespace matc {

/// Passes each question on. A class that derives from it answers some of them itself.
class FilesInFront : public FileSystem {
public:
    explicit FilesInFront(std::shared_ptr<const FileSystem> behind) : behind_(std::move(behind)) {}

    [[nodiscard]] std::optional<std::uint64_t> revision(const std::string& path) const override {
        return behind_->revision(path);
    }
    [[nodiscard]] std::vector<std::string> list(const std::string& folder) const override {
        return behind_->list(folder);
    }
    [[nodiscard]] std::optional<std::string> linkTarget(const std::string& folder) const override {
        return behind_->linkTarget(folder);
    }

protected:
    [[nodiscard]] const FileSystem& behind() const { return *behind_; }

private:
    std::shared_ptr<const FileSystem> behind_;
};

}  // namespace matc
