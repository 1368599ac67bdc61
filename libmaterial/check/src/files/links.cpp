#include "files/links.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "base/paths.h"
#include "base/report.h"
#include "base/text.h"
#include "files/path_checks.h"
#include "material/material_file.h"
#include "material/values.h"

namespace matc {
namespace {

/// After the first id, an engine tries only the first child, and then that child's own children.
bool engineReaches(const Document& document, BlockIndex block) {
    if (document.id(block).find('/') != std::string_view::npos) return false;
    for (; document.block(block).owner != kRootBlock; block = document.block(block).owner) {
        if (document.children(document.block(block).owner).front() != block) return false;
    }
    return true;
}

/// A material file, indexed for the many links that lead into it.
struct LinkedFile {
    DocumentPtr document;  // Null if it cannot be read.
    Diagnostics errors;
    std::map<std::string_view, BlockIndex> byId;
    std::set<BlockIndex> bases;
};

LinkedFile readLinkedFile(const Assets& assets, const std::string& name) {
    LinkedFile linked;
    const auto source = readSource(assets, name);
    linked.errors = source.diagnostics();
    if (!source) return linked;
    linked.document = Document::parse(source.value());
    for (const BlockIndex block : linked.document->children(kRootBlock)) {
        linked.byId.emplace(linked.document->id(block), block);
        linked.bases.insert(linked.document->block(block).parent);
    }
    return linked;
}

class LinkRules {
public:
    LinkRules(const Assets& assets, Reporter& out)
        : assets_(assets), out_(out), engine_(*engineOf(levelDialect().dialect)) {}

    void checkFile(const LevelLink& link) {
        const Span& span = link.path.span;
        const std::string beside = joinPath(folderOf(span.file->name()), span.text());
        if (!link.mayBeBeside || !assets_.files().revision(beside)) find(span, link.what);
    }

    void checkMaterial(const LevelLink& link) {
        const Span& span = link.path.span;
        if (hasStrayPunctuation(span.text(), true))
            return out_.add(invalidValue(span, span.text(), "a path"));
        const Url url = splitUrl(assets_, span.text());
        const auto name = find(spanOf(span.file, url.path), link.what);
        if (!name) return;

        const auto linked = derivedFromFile<LinkedFile>(
            assets_, *name, [&] { return readLinkedFile(assets_, *name); });
        if (!linked->document) {
            const Diagnostic& cause = linked->errors.front();
            out_.add(rules::kBrokenLink, spanOf(span.file, url.path),
                     fmt::format("{}: {}", quote(url.path), cause.message), cause.help);
        } else if (linked->document->syntax().diagnostics.empty()) {
            // The ids of a file with syntax errors are a guess, and its own check reports those.
            checkTarget(*linked, url, span);
        }
    }

private:
    /// Reports a file that is absent, or misspelt for some systems.
    std::optional<std::string> find(const Span& written, std::string_view what) {
        const Text path{std::string(written.text()), written};
        auto name = assets_.find(path.text);
        if (name) {
            checkPathSpelling(assets_, path, *name, &engine_, out_);
        } else {
            suggestFile(assets_, path,
                        out_.add(rules::kMissingFile, path.span,
                                 fmt::format("cannot find the {} {}", what, quote(path.text))));
        }
        return name;
    }

    void checkTarget(const LinkedFile& linked, const Url& url, const Span& link) {
        const Document& file = *linked.document;
        const auto top = file.children(kRootBlock);
        BlockIndex block = top.empty() ? kAbsent : top.front();
        if (const auto known = linked.byId.find(url.fragment);
            !url.fragment.empty() && known != linked.byId.end()) {
            block = known->second;
        } else if (!url.fragment.empty()) {
            const auto found = file.findPath(kRootBlock, url.fragment, link);
            if (!found) return reportMissingId(file, url, link, found.diagnostics().front());
            block = found.value();
        }
        if (block == kAbsent || file.type(block) != "material") {
            Diagnostic& diagnostic = out_.add(
                rules::kBrokenLink, link,
                block == kAbsent ? quote(url.path) + " holds no material"
                                 : fmt::format("this leads to a {} block, not to a material",
                                               quote(file.type(block))));
            if (block != kAbsent) diagnostic.related.push_back({file.header(block), "it is here"});
            return;
        }
        if (!url.fragment.empty() && !engineReaches(file, block)) {
            out_.add(rules::kUnreachableId, link,
                     fmt::format(
                         "after a '/', {} looks only at the first block, so it finds nothing",
                         engine_.name()),
                     "put the material at the top level of its file, with no '/' in its id")
                .endsGame = true;
        }
        if (linked.bases.contains(block)) checkBase(file, block, link);
    }

    void reportMissingId(const Document& file, const Url& url, const Span& link,
                         const Diagnostic& cause) {
        const Span fragment = spanOf(link.file, url.fragment);
        Diagnostic& diagnostic = out_.add(
            rules::kMissingId, fragment,
            fmt::format("{} has no material {}", quote(url.path), quote(url.fragment)), cause.help);
        std::vector<std::string_view> ids;
        for (const BlockIndex block : file.children(kRootBlock)) ids.push_back(file.id(block));
        suggestNearest(diagnostic, fragment, ids);
    }

    /// A base may leave gaps to its heirs, so only here does it show that one is drawn.
    void checkBase(const Document& file, BlockIndex block, const Span& link) {
        const MaterialEntry entry = readMaterial(assets_, file, block);
        if (entry.gaps.empty()) return;
        out_.add(rules::kBrokenLink, link,
                 fmt::format("{} is a base for other materials, and cannot be drawn by itself",
                             quote(file.header(block).text())),
                 "add '#' and the id of a material that completes it")
            .related.push_back({entry.gaps.front().span, entry.gaps.front().message});
    }

    const Assets& assets_;
    Reporter& out_;
    const Engine& engine_;
};

}  // namespace

void checkLinks(const Assets& assets, const LevelFile& level, Reporter& out) {
    LinkRules rules(assets, out);
    std::set<std::pair<std::string_view, std::uint32_t>> checked;
    for (const LevelLink& link : level.links) {
        const auto& [path, span] = link.path;
        // An alias may be that of another platform's game.config.
        if (span.text() != path || path.starts_with('@')) continue;
        if (!checked.emplace(span.file->name(), span.begin).second) continue;
        link.isMaterial ? rules.checkMaterial(link) : rules.checkFile(link);
    }
}

}  // namespace matc
