#include "uses/exact_uses.h"

#include <algorithm>
#include <iterator>

#include "base/paths.h"
#include "base/text.h"
#include "material/level_file.h"
#include "uses/written_paths.h"

namespace matc {
namespace {

class ExactUses {
public:
    ExactUses(const Projects& projects, const IndexedGame& game)
        : game_(game), assets_(projects.of(game.scope.folder)->assets) {}

    std::vector<FileUse> run(const FileTable& table, const std::vector<Clue>& clues) && {
        for (const IndexedMaterials& materials : game_.materials) {
            for (const MaterialEntry& entry : materials.file.materials)
                addMaterial(materials.project->assets, entry.material);
        }
        for (const std::string& file : game_.files) {
            if (isGlsl(file)) addIncludes(file);
            if (isLevelFile(file)) addUnwrittenLinks(file);
        }
        addCompiledNames(table, clues);
        addAliasesInCode(clues);
        // The engine's shaders that the game uses include others.
        for (const CodeProgram& program : game_.shaders.code().programs) {
            for (const CodeShader* shader : {&program.vertex, &program.fragment}) {
                if (shader->kind == CodeShader::Kind::File) addIncludes(shader->name);
            }
        }
        for (std::size_t next = 0; next < uses_.size();) {
            const std::string file = uses_[next++].file;
            if (isGlsl(file)) addIncludes(file);
        }
        return std::move(uses_);
    }

private:
    /// Of `file` by the path at `span`.
    FileUse& add(const Assets& assets, const std::string& file, const Span& span) {
        FileUse& use = uses_.emplace_back(FileUse{file, span});
        const std::string_view path = span.text();
        if (path.starts_with('@')) {
            use.way = FileUse::Way::Alias;
        } else if (!equalIgnoringCase(fileNameOf(path), fileNameOf(file))) {
            const std::string_view stem = fileNameOf(path).substr(0, fileNameOf(file).rfind('.'));
            const bool isStem = equalIgnoringCase(stem, fileNameOf(file).substr(0, stem.size()));
            use.way = isStem && isGlsl(file) ? FileUse::Way::Compiled : FileUse::Way::Fixed;
            use.note = "its name is not written as it is";
            if (isStem) use.span = spanOf(span.file, stem);
        }
        const auto leadsFrom = [&](const std::string& folder) {
            return equalIgnoringCase(joinPath(folder, path), file);
        };
        const auto& roots = assets.options().roots;
        const auto root = std::ranges::find_if(roots, leadsFrom);
        const bool isInclude = isGlsl(use.user());
        use.isBeside = (isInclude || root == roots.end()) && leadsFrom(folderOf(use.user()));
        use.base = use.isBeside          ? folderOf(use.user())
                   : root != roots.end() ? *root
                                         : folderOf(file);
        return use;
    }

    void addMaterial(const Assets& assets, const Material& material) {
        for (const Settings* settings : allSettingsOf(material)) {
            for (const ShaderStage stage : {ShaderStage::Vertex, ShaderStage::Fragment}) {
                const auto& path = stage == ShaderStage::Vertex ? settings->vertexShader
                                                                : settings->fragmentShader;
                if (!path || !path->span.file) continue;
                if (const auto shader = locateShader(assets, material, *path, stage))
                    add(assets, shader->name, path->span).material = material.id;
            }
            for (const Sampler& sampler : settings->samplers) {
                if (!sampler.path || !sampler.path->span.file) continue;
                if (const auto image = locateImage(assets, material, *sampler.path))
                    add(assets, image.value(), sampler.path->span).material = material.id;
            }
        }
    }

    /// Those by an alias, and a terrain's default material.
    void addUnwrittenLinks(const std::string& level) {
        const auto document = loadDocument(assets_, level);
        if (!document) return;
        for (const LevelLink& link : readLevelFile(assets_, *document.value()).links) {
            const Span& span = link.path.span;
            const auto file = locateLink(assets_, link);
            if (!file || !span.file ||
                (!span.text().starts_with('@') && span.text() == link.path.text))
                continue;
            const std::size_t mark = span.text().find('#');
            FileUse& use =
                add(assets_, file.value(), spanOf(span.file, span.text().substr(0, mark)));
            if (mark != std::string_view::npos)
                use.id = spanOf(span.file, span.text().substr(mark + 1));
        }
    }

    void addAliasesInCode(const std::vector<Clue>& clues) {
        for (const Clue& clue : clues) {
            const std::string_view text = clue.span.text();
            if (!text.starts_with('@') || roleOf(clue.span.file->name()) != FileRole::Code)
                continue;
            const LevelLink link{.path = {std::string(text), clue.span}, .what = "file"};
            if (const auto file = locateLink(assets_, link)) add(assets_, file.value(), clue.span);
        }
    }

