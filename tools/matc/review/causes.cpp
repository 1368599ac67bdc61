#include "review/causes.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/paths.h"
#include "base/text.h"
#include "common/diff.h"
#include "material/locate.h"
#include "preview/settings.h"
#include "shader/tokens.h"

namespace matc::tool {
namespace {

constexpr int kEditedImageSide = 128;

/// Empty if the file is no image.
std::string thumbnailOf(const FileSystem& files, const std::string& path) {
    const auto bytes = files.read(path, kMaxImageFileBytes);
    if (!bytes) return {};
    const auto scaled = scaleImageFile(bytes.value(), path, kEditedImageSide);
    if (!scaled) return {};
    const auto image = decodeImage(scaled.value(), path);
    return image ? encodePng(image->surfaces.front()) : "";
}

/// Of a shader, without its comments and its layout.
std::string tokensOfFile(const FileSystem& files, const std::string& path) {
    const std::string text = plainTextOf(files, path).value_or("");
    std::string tokens;
    for (const glsl::Token& token : glsl::Lexer(text).rest()) (tokens += token.text) += ' ';
    return tokens;
}

std::size_t occurrencesOf(std::string_view word, std::string_view text) {
    std::size_t count = 0;
    for (auto at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1))
        ++count;
    return count;
}

}  // namespace

template <class Make>
void CauseFinder::add(const std::string& key, bool isOwn, Make make) {
    const auto [known, isNew] = known_.try_emplace(key, edits_.size());
    if (isNew) edits_.push_back(make());
    if (std::ranges::count(causes_, known->second, &ChangeCard::Cause::edit) == 0)
        causes_.push_back({known->second, isOwn});
}

std::string CauseFinder::roleOf(const std::string& path) const {
    for (const Reviewed* side : {pair_.after, pair_.before}) {
        if (side == nullptr || !side->files.contains(path)) continue;
        switch (side->files.at(path).role) {
            case UsedFile::Role::Shader: return "a shader";
            case UsedFile::Role::Include: return "an included file";
            case UsedFile::Role::Image: return "an image";
            case UsedFile::Role::Model: return "a file of the object that wears it";
        }
    }
    if (extensionOf(path) == ".material") return "a file of materials";
    if (isGlsl(path)) return "a shader";
    return holdsShaders(path) ? "the game's code" : "settings";
}

FileEdit CauseFinder::editOfFile(const std::string& path) const {
    const std::string& former = files_.oldNameOf(path);
    const bool was = files_.before().revision(former).has_value();
    const bool is = files_.after().revision(path).has_value();
    FileEdit edit{.file = path, .what = roleOf(path)};
    edit.what += former != path ? ", formerly " + former
                 : !was         ? ", added"
                 : !is          ? ", removed"
                                : "";
    const auto before = plainTextOf(files_.before(), former);
    const auto after = plainTextOf(files_.after(), path);
    if (before.has_value() == was && after.has_value() == is) {
        edit.diff = unifiedDiff("", before.value_or(""), after.value_or(""));
    } else {
        edit.texels = {.before = thumbnailOf(files_.before(), former),
                       .after = thumbnailOf(files_.after(), path)};
    }
    return edit;
}

bool CauseFinder::blameFile(const std::string& path) {
    if (!files_.differs(path)) return false;
    const std::string& name = files_.newNameOf(path);
    const Reviewed& owner = pair_.latest();
    add(name, name == owner.path() && (owner.isShader() || owner.catalog->materials.size() < 2),
        [&] { return editOfFile(name); });
    return true;
}

Counterparts<MaterialLines> CauseFinder::counterpartsOf(const Reviewed& side,
                                                        std::size_t place) const {
    const auto findIn = [&](const Reviewed* one) -> const MaterialLines* {
        if (one == nullptr || one->lineage.empty()) return nullptr;
        const auto found = place == 0 ? one->lineage.begin()
                                      : std::ranges::find(one->lineage, side.lineage[place].id,
                                                          &MaterialLines::id);
        return found == one->lineage.end() ? nullptr : &*found;
    };
    return {findIn(pair_.before), findIn(pair_.after)};
}

