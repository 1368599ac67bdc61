#include "window/editing/history.h"

#include <utility>

namespace matc::tool {

void History::record(Step step) {
    undone_.clear();
    if (inGesture_ && done_.back().address == step.address) {
        step.before = std::move(done_.back().before);
        done_.pop_back();
    }
    inGesture_ = step.before != step.after;
    if (inGesture_) done_.push_back(std::move(step));
}

std::optional<Step> History::reverse(std::vector<Step>& from, std::vector<Step>& to) {
    endGesture();
    if (from.empty()) return std::nullopt;
    Step& step = to.emplace_back(std::move(from.back()));
    from.pop_back();
    std::swap(step.before, step.after);
    return step;
}

}  // namespace matc::tool
