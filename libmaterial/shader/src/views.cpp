#include "shader/views.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "shader/interface.h"
#include "shader/stage.h"

namespace matc::glsl {
namespace {

/// A number or a vector that a stage puts out.
struct Viewable {
    std::string name;
    std::string expression;
    int rows = 4;
    bool isFlat = false;

    [[nodiscard]] std::string asVec4() const {
        constexpr std::array<std::string_view, 4> kForms{
            "vec4(vec3({}), 1.0)", "vec4({}, 0.0, 1.0)", "vec4({}, 1.0)", "vec4({})"};
        return fmt::format(fmt::runtime(kForms.at(rows - 1)), expression);
    }
};

void addViewables(const Global& global, const std::string& owner,
                  std::span<const Declaration> declared, std::vector<Viewable>& out) {
    const UniformType type = typeNamed(textAt(global.type, 0));
    if (type.base == BaseType::Other) return;
    for (const TokenView declarator : global.declarators) {
        const std::string_view written = textAt(declarator, 0);
        const std::string name = userNameOf(written);
        if (written.starts_with("gl_")) continue;
        const bool isArray = mentions(declarator, "[") || mentions(global.type, "[");
        const auto known = std::ranges::find(declared, name, &Declaration::name);
        const int elements =
            known != declared.end() && known->hasKnownSize ? known->type.elements() : 1;
        for (int at = 0; at < elements * type.columns; ++at) {
            std::string index = isArray ? fmt::format("[{}]", at / type.columns) : "";
            if (type.columns > 1) index += fmt::format("[{}]", at % type.columns);
            out.push_back({name + index, fmt::format("{}{}{}", owner, written, index), type.rows,
                           global.has("flat")});
        }
    }
}

/// Of an array that is not among `declared`, only the first element.
std::vector<Viewable> viewablesOf(const StageSource& source,
                                  std::span<const Declaration> declared) {
    std::vector<Viewable> found;
    for (const Global& global : readGlobals(source.stage->code)) {
        if (!global.has("out")) continue;
        if (global.kind == Global::Kind::Variables) addViewables(global, "", declared, found);
        if (global.kind != Global::Kind::Block) continue;
        std::string owner;
        if (!global.declarators.empty()) {
            const TokenView instance = global.declarators.front();
            owner = fmt::format("{}{}.", textAt(instance, 0), instance.size() > 1 ? "[0]" : "");
        }
        for (const Global& member : readGlobals(global.body))
            addViewables(member, owner, declared, found);
    }
    return found;
}

std::vector<Viewable> vertexViewables(const ProgramSource& program) {
    return viewablesOf(program.vertex,
                       describeProgram(program.vertex, program.fragment).vertex.outputs);
}

/// The stage's own `main` gets the name `renamed`.
StageSource withNewMain(const StageSource& source, std::string_view declarations,
                        std::string_view body, std::string_view renamed = "matc_viewed_main") {
    PreprocessedStage stage = *source.stage;
    for (Token& token : stage.code) {
        if (token.text == "main") token.text = renamed;
    }
    appendTokens(stage.code, stage.store.inject(
                                 fmt::format("{}\nvoid main() {{\n{}\n}}\n", declarations, body)));
    return print(std::move(stage));
}

/// What makes the view of `matc_seen`, in its place.
std::string statementsOfView(ShaderView::Kind kind) {
    using enum ShaderView::Kind;
    switch (kind) {
        case Faults:
            return "if (any(isnan(matc_seen.rgb))) matc_seen = vec4(1.0, 0.0, 1.0, 1.0);\n"
                   "else if (any(isinf(matc_seen.rgb))) matc_seen = vec4(0.0, 1.0, 1.0, 1.0);";
        case Alpha: return "matc_seen = matc_seen.aaaa;";
        case Constant:
        case Solid: return fmt::format("matc_seen = {};", kViewValue);
        case Bits:
            return fmt::format(
                "uvec3 matc_bits = uvec3(floatBitsToUint(matc_seen[int({}.x)]));\n"
                "matc_bits = (matc_bits >> uvec3(24u, 16u, 8u)) & uvec3(255u);\n"
                "matc_seen = vec4(vec3(matc_bits) / 255.0, 1.0);",
                kViewValue);
        case Color: break;
    }
    return {};
}

}  // namespace
}  // namespace matc::glsl

namespace matc {

ProgramSource viewProgram(const ProgramSource& program, const ShaderView& view) {
    using namespace glsl;
    ProgramSource viewed = program;
    std::string declarations = fmt::format("uniform vec4 {};", kViewValue);
    std::vector<Viewable> colors = viewablesOf(program.fragment, {});
    std::string seen = colors.empty() ? "vec4(0.0)" : colors.front().asVec4();
    if (colors.empty()) {
        colors.push_back({"", "matc_viewedColor"});
        declarations += "\nout vec4 matc_viewedColor;";
    }
    if (!view.varying.empty()) {
        const std::vector<Viewable> varyings = vertexViewables(program);
        const auto wanted = std::ranges::find(varyings, view.varying, &Viewable::name);
        seen =
            "vec4(vec3(0.15 + 0.1 * step(6.0, mod(gl_FragCoord.x + gl_FragCoord.y, 12.0))), 1.0)";
        if (wanted != varyings.end()) {
            // A varying of its own, since the fragment stage need not take the one that is wanted.
            const std::string_view flat = wanted->isFlat ? "flat " : "";
            viewed.vertex = withNewMain(
                program.vertex, fmt::format("{}out vec4 matc_varying;", flat),
                fmt::format("matc_viewed_main();\nmatc_varying = {};", wanted->asVec4()));
            declarations += fmt::format("\n{}in vec4 matc_varying;", flat);
            seen = "matc_varying";
        }
    }
    const Viewable& color = colors.front();
    viewed.fragment =
        withNewMain(program.fragment, declarations,
                    fmt::format("{}\nvec4 matc_seen = {};\n{}\n{} = matc_seen.{};",
                                view.kind == ShaderView::Kind::Solid ? "" : "matc_viewed_main();",
                                seen, statementsOfView(view.kind), color.expression,
                                std::string_view("rgba").substr(0, color.rows)));
    return viewed;
}

ProgramSource confineProgram(const ProgramSource& program, const Confinement& confinement) {
    using namespace glsl;
    // The discard comes last, so that the shader's derivatives stay defined.
    std::string body = "matc_confined_main();";
    std::string declarations;
    if (confinement.clipped) {
        declarations =
            fmt::format("uniform sampler2D {};\nuniform highp ivec3 {};", kClipMask, kClipPlace);
        body += fmt::format(
            "\nif ((texelFetch({0}, ivec2(gl_FragCoord.xy) - {1}.xy, 0).a > 0.5) == ({1}.z != 0)) "
            "discard;",
            kClipMask, kClipPlace);
    }
    const std::vector<Viewable> colors = viewablesOf(program.fragment, {});
    if (confinement.opaque && !colors.empty() && colors.front().rows == 4)
        body += fmt::format("\n{}.a = 1.0;", colors.front().expression);
    ProgramSource confined = program;
    confined.fragment = withNewMain(program.fragment, declarations, body, "matc_confined_main");
    return confined;
}

std::vector<std::string> viewableVaryings(const ProgramSource& program) {
    std::vector<glsl::Viewable> varyings = glsl::vertexViewables(program);
    std::vector<std::string> names;
    names.reserve(varyings.size());
    for (glsl::Viewable& varying : varyings) names.push_back(std::move(varying.name));
    return names;
}

}  // namespace matc
