#pragma once

#include <set>
#include <string>
#include <string_view>

#include "preview/live/bundle.h"

// A page is sent to other people, so it does not say where its maker keeps things.
namespace matc::tool {

/// A message in which paths below one of the absolute `tops` start from there, and those below a
/// folder above them start with an ellipsis.
[[nodiscard]] std::string withoutFolders(std::string text, const std::set<std::string>& tops);

/// Numbers the folders that are not below one of `tops`, in place of their names. The tree keeps
/// its shape, and a folder that the files mention keeps its name, so every path in them leads where
/// it did.
void renameOuterFolders(Bundle& bundle, const std::set<std::string>& tops);

}  // namespace matc::tool
