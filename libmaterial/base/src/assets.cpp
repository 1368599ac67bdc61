#include "matc/material/assets.h"

#include <fmt/format.h>

#include <map>
#include <mutex>

#include "base/generated_file.h"
#include "base/paths.h"
#include "base/reading.h"

namespace matc {
namespace {

/// The user's files, and under `stock:` the embedded ones.
class FilesWithStock final : public FileSystem {
public:
    explicit FilesWithStock(std::shared_ptr<const FileSystem> user) : user_(std::move(user)) {}

    [[nodiscard]] std::optional<std::uint64_t> revision(const std::string& path) const override {
        return holderOf(path).revision(path);
    }
    Checked<std::string> read(const std::string& path, std::size_t maxBytes) const override {
        return holderOf(path).read(path, maxBytes);
    }
    [[nodiscard]] std::vector<std::string> list(const std::string& folder) const override {
        return holderOf(folder).list(folder);
    }
    [[nodiscard]] std::optional<std::string> linkTarget(const std::string& folder) const override {
        return holderOf(folder).linkTarget(folder);
    }

    void addToStock(const std::string& name, std::string text) const {
        const std::scoped_lock lock(adding_);
        if (!revision(name)) stock_.write(name, std::move(text));
    }

private:
    [[nodiscard]] const FileSystem& holderOf(const std::string& path) const {
        if (!isStockPath(path)) return *user_;
        std::call_once(unpacked_, [this] {
            for (const StockFile& file : stockFiles()) {
                stock_.write(joinPath(kStockPrefix, file.path), std::string(file.bytes));
            }
        });
        return stock_;
    }

    std::shared_ptr<const FileSystem> user_;
    mutable std::once_flag unpacked_;
    mutable std::mutex adding_;
    mutable MemoryFiles stock_;
};

AssetsOptions withDefaults(AssetsOptions options) {
    if (!options.files) options.files = diskFiles();
    if (options.roots.empty()) options.roots = {"."};
    for (std::string& root : options.roots) root = resolvePath(*options.files, "", root);
    return options;
}

}  // namespace

struct Assets::State {
    explicit State(AssetsOptions given)
        : options(withDefaults(std::move(given))), files(options.files) {}

    struct Derived {
        std::optional<std::uint64_t> revision;
        std::shared_ptr<const void> value;
    };

    AssetsOptions options;
    FilesWithStock files;
    std::mutex mutex;
    std::map<std::pair<std::type_index, std::string>, Derived> derived;
};

Assets::Assets(AssetsOptions options) : state_(std::make_shared<State>(std::move(options))) {}

const AssetsOptions& Assets::options() const noexcept { return state_->options; }

const FileSystem& Assets::files() const noexcept { return state_->files; }

std::optional<std::string> Assets::find(std::string_view path) const {
    if (path.empty() || path.find('\0') != std::string_view::npos) return std::nullopt;
    if (isStockPath(path) && extensionOf(path).empty()) {
        return find("stock:materials/" + std::string(path.substr(kStockPrefix.size())) +
                    ".material");
    }
    for (const std::string& root : options().roots) {
        if (auto name = findAsSaved(files(), root, path)) return name;
    }
    if (isAbsolutePath(path)) return std::nullopt;
    for (const std::string& root : options().roots) {
        if (auto name = findIgnoringCase(files(), root, path)) return name;
    }
    return std::nullopt;
}

std::string addGeneratedFile(const Assets& assets, std::string_view fileName, std::string text) {
    std::string name =
        fmt::format("{}generated/{:x}/{}", kStockPrefix, std::hash<std::string>()(text), fileName);
    static_cast<const FilesWithStock&>(assets.files()).addToStock(name, std::move(text));
    return name;
}

std::shared_ptr<const void> AssetsAccess::derive(const Assets& assets, std::type_index type,
                                                 const std::string& name, const Maker& make) {
    Assets::State& state = *assets.state_;
    const auto revision = state.files.revision(name);
    auto key = std::pair(type, name);
    {
        const std::scoped_lock lock(state.mutex);
        const auto known = state.derived.find(key);
        if (known != state.derived.end() && known->second.revision == revision) {
            return known->second.value;
        }
    }
    // Unlocked, because a maker reads files and may derive other things.
    auto value = make();
    const std::scoped_lock lock(state.mutex);
    state.derived[std::move(key)] = {revision, value};
    return value;
}

}  // namespace matc
