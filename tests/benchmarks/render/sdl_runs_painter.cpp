// SDL2 as a good programmer uses it: their own array, order and culling grid, a sine and cosine
// only for what turned, and runs of quads through SDL_RenderGeometry, with a flash in the vertex
// colours.

#include <algorithm>
#include <bit>
#include <iterator>

#include "render/sdl_painter.h"

namespace matc::bench {
namespace {

/// A turn and a move.
struct Rigid {
    glm::vec2 origin{0};
    glm::vec2 axis{1, 0};

    [[nodiscard]] static Rigid of(const Pose& pose) {
        const float angle = glm::radians(pose.degrees);
        return {{pose.x, pose.y}, {std::cos(angle), std::sin(angle)}};
    }
    [[nodiscard]] glm::vec2 turn(glm::vec2 v) const {
        return {axis.x * v.x - axis.y * v.y, axis.y * v.x + axis.x * v.y};
    }
    Rigid operator*(const Rigid& inner) const {
        return {origin + turn(inner.origin), turn(inner.axis)};
    }
};

struct Body {
    Rigid place{};
    std::uint32_t id = 0;
    std::uint8_t texture = 0;
    std::uint8_t quarter = 0;
    std::uint8_t flash = 0;
    bool shown = true;
};

/// Bodies by depth, and then by the time at which they took it. Only those that changed are sorted.
class DepthOrder {
public:
    struct Entry {
        std::uint64_t rank;
        std::uint32_t body;
        bool operator<(const Entry& other) const { return rank < other.rank; }
    };

    explicit DepthOrder(std::size_t count) : ranks_(count) {}

    void set(std::uint32_t body, float depth) {
        const std::uint64_t bits = std::bit_cast<std::uint32_t>(depth);  // It is positive.
        if (ranks_[body] >> 32 == bits) return;
        ranks_[body] = bits << 32 | ++arrivals_;
        changed_.push_back({ranks_[body], body});
    }

    const std::vector<Entry>& sorted() {
        const auto isStale = [&](const Entry& entry) { return ranks_[entry.body] != entry.rank; };
        std::erase_if(entries_, isStale);
        std::erase_if(changed_, isStale);
        std::sort(changed_.begin(), changed_.end());
        merged_.resize(entries_.size() + changed_.size());
        std::merge(entries_.begin(), entries_.end(), changed_.begin(), changed_.end(),
                   merged_.begin());
        changed_.clear();
        entries_.swap(merged_);
        return entries_;
    }

private:
    std::vector<std::uint64_t> ranks_;
    std::vector<Entry> entries_;
    std::vector<Entry> changed_;
    std::vector<Entry> merged_;
    std::uint32_t arrivals_ = 0;
};

/// The bodies of a still world, by the cell of their middle.
class WorldGrid {
public:
    explicit WorldGrid(glm::vec2 worldSize)
        : size_(glm::ivec2(worldSize / kCellSide) + 1),
          cells_(static_cast<std::size_t>(size_.x) * size_.y) {}

    void add(std::uint32_t body, glm::vec2 at) {
        const glm::ivec2 cell = cellOf(at);
        cells_[cell.y * size_.x + cell.x].push_back({at, body});
    }

    /// In drawing order.
    const std::vector<std::uint32_t>& within(glm::vec2 low, glm::vec2 high) {
        found_.clear();
        const glm::ivec2 first = cellOf(low);
        const glm::ivec2 last = cellOf(high);
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                for (const auto& [at, body] : cells_[y * size_.x + x]) {
                    if (at.x > low.x && at.x < high.x && at.y > low.y && at.y < high.y)
                        found_.push_back(body);
                }
            }
        }
        std::ranges::sort(found_);
        return found_;
    }

private:
    static constexpr float kCellSide = 128;

    [[nodiscard]] glm::ivec2 cellOf(glm::vec2 at) const {
        return glm::clamp(glm::ivec2(at / kCellSide), glm::ivec2(0), size_ - 1);
    }

