#pragma once

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <matc/render/renderer.h>

#include <algorithm>
#include <fstream>
#include <iostream>
#include <memory>
#include <set>
#include <stdexcept>
#include <utility>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#include <emscripten/html5.h>
#endif

/// What the examples share, which is what matc leaves to an application: a window, input and time.
/// The context is OpenGL 3.3 on a desktop and WebGL 2 in a browser.
class App {
public:
    /// The window's size at first.
    static constexpr int kWidth = 800;
    static constexpr int kHeight = 500;

    /// With the argument `--step`, each press of the full stop draws one frame, a tenth of a second
    /// on, and prints its number. With a path, it saves its third frame there as a PPM file, and
    /// ends.
    App(const char* title, const std::string& argument)
        : window_(open(title)),
          stepping_(argument == "--step"),
          picturePath_(stepping_ ? "" : argument) {
        glfwSetWindowUserPointer(window(), this);
        glfwSetKeyCallback(window(), [](GLFWwindow* in, int key, int /*code*/, int action,
                                        int /*mods*/) { of(in).note(key, action); });
        glfwSetMouseButtonCallback(window(), [](GLFWwindow* in, int button, int action,
                                                int /*mods*/) { of(in).note(button, action); });
        glfwSetScrollCallback(window(),
                              [](GLFWwindow* in, double /*x*/, double y) { of(in).wheel_ += y; });
    }
    App(const App&) = delete;
    App& operator=(const App&) = delete;

    [[nodiscard]] const matc::Assets& assets() const { return assets_; }
    [[nodiscard]] matc::Renderer& renderer() { return renderer_; }
    [[nodiscard]] GLFWwindow* window() const { return window_.get(); }

    [[nodiscard]] double seconds() const { return seconds_; }
    /// Since the last frame, and at most a tenth of a second.
    [[nodiscard]] float elapsed() const { return static_cast<float>(elapsed_); }

    /// The size of the framebuffer, which on a high-density display is more than the window's.
    [[nodiscard]] glm::ivec2 pixels() const {
        glm::ivec2 size;
        glfwGetFramebufferSize(window(), &size.x, &size.y);
        return size;
    }

    /// A fraction of the window, from its top left.
    [[nodiscard]] glm::vec2 cursor() const {
        glm::dvec2 place;
        glm::ivec2 size;
        glfwGetCursorPos(window(), &place.x, &place.y);
        glfwGetWindowSize(window(), &size.x, &size.y);
        return place / glm::dvec2(glm::max(size, 1));
    }

    /// Whether a key or a mouse button is down, or has been since the last frame.
    [[nodiscard]] bool isDown(int key) const {
        return held_.contains(key) || tapped_.contains(key);
    }
    /// Notches upwards since the last frame.
    [[nodiscard]] float wheel() const { return static_cast<float>(wheel_); }

    /// Takes in events, and shows what `draw` draws. False once the picture is saved.
    bool runFrame(const std::function<void()>& draw) {
        const bool waits = stepping_ && frames_ > 0;
        takeEvents(waits);
        if (waits && !tapped_.contains(GLFW_KEY_PERIOD)) return true;

        const double before = std::exchange(clock_, glfwGetTime());
        elapsed_ = stepping_ || !picturePath_.empty() ? 0.1 : std::min(clock_ - before, 0.1);
        seconds_ += elapsed_;
        draw();
        tapped_.clear();
        wheel_ = 0;
        for (const matc::Diagnostic& diagnostic : renderer_.takeDiagnostics()) {
            std::cerr << toString(diagnostic) << '\n';
        }
        if (++frames_ == 3 && !picturePath_.empty()) {
            savePicture();
            return false;
        }
        glfwSwapBuffers(window());
        if (stepping_) std::cout << "frame " << frames_ << '\n' << std::flush;
        return true;
    }

private:
    using Window = std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)>;

    static Window open(const char* title) {
        glfwInit();
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
        glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
        Window window(glfwCreateWindow(kWidth, kHeight, title, nullptr, nullptr),
                      [](GLFWwindow* /*only*/) { glfwTerminate(); });
        if (!window) throw std::runtime_error("cannot open an OpenGL 3.3 window");
        glfwMakeContextCurrent(window.get());
        return window;
    }

    static App& of(GLFWwindow* window) {
        return *static_cast<App*>(glfwGetWindowUserPointer(window));
    }

    void note(int key, int action) {
        if (action == GLFW_RELEASE) held_.erase(key);
        if (action == GLFW_PRESS && held_.insert(key).second) tapped_.insert(key);
    }

    void takeEvents([[maybe_unused]] bool wait) const {
#ifdef __EMSCRIPTEN__
        // Events arrive between frames. The window is a canvas, which is to fill the page.
        glm::dvec2 page;
        emscripten_get_element_css_size("body", &page.x, &page.y);
        glm::ivec2 size;
        glfwGetWindowSize(window(), &size.x, &size.y);
        if (size != glm::ivec2(page)) glfwSetWindowSize(window(), page.x, page.y);
#else
        wait ? glfwWaitEvents() : glfwPollEvents();
#endif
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
    matc::Assets assets_{{.roots = {RES_FOLDER}}};
    matc::Renderer renderer_ =
        matc::Renderer::create(assets_, {.loadGl = glfwGetProcAddress}).value();
    bool stepping_;
    std::string picturePath_;
    int frames_ = 0;
    double clock_ = glfwGetTime();
    double seconds_ = 0;
    double elapsed_ = 0;
    double wheel_ = 0;
    std::set<int> held_;
    std::set<int> tapped_;
};

/// Runs an example as `NAME [--step | PICTURE.ppm]`. It is made of the App, and its frame() draws
/// one frame. What value() throws says why a resource did not load.
template <class Example>
int runExample(const char* title, int argc, char** argv) {
    struct Running {
        Running(const char* name, const char* argument) : app(name, argument) {}
        bool step() {
            return app.runFrame([this] { example.frame(); });
        }
        App app;
        Example example{app};
    };
    try {
        auto running = std::make_unique<Running>(title, argc > 1 ? argv[1] : "");
#ifdef __EMSCRIPTEN__
        // A page must not be kept waiting: the browser asks for each frame, after main has
        // returned.
        emscripten_set_main_loop_arg([](void* it) { static_cast<Running*>(it)->step(); },
                                     running.release(), 0, false);
#else
        glfwSwapInterval(1);
        const App& app = running->app;
        while (running->step() && !glfwWindowShouldClose(app.window()) &&
               glfwGetKey(app.window(), GLFW_KEY_ESCAPE) != GLFW_PRESS) {
        }
#endif
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
