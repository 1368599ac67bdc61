#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <string>
#include <vector>

#include "gl_support/pictures.h"
#include "support/scratch.h"

namespace matc::test {

/// A GamePlay project whose materials are each one flat colour.
class PreviewFixture : public testing::Test {
protected:
    static constexpr Rgba kRed{255, 0, 0, 255};
    static constexpr Rgba kGreen{0, 255, 0, 255};
    static constexpr Rgba kBlue{0, 0, 255, 255};

    PreviewFixture() {
        scratch.write("game.config", "");
        scratch.write("res/flat.vert",
                      "uniform mat4 u_wvp; attribute vec4 a_position;\n"
                      "void main() { gl_Position = u_wvp * a_position; }\n");
        scratch.write("res/flat.frag",
                      "uniform vec4 u_tint; void main() { gl_FragColor = u_tint; }\n");
        scratch.write("res/red.material",
                      material("red", technique("main", "u_tint = 1, 0, 0, 1")));
    }

    static std::string technique(const std::string& id, const std::string& lines,
                                 const std::string& fragment = "res/flat.frag") {
        return fmt::format(
            "technique {}\n{{\npass\n{{\nvertexShader = res/flat.vert\nfragmentShader = {}\n"
            "u_wvp = WORLD_VIEW_PROJECTION_MATRIX\n{}\n}}\n}}\n",
            id, fragment, lines);
    }

    static std::string material(const std::string& header, const std::string& body) {
        return fmt::format("material {}\n{{\n{}}}\n", header, body);
    }

    /// Small pictures on black.
    RunResult preview(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {"preview", "--size", "40x40", "--backdrop", "black"});
        return scratch.matc(arguments);
    }

    [[nodiscard]] bool exists(const std::string& file) const {
        return std::filesystem::exists(scratch.path(file));
    }

    [[nodiscard]] Rgba middleOf(const std::string& file) const {
        const Image image = readImage(scratch.path(file));
        return pixelAt(image, image.width / 2, image.height / 2);
    }

    Scratch scratch;
};

// NOLINTNEXTLINE(readability-identifier-naming)
MATCHER_P2(ExitsWith, code, message, "") {
    *result_listener << "exit " << arg.exitCode << ":\n" << arg.err;
    return arg.exitCode == code && arg.err.find(message) != std::string::npos;
}

}  // namespace matc::test
