#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "code/values.h"
#include "matc/material/material.h"
#include "project/game_code.h"

namespace matc::code {

/// Finds the files that calls name, as the running game would, and reports those that it would not.
class LoadPaths {
public:
    /// `searchPaths` are what the code adds to the roots.
    LoadPaths(const Assets& assets, const Values& searchPaths, Diagnostics& out);

    /// The name in Assets::files() of a shader of this stage, or else of a material file.
    [[nodiscard]] std::optional<std::string> find(const CodeValue& path, Dialect dialect,
                                                  std::optional<ShaderStage> stage);

    /// Of any other file. Its absence is not reported.
    [[nodiscard]] std::optional<std::string> findResource(const std::string& path) const;

    /// Reports what had to wait for all the paths.
    void finish();

private:
    /// The shaders and materials under the roots whose paths end so.
    [[nodiscard]] std::vector<std::string> endingIn(std::string_view path);
    [[nodiscard]] bool hasTopFolderOf(std::string_view path) const;
    void reportAbsentFolders();

    Assets assets_;  ///< With the search paths among its roots.
    bool hasUnknownFolders_ = false;
    std::optional<std::vector<std::string>> resources_;
    std::map<std::pair<const char*, std::string>, std::optional<std::string>> known_;
    Diagnostics withoutFolder_;  ///< Errors of paths of which not even the start is there.
    Diagnostics inSubfolder_;    ///< Errors of bare names that one file further down has.
    Diagnostics& out_;
};

}  // namespace matc::code
