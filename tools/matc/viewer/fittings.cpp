#include "viewer/fittings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <iterator>

#include "base/generated_file.h"
#include "base/paths.h"
#include "base/text.h"
#include "common/diff.h"
#include "common/exit_code.h"
#include "common/uniform_lines.h"
#include "content/model.h"
#include "window/editing/save_back.h"

namespace matc::tool {
namespace {

/// No files, and the symbolic links that a bundle has recorded.
class BundledLinks final : public FileSystem {
public:
    explicit BundledLinks(std::map<std::string, std::string> links) : links_(std::move(links)) {}

    [[nodiscard]] std::optional<std::uint64_t> revision(
        const std::string& /*path*/) const override {
        return std::nullopt;
    }
    Checked<std::string> read(const std::string& path, std::size_t /*maxBytes*/) const override {
        return unreadableFile(path, "the page does not hold it");
    }
    [[nodiscard]] std::optional<std::string> linkTarget(const std::string& folder) const override {
        const auto link = links_.find(folder);
        return link == links_.end() ? std::nullopt : std::optional(link->second);
    }

private:
    std::map<std::string, std::string> links_;
};

std::optional<Dialect> firstOf(const std::vector<Dialect>& dialects) {
    return dialects.empty() ? std::nullopt : std::optional(dialects.front());
}

/// The lines that a unified diff adds, each run under a comment that says where.
std::string addedLinesOf(std::string_view label, std::string_view diff) {
    std::string lines;
    long passed = 0;  // Of the old file.
    long removed = 0;
    bool inRun = false;
    for (auto end = diff.find("\n@@"); end < diff.size() - 1;) {
        const std::size_t start = std::exchange(end, diff.find('\n', end + 1)) + 1;
        const std::string_view line = diff.substr(start, end - start);
        if (line.starts_with('@')) passed = std::strtol(&line[4], nullptr, 10) - 1;
        if (line.starts_with('-') || line.starts_with(' ')) ++passed;
        if (line.starts_with('-')) ++removed;
        if (line.starts_with(' ') || line.starts_with('@')) removed = 0;
        if (!line.starts_with('+')) {
            inRun = false;
            continue;
        }
        if (!std::exchange(inRun, true)) {
            const std::string place =
                removed > 1 ? fmt::format("lines {} to {}", passed - removed + 1, passed)
                            : fmt::format("{}line {}", removed == 0 ? "after " : "", passed);
            lines += fmt::format("// {}, {}\n", printable(label), place);
        }
        lines += fmt::format("{}\n", line.substr(1, line.size() - (line.ends_with('\r') ? 2 : 1)));
    }
    return lines;
}

void restoreValue(ValueTexts& values, const ValueTexts& original, const std::string& key) {
    values.erase(key);
    if (const auto found = original.find(key); found != original.end()) values.insert(*found);
}

}  // namespace

Fittings::Fittings(Bundle bundle) : bundle_(std::move(bundle)) {
    const auto files = std::make_shared<MemoryFiles>(std::make_shared<BundledLinks>(bundle_.links));
    for (auto& [name, bytes] : std::exchange(bundle_.files, {})) {
        if (isStockPath(name)) {
            generated_[name] = std::move(bytes);
        } else {
            files->write(name, std::move(bytes));
        }
    }
    assets_.reserve(bundle_.projects.size());
    for (const BundledProject& project : bundle_.projects) {
        assets_.emplace_back(
            AssetsOptions{project.roots, files, firstOf(project.dialect), firstOf(project.target)});
    }
    meshes_.assign(shapeNames().begin(), shapeNames().end());
    meshes_.emplace_back(kSpriteMesh);
    meshes_.emplace_back(kScreenMesh);
    for (const BundledTile& tile : bundle_.tiles) {
        const std::string mesh =
            tile.setup.objects.empty() ? tile.setup.choices.mesh : std::string(kOwnObject);
        if (!mesh.empty() && std::ranges::count(meshes_, mesh) == 0) meshes_.push_back(mesh);
    }
}

const Assets& Fittings::assetsOf(std::size_t tile) const {
    return assets_.at(bundle_.tiles.at(tile).project);
}

Fittings::Fitting& Fittings::read(std::size_t tile) {
    const BundledTile& bundled = bundle_.tiles.at(tile);
    const Assets& assets = assetsOf(tile);
    Fitting& fitting = fittings_.try_emplace(tile, Fitting{.setup = bundled.setup}).first->second;
    if (bundled.file.empty()) {
        const auto shader = [&](std::string name) {
            if (const auto text = generated_.find(name); text != generated_.end())
                name = addGeneratedFile(assets, fileNameOf(name), text->second);
            return Text{name, spanOfFile(name)};
        };
        const BundledProgram& program = bundled.program;
        Pass pass{.settings = {shader(program.vertex), shader(program.fragment)}};
        pass.span = pass.settings.fragmentShader->span;
        if (!program.defines.empty()) pass.settings.defines = Text{program.defines, pass.span};
        fitting.material = {.dialect = program.dialect, .techniques = {{.passes = {pass}}}};
        return fitting;
    }
    if (!drafts_.contains(bundled.file))
        drafts_.emplace(bundled.file, DraftedFile{bundled.label, Draft(assets, bundled.file)});
    const Draft& draft = drafts_.at(bundled.file).draft;
    const auto entry = std::ranges::find(draft.materials(), bundled.offset,
                                         [](const auto& one) { return one.material.span.begin; });
    if (entry == draft.materials().end()) throw ToolError("the page does not hold this material");
    fitting.name = draft.materialNames().at(entry - draft.materials().begin());
    const BlockIndex block = blocksOf(*draft.edited(), {fitting.name}).at(0);
    fitting.material = readMaterial(assets, *draft.edited(), block).material;
    return fitting;
}

std::vector<PassControls> Fittings::controlsOf(std::size_t tile,
                                               std::span<const ShaderInput> inputs, bool onSprite) {
    const BundledTile& bundled = bundle_.tiles.at(tile);
    const Assets& assets = assetsOf(tile);
    Fitting& fitting = fittings_.at(tile);
    if (!fitting.hints) {
        Hints own;
        if (!bundled.file.empty()) {
            const Document& document = *drafts_.at(bundled.file).draft.edited();
            own = hintsOfMaterial(document, blocksOf(document, {fitting.name}).at(0));
        }
        fitting.hints = hintsOfShaders(assets, fitting.material, fitting.setup, std::move(own));
    }
    std::vector<ShaderInput> changed;
    std::ranges::copy_if(inputs, std::back_inserter(changed),
                         [&](const auto& input) { return isStandInChanged(tile, input.name); });
    fitting.calls =
        uniformLines(changed, targetOf(assets, fitting.material), bundled.program.codeExtension);

    const ControlSource source{assets, fitting.material, fitting.name, fitting.setup,
                               inputs, *fitting.hints,   onSprite,     bundled.file.empty()};
    std::vector<PassControls> controls;
    const Technique& technique = fitting.material.techniques.at(fitting.setup.technique);
    for (std::size_t pass = 0; pass < technique.passes.size(); ++pass) {
        if (!fitting.setup.hiddenPasses.contains(pass))
            controls.push_back(makeControls(source, pass));
    }
    return controls;
}

bool Fittings::isStandInChanged(std::size_t tile, const std::string& name) const {
    const auto valueOf = [&](const Setup& setup) {
        const auto found = setup.choices.standIns.find(name);
        return found == setup.choices.standIns.end() ? std::string() : found->second;
    };
    return valueOf(fittings_.at(tile).setup) != valueOf(bundle_.tiles.at(tile).setup);
}

bool Fittings::isChanged(std::size_t tile, const Control& control) const {
    if (control.address.kind == ValueKind::StandIn)
        return isStandInChanged(tile, control.address.key);
    const auto file = drafts_.find(bundle_.tiles.at(tile).file);
    return file != drafts_.end() && file->second.draft.findChange(control.address) != nullptr;
}

void Fittings::set(std::size_t tile, const Control& control, const std::string& value) {
    Fitting& fitting = fittings_.at(tile);
    const ValueAddress& address = control.address;
    if (address.kind == ValueKind::StandIn) {
        fitting.setup.choices.standIns[address.key] = value;
    } else if (!drafts_.at(bundle_.tiles.at(tile).file).draft.set(address, control.value, value)) {
        throw ToolError(
            fmt::format("the file cannot give {} the value {}", describe(address), quote(value)));
    }
    fitting.setup.overrides.erase(control.address.key);
    if (address.kind == ValueKind::Defines) fitting.hints.reset();
}

void Fittings::revert(std::size_t tile, const Control& control) {
    const BundledTile& bundled = bundle_.tiles.at(tile);
    Fitting& fitting = fittings_.at(tile);
    if (control.address.kind == ValueKind::StandIn) {
        restoreValue(fitting.setup.choices.standIns, bundled.setup.choices.standIns,
                     control.address.key);
    } else {
        drafts_.at(bundled.file).draft.drop(control.address);
    }
    restoreValue(fitting.setup.overrides, bundled.setup.overrides, control.address.key);
    if (control.address.kind == ValueKind::Defines) fitting.hints.reset();
}

ChangedLines Fittings::changes() const {
    ChangedLines changed;
    for (const auto& [name, file] : drafts_) {
        const Draft& draft = file.draft;
        if (draft.changes().empty()) continue;
        const std::string diff =
            unifiedDiff(file.label, draft.materials().front().material.span.file->text(),
                        draft.edited()->syntax().file->text());
        if (diff.empty()) continue;
        changed.patch += diff;
        changed.lines += addedLinesOf(file.label, diff);
        changed.count += draft.changes().size();
    }
    for (const auto& [tile, fitting] : fittings_) {
        if (fitting.calls.empty()) continue;
        const BundledTile& bundled = bundle_.tiles.at(tile);
        changed.lines += fmt::format(
            "{} In the game's code, for {}\n{}",
            bundled.program.codeExtension == ".lua" ? "--" : "//",
            printable(bundled.label + (fitting.name.id.empty() ? "" : "#") + fitting.name.id),
            fitting.calls);
        for (const auto& [name, text] : fitting.setup.choices.standIns)
            changed.count += isStandInChanged(tile, name) ? 1 : 0;
    }
    return changed;
}

}  // namespace matc::tool
