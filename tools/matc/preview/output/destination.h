#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace matc::tool {

/// Tells the pictures of one call apart.
struct PictureName {
    std::string stem{};
    std::optional<int> frame{};
    // For people, as in a Tile. Without a title, the stem serves.
    std::string title{};
    std::string file{};
    std::string label{};
};

/// An argument that says where pictures are: one file, or a folder with a file for each.
class Destination {
public:
    /// It is a folder if it is one already, ends in `/`, or is new and has no extension.
    explicit Destination(std::string_view argument);

    [[nodiscard]] bool isGiven() const { return !path_.empty(); }
    [[nodiscard]] bool isFolder() const { return isFolder_; }
    [[nodiscard]] bool isFile() const { return isGiven() && !isFolder_; }
    [[nodiscard]] bool isWebPage() const;
    [[nodiscard]] bool isAnimation() const;
    [[nodiscard]] const std::string& path() const { return path_; }

    /// A frame's number replaces `%d` or such as `%03d` in a file's name, or else ends it.
    [[nodiscard]] std::string pathOf(const PictureName& name) const;

    /// Makes the folder, if it is one. Throws ToolError if it cannot, or a file's folder is absent.
    void prepare() const;

private:
    std::string path_;
    bool isFolder_ = false;
};

/// Throws ToolError if the folder that would hold this file is absent.
void requireFolderFor(const std::string& path);

}  // namespace matc::tool
