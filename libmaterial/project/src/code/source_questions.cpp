#include "code/source_questions.h"

#include <mutex>

#include "base/paths.h"
#include "game_layout.h"
#include "project/game_code.h"

namespace matc::code {
namespace {

constexpr std::size_t kMaxEntriesSearched = 100'000;

class LazyCode {
public:
    LazyCode(const Project& project, const FileSystem* walked)
        : assets_(project.assets),
          config_(project.config),
          folder_(project.folder),
          walked_(walked) {}

    const GameCode& get() {
        std::call_once(scanned_, [&] { scan(); });
        return code_;
    }

private:
    void scan() {
        const GameLayout layout(assets_.files());
        const auto game = layout.gameOf(folder_);
        std::vector<std::string> folders = config_.sources;
        if (folders.empty()) {
            folders = {game.value_or(folder_)};
            for (const char* sibling : {"../src", "../Source", "../Classes"}) {
                folders.push_back(joinPath(folder_, sibling));
            }
        }
        std::erase_if(folders,
                      [&](const std::string& folder) { return !isFolderIn(walked_, folder); });
        const auto skip = [&](const std::string& path) {
            return isFolderIn(walked_, path) &&
                   (!layout.isGamesOwn(path) || layout.kindOf(path) == GameLayout::Kind::Engine);
        };
        code_ = scanGameCode(
            assets_,
            walkPaths(folders, {codeExtensions(), skip, kMaxEntriesSearched, walked_}).files);
        // Whatever lies around a lone material need not be what loads it.
        code_.hasCode &= game || !config_.sources.empty();
    }

    Assets assets_;
    Config config_;
    std::string folder_;
    const FileSystem* walked_;
    std::once_flag scanned_;
    GameCode code_;
};

}  // namespace

void answerFromSource(Project& project, const FileSystem* walked) {
    const auto code = std::make_shared<LazyCode>(project, walked);
    project.checkOptions.mentionedInSource = [code](std::string_view name) {
        return code->get().words.contains(name);
    };
    project.checkOptions.neverSetInSource = [code](std::string_view uniform) {
        return code->get().neverSets(uniform);
    };
}

}  // namespace matc::code
