#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>

#include "preview/settings.h"
#include "review/edition.h"

namespace matc::tool {

/// Finds what the pictures of one project's materials are made from. It needs no OpenGL.
/// Thread-safe.
class Ingredients {
public:
    /// Both outlive it.
    Ingredients(const Project& project, const PreviewOptions& options)
        : project_(project), options_(options), settings_(project) {}

    /// Fills in its values and its files. It has an entry.
    void addTo(Reviewed& reviewed) const;

private:
    void addSetup(const Setup& setup, Reviewed& reviewed) const;
    void addShaders(const Setup& setup, Reviewed& reviewed) const;
    void addProp(const Prop& prop, Reviewed& reviewed) const;
    void addImage(const std::string& path, Reviewed& reviewed) const;
    [[nodiscard]] const std::set<std::string>& filesOfMesh(const std::string& file) const;

    const Project& project_;
    const PreviewOptions& options_;
    PreviewSettings settings_;
    mutable std::mutex mutex_;
    mutable std::map<std::string, std::set<std::string>> ofMeshes_;
};

}  // namespace matc::tool
