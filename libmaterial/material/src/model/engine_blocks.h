#pragma once

#include "base/report.h"
#include "matc/material/material.h"
#include "material/engine_reading.h"

namespace matc {

/// One `material` block, as an engine's parser has left it.
struct EngineBlock {
    const SourcePtr& file;  ///< Whose text `reading` is of.
    const EngineReading& reading;
    const Engine& engine;
    BlockIndex index = kAbsent;
    bool keepsVariables = true;
};

/// The techniques that the engine's loader makes of it, with all settings in their passes. What it
/// cannot get past goes to `errors`.
[[nodiscard]] std::vector<Technique> readEngineBlock(const EngineBlock& block, Diagnostics& errors);

}  // namespace matc
