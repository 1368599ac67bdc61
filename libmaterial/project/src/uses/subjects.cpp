#include "uses/subjects.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/paths.h"
#include "base/text.h"
#include "uses/written_paths.h"

namespace matc {
namespace {

constexpr std::array<std::string_view, 3> kSubjectKinds{"file", "material", "uniform"};

std::optional<Subject::Kind> kindBefore(std::string_view text) {
    const auto found = std::ranges::find(kSubjectKinds, text.substr(0, text.find(':')));
    if (found == kSubjectKinds.end() || *found == text) return std::nullopt;
    return static_cast<Subject::Kind>(found - kSubjectKinds.begin());
}

/// From the working folder or a root; or else each whose path ends so.
std::vector<std::string> filesMeantBy(const UseIndex& index, std::string_view path) {
    const FileSystem& files = index.projects().files();
    if (const auto input = index.projects().find(path); input && files.revision(input->url))
        return {input->url};
    std::vector<std::string> found;
    const std::string ending = '/' + normalizePath(path);
    for (const IndexedGame& game : index.games()) {
        std::ranges::copy_if(game.files, std::back_inserter(found),
                             [&](const std::string& file) { return file.ends_with(ending); });
    }
    return found;
}

bool spanReaches(const Span& span, const SourceFile& file, std::uint32_t offset) {
    return span.file && span.begin < span.end && span.begin <= offset && offset <= span.end &&
           span.file->name() == file.name();
}

template <class Item, class Place>
void sortByPlace(std::vector<Item>& items, Place place) {
    const auto key = [&](const Item& item) { return keyOfPlace(std::invoke(place, item)); };
    std::ranges::stable_sort(items, {}, key);
    const auto repeats = std::ranges::unique(items, {}, key);
    items.erase(repeats.begin(), repeats.end());
}

}  // namespace

std::string_view toString(Subject::Kind kind) {
    return kSubjectKinds[static_cast<std::size_t>(kind)];
}

std::string_view withoutKind(std::string_view text) {
    return kindBefore(text) ? text.substr(text.find(':') + 1) : text;
}

SourcePtr sourceHolding(const UseIndex& index, const std::string& file, std::string_view part) {
    auto bytes = index.projects().files().read(file, kMaxTextBytes);
    if (!bytes || bytes->find(part) == std::string::npos) return nullptr;
    const auto source = makeSource(file, std::move(bytes).value());
    return source ? source.value() : nullptr;
}

std::vector<SourcePtr> codeHolding(const UseIndex& index, const IndexedGame& game,
                                   std::string_view part) {
    std::vector<SourcePtr> sources;
    for (const std::string& file : game.files) {
        if (roleOf(file) != FileRole::Code && !game.shaders.code().wrappers.contains(file))
            continue;
        if (SourcePtr source = sourceHolding(index, file, part))
            sources.push_back(std::move(source));
    }
    return sources;
}

void forEachLiteralHolding(
    const UseIndex& index, const IndexedGame& game, std::string_view part,
    const std::function<void(const SourcePtr&, const code::Literal&)>& visit) {
    for (const SourcePtr& source : codeHolding(index, game, part)) {
        // Code that cannot be read is as one long string.
        const code::Literal whole{.text = source->text()};
        for (const code::Literal& literal :
             code::literalsIn(*source).value_or(std::vector{whole})) {
            if (literal.text.find(part) != std::string_view::npos) visit(source, literal);
        }
    }
}

std::vector<std::string_view> wholeWordsIn(std::string_view text, std::string_view word) {
    std::vector<std::string_view> words;
    for (auto at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || !isWordCharacter(text[at - 1])) &&
            (end == text.size() || !isWordCharacter(text[end])))
            words.push_back(text.substr(at, word.size()));
    }
    return words;
}

std::vector<Subject> subjectsNamed(const UseIndex& index, std::string_view text) {
    using enum Subject::Kind;
    const auto kind = kindBefore(text);
    text = withoutKind(text);
    std::vector<Subject> found;
    if (text.empty()) return found;
    const auto addIfThere = [&](Subject subject) {
        if (kind.value_or(subject.kind) != subject.kind) return;
        if (subject.kind == File || !referencesTo(index, subject).empty())
            found.push_back(std::move(subject));
    };
    for (std::string& file : filesMeantBy(index, text)) addIfThere({File, "", std::move(file)});
    const std::size_t mark = text.rfind('#');
    const std::string name(text.substr(mark + 1));
    if (name.empty()) return found;
    if (mark != std::string_view::npos && mark > 0) {
        for (const std::string& file : filesMeantBy(index, text.substr(0, mark))) {
            addIfThere({Material, name, file});
            addIfThere({Uniform, name, file});
        }
    } else {
        for (std::string& file : filesWithMaterial(index, name))
            addIfThere({Material, name, std::move(file)});
        if (mark != 0) addIfThere({Uniform, name});
    }
    return found;
}

