#include "review/ingredients.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <nlohmann/json.hpp>

#include "base/paths.h"
#include "base/text.h"
#include "base/watcher.h"
#include "inspect/views.h"
#include "material/level_file.h"
#include "preview/objects/mesh_files.h"
#include "preview/passes.h"
#include "project/named_files.h"
#include "shader/stage.h"

namespace matc::tool {
namespace {

/// Each value below `view`, as `matc inspect` has it.
void addInspectedValues(const InspectView& view, const std::string& where, const std::string& name,
                        Reviewed& reviewed) {
    if (!view.is_object()) return;
    if (!view.contains("value") || !view["value"].is_string()) {
        for (const auto& [key, inner] : view.items()) {
            const bool isGroup =
                name.empty() && (key == "uniforms" || key == "samplers" || key == "renderState");
            addInspectedValues(inner, where, isGroup ? " " : std::string(trim(name + " " + key)),
                               reviewed);
        }
        return;
    }
    GivenValue value{.where = where, .name = name, .text = view["value"].get<std::string>()};
    const auto fileAt = [](const InspectView& path) {
        const auto shown = path.get<std::string>();
        return isStockPath(shown) ? shown : absolutePath(shown);
    };
    if (view.contains("found") && !view["found"].is_null()) value.found = fileAt(view["found"]);
    if (const InspectView& from = view["from"]; !from.is_null()) {
        value.file = fileAt(from["file"]);
        value.line = from["line"].get<int>();
    }
    value.isDefault = value.file.empty() && value.found.empty();
    if (name.ends_with(" path") && !value.found.empty())
        reviewed.files[value.found].role = UsedFile::Role::Image;
    // A partner that is made up has a hash of its text for a folder.
    if (isStockPath(value.text) && value.file.empty())
        value.text = value.found = std::string(fileNameOf(value.text));
    reviewed.values.push_back(std::move(value));
}

void addValuesOfPasses(const Assets& assets, Reviewed& reviewed) {
    const InspectView view = materialView(assets, *reviewed.entry);
    const auto nameOfBlock = [](const char* kind, const InspectView& block, std::size_t number) {
        const auto id = block["id"].get<std::string>();
        return fmt::format("{} {}", kind, id.empty() ? fmt::format("#{}", number) : id);
    };
    std::size_t techniques = 0;
    for (const InspectView& technique : view["techniques"]) {
        const std::string outer = nameOfBlock("technique", technique, ++techniques);
        std::size_t passes = 0;
        for (const InspectView& pass : technique["passes"]) {
            ++passes;
            // By number, since the order of passes counts and their ids do not.
            addInspectedValues(pass, fmt::format("{}, pass #{}", outer, passes), "", reviewed);
        }
    }
}

/// Without the functions that nothing leads to from `main`.
std::vector<glsl::Global> reachedGlobals(glsl::TokenView code) {
    std::vector<glsl::Global> globals = glsl::readGlobals(code);
    std::set<std::string_view> words{"main"};
    const auto isReached = [&](const glsl::Global& global) {
        return global.kind != glsl::Global::Kind::Function || global.declarators.empty() ||
               words.contains(glsl::textAt(global.declarators.front(), 0));
    };
    for (std::size_t known = 0; known != words.size();) {
        known = words.size();
        for (const glsl::Global& global : globals) {
            if (!isReached(global)) continue;
            for (const glsl::Token& token : global.tokens) words.insert(token.text);
        }
    }
    std::erase_if(globals, std::not_fn(isReached));
    return globals;
}

void mixIntoHash(std::size_t& hash, std::string_view text) {
    hash = hash * 31 + std::hash<std::string_view>()(text);
}

void addCodeOfStage(const glsl::PreprocessedStage& stage, Reviewed& reviewed) {
    for (const std::string& file : stage.files)
        reviewed.files.try_emplace(file, UsedFile{UsedFile::Role::Include});
    mixIntoHash(reviewed.code,
                stage.error ? stage.error->message
                            : fmt::format("{} {}", stage.version.number, stage.version.isEs));
    for (const glsl::Extension& extension : stage.extensions)
        mixIntoHash(reviewed.code, fmt::format("{} {}", extension.name, extension.behavior));
    for (const glsl::Token& token : stage.code) {
        mixIntoHash(reviewed.code, token.text);
        reviewed.code += static_cast<std::size_t>(token.precision);
    }
    if (stage.error) return;
    for (const glsl::Global& global : reachedGlobals(stage.code)) {
        for (const glsl::Token& token : global.tokens) {
            if (token.written.file == nullptr) continue;
            const auto used = reviewed.files.find(token.written.file->name());
            if (used != reviewed.files.end()) mixIntoHash(used->second.code, token.text);
        }
    }
}

void addGivenValue(Reviewed& reviewed, std::string name, std::string text, std::string file) {
    if (!text.empty())
        reviewed.values.push_back(
            {.name = std::move(name), .text = std::move(text), .file = std::move(file)});
}

}  // namespace

void Ingredients::addTo(Reviewed& reviewed) const {
    const Material& material = reviewed.entry->material;
    const Assets& assets = project_.assets;
    Setup setup =
        setupFor(options_, project_, material, reviewed.catalog->programOf(reviewed.entry),
                 settings_.choicesFor(material));
    addValuesOfPasses(assets, reviewed);
    addGivenValue(reviewed, "dialect", std::string(infoOf(material.dialect).name), "");
    if (const Text& defines = gameConfig(assets)->shaderDefines;
        infoOf(material.dialect).readsGameConfig && defines.span.file) {
        addGivenValue(reviewed, "shaderDefines", defines.text, defines.span.file->name());
    }
    addSetup(setup, reviewed);

    // All techniques have the same.
    if (!reviewed.tiles.empty() && setup.choices.mesh.empty())
        setup.objects = reviewed.tiles.front()->objects;
    for (const Prop& object : setup.objects) addProp(object, reviewed);
    for (; setup.technique < material.techniques.size(); ++setup.technique)
        addShaders(setup, reviewed);
    std::erase_if(reviewed.files, [](const auto& used) { return isStockPath(used.first); });
}

void Ingredients::addShaders(const Setup& setup, Reviewed& reviewed) const {
    std::vector<StandIn> standIns;
    const auto shown = choosePasses(reviewed.entry->material, setup, standIns);
    if (!shown) return;
    std::vector flavors{GlslFlavor::Core330};
    if (options_.api == GlApi::Gles) flavors.push_back(GlslFlavor::Es300);
    if (options_.asPhone) flavors.push_back(GlslFlavor::Phone);
    for (const Pass& pass : shown->passes()) {
        const auto recipe =
            glsl::recipeOf(project_.assets, shown->material, pass.settings, shown->defines);
        if (!recipe) continue;
        reviewed.files[recipe->vertex.name].role = UsedFile::Role::Shader;
        reviewed.files[recipe->fragment.name].role = UsedFile::Role::Shader;
        for (const GlslFlavor flavor : flavors) {
            for (const ShaderStage kind : {ShaderStage::Vertex, ShaderStage::Fragment})
                addCodeOfStage(glsl::buildStage(project_.assets, recipe.value(), kind, flavor),
                               reviewed);
        }
    }
}

void Ingredients::addSetup(const Setup& setup, Reviewed& reviewed) const {
    addGivenValue(reviewed, "supplied defines",
                  fmt::format("{}", fmt::join(setup.suppliedDefines, ";")), project_.config.file);

    const std::string remembered = joinPath(project_.folder, kPreviewSettingsName);
    addGivenValue(reviewed, "preview's mesh", setup.choices.mesh, remembered);
    addGivenValue(reviewed, "preview's image", setup.choices.image, remembered);
    addGivenValue(reviewed, "preview's clip", setup.choices.clip, remembered);
    addProp({.mesh = setup.choices.mesh, .image = setup.choices.image}, reviewed);
    for (const auto& [key, text] : setup.choices.standIns) {
        addGivenValue(reviewed, key + " (stand-in)", text, remembered);
        addImage(text, reviewed);
    }
    const GameProgram* program = reviewed.catalog->programOf(reviewed.entry);
    if (program == nullptr || !program->call) return;
    for (const auto& [key, text] : setup.fromCode) {
        const std::vector<CodeUniform>& set = program->call->uniforms;
        const auto call = std::ranges::find(set, key.substr(0, key.find('[')), &CodeUniform::name);
        addGivenValue(reviewed, key + " (from code)", text,
                      call == set.end() ? "" : call->span.file->name());
        addImage(text, reviewed);
    }
}

void Ingredients::addImage(const std::string& path, Reviewed& reviewed) const {
    if (const auto image = project_.assets.find(path))
        reviewed.files.try_emplace(*image, UsedFile{UsedFile::Role::Image});
}

void Ingredients::addProp(const Prop& prop, Reviewed& reviewed) const {
    addImage(prop.image, reviewed);
    for (const auto& [sampler, image] : prop.images) addImage(image, reviewed);
    const auto url = splitMeshUrl(prop.mesh);
    if (!url) return;
    for (const std::string& file : filesOfMesh(url->file))
        reviewed.files.try_emplace(file, UsedFile{UsedFile::Role::Model});
}

const std::set<std::string>& Ingredients::filesOfMesh(const std::string& file) const {
    const std::scoped_lock lock(mutex_);
    const auto [known, isNew] = ofMeshes_.try_emplace(file);
    std::set<std::string>& files = known->second;
    if (!isNew) return files;
    AssetsOptions options = project_.assets.options();
    const auto watched = std::make_shared<WatchedFiles>(options.files);
    options.files = watched;
    (void)readMeshFile(Assets(options), file, "");
    files = watched->takeReads();
    // A model's images are read only when it is drawn. A level's are those of its materials.
    if (!isLevelFile(file)) files.merge(filesNamedFrom(project_.assets, {file}));
    std::erase_if(files, [](const std::string& one) {
        return extensionOf(one) == ".material" || isGlsl(one);
    });
    return files;
}

}  // namespace matc::tool
