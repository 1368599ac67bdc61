#include <gmock/gmock.h>

#include "../../scene_file/level_samples.h"
#include "headless/context.h"
#include "lamp_project.h"
#include "preview/flight.h"
#include "window/session.h"

namespace matc::test {
namespace {

/// Three squares in a row, 3 apart, in a view that is 10 wide: a pixel is a tenth of a unit.
class LevelInWindow : public testing::Test {
protected:
    using Shade = std::array<int, 3>;
    static constexpr glm::ivec2 kSize{100, 100};

    void SetUp() override {
        for (const auto& [name, bytes] : levelFiles()) scratch.write(name, bytes);
        scratch.write("game.config", "");
        scratch.write("three.gpb",
                      bundleOfNodes({{"a", {-3, 0, 0}}, {"b"}, {"c", {3, 0, 0}}}, "b"));
        const std::string lens = levelBlock(
            "camera", "type = ORTHOGRAPHIC\nzoomX = 10\nzoomY = 10\nnearPlane = 1\nfarPlane = 20");
        scratch.write(
            "row.scene",
            levelBlock("scene",
                       "path = three.gpb\nactiveCamera = eye\n" +
                           levelBlock("node eye", lens + "translate = 0, 0, 5") +
                           levelBlock("node a", "material = paint.material#red") +
                           levelBlock("node b", "material = paint.material#green") +
                           levelBlock("node c", flatMaterial("", "u_paint = 0, 0, 1, 1"))));
        open();
    }

    void open() {
        session.reset();
        session.emplace(tool::PreviewOptions{.input = scratch.path("row.scene")},
                        RendererOptions{context.loader()});
    }

    Shade shadeAt(int x) {
        const Pixels pixels = session->exhibit().snapshot(session->view, kSize);
        const std::size_t at = 4 * static_cast<std::size_t>(50 * kSize.x + x);
        return {pixels.rgba[at], pixels.rgba[at + 1], pixels.rgba[at + 2]};
    }

    void click(int x) {
        shadeAt(x);
        session->pick({x, 50});
    }

    void paint(const std::string& color) {
        tool::Workbench& bench = *session->workbench();
        bench.set(tool::Control(bench.controls().at(0).uniforms.at(0)), color);
    }

