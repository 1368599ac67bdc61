#include <fmt/format.h>

#include <algorithm>

#include "base/paths.h"
#include "base/text.h"
#include "project/glob.h"
#include "uses/subjects.h"

namespace matc {
namespace {

/// Null unless it is a file of materials.
const IndexedMaterials* materialsOfFile(const UseIndex& index, const std::string& file) {
    if (extensionOf(file) != ".material") return nullptr;
    for (const IndexedGame& game : index.games()) {
        for (const IndexedMaterials& each : game.materials) {
            if (each.file.document->syntax().file->name() == file) return &each;
        }
    }
    return nullptr;
}

/// The places with `#id` whose file is not written beside it: patterns in matc.yaml, and strings
/// that the code joins to a path.
std::vector<Span> detachedIds(const UseIndex& index, const Subject& material) {
    std::vector<Span> found;
    const std::string fragment = '#' + material.name;
    const Config& config = index.projects().of(material.file)->config;
    const SourcePtr settings =
        config.file.empty() ? nullptr : sourceHolding(index, config.file, fragment);
    for (const SuppliedTo& supplied : config.supplied) {
        for (const std::string& pattern : supplied.materials) {
            if (!settings || !pattern.ends_with(fragment) ||
                !matchesMaterial(pattern, relativePath(material.file, folderOf(config.file)),
                                 material.name)) {
                continue;
            }
            for (const std::string_view written : wholeWordsIn(settings->text(), pattern))
                found.push_back(spanOf(settings, written.substr(written.rfind('#') + 1)));
        }
    }
    for (const IndexedGame& game : index.games()) {
        forEachLiteralHolding(
            index, game, fragment, [&](const SourcePtr& file, const code::Literal& literal) {
                const bool followsHole = literal.text.ends_with(fragment) &&
                                         literal.pattern.ends_with(code::kAnyText + fragment);
                if (followsHole)
                    found.push_back(spanOf(file, literal.text.substr(literal.text.rfind('#') + 1)));
            });
    }
    return found;
}

void addDoubtsOfMaterial(const UseIndex& index, const Subject& material, Renaming& plan) {
    bool hasOpenUrl = false;
    for (const FileUse& use : index.usesOf(material.file)) {
        const std::string_view id = use.id.text();
        if (use.id.file && (id.empty() || id.find_first_of("%{") != std::string_view::npos)) {
            hasOpenUrl = true;
            plan.doubts.push_back({use.span, "the code puts the id together"});
        } else if (use.way >= FileUse::Way::Fixed && id == material.name) {
            plan.doubts.push_back({use.id, use.note});
        } else if (use.way >= FileUse::Way::Fixed && use.span.file->text().empty()) {
            const auto bytes = index.projects().files().read(use.user(), kMaxTextBytes * 8);
            if (bytes && bytes->find(material.name) != std::string::npos)
                plan.doubts.push_back(
                    {use.span, "this binary file holds the id, and may load the material by it"});
        }
    }
    for (const IndexedGame& game : index.games()) {
        forEachLiteralHolding(
            index, game, material.name, [&](const SourcePtr& file, const code::Literal& literal) {
                if (literal.text == material.name ? hasOpenUrl || literal.call == "getNamespace"
                                                  : literal.text == '#' + material.name)
                    plan.doubts.push_back(
                        {spanOf(file, literal.text.substr(literal.text.rfind('#') + 1)),
                         "this string may be the id"});
            });
    }
    for (const Span& id : detachedIds(index, material))
        plan.doubts.push_back({id, "this may mean the material of that id in another file"});
}

}  // namespace

std::vector<Span> definitionsOfMaterial(const UseIndex& index, const std::string& file,
                                        std::string_view id) {
    std::vector<Span> found;
    const IndexedMaterials* materials = materialsOfFile(index, file);
    if (materials == nullptr) return found;
    const Document& document = *materials->file.document;
    for (const MaterialEntry& entry : materials->file.materials) {
        const Range range = document.syntax().nodes[document.block(entry.block).node].value;
        if (!range.empty() && (id.empty() || entry.material.id == id))
            found.push_back(document.syntax().span(range));
    }
    return found;
}

std::vector<std::string> filesWithMaterial(const UseIndex& index, std::string_view id) {
    std::vector<std::string> files;
    for (const IndexedGame& game : index.games()) {
        for (const IndexedMaterials& each : game.materials) {
            const std::string& file = each.file.document->syntax().file->name();
            const auto hasId = [&](const MaterialEntry& entry) { return entry.material.id == id; };
            if (extensionOf(file) == ".material" && std::ranges::any_of(each.file.materials, hasId))
                files.push_back(file);
        }
    }
    return files;
}

std::vector<Reference> referencesToMaterial(const UseIndex& index, const Subject& material) {
    std::vector<Reference> found;
    for (Span& id : definitionsOfMaterial(index, material.file, material.name))
        found.push_back({std::move(id), true});
    if (found.empty()) return found;
    const Document& document = *materialsOfFile(index, material.file)->file.document;
    for (const NodeIndex node : document.syntax().children(kAbsent)) {
        if (document.syntax().nodes[node].kind == NodeKind::Block &&
            document.parentOf(node) == material.name)
            found.push_back({document.syntax().span(document.syntax().blockOf(node).parent)});
    }
    const std::vector<std::string> files = filesWithMaterial(index, material.name);
    for (const FileUse& use : index.usesOf(material.file)) {
        if (use.id.text() == material.name &&
            (use.isSure() || (use.way == FileUse::Way::Guess && files.size() == 1)))
            found.push_back({use.id});
    }
    if (files.size() == 1) {
        for (Span& id : detachedIds(index, material)) found.push_back({std::move(id)});
    }
    return found;
}

Renaming planMaterialRenaming(const UseIndex& index, const Subject& material,
                              const std::string& id) {
    const auto isPlain = [](char c) {
        return isWordCharacter(c) || c == '-' || c == '.' || (c & 0x80) != 0;
    };
    if (id.empty() || !std::ranges::all_of(id, isPlain) || findLookalike(id))
        return refusedRenaming(
            fmt::format("{} is not a valid id: use letters, digits, '_', '-' and '.'", quote(id)));
    const std::vector<Reference> references = referencesToMaterial(index, material);
    if (references.empty())
        return refusedRenaming(fmt::format(
            "{} has no material {}", quote(displayPath(material.file)), quote(material.name)));

    const Document& document = *materialsOfFile(index, material.file)->file.document;
    const SyntaxTree& tree = document.syntax();
    if (hasErrors(tree.diagnostics))
        return refusedRenaming("mend this syntax error first, which may hide a use",
                               tree.diagnostics.front().span);
    for (const NodeIndex node : tree.children(kAbsent)) {
        if (tree.nodes[node].kind == NodeKind::Block &&
            (document.valueOf(node) == id || document.parentOf(node) == id))
            return refusedRenaming(fmt::format("the file has the id {} already", quote(id)),
                                   tree.span(tree.head(node)));
    }
    Renaming plan;
    for (const Reference& reference : references) plan.edits.push_back({reference.span, id});
    addDoubtsOfMaterial(index, material, plan);
    return plan;
}

}  // namespace matc
