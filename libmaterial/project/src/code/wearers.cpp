#include "code/wearers.h"

namespace matc::code {
namespace {

/// The only argument of a method that the function around `call` calls on the same variable.
CodeValue givenBeside(const Call& call, std::string_view method, Evaluator& evaluator) {
    const Outline& file = *call.file;
    const auto calls = file.calls.find(method);
    if (calls == file.calls.end() || call.qualifier().empty()) return {};
    for (const Call& other : calls->second) {
        if (file.functionAt[other.at] == file.functionAt[call.at] &&
            other.qualifier() == call.qualifier() && other.arguments().size() == 1) {
            return evaluator.only(file, other.arguments().front());
        }
    }
    return {};
}

}  // namespace

Values instancesOf(const Call& call, Evaluator& evaluator) {
    const Outline& file = *call.file;
    const std::string_view owner = file.ownerAt(call.at);
    const auto calls = file.calls.find("create");
    Values objects;
    if (file.isForeignMember(call.at) || owner.empty() || calls == file.calls.end()) return objects;
    for (const Call& making : calls->second) {
        if (making.qualifier() != owner || making.arguments().empty()) continue;
        const CodeValue path = evaluator.only(file, making.arguments().front());
        objects.push_back({.kind = CodeValue::Kind::Object, .text = path.text, .parts = Values(2)});
    }
    return objects;
}

std::optional<CodeWearer> wearerOf(const Call& call, const CodeValue& object, Evaluator& evaluator,
                                   const LoadPaths& paths) {
    if (!object.is(CodeValue::Kind::Object) || object.isGuess) return std::nullopt;
    const auto file = paths.findResource(object.text);
    if (!file) return std::nullopt;
    CodeWearer wearer{.file = *file,
                      .node = object.parts[0].text,
                      .call = spanOf(call.file->source, call.name())};
    const CodeValue texture = givenBeside(call, "setTexture", evaluator);
    wearer.image =
        paths.findResource((texture.is(CodeValue::Kind::Text) ? texture : object.parts[1]).text)
            .value_or("");
    wearer.degrees = givenBeside(call, "setRotation3D", evaluator).numbers();
    if (const std::vector<Range> arguments = call.arguments(); arguments.size() > 1) {
        const std::vector<double> last = evaluator.only(*call.file, arguments.back()).numbers();
        constexpr double kMostParts = 1e6;
        if (last.size() == 1 && last[0] >= 0 && last[0] < kMostParts)
            wearer.part = static_cast<std::size_t>(last[0]);
    }
    return wearer;
}

}  // namespace matc::code
