// Axmol's GLSL: `#version 310 es`, with a location or a binding for everything.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <iterator>
#include <utility>

#include "base/text.h"
#include "material/counterparts.h"
#include "material/values.h"
#include "shader/modern_glsl.h"
#include "steps.h"

namespace matc::port {
namespace {

using glsl::Global;
using glsl::textAt;

/// By value, which kAxmolMacros gives them.
constexpr auto kLocationNames = std::to_array<std::string_view>(
    {"POSITION", "NORMAL", "TEXCOORD0", "TEXCOORD1", "TEXCOORD2", "TEXCOORD3", "TEXCOORD4",
     "TEXCOORD5", "TEXCOORD6", "TEXCOORD7", "COLOR0", "COLOR1", "COLOR2", "COLOR3"});
constexpr int kNormalLocation = 1;
constexpr int kFirstTexCoordLocation = 2;
constexpr int kFirstColorLocation = 10;
constexpr int kLocationCount = 16;

/// By AttributeSlot, as Axmol's own shaders have them.
constexpr std::array kAttributeLocations{0, 10, 2, 3, 4, 5, 1, 12, 11, 8, 9, 6, 7, 8, 9};

std::string locationText(int location) {
    const auto index = static_cast<std::size_t>(location);
    return fmt::format("location = {}", index < kLocationNames.size()
                                            ? std::string(kLocationNames[index])
                                            : std::to_string(location));
}

/// Where Axmol's own shaders would have a varying of that name.
std::optional<int> customaryLocationOf(std::string_view name) {
    const std::string lower = toLower(name);
    const auto has = [&](const char* part) { return lower.find(part) != std::string::npos; };
    if (has("col")) return kFirstColorLocation;
    if (has("tex") || has("uv")) return kFirstTexCoordLocation;
    if (has("normal")) return kNormalLocation;
    return has("pos") ? std::optional(0) : std::nullopt;
}

class LocationPlanner {
public:
    /// False, with nothing done, if some of the room is taken.
    bool place(const std::string& name, int first, int size) {
        if (placed_.contains(name)) return true;
        const auto next = taken_.lower_bound(first);
        if (next != taken_.end() && *next < first + size) return false;
        for (int at = first; at < first + size; ++at) taken_.insert(at);
        placed_[name] = first;
        return true;
    }

    void placeAnywhere(const std::string& name, int size) {
        for (int first = kFirstTexCoordLocation; first + size <= kLocationCount; ++first) {
            if (place(name, first, size)) return;
        }
        for (int first = 0; !place(name, first, size);) ++first;
    }

