#include "window/editing/lineage.h"

#include <algorithm>
#include <set>

namespace matc::tool {

std::vector<Range> lineageOf(const Document& document, BlockIndex material) {
    std::vector<Range> texts;
    std::set<BlockIndex> seen;
    for (BlockIndex block = material; block != kAbsent && seen.insert(block).second;
         block = document.block(block).parent) {
        texts.push_back(document.syntax().extent(document.block(block).node));
    }
    return texts;
}

void dropThoseOfOthers(Diagnostics& found, const Document& document, BlockIndex material) {
    const SyntaxTree& tree = document.syntax();
    const std::vector<Range> own = lineageOf(document, material);
    std::vector<Range> all;
    for (const BlockIndex block : document.children(kRootBlock))
        all.push_back(tree.extent(document.block(block).node));

    const auto touches = [&](const Diagnostic& diagnostic, const std::vector<Range>& texts) {
        const auto isWithin = [&](const Span& span) {
            return span.file && span.file->name() == tree.file->name() &&
                   std::ranges::any_of(texts, [&](Range text) {
                       return span.begin >= text.begin && span.begin < text.end;
                   });
        };
        return isWithin(diagnostic.span) ||
               std::ranges::any_of(diagnostic.related, isWithin, &RelatedPlace::span);
    };
    std::erase_if(found, [&](const Diagnostic& diagnostic) {
        return !touches(diagnostic, own) && touches(diagnostic, all);
    });
}

}  // namespace matc::tool
