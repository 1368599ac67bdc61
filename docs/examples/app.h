#pragma once

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <matc/render/renderer.h>

#include <fstream>
#include <iostream>
#include <memory>
#include <stdexcept>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#endif

/// What the examples share: a GLFW window and a Renderer for its context, which is OpenGL 3.3 on a
/// desktop and WebGL 2 in a browser.
class App {
public:
    static constexpr int kWidth = 800;
    static constexpr int kHeight = 500;

    /// With a `picturePath`, it saves its third frame there as a PPM file, and ends.
    App(const char* title, const char* picturePath)
        : window_(open(title)), picturePath_(picturePath) {}

    [[nodiscard]] matc::Renderer& renderer() { return renderer_; }
    [[nodiscard]] GLFWwindow* window() const { return window_.get(); }
    [[nodiscard]] double seconds() const { return picturePath_ ? frames_ / 2.0 : glfwGetTime(); }

    /// Shows what was drawn. False when the application should end.
    bool nextFrame() {
        for (const matc::Diagnostic& diagnostic : renderer_.takeDiagnostics()) {
            std::cerr << toString(diagnostic) << '\n';
        }
        if (++frames_ == 3 && picturePath_) {
            savePicture();
            return false;
        }
        glfwSwapBuffers(window());
        glfwPollEvents();
        return !glfwWindowShouldClose(window()) &&
               glfwGetKey(window(), GLFW_KEY_ESCAPE) != GLFW_PRESS;
    }

private:
    using Window = std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)>;

    static Window open(const char* title) {
        glfwInit();
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
        glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
        Window window(glfwCreateWindow(kWidth, kHeight, title, nullptr, nullptr),
                      [](GLFWwindow* /*only*/) { glfwTerminate(); });
        if (!window) throw std::runtime_error("cannot open an OpenGL 3.3 window");
        glfwMakeContextCurrent(window.get());
        return window;
    }

    void savePicture() {
        const matc::Pixels pixels = renderer_.readPixels({});
        std::ofstream file(picturePath_, std::ios::binary);
        file << "P6\n" << pixels.width << ' ' << pixels.height << "\n255\n";
        for (std::size_t i = 0; i < pixels.rgba.size(); ++i) {
            if (i % 4 != 3) file.put(static_cast<char>(pixels.rgba[i]));
        }
    }

    // The window comes first, so that its context outlives the Renderer.
    Window window_;
    matc::Renderer renderer_ = matc::Renderer::create(matc::Assets({.roots = {RES_FOLDER}}),
                                                      {.loadGl = glfwGetProcAddress})
                                   .value();
    const char* picturePath_;
    int frames_ = 0;
};

/// Runs an example as `NAME [PICTURE.ppm]`. It is made of the App, and its frame() draws one frame.
/// What value() throws says why a resource did not load.
template <class Example>
int runExample(const char* title, int argc, char** argv) {
    struct Running {
        Running(const char* name, const char* picturePath) : app(name, picturePath) {}
        bool step() {
            example.frame();
            return app.nextFrame();
        }
        App app;
        Example example{app};
    };
    try {
        auto running = std::make_unique<Running>(title, argc > 1 ? argv[1] : nullptr);
#ifdef __EMSCRIPTEN__
        // A page must not be kept waiting: the browser asks for each frame, after main has
        // returned.
        emscripten_set_main_loop_arg([](void* it) { static_cast<Running*>(it)->step(); },
                                     running.release(), 0, false);
#else
        glfwSwapInterval(1);
        while (running->step()) {
        }
#endif
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
