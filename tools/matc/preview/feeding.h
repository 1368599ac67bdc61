#pragma once

#include <functional>
#include <glm/vec2.hpp>
#include <initializer_list>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "preview/guesses.h"
#include "preview/passes.h"
#include "render/inspect.h"

// Gives every uniform of the shown passes a value.
namespace matc::tool {

/// What the shaders of a technique read, whether the engine or a guess supplies it.
struct Needs {
    std::set<Builtin> builtins;
    std::vector<std::string> attributes;
    bool guessesLightDirection = false;
    bool guessesLightMap = false;
    bool asEngine = false;  ///< As in Setup.
    bool isTextured = false;
    bool hasCubeMap = false;
    bool readsWindowPosition = false;
    bool isLoose = false;      ///< No material says what the shaders are for.
    bool hasOwnColor = false;  ///< The file or the user gives it a colour other than white.
    /// The size of the screen, for a shader that has it written in and asks for none.
    std::optional<glm::vec2> screen;

    [[nodiscard]] bool anyOf(std::initializer_list<Builtin> some) const;
    /// Whether a matrix takes vertices to clip space.
    [[nodiscard]] bool projects() const;
};

struct Feeding {
    Needs needs;
    std::vector<ShaderInput> inputs;
    std::vector<StandIn> standIns;
    Diagnostics diagnostics;
};

/// The auto-binding that gives a uniform of this type a guess which is no constant.
using BindGuess = std::function<std::string(const Guess& guess, const UniformType& type)>;

/// Writes the setup's values into the passes, and a stand-in for all that is then left unset.
/// `interfaces` are those of the passes as loaded without their samplers. `tried` yields to the
/// values of the user and of the code.
void feedPasses(ShownPasses& shownPasses, const std::vector<PassInterface>& interfaces,
                const Setup& setup, const ValueTexts& tried, const BindGuess& bind, Feeding& out);

/// Adds a stand-in, unless it is there already.
void listStandIn(std::vector<StandIn>& standIns, StandIn standIn);

}  // namespace matc::tool
