#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "matc/material/material.h"
#include "preview/setup.h"
#include "preview/view.h"
#include "project/project.h"

namespace matc::tool {

inline constexpr std::string_view kPreviewSettingsName = "matc-preview.yaml";

/// What is remembered under one name: of a material, or of a level or a scene.
struct Remembered {
    Choices choices{};
    Viewpoint viewpoint{};

    bool operator==(const Remembered&) const = default;
};

/// A project's matc-preview.yaml.
class PreviewSettings {
public:
    /// Reads the file in the project's folder. Its absence is no mistake.
    explicit PreviewSettings(const Project& project);

    [[nodiscard]] const Diagnostics& diagnostics() const { return diagnostics_; }

    [[nodiscard]] Choices choicesFor(const Material& material) const;
    /// `path` is that of a level or a scene.
    [[nodiscard]] Viewpoint viewpointOf(const std::string& path) const;
    /// Whether they differ in viewpoints at most.
    [[nodiscard]] bool hasSameChoices(const PreviewSettings& other) const;

    /// Each writes one entry, and keeps the others as they are on disk by now. Throws
    /// ToolError, with the file untouched, if it cannot be written or has errors.
    void remember(const Material& material, const Choices& choices);
    void remember(const std::string& path, const Viewpoint& viewpoint);

private:
    void read();
    template <class Part>
    void write(const std::string& key, Part Remembered::* part, const Part& value);
    [[nodiscard]] Remembered entryOf(const std::string& key) const;
    [[nodiscard]] std::string keyOf(const std::string& file, const std::string& id = {}) const;
    [[nodiscard]] std::string keyOf(const Material& material) const;

    Assets assets_;
    std::string folder_;
    std::optional<std::string> bytes_;  ///< As last read; nothing if there was no file.
    std::map<std::string, Remembered> entries_;
    Diagnostics diagnostics_;
};

}  // namespace matc::tool
