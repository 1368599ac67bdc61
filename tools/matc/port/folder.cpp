#include <fmt/format.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "base/paths.h"
#include "base/saving.h"
#include "base/text.h"
#include "common/diagnostic_json.h"
#include "common/exit_code.h"
#include "common/log.h"
#include "material/dialects.h"
#include "port/jobs.h"

namespace matc::tool {
namespace {

constexpr std::string_view kPortConfigHeading =
    "# Written by 'matc port', so that this folder validates and draws by itself.\n";

/// A path as a pattern that fits nothing else.
std::string patternOfFile(const std::string& path, const std::string& folder) {
    return "/" + relativePath(path, folder);
}

/// The pairs of earlier ports to the folder stay.
std::string configOfPort(const PortPlace& place, const std::string& folder,
                         const std::vector<PortJob>& jobs, const Config& earlier) {
    std::map<std::string, std::string> pairs;
    for (const PortJob& job : jobs) {
        if (!job.ported || !job.program) continue;
        const PortedShader& vertex = job.ported->passes.front().vertex;
        const PortedShader& fragment = job.ported->passes.front().fragment;
        if (vertex.path.empty() || fragment.path.empty()) continue;
        pairs.emplace(patternOfFile(fragment.path, folder),
                      vertex.isBuiltIn ? vertex.path : relativePath(vertex.path, folder));
    }
    pairs.insert(earlier.vertexShaders.begin(), earlier.vertexShaders.end());

    const bool hasRoot = isFolder(place.root);
    std::string text =
        fmt::format("{}target: {}\nroots: [{}]\n", kPortConfigHeading, infoOf(place.engine).name,
                    hasRoot ? relativePath(place.root, folder) : ".");
    if (!pairs.empty()) text += "vertex:\n";
    for (const auto& [fragment, vertex] : pairs)
        text += fmt::format("  {}: {}\n", trim(dumpJson(fragment)), trim(dumpJson(vertex)));
    return text;
}

void makeFolderOf(const std::string& path) {
    std::error_code ignored;  // A folder that cannot be made shows when its file is written.
    std::filesystem::create_directories(toNativePath(folderOf(path)), ignored);
}

}  // namespace

ProjectPtr savePort(const PortOptions& options, const std::vector<PortJob>& jobs,
                    const Porter& porter, OutputGuard& guard) {
    const std::string folder = absolutePath(options.output);
    const auto disk = diskFiles();
    std::vector<const PortedFile*> changed;
    for (const PortedFile& file : porter.files()) {
        if (!isInside(file.path, folder))
            throw ToolError(fmt::format("'{}' would lie outside -o", displayPath(file.path)));
        const auto there = disk->read(file.path, file.bytes.size());
        if (there && there.value() == file.bytes) continue;
        guard.claim(file.path, "-o");
        if (disk->revision(file.path) && !options.force) {
            throw ToolError(
                fmt::format("'{}' exists and differs, so nothing was written; --force replaces it",
                            displayPath(file.path)));
        }
        changed.push_back(&file);
    }
    for (const PortedFile* file : changed) {
        makeFolderOf(file->path);
        throwIfFailed(replaceFile(file->path, file->bytes));
    }

    const PortPlace place = portPlaceIn(folder, *options.engine);
    const std::string config = joinPath(folder, kConfigName);
    const auto earlier = disk->read(config, kMaxTextBytes);
    if (!disk->revision(config) || (earlier && earlier->starts_with(kPortConfigHeading))) {
        Config kept = earlier ? readConfig(*disk, config) : Config();
        if (kept.options.target != options.engine) kept = {};
        throwIfFailed(replaceFile(config, configOfPort(place, folder, jobs, kept)));
    } else {
        logInfo(fmt::format("kept your '{}'", displayPath(config)));
    }
    return Projects(
               {.roots = {isFolder(place.root) ? place.root : folder}, .target = options.engine})
        .of(folder);
}

}  // namespace matc::tool
