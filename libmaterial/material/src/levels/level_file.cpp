#include "material/level_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/paths.h"
#include "base/reading.h"
#include "base/text.h"
#include "levels/level_reading.h"
#include "material/values.h"

namespace matc {
namespace {

/// What a node may hold as a block, or name in another file by a key.
constexpr auto kNodeAttachments =
    std::to_array<std::string_view>({"material", "terrain", "light", "camera", "particle", "sprite",
                                     "tileset", "text", "audio", "collisionObject"});
constexpr auto kOtherNodeKeys =
    std::to_array<std::string_view>({"url", "translate", "rotate", "scale", "enabled", "script",
                                     "rigidBodyModel", "collisionMesh"});
constexpr auto kOtherNodeBlocks = std::to_array<std::string_view>({"node", "tags"});
constexpr auto kSceneBlocks = std::to_array<std::string_view>({"node", "animations", "physics"});

Text partOf(const Property& pair, std::string_view part) {
    const bool isWrittenHere = pair.valueSpan.text() == pair.value;
    const auto begin =
        pair.valueSpan.begin + static_cast<std::uint32_t>(part.data() - pair.value.data());
    return {std::string(part), isWrittenHere ? Span{pair.valueSpan.file, begin,
                                                    begin + static_cast<std::uint32_t>(part.size())}
                                             : pair.valueSpan};
}

class SceneBlockReader {
public:
    SceneBlockReader(const Assets& assets, LevelFile& out)
        : assets_(assets), out_(out), reading_(out) {}

    LevelScene read(const Properties& block) && {
        reading_.ignoreOtherKeys(
            block, {"path", "activeCamera", "ambientColor", "lightColor", "lightDirection"});
        scene_.bundle = reading_.path(block, "path", "model");
        if (const auto pair = block.find("activeCamera")) scene_.activeCamera = textOf(*pair);
        if (const auto color = reading_.numbers(block, "ambientColor", 3))
            scene_.ambientColor = *color;
        for (const Properties& inner : block.children()) {
            if (inner.type() == "node") {
                if (inner.id().empty()) reading_.end(inner.span(), "this node has no id");
                scene_.blocks.push_back(readNode(inner));
            } else if (inner.type() == "animations") {
                for (const Properties& animation : inner.children()) readAnimationUse(animation);
            } else if (inner.type() != "physics") {
                refuse(typeSpanOf(inner), "block", "scene", kSceneBlocks);
            }
        }
        return std::move(scene_);
    }

private:
    void refuse(const Span& name, std::string_view what, std::string_view owner,
                std::span<const std::string_view> known) {
        std::vector<std::string_view> words(known.begin(), known.end());
        if (owner == "node")
            words.insert(words.end(), kNodeAttachments.begin(), kNodeAttachments.end());
        suggestNearest(
            reading_.end(name, fmt::format("{} knows no {} {} in {}", levelDialect().engine, what,
                                           quote(name.text()), quote(owner))),
            name, words);
    }

    LevelBlock readNode(const Properties& block) {
        LevelBlock node{.id = {std::string(block.id()), block.span()}};
        for (const Properties& inner : block.children()) {
            const std::string_view type = inner.type();
            if (type == "node") {
                node.children.push_back(readNode(inner));
            } else if (type == "tags") {
                node.isTransparent |= inner.find("transparent").has_value();
            } else if (type == "material") {
                out_.inlineMaterials.push_back(Document::indexOf(inner));
                node.steps.emplace_back(LevelMaterial{.source = inner, .key = inner.span()});
            } else if (std::ranges::count(kNodeAttachments, type) > 0) {
                attach(type, inner, inner.span(), node);
            } else {
                refuse(typeSpanOf(inner), "block", "node", kOtherNodeBlocks);
            }
        }
        for (const Property& pair : block.properties()) readKey(pair, node);
        return node;
    }

