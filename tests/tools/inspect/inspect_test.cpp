#include <gmock/gmock.h>
#include <yaml-cpp/yaml.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "support/places.h"
#include "support/scratch.h"

namespace matc::test {
namespace {

using Json = nlohmann::json;

class Inspect : public testing::Test {
protected:
    Inspect() {
        folder.write(
            "a.material",
            "material base\n{\n u_gain = 1\n u_tint = #ff0000\n technique { pass {\n"
            " vertexShader = a.vert\n fragmentShader = a.frag\n defines = TAPS 5\n } }\n}\n"
            "material heir : base\n{\n u_gain = 2\n}\n");
        folder.write("a.vert",
                     "attribute vec4 a_position;\nvoid main() { gl_Position = a_position; }");
        folder.write("a.frag", "void main() { gl_FragColor = vec4(TAPS); }");
    }
    Scratch folder;
};

TEST_F(Inspect, EveryCorpusFileGivesItsTree) {
    const auto corpus = sharedPath("corpus");
    if (!corpus) GTEST_SKIP() << "../shared/corpus is absent";
    int count = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(*corpus)) {
        if (entry.path().extension() != ".material") continue;
        const std::string path = entry.path().generic_string();
        const RunResult run = folder.matc({"inspect", path, "--properties", "--format", "json"});
        EXPECT_EQ(run.exitCode, 0) << run.err;
        EXPECT_EQ(Json::parse(run.out), Json::parse(readFile(path + ".tree.json"))) << path;
        ++count;
    }
    EXPECT_GT(count, 0);
}

TEST_F(Inspect, SaysWhereEachValueCameFrom) {
    const Json material = Json::parse(
        folder.matc({"inspect", "a.material#heir", "--format", "json"}).out)["materials"][0];
    const Json& pass = material["techniques"][0]["passes"][0];
    EXPECT_EQ(material["dialect"], "gameplay");
    EXPECT_EQ(
        pass["uniforms"]["u_gain"],
        Json::parse(R"({"value": "2", "from": {"file": "a.material", "line": 13, "column": 11}})"));
    EXPECT_EQ(pass["uniforms"]["u_tint"]["from"]["line"], 4);
    EXPECT_EQ(pass["renderState"]["depthWrite"], Json::parse(R"({"value": "true", "from": null})"));
    EXPECT_EQ(pass["vertexShader"]["found"], "a.vert");
}

TEST_F(Inspect, YamlAndTextHoldTheSame) {
    const YAML::Node yaml =
        YAML::Load(folder.matc({"inspect", "a.material", "--format", "yaml"}).out);
    EXPECT_EQ(
        yaml["materials"][1]["techniques"][0]["passes"][0]["uniforms"]["u_tint"]["value"].Scalar(),
        "1, 0, 0");
    const std::string text = folder.matc({"inspect", "a.material#heir"}).out;
    EXPECT_THAT(text, testing::ContainsRegex("u_gain = 2 +// line 13"));
}

TEST_F(Inspect, ShowsTheFinalGlsl) {
    const std::string glsl = folder.matc({"inspect", "a.material#heir", "--glsl"}).out;
    EXPECT_NE(glsl.find("#version 330 core"), std::string::npos) << glsl;
    EXPECT_EQ(glsl.find("attribute"), std::string::npos) << glsl;
    EXPECT_EQ(glsl.find("TAPS"), std::string::npos) << glsl;
}

TEST_F(Inspect, TellsBadInputFromAWrongCall) {
    EXPECT_EQ(folder.matc({"inspect", "a.material#hier"}).exitCode, 1);
    EXPECT_EQ(folder.matc({"inspect", "absent.material"}).exitCode, 2);
    EXPECT_EQ(folder.matc({"inspect", "a.material", "--glsl", "--properties"}).exitCode, 2);
}

TEST_F(Inspect, PrintsNoControlCharacter) {
    folder.write("b.material", "material \x1B[2J\xFF\n{\n k\x07 = \x1B\n}\n");
    for (const char* format : {"text", "yaml", "json"}) {
        const RunResult run =
            folder.matc({"inspect", "b.material", "--properties", "--format", format});
        EXPECT_NE(run.out, "");
        EXPECT_EQ(run.out.find_first_of("\x1B\x07\xFF"), std::string::npos) << format;
    }
}

}  // namespace
}  // namespace matc::test
