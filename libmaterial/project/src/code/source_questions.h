#pragma once

#include "project/project.h"

namespace matc::code {

/// Lets the project's CheckOptions ask its game's code, which is scanned at the first question.
/// `walked` is for WalkOptions::files, and lasts as long as the project's assets.
void answerFromSource(Project& project, const FileSystem* walked);

}  // namespace matc::code
