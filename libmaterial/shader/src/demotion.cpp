#include "demotion.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core_rewrite.h"
#include "instance_tables.h"
#include "names.h"

namespace matc::glsl {
namespace {

constexpr auto kFormulas = std::to_array<Formula>({
    {Builtin::World, "mat4", "matc_world"},
    {Builtin::WorldView, "mat4", "matc_view * matc_world"},
    {Builtin::WorldViewProjection, "mat4", "matc_viewProjection * matc_world"},
    {Builtin::InverseTransposeWorld, "mat4", "transpose(inverse(matc_world))"},
    {Builtin::InverseTransposeWorld, "mat3", "transpose(inverse(mat3(matc_world)))"},
    {Builtin::InverseTransposeWorldView, "mat4", "transpose(inverse(matc_view * matc_world))"},
    {Builtin::InverseTransposeWorldView, "mat3",
     "transpose(inverse(mat3(matc_view * matc_world)))"},
    {Builtin::NodeColor, "vec4", "matc_instanceColor"},
    {Builtin::NodeColor, "vec3", "matc_instanceColor.rgb"},
});

class Demoter {
public:
    Demoter(const PreprocessedStage& stage, std::span<const BoundUniform> bound,
            const Instancing& instancing)
        : code_(stage.code),
          globals_(readGlobals(code_)),
          bound_(bound),
          instancing_(instancing),
          result_{stage} {
        for (const Global& global : globals_) {
            if (global.has("const")) continue;
            for (const TokenView name : global.declarators) changeable_.push_back(name[0].text);
        }
    }

    Demoted run() && {
        Tokens& out = result_.stage.code;
        out.clear();
        for (const Global& global : globals_) {
            if (global.kind == Global::Kind::Variables && global.has("uniform") &&
                global.type.front().text != "struct") {
                for (const TokenView declarator : global.declarators) declare(global, declarator);
            } else if (isInitializedLate(global)) {
                deferInitializers(global);
            } else {
                for (const TokenView declarator : global.declarators) reject(global, declarator);
                appendChoosing(global.tokens);
            }
        }
        for (std::size_t i = 0; i < out.size(); ++i) {
            if (out[i].text == "main" && textAt(out, i + 1) == "(") out[i].text = "matc_main";
        }
        return std::move(result_);
    }

private:
    [[nodiscard]] bool isUsed(std::string_view name) const {
        return std::ranges::count(code_, name, &Token::text) > 1;
    }

    [[nodiscard]] std::optional<Builtin> builtinOf(std::string_view name) const {
        const auto found = std::ranges::find(bound_, userNameOf(name), &BoundUniform::name);
        return found == bound_.end() ? std::nullopt : std::optional{found->builtin};
    }

    [[nodiscard]] bool isPerObject(std::string_view name) const {
        const std::optional<Builtin> builtin = builtinOf(name);
        return instancing_.meshes && builtin && isUsed(name) &&
               (builtin == Builtin::MatrixPalette ||
                std::ranges::find(kFormulas, *builtin, &Formula::builtin) != kFormulas.end());
    }

    [[nodiscard]] bool isInRows(std::string_view name) const {
        return std::ranges::find(instancing_.values, userNameOf(name), rootOf) !=
               instancing_.values.end();
    }

    [[nodiscard]] bool isChosen(std::string_view name) const {
        return instancing_.textures > 1 && builtinOf(name) == Builtin::NodeTexture;
    }

    [[nodiscard]] bool isPaletteInTable(const Global& global, TokenView declarator) const {
        return instancing_.paletteRows > 0 && result_.stage.kind == ShaderStage::Vertex &&
               palette_.empty() && builtinOf(declarator[0].text) == Builtin::MatrixPalette &&
               global.type.size() == 1 && global.type[0].text == "vec4" &&
               textAt(declarator, 1) == "[";
    }

    /// In the declaration or function that was added from `start` on.
    void readPaletteFromTable(std::size_t start) {
        const std::span<Token> out = std::span(result_.stage.code).subspan(start);
        for (const Token* use : globalUses(out, std::span(&palette_, 1))) {
            const auto at = static_cast<std::size_t>(use - out.data());
            if (textAt(out, at + 1) != "[") return refuse(palette_, "is used whole");
            out[skipBrackets(out, at + 1) - 1].text = ")";
            out[at + 1].text = "(";
            out[at].text = kPaletteReader;
        }
    }

    /// For a declaration that stays as it is.
    void reject(const Global& global, TokenView declarator) {
        const std::string_view name = declarator[0].text;
        if (!global.has("uniform")) return;
        if (isPerObject(name)) {
            refuse(name, "differs by node, and is no single matrix or colour");
        } else if (isChosen(name)) {
            refuse(name, "is no single sampler2D");
        } else if (isInRows(name)) {
            refuse(name, "is declared together with its struct or block");
        }
    }

    void refuse(std::string_view name, std::string_view reason) {
        result_.whyNot = fmt::format("{} {}", userNameOf(name), reason);
    }

