#pragma once

#include <string>

#include "uses/file_reading.h"

namespace matc {

/// Adds the uses that the clues of a whole game, and the customs of its engine, make possible. Each
/// path that the code puts together becomes a blind spot. `top` is the game's folder.
void addGuesses(const FileTable& table, const std::string& top, bool hasCode, FileFindings& game);

}  // namespace matc
