#include "project/named_files.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "base/paths.h"
#include "base/reading.h"
#include "base/text.h"
#include "material/locate.h"

namespace matc {
namespace {

constexpr std::size_t kMaxNamingFileBytes = std::size_t{1} << 30;
constexpr std::size_t kMaxNamedPathBytes = 512;

enum class Naming : std::uint8_t { Nothing, Plainly, WithSlashComments, WithHashComments };

struct NamedKind {
    std::string_view extension;
    Naming naming = Naming::Nothing;
};

constexpr auto kNamedKinds = [] {
    using enum Naming;
    constexpr auto kOthers = std::to_array<NamedKind>({
        {".material", WithSlashComments},
        {".yaml", WithHashComments},
        {".yml", WithHashComments},
        {".obj", WithHashComments},
        {".mtl", WithHashComments},
        {".json", Plainly},
        {".plist", Plainly},
        {".gltf", Plainly},
        {".glb", Plainly},
        {".c3t", Plainly},
        {".c3b", Plainly},
        {".gpb"},
        {".bin"},
        {".png"},
        {".jpg"},
        {".jpeg"},
        {".tga"},
        {".bmp"},
        {".dds"},
        {".pvr"},
        {".ktx"},
        {".webp"},
    });
    std::array<NamedKind, kOthers.size() + kGlslExtensions.size()> kinds;
    auto next = std::ranges::copy(kOthers, kinds.begin()).out;
    for (const std::string_view glsl : kGlslExtensions) *next++ = {glsl, WithSlashComments};
    return kinds;
}();

/// The kind whose extension `text` starts with. In a binary file anything may follow a name.
const NamedKind* kindAtStartOf(std::string_view text) {
    if (text.size() < 2 || isDigit(text[1])) return nullptr;
    const auto kind = std::ranges::find_if(kNamedKinds, [&](const NamedKind& known) {
        return equalIgnoringCase(text.substr(0, known.extension.size()), known.extension);
    });
    return kind == kNamedKinds.end() ? nullptr : &*kind;
}

/// Only a comment that starts a word and is closed counts, since a path may hold such marks.
void blankComments(std::string& text, Naming naming) {
    const auto blank = [&](std::string_view open, std::string_view close) {
        for (auto at = text.find(open); at != std::string::npos; at = text.find(open, at + 1)) {
            if (at > 0 && static_cast<unsigned char>(text[at - 1]) > ' ') continue;
            const std::size_t end = close.empty()
                                        ? std::min(text.find_first_of("\r\n", at), text.size())
                                        : text.find(close, at);
            if (end == std::string::npos) return;
            std::fill_n(&text[at], end - at, '\n');
        }
    };
    if (naming == Naming::WithHashComments) blank("#", "");
    if (naming != Naming::WithSlashComments) return;
    blank("//", "");
    blank("/*", "*/");
}

/// A path may hold spaces and marks, so each place where it could start gives a candidate.
void addPathsEndingAt(std::string_view text, std::size_t end, std::set<std::string>& paths) {
    constexpr std::string_view kSoftStarts = " :='[{(,";
    for (std::size_t start = end; end - start < kMaxNamedPathBytes; --start) {
        const char before = start == 0 ? '\n' : text[start - 1];
        const bool isFirst = static_cast<unsigned char>(before) < ' ' || before == '"' ||
                             before == '<' || before == '>';
        if ((isFirst || kSoftStarts.find(before) != std::string_view::npos) && text[start] != ' ') {
            paths.emplace(text.substr(start, end - start));
            paths.insert(percentDecoded(text.substr(start, end - start)));
        }
        if (isFirst) return;
    }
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
        const NamedKind* kind = kindAtStartOf(extension);
        const Naming naming = kind != nullptr ? kind->naming : Naming::WithSlashComments;
        if (naming == Naming::Nothing) return;
        auto bytes = assets_.files().read(name, kMaxNamingFileBytes);
        if (!bytes) return;
        std::string text = std::move(bytes).value();
        // Without its zeros, UTF-16 shows the names that are ASCII.
        if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) std::erase(text, '\0');
        blankComments(text, naming);
        if (naming == Naming::WithSlashComments) addAliasesIn(text);

        std::set<std::string> paths;
        // A sheet that names no image has the one of its own name.
        if (extension == ".plist") paths.insert(name.substr(0, name.rfind('.')) + ".png");
        for (auto dot = text.find('.'); dot != std::string::npos; dot = text.find('.', dot + 1)) {
            if (const NamedKind* named = kindAtStartOf(std::string_view(text).substr(dot)))
                addPathsEndingAt(text, dot + named->extension.size(), paths);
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