    [[nodiscard]] const Locations& placed() const { return placed_; }

private:
    std::set<int> taken_;
    Locations placed_;
};

std::vector<Global> declaredAs(const ShaderText& shader, std::string_view legacy,
                               std::string_view modern) {
    std::vector<Global> all = shader.declarations(legacy);
    std::ranges::move(shader.declarations(modern), std::back_inserter(all));
    return all;
}

std::vector<std::string> namesIn(const std::vector<Global>& globals) {
    std::vector<std::string> names;
    for (const Global& global : globals) {
        for (const TokenView declarator : global.declarators)
            names.emplace_back(declarator[0].text);
    }
    return names;
}

/// Gives each name a declaration of its own with a `layout`, and another word for `storage`.
void addLayouts(ShaderText& shader, const Global& global, std::string_view storage,
                const std::function<std::string(std::string_view name)>& layoutOf) {
    std::string qualifiers;
    for (std::size_t at = 0; at < global.qualifiers.size(); ++at) {
        const std::string_view word = global.qualifiers[at].text;
        if (word == "layout") {
            at = glsl::skipBrackets(global.qualifiers, at + 1) - 1;
        } else if (word != "invariant" || storage != "in") {
            qualifiers +=
                fmt::format("{} ", word == "attribute" || word == "varying" ? storage : word);
        }
    }
    const auto head = [&](TokenView declarator) {
        return fmt::format("layout({}) {}", layoutOf(declarator[0].text), qualifiers);
    };
    const std::vector<TokenView>& names = global.declarators;
    const std::uint32_t begin = rangeOf(global.tokens).begin;
    shader.replace({begin, rangeOf(global.type).begin}, head(names[0]));
    for (std::size_t at = 1; at < names.size(); ++at) {
        shader.replace({rangeOf(names[at - 1]).end, rangeOf(names[at]).begin},
                       fmt::format(";\n{}{}{} ", shader.indentationAt(begin), head(names[at]),
                                   shader.text(rangeOf(global.type))));
    }
}

void locateAttributes(ShaderText& shader, const DialectInfo& to) {
    const std::vector<Global> attributes = declaredAs(shader, "attribute", "in");
    LocationPlanner planner;
    for (const std::string& name : namesIn(attributes)) {
        if (const auto slot = findAttribute(to.dialect, name))
            planner.place(name, kAttributeLocations.at(static_cast<std::size_t>(*slot)), 1);
    }
    for (const Global& global : attributes) {
        addLayouts(shader, global, "in", [&](std::string_view name) {
            planner.placeAnywhere(std::string(name), typeNamed(global.type[0].text).columns);
            return locationText(planner.placed().find(name)->second);
        });
    }
}

void bindSamplers(ShaderText& shader, const DialectInfo& to) {
    std::vector<std::string_view> bound;
    const std::string_view own = engineUniformFor(to.dialect, Builtin::NodeTexture)->name;
    if (shader.declares("uniform", own)) bound.push_back(own);
    for (const Global& global : shader.declarations("uniform")) {
        if (!global.type[0].text.starts_with("sampler")) continue;
        addLayouts(shader, global, "uniform", [&](std::string_view name) {
            const auto binding = std::ranges::find(bound, name) - bound.begin();
            if (std::cmp_less(binding, bound.size())) return fmt::format("binding = {}", binding);
            const TokenView declarator = *std::ranges::find(
                global.declarators, name, [](TokenView one) { return one[0].text; });
            const double size = parseNumber(textAt(declarator, 2)).value_or(1);
            bound.insert(bound.end(), static_cast<std::size_t>(std::clamp(size, 1.0, 32.0)), name);
            return fmt::format("binding = {}", binding);
        });
    }
}

/// After the varyings, or else where declarations start.
void declareColor(ShaderText& shader, const std::vector<Global>& varyings) {
    for (const Global& global : shader.declarations("out"))
        addLayouts(shader, global, "out", [](std::string_view) { return "location = SV_Target0"; });
    if (shader.count("gl_FragColor") + shader.count("gl_FragData") == 0) return;

    const std::string color = shader.freeName("FragColor");
    const TokenView tokens = shader.tokens();
    std::uint32_t firstUse = kAbsent;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const bool isFirstData = tokens[at].text == "gl_FragData" &&
                                 textAt(tokens, at + 2) == "0" && textAt(tokens, at + 3) == "]";
        if (!isFirstData && tokens[at].text != "gl_FragColor") continue;
        shader.replace(rangeOf(tokens.subspan(at, isFirstData ? 4 : 1)), color);
        firstUse = std::min(firstUse, tokens[at].written.begin);
    }
    const std::vector<Global> globals = glsl::readGlobals(shader.code());
    const auto function = std::ranges::find(globals, Global::Kind::Function, &Global::kind);
    std::uint32_t place =
        function == globals.end()
            ? shader.top()
            : shader.withCommentAbove(shader.topLevelLinesOf(rangeOf(function->tokens))).begin;
    if (!varyings.empty()) {
        const std::uint32_t after = shader.topLevelLinesOf(rangeOf(varyings.back().tokens)).end;
        if (after < firstUse) place = after;
    }
    shader.insertParagraph(place,
                           fmt::format("layout(location = SV_Target0) out vec4 {};\n", color));
}

/// The globals that are no constants, and the macros that lead to one.
Names variablesOf(const ShaderText& shader, const std::vector<Global>& globals) {
    Names names{"gl_FragCoord", "gl_FrontFacing", "gl_PointCoord"};
    for (const Global& global : globals) {
        for (const TokenView declarator : global.declarators) {
            if (!global.has("const")) names.emplace(declarator[0].text);
        }
    }
    const auto varies = [&](const Token& token) { return names.contains(token.text); };
    for (std::size_t known = 0; std::exchange(known, names.size()) != names.size();) {
        for (const Directive& directive : shader.directives()) {
            if (directive.name() == "define" && std::ranges::any_of(directive.words, varies))
                names.emplace(textAt(directive.words, 1));
        }
    }
    return names;
}

/// GLSL ES gives a global variable only a constant, so main() does the rest.
void initializeInMain(ShaderText& shader) {
    const std::vector<Global> globals = glsl::readGlobals(shader.code());
    const Names variables = variablesOf(shader, globals);
    const auto varies = [&](const Token& token) { return variables.contains(token.text); };
    MovedLines moved(shader);
    for (const Global& global : globals) {
        if (global.kind != Global::Kind::Variables || global.has("const")) continue;
        for (const TokenView declarator : global.declarators) {
            const TokenView name = glsl::splitAt(declarator, "=").front();
            if (std::ranges::none_of(declarator.subspan(name.size()), varies)) continue;
            const Range value{rangeOf(name).end, rangeOf(declarator).end};
            moved.add(value.begin, fmt::format("{}{}{};", shader.indentationStep(), name[0].text,
                                               shader.text(value)));
            shader.replace(value, "");
        }
    }
    const std::string statements = std::move(moved).text();
    for (const Global& global : globals) {
        if (statements.empty() || global.kind != Global::Kind::Function ||
            global.declarators[0][0].text != "main")
            continue;
        const auto brace = std::ranges::find(global.tokens, "{", &Token::text);
        shader.insert(
            brace->written.end,
            "\n" + statements.substr(0, statements.size() - (brace[1].startsLine ? 1 : 0)));
    }
}

/// GLSL ES 3 joins the next line to a comment that ends in a backslash, as many in Shift-JIS do.
void endComments(ShaderText& shader) {
    std::uint32_t from = 0;
    for (const Token& token : shader.tokens()) {
        const std::string_view gap = shader.text({from, token.written.begin});
        for (std::size_t at = gap.find("//"); at != std::string_view::npos;
             at = gap.find("//", at)) {
            at = std::min(gap.find_first_of("\r\n", at), gap.size());
            if (gap[at - 1] == '\\') shader.insert(from + static_cast<std::uint32_t>(at), " //");
        }
        from = token.written.end;
    }
}

void writeHeader(ShaderText& shader) {
    bool hasVersion = false;
    for (const Directive& directive : shader.directives()) {
        const bool isVersion = directive.name() == "version";
        if (isVersion && directive.lines.begin == 0) {
            shader.replace(directive.lines, "#version 310 es\n");
            hasVersion = true;
        } else if (isVersion || (directive.name() == "extension" &&
                                 glsl::isAbsorbedExtension(textAt(directive.words, 1)))) {
            shader.removeLines(directive.lines);
        }
    }
    if (!hasVersion) shader.insert(0, "#version 310 es\n");
}

}  // namespace

