#include "preview/live/packer.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <mutex>
#include <utility>

#include "base/paths.h"
#include "common/exit_code.h"
#include "image/image.h"
#include "material/locate.h"
#include "preview/live/private_paths.h"
#include "preview/objects/mesh_files.h"
#include "preview/origin.h"
#include "preview/passes.h"
#include "preview/shader_catalog.h"
#include "preview/views.h"
#include "window/editing/controls.h"

namespace matc::tool {

/// Keeps what is read. A file that was only looked for is kept without its bytes.
class RecordedFiles final : public FileSystem {
public:
    explicit RecordedFiles(std::shared_ptr<const FileSystem> behind) : behind_(std::move(behind)) {}

    [[nodiscard]] std::optional<std::uint64_t> revision(const std::string& path) const override {
        const auto found = behind_->revision(path);
        const std::scoped_lock lock(mutex_);
        if (found) files_.try_emplace(path);
        return found;
    }
    Checked<std::string> read(const std::string& path, std::size_t maxBytes) const override {
        auto bytes = behind_->read(path, maxBytes);
        const std::scoped_lock lock(mutex_);
        if (bytes) files_[path] = bytes.value();
        return bytes;
    }
    [[nodiscard]] std::vector<std::string> list(const std::string& folder) const override {
        return behind_->list(folder);
    }
    [[nodiscard]] std::optional<std::string> linkTarget(const std::string& folder) const override {
        auto target = behind_->linkTarget(folder);
        const std::scoped_lock lock(mutex_);
        if (target) links_[folder] = *target;
        return target;
    }

    [[nodiscard]] const std::shared_ptr<const FileSystem>& behind() const { return behind_; }

    /// Of what `bundle` lacks, but for images, which have a budget of their own.
    [[nodiscard]] std::size_t bytesBeyond(const Bundle& bundle) const {
        std::size_t total = 0;
        for (const auto& [name, bytes] : files_) {
            const auto known = bundle.files.find(name);
            if (!probeImage(bytes, name) && (known == bundle.files.end() || known->second.empty()))
                total += bytes.size();
        }
        return total;
    }

