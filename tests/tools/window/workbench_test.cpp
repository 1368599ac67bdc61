#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>

#include "common/exit_code.h"
#include "headless/context.h"
#include "image/image.h"
#include "lamp_project.h"
#include "support/fixtures.h"
#include "window/session.h"

namespace matc::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Rgb = std::array<int, 3>;

/// The window without its widgets.
class WorkbenchTest : public testing::Test {
protected:
    void SetUp() override { open(writeLampProject(scratch)); }

    void open(const std::string& url, tool::ValueTexts overrides = {}) {
        session.reset();
        session.emplace(tool::PreviewOptions{.input = url, .overrides = std::move(overrides)},
                        RendererOptions{context.loader()});
    }
    tool::Workbench& bench() { return *session->workbench(); }

    Rgb color() {
        const Pixels pixels = session->exhibit().snapshot(session->view, {2, 2});
        return {pixels.rgba[0], pixels.rgba[1], pixels.rgba[2]};
    }

    tool::Control control(const std::string& label) {
        const tool::PassControls& pass = bench().controls().at(0);
        for (const auto* group :
             {&pass.uniforms, &pass.textures, &pass.standIns, &pass.state, &pass.shader}) {
            const auto found = std::ranges::find(*group, label, &tool::Control::label);
            if (found != group->end()) return *found;
        }
        throw std::out_of_range("no control " + label);
    }

    void set(const std::string& label, const std::string& value) {
        bench().set(control(label), value);
        bench().endGesture();
    }

    void edit(const std::string& name, const std::string& bytes) {
        saveByRenaming(scratch, name, bytes);
        ASSERT_TRUE(session->refresh());
    }

    std::vector<std::string> problems() {
        session->exhibit().finishChecks();
        return rulesAndLines(session->exhibit().diagnostics());
    }

    Scratch scratch;
    tool::HeadlessContext context;
    std::optional<tool::Session> session;
};

TEST_F(WorkbenchTest, RemembersAShadersValuesAndNeverWritesIt) {
    const std::string shader =
        "uniform float u_gain;\nvoid main() { gl_FragColor = vec4(u_gain, 0.0, 0.0, 1.0); }\n";
    scratch.write("game/matc.yaml", "target: cocos3\n");
    scratch.write("game/glow.fsh", shader);
    open(scratch.path("game/glow.fsh"));
    bench().chooseMesh("screen");
    set("u_gain", "1");
    EXPECT_FALSE(session->hasUnsavedChanges());
    EXPECT_EQ(bench().standInsAsCode(), "state->setUniformFloat(\"u_gain\", 1.0f);\n");
    EXPECT_EQ(readFile(scratch.path("game/glow.fsh")), shader);

    open(scratch.path("game/glow.fsh"));
    EXPECT_EQ(color(), (Rgb{255, 0, 0}));
    edit("game/glow.fsh", replaced(shader, "u_gain, 0.0", "0.0, u_gain"));
    EXPECT_EQ(color(), (Rgb{0, 255, 0}));
    edit("game/glow.fsh", replaced(shader, "u_gain, 0.0", "oops, 0.0"));
    EXPECT_TRUE(session->exhibit().isStale());
    EXPECT_EQ(color(), (Rgb{0, 255, 0}));
}

TEST_F(WorkbenchTest, AShadersDefinesAreRememberedAsAStandIn) {
    scratch.write("game/matc.yaml", "target: cocos3\n");
    scratch.write(
        "game/glow.fsh",
        "void main() { gl_FragColor = vec4(1.0);\n#ifdef COLD\ngl_FragColor.r = 0.0;\n#endif\n}\n");
    open(scratch.path("game/glow.fsh"));
    bench().chooseMesh("screen");
    set("defines", control("defines").boxes.at(0).toggled);
    open(scratch.path("game/glow.fsh"));
    EXPECT_EQ(color(), (Rgb{0, 255, 255}));
    EXPECT_TRUE(control("defines").boxes.at(0).isOn);
}

