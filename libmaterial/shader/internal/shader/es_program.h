#pragma once

#include <string>
#include <vector>

#include "shader/program_source.h"

namespace matc {

/// What a shader's initialiser gives a uniform, since GLSL ES has no place for one.
struct InitialValue {
    std::string name;             ///< As a driver reports it, without `[0]` at its end.
    std::vector<double> numbers;  ///< Element by element, column by column.
};

struct EsProgram {
    ProgramSource source;
    std::vector<InitialValue> initialValues{};
};

/// The last step for OpenGL ES, after every other rewrite: from core GLSL to `300 es`, or to
/// `latestVersion` if the program needs more. What has no precision gets `highp`. It fails on an
/// initialiser of a uniform that it cannot compute; all else is left for the driver to judge.
Checked<EsProgram> lowerToEs(const ProgramSource& program, int latestVersion = 300);

}  // namespace matc
