#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <tuple>
#include <utility>

#include "base/parallel.h"
#include "base/paths.h"
#include "base/text.h"
#include "game_layout.h"
#include "material/material_file.h"
#include "project/shaders.h"

namespace matc {
namespace {

// A scope may be a home folder, which must not be read whole.
constexpr std::size_t kMaxEntriesInScope = 200'000;

std::string placeOf(const Span& span) {
    return fmt::format("{}:{}", displayPath(span.file->name()), span.position().line);
}

std::string definesOf(const ShaderProgram& program) {
    return program.pass().settings.defines.value_or(Text{}).text;
}

/// Programs with equal keys compile alike.
auto keyOfProgram(const ShaderProgram& program) {
    const Settings& pass = program.pass().settings;
    return std::tuple(pass.vertexShader->text, pass.fragmentShader->text, definesOf(program),
                      program.suppliedDefines);
}

/// A pass as a program of each shader that it names and that is found.
void addProgramsOfPass(const ProjectPtr& project, const MaterialEntry& entry,
                       const Technique& technique, const Pass& pass,
                       std::vector<GameProgram>& out) {
    const Material& whole = entry.material;
    GameProgram program{
        {.material =
             {.id = whole.id,
              .dialect = whole.dialect,
              .techniques = {{.id = technique.id, .passes = {pass}, .span = technique.span}},
              .span = whole.span},
         .dialectReason = entry.dialectReason,
         .pairing = Pairing::Material,
         .pairingReason = "the material at " + placeOf(pass.span) + " pairs them",
         .suppliedDefines = project->config.suppliedTo(whole.span.file->name(), whole.id).defines,
         .guessesDefines = entry.isBase},  // What a base lacks, its heirs may define.
        project};
    for (const ShaderStage stage : {ShaderStage::Vertex, ShaderStage::Fragment}) {
        const Text& path = stage == ShaderStage::Vertex ? *pass.settings.vertexShader
                                                        : *pass.settings.fragmentShader;
        if (const auto shader = locateShader(project->assets, whole, path, stage)) {
            out.emplace_back(program).shader = shader->name;
        }
    }
}

/// Each combination of shaders and defines is taken from the first pass that has it.
void addProgramsOfMaterials(const ProjectPtr& project, const std::string& path,
                            std::set<std::string>& seen, std::vector<GameProgram>& programs) {
    const auto document = loadDocument(project->assets, path);
    if (!document) return;
    const MaterialFile file = readMaterialFile(project->assets, document.value());
    for (const MaterialEntry& entry : file.materials) {
        for (const Technique& technique : entry.material.techniques) {
            for (const Pass& written : technique.passes) {
                const Pass pass{written.id, cascade(entry.material, technique, written),
                                written.span};
                const Settings& settings = pass.settings;
                if (settings.vertexShader && settings.fragmentShader &&
                    seen.insert(fmt::format("{}\n{}\n{}\n{}", settings.vertexShader->text,
                                            settings.fragmentShader->text,
                                            settings.defines.value_or(Text{}).text, entry.isBase))
                        .second) {
                    addProgramsOfPass(project, entry, technique, pass, programs);
                }
            }
        }
    }
}

std::optional<Dialect> dialectOfCalls(const GameCode& code) {
    for (const CodeProgram& call : code.programs) {
        if (call.dialect) return call.dialect;
    }
    return std::nullopt;
}

ShaderRequest requestOfCall(const CodeProgram& call, ShaderStage stage) {
    const bool isVertex = stage == ShaderStage::Vertex;
    const CodeShader& other = isVertex ? call.fragment : call.vertex;
    const bool isAtHand = other.kind == CodeShader::Kind::BuiltIn
                              ? !isVertex && isBuiltInVertexShader(other.name)
                              : other.kind != CodeShader::Kind::Unknown;
    return {.shader = (isVertex ? call.vertex : call.fragment).name,
            .stage = stage,
            .partner = isAtHand ? other.name : "",
            .pairing = Pairing::Code,
            .pairingReason = "the call at " + placeOf(call.call) + " pairs them",
            .defines = call.defines,
            .hasOtherDefines = call.hasOtherDefines,
            .dialectOfCode = call.dialect,
            .place = call.call};
}

}  // namespace

bool holdsShaders(std::string_view path) {
    const auto holds = [](std::string_view file) {
        return isGlsl(file) || std::ranges::count(codeExtensions(), extensionOf(file)) != 0;
    };
    const std::string_view name = fileNameOf(path);
    return holds(name) || holds(name.substr(0, name.rfind('#')));
}

ShaderScope scopeOf(const Projects& projects, const std::string& path, const std::string& top) {
    const std::string folder = projects.isFolder(path) ? path : folderOf(path);
    const std::string& config = projects.configOf(folder).file;
    if (auto game = projects.layout().gameOf(folder)) return {std::move(*game)};
    if (!config.empty()) return {folderOf(config)};
    const std::string& known = top.empty() ? folder : top;
    if (toLower(fileNameOf(known)).starts_with("shader")) return {folderOf(known)};
    return {known, top.empty()};
}

std::set<ShaderScope> scopesIn(const Projects& projects, const Walk& walk, const std::string& top) {
    std::set<ShaderScope> scopes{scopeOf(projects, top, top)};
    for (const std::string& folder : walk.folders) {
        if (isInside(folder, top) && projects.layout().kindOf(folder) == GameLayout::Kind::Game)
            scopes.insert({folder});
    }
    return scopes;
}

Walk walkScope(const Projects& projects, const ShaderScope& scope,
               std::vector<std::string> extensions) {
    extensions.insert(extensions.end(), codeExtensions().begin(), codeExtensions().end());
    WalkOptions options{.extensions = std::move(extensions), .maxEntries = kMaxEntriesInScope};
    options.skip = [&](const std::string& path) {
        return projects.skipsInWalks(path) ||
               (projects.isFolder(path) &&
                (scope.isShallow || projects.layout().kindOf(path) == GameLayout::Kind::Game));
    };
    std::vector<std::string> folders = projects.of(scope.folder)->config.sources;
    folders.push_back(scope.folder);
    return projects.walk(folders, std::move(options));
}

GameCode scanScope(const Projects& projects, const ShaderScope& scope, const Walk& walk) {
    std::vector<std::string> engines;
    std::ranges::copy_if(walk.folders, std::back_inserter(engines), [&](const std::string& folder) {
        return projects.layout().kindOf(folder) == GameLayout::Kind::Engine;
    });
    std::vector<std::string> code;
    for (const std::string& file : walk.files) {
        const auto holdsIt = [&](const std::string& engine) { return isInside(file, engine); };
        if (std::ranges::count(codeExtensions(), extensionOf(file)) != 0 &&
            std::ranges::none_of(engines, holdsIt)) {
            code.push_back(file);
        }
    }
    return scanGameCode(projects.of(scope.folder)->assets, std::move(code));
}

GameShaders::GameShaders(Projects projects, ShaderScope scope)
    : projects_(std::move(projects)), scope_(std::move(scope)) {
    const ProjectPtr project = projects_.of(scope_.folder);
    const Walk walk = walkScope(projects_, scope_, {".material"});
    std::vector<std::string> materials;
    for (const std::string& file : walk.files) {
        if (isGlsl(file)) shaders_.push_back(file);
        if (extensionOf(file) == ".material") materials.push_back(file);
    }
    code_ = scanScope(projects_, scope_, walk);
    includers_ = includersAmong(project->assets, shaders_);
    if (!shaders_.empty()) findMaterialUses(materials);
    std::erase_if(shaders_, [&](const std::string& file) { return code_.wrappers.contains(file); });
    for (const StringShader& string : code_.strings) shaders_.push_back(string.name);
    std::ranges::sort(shaders_);
}

void GameShaders::findMaterialUses(const std::vector<std::string>& materialFiles) {
    std::map<std::string, std::vector<std::string>> byFolder;
    for (const std::string& file : materialFiles) byFolder[folderOf(file)].push_back(file);
    std::vector<std::vector<GameProgram>> found(byFolder.size());
    parallelFor(found.size(), [&](std::size_t index) {
        std::set<std::string> seen;
        for (const std::string& file : std::next(byFolder.begin(), index)->second) {
            addProgramsOfMaterials(projects_.of(file), file, seen, found[index]);
        }
    });
    std::set<std::tuple<std::string, bool, decltype(keyOfProgram({}))>> seen;
    for (std::vector<GameProgram>& programs : found) {
        for (GameProgram& program : programs) {
            if (!seen.emplace(program.shader, program.guessesDefines, keyOfProgram(program)).second)
                continue;
            const std::string shader = program.shader;
            ofMaterials_.emplace(shader, std::move(program));
        }
    }
}

GameProgram GameShaders::make(ShaderRequest request) const {
    ProjectPtr project = projects_.of(request.shader);
    request.suppliedDefines = project->config.suppliedTo(request.shader, "").defines;
    if (!request.dialectOfCode) request.dialectOfCode = dialectOfCalls(code_);
    return {makeProgram(project->assets, request), std::move(project)};
}

std::vector<GameProgram> GameShaders::knownProgramsOf(const std::string& shader) const {
    std::vector<GameProgram> programs;
    const auto [first, last] = ofMaterials_.equal_range(shader);
    for (auto use = first; use != last; ++use) programs.push_back(use->second);
    for (const CodeProgram& call : code_.programs) {
        for (const ShaderStage stage : {ShaderStage::Vertex, ShaderStage::Fragment}) {
            const CodeShader& named = stage == ShaderStage::Vertex ? call.vertex : call.fragment;
            if (named.name != shader) continue;
            programs.emplace_back(make(requestOfCall(call, stage))).call = call;
        }
    }
    return programs;
}

/// Axmol's build compiles every shader under Source/shaders, and stops at a broken one. GamePlay3D
/// itself loads a game's copies of its built-in shaders.
bool GameShaders::seemsLoaded(const GameProgram& program) const {
    const std::string& vertex = program.pass().settings.vertexShader->text;
    return code_.names(program.shader) ||
           isBuiltInVertexShader(relativePath(vertex, scope_.folder)) ||
           (infoOf(program.material.dialect).namesCompiledShaders &&
            isInside(program.shader, joinPath(scope_.folder, "Source/shaders")));
}

Checked<std::vector<GameProgram>> GameShaders::ownProgramsOf(const std::string& shader) const {
    const ProjectPtr project = projects_.of(shader);
    const auto string = std::ranges::find(code_.strings, shader, &StringShader::name);
    const bool isString = string != code_.strings.end();
    std::vector<GameProgram> known = knownProgramsOf(shader);
    auto given = project->vertexShaderFor(shader);
    if (!given && !known.empty()) return known;

    const auto stage = isString ? Checked(string->stage) : stageOfShader(project->assets, shader);
    if (!stage || stage.value() == ShaderStage::Vertex) given.reset();
    if (!given && !known.empty()) return known;
    if (!stage) return {std::nullopt, stage.diagnostics()};

    const GameProgram* replaced = known.empty() ? nullptr : &known.front();
    ShaderRequest request{.shader = shader, .stage = stage.value()};
    if (replaced != nullptr) request.defines = definesOf(*replaced);
    // A loader that was not followed may put macros of its own before the string.
    if (isString && replaced == nullptr) request.hasOtherDefines = true;
    if (given) {
        request.partner = given->shader;
        request.pairingReason = given->reason;
    }
    GameProgram program = make(std::move(request));
    if (replaced != nullptr) program.call = replaced->call;
    program.isLoaded = given || (isString && string->isUsed) || seemsLoaded(program);
    return std::vector{std::move(program)};
}

/// Where the game's defines are not known, an include that none of the known ones lets in would go
/// unchecked. So a define is tried that does.
void GameShaders::addProgramThatIncludes(const std::string& file,
                                         std::vector<GameProgram>& programs) const {
    const auto includesIt = [&](const GameProgram& program, const std::string& defines) {
        Settings pass = program.pass().settings;
        pass.defines = Text{defines};
        const auto source = buildProgramSource(program.project->assets, program.material, pass,
                                               {.extraDefines = program.suppliedDefines});
        return source && std::ranges::count(source->files, file) != 0;
    };
    const auto unsure = std::ranges::find_if(programs, &GameProgram::guessesDefines);
    if (unsure == programs.end() || std::ranges::any_of(programs, [&](const GameProgram& program) {
            return includesIt(program, definesOf(program));
        })) {
        return;
    }
    const glsl::Outline outline =
        glsl::readOutline(unsure->project->assets, unsure->shader, unsure->material.dialect);
    for (const std::string_view macro : outline.macroNames) {
        const std::string defines = fmt::format("{} 1", macro);
        if (!includesIt(*unsure, defines)) continue;
        GameProgram tried = make({.shader = unsure->shader,
                                  .stage = stageOf(outline).value_or(ShaderStage::Fragment),
                                  .defines = defines,
                                  .hasOtherDefines = true});
        tried.isLoaded = false;
        return programs.push_back(std::move(tried));
    }
}

Checked<std::vector<GameProgram>> GameShaders::programsOf(const std::string& shader) const {
    const auto includers = includers_.find(shader);
    const bool isIncluded = includers != includers_.end();
    std::vector<std::string> others = isIncluded ? includers->second : std::vector<std::string>();
    for (const StringShader& string : code_.strings) {
        if (string.span.file->name() == shader) others.push_back(string.name);
    }
    if (others.empty()) return ownProgramsOf(shader);

    std::vector<GameProgram> programs = knownProgramsOf(shader);
    for (const std::string& other : others) {
        if (auto more = ownProgramsOf(other)) {
            std::ranges::move(more.value(), std::back_inserter(programs));
        }
    }
    if (isIncluded) addProgramThatIncludes(shader, programs);
    if (programs.empty()) return ownProgramsOf(shader);
    return programs;
}

std::vector<GameProgram> GameShaders::programs() const {
    std::vector<GameProgram> all;
    std::set<decltype(keyOfProgram({}))> seen;
    for (const std::string& shader : shaders_) {
        if (includers_.contains(shader) && knownProgramsOf(shader).empty()) continue;
        auto found = ownProgramsOf(shader);
        if (!found) continue;
        for (GameProgram& program : found.value()) {
            if (program.pairing != Pairing::Material && seen.insert(keyOfProgram(program)).second) {
                all.push_back(std::move(program));
            }
        }
    }
    return all;
}

}  // namespace matc