TEST_F(WorkbenchTest, SwitchesToWhatTheEngineDrawsAndKeepsUnsavedValues) {
    const std::string material =
        "material fx\n{\ntechnique\n{\npass\n{\nvertexShader = fx.vert\nfragmentShader = fx.frag\n"
        "u_red = 0\nu_green = 1 // lost\n}\n}\n}\n";
    scratch.write("game/matc.yaml", "target: gameplay\n");
    scratch.write("game/fx.vert",
                  "attribute vec4 a_position;\nvoid main() { gl_Position = a_position; }\n");
    scratch.write("game/fx.frag",
                  "uniform float u_red, u_green, u_opacity;\n"
                  "void main() { gl_FragColor = vec4(u_red, u_green, u_opacity, 1.0); }\n");
    open(scratch.write("game/fx.material", material));
    set("u_red", "1");
    EXPECT_EQ(color(), (Rgb{255, 255, 255}));
    EXPECT_THAT(tool::describeUnsupplied(bench().standIns()), HasSubstr("u_opacity"));
    session->showAsEngine(true);
    EXPECT_EQ(color(), (Rgb{255, 0, 0}));
    EXPECT_TRUE(session->hasUnsavedChanges());

    edit("game/fx.material", replaced(material, "fx.frag", "fx.frag // fatal"));
    EXPECT_TRUE(session->exhibit().diagnostics().at(0).endsGame);
    EXPECT_NE(color(), (Rgb{255, 0, 0}));
    EXPECT_NE(color(), (Rgb{255, 255, 255}));
    session->showAsEngine(false);
    EXPECT_EQ(color(), (Rgb{255, 255, 255}));
}

TEST_F(WorkbenchTest, ReloadsTheMaterialTheShaderItsIncludeAndTheTexture) {
    EXPECT_EQ(color(), (Rgb{0, 255, 0}));
    EXPECT_THAT(problems(), IsEmpty());
    EXPECT_FALSE(session->refresh());
    edit("lamp.material", replaced(kLampMaterial, "0, 1, 0", "0, 0, 1"));
    EXPECT_EQ(color(), (Rgb{0, 0, 255}));
    edit("lamp.frag", replaced(kLampShader, "u_tint *", "u_tint.bgr *"));
    EXPECT_EQ(color(), (Rgb{255, 0, 0}));
    edit("map.png", greyPng(200));
    EXPECT_EQ(color(), (Rgb{200, 0, 0}));
    edit("shade.glsl", "const float kShade = 0.5;\n");
    EXPECT_EQ(color(), (Rgb{100, 0, 0}));
}

TEST_F(WorkbenchTest, ShowsAPhoneBesideTheDesktopThatFollowsEveryChange) {
    edit("lamp.frag",
         replaced(replaced(kLampShader, "u_tint *", "TINT *"), "#version 330 core",
                  "#ifdef GL_ES\n#define TINT u_tint.gbr\n#else\n#define TINT u_tint\n#endif"));
    const auto rightColor = [&] {
        const Pixels pixels = session->exhibit().snapshot(session->view, {4, 2});
        return Rgb{pixels.rgba[8], pixels.rgba[9], pixels.rgba[10]};
    };
    session->exhibit().showAsPhone(true);
    EXPECT_EQ(color(), (Rgb{0, 255, 0}));
    EXPECT_EQ(rightColor(), (Rgb{255, 0, 0}));
    set("u_tint", "0, 0, 1");
    EXPECT_EQ(rightColor(), (Rgb{0, 255, 0}));
    session->exhibit().showAsPhone(false);
    EXPECT_EQ(rightColor(), (Rgb{0, 0, 255}));
}

TEST_F(WorkbenchTest, EveryKindOfBreakKeepsTheLastGoodPicture) {
    const std::vector<std::pair<std::string, std::string>> breaks{
        {"lamp.material", replaced(kLampMaterial, "}", "")},
        {"lamp.material", ""},
        {"lamp.material", replaced(kLampMaterial, "0, 1, 0", "0, 1")},
        {"lamp.frag", replaced(kLampShader, "kShade", "kShadow")},
        {"map.png", "no picture"}};
    for (const auto& [name, bytes] : breaks) {
        const std::string sound = scratch.read(name);
        edit(name, bytes);
        EXPECT_TRUE(bench().isStale() && hasErrors(bench().diagnostics())) << bytes;
        EXPECT_EQ(color(), (Rgb{0, 255, 0})) << bytes;
        edit(name, sound);
        EXPECT_THAT(problems(), IsEmpty()) << bytes;
    }
}

