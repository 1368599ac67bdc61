#include "lsp/features.h"

#include <gmock/gmock.h>

#include "base/paths.h"
#include "lamp_project.h"
#include "lsp/places.h"

namespace matc::test {
namespace {

namespace lsp = tool::lsp;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Not;
using testing::UnorderedElementsAre;

/// In each text, `|` is the cursor.
class LspFeatures : public testing::Test {
protected:
    LspFeatures() { writeLampProject(scratch, "game"); }

    const lsp::Analysis& open(std::string text) {
        if (const std::size_t mark = text.find('|'); mark != std::string::npos) {
            cursor = static_cast<std::uint32_t>(mark);
            text.erase(mark, 1);
        }
        const std::string path = scratch.path("game/lamp.material");
        workspace.put({uriOfPath(path), std::make_shared<SourceFile>(path, text), 1, true});
        return *workspace.analysis(path);
    }

    std::vector<std::string> offered(const std::string& text) {
        const lsp::Analysis& analysis = open(text);
        std::vector<std::string> labels;
        for (const auto& item : lsp::complete(analysis, cursor).items) labels.push_back(item.label);
        return labels;
    }

    std::string hovered(const std::string& text) {
        const lsp::Analysis& analysis = open(text);
        return lsp::hover(analysis, cursor).value_or(lsp::Hover{}).markdown;
    }

    std::string defined(const std::string& text) {
        const lsp::Analysis& analysis = open(text);
        const auto span = lsp::definition(analysis, cursor);
        if (!span) return "nowhere";
        return span->file->name().substr(scratch.path("game/").size()) + ":" +
               std::to_string(span->position().line);
    }

    static std::string inPass(const std::string& lines) {
        return replaced(kLamp, "lamp.frag\n", "lamp.frag\n" + lines + "\n");
    }

