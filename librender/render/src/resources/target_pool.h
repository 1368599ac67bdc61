#pragma once

#include <memory>
#include <vector>

#include "resources/target_data.h"

namespace matc::detail {

/// Lends targets for the length of a draw, and frees those that have not been asked for lately.
class TargetPool {
public:
    /// A target is freed after so many draws of a scene without it.
    static constexpr std::uint64_t kDrawsKept = 120;
    /// A window that is being resized leaves at most so many behind.
    static constexpr std::size_t kMostIdle = 8;

    /// Each level of nesting holds one.
    static constexpr std::size_t kMostLent = 32;

    explicit TargetPool(Owner owner) : owner_(std::move(owner)) {}

    /// With whatever it last held. Null if the pool is exhausted, or the context will not make it.
    [[nodiscard]] TargetData* borrow(gl::Device& device, const TargetOptions& options);
    /// Does nothing for null.
    void giveBack(const TargetData* target);
    /// Begins the draw of a scene. All that was lent is taken back.
    void nextDraw();

    [[nodiscard]] bool isExhausted() const;
    [[nodiscard]] std::size_t size() const { return entries_.size(); }

private:
    struct Entry {
        std::unique_ptr<TargetData> target;
        TargetOptions options;
        std::uint64_t lastDraw = 0;
        bool isLent = false;
    };

    void makeRoom();

    Owner owner_;
    std::vector<Entry> entries_;
    std::uint64_t draws_ = 0;
};

}  // namespace matc::detail
