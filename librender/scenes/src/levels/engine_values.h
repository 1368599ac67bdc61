#pragma once

#include <functional>
#include <string_view>

#include "scenes/engine_programs.h"

// Which of a pass's values reach its program, and as what.
namespace matc {

/// The auto-binding that a value names, or null.
[[nodiscard]] const BuiltinSpec* bindingOf(Dialect dialect, const Value& value);

/// What the engine itself gives a uniform of this name on such a node, or null.
[[nodiscard]] const BuiltinSpec* setByEngine(const Material& material, WornBy wornBy,
                                             std::string_view name);

/// Whether the engine keeps a file from setting it.
[[nodiscard]] bool isEnginesAlone(const Engine& engine, WornBy wornBy, std::string_view name);

/// Leaves one value for each uniform that the engine gets to set, in that uniform's type.
void fitValues(const Engine& engine, WornBy wornBy, const ProgramInterface& program,
               const std::function<bool(std::string_view)>& gameSets, std::vector<Uniform>& values);

}  // namespace matc
