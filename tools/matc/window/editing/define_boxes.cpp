#include "window/editing/define_boxes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "shader/stage.h"
#include "shader/switches.h"

namespace matc::tool {
namespace {

std::string_view nameInDefine(std::string_view define) {
    return define.substr(0, std::ranges::find_if_not(define, isWordCharacter) - define.begin());
}

DefineBox boxOfSwitch(const glsl::DefineSwitch& tested, std::vector<std::string_view> defines) {
    const auto written = std::ranges::find(defines, tested.name, nameInDefine);
    const bool isOn = written == defines.end()
                          ? tested.isOnByDefault
                          : !tested.isNumber || trim(written->substr(tested.name.size())) != "0";
    std::erase_if(defines, [&](std::string_view one) { return nameInDefine(one) == tested.name; });
    const std::string added = tested.name + (!tested.isNumber ? "" : isOn ? " 0" : " 1");
    if (isOn == tested.isOnByDefault) defines.emplace_back(added);
    return {tested.name, isOn, fmt::format("{}", fmt::join(defines, ";"))};
}

}  // namespace

std::vector<DefineBox> defineBoxesOf(const Assets& assets, const Material& material,
                                     const Settings& pass, std::span<const std::string> supplied) {
    const auto recipe = glsl::recipeOf(assets, material, pass, {});
    if (!recipe) return {};
    const std::array shaders{glsl::readOutline(assets, recipe->vertex.name, material.dialect),
                             glsl::readOutline(assets, recipe->fragment.name, material.dialect)};
    std::vector<std::string_view> fixed = glsl::splitDefines(recipe->projectDefines.text);
    fixed.insert(fixed.end(), supplied.begin(), supplied.end());
    std::vector<DefineBox> boxes;
    for (const glsl::DefineSwitch& tested : glsl::findSwitches(shaders, material.dialect)) {
        if (std::ranges::count(fixed, tested.name, nameInDefine) == 0)
            boxes.push_back(boxOfSwitch(tested, glsl::splitDefines(recipe->defines.text)));
    }
    return boxes;
}

}  // namespace matc::tool
