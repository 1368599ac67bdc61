#include "game.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "support/places.h"

namespace matc::test {

Game::Game() {
    scratch.write("game.config", "");
    scratch.write("res/fx.vert",
                  "attribute vec4 a_position;\nvoid main() { gl_Position = a_position; }\n");
    scratch.write("res/fx.frag",
                  "#ifdef OPENGL_ES\nprecision mediump float;\n#endif\n"
                  "uniform vec4 u_tint;\nvoid main() { gl_FragColor = u_tint; }\n");
}

std::string Game::material(std::string_view lines) {
    return fmt::format(
        "material wall\n{{\ntechnique\n{{\npass\n{{\n"
        "vertexShader = res/fx.vert\nfragmentShader = res/fx.frag\n{}}}\n}}\n}}\n",
        lines);
}

std::vector<std::string> Game::found(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"validate", "--format", "json"});
    const auto report = nlohmann::json::parse(scratch.matc(arguments).out);
    std::vector<std::string> places;
    for (const auto& diagnostic : report.at("diagnostics")) {
        places.push_back(fmt::format("{}:{}:{}", diagnostic.at("file").get<std::string>(),
                                     diagnostic.at("line").get<int>(),
                                     diagnostic.at("rule").get<std::string>()));
    }
    return places;
}

RunResult Game::shell(const std::string& script) const {
    return scratch.run({"sh", "-c", script, buildPath("matc")});
}

RunResult Game::unprivilegedShell(const std::string& script) const {
    if (shell("id -u").out != "0\n") return shell(script);
    return scratch.run({"setpriv", "--bounding-set=-all", "--inh-caps=-all", "sh", "-c", script,
                        buildPath("matc")});
}

bool Game::canDropPrivileges() const {
    return !onWindows() &&
           unprivilegedShell("touch .probe && chmod 0 .probe && ! cat .probe").exitCode == 0;
}

std::string replacedEverywhere(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
        text.replace(at, from.size(), to);
    }
    return text;
}

}  // namespace matc::test
