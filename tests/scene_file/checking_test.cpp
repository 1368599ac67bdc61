#include <gmock/gmock.h>

#include "image/image.h"
#include "scene_file/node_census.h"
#include "scenes/scene_file.h"
#include "support/fixtures.h"
#include "support/places.h"
#include "support/scratch.h"
#include "validate/scene_check.h"

namespace matc::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Diagnostics checkScene(const std::string& text) {
    static const std::string font = diskFiles()->read(MATC_FONT_FILE, 1 << 24).value();
    const FileMap files{
        {"levels/one.yaml", text},
        {"levels/wall.png", encodePng({1, 1, {9, 9, 9, 255}})},
        {"levels/pointer.png", "version https://git-lfs.github.com/spec/v1\n"},
        {"levels/empty.obj", "# nothing\n"},
        {"levels/bare.obj", "mtllib bare.mtl\nv 0 0 0 # x, y\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"},
        {"levels/bare.mtl", "newmtl m\nmap_Kd gone.png\n"},
        {"levels/comma.obj", "# a, b\nv 0 0 0\nv 1,5 0 0\nv 0 1 0\nf 1 2 3\n"},
        {"levels/a.ttf", font},
        {"levels/a.fnt",
         "common lineHeight=1\npage id=0 file=wall.png\nchar id=97 width=1 height=1"},
        {"levels/polygon.json",
         R"({"frames": {"p": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1},
             "vertices": [[0, 0], [1, 0], [0, 1]], "verticesUV": [[0, 0], [1, 0], [0, 1]],
             "triangles": [[0, 1, 2]]}},
             "meta": {"image": "wall.png", "size": {"w": 1, "h": 1}}})"},
        {"levels/sharp.fs", "module Sharp\n"},
        {"shared.png", encodePng({1, 1, {9, 9, 9, 255}})},
        {"fog.frag",
         "struct Fog { vec4 c; };\nuniform Fog u_fog;\nvoid main() { gl_FragColor = u_fog.c; }\n"},
        {"fog.material",
         "material m {\ntechnique {\npass {\nvertexShader = stock:shaders/unlit.vert\n"
         "fragmentShader = fog.frag\n}\n}\n}\n"},
        {"wrong.frag", "#version 330 core\nout vec4 c;\nvoid main() { c = missing; }\n"},
        {"wrong.material",
         "material m {\ntechnique {\npass {\nvertexShader = stock:shaders/unlit.vert\n"
         "fragmentShader = wrong.frag\n}\n}\n}\n"}};
    return tool::checkSceneFile(assetsOf(files), "levels/one.yaml");
}

/// The diagnostics of a scene with this one node, on line 2.
std::string checkNode(const std::string& keys) {
    return describe(checkScene("nodes:\n  - {" + keys + "}"));
}

TEST(SceneChecking, PathsAreBesideTheSceneOrUnderARoot) {
    EXPECT_EQ(describe(checkScene("textures: {a: wall.png, b: {file: shared.png}}\nnodes: []")),
              "");
}

TEST(SceneChecking, TheReferenceAndTheManualsScenesAreClean) {
    for (const char* path :
         {"tests/reference/data/frames/material_sprite.json",
          "tests/reference/data/frames/material_two_pass.json",
          "tests/reference/data/frames/draw_node.json", "docs/examples/res/still_life.yaml"}) {
        EXPECT_EQ(describe(tool::checkSceneFile(Assets(), sourcePath(path))), "");
    }
}

