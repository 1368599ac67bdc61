#include "port/porter.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/paths.h"
#include "material_port.h"

namespace matc {
namespace {

struct Route {
    Dialect from;
    Dialect to;
};

/// Besides those from librender's own dialect, which lead everywhere.
constexpr auto kRoutes = std::to_array<Route>({{Dialect::Cocos3, Dialect::Cocos4},
                                               {Dialect::Cocos3, Dialect::Axmol},
                                               {Dialect::Cocos4, Dialect::Axmol}});

std::string_view obstacleBetween(const DialectInfo& from, const DialectInfo& to) {
    if (!to.isEngine()) return "librender loads it as it is";
    if (from.structure != to.structure) {
        return "the two differ in the space of their lights, in which way up images are and in "
               "what the game's code must set, so a shader needs a person";
    }
    return "the later engine leaves time and uniforms to the game's code, and its GLSL has what "
           "the earlier one's lacks";
}

}  // namespace

std::optional<std::string> whyNotPortable(Dialect from, Dialect to) {
    const auto isIt = [&](const Route& route) { return route.from == from && route.to == to; };
    const DialectInfo& source = infoOf(from);
    if (!source.isEngine() || std::ranges::any_of(kRoutes, isIt)) return std::nullopt;
    if (from == to) return fmt::format("it is written for {} already", source.engine);
    return fmt::format("there is no port from {} to {}: {}", source.engine, infoOf(to).engine,
                       obstacleBetween(source, infoOf(to)));
}

PortPlace portPlaceIn(const std::string& folder, Dialect engine) {
    const DialectInfo& info = infoOf(engine);
    const std::string root = info.namesCompiledShaders ? joinPath(folder, "Content") : folder;
    return {engine, root, joinPath(root, info.shippedFolder)};
}

std::vector<double> typicalValueOf(Builtin builtin) {
    using enum Builtin;
    switch (builtin) {
        case NodeColor: return {1, 1, 1, 1};
        case SpriteFrame: return {0, 0, 1, 1};
        case AmbientColor: return {0.2, 0.21, 0.25};
        case DirectionalLightColor: return {0.9, 0.86, 0.8};
        case DirectionalLightDirection: return {0.1, -0.8, -0.59};
        case CameraWorldPosition: return {2, 1.7, 3.6};
        case PointLightColor:
        case SpotLightColor: return {0.2, 0.15, 0.1};
        case PointLightPosition:
        case SpotLightPosition: return {3, 0, 1};
        case SpotLightDirection: return {-0.95, 0, -0.31};
        case PointLightRangeInverse:
        case SpotLightRangeInverse: return {0.1};
        case SpotLightInnerAngleCos: return {0.98};
        case SpotLightOuterAngleCos: return {0.94};
        case Seconds: return {1.3};
        case CocosTime: return {0.13, 1.3, 2.6, 5.2};
        case CocosSinTime: return {0.1625, 0.325, 0.65, 0.9636};
        case CocosCosTime: return {0.1625, 0.325, 0.65, 0.2675};
        case Random01: return {0.63, 0.21, 0.87, 0.42};
        default: return {};
    }
}

struct Porter::State {
    port::FileStore store;
    port::Locations locations{};
};

Porter::Porter(PortPlace place)
    : state_(std::make_unique<State>(State{port::FileStore(std::move(place))})) {}

Porter::~Porter() = default;

Checked<Ported> Porter::addMaterials(const Assets& assets, const SourcePtr& file,
                                     const SuppliedDefines& supplied) {
    const std::size_t before = files().size();
    auto ported = port::portMaterials(assets, file, supplied, state_->store, state_->locations);
    if (!ported) state_->store.keepFirst(before);
    return ported;
}

Checked<Ported> Porter::addProgram(const Assets& assets, const ShaderProgram& program,
                                   const std::set<std::string>& setByCode) {
    const DialectInfo& to = state_->store.engine();
    if (const auto reason = whyNotPortable(program.material.dialect, to.dialect))
        return port::notPorted(spanOfFile(program.shader), *reason);
    const port::ProgramRequest request{.assets = assets,
                                       .material = program.material,
                                       .pass = program.pass().settings,
                                       .suppliedDefines = program.suppliedDefines,
                                       .isLoose = true,
                                       .setByCode = {setByCode.begin(), setByCode.end()}};
    auto ported = port::portProgram(request, to, state_->locations);
    if (!ported) return {std::nullopt, std::move(ported).diagnostics()};
    state_->store.addShaders(request, ported.value());
    return Ported{
        .originals = {program.material}, .passes = {ported->pass}, .notes = ported->notes};
}

Checked<std::string> Porter::addImage(const Assets& assets, const std::string& name) {
    return state_->store.addImage(assets, name, {});
}

const std::vector<PortedFile>& Porter::files() const { return state_->store.files(); }

}  // namespace matc
