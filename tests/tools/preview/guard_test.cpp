#include "preview_fixture.h"

namespace matc::test {
namespace {

namespace fs = std::filesystem;

class Guarding : public PreviewFixture {
protected:
    Guarding() {
        scratch.write("res/tex/old wood.png", wood);
        scratch.write(
            "res/image.frag",
            "uniform sampler2D u_a; void main() { gl_FragColor = texture2D(u_a, vec2(0.0)); }");
        scratch.write("res/wood.material", textured(kWood));
    }

    static std::string textured(const std::string& path) {
        return material("wood",
                        technique("", "sampler u_a\n{\npath = " + path + "\n}", "res/image.frag"));
    }

    void expectRefused(const std::vector<std::string>& arguments) const {
        SCOPED_TRACE(testing::PrintToString(arguments));
        EXPECT_THAT(preview(arguments), ExitsWith(2, "would write over"));
        EXPECT_TRUE(scratch.read(kWood) == wood);
    }

    static constexpr const char* kWood = "res/tex/old wood.png";
    const std::string wood = encodePng({1, 1, {0, 255, 0, 255}});
};

TEST_F(Guarding, KnowsAnInputByEveryName) {
    fs::create_hard_link(scratch.path(kWood), scratch.path("hard.png"));
    expectRefused({"res/wood.material", "-o", "hard.png"});
    if (onWindows()) return expectRefused({"res/wood.material", "-o", "RES\\Tex\\OLD WOOD.png"});
    fs::create_directory_symlink("res/tex", scratch.path("art"));
    fs::create_symlink(kWood, scratch.path("soft.png"));
    fs::create_symlink("game.config", scratch.path("config.png"));
    for (const char* name :
         {"art/old wood.png", "art/../tex/old wood.png", "soft.png", "config.png"})
        expectRefused({"res/wood.material", "-o", name});
}

TEST_F(Guarding, KnowsTheInputsOfWhatCannotBeDrawnOrRead) {
    scratch.write("res/image.frag", "void mian() {}");
    expectRefused({"res", "-o", kWood});
    scratch.write("game.config", "aliases\n{\nwood = res/TEX/old wood.png\n}\n");
    scratch.write("res/wood.material", "}}\n" + textured("@wood"));
    expectRefused({"res", "-o", kWood});
}

TEST_F(Guarding, KnowsEveryImageOfAModel) {
    scratch.write("res/models/q.obj",
                  "mtllib q.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3\n");
    scratch.write("res/models/q.mtl", "newmtl m\nmap_Bump -bm 2 ../tex/old wood.png\n");
    expectRefused({"res/red.material", "--mesh", "res/models/q.obj", "-o", kWood});
    scratch.write("res/models/q.gltf", R"({"images": [{"uri": "../tex/old%20wood.png"}]})");
    scratch.write("matc-preview.yaml", "res/red.material#red: {mesh: res/models/q.gltf}\n");
    expectRefused({"res/red.material", "-o", kWood});
}

TEST_F(Guarding, FollowsASceneThroughALinkedFolder) {
    if (onWindows()) GTEST_SKIP() << "needs symbolic links";
    scratch.write("res/parts/q.obj",
                  "mtllib ../q.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3\n");
    scratch.write("res/q.mtl", "newmtl m\nmap_Kd ../tex/old wood.png\n");
    scratch.write("res/parts/s.json",
                  R"({"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}},
                      "meta": {"image": "../tex/old wood.png"}})");
    fs::create_directory_symlink("res/parts", scratch.path("parts"));
    scratch.write("s.yaml",
                  "sheets: [parts/s.json]\nnodes: [{type: mesh, mesh: parts/q.obj},\n"
                  "  {type: sprite, frame: a, position: [20, 20], scale: 10}]\n");
    const RunResult run = scratch.matc({"preview", "s.yaml", "--size", "40x40", "-o", "out.png"});
    EXPECT_THAT(run, ExitsWith(0, "wrote"));
    EXPECT_THAT(run.err, testing::Not(testing::HasSubstr("without its image")));
    EXPECT_THAT(scratch.matc({"preview", "s.yaml", "-o", kWood}), ExitsWith(2, "would write over"));
}

TEST_F(Guarding, HoldsForComparisons) {
    expectRefused({"res/wood.material", "--compare", kWood, "--accept"});
    EXPECT_THAT(preview({"res/wood.material", "--compare", kWood, "--diff", "d.png"}),
                ExitsWith(1, "1 changed"));
    scratch.write("ref.png", wood);
    expectRefused({"res/wood.material", "--compare", "ref.png", "--diff", kWood});
    fs::create_hard_link(scratch.path("ref.png"), scratch.path("twin.png"));
    expectRefused({"res/wood.material", "--compare", "ref.png", "-o", "twin.png"});

    // Such a name would be removed as a stale difference image.
    scratch.write("ref.diff.png", wood);
    expectRefused(
        {"res/wood.material", "--set", "u_a=ref.diff.png", "--compare", "ref.png", "--accept"});
    EXPECT_TRUE(exists("ref.diff.png"));
}

TEST_F(Guarding, RefusesBeforeAnythingIsWritten) {
    scratch.write("res/f_0002.png", wood);
    expectRefused(
        {"res/wood.material", "--image", "res/f_0002.png", "--frames", "3", "-o", "res/f.png"});
    EXPECT_FALSE(exists("res/f_0000.png"));

    // The first picture would land on the texture of a material that is drawn later.
    scratch.write("res/red--red--main.png", wood);
    scratch.write("res/wood.material", textured("res/red--red--main.png"));
    expectRefused({"res", "-o", "res/", "--compare", "refs/", "--accept"});
    EXPECT_FALSE(exists("refs"));
    EXPECT_TRUE(scratch.read("res/red--red--main.png") == wood);
}

TEST_F(Guarding, ReplacesWhatOnlyACommentOrAnotherMaterialNames) {
    scratch.write("res/red.material",
                  "// See res/tex/old wood.png\n" + scratch.read("res/red.material"));
    EXPECT_THAT(preview({"res/red.material", "-o", kWood}), ExitsWith(0, "wrote"));
    EXPECT_EQ(middleOf(kWood), kRed);
}

TEST_F(Guarding, StatisticsReplaceOnlyStatistics) {
    const std::string scene = R"({"nodes": [{"type": "sprite", "contentSize": [4, 4]}]})";
    scratch.write("level.json", scene);
    expectRefused({"res/red.material", "--stats", "level.json", "-o", "out.png"});
    EXPECT_EQ(scratch.read("level.json"), scene);
    EXPECT_FALSE(exists("out.png"));
    for (int run = 0; run < 2; ++run)
        EXPECT_THAT(preview({"res/red.material", "--stats", "s.json"}), ExitsWith(0, ""));
}

}  // namespace
}  // namespace matc::test
