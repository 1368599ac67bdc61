#include "gl/state_cache.h"

#include <ranges>

#include "gl/api.h"

namespace matc::gl {
namespace {

bool belongsToUnit(Setting setting) { return setting >= Setting::Texture2d; }

bool alwaysGoesBack(Setting setting) {
    return setting >= Setting::Scissor && setting <= Setting::ReadFramebuffer;
}

}  // namespace

StateCache::StateCache(const Api& api, const Limits& limits, HostState hostState,
                       std::size_t& changes)
    : api_(api), hostState_(hostState), changes_(changes) {
    for (int i = 0; i < static_cast<int>(Setting::Texture2d); ++i) {
        entries_.push_back({.setting = static_cast<Setting>(i)});
    }
    for (std::uint32_t unit = 0; unit <= limits.textureUnits; ++unit) {
        for (const Setting setting : {Setting::Texture2d, Setting::TextureCube, Setting::Sampler}) {
            entries_.push_back({.unit = unit, .setting = setting});
        }
    }
    for (Entry& entry : entries_) entry.exists = hasSetting(limits, entry.setting);
}

void StateCache::enter() {
    for (Entry& entry : entries_) {
        if (hostState_ != HostState::Exclusive || alwaysGoesBack(entry.setting)) {
            entry.known = false;
        }
    }
}

void StateCache::leave() {
    // Backwards, because giving back a unit's textures changes the active unit.
    for (Entry& entry : std::views::reverse(entries_)) {
        if (!entry.borrowed) continue;
        set(entry.setting, entry.valueAtLeave, entry.unit);
        entry.borrowed = false;
    }
}

void StateCache::activateUnit(std::uint32_t unit) {
    set(Setting::ActiveTexture, {GL_TEXTURE0 + unit});
}

SettingValue StateCache::hostValue(Setting setting) {
    Entry& entry = entryOf(setting, 0);
    borrow(entry);
    return entry.valueAtLeave;
}

void StateCache::setDefaults() {
    for (const Entry& entry : std::views::reverse(entries_)) {
        const bool wasUsed = entry.known || entry.borrowed;
        if (!alwaysGoesBack(entry.setting) && (wasUsed || !belongsToUnit(entry.setting))) {
            set(entry.setting, initialValue(entry.setting), entry.unit);
        }
    }
}

void StateCache::forget() {
    for (Entry& entry : entries_) entry.known = false;
}

void StateCache::borrow(Entry& entry) {
    if (entry.borrowed) return;
    if (hostState_ == HostState::Restore || alwaysGoesBack(entry.setting)) {
        entry.value = entry.valueAtLeave = querySetting(api_, entry.setting);
        entry.known = entry.borrowed = true;
    } else if (hostState_ == HostState::Reset) {
        entry.valueAtLeave = initialValue(entry.setting);
        entry.borrowed = true;
    }
}

void StateCache::change(Entry& entry, const SettingValue& value) {
    if (!entry.exists) return;
    if (belongsToUnit(entry.setting)) activateUnit(entry.unit);
    borrow(entry);
    if (entry.known && entry.value == value) return;
    applySetting(api_, entry.setting, entry.unit, value);
    entry.value = value;
    entry.known = true;
    ++changes_;
}

}  // namespace matc::gl
