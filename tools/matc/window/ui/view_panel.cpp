#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>

#include "base/paths.h"
#include "content/model.h"
#include "material/dialects.h"
#include "window/editing/save_back.h"
#include "window/ui/context.h"
#include "window/ui/theme.h"
#include "window/ui/widgets.h"

namespace matc::tool {
namespace {

/// In the order of BatchBreak.
constexpr std::array<std::string_view, kBatchBreakCount> kBreakReasons{
    "batching is off", "another mesh",           "another shader", "another pass",
    "other blending",  "another texture",        "other uniforms", "cannot be instanced",
    "a callback",      "a group, clip or filter"};

void drawFileChoice(UiContext& ui) {
    Session& session = ui.session;
    const std::vector<std::string>& files = session.files();
    std::string common = folderOf(session.exhibit().path());
    for (const std::string& file : files) {
        while (!isStockPath(file) && !isInside(file, common) && folderOf(common) != common)
            common = folderOf(common);
    }
    const auto nameOf = [&](const std::string& file) {
        return file.substr(std::min(common.size() + (common.ends_with('/') ? 0 : 1), file.size()));
    };
    std::vector<std::string> names;
    std::ranges::transform(files, std::back_inserter(names), nameOf);
    viewRow("File");
    if (const auto picked = pickOne("##file", nameOf(session.exhibit().path()), names)) {
        ui.later([&session, path = files[*picked]] { session.accept(path); });
    }
    tooltip(session.exhibit().path());
}

void drawTechniqueChoice(UiContext& ui, Workbench& bench) {
    const Material& material = *bench.material();
    std::vector<std::string> names;
    names.reserve(material.techniques.size());
    for (const Technique& technique : material.techniques)
        names.push_back(labelOf(technique.id, "technique", names.size()));
    viewRow("Technique");
    if (const auto picked = pickOne("##technique", names[bench.setup().technique], names)) {
        ui.later([&bench, picked] { bench.selectTechnique(*picked); });
    }
    for (std::size_t pass = 0; pass < bench.controls().size(); ++pass) {
        bool shown = !bench.setup().hiddenPasses.contains(pass);
        viewRow(pass == 0 ? "Passes" : "");
        ImGui::PushID(static_cast<int>(pass));
        if (ImGui::Checkbox(literal(bench.controls()[pass].name).c_str(), &shown)) {
            ui.later([&bench, pass, shown] { bench.showPass(pass, shown); });
        }
        ImGui::PopID();
    }
}

void drawSelection(UiContext& ui, Workbench& bench) {
    const Material& material = *bench.material();
    const std::vector<std::string> names = bench.materialLabels();
    const bool isShader = bench.isShader();
    viewRow(isShader ? "Partner" : "Material");
    const std::string current = names.empty() ? "" : names[bench.materialIndex()];
    if (const auto picked = pickOne("##material", current, names)) {
        ui.later([&bench, picked] { bench.selectMaterial(*picked); });
    }
    if (material.techniques.empty()) return;
    if (!isShader) drawTechniqueChoice(ui, bench);
    viewRow("Engine");
    showText(infoOf(targetOf(bench.assets(), material)).name, kTextColor);
    tooltip(
        "Values are saved in the form that this engine reads, and its limits are warned about.");
}

void drawShapeChoice(UiContext& ui, Workbench& bench) {
    std::vector<std::string> shapes{"automatic"};
    shapes.insert(shapes.end(), shapeNames().begin(), shapeNames().end());
    shapes.insert(shapes.end(), {std::string(kSpriteMesh), std::string(kScreenMesh), "a model…"});
    const Choices& choices = bench.setup().choices;
    viewRow("Shape");
    const auto shape = pickOne("##shape", fileNameOf(bench.preview().mesh()), shapes);
    if (shape == shapes.size() - 1) {
        ui.pickFile("Choose a model", choices.mesh, isModelPath,
                    [&ui](const std::string& path) { ui.session.accept(path); });
    } else if (shape) {
        ui.later([&bench, name = *shape == 0 ? "" : shapes[*shape]] { bench.chooseMesh(name); });
    }

    std::vector<std::string> clips{"automatic"};
    for (const ModelClip& clip : bench.preview().clips()) clips.push_back(clip.name);
    if (clips.size() > 1) {
        viewRow("Clip");
        if (const auto clip =
                pickOne("##clip", choices.clip.empty() ? clips[0] : choices.clip, clips))
            ui.later([&bench, name = *clip == 0 ? "" : clips[*clip]] { bench.chooseClip(name); });
    }

    const std::array<std::string, 2> images{"automatic", "an image…"};
    viewRow("Image");
    const auto image =
        pickOne("##image", choices.image.empty() ? images[0] : fileNameOf(choices.image), images);
    tooltip("The picture of the sprite, the mesh or the screen.");
    if (image == 0U) ui.later([&bench] { bench.chooseImage(""); });
    if (image == 1U) {
        ui.pickFile("Choose an image", choices.image, isImagePath,
                    [&ui](const std::string& path) { ui.session.accept(path); });
    }
}

void drawBackdropChoice(View& view) {
    const std::vector<std::string> names(kBackdropNames.begin(), kBackdropNames.end());
    viewRow("Backdrop");
    if (const auto picked =
            pickOne("##backdrop", names[static_cast<std::size_t>(view.backdrop)], names)) {
        view.backdrop = static_cast<Backdrop>(*picked);
    }
}

void drawLighting(View& view) {
    Lighting& light = view.lighting;
    const auto sliderRow = [](const char* label, float& value, ValueRange range,
                              const char* format) {
        double number = value;
        viewRow(label);
        if (slider(fmt::format("##{}", label).c_str(), number, range, format))
            value = static_cast<float>(number);
    };
    sliderRow("Side", light.azimuth, {-180, 180}, "%.0f°");
    sliderRow("Height", light.elevation, {-90, 90}, "%.0f°");
    sliderRow("Strength", light.intensity, {0, 3}, "%.2f");
    viewRow("Colour");
    ImGui::ColorEdit3("##light", &light.color.x, ImGuiColorEditFlags_DisplayHex);
    viewRow("Ambient");
    ImGui::ColorEdit3("##ambient", &light.ambient.x, ImGuiColorEditFlags_DisplayHex);
    if (button("Reset light", light != Lighting{})) light = {};
}

void drawFlight(UiContext& ui) {
    const View& view = ui.session.view;
    viewRow("Speed");
    constexpr double kSlowest = 0.001;
    double doublings = std::log2(ui.speed / kSlowest);
    if (slider("##speed", doublings, {0, 12}, "%.1f"))
        ui.speed = kSlowest * std::exp2(std::clamp(doublings, -10.0, 20.0));
    tooltip("Of flying. Shift makes it faster.");
    if (button("Own camera", view.flight || view.orbit != Orbit{},
               "C goes back to where it began."))
        ui.session.returnToOwnCamera();
}

void drawClipChoice(UiContext& ui, SceneExhibit& scene) {
    std::vector<std::string> names = scene.clips();
    if (names.empty()) return;
    names.insert(names.begin(), "none");
    const std::string playing = scene.clip();
    viewRow("Clip");
    if (const auto picked = pickOne("##clip", playing.empty() ? names[0] : playing, names)) {
        ui.later([&scene, &view = ui.session.view, name = *picked == 0 ? "" : names[*picked]] {
            scene.chooseClip(name);
            view.seconds = 0;
        });
    }
}

void drawStatistics(UiContext& ui) {
    Session& session = ui.session;
    const Statistics& statistics = session.exhibit().statistics();
    const auto countRow = [](std::string_view label, std::size_t count) {
        showText(label, kDimColor);
        const std::string number = std::to_string(count);
        ImGui::SameLine(ImGui::GetContentRegionMax().x - ImGui::CalcTextSize(number.c_str()).x);
        showText(number, kTextColor);
    };
    countRow("Draw calls", statistics.drawCalls);
    countRow("Vertices", statistics.vertices);
    if (std::ranges::max(statistics.batchBreaks) > 0) showText("Batches broken by", kDimColor);
    ImGui::Indent();
    for (std::size_t reason = 0; reason < kBatchBreakCount; ++reason) {
        if (statistics.batchBreaks[reason] > 0)
            countRow(kBreakReasons[reason], statistics.batchBreaks[reason]);
    }
    ImGui::Unindent();
    ImGui::Checkbox("Batching", &session.view.batching);
    if (bool asEngine = session.asEngine(); ImGui::Checkbox("As engine", &asEngine))
        ui.later([&session, asEngine] { session.showAsEngine(asEngine); });
    tooltip("What the game will draw: its reading of the file, and zero for what nothing sets.");
    ImGui::Checkbox("As phone", &session.asPhone);
    tooltip("Beside the desktop's picture: 16-bit mediump, and OpenGL ES 2's rules for textures.");
    if (const PhoneTwin* phone = session.exhibit().phone(); phone && !phone->hasHalfFloats())
        showWrapped("This driver computes mediump in 32 bits, so lost precision does not show.",
                    kWarningColor);
}

}  // namespace

void viewRow(std::string_view label) {
    beginRow(label, kDimColor, 0.36F);
    ImGui::SetNextItemWidth(-1);
}

void drawViewPanel(UiContext& ui) {
    Workbench* bench = ui.session.workbench();
    View& view = ui.session.view;
    drawFileChoice(ui);
    if (SceneExhibit* scene = ui.session.scene()) {
        drawClipChoice(ui, *scene);
        if (section("Camera")) drawFlight(ui);
        if (scene->isLevel() && section("Stand-in light", false)) {
            showWrapped("For shaders that read a light which the level lacks.", kDimColor);
            drawLighting(view);
            drawBackdropChoice(view);
        }
    } else if (bench->material()) {
        drawSelection(ui, *bench);
        if (section("Shown on")) {
            drawShapeChoice(ui, *bench);
            drawBackdropChoice(view);
        }
        if (section("Light")) {
            drawLighting(view);
            ImGui::SameLine();
            if (button("Reset camera", view.orbit != Orbit{}, "Or double-click the picture."))
                view.orbit = {};
        }
    }
    if (section("Why is it black?")) drawInspection(ui);
    if (section("Drawing")) drawStatistics(ui);
}

}  // namespace matc::tool
