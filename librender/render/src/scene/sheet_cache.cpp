#include "scene/sheet_cache.h"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "access.h"
#include "base/reading.h"
#include "base/report.h"
#include "base/text.h"
#include "material/keys.h"

namespace matc {
namespace detail {
namespace {

std::string sheetKeyOf(const std::string& name, const TextureOptions& options) {
    std::string key = fmt::format("{} {}", options.premultiply, options.alreadyPremultiplied);
    for (const auto& spec : samplerKeys()) key += " " + spec.show(options.sampler).value_or("");
    return key + "\n" + name;
}

glm::ivec2 texelSizeOf(const Texture& texture) { return {texture.width(), texture.height()}; }

void warnOfDroppedFrames(const SheetData& old, const SheetData& fresh, Diagnostics& out) {
    std::vector<std::string_view> dropped;
    for (const auto& entry : old.sprites) {
        if (!fresh.sprites.contains(entry.first)) dropped.emplace_back(entry.first);
    }
    if (dropped.empty()) return;
    const std::string others =
        dropped.size() > 1 ? fmt::format(" and {} more", dropped.size() - 1) : "";
    report(out, rules::kInvalidSpriteSheet, spanOfFile(old.stamps.revisions().begin()->first),
           fmt::format("the sheet has lost the frame {}{}", quote(dropped.front()), others),
           "a sprite that shows a lost frame keeps its old place in the image")
        .severity = Severity::Warning;
}

}  // namespace

SheetCache::SheetCache(Assets assets, TextureCache& textures)
    : assets_(std::move(assets)), textures_(textures) {}

Checked<LoadedSheet> SheetCache::load(std::string_view path, const TextureOptions& options) {
    auto name = findFile(assets_, path);
    if (!name) return {std::nullopt, std::move(name).diagnostics()};
    std::string key = sheetKeyOf(name.value(), options);
    if (auto known = sheets_.find(key)) return Access::wrap<LoadedSheet>(std::move(known));

    const auto sheet = std::make_shared<SheetData>(SheetData{std::string(path), options});
    sheet->stamps.add(assets_.files(), name.value());
    Diagnostics diagnostics = read(*sheet);
    if (hasErrors(diagnostics)) return {std::nullopt, std::move(diagnostics)};
    sheets_.add(std::move(key), sheet);
    return {Access::wrap<LoadedSheet>(sheet), std::move(diagnostics)};
}

Diagnostics SheetCache::read(SheetData& into) {
    auto sheet = loadSpriteSheet(assets_, into.path);
    if (!sheet) return std::move(sheet).diagnostics();
    TextureOptions options = into.options;
    options.alreadyPremultiplied = options.alreadyPremultiplied || sheet->premultiplied;
    auto texture = textures_.load(std::array{sheet->image}, options);
    if (texture) {
        into.texture = texture.value();
        into.textureSize = texelSizeOf(into.texture);
        into.sprites = std::move(sheet).value().sprites;
    }
    return std::move(texture).diagnostics();
}

bool SheetCache::reload(SheetData& sheet, DiagnosticLog& log) {
    SheetData fresh{sheet.path, sheet.options};
    Diagnostics diagnostics = read(fresh);
    const bool failed = hasErrors(diagnostics);
    if (!failed) warnOfDroppedFrames(sheet, fresh, diagnostics);
    log.addUnlessRepeated(diagnostics, sheet.reloadOutcome);
    sheet.awaitsImage = failed && diagnostics.front().rule != rules::kInvalidSpriteSheet.name;
    if (failed) return false;

    const auto before = sheet.sprites;
    for (auto& [name, sprite] : fresh.sprites)
        sheet.sprites.insert_or_assign(name, std::move(sprite));
    sheet.texture = fresh.texture;
    sheet.textureSize = fresh.textureSize;
    followSheet(sheet, before);
    return true;
}

int SheetCache::reloadChanged(DiagnosticLog& log) {
    int reloaded = 0;
    sheets_.forEach([&](const std::string& /*key*/, SheetData& sheet) {
        if (sheet.stamps.refresh(assets_.files()) || sheet.awaitsImage) {
            reloaded += reload(sheet, log) ? 1 : 0;
        }
        // A packer saves the sheet and the image one after the other. The frames are in the texels
        // of the new image, and must not be scaled with it as a sprite's own frame is.
        const glm::ivec2 size = texelSizeOf(sheet.texture);
        if (std::exchange(sheet.textureSize, size) != size) followSheet(sheet, sheet.sprites);
    });
    return reloaded;
}

const decltype(SheetData::sprites)::value_type& entryOf(const LoadedSheet& sheet,
                                                        std::string_view name) {
    const auto entry = sheet.sprites().find(name);
    if (entry == sheet.sprites().end()) throw UsageError{"the sheet has no frame " + quote(name)};
    return *entry;
}

}  // namespace detail

Texture LoadedSheet::texture() const {
    if (!data_) throw UsageError{"the LoadedSheet is empty"};
    return data_->texture;
}

const std::map<std::string, PackedSprite, std::less<>>& LoadedSheet::sprites() const {
    if (!data_) throw UsageError{"the LoadedSheet is empty"};
    return data_->sprites;
}

}  // namespace matc
