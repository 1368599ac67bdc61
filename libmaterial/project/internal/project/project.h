#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/walk.h"
#include "matc/material/check.h"
#include "project/config.h"

namespace matc {

class GameLayout;

/// Files that share their roots, their target and their matc.yaml.
struct Project {
    std::string folder;  ///< Its top: that of matc.yaml, or else where one would go.
    Config config;       ///< Report its diagnostics, and call applySeverities() on others.
    Assets assets;
    CheckOptions checkOptions;
    std::string rootsReason;        ///< Why these roots, as a phrase; empty if the user gave them.
    std::string targetReason;       ///< Likewise for the target.
    std::string versionReason;      ///< Likewise for the engine's version.
    std::string givenVertexShader;  ///< ProjectOptions::vertex.

    struct GivenShader {
        std::string shader;  ///< An absolute path, which may lead nowhere, or a built-in's name.
        std::string reason;
    };
    /// The partner that the command line or matc.yaml gives a fragment shader, if either does.
    [[nodiscard]] std::optional<GivenShader> vertexShaderFor(const std::string& shader) const;
};

using ProjectPtr = std::shared_ptr<const Project>;

/// Finds the project of each input, once. Thread-safe. It never looks again, so make a new one when
/// a matc.yaml or a game.config changes.
class Projects {
public:
    /// What says which files and folders there are. The disk is quicker, and is not watched.
    enum class Walks : std::uint8_t { OfDisk, OfFiles };

    explicit Projects(ProjectOptions options = {},
                      std::shared_ptr<const FileSystem> files = diskFiles(),
                      Walks walks = Walks::OfDisk);

    /// Of a file or a folder, which need not exist. Equal projects are one object.
    [[nodiscard]] ProjectPtr of(std::string_view path) const;

    [[nodiscard]] const FileSystem& files() const;
    [[nodiscard]] bool isFolder(const std::string& path) const;
    /// walkPaths(), of the disk or of files().
    [[nodiscard]] Walk walk(const std::vector<std::string>& paths, WalkOptions options) const;
    /// For this layer alone.
    [[nodiscard]] const GameLayout& layout() const;

    /// The nearest matc.yaml at or above a folder; an empty Config if there is none.
    [[nodiscard]] const Config& configOf(const std::string& folder) const;

    /// Whether the nearest matc.yaml leaves a file or a folder out of walks.
    [[nodiscard]] bool excludes(const std::string& path) const;
    /// Also true of a folder in a game that is not the game's own: a copy of an engine or a
    /// library, or what a build has made.
    [[nodiscard]] bool skipsInWalks(const std::string& path) const;
    /// The files among `paths`, and the materials in their folders that are not skipped.
    [[nodiscard]] Walk collectMaterials(const std::vector<std::string>& paths) const;
    /// The same, with shaders, GamePlay3D's other files, and the YAML and JSON that may be scenes.
    [[nodiscard]] Walk collectCheckable(const std::vector<std::string>& paths) const;

    struct Input {
        std::string url;  ///< As the project's Assets find it: absolute, or `stock:`.
        ProjectPtr project;
    };
    /// A command's `FILE[#ID]`, folder or `stock:NAME`: from the working folder, or failing that
    /// under a root. Nothing if there is no such thing.
    [[nodiscard]] std::optional<Input> find(std::string_view url) const;

private:
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace matc