    glm::ivec2 size_;
    std::vector<std::vector<std::pair<glm::vec2, std::uint32_t>>> cells_;
    std::vector<std::uint32_t> found_;
};

class SdlRunPainter final : public SdlPainter {
public:
    explicit SdlRunPainter(const Crowd& crowd)
        : SdlPainter(crowd.textures()),
          crowd_(crowd),
          has_(crowd.workload()),
          firstReplaced_(has_.scroll == Scroll::None ? 0 : has_.count),
          order_(has_.order == Order::Arrival ? 0 : has_.count),
          grid_(crowd.worldSize()),
          vertices_(4 * kRunQuads) {
        for (std::uint32_t i = 0; i < crowd.start().size(); ++i) {
            bodyOf_.push_back(i);
            bodies_.push_back(bodyFor(i));
            move(i, crowd.start()[i]);
            if (i < firstReplaced_) grid_.add(i, bodies_[i].place.origin);
        }
        for (const std::vector<Pose>& level : crowd.groups()) {
            std::ranges::transform(level, std::back_inserter(groups_.emplace_back()), Rigid::of);
        }
        for (int quad = 0; quad < kRunQuads; ++quad) {
            for (const int index : kQuadIndices) quadIndices_.push_back(4 * quad + index);
        }
    }

    // The stage of Crowd::play().

    void move(std::size_t i, const Pose& pose) {
        body(i).place = Rigid::of(pose);
        if (has_.order == Order::Arrival) return;
        order_.set(bodyOf_[i], has_.order == Order::LocalZ ? std::floor(pose.y) : pose.y);
    }
    void replace(std::size_t i, const Pose& pose) {
        body(i).shown = false;
        bodyOf_[i] = static_cast<std::uint32_t>(bodies_.size());
        bodies_.push_back(bodyFor(static_cast<std::uint32_t>(i)));
        move(i, pose);
    }
    void show(std::size_t i, bool shown) { body(i).shown = shown; }
    void reframe(std::size_t i, std::size_t quarter) { body(i).quarter = quarter; }
    void retexture(std::size_t i, std::size_t texture) { body(i).texture = texture; }
    void flash(std::size_t i, std::uint8_t amount) { body(i).flash = amount; }
    void unflash(std::size_t i) { body(i).flash = 0; }
    void scrollTo(glm::vec2 corner) { viewCorner_ = corner; }
    void turnRoot(std::size_t root, float degrees) {
        groups_[0][root].axis = Rigid::of({0, 0, degrees}).axis;
    }
    void clearShapes() {
        shapeVertices_.clear();
        shapeIndices_.clear();
    }
    void addShape(const Polygon& polygon) {
        const auto first = static_cast<int>(shapeVertices_.size());
        const SDL_Color color{polygon.color.r, polygon.color.g, polygon.color.b, 255};
        for (int i = 0; i < static_cast<int>(polygon.count); ++i) {
            shapeVertices_.push_back({{polygon.corners[i].x, polygon.corners[i].y}, color, {}});
            if (i >= 2)
                shapeIndices_.insert(shapeIndices_.end(), {first, first + i - 1, first + i});
        }
    }

private:
    /// So that a run's vertices are still in the cache when SDL copies them.
    static constexpr int kRunQuads = 1024;

    Body& body(std::size_t i) { return bodies_[bodyOf_[i]]; }

    [[nodiscard]] Body bodyFor(std::uint32_t id) const {
        return {.id = id,
                .texture = static_cast<std::uint8_t>(id % textures.size()),
                .quarter = static_cast<std::uint8_t>(id % 4),
                .flash = has_.revalued > 0 ? Crowd::flashOf(id, 0) : std::uint8_t{0}};
    }