bool mayHoldSubject(const SourceFile& file, std::uint32_t offset) {
    if (roleOf(file.name()) != FileRole::Code) return true;
    const char* const at = file.text().data() + offset;
    return std::ranges::any_of(code::literalsIn(file).value_or(std::vector<code::Literal>()),
                               [&](const code::Literal& literal) {
                                   return literal.text.data() <= at &&
                                          at <= literal.text.data() + literal.text.size();
                               });
}

std::optional<SubjectAt> subjectAt(const UseIndex& index, const SourceFile& file,
                                   std::uint32_t offset) {
    using enum Subject::Kind;
    for (const FileUse& use : index.uses()) {
        if (use.way > FileUse::Way::Compiled) continue;
        if (spanReaches(use.id, file, offset) && extensionOf(use.file) == ".material")
            return SubjectAt{{Material, std::string(use.id.text()), use.file}, use.id};
        if (spanReaches(use.span, file, offset))
            return SubjectAt{{File, "", use.file},
                             spanOf(use.span.file, fileNameOf(use.span.text()))};
    }
    std::vector<Subject> possible;
    for (const Span& id : definitionsOfMaterial(index, file.name(), "")) {
        if (file.line(file.position(offset).line).find(id.text()) != std::string_view::npos)
            possible.push_back({Material, std::string(id.text()), file.name()});
    }
    const std::string& text = file.text();
    std::uint32_t begin = offset;
    std::uint32_t end = offset;
    while (begin > 0 && isWordCharacter(text[begin - 1])) --begin;
    while (end < text.size() && isWordCharacter(text[end])) ++end;
    if (begin < end)
        possible.push_back({Uniform, text.substr(begin, end - begin), file.name(), begin});
    for (const Subject& subject : possible) {
        for (const Reference& reference : referencesTo(index, subject)) {
            if (spanReaches(reference.span, file, offset))
                return SubjectAt{subject, reference.span};
        }
    }
    return std::nullopt;
}

std::vector<Reference> referencesTo(const UseIndex& index, const Subject& subject) {
    std::vector<Reference> found;
    if (subject.kind == Subject::Kind::Material) found = referencesToMaterial(index, subject);
    if (subject.kind == Subject::Kind::Uniform) found = referencesToUniform(index, subject);
    if (subject.kind == Subject::Kind::File) {
        found.push_back({spanOfFile(subject.file), true});
        for (const FileUse& use : index.usesOf(subject.file)) {
            if (use.isSure() && use.span.begin < use.span.end) found.push_back({use.span});
        }
    }
    sortByPlace(found, &Reference::span);
    return found;
}

Renaming planRenaming(const UseIndex& index, const Subject& subject, const std::string& name) {
    const bool isFile = subject.kind == Subject::Kind::File;
    if (name == (isFile ? subject.file : subject.name))
        return refusedRenaming("it has that name already");
    if (subject.kind != Subject::Kind::Uniform && !index.owns(subject.file)) {
        return refusedRenaming(fmt::format("{} is not among the files of {}, and others may use it",
                                           quote(displayPath(subject.file)),
                                           quote(displayPath(index.folder()))));
    }
    Renaming plan = isFile ? planFileRenaming(index, subject.file, name)
                    : subject.kind == Subject::Kind::Material
                        ? planMaterialRenaming(index, subject, name)
                        : planUniformRenaming(index, subject, name);
    sortByPlace(plan.edits, &Edit::span);
    sortByPlace(plan.breaks, &RelatedPlace::span);
    sortByPlace(plan.doubts, &RelatedPlace::span);
    std::erase_if(plan.doubts, [&](const RelatedPlace& doubt) {
        return doubt.span.begin < doubt.span.end &&
               std::ranges::binary_search(
                   plan.edits, keyOfPlace(doubt.span), {},
                   [](const Edit& edit) { return keyOfPlace(edit.span); });
    });
    if (const auto& unread = index.unread(); !unread.empty()) {
        RelatedPlace& doubt = plan.doubts.emplace_back(unread.front());
        if (unread.size() > 1)
            doubt.message += fmt::format("; 'matc deps' lists {} more", unread.size() - 1);
    }
    for (const Edit& edit : plan.edits) {
        const std::string& text = edit.span.file->text();
        if (std::ranges::any_of(edit.replacement, [](char c) { return (c & 0x80) != 0; }) &&
            toValidUtf8(text) != text)
            return refusedRenaming("this file is not in UTF-8, so the new name must be in ASCII",
                                   edit.span);
    }
    return plan;
}

}  // namespace matc
