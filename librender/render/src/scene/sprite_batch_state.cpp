#include "scene/sprite_batch_state.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "resources/target_data.h"

namespace matc {
namespace {

bool reachesOutside(const Rect& source, const glm::vec4& whole) {
    return std::min(std::min(source.x, source.y), std::min(source.width, source.height)) < 0 ||
           source.x + source.width > whole.z || source.y + source.height > whole.w;
}

}  // namespace

using detail::kKernelBlock;

SpriteBatch::State::State(const std::shared_ptr<detail::RendererData>& renderer)
    : renderer_(renderer),
      resources_(renderer->resources),
      sprites_(kKernelBlock),
      sources_(kKernelBlock) {}

void SpriteBatch::State::throwNotOpen() {
    if (renderer_.expired()) throw UsageError{"the SpriteBatch's Renderer is gone"};
    if (!open_) throw UsageError{"SpriteBatch::begin() was not called"};
    release();
    throw UsageError{"the context was lost since SpriteBatch::begin()"};
}

void SpriteBatch::State::begin(const BatchOptions& options) {
    if (renderer_.expired()) throwNotOpen();
    if (open_ && connection_ == resources_.connections) {
        throw UsageError{"SpriteBatch::begin() was called twice without end()"};
    }
    release();
    const gl::Device::Scope scope{resources_.device};
    if (options.material) detail::Access::data(options.material)->requireOwner(resources_.owner);
    if (options.draw.target) {
        detail::Access::data(options.draw.target)->requireOwner(resources_.owner);
    }
    detail::requireTexelLength(options.padding, "a padding");
    options_ = options;
    holdsAll_ = options.material || options.sort != SortMode::Deferred;
    room_ = holdsAll_ ? sprites_.size() : kKernelBlock;
    material_ = &resources_.materialOr(options.material, detail::BuiltinShading::Sprites);
    if (options.material) {
        values_ = &allValues_.of(options.material, false);
    } else {
        flatLook_ = &resources_.builtin(detail::BuiltinShading::FlatQuads);
    }
    frames_ = options.material && (options.padding > 0 || !material_->framing.frames.empty());
    connection_ = resources_.connections;
    open_ = true;
}

void SpriteBatch::State::openFlatStream() {
    if (std::exchange(isFlat_, true)) return;
    stream_.openFlat();
    material_ = flatLook_;
}

void SpriteBatch::State::setUniform(std::string_view name, const UniformValue& value) {
    requireOpen();
    overrides_.set(detail::parseUniformKey(name), value);
}

void SpriteBatch::State::setSpriteUniform(std::string_view name, const UniformValue* value) {
    requireOpen();
    const detail::UniformKey key = detail::parseUniformKey(name);
    if (values_ == nullptr) return;
    detail::ValueRows& rows = values_->rows;
    if (rows_.size() < waiting_) {
        rows_.resize(waiting_, row_);
        row_ = rows.copyTo(rows, row_);
    }
    if (value != nullptr) {
        rows.set(row_, key, *value);
    } else {
        rows.reset(row_, key);
    }
}

void SpriteBatch::State::draw(const Texture& texture, std::span<const BatchSprite> sprites) {
    requireOpen();
    if (sprites.empty()) return;
    const std::uint32_t source = sourceOf(texture);
    if (!frames_) return hold(source, sprites);
    for (const BatchSprite& sprite : sprites) holdFramed(source, sprite);
}

void SpriteBatch::State::hold(std::uint32_t source, std::span<const BatchSprite> sprites) {
    if (!holdsAll_ && sprites.size() >= kKernelBlock) makeRoom();
    while (!sprites.empty()) {
        if (waiting_ == room_) makeRoom();
        const std::size_t count = std::min({sprites.size(), room_ - waiting_, kKernelBlock});
        if (!holdsAll_ && waiting_ == 0 && count == kKernelBlock) {
            emit(sprites.first(count), {&source, 1});
        } else {
            std::ranges::copy(sprites.first(count), &sprites_[waiting_]);
            std::fill_n(&sources_[waiting_], count, source);
            waiting_ += count;
        }
        sprites = sprites.subspan(count);
    }
}

std::uint32_t SpriteBatch::State::sourceOf(const Texture& texture) {
    const detail::TextureView* view = detail::viewOf(texture);
    if (isAt(hintOf(view), view)) return hintOf(view);
    if (view != nullptr) view->surface->requireOwner(resources_.owner);
    // Another SpriteBatch may have taken the hint.
    const auto source =
        static_cast<std::uint32_t>(std::ranges::find(views_, view) - views_.begin());
    hintOf(view) = source;
    if (source == views_.size()) {
        views_.push_back(view);
        textures_.push_back({texture ? texture : resources_.defaults.white});
    }
    return source;
}

void SpriteBatch::State::resolve(Source& source, bool byItself) {
    detail::TextureBinding given = detail::bindingOf(source.texture, false);
    if (options_.wrap) given.sampling.wrapS = given.sampling.wrapT = *options_.wrap;
    if (options_.filter) given.sampling.minFilter = given.sampling.magFilter = *options_.filter;
    const auto [binding, map] =
        keys_.placeTexture(resources_, given, options_.material ? material_ : nullptr, !byItself);
    const bool isField = given.surface->isDistanceField && !options_.material;
    detail::DrawKey key{
        .material = isField ? fieldLooks_[isFlat_ ? 1 : 0] : material_,
        .node = {.texture = binding, .common = &overrides_},
        .drawnAs = detail::spriteDrawnAs(options_.blend, map.premultiplied, options_.draw),
        .alone = !options_.draw.batching};
    detail::TextureSeat seat = values_ ? values_->admit(resources_, key, source.texture) : nullptr;
    source.ways[byItself ? 1 : 0] = {keys_.add(key), map, std::move(seat)};
}

inline const SpriteBatch::State::Sampled& SpriteBatch::State::sampled(std::uint32_t index,
                                                                      const BatchSprite& sprite) {
    Source& source = textures_[index];
    auto& [shared, alone] = source.ways;
    // One texture alone gains nothing from the atlas.
    if (textures_.size() > 1 && options_.draw.batching && values_ == nullptr) {
        if (shared.key == detail::kNoIndex) resolve(source, false);
        if (!reachesOutside(sprite.source, shared.map.whole)) return shared;
    }
    if (alone.key == detail::kNoIndex) resolve(source, true);
    return alone;
}

void SpriteBatch::State::makeRoom() {
    if (!holdsAll_) {
        openFlatStream();
        emitWaiting();
        return;
    }
    room_ *= 2;
    sprites_.resize(room_);
    sources_.resize(room_);
}

void SpriteBatch::State::emitWaiting() {
    for (std::size_t at = 0; at < waiting_; at += kKernelBlock) {
        const std::size_t count = std::min(kKernelBlock, waiting_ - at);
        emit(std::span{sprites_}.subspan(at, count), std::span{sources_}.subspan(at, count));
    }
    waiting_ = 0;
}

void SpriteBatch::State::emitSorted() {
    for (std::uint32_t i = 0; i < waiting_; ++i) {
        const float order = std::isnan(sprites_[i].order) ? 0 : sprites_[i].order;
        order_.emplace_back(options_.sort == SortMode::Texture ? static_cast<float>(sources_[i])
                            : options_.sort == SortMode::FrontToBack ? order
                                                                     : -order,
                            i);
    }
    if (!std::ranges::is_sorted(order_)) std::ranges::sort(order_);
    std::array<BatchSprite, kKernelBlock> sprites;
    std::array<std::uint32_t, kKernelBlock> sources{};
    for (std::size_t at = 0; at < waiting_; at += kKernelBlock) {
        const std::size_t count = std::min(kKernelBlock, waiting_ - at);
        for (std::size_t i = 0; i < count; ++i) {
            sprites[i] = sprites_[order_[at + i].second];
            sources[i] = sources_[order_[at + i].second];
        }
        emit(std::span{sprites}.first(count), std::span{sources}.first(count));
    }
}

void SpriteBatch::State::emit(std::span<const BatchSprite> sprites,
                              std::span<const std::uint32_t> sources) {
    const std::uint32_t firstQuad = stream_.size();
    const auto count = static_cast<std::uint32_t>(sprites.size());
    std::array<const detail::UvMap*, kKernelBlock> maps;
    if (textures_.size() == 1 && rows_.empty()) {
        const Sampled& way = sampled(0, sprites.front());
        maps[0] = &way.map;
        if (values_ != nullptr) {
            std::fill_n(stream_.tags().append(count), count, detail::tagOf(0, way.seat));
        }
        extend(way.key, firstQuad, count);
        stream_.append(sprites, std::span{maps}.first(1));
        return;
    }
    std::uint32_t* tags = values_ != nullptr ? stream_.tags().append(count) : nullptr;
    const std::size_t step = sources.size() > 1 ? 1 : 0;
    for (std::uint32_t i = 0; i < count; ++i) {
        const Sampled& way = sampled(sources[i * step], sprites[i]);
        const detail::ValueRow row = rows_.empty() ? 0 : rows_[indexOf(firstQuad + i)];
        maps[i] = &way.map;
        if (tags != nullptr) tags[i] = detail::tagOf(row, way.seat);
        extend(row == 0 ? way.key : keyWithValues(way, row), firstQuad + i, 1);
    }
    stream_.append(sprites, std::span{maps}.first(count));
}

detail::KeyId SpriteBatch::State::keyWithValues(const Sampled& way, detail::ValueRow row) {
    const detail::DrawKey& key = keys_[way.key];
    if (!values_->mayNeedOwnKey(resources_, key, row)) return way.key;
    return values_->addOwnKey(resources_, keys_, key, way.seat, row);
}

inline void SpriteBatch::State::extend(detail::KeyId key, std::uint32_t firstQuad,
                                       std::uint32_t count) {
    if (!stretches_.empty() && stretches_.back().key == key) {
        stretches_.back().count += count;
    } else {
        stretches_.push_back({key, firstQuad, count});
    }
}

std::optional<detail::ScreenBox> SpriteBatch::State::screenBoxOf(std::uint32_t quad) {
    const BatchSprite& sprite = sprites_[indexOf(quad)];
    const detail::UvMap& map = sampled(sources_[indexOf(quad)], sprite).map;
    std::array<detail::BatchVertex, detail::kQuadVertices> vertices{};
    detail::expandBatchSprites({&sprite, 1}, std::array{&map}, {vertices.data(), false});
    std::array<glm::vec4, detail::kQuadVertices> corners{};
    std::ranges::transform(vertices, corners.begin(), [&](const detail::BatchVertex& vertex) {
        return camera_.projection * (camera_.view * glm::vec4{vertex.position, 1});
    });
    return detail::screenBoxOf(corners);
}

std::uint32_t SpriteBatch::State::queueOneByOne(detail::KeyId key, std::uint32_t quad,
                                                std::uint32_t most, bool reorders) {
    const detail::KeyTraits& traits = keys_.traits(key);
    const Color color = traits.colorAsUniform ? sprites_[indexOf(quad)].color : Color{255};
    const std::uint32_t count =
        indexOf(quad) < textLengths_.size() ? std::clamp(textLengths_[indexOf(quad)], 1U, most) : 1;
    auto box = reorders && traits.standardPosition ? screenBoxOf(quad) : std::nullopt;
    for (std::uint32_t i = 1; i < count && box; ++i) {
        const auto next = screenBoxOf(quad + i);
        box =
            next ? detail::ScreenBox{glm::min(box->low, next->low), glm::max(box->high, next->high)}
                 : next;
    }
    for (std::uint32_t pass = 0; pass < traits.passes; ++pass) {
        queue_.addSprites(key, pass, color,
                          {.firstVertex = quad * detail::kQuadVertices, .count = count}, box);
    }
    return count;
}

void SpriteBatch::State::fillQueue() {
    const bool splits = material_->passes.size() > 1 ||
                        material_->anyPass(&detail::LoadedPass::takesSpriteColorAsUniform);
    const auto returns = [&] {
        keyWasSeen_.assign(keys_.size(), false);
        return std::ranges::any_of(stretches_, [&](const Stretch& stretch) {
            const bool wasSeen = keyWasSeen_[stretch.key];
            keyWasSeen_[stretch.key] = true;
            return wasSeen;
        });
    };
    // Only then could moving sprites past one another save a draw call.
    const bool reorders = options_.material && options_.draw.batching && (splits || returns());
    const bool oneByOne = splits || reorders || !options_.draw.batching;
    queue_.begin(keys_, oneByOne ? stream_.size() : stretches_.size());
    if (group_.scissor) queue_.beginGroup({.group = &group_});
    for (const auto& [key, firstQuad, count] : stretches_) {
        if (oneByOne) {
            for (std::uint32_t i = 0; i < count;)
                i += queueOneByOne(key, firstQuad + i, count - i, reorders);
        } else {
            queue_.addSprites(key, 0, Color{255},
                              {.firstVertex = firstQuad * detail::kQuadVertices, .count = count});
        }
    }
    if (group_.scissor) queue_.endGroup();
    queue_.end();
}

void SpriteBatch::State::end() {
    requireOpen();
    const gl::Device::Scope scope{resources_.device};
    open_ = false;
    const DrawOptions& draw = options_.draw;
    if (options_.camera && options_.camera->targetSize && !draw.target)
        resources_.device.setHostSize(*options_.camera->targetSize);
    placeCamera(detail::destinationOf(resources_.device, draw.target, resources_.owner).viewport);

    if (isFlat_ || (!options_.material && waiting_ >= kKernelBlock)) {
        openFlatStream();
    } else {
        stream_.openVertices(resources_.device, waiting_);
    }
    if (row_ != 0 || !rows_.empty()) rows_.resize(waiting_, row_);
    if (options_.sort == SortMode::Deferred) {
        emitWaiting();
    } else {
        emitSorted();
    }
    const detail::SpriteVertices vertices = stream_.close(resources_.device);
    fillQueue();

    detail::Executor& executor = renderer_.lock()->executor;
    if (draw.clear) executor.clear(draw.target, *draw.clear);
    executor.run(queue_, vertices, {camera_, draw, detail::Lighting{}});
    release();
}

void SpriteBatch::State::release() {
    open_ = false;
    isFlat_ = false;
    waiting_ = 0;
    if (values_ != nullptr) std::exchange(values_, nullptr)->rows.clear();
    row_ = 0;
    rows_.clear();
    order_.clear();
    textLengths_.clear();
    options_ = {};
    overrides_.dropResources();
    textures_.clear();
    views_.clear();
    stretches_.clear();
    keys_.clear();
}

}  // namespace matc
