#include <fmt/core.h>

#include <algorithm>

#include "check/engine/engine_checks.h"
#include "check/engine/engine_rules.h"
#include "source/text.h"
#include "syntax/edits.h"

namespace matc {
namespace {

constexpr std::string_view kDefineDirective = "#define ";

void reportIgnoredDefines(const Subject& subject, const Text& defines, const Engine& engine,
                          Reporter& out) {
    Diagnostic& diagnostic =
        out.add(rules::kDefinesIgnored, defines.span,
                fmt::format("{} ignores 'defines', because its shaders are compiled with the game",
                            engine.name()),
                "put the '#define' lines in the shader, and remove this key");
    if (const NodeIndex pair = pairAt(subject.tree, defines.span); pair != kAbsent) {
        diagnostic.fix = Fix{.title = "Remove the key", .edits = {removeNode(subject.tree, pair)}};
    }
}

void checkDefineList(const Text& defines, const Engine& engine, Reporter& out) {
    const std::vector<std::string_view> pieces = split(defines.text, ';');
    std::string problem;
    std::string mended;
    for (const std::string_view& written : pieces) {
        std::string_view piece = written;
        if (piece.empty()) {
            const bool isLast = &written == &pieces.back();
            if (isLast ? engine.allowsTrailingSemicolon : engine.allowsEmptyDefine) continue;
            problem = "makes a '#define' without a name of the stray ';'";
            continue;
        }
        if (piece.starts_with(kDefineDirective) && !engine.allowsDefineDirective) {
            problem = "puts '#define' before each piece itself";
            piece = trim(piece.substr(kDefineDirective.size()));
        }
        mended.append(mended.empty() ? "" : ";").append(piece);
    }
    if (problem.empty()) return;
    Diagnostic& diagnostic =
        out.add(rules::kDefinesForm, defines.span,
                fmt::format("{} {}, so the shaders do not compile", engine.name(), problem));
    writeInstead(diagnostic, defines.span, mended);
    if (mended.empty()) diagnostic.help = "remove the ';'";
}

/// `NAME=VALUE` is a compiler's command line; here it makes `=VALUE` the macro's text.
void checkEqualsSigns(const Text& defines, Reporter& out) {
    if (defines.span.text() != defines.text) return;
    for (const std::string_view piece : split(defines.span.text(), ';')) {
        const std::size_t equals = piece.find('=');
        const std::string_view name = trim(piece.substr(0, equals));
        if (equals == std::string_view::npos || !isIdentifier(name)) continue;
        const Span span = spanOf(defines.span.file, piece);
        const std::string_view value = trim(piece.substr(equals + 1));
        writeInstead(
            out.add(rules::kDefinesForm, span,
                    fmt::format("this defines {} as {}: a space parts a name from its value",
                                quote(name), quote(piece.substr(equals)))),
            span, fmt::format("{}{}{}", name, value.empty() ? "" : " ", value));
    }
}

}  // namespace

void checkDefines(const Subject& subject, const Engine* engine, Reporter& out) {
    for (const Settings* level : subject.levels()) {
        if (!level->defines || level->defines->text.empty()) continue;
        if (engine && !engine->readsDefines) {
            reportIgnoredDefines(subject, *level->defines, *engine, out);
            continue;
        }
        checkEqualsSigns(*level->defines, out);
        if (engine) checkDefineList(*level->defines, *engine, out);
    }
}

}  // namespace matc
