#include "common/uniform_lines.h"

#include <gmock/gmock.h>

namespace matc::test {
namespace {

std::string linesFor(Dialect engine, std::string_view codeFile, const UniformType& type,
                     std::vector<double> numbers) {
    const tool::ShaderInput input{.name = "u_a",
                                  .type = type,
                                  .source = tool::InputSource::StandIn,
                                  .numbers = std::move(numbers)};
    return tool::uniformLines({&input, 1}, engine, codeFile);
}

TEST(UniformLines, AreTheEnginesCallsInTheGamesLanguage) {
    const auto pair = [](Dialect engine, std::string_view codeFile) {
        return linesFor(engine, codeFile, {.rows = 2}, {1, 0.25});
    };
    EXPECT_EQ(pair(Dialect::Cocos3, "a.cpp"),
              "state->setUniformVec2(\"u_a\", Vec2(1.0f, 0.25f));\n");
    EXPECT_EQ(pair(Dialect::Cocos3, "a.lua"), "state:setUniformVec2(\"u_a\", {x = 1, y = 0.25})\n");
    EXPECT_EQ(pair(Dialect::Cocos3, "a.js"), "state.setUniformVec2(\"u_a\", {x: 1, y: 0.25});\n");
    EXPECT_EQ(pair(Dialect::Cocos4, ""),
              "const float u_a[] = {1.0f, 0.25f};\n"
              "state->setUniform(state->getUniformLocation(\"u_a\"), u_a, sizeof(u_a));\n");
    EXPECT_EQ(pair(Dialect::Axmol, "a.lua"),
              "state:setUniform(\"u_a\", cc.bytearray.from_vec2({x = 1, y = 0.25}))\n");
    EXPECT_EQ(pair(Dialect::GamePlay, "a.js"),
              "material->getParameter(\"u_a\")->setVector2(Vector2(1.0f, 0.25f));\n");
    EXPECT_EQ(pair(Dialect::Native, ""), "node.setUniform(\"u_a\", glm::vec2(1.0f, 0.25f));\n");
}

TEST(UniformLines, LayOutArraysAsTheEngineTakesThem) {
    EXPECT_THAT(linesFor(Dialect::Axmol, "", {.arraySize = 2}, {1, 2}),
                testing::HasSubstr("{1.0f, 0, 0, 0, 2.0f, 0, 0, 0}"));
    EXPECT_EQ(linesFor(Dialect::Cocos3, "", {.rows = 2, .arraySize = 2}, {1, 2, 3, 4}),
              "static const Vec2 u_a[] = {{1.0f, 2.0f}, {3.0f, 4.0f}};\n"
              "state->setUniformVec2v(\"u_a\", 2, u_a);\n");
    EXPECT_THAT(linesFor(Dialect::Cocos3, "a.lua", {.arraySize = 2}, {1, 2}),
                testing::StartsWith("-- u_a: no call is known"));
}

}  // namespace
}  // namespace matc::test
