#include "window/editing/controls.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "material/dialects.h"
#include "material/keys.h"
#include "material/locate.h"
#include "material/material_file.h"
#include "material/values.h"
#include "preview/origin.h"
#include "preview/passes.h"
#include "preview/words.h"
#include "shader/outline.h"
#include "shader/stage.h"
#include "window/editing/save_back.h"

namespace matc::tool {
namespace {

constexpr std::string_view kColorWords =
    "color*|colour*|tint|albedo|diffuse|specular|emissive|ambient|rgb|rgba";

/// Whether another key switches this one off.
bool isIdleState(std::string_view key, const RenderState& state) {
    if (key == "cullFaceSide") return !*state.cullFace;
    if (key == "depthFunc" || key == "depthWrite") return !*state.depthTest;
    if (key.starts_with("blend") && key != "blend") return !*state.blend;
    return key.starts_with("stencil") && key != "stencilTest" && !*state.stencilTest;
}

RenderState defaultStateOf(Dialect dialect, bool onSprite) {
    return onSprite ? overlaid(initialState(), spriteStateOf(dialect)) : infoOf(dialect).meshState;
}

/// Ones, or the identity matrix.
Value unitValueOf(const UniformType& type) {
    Value value;
    for (int at = 0; at < type.components(); ++at) {
        value.numbers.push_back(type.columns == 1 || at / type.rows == at % type.rows ? 1 : 0);
    }
    return value;
}

template <class State>
Control keyControl(const KeySpec<State>& key, const State& state) {
    Control control{.label = std::string(key.name),
                    .widget = Widget::Choice,
                    .value = key.show(state).value_or(""),
                    .words = {key.words.begin(), key.words.end()},
                    .hint = {.description = std::string(key.doc)}};
    std::erase(control.words, "CLAMP");  // Saving spells CLAMP_TO_EDGE as the target does.
    if (key.name == "colorMask") {
        control.widget = Widget::Channels;
    } else if (parseBoolean(control.value)) {
        control.widget = Widget::Toggle;
    } else if (key.words.empty()) {
        const bool isStencil = key.name.starts_with("stencil");
        control.widget = Widget::Numbers;
        control.type.base = isStencil ? BaseType::Int : BaseType::Float;
        control.hint.range = isStencil ? ValueRange{0, 255} : ValueRange{-8, 8};
    }
    return control;
}

class ControlMaker {
public:
    ControlMaker(const ControlSource& source, std::size_t pass)
        : source_(source),
          material_(source.material),
          target_(targetOf(source.assets, material_)),
          pass_(pass) {
        const Technique& technique = material_.techniques.at(source.setup.technique);
        level_ = {source.materialName,
                  nameAt(material_.techniques, source.setup.technique, &Technique::id),
                  nameAt(technique.passes, pass, &Pass::id)};
        levels_ = settingsOf(material_, level_);
        drawn_ = cascade(material_, technique, technique.passes[pass]);
    }

    [[nodiscard]] PassControls make() const {
        PassControls controls{.name = labelOf(level_.back().id, "pass", pass_)};
        for (const Uniform& uniform : drawn_.uniforms) {
            if (!isBinding(uniform.value)) controls.uniforms.push_back(uniformControl(uniform));
        }
        for (const Sampler& sampler : drawn_.samplers)
            controls.textures.push_back(samplerControl(sampler));
        for (const ShaderInput& input : source_.inputs) {
            if (input.pass == pass_) addSupplied(input, controls);
        }
        if (!source_.onlyStandIns) addState(controls.state);
        addShader(controls.shader);
        for (auto* group : {&controls.uniforms, &controls.textures, &controls.shader}) {
            for (Control& control : *group) {
                if (source_.onlyStandIns)
                    control = {.label = control.label, .value = control.value};
            }
        }
        if (isLoose(material_)) {
            std::erase_if(controls.shader,
                          [](const Control& one) { return one.label == "defines"; });
            controls.shader.push_back(looseDefinesControl());
        }
        return controls;
    }

private:
    /// How many levels down the innermost one lies that sets any of these keys; 0 if none does.
    [[nodiscard]] std::size_t depthSetting(ValueAddress address,
                                           const std::vector<std::string>& keys) const {
        for (std::size_t depth = levels_.size(); depth > 0; --depth) {
            for (const std::string& key : keys) {
                address.key = key;
                if (valueIn(*levels_[depth - 1], address)) return depth;
            }
        }
        return 0;
    }

    /// A value is changed where it is set, and a new one goes to the pass. So does every value for
    /// cocos, which ignores or overwrites the outer levels, and `defines` for GamePlay.
    void place(Control& control, ValueKind kind, std::string key, std::string sampler = {}) const {
        ValueAddress address{level_, kind, std::move(key), std::move(sampler)};
        if (const auto written = valueIn(drawn_, address)) control.origin = written->span;
        std::vector<std::string> keys{address.key};
        if (kind == ValueKind::State) keys = stateGroupOf(address.key);
        if (kind == ValueKind::Sampler) keys.emplace_back(samplerPathKey().name);
        const bool passOnly = kind == ValueKind::Defines
                                  ? target_ != Dialect::Native
                                  : kind != ValueKind::Sampler &&
                                        infoOf(target_).structure == Structure::KeysInShader;
        const std::size_t depth = passOnly ? 0 : depthSetting(address, keys);
        if (depth > 0) address.level.resize(depth);
        control.address = std::move(address);
    }

