#include "preview/feeding.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "base/paths.h"
#include "base/report.h"
#include "base/text.h"
#include "material/uniform_type.h"
#include "material/values.h"
#include "preview/origin.h"
#include "preview/settings.h"
#include "preview/shader_clues.h"
#include "shader/stage.h"

namespace matc::tool {
namespace {

/// Of an array of these only the first shines, so that the lights do not add up.
bool isColorOfLight(Builtin builtin) {
    using enum Builtin;
    return builtin == DirectionalLightColor || builtin == PointLightColor ||
           builtin == SpotLightColor;
}

/// Feeds one uniform of one pass.
class UniformFeeder {
public:
    UniformFeeder(const ActiveUniform& active, Settings& settings, Dialect dialect,
                  std::string usage, Feeding& out)
        : active_(active),
          type_(active.type),
          settings_(settings),
          dialect_(dialect),
          usage_(std::move(usage)),
          out_(out),
          fed_(type_.elements()),
          input_{.name = active.name, .type = active.type} {
        takeFileSamplers();
        takeFileValues();
    }

    /// Values from the user, which replace those of the file if they are overrides.
    void take(const ValueTexts& texts, InputSource source) {
        const bool overrides = source == InputSource::Override;
        for (const auto& [key, text] : texts) {
            const auto [name, index] = splitElementName(key);
            if (name != active_.name) continue;
            const int element = index.value_or(0);
            if (!overrides && (element >= type_.elements() || fed_[element] || isEngines())) {
                continue;
            }
            const Span span =
                spanOfSetting(overrides ? kOverridesName : kPreviewSettingsName, key, text);
            if (element > 0 && type_.arraySize == 0) {
                report(out_.diagnostics, rules::kUniformIndex, span,
                       quote(active_.name) + " is no array");
            } else if (type_.isSampler()) {
                setImage(element, {text, span});
            } else if (const auto value = parseValue(span.text(), span)) {
                if (isBinding(value.value()) &&
                    Suppliers{dialect_}.sourceOf({}, &value.value()).by == FedBy::Nothing) {
                    out_.diagnostics.push_back(invalidValue(
                        span, span.text(), "a " + toString(type_) + " or an auto-binding"));
                }
                setValue(element, value.value());
            } else {
                append(out_.diagnostics, value.diagnostics());
            }
            describeAs(source, text);
            if (!overrides) listStandIn(out_.standIns, {key, text, true});
        }
    }

    /// A number in place of one at which the effect does not show.
    void takeTried(const ValueTexts& texts) {
        const auto found = texts.find(active_.name);
        if (found == texts.end() || fed_[0]) return;
        setValue(0, parseValue(found->second).value());
        describeAs(InputSource::StandIn, found->second);
        listStandIn(out_.standIns, {active_.name, found->second + ", at which the effect shows"});
    }

    /// Values from the game's code. One that does not suit is for `validate` to report.
    void takeFromCode(const ValueTexts& texts, const Words& context) {
        if (isEngines() || mustFollowPreview(context)) return;
        for (const auto& [key, text] : texts) {
            const auto [name, index] = splitElementName(key);
            const int element = index.value_or(0);
            if (name != active_.name || element >= type_.elements() || fed_[element]) continue;
            const auto value = parseValue(text);
            const bool isNumbers = value && !isBinding(value.value());
            if (type_.isSampler() && !isNumbers) {
                setImage(element, {text, {}});
            } else if (isNumbers && !type_.isSampler() &&
                       convertForDriver({active_.name, index, value.value()}, type_, dialect_)) {
                setValue(element, value.value());
            } else {
                continue;
            }
            const std::string shown = isNumbers ? text : displayPath(text);
            describeAs(InputSource::StandIn, shown);
            listStandIn(out_.standIns, {key, shown + ", from the game's code"});
        }
    }

    /// The images that a level gives a terrain.
    void takeLayers(const ValueTexts& images) {
        for (const auto& [key, image] : images) {
            const auto [name, index] = splitElementName(key);
            const int element = index.value_or(0);
            if (name != active_.name || element >= type_.elements() || fed_[element]) continue;
            setImage(element, {image, {}}).state = {.mipmap = true,
                                                    .wrapS = Wrap::Repeat,
                                                    .wrapT = Wrap::Repeat,
                                                    .minFilter = Filter::LinearMipmapLinear};
            describeAs(InputSource::StandIn, displayPath(image));
            listStandIn(out_.standIns, {key, displayPath(image) + ", from the level"});
        }
    }

