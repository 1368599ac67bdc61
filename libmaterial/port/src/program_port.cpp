#include "program_port.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/paths.h"
#include "base/text.h"

namespace matc::port {
namespace {

std::string_view macroNameOf(std::string_view define) {
    return define.substr(0, define.find_first_of(" \t("));
}

bool statesFloatPrecision(const ShaderText& shader, TokenView code) {
    for (std::size_t at = 0; at + 2 < code.size(); ++at) {
        if (code[at].text != "precision" || code[at + 2].text != "float") continue;
        const auto isForEs = [](const Conditional& branch) {
            return glsl::mentions(branch[0]->words, "GL_ES") ||
                   glsl::mentions(branch[0]->words, "GL_FRAGMENT_PRECISION_HIGH");
        };
        if (std::ranges::all_of(shader.branchesAt(code[at].written.begin), isForEs)) return true;
    }
    return false;
}

/// The precision statements that a shader starts with. A later one does not reach all of it.
TokenView leadingPrecisionsOf(const ShaderText& shader) {
    const TokenView code = shader.code();
    std::size_t end = 0;
    while (glsl::textAt(code, end) == "precision" && glsl::textAt(code, end + 3) == ";") end += 4;
    return code.first(end);
}

/// Whether nothing before a declaration could use a uniform, and no condition hides it.
bool comesBeforeCode(const ShaderText& shader, const glsl::Global& global) {
    const std::uint32_t begin = rangeOf(global.tokens).begin;
    return shader.branchesAt(begin).empty() &&
           std::ranges::none_of(shader.code(), [&](const Token& token) {
               return token.written.begin < begin && (token.text == "{" || token.text == "=");
           });
}

/// Takes the shaders of one pass through the steps.
class ProgramPorter {
public:
    ProgramPorter(const ProgramRequest& request, const DialectInfo& to, glsl::Recipe recipe)
        : request_(request),
          from_(infoOf(request.material.dialect)),
          to_(to),
          recipe_(std::move(recipe)),
          isToEs310_(to.language == ShaderLanguage::Es310) {
        program_.sources = {{recipe_.vertex.name, recipe_.fragment.name}};
        for (const std::string_view define : glsl::splitDefines(recipe_.defines.text))
            defines_.push_back(define);
        for (const std::string& define : request.suppliedDefines) {
            if (std::ranges::count(defines_, macroNameOf(define), macroNameOf) == 0)
                defines_.emplace_back(define);
        }
    }

    Checked<PortedProgram> run(const ProgramSource& source, Locations& locations) && {
        program_.former = describeProgram(source.vertex, source.fragment);
        InitialValues initialValues;
        for (const ShaderStage stage : kStages) {
            auto text =
                wholeText(request_.assets, program_.sources.of(stage), from_.dialect, allMacros());
            if (!text) return {std::nullopt, std::move(text).diagnostics()};
            program_.texts.of(stage) = std::move(text).value();
            writeOutTyping(program_.texts.of(stage), request_.assets, recipe_, stage, isToEs310_);
            writeDefines(program_.texts.of(stage));
            takeInitializers(program_.texts.of(stage), initialValues);
            if (from_.language != ShaderLanguage::Legacy) suitEs2(program_.texts.of(stage));
        }
        const auto lacking = convertNames(request_, to_, program_);
        for (GameUniform& uniform : program_.pass.gameUniforms)
            uniform.initialValue = initialValues[uniform.formerName];
        for (const ShaderStage stage : kStages) {
            if (!isToEs310_) writeLegacy(stage);
            declare(stage, lacking.of(stage));
            keepConventions(program_.texts.of(stage), stage, from_, to_, program_.pass.isForSprite);
        }
        if (isToEs310_) writeEs310(locations);
        for (std::string& text : program_.texts) dropIncludeMarks(text);
        noteWindowPosition();
        return std::move(program_);
    }

private:
    /// librender's shaders have branches for what it defines itself, which an engine never does.
    [[nodiscard]] std::optional<Names> allMacros() const {
        if (from_.isEngine()) return std::nullopt;
        Names names;
        for (const std::string_view define : defines_) names.emplace(macroNameOf(define));
        return names;
    }

    /// Those that no material file will give it.
    void writeDefines(std::string& text) const {
        editShader(text, [&](ShaderText& shader) {
            const bool keepsOwn = !request_.isLoose && engineOf(to_.dialect)->readsDefines;
            const std::size_t kept = keepsOwn ? glsl::splitDefines(recipe_.defines.text).size() : 0;
            std::string lines;
            for (const std::string_view define : std::span(defines_).subspan(kept)) {
                const std::string_view name = macroNameOf(define);
                const auto isInValue = [&](std::string_view other) {
                    return other.find(name, macroNameOf(other).size()) != std::string_view::npos;
                };
                if (shader.count(name) != 0 || std::ranges::any_of(defines_, isInValue))
                    lines += fmt::format("#define {}\n", define);
            }
            shader.insertParagraph(shader.top(), lines);
        });
    }

    void note(ShaderStage stage, std::string text) {
        program_.notes.push_back({spanOfFile(program_.sources.of(stage)), std::move(text)});
    }