    [[nodiscard]] const ShaderInput* findInput(const std::string& name) const {
        const auto found = std::ranges::find_if(source_.inputs, [&](const ShaderInput& input) {
            return input.pass == pass_ && input.name == name;
        });
        return found == source_.inputs.end() ? nullptr : &*found;
    }

    /// A hidden pass has no inputs at all, which says nothing about its uniforms.
    [[nodiscard]] bool isUnused(const std::string& name) const {
        return !findInput(name) &&
               std::ranges::count(source_.inputs, pass_, &ShaderInput::pass) > 0;
    }

    void addHints(Control& control, const std::string& name, const Span& key) const {
        control.hint = hintAt(key);
        if (const auto found = source_.hints.find(name); found != source_.hints.end()) {
            control.hint.complete(found->second);
        }
    }

    void chooseWidget(Control& control) const {
        const std::size_t count = control.numbers().size();
        const bool colorSized = control.type.base == BaseType::Float && control.type.columns == 1 &&
                                control.type.rows >= 3 &&
                                (count == 3 || count % control.type.rows == 0);
        const bool namedAsColor = !control.hint.range && Words(control.label).match(kColorWords);
        control.widget = Widget::Numbers;
        if (colorSized && (control.hint.color || control.byteColor || namedAsColor))
            control.widget = Widget::Color;
        if (parseBoolean(control.value) || (control.type.base == BaseType::Bool && count == 1)) {
            control.widget = Widget::Toggle;
            control.words = {"0", "1"};  // The engines have no words for them.
            if (target_ == Dialect::Native && parseBoolean(control.value))
                control.words = {"false", "true"};
        }
    }

    [[nodiscard]] Control uniformControl(const Uniform& uniform) const {
        const auto count = static_cast<int>(uniform.value.numbers.size());
        const ShaderInput* input = findInput(uniform.name);
        Control control{.label = keyOf(uniform),
                        .value = toString(uniform.value),
                        .type = input ? input->type : UniformType{.rows = std::clamp(count, 1, 4)},
                        .unused = isUnused(uniform.name),
                        .byteColor = uniform.value.kind == Value::Kind::Color};
        place(control, ValueKind::Uniform, keyOf(uniform));
        if (const auto asked = source_.setup.overrides.find(control.label);
            asked != source_.setup.overrides.end()) {
            const auto value = parseValue(asked->second);
            if (value && !isBinding(value.value())) control.value = toString(value.value());
        }
        addHints(control, uniform.name, uniform.span);
        chooseWidget(control);
        return control;
    }

    [[nodiscard]] Control samplerControl(const Sampler& sampler) const {
        Control control{
            .label = keyOf(sampler), .widget = Widget::Image, .unused = isUnused(sampler.name)};
        place(control, ValueKind::Sampler, std::string(samplerPathKey().name), keyOf(sampler));
        addHints(control, sampler.name, sampler.span);
        if (sampler.path) {
            control.value = sampler.path->text;
            if (auto found = locateImage(source_.assets, material_, *sampler.path))
                control.image = found.value();
        }
        const ShaderInput* input = findInput(sampler.name);
        if (input) control.type = input->type;
        const SamplerState state = completeSampler(material_.dialect, sampler.state);
        for (const auto& key : samplerKeys()) {
            if (key.name == "wrapR" && control.type.base != BaseType::SamplerCube) continue;
            if (!infoOf(target_).reads(key.support)) continue;
            Control& part = control.parts.emplace_back(keyControl(key, state));
            place(part, ValueKind::Sampler, part.label, keyOf(sampler));
        }
        return control;
    }

    /// An input that has no value in the file.
    void addSupplied(const ShaderInput& input, PassControls& controls) const {
        const auto hasValue = [&](const Control& control) {
            return splitElementName(control.label).name == input.name;
        };
        const bool inFile = std::ranges::any_of(controls.uniforms, hasValue) ||
                            std::ranges::any_of(controls.textures, hasValue);
        if (inFile && input.source != InputSource::StandIn) return;

        Control control{.address = {level_, ValueKind::StandIn, input.name},
                        .label = input.name,
                        .value = input.description,
                        .type = input.type};
        addHints(control, input.name, {});
        if (input.source == InputSource::Engine) {
            controls.automatic.push_back(std::move(control));
            return;
        }
        if (input.type.isSampler()) {
            control.widget = Widget::Image;
            const ValueTexts& chosen = source_.setup.choices.standIns;
            if (const auto found = chosen.find(input.name); found != chosen.end())
                control.image = found->second;
        } else if (!input.numbers.empty()) {
            control.value = toString(Value{.numbers = input.numbers});
            chooseWidget(control);
        } else if (input.type.base != BaseType::Other) {
            control.widget = Widget::Guessed;
            control.words = {toString(unitValueOf(input.type))};
        }
        controls.standIns.push_back(std::move(control));
    }

