#include "resources/material_identity.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/reading.h"
#include "material/keys.h"
#include "material/material_file.h"

namespace matc::detail {
namespace {

class IdentityWriter {
public:
    /// Each part is led by its length, so that no text can pass for two.
    void add(std::string_view part) { text += fmt::format("{}:{}", part.size(), part); }

    /// Its file decides where a path leads.
    void addPath(const std::optional<Text>& path) {
        add(path ? path->text : "");
        add(path && path->span.file ? path->span.file->name() : "");
    }

    template <class State>
    void addState(const State& state, std::span<const KeySpec<State>> keys) {
        for (const KeySpec<State>& key : keys) add(key.show(state).value_or(""));
    }

    void addSettings(const Settings& settings) {
        for (const auto& key : textKeys()) addPath(settings.*key.field);
        addState(settings.state, renderStateKeys());
        add(fmt::format("{} {}", settings.uniforms.size(), settings.samplers.size()));
        for (const Uniform& uniform : settings.uniforms) {
            add(keyOf(uniform));
            add(fmt::format("{} {} {}", static_cast<int>(uniform.value.kind),
                            fmt::join(uniform.value.numbers, ","), uniform.value.word));
        }
        for (const Sampler& sampler : settings.samplers) {
            add(keyOf(sampler));
            addPath(sampler.path);
            addState(sampler.state, samplerKeys());
        }
    }

    std::string text;
};

/// Worked out once for the many materials that one reading of a file may give.
std::size_t hashOfText(const Assets& assets, const SourcePtr& file) {
    struct TextHash {
        std::weak_ptr<const SourceFile> file;
        std::size_t value;
    };
    const auto hash = [&] { return TextHash{file, std::hash<std::string>()(file->text())}; };
    const auto kept = derivedFromFile<TextHash>(assets, file->name(), hash);
    return kept->file.lock() == file ? kept->value : hash().value;
}

}  // namespace

std::string identityOf(const MaterialData& data, const Assets& assets) {
    const auto& material = std::get<Material>(data.recipe.origin);
    const MaterialOptions& options = data.recipe.options;
    IdentityWriter out;
    out.add(infoOf(material.dialect).name);
    // Diagnostics that arise in drawing quote this text.
    if (const auto& file = material.span.file) {
        out.add(fmt::format("{} {}", hashOfText(assets, file), file->name()));
    }
    out.add(fmt::format("{}", fmt::join(options.defines, "\n")));
    out.add(fmt::format("{} {}", options.firstSupported, data.technique));

    const Technique& technique = material.techniques[data.techniqueIndex];
    for (const Pass& pass : technique.passes) out.addSettings(cascade(material, technique, pass));

    const auto addFile = [&](const std::string& name) {
        out.add(fmt::format("{} {}", assets.files().revision(name).value_or(0), name));
    };
    for (const auto& stamp : data.stamps.revisions()) addFile(stamp.first);
    for (const std::string& image : data.images) addFile(image);
    return std::move(out.text);
}

}  // namespace matc::detail
