#include "scene/vertex_store.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>
#include <utility>

#include "scene/growth.h"
#include "scene/kernels.h"
#include "scene/vertex_writing.h"

namespace matc::detail {
namespace {

/// What patching costs, in quads of a buffer that is written whole: for each quad, and for each
/// stretch of them, which takes a call of the driver.
constexpr std::size_t kPatchedQuadCost = 2;
constexpr std::size_t kPatchedStretchCost = 12;
/// So many vacant quads are not worth gathering.
constexpr std::size_t kFewVacantQuads = 256;

std::size_t withSpareRoom(std::size_t size) { return size + size / 4; }

}  // namespace

Place VertexStore::add(const SceneData& scene, Slot slot) {
    const bool isPolygon = !scene.ownIndices(slot).empty();
    const std::size_t needed =
        isPolygon ? (ownVertexCount(scene, slot) + kQuadVertices - 1) / kQuadVertices : 1;
    const std::size_t quads = std::bit_ceil(needed);
    auto first = static_cast<std::uint32_t>(holders_.size());
    if (std::vector<std::uint32_t>& vacant = vacant_[std::countr_zero(quads)]; vacant.empty()) {
        growTo(first + quads, holders_);
        growTo(holders_.size() / kWordBits + 1, stale_);
    } else {
        first = takeLast(vacant);
        vacantQuads_ -= quads;
    }
    holders_[first] = isPolygon ? slot | kBeginsPolygon : slot;
    std::ranges::fill(std::span{holders_}.subspan(first + 1, quads - 1), kRestOfPolygon);
    const Place place{first, isPolygon, scene.poses[slot].hasFamily};
    markStale(place);
    return place;
}

std::uint32_t VertexStore::quadsAt(std::uint32_t first) const {
    std::uint32_t end = first + 1;
    while (end < holders_.size() && holders_[end] == kRestOfPolygon) ++end;
    return end - first;
}

void VertexStore::markRestStale(std::uint32_t first) {
    for (std::uint32_t left = quadsAt(first) - 1; left > 0; --left) markStale(first + left);
}

void VertexStore::setTag(Place place, std::uint32_t tag) {
    const std::uint32_t quads = place.isPolygon() ? quadsAt(place.quad()) : 1;
    for (std::uint32_t i = 0; i < quads; ++i) tags_.set(place.quad() + i, tag);
}

void VertexStore::remove(Place place) {
    const std::uint32_t first = place.quad();
    const std::uint32_t quads = place.isPolygon() ? quadsAt(first) : 1;
    std::ranges::fill(std::span{holders_}.subspan(first, quads), kRoot);
    vacant_[std::countr_zero(quads)].push_back(first);
    vacantQuads_ += quads;
}

void VertexStore::clear() {
    holders_.clear();
    stale_.clear();
    for (std::vector<std::uint32_t>& vacant : vacant_) vacant.clear();
    vacantQuads_ = 0;
}

bool VertexStore::isSparse() const {
    const auto areOver = [&](std::size_t part) {
        return vacantQuads_ > holders_.size() / part + kFewVacantQuads;
    };
    // Vacancies cost time as well as memory when all is written frame after frame.
    return areOver(2) || (areOver(8) && wroteAllLastTime_ && anyStale_ && !patchingCostsLess());
}

void VertexStore::upload(gl::Device& device, const SceneData& scene, const UvMap* uvMaps,
                         Lookout* lookout) {
    const bool hasWork = std::exchange(anyStale_, false) && !holders_.empty();
    const bool writesAll = hasWork && !patchingCostsLess();
    if (writesAll) {
        writeAll(device, {scene, uvMaps, lookout});
    } else if (hasWork) {
        patch(device, {scene, uvMaps, lookout});
    }
    wroteAllLastTime_ = writesAll;

    if (hasWork) std::ranges::fill(stale_, 0);
}

bool VertexStore::patchingCostsLess() const {
    std::size_t cost = 0;
    for (const std::uint64_t word : stale_) {
        if (word == 0) continue;
        cost += std::popcount(word) * kPatchedQuadCost +
                std::popcount(word & ~(word << 1)) * kPatchedStretchCost;
    }
    return cost < holders_.size();
}

void VertexStore::writeAll(gl::Device& device, const Source& source) {
    const std::size_t size = holders_.size() * kQuadBytes;
    if (wroteAllLastTime_) {
        write(source, holders_, stream_.reserve(device, size), true);
        streamed_ = {.from = stream_.commit(device, size), .size = size};
        return;
    }
    retainedSize_ = withSpareRoom(size);
    write(source, holders_, retained_.mapAnew(device, size, retainedSize_ - size), true);
    retained_.unmap(device);

    streamed_.reset();
}

void VertexStore::retain(gl::Device& device) {
    if (const std::size_t size = holders_.size() * kQuadBytes;
        retainedSize_ < std::max(size, streamed_ ? streamed_->size : 0)) {
        gl::Buffer larger;
        const std::size_t room = std::max(withSpareRoom(size), streamed_ ? streamed_->size : 0);
        larger.allocate(device, room);
        if (!streamed_) larger.copyFrom(device, retained_, {.size = retainedSize_});
        retained_ = std::move(larger);
        retainedSize_ = room;
    }
    if (streamed_) retained_.copyFrom(device, stream_.buffer(), *streamed_);
    streamed_.reset();
}

void VertexStore::patch(gl::Device& device, const Source& source) {
    retain(device);
    staleHolders_.clear();
    copies_.clear();
    for (std::size_t index = 0; index < stale_.size(); ++index) {
        for (std::uint64_t word = stale_[index]; word != 0; word &= word - 1) {
            const std::size_t quad = index * kWordBits + std::countr_zero(word);
            if (copies_.empty() || copies_.back().to + copies_.back().size != quad * kQuadBytes) {
                copies_.push_back(
                    {.from = staleHolders_.size() * kQuadBytes, .to = quad * kQuadBytes});
            }
            copies_.back().size += kQuadBytes;
            staleHolders_.push_back(holders_[quad]);
        }
    }
    // Through the stream, since writing to a buffer that is still being drawn may wait for the GPU.
    const std::size_t size = staleHolders_.size() * kQuadBytes;
    if (size == 0) return;
    write(source, staleHolders_, stream_.reserve(device, size), false);
    const std::size_t offset = stream_.commit(device, size);
    for (gl::BufferCopy& copy : copies_) copy.from += offset;
    retained_.copyFrom(device, stream_.buffer(), copies_);
}

void VertexStore::write(const Source& source, std::span<const Slot> holders, std::byte* to,
                        bool isCold) {
    const SceneData& scene = source.scene;
    auto* out = reinterpret_cast<BatchVertex*>(to);

    while (!holders.empty()) {
        if (const Slot holder = holders.front(); holder >= kBeginsPolygon) {
            if (holder != kRestOfPolygon)
                writeOwnVertices(scene, holder & ~kBeginsPolygon, source.uvMaps, out);
            holders = holders.subspan(1);
            out += kQuadVertices;
            continue;
        }
        const std::span<const Slot> block = holders.first(std::min(holders.size(), kKernelBlock));
        const bool hasPolygons =
            std::reduce(block.begin(), block.end(), kRoot, std::bit_or{}) >= kBeginsPolygon;
        const auto isPolygon = [](Slot holder) { return holder >= kBeginsPolygon; };
        const std::span<const Slot> quads{
            block.begin(), hasPolygons ? std::ranges::find_if(block, isPolygon) : block.end()};
        scene.makeQuads(quads, source.uvMaps, {out, isCold}, source.lookout);
        holders = holders.subspan(quads.size());
        out += quads.size() * kQuadVertices;
    }
    finishMappedWrites();
}

}  // namespace matc::detail
