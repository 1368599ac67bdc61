#include "preview/output/catalog_check.h"

#include <algorithm>
#include <functional>

#include "preview/shader_catalog.h"

namespace matc::tool {
namespace {

/// The material in whose text a place lies: the last that starts before it.
const MaterialEntry* materialAt(const Catalog& catalog, const Span& span) {
    if (!span.file || span.file->name() != catalog.path) return nullptr;
    const auto after = std::ranges::partition_point(
        catalog.materials,
        [&](const MaterialEntry& entry) { return entry.material.span.begin <= span.begin; });
    return after == catalog.materials.begin() ? nullptr : &*std::prev(after);
}

}  // namespace

CatalogFindings checkCatalog(const Checker& checker, const Catalog& catalog) {
    const auto weighed = [&](Diagnostics found) {
        catalog.project->config.applySeverities(found);
        // The stand-ins say the same as the notes.
        std::erase_if(found, [](const Diagnostic& one) { return one.severity == Severity::Note; });
        return found;
    };
    CatalogFindings findings;
    if (holdsShaders(catalog.path)) {
        for (const MaterialEntry& entry : catalog.materials)
            findings[&entry] = weighed(checkProgram(checker, *catalog.programOf(&entry)));
        return findings;
    }
    for (const Diagnostic& diagnostic : weighed(checker.check(catalog.path))) {
        std::vector owners{materialAt(catalog, diagnostic.span)};
        for (const RelatedPlace& place : diagnostic.related) {
            owners.push_back(materialAt(catalog, place.span));
        }
        std::erase(owners, nullptr);
        if (owners.empty() || hasErrors(catalog.diagnostics)) owners = {nullptr};
        for (const MaterialEntry* owner : owners) findings[owner].push_back(diagnostic);
    }
    return findings;
}

void addDrawnDiagnostics(Diagnostics& checked, const Diagnostics& drawn) {
    // The checker and the driver word one mistake differently.
    for (const Diagnostic& diagnostic : drawn) {
        const auto same = std::ranges::find_if(checked, [&](const Diagnostic& known) {
            return known.rule == diagnostic.rule && known.span.file && diagnostic.span.file &&
                   known.span.file->name() == diagnostic.span.file->name() &&
                   known.span.position().line == diagnostic.span.position().line;
        });
        if (same == checked.end()) {
            checked.push_back(diagnostic);
        } else if (diagnostic.endsGame) {
            *same = diagnostic;
        }
    }
    sortAndMerge(checked);
    std::ranges::stable_sort(checked, std::greater(), &Diagnostic::severity);
}

}  // namespace matc::tool
