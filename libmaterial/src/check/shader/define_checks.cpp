#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "check/shader/program_checks.h"
#include "check/shader/shader_rules.h"
#include "glsl/lexer.h"
#include "source/text.h"

namespace matc::shader {
namespace {

/// Suggestions take time, and a real pass has a handful of defines.
constexpr std::size_t kMostDefinesChecked = 256;

/// `FOG, RIM` defines FOG as `, RIM`.
void checkSeparator(const ShadedPass& pass, glsl::TokenView define, Diagnostics& found) {
    const bool hasComma = glsl::textAt(define, 1) == "," || glsl::textAt(define, 2) == ",";
    const std::size_t comma = glsl::textAt(define, 1) == "," ? 1 : 2;
    if (!hasComma || comma + 1 >= define.size() || !define[comma + 1].isName()) return;
    const Span span = spanOf(pass.variant->recipe().defines.span.file, define[comma].text);
    Diagnostic mistake =
        makeDiagnostic(rules::kUnknownDefine, span,
                       fmt::format("{} is not defined: after a comma it is part of the value of {}",
                                   quote(define[comma + 1].text), quote(define[0].text)),
                       "separate defines with ';'");
    mistake.fix = Fix{.title = "Write ';'", .edits = {{span, ";"}}};
    const auto consequence = std::ranges::find_if(found, [&](const Diagnostic& error) {
        return error.span.file == span.file && error.span.begin == span.begin;
    });
    if (consequence == found.end()) {
        found.push_back(std::move(mistake));
    } else {
        consequence->help = mistake.help;
        consequence->fix = mistake.fix;
    }
}

void checkSpelling(const ShadedPass& pass, std::string_view name,
                   std::span<const std::string_view> candidates, Diagnostics& found) {
    const Span span = spanOf(pass.variant->recipe().defines.span.file, name);
    Diagnostic mistake =
        makeDiagnostic(rules::kUnknownDefine, span,
                       fmt::format("the shaders never use the define {}", quote(name)));
    if (!suggestNearest(mistake, span, candidates)) return;
    const std::string meant = mistake.fix->edits.front().replacement;
    std::erase_if(found, [&](const Diagnostic& error) {
        if (error.span.text() != meant) return false;
        if (error.severity == Severity::Error && mistake.related.empty()) {
            mistake.rule = error.rule;
            mistake.severity = error.severity;
            mistake.related.push_back({error.span, error.message});
        }
        return true;
    });
    found.push_back(std::move(mistake));
}

}  // namespace

void checkDefines(const ShadedPass& pass, Diagnostics& found) {
    const std::string_view list = pass.variant->recipe().defines.span.text();
    std::vector<glsl::Tokens> defines;
    std::multiset<std::string_view> written;
    for (const std::string_view piece : glsl::splitDefines(list)) {
        if (defines.size() == kMostDefinesChecked) break;
        for (const glsl::Token& token : defines.emplace_back(glsl::Lexer{piece}.rest())) {
            written.insert(token.text);
        }
    }
    for (const glsl::Tokens& define : defines) {
        if (define.empty() || !define[0].isName()) continue;
        checkSeparator(pass, define, found);
        const std::string_view name = define[0].text;
        if (pass.variant->mentions(name) || written.count(name) > 1) continue;
        std::vector<std::string_view> candidates;
        for (const auto& outline : pass.variant->outlines()) {
            std::ranges::copy_if(outline->macroNames, std::back_inserter(candidates),
                                 [&](std::string_view macro) { return !written.contains(macro); });
        }
        checkSpelling(pass, name, candidates, found);
    }
}

}  // namespace matc::shader
