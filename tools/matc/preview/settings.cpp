#include "preview/settings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <span>

#include "base/paths.h"
#include "base/report.h"
#include "base/saving.h"
#include "base/text.h"
#include "common/console.h"
#include "common/exit_code.h"
#include "material/values.h"
#include "preview/geometries.h"
#include "preview/objects/mesh_files.h"
#include "preview/origin.h"
#include "yaml/yaml.h"

namespace matc::tool {
namespace {

constexpr std::size_t kMaxSettingsBytes = std::size_t{1} << 20;
/// Counted with aliases expanded.
constexpr std::size_t kMaxSettingsValues = 100'000;

/// No number, colour or binding has an extension.
bool namesImage(std::string_view value) {
    return !parseNumbers(value) && !extensionOf(value).empty();
}

constexpr double kLargestSetting = 1e12;

/// A key under `camera` or `light`.
struct NumberSetting {
    std::string_view name;
    std::span<float> numbers;
    double least = -kLargestSetting;
};

std::array<NumberSetting, 4> settingsOfFlight(Flight& flight) {
    return {{{"position", {&flight.position.x, 3}},
             {"yaw", {&flight.yaw, 1}},
             {"pitch", {&flight.pitch, 1}},
             {"zoom", {&flight.zoom, 1}, 0.001}}};
}

std::array<NumberSetting, 5> settingsOfLighting(Lighting& light) {
    return {{{"side", {&light.azimuth, 1}},
             {"height", {&light.elevation, 1}},
             {"strength", {&light.intensity, 1}},
             {"color", {&light.color.x, 3}},
             {"ambient", {&light.ambient.x, 3}}}};
}

void printNumbers(YAML::Emitter& out, const char* key, std::span<const NumberSetting> settings) {
    out << key << YAML::BeginMap;
    for (const NumberSetting& setting : settings)
        out << std::string(setting.name) << fmt::format("{}", fmt::join(setting.numbers, ", "));
    out << YAML::EndMap;
}

class SettingsReader {
public:
    SettingsReader(SourcePtr file, std::string folder, Diagnostics& out)
        : file_(std::move(file)), folder_(std::move(folder)), out_(out) {}

    std::map<std::string, Remembered> read(const YAML::Node& root) {
        std::map<std::string, Remembered> materials;
        forEach(root, "materials, each as FILE#ID", [&](const auto& key, const auto& value) {
            const std::string& url = key.Scalar();
            const std::size_t id = std::min(url.rfind('#'), url.size());
            Remembered& entry = materials[normalizePath(url.substr(0, id)) + url.substr(id)];
            forEach(
                value, "mesh, clip, image and standIns",
                [&](const auto& name, const auto& setting) { readEntry(name, setting, entry); });
        });
        return materials;
    }

private:
    template <class Visit>
    void forEach(const YAML::Node& map, std::string_view expected, Visit visit) {
        if (map.IsNull()) return;
        if (!map.IsMap()) {
            fault(map, fmt::format("expected a map of {}", expected));
            return;
        }
        for (const auto& entry : map) {
            if (!spend(entry.first)) return;
            visit(entry.first, entry.second);
        }
    }

    bool spend(const YAML::Node& node) {
        const bool hadRoom = spent_ <= kMaxSettingsValues;
        spent_ += 1 + node.Scalar().size() / 64;
        if (hadRoom && spent_ > kMaxSettingsValues) {
            report(out_, rules::kLimit, spanOfYaml(file_, node),
                   fmt::format("these settings hold more than {} values", kMaxSettingsValues));
        }
        return spent_ <= kMaxSettingsValues;
    }

    Diagnostic& fault(const YAML::Node& node, std::string message) {
        spent_ += 1000;
        return report(out_, rules::kInvalidPreviewSetting, spanOfYaml(file_, node),
                      std::move(message));
    }

