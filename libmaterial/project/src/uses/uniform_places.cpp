#include "uses/uniform_places.h"

#include <algorithm>

#include "base/paths.h"
#include "material/keys.h"
#include "uses/exact_uses.h"
#include "yaml/yaml.h"

namespace matc {
namespace {

constexpr int kMostSettingNodes = 1'000'000;
constexpr int kDeepestSetting = 200;

void addPlacesInBlock(const Document& document, NodeIndex block, std::string_view name,
                      std::vector<Span>& out) {
    const SyntaxTree& tree = document.syntax();
    for (const NodeIndex index : tree.children(block)) {
        const SyntaxNode& node = tree.nodes[index];
        if (node.kind == NodeKind::Pair) out.push_back(nameAtStartOf(tree.span(node.name), name));
        if (node.kind != NodeKind::Block) continue;
        const BlockSpec* spec = findBlockSpec(document.nameOf(index));
        if (spec != nullptr && spec->kind == BlockKind::Sampler) {
            out.push_back(nameAtStartOf(tree.span(node.value), name));
            out.push_back(nameAtStartOf(tree.span(tree.blockOf(index).parent), name));
        } else if (spec == nullptr || spec->holdsSettings) {
            addPlacesInBlock(document, index, name, out);
        }
    }
}

class SettingsReader {
public:
    SettingsReader(const SourcePtr& file, std::string_view name) : file_(file), name_(name) {}

    std::vector<SettingPlace> run(const YAML::Node& top) && {
        read(top, "", 0);
        return std::move(found_);
    }

private:
    static std::string textOf(const YAML::Node& node) {
        return node && node.IsScalar() ? node.Scalar() : "";
    }

    void add(const YAML::Node& key, const std::string& owner) {
        if (Span span = nameAtStartOf(spanOfYaml(file_, key), name_); span.file)
            found_.push_back({std::move(span), owner});
    }

    void readNames(const YAML::Node& names, const std::string& owner, int depth) {
        for (const auto& item : names) {
            if (names.IsSequence() && item.IsScalar()) add(item, owner);
            if (names.IsMap()) add(item.first, owner);
            if (names.IsMap() && textOf(item.first) == "<<" && depth < kDeepestSetting &&
                ++nodes_ < kMostSettingNodes)
                readNames(item.second, owner, depth + 1);
        }
        if (names.IsScalar()) add(names, owner);
    }

    /// `key` is that of `node` in the map around it.
    void read(const YAML::Node& node, const std::string& key, int depth) {
        if (depth > kDeepestSetting || ++nodes_ > kMostSettingNodes) return;
        for (const auto& item : node) {
            if (node.IsSequence()) {
                read(item, "", depth + 1);
                continue;
            }
            const std::string inner = textOf(item.first);
            if (inner == "standIns") readNames(item.second, key, depth);
            if (inner == "uniforms" || inner == "supplied")
                readNames(item.second, textOf(node["material"]), depth);
            read(item.second, inner, depth + 1);
        }
    }

    const SourcePtr& file_;
    std::string_view name_;
    std::vector<SettingPlace> found_;
    int nodes_ = 0;
};

}  // namespace

Span nameAtStartOf(const Span& key, std::string_view name) {
    const std::string_view text = key.text();
    if (!key.file || text.substr(0, text.find_first_of("[.")) != name) return {};
    return spanOf(key.file, text.substr(0, name.size()));
}

std::vector<Span> uniformPlacesIn(const Document& document, const MaterialEntry& entry,
                                  std::string_view name) {
    std::vector<Span> places;
    for (const BlockIndex block : document.lineage(entry.block))
        addPlacesInBlock(document, document.block(block).node, name, places);
    for (const Settings* settings : allSettingsOf(entry.material)) {
        for (const Uniform& uniform : settings->uniforms)
            places.push_back(nameAtStartOf(uniform.span, name));
        if (!settings->defines) continue;
        const Span& defines = settings->defines->span;
        for (const std::string_view word : wholeWordsIn(defines.text(), name))
            places.push_back(spanOf(defines.file, word));
    }
    std::erase_if(places, [](const Span& place) { return !place.file; });
    return places;
}

std::vector<SettingPlace> uniformPlacesInSettings(const SourcePtr& file, std::string_view name) {
    const auto top = parseYaml(file, rules::kLimit);
    if (!top) return {};
    const YAML::Node& node = top.value();
    const std::string_view own = fileNameOf(file->name());
    const bool isOurs =
        own == kConfigName || own == "matc-preview.yaml" || (node.IsMap() && node["nodes"]);
    return isOurs ? SettingsReader(file, name).run(node) : std::vector<SettingPlace>();
}

}  // namespace matc
