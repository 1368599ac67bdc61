#pragma once

#include <glm/vec2.hpp>
#include <optional>
#include <vector>

namespace matc::detail {

/// Packs rectangles in rows, on a page that may grow to the right and downward.
class Shelves {
public:
    /// The top left of the room that it takes, if a page of this size has any.
    [[nodiscard]] std::optional<glm::ivec2> place(glm::ivec2 size, glm::ivec2 page) {
        Shelf* best = nullptr;
        for (Shelf& shelf : shelves_) {
            const bool fits = shelf.height >= size.y && shelf.used + size.x <= page.x;
            if (fits && (best == nullptr || shelf.height < best->height)) best = &shelf;
        }
        const int top = shelves_.empty() ? 0 : shelves_.back().y + shelves_.back().height;
        const bool isSnug = best != nullptr && best->height <= 2 * size.y;
        if (!isSnug && size.x <= page.x && top + size.y <= page.y) {
            best = &shelves_.emplace_back(Shelf{top, size.y});
        }
        if (best == nullptr) return std::nullopt;
        best->used += size.x;
        return glm::ivec2{best->used - size.x, best->y};
    }

private:
    struct Shelf {
        int y = 0;
        int height = 0;
        int used = 0;
    };
    std::vector<Shelf> shelves_;
};

}  // namespace matc::detail
