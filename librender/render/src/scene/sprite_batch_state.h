#pragma once

#include <array>
#include <atomic>
#include <cstring>
#include <memory>
#include <utility>
#include <vector>

#include "access.h"
#include "matc/render/sprite_batch.h"
#include "queue/material_values.h"
#include "scene/quad_stream.h"
#include "scene/renderer_data.h"

namespace matc {

/// Sprites with the built-in look that need no sorting become quads a block at a time, while
/// they are in the cache. Any others are held until end(), which then does the same.
/// A block or more with the built-in look become FlatQuads; fewer are not worth a texture.
class SpriteBatch::State {
public:
    explicit State(const std::shared_ptr<detail::RendererData>& renderer);

    void begin(const BatchOptions& options);
    void setUniform(std::string_view name, const UniformValue& value);
    /// Null resets it.
    void setSpriteUniform(std::string_view name, const UniformValue* value);
    void draw(const Texture& texture, std::span<const BatchSprite> sprites);
    /// In sprite_batch_text.cpp.
    void drawText(const Font& font, std::string_view text, const BatchSprite& whole,
                  const TextStyle& style);
    void end();

    void draw(const Texture& texture, const BatchSprite& sprite) {
        const detail::TextureView* view = detail::Access::view(texture).get();
        const std::uint32_t source = hintOf(view);
        const std::size_t at = waiting_;
        if (!isOpen() || !isAt(source, view) || at == room_ || frames_) [[unlikely]]
            return draw(texture, {&sprite, 1});
        BatchSprite& held = sprites_[at];
        sources_[at] = source;
        waiting_ = at + 1;
        copyWords(sprite, held, std::make_index_sequence<sizeof(BatchSprite) / sizeof(float)>{});
    }

private:
    /// One way to sample a texture.
    struct Sampled {
        detail::KeyId key = detail::kNoIndex;
        detail::UvMap map{};
        detail::TextureSeat seat{};
    };
    struct Source {
        Texture texture;
        /// Through the atlas if it can, for sprites that stay within the texture; and by itself.
        std::array<Sampled, 2> ways{};
    };

    /// A caller has mostly just stored some of the members, and a load that spans several stores
    /// waits for them all to reach the cache. The fence keeps the compiler from joining the loads.
    template <std::size_t... Word>
    static void copyWords(const BatchSprite& from, BatchSprite& to,
                          std::index_sequence<Word...> /*words*/) {
        ((std::memcpy(reinterpret_cast<std::byte*>(&to) + Word * sizeof(float),
                      reinterpret_cast<const std::byte*>(&from) + Word * sizeof(float),
                      sizeof(float)),
          std::atomic_signal_fence(std::memory_order_seq_cst)),
         ...);
    }

    [[nodiscard]] bool isOpen() const {
        return open_ && !renderer_.expired() && resources_.connections == connection_;
    }
    void requireOpen() {
        if (!isOpen()) throwNotOpen();
    }
    [[noreturn]] void throwNotOpen();

    /// Where a SpriteBatch last put the texture in its `textures_`.
    [[nodiscard]] std::uint32_t& hintOf(const detail::TextureView* view) {
        return view != nullptr ? view->batchIndex : whiteSource_;
    }
    [[nodiscard]] bool isAt(std::uint32_t source, const detail::TextureView* view) const {
        return source < views_.size() && views_[source] == view;
    }
    std::uint32_t sourceOf(const Texture& texture);
    const Sampled& sampled(std::uint32_t source, const BatchSprite& sprite);
    void resolve(Source& source, bool byItself);

    void hold(std::uint32_t source, std::span<const BatchSprite> sprites);
    /// Pads it, and gives it its frame as a value.
    void holdFramed(std::uint32_t source, BatchSprite sprite);
    /// `viewport` is the whole target's.
    void placeCamera(const PixelRect& viewport);
    /// What glyphs are drawn for.
    [[nodiscard]] float pixelsPerUnit() const;

    void openFlatStream();
    void makeRoom();
    /// At most a block. `sources` has one for each sprite, or one for all.
    void emit(std::span<const BatchSprite> sprites, std::span<const std::uint32_t> sources);
    [[nodiscard]] detail::KeyId keyWithValues(const Sampled& way, detail::ValueRow row);
    void extend(detail::KeyId key, std::uint32_t firstQuad, std::uint32_t count);
    void emitWaiting();
    void emitSorted();
    /// Of the sprite that became this quad. Only while all are held.
    [[nodiscard]] std::uint32_t indexOf(std::uint32_t quad) const {
        return order_.empty() ? quad : order_[quad].second;
    }
    [[nodiscard]] std::optional<detail::ScreenBox> screenBoxOf(std::uint32_t quad);
    /// With the rest of the text that it begins, if any. Returns how many quads that makes, up to
    /// `most`.
    std::uint32_t queueOneByOne(detail::KeyId key, std::uint32_t quad, std::uint32_t most,
                                bool reorders);
    void fillQueue();
    void release();

    std::weak_ptr<detail::RendererData> renderer_;
    /// Only for use while `renderer_` is not expired.
    detail::Resources& resources_;
    bool open_ = false;
    bool holdsAll_ = false;
    bool isFlat_ = false;
    /// Sprites go through holdFramed().
    bool frames_ = false;
    BatchOptions options_;
    Camera camera_;
    /// Of the scissor.
    Group group_;
    /// Resources::connections at begin().
    std::uint64_t connection_ = 0;
    detail::MaterialData* material_ = nullptr;
    detail::MaterialData* flatLook_ = nullptr;
    /// For a distance field as vertices, and as FlatQuads. Null until one is drawn.
    std::array<detail::MaterialData*, 2> fieldLooks_{};
    detail::Overrides overrides_;

    detail::NodeValues allValues_;
    /// Those of the material; null without one.
    detail::MaterialValues* values_ = nullptr;
    /// For the sprites to come.
    detail::ValueRow row_ = 0;
    /// For each sprite before the last change to `row_`.
    std::vector<detail::ValueRow> rows_;

    std::vector<Source> textures_;
    /// Of each as it was given, so null for an empty texture.
    std::vector<const detail::TextureView*> views_;
    std::uint32_t whiteSource_ = 0;
    /// The first `waiting_` of each, which have the same size.
    std::vector<BatchSprite> sprites_;
    std::vector<std::uint32_t> sources_;
    std::size_t waiting_ = 0;
    /// How many may wait before makeRoom().
    std::size_t room_ = 0;
    /// For a sprite that begins a text under a material, how many glyphs that has. Each pass draws
    /// them all, so that an outline never covers the letter before.
    std::vector<std::uint32_t> textLengths_;
    /// Sort key, and index.
    std::vector<std::pair<float, std::uint32_t>> order_;

    /// Consecutive quads with one key, until the keys are complete and the queue can begin.
    struct Stretch {
        detail::KeyId key;
        std::uint32_t firstQuad;
        std::uint32_t count;
    };
    std::vector<Stretch> stretches_;
    std::vector<bool> keyWasSeen_;
    detail::KeyTable keys_;
    detail::QuadStream stream_;
    detail::Queue queue_;
};

}  // namespace matc
