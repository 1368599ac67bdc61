#pragma once

#include <optional>
#include <string>
#include <vector>

#include "window/editing/address.h"

namespace matc::tool {

/// One value going from `before` to `after`.
struct Step {
    ValueAddress address;
    std::string before;
    std::string after;
};

/// Undo and redo. It holds values rather than text, so it outlasts saves and edits on disk.
class History {
public:
    /// Until endGesture(), the steps of one value count as one, as in the drag of a slider.
    void record(Step step);
    void endGesture() { inGesture_ = false; }

    [[nodiscard]] bool canUndo() const { return !done_.empty(); }
    [[nodiscard]] bool canRedo() const { return !undone_.empty(); }
    /// Each gives the step for the caller to take.
    [[nodiscard]] std::optional<Step> undo() { return reverse(done_, undone_); }
    [[nodiscard]] std::optional<Step> redo() { return reverse(undone_, done_); }

private:
    std::optional<Step> reverse(std::vector<Step>& from, std::vector<Step>& to);

    std::vector<Step> done_;
    std::vector<Step> undone_;
    bool inGesture_ = false;
};

}  // namespace matc::tool
