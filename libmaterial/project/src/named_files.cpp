#include "project/named_files.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "base/paths.h"
#include "base/reading.h"
#include "base/text.h"
#include "material/locate.h"
#include "uses/written_paths.h"

namespace matc {
namespace {

constexpr std::size_t kMaxNamingFileBytes = std::size_t{1} << 30;

constexpr std::string_view kNamedExtensions =
    ".material .yaml .yml .obj .mtl .json .plist .gltf .glb .c3t .c3b .gpb .bin .png .jpg .jpeg "
    ".tga .bmp .dds .pvr .ktx .webp";

/// The length of the extension that `text` starts with, or 0. In a binary file anything may follow.
std::size_t lengthOfNamedExtension(std::string_view text) {
    static const auto kAll = [] {
        std::vector<std::string_view> all = split(kNamedExtensions, ' ');
        all.insert(all.end(), kGlslExtensions.begin(), kGlslExtensions.end());
        return all;
    }();
    if (text.size() < 2 || isDigit(text[1])) return 0;
    const auto found = std::ranges::find_if(kAll, [&](std::string_view known) {
        return equalIgnoringCase(text.substr(0, known.size()), known);
    });
    return found == kAll.end() ? 0 : found->size();
}

class NameFollower {
public:
    explicit NameFollower(const Assets& assets) : assets_(assets) {
        for (const std::string& root : assets.options().roots) {
            for (const std::string& name : assets.files().list(root)) {
                if (name.starts_with("game") && name.ends_with(".config"))
                    configs_.push_back(readGameConfig(assets, joinPath(root, name)));
            }
        }
    }

    std::set<std::string> follow(const std::set<std::string>& paths) && {
        for (const std::string& path : paths) {
            add(assets_.find(path));
            addAliasesIn(path);
        }
        while (!waiting_.empty()) {
            for (const std::string& name : std::exchange(waiting_, {})) search(name);
        }
        return std::move(found_);
    }

private:
    void add(const std::optional<std::string>& name) {
        if (name && !isStockPath(*name) && found_.insert(*name).second) waiting_.push_back(*name);
    }

    void addAliasesIn(std::string_view text) {
        for (auto at = text.find('@'); at != std::string_view::npos; at = text.find('@', at + 1)) {
            const std::string_view rest = text.substr(at + 1, kMaxNamedPathBytes);
            for (const auto& config : configs_) {
                const auto alias =
                    config->aliases.find(rest.substr(0, rest.find_first_of(" \t\r\n;}")));
                if (alias != config->aliases.end()) add(assets_.find(alias->second.text));
            }
        }
    }

    void search(const std::string& name) {
        const std::string extension = extensionOf(name);
        if (roleOf(name) <= FileRole::Opaque || extension == ".gpb" || extension == ".bin") return;
        // A material may have any extension.
        const FileRole role =
            lengthOfNamedExtension(extension) == 0 ? FileRole::Settings : roleOf(name);
        auto bytes = assets_.files().read(name, kMaxNamingFileBytes);
        if (!bytes) return;
        std::string text = std::move(bytes).value();
        // Without its zeros, UTF-16 shows the names that are ASCII.
        if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) std::erase(text, '\0');
        blankComments(text, role);
        if (role == FileRole::Settings) addAliasesIn(text);

        std::set<std::string> paths;
        // A sheet that names no image has the one of its own name.
        if (extension == ".plist") paths.insert(std::string(withoutExtension(name)) + ".png");
        for (auto dot = text.find('.'); dot != std::string::npos; dot = text.find('.', dot + 1)) {
            const std::size_t length = lengthOfNamedExtension(std::string_view(text).substr(dot));
            if (length == 0) continue;
            for (const std::string_view path : pathsEndingAt(text, dot + length))
                paths.insert({std::string(path), percentDecoded(path)});
        }
        for (const std::string& path : paths) {
            if (triedUnderRoots_.insert(path).second) add(assets_.find(path));
            const std::string beside = resolvePath(assets_.files(), folderOf(name), path);
            if (!triedBeside_.insert(beside).second) continue;
            add(findInAnyCase(assets_.files(), folderOf(name), path));
        }
    }

    const Assets& assets_;
    std::vector<std::shared_ptr<const GameConfig>> configs_;
    std::set<std::string> found_;
    std::vector<std::string> waiting_;
    std::set<std::string> triedUnderRoots_;
    std::set<std::string> triedBeside_;
};

}  // namespace

std::set<std::string> filesNamedFrom(const Assets& assets, const std::set<std::string>& paths) {
    return NameFollower(assets).follow(paths);
}

}  // namespace matc