    Scratch scratch;
    lsp::Workspace workspace{{}};
    std::uint32_t cursor = 0;
};

TEST_F(LspFeatures, CompletesUniformsOfAShaderThatIsBrokenFromTheStart) {
    const std::string good = scratch.read("game/fx/lamp.frag");
    for (const std::string& broken :
         {replaced(good, "u_glow; }", "u_glow * "), replaced(good, "u_glow;\n", "u_glow\n")}) {
        scratch.write("game/fx/lamp.frag", broken);
        EXPECT_THAT(offered(inPass("|")), AllOf(IsSupersetOf({"u_glow", "u_paint", "u_mvp"}),
                                                Not(Contains("gl_FragColor"))));
        EXPECT_THAT(offered(inPass("sampler |")), IsEmpty());
        EXPECT_THAT(offered(inPass("defines = MAPPED\nsampler |")), ElementsAre("u_map"));
    }
    scratch.write("game/fx/lamp.frag", "#include \"gone.glsl\"\n" + good);
    EXPECT_THAT(offered(inPass("|")), Contains("u_glow"));
    EXPECT_THAT(offered(replaced(inPass("|"), "lamp.vert", "gone.vert")), Contains("u_glow"));
}

TEST_F(LspFeatures, CompletesInAnUnclosedSamplerHoweverItIsIndented) {
    for (const char* lines :
         {"sampler u_map\n{\nwr|", "            sampler u_map\n            {\nwr|",
          "            sampler u_map {\n    path = fx/wood.png\n    |"}) {
        EXPECT_THAT(offered(inPass(lines)), AllOf(Contains("wrapS"), Not(Contains("defines"))))
            << lines;
    }
}

TEST_F(LspFeatures, CompletesWhatEachBlockTakes) {
    EXPECT_THAT(offered("|"), ElementsAre("material"));
    EXPECT_THAT(offered(inPass("|")),
                AllOf(IsSupersetOf({"u_glow", "u_mvp", "defines", "renderState", "sampler"}),
                      Not(Contains("shader")), Not(Contains("u_map"))));
    EXPECT_THAT(offered(inPass("renderState\n{\ndep|\n}")),
                AllOf(Contains("depthTest"), Not(Contains("colorMask"))));
    EXPECT_THAT(offered(inPass("renderState { frontFace = | }")),
                UnorderedElementsAre("CW", "CCW", "${bright}"));
    EXPECT_THAT(offered(inPass("sampler s\n{\nwrapS = C|\n}")),
                UnorderedElementsAre("REPEAT", "CLAMP"));
    EXPECT_THAT(offered(inPass("// u_|")), IsEmpty());
}

TEST_F(LspFeatures, CompletesTheUniformsOfThisPassWithItsDefines) {
    EXPECT_THAT(offered(inPass("sampler |")), IsEmpty());
    EXPECT_THAT(offered(inPass("defines = MAPPED\nsampler |")), ElementsAre("u_map"));
    EXPECT_THAT(offered(kLamp + "material dim : lamp\n{\n    u_|\n}\n"), Contains("u_glow"));
}

TEST_F(LspFeatures, CompletesInABaseWhatItsHeirsDeclare) {
    const std::string text = "material top\n{\n|\n}\nmaterial middle : top\n{\n}\n" +
                             replaced(kLamp, "material lamp", "material lamp : middle");
    EXPECT_THAT(offered(text), Contains("u_glow"));
}

TEST_F(LspFeatures, CompletesInAHalfTypedFile) {
    const std::string text = inPass("            u_g|");
    EXPECT_THAT(offered(text.substr(0, text.find('|') + 1)), Contains("u_glow"));
    EXPECT_THAT(offered(inPass("u_paint =\nrenderState\n{\n    blendSrc = |")),
                Contains("SRC_ALPHA"));
    EXPECT_THAT(offered(kLamp + "material dim : |"), ElementsAre("lamp"));
}

TEST_F(LspFeatures, CompletesValuesThatFit) {
    EXPECT_THAT(offered(inPass("u_mvp = |")),
                AllOf(Contains("WORLD_MATRIX"), Not(Contains("CAMERA_WORLD_POSITION"))));
    EXPECT_THAT(offered(inPass("u_glow = ${|")), Contains("${bright}"));
    EXPECT_THAT(offered(replaced(kLamp, "fx/lamp.vert", "|")), Contains("fx/"));
    EXPECT_THAT(offered(replaced(kLamp, "fx/lamp.vert", "fx/|")), ElementsAre("lamp.vert"));
    EXPECT_THAT(offered(inPass("sampler s\n{\npath = fx/w|\n}")), ElementsAre("wood.png"));
}

TEST_F(LspFeatures, HoverExplainsKeysAndUniforms) {
    EXPECT_THAT(hovered(inPass("renderState\n{\ndepth|Func = LEQUAL\n}")),
                AllOf(HasSubstr("**depthFunc**"), HasSubstr("dialect: `LESS`"),
                      HasSubstr("Effective value: `LEQUAL`")));
    EXPECT_THAT(hovered(replaced(kLamp, "u_paint", "u_pa|int")),
                HasSubstr("`uniform vec4 u_paint` in `lamp.frag`, line 1"));
    EXPECT_THAT(hovered(replaced(kLamp, "= ${bright}", "= ${bri|ght}")), HasSubstr("is `2`"));
}

TEST_F(LspFeatures, HoverSaysWhereAValueComesFrom) {
    EXPECT_THAT(hovered(replaced(inPass("u_glow = 7"), "u_glow", "u_|glow")),
                HasSubstr("Effective value: `7`, from `material lamp`, line 13"));
    EXPECT_THAT(hovered(kLamp + "material dim : lamp\n{\n    u_pa|int = 0, 0, 0, 1\n}\n"),
                HasSubstr("Overrides `1, 0.5, 0, 1`, inherited from `material lamp`, line 5"));
    EXPECT_THAT(hovered(kLamp + "material d|im : lamp\n{\n}\n"),
                HasSubstr("`main/0/vertexShader = fx/lamp.vert`, from `material lamp`, line 11"));
}

TEST_F(LspFeatures, HoverSeesASamplerThroughItsLevels) {
    const std::string text = replaced(inPass("sampler s { wrapS = CLAMP }"), "    technique",
                                      "sampler s { wr|apS = REPEAT }\n    technique");
    EXPECT_THAT(hovered(text), HasSubstr("Effective value: `CLAMP"));
}

TEST_F(LspFeatures, CompletesAxmolsBuildOutputs) {
    scratch.write("game/matc.yaml", "target: axmol\nroots: [.]\n");
    EXPECT_THAT(offered("material m { technique { pass { shader {\nfragmentShader = |\n} } } }"),
                ElementsAre("custom/lamp_fs"));
}

TEST_F(LspFeatures, HoverKeepsTheUsersTextAsText) {
    EXPECT_THAT(hovered("${v} = `[a](b)\nmaterial m\n{\nu = ${|v}\n}\n"),
                HasSubstr("`` `[a](b) ``"));
}

TEST_F(LspFeatures, FindsDefinitions) {
    EXPECT_EQ(defined(kLamp + "material dim : la|mp\n{\n}\n"), "lamp.material:2");
    EXPECT_EQ(defined(replaced(kLamp, "= ${bright}", "= ${|bright}")), "lamp.material:1");
    EXPECT_EQ(defined(replaced(kLamp, "lamp.vert", "la|mp.vert")), "fx/lamp.vert:1");
    EXPECT_EQ(defined(inPass("sampler s\n{\npath = fx/w|ood.png\n}")), "fx/wood.png:1");
    EXPECT_EQ(defined(replaced(kLamp, "u_glow", "u_gl|ow")), "fx/lamp.frag:2");
    EXPECT_EQ(defined(inPass("defines = MAPPED\nsampler u_m|ap\n{\n}")), "fx/lamp.frag:4");
    EXPECT_EQ(defined(inPass("u_no|ne = 1")), "nowhere");
}

TEST_F(LspFeatures, OutlinesBlocksAndVariables) {
    const auto symbols = lsp::outline(open(kLamp));
    ASSERT_EQ(symbols.size(), 2U);
    EXPECT_EQ(symbols[0].name, "${bright}");
    EXPECT_EQ(symbols[1].name, "lamp");
    EXPECT_EQ(symbols[1].children.at(0).children.at(0).name, "0");
}

TEST_F(LspFeatures, ShowsColoursAndWritesThemBackInTheirForm) {
    std::vector<lsp::Rgba> colors;
    for (const auto& swatch :
         lsp::swatches(open(inPass("u_axis = 0, 1, 0\nu_rimColor = 0, 0, 1\nu_x = #ff000000"))))
        colors.push_back(swatch.color);
    EXPECT_THAT(colors,
                ElementsAre(lsp::Rgba{1, 0.5, 0, 1}, lsp::Rgba{0, 0, 1, 1}, lsp::Rgba{1, 0, 0, 0}));
    EXPECT_EQ(lsp::spellColor({1, 0.2, 0, 0.5}, "0, 0, 1"), "1, 0.2, 0");
    EXPECT_EQ(lsp::spellColor({1, 0.2, 0, 1}, "#00000000"), "#ff3300ff");
}

TEST_F(LspFeatures, ShowsAColourWhereverTheWindowReadsItsHint) {
    scratch.write("game/fx/lamp.frag",
                  "// @color\nuniform vec4 u_paint;\nuniform vec3 u_axis, u_sky;\n"
                  "void main() { gl_FragColor = u_paint; }\n");
    std::vector<lsp::Rgba> colors;
    for (const auto& swatch :
         lsp::swatches(open(inPass("u_axis = 0, 1, 0\n// @color\nu_sky = 0, 0, 1"))))
        colors.push_back(swatch.color);
    EXPECT_THAT(colors, ElementsAre(lsp::Rgba{1, 0.5, 0, 1}, lsp::Rgba{0, 0, 1, 1}));
}

TEST_F(LspFeatures, NamesTheMaterialUnderTheCursor) {
    const lsp::Analysis& analysis = open(kLamp + "material d|im : lamp\n{\n}\n");
    EXPECT_EQ(lsp::previewTarget(analysis, cursor).input, scratch.path("game/lamp.material#dim"));
    EXPECT_EQ(lsp::previewTarget(analysis, kLamp.find("vertexShader")).technique, "main");
}

TEST_F(LspFeatures, AnswersWithinTheTextAtEachStageOfTyping) {
    const std::string whole =
        inPass("sampler s { path = fx/wood.png /* 木 */ }") + "material b : lamp {}";
    for (std::uint32_t length = 0; length <= whole.size(); ++length) {
        const lsp::Analysis& analysis = open(whole.substr(0, length));
        const Range range = lsp::complete(analysis, length).replaced;
        ASSERT_TRUE(range.begin <= range.end && range.end <= length) << length;
        ASSERT_LE(lsp::hover(analysis, length).value_or(lsp::Hover{}).range.end, length);
        for (const auto& symbol : lsp::outline(analysis))
            ASSERT_LE(symbol.head.end, symbol.extent.end);
    }
}

TEST(LspPlaces, CountUtf16Units) {
    const SourceFile file("a", "\xEF\xBB\xBF水😀x\r\ny");
    EXPECT_EQ(lsp::positionOf(file, 10), (lsp::TextPosition{0, 3}));
    EXPECT_EQ(lsp::offsetOf(file, {0, 3}), 10U);
    EXPECT_EQ(lsp::offsetOf(file, {0, 99}), 11U);
    EXPECT_EQ(lsp::offsetOf(file, {1, 0}), 13U);
    EXPECT_EQ(lsp::offsetOf(file, {99, 0}), 14U);
}

TEST(LspPlaces, PercentEncodeUris) {
    EXPECT_EQ(uriOfPath("/a b/水#%.material"), "file:///a%20b/%E6%B0%B4%23%25.material");
    EXPECT_EQ(lsp::pathOfUri("file:///a%20b/%e6%b0%b4"), "/a b/水");
    EXPECT_EQ(lsp::pathOfUri("file:///c%3A/game/a"), "C:/game/a");
    EXPECT_EQ(lsp::pathOfUri("file://C:/game/a"), "C:/game/a");
    EXPECT_EQ(lsp::pathOfUri("untitled:Untitled-1"), std::nullopt);
}

}  // namespace
}  // namespace matc::test
