// Shaders as the checker takes them: through glslang, and against a material.

#include "matc/material/check.h"
#include "shader_input.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace matc;
    const fuzz::ShaderInput input = fuzz::readShaderInput(fuzz::bytesOf(data, size));
    input.files->write("m.material",
                       "material m { technique t { pass p {\n"
                       "vertexShader = a.vert\nfragmentShader = a.frag\n"
                       "u_mvp = WORLD_VIEW_PROJECTION_MATRIX\nu_k[1] = 2\nu_color = 1, 1, 1, 1\n"
                       "sampler u_image { path = a.png }\ndefines = " +
                           input.defines + "\n} } }\n");
    fuzz::requireShowable(Checker{input.assets}.check("m.material"));
    return 0;
}