    void declare(const Global& global, TokenView declarator) {
        const std::string_view name = declarator[0].text;
        const bool isSingle = declarator.size() == 1 && global.type.size() == 1;
        const std::string_view type = isSingle ? global.type[0].text : "";
        const auto formula = std::ranges::find_if(kFormulas, [&](const Formula& candidate) {
            return candidate.type == type && candidate.builtin == builtinOf(name);
        });
        if (isPerObject(name) && formula != kFormulas.end()) {
            declareVariable(global, declarator, &*formula);
        } else if (isInRows(name) && !isPerObject(name)) {
            declareShared(global, declarator);
            if (isUsed(name)) declareVariable(global, declarator, nullptr);
        } else if (isPaletteInTable(global, declarator)) {
            palette_ = name;
            appendTokens(result_.stage.code,
                         result_.stage.store.inject(paletteReader(instancing_.paletteRows)));
        } else if (isChosen(name) && type == "sampler2D") {
            declareChoice(global, declarator);
        } else {
            reject(global, declarator);
            declareUniform(global, declarator);
        }
    }

    void declareUniform(const Global& global, TokenView declarator) {
        for (const TokenView part :
             {global.qualifiers, global.type, declarator, global.tokens.last(1)}) {
            appendTokens(result_.stage.code, part);
        }
    }

    /// It keeps its initialiser, and a driver's name for it leads back to the user's.
    void declareShared(const Global& global, TokenView declarator) {
        Tokens renamed(declarator.begin(), declarator.end());
        renamed[0] = shared(renamed[0]);
        declareUniform(global, renamed);
    }

    [[nodiscard]] Token shared(Token name) {
        name.text = result_.stage.store.keep(fmt::format("{}{}", kSharedPrefix, name.text));
        return name;
    }

    void declareVariable(const Global& global, TokenView declarator, const Formula* formula) {
        result_.variables.push_back({declarator[0].text, formula});
        for (const TokenView part :
             {global.type, splitAt(declarator, "=").front(), global.tokens.last(1)}) {
            appendTokens(result_.stage.code, part);
        }
    }

    void declareChoice(const Global& global, TokenView declarator) {
        result_.choices.push_back(declarator[0].text);
        Tokens array = result_.stage.store.inject(fmt::format("[{}]", instancing_.textures));
        array.insert(array.begin(), declarator[0]);
        declareShared(global, array);
    }

    /// With the instance's unit as an index after each sampler that became an array.
    void appendChoosing(TokenView code) {
        const std::vector<const Token*> uses = globalUses(code, result_.choices);
        const std::size_t start = result_.stage.code.size();
        auto next = uses.begin();
        for (const Token& token : code) {
            const bool isUse = next != uses.end() && *next == &token;
            result_.stage.code.push_back(isUse ? shared(token) : token);
            if (!isUse) continue;
            appendTokens(result_.stage.code, index_);
            ++next;
        }
        if (!palette_.empty()) readPaletteFromTable(start);
    }

    /// In a function of its own, so that its names mean what they did.
    void deferInitializers(const Global& global) {
        Tokens& out = result_.stage.code;
        const auto add = [&](std::string code) {
            appendTokens(out, result_.stage.store.inject(std::move(code)));
        };
        appendTokens(out, global.qualifiers);
        appendTokens(out, global.type);
        for (const TokenView& declarator : global.declarators) {
            appendTokens(out, splitAt(declarator, "=").front());
            add(&declarator == &global.declarators.back() ? ";" : ",");
        }
        const std::string call = fmt::format("matc_start{}()", out.size());
        add(fmt::format("void {} {{", call));
        for (const TokenView declarator : global.declarators) {
            const std::size_t declared = splitAt(declarator, "=").front().size();
            if (declared == declarator.size()) continue;
            out.push_back(declarator[0]);
            appendChoosing(declarator.subspan(declared));
            add(";");
        }
        add("}");
        result_.initializers += call + ";\n";
    }

    /// Whether it is a variable whose first value may come from what differs by instance: that is,
    /// from any global name that is no constant.
    [[nodiscard]] bool isInitializedLate(const Global& global) const {
        if (global.kind != Global::Kind::Variables || global.has("const") ||
            global.has("uniform")) {
            return false;
        }
        return std::ranges::any_of(global.declarators, [&](TokenView declarator) {
            return !globalUses(declarator, changeable_).empty();
        });
    }

    TokenView code_;
    std::vector<Global> globals_;
    std::span<const BoundUniform> bound_;
    const Instancing& instancing_;
    std::vector<std::string_view> changeable_;
    std::string_view palette_;
    Demoted result_;
    Tokens index_ = result_.stage.store.inject(fmt::format("[{}]", kInstanceUnit));
};

}  // namespace

Demoted demote(const PreprocessedStage& stage, std::span<const BoundUniform> bound,
               const Instancing& instancing) {
    return Demoter{stage, bound, instancing}.run();
}

}  // namespace matc::glsl
