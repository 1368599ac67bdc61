#include "render/goals.h"

#include <fmt/format.h>

#include <array>

#include "render/variants.h"

namespace matc::bench {
namespace {

constexpr Mode kSubmit{"submit", "GALLIUM_NOOP=1"};
/// llvmpipe frees its bins after each frame. Unless malloc is told to keep them, the chance layout
/// of a process's heap decides whether they are faulted in again, which costs a third of the frame.
constexpr Mode kNoRaster{
    "no raster", "LP_NO_RAST=1 MALLOC_TRIM_THRESHOLD_=1000000000 MALLOC_MMAP_THRESHOLD_=33554432"};
constexpr Mode kFull{"full", ""};

constexpr int kMany = 100'000;
constexpr int kFewer = 10'000;
/// With the driver's vertex work counted, or all its work.
constexpr double kMostWithDriver = 1.1;

std::string variant(std::string_view workload, std::string_view contestant, int count = kMany) {
    return fmt::format("{}/{}/{}", workload, count, contestant);
}

CounterGoal drawCalls(double most) { return {"draws", "draw calls", most}; }
CounterGoal bytesEach(double most) {
    return {"bytesEach", "bytes a sprite, GL buffers aside", most};
}

/// A Scene against SDL2's runs of quads.
struct GameFrame {
    std::string_view workload;
    std::string_view title;
    double most;  ///< To submit, at kMany.
    bool isOneDraw = false;
};

constexpr auto kGameFrames = std::to_array<GameFrame>({
    {"still", "nothing changes", 0.01},
    {"move", "all move", 0.4},
    {"shake", "all move, and the camera", 0.5},
    {"spawnOne", "one is added, one removed", 0.02},
    {"spawn", "1% are added, 1% removed", 0.15},
    {"blink", "1% are hidden or shown", 0.1},
    {"sort", "all move, z follows y", 0.7},
    {"sortFew", "1% move, z follows y", 0.3},
    {"reframe", "10% change frame", 0.4},
    {"retexture", "10% change texture", 0.06},
    {"values", "material, own values, 10% new", 0.5, true},
    {"flash", "material, 1% flash", 0.1},
    {"eightFlash", "material, 8 textures, all move", 0.15, true},
    {"scroll", "the camera scrolls", 0.7},
    {"actors", "the camera scrolls, 50 actors", 0.9},
    {"layer", "a layer scrolls", 0.9},
    {"nested", "nested roots turn", 0.5},
    {"shapes", "1,000 shapes are refilled", 0.05},
});

void addGameFrames(const Mode& mode, int count, std::vector<Goal>& goals) {
    for (const GameFrame& frame : kGameFrames) {
        Goal goal{mode,
                  fmt::format("{}k, {}", count / 1000, frame.title),
                  variant(frame.workload, "scene", count),
                  {variant(frame.workload, "sdl", count)}};
        if (mode.name != kSubmit.name) {
            goal.most = kMostWithDriver;
        } else if (count == kMany) {
            goal.most = frame.most;
            goal.counted.push_back(bytesEach(320));
            if (frame.isOneDraw) goal.counted.push_back(drawCalls(1));
        }
        goals.push_back(std::move(goal));
    }
}

/// The same gains, and little more time than on the desktop.
void addEsGoals(std::vector<Goal>& goals) {
    for (const GameFrame& frame : kGameFrames) {
        goals.push_back({kSubmit,
                         fmt::format("ES, {}", frame.title),
                         variant(frame.workload, "scene").append(kOnEs),
                         {variant(frame.workload, "sdl")},
                         frame.most});
        if (frame.isOneDraw) goals.back().counted.push_back(drawCalls(1));
    }
    for (const std::string& desktop :
         {variant("move", "scene"), variant("eight", "scene"), variant("move", "calls"),
          variant("move", "span"), variant("cubes", "meshes", 0),
          variant("characters", "models", 0)}) {
        goals.push_back({kSubmit,
                         "ES / desktop, " + desktop,
                         std::string(desktop).append(kOnEs),
                         {desktop},
                         1.2});
    }
}

std::vector<Goal> goalsOfOtherPeers() {
    const std::vector<std::string> eightPeers{variant("eight", "copies"), variant("eight", "sdl"),
                                              variant("eight", "sfml")};
    const std::vector<std::string> floor{variant("move", "static")};
    const std::vector<std::string> copies{variant("move", "copies")};
    const std::vector<std::string> sfml{variant("move", "sfml")};
    const std::string cubes = variant("cubes", "meshes", 0);
    const std::vector<std::string> glCubes{variant("cubes", "gl", 0)};
    // clang-format off
    return {
        {kSubmit, "scene / SDL2, a call each", variant("move", "scene"), copies, 0.33},
        {kSubmit, "scene with a custom shader / SDL2, a call each", variant("move", "material"), copies},
        {kSubmit, "still scene / SDL2, a call each", variant("still", "scene"), {variant("still", "copies")}, 0.01},
        {kSubmit, "1% of a scene moving / SDL2, a call each", variant("moveFew", "scene"), {variant("moveFew", "copies")}, 0.05},
        {kSubmit, "SpriteBatch, a call each / SFML", variant("move", "calls"), sfml, 1.0},
        {kSubmit, "SpriteBatch, a span / SFML", variant("move", "span"), sfml, 0.5},
        {kSubmit, "8 textures, scene / best peer", variant("eight", "scene"), eightPeers, 0.05, {drawCalls(2)}},
        {kSubmit, "8 textures, SpriteBatch / best peer", variant("eight", "calls"), eightPeers, 0.05, {drawCalls(2)}},
        {kSubmit, "10,000 cubes / a draw each", cubes, glCubes, 0.25, {drawCalls(1)}},
        {kSubmit, "200 characters of 50 joints / GLM and a draw each", variant("characters", "models", 0), {variant("characters", "glm", 0)}, 0.5, {drawCalls(1)}},
        {kNoRaster, "200 characters of 50 joints / GLM and a draw each", variant("characters", "models", 0), {variant("characters", "glm", 0)}},
        {kSubmit, "1,000 labels change / SFML's text", variant("labels", "label", 1000), {variant("texts", "sfmlText", 1000)}, 0.5, {drawCalls(1)}},
        {kFull, "1,000 labels change / SFML's text", variant("labels", "label", 1000), {variant("texts", "sfmlText", 1000)}},
        {kSubmit, "1,000,000 sprites / 100,000", variant("move", "scene", 1'000'000), {variant("move", "scene")}, 12, {bytesEach(256)}},
        {kSubmit, "a world of 1,000,000 / 10,000, 1,000 in view", variant("wide", "scene", 1'000'000), {variant("narrow", "scene", kFewer)}, 1.5},
        {kSubmit, "all move, kept by y / setLocalZ", variant("byY", "scene"), {variant("sort", "scene")}, 1},
        {kSubmit, "1% move, kept by y / setLocalZ", variant("byYFew", "scene"), {variant("sortFew", "scene")}, 1},
        {kSubmit, "all move, kept by y / SDL2", variant("byY", "scene"), {variant("byY", "sdl")}},
        {kNoRaster, "scene / static buffer", variant("move", "scene"), floor},
        {kNoRaster, "SpriteBatch, a span / static buffer", variant("move", "span"), floor},
        {kNoRaster, "10,000 cubes / a draw each", cubes, glCubes},
        {kFull, "scene / static buffer", variant("move", "scene"), floor, 1.1},
        {kFull, "SpriteBatch, a call each / static buffer", variant("move", "calls"), floor, 1.1},
        {kFull, "8 textures, scene / best peer", variant("eight", "scene"), eightPeers, 0.35},
        {kFull, "8 textures, SpriteBatch / best peer", variant("eight", "calls"), eightPeers, 0.35},
    };
    // clang-format on
}

}  // namespace

std::vector<Goal> allGoals() {
    std::vector<Goal> goals = goalsOfOtherPeers();
    addEsGoals(goals);
    for (const Mode& mode : {kSubmit, kNoRaster, kFull}) {
        for (const int count : {kMany, kFewer}) addGameFrames(mode, count, goals);
    }
    return goals;
}

}  // namespace matc::bench
