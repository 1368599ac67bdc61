// Completes a ShaderRequest with a partner, a dialect and defines.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "base/generated_file.h"
#include "base/paths.h"
#include "base/text.h"
#include "material/shader_dialect.h"
#include "shader/loose.h"
#include "stand_ins.h"

namespace matc {
namespace {

/// In lower case, without extension or word for the stage: `blur` of Blur.fsh, of blur_vs.glsl and
/// of BlurVertexShader.vs.
std::string stemWithoutStage(std::string_view file) {
    constexpr std::array kStageWords{"vertex", "fragment", "vert", "frag", "vs", "fs", "vp", "fp"};
    std::string stem = toLower(withoutExtension(file));
    for (const std::string_view ending : {"vertexshader", "fragmentshader"}) {
        if (stem.ends_with(ending)) return stem.substr(0, stem.size() - ending.size());
    }
    const std::size_t mark = stem.find_last_of("._-");
    if (std::ranges::count(kStageWords, stem.substr(mark + 1)) != 0) {
        stem.resize(mark == std::string::npos ? 0 : mark);
    }
    return stem;
}

/// Empty if there is none.
std::string partnerByStem(const Assets& assets, const ShaderRequest& request) {
    if (!isGlsl(request.shader)) return {};
    const std::string folder = folderOf(request.shader);
    const std::string stem = stemWithoutStage(fileNameOf(request.shader));
    for (const std::string& neighbour : assets.files().list(folder)) {
        if (!isGlsl(neighbour) || stemWithoutStage(neighbour) != stem) continue;
        std::string name = joinPath(folder, neighbour);
        if (name == request.shader) continue;
        const auto stage = stageOfShader(assets, name);
        if (stage && stage.value() != request.stage) return name;
    }
    return {};
}

class ProgramMaker {
public:
    ProgramMaker(const Assets& assets, const ShaderRequest& request)
        : assets_(assets),
          request_(request),
          partner_(request.partner),
          defines_(request.defines),
          program_{.shader = request.shader,
                   .pairing = request.pairing,
                   .pairingReason = request.pairingReason,
                   .suppliedDefines = request.suppliedDefines} {}

    ShaderProgram make() && {
        if (partner_.empty()) {
            partner_ = partnerByStem(assets_, request_);
            pairBy(Pairing::SameStem, "the two have one name");
        }
        const bool namesBuiltIn = isBuiltInVertexShader(partner_);
        chooseDialect(namesBuiltIn);
        const Dialect dialect = program_.material.dialect;
        // The engine that pastes includes in is the one whose shaders are families of variants.
        program_.guessesDefines = request_.hasOtherDefines.value_or(
            infoOf(dialect).preamble.includes == Includes::Textual);
        if (request_.hasOtherDefines.value_or(true)) guessDefines();
        if (namesBuiltIn) useBuiltIn(*glsl::findBuiltInShader(partner_, dialect));
        if (partner_.empty()) standIn();

        const Span place = request_.place.file ? request_.place : startOfShader();
        Settings settings{.vertexShader = Text{partner_, place},
                          .fragmentShader = Text{request_.shader, place}};
        if (request_.stage == ShaderStage::Vertex) {
            std::swap(settings.vertexShader, settings.fragmentShader);
        }
        if (!defines_.empty()) settings.defines = Text{defines_, place};
        program_.material.techniques = {
            Technique{.passes = {Pass{.settings = std::move(settings), .span = place}}}};
        return std::move(program_);
    }

private:
    void pairBy(Pairing pairing, std::string reason) {
        program_.pairing = pairing;
        program_.pairingReason = std::move(reason);
    }

    [[nodiscard]] Span startOfShader() const {
        const auto source = readSharedSource(assets_, request_.shader);
        return source ? Span{source.value()} : spanOfFile(request_.shader);
    }

