#include "instance_tables.h"

#include <fmt/format.h>

#include <bit>

namespace matc::glsl {
namespace {

std::string rowWord(int word, RowTexels& read) {
    read.insert(word / 4);
    return fmt::format("matc_row{}.{}", word / 4, "xyzw"[word % 4]);
}

/// A constructor makes an int of a word with the same bits, and a bool of 0 or 1.
std::string rowElement(UniformType type, int firstWord, RowTexels& read) {
    type.arraySize = 0;
    std::string text = toString(type) + "(";
    for (int i = 0; i < type.components(); ++i) {
        const std::string word = rowWord(firstWord + i, read);
        text += i > 0 ? ", " : "";
        text += type.base == BaseType::Float ? fmt::format("uintBitsToFloat({})", word) : word;
    }
    return text + ")";
}

std::string tableFetch(std::string_view table, std::string_view texel) {
    return fmt::format("texelFetch({0}, ivec2(({1}) & {2}, ({1}) >> {3}), 0)", table, texel,
                       kTableWidth - 1, std::countr_zero(unsigned{kTableWidth}));
}

}  // namespace

std::string_view rootOf(const RowValue& value) {
    return std::string_view{value.name}.substr(0, value.name.find_first_of("[."));
}

std::string assignFromRow(std::string_view root, const RowValue& value, RowTexels& read) {
    const std::string_view field = std::string_view{value.name}.substr(rootOf(value).size());
    std::string text =
        fmt::format("if ({} != {:#x}u) {{\n", rowWord(value.firstWord, read), kAbsentWord);
    for (int i = 0; i < value.elements; ++i) {
        const std::string index =
            value.type.arraySize > 0 ? fmt::format("[{}]", value.firstElement + i) : "";
        text += fmt::format(
            "{}{}{} = {};\n", root, field, index,
            rowElement(value.type, value.firstWord + i * value.type.components(), read));
    }
    return text + "}\n";
}

std::string paletteReader(int rows) {
    return fmt::format(
        "uniform usampler2D {0};\n"
        "vec4 {1}(int row) {{\nint at = gl_InstanceID * {2} + clamp(row, 0, {2} - 1);\n"
        "return uintBitsToFloat({3});\n}}\n"
        "vec4 {1}(uint row) {{ return {1}(int(row)); }}\n",
        kInstanceRows, kPaletteReader, rows, tableFetch(kInstanceRows, "at"));
}

void readTables(const Instancing& instancing, const RowTexels& inVertex,
                const RowTexels& inFragment, Wrapper& vertex, Wrapper& fragment) {
    RowTexels texels = inVertex;
    texels.insert(inFragment.begin(), inFragment.end());
    if (texels.empty() && instancing.textures == 1) return;

    vertex.declarations +=
        fmt::format("uniform usampler2D {};\nuniform int {};\n", kInstanceTags, kFirstTag);
    std::string reading =
        fmt::format("int matc_instance = {} + {};\nint matc_tag = int({}.x);\n", kFirstTag,
                    instancing.meshes ? "gl_InstanceID" : "(gl_VertexID >> 2)",
                    tableFetch(kInstanceTags, "matc_instance"));
    if (instancing.textures > 1) {
        vertex.prologue += fmt::format("flat out int {};\n", kInstanceUnit);
        fragment.prologue += fmt::format("flat in int {};\n", kInstanceUnit);
        reading += fmt::format("{} = matc_tag & {};\n", kInstanceUnit, (1 << kUnitBits) - 1);
    }
    if (!texels.empty()) {
        vertex.declarations += fmt::format("uniform usampler2D {};\n", kInstanceRows);
        reading +=
            fmt::format("int matc_row = (matc_tag >> {}) * {};\n", kUnitBits, instancing.rowTexels);
    }
    for (const int texel : texels) {
        const bool isHandedOn = inFragment.contains(texel);
        vertex.declarations +=
            fmt::format("{}uvec4 matc_row{};\n", isHandedOn ? "flat out " : "", texel);
        if (isHandedOn) fragment.declarations += fmt::format("flat in uvec4 matc_row{};\n", texel);
        reading += fmt::format("matc_row{} = {};\n", texel,
                               tableFetch(kInstanceRows, fmt::format("matc_row + {}", texel)));
    }
    vertex.statements.insert(0, reading);
}

}  // namespace matc::glsl
