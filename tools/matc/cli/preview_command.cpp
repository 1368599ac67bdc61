#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "base/text.h"
#include "cli/commands.h"
#include "common/exit_code.h"
#include "content/model.h"
#include "material/values.h"
#include "preview/geometries.h"
#include "preview/objects/mesh_files.h"
#include "preview/options.h"
#include "preview/output/destination.h"
#include "preview/output/frames.h"
#include "preview/output/run.h"
#include "preview/views.h"
#include "preview/watched_scene.h"
#include "review/review.h"
#include "window/window.h"

namespace matc::tool {
namespace {

constexpr int kMaxPictureSide = 8192;
constexpr int kMaxFrames = 10'000;

#ifdef __EMSCRIPTEN__
int runPreview(const PreviewOptions& options) {
    if (isSceneOrLevel(options.input)) {
        throw ToolError(
            "under Node, matc has no OpenGL to draw a scene or a level with; install the native "
            "program");
    }
    if (options.live) return runWithoutOpenGl(options);
    throw ToolError(fmt::format(
        "under Node, matc has no OpenGL to draw with; run 'matc preview {} -o page.html --live' "
        "and open that page in a browser, or install the native program for windows and pictures",
        options.input));
}

int runReviewHere(const ReviewOptions& /*options*/) {
    throw ToolError(
        "under Node, matc has no OpenGL to draw a review with; install the native program");
}
#else
int runPreview(const PreviewOptions& options) {
    if (!options.wantsWindow()) return runWithoutWindow(options);
    if (options.frames > 0 || options.sheet) {
        throw ToolError("--frames and --sheet make files; say where with -o");
    }
    return runWindow(options);
}

int runReviewHere(const ReviewOptions& options) { return runReview(options); }
#endif

/// Unlike CLI11's own numbers, it refuses NaN and ignores the locale.
template <class Store>
CLI::Option* addNumber(CLI::App& command, const std::string& name, glm::dvec2 range, Store store,
                       const std::string& help) {
    const auto parse = [=](const std::string& text) {
        const auto number = parseNumber(text);
        if (!number || *number < range.x || *number > range.y) {
            throw CLI::ValidationError(name, fmt::format("{} is not a number from {} to {}",
                                                         quote(text), range.x, range.y));
        }
        store(*number);
    };
    return command.add_option_function<std::string>(name, parse, help);
}

template <class Number>
auto storeIn(Number& field) {
    return [&field](double number) { field = static_cast<Number>(number); };
}

glm::ivec2 parsePictureSize(const std::string& text) {
    const std::string lower = toLower(text);
    const std::vector<std::string_view> sides = split(lower, 'x');
    const auto sideOf = [&](std::string_view side) {
        const double pixels = parseNumber(side).value_or(0);
        if (sides.size() > 2 || pixels < 1 || pixels > kMaxPictureSide ||
            pixels != std::floor(pixels)) {
            throw CLI::ValidationError(
                "--size", fmt::format("{} is not WIDTHxHEIGHT with each from 1 to {}", quote(text),
                                      kMaxPictureSide));
        }
        return static_cast<int>(pixels);
    };
    return {sideOf(sides.empty() ? "" : sides.front()), sideOf(sides.back())};
}

glm::ivec2 parsePixel(const std::string& text) {
    const std::vector<double> place = parseNumbers(text).value_or(std::vector<double>());
    const auto isWhole = [](double number) {
        return number >= 0 && number < kMaxPictureSide && number == std::floor(number);
    };
    if (place.size() != 2 || !isWhole(place[0]) || !isWhole(place[1])) {
        throw CLI::ValidationError("--pixel", fmt::format("{} is not X,Y with each from 0 to {}",
                                                          quote(text), kMaxPictureSide - 1));
    }
    return {place[0], place[1]};
}

void addMaterialOptions(CLI::App& command, PreviewOptions& options) {
    const std::string meshes = fmt::format(
        "{}, {}, {} or FILE[#NODE] of a model or a level ({} .scene .terrain)",
        fmt::join(shapeNames(), ", "), kSpriteMesh, kScreenMesh, fmt::join(modelExtensions(), " "));
    const auto setMesh = [&options, meshes](const std::string& mesh) {
        if (!isBuiltInMesh(mesh) && !splitMeshUrl(mesh)) {
            throw CLI::ValidationError("--mesh", quote(mesh) + " is not " + meshes);
        }
        options.mesh = mesh;
    };
    const auto setValues = [&options](const std::vector<std::string>& settings) {
        for (const std::string_view setting : settings) {
            const std::size_t equals = setting.find('=');
            const std::string name(trim(setting.substr(0, equals)));
            if (equals == std::string_view::npos || name.empty()) {
                throw CLI::ValidationError("--set", quote(setting) + " is not NAME=VALUE");
            }
            options.overrides[name] = trim(setting.substr(equals + 1));
        }
    };
    for (CLI::Option* option : {
             command
                 .add_option_function<std::string>(
                     "--technique",
                     [&options](const std::string& name) { options.technique = name; },
                     "Its id, or its number from 1")
                 ->type_name("NAME"),
             command.add_option_function<std::string>("--mesh", setMesh, meshes)
                 ->type_name("NAME|FILE"),
             command
                 .add_option("--image", options.image, "The picture of the mesh, sprite or screen")
                 ->type_name("FILE"),
             command
                 .add_option("--clip", options.clip,
                             "The animation that a level, a model or a material's mesh plays")
                 ->type_name("NAME"),
             command.add_flag("--as-engine", options.asEngine,
                              "Draw what the target engine will, with its quirks and zero for what "
                              "nothing sets"),
             command
                 .add_option_function<std::vector<std::string>>(
                     "--set", setValues,
                     "Replace a uniform, a sampler's image, a render state or the defines")
                 ->allow_extra_args(false)
                 ->type_name("NAME=VALUE"),
         }) {
        option->group("What is drawn");
    }
}

void addViewOptions(CLI::App& command, PreviewOptions& options) {
    View& view = options.view;
    std::vector<std::pair<std::string, Backdrop>> backdrops;
    backdrops.reserve(kBackdropNames.size());
    for (const std::string_view name : kBackdropNames) {
        backdrops.emplace_back(name, static_cast<Backdrop>(backdrops.size()));
    }
    const std::vector<std::pair<std::string, GlApi>> apis{{"gl", GlApi::Gl}, {"gles", GlApi::Gles}};
    const auto setTime = [&options](double seconds) {
        options.view.seconds = seconds;
        options.timeGiven = true;
    };
    for (CLI::Option* option : {
             command
                 .add_option_function<std::string>(
                     "--size",
                     [&options](const std::string& text) { options.size = parsePictureSize(text); },
                     "Of each picture, in pixels")
                 ->type_name("WxH"),
             addNumber(command, "--time", {-1e9, 1e9}, setTime,
                       "In seconds; 1 for a material, 0 for a scene")
                 ->type_name("S"),
             addChoice(command, "--backdrop", view.backdrop, backdrops,
                       "What is behind the material"),
             addNumber(command, "--yaw", {-360, 360}, storeIn(view.orbit.yaw),
                       "Where the camera stands, around the mesh")
                 ->type_name("DEGREES"),
             addNumber(command, "--pitch", {-89, 89}, storeIn(view.orbit.pitch), "And above it")
                 ->type_name("DEGREES"),
             addNumber(command, "--zoom", {0.01, 100}, storeIn(view.orbit.zoom),
                       "More is closer; 1 fits the mesh")
                 ->type_name("FACTOR"),
             command.add_flag(
                 "--as-phone", options.asPhone,
                 "Beside each picture, a phone's: 16-bit mediump, and OpenGL ES 2's textures"),
             addChoice(command, "--api", options.api, apis, "Draw with OpenGL, or with OpenGL ES"),
             command
                 .add_option_function<std::string>(
                     "--view", [&view](const std::string& name) { chooseView(view, name); },
                     fmt::format("{}, or the name of a varying", fmt::join(kViewModeNames, ", ")))
                 ->type_name("VIEW"),
             command.add_flag_callback(
                 "--mark-nan", [&view] { chooseView(view, "nan"); }, "The same as --view nan"),
             command.add_flag_callback(
                 "--no-batching", [&view] { view.batching = false; },
                 "Draw each pass of each node by itself"),
         }) {
        option->group("How it is seen");
    }
}

CLI::Option* addLevelOption(CLI::App& command, Tolerance& tolerance) {
    return command
        .add_option("--tolerance", tolerance.level,
                    fmt::format("By how much of 255 a channel may differ; {}", tolerance.level))
        ->check(CLI::Range(0, 255).description(""))
        ->type_name("LEVEL");
}

CLI::Option* addShareOption(CLI::App& command, Tolerance& tolerance) {
    return addNumber(
               command, "--max-changed", {0, 100}, storeIn(tolerance.percent),
               fmt::format("How many of the pixels may differ by more; {:g}", tolerance.percent))
        ->type_name("PERCENT");
}

void requireFramesForTheirOptions(const CLI::App& command, const PreviewOptions& options) {
    if (options.frames > 0 || Destination(options.output).isAnimation()) return;
    for (const std::string name : {"--fps", "--turntable", "--sweep"}) {
        if (command.count(name) > 0) throw ToolError(name + " requires --frames, or -o FILE.gif");
    }
}

void addOutputOptions(CLI::App& command, PreviewOptions& options) {
    CLI::Option* frames = command
                              .add_option("--frames", options.frames,
                                          "Write this many numbered pictures, or frames of a GIF")
                              ->check(CLI::Range(1, kMaxFrames).description(""))
                              ->type_name("N");
    CLI::Option* compare =
        command
            .add_option("--compare", options.reference,
                        "Exit with 1 if the look differs from this image, or folder of them")
            ->type_name("REF");
    for (CLI::Option* option : {
             command
                 .add_option("-o,--output", options.output,
                             "A .png picture or sheet, a .gif animation, an .html page, or a "
                             "folder for a picture "
                             "of each technique")
                 ->type_name("OUT"),
             command
                 .add_flag("--live", options.live,
                           "Let the gallery's visitors turn, play and adjust each material")
                 ->excludes("--as-phone"),
             command.add_flag("--sheet", options.sheet,
                              "Show every technique, even of a single material"),
             command
                 .add_option("--stats", options.stats,
                             "Write librender's draw calls and batch breaks as JSON; - prints them")
                 ->type_name("FILE"),
             command
                 .add_option_function<std::vector<std::string>>(
                     "--pixel",
                     [&options](const std::vector<std::string>& places) {
                         std::ranges::transform(places, std::back_inserter(options.pixels),
                                                parsePixel);
                     },
                     "Print a pixel's value, and the passes that wrote it; 0,0 is the top left")
                 ->allow_extra_args(false)
                 ->type_name("X,Y"),
             frames,
             addNumber(command, "--fps", {0.001, 1000}, storeIn(options.framesPerSecond),
                       "Frames to a second; 30")
                 ->type_name("N"),
             command.add_flag("--turntable", options.turntable,
                              "Go once around the mesh during the frames"),
             command
                 .add_option_function<std::string>(
                     "--sweep",
                     [&options](const std::string& text) { options.sweep = parseSweep(text); },
                     "Vary a uniform during the frames, in place of the time")
                 ->type_name("NAME=FROM..TO"),
             compare,
             addLevelOption(command, options.tolerance)->needs(compare),
             addShareOption(command, options.tolerance)->needs(compare),
             command.add_option("--diff", options.difference, "Where the difference image goes")
                 ->type_name("OUT")
                 ->needs(compare),
             command.add_flag("--accept", options.accept, "Make the new look the reference")
                 ->needs(compare),
         }) {
        option->group("Without a window");
    }
}

void addLimitOptions(CLI::App& command, PictureLimits& limits) {
    for (CLI::Option* option : {
             addNumber(command, "--timeout", {0.001, 1e6}, storeIn(limits.seconds),
                       fmt::format("Give up a picture after so many seconds; {:g}", limits.seconds))
                 ->type_name("S"),
             addNumber(command, "--max-memory", {1, 1e6}, storeIn(limits.megabytes),
                       fmt::format("Or when it has taken so much memory; {}", limits.megabytes))
                 ->type_name("MB"),
         }) {
        option->group("Limits");
    }
}

}  // namespace

void addPreviewCommand(Commands& commands) {
    const auto [command, options] = commands.add<PreviewOptions>(
        "preview", "Show a material or a shader in a window, or draw it to an image", runPreview);
    addInput(
        command, "INPUT", options.input,
        "FILE[#ID], stock:NAME, a shader, CODE#NAME, a folder, a scene (.yaml or .json), a level "
        "(.scene or .terrain) or a model")
        ->required();
    addProjectOptions(command, options.project);
    addVertexOption(command, options.project);
    addMaterialOptions(command, options);
    addViewOptions(command, options);
    addOutputOptions(command, options);
    addLimitOptions(command, options.limits);
    command.callback(
        [app = &command, given = &options] { requireFramesForTheirOptions(*app, *given); });
}

void addReviewCommand(Commands& commands) {
    const auto [command, options] = commands.add<ReviewOptions>(
        "review", "Write a page of the materials and shaders that a change has altered",
        runReviewHere);
    PreviewOptions& preview = options.preview;
    addInput(command, "PATH", preview.input,
             "A folder, FILE[#ID] or a shader; by default the working folder");
    command
        .add_option("--against", options.against,
                    "A revision of git, or a folder with the earlier files")
        ->required()
        ->type_name("REVISION|DIR");
    command.add_option("-o,--output", preview.output, "The page")
        ->required()
        ->type_name("FILE.html");
    addLevelOption(command, preview.tolerance);
    addShareOption(command, preview.tolerance);
    addProjectOptions(command, preview.project);
    addVertexOption(command, preview.project);
    addViewOptions(command, preview);
    addLimitOptions(command, preview.limits);
}

}  // namespace matc::tool