TEST_F(WorkbenchTest, AFileThatWasMissingIsWatchedToo) {
    edit("lamp.material", replaced(kLampMaterial, "map.png", "new.png"));
    EXPECT_THAT(problems(), ElementsAre("missing-file:12"));
    edit("new.png", greyPng(51));
    EXPECT_EQ(color(), (Rgb{0, 51, 0}));
}

TEST_F(WorkbenchTest, ControlsSuitTheTypeAndTheHints) {
    edit("lamp.frag", replaced(replaced(kLampShader, "out vec4",
                                        "uniform bool u_on;\nuniform int u_taps;\nout vec4"),
                               "kShade", "(u_on ? float(u_taps) : 1.0)"));
    EXPECT_EQ(control("u_gain").hint.range, (ValueRange{0.2, 1}));
    EXPECT_EQ(control("u_tint").widget, tool::Widget::Color);
    EXPECT_EQ(control("u_tint").textOf(std::array{0.123456, 1.0, 0.0}), "0.123, 1, 0");
    EXPECT_EQ(control("u_on").widget, tool::Widget::Toggle);
    EXPECT_EQ(control("u_taps").textOf(std::array{6.7}), "7");
    EXPECT_EQ(control("u_map").image, scratch.path("map.png"));
    EXPECT_EQ(control("depthFunc").words.size(), 8U);
}

TEST_F(WorkbenchTest, EveryChoiceOfStateAndSamplingCanBeSaved) {
    std::vector<tool::Control> controls = bench().controls()[0].state;
    std::ranges::copy(control("u_map").parts, std::back_inserter(controls));
    EXPECT_EQ(controls.size(), renderStateKeys().size() + samplerKeys().size() - 1);  // No wrapR.
    for (const tool::Control& one : controls) {
        std::string value = one.widget == tool::Widget::Channels ? "RB" : "3";
        if (!one.words.empty()) value = one.words[one.value == one.words[0] ? 1 : 0];
        EXPECT_NO_THROW(bench().set(one, value)) << one.label;
    }
    EXPECT_EQ(bench().draft().changes().size(), controls.size());
    session->save();
    EXPECT_EQ(control("colorMask").value, "RB");
    EXPECT_FALSE(hasErrors(bench().diagnostics()));
}

TEST_F(WorkbenchTest, UndoAndRedoReachPastASave) {
    bench().set(control("u_gain"), "0.8");
    set("u_gain", "0.4");
    EXPECT_EQ(color(), (Rgb{0, 102, 0}));
    bench().undo();
    EXPECT_FALSE(session->hasUnsavedChanges());
    bench().redo();
    session->save();
    EXPECT_EQ(scratch.read("lamp.material"), replaced(kLampMaterial, "1.00", "0.4"));
    bench().undo();
    EXPECT_EQ(color(), (Rgb{0, 255, 0}));
    EXPECT_TRUE(session->hasUnsavedChanges());
}

TEST_F(WorkbenchTest, StandInsAndTheShapeAreRememberedOutsideTheMaterial) {
    const std::string without = replaced(kLampMaterial, "u_tint = 0, 1, 0", "");
    edit("lamp.material", without);
    ASSERT_EQ(control("u_tint").address.kind, tool::ValueKind::StandIn);
    set("u_tint", "1, 0, 1");
    bench().chooseMesh("screen");
    EXPECT_FALSE(session->hasUnsavedChanges());
    EXPECT_THAT(scratch.read("matc-preview.yaml"), HasSubstr("screen"));

    open(scratch.path("lamp.material"));
    EXPECT_EQ(color(), (Rgb{255, 0, 255}));
    EXPECT_EQ(scratch.read("lamp.material"), without);

    bench().adopt(control("u_tint"));
    session->save();
    EXPECT_THAT(scratch.read("lamp.material"), HasSubstr("\t\t\tu_tint = 1, 0, 1\r\n"));
}

TEST_F(WorkbenchTest, AControlTakesOverFromTheCommandLine) {
    open(scratch.path("lamp.material"), {{"u_gain", "0.2"}});
    EXPECT_EQ(control("u_gain").value, "0.2");
    set("u_gain", "0.4");
    EXPECT_EQ(color(), (Rgb{0, 102, 0}));
}

