// Lays a material out as cocos reads one: all that a pass has stands in its `shader` block.
#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/text.h"
#include "material/keys.h"
#include "material_text.h"
#include "shader/outline.h"

namespace matc::port {
namespace {

/// A pair or a sampler.
struct Entry {
    std::vector<std::string> comments;
    std::vector<std::string> lines;  ///< A leading tab is a level of depth.
    bool startsParagraph = false;
};

/// An engine inherits from the first block with the parent's id, even one inside another material.
bool isShadowed(const MaterialFile& file, std::string_view id) {
    const SyntaxTree& tree = file.document->syntax();
    const auto first = std::ranges::find(tree.blocks, id, [&](const BlockSyntax& block) {
        return file.document->valueOf(block.node);
    });
    return first != tree.blocks.end() && file.document->nameOf(first->node) != "material";
}

class ShaderBlockWriter {
public:
    ShaderBlockWriter(const Assets& assets, const MaterialFile& file, const DialectInfo& to)
        : assets_(assets), file_(file), tree_(file.document->syntax()), to_(to) {}

    std::string write() && {
        for (const MaterialEntry& entry : file_.materials) {
            const BlockIndex parent = file_.document->block(entry.block).parent;
            const auto base = std::ranges::find(file_.materials, parent, &MaterialEntry::block);
            if (!text_.empty()) addLine("");
            const bool inherits =
                base != file_.materials.end() && !isShadowed(file_, base->material.id);
            writeMaterial(entry.material, inherits ? &base->material : nullptr);
        }
        return std::move(text_);
    }

private:
    void addLine(std::string_view line) {
        const std::size_t tabs = std::min(line.find_first_not_of('\t'), line.size());
        if (!line.empty()) text_.append(4 * (depth_ + tabs), ' ').append(line.substr(tabs));
        text_ += lineEndOf(tree_.file->text());
    }
    void addParagraphBreak() {
        if (!trim(text_).ends_with('{')) addLine("");
    }
    void open(const std::vector<std::string>& comments, std::string_view type,
              std::string_view id) {
        for (const std::string& comment : comments) addLine(comment);
        addLine(trim(fmt::format("{} {}", type, id)));
        addLine("{");
        ++depth_;
    }
    void close() {
        --depth_;
        addLine("}");
    }

    /// An entry with the comment lines just above a place.
    [[nodiscard]] Entry entryAt(const Span& place, std::vector<std::string> lines) const {
        Entry entry{.comments = {}, .lines = std::move(lines)};
        int line = place.position().line - 1;
        for (; line > 0 && trim(tree_.file->line(line)).starts_with("//"); --line)
            entry.comments.emplace(entry.comments.begin(), trim(tree_.file->line(line)));
        entry.startsParagraph =
            !entry.comments.empty() || trim(tree_.file->line(std::max(line, 1))).empty();
        return entry;
    }

    [[nodiscard]] Entry entryOf(const Material& material, const Sampler& sampler) const {
        Entry entry = entryAt(sampler.span, {"sampler " + keyOf(sampler), "{"});
        if (sampler.path) entry.lines.push_back("\tpath = " + sampler.path->text);
        SamplerState wanted = completeSampler(material.dialect, sampler.state);
        if (!engineOf(to_.dialect)->nameWithoutMipmaps.empty() && usesMipmaps(*wanted.minFilter)) {
            wanted.mipmap = false;
            wanted.minFilter = Filter::Linear;
        }
        const SamplerState usual = completeSampler(to_.dialect, {});
        for (const auto& key : samplerKeys()) {
            if (to_.reads(key.support) && key.show(wanted) != key.show(usual))
                entry.lines.push_back(fmt::format("\t{} = {}", key.name, *key.show(wanted)));
        }
        entry.lines.emplace_back("}");
        entry.startsParagraph = true;
        return entry;
    }

