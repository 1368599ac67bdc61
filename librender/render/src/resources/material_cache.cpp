#include "resources/material_cache.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "access.h"
#include "base/report.h"
#include "render/inspect.h"
#include "resources/material_identity.h"

namespace matc::detail {
namespace {

constexpr auto kNamedPrograms = std::to_array<std::string_view>(
    {"color", "texture", "alphaTest", "grey", "separateAlpha", "shapes"});

Checked<const Technique*> chooseTechnique(const Material& material, const std::string& id) {
    const Technique* technique = material.techniques.empty() ? nullptr : material.techniques.data();
    if (!id.empty()) technique = material.findTechnique(id);
    if (technique != nullptr) return technique;
    if (id.empty()) {
        return makeDiagnostic(rules::kIncompleteMaterial, material.span,
                              "the material has no pass to draw");
    }
    std::vector<std::string> ids;
    ids.reserve(material.techniques.size());
    for (const Technique& known : material.techniques) ids.push_back(fmt::format("`{}`", known.id));
    return makeDiagnostic(rules::kMissingId, material.span,
                          fmt::format("the material has no technique `{}`", id),
                          fmt::format("it has {}", fmt::join(ids, ", ")));
}

/// The note for a technique whose only errors may be the context's doing.
std::optional<Diagnostic> reasonToSkip(const Technique& technique, const Diagnostics& found) {
    const Diagnostic* first = nullptr;
    for (const Diagnostic& error : found) {
        if (error.severity != Severity::Error) continue;
        if (error.rule != rules::kShaderCompile.name && error.rule != rules::kShaderLink.name &&
            error.rule != rules::kLimit.name) {
            return std::nullopt;
        }
        if (first == nullptr) first = &error;
    }
    if (first == nullptr) return std::nullopt;
    Diagnostic note = makeDiagnostic(
        rules::kSkippedTechnique, technique.span,
        fmt::format("technique `{}` is passed over: {}", technique.id, first->message));
    if (first->span.file) note.related.push_back({first->span, "the context refuses this"});
    return note;
}

AlphaHandling alphaHandlingOf(const DialectInfo& dialect) {
    if (!dialect.premultipliesAlpha) return AlphaHandling::Straight;
    return dialect.premultipliesEveryImage ? AlphaHandling::Premultiply
                                           : AlphaHandling::PremultiplyPng;
}

void askForSkinning(Settings& settings, std::size_t joints) {
    Text& defines = settings.defines ? *settings.defines : settings.defines.emplace();
    defines.text +=
        fmt::format("{}SKINNING_JOINT_COUNT {}", defines.text.empty() ? "" : ";", joints);
    if (std::ranges::count(settings.uniforms, "u_matrixPalette", &Uniform::name) > 0) return;
    settings.uniforms.push_back({.name = "u_matrixPalette",
                                 .value = {.kind = Value::Kind::Word, .word = "MATRIX_PALETTE"}});
}

/// A matrix that stays zero is the usual reason that a program draws nothing.
Diagnostics unfedMatrices(const LoadedMaterial& program, const ShaderPair& shaders) {
    Diagnostics warnings;
    for (const PassInterface& pass : inspectPasses(program)) {
        for (const ActiveUniform& uniform : pass.uniforms) {
            if (uniform.type.columns == 1 || uniform.fedBy != FedBy::Nothing) continue;
            report(
                warnings, rules::kUnsetUniform, spanOfFile(shaders.vertexShader),
                fmt::format("the matrix `{}` is zero unless each node sets it", uniform.name),
                "the renderer feeds a program's matrices by name, such as `u_worldViewProjection`")
                .severity = Severity::Warning;
        }
    }
    return warnings;
}

}  // namespace

std::string builtinUrl(std::string_view id) {
    return fmt::format("stock:shaders/builtin/programs.material#{}", id);
}

MaterialCache::MaterialCache(Assets assets, gl::Device& device, ProgramCache& programs,
                             TextureCache& textures, Owner owner)
    : assets_(std::move(assets)),
      device_(device),
      programs_(programs),
      textures_(textures),
      owner_(std::move(owner)) {}

Checked<LoadedMaterial> MaterialCache::load(MaterialRecipe recipe) {
    const std::string* url = std::get_if<std::string>(&recipe.origin);
    if (url == nullptr) return shareByContent(std::move(recipe));
    std::string key =
        fmt::format("url {} {} {}\n{}\n{}", registrations_, recipe.options.firstSupported, *url,
                    recipe.options.technique, fmt::join(recipe.options.defines, "\n"));
    return share(std::move(key), std::move(recipe));
}

Checked<LoadedMaterial> MaterialCache::loadProgram(std::string_view name) {
    if (const auto found = registered_.find(name); found != registered_.end()) {
        auto program = share(fmt::format("program {} {}", registrations_, name),
                             {makeMaterial(assets_, found->second)});
        if (!program) return program;
        Diagnostics warnings = program.diagnostics();
        append(warnings, unfedMatrices(program.value(), found->second));
        return {std::move(program).value(), std::move(warnings)};
    }
    if (std::ranges::find(kNamedPrograms, name) == kNamedPrograms.end()) {
        throw UsageError{fmt::format("no program `{}` is registered; the built-in ones are {}",
                                     name, fmt::join(kNamedPrograms, ", "))};
    }
    return load({builtinUrl(name)});
}

MaterialData& MaterialCache::skinning(MaterialData& material, std::size_t joints,
                                      DiagnosticLog& log) {
    constexpr std::size_t kStep = 8;  // Skins of about one size share a program.
    const std::size_t room = (joints + kStep - 1) / kStep * kStep;
    const auto [entry, isNew] = material.skinning.try_emplace(room);
    if (isNew && material.passes.front().values().dialect == Dialect::Native &&
        !material.readsPalette()) {
        MaterialRecipe recipe = material.recipe;
        recipe.joints = room;
        recipe.options.technique = material.technique;
        recipe.options.firstSupported = false;
        auto twin = std::make_shared<MaterialData>(
            MaterialData{{owner_}, std::move(recipe), material.serial});
        for (Diagnostic& each : build(*twin)) {
            if (each.severity != Severity::Error) continue;
            each.message = fmt::format("for a mesh with {} joints: {}", joints, each.message);
            log.addOnce(std::move(each));
            twin->passes.clear();
        }
        if (twin->passes.size() == material.passes.size() && twin->readsPalette())
            entry->second = std::move(twin);
    }
    return entry->second ? *entry->second : material;
}

void MaterialCache::registerProgram(std::string name, const ShaderPair& shaders) {
    registered_.insert_or_assign(std::move(name), shaders);
    ++registrations_;
}

void MaterialCache::registerBinding(std::string word, BindingResolver resolver) {
    if (!resolver) throw UsageError{"the BindingResolver is empty"};
    resolvers_.insert_or_assign(std::move(word),
                                std::make_shared<const BindingResolver>(std::move(resolver)));
    ++registrations_;
}

GlslFlavor MaterialCache::flavor() const {
    if (imitation >= Imitation::Phone) return GlslFlavor::Phone;
    return device_.limits().es && imitation == Imitation::None ? GlslFlavor::Es300
                                                               : GlslFlavor::Core330;
}

Checked<LoadedMaterial> MaterialCache::share(std::string key, MaterialRecipe recipe) {
    recipe.flavor = flavor();
    key += static_cast<char>(recipe.flavor);
    std::shared_ptr<MaterialData> data = materials_.find(key);
    if (!data) {
        data = std::make_shared<MaterialData>(MaterialData{{owner_}, std::move(recipe), ++serial_});
        data->warnings = build(*data);
        if (hasErrors(data->warnings)) return {std::nullopt, std::move(data->warnings)};
        materials_.add(std::move(key), data);
    }
    return {Access::wrap<LoadedMaterial>(data), data->warnings};
}

// It is built even if it has a twin, since only that tells which files it reads.
Checked<LoadedMaterial> MaterialCache::shareByContent(MaterialRecipe recipe) {
    recipe.flavor = flavor();
    auto data =
        std::make_shared<MaterialData>(MaterialData{{owner_}, std::move(recipe), ++serial_});
    Diagnostics diagnostics = build(*data);
    if (hasErrors(diagnostics)) return {std::nullopt, std::move(diagnostics)};
    std::string key = fmt::format("code {} {} {}", registrations_, static_cast<int>(flavor()),
                                  identityOf(*data, assets_));
    if (auto twin = materials_.find(key)) {
        data = std::move(twin);
    } else {
        materials_.add(std::move(key), data);
    }
    return {Access::wrap<LoadedMaterial>(data), std::move(diagnostics)};
}

Diagnostics MaterialCache::build(MaterialData& into) {
    const std::string* url = std::get_if<std::string>(&into.recipe.origin);
    const Checked<Material> material =
        url != nullptr ? loadMaterial(assets_, *url) : std::get<Material>(into.recipe.origin);
    Diagnostics diagnostics = material.diagnostics();
    if (!material) return diagnostics;
    if (url != nullptr && material->span.file) {
        into.stamps.add(assets_.files(), material->span.file->name());
    }

    const auto technique = chooseTechnique(material.value(), into.recipe.options.technique);
    append(diagnostics, technique.diagnostics());
    if (!technique) return diagnostics;
    const std::vector<Technique>& techniques = material->techniques;
    into.techniqueIndex = static_cast<std::size_t>(technique.value() - techniques.data());
    for (;; ++into.techniqueIndex) {
        const Technique& tried = techniques[into.techniqueIndex];
        const Diagnostics found = buildTechnique(into, material.value(), tried);
        const bool mayGoOn = into.recipe.options.firstSupported && &tried != &techniques.back();
        const auto skipped = mayGoOn ? reasonToSkip(tried, found) : std::nullopt;
        append(diagnostics, skipped ? Diagnostics{*skipped} : found);
        if (!skipped) break;
    }
    sortAndMerge(diagnostics);
    return diagnostics;
}

Diagnostics MaterialCache::buildTechnique(MaterialData& into, const Material& material,
                                          const Technique& technique) {
    into.technique = technique.id;
    into.passes.clear();
    into.images.clear();
    Diagnostics diagnostics;
    if (technique.passes.empty()) {
        report(diagnostics, rules::kIncompleteMaterial, material.span,
               "the material has no pass to draw");
    }
    for (const Pass& pass : technique.passes) {
        Settings settings = cascade(material, technique, pass);
        if (into.recipe.joints > 0) askForSkinning(settings, into.recipe.joints);
        addPass(into, material, settings, pass.span, diagnostics);
    }
    into.framing = framingOf(into.passes);
    return diagnostics;
}

void MaterialCache::addPass(MaterialData& into, const Material& material, const Settings& settings,
                            const Span& place, Diagnostics& diagnostics) {
    const auto succeeded = [&](const auto& step) {
        append(diagnostics, step.diagnostics());
        return static_cast<bool>(step);
    };
    PassValues values = loadValues(into, material, settings, diagnostics);
    auto source = buildProgramSource(
        assets_, material, settings,
        {.flavor = into.recipe.flavor, .extraDefines = into.recipe.options.defines});
    if (!succeeded(source)) return;
    for (const std::string& file : source->files) into.stamps.add(assets_.files(), file);
    auto program = programs_.get(device_, source.value(), material.dialect, place);
    if (!succeeded(program)) return;
    auto resolved = resolvePass(std::move(program).value(), values);
    if (!succeeded(resolved)) return;
    into.passes.emplace_back(std::move(values), std::move(source).value(),
                             std::move(resolved).value(), settings.state, place);
}

PassValues MaterialCache::loadValues(MaterialData& into, const Material& material,
                                     const Settings& settings, Diagnostics& diagnostics) {
    const DialectInfo& dialect = infoOf(material.dialect);
    PassValues values{material.dialect, settings.uniforms};
    values.hasFile = material.span.file != nullptr;
    for (const Uniform& uniform : settings.uniforms) {
        const auto resolver = resolvers_.find(uniform.value.word);
        if (resolver != resolvers_.end()) values.resolvers.insert(*resolver);
    }
    for (const Sampler& sampler : settings.samplers) {
        if (!sampler.path) continue;
        const auto name = locateImage(assets_, material, *sampler.path);
        append(diagnostics, name.diagnostics());
        if (!name) continue;
        into.images.push_back(name.value());
        const auto texture = textures_.load({{name.value()}, alphaHandlingOf(dialect)},
                                            completeSampler(material.dialect, sampler.state));
        append(diagnostics, texture.diagnostics());
        if (!texture) continue;
        const auto& image = static_cast<const ImageSurface&>(*viewOf(texture.value())->surface);
        const bool flipped = dialect.bottomRowFirst && !holdsGpuTexels(image.file().info.content);
        values.images.push_back(
            {sampler.name, sampler.index.value_or(0), texture.value(), flipped, sampler.span});
    }
    return values;
}

int MaterialCache::reloadChanged(DiagnosticLog& log) {
    const FileSystem& files = assets_.files();
    int reloaded = 0;
    materials_.forEach([&](const std::string& /*key*/, MaterialData& data) {
        if (!data.stamps.refresh(files) && !data.awaitsFile) return;
        MaterialData fresh{{owner_}, data.recipe, data.serial};
        fresh.warnings = build(fresh);
        log.addUnlessRepeated(fresh.warnings, data.reloadOutcome);
        if (!hasErrors(fresh.warnings)) {
            fresh.reloadOutcome = std::move(data.reloadOutcome);
            data = std::move(fresh);
            ++reloaded;
            return;
        }
        // The mistake may be mended in a file that only the broken version reads.
        for (const auto& [name, revision] : fresh.stamps.revisions()) data.stamps.add(files, name);
        data.awaitsFile = false;
        for (const Diagnostic& error : fresh.warnings) {
            if (error.span.file) data.stamps.add(files, error.span.file->name());
            data.awaitsFile = data.awaitsFile || error.rule == rules::kMissingFile.name ||
                              error.rule == rules::kEngineNotFound.name;
        }
    });
    return reloaded;
}

}  // namespace matc::detail

namespace matc {

std::vector<std::string> LoadedMaterial::files() const {
    if (!data_) throw UsageError{"the LoadedMaterial is empty"};
    std::vector<std::string> names;
    for (const auto& [name, revision] : data_->stamps.revisions()) names.push_back(name);
    for (const std::string& name : data_->images) {
        if (std::ranges::find(names, name) == names.end()) names.push_back(name);
    }
    return names;
}

Dialect LoadedMaterial::dialect() const {
    if (!data_) throw UsageError{"the LoadedMaterial is empty"};
    return data_->passes.front().values().dialect;
}

std::string LoadedMaterial::technique() const {
    if (!data_) throw UsageError{"the LoadedMaterial is empty"};
    return data_->technique;
}

}  // namespace matc