bool CauseFinder::blameLines(const Counterparts<MaterialLines>& lines) {
    const Reviewed& owner = lines.after != nullptr ? *pair_.after : *pair_.before;
    const MaterialLines& latest = lines.latest();
    const bool isOwn = &latest == &owner.lineage.front();
    if (lines.hasBoth() ? lines.before->text == lines.after->text : pair_.hasBoth()) return false;
    add(fmt::format("{}\n{}\n{}", owner.path(), latest.first, lines.after != nullptr), isOwn, [&] {
        const MaterialLines none{.id = "", .first = 1};
        const MaterialLines& before = lines.before != nullptr ? *lines.before : none;
        const MaterialLines& after = lines.after != nullptr ? *lines.after : none;
        const bool isParent = !isOwn || owner.entry->isBase;
        return FileEdit{.file = owner.path(),
                        .what = fmt::format("the {}material {}", isParent ? "parent " : "",
                                            latest.id.empty() ? "in it" : quote(latest.id)),
                        .diff = unifiedDiff("", before.text, after.text),
                        .linesBefore = before.first - 1,
                        .linesAfter = after.first - 1};
    });
    return true;
}

bool CauseFinder::blameLineage() {
    const Reviewed& side = pair_.latest();
    bool found = false;
    for (std::size_t place = 0; place < side.lineage.size(); ++place)
        found = blameLines(counterpartsOf(side, place)) || found;
    return found;
}

bool CauseFinder::blameLine(const Reviewed& side, int line) {
    const auto holder = std::ranges::find_if(side.lineage, [&](const MaterialLines& lines) {
        return line >= lines.first && line <= lines.last;
    });
    if (holder == side.lineage.end()) return false;
    const Counterparts<MaterialLines> lines = counterpartsOf(side, holder - side.lineage.begin());
    if (!lines.hasBoth()) return false;
    const std::string text = std::string(side.entry->material.span.file->line(line)) + '\n';
    return occurrencesOf(text, lines.before->text) != occurrencesOf(text, lines.after->text) &&
           blameLines(lines);
}

bool CauseFinder::blameSettings() {
    bool found = false;
    for (const Reviewed* side : {pair_.before, pair_.after}) {
        const Project& project = *side->catalog->project;
        found = blameFile(project.config.file) || found;
        for (const std::string& root : project.assets.options().roots) {
            for (const std::string& config : gameConfigsIn(project.assets, root))
                found = blameFile(config) || found;
        }
    }
    return found;
}

bool CauseFinder::blameGameCode(std::string_view word) {
    if (word.empty()) return false;
    const ShaderScope scope = scopeOf(now_.projects(), pair_.latest().path());
    const auto [code, isNew] = changedCode_.try_emplace(scope);
    if (isNew) {
        code->second = walkScope(now_.projects(), scope, {}).files;
        std::erase_if(code->second, [&](const std::string& file) {
            return isGlsl(file) || !files_.differs(file);
        });
    }
    bool found = false;
    for (const std::string& file : code->second) {
        const auto linesWithWord = [&](const FileSystem& side) {
            const std::string text = plainTextOf(side, file).value_or("");
            std::vector<std::string> lines;
            for (const std::string_view line : split(text, '\n')) {
                if (line.find(word) != std::string_view::npos) lines.emplace_back(line);
            }
            return lines;
        };
        if (linesWithWord(files_.before()) != linesWithWord(files_.after()))
            found = blameFile(file) || found;
    }
    return found;
}

void CauseFinder::explainValue(const Counterparts<GivenValue>& value) {
    bool found = false;
    bool isOfMaterial = false;
    for (const auto& [one, side] :
         {std::pair(value.before, pair_.before), {value.after, pair_.after}}) {
        if (one == nullptr || one->file.empty()) continue;
        const bool isInFile = one->file == side->path() && !side->lineage.empty();
        isOfMaterial = isOfMaterial || isInFile;
        found = (isInFile ? blameLine(*side, one->line) : blameFile(one->file)) || found;
    }
    if (found) return;
    if (value.hasBoth() && value.before->text == value.after->text) {
        // The same path leads elsewhere: a file came or went, or the roots or an alias changed.
        found = blameFile(value.before->found);
        if (!blameFile(value.after->found) && !found) blameSettings();
    } else if (isOfMaterial && !blameLineage()) {
        blameFile(pair_.after->path());
    }
}