    /// Leaves the rest to the renderer, or guesses it.
    void finish(const Words& context, bool passProjects, const BindGuess& bind) {
        if (active_.builtin) out_.needs.builtins.insert(*active_.builtin);
        if (std::ranges::count(fed_, false) == 0) return;
        if (active_.builtin && !isLeftToGame(*active_.builtin)) {
            const std::string meaning(describe(*active_.builtin));
            if (!isEngines()) listStandIn(out_.standIns, {active_.name, meaning});
            if (!fed_[0])
                describeAs(isEngines() ? InputSource::Engine : InputSource::StandIn, meaning);
        } else if (active_.hasInitializer) {
            if (!fed_[0]) describeAs(InputSource::StandIn, "as the shader initialises it");
        } else if (type_.base == BaseType::Other) {
            listStandIn(out_.standIns,
                        {active_.name, "nothing, since no material can set its type"});
        } else if (active_.fedBy != FedBy::GameBinding) {
            Guess guessed = guess(context);
            if (auto* matrix = std::get_if<Quantity>(&guessed);
                matrix != nullptr && matrix->builtin == Builtin::GameSupplied) {
                matrix->builtin = passProjects || type_.rows < 4 ? Builtin::MatrixPalette
                                                                 : Builtin::WorldViewProjection;
            }
            standIn(guessed, bind);
        }
    }

    /// The builtin that the uniform has or would be given, if any.
    [[nodiscard]] std::optional<Builtin> meaning(const Words& context) const {
        if (active_.builtin || fed_[0]) return active_.builtin;
        const Guess guessed = guess(context);
        const auto* quantity = std::get_if<Quantity>(&guessed);
        return quantity != nullptr ? std::optional(quantity->builtin) : std::nullopt;
    }

    [[nodiscard]] ShaderInput input(std::size_t pass) const {
        ShaderInput input = input_;
        input.pass = pass;
        return input;
    }

private:
    [[nodiscard]] Guess guess(const Words& context) const {
        const Words name(fmt::format("{} {} {}", active_.name, binding_, usage_));
        return guessUniform(type_, {name, context, dialect_});
    }

    /// A clock must run, and a place in the game's window is none in this picture.
    [[nodiscard]] bool mustFollowPreview(const Words& context) const {
        const auto builtin = meaning(context);
        return builtin == Builtin::Seconds || builtin == Builtin::CocosTime ||
               (builtin == Builtin::Resolution && out_.needs.readsWindowPosition);
    }

    [[nodiscard]] bool isEngines() const {
        return active_.builtin && !isLeftToGame(*active_.builtin) &&
               (active_.fedBy == FedBy::AutoBinding || active_.fedBy == FedBy::Engine);
    }

    void describeAs(InputSource source, std::string description) {
        input_.source = source;
        input_.description = std::move(description);
    }

    [[nodiscard]] std::optional<int> indexOf(int element) const {
        return type_.arraySize > 0 || element > 0 ? std::optional(element) : std::nullopt;
    }

    template <class Setting>
    [[nodiscard]] auto isAt(int element) const {
        return [this, element](const Setting& setting) {
            return setting.name == active_.name && setting.index.value_or(0) == element;
        };
    }

    void takeFileSamplers() {
        // A cocos file cannot hold a cube map: it names one face, and the game replaces that.
        const bool onlyFlat = infoOf(dialect_).structure == Structure::KeysInShader;
        std::erase_if(settings_.samplers, [&](const Sampler& sampler) {
            return sampler.name == active_.name && sampler.path && onlyFlat &&
                   type_.base == BaseType::SamplerCube && extensionOf(sampler.path->text) != ".dds";
        });
        for (const Sampler& sampler : settings_.samplers) {
            if (sampler.name != active_.name || !sampler.path) continue;
            markFed(sampler.index.value_or(0), 1);
            describeAs(InputSource::File, sampler.path->text);
        }
    }