    void moveInto(Bundle& bundle) {
        for (auto& [name, bytes] : files_) {
            if (std::string& kept = bundle.files[name]; kept.empty()) kept = std::move(bytes);
        }
        bundle.links.merge(links_);
    }

private:
    std::shared_ptr<const FileSystem> behind_;
    mutable std::mutex mutex_;
    mutable std::map<std::string, std::string> files_;
    mutable std::map<std::string, std::string> links_;
};

namespace {

/// A browser holds it several times over while the page loads.
constexpr std::size_t kMaxBundleBytes = std::size_t{96} << 20;
/// Of the models and levels that nobody asked for.
constexpr std::size_t kMaxBytesOfObjects = std::size_t{16} << 20;

std::vector<Dialect> listOfOne(std::optional<Dialect> dialect) {
    return dialect ? std::vector{*dialect} : std::vector<Dialect>();
}

/// The program of a shader that a material names is one pass of that material. Makes `setup` show
/// just that pass of the whole.
void isolatePass(const Assets& assets, const Material& part, Setup& setup) {
    const Technique& wanted = part.techniques.front();
    for (const MaterialEntry& entry :
         readMaterialFile(assets, Document::parse(part.span.file)).materials) {
        const std::vector<Technique>& techniques = entry.material.techniques;
        if (entry.material.span.begin != part.span.begin) continue;
        for (std::size_t index = 0; index < techniques.size(); ++index) {
            if (techniques[index].span.begin != wanted.span.begin) continue;
            setup.technique = index;
            for (std::size_t pass = 0; pass < techniques[index].passes.size(); ++pass) {
                if (techniques[index].passes[pass].span.begin != wanted.passes.front().span.begin)
                    setup.hiddenPasses.insert(pass);
            }
        }
    }
}

BundledProgram bundleProgram(const GameProgram& program, Bundle& bundle) {
    const Settings& pass = program.pass().settings;
    for (const std::string& name : {pass.vertexShader->text, pass.fragmentShader->text}) {
        if (!isStockPath(name) || Assets().files().revision(name)) continue;
        if (const auto text = program.project->assets.files().read(name, kMaxTextBytes))
            bundle.files[name] = text.value();
    }
    const std::string loader = program.pass().span.file ? program.pass().span.file->name() : "";
    return {program.material.dialect, pass.vertexShader->text, pass.fragmentShader->text,
            pass.defines.value_or(Text{}).text, extensionOf(loader.substr(0, loader.rfind('#')))};
}

}  // namespace

Packer::Packer(const PreviewOptions& options, glm::ivec2 size)
    : options_(options),
      bundle_{.view = options.stillView(), .size = size, .viewName = nameOfView(options.view)} {}

Packer::Source& Packer::sourceOf(const ProjectPtr& project) {
    if (const auto known = sources_.find(project); known != sources_.end()) return known->second;
    AssetsOptions options = project->assets.options();
    bundle_.projects.push_back(
        {options.roots, listOfOne(options.dialect), listOfOne(options.target)});
    tops_.insert(options.roots.begin(), options.roots.end());
    tops_.insert(project->folder);
    const auto files = std::make_shared<RecordedFiles>(options.files);
    options.files = files;
    Source source{sources_.size(), files, Assets(std::move(options)), PreviewSettings(*project)};
    return sources_.emplace(project, std::move(source)).first->second;
}

void Packer::readOnce(const Assets& assets, const std::string& name) {
    if (!name.empty() && read_.insert(name).second)
        (void)assets.files().read(name, kMaxImageFileBytes);
}

Diagnostics Packer::readInputs(const Source& source, const Material& material, const Setup& setup) {
    const Assets& assets = source.assets;
    std::vector<StandIn> standIns;
    const auto shown = choosePasses(material, setup, standIns);
    if (!shown) return shown.diagnostics();
    Diagnostics found;
    const auto readImage = [&](const Text& path) {
        const auto name = locateImage(assets, material, path);
        if (name) readOnce(assets, name.value());
        return name.diagnostics();
    };
    for (const Pass& pass : shown->passes()) {
        const auto program =
            buildProgramSource(assets, material, pass.settings, {.extraDefines = shown->defines});
        if (!program) append(found, program.diagnostics());
        for (const Sampler& sampler : pass.settings.samplers) {
            if (sampler.path) append(found, readImage(*sampler.path));
        }
    }
    // This reads the includes that other defines would let in.
    (void)hintsOfShaders(assets, material, setup);

    for (const ValueTexts* values : {&setup.choices.standIns, &setup.overrides, &setup.fromCode}) {
        for (const auto& [key, text] : *values) (void)readImage({text});
    }
    readOnce(assets, setup.choices.image);
    append(found, readMesh(source, setup.choices.mesh, setup.choices.clip,
                           std::numeric_limits<std::size_t>::max())
                      .diagnostics());
    return found;
}

const Checked<bool>& Packer::readMesh(const Source& source, const std::string& mesh,
                                      const std::string& clip, std::size_t room) {
    const std::string file = splitMeshUrl(mesh).value_or(MeshUrl{}).file;
    const auto [entry, isNew] = meshes_.try_emplace({file, clip, room}, true);
    if (!isNew || file.empty()) return entry->second;
    // By way of a record of its own, which is dropped if it is too large.
    AssetsOptions options = source.assets.options();
    const auto files = std::make_shared<RecordedFiles>(source.files->behind());
    options.files = files;
    const auto level = readMeshFile(Assets(std::move(options)), file, clip, false);
    if (!level) return entry->second = Checked<bool>(std::nullopt, level.diagnostics());
    const std::size_t bytes = files->bytesBeyond(bundle_);
    if (bytes > room - std::min(room, bytesOfMeshes_)) return entry->second = false;
    bytesOfMeshes_ += bytes;
    files->moveInto(bundle_);
    for (const MaterialDesc& own : level->model.materials) {
        for (const ImageDesc& image : own.images) readOnce(source.assets, image.path);
    }
    return entry->second = Checked<bool>(true, level.diagnostics());
}

void Packer::addObjects(const Source& source, const Tile& tile, Setup& setup) {
    for (const Prop& object : tile.objects) {
        const auto& isRead = readMesh(source, object.mesh, setup.choices.clip, kMaxBytesOfObjects);
        if (!isRead || !isRead.value()) continue;
        readOnce(source.assets, object.image);
        for (const auto& [sampler, image] : object.images) readOnce(source.assets, image);
        setup.objects.push_back(object);
    }
}

Packer::Added Packer::add(const Tile& tile) {
    Diagnostics found = tile.catalog->diagnostics;
    if (tile.entry != nullptr) append(found, tile.catalog->diagnosticsOf(*tile.entry));
    if (!tile.technique || hasErrors(found) || hasErrors(tile.entry->gaps))
        return {std::nullopt, std::move(found)};

    const Project& project = *tile.catalog->project;
    const Source& source = sourceOf(tile.catalog->project);
    const Material& material = tile.entry->material;
    const std::string origin = originOf(material);
    BundledTile bundled{.project = source.index,
                        .label = isInside(origin, project.folder)
                                     ? relativePath(origin, project.folder)
                                     : std::string(fileNameOf(origin)),
                        .setup = setupFor(options_, project, material, tile.program(),
                                          source.settings.choicesFor(material))};
    bundled.setup.technique = *tile.technique;
    if (bundled.setup.choices.mesh.empty()) addObjects(source, tile, bundled.setup);
    shareGeneratedShaders(*tile.catalog, source.assets);
    append(found, source.settings.diagnostics());
    append(found, readInputs(source, material, bundled.setup));
    placeInCode(project.assets.files(), found);
    if (hasErrors(found)) return {std::nullopt, std::move(found)};

    if (isLoose(material)) {
        bundled.program = bundleProgram(*tile.program(), bundle_);
    } else {
        bundled.file = origin;
        bundled.offset = material.span.begin;
        if (tile.program() != nullptr) isolatePass(source.assets, material, bundled.setup);
        // The dialect is judged by the shaders of every technique.
        if (read_.insert(origin).second) (void)loadMaterials(source.assets, origin);
    }
    bundle_.tiles.push_back(std::move(bundled));
    return {bundle_.tiles.size() - 1, std::move(found)};
}

Packer::Packed Packer::finish() && {
    for (auto& [project, source] : sources_) source.files->moveInto(bundle_);
    Packed packed{{}, fitImages(bundle_.files), {}};
    std::size_t total = 0;
    for (const auto& [name, bytes] : bundle_.files) {
        total += bytes.size();
        const auto holdsIt = [&file = name](const auto& top) { return isInside(file, top); };
        if (std::ranges::none_of(tops_, holdsIt)) packed.outerFolders.insert(folderOf(name));
    }
    if (total > kMaxBundleBytes) {
        throw ToolError(fmt::format(
            "--live: the page would hold {} MiB of files, and the limit is {}; preview a smaller "
            "folder, or use lighter models",
            total >> 20, kMaxBundleBytes >> 20));
    }
    renameOuterFolders(bundle_, tops_);
    packed.bundle = encodeBundle(bundle_);
    return packed;
}

}  // namespace matc::tool
