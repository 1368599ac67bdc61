#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/watcher.h"
#include "material/material_file.h"
#include "project/shaders.h"

namespace matc::tool::lsp {

/// An open material, as read from its buffer.
struct Analysis {
    ProjectPtr project;
    Checker checker;
    MaterialFile file;

    [[nodiscard]] const Document& document() const { return *file.document; }
    [[nodiscard]] const SyntaxTree& syntax() const { return file.document->syntax(); }
    [[nodiscard]] const SourceFile& source() const { return *syntax().file; }
};

/// A file that the editor has open.
struct Buffer {
    std::string uri;
    SourcePtr source;  ///< Named by its path.
    std::int64_t version = 0;
    bool isMaterial = false;
};

/// The editor's buffers in front of the disk, and what is known of them.
class Workspace {
public:
    explicit Workspace(ProjectOptions options);

    /// The name of a document in the workspace's files. One that was never saved gets a name too.
    [[nodiscard]] static std::string pathOf(const std::string& uri);
    /// As the editor spells it, if it has the file open.
    [[nodiscard]] std::string uriOf(const std::string& path) const;

    void put(Buffer buffer);
    void close(const std::string& path);
    /// Null unless it is open.
    [[nodiscard]] const Buffer* find(const std::string& path) const;

    /// Null unless it is an open material. It lasts until the workspace next changes.
    [[nodiscard]] const Analysis* analysis(const std::string& path);

    /// What `matc preview` takes for a place in a shader or in code: the file, or the last shader
    /// in a string that starts before it, or else the first. Nothing if there is no shader.
    [[nodiscard]] std::optional<std::string> shaderAt(const std::string& path,
                                                      std::uint32_t offset) const;

    /// The buffers over the disk, for reading a whole game once: nothing that it reads is watched.
    [[nodiscard]] Projects snapshot() const;

    /// Looks whether anything that the open materials depend on has changed on disk.
    void noticeChanges();

    /// Roots are inferred from the paths in materials, so they may be wrong for one that was empty
    /// then. This infers them again if an open material lacks a file, or a pattern a material.
    void reconsiderRoots();

    /// Checks the open materials, shaders and code that changed. False if there was nothing to do.
    bool check();
    /// The results of check(), those of each matc.yaml included, by the path of the open file.
    [[nodiscard]] const std::map<std::string, Diagnostics>& diagnostics() const { return found_; }

private:
    [[nodiscard]] const Checker& checkerOf(const ProjectPtr& project);
    [[nodiscard]] Diagnostics checkShaders(const std::string& path);
    void invalidateAll();
    void forgetProjects();

    ProjectOptions options_;
    std::shared_ptr<WatchedFiles> disk_;
    std::shared_ptr<MemoryFiles> files_;
    Projects projects_;
    std::map<ProjectPtr, Checker> checkers_;
    /// What loads each shader. It outlasts the edits of shaders, but no others.
    std::map<ShaderScope, GameShaders> games_;
    std::map<std::string, Buffer> buffers_;
    std::map<std::string, Analysis> analyses_;
    std::map<std::string, Diagnostics> found_;
    bool changed_ = false;
};

}  // namespace matc::tool::lsp
