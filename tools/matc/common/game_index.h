#pragma once

#include <string>
#include <vector>

#include "project/renaming.h"

// The index of uses, as `deps` and `rename` open it. What cannot be done throws ToolError.
namespace matc::tool {

[[nodiscard]] Projects projectsForIndex(const ProjectOptions& options);

/// Of the game that an absolute file or folder is in. Outside a game, all under the working folder
/// counts if the path lies there.
[[nodiscard]] UseIndex indexAround(const Projects& projects, const std::string& path);

/// Around the file that `subject` names, if it names one; or else the root that was given, or the
/// working folder.
[[nodiscard]] UseIndex indexFor(const Projects& projects, const ProjectOptions& options,
                                std::string_view subject);

/// The only one of what `text` may mean. Of several, the error says what to type for each.
[[nodiscard]] Subject onlySubject(std::string_view text, const std::vector<Subject>& subjects);

/// `the material res/a.material#b`.
[[nodiscard]] std::string describeSubject(const Subject& subject);

/// `file:line:column: message`, with those parts that it has. Printable.
[[nodiscard]] std::string describeNote(const RelatedPlace& note);

}  // namespace matc::tool
