#include "queue/material_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "resources/target_data.h"

namespace matc::detail {
namespace {

/// What every context gives a fragment shader, and what a tag has room for.
constexpr int kMostChosenTextures = 1 << kUnitBits;
/// Finding a seat takes longer with each.
constexpr std::size_t kMostTextureSets = 16;

/// Null if the pass reads nothing that a value under this key would set.
const ProgramUniform* readerOf(const LoadedPass& pass, const UniformKey& key) {
    const ProgramUniform* uniform = pass.plain().program->findUniform(key.name);
    return uniform != nullptr && key.index < uniform->type().elements() ? uniform : nullptr;
}

/// Of the whole array or struct, which is copied for each vertex or pixel.
std::size_t wordsAround(const LoadedPass& pass, std::string_view name) {
    const auto variableOf = [](std::string_view whole) {
        return whole.substr(0, whole.find_first_of("[."));
    };
    std::size_t words = 0;
    for (const ProgramUniform& uniform : pass.plain().program->uniforms()) {
        if (variableOf(uniform.name) == variableOf(name)) words += uniform.size();
    }
    return words;
}

/// Whether the uniform has this value without it, in every draw call.
bool repeatsPass(const LoadedPass& pass, const ProgramUniform& uniform,
                 const Overrides::Entry& entry) {
    const PassProgram& plain = pass.plain();
    if (std::ranges::find(plain.feeds, &uniform, &Feed::uniform) != plain.feeds.end()) return false;
    const std::span<const double> numbers = entry.value.numbers();
    if (uniform.type().isSampler() && numbers.empty()) {
        const std::optional<std::size_t> index = plain.images[uniform.unit + entry.index];
        if (!index) return !entry.value.texture();
        const PassImage& image = pass.values().images[*index];
        return image.texture == entry.value.texture() &&
               image.bottomRowFirst == infoOf(pass.values().dialect).bottomRowFirst;
    }
    if (!fillsElements(numbers.size(), uniform.type())) return false;
    const auto words =
        std::span{plain.words}
            .subspan(uniform.offset, uniform.size())
            .subspan(static_cast<std::size_t>(entry.index) * uniform.type().components());
    const std::size_t count = std::min(words.size(), numbers.size());
    return std::ranges::equal(words.first(count), numbers.first(count), {}, {},
                              [&](double number) { return wordOf(number, uniform.type().base); });
}

/// Whether the picture could differ without `entry`, which is one of `all`.
bool hasEffect(const DrawKey& key, const Overrides& all, const Overrides::Entry& entry) {
    const auto countIn = [&](const Overrides* values) {
        return values ? std::ranges::count(values->entries(), entry.name, &Overrides::Entry::name)
                      : 0;
    };
    const bool mayCoverAnother = countIn(&all) + countIn(key.node.common) > 1;
    return key.material->anyPass([&](const LoadedPass& pass) {
        const ProgramUniform* uniform = readerOf(pass, entry.key());
        return uniform != nullptr && (mayCoverAnother || !repeatsPass(pass, *uniform, entry));
    });
}

bool replacesNodeTexture(const MaterialData& material, const Overrides* values) {
    return values != nullptr && material.anyPass([&](const LoadedPass& pass) {
        return std::ranges::any_of(values->entries(), [&](const Overrides::Entry& entry) {
            return pass.builtinOf(entry.name) == Builtin::NodeTexture;
        });
    });
}

/// How many textures the pass has room to choose from, beside its others and a clip's mask.
int roomForTextures(const LoadedPass& pass, const gl::Limits& limits) {
    const int units = std::min(kMostChosenTextures, limits.fragmentUnits - 1);
    const auto chosen =
        std::ranges::count(pass.plain().feeds, Builtin::NodeTexture, &Feed::builtin);
    const auto others = std::ssize(pass.plain().program->units()) - chosen;
    return chosen == 0 ? kMostChosenTextures : static_cast<int>((units - others) / chosen);
}

}  // namespace

void MaterialValues::restart(const Resources& resources, const DrawKey& key) {
    material_ = key.material;
    epoch_ = resources.epoch;
    meshes_ = key.mesh != nullptr;
    settledFields_ = 0;
    hasLiftedField_ = hasKeyedField_ = false;
    for (Field& field : rows.fields()) field.use = Use::Unknown;
    programs_.assign(material_->passes.size(), nullptr);
    sets_.clear();
    units_ = 1;
    whyNoMoreUnits_ = {};
}

void MaterialValues::settleNewFields(Resources& resources) {
    const std::span<Field> added = rows.fields().subspan(settledFields_);
    for (Field& field : added) judge(resources, field);
    if (!link(resources).empty()) {
        // One by one, to lift as many as will link. The rows may be wider even with none of them.
        for (Field& field : added) {
            if (field.use == Use::Lifted) field.use = Use::Unknown;
        }
        static_cast<void>(link(resources));
        for (Field& field : added) {
            if (field.use != Use::Unknown) continue;
            field.use = Use::Lifted;
            field.whyKeyed = link(resources);
            if (!field.whyKeyed.empty()) field.use = Use::Keyed;
        }
    }
    for (const Field& field : added) {
        hasLiftedField_ = hasLiftedField_ || field.use == Use::Lifted;
        hasKeyedField_ = hasKeyedField_ || field.use == Use::Keyed;
    }
    settledFields_ = rows.fields().size();
}

void MaterialValues::judge(Resources& resources, Field& field) {
    std::optional<BaseType> base;
    for (const LoadedPass& pass : material_->passes) {
        const ProgramUniform* uniform = readerOf(pass, field.key());
        if (uniform == nullptr) continue;
        const UniformType& type = uniform->type();
        std::string obstacle;
        if (!fillsElements(field.count, type)) {
            obstacle = fmt::format("is a {}, which its value does not fit", toString(type));
        } else if (base.value_or(type.base) != type.base) {
            obstacle = "has another type in another pass";
        } else if (!lifts_ || pass.takesTransform(field.name)) {
            obstacle = "places the vertices";
        } else if (wordsAround(pass, field.name) > ValueRows::kMostWords) {
            obstacle =
                fmt::format("is or is in a uniform of over {} numbers", ValueRows::kMostWords);
        }
        base = type.base;
        if (obstacle.empty()) continue;
        field.use = Use::Keyed;
        field.whyKeyed = resources.keepReason(pass.explain(field.name + " " + obstacle));
        return;
    }
    field.use = base ? Use::Lifted : Use::Unread;
    if (base) rows.retype(field, *base);
}

Instancing MaterialValues::instancingOf(const Resources& resources, const LoadedPass& pass) {
    Instancing instancing{.meshes = meshes_};
    for (const Field& field : rows.fields()) {
        const ProgramUniform* uniform = readerOf(pass, field.key());
        if (field.use != Use::Lifted || uniform == nullptr) continue;
        const UniformType& type = uniform->type();
        const int elements = static_cast<int>(field.count) / type.components();
        instancing.values.push_back({field.name, type, field.index,
                                     std::min(elements, type.elements() - field.index),
                                     static_cast<int>(field.firstWord)});
        instancing.rowTexels = rows.rowTexels();
    }
    std::ranges::stable_sort(instancing.values, {}, &RowValue::firstElement);
    if (units_ > 1 && pass.plain().feedsOn(Builtin::NodeTexture)) {
        instancing.textures = units_;
        instancing.indexesSamplers = resources.device.limits().indexesSamplers;
    }
    return instancing;
}

std::string_view MaterialValues::link(Resources& resources) {
    std::vector<const PassProgram*> programs(material_->passes.size());
    for (std::size_t i = 0; i < programs.size(); ++i) {
        LoadedPass& pass = material_->passes[i];
        const Instancing instancing = instancingOf(resources, pass);
        if (instancing.values.empty() && instancing.textures == 1) continue;
        const auto& variant = pass.variant(resources.device, resources.programs, instancing);
        if (!variant.program) return resources.keepReason(variant.whyNot);
        programs[i] = &*variant.program;
    }
    programs_ = std::move(programs);
    return {};
}

bool MaterialValues::allowTextures(Resources& resources, std::size_t count) {
    if (std::cmp_less_equal(count, units_)) return true;
    if (!whyNoMoreUnits_.empty()) return false;
    // By doubling, so that few programs are made and none chooses among far more than it needs.
    const int before = std::exchange(units_, 2 * units_);
    for (const LoadedPass& pass : material_->passes) {
        units_ = std::min(units_, roomForTextures(pass, resources.device.limits()));
    }
    whyNoMoreUnits_ = units_ > before
                          ? link(resources)
                          : resources.keepReason(material_->passes.front().explain(fmt::format(
                                "the shaders have room to choose among {} textures", before)));
    if (!whyNoMoreUnits_.empty()) units_ = before;
    return whyNoMoreUnits_.empty();
}

std::shared_ptr<TextureSet::Seat> MaterialValues::findSeat(Resources& resources, DrawKey& key) {
    const auto findWhere = [&](auto suits) -> std::shared_ptr<TextureSet::Seat> {
        for (const auto& set : sets_) {
            const auto found = std::ranges::find_if(set->seats, suits);
            if (found == set->seats.end()) continue;
            key.node.textures = set.get();
            return *found;
        }
        return nullptr;
    };
    auto seat = findWhere([&](const auto& each) {
        return each->binding == key.node.texture && TextureSet::isTaken(each);
    });
    if (!seat) seat = findWhere([](const auto& each) { return each.use_count() == 1; });
    if (seat) return seat;

    if (sets_.empty() || !allowTextures(resources, sets_.back()->seats.size() + 1)) {
        if (!sets_.empty() && (units_ == 1 || sets_.size() == kMostTextureSets)) return nullptr;
        sets_.push_back(std::make_unique<TextureSet>());
    }
    key.node.textures = sets_.back().get();
    auto& seats = sets_.back()->seats;
    seat = std::make_shared<TextureSet::Seat>();
    seat->unit = static_cast<std::uint32_t>(seats.size());
    return seats.emplace_back(std::move(seat));
}

TextureSeat MaterialValues::admit(Resources& resources, DrawKey& key, const Texture& texture) {
    if (!lifts_ || sharesNoDraw(key)) return nullptr;
    settle(resources, key);
    key.values = this;
    if (meshes_) return nullptr;
    const bool isSampled = material_->anyPass(
        [](const LoadedPass& pass) { return pass.plain().feedsOn(Builtin::NodeTexture); });
    if (!isSampled) key.node.texture = {};
    if (!isSampled || replacesNodeTexture(*material_, key.node.common)) return nullptr;
    // Every texture of a set is bound for every draw call, even one that draws to it.
    if (dynamic_cast<const TargetData*>(key.node.texture.surface) != nullptr) {
        key.fallback = "a render target shares a draw call with no other texture";
        return nullptr;
    }
    const std::shared_ptr<TextureSet::Seat> seat = findSeat(resources, key);
    if (!seat || key.node.textures != sets_.front().get()) key.fallback = whyNoMoreUnits_;
    if (!seat) return nullptr;
    seat->binding = std::exchange(key.node.texture, {});
    seat->alive = viewOf(texture)->surface;
    return seat;
}

bool MaterialValues::isLifted(ValueRow row, const Overrides::Entry& entry) const {
    const Field* field = rows.fieldOf(row, entry.key());
    return field != nullptr && field->use == Use::Lifted;
}

bool MaterialValues::needsPlainProgram(const DrawKey& key, ValueRow row) const {
    // A row's elements of an array are always laid over the key's, whichever starts later.
    const bool sharesArray = std::ranges::any_of(all_.entries(), [&](const auto& entry) {
        return isLifted(row, entry) &&
               std::ranges::count(keyed_.entries(), entry.name, &Overrides::Entry::name) > 0;
    });
    if (sharesArray) return true;
    if (!meshes_) return replacesNodeTexture(*key.material, &keyed_);
    return key.material->anyPass(
        [&](const LoadedPass& pass) { return pass.replacesPerObjectValue(&keyed_); });
}

std::string_view MaterialValues::whyKeyed(Resources& resources, ValueRow row,
                                          const Overrides::Entry& entry) const {
    if (const Field* field = rows.fieldOf(row, entry.key())) return field->whyKeyed;
    const Span& place = material_->passes.front().place();
    fmt::memory_buffer reason;
    if (place.file) fmt::format_to(std::back_inserter(reason), "{}: ", place.file->name());
    fmt::format_to(std::back_inserter(reason), "{} {}", entry.name,
                   entry.value.numbers().empty() ? "is given a texture"
                                                 : "does not fit in the table of values");
    return resources.keepReason({reason.data(), reason.size()});
}

KeyId MaterialValues::addOwnKey(Resources& resources, KeyTable& keys, DrawKey key,
                                const TextureSeat& seat, ValueRow row) {
    rows.read(row, all_);
    for (const Overrides::Entry& entry : all_.entries()) {
        if (sharesNoDraw(key) || isLifted(row, entry) || !hasEffect(key, all_, entry)) continue;
        if (keyed_.entries().empty()) key.fallback = whyKeyed(resources, row, entry);
        keyed_.set(entry.key(), entry.value);
    }
    if (sharesNoDraw(key) || needsPlainProgram(key, row)) {
        rows.watch(row);
        key.node.overrides = &all_;
        key.values = nullptr;
        key.node.textures = nullptr;
        if (seat) key.node.texture = seat->binding;
    } else if (!keyed_.entries().empty()) {
        key.node.overrides = &keyed_;
    }
    const KeyId id = keys.add(key);
    all_.dropResources();
    keyed_.dropResources();
    return id;
}

const PassProgram* MaterialValues::programFor(Resources& resources, const DrawKey& key,
                                              std::uint32_t pass) {
    settle(resources, key);
    const bool chooses = key.node.textures != nullptr && key.node.textures->hasSeveral();
    return chooses || (hasLiftedField_ && !rows.empty()) ? programs_[pass] : nullptr;
}

NodeValues::Entry& NodeValues::find(const LoadedMaterial& material, bool meshes) {
    const std::shared_ptr<MaterialData>& data = Access::data(material);
    const auto isGone = [](const auto& known) {
        return known.first != nullptr && known.second->alive.expired();
    };
    auto& entries = entries_[meshes ? 1 : 0];
    const auto found = entries.find(data.get());
    if (found != entries.end() && !isGone(*found)) return *found->second;
    if (entries.size() >= sweepAt_) {
        std::erase_if(entries, isGone);
        sweepAt_ = 2 * entries.size();
    }
    auto added = std::make_unique<Entry>(Entry{data.get(), data, MaterialValues{meshes || data}});
    return *(entries[data.get()] = std::move(added));
}

}  // namespace matc::detail