    void readKey(const Property& pair, LevelBlock& node) {
        using enum LevelMove::Kind;
        const std::string_view key = pair.name;
        if (key == "url") {
            readUrl(pair, node);
        } else if (key == "translate" || key == "rotate" || key == "scale") {
            const auto kind = key == "translate" ? Translate : key == "rotate" ? Rotate : Scale;
            if (const auto by = reading_.numbers(pair, kind == Rotate ? 4 : 3))
                node.steps.emplace_back(LevelMove{kind, *by});
        } else if (key.starts_with("material")) {
            readMaterialKey(pair, node);
        } else if (key == "rigidBodyModel" || key == "collisionMesh") {
            scene_.neededNodes.push_back(textOf(pair));
        } else if (std::ranges::count(kNodeAttachments, key) > 0) {
            if (const auto linked = follow(pair)) attach(key, *linked, pair.nameSpan, node);
        } else if (std::ranges::count(kOtherNodeKeys, key) == 0) {
            refuse(pair.nameSpan, "key", "node", kOtherNodeKeys);
        }
    }

    void readUrl(const Property& pair, LevelBlock& node) {
        std::string_view name = pair.value;
        node.isPrefix = name.size() > 1 && name.ends_with('*');
        if (node.isPrefix) name.remove_suffix(1);
        node.bundle.reset();
        if (const std::size_t mark = name.rfind('#'); mark != std::string_view::npos) {
            node.bundle =
                reading_.link({.path = partOf(pair, name.substr(0, mark)), .what = "model"});
            if (node.bundle) name.remove_prefix(mark + 1);
        }
        node.url = partOf(pair, name);
    }

    void readMaterialKey(const Property& pair, LevelBlock& node) {
        const auto link =
            reading_.link({.path = textOf(pair), .what = "material file", .isMaterial = true});
        if (!link) {
            reading_.end(pair.nameSpan, "this key names no material");
            return;
        }
        node.steps.emplace_back(
            LevelMaterial{*link, splitElementName(pair.name).index, pair.nameSpan});
    }

    /// The block at `file#id`, or the first of `file`.
    std::optional<Properties> follow(const Property& pair) {
        const Url url = splitUrl(assets_, pair.value);
        const auto link = reading_.link({.path = partOf(pair, url.path), .what = "file"});
        if (!link) {
            reading_.end(pair.nameSpan, "this key names no file");
            return std::nullopt;
        }
        const auto name = locateLink(assets_, *link);
        const auto document = name ? loadDocument(assets_, name.value())
                                   : Checked<DocumentPtr>(std::nullopt, name.diagnostics());
        append(out_.unread, document.diagnostics());
        if (!document) return std::nullopt;
        const Properties file = document.value()->handle(kRootBlock);
        if (url.fragment.empty() && !file.children().empty()) return file.children().front();
        if (auto found = url.fragment.empty() ? std::nullopt : file.child(url.fragment))
            return found;
        if (!hasErrors(document.value()->syntax().diagnostics)) {
            reading_.end(
                pair.valueSpan,
                fmt::format("{} has no block{}{}", quote(url.path), url.fragment.empty() ? "" : " ",
                            url.fragment.empty() ? "" : quote(url.fragment)));
        }
        return std::nullopt;
    }

    void attach(std::string_view what, const Properties& block, const Span& key, LevelBlock& node) {
        if (what == "terrain") {
            node.steps.emplace_back(readTerrainBlock(block, reading_));
        } else if (what == "camera") {
            node.steps.emplace_back(readCamera(block));
        } else if (what == "light") {
            node.steps.emplace_back(readLight(block));
        } else if (what != "audio" && what != "collisionObject") {
            node.steps.emplace_back(LevelFlatDrawable{key});
        }
    }

    /// The index of its `type` among `words`.
    std::size_t readType(const Properties& block, std::span<const std::string_view> words) {
        const auto pair = block.find("type");
        const auto found = std::ranges::find(words, pair ? pair->value : "");
        if (found != words.end()) return static_cast<std::size_t>(found - words.begin());
        Diagnostic& error =
            reading_.end(pair ? pair->valueSpan : block.span(),
                         fmt::format("a {} needs a 'type' of {}", block.type(), listOf(words)));
        if (pair) suggestNearest(error, pair->valueSpan, words);
        return 0;
    }

