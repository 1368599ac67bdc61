// The proof by pictures. Both sides get the same mesh, and the same value for all that a game
// gives.
#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "common/progress.h"
#include "material/dialects.h"
#include "port/jobs.h"
#include "preview/origin.h"
#include "preview/output/comparison.h"
#include "preview/output/studio.h"

namespace matc::tool {
namespace {

constexpr int kProofSide = 256;
/// Of a picture, that must differ from the empty one for it to show anything.
constexpr double kLeastShownShare = 0.002;
constexpr int kBlackLevel = 8;
constexpr std::string_view kImageOfMeshes = "stock:materials/textures/stones.png";

std::array<View, 2> viewsOfProof(std::string_view mesh) {
    const float zoom = mesh == kSpriteMesh ? 1 / 0.86F : 1;
    return {View{.orbit = {.zoom = zoom}, .seconds = kStillSeconds},
            View{.orbit = {.yaw = 140, .pitch = -15, .zoom = zoom},
                 .backdrop = Backdrop::Checker,
                 .seconds = 2.7}};
}

/// Draws the materials of one project.
struct ProofStage {
    ProofStage(const HeadlessContext& context, ProjectPtr of)
        : project(std::move(of)),
          renderer(makeRenderer(context, project->assets)),
          canvas(makeCanvas(renderer, {kProofSide, kProofSide}, 1)),
          preview(renderer, project->assets),
          settings(*project) {}

    /// The reason, if it cannot be drawn.
    std::optional<std::string> show(const Material& material, const Setup& setup) {
        for (const Diagnostic& found : preview.show(material, setup)) {
            if (found.severity == Severity::Error) return found.message;
        }
        return std::nullopt;
    }

    Image draw(const View& view) {
        preview.draw(canvas, view);
        return readOpaque(renderer, canvas);
    }

    ProjectPtr project;
    Renderer renderer;
    RenderTarget canvas;
    MaterialPreview preview;
    PreviewSettings settings;
};

/// One technique, before and after.
struct PictureProof {
    PortJob* job = nullptr;
    std::size_t material = 0;
    std::size_t technique = 0;
    Setup setup{};  ///< Of the original.
    std::vector<Image> pictures{};
    ValueTexts
        toRemember{};  ///< What the original has from the game's code and the user's choices.