TEST(SceneChecking, ALabelNeedsAFontThatHasItsText) {
    EXPECT_EQ(
        checkNode("type: label, font: a.fnt, text: a a, fontSize: 9, width: 20, align: right"), "");
    EXPECT_THAT(rulesAndLines(checkScene(R"(nodes:
  - {type: label, text: a}
  - {type: label, text: a, font: gone.ttf}
  - {type: label, text: a, font: a.fnt, fallbacks: [wall.png]}
  - {type: label, text: ab, font: a.fnt}
  - {type: label, text: b, font: a.fnt, fontSize: -1}
  - {type: label, text: a, font: a.fnt, distanceField: true})")),
                ElementsAre("invalid-scene:2", "missing-file:3", "bad-font:4", "missing-glyph:5",
                            "invalid-scene:6", "bad-font:7"));
}

TEST(SceneChecking, AMaterialMustSuitItsLabelOrPolygon) {
    const auto onLabel = [](const std::string& keys) {
        return checkNode("type: label, text: a, font: a.ttf, " + keys);
    };
    EXPECT_EQ(onLabel("material: stock:text-outline, distanceField: true"), "");
    EXPECT_EQ(onLabel("material: stock:flash, filters: [stock:glow]"), "");
    EXPECT_EQ(onLabel("material: fog.frag, distanceField: true"), "");
    EXPECT_THAT(onLabel("material: stock:text-shadow"), HasSubstr("needs a distance field"));
    EXPECT_THAT(onLabel("material: stock:flash, distanceField: true"), HasSubstr("blurred"));
    EXPECT_THAT(onLabel("material: stock:outline"), HasSubstr("no room"));
    EXPECT_THAT(rulesAndLines(checkScene(R"(sheets: [polygon.json]
nodes:
  - {type: sprite, frame: p, material: stock:flash}
  - {type: sprite, frame: p, material: stock:glow}
  - {type: sprite, texture: wall.png, material: stock:glow})")),
                ElementsAre("ignored-scene-key:4"));
}

TEST(SceneChecking, EveryMistakeIsReportedAtItsLine) {
    EXPECT_THAT(
        rulesAndLines(checkScene(R"(size: [0, 10]
title: mine
textures:
  gone: gone.png
nodes:
  - type: sprite
    texture: gone
    position: [1, x]
    children:
      - opacity: 300
        opacity: 1
  - type: mesh
    mesh: cube
    material: gone.material
)")),
        ElementsAre("invalid-scene:1", "ignored-scene-key:2", "missing-file:4", "invalid-scene:8",
                    "invalid-scene:10", "ignored-scene-key:11", "missing-file:14"));
}

TEST(SceneChecking, AMessageNamesItsCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"type: sprit", "'type' cannot be 'sprit'"},
        {"type: sprite, texture: wal", "'wal' is not one of the scene's 'textures'"},
        {"type: sprite, texture: pointer.png",
         "one.yaml:2:29: error: in 'pointer.png': cannot read the image: it is a Git LFS"},
        {"clipTo: hole", "'clipTo' must be a node"},
        {"clipTo: {type: sprite, texture: wal}", "'wal' is not one of the scene's 'textures'"},
        {"clipTo: {contentSize: [9, 9]}", "this shape draws nothing"},
        {"clipTo: {type: light}", "this shape draws nothing"},
        {"type: sprite, defines: [A]", "'defines' has no effect without a 'material'"},
        {"filters: [wrong.frag]", "wrong.frag:3:"},
        {"filters: [sharp.fs]", "error: in 'sharp.fs': this is not GLSL"},
        {"filters: [fog.frag#a]", "cannot find 'fog.frag#a'"},
        {"filters: [{material: fog.frag, uniforms: {u_fig: 1}}]", "no uniform 'u_fig'"},
        {"clipInverted: true", "there is no clip to invert"},
        {"filters: [{technique: main}]", "a filter needs 'material'"},
        {"filters: [wrong.material]", "missing"},
        {"filters: [{material: stock:bloom, uniforms: {u_radios: 1}}]", "no uniform 'u_radios'"},
        {"type: sprite, frame: run", "has a frame 'run'"},
        {"type: sprite, blend: [ONE]", "a source and a destination factor"},
        {"type: sprite, color: [1, 0.5, 0]", "whole numbers from 0 to 255"},
        {"type: sprite, rect: [0, 0, -1, 1]", "cannot be negative"},
        {"type: sprite, uniforms: {'u k': 1}", "not the name of a uniform"},
        {"rotation: 1e99", "must be a number"},
        {"texture: wall.png", "'texture' is not a key of a node of type 'node'"},
        {"type: draw, commands: [{op: dot}]", "a dot needs 'center'"},
        {"type: draw, commands: [{op: bezier, points: [[0, 0]]}]", "3 to 4 points"},
        {"type: mesh", "needs 'mesh' or 'positions'"},
        {"type: mesh, mesh: empty.obj", "[invalid-model]"},
        {"type: mesh, positions: []", "no triangles"},
        {"type: mesh, positions: [0,0,0, 1,0,0, 0,1,0], indices: [0, 1, 3]", "from 0 to 2"},
        {"type: mesh, positions: [0,0,0, 1,0,0, 0,1,0], texCoords: [0, 1]",
         "2 for each of 3 vertices"},
        {"type: mesh, mesh: cube, material: 'stock:unlit', technique: x", "has no technique 'x'"},
        {"type: mesh, mesh: cube, material: 'stock:unlit', uniforms: {u_tnt: 1}",
         "no uniform 'u_tnt'"},
        {"type: mesh, mesh: cube, material: 'stock:unlit', uniforms: {u_tint: [1, 0]}",
         "declared as vec4, but is given 2 numbers"},
        {"type: mesh, mesh: cube, material: 'stock:unlit', uniforms: {u_tint: wall.png}",
         "is given a texture"},
        {"type: mesh, mesh: cube, material: fog.material, uniforms: {u_fog.c: 1}",
         "'u_fog.c' is declared as vec4, but is given one number"},
        {"type: mesh, mesh: bare.obj", "drawn without its image"},
        {"type: mesh, mesh: comma.obj", "decimal commas"},
        {"type: draw, commands: [{op: polygon, points: [[0, 0], [5, 5], [5, 0], [0, 5]]}]",
         "edges cross"},
        {"type: mesh, mesh: cube, material: wrong.material", "wrong.frag:3:"},
        {"type: mesh, mesh: cube, material: 'wrong.material#n'", "one.yaml:2:"},
        {"type: light, direction: [0, 0, 0]", "cannot be zero"},
    };
    for (const auto& [keys, message] : cases)
        EXPECT_THAT(checkNode(keys), HasSubstr(message)) << keys;
    EXPECT_THAT(describe(checkScene("camera: {position: [0, 5, 0]}\nnodes: []")),
                HasSubstr("its own 'up'"));
    EXPECT_THAT(describe(checkScene("- 1")), HasSubstr("not a scene"));
    EXPECT_THAT(describe(checkScene("nodes: [\n")), HasSubstr("not valid YAML"));
}

TEST(SceneChecking, UsualSlipsGetHelp) {
    const auto helpFor = [](const std::string& line) {
        return checkScene("nodes:\n  - " + line).at(0).help;
    };
    EXPECT_THAT(helpFor("rotaton: 4"), HasSubstr("rotation"));
    EXPECT_THAT(helpFor("rotation: 4,5"), HasSubstr("with a point"));
    EXPECT_THAT(helpFor("rotation: 4;"), HasSubstr("';'"));
    EXPECT_THAT(helpFor("rotation: \u00A04"), HasSubstr("space"));
    EXPECT_THAT(helpFor("color: #ff0000"), HasSubstr("in quotes"));
}

TEST(SceneChecking, HowAFileIsSavedChangesNothing) {
    const std::string saved =
        "\xEF\xBB\xBF# \xB3\xA1\xBE\xB0\r\nnodes:  \r\n  - type:\tsprite\r\n    texture: "
        ".\\wall.png \r\n    scale: big";
    const Diagnostics found = checkScene(saved);
    ASSERT_THAT(rulesAndLines(found), ElementsAre("invalid-scene:5"));
    EXPECT_EQ(found[0].span.text(), "big");
    EXPECT_EQ(describe(checkScene("{\r\n\t\"nodes\": [\r\n\t\t{\"type\":\"sprite\"}\r\n\t]\r\n}")),
              "");
    EXPECT_THAT(rulesAndLines(checkScene(std::string("\xFF\xFEn\0o\0", 6))),
                ElementsAre("encoding:1"));
}

TEST(SceneChecking, GrowthWithoutEndIsRefused) {
    std::string doubling = "templates:\n  - &n0 {}\n";
    for (int i = 1; i < 40; ++i) {
        const std::string last = "*n" + std::to_string(i - 1);
        doubling += "  - &n" + std::to_string(i) + " {children: [" + last + ", " + last + "]}\n";
    }
    EXPECT_THAT(rulesAndLines(checkScene(doubling + "nodes: [*n39]")), ElementsAre("limit:42"));
    for (const std::string& text :
         {doubling + "nodes: []", std::string("nodes: &all [{children: *all}]"),
          std::string("nodes: [&self {<<: *self}]"), "nodes: " + std::string(100'000, '['),
          "nodes: []" + std::string(8 << 20, ' ')}) {
        EXPECT_THAT(rulesAndLines(checkScene(text)), ElementsAre("limit:1")) << text.substr(0, 40);
    }
}

TEST(SceneChecking, OtherYamlAndJsonIsNotTakenForAScene) {
    const Assets assets = assetsOf({{"a.yaml", "nodes:\n  - type: sprite"},
                                    {"b.json", R"({"clearColor": [0, 0, 0], "nodes": []})"},
                                    {"c.scene.yml", ""},
                                    {"graph.json", R"({"nodes": [{"type": "add"}]})"},
                                    {"matc.yaml", "roots: [.]"}});
    for (const char* name : {"a.yaml", "b.json", "c.scene.yml"})
        EXPECT_TRUE(looksLikeScene(assets, name));
    for (const char* name : {"graph.json", "matc.yaml"}) EXPECT_FALSE(looksLikeScene(assets, name));
}

TEST(SceneChecking, ValidateFailsOnAnErrorAndPreviewWritesNothing) {
    const Scratch scratch;
    scratch.write("a.yaml", "nodes:\n  - {type: sprite, texture: gone.png}\n");
    for (const RunResult& run : {scratch.matc({"validate", ".", "--format", "gcc"}),
                                 scratch.matc({"preview", "a.yaml", "-o", "a.png"})}) {
        EXPECT_EQ(run.exitCode, 1);
        EXPECT_THAT(run.out + run.err, HasSubstr("a.yaml:2:"));
    }
    EXPECT_THROW((void)scratch.read("a.png"), std::runtime_error);
}

TEST(SceneChecking, NodesAreCountedFromTheTextAloneInEveryStyle) {
    // Each has four.
    for (const char* text :
         {"nodes:\n- {}\n-\n- type: sprite\n  position: [1, 2]\n- name: a\nsize: [1, 2]",
          "\xEF\xBB\xBF---\r\nnodes:\r\n  - children:\r\n    - children: [{}]\r\n    name: "
          "it's\r\n  - {}",
          R"({"lights":[{}],"nodes":[{"name":"\"],[{","children":[{},{"children":[]}]}]})",
          "templates: [&a {children: [{}]}, {children: [{}, {}]}]\nnodes: [*a, {<<: [{}, *a]}]",
          "templates:\n  all: &all\n    - &one\n      type: node\n    - *one\n    - {}\nnodes:\n  "
          "- children: *all",
          "templates: [&a {children: [{}, {}]}]\nnodes: [{<<: *a, children: []}, {children: , <<: "
          "*a}, {}, {}]",
          "nodes: # - {}\n  - name: |\n      children:\n      - {}\n    children: [{}, {}, "
          "{},]\nnodes: [{}]",
          "nodes:\n  - commands:\n      - {op: dot}\n    uniforms: {nodes: [1, 2]}\n  - "
          "'children': [{}, {}]"}) {
        EXPECT_EQ(keyPastNodeLimit(text, 4), std::nullopt) << text;
        EXPECT_EQ(keyPastNodeLimit(text, 3), "nodes") << text;
    }
}

