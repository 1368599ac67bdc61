#include <filesystem>

#include "preview_fixture.h"
#include "support/places.h"

namespace matc::test {
namespace {

using testing::HasSubstr;

class Runaway : public PreviewFixture {
protected:
    Runaway() {
        scratch.write("res/loop.frag",
                      "void main() {\nvec4 c = gl_FragCoord;\n"
                      "for (float i = 0.0; i < 1.0; i -= 1.0) c = sin(cos(c + i)) + tan(c);\n"
                      "gl_FragColor = c;\n}\n");
        scratch.write("res/huge.frag",
                      "uniform vec4 u_k[100000000];\n"
                      "void main() { gl_FragColor = u_k[int(gl_FragCoord.x)]; }\n");
    }

    void writeLava(const std::string& shader) const {
        scratch.write("res/lava.material", material("lava", technique("main", "", shader)));
    }
};

TEST_F(Runaway, AnEndlessShaderTimesOutAndLeavesTheOutputAlone) {
    writeLava("res/loop.frag");
    scratch.write("out.png", "");
    EXPECT_THAT(scratch.matc({"preview", "res/lava.material", "--size", "2048x2048", "--timeout",
                              "0.5", "-o", "out.png"}),
                ExitsWith(1, "material 'lava' timed out: it was not drawn within 0.5 s"));
    EXPECT_EQ(scratch.read("out.png"), "");
}

TEST_F(Runaway, IsNamedBeforeALimitOnProcessorTimeKillsTheCall) {
    if (onWindows()) GTEST_SKIP() << "needs ulimit";
    writeLava("res/loop.frag");
    // A folder would start again, with no time left to say anything.
    for (const char* call : {"res/lava.material -o out.png", "res -o out/"}) {
        const std::string script =
            std::string(R"(ulimit -t 4; exec "$0" preview --size 2048x2048 )") + call;
        const RunResult result = scratch.run({"sh", "-c", script, buildPath("matc")});
        EXPECT_THAT(result, ExitsWith(1, "material 'lava' timed out"));
        EXPECT_THAT(result.err, HasSubstr("limit on processor time"));
    }
}

TEST_F(Runaway, ASceneNamesTheMaterialThatWasBeingCompiled) {
    writeLava("res/huge.frag");
    scratch.write("level.yaml",
                  "nodes:\n- {type: mesh, mesh: cube, material: res/red.material}\n"
                  "- {type: mesh, mesh: cube, material: res/lava.material}\n");
    EXPECT_THAT(scratch.matc({"preview", "level.yaml", "--max-memory", "400", "-o", "out.png"}),
                ExitsWith(1, "material 'lava' took more than 400 MB"));
    EXPECT_FALSE(exists("out.png"));
}

TEST_F(Runaway, AFolderKeepsThePicturesBeforeAndAfterIt) {
    scratch.write("res/blue.material", material("blue", technique("main", "u_tint = 0, 0, 1, 1")));
    writeLava("res/huge.frag");
    std::filesystem::remove(scratch.path("res/loop.frag"));  // It would be drawn as a loose shader.
    const RunResult result = preview({"res", "--max-memory", "400", "-o", "out/"});
    EXPECT_THAT(result, ExitsWith(1, "material 'lava' took more than 400 MB"));
    EXPECT_THAT(result.err, HasSubstr("2 pictures, and 1 that cannot be drawn"));
    EXPECT_EQ(middleOf("out/blue--blue--main.png"), kBlue);
    EXPECT_EQ(middleOf("out/red--red--main.png"), kRed);
    EXPECT_FALSE(exists("out/lava--lava--main.png"));
}

}  // namespace
}  // namespace matc::test