    [[nodiscard]] const Material& original() const { return job->ported->originals[material]; }
    [[nodiscard]] std::vector<const PortedPass*> passes() const {
        std::vector<const PortedPass*> own;
        for (const PortedPass& pass : job->ported->passes) {
            if (pass.material == material && pass.technique == technique) own.push_back(&pass);
        }
        return own;
    }
    void doubt(std::string_view reason) const {
        const Material& whole = original();
        job->doubts.push_back(job->program ? std::string(reason)
                                           : fmt::format("technique {} of material {}: {}",
                                                         quote(whole.techniques[technique].id),
                                                         quote(whole.id), reason));
    }
};

std::string repeatedFor(const UniformType& type, std::vector<double> element) {
    element.resize(type.components());
    Value value;
    for (int at = 0; at < type.elements(); ++at)
        value.numbers.insert(value.numbers.end(), element.begin(), element.end());
    return toString(value);
}

/// What the former engine gave and the game now must, as plain numbers.
void fixWhatGameNowGives(PictureProof& proof) {
    for (const PortedPass* pass : proof.passes()) {
        for (const GameUniform& uniform : pass->gameUniforms) {
            const auto typical =
                uniform.meaning ? typicalValueOf(*uniform.meaning) : std::vector<double>();
            if (!typical.empty() && !proof.setup.fromCode.contains(uniform.formerName))
                proof.setup.overrides[uniform.formerName] = repeatedFor(uniform.type, typical);
            if (!uniform.meaning && !uniform.initialValue.empty() &&
                !proof.setup.fromCode.contains(uniform.formerName))
                proof.setup.choices.standIns.emplace(
                    uniform.formerName, toString(Value{.numbers = uniform.initialValue}));
            // The size of a sprite's picture is the one that the preview can give.
            if (uniform.meaning == Builtin::Resolution) proof.setup.choices.mesh = kSpriteMesh;
        }
    }
}

/// Stand-ins are guessed from names and types, and a port may change both.
void fixStandIns(PictureProof& proof, const MaterialPreview& preview) {
    Setup& setup = proof.setup;
    for (const ShaderInput& input : preview.inputs()) {
        if (input.source != InputSource::StandIn) continue;
        const auto whole =
            static_cast<std::size_t>(input.type.components()) * input.type.elements();
        const auto given = setup.fromCode.find(input.name);
        std::string value;
        if (input.numbers.size() == whole) {
            value = toString(Value{.numbers = input.numbers});
        } else if (input.type.arraySize > 0 && input.type.columns == 1 && !input.type.isSampler()) {
            value = repeatedFor(input.type, {0.3, 0.5, 0.7, 1});
        } else {
            continue;
        }
        if (given != setup.fromCode.end()) proof.toRemember.emplace(input.name, value);
        setup.choices.standIns.emplace(input.name, std::move(value));
    }
}

/// A game often starts an effect at zero. False if no value that it gives is that.
bool raiseZeros(Setup& setup, const MaterialPreview& preview) {
    bool isRaised = false;
    for (const ShaderInput& input : preview.inputs()) {
        const UniformType& type = input.type;
        if (input.source != InputSource::StandIn || type.isSampler() || type.columns > 1 ||
            std::ranges::any_of(input.numbers, [](double number) { return number != 0; }))
            continue;
        setup.choices.standIns[input.name] =
            repeatedFor(type, std::vector(4, type.base == BaseType::Float ? 0.6 : 1.0));
        isRaised = true;
    }
    return isRaised;
}

/// Whether it has more than the empty picture and black.
bool showsSomething(const Image& picture, const Image& empty) {
    std::size_t shown = 0;
    for (std::size_t at = 0; at < picture.pixels.size(); at += 4) {
        const auto pixel = std::span(picture.pixels).subspan(at, 3);
        const bool differs = !std::ranges::equal(pixel, std::span(empty.pixels).subspan(at, 3));
        shown += differs && std::ranges::max(pixel) > kBlackLevel ? 1 : 0;
    }
    return static_cast<double>(shown) > kLeastShownShare * kProofSide * kProofSide;
}

/// The whole technique in each view, then each pass alone, since a later one may hide it.
std::vector<Image> drawAllWays(ProofStage& stage, const Material& material, Setup setup) {
    const auto views = viewsOfProof(setup.choices.mesh);
    std::vector<Image> pictures{stage.draw(views[0]), stage.draw(views[1])};
    const std::size_t passes = material.techniques[setup.technique].passes.size();
    for (std::size_t alone = 0; passes > 1 && alone < passes; ++alone) {
        for (std::size_t pass = 0; pass < passes; ++pass) setup.hiddenPasses.insert(pass);
        setup.hiddenPasses.erase(alone);
        if (!stage.show(material, setup)) pictures.push_back(stage.draw(views[0]));
    }
    return pictures;
}

/// librender reads the mipmaps that an engine's material cannot have.
Material asFarAsEngineGoes(Material material, Dialect engine) {
    const Engine* release = engineOf(engine);
    if (release == nullptr || release->nameWithoutMipmaps.empty() ||
        infoOf(material.dialect).isEngine())
        return material;
    for (Technique& technique : material.techniques) {
        for (Pass& pass : technique.passes) {
            pass.settings = cascade(material, technique, pass);
            for (Sampler& sampler : pass.settings.samplers) {
                if (!usesMipmaps(*completeSampler(material.dialect, sampler.state).minFilter))
                    continue;
                sampler.state.mipmap = false;
                sampler.state.minFilter = Filter::Linear;
            }
        }
    }
    return material;
}

/// On the mesh that suits it, or else on the first where it shows. False if there is none.
bool drawWhereItShows(PictureProof& proof, ProofStage& stage, const Material& material,
                      std::string_view suited) {
    Setup& setup = proof.setup;
    for (const std::string_view mesh : {suited, kSpriteMesh, kScreenMesh, {"sphere"}, {"plane"}}) {
        setup.choices.mesh = mesh;
        // Left alone, the preview gives a mesh a picture that depends on the dialect.
        setup.choices.image = mesh == kSpriteMesh || mesh == kScreenMesh ? "" : kImageOfMeshes;
        Setup bare = setup;
        for (std::size_t pass = 0; pass < proof.passes().size(); ++pass)
            bare.hiddenPasses.insert(pass);
        if (stage.show(material, bare)) continue;
        const auto views = viewsOfProof(mesh);
        const std::array empty{stage.draw(views[0]), stage.draw(views[1])};
        if (stage.show(material, setup)) continue;
        std::vector<Image> pictures = drawAllWays(stage, material, setup);
        if (showsSomething(pictures[0], empty[0]) || showsSomething(pictures[1], empty[1])) {
            proof.pictures = std::move(pictures);
            return true;
        }
    }
    return false;
}

void drawOriginal(PictureProof& proof, ProofStage& stage) {
    const PortJob& job = *proof.job;
    const Material material = asFarAsEngineGoes(proof.original(), job.game.engine);
    Setup& setup = proof.setup;
    Choices remembered = stage.settings.choicesFor(material);
    proof.toRemember = remembered.standIns;
    setup = setupFor({}, *job.project, material, job.program ? &*job.program : nullptr,
                     {.standIns = std::move(remembered.standIns)});
    setup.technique = proof.technique;
    fixWhatGameNowGives(proof);
    if (const auto failure = stage.show(material, setup))
        return proof.doubt("the original cannot be drawn: " + *failure);
    fixStandIns(proof, stage.preview);

    const std::string suited = stage.preview.mesh();
    if (drawWhereItShows(proof, stage, material, suited)) return;
    if (raiseZeros(setup, stage.preview) && drawWhereItShows(proof, stage, material, suited))
        return;
    proof.doubt(
        "the original draws nothing, or only black, with the values that matc can guess, so there "
        "is no picture to compare; stand-ins in matc-preview.yaml would give it one");
}

ValueTexts underNewNames(const ValueTexts& values, const PictureProof& proof) {
    ValueTexts renamed;
    for (const auto& [key, value] : values) {
        const std::string name = key.substr(0, key.ends_with(']') ? key.rfind('[') : key.size());
        for (const PortedPass* pass : proof.passes()) {
            const auto [first, last] = pass->renamedUniforms.equal_range(name);
            if (first == last) renamed.emplace(key, value);
            for (auto now = first; now != last; ++now)
                renamed.emplace(now->second + key.substr(name.size()), value);
        }
    }
    return renamed;
}

void drawResult(const PictureProof& proof, ProofStage& stage) {
    PortJob& job = *proof.job;
    const Material& material =
        job.program ? job.portedProgram->material : job.ported->materials[proof.material];
    const Setup& former = proof.setup;
    Setup setup{.technique = former.technique,
                .choices = {.mesh = former.choices.mesh,
                            .image = former.choices.image,
                            .standIns = underNewNames(former.choices.standIns, proof)},
                .overrides = underNewNames(former.overrides, proof),
                .fromCode = underNewNames(former.fromCode, proof)};
    if (const auto failure = stage.show(material, setup))
        return proof.doubt("the result cannot be drawn: " + *failure);

    const std::vector<Image> pictures = drawAllWays(stage, material, setup);
    if (pictures.size() != proof.pictures.size())
        return proof.doubt("a pass of the result cannot be drawn alone");
    const Tolerance tolerance;
    for (std::size_t at = 0; at < pictures.size(); ++at) {
        const Difference found = differenceOf(pictures[at], proof.pictures[at], tolerance.level);
        const double percent =
            100.0 * static_cast<double>(found.changedPixels) / (kProofSide * kProofSide);
        if (percent <= tolerance.percent) continue;
        return proof.doubt(fmt::format("on a {}, {:.1f}% of the pixels differ, by up to {} of 255",
                                       setup.choices.mesh, percent, found.largest));
    }
    ++job.samePictures;

    // The folder has none of the game's code, from which a preview takes values.
    if (!job.program || !stage.settings.diagnostics().empty()) return;
    Choices choices = stage.settings.choicesFor(material);
    choices.standIns.merge(underNewNames(proof.toRemember, proof));
    stage.settings.remember(material, choices);
}

std::vector<PictureProof> listProofs(std::vector<PortJob>& jobs) {
    std::vector<PictureProof> all;
    for (PortJob& job : jobs) {
        for (std::size_t material = 0; job.isValid() && material < job.ported->originals.size();
             ++material) {
            const std::vector<Technique>& techniques = job.ported->originals[material].techniques;
            for (std::size_t technique = 0; technique < techniques.size(); ++technique) {
                PictureProof one{&job, material, technique};
                // A base may leave passes for its heirs to complete.
                const std::size_t passes = one.passes().size();
                if (passes > 0 && passes == techniques[technique].passes.size())
                    all.push_back(std::move(one));
            }
        }
    }
    return all;
}

std::string comparePictures(std::vector<PortJob>& jobs, const ProjectPtr& result) {
    constexpr std::size_t kMostInMemory = 64;
    std::vector<PictureProof> all = listProofs(jobs);
    std::optional<HeadlessContext> context;
    try {
        context.emplace();
    } catch (const std::runtime_error& lack) {
        return lack.what();
    }
    Watchdog watchdog({});
    Progress progress("comparing picture", all.size());
    std::optional<ProofStage> stage;  // A context has one renderer at a time.
    const auto on = [&](const ProjectPtr& project, PictureProof& proof, const auto& step) {
        if (!stage || stage->project != project) stage.emplace(*context, project);
        watchdog.watch(suspectOf(proof.original()), [&] { step(proof, *stage); });
    };
    for (std::span<PictureProof> rest = all; !rest.empty();) {
        const std::span<PictureProof> some = rest.first(std::min(rest.size(), kMostInMemory));
        rest = rest.subspan(some.size());
        for (PictureProof& proof : some) on(proof.job->project, proof, drawOriginal);
        for (PictureProof& proof : some) {
            if (!proof.pictures.empty()) on(result, proof, drawResult);
            proof.pictures = std::vector<Image>();
            progress.advance();
        }
    }
    return {};
}

}  // namespace

int runPort(const PortOptions& options) { return runPortWith(options, comparePictures); }

}  // namespace matc::tool
