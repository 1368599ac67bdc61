#pragma once

#include <array>
#include <span>
#include <utility>
#include <vector>

#include "queue/executor.h"
#include "scene/scene_data.h"

namespace matc::detail {

/// Where a node's vertices begin, in fours. It has nothing to do with the order of drawing.
class Place {
public:
    Place() = default;
    Place(std::uint32_t quad, bool isPolygon, bool hasFamily)
        : bits_(quad | (isPolygon   ? kPolygon
                        : hasFamily ? 0
                                    : kLeaf)) {}

    [[nodiscard]] std::uint32_t quad() const { return bits_ & (kLeaf - 1); }
    /// The node has indices of its own, and as many quads as its vertices need.
    [[nodiscard]] bool isPolygon() const { return (bits_ & kPolygon) != 0; }
    /// The node is a quad that is hidden, and keeps its vertices and its turn in case it comes
    /// back.
    [[nodiscard]] bool isAsleep() const { return (bits_ & kAsleep) != 0; }
    void toggleSleep() { bits_ ^= kAsleep; }
    [[nodiscard]] bool isDrawnQuad() const { return (bits_ & (kPolygon | kAsleep)) == 0; }
    /// The node is a quad that has never had children, so all that it draws is here.
    [[nodiscard]] bool isLeaf() const { return (bits_ & kLeaf) != 0; }
    [[nodiscard]] bool isDrawnLeaf() const { return (bits_ & (kLeaf | kAsleep)) == kLeaf; }

private:
    static constexpr std::uint32_t kPolygon = 1U << 31;
    static constexpr std::uint32_t kAsleep = 1U << 30;
    static constexpr std::uint32_t kLeaf = 1U << 29;
    std::uint32_t bits_ = 0;
};

/// Keeps the world-space vertices of the sprites and shapes in one view. They stay in a buffer,
/// where the stale ones are replaced; but while most go stale in every frame, all are streamed.
class VertexStore {
public:
    /// Finds room for a node, which is stale at first.
    [[nodiscard]] Place add(const SceneData& scene, Slot slot);
    void remove(Place place);
    /// Gives up every place.
    void clear();
    /// So many places are vacant that the rest should be given anew.
    [[nodiscard]] bool isSparse() const;

    /// Of every quad of the place.
    void setTag(Place place, std::uint32_t tag);
    void prefetchTag(Place place) const {
        if (place.quad() < tags_.size()) prefetch(&tags_[place.quad()]);
    }

    void markStale(Place place) {
        markStale(place.quad());
        if (place.isPolygon()) markRestStale(place.quad());
    }
    /// Marks many quads, for as long as it lives. It gathers the bits of neighbours in a register,
    /// where markStale() would wait for its own last store.
    class Marker {
    public:
        explicit Marker(VertexStore& store) : store_(store), words_(store.stale_.data()) {}
        ~Marker() { flush(); }
        Marker(const Marker&) = delete;
        Marker& operator=(const Marker&) = delete;

        void markStale(std::uint32_t quad) {
            if (quad / kWordBits != word_) {
                flush();
                word_ = quad / kWordBits;
            }
            bits_ |= std::uint64_t{1} << quad % kWordBits;
        }

    private:
        void flush() {
            if (bits_ == 0) return;
            words_[word_] |= std::exchange(bits_, 0);
            store_.anyStale_ = true;
        }

        VertexStore& store_;
        std::uint64_t* words_;
        std::uint32_t word_ = 0;
        std::uint64_t bits_ = 0;
    };
    [[nodiscard]] bool isStale(Place place) const {
        return (stale_[place.quad() / kWordBits] >> place.quad() % kWordBits & 1) != 0;
    }
    [[nodiscard]] bool hasStale() const { return anyStale_; }
    /// Writes what is stale, on the terms of SceneData::makeWorlds(). `uvMaps` is by style, and
    /// `lookout` may be null.
    void upload(gl::Device& device, const SceneData& scene, const UvMap* uvMaps, Lookout* lookout);

    [[nodiscard]] SpriteVertices vertices() {
        if (!streamed_) return {retained_, 0, retainedBindings_, &tags_};
        return {stream_.buffer(), streamed_->from / sizeof(BatchVertex), streamBindings_, &tags_};
    }

private:
    static constexpr std::uint32_t kWordBits = 64;
    /// Values of `holders_` that are no sprite's quad. A vacant one holds the root, which has no
    /// size.
    static constexpr Slot kBeginsPolygon = 1U << 31;
    static constexpr Slot kRestOfPolygon = kBeginsPolygon | kRoot;

    struct Source {
        const SceneData& scene;
        const UvMap* uvMaps;
        Lookout* lookout;
    };

    void markStale(std::uint32_t quad) {
        stale_[quad / kWordBits] |= std::uint64_t{1} << quad % kWordBits;
        anyStale_ = true;
    }
    void markRestStale(std::uint32_t first);
    [[nodiscard]] std::uint32_t quadsAt(std::uint32_t first) const;

    [[nodiscard]] bool patchingCostsLess() const;
    void writeAll(gl::Device& device, const Source& source);
    void patch(gl::Device& device, const Source& source);
    /// Makes `retained_` hold all that was written, with room for every place.
    void retain(gl::Device& device);
    /// Writes a quad for each of `holders`.
    static void write(const Source& source, std::span<const Slot> holders, std::byte* to,
                      bool isCold);

    /// The node at each quad.
    std::vector<Slot> holders_;
    /// Room comes in powers of two, and these are by the exponent.
    std::array<std::vector<std::uint32_t>, 32> vacant_;
    std::size_t vacantQuads_ = 0;

    /// A bit for each quad.
    std::vector<std::uint64_t> stale_;
    bool anyStale_ = false;
    WordTable tags_;

    gl::Buffer retained_;
    std::size_t retainedSize_ = 0;
    gl::StreamBuffer stream_;
    /// Where in the stream the vertices are, when they are not in `retained_`.
    std::optional<gl::BufferCopy> streamed_;
    bool wroteAllLastTime_ = false;
    VertexBindings retainedBindings_;
    VertexBindings streamBindings_;

    // For patch() alone.
    std::vector<Slot> staleHolders_;
    std::vector<gl::BufferCopy> copies_;
};

}  // namespace matc::detail