    /// A list of numbers reads as the numbers with commas between them.
    std::string textOf(const YAML::Node& key, const YAML::Node& node) {
        if (node.IsScalar()) return spend(node) ? node.Scalar() : "";
        std::vector<std::string> items;
        for (std::size_t at = 0; node.IsSequence() && at < node.size() && spend(node[at]); ++at) {
            items.push_back(node[at].Scalar());
        }
        if (items.empty() && spent_ <= kMaxSettingsValues) {
            fault(key, quote(key.Scalar()) + " needs a value").help =
                "put a colour such as '#ff8800' in quotes";
        }
        return fmt::format("{}", fmt::join(items, ", "));
    }

    void rejectKey(const YAML::Node& key, std::span<const std::string_view> known) {
        Diagnostic& error = fault(key, quote(key.Scalar()) + " is none of " + listOf(known, "and"));
        suggestNearest(error, error.span, known);
    }

    void readNumbers(const YAML::Node& map, std::span<const NumberSetting> settings) {
        std::vector<std::string_view> names(settings.size());
        std::ranges::transform(settings, names.begin(), &NumberSetting::name);
        forEach(map, listOf(names, "and"), [&](const auto& key, const auto& value) {
            const auto setting = std::ranges::find(settings, key.Scalar(), &NumberSetting::name);
            if (setting == settings.end()) return rejectKey(key, names);
            const auto given = parseNumbers(textOf(key, value)).value_or(std::vector<double>());
            const auto fits = [&](double number) {
                return number >= setting->least && number <= kLargestSetting;
            };
            if (given.size() == setting->numbers.size() && std::ranges::all_of(given, fits)) {
                std::ranges::transform(given, setting->numbers.begin(),
                                       [](double number) { return static_cast<float>(number); });
            } else {
                fault(key, fmt::format("{} needs {} from {:g} to {:g}", quote(setting->name),
                                       counted(setting->numbers.size(), "number"), setting->least,
                                       kLargestSetting));
            }
        });
    }

    void readEntry(const YAML::Node& key, const YAML::Node& value, Remembered& entry) {
        Choices& choices = entry.choices;
        if (key.Scalar() == "camera") {
            readNumbers(value, settingsOfFlight(entry.viewpoint.flight.emplace(Flight{})));
        } else if (key.Scalar() == "light") {
            readNumbers(value, settingsOfLighting(entry.viewpoint.lighting));
        } else if (key.Scalar() == "mesh") {
            const std::string mesh = textOf(key, value);
            choices.mesh = isBuiltInMesh(mesh) ? mesh : absolutePath(mesh, folder_);
            if (!mesh.empty() && !isBuiltInMesh(mesh) && !splitMeshUrl(mesh)) {
                Diagnostic& error = fault(value, quote(mesh) + " is no shape and no model file");
                suggestNearest(error, error.span, shapeNames());
            }
        } else if (key.Scalar() == "clip") {
            choices.clip = textOf(key, value);
        } else if (key.Scalar() == "image") {
            choices.image = absolutePath(textOf(key, value), folder_);
        } else if (key.Scalar() == "standIns") {
            forEach(value, "uniforms and their values", [&](const auto& name, const auto& node) {
                const std::string text = textOf(name, node);
                choices.standIns[name.Scalar()] = name.Scalar() != "defines" && namesImage(text)
                                                      ? absolutePath(text, folder_)
                                                      : text;
            });
        } else {
            rejectKey(key, std::array<std::string_view, 6>{"mesh", "clip", "image", "standIns",
                                                           "camera", "light"});
        }
    }