void CauseFinder::explainByFiles() {
    const auto codeIn = [](const Reviewed& side, const std::string& path) {
        const auto used = side.files.find(path);
        return used == side.files.end() ? 0 : used->second.code;
    };
    // A macro that one file defines may choose among the lines of another.
    bool isCodeUnexplained = false;
    std::vector<std::string> bystanders;
    for (const auto& [path, use] : pair_.after->files) {
        const std::string& former = files_.oldNameOf(path);
        // What only this side uses is the doing of a value or an `#include`.
        if (!pair_.before->files.contains(former)) continue;
        if (!use.isGlsl()) {
            if (use.role == UsedFile::Role::Image) blameFile(path);
        } else if (use.code != codeIn(*pair_.before, former)) {
            isCodeUnexplained = !blameFile(path) || isCodeUnexplained;
        } else if (files_.differs(path)) {
            bystanders.push_back(path);
        }
    }
    if (!isCodeUnexplained && !causes_.empty()) return;
    for (const std::string& path : bystanders) {
        if (tokensOfFile(files_.before(), files_.oldNameOf(path)) !=
            tokensOfFile(files_.after(), path))
            blameFile(path);
    }
}

void CauseFinder::explainDiagnostic(const Diagnostic& diagnostic, const Reviewed& side) {
    const auto severityIn = [&](const Reviewed* one) {
        const auto& chosen = one->catalog->project->config.severities;
        const auto found = chosen.find(diagnostic.rule);
        return found == chosen.end() ? std::pair(false, std::optional<Severity>())
                                     : std::pair(true, found->second);
    };
    if (severityIn(pair_.before) != severityIn(pair_.after) && blameSettings()) return;
    const Span& span = diagnostic.span;
    if (!span.file) return;
    const std::string& file = span.file->name();
    if (file == side.path() && !side.lineage.empty() ? blameLine(side, span.position().line)
                                                     : blameFile(file))
        return;
    if (causes_.empty() && isIdentifier(span.text())) blameGameCode(span.text());
}

void CauseFinder::explainAnyhow() {
    bool found = blameLineage();
    for (const Reviewed* side : {pair_.before, pair_.after}) {
        for (const auto& [path, use] : side->files) found = blameFile(path) || found;
    }
    const Reviewed& latest = pair_.latest();
    if (found || blameSettings() || blameFile(latest.path())) return;
    const std::string_view name = fileNameOf(latest.path());
    blameGameCode(std::string(withoutExtension(name)));
}

std::vector<ChangeCard::Cause> CauseFinder::of(const Counterparts<Reviewed>& pair,
                                               const ChangeCard& card) {
    pair_ = pair;
    if (!pair.hasBoth()) {
        const Reviewed& only = pair.latest();
        if (only.lineage.empty()) {
            blameFile(only.path());
        } else if (files_.differs(only.path())) {
            blameLines(counterpartsOf(only, 0));
        }
        // Its file is as it was, and only newly looked at, or no longer.
        if (causes_.empty()) blameFile(only.catalog->project->config.file);
        return std::exchange(causes_, {});
    }
    for (const Counterparts<GivenValue>& value : changedValuesOf(pair)) explainValue(value);
    if (card.kind == ChangeCard::Kind::Changed) {
        explainByFiles();
        for (const Diagnostic& gained : card.gained) explainDiagnostic(gained, *pair.after);
        for (const Diagnostic& lost : card.lost) explainDiagnostic(lost, *pair.before);
        if (causes_.empty()) explainAnyhow();
    }
    return std::exchange(causes_, {});
}

}  // namespace matc::tool
