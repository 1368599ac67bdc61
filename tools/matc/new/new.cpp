#include "new/new.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "base/paths.h"
#include "base/saving.h"
#include "base/text.h"
#include "common/console.h"
#include "common/exit_code.h"
#include "common/game_lines.h"
#include "common/log.h"
#include "material/dialects.h"
#include "port/porter.h"
#include "project/games.h"

namespace matc::tool {
namespace {

/// The name becomes an id, a file's name on every system, and part of a value.
void requireUsableName(const std::string& name) {
    constexpr std::string_view kReserved = "{}:=#;$@\"*?<>|\t";
    if (name.empty() || name.starts_with('.') || trim(name) != name || printable(name) != name ||
        name.find_first_of(kReserved) != std::string::npos || findLookalike(name)) {
        throw ToolError(fmt::format(
            "{} will not do as a name; use letters, digits, spaces, '-' and '_'", quote(name)));
    }
}

bool isTaken(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::exists(std::filesystem::symlink_status(toNativePath(path), ignored));
}

/// Writes all of it or none, and replaces nothing.
void writeDraft(const std::vector<PortedFile>& draft) {
    for (const PortedFile& file : draft) {
        if (!file.isShared && isTaken(file.path)) {
            throw ToolError(
                fmt::format("'{}' exists already, so nothing was written", displayPath(file.path)));
        }
    }
    std::vector<std::string> written;
    std::error_code ignored;  // A folder that cannot be made shows when its file is written.
    try {
        for (const PortedFile& file : draft) {
            if (!isTaken(file.path)) {
                std::filesystem::create_directories(toNativePath(folderOf(file.path)), ignored);
                throwIfFailed(saveFile(file.path, std::nullopt, file.bytes));
                written.push_back(file.path);
            } else if (const auto own = diskFiles()->read(file.path, file.bytes.size());
                       !own || own.value() != file.bytes) {
                logWarning(fmt::format("kept your '{}', which differs from the stock one",
                                       displayPath(file.path)));
            }
        }
    } catch (const ToolError&) {
        for (const std::string& path : written)
            std::filesystem::remove(toNativePath(path), ignored);
        throw;
    }
    for (const std::string& path : written) write(Stream::Out, printable(displayPath(path)) + "\n");
}

/// The text of one material of a stock file, then that of each that it inherits from.
std::string textOfChoice(const Document& document, std::string_view id) {
    const SyntaxTree& tree = document.syntax();
    std::vector<std::string_view> ids;
    std::uint32_t begin = 0;
    for (const NodeIndex node : tree.children(kAbsent)) {
        if (tree.nodes[node].kind != NodeKind::Block) continue;
        const std::uint32_t end = tree.extent(node).end;
        if (id.empty() || id == document.valueOf(node)) {
            const std::string_view parent = document.parentOf(node);
            return fmt::format("{}\n{}", trim(tree.text({begin, end})),
                               parent.empty() ? "" : "\n" + textOfChoice(document, parent));
        }
        ids.push_back(document.valueOf(node));
        begin = end;
    }
    throw ToolError(
        fmt::format("--from: that stock file has no {}; choose {}", quote(id), listOf(ids)));
}

/// What the new material is made of: the stock one that was asked for, or else a starter.
SourcePtr modelFor(const NewOptions& options, Dialect engine, const Assets& assets) {
    if (options.sprite || (options.from.empty() && infoOf(engine).isEngine())) {
        return readSource(assets, fmt::format("stock:shaders/starters/{}.material",
                                              options.sprite ? "sprite" : "mesh"))
            .value();
    }
    std::string_view from = options.from;
    if (from.empty()) from = "lit";
    if (isStockPath(from)) from.remove_prefix(kStockPrefix.size());
    const std::string_view stock = from.substr(0, from.find('#'));
    if (std::ranges::count(stockMaterialNames(), stock) == 0) {
        throw ToolError(fmt::format("--from: there is no stock material {}; choose {}",
                                    quote(stock), listStockMaterials()));
    }
    const DocumentPtr whole = loadDocument(assets, std::string(kStockPrefix).append(stock)).value();
    return std::make_shared<SourceFile>(
        whole->syntax().file->name(),
        textOfChoice(*whole, from.substr(std::min(stock.size() + 1, from.size()))));
}

}  // namespace

std::string listStockMaterials() { return listOf(stockMaterialNames()); }

int runNew(const NewOptions& options) {
    std::string name(fileNameOf(options.name));
    if (extensionOf(name) == ".material") name.resize(name.rfind('.'));
    requireUsableName(name);
    const DraftPlace place = draftPlaceOf(
        joinPath(folderOf(absolutePath(options.name)), name + ".material"), options.project);
    const DialectInfo& engine = infoOf(place.engine);
    const Assets assets;
    Porter porter({.engine = place.engine,
                   .root = engine.shadersBesideMaterial ? place.folder : place.root,
                   .folder = place.folder,
                   .name = name});
    const auto ported = porter.addMaterials(assets, modelFor(options, place.engine, assets));
    if (!ported) {
        throw ToolError(fmt::format("--from: {} cannot draw {}: {}", engine.engine,
                                    quote(options.from), ported.diagnostics().front().message));
    }
    writeDraft(porter.files());
    for (const PortNote& note : ported->notes) logWarning(note.text);
    const std::string shown = displayPath(ported->path);
    logInfo("see it with: matc preview " +
            (shown.find(' ') == std::string::npos ? shown : '"' + shown + '"'));
    if (engine.isEngine() && isLogged(LogLevel::Info)) {
        logInfo("in the game's code:");
        write(Stream::Err, gameLinesOf(ported.value(), {.engine = place.engine, .isNew = true}));
    }
    return kExitOk;
}

}  // namespace matc::tool
