#pragma once

#include <optional>
#include <string>
#include <vector>

#include "uses/file_reading.h"

// The uses that the readers of materials, shaders and code find, by the rules of each engine.
namespace matc {

/// Nothing for a file that holds no material.
[[nodiscard]] std::optional<IndexedMaterials> readIndexedMaterials(const Projects& projects,
                                                                   const std::string& file);

/// Every level of a material that has settings: itself, its techniques and their passes.
[[nodiscard]] std::vector<const Settings*> allSettingsOf(const Material& material);

/// They replace what `found` has for the same places.
void addExactUses(const Projects& projects, const IndexedGame& game, const FileTable& table,
                  FileFindings& found);

}  // namespace matc