    void suitEs2(std::string& text) {
        for (const auto& [sampler, size] : avoidWhatEs2Lacks(text)) {
            program_.pass.gameUniforms.push_back(
                {.name = size, .type = {.rows = 2}, .meaning = Builtin::Resolution});
        }
    }

    void writeLegacy(ShaderStage stage) {
        std::string& text = program_.texts.of(stage);
        dropNumberSuffixes(text);
        keepPrecisionForPhones(text);
        if (from_.language == ShaderLanguage::Legacy) return;
        lowerToLegacy(text, stage);
        if (stage == ShaderStage::Fragment && !provideDerivatives(text, to_)) {
            note(stage,
                 fmt::format(
                     "it takes derivatives, which {} cannot turn on for OpenGL ES "
                     "2, so on such a phone edges have a fixed softness and surfaces no bumps",
                     to_.engine));
        }
    }

    /// cocos2d-x 3 states its precision and declares its uniforms before a shader can state a
    /// lower.
    void declare(ShaderStage stage, const std::vector<std::string>& uniforms) {
        editShader(program_.texts.of(stage), [&](ShaderText& shader) {
            const bool isFragment = stage == ShaderStage::Fragment;
            const bool isStated = isFragment && statesFloatPrecision(shader, shader.code());
            const bool lacksDefault =
                isFragment && !statesFloatPrecision(shader, leadingPrecisionsOf(shader));
            std::string declarations;
            bool hasNumbers = false;
            for (const std::string& uniform : uniforms) {
                const bool isNumber = !uniform.starts_with("sampler");
                hasNumbers |= isNumber;
                declarations += fmt::format(
                    "uniform {}{};\n", isNumber && isStated && isToEs310_ ? "highp " : "", uniform);
            }
            if (isToEs310_ && lacksDefault) {
                shader.insertParagraph(shader.top(),
                                       "precision highp float;\nprecision highp int;\n");
            } else if (isFragment && !isToEs310_ && losesPrecision() &&
                       (lacksDefault || hasNumbers)) {
                shader.insertParagraph(shader.top(),
                                       "#ifdef GL_ES\nprecision highp float;\n#endif\n");
            }
            const std::vector<glsl::Global> own = shader.declarations("uniform");
            const bool joinsOwn = (!isStated || isToEs310_ || !hasNumbers) && !own.empty() &&
                                  comesBeforeCode(shader, own[0]);
            if (!joinsOwn) return shader.insertParagraph(shader.top(), declarations);
            shader.insert(shader.withCommentAbove(shader.linesOf(rangeOf(own[0].tokens))).begin,
                          declarations);
        });
    }

    /// Whether some phone would compute less precisely than it did.
    [[nodiscard]] bool losesPrecision() const {
        const auto phones = to_.preamble.phones;
        return !from_.isEngine() ||
               from_.preamble.phones.front().fragmentPrecision != phones.front().fragmentPrecision;
    }

    void writeEs310(Locations& locations) {
        const Locations own =
            locateVaryings(program_.texts[0], program_.texts[1], program_.former, locations);
        locations.insert(own.begin(), own.end());
        for (const ShaderStage stage : kStages) {
            std::string& text = program_.texts.of(stage);
            raiseToEs310(text, stage, to_, own);
            const auto& live = stage == ShaderStage::Vertex ? program_.former.vertex.uniforms
                                                            : program_.former.fragment.uniforms;
            program_.packsArrays |= gatherUniformBlock(text, stage, live);
            dropEmptyConditionals(text);
        }
    }

    void noteWindowPosition() {
        const auto isMetal = [](const DialectInfo& row) {
            return std::ranges::any_of(row.preamble.phones, &PhonePreamble::isMetal);
        };
        if (isMetal(from_) || !isMetal(to_) ||
            ShaderText(program_.texts[1]).count("gl_FragCoord") == 0)
            return;
        note(ShaderStage::Fragment,
             fmt::format("on iOS and macOS {} draws with Metal, where gl_FragCoord.y starts at the "
                         "top: subtract it from the height under '#ifdef METAL'",
                         to_.engine));
    }

    const ProgramRequest& request_;
    const DialectInfo& from_;
    const DialectInfo& to_;
    glsl::Recipe recipe_;
    bool isToEs310_;
    std::vector<std::string_view> defines_;
    PortedProgram program_;
};

}  // namespace

bool isGeneratedShader(const std::string& name) {
    return isStockPath(name) && std::ranges::count(stockFiles(), name.substr(kStockPrefix.size()),
                                                   &StockFile::path) == 0;
}

Checked<PortedProgram> portProgram(const ProgramRequest& request, const DialectInfo& to,
                                   Locations& locations) {
    const auto source = buildProgramSource(request.assets, request.material, request.pass,
                                           {.extraDefines = request.suppliedDefines});
    if (!source) return {std::nullopt, source.diagnostics()};
    glsl::Recipe recipe =
        glsl::recipeOf(request.assets, request.material, request.pass, request.suppliedDefines)
            .value();
    if (request.material.dialect == to.dialect)
        return PortedProgram{.sources = {{recipe.vertex.name, recipe.fragment.name}}};
    return ProgramPorter(request, to, std::move(recipe)).run(source.value(), locations);
}

}  // namespace matc::port
