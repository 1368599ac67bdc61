#include "material/engine_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/paths.h"
#include "base/text.h"
#include "material/as_engine.h"
#include "material/dialects.h"
#include "material/material_file.h"
#include "model/engine_blocks.h"

namespace matc {
namespace {

Diagnostic fatalReading(const Engine& engine, const Rule& rule, const Span& span,
                        std::string_view what) {
    Diagnostic error = makeDiagnostic(rule, span, fmt::format("{} {}", engine.name(), what));
    sayThatGameEnds(error);
    return error;
}

bool hasAllItsShaders(const Technique& technique) {
    return std::ranges::all_of(technique.passes, [](const Pass& pass) {
        return pass.settings.vertexShader && pass.settings.fragmentShader;
    });
}

}  // namespace

struct EngineReader::File {
    File(const SourcePtr& source, const Engine& engine)
        : reading(readAsEngine(source->text(), engine)) {
        const Document& document = *reading.document;
        for (const BlockSyntax& block : document.syntax().blocks) {
            const Span header = document.syntax().span(document.syntax().head(block.node));
            headers.emplace(source->position(reading.at(header).offset).line, block.node);
        }
    }

    [[nodiscard]] BlockIndex blockOn(int line) const {
        const auto found = headers.find(line);
        return found == headers.end() ? kAbsent : reading.document->blockWrittenAt(found->second);
    }

    EngineReading reading;
    std::map<int, NodeIndex> headers;  ///< By their line in the source.
};

const Engine* EngineReader::engineFor(const Material& material) const {
    if (material.span.file && isStockPath(material.span.file->name())) return nullptr;
    const bool isItsOwn =
        release_ != nullptr && (release_->dialect == material.dialect ||
                                (isTarget_ && release_->olderDialect != material.dialect));
    return isItsOwn ? release_ : engineOf(material.dialect);
}

Checked<Material> EngineReader::read(const Material& meant, Fetch fetch) {
    const Engine* engine = engineFor(meant);
    if (engine == nullptr) return meant;
    const SourcePtr& source = meant.span.file;
    Material material = meant;
    material.dialect = engine->dialect;
    if (!source) return material;

    std::shared_ptr<File>& file = files_[{source, engine}];
    if (!file) file = std::make_shared<File>(source, *engine);
    const EngineReading& reading = file->reading;
    const Document& document = *reading.document;
    if (!reading.breakdowns.empty()) {
        const std::uint32_t offset = reading.breakdowns.front();
        return fatalReading(*engine, rules::kSyntax, {source, offset, offset + 1},
                            "cannot get past this line");
    }
    const BlockIndex block = file->blockOn(meant.span.position().line);
    const bool isFirst = block != kAbsent && block == document.children(kRootBlock).front();
    if (block == kAbsent || (engine->checksMaterialType && document.type(block) != "material") ||
        (!isFirst && fetch == Fetch::ByUrl &&
         reading.at(document.header(block)).value != meant.id)) {
        return fatalReading(*engine, rules::kMissingId, meant.span, "does not find this material");
    }
    if (const Diagnostic* problem = document.problemOf(block);
        problem != nullptr && problem->rule == rules::kCircularInheritance.name) {
        return fatalReading(*engine, rules::kCircularInheritance, meant.span,
                            "follows this material's parents for ever");
    }

    Diagnostics errors;
    material.settings = {};
    material.techniques = readEngineBlock(
        {source, reading, *engine, block, isFirst || fetch == Fetch::WithItsFile}, errors);
    if (material.techniques.empty()) {
        errors.push_back(fatalReading(*engine, rules::kIncompleteMaterial, meant.span,
                                      "finds no technique in this material"));
    }
    sortAndMerge(errors);
    if (material.techniques.empty() || !std::ranges::all_of(material.techniques, hasAllItsShaders))
        return {std::nullopt, std::move(errors)};
    return {std::move(material), std::move(errors)};
}

Checked<Material> EngineReader::load(const Assets& assets, std::string_view url, Fetch fetch) {
    Checked<Material> meant = loadMaterial(assets, url);
    if (meant) return read(meant.value(), fetch);
    const Url parts = splitUrl(assets, url);
    const auto document = loadDocument(assets, parts.path);
    if (!document) return meant;
    for (const MaterialEntry& entry : readMaterialFile(assets, document.value()).materials) {
        if (!parts.fragment.empty() && entry.material.id != parts.fragment) continue;
        return engineFor(entry.material) != nullptr ? read(entry.material, fetch) : meant;
    }
    return meant;
}

}  // namespace matc
