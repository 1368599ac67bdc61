#pragma once

#include <string>

#include "support/scratch.h"

namespace matc::test {

/// A GamePlay3D project in `folder`, with two shaders and an image's name.
inline void writeLampProject(const Scratch& scratch, const std::string& folder) {
    scratch.write(folder + "/matc.yaml", "target: gameplay\nroots: [.]\nmobile: false\n");
    scratch.write(folder + "/fx/wood.png", "");
    scratch.write(folder + "/fx/lamp.vert",
                  "uniform mat4 u_mvp;\n"
                  "attribute vec4 a_position;\n"
                  "void main() { gl_Position = u_mvp * a_position; }\n");
    scratch.write(folder + "/fx/lamp.frag",
                  "uniform vec4 u_paint; // @color\n"
                  "uniform float u_glow;\n"
                  "#ifdef MAPPED\n"
                  "uniform sampler2D u_map;\n"
                  "#endif\n"
                  "void main() { gl_FragColor = u_paint * u_glow; }\n");
}

/// A right material for those shaders, of 15 lines.
inline const std::string kLamp = R"(${bright} = 2
material lamp
{
    u_mvp = WORLD_VIEW_PROJECTION_MATRIX
    u_paint = 1, 0.5, 0, 1
    u_glow = ${bright}
    technique main
    {
        pass 0
        {
            vertexShader = fx/lamp.vert
            fragmentShader = fx/lamp.frag
        }
    }
}
)";

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to);
}

}  // namespace matc::test