    void addIncludes(const std::string& shader) {
        if (!searched_.insert(shader).second) return;
        const Dialect dialect = assets_.options().target.value_or(Dialect::Native);
        const glsl::Outline outline = glsl::readOutline(assets_, shader, dialect);
        for (const glsl::Outline::Include& include : outline.includes) {
            const bool isRead =
                !include.isInComment || infoOf(dialect).preamble.includes == Includes::Textual;
            if (include.found && isRead && include.path.file->name() == shader)
                add(assets_, *include.found, include.path);
        }
    }

    /// Axmol's `custom/STEM_fs`, wherever a string or a value has it.
    void addCompiledNames(const FileTable& table, const std::vector<Clue>& clues) {
        const Material axmol{.dialect = dialectThat(&DialectInfo::namesCompiledShaders)->dialect};
        for (const Clue& clue : clues) {
            const std::string_view name = clue.span.text();
            const bool isVertex = name.ends_with("_vs") || name.ends_with("_vs_1");
            if (clue.kind != Clue::Kind::Word ||
                !(isVertex || name.ends_with("_fs") || name.ends_with("_fs_1")))
                continue;
            // The code may put the folder before it.
            for (const std::string& path : {std::string(name), "custom/" + std::string(name)}) {
                const auto shader =
                    locateShader(assets_, axmol, {path, clue.span},
                                 isVertex ? ShaderStage::Vertex : ShaderStage::Fragment);
                if (!shader) continue;
                if (std::ranges::binary_search(table.files(), shader->name))
                    add(assets_, shader->name, clue.span);
                break;
            }
        }
    }

    const IndexedGame& game_;
    Assets assets_;
    std::vector<FileUse> uses_;
    std::set<std::string> searched_;  ///< For includes.
};

/// Those that no literal spells: the files of the calls that were followed, and the engine's own.
void addUnspeltUses(const Projects& projects, const IndexedGame& game, std::vector<FileUse>& uses) {
    std::set<std::string> named;
    std::set<std::string> namedInCode;
    for (const FileUse& use : uses) {
        if (use.isSure()) named.insert(use.file);
        if (use.isSure() && roleOf(use.user()) != FileRole::Settings) namedInCode.insert(use.file);
    }
    for (const CodeProgram& program : game.shaders.code().programs) {
        for (const CodeShader* shader : {&program.vertex, &program.fragment}) {
            if (shader->kind == CodeShader::Kind::File && !namedInCode.contains(shader->name))
                uses.push_back({shader->name, program.call, FileUse::Way::Fixed,
                                std::ranges::binary_search(game.files, shader->name)
                                    ? "the code puts its path together"
                                    : "this call loads it"});
        }
    }
    const ProjectPtr project = projects.of(game.scope.folder);
    const DialectInfo& engine = infoOf(project->assets.options().target.value_or(Dialect::Native));
    for (const std::string_view own : engine.ownFiles) {
        const auto file = engine.copiesOwnFiles ? project->assets.find(own) : std::nullopt;
        if (file && !named.contains(*file) && std::ranges::binary_search(game.files, *file)) {
            uses.push_back(
                {*file, spanOfFile(project->folder), FileUse::Way::Fixed,
                 std::string(engine.engine) + " itself has a file of this name, and may load it"});
        }
    }
}

}  // namespace

std::optional<IndexedMaterials> readIndexedMaterials(const Projects& projects,
                                                     const std::string& file) {
    if (extensionOf(file) != ".material" && !isLevelFile(file)) return std::nullopt;
    IndexedMaterials read{projects.of(file), {}};
    const Assets& assets = read.project->assets;
    const auto document = loadDocument(assets, file);
    if (!document) return std::nullopt;
    if (isLevelFile(file)) {
        read.file.document = document.value();
        for (const BlockIndex block : readLevelFile(assets, *document.value()).inlineMaterials)
            read.file.materials.push_back(readMaterial(assets, *document.value(), block));
    } else {
        read.file = readMaterialFile(assets, document.value());
    }
    return read.file.materials.empty() ? std::nullopt : std::optional(std::move(read));
}

std::vector<const Settings*> allSettingsOf(const Material& material) {
    std::vector<const Settings*> all{&material.settings};
    for (const Technique& technique : material.techniques) {
        all.push_back(&technique.settings);
        for (const Pass& pass : technique.passes) all.push_back(&pass.settings);
    }
    return all;
}

void addExactUses(const Projects& projects, const IndexedGame& game, const FileTable& table,
                  FileFindings& found) {
    std::vector<FileUse> exact = ExactUses(projects, game).run(table, found.clues);
    std::set<std::pair<std::string, std::uint32_t>> ends;
    for (const FileUse& use : exact) ends.emplace(use.user(), use.span.end);
    std::erase_if(found.uses,
                  [&](const FileUse& use) { return ends.contains({use.user(), use.span.end}); });
    std::erase_if(found.clues, [&](const Clue& clue) {
        return ends.contains({clue.span.file->name(), clue.span.end});
    });
    std::ranges::move(exact, std::back_inserter(found.uses));
    addUnspeltUses(projects, game, found.uses);
}

}  // namespace matc