    void chooseDialect(bool namesBuiltIn) {
        std::vector<std::string> shaders{request_.shader};
        std::optional<Dialect> ofCode = request_.dialectOfCode;
        if (namesBuiltIn) {
            ofCode = glsl::findBuiltInShader(partner_, ofCode)->dialect;
        } else if (!partner_.empty()) {
            shaders.push_back(partner_);
        }
        InferredDialect inferred = dialectOfShaders(assets_, shaders, ofCode);
        program_.material.dialect = inferred.dialect;
        program_.dialectReason = std::move(inferred.reason);
    }

    [[nodiscard]] glsl::PreprocessedStage preprocessed(const std::string& name,
                                                       ShaderStage stage) const {
        const Dialect dialect = program_.material.dialect;
        glsl::Recipe recipe{.dialect = dialect,
                            .vertex = {name},
                            .fragment = {name},
                            .defines = {defines_},
                            .extraDefines = request_.suppliedDefines};
        if (infoOf(dialect).readsGameConfig) {
            recipe.projectDefines = gameConfig(assets_)->shaderDefines;
        }
        return glsl::buildStage(assets_, recipe, stage, GlslFlavor::EngineDesktop);
    }

    /// An array's size that nothing declares can only be a define, and with one element the rest of
    /// the shader can be checked and drawn.
    void guessDefines() {
        const bool isVertex = request_.stage == ShaderStage::Vertex;
        guessSizes(preprocessed(request_.shader, request_.stage).code);
        if (partner_.empty() || isBuiltInVertexShader(partner_)) return;
        guessSizes(
            preprocessed(partner_, isVertex ? ShaderStage::Fragment : ShaderStage::Vertex).code);
    }

    void guessSizes(glsl::TokenView code) {
        std::set<std::string_view> seen;
        for (std::size_t at = 1; at < code.size(); ++at) {
            const std::string_view name = code[at].text;
            const bool isInCapitals = std::ranges::none_of(name, [](char c) { return c >= 'a'; });
            // What is declared is first met in its declaration.
            if (!code[at].isName() || !isInCapitals || !seen.insert(name).second) continue;
            if (code[at - 1].text != "[") continue;
            defines_ += fmt::format("{}{} 1", defines_.empty() ? "" : ";", name);
            program_.guessesDefines = true;
        }
    }

    void useBuiltIn(const glsl::BuiltInShader& shader) {
        const std::string name =
            std::string(fileNameOf(shader.name)) + (isGlsl(shader.name) ? "" : ".vert");
        // One of another engine would not compile, and only its name was given.
        partner_ = shader.dialect == program_.material.dialect
                       ? addGeneratedFile(assets_, name, glsl::sourceOf(shader))
                       : "";
    }

    void standIn() {
        const Dialect dialect = program_.material.dialect;
        const glsl::PreprocessedStage stage = preprocessed(request_.shader, request_.stage);
        const bool isVertex = request_.stage == ShaderStage::Vertex;
        if (const auto* sprite = isVertex ? nullptr : glsl::spriteShaderFor(stage, dialect)) {
            useBuiltIn(*sprite);
            return pairBy(Pairing::BuiltIn,
                          fmt::format("nothing names a vertex shader, and {}'s {} fits",
                                      infoOf(dialect).engine, sprite->name));
        }
        partner_ = addGeneratedFile(assets_, isVertex ? "fitted.frag" : "fitted.vert",
                                    glsl::sourceFittedTo(stage, dialect));
        pairBy(Pairing::Fitted, fmt::format("its {} shader is not known, so one is made to fit",
                                            isVertex ? "fragment" : "vertex"));
    }

    const Assets& assets_;
    const ShaderRequest& request_;
    std::string partner_;
    std::string defines_;
    ShaderProgram program_;
};

}  // namespace

ShaderProgram makeProgram(const Assets& assets, const ShaderRequest& request) {
    return ProgramMaker(assets, request).make();
}

}  // namespace matc
