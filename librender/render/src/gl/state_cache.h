#pragma once

#include <cstddef>
#include <vector>

#include "gl/settings.h"
#include "matc/render/renderer.h"

namespace matc::gl {

/// Every change of state goes through here, so that none is made twice, and so that what was
/// changed between enter() and leave() can be undone.
class StateCache {
public:
    StateCache(const Api& api, const Limits& limits, HostState hostState, std::size_t& changes);

    void enter();
    void leave();

    /// `unit` is for the settings of a texture unit. One that the context lacks is passed over.
    void set(Setting setting, const SettingValue& value, std::uint32_t unit = 0) {
        Entry& entry = entryOf(setting, unit);
        if (!entry.known || entry.value != value) change(entry, value);
    }
    void activateUnit(std::uint32_t unit);

    /// What the application had at enter(). Only for the settings that always go back.
    [[nodiscard]] SettingValue hostValue(Setting setting);

    /// Sets OpenGL's defaults, apart from the framebuffer, viewport and scissor box.
    void setDefaults();
    /// After calls that did not go through here.
    void forget();

private:
    struct Entry {
        SettingValue value{};
        SettingValue valueAtLeave{};
        std::uint32_t unit = 0;
        Setting setting = Setting::Blend;
        bool exists = true;
        bool known = false;
        bool borrowed = false;  ///< leave() will set `valueAtLeave`.
    };

    static constexpr std::size_t kSettingsPerUnit = 3;

    Entry& entryOf(Setting setting, std::uint32_t unit) {
        return entries_[static_cast<std::size_t>(setting) + unit * kSettingsPerUnit];
    }
    void borrow(Entry& entry);
    void change(Entry& entry, const SettingValue& value);

    const Api& api_;
    HostState hostState_;
    std::size_t& changes_;
    std::vector<Entry> entries_;
};

}  // namespace matc::gl
