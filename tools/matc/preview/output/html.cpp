#include "preview/output/html.h"

#include <fmt/format.h>
#include <yaml-cpp/binary.h>

#include "base/paths.h"
#include "base/text.h"
#include "common/excerpt.h"
#include "preview/output/page_styles.h"

namespace matc::tool {
namespace {

std::string placeOf(const Span& span) {
    if (!span.file) return {};
    const int line = span.position().line;
    const std::string_view text = trim(span.file->line(line));
    return fmt::format("<p>{}, line {}</p>", asText(fileNameOf(span.file->name())), line) +
           (text.empty() ? "" : "<pre>" + asText(makeExcerpt(text, 0, 0).text) + "</pre>");
}

}  // namespace

std::string asText(std::string_view bytes) {
    std::string escaped;
    for (const char c : printable(bytes)) {
        switch (c) {
            case '&': escaped += "&amp;"; break;
            case '<': escaped += "&lt;"; break;
            case '>': escaped += "&gt;"; break;
            case '"': escaped += "&quot;"; break;
            case '\'': escaped += "&#39;"; break;
            default: escaped += c;
        }
    }
    return escaped;
}

std::string asBase64(std::string_view bytes) {
    return YAML::EncodeBase64(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
}

std::string asPath(std::string_view path) {
    std::string html;
    for (const char c : asText(path)) html += c == '/' ? std::string("/<wbr>") : std::string(1, c);
    return html;
}

std::string listOfDiagnostics(std::span<const Diagnostic> diagnostics) {
    std::string html;
    for (const Diagnostic& diagnostic : diagnostics) {
        html += fmt::format("<details class=\"{0}\"><summary><b>{0}</b> {1}</summary>{2}",
                            toString(diagnostic.severity), asText(diagnostic.message),
                            placeOf(diagnostic.span));
        if (!diagnostic.help.empty()) html += "<p>Help: " + asText(diagnostic.help) + "</p>";
        html += "<p><code>matc explain " + asText(diagnostic.rule) + "</code></p></details>\n";
    }
    return html;
}

std::string folded(std::string_view summary, std::string_view html) {
    return fmt::format("<details><summary>{}</summary>{}</details>\n", summary, html);
}

std::string pageStart(std::string_view title, std::string_view style, std::string_view scripts) {
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'{}{}">
<title>{}</title>
<style>{}{}</style>
</head>
<body>
)",
                       scripts.empty() ? "" : "; script-src ", scripts, asText(title), kPageStyle,
                       style);
}

}  // namespace matc::tool