TEST(SceneChecking, TooManyNodesAreRefusedBeforeTheYamlIsParsed) {
    std::string text = "nodes:\n";
    for (int i = 0; i <= 200'000; ++i) text += "- {}\n";
    // The parser would have stopped at this.
    EXPECT_THAT(rulesAndLines(checkScene(text + "size: *undefined")), ElementsAre("limit:1"));
}

TEST(SceneChecking, EachMaterialOfAFileIsCheckedWithItsOwnDefines) {
    const Assets assets =
        assetsOf({{"a.frag", "#version 330 core\nout vec4 c;\nvoid main() { c = vec4(GAIN); }\n"},
                  {"a.material",
                   "material a {\ntechnique {\npass {\nvertexShader = stock:shaders/unlit.vert\n"
                   "fragmentShader = a.frag\n}\n}\n}\nmaterial b : a {\n}\n"},
                  {"good.yaml",
                   "nodes:\n- {type: sprite, material: a.material#a, defines: [GAIN 1]}\n"
                   "- {type: sprite, material: a.material#b, defines: [GAIN 2]}"},
                  {"bad.yaml",
                   "nodes:\n- {type: sprite, material: a.material#a, defines: [GAIN 1]}\n"
                   "- {type: sprite, material: a.material#b, defines: [GAIN 1]}\n"
                   "- {type: sprite, material: a.material#b, defines: [GAIN oops]}"}});
    EXPECT_EQ(describe(tool::checkSceneFile(assets, "good.yaml")), "");
    EXPECT_THAT(describe(tool::checkSceneFile(assets, "bad.yaml")), HasSubstr("oops"));
}

TEST(SceneChecking, ValidateAndPreviewFindTheSameFilesFromAnyFolder) {
    const Scratch scratch;
    const std::string png = encodePng({1, 1, {9, 9, 9, 255}});
    const std::string triangle = "\nv 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3\n";
    scratch.write("res/art/s.json",
                  R"({"frames": {"run": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}}})");
    scratch.write("res/art/s.png", png);
    scratch.write("res/models/q.obj", "mtllib My Q.mtl" + triangle);
    scratch.write("res/models/my q.mtl", "map_Kd ..\\ART\\s.png");
    scratch.write("res/models/bare.obj", "mtllib gone.mtl" + triangle);
    scratch.write("res/s.scene.yaml", R"(size: [16, 16]
sheets: [Art/s.json]
nodes:
  - {type: sprite, frame: run}
  - {type: sprite, texture: ../res/art/s.png}
  - {type: mesh, mesh: models\q.obj}
  - {type: mesh, mesh: models/bare.obj}
)");
    for (const RunResult& run :
         {scratch.matc({"validate", ".", "--format", "gcc"}),
          scratch.matcIn("res/art", {"validate", "../s.scene.yaml", "--format", "gcc"}),
          scratch.matcIn("res/art", {"preview", "../s.scene.yaml", "-o", "../../out.png"})}) {
        const std::string said = run.out + run.err;
        EXPECT_EQ(run.exitCode, 0) << said;
        EXPECT_THAT(said, HasSubstr("cannot find 'gone.mtl'"));
        EXPECT_EQ(said.find("cannot "), said.rfind("cannot ")) << said;
    }
}

}  // namespace
}  // namespace matc::test