    void addState(std::vector<Control>& controls) const {
        const RenderState state =
            completeState(defaultStateOf(material_.dialect, source_.onSprite), drawn_.state);
        for (const auto& key : renderStateKeys()) {
            if (!infoOf(target_).reads(key.support) && !key.show(drawn_.state)) continue;
            Control& control = controls.emplace_back(keyControl(key, state));
            control.unused = isIdleState(key.name, state);
            place(control, ValueKind::State, control.label);
        }
    }

    void addShader(std::vector<Control>& controls) const {
        for (const auto& key : textKeys()) {
            const std::optional<Text>& text = drawn_.*key.field;
            Control& control =
                controls.emplace_back(Control{.label = std::string(key.name),
                                              .value = text ? text->text : "",
                                              .hint = {.description = std::string(key.doc)}});
            if (key.isPath || infoOf(target_).namesCompiledShaders) continue;
            control.widget = Widget::Text;
            place(control, ValueKind::Defines, control.label);
            control.boxes =
                defineBoxesOf(source_.assets, material_, drawn_, source_.setup.suppliedDefines);
        }
    }

    /// Those of a shader without a material are a stand-in.
    [[nodiscard]] Control looseDefinesControl() const {
        Settings pass = drawn_;
        const ValueTexts& standIns = source_.setup.choices.standIns;
        if (const auto chosen = standIns.find("defines"); chosen != standIns.end())
            pass.defines = Text{chosen->second};
        Control control{
            .address = {level_, ValueKind::StandIn, "defines"},
            .label = "defines",
            .widget = Widget::Text,
            .value = pass.defines.value_or(Text{}).text,
            .boxes = defineBoxesOf(source_.assets, material_, pass, source_.setup.suppliedDefines)};
        // An empty stand-in would go back to the game's defines.
        for (DefineBox& box : control.boxes) {
            if (box.toggled.empty() && drawn_.defines && !drawn_.defines->text.empty())
                box.toggled = ";";
        }
        return control;
    }

    const ControlSource& source_;
    const Material& material_;
    Dialect target_;
    std::size_t pass_;
    Level level_;
    std::vector<const Settings*> levels_;
    Settings drawn_;
};

}  // namespace

std::vector<double> Control::numbers() const {
    return parseNumbers(value).value_or(std::vector<double>{});
}

std::string Control::textOf(std::span<const double> moved) const {
    std::vector<double> result = numbers();
    for (std::size_t at = 0; at < result.size(); ++at) {
        const double number = moved[at];
        if (!std::isfinite(static_cast<float>(number)) ||
            static_cast<float>(number) == static_cast<float>(result[at]))
            continue;
        if (type.base != BaseType::Float) {
            result[at] = std::round(number);
        } else if (widget == Widget::Color) {
            const double steps = byteColor ? 255 : 1000;
            result[at] = std::round(number * steps) / steps;
        } else {
            result[at] = number;
        }
    }
    if (address.kind == ValueKind::State && type.base == BaseType::Int) {
        return fmt::format("{:.0f}", result.front());  // A mask has more digits than a float.
    }
    return toString(Value{.numbers = result});
}

PassControls makeControls(const ControlSource& source, std::size_t pass) {
    return ControlMaker(source, pass).make();
}

Hints hintsOfShaders(const Assets& assets, const Material& material, const Setup& setup,
                     Hints hints) {
    const Technique& technique = material.techniques[setup.technique];
    for (const Pass& pass : technique.passes) {
        const auto program =
            buildProgramSource(assets, material, cascade(material, technique, pass),
                               {.extraDefines = setup.suppliedDefines});
        if (!program) continue;
        for (const Declaration& uniform :
             describeProgram(program->vertex, program->fragment).uniforms) {
            hints[uniform.name].complete(uniform.hint());
            hints[std::string(engineNameOf(material.dialect, uniform.name))].complete(
                uniform.hint());
        }
        // A value that the defines switch off keeps its control.
        for (const StageSource* source : {&program->vertex, &program->fragment}) {
            const glsl::Outline outline =
                glsl::readOutline(assets, source->stage->file->name(), material.dialect);
            for (const auto& [name, uniform] : outline.uniforms)
                hints[uniform.name].complete(uniform.hint());
        }
    }
    return hints;
}

ValueRange guessRange(double value, bool whole) {
    const double size = std::abs(value);
    double high = whole ? 10 : 1;
    if (size > high || (size > 0 && size < 0.05)) {
        const double decade = std::pow(10.0, std::floor(std::log10(2 * size)));
        const double leading = 2 * size / decade;
        high = decade * (leading <= 2 ? 2 : leading <= 5 ? 5 : 10);
    }
    return {value < 0 ? -high : 0, high};
}

std::string labelOf(const std::string& id, std::string_view type, std::size_t index) {
    if (id.empty()) return fmt::format("{} #{}", type, index + 1);
    return parseNumber(id) ? fmt::format("{} {}", type, id) : id;
}

}  // namespace matc::tool
