#include "file_store.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/paths.h"
#include "base/text.h"
#include "material/counterparts.h"

namespace matc::port {
namespace {

constexpr std::size_t kMaxImageBytes = std::size_t{256} << 20;
constexpr std::string_view kOwnFilesFolder = "stock:shaders/port/";

/// Each engine's name for one of its vertex shaders, in the order of Dialect from cocos2d-x 3 on.
constexpr auto kSameVertexShaders = std::to_array<std::array<std::string_view, 3>>({
    {"ccPositionTextureColor_noMVP_vert", "positionTextureColor_vert", "positionTextureColor_vs"},
    {"ccPositionTextureColor_vert", "positionTextureColor_vert", "positionTextureColor_vs"},
    {"ccPositionTextureA8Color_vert", "positionTextureColor_vert", "positionTextureColor_vs"},
    {"ccLabel_vert", "positionTextureColor_vert", "positionTextureColor_vs"},
    {"ccPositionTexture_vert", "positionTexture_vert", "positionTexture_vs"},
    {"ccPositionTexture_uColor_vert", "positionTextureUColor_vert", "positionTexture_vs"},
    {"ccPositionColor_vert", "positionColor_vert", "positionColor_vs"},
    {"ccPosition_uColor_vert", "positionUColor_vert", "positionUColor_vs"},
    {"ccPosition_vert", "position_vert", "position_vs"},
    {"cc3D_PositionTex_vert", "CC3D_positionTexture_vert", "positionTexture3D_vs"},
    {"cc3D_SkinPositionTex_vert", "CC3D_skinPositionTexture_vert", "skinPositionTexture_vs"},
});

/// Empty if `to` has none.
std::string_view sameVertexShader(std::string_view name, Dialect to) {
    const auto column = static_cast<std::size_t>(to) - static_cast<std::size_t>(Dialect::Cocos3);
    for (const auto& row : kSameVertexShaders) {
        if (column < row.size() && std::ranges::count(row, name) != 0) return row.at(column);
    }
    return {};
}

/// A file's path below the root that has it: as it is written, if it is, but in its real case.
std::string wayFromRoot(const Assets& assets, const std::string& name, std::string_view written) {
    if (isStockPath(name)) {
        const std::string_view way = std::string_view(name).substr(kStockPrefix.size());
        return std::string(way.starts_with("materials/") ? way.substr(way.find('/') + 1) : way);
    }
    const std::string given = "/" + normalizePath(written);
    if (!isAbsolutePath(written) && toLower(name).ends_with(toLower(given)))
        return name.substr(name.size() - given.size() + 1);
    std::string best;
    for (const std::string& root : assets.options().roots) {
        if (!isInside(name, root)) continue;
        const std::string way = relativePath(name, root);
        if (best.empty() || way.size() < best.size()) best = way;
    }
    return best.empty() ? std::string(fileNameOf(name)) : best;
}

std::string bytesOf(const Assets& assets, const std::string& name) {
    return assets.files().read(name, kMaxTextBytes).value();
}

}  // namespace

FileStore::FileStore(PortPlace place)
    : place_(std::move(place)),
      shaderFolder_(engine().namesCompiledShaders
                        ? joinPath(folderOf(place_.root), "Source/shaders")
                        : joinPath(place_.folder, "shaders")) {}

std::string FileStore::identityOf(const std::string& path) const {
    const auto stage = engine().namesCompiledShaders ? stageOfFile(path) : std::nullopt;
    return toLower(stage ? fmt::format("{}/{}", withoutExtension(path), static_cast<int>(*stage))
                         : path);
}

std::string FileStore::add(PortedFile file) {
    const std::string stem(withoutExtension(file.path));
    const std::string extension = file.path.substr(stem.size());
    for (int number = 2;; ++number) {
        const std::string identity = identityOf(file.path);
        const auto there = std::ranges::find_if(
            files_, [&](const PortedFile& other) { return identityOf(other.path) == identity; });
        // The engine's build would copy its own file over this one.
        const bool isEngines =
            engine().copiesOwnFiles &&
            std::ranges::count(engine().ownFiles, relativePath(file.path, place_.root)) != 0;
        if (there == files_.end() && !isEngines) return files_.emplace_back(std::move(file)).path;
        if (there != files_.end() && there->bytes == file.bytes) return there->path;
        file.path = fmt::format("{}_{}{}", stem, number, extension);
    }
}

Checked<std::string> FileStore::addImage(const Assets& assets, const std::string& name,
                                         std::string_view written) {
    auto bytes = assets.files().read(name, kMaxImageBytes);
    if (!bytes) return {std::nullopt, std::move(bytes).diagnostics()};
    const std::string path = add({joinPath(place_.folder, wayFromRoot(assets, name, written)),
                                  std::move(bytes).value(), true});
    // An ETC1 image has its alpha in a second file.
    if (const auto alpha = assets.files().read(name + "@alpha", kMaxImageBytes))
        (void)add({path + "@alpha", alpha.value(), true});
    return relativePath(path, place_.root);
}

std::string FileStore::addUnitKeeper() {
    const std::string name(kUnitKeeperImage);
    return relativePath(add({joinPath(place_.folder, "textures/" + name),
                             bytesOf(Assets(), std::string(kOwnFilesFolder) + name), true}),
                        place_.root);
}

std::string FileStore::pathOfShader(const Assets& assets, const std::string& name,
                                    std::string_view written, ShaderStage stage) const {
    const std::string_view usual = stage == ShaderStage::Vertex ? ".vert" : ".frag";
    std::string file(fileNameOf(name));
    if (const std::string holder = holderOf(file); !holder.empty()) {
        const std::string stem(withoutExtension(holder));
        file = isGlsl(holder) ? stem : stem + "_" + file.substr(holder.size() + 1);
        file += stageOfFile(holder) == stage ? extensionOf(holder) : usual;
    } else if (engine().namesCompiledShaders) {
        file = fmt::format("{}{}", withoutExtension(file),
                           stageOfFile(file) == stage ? extensionOf(file) : usual);
    } else if (place_.name.empty()) {
        return joinPath(place_.folder, wayFromRoot(assets, name, written));
    }
    return joinPath(shaderFolder_, file);
}

void FileStore::addIncludes(const Assets& assets, const std::string& shader) {
    for (const SourcePtr& file : glsl::readOutline(assets, shader, place_.engine).files) {
        if (file->name() == shader) continue;
        (void)add(
            {joinPath(place_.folder, wayFromRoot(assets, file->name(), {})), file->text(), true});
    }
}

PortedShader FileStore::addShader(const ProgramRequest& request, PortedProgram& program,
                                  ShaderStage stage) {
    const Assets& assets = request.assets;
    const std::string& name = program.sources.of(stage);
    const bool isCopy = request.material.dialect == place_.engine;
    const std::string text = isCopy ? bytesOf(assets, name) : program.texts.of(stage);
    if (request.isLoose && isGeneratedShader(name)) {
        const std::string_view same = sameVertexShader(stemOf(name), place_.engine);
        if (same.empty()) return {.madeToFit = text};
        return {.path = std::string(same), .reference = std::string(same), .isBuiltIn = true};
    }
    const Text& written =
        stage == ShaderStage::Vertex ? *request.pass.vertexShader : *request.pass.fragmentShader;
    std::string wanted = pathOfShader(assets, name, written.text, stage);
    if (!place_.name.empty()) {
        // Shaders take the material's name, so that editing them changes no other material.
        const std::string first = joinPath(shaderFolder_, place_.name + extensionOf(wanted));
        const auto there = std::ranges::find(files_, first, &PortedFile::path);
        wanted =
            there == files_.end() || there->bytes == text
                ? first
                : joinPath(shaderFolder_, fmt::format("{}-{}", place_.name, fileNameOf(wanted)));
    }
    const std::string path = add({wanted, text});
    if (withoutExtension(path) != withoutExtension(wanted) && !isStockPath(name)) {
        program.notes.push_back(
            {spanOfFile(name),
             fmt::format("this use of it is {}, since {} is another use of it, or another shader",
                         quote(fileNameOf(path)), quote(fileNameOf(wanted)))});
    }
    if (isCopy) addIncludes(assets, name);
    return {.path = path,
            .reference = engine().namesCompiledShaders
                             ? fmt::format("custom/{}_{}", stemOf(path),
                                           stage == ShaderStage::Vertex ? "vs" : "fs")
                             : relativePath(path, place_.root)};
}

void FileStore::addShaders(const ProgramRequest& request, PortedProgram& program) {
    program.pass.fragment = addShader(request, program, ShaderStage::Fragment);
    program.pass.vertex = addShader(request, program, ShaderStage::Vertex);
    if (!program.packsArrays) return;
    (void)add({joinPath(shaderFolder_, kPackedArraysFile),
               bytesOf(request.assets, std::string(kOwnFilesFolder).append(kPackedArraysFile)),
               true});
}

void FileStore::addMaterial(const Assets& assets, const std::string& name, std::string text,
                            std::size_t first, Ported& ported) {
    const std::string way =
        place_.name.empty() ? wayFromRoot(assets, name, {}) : place_.name + ".material";
    const std::size_t count = files_.size();
    ported.path = add({joinPath(place_.folder, way), std::move(text)});
    ported.reference = relativePath(ported.path, place_.root);
    const auto at = [&](std::size_t index) {
        return files_.begin() + static_cast<std::ptrdiff_t>(index);
    };
    std::rotate(at(first), at(count), files_.end());
}

void FileStore::keepFirst(std::size_t count) { files_.resize(count); }

}  // namespace matc::port
