#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "gl/buffer.h"

namespace matc::detail {

/// Some indices that stay the same for as long as this lasts. Its owner makes a new one otherwise.
struct IndexBlock {
    /// Which things they draw, in the owner's terms.
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    std::uint32_t indices = 0;

    /// For the IndexStore: which of its editions last had them, and where.
    std::uint32_t offset = 0;
    std::uint64_t edition = 0;
};

class IndexSource {
public:
    virtual void writeIndices(const IndexBlock& block, std::uint32_t* out) const = 0;

protected:
    ~IndexSource() = default;
};

/// A buffer that holds blocks of indices end to end, so that one call can draw any stretch of them.
/// When they change, only the new blocks are uploaded: the GPU copies the rest from the last
/// edition.
class IndexStore {
public:
    /// A block may come more than once.
    void assign(gl::Device& device, std::span<IndexBlock* const> blocks, const IndexSource& source);
    [[nodiscard]] const gl::Buffer& buffer() const { return current_.buffer; }

private:
    struct SizedBuffer {
        gl::Buffer buffer{gl::BufferRole::Indices};
        std::size_t size = 0;
    };
    struct Stretch {
        /// It is copied from the last edition, and not from the upload.
        bool isKept = false;
        gl::BufferCopy copy{};
    };

    [[nodiscard]] bool isKept(const IndexBlock& block) const { return block.edition == edition_; }
    /// Fills `stretches_`, and returns how many bytes are new.
    std::size_t findStretches(std::span<IndexBlock* const> blocks);
    void join(gl::Device& device, std::size_t size);

    SizedBuffer current_;
    SizedBuffer spare_;
    gl::Buffer upload_{gl::BufferRole::Indices};
    std::uint64_t edition_ = 1;
    std::vector<Stretch> stretches_;
};

}  // namespace matc::detail
