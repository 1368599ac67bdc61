#include "queue/index_store.h"

#include <utility>

namespace matc::detail {
namespace {

constexpr std::size_t kIndexBytes = sizeof(std::uint32_t);
/// A copy takes a call of the driver, which costs about as much as uploading this many bytes.
constexpr std::size_t kBytesWorthOfCopy = 2048;

}  // namespace

std::size_t IndexStore::findStretches(std::span<IndexBlock* const> blocks) {
    stretches_.clear();
    std::size_t size = 0;
    std::size_t fresh = 0;
    for (const IndexBlock* block : blocks) {
        const bool kept = isKept(*block);
        const std::size_t from = kept ? block->offset * kIndexBytes : fresh;
        if (stretches_.empty() || stretches_.back().isKept != kept ||
            stretches_.back().copy.from + stretches_.back().copy.size != from) {
            stretches_.push_back({kept, {.from = from, .to = size}});
        }
        const std::size_t bytes = block->indices * kIndexBytes;
        stretches_.back().copy.size += bytes;
        size += bytes;
        if (!kept) fresh += bytes;
    }
    return fresh;
}

void IndexStore::assign(gl::Device& device, std::span<IndexBlock* const> blocks,
                        const IndexSource& source) {
    if (!current_.buffer) {
        // Nothing outlives a context.
        ++edition_;
        spare_.size = 0;
    }
    const std::size_t fresh = findStretches(blocks);
    if (stretches_.empty()) return;
    const gl::BufferCopy& last = stretches_.back().copy;
    const std::size_t size = last.to + last.size;
    const auto upload = [&](gl::Buffer& buffer, std::size_t bytes, bool all) {
        auto* out = reinterpret_cast<std::uint32_t*>(buffer.mapAnew(device, bytes));
        for (const IndexBlock* block : blocks) {
            if (!all && isKept(*block)) continue;
            source.writeIndices(*block, out);
            out += block->indices;
        }
        buffer.unmap(device);
    };

    if (fresh == 0 && stretches_.size() == 1 && last.from == 0) {
        // They are where they were.
    } else if (2 * fresh + stretches_.size() * kBytesWorthOfCopy >= size) {
        upload(current_.buffer, size, true);
        current_.size = size;
    } else {
        if (fresh != 0) upload(upload_, fresh, false);
        join(device, size);
    }

    ++edition_;
    for (std::uint32_t offset = 0; IndexBlock * block : blocks) {
        block->edition = edition_;
        block->offset = offset;
        offset += block->indices;
    }
}

void IndexStore::join(gl::Device& device, std::size_t size) {
    if (spare_.size < size) {
        spare_.size = size + size / 8;
        spare_.buffer.allocate(device, spare_.size);
    }
    for (const auto& [kept, copy] : stretches_) {
        spare_.buffer.copyFrom(device, kept ? current_.buffer : upload_, copy);
    }
    std::swap(current_, spare_);
}

}  // namespace matc::detail
