#include "lsp/workspace.h"

#include <algorithm>
#include <set>
#include <utility>

#include "base/paths.h"
#include "base/report.h"
#include "check/shader_checker.h"
#include "lsp/places.h"
#include "project/config.h"
#include "project/uses.h"

namespace matc::tool::lsp {
namespace {

/// A project also remembers what its game's code sets.
bool describesProject(const std::string& path) {
    return (holdsShaders(path) && !isGlsl(path)) || fileNameOf(path) == kConfigName ||
           fileNameOf(path) == "game.config" || isMisnamedConfig(path);
}

Diagnostics checkMaterial(const Analysis& material) {
    const SourceFile& source = material.source();
    const Config& config = material.project->config;
    Diagnostics found = config.diagnostics;
    if (const auto text = makeSource(source.name(), source.text()); !text) {
        append(found, text.diagnostics());
    } else if (!config.excludes(source.name())) {
        append(found, CheckerAccess::check(material.checker, material.file));
    }
    config.applySeverities(found);
    return found;
}

}  // namespace

Workspace::Workspace(ProjectOptions options)
    : options_(std::move(options)),
      disk_(std::make_shared<WatchedFiles>()),
      files_(std::make_shared<MemoryFiles>(disk_)),
      projects_(options_, files_) {}

std::string Workspace::pathOf(const std::string& uri) {
    if (const auto path = pathOfUri(uri)) return absolutePath(*path);
    std::string name = uri;
    std::ranges::replace_if(name, [](char c) { return c == '/' || c == '\\' || c == ':'; }, '_');
    return absolutePath(name);
}

std::string Workspace::uriOf(const std::string& path) const {
    const Buffer* buffer = find(path);
    return buffer ? buffer->uri : uriOfPath(path);
}

void Workspace::put(Buffer buffer) {
    const std::string path = buffer.source->name();
    files_->write(path, buffer.source->text());
    if (describesProject(path)) forgetProjects();
    const auto wraps = [&](const auto& game) { return game.second.code().wrappers.contains(path); };
    if (!isGlsl(path) || std::ranges::any_of(games_, wraps)) games_.clear();
    if (!buffer.isMaterial) invalidateAll();
    std::erase_if(found_, [](const auto& file) { return holdsShaders(file.first); });
    analyses_.erase(path);
    found_.erase(path);
    changed_ = true;
    buffers_.insert_or_assign(path, std::move(buffer));
}

void Workspace::close(const std::string& path) {
    buffers_.erase(path);
    games_.clear();
    files_->remove(path);
    if (describesProject(path)) forgetProjects();
    invalidateAll();
}

const Buffer* Workspace::find(const std::string& path) const {
    const auto found = buffers_.find(path);
    return found == buffers_.end() ? nullptr : &found->second;
}

const Analysis* Workspace::analysis(const std::string& path) {
    if (const auto known = analyses_.find(path); known != analyses_.end()) return &known->second;
    const Buffer* buffer = find(path);
    if (!buffer || !buffer->isMaterial) return nullptr;

    const ProjectPtr project = projects_.of(path);
    MaterialFile file = readMaterialFile(project->assets, Document::parse(buffer->source));
    return &analyses_.emplace(path, Analysis{project, checkerOf(project), std::move(file)})
                .first->second;
}

const Checker& Workspace::checkerOf(const ProjectPtr& project) {
    return checkers_.try_emplace(project, project->assets, project->checkOptions).first->second;
}

std::optional<std::string> Workspace::shaderAt(const std::string& path,
                                               std::uint32_t offset) const {
    if (!holdsShaders(path)) return std::nullopt;
    if (isGlsl(path)) return path;
    std::optional<std::string> name;
    for (const StringShader& string : stringShadersIn(projects_.files(), path)) {
        if (!name || string.span.begin <= offset) name = string.name;
    }
    return name;
}

/// Of a shader file or a file of code. What the code loads is checked too, for what that shows of
/// the calls.
Diagnostics Workspace::checkShaders(const std::string& path) {
    if (projects_.excludes(path)) return {};
    const ShaderScope scope = scopeOf(projects_, path);
    const GameShaders& game = games_.try_emplace(scope, projects_, scope).first->second;
    const auto liesElsewhere = [&](const Diagnostic& diagnostic) {
        return !diagnostic.span.file || diagnostic.span.file->name() != path;
    };
    const auto checkProgramsOf = [&](const std::string& shader) {
        Diagnostics found;
        auto programs = game.programsOf(shader);
        if (!programs) return found;
        for (GameProgram& program : programs.value()) {
            program.isLoaded = true;  // As for a file that is named to `validate`.
            append(found, CheckerAccess::check(checkerOf(program.project), program));
        }
        placeInCode(projects_.files(), found);
        return found;
    };

    std::set<std::string> loaded;
    for (const CodeProgram& call : game.code().programs) {
        if (call.call.file->name() == path && !call.fragment.name.empty())
            loaded.insert(call.fragment.name);
    }
    Diagnostics found = game.code().diagnostics;
    for (const std::string& shader : loaded) append(found, checkProgramsOf(shader));
    std::erase_if(found, liesElsewhere);
    append(found, checkProgramsOf(path));
    projects_.of(path)->config.applySeverities(found);
    return found;
}

Projects Workspace::snapshot() const {
    const auto files = std::make_shared<MemoryFiles>(withUtf16Decoded(diskFiles()));
    for (const auto& [path, buffer] : buffers_) files->write(path, buffer.source->text());
    return Projects(options_, files);
}

void Workspace::noticeChanges() {
    const std::vector<std::string> changes = disk_->takeChanges();
    if (std::ranges::any_of(changes, describesProject)) forgetProjects();
    if (changes.empty()) return;
    games_.clear();
    reconsiderRoots();
    invalidateAll();
}

void Workspace::reconsiderRoots() {
    const bool lacksFile = std::ranges::any_of(found_, [](const auto& material) {
        return std::ranges::any_of(material.second, [](const Diagnostic& diagnostic) {
            return diagnostic.rule == rules::kMissingFile.name ||
                   diagnostic.rule == rules::kEngineNotFound.name ||
                   diagnostic.rule == rules::kUnusedConfig.name;
        });
    });
    if (lacksFile) forgetProjects();
}

bool Workspace::check() {
    if (!std::exchange(changed_, false)) return false;
    for (const auto& [path, buffer] : buffers_) {
        if (!(buffer.isMaterial || holdsShaders(path)) || found_.contains(path)) continue;
        try {
            found_[path] = buffer.isMaterial ? checkMaterial(*analysis(path)) : checkShaders(path);
        } catch (const std::exception& error) {
            // One file must not end the server, which the editor's other files need.
            report(found_[path], rules::kUnreadableFile, {buffer.source},
                   std::string("matc cannot check this file: ") + error.what());
        }
    }
    return true;
}

void Workspace::invalidateAll() {
    analyses_.clear();
    found_.clear();
    changed_ = true;
}

void Workspace::forgetProjects() {
    projects_ = Projects(options_, files_);
    checkers_.clear();
    games_.clear();
    invalidateAll();
}

}  // namespace matc::tool::lsp
