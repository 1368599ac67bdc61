#pragma once

#include <functional>
#include <string>
#include <vector>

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
    void draw();
    [[nodiscard]] bool isOpen() const { return open_; }

private:
    void enter(const std::string& folder);
    void pick(const std::string& name);

    Request request_;
    bool opening_ = false;
    bool open_ = false;
    std::vector<std::string> names_;  // Those of folders end in `/`.
    std::string typed_;
    std::string complaint_;
};

}  // namespace matc::tool
