#include "project/game_code.h"

#include <algorithm>
#include <array>
#include <atomic>

#include "base/parallel.h"
#include "base/paths.h"
#include "base/rules.h"
#include "base/text.h"
#include "check/tool_support.h"
#include "code/call_survey.h"

namespace matc {
namespace {

// A folder that was taken for a game's may be a home folder, which must not be read whole.
constexpr std::size_t kMaxBytesOfGame = std::size_t{256} << 20;

}  // namespace

bool GameCode::names(std::string_view shaderFile) const {
    const std::string name = toLower(fileNameOf(shaderFile));
    const std::string stem(withoutExtension(name));
    const char* suffix = stageOfFile(name) == ShaderStage::Vertex ? "_vs" : "_fs";
    const std::string extension = extensionOf(name);
    const bool addsExtension =
        std::ranges::any_of(std::array{"", "%s", "{}"},
                            [&](const char* hole) { return fileNames.contains(hole + extension); });
    return fileNames.contains(name) || fileNames.contains(stem + suffix) ||
           (addsExtension && fileNames.contains(stem));
}

bool GameCode::neverSets(std::string_view uniform) const {
    const std::string_view whole = uniform.substr(0, uniform.find_first_of("[."));
    const std::string_view field = uniform.substr(uniform.rfind('.') + 1);
    return hasCode && !setsUnknownUniforms && !words.contains(whole) && !words.contains(field) &&
           std::ranges::none_of(uniformPrefixes,
                                [&](const std::string& start) { return whole.starts_with(start); });
}

const std::vector<std::string>& codeExtensions() {
    static const auto kExtensions = [] {
        std::vector<std::string> all{".cpp", ".cc", ".cxx", ".c",  ".h",  ".hpp",  ".inl",
                                     ".inc", ".mm", ".lua", ".js", ".ts", ".luac", ".jsc"};
        all.insert(all.end(), kGlslExtensions.begin(), kGlslExtensions.end());
        return all;
    }();
    return kExtensions;
}

GameCode scanGameCode(const Assets& assets, std::vector<std::string> files) {
    GameCode game{.files = std::move(files)};
    std::vector<code::CodeFile> read(game.files.size());
    std::atomic<std::size_t> bytes = 0;
    parallelFor(read.size(), [&](std::size_t index) {
        if (bytes > kMaxBytesOfGame) return;
        read[index] = code::readCode(assets.files(), game.files[index]);
        if (read[index].source) bytes += read[index].source->text().size();
    });
    if (bytes > kMaxBytesOfGame) {
        report(game.diagnostics, rules::kSkippedCode, spanOfFile(game.files.front()),
               "all code is skipped: there is more than " + std::to_string(kMaxBytesOfGame >> 20) +
                   " MiB of it",
               "list what is not the game's under 'exclude' in matc.yaml");
        return game;
    }
    for (code::CodeFile& file : read) {
        game.words.merge(file.words);
        game.fileNames.merge(file.fileNames);
        game.hasCode |= file.source && !isGlsl(file.source->name());
        if (file.source && isGlsl(file.source->name())) game.wrappers.insert(file.source->name());
        if (!file.reasonToSkip) continue;
        game.diagnostics.push_back(std::move(*file.reasonToSkip));
        game.setsUnknownUniforms = true;
    }
    code::surveyCalls(assets, read, game);
    std::erase_if(game.diagnostics, isIgnoredInCode);
    sortAndMerge(game.diagnostics);
    excuseAbsentEngines(game.diagnostics);
    dropRepeatsOfAbsentEngines(game.diagnostics);
    return game;
}

}  // namespace matc
