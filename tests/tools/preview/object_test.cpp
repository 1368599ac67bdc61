// A material's own object. The bundles' nodes are squares that face +z.
#include "preview_fixture.h"
#include "scene_file/level_samples.h"

namespace matc::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class OwnObject : public PreviewFixture {
protected:
    static constexpr Rgba kEmpty{0, 0, 0, 255};
    static constexpr const char* kTriangle = "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n";

    /// From the front. Returns what is said of the picture.
    std::string draw(std::vector<std::string> arguments) const {
        arguments.insert(arguments.end(), {"--yaw", "0", "--pitch", "0", "-o", "out.png"});
        const RunResult result = preview(std::move(arguments));
        EXPECT_THAT(result, ExitsWith(0, ""));
        return result.err;
    }

    /// In the middle row.
    [[nodiscard]] Rgba at(int x, const std::string& file = "out.png") const {
        return pixelAt(readImage(scratch.path(file)), x, 20);
    }

    void writeLevel(const std::vector<BundleNode>& nodes, const std::string& blocks) const {
        scratch.write("res/town.gpb", bundleOfNodes(nodes));
        scratch.write("res/town.scene", levelBlock("scene", "path = res/town.gpb\n" + blocks));
    }

    /// The joint goes one unit along x in a second.
    void writeSkinned() const {
        scratch.write(
            "res/boy.gpb",
            bundleOfNodes({{.id = "boy", .materials = {"skin", "skin"}, .joints = {"joint"}},
                           {.id = "joint", .hasModel = false}},
                          "joint"));
        scratch.write("res/flat.vert",
                      "uniform mat4 u_wvp; attribute vec4 a_position;\n"
                      "#ifdef SKIN\nuniform vec4 u_matrixPalette[3];\n#endif\n"
                      "void main() { vec4 p = a_position;\n"
                      "#ifdef SKIN\np.x = dot(u_matrixPalette[0], p);\n#endif\n"
                      "gl_Position = u_wvp * p; }\n");
        scratch.write("res/boy.material",
                      material("skin", technique("",
                                                 "u_tint = 1, 0, 0, 1\ndefines = SKIN\n"
                                                 "u_matrixPalette = MATRIX_PALETTE")));
    }
};

TEST_F(OwnObject, IsThePartsThatALevelPutsItOn) {
    writeLevel({{.id = "sign", .position = {500, 0, 0}}, {.id = "other"}},
               levelBlock("node sign", "material[0] = res/red.material"));
    EXPECT_THAT(draw({"res/red.material"}),
                HasSubstr("object: town.scene#sign, since the level puts it there"));
    // Half a square, of 1 by 2, has a radius of 1.118. So it is 14.7 pixels wide.
    EXPECT_EQ(at(11), kEmpty);
    EXPECT_EQ(at(14), kRed);
    EXPECT_EQ(at(25), kRed);
    EXPECT_EQ(at(28), kEmpty);

    EXPECT_THAT(draw({"res/red.material", "--mesh", "torus"}), HasSubstr("on the torus"));
    scratch.write("matc-preview.yaml", "res/red.material#red:\n  mesh: res/town.scene#other\n");
    EXPECT_THAT(draw({"res/red.material"}), HasSubstr("on res/town.scene#other"));
    EXPECT_EQ(at(10), kRed);
}

TEST_F(OwnObject, IsOneOfManyCopiesThatLieFarApart) {
    writeLevel({{.id = "tree1", .position = {-90, 0, 0}}, {.id = "tree2", .position = {90, 0, 0}}},
               levelBlock("node trees", "url = tree*\nmaterial = res/red.material"));
    EXPECT_THAT(draw({"res/red.material"}), HasSubstr("on res/town.scene"));
    EXPECT_EQ(at(10), kRed);
    EXPECT_EQ(at(30), kRed);
}

TEST_F(OwnObject, IsSeenFromTheSideThatItFaces) {
    scratch.write("res/red.material",
                  material("red", technique("", "u_tint = 1, 0, 0, 1\n" +
                                                    levelBlock("renderState", "cullFace = true"))));
    writeLevel({{.id = "wall"}},
               levelBlock("node wall", "material = res/red.material\nrotate = 0, 1, 0, 180"));
    EXPECT_THAT(draw({"res/red.material"}), HasSubstr("on res/town.scene"));
    EXPECT_EQ(at(20), kRed);
}

