#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "window/ui/thumbnails.h"

namespace matc::tool {

/// A dialog that asks for a file.
class FilePicker {
public:
    struct Request {
        std::string title;
        std::string folder;
        std::function<bool(std::string_view name)> accepts;
        std::function<void(const std::string& path)> onPicked;
    };

    void ask(Request request);
    /// Call in every frame.
    void draw(Thumbnails& thumbnails);
    [[nodiscard]] bool isOpen() const { return open_; }

private:
    void enter(const std::string& folder);
    /// Folders and other files in a list, then images in a grid. Returns the one that is clicked.
    std::optional<std::string> drawNames(Thumbnails& thumbnails) const;
    void pick(const std::string& name);

    Request request_;
    Assets disk_;
    bool opening_ = false;
    bool open_ = false;
    std::vector<std::string> names_;  // Those of folders end in `/`.
    std::string typed_;
    std::string complaint_;
};

}  // namespace matc::tool