Locations locateVaryings(const std::string& vertex, const std::string& fragment,
                         const ProgramInterface& program, const Locations& earlier) {
    std::vector<std::string> names = namesIn(declaredAs(ShaderText(vertex), "varying", "out"));
    const std::size_t ofVertex = names.size();
    std::ranges::move(namesIn(declaredAs(ShaderText(fragment), "varying", "in")),
                      std::back_inserter(names));
    const auto sizeOf = [&](const std::string& name) {
        constexpr int kMostRoom = 64;
        for (const auto* side : {&program.vertex.outputs, &program.fragment.inputs}) {
            const auto found = std::ranges::find(*side, name, &Declaration::name);
            if (found != side->end())
                return std::min(found->type.elements() * found->type.columns, kMostRoom);
        }
        return 1;
    };
    // The vertex shader goes first, so that it comes out the same with any partner.
    LocationPlanner planner;
    for (const std::span<const std::string> stage :
         {std::span(names).first(ofVertex), std::span(names).subspan(ofVertex)}) {
        for (const std::string& name : stage) {
            if (const auto usual = customaryLocationOf(name); usual && sizeOf(name) == 1)
                planner.place(name, *usual, 1);
        }
        for (const std::string& name : stage) {
            const auto known = earlier.find(name);
            if (known != earlier.end()) planner.place(name, known->second, sizeOf(name));
            planner.placeAnywhere(name, sizeOf(name));
        }
    }
    return planner.placed();
}

Names namesTakenByEs310(const ShaderText& shader, const DialectInfo& to) {
    Names taken;
    for (const std::string_view name : glsl::ownNamesThatAreTaken(shader.tokens()))
        taken.emplace(name);
    for (const std::string_view macro : glsl::splitDefines(to.preamble.macros)) {
        const std::string_view name = macro.substr(0, macro.find(' '));
        if (shader.count(name) != 0) taken.emplace(name);
    }
    return taken;
}

void raiseToEs310(std::string& text, ShaderStage stage, const DialectInfo& to,
                  const Locations& varyings) {
    const bool isVertex = stage == ShaderStage::Vertex;
    editShader(text, endComments);
    editShader(text, initializeInMain);
    editShader(text, [&](ShaderText& shader) {
        const std::string_view direction = isVertex ? "out" : "in";
        const std::vector<Global> passed = declaredAs(shader, "varying", direction);
        if (isVertex) {
            locateAttributes(shader, to);
        } else {
            declareColor(shader, passed);
        }
        for (const Global& global : passed) {
            addLayouts(shader, global, direction, [&](std::string_view name) {
                return locationText(varyings.find(name)->second);
            });
        }
        bindSamplers(shader, to);
        for (const Token& token : shader.tokens()) {
            if (const auto modern = glsl::modernTextureFunction(token.text))
                shader.replace(rangeOf(token), *modern);
        }
        shader.rename({{"gl_FragDepthEXT", "gl_FragDepth"}});
    });
    editShader(text, writeHeader);
}

}  // namespace matc::port
