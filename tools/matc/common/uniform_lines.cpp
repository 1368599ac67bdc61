#include "common/uniform_lines.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>
#include <vector>

#include "base/paths.h"
#include "base/text.h"
#include "material/dialects.h"

namespace matc::tool {
namespace {

/// How one engine's calls are spelt in one language. The patterns take the uniform's {name}, a
/// {variable} called after it, its {numbers} (also as {elements} in braces, or as {fields}), the
/// {size} of a vector, the {count} of elements and their scalar {type}. An empty one is a call that
/// the engine lacks.
struct CallSpelling {
    Dialect engine;
    std::string_view extension;  ///< Of the language's files; empty for C++.
    std::string_view integer;
    std::string_view scalar;
    std::string_view vector;
    std::string_view matrix{};  ///< Of 4 by 4, column by column.
    std::string_view scalars{};
    std::string_view vectors{};
    std::string_view other{};
};

constexpr CallSpelling backendCalls(Dialect engine) {
    constexpr std::string_view kBytes =
        "const {type} {variable}[] = {{{numbers}}};\n"
        "state->setUniform(state->getUniformLocation(\"{name}\"), {variable}, sizeof({variable}));";
    return {engine, "", kBytes, kBytes, kBytes, kBytes, kBytes, kBytes, kBytes};
}

constexpr CallSpelling backendLuaCalls(Dialect engine) {
    constexpr std::string_view kFloats =
        "state:setUniform(\"{name}\", cc.bytearray.from_floatv({{{numbers}}}))";
    return {engine,
            ".lua",
            "state:setUniform(\"{name}\", cc.bytearray.from_int({numbers}))",
            "state:setUniform(\"{name}\", cc.bytearray.from_float({numbers}))",
            "state:setUniform(\"{name}\", cc.bytearray.from_vec{size}({{{fields}}}))",
            kFloats,
            kFloats,
            kFloats};
}

constexpr std::string_view kNativeNumbers =
    "const float {variable}[] = {{{numbers}}};\n"
    "node.setUniform(\"{name}\", std::span<const float>({variable}));";

// cocos2d-x 3 and GamePlay3D keep the pointer to an array, so it is static.
constexpr auto kCallSpellings = std::to_array<CallSpelling>({
    {Dialect::Cocos3, "", "state->setUniformInt(\"{name}\", {numbers});",
     "state->setUniformFloat(\"{name}\", {numbers});",
     "state->setUniformVec{size}(\"{name}\", Vec{size}({numbers}));",
     "const float {variable}[] = {{{numbers}}};\n"
     "state->setUniformMat4(\"{name}\", Mat4({variable}));",
     "static const float {variable}[] = {{{numbers}}};\n"
     "state->setUniformFloatv(\"{name}\", {count}, {variable});",
     "static const Vec{size} {variable}[] = {{{elements}}};\n"
     "state->setUniformVec{size}v(\"{name}\", {count}, {variable});"},
    {Dialect::Cocos3, ".lua", "state:setUniformInt(\"{name}\", {numbers})",
     "state:setUniformFloat(\"{name}\", {numbers})",
     "state:setUniformVec{size}(\"{name}\", {{{fields}}})",
     "state:setUniformMat4(\"{name}\", {{{numbers}}})"},
    {Dialect::Cocos3, ".js", "state.setUniformInt(\"{name}\", {numbers});",
     "state.setUniformFloat(\"{name}\", {numbers});",
     "state.setUniformVec{size}(\"{name}\", {{{fields}}});",
     "state.setUniformMat4(\"{name}\", [{numbers}]);"},
    backendCalls(Dialect::Cocos4),
    backendLuaCalls(Dialect::Cocos4),
    backendCalls(Dialect::Axmol),
    backendLuaCalls(Dialect::Axmol),
    {Dialect::GamePlay, "", "material->getParameter(\"{name}\")->setInt({numbers});",
     "material->getParameter(\"{name}\")->setFloat({numbers});",
     "material->getParameter(\"{name}\")->setVector{size}(Vector{size}({numbers}));",
     "const float {variable}[] = {{{numbers}}};\n"
     "material->getParameter(\"{name}\")->setMatrix(Matrix({variable}));",
     "static const float {variable}[] = {{{numbers}}};\n"
     "material->getParameter(\"{name}\")->setFloatArray({variable}, {count});",
     "static const Vector{size} {variable}[] = {{{elements}}};\n"
     "material->getParameter(\"{name}\")->setVector{size}Array({variable}, {count});"},
    {Dialect::GamePlay, ".lua", "material:getParameter(\"{name}\"):setInt({numbers})",
     "material:getParameter(\"{name}\"):setFloat({numbers})",
     "material:getParameter(\"{name}\"):setVector{size}(Vector{size}.new({numbers}))"},
    {Dialect::Native, "", "node.setUniform(\"{name}\", {numbers});",
     "node.setUniform(\"{name}\", {numbers});",
     "node.setUniform(\"{name}\", glm::vec{size}({numbers}));", kNativeNumbers, kNativeNumbers,
     kNativeNumbers, kNativeNumbers},
});

const CallSpelling& findCallSpelling(Dialect engine, std::string_view extension) {
    const auto found = std::ranges::find_if(kCallSpellings, [&](const CallSpelling& calls) {
        return calls.engine == engine && calls.extension == extension;
    });
    return found != kCallSpellings.end() ? *found : findCallSpelling(engine, "");
}

std::string_view callFor(const UniformType& type, const CallSpelling& calls) {
    const bool isFloat = type.base == BaseType::Float;
    if (type.arraySize > 0) {
        if (!isFloat || type.columns > 1) return calls.other;
        return type.rows == 1 ? calls.scalars : calls.vectors;
    }
    if (type.columns > 1) return type.components() == 16 ? calls.matrix : calls.other;
    if (type.rows == 1) return isFloat ? calls.scalar : calls.integer;
    return isFloat ? calls.vector : calls.other;
}

std::string literalOf(double number, const UniformType& type, bool isCpp) {
    std::string text = fmt::format("{}", static_cast<float>(number));
    if (!isCpp || type.base != BaseType::Float) return text;
    return text + (text.find_first_of(".e") == std::string::npos ? ".0f" : "f");
}

std::string callSetting(const std::string& name, const UniformType& type,
                        std::span<const std::string> terms, const CallSpelling& calls) {
    const std::string_view pattern = callFor(type, calls);
    if (pattern.empty()) {
        return fmt::format("{} {}: no call is known for a {} in this language",
                           calls.extension == ".lua" ? "--" : "//", name, toString(type));
    }
    // In a std140 block, each element of an array and each column has the room of a vec4.
    const bool isPadded = infoOf(calls.engine).language == ShaderLanguage::Es310 &&
                          (type.arraySize > 0 || type.columns > 1);
    std::vector<std::string> numbers;
    std::vector<std::string> elements;
    std::vector<std::string> fields;
    for (std::size_t at = 0; at < terms.size(); ++at) {
        const std::size_t row = at % type.rows;
        numbers.push_back(terms[at]);
        fields.push_back(fmt::format("{}{} {}", "xyzw"[row], calls.extension == ".js" ? ":" : " =",
                                     numbers.back()));
        if (static_cast<int>(row) + 1 < type.rows) continue;
        elements.push_back(
            fmt::format("{{{}}}", fmt::join(std::span(numbers).last(row + 1), ", ")));
        if (isPadded) numbers.resize(numbers.size() + 3 - row, "0");
    }
    std::string variable = name;
    std::ranges::replace_if(variable, [](char c) { return !isWordCharacter(c); }, '_');
    const auto joined = [](const auto& parts) { return fmt::to_string(fmt::join(parts, ", ")); };
    return fmt::format(fmt::runtime(pattern), fmt::arg("name", name),
                       fmt::arg("variable", variable), fmt::arg("numbers", joined(numbers)),
                       fmt::arg("elements", joined(elements)), fmt::arg("fields", joined(fields)),
                       fmt::arg("size", type.rows), fmt::arg("count", elements.size()),
                       fmt::arg("type", type.base == BaseType::Float ? "float" : "int"));
}

}  // namespace

std::string uniformLine(const std::string& name, const UniformType& type,
                        std::span<const std::string> terms, Dialect engine,
                        std::string_view codeFile) {
    return callSetting(name, type, terms, findCallSpelling(engine, extensionOf(codeFile))) + "\n";
}

std::string uniformLine(const std::string& name, const UniformType& type,
                        std::span<const double> numbers, Dialect engine,
                        std::string_view codeFile) {
    const bool isCpp = findCallSpelling(engine, extensionOf(codeFile)).extension.empty();
    std::vector<std::string> terms;
    terms.reserve(numbers.size());
    for (const double number : numbers) terms.push_back(literalOf(number, type, isCpp));
    return uniformLine(name, type, terms, engine, codeFile);
}

std::string uniformLines(std::span<const ShaderInput> inputs, Dialect engine,
                         std::string_view codeFile) {
    std::set<std::string> done;
    std::string lines;
    for (const ShaderInput& input : inputs) {
        const bool isGames =
            input.source == InputSource::StandIn || input.source == InputSource::Override;
        if (isGames && !input.numbers.empty() && done.insert(input.name).second)
            lines += uniformLine(input.name, input.type, input.numbers, engine, codeFile);
    }
    return lines;
}

}  // namespace matc::tool