TEST_F(WorkbenchTest, AnImageIsSavedByThePathThatTheGameUses) {
    session->setImage(control("u_map"), scratch.write("art/dim map.png", greyPng(51)));
    EXPECT_EQ(control("u_map").value, "art/dim map.png");
    EXPECT_EQ(color(), (Rgb{0, 51, 0}));
    const Scratch elsewhere;
    EXPECT_THROW(session->setImage(control("u_map"), elsewhere.write("a.png", greyPng(0))),
                 tool::ToolError);
}

TEST_F(WorkbenchTest, AnImageKeepsOrGetsItsAliasAndAnAliasGoesOnlyWhenAgreed) {
    using Answer = tool::Session::Answer;
    scratch.write("matc.yaml", "roots: [.]\ntarget: gameplay\ndialect: gameplay\n");
    scratch.write("game.config", "aliases\n{\nalso = map.png\ndim = dim.png\nmap = map.png\n}\n");
    const std::string dim = scratch.write("dim.png", greyPng(51));
    const std::string plain = scratch.write("plain.png", greyPng(0));
    open(scratch.write("lamp.material", replaced(kLampMaterial, "map.png", "@map")));

    session->setImage(control("u_map"), scratch.path("map.png"));
    EXPECT_FALSE(session->awaitsAnswer() || session->hasUnsavedChanges());

    session->setImage(control("u_map"), plain);
    EXPECT_THAT(session->aliasWarning(), HasSubstr("'@map'"));
    session->answer(Answer::Cancel);
    EXPECT_EQ(control("u_map").value, "@map");
    session->setImage(control("u_map"), plain);
    session->answer(Answer::Replace);
    EXPECT_EQ(control("u_map").value, "plain.png");

    session->setImage(control("u_map"), dim);
    EXPECT_FALSE(session->awaitsAnswer());
    session->save();
    EXPECT_EQ(scratch.read("lamp.material"), replaced(kLampMaterial, "map.png", "@dim"));
}

TEST_F(WorkbenchTest, AMaterialInsideAnotherBlockIsOpenedAndSavedInPlace) {
    const auto group = [](const std::string& id, const std::string& material) {
        return "group " + id + "\r\n{\r\n" + material + "\r\n}\r\n";
    };
    const std::string blue = replaced(kLampMaterial, "0, 1, 0", "0, 0, 1");
    open(scratch.write("set.material", group("day", kLampMaterial) + group("night", blue)) +
         "#night/lamp");
    EXPECT_EQ(color(), (Rgb{0, 0, 255}));
    EXPECT_THAT(problems(), IsEmpty());
    set("u_gain", "0.4");
    edit("set.material", group("night", blue) + group("day", kLampMaterial));
    session->save();
    EXPECT_EQ(scratch.read("set.material"),
              group("night", replaced(blue, "1.00", "0.4")) + group("day", kLampMaterial));
}

TEST_F(WorkbenchTest, AMaterialThatItsGroupInheritsGetsAnOverride) {
    const std::string day = "group day\r\n{\r\n" + kLampMaterial + "\r\n}\r\n";
    const std::string file = scratch.write("set.material", day + "group night : day\r\n{\r\n}\r\n");
    open(file + "#night/lamp");
    set("u_gain", "0.4");
    session->save();
    EXPECT_TRUE(scratch.read("set.material").starts_with(day));
    open(file + "#night/lamp");
    EXPECT_EQ(color(), (Rgb{0, 102, 0}));
}

TEST_F(WorkbenchTest, APathToATechniqueOpensIt) {
    edit("lamp.material", kLampMaterial + "\nmaterial two : lamp\n{\ntechnique other\n{\n}\n}\n");
    open(scratch.path("lamp.material") + "#two/other");
    EXPECT_EQ(bench().material()->id, "two");
    EXPECT_EQ(bench().material()->techniques.at(bench().setup().technique).id, "other");
}

