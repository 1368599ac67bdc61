// The viewer in a browser. tools/viewer/src/engine.ts calls these functions.
#include <emscripten.h>
#include <emscripten/html5.h>

#include <optional>

#include "viewer/requests.h"

namespace {

using namespace matc::tool;

std::optional<Viewer> viewer;
EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = 0;
std::string answer;  // It lasts until the next call.

matc::GlFunction loadWebGl(const char* name) {
    return reinterpret_cast<matc::GlFunction>(emscripten_webgl_get_proc_address(name));
}

}  // namespace

extern "C" {

EMSCRIPTEN_KEEPALIVE const char* matcLoad(const char* bundle, std::size_t size) {
    try {
        viewer.emplace(decodeBundle({bundle, size}), matc::RendererOptions{.loadGl = loadWebGl});
        answer = "{}";
    } catch (const std::exception& error) {
        answer = failureForPage(error.what());
    }
    return answer.c_str();
}

/// Takes the context of the canvas `#live`: at the start, and when it has been restored.
EMSCRIPTEN_KEEPALIVE bool matcTakeContext() {
    if (context != 0) emscripten_webgl_destroy_context(context);
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    context = emscripten_webgl_create_context("#live", &attributes);
    return context != 0 &&
           emscripten_webgl_make_context_current(context) == EMSCRIPTEN_RESULT_SUCCESS;
}

EMSCRIPTEN_KEEPALIVE void matcDropContext() { viewer->dropContext(); }

EMSCRIPTEN_KEEPALIVE const char* matcAsk(const char* request) {
    answer = answerPage(*viewer, request);
    return answer.c_str();
}
}
