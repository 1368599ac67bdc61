#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "matc/material/assets.h"
#include "matc/material/diagnostic.h"

namespace matc {

/// What the game's code gives a material, so that its absence from the file is no mistake.
struct Supplied {
    std::vector<std::string> defines{};  ///< Each `NAME` or `NAME VALUE`.
    std::vector<std::string> uniforms{};
    std::vector<std::string> bindings{};
    bool isOnSprite = false;  ///< A 2D sprite is known to wear it.
};

/// The functions may be empty, and are called from every thread that checks.
struct CheckOptions {
    /// Also report what fails only on Android or iOS.
    bool mobile = true;
    std::function<Supplied(const std::string& file, const std::string& materialId)> supplied{};
    /// Whether the game's source code mentions a name. Asked of unknown auto-bindings.
    std::function<bool(std::string_view name)> mentionedInSource{};
    /// The release of the target, such as "3.13.1" or "2". If empty, the usual one is taken.
    std::string engineVersion{};
    /// The game also runs in a browser, which refuses loops that most phones take.
    bool web = false;
    /// Whether the game's source code is at hand, and certain not to set a uniform.
    std::function<bool(std::string_view uniform)> neverSetInSource{};
};

/// Finds the mistakes in material files, without a GPU. Link `matc::check`.
/// Thread-safe. Keep one for many files: it compiles each shader variant once.
class Checker {
public:
    explicit Checker(Assets assets, CheckOptions options = {});

    /// Every diagnostic of a `.material` file, or of the keys and links of a GamePlay3D
    /// `.scene`, `.terrain` or `.animation` file, in order of place. Notes are included; what a
    /// `// matc-ignore: RULE` comment silences is not.
    ///
    /// A shader file is checked with the other stage of its name, or else with a built-in one or
    /// one made to fit; an included file, through its neighbours that include it. Such a guess
    /// causes no error.
    [[nodiscard]] std::vector<Diagnostic> check(std::string_view path) const;

private:
    friend struct CheckerAccess;
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace matc
