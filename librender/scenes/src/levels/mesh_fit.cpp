#include <fmt/format.h>

#include <set>
#include <tuple>

#include "base/text.h"
#include "levels/declared.h"
#include "levels/level_builder.h"
#include "material/builtins.h"

namespace matc {
namespace {

/// What the passes of a material ask of a mesh.
struct MeshDemands {
    std::map<AttributeSlot, Declaration> attributes;
    std::optional<Declaration> palette;
    bool isKnown = true;
};

MeshDemands demandsOf(const Assets& assets, const MaterialUse& use) {
    MeshDemands demands;
    const Dialect dialect = use.material.dialect;
    const Technique& technique = techniqueOf(use);
    for (const Pass& pass : technique.passes) {
        const Settings settings = cascade(use.material, technique, pass);
        const auto program = interfaceOfPass(assets, use, settings);
        if (!program) return {.attributes = {}, .palette = {}, .isKnown = false};
        for (const Declaration& input : program->vertex.inputs) {
            const auto slot = findAttribute(dialect, input.name);
            if (input.used && slot) demands.attributes.emplace(*slot, input);
        }
        for (const Uniform& uniform : settings.uniforms) {
            const BuiltinSpec* bound = findBuiltin(autoBindings(dialect), uniform.value.word);
            if (bound == nullptr || bound->builtin != Builtin::MatrixPalette) continue;
            const Declaration* palette = findDeclared(program->uniforms, dialect, uniform.name);
            if (palette != nullptr && palette->used && palette->hasKnownSize)
                demands.palette = *palette;
        }
    }
    return demands;
}

std::string describeSlot(AttributeSlot slot) {
    using enum AttributeSlot;
    switch (slot) {
        case Position: return "positions";
        case Color: return "vertex colours";
        case Normal: return "normals";
        case Tangent: return "tangents";
        case Binormal: return "binormals";
        case BlendWeights:
        case BlendIndices: return "skin";
        case TexCoord0: return "UVs";
        case TexCoord1: return "second UV set";
        default: return "such UV set";
    }
}

class MeshFit {
public:
    explicit MeshFit(Level& level) : level_(level) {}

    void check(const LevelPart& part, const MeshDemands& demands) {
        const PartDesc& mesh = level_.model.nodes[part.index.node].parts[part.index.part];
        const std::string node = quote(level_.nodeOf(part));
        for (const auto& [slot, input] : demands.attributes) {
            if (mesh.geometry->vertices->has(slot)) continue;
            const std::string lack = describeSlot(slot);
            const bool isDerived =
                slot == AttributeSlot::Tangent || slot == AttributeSlot::Binormal;
            // Tangents and binormals are exported together.
            add(part, isDerived ? "tangents" : lack, input,
                fmt::format("the mesh of {} has no {}, so the shader reads {} as (0, 0, 0, 1)",
                            node, lack, quote(input.name)),
                isDerived && !part.detail ? "encode the model with '-tb NODE'" : "");
        }
        if (!mesh.skin || !demands.isKnown) return;
        const auto joints = std::ssize(level_.model.skins[*mesh.skin].joints);
        const std::string define =
            fmt::format("'{} {}'", levelDialect().preamble.jointsMacro, joints);
        if (!demands.attributes.contains(AttributeSlot::BlendIndices)) {
            add(part, "joints", std::nullopt,
                fmt::format("the skin of {} has {} joints, and the shader reads none, so no "
                            "animation bends it",
                            node, joints),
                fmt::format("for the engine's shaders, define 'SKINNING' and {}", define));
        } else if (demands.palette && demands.palette->type.elements() != 3 * joints) {
            add(part, "joints", demands.palette,
                fmt::format("the skin of {} has {} joints, and the shader has room for {}", node,
                            joints, demands.palette->type.elements() / 3),
                "define " + define);
        }
    }

private:
    /// Once for a line, however many nodes it matches.
    void add(const LevelPart& part, const std::string& topic,
             const std::optional<Declaration>& cause, std::string message, std::string help) {
        if (!said_.emplace(part.place.file.get(), part.place.begin, *part.material, topic).second)
            return;
        Diagnostic& warning = report(level_.mistakes, rules::kMeshMismatch, part.place,
                                     std::move(message), std::move(help));
        warning.related.push_back(
            {level_.materials[*part.material].use->material.span, "it wears this material"});
        if (cause && cause->span.file)
            warning.related.push_back({cause->span, "it is declared here"});
    }

    Level& level_;
    std::set<std::tuple<const SourceFile*, std::uint32_t, std::size_t, std::string>> said_;
};

}  // namespace

void checkMeshFit(const Assets& assets, Level& level) {
    MeshFit fit(level);
    std::map<std::size_t, MeshDemands> demands;
    for (const LevelPart& part : level.parts) {
        if (!part.material || !level.materials[*part.material].use) continue;
        const auto [entry, isNew] = demands.try_emplace(*part.material);
        if (isNew) entry->second = demandsOf(assets, *level.materials[*part.material].use);
        fit.check(part, entry->second);
    }
}

}  // namespace matc
