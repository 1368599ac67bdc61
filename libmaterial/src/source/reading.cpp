#include "source/reading.h"

#include <algorithm>

#include "source/file_errors.h"
#include "source/paths.h"
#include "source/source_rules.h"
#include "source/text.h"

namespace matc {

Checked<std::string> findFile(const Assets& assets, std::string_view path, const Span& mention) {
    if (auto name = assets.find(path)) return std::move(*name);
    return makeDiagnostic(rules::kMissingFile,
                          mention.file ? mention : spanOfFile(std::string(path)),
                          "cannot find " + quote(path));
}

Checked<SourcePtr> makeSource(std::string name, std::string text) {
    if (text.size() > kMaxTextBytes) return fileTooLarge(name, kMaxTextBytes);
    const auto alternatesWithZero = [&](std::size_t at) {
        return text.size() > at + 2 && text[at] == '\0' && text[at + 2] == '\0';
    };
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") || alternatesWithZero(0) ||
        alternatesWithZero(1)) {
        return makeDiagnostic(rules::kEncoding, spanOfFile(std::move(name)),
                              "the file is saved as UTF-16, which no engine reads",
                              "save it as UTF-8; Windows programs call UTF-16 \"Unicode\"");
    }
    if (text.find('\0') != std::string::npos) {
        return makeDiagnostic(rules::kEncoding, spanOfFile(std::move(name)),
                              "the file is not text: it holds zero bytes");
    }
    if (text.starts_with("version https://git-lfs")) {
        Diagnostic error = unreadableFile(name, "it is a Git LFS pointer, not the file itself");
        error.help = "run 'git lfs pull'";
        return error;
    }
    return std::make_shared<const SourceFile>(std::move(name), std::move(text));
}

Checked<SourcePtr> readSource(const Assets& assets, const std::string& name) {
    auto bytes = assets.files().read(name, kMaxTextBytes);
    if (!bytes) return {std::nullopt, std::move(bytes).diagnostics()};
    return makeSource(name, std::move(bytes).value());
}

Checked<SourcePtr> readSharedSource(const Assets& assets, const std::string& name) {
    return *derivedFromFile<Checked<SourcePtr>>(assets, name,
                                                [&] { return readSource(assets, name); });
}

std::optional<std::string> findIgnoringCase(const FileSystem& files, const std::string& folder,
                                            std::string_view path) {
    std::string found = folder;
    const std::string normal = normalizePath(path);
    for (std::string_view rest = normal; !rest.empty();) {
        const std::size_t slash = rest.find('/');
        std::string_view part = slash == std::string_view::npos ? rest : rest.substr(0, slash + 1);
        rest.remove_prefix(part.size());
        const std::vector<std::string> names = files.list(found);
        if (part != "../" && std::ranges::find(names, part) == names.end()) {
            const auto match = std::ranges::find_if(
                names, [&](const std::string& name) { return equalIgnoringCase(name, part); });
            if (match == names.end()) return std::nullopt;
            part = *match;
        }
        found = joinPath(found, part);
    }
    if (!files.revision(found)) return std::nullopt;
    return found;
}

}  // namespace matc
