#include "common/diagnostic_json.h"

#include <nlohmann/json.hpp>

#include "common/files.h"

namespace matc::tool {
namespace {

using nlohmann::ordered_json;

ordered_json withPlace(ordered_json object, const Span& span) {
    const Position begin = span.file ? span.file->position(span.begin) : Position{};
    const Position end = span.file ? span.file->position(span.end) : Position{};
    object["file"] = span.file ? displayPath(span.file->name()) : "";
    object["line"] = begin.line;
    object["column"] = begin.column;
    object["endLine"] = end.line;
    object["endColumn"] = end.column;
    return object;
}

}  // namespace

ordered_json toJson(const Diagnostic& diagnostic) {
    ordered_json json = withPlace(
        {{"rule", diagnostic.rule}, {"severity", toString(diagnostic.severity)}}, diagnostic.span);
    json["message"] = diagnostic.message;
    if (!diagnostic.help.empty()) json["help"] = diagnostic.help;
    for (const RelatedPlace& place : diagnostic.related) {
        json["related"].push_back(withPlace({{"message", place.message}}, place.span));
    }
    if (const auto& fix = diagnostic.fix) {
        json["fix"] = {
            {"title", fix->title}, {"safe", fix->safe}, {"edits", ordered_json::array()}};
        for (const Edit& edit : fix->edits) {
            json["fix"]["edits"].push_back(
                withPlace({{"replacement", edit.replacement}}, edit.span));
        }
    }
    return json;
}

std::string dumpJson(const ordered_json& json) {
    return json.dump(2, ' ', false, ordered_json::error_handler_t::replace) + "\n";
}

}  // namespace matc::tool