TEST_F(OwnObject, IsThatOfAnHeirOrOfABase) {
    scratch.write("res/red.material", material("base", technique("", "u_tint = 1, 0, 0, 1")) +
                                          material("worn : base", "") + material("new : worn", ""));
    writeLevel({{.id = "sign"}}, levelBlock("node sign", "material = res/red.material#worn"));
    EXPECT_THAT(draw({"res/red.material#base"}), HasSubstr("since its heir 'worn' is there"));
    EXPECT_THAT(draw({"res/red.material#new"}), HasSubstr("since its base 'worn' is there"));
}

TEST_F(OwnObject, IsAModelThatNamesItOrHasItsName) {
    scratch.write("res/models/Red.obj", kTriangle);
    EXPECT_THAT(draw({"res/red.material"}), HasSubstr("Red.obj, since it has the same name"));
    scratch.write("res/car.gpb",
                  bundleOfNodes({{.id = "body"}, {.id = "door", .materials = {"blue", "red"}}}));
    EXPECT_THAT(draw({"res/red.material"}), HasSubstr("car.gpb#door, since the model names it"));
}

TEST_F(OwnObject, IsFoundUnderTheRootOfAGameThatNothingMarks) {
    std::filesystem::remove(scratch.path("game.config"));
    scratch.write("res/models/red.obj", kTriangle);
    EXPECT_THAT(draw({"res/red.material"}), HasSubstr("on res/models/red.obj"));
}

TEST_F(OwnObject, NeverCostsThePicture) {
    scratch.write("res/red.gpb", "no bundle");
    scratch.write("res/town.scene", "scene\n{\npath = res/red.gpb\n");
    const std::string said = draw({"res/red.material"});
    EXPECT_THAT(said, HasSubstr("on the sphere"));
    EXPECT_THAT(said, Not(HasSubstr("red.gpb")));
}

TEST_F(OwnObject, IsTheNodeThatTheCodeFinds) {
    scratch.write("res/yard.gpb", bundleOfNodes({{.id = "gate"}, {.id = "fence"}}));
    scratch.write("src/Game.cpp", R"(
void Game::load() { _scene = Scene::load("res/yard.gpb"); }
void Game::paint() {
    Node* node = _scene->findNode("fence");
    Model* model = dynamic_cast<Model*>(node->getDrawable());
    model->setMaterial("res/red.material#red", 1);
})");
    EXPECT_THAT(draw({"res/red.material"}),
                HasSubstr("yard.gpb#fence, since the call at Game.cpp:6 puts it there"));
    EXPECT_EQ(at(11), kEmpty);
    EXPECT_EQ(at(14), kRed);
}

TEST_F(OwnObject, IsTheMeshOrTheSpriteThatTheCodeGivesAProgram) {
    std::filesystem::remove(scratch.path("game.config"));
    scratch.write("matc.yaml", "target: cocos3\nroots: [res]\n");
    const std::string fragment =
        "varying vec2 v_texCoord; void main() { gl_FragColor = texture2D(CC_Texture0, "
        "v_texCoord); }";
    scratch.write("res/a.fsh", fragment);
    scratch.write("res/b.fsh", fragment);
    scratch.write(
        "res/b.vsh",
        "attribute vec4 a_position; attribute vec2 a_texCoord; varying vec2 v_texCoord;\n"
        "void main() { gl_Position = CC_MVPMatrix * a_position; v_texCoord = a_texCoord; }");
    scratch.write("res/hero.png", encodePng({1, 1, {0, 255, 0, 255}}));
    scratch.write("res/hull.png", encodePng({1, 1, {0, 0, 255, 255}}));
    scratch.write("res/ship.obj", kTriangle);
    scratch.write("src/main.lua", R"(
local function shade(node, vertex, fragment)
    node:setGLProgram(cc.GLProgram:createWithFilenames(vertex, fragment))
end
shade(cc.Sprite:create("hero.png"), "b.vsh", "a.fsh")
shade(cc.Sprite3D:create("ship.obj", "hull.png"), "b.vsh", "b.fsh")
)");
    EXPECT_THAT(draw({"res/a.fsh"}), HasSubstr("on the sprite"));
    EXPECT_EQ(at(20), kGreen);
    EXPECT_THAT(draw({"res/b.fsh"}), HasSubstr("on res/ship.obj"));
    EXPECT_EQ(at(20), kBlue);

    scratch.write("src/main.lua", "");
    scratch.write("src/Glow.cpp", R"(
bool Glow::init() { setGLProgram(GLProgram::createWithFilenames("b.vsh", "a.fsh")); return true; }
void Menu::enter() { addChild(Glow::create("hull.png")); })");
    EXPECT_THAT(draw({"res/a.fsh"}), HasSubstr("hull.png, since the call at Glow.cpp:2 puts"));
}