    SourcePtr file_;
    std::string folder_;
    Diagnostics& out_;
    std::size_t spent_ = 0;
};

std::string printSettings(const std::map<std::string, Remembered>& entries,
                          const std::string& folder) {
    const auto shortened = [&](const std::string& text) {
        return isAbsolutePath(text) && !isStockPath(text) ? relativePath(text, folder) : text;
    };
    YAML::Emitter out;
    out << YAML::Comment(
               "What matc preview shows each material with. The window rewrites this file.")
        << YAML::BeginMap;
    for (const auto& [key, entry] : entries) {
        const Choices& choices = entry.choices;
        Viewpoint seen = entry.viewpoint;
        out << key << YAML::BeginMap;
        if (seen.flight) printNumbers(out, "camera", settingsOfFlight(*seen.flight));
        if (seen.lighting != Lighting{})
            printNumbers(out, "light", settingsOfLighting(seen.lighting));
        if (!choices.mesh.empty()) out << "mesh" << shortened(choices.mesh);
        if (!choices.clip.empty()) out << "clip" << choices.clip;
        if (!choices.image.empty()) out << "image" << shortened(choices.image);
        if (!choices.standIns.empty()) {
            out << "standIns" << YAML::BeginMap;
            for (const auto& [name, text] : choices.standIns) out << name << shortened(text);
            out << YAML::EndMap;
        }
        out << YAML::EndMap;
    }
    out << YAML::EndMap;
    return std::string(out.c_str()) + "\n";
}

}  // namespace

PreviewSettings::PreviewSettings(const Project& project)
    : assets_(project.assets), folder_(project.folder) {
    read();
}

void PreviewSettings::read() {
    entries_.clear();
    diagnostics_.clear();
    bytes_.reset();
    const std::string path = joinPath(folder_, kPreviewSettingsName);
    if (!assets_.files().revision(path)) return;

    const auto bytes = assets_.files().read(path, kMaxSettingsBytes);
    if (!bytes) return append(diagnostics_, bytes.diagnostics());
    bytes_ = bytes.value();
    const auto file = makeSource(path, bytes.value());
    if (!file) return append(diagnostics_, file.diagnostics());
    const auto root = parseYaml(file.value(), rules::kInvalidPreviewSetting);
    if (!root) return append(diagnostics_, root.diagnostics());
    entries_ = SettingsReader(file.value(), folder_, diagnostics_).read(root.value());
    if (hasErrors(diagnostics_)) entries_.clear();
}

std::string PreviewSettings::keyOf(const std::string& file, const std::string& id) const {
    return toValidUtf8((isStockPath(file) ? file : relativePath(file, folder_)) +
                       (id.empty() ? "" : "#" + id));
}

std::string PreviewSettings::keyOf(const Material& material) const {
    return keyOf(originOf(material), material.id);
}

Remembered PreviewSettings::entryOf(const std::string& key) const {
    const auto found = entries_.find(key);
    return found == entries_.end() ? Remembered{} : found->second;
}

Choices PreviewSettings::choicesFor(const Material& material) const {
    return entryOf(keyOf(material)).choices;
}

Viewpoint PreviewSettings::viewpointOf(const std::string& path) const {
    return entryOf(keyOf(path)).viewpoint;
}

bool PreviewSettings::hasSameChoices(const PreviewSettings& other) const {
    const auto agree = [&](const auto& entry) {
        return entryOf(entry.first).choices == other.entryOf(entry.first).choices;
    };
    return diagnostics_.empty() && other.diagnostics_.empty() &&
           std::ranges::all_of(entries_, agree) && std::ranges::all_of(other.entries_, agree);
}

template <class Part>
void PreviewSettings::write(const std::string& key, Part Remembered::* part, const Part& value) {
    read();
    if (hasErrors(diagnostics_)) {
        throw ToolError("the preview settings were not saved: " + toString(diagnostics_.front()));
    }
    if (entryOf(key).*part == value) return;
    auto changed = entries_;
    changed[key].*part = value;
    if (changed[key] == Remembered{}) changed.erase(key);
    throwIfFailed(
        saveFile(joinPath(folder_, kPreviewSettingsName), bytes_, printSettings(changed, folder_)));
    entries_ = std::move(changed);
}

void PreviewSettings::remember(const Material& material, const Choices& choices) {
    write(keyOf(material), &Remembered::choices, choices);
}

void PreviewSettings::remember(const std::string& path, const Viewpoint& viewpoint) {
    write(keyOf(path), &Remembered::viewpoint, viewpoint);
}

}  // namespace matc::tool
