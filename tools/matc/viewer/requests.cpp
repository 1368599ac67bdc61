#include "viewer/requests.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "base/paths.h"
#include "common/exit_code.h"
#include "preview/live/view_json.h"

namespace matc::tool {
namespace {

using Json = nlohmann::json;

/// In the order of Widget.
constexpr auto kWidgetNames = std::to_array<std::string_view>(
    {"numbers", "color", "toggle", "choice", "text", "text", "label", "guessed", "label"});

struct ControlGroup {
    std::string_view name;
    std::vector<Control> PassControls::* controls;
};
constexpr auto kControlGroups = std::to_array<ControlGroup>({{"values", &PassControls::uniforms},
                                                             {"standIns", &PassControls::standIns},
                                                             {"textures", &PassControls::textures},
                                                             {"state", &PassControls::state},
                                                             {"shaders", &PassControls::shader}});

std::string dumpForPage(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json describeControl(const Viewer& viewer, const Control& control) {
    const bool whole = control.type.base != BaseType::Float;
    const std::vector<double> numbers = control.numbers();
    Json ranges = Json::array();
    for (const double number : numbers) {
        const ValueRange range = control.hint.range.value_or(guessRange(number, whole));
        ranges.push_back({range.low, range.high});
    }
    return {{"label", control.label},
            {"widget", kWidgetNames.at(static_cast<std::size_t>(control.widget))},
            {"value", viewer.shortened(control.value)},
            {"numbers", numbers},
            {"ranges", ranges},
            {"rows", control.type.rows},
            {"whole", whole},
            {"words", control.words},
            {"help", control.hint.description},
            {"unused", control.unused},
            {"changed", viewer.isChanged(control)}};
}

Json describePanel(const Viewer& viewer) {
    Json passes = Json::array();
    for (const PassControls& pass : viewer.controls()) {
        Json& described = passes.emplace_back(Json::object({{"name", pass.name}}));
        for (const ControlGroup& group : kControlGroups) {
            Json& controls = described[std::string(group.name)] = Json::array();
            for (const Control& control : pass.*group.controls)
                controls.push_back(describeControl(viewer, control));
        }
    }
    const std::vector<std::string>& meshes = viewer.fittings().meshes();
    const ChangedLines changes = viewer.fittings().changes();
    return {{"drawable", viewer.hasPicture()},
            {"animated", viewer.isAnimated()},
            {"problems", viewer.problems()},
            {"mesh", std::ranges::find(meshes, viewer.mesh()) - meshes.begin()},
            {"passes", passes},
            {"lines", changes.lines},
            {"patch", changes.patch},
            {"changeCount", changes.count}};
}

Json describeBundle(const Fittings& fittings) {
    Json meshes = Json::array();
    for (const std::string& mesh : fittings.meshes()) meshes.push_back(fileNameOf(mesh));
    return {{"view", fittings.bundle().view},
            {"size", fittings.bundle().size},
            {"meshes", meshes},
            {"backdrops", kBackdropNames}};
}

/// A copy, since a change replaces the controls.
Control controlAt(const Viewer& viewer, const Json& place) {
    const auto group = std::ranges::find(kControlGroups, place.at("group").get<std::string>(),
                                         &ControlGroup::name);
    if (group == kControlGroups.end()) throw ToolError("there is no such control");
    const PassControls& pass = viewer.controls().at(place.at("pass").get<std::size_t>());
    return (pass.*group->controls).at(place.at("index").get<std::size_t>());
}

std::string valueFor(const Control& control, const Json& value) {
    if (value.is_string()) return value.get<std::string>();
    const auto numbers = value.get<std::vector<double>>();
    if (numbers.size() != control.numbers().size())
        throw ToolError("that is another count of numbers");
    return control.textOf(numbers);
}

Json obeyPage(Viewer& viewer, const Json& request) {
    const auto verb = request.at("verb").get<std::string>();
    if (verb == "describe") return describeBundle(viewer.fittings());
    if (verb == "draw") {
        viewer.draw(request.at("view").get<View>(), request.at("size").get<glm::ivec2>());
        viewer.present();
        return Json::object();
    }
    if (verb == "open") {
        viewer.open(request.at("tile").get<std::size_t>());
    } else if (verb == "mesh") {
        viewer.chooseMesh(viewer.fittings().meshes().at(request.at("mesh").get<std::size_t>()));
    } else if (verb == "set") {
        const Control control = controlAt(viewer, request.at("place"));
        viewer.set(control, valueFor(control, request.at("value")));
    } else if (verb == "revert") {
        viewer.revert(controlAt(viewer, request.at("place")));
    } else if (verb == "revertAll") {
        viewer.revertAll();
    } else {
        throw ToolError("there is no such request");
    }
    return describePanel(viewer);
}

}  // namespace

std::string failureForPage(std::string_view message) {
    return dumpForPage(Json::object({{"error", message}}));
}

std::string answerPage(Viewer& viewer, std::string_view request) {
    try {
        return dumpForPage(obeyPage(viewer, Json::parse(std::string(request))));
    } catch (const std::exception& error) {
        return failureForPage(error.what());
    }
}

}  // namespace matc::tool
