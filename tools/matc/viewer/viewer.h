#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "matc/render/renderer.h"
#include "viewer/fittings.h"

namespace matc::tool {

/// What runs in a live gallery: it shows one tile of a bundle at a time, and takes changes to it.
/// The context of `gl` must be current for every call. What cannot be done is a ToolError.
class Viewer {
public:
    Viewer(Bundle bundle, RendererOptions gl);
    ~Viewer();
    Viewer(const Viewer&) = delete;
    Viewer& operator=(const Viewer&) = delete;

    [[nodiscard]] const Fittings& fittings() const { return fittings_; }

    void open(std::size_t tile);
    /// Forgets all that is in the context, which has been lost. Then open() a tile again.
    void dropContext();

    // The rest concern the tile that is open.

    /// False if it has not been drawable since it was opened.
    [[nodiscard]] bool hasPicture() const { return hasPicture_; }
    /// Its errors and warnings.
    [[nodiscard]] std::vector<std::string> problems() const;
    [[nodiscard]] std::string mesh() const;
    [[nodiscard]] bool isAnimated() const;
    /// Any change replaces them.
    [[nodiscard]] const std::vector<PassControls>& controls() const { return controls_; }
    [[nodiscard]] bool isChanged(const Control& control) const;
    /// Text that may hold paths, as a visitor should see it.
    [[nodiscard]] std::string shortened(std::string text) const;

    void chooseMesh(const std::string& mesh);
    void set(const Control& control, const std::string& value);
    void revert(const Control& control);
    void revertAll();

    /// Draws to a picture of its own.
    void draw(const View& view, glm::ivec2 size);
    /// Copies that picture to the default framebuffer, which has its size.
    void present();
    [[nodiscard]] Pixels readPicture();

private:
    struct Stage;

    [[nodiscard]] Stage& stage() const;
    void show();

    Fittings fittings_;
    RendererOptions gl_;
    std::unique_ptr<Stage> stage_;
    std::size_t tile_ = 0;
    bool hasPicture_ = false;
    Diagnostics diagnostics_;
    std::vector<PassControls> controls_;
};

}  // namespace matc::tool
