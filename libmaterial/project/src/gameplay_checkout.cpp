#include <algorithm>
#include <cstdlib>

#include "base/paths.h"
#include "base/reading.h"
#include "base/text.h"
#include "inference.h"

namespace matc {
namespace {

bool hasStockShaders(const FileSystem& files, const std::string& folder) {
    return hasFolder(files, folder, "res/shaders");
}

bool isGamePlayFolder(const FileSystem& files, const std::string& folder) {
    return hasStockShaders(files, folder) && !hasGameConfig(files, folder) &&
           (fileNameOf(folder) == "gameplay" || hasFile(files, folder, "src/gameplay.h"));
}

/// A folder as CMake, qmake or MSBuild has it. A variable at its start that is not the
/// environment's is taken for the build file's folder, as `${CMAKE_SOURCE_DIR}`, `$$PWD` and
/// `$(ProjectDir)` are.
std::string expandBuildPath(std::string_view written, const std::string& base) {
    constexpr std::string_view kEnvironment = "$ENV{";
    if (!written.starts_with('$') && !written.starts_with('~')) return joinPath(base, written);
    const std::size_t end = std::min(written.find_first_of("})/"), written.size());
    std::string variable;
    if (written.starts_with('~')) variable = "HOME";
    if (written.starts_with(kEnvironment))
        variable = written.substr(0, end).substr(kEnvironment.size());
    const char* value = variable.empty() ? nullptr : std::getenv(variable.c_str());
    return joinPath(value != nullptr ? joinPath(base, value) : base,
                    "./" + std::string(written.substr(std::min(end + 1, written.size()))));
}

/// The checkouts that a build file names: as CMake's GAMEPLAY_SRC_PATH, or before `/gameplay/src`.
std::vector<std::string_view> checkoutsNamedIn(std::string_view text) {
    constexpr std::string_view kVariable = "GAMEPLAY_SRC_PATH ";
    std::vector<std::string_view> checkouts;
    for (std::string_view line : split(text, '\n')) {
        if (line.starts_with('#')) continue;
        if (const std::size_t at = line.find(kVariable); at != std::string_view::npos) {
            line = trim(line.substr(at + kVariable.size()));
            const bool isQuoted = line.starts_with('"');
            line.remove_prefix(isQuoted ? 1 : 0);
            checkouts.push_back(line.substr(0, line.find_first_of(isQuoted ? "\"" : " )")));
        } else if (const std::size_t end = line.find("/gameplay/src");
                   end != std::string_view::npos) {
            line = line.substr(0, end);
            checkouts.push_back(trim(line.substr(line.find_last_of("\">;=") + 1)));
        }
    }
    return checkouts;
}

std::optional<std::string> gamePlayOfBuild(const FileSystem& files, const std::string& game) {
    std::vector<std::string> builds{"CMakeLists.txt"};
    for (const std::string& name : files.list(game)) {
        if (extensionOf(name) == ".vcxproj" || extensionOf(name) == ".pro") builds.push_back(name);
    }
    builds.emplace_back("android/build.xml");
    for (const std::string& name : builds) {
        const std::string build = joinPath(game, name);
        auto bytes = files.read(build, kMaxTextBytes);
        if (!bytes) continue;
        std::string text = std::move(bytes).value();
        std::ranges::replace(text, '\\', '/');
        std::ranges::replace(text, '\t', ' ');
        for (const std::string_view checkout : checkoutsNamedIn(text)) {
            std::string folder = joinPath(expandBuildPath(checkout, folderOf(build)), "gameplay");
            if (hasStockShaders(files, folder)) return folder;
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<std::string> findGamePlay(const FileSystem& files, const std::string& game) {
    if (hasGameConfig(files, game)) {
        if (auto named = gamePlayOfBuild(files, game)) return named;
    }
    // The engine's new-project script puts a game in the checkout or beside it.
    for (const std::string& folder : ancestorsOf(game)) {
        if (std::string stock = joinPath(folder, "gameplay"); hasStockShaders(files, stock))
            return stock;
        for (const char* checkout : {"GamePlay/", "gameplay/"}) {
            if (!hasStockShaders(files, joinPath(folder, checkout) + "/gameplay")) continue;
            // A disk that ignores letter case has it by both names.
            const bool isLowerCase = std::ranges::count(files.list(folder), "GamePlay/") == 0;
            return joinPath(folder, isLowerCase ? "gameplay/gameplay" : "GamePlay/gameplay");
        }
    }
    return std::nullopt;
}

std::vector<std::string> gamePlayRootsFor(const FileSystem& files,
                                          const std::vector<std::string>& roots) {
    for (const std::string& root : roots) {
        if (isGamePlayFolder(files, root)) return {};
        if (isGamePlayEngine(files, root)) return {joinPath(root, "gameplay")};
    }
    const auto found =
        hasGameConfig(files, roots.front()) ? findGamePlay(files, roots.front()) : std::nullopt;
    return found ? std::vector{*found} : std::vector<std::string>();
}

bool isGamePlayEngine(const FileSystem& files, const std::string& folder) {
    return isGamePlayFolder(files, folder) ||
           (!hasGameConfig(files, folder) && isGamePlayFolder(files, joinPath(folder, "gameplay")));
}

}  // namespace matc