    Scratch scratch;
    tool::HeadlessContext context;
    std::optional<tool::Session> session;
};

TEST_F(LevelInWindow, AClickedMaterialIsEditedInPlace) {
    const std::string saved = scratch.read("paint.material");
    click(50);
    ASSERT_NE(session->workbench(), nullptr);
    EXPECT_EQ(session->workbench()->material()->id, "green");
    EXPECT_THAT(session->exhibit().probed()->writers.at(0).origin.description,
                testing::EndsWith("material 'green' on node 'b'"));
    paint("1, 1, 0, 1");
    session->scene()->showNumbers(*session->workbench());
    EXPECT_EQ(shadeAt(50), (Shade{255, 255, 0}));
    EXPECT_TRUE(session->settle());
    EXPECT_EQ(shadeAt(50), (Shade{255, 255, 0}));
    EXPECT_EQ(shadeAt(20), (Shade{255, 0, 0}));
    EXPECT_EQ(session->exhibit().probed()->color, glm::u8vec3(255, 255, 0));
    EXPECT_EQ(scratch.read("paint.material"), saved);

    click(20);  // Of the same file, so there is nothing to ask.
    EXPECT_EQ(session->workbench()->material()->id, "red");
    session->save();
    EXPECT_EQ(scratch.read("paint.material"), replaced(saved, "0, 1, 0, 1", "1, 1, 0, 1"));
}

TEST_F(LevelInWindow, AsksBeforeItLeavesADraftAndEditsAMaterialInsideTheLevel) {
    const std::string level = scratch.read("row.scene");
    click(50);
    paint("1, 1, 1, 1");
    session->settle();
    click(80);
    ASSERT_TRUE(session->awaitsAnswer());
    session->answer(tool::Session::Answer::Discard);
    paint("1, 0, 1, 1");
    session->settle();
    EXPECT_EQ(shadeAt(50), (Shade{0, 255, 0}));
    EXPECT_EQ(shadeAt(80), (Shade{255, 0, 255}));
    session->save();
    EXPECT_EQ(scratch.read("row.scene"), replaced(level, "0, 0, 1, 1", "1, 0, 1, 1"));
}

TEST_F(LevelInWindow, ASaveElsewhereShowsBesideTheDraft) {
    click(50);
    paint("1, 1, 1, 1");
    session->settle();
    saveByRenaming(scratch, "paint.material",
                   replaced(scratch.read("paint.material"), "1, 0, 0, 1", "0, 1, 1, 1"));
    ASSERT_TRUE(session->refresh());
    EXPECT_EQ(shadeAt(20), (Shade{0, 255, 255}));
    EXPECT_EQ(shadeAt(50), (Shade{255, 255, 255}));
}

TEST_F(LevelInWindow, RemembersCameraAndLightBesideOlderSettings) {
    scratch.write("matc-preview.yaml", "paint.material#red:\n  mesh: torus\n");
    session->view.flight = tool::Flight{.position = {-3, 0, 5}};
    session->view.lighting.intensity = 0.25F;
    session->settle();
    open();
    EXPECT_EQ(shadeAt(50), (Shade{255, 0, 0}));
    EXPECT_EQ(session->view.lighting.intensity, 0.25F);
    session->returnToOwnCamera();
    session->settle();
    EXPECT_EQ(shadeAt(50), (Shade{0, 255, 0}));
    EXPECT_THAT(scratch.read("matc-preview.yaml"),
                testing::AllOf(testing::HasSubstr("mesh: torus"),
                               testing::Not(testing::HasSubstr("camera"))));
}

TEST_F(LevelInWindow, AChosenClipPlaysInRounds) {
    EXPECT_THAT(session->scene()->clips(), testing::ElementsAre("all"));
    session->scene()->chooseClip("all");
    session->advance(5);  // Of its 4 seconds, in each of which `b` goes one to the right.
    EXPECT_EQ(shadeAt(65), (Shade{0, 255, 0}));
    EXPECT_NE(shadeAt(45), (Shade{0, 255, 0}));
}

TEST_F(LevelInWindow, TheDefinesThatShadersTestAreBoxes) {
    scratch.write("flat.frag",
                  "#ifdef OPENGL_ES\n#endif\n#ifndef GUARD\n#define GUARD\n#endif\n"
                  "#ifndef STEPS\n#define STEPS 2\n#endif\n#if STEPS > 0\n#define OWN\n#endif\n"
                  "void main() {\n#if defined(DIM) && defined OWN\ngl_FragColor = vec4(0.2);\n"
                  "#else\ngl_FragColor = vec4(1.0);\n#endif\n}\n");
    scratch.write("flat.vert",
                  "uniform mat4 u_worldViewProjectionMatrix; attribute vec4 a_position;\n"
                  "void main() { gl_Position = u_worldViewProjectionMatrix * a_position; }\n");
    open();
    click(50);
    const auto defines = [this] { return session->workbench()->controls().at(0).shader.back(); };
    const auto boxes = [&] {
        std::string text;
        for (const tool::DefineBox& box : defines().boxes)
            text += box.name + (box.isOn ? " on: " : " off: ") + box.toggled + "\n";
        return text;
    };
    EXPECT_EQ(boxes(), "DIM off: DIM\nSTEPS on: STEPS 0\n");
    session->workbench()->set(defines(), "DIM");
    session->settle();
    EXPECT_EQ(shadeAt(50), (Shade{51, 51, 51}));
    EXPECT_EQ(boxes(), "DIM on: \nSTEPS on: DIM;STEPS 0\n");
    session->workbench()->set(defines(), "");
    session->settle();
    EXPECT_EQ(shadeAt(50), (Shade{255, 255, 255}));
}

TEST(Flying, StartsWhereTheCameraIs) {
    const Camera lens = Camera::perspective(50, 1.5F, 0.1F, 900);
    for (const Camera& own :
         {lens.lookingAt({3, 4, -5}, {1, 0, 2}), lens.lookingAt({0, 9, 0}, {0, 0, 0}, {1, 0, 0})}) {
        const Camera same = tool::flown(own, tool::flightFrom(own), 40);
        for (int at = 0; at < 16; ++at) {
            EXPECT_NEAR(same.view[at / 4][at % 4], own.view[at / 4][at % 4], 1e-4);
            EXPECT_NEAR(same.projection[at / 4][at % 4], own.projection[at / 4][at % 4], 1e-4);
        }
    }
}

}  // namespace
}  // namespace matc::test
