#include "scene_file/scene_library.h"

#include <fmt/format.h>

#include <array>

#include "base/paths.h"
#include "base/text.h"
#include "content/placing.h"
#include "image/image.h"
#include "material/document.h"
#include "material/engine_reader.h"
#include "shader/loose.h"

namespace matc {
namespace {

constexpr std::array<std::string_view, 2> kWrapWords{"repeat", "clamp"};

template <class Map>
std::vector<std::string_view> keysOf(const Map& map) {
    std::vector<std::string_view> keys;
    keys.reserve(map.size());
    for (const auto& entry : map) keys.emplace_back(entry.first);
    return keys;
}

/// Reads `PATH` or `{file: PATH, ...}`, and gives the path.
std::optional<Field> readImageEntry(const Field& entry, TextureOptions& options) {
    if (!entry.isMap()) return entry;
    Fields fields(entry);
    const Field* file = fields.require("file", quote(entry.key()));
    Filter filter = Filter::Linear;
    Wrap wrap = Wrap::ClampToEdge;
    bool mipmap = false;
    fields.readChoice("filter", kFilterWords, filter);
    fields.readChoice("wrap", kWrapWords, wrap);
    fields.read("mipmap", mipmap);
    fields.read("premultiply", options.premultiply);
    fields.warnOfOthers("a texture");
    const Filter shrunk =
        filter == Filter::Linear ? Filter::LinearMipmapLinear : Filter::NearestMipmapNearest;
    options.sampler = {.mipmap = mipmap,
                       .wrapS = wrap,
                       .wrapT = wrap,
                       .minFilter = mipmap ? shrunk : filter,
                       .magFilter = filter};
    return file != nullptr ? std::optional(*file) : std::nullopt;
}

/// `reader` may be null.
Checked<Material> materialOfShader(const Assets& assets, std::string_view path,
                                   const std::vector<std::string>& defines, EngineReader* reader) {
    const auto name = findFile(assets, path);
    if (!name) return {std::nullopt, name.diagnostics()};
    const auto stage = stageOfShader(assets, name.value());
    if (!stage) {
        Diagnostics reasons = stage.diagnostics();
        for (Diagnostic& reason : reasons) reason.severity = Severity::Error;
        return {std::nullopt, std::move(reasons)};
    }
    const ShaderProgram program = makeProgram(
        assets, {.shader = name.value(), .stage = stage.value(), .suppliedDefines = defines});
    if (reader != nullptr) return reader->read(program.material, Fetch::ByUrl);
    return program.material;
}

}  // namespace

void tieToMention(Diagnostic& diagnostic, const Span& mention) {
    if (!diagnostic.span.file) {
        diagnostic.span = mention;
    } else if (diagnostic.span.end == 0) {
        const std::string_view name = fileNameOf(diagnostic.span.file->name());
        if (diagnostic.message.find(name) == std::string::npos) {
            diagnostic.message = fmt::format("in {}: {}", quote(name), diagnostic.message);
        }
        diagnostic.span = mention;
    } else if (diagnostic.span.file != mention.file) {
        diagnostic.related.push_back({mention, "the scene uses it here"});
    }
}

template <class T>
std::optional<T> SceneLibrary::take(Checked<T> checked, const Span& mention) {
    if (checked) return std::move(checked).value();
    keepErrors(std::move(checked).diagnostics(), mention, diagnostics_);
    return std::nullopt;
}

std::optional<std::string> SceneLibrary::fileOf(const Field& path) {
    const auto text = path.text();
    return text ? take(findFile(assets_, *text, path.span()), path.span()) : std::nullopt;
}

SceneIndex SceneLibrary::addTexture(TextureEntry entry) {
    scene_.textures.push_back(std::move(entry));
    return scene_.textures.size() - 1;
}

void SceneLibrary::declareTexture(const Field& entry) {
    TextureOptions options;
    const auto path = readImageEntry(entry, options);
    const auto file = path ? fileOf(*path) : std::nullopt;
    textures_[entry.key()] = file ? addTexture({*file, options, path->span()}) : std::nullopt;
}

void SceneLibrary::declareSheet(const Field& entry) {
    TextureOptions options;
    const auto path = readImageEntry(entry, options);
    const auto file = path ? fileOf(*path) : std::nullopt;
    auto sheet = file ? take(loadSpriteSheet(assets_, *path->text()), path->span()) : std::nullopt;
    const auto imageFile =
        sheet ? take(findFile(assets_, sheet->image), path->span()) : std::nullopt;
    if (!imageFile) {
        sheetFailed_ = true;
        return;
    }
    options.alreadyPremultiplied = sheet->premultiplied;
    const SceneIndex image = addTexture({*imageFile, options, path->span()});
    for (auto& [name, sprite] : sheet->sprites)
        frames_.emplace(name, Frame{image, std::move(sprite)});
}

SceneIndex SceneLibrary::texture(const Field& reference) {
    const auto key = reference.text();
    if (!key) return std::nullopt;
    if (const auto known = textures_.find(*key); known != textures_.end()) return known->second;
    SceneIndex index;
    if (extensionOf(*key).empty()) {
        reference.rejectWord(quote(*key) + " is not one of the scene's 'textures'",
                             keysOf(textures_));
        return index;
    }
    if (const auto file = fileOf(reference)) index = addTexture({*file, {}, reference.span()});
    return textures_[*key] = index;
}

std::optional<SceneLibrary::Frame> SceneLibrary::frame(const Field& name) const {
    const auto key = name.text();
    if (!key) return std::nullopt;
    if (const auto known = frames_.find(*key); known != frames_.end()) return known->second;
    if (!sheetFailed_) {
        name.rejectWord("none of the scene's 'sheets' has a frame " + quote(*key), keysOf(frames_));
    }
    return std::nullopt;
}

SceneIndex SceneLibrary::material(const Field& url, const Field* technique,
                                  std::vector<std::string> defines) {
    const auto text = url.text();
    const auto id = technique != nullptr ? technique->text() : std::string();
    if (!text || !id) return std::nullopt;
    const auto [entry, isNew] = materials_.try_emplace({*text, *id, defines});
    if (!isNew) return entry->second;

    const auto file =
        take(findFile(assets_, splitUrl(assets_, *text).path, url.span()), url.span());
    if (!file) return std::nullopt;
    EngineReader* reader = levelOptions_.reader;
    auto read = isGlsl(*file)       ? materialOfShader(assets_, *text, defines, reader)
                : reader != nullptr ? reader->load(assets_, *text, Fetch::ByUrl)
                                    : loadMaterial(assets_, *text);
    if (read) keepErrors(read.diagnostics(), url.span(), diagnostics_);
    auto loaded = take(std::move(read), url.span());
    if (!loaded) return std::nullopt;
    if (technique != nullptr && loaded->findTechnique(*id) == nullptr) {
        std::vector<std::string_view> ids;
        for (const Technique& known : loaded->techniques) {
            if (!known.id.empty()) ids.emplace_back(known.id);
        }
        technique->rejectWord(fmt::format("{} has no technique {}", quote(*text), quote(*id)), ids);
        return std::nullopt;
    }
    scene_.materials.push_back({std::move(*loaded), {*id, std::move(defines)}, url.span()});
    return entry->second = scene_.materials.size() - 1;
}

text::FacePtr SceneLibrary::face(const Field& path) {
    const auto written = path.text();
    if (!written) return nullptr;
    const auto [entry, isNew] = faces_.try_emplace(*written);
    if (isNew)
        entry->second = take(text::loadFace(assets_, *written), path.span()).value_or(nullptr);
    return entry->second;
}

SceneIndex SceneLibrary::font(const std::vector<Field>& paths, const FontOptions& options) {
    std::vector<text::FacePtr> faces;
    faces.reserve(paths.size());
    for (const Field& path : paths) faces.push_back(face(path));
    if (std::ranges::count(faces, nullptr) > 0) return std::nullopt;
    const auto [entry, isNew] = fonts_.try_emplace({faces, options.distanceField, options.filter});
    if (!isNew) return entry->second;
    for (std::size_t at = 0; at < faces.size() && options.distanceField; ++at) {
        if (auto error = text::whyNoDistanceField(*faces[at])) {
            keepErrors({std::move(*error)}, paths[at].span(), diagnostics_);
        }
    }
    scene_.fonts.push_back({text::Typesetter{std::move(faces)}, options});
    return entry->second = scene_.fonts.size() - 1;
}

void SceneLibrary::checkGlyphs(const LabelContent& label, const Span& mention) {
    text::Typesetter& typesetter = scene_.fonts[*label.font].typesetter;
    typesetter.layOut(label.text, label.style);
    for (Diagnostic& warning : std::exchange(typesetter.warnings, {})) {
        warning.span = mention;
        diagnostics_.push_back(std::move(warning));
    }
}

SceneIndex SceneLibrary::addModel(ModelDesc model) {
    scene_.models.push_back(std::move(model));
    return scene_.models.size() - 1;
}

SceneIndex SceneLibrary::model(const Field& reference) {
    const auto text = reference.text();
    if (!text) return std::nullopt;
    const auto [entry, isNew] = models_.try_emplace(*text);
    if (!isNew) return entry->second;

    std::optional<ModelDesc> loaded;
    if (const auto shape = makeShape(*text)) loaded = modelOf(shape->geometry());
    if (!loaded && extensionOf(*text).empty()) {
        reference.rejectWord(quote(*text) + " is neither a built-in shape nor a file",
                             shapeNames());
    } else if (const auto file = loaded ? std::nullopt : fileOf(reference)) {
        Checked<ModelDesc> read = readVisibleModel(assets_.files(), *file);
        for (Diagnostic warning : read ? read.diagnostics() : Diagnostics()) {
            tieToMention(warning, reference.span());
            diagnostics_.push_back(std::move(warning));
        }
        loaded = take(std::move(read), reference.span());
        // A mesh stands still, so any material can draw it.
        if (loaded) loaded = withoutSkins(*loaded, poseOf(*loaded));
    }
    return entry->second = loaded ? addModel(std::move(*loaded)) : std::nullopt;
}

std::vector<SceneIndex> SceneLibrary::texturesOfModel(std::size_t model, const Span& mention) {
    const auto [entry, isNew] = modelTextures_.try_emplace(model);
    if (!isNew) return entry->second;
    const ModelDesc& desc = scene_.models[model];
    entry->second.resize(desc.materials.size());
    std::map<std::pair<std::string, const std::string*>, SceneIndex> added;
    for (const auto [node, part] : desc.parts()) {
        const ModelIndex material = desc.nodes[node].parts[part].material;
        const ImageDesc* image =
            material ? desc.materials[*material].image(ImageUse::Color) : nullptr;
        if (image == nullptr) continue;
        const auto [known, isFirst] = added.try_emplace({image->path, image->embedded.get()});
        if (isFirst) known->second = addModelImage(*image, mention);
        entry->second[*material] = known->second;
    }
    return entry->second;
}

SceneIndex SceneLibrary::addModelImage(const ImageDesc& image, const Span& mention) {
    const auto bytes = image.embedded ? Checked<std::string>(*image.embedded)
                                      : assets_.files().read(image.path, kMaxImageFileBytes);
    const Diagnostics problems =
        bytes ? probeImage(bytes.value(), image.path).diagnostics() : bytes.diagnostics();
    if (hasErrors(problems)) {
        append(diagnostics_, aboutModelTexture(problems, mention));
        return std::nullopt;
    }
    return addTexture(
        {image.path, {.sampler = image.sampler}, mention, image.embedded ? *image.embedded : ""});
}

std::shared_ptr<const Level> SceneLibrary::level(const Field& file, const Field* clips) {
    const auto name = fileOf(file);
    const auto clipFile = clips != nullptr ? fileOf(*clips) : std::string();
    if (!name || !clipFile) return nullptr;
    const auto [entry, isNew] = levels_.try_emplace({*name, *clipFile});
    if (auto read =
            isNew ? take(readLevel(assets_, *name, levelOptions_), file.span()) : std::nullopt) {
        if (clips != nullptr)
            keepErrors(readClips(assets_, *clipFile, read->model), clips->span(), diagnostics_);
        entry->second = std::make_shared<const Level>(std::move(*read));
    }
    if (!entry->second || levelParts_ > kMaxSceneNodes) return nullptr;
    levelParts_ += entry->second->parts.size() + entry->second->model.nodes.size();
    if (levelParts_ > kMaxSceneNodes) {
        report(diagnostics_, rules::kLimit, file.span(),
               fmt::format("the scene's models have more than {} nodes and parts", kMaxSceneNodes));
    }
    return entry->second;
}

}  // namespace matc
