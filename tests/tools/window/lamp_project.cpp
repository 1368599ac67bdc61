#include "lamp_project.h"

#include <filesystem>

#include "image/image.h"

namespace matc::test {

std::string writeLampProject(const Scratch& scratch) {
    scratch.write("matc.yaml", "roots: [.]\ntarget: native\n");
    scratch.write("lamp.vert",
                  "#version 330 core\nin vec3 a_position;\n"
                  "void main() { gl_Position = vec4(a_position, 1.0); }\n");
    scratch.write("lamp.frag", kLampShader);
    scratch.write("shade.glsl", "const float kShade = 1.0;\n");
    scratch.write("map.png", greyPng(255));
    return scratch.write("lamp.material", kLampMaterial);
}

std::string greyPng(unsigned char level) { return encodePng({1, 1, {level, level, level, 255}}); }

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.rfind(from), from.size(), to);
}

void saveByRenaming(const Scratch& scratch, const std::string& name, const std::string& bytes) {
    namespace fs = std::filesystem;
    const std::string fresh = scratch.write(".fresh", bytes);
    // Tests save faster than the file system's clock ticks.
    if (fs::exists(scratch.path(name))) {
        fs::last_write_time(fresh,
                            fs::last_write_time(scratch.path(name)) + std::chrono::seconds(1));
    }
    fs::rename(fresh, scratch.path(name));
}

}  // namespace matc::test
