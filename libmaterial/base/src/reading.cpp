#include "base/reading.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/paths.h"
#include "base/report.h"
#include "base/text.h"

namespace matc {

Diagnostic unreadableFile(const std::string& path, std::string_view reason) {
    return makeDiagnostic(rules::kUnreadableFile, spanOfFile(path),
                          fmt::format("cannot read {}: {}", quote(path), reason));
}

Diagnostic fileTooLarge(const std::string& path, std::size_t maxBytes) {
    return makeDiagnostic(rules::kLimit, spanOfFile(path),
                          fmt::format("{} is larger than the limit of {:g} MiB", quote(path),
                                      static_cast<double>(maxBytes) / (1 << 20)));
}

std::vector<std::string_view> stockMaterialNames() {
    std::vector<std::string_view> names;
    for (const StockFile& file : stockFiles()) {
        const std::string_view name = fileNameOf(file.path);
        if (folderOf(file.path) == "materials" && extensionOf(name) == ".material")
            names.emplace_back(withoutExtension(name));
    }
    return names;
}

Checked<std::string> findFile(const Assets& assets, std::string_view path, const Span& mention) {
    if (auto name = assets.find(path)) return std::move(*name);
    Diagnostic error =
        makeDiagnostic(rules::kMissingFile, mention.file ? mention : spanOfFile(std::string(path)),
                       "cannot find " + quote(path));
    if (isStockPath(path) && extensionOf(path).empty()) {
        if (const auto meant = nearest(path.substr(kStockPrefix.size()), stockMaterialNames()))
            error.help = "did you mean " + quote(std::string(kStockPrefix).append(*meant)) + "?";
    }
    return error;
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
    if (isLfsPointer(text)) {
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

std::string resolvePath(const FileSystem& files, std::string_view folder, std::string_view path) {
    std::string resolved(folder);
    std::size_t joined = 0;
    const auto joinUpTo = [&](std::size_t end) {
        const std::string_view parts = path.substr(joined, end - joined);
        // Only the start of a path can make it absolute.
        resolved =
            joined == 0 ? joinPath(resolved, parts) : joinPath(resolved, "./" + std::string(parts));
        joined = end;
    };
    for (std::size_t at = 0; at < path.size();) {
        const std::size_t end = std::min(path.find_first_of("/\\", at), path.size());
        if (path.substr(at, end - at) == "..") {
            joinUpTo(at);
            resolved = files.linkTarget(resolved).value_or(resolved);
        }
        at = end + 1;
    }
    joinUpTo(path.size());
    return resolved;
}

std::optional<std::string> findIgnoringCase(const FileSystem& files, const std::string& folder,
                                            std::string_view path) {
    if (isAbsolutePath(path)) return std::nullopt;
    std::string found = folder;
    for (std::string_view rest = path; !rest.empty();) {
        std::string part(rest.substr(0, rest.find_first_of("/\\")));
        rest.remove_prefix(std::min(part.size() + 1, rest.size()));
        if (!part.empty() && part != "." && part != "..") {
            if (!rest.empty()) part += '/';
            const std::vector<std::string> names = files.list(found);
            auto match = std::ranges::find(names, part);
            if (match == names.end()) {
                match = std::ranges::find_if(
                    names, [&](const std::string& name) { return equalIgnoringCase(name, part); });
            }
            if (match == names.end()) return std::nullopt;
            part = *match;
        }
        found = resolvePath(files, found, part);
    }
    if (!files.revision(found)) return std::nullopt;
    return found;
}

std::optional<std::string> findAsSaved(const FileSystem& files, const std::string& folder,
                                       std::string_view path) {
    std::string name = resolvePath(files, folder, path);
    if (!files.revision(name)) return std::nullopt;
    // Where another case finds nothing, case counts. That spares the listings.
    std::string other = name;
    for (char& c : std::span(other).last(fileNameOf(name).size())) {
        if ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') c = static_cast<char>(c ^ 0x20);
    }
    if (!files.revision(other)) return name;
    return findIgnoringCase(files, folder, path).value_or(name);
}

std::optional<std::string> findInAnyCase(const FileSystem& files, const std::string& folder,
                                         std::string_view path) {
    if (auto name = findAsSaved(files, folder, path)) return name;
    return findIgnoringCase(files, folder, path);
}

}  // namespace matc
