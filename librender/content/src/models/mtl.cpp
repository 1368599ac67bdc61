// The materials of an OBJ model. tinyobjloader would split `mtllib` at every space, read only the
// first of its files, and take the name of an image for the third number of `-s 2 2`.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/paths.h"
#include "base/reading.h"
#include "base/report.h"
#include "base/text.h"
#include "material/values.h"
#include "models/readers.h"

namespace matc {
namespace {

constexpr std::size_t kMaxMtlFiles = 100;
/// The options of a map that take one word. The others take up to three numbers.
constexpr auto kMapOptionsWithWord = std::to_array<std::string_view>(
    {"-blendu", "-blendv", "-cc", "-clamp", "-colorspace", "-imfchan", "-type"});
constexpr auto kMapOptionsWithNumbers =
    std::to_array<std::string_view>({"-bm", "-boost", "-mm", "-o", "-s", "-t", "-texres"});

struct MtlMap {
    std::string_view keyword;
    ImageUse use;
};
constexpr auto kMtlMaps = std::to_array<MtlMap>({{"map_kd", ImageUse::Color},
                                                 {"map_ks", ImageUse::Specular},
                                                 {"map_ke", ImageUse::Emission},
                                                 {"map_d", ImageUse::Opacity},
                                                 {"norm", ImageUse::Normal},
                                                 {"map_ka", ImageUse::Other},
                                                 {"map_bump", ImageUse::Other},
                                                 {"bump", ImageUse::Other}});

std::string_view firstWordOf(std::string_view text) {
    return {text.begin(), std::ranges::find_if(text, isBlank)};
}

std::string_view afterFirstWord(std::string_view text) {
    return trim(text.substr(firstWordOf(text).size()));
}

std::string_view withoutQuotes(std::string_view name) {
    const bool quoted = name.size() >= 2 && name.front() == '"' && name.back() == '"';
    return quoted ? name.substr(1, name.size() - 2) : name;
}

/// Calls `visit` with the first word of each line, and what follows it without a comment.
void forEachStatement(std::string_view text, const auto& visit) {
    while (!text.empty()) {
        const std::string_view line(text.begin(), std::ranges::find_if(text, isLineEnd));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        visit(firstWordOf(trim(line)), afterFirstWord(trim(line.substr(0, line.find(" # ")))));
    }
}

/// Spaces part the names and may lie within them, so a name runs to its `.mtl`.
std::vector<std::string> mtlNamesOf(std::string_view arguments, const ModelFile& model) {
    if (model.find(arguments)) return {std::string(arguments)};
    std::vector<std::string> names;
    for (std::string_view rest = arguments; !rest.empty() && names.size() < kMaxMtlFiles;) {
        const std::string word = toLower(firstWordOf(rest));
        rest = afterFirstWord(rest);
        if (!rest.empty() && !word.ends_with(".mtl") && !word.ends_with(".mtl\"")) continue;
        std::string name(withoutQuotes(trim(arguments.substr(0, arguments.size() - rest.size()))));
        for (std::size_t at = 0; (at = name.find("\\ ", at)) != std::string::npos;)
            name.erase(at, 1);
        names.push_back(std::move(name));
        arguments = rest;
    }
    return names;
}

std::string_view imageOfMap(std::string_view arguments) {
    for (;;) {
        const std::string option = toLower(firstWordOf(arguments));
        if (std::ranges::count(kMapOptionsWithWord, option) > 0) {
            arguments = afterFirstWord(afterFirstWord(arguments));
        } else if (std::ranges::count(kMapOptionsWithNumbers, option) > 0) {
            arguments = afterFirstWord(arguments);
            while (parseNumber(firstWordOf(arguments))) arguments = afterFirstWord(arguments);
        } else {
            return withoutQuotes(arguments);
        }
    }
}

/// From the model's folder. Exporters differ in whether a path starts there or at the .mtl.
std::string pathOfMap(std::string_view image, const std::string& mtl, const ModelFile& model) {
    std::string besideMtl(image);
    if (!isAbsolutePath(image)) besideMtl.insert(0, mtl, 0, mtl.find_last_of("/\\") + 1);
    if (image.empty() || besideMtl == image) return std::string(image);
    return model.find(besideMtl) || !model.find(image) ? besideMtl : std::string(image);
}

/// One number stands for all three.
void readMtlValue(MaterialDesc& material, const std::string& keyword, std::string_view arguments) {
    glm::vec3 value(0);
    for (int at = 0; at < 3; ++at, arguments = afterFirstWord(arguments)) {
        const auto number = parseNumber(firstWordOf(arguments));
        if (!number && at == 0) return;
        value[at] = number ? static_cast<float>(std::clamp(*number, 0.0, 1e6)) : value.x;
    }
    if (keyword == "kd") material.color = {value, material.color.a};
    if (keyword == "ks") material.specular = value;
    if (keyword == "ke") material.emission = value;
    if (keyword == "ns") material.shininess = std::max(value.x, 1.0F);
    if (keyword == "d") material.color.a = std::min(value.x, 1.0F);
}

Diagnostics readMtl(const std::string& path, const ModelFile& model, ModelBuilder& builder) {
    const auto name = model.find(path);
    if (!name) return {makeDiagnostic(rules::kMissingFile, {}, "cannot find " + quote(path))};
    auto bytes = model.files.read(*name, kMaxTextBytes);
    if (!bytes) return bytes.diagnostics();
    const auto source = makeSource(*name, std::move(bytes).value());
    if (!source) {
        Diagnostic error = source.diagnostics().front();
        error.message = fmt::format("in {}: {}", quote(path), error.message);
        return {error};
    }
    std::string_view text = source.value()->text();
    if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());

    std::vector<MaterialDesc>& materials = builder.model.materials;
    const std::size_t first = materials.size();
    forEachStatement(text, [&](std::string_view word, std::string_view arguments) {
        const std::string keyword = toLower(word);
        const auto map = std::ranges::find(kMtlMaps, keyword, &MtlMap::keyword);
        const bool isMap = map != kMtlMaps.end();
        if (keyword == "newmtl" || isMap) builder.spend(sizeof(MaterialDesc) + arguments.size());
        if (keyword == "newmtl") materials.push_back({.name = std::string(arguments)});
        if (isMap && materials.size() == first) materials.emplace_back();
        if (materials.size() == first) return;
        if (!isMap) return readMtlValue(materials.back(), keyword, arguments);
        materials.back().images.push_back(
            {map->use, pathOfMap(imageOfMap(arguments), path, model)});
    });
    return {};
}

}  // namespace

void readObjMaterials(const ModelFile& file, ModelBuilder& builder) {
    std::set<std::string> seen;
    Diagnostics errors;
    forEachStatement(file.bytes, [&](std::string_view keyword, std::string_view arguments) {
        if (!equalIgnoringCase(keyword, "mtllib")) return;
        if (arguments.empty() || seen.size() >= kMaxMtlFiles) return;
        for (const std::string& path : mtlNamesOf(arguments, file)) {
            if (seen.insert(path).second) append(errors, readMtl(path, file, builder));
        }
    });
    bool hasImage = false;
    for (MaterialDesc& material : builder.model.materials) {
        material.blends = material.color.a < 1 || material.image(ImageUse::Opacity) != nullptr;
        if (material.image(ImageUse::Color) == nullptr) continue;
        // Exporters write the colour that the image replaces, which is often black.
        material.color = {1, 1, 1, material.color.a};
        hasImage = true;
    }
    if (!hasImage) builder.imageErrors = std::move(errors);
}

}  // namespace matc