    [[nodiscard]] std::vector<Entry> entriesOf(const Material& material,
                                               const Settings& pass) const {
        std::vector<Entry> entries;
        std::set<std::string, std::less<>> declared;
        for (const auto& key : textKeys()) {
            const std::optional<Text>& value = pass.*key.field;
            if (!value) continue;
            entries.push_back(
                {.comments = {}, .lines = {fmt::format("{} = {}", key.name, value->text)}});
            const auto stage =
                key.field == &Settings::vertexShader ? ShaderStage::Vertex : ShaderStage::Fragment;
            const auto shader = key.isPath ? locateShader(assets_, material, *value, stage)
                                           : Checked<ShaderLocation>(std::nullopt, {});
            if (!shader) continue;
            const glsl::Outline outline =
                glsl::readOutline(assets_, shader->name, material.dialect);
            for (const auto& uniform : outline.uniforms) declared.emplace(uniform.first);
        }
        const std::size_t keys = entries.size();
        for (const Uniform& uniform : pass.uniforms) {
            if (!declared.contains(uniform.name.substr(0, uniform.name.find_first_of(".["))))
                continue;
            const std::string line =
                fmt::format("{} = {}", keyOf(uniform), toString(uniform.value));
            // An auto-binding is about to go, and so does what is said of it.
            entries.push_back(isBinding(uniform.value) ? Entry{{}, {line}}
                                                       : entryAt(uniform.span, {line}));
        }
        const auto first =
            std::find_if(entries.begin() + static_cast<std::ptrdiff_t>(keys), entries.end(),
                         [&](const Entry& entry) { return !isBound(pass, entry); });
        if (first != entries.end()) first->startsParagraph = true;
        for (const Sampler& sampler : pass.samplers) {
            if (declared.contains(sampler.name)) entries.push_back(entryOf(material, sampler));
        }
        return entries;
    }

    static bool isBound(const Settings& pass, const Entry& entry) {
        return std::ranges::any_of(pass.uniforms, [&](const Uniform& uniform) {
            return isBinding(uniform.value) && entry.lines[0].starts_with(keyOf(uniform) + " ");
        });
    }

    /// Without those that the parent's pass at that place has too.
    [[nodiscard]] std::vector<Entry> ownEntriesOf(const Material& material, const Material* parent,
                                                  std::size_t technique, std::size_t pass) const {
        const auto entriesIn = [&](const Material& one) {
            const Technique& way = one.techniques[technique];
            return entriesOf(one, cascade(one, way, way.passes[pass]));
        };
        std::vector<Entry> entries = entriesIn(material);
        if (parent != nullptr && technique < parent->techniques.size() &&
            pass < parent->techniques[technique].passes.size()) {
            const std::vector<Entry> inherited = entriesIn(*parent);
            std::erase_if(entries, [&](const Entry& entry) {
                return std::ranges::count(inherited, entry.lines, &Entry::lines) != 0;
            });
        }
        return entries;
    }

    void writePass(const Pass& pass, const std::vector<Entry>& entries) {
        addParagraphBreak();
        open(entryAt(pass.span, {}).comments, "pass", pass.id);
        const bool hasBlock = to_.structure == Structure::KeysInShader;
        if (hasBlock) open({}, "shader", "");
        for (const Entry& entry : entries) {
            if (entry.startsParagraph) addParagraphBreak();
            for (const std::string& line : entry.comments) addLine(line);
            for (const std::string& line : entry.lines) addLine(line);
        }
        if (hasBlock) close();
        close();
    }

    void writeMaterial(const Material& material, const Material* parent) {
        open(entryAt(material.span, {}).comments, "material",
             parent != nullptr ? fmt::format("{} : {}", material.id, parent->id) : material.id);
        for (const NodeIndex child : tree_.children(tree_.statementAt(material.span.begin))) {
            const std::string_view said = tree_.text(tree_.head(child));
            if (tree_.nodes[child].kind == NodeKind::Comment && said.find("@mesh") != said.npos)
                addLine(trim(said));
        }
        for (std::size_t index = 0; index < material.techniques.size(); ++index) {
            const Technique& technique = material.techniques[index];
            bool isOpen = false;
            for (std::size_t pass = 0; pass < technique.passes.size(); ++pass) {
                const std::vector<Entry> entries = ownEntriesOf(material, parent, index, pass);
                if (entries.empty()) continue;
                if (!std::exchange(isOpen, true)) {
                    addParagraphBreak();
                    open(entryAt(technique.span, {}).comments, "technique", technique.id);
                }
                writePass(technique.passes[pass], entries);
            }
            if (isOpen) close();
        }
        close();
    }

    const Assets& assets_;
    const MaterialFile& file_;
    const SyntaxTree& tree_;
    const DialectInfo& to_;
    std::string text_;
    std::size_t depth_ = 0;
};

}  // namespace

bool suitsEngines(const MaterialFile& file) {
    const auto namesProgram = [](const Settings& level) {
        return level.vertexShader || level.fragmentShader || level.defines;
    };
    return std::ranges::none_of(file.materials, [&](const MaterialEntry& entry) {
        const Material& material = entry.material;
        return (entry.isBase && isShadowed(file, material.id)) || namesProgram(material.settings) ||
               std::ranges::any_of(material.techniques, namesProgram, &Technique::settings);
    });
}

std::string withShaderBlocks(const Assets& assets, const MaterialFile& file,
                             const DialectInfo& to) {
    return ShaderBlockWriter(assets, file, to).write();
}

}  // namespace matc::port