TEST_F(WorkbenchTest, EachMaterialKeepsItsChangesAndItsWarnings) {
    edit("lamp.material",
         kLampMaterial + "\nmaterial red : lamp\n{\nrenderState { blnd = true }\n}\n");
    EXPECT_THAT(problems(), IsEmpty());
    bench().selectMaterial(1);
    EXPECT_THAT(problems(), ElementsAre("unknown-key:18"));
    EXPECT_TRUE(bench().isInherited(control("u_tint")));
    set("u_tint", "1, 0, 0");
    EXPECT_EQ(color(), (Rgb{255, 0, 0}));
    bench().selectMaterial(0);
    EXPECT_EQ(color(), (Rgb{0, 255, 0}));
    bench().undo();
    EXPECT_EQ(bench().material()->id, "red");
}

TEST_F(WorkbenchTest, AnotherTargetKeepsTheChangesAndBringsItsWarnings) {
    set("u_gain", "0.4");
    edit("matc.yaml", "roots: [.]\ntarget: gameplay\n");
    EXPECT_EQ(color(), (Rgb{0, 102, 0}));
    EXPECT_THAT(problems(), testing::Not(IsEmpty()));
}

TEST_F(WorkbenchTest, OpeningAnotherFileWaitsForAnAnswer) {
    using Answer = tool::Session::Answer;
    const std::string other =
        scratch.write("other.material", replaced(kLampMaterial, "0, 1, 0", "1, 1, 0"));
    set("u_gain", "0.4");
    session->accept(other);
    session->answer(Answer::Cancel);
    EXPECT_EQ(color(), (Rgb{0, 102, 0}));

    session->accept(other);
    saveByRenaming(scratch, "lamp.material", replaced(kLampMaterial, "1.00", "0.9"));
    EXPECT_THROW(session->answer(Answer::Save), tool::ToolError);
    ASSERT_TRUE(session->awaitsAnswer());
    session->answer(Answer::SaveCopy);
    EXPECT_EQ(scratch.read("lamp.unsaved.material"), replaced(kLampMaterial, "1.00", "0.4"));
    EXPECT_EQ(color(), (Rgb{255, 255, 0}));
}

TEST_F(WorkbenchTest, ADroppedModelBecomesTheShapeUnlessItIsDamaged) {
    session->accept(scratch.write("wedge.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
    EXPECT_EQ(bench().preview().mesh(), scratch.path("wedge.obj"));
    EXPECT_THROW(session->accept(scratch.write("torn.gpb", "GPB")), tool::ToolError);
    EXPECT_THROW(session->accept(scratch.write("notes.txt", "")), tool::ToolError);
    EXPECT_EQ(bench().preview().mesh(), scratch.path("wedge.obj"));
}

TEST_F(WorkbenchTest, ASceneIsShownAndReloaded) {
    open(scratch.write("scene.yaml", "size: [2, 2]\nclearColor: [1, 0, 0, 1]\nnodes: []\n"));
    EXPECT_EQ(color(), (Rgb{255, 0, 0}));
    EXPECT_FALSE(session->exhibit().isAnimated());
    edit("scene.yaml", "size: [2, 2]\nclearColor: [0, 0, 1, 1]\nnodes: []\n");
    EXPECT_EQ(color(), (Rgb{0, 0, 255}));
}

TEST_F(WorkbenchTest, ASceneFollowsItsSheetAndKeepsTheLastGoodOne) {
    const auto sheetAt = [](const std::string& x) {
        return R"({"frames": {"run": {"frame": {"x": )" + x + R"(, "y": 0, "w": 1, "h": 1}}}})";
    };
    scratch.write("hero.png", encodePng({2, 1, {255, 0, 0, 255, 0, 0, 255, 255}}));
    scratch.write("hero.json", sheetAt("0"));
    open(scratch.write("scene.yaml",
                       "size: [2, 2]\nsheets: [{file: hero.json, filter: nearest}]\n"
                       "nodes: [{type: sprite, frame: run, scale: 9}]\n"));
    EXPECT_EQ(color(), (Rgb{255, 0, 0}));
    edit("hero.json", sheetAt(""));
    EXPECT_EQ(color(), (Rgb{255, 0, 0}));
    ASSERT_EQ(session->exhibit().diagnostics().size(), 1U);
    EXPECT_EQ(session->exhibit().diagnostics()[0].rule, "invalid-sprite-sheet");
    edit("hero.json", sheetAt("1"));
    EXPECT_EQ(color(), (Rgb{0, 0, 255}));
    EXPECT_TRUE(session->exhibit().diagnostics().empty());
}

}  // namespace
}  // namespace matc::test
