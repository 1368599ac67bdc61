#pragma once

#include <string>

#include "base/report.h"
#include "material/builtins.h"

// The uniforms of one engine, in a shader that another compiles.
namespace matc::shader {

/// Says what `target` has in place of the uniform at the diagnostic's span, and offers that.
void adviseCounterpart(Diagnostic& diagnostic, const BuiltinSpec& uniform, Dialect target,
                       bool isOnSprite);

/// Does so for each of `errors` that is about a name which only another engine declares.
void adviseOnForeignNames(Diagnostics& errors, Dialect target);

}  // namespace matc::shader