    void takeFileValues() {
        for (const Uniform& uniform : settings_.uniforms) {
            if (!namesUniform(dialect_, uniform.name, active_.name)) continue;
            if (isBinding(uniform.value)) {
                binding_ = uniform.value.word;
            } else {
                record(uniform);
                describeAs(InputSource::File, toString(uniform.value));
            }
        }
    }

    void markFed(int first, int count) {
        for (int at = first; at < type_.elements() && at - first < count; ++at) fed_[at] = true;
    }

    /// A value that does not suit the type is left for the renderer to report.
    void record(const Uniform& uniform) {
        const int first = uniform.index.value_or(0);
        markFed(first, 1);
        if (isBinding(uniform.value)) return;
        const auto numbers = convertForDriver(uniform, type_, dialect_);
        if (!numbers || numbers->empty()) return;
        markFed(first, static_cast<int>(numbers->size()) / type_.components());
        const auto offset = static_cast<std::size_t>(first) * type_.components();
        input_.numbers.resize(std::max(input_.numbers.size(), offset + numbers->size()));
        std::ranges::copy(numbers.value(), input_.numbers.begin() + offset);
    }

    void setValue(int element, const Value& value) {
        std::erase_if(settings_.uniforms, isAt<Uniform>(element));
        record(settings_.uniforms.emplace_back(
            Uniform{active_.name, indexOf(element), value, value.span}));
    }

    Sampler& setImage(int element, const Text& path) {
        std::erase_if(settings_.uniforms, isAt<Uniform>(element));
        auto sampler = std::ranges::find_if(settings_.samplers, isAt<Sampler>(element));
        if (sampler == settings_.samplers.end()) {
            sampler = settings_.samplers.insert(
                sampler, {.name = active_.name, .index = indexOf(element), .span = path.span});
        }
        sampler->path = path;
        markFed(element, 1);
        return *sampler;
    }

    [[nodiscard]] Value constantFor(const Guess& guess, int element) const {
        Value value;
        const auto* constant = std::get_if<glm::vec4>(&guess);
        for (int row = 0; row < type_.rows; ++row) {
            // A palette holds the three rows of each joint.
            value.numbers.push_back(constant != nullptr ? (*constant)[row]
                                                        : static_cast<double>(row == element % 3));
        }
        return value;
    }

    void standIn(const Guess& guess, const BindGuess& bind) {
        const auto* quantity = std::get_if<Quantity>(&guess);
        const auto* picture = std::get_if<TestPicture>(&guess);
        const bool isPalette = quantity != nullptr && quantity->builtin == Builtin::MatrixPalette;
        const bool isConstant = guess.index() == 0 || (isPalette && type_.columns == 1);

        std::string description;
        if (quantity != nullptr) {
            description = describe(quantity->builtin);
            if (quantity->form == Quantity::Form::Inverse)
                description = "the inverse of " + description;
            if (quantity->form == Quantity::Form::Half) description = "half " + description;
            if (!isPalette) out_.needs.builtins.insert(quantity->builtin);
            out_.needs.guessesLightDirection |=
                quantity->builtin == Builtin::DirectionalLightDirection;
        } else if (picture != nullptr) {
            description = describe(*picture);
            out_.needs.guessesLightMap |= *picture == TestPicture::Light;
            if (*picture == TestPicture::Own) out_.needs.builtins.insert(Builtin::NodeTexture);
        } else {
            description = toString(constantFor(guess, 0));
        }
        if (!fed_[0]) describeAs(InputSource::StandIn, description);
        listStandIn(out_.standIns, {active_.name, description});

        const std::string word = isConstant ? "" : bind(guess, type_);
        const bool isLightColor = quantity != nullptr && isColorOfLight(quantity->builtin);
        for (int element = 0; element < type_.elements(); ++element) {
            if (fed_[element]) continue;
            if (isLightColor && element > 0) {
                setValue(element, constantFor(glm::vec4(0), element));
            } else {
                setValue(element, isConstant ? constantFor(guess, element)
                                             : Value{.kind = Value::Kind::Word, .word = word});
            }
        }
    }