TEST_F(OwnObject, IsATerrainWithItsLayers) {
    scratch.write("res/h.raw", std::string("\0\0\0\0\xFF\0\0\0\0", 9));
    scratch.write("res/grass.png", encodePng({1, 1, {0, 255, 0, 255}}));
    scratch.write("res/land.frag",
                  "uniform sampler2D u_layers[SAMPLER_COUNT]; void main() { gl_FragColor = "
                  "texture2D(u_layers[TEXTURE_INDEX_0], vec2(0.5)) * float(LAYER_COUNT); }");
    scratch.write(
        "res/land.material",
        material("land", technique("", "u_layers = TERRAIN_LAYER_MAPS", "res/land.frag")));
    scratch.write(
        "res/hill.terrain",
        levelBlock("terrain",
                   "material = res/land.material\nsize = 30, 3, 30\n" +
                       levelBlock("heightmap", "path = res/h.raw\nsize = 3, 3") +
                       levelBlock("layer", levelBlock("texture", "path = res/grass.png"))));
    EXPECT_THAT(draw({"res/land.material"}), HasSubstr("on res/hill.terrain"));
    EXPECT_EQ(at(20), kGreen);
}

TEST_F(OwnObject, PlaysAClipWhetherOrNotTheShaderSkins) {
    writeSkinned();
    for (std::vector<std::string> call :
         {std::vector<std::string>{"res/boy.material"},
          {"res/red.material", "--mesh", "res/boy.gpb#boy", "--clip", "all"}}) {
        // The square goes from x = 0 to 2.5, and the frame is 6.2 wide about x = 1.3.
        call.insert(call.end(), {"--time", "0"});
        EXPECT_THAT(draw(call), HasSubstr("clip: all"));
        EXPECT_EQ(at(12), kRed);
        EXPECT_EQ(at(28), kEmpty);
        call.back() = "2.5";
        draw(call);
        EXPECT_EQ(at(12), kEmpty);
        EXPECT_EQ(at(28), kRed);
    }
}

TEST_F(OwnObject, RefusesANodeOrAClipThatIsNotThere) {
    writeSkinned();
    EXPECT_THAT(preview({"res/red.material", "--mesh", "res/boy.gpb#boi", "-o", "a.png"}),
                ExitsWith(1, "did you mean 'boy'?"));
    EXPECT_THAT(preview({"res/boy.material", "--clip", "dancing", "-o", "a.png"}),
                ExitsWith(1, "there is no clip 'dancing'"));
    EXPECT_THAT(preview({"res/red.material", "--clip", "all", "-o", "a.png"}),
                ExitsWith(2, "nothing that has clips"));
    EXPECT_FALSE(exists("a.png"));
}

TEST_F(OwnObject, IsNotBurntWhiteByStandInLights) {
    for (const char* sum : {"8.0 * u_ambientColor", "u_ambientColor + 2.0 * u_lightColor",
                            "2.0 * texture2D(u_lightmap, vec2(0.5)).rgb"}) {
        scratch.write("res/flat.frag",
                      fmt::format("uniform vec3 u_ambientColor, u_lightColor; uniform sampler2D "
                                  "u_lightmap; void main() {{ gl_FragColor = vec4({}, 1.0); }}",
                                  sum));
        scratch.write("res/red.material", material("red", technique("", "")));
        EXPECT_THAT(draw({"res/red.material"}), HasSubstr("exposure: "));
        EXPECT_THAT(at(20)[1], testing::AllOf(testing::Gt(190), testing::Lt(254))) << sum;
    }
}

}  // namespace
}  // namespace matc::test