    LevelCamera readCamera(const Properties& block) {
        constexpr std::array<std::string_view, 2> kTypes{"PERSPECTIVE", "ORTHOGRAPHIC"};
        reading_.ignoreOthers(block, {"type", "fieldOfView", "aspectRatio", "nearPlane", "farPlane",
                                      "zoomX", "zoomY"});
        LevelCamera camera{.isOrthographic = readType(block, kTypes) == 1};
        const auto read = [&](std::string_view key, float& value) {
            value = reading_.number(block, key).value_or(value);
        };
        read("fieldOfView", camera.fieldOfView);
        read("nearPlane", camera.nearPlane);
        read("farPlane", camera.farPlane);
        read("zoomX", camera.zoom.x);
        read("zoomY", camera.zoom.y);
        return camera;
    }

    LevelLight readLight(const Properties& block) {
        constexpr std::array<std::string_view, 3> kTypes{"DIRECTIONAL", "POINT", "SPOT"};
        reading_.ignoreOthers(block, {"type", "color", "range", "innerAngle", "outerAngle"});
        LevelLight light{.kind = static_cast<LevelLight::Kind>(readType(block, kTypes))};
        if (const auto color = reading_.numbers(block, "color", 3)) {
            light.color = *color;
        } else {
            reading_.end(block.span(), "a light needs a 'color' of three numbers");
        }
        const auto demand = [&](std::string_view key, float& value) {
            if (const float given = reading_.number(block, key).value_or(0); given != 0) {
                value = given;
            } else {
                reading_.end(block.span(),
                             fmt::format("this light needs {} other than 0", quote(key)));
            }
        };
        if (light.kind != LevelLight::Kind::Directional) demand("range", light.range);
        if (light.kind == LevelLight::Kind::Spot) {
            demand("innerAngle", light.innerRadians);
            demand("outerAngle", light.outerRadians);
        }
        return light;
    }

    void readAnimationUse(const Properties& block) {
        if (block.type() != "animation") {
            return refuse(typeSpanOf(block), "block", "animations",
                          std::array<std::string_view, 1>{"animation"});
        }
        const auto url = block.find("url");
        const auto target = block.find("target");
        if (block.id().empty() || !url || !target) {
            reading_.end(block.span(), "an animation needs an id, a 'url' and a 'target'");
        }
        if (url) follow(*url);
        if (target) scene_.neededNodes.push_back(textOf(*target));
    }

    const Assets& assets_;
    LevelFile& out_;
    LevelReading reading_;
    LevelScene scene_;
};

}  // namespace

LevelFile readLevelFile(const Assets& assets, const Document& document) {
    LevelFile file;
    LevelReading reading(file);
    const std::vector<Properties> blocks = document.handle(kRootBlock).children();
    for (const Properties& block : blocks) {
        if (block.type() == "scene") {
            file.scenes.push_back(SceneBlockReader(assets, file).read(block));
        } else if (block.type() == "terrain") {
            file.scenes.emplace_back().blocks.push_back(
                {.id = {"terrain", block.span()}, .steps = {readTerrainBlock(block, reading)}});
        } else if (block.type() == "animation") {
            file.animations.push_back(readAnimationBlock(block, reading));
        }
    }
    const bool isScene = extensionOf(document.syntax().file->name()) == ".scene";
    if (isScene && !blocks.empty() && blocks.front().type() != "scene") {
        constexpr std::array<std::string_view, 1> kScene{"scene"};
        const Span type = typeSpanOf(blocks.front());
        // Other engines use the extension too.
        if (!file.scenes.empty() || type.text() == "node" || nearest(type.text(), kScene)) {
            suggestNearest(reading.end(type, "the file's first block is not a 'scene'"), type,
                           kScene);
        }
    }
    if (hasErrors(document.syntax().diagnostics)) file.diagnostics.clear();
    return file;
}

}  // namespace matc