    ActiveUniform active_;
    UniformType type_;
    Settings& settings_;
    Dialect dialect_;
    std::string usage_;  // More words for GuessClues::name.
    Feeding& out_;
    std::vector<bool> fed_;
    std::string binding_;  // The word that the file gives it.
    ShaderInput input_;
};

Words contextOf(const Settings& settings, const PassInterface& interface) {
    std::string names;
    for (const auto& path : {settings.vertexShader, settings.fragmentShader}) {
        if (path) names += fmt::format("{} ", fileNameOf(path->text));
    }
    for (const ActiveUniform& uniform : interface.uniforms) {
        names += uniform.name + (uniform.type.isSampler() ? " textured " : " ");
    }
    return Words(names);
}

void noteNeeds(const ShaderInput& input, Needs& needs) {
    needs.isTextured |= input.type.isSampler();
    needs.hasCubeMap |= input.type.base == BaseType::SamplerCube;
    const bool isWhite =
        std::ranges::all_of(input.numbers, [](double level) { return level == 1; });
    needs.hasOwnColor |= input.source != InputSource::StandIn && !isWhite && input.type.rows >= 3 &&
                         input.type.columns == 1;
}

}  // namespace

bool Needs::anyOf(std::initializer_list<Builtin> some) const {
    return std::ranges::any_of(some, [&](Builtin builtin) { return builtins.contains(builtin); });
}

bool Needs::projects() const {
    return anyOf({Builtin::Projection, Builtin::ViewProjection, Builtin::WorldViewProjection});
}

void listStandIn(std::vector<StandIn>& standIns, StandIn standIn) {
    if (std::ranges::count(standIns, standIn) == 0) standIns.push_back(std::move(standIn));
}

void feedPasses(ShownPasses& shownPasses, const std::vector<PassInterface>& interfaces,
                const Setup& setup, const ValueTexts& tried, const BindGuess& bind, Feeding& out) {
    out.needs.isLoose = isLoose(shownPasses.material);
    out.needs.asEngine = setup.asEngine;
    for (std::size_t pass = 0; pass < interfaces.size(); ++pass) {
        Settings& settings = shownPasses.passes()[pass].settings;
        const Words context = contextOf(settings, interfaces[pass]);
        const ShaderClues clues = findShaderClues(interfaces[pass].fragment->code);
        out.needs.readsWindowPosition |= clues.readsWindowPosition;
        if (clues.screen) out.needs.screen = clues.screen;

        std::vector<UniformFeeder> feeders;
        Needs named;
        for (ActiveUniform active : interfaces[pass].uniforms) {
            const bool isAdded = out.needs.isLoose && clues.added.contains(active.name);
            // Code that sets a uniform with the name of the node's colour means something else.
            if (active.builtin == Builtin::NodeColor &&
                (isAdded || setup.fromCode.contains(active.name))) {
                active = {active.name, active.type};
            }
            std::string usage = clues.inPixels.contains(active.name) ? "inpixels" : "";
            if (isAdded) usage += " summand";
            if (clues.shifting.contains(active.name)) usage += " shifting";
            UniformFeeder& feeder = feeders.emplace_back(
                active, settings, shownPasses.material.dialect, std::move(usage), out);
            feeder.take(setup.overrides, InputSource::Override);
            feeder.take(setup.choices.standIns, InputSource::StandIn);
            feeder.takeFromCode(setup.fromCode, context);
            if (!setup.objects.empty()) feeder.takeLayers(setup.objects.front().images);
            feeder.takeTried(tried);
            if (const auto builtin = feeder.meaning(context)) named.builtins.insert(*builtin);
        }
        for (UniformFeeder& feeder : feeders) {
            feeder.finish(context, named.projects(), bind);
            noteNeeds(out.inputs.emplace_back(feeder.input(shownPasses.indices[pass])), out.needs);
        }
        std::erase_if(settings.samplers, [](const Sampler& sampler) { return !sampler.path; });
        for (const std::string& attribute : interfaces[pass].attributes) {
            if (std::ranges::count(out.needs.attributes, attribute) == 0) {
                out.needs.attributes.push_back(attribute);
            }
        }
    }
    if (out.needs.anyOf({Builtin::Resolution})) out.needs.screen.reset();
}

}  // namespace matc::tool