    void draw(int frame) override {
        crowd_.play(frame, *this);
        if (bodies_.size() - bodyOf_.size() > (bodyOf_.size() - firstReplaced_) / 4) dropReplaced();
        if (has_.nested) {
            drawNested();
        } else if (has_.order != Order::Arrival) {
            for (const auto& entry : order_.sorted()) add(bodies_[entry.body]);
        } else {
            if (has_.scroll != Scroll::None) drawWorld();
            for (std::size_t i = firstReplaced_; i < bodies_.size(); ++i) add(bodies_[i]);
        }
        flush();
        if (shapeIndices_.empty()) return;
        SDL_RenderGeometry(renderer, nullptr, shapeVertices_.data(),
                           static_cast<int>(shapeVertices_.size()), shapeIndices_.data(),
                           static_cast<int>(shapeIndices_.size()));
    }

    void dropReplaced() {
        auto kept = static_cast<std::uint32_t>(firstReplaced_);
        for (std::size_t i = firstReplaced_; i < bodies_.size(); ++i) {
            if (bodyOf_[bodies_[i].id] != i) continue;
            bodyOf_[bodies_[i].id] = kept;
            bodies_[kept++] = bodies_[i];
        }
        bodies_.resize(kept);
    }

    void drawWorld() {
        const float reach = kSpriteSide * 0.71F;
        for (const auto i : grid_.within(viewCorner_ - reach, viewCorner_ + kViewSize + reach)) {
            add(bodies_[i]);
        }
    }

    void drawNested() {
        static_assert(kGroupDepth == 3);
        for (std::size_t middle = 0; middle < groups_[1].size(); ++middle) {
            const Rigid outer = groups_[0][middle / kGroupSize] * groups_[1][middle];
            for (std::size_t leaf = middle * kGroupSize; leaf < (middle + 1) * kGroupSize; ++leaf) {
                const Rigid parent = outer * groups_[2][leaf];
                for (std::size_t i = leaf * kGroupSize; i < (leaf + 1) * kGroupSize; ++i) {
                    add(bodies_[i], parent * bodies_[i].place);
                }
            }
        }
    }

    void add(const Body& drawn) { add(drawn, drawn.place); }

    void add(const Body& drawn, const Rigid& place) {
        if (!drawn.shown) return;
        if (drawn.texture != runTexture_ || runQuads_ == kRunQuads) flush();
        runTexture_ = drawn.texture;
        const auto rest = static_cast<std::uint8_t>(255 - drawn.flash);
        const float uvSide = has_.reframed > 0 ? 0.5F : 1;
        const glm::vec2 uvCorner = kCornerUvs[drawn.quarter] * (1 - uvSide);
        const glm::vec2 middle = place.origin - viewCorner_;
        SDL_Vertex* vertex = &vertices_[std::size_t{4} * runQuads_++];
        for (const glm::vec2 corner : kCornerUvs) {
            const glm::vec2 at = middle + place.turn((corner - 0.5F) * kSpriteSide);
            const glm::vec2 uv = uvCorner + corner * uvSide;
            *vertex++ = {{at.x, at.y}, {255, rest, rest, 255}, {uv.x, uv.y}};
        }
    }

    void flush() {
        if (runQuads_ == 0) return;
        SDL_RenderGeometry(renderer, textures[runTexture_], vertices_.data(), 4 * runQuads_,
                           quadIndices_.data(), 6 * runQuads_);
        runQuads_ = 0;
    }

    const Crowd& crowd_;
    const Workload has_;
    /// In order of arrival. One that was replaced stays, hidden, until there are many.
    std::vector<Body> bodies_;
    std::vector<std::uint32_t> bodyOf_;
    std::size_t firstReplaced_;  ///< Those before it are a still world, in the grid.
    DepthOrder order_;
    WorldGrid grid_;
    std::vector<std::vector<Rigid>> groups_;
    glm::vec2 viewCorner_{0};

    std::vector<SDL_Vertex> vertices_;
    std::vector<int> quadIndices_;
    int runQuads_ = 0;
    std::uint8_t runTexture_ = 0;
    std::vector<SDL_Vertex> shapeVertices_;
    std::vector<int> shapeIndices_;
};

}  // namespace

PainterPtr paintSdlRuns(const Crowd& crowd) { return std::make_unique<SdlRunPainter>(crowd); }

}  // namespace matc::bench
