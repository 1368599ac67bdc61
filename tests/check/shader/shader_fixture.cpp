#include "shader_fixture.h"

#include <fmt/format.h>

#include "check/shader_checker.h"

namespace matc::test {

std::string materialWith(const std::string& header, const std::string& lines) {
    return fmt::format(
        "material {} {{ technique t {{ pass p {{\n{}\n"
        "vertexShader = a.vert\nfragmentShader = a.frag\n}} }} }}\n",
        header, lines);
}

std::string fragmentUsing(const std::string& declaration, const std::string& expression) {
    return fmt::format("uniform {};\nvoid main() {{ gl_FragColor = vec4({}); }}\n", declaration,
                       expression);
}

Diagnostics checkShaders(ShaderCase given) {
    given.files.emplace("a.vert", given.vertex);
    given.files.emplace("a.frag", given.fragment);
    given.files.emplace("m.material", materialWith("m", given.pass));
    const Assets assets = assetsOf(given.files, {.dialect = given.dialect});
    const MaterialFile file = readMaterialFile(assets, loadDocument(assets, "m.material").value());
    EXPECT_EQ(describe(file.diagnostics), "");

    const Supplied supplied = given.options.supplied ? given.options.supplied("", "") : Supplied{};
    std::vector<MaterialContext> materials;
    materials.reserve(file.materials.size());
    for (const MaterialEntry& entry : file.materials) {
        materials.push_back({assets, given.options, file, entry, supplied,
                             given.inEngine ? given.dialect : Dialect::Native});
    }
    Diagnostics found;
    ShaderChecker{}.check(materials, found);
    sortAndMerge(found);
    std::erase_if(found, [&](const Diagnostic& diagnostic) {
        return diagnostic.severity == Severity::Note && !given.withNotes;
    });
    return found;
}

std::string placesOf(const Diagnostics& diagnostics) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) {
        text += fmt::format("{}{} {}:{}", text.empty() ? "" : ", ", diagnostic.rule,
                            diagnostic.span.file->name(), diagnostic.span.position().line);
    }
    return text;
}

}  // namespace matc::test
