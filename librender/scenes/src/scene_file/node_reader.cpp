#include "scene_file/node_reader.h"

#include <array>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "base/text.h"
#include "material/keys.h"
#include "material/uniform_type.h"
#include "material/values.h"

namespace matc {
namespace {

enum class NodeType : std::uint8_t { Node, Sprite, Draw, Mesh, Light, Model, Label };
constexpr std::array<std::string_view, 7> kNodeTypes{"node",  "sprite", "draw", "mesh",
                                                     "light", "model",  "label"};
constexpr std::array<std::string_view, 3> kAlignWords{"left", "center", "right"};
constexpr std::array<std::string_view, 4> kLightKinds{"ambient", "directional", "point", "spot"};

void readPosition(Fields& fields, glm::vec3& position) {
    const Field* field = fields.find("position");
    if (const auto values = field != nullptr ? field->numbers(2, 3) : std::nullopt) {
        std::ranges::copy(*values, glm::value_ptr(position));
    }
    fields.read("positionZ", position.z);
}

void readPlacement(Fields& fields, Placement& out) {
    readPosition(fields, out.position);
    fields.readVector("normalizedPosition", out.normalizedPosition);
    fields.readVector("contentSize", out.contentSize);
    fields.readVector("anchor", out.anchor);
    fields.read("ignoreAnchorPointForPosition", out.ignoreAnchor);

    fields.readVector("rotation3D", out.rotation);
    fields.read("rotation", out.rotation.z);
    glm::vec2 turns{out.rotation.z};
    fields.read("rotationSkewX", turns.x);
    fields.read("rotationSkewY", turns.y);
    if (turns != glm::vec2{out.rotation.z}) out.rotationSkew = turns;

    fields.read("scale", out.scale.x);
    out.scale = glm::vec3{out.scale.x};
    fields.read("scaleX", out.scale.x);
    fields.read("scaleY", out.scale.y);
    fields.read("scaleZ", out.scale.z);
    fields.read("skewX", out.skew.x);
    fields.read("skewY", out.skew.y);
    fields.readVector("additionalTransform", out.additionalTransform);
}

void readTint(Fields& fields, NodeEntry& node) {
    const Field* field = fields.find("color");
    if (const auto color = field != nullptr ? field->color(255) : std::nullopt) {
        node.color = Color(glm::round(*color * 255.0F));
    }
    fields.readWhole("opacity", node.color.a);
    fields.read("cascadeColor", node.cascadeColor);
    fields.read("cascadeOpacity", node.cascadeOpacity);
}

void readBlend(Fields& fields, AppearanceEntry& appearance) {
    const Field* field = fields.find("blend");
    if (field == nullptr) return;
    const std::vector<Field> factors = field->isList() ? field->items() : std::vector<Field>();
    if (factors.size() != 2) {
        appearance.additive = field->isWord("additive");
        if (!appearance.additive)
            field->reject("'additive', or a source and a destination factor in a list");
        return;
    }
    const KeySpec<RenderState>& key = *findRenderStateKey("blendSrc");
    const auto factorOf = [&](const Field& factor) {
        RenderState state;
        if (const auto index = factor.choice(key.words)) key.store(state, key.words[*index]);
        return state.blendSrc.value_or(BlendFactor::One);
    };
    appearance.blend = BlendFunc{factorOf(factors[0]), factorOf(factors[1])};
}

UniformEntry readUniform(const Field& field, SceneLibrary& library) {
    UniformEntry entry{.key = field.key(), .keySpan = field.keySpan(), .valueSpan = field.span()};
    if (!parseElementName(entry.key)) {
        field.fail(quote(entry.key) + " is not the name of a uniform");
    } else if (field.isList()) {
        const auto numbers = field.numbers();
        if (numbers && numbers->empty()) field.reject("one number or more");
        if (numbers) entry.numbers.assign(numbers->begin(), numbers->end());
    } else if (const auto text = field.text()) {
        const auto value = parseValue(*text);
        if (!value || isBinding(value.value())) {
            entry.texture = library.texture(field);
        } else if (value->kind == Value::Kind::Word) {
            entry.numbers = {equalIgnoringCase(value->word, "true") ? 1.0 : 0.0};
        } else {
            entry.numbers = value->numbers;
            entry.isColor = value->kind == Value::Kind::Color;
        }
    }
    return entry;
}

std::vector<UniformEntry> readUniforms(Fields& fields, std::string_view key,
                                       SceneLibrary& library) {
    std::vector<UniformEntry> uniforms;
    if (const Field* field = fields.find(key)) {
        const Fields values(*field);
        uniforms.reserve(values.all().size());
        for (const Field& value : values.all()) uniforms.push_back(readUniform(value, library));
    }
    return uniforms;
}

std::vector<std::string> readDefines(Fields& fields) {
    std::vector<std::string> defines;
    if (const Field* field = fields.find("defines")) {
        for (const Field& item : field->items()) defines.push_back(item.text().value_or(""));
    }
    return defines;
}

AppearanceEntry readAppearance(Fields& fields, SceneLibrary& library) {
    AppearanceEntry appearance;
    if (const Field* url = fields.find("material")) {
        const Field* technique = fields.find("technique");
        appearance.material = library.material(*url, technique, readDefines(fields));
        appearance.materialSpan = url->span();
    } else {
        for (const char* key : {"technique", "defines"}) {
            if (const Field* field = fields.find(key))
                field->warn(quote(key) + " has no effect without a 'material'", {});
        }
    }
    appearance.uniforms = readUniforms(fields, "uniforms", library);
    return appearance;
}

/// Each is a material, or a map that has one.
std::vector<AppearanceEntry> readFilters(Fields& fields, SceneLibrary& library) {
    std::vector<AppearanceEntry> filters;
    const Field* list = fields.find("filters");
    for (const Field& item : list != nullptr ? list->items() : std::vector<Field>()) {
        AppearanceEntry& filter = filters.emplace_back();
        if (!item.isMap()) {
            filter.material = library.material(item, nullptr, {});
        } else if (Fields keys(item); keys.require("material", "a filter") != nullptr) {
            filter = readAppearance(keys, library);
            keys.warnOfOthers("a filter");
        }
    }
    return filters;
}

SceneIndex readTexture(Fields& fields, std::string_view key, SceneLibrary& library) {
    const Field* field = fields.find(key);
    return field != nullptr ? library.texture(*field) : std::nullopt;
}

void readSliceAndPadding(Fields& fields, SpriteContent& sprite) {
    const Field* slice = fields.find("slice");
    if (const auto sides = slice != nullptr ? slice->vector<glm::vec4>() : std::nullopt) {
        if (glm::abs(*sides) != *sides) slice->fail("a border in 'slice' cannot be negative");
        sprite.slice = {sides->x, sides->y, sides->z, sides->w};
    }
    fields.read("padding", sprite.padding);
    if (sprite.padding < 0) fields.find("padding")->reject("0 or more");
    if (sprite.padding > 0 && fields.find("material") == nullptr) {
        fields.find("padding")->warn(
            "'padding' has no effect without a 'material'",
            "it makes room for one that draws around the picture, such as stock:outline");
    }
}

SpriteContent readSprite(Fields& fields, SceneLibrary& library, NodeEntry& node) {
    SpriteContent sprite;
    const Field* name = fields.find("frame");
    if (auto packed = name != nullptr ? library.frame(*name) : std::nullopt) {
        node.appearance.texture = packed->texture;
        sprite.frame = packed->sprite.frame;
        sprite.triangles = std::move(packed->sprite.triangles);
        if (!node.placement.anchor) node.placement.anchor = packed->sprite.anchor;
    }
    if (const auto texture = readTexture(fields, "texture", library))
        node.appearance.texture = texture;
    const Field* field = fields.find("rect");
    if (const auto rect = field != nullptr ? field->vector<glm::vec4>() : std::nullopt) {
        if (rect->z < 0 || rect->w < 0) field->fail("the size in 'rect' cannot be negative");
        sprite.frame.rect = Rect{rect->x, rect->y, rect->z, rect->w};
    }
    fields.read("rotated", sprite.frame.rotated);
    fields.readVector("untrimmedSize", sprite.frame.untrimmedSize);
    fields.readVector("offset", sprite.frame.offset);
    fields.read("flipX", sprite.flipX);
    fields.read("flipY", sprite.flipY);
    readSliceAndPadding(fields, sprite);
    return sprite;
}

LabelContent readLabel(Fields& fields, SceneLibrary& library) {
    LabelContent label;
    const Field* words = fields.require("text", "a label");
    fields.read("text", label.text);
    fields.readPositive("fontSize", label.style.size);
    fields.readPositive("width", label.style.width);
    fields.readChoice("align", kAlignWords, label.style.align);
    fields.readPositive("lineSpacing", label.style.lineSpacing);
    FontOptions options;
    fields.read("distanceField", options.distanceField);
    fields.readChoice("filter", kFilterWords, options.filter);
    const Field* fallbacks = fields.find("fallbacks");
    const Field* font = fields.require("font", "a label");
    if (font == nullptr) return label;

    std::vector<Field> paths{*font};
    for (const Field& path : fallbacks != nullptr ? fallbacks->items() : std::vector<Field>())
        paths.push_back(path);
    label.font = library.font(paths, options);
    if (label.font && words != nullptr) library.checkGlyphs(label, words->span());
    return label;
}

MeshContent readMesh(Fields& fields, SceneLibrary& library, AppearanceEntry& appearance) {
    MeshContent mesh;
    if (const Field* reference = fields.find("mesh")) {
        mesh.model = library.model(*reference);
    } else if (const Field* positions = fields.find("positions")) {
        auto model = readGeometry(*positions, fields);
        if (model) mesh.model = library.addModel(std::move(*model));
        mesh.isWrittenOut = true;
    } else {
        fields.whole().fail("a mesh needs 'mesh' or 'positions'");
    }
    appearance.texture = readTexture(fields, "texture", library);
    if (!appearance.texture && mesh.model) {
        mesh.ownTextures = library.texturesOfModel(*mesh.model, fields.whole().span());
    }
    mesh.normalMap = readTexture(fields, "normalMap", library);
    fields.read("force2DQueue", mesh.drawnWithSprites);
    return mesh;
}

ModelContent readModelNode(Fields& fields, SceneLibrary& library, AppearanceEntry& appearance) {
    ModelContent model;
    appearance.uniforms = readUniforms(fields, "supplied", library);
    const Field* file = fields.require("file", "a model");
    const Field* animation = fields.find("animation");
    std::optional<Fields> played;
    const Field* clipFile = nullptr;
    const Field* clip = nullptr;
    if (animation != nullptr) {
        played.emplace(*animation);
        clipFile = played->find("file");
        clip = played->find("clip");
        if (const Field* time = played->find("time")) model.seconds = time->number().value_or(0);
        played->warnOfOthers("an animation");
    }
    if (file == nullptr) return model;
    model.mention = file->span();
    model.level = library.level(*file, clipFile);
    if (!model.level || animation == nullptr) return model;

    const std::vector<ClipDesc>& clips = model.level->model.clips;
    if (clip == nullptr && !clips.empty()) {
        model.clip = clips.front().name;
    } else if (clip == nullptr) {
        animation->fail("the model has no animation");
    } else if (const auto name = clip->text(); name && !model.level->model.findClip(*name)) {
        clip->fail("the model has no clip " + quote(*name),
                   adviceOnClips(model.level->model, *name));
    } else {
        model.clip = name.value_or("");
    }
    return model;
}

Light readLight(Fields& fields, std::string_view kindKey) {
    Light light;
    glm::vec4 color{1};
    fields.readChoice(kindKey, kLightKinds, light.kind);
    fields.readColor("color", color);
    light.color = color;
    fields.read("intensity", light.intensity);
    fields.readVector("direction", light.direction);
    if (glm::length(light.direction) == 0)
        fields.find("direction")->fail("a direction cannot be zero");
    fields.readPositive("range", light.range);
    fields.read("innerAngle", light.innerAngle);
    fields.read("outerAngle", light.outerAngle);
    return light;
}

NodeEntry readCommonKeys(Fields& fields) {
    NodeEntry node;
    fields.read("name", node.name);
    readPlacement(fields, node.placement);
    fields.readWhole("localZ", node.localZ);
    fields.read("orderChildrenByY", node.orderChildrenByY);
    fields.read("globalZ", node.globalZ);
    fields.read("visible", node.visible);
    fields.readWhole("cameraMask", node.cameraMask);
    return node;
}

}  // namespace

NodeEntry readNode(Fields& fields, SceneLibrary& library) {
    NodeEntry node = readCommonKeys(fields);
    const Field* typeField = fields.find("type");
    const auto index = typeField != nullptr ? typeField->choice(kNodeTypes) : 0;
    if (!index) return node;
    const auto type = static_cast<NodeType>(*index);
    if (type != NodeType::Light) readTint(fields, node);
    if (type != NodeType::Light && type != NodeType::Node && type != NodeType::Model) {
        node.appearance = readAppearance(fields, library);
        fields.read("batched", node.appearance.batched);
    }
    node.filters = readFilters(fields, library);
    fields.read("clipInverted", node.clipInverted);
    if (node.clipInverted && fields.find("clipTo") == nullptr)
        fields.find("clipInverted")->warn("there is no clip to invert", "give the node a 'clipTo'");
    if (type == NodeType::Sprite || type == NodeType::Draw) readBlend(fields, node.appearance);
    switch (type) {
        case NodeType::Node: break;
        case NodeType::Sprite: node.content = readSprite(fields, library, node); break;
        case NodeType::Label: node.content = readLabel(fields, library); break;
        case NodeType::Draw: node.content = readShapes(fields); break;
        case NodeType::Mesh: node.content = readMesh(fields, library, node.appearance); break;
        case NodeType::Light: node.content = readLight(fields, "kind"); break;
        case NodeType::Model: node.content = readModelNode(fields, library, node.appearance); break;
    }
    fields.warnOfOthers("a node of type '" + std::string(kNodeTypes[*index]) + "'");
    return node;
}

std::string adviceOnClips(const ModelDesc& model, std::string_view wanted) {
    constexpr std::size_t kMostListed = 30;
    std::vector<std::string_view> names;
    names.reserve(model.clips.size());
    for (const ClipDesc& clip : model.clips) names.emplace_back(clip.name);
    if (const auto meant = nearest(wanted, names)) return "did you mean " + quote(*meant) + "?";
    if (names.size() > kMostListed) {
        names.resize(kMostListed);
        names.emplace_back("more");
    }
    return names.empty() ? "it has none" : "it has " + listOf(names, "and");
}

NodeEntry readLightNode(Fields& fields) {
    NodeEntry node = readCommonKeys(fields);
    node.content = readLight(fields, fields.find("type") != nullptr ? "type" : "kind");
    fields.warnOfOthers("a light");
    return node;
}

}  // namespace matc
