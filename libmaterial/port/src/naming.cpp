// Who feeds each uniform in the new engine, and under what name.
#include <fmt/format.h>

#include <algorithm>

#include "material/counterparts.h"
#include "program_port.h"

namespace matc::port {
namespace {

/// GamePlay3D's SpriteBatch sets this one.
constexpr std::string_view kSpriteBatchMatrix = "u_projectionMatrix";

bool hasSpriteAttributes(const StageInterface& vertex, Dialect dialect) {
    using enum AttributeSlot;
    return std::ranges::all_of(vertex.inputs, [&](const Declaration& input) {
        const auto slot = findAttribute(dialect, input.name);
        return !input.used || slot == Position || slot == Color || slot == TexCoord0;
    });
}

bool isPredeclared(const DialectInfo& dialect, std::string_view name) {
    return std::ranges::count(dialect.preamble.uniforms, name, &DeclaredUniform::name) != 0;
}

/// `P * MV` becomes `MVP`, which is all that a sprite gets in the later engines.
void joinMatrices(ShaderText& shader, Dialect from) {
    const auto nameOf = [&](Builtin matrix) { return engineUniformFor(from, matrix)->name; };
    const TokenView tokens = shader.tokens();
    for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
        const std::string_view after = glsl::textAt(tokens, at + 3);
        if (tokens[at].text == nameOf(Builtin::ViewProjection) && tokens[at + 1].text == "*" &&
            tokens[at + 2].text == nameOf(Builtin::World) && after != "[") {
            shader.replace(rangeOf(tokens.subspan(at, 3)), nameOf(Builtin::WorldViewProjection));
        }
    }
}

class NameConverter {
public:
    NameConverter(const ProgramRequest& request, const DialectInfo& to, PortedProgram& program)
        : request_(request),
          from_(infoOf(request.material.dialect)),
          to_(to),
          program_(program),
          vertex_(program.texts[0]),
          fragment_(program.texts[1]) {}

    ByStage<Lacking> run() && {
        findUniforms();
        program_.pass.isForSprite = isForSprite();
        for (const auto& [name, meaning] : meanings_) convertBuiltin(name, *meaning);
        renameOwnNames();
        renameVertexData();
        if (keepsUniformsInBlocks(to_.dialect)) separateStages();
        listUniforms();
        ByStage<Lacking> lacking;
        for (const ShaderStage stage : kStages) lacking.of(stage) = edit(stage);
        return lacking;
    }

private:
    ShaderText& shaderOf(ShaderStage stage) {
        return stage == ShaderStage::Vertex ? vertex_ : fragment_;
    }
    [[nodiscard]] bool mentions(std::string_view name) const {
        return vertex_.count(name) + fragment_.count(name) != 0;
    }
    [[nodiscard]] std::string freeName(std::string_view name, std::string_view ending = "_") const {
        const std::string wanted = fmt::format("{}{}", name, name.ends_with('_') ? "2" : ending);
        return vertex_.freeName(fragment_.freeName(wanted));
    }
    [[nodiscard]] const Value* valueOf(std::string_view name) const {
        const auto found = std::ranges::find(request_.pass.uniforms, name, &Uniform::name);
        return found == request_.pass.uniforms.end() ? nullptr : &found->value;
    }
    [[nodiscard]] bool isSetByFile(std::string_view name) const {
        return valueOf(name) != nullptr ||
               std::ranges::count(request_.pass.samplers, name, &Sampler::name) != 0;
    }
    [[nodiscard]] const Declaration* declarationOf(std::string_view name) const {
        return findDeclared(program_.former.uniforms, from_.dialect, name);
    }
    [[nodiscard]] bool uses(Builtin builtin) const {
        return std::ranges::any_of(meanings_, [&](const auto& entry) {
            const Declaration* declared = declarationOf(entry.first);
            const bool isEngines = isPredeclared(from_, entry.first);
            return entry.second->builtin == builtin && (isEngines || (declared && declared->used));
        });
    }

    void findUniforms() {
        for (const ShaderStage stage : kStages) {
            for (const glsl::Global& global : shaderOf(stage).declarations("uniform")) {
                for (const TokenView name : global.declarators)
                    uniforms_.of(stage).emplace(name[0].text);
            }
            for (const DeclaredUniform& own : from_.preamble.uniforms) {
                if (shaderOf(stage).count(own.name) != 0) uniforms_.of(stage).emplace(own.name);
            }
            for (const std::string& name : uniforms_.of(stage)) {
                if (const BuiltinSpec* meaning = meaningOf(name)) meanings_[name] = meaning;
            }
        }
    }

    [[nodiscard]] const BuiltinSpec* meaningOf(const std::string& name) const {
        const BuiltinSpec* own = findBuiltin(engineUniforms(from_.dialect), name);
        if (own != nullptr && from_.isEngine()) {
            const Declaration* declared = declarationOf(name);
            return declared == nullptr || declared->type.rows == own->type.rows ? own : nullptr;
        }
        const Value* value = valueOf(name);
        if (value != nullptr) return findBuiltin(autoBindings(from_.dialect), value->word);
        if (isSetByFile(name) || request_.setByCode.contains(name)) return nullptr;
        // A vertex shader that is ported already may have a partner that is not.
        const BuiltinSpec* matrix = engineUniformFor(Dialect::Cocos4, Builtin::WorldViewProjection);
        const auto isInVertex = [&](const DeclaredUniform& one) {
            return vertex_.count(one.name) != 0;
        };
        if (name == matrix->name && from_.isEngine() &&
            std::ranges::none_of(from_.preamble.uniforms, isInVertex))
            return matrix;
        // A sampler that nothing sets reads the first unit, which has the node's texture.
        const BuiltinSpec* texture = engineUniformFor(from_.dialect, Builtin::NodeTexture);
        return name == "u_texture" && (own != nullptr || !mentions(texture->name)) ? texture
                                                                                   : nullptr;
    }

    [[nodiscard]] bool takesWorldSpace() const {
        using enum Builtin;
        return hasSpriteAttributes(program_.former.vertex, from_.dialect) && uses(ViewProjection) &&
               !uses(World) && !uses(WorldViewProjection);
    }

    [[nodiscard]] bool isForSprite() const {
        if (takesWorldSpace()) return true;
        if (!from_.isEngine() || !hasSpriteAttributes(program_.former.vertex, from_.dialect))
            return false;
        // A cocos mesh has its colour in a uniform, and a sprite in its vertices.
        const bool isTextured = vertex_.count("a_texCoord") != 0;
        return isTextured &&
               (vertex_.count("a_color") != 0 ||
                ((request_.isLoose || uses(Builtin::NodeTexture)) && !uses(Builtin::NodeColor)));
    }

    void renameEverywhere(const std::string& name, const std::string& now) {
        for (Renames& names : renames_) names[name] = now;
    }

    void convertBuiltin(const std::string& name, const BuiltinSpec& meaning) {
        const Builtin builtin = meaning.builtin;
        program_.readsNodeTexture |= builtin == Builtin::NodeTexture && uses(builtin);
        const bool isBound = valueOf(name) != nullptr && !from_.isEngine();
        if (isBound && findBuiltin(autoBindings(to_.dialect), meaning.name) != nullptr) {
            if (takesWorldSpace() && builtin == Builtin::ViewProjection)
                renameEverywhere(name, std::string(kSpriteBatchMatrix));
            return;
        }

        const BuiltinSpec* clock = engineUniformFor(to_.dialect, Builtin::CocosTime);
        // On iOS the two stages would differ in its precision, and so not link.
        const bool isInBoth = vertex_.count(name) != 0 && fragment_.count(name) != 0;
        if (builtin == Builtin::Seconds && clock != nullptr && !isInBoth) {
            undeclared_.insert(name);
            return renameEverywhere(name, fmt::format("{}.y", clock->name));
        }
        BuiltinSpec written = meaning;
        if (const BuiltinSpec* same = engineUniformFor(to_.dialect, builtin); same && isBound)
            written.isArray = same->isArray;
        // A cocos mesh gets the lights only if its shader takes normals.
        const bool isUnlit = builtin >= Builtin::AmbientColor && vertex_.count("a_normal") == 0;
        const bool isKnown =
            from_.isEngine() || (engineUniformFor(to_.dialect, builtin) != nullptr && !isUnlit);
        const Counterpart now = isKnown ? counterpartOf(written, to_.dialect, takesWorldSpace())
                                        : Counterpart{name, meaning.type, false};
        if (now.name != name) renameEverywhere(name, now.name);
        if (isPredeclared(to_, now.name)) undeclared_.insert(name);
        if (now.type.columns != meaning.type.columns) narrowed_.insert(name);
        if (!now.isSetByEngine || !reachesNode(now.name)) leftToGame_.insert(name);
    }

    /// A sprite gets less from its engine than a mesh does.
    [[nodiscard]] bool reachesNode(std::string_view name) const {
        const Builtin builtin = findBuiltin(engineUniforms(to_.dialect), name)->builtin;
        return !program_.pass.isForSprite || isPredeclared(to_, name) ||
               builtin == Builtin::WorldViewProjection || builtin == Builtin::NodeTexture;
    }

    /// Those that the new engine, its GLSL or a converted name have a use for.
    void renameOwnNames() {
        Names taken = request_.mustRename;
        for (const auto& entry : renames_[0]) {
            if (mentions(entry.second)) taken.insert(entry.second);
        }
        for (const BuiltinSpec& spec : engineUniforms(to_.dialect)) {
            const bool isNew = findBuiltin(engineUniforms(from_.dialect), spec.name) == nullptr;
            if (isSetByFile(spec.name) && (isNew || !from_.isEngine())) taken.emplace(spec.name);
        }
        for (const ShaderStage stage : kStages) {
            if (to_.language == ShaderLanguage::Es310)
                taken.merge(namesTakenByEs310(shaderOf(stage), to_));
        }
        for (const std::string& name : taken) {
            if (mentions(name) && !meanings_.contains(name)) renameEverywhere(name, freeName(name));
        }
    }

    void renameVertexData() {
        for (const auto& [name, slot] : from_.attributes) {
            const auto now = std::ranges::find(to_.attributes, slot, &AttributeName::slot);
            if (now != to_.attributes.end() && !findAttribute(to_.dialect, name))
                renames_.of(ShaderStage::Vertex).emplace(name, now->name);
        }
        if (!request_.isLoose || to_.language != ShaderLanguage::Es310) return;
        // Axmol's own vertex shaders have other names for their varyings, and OpenGL links by name.
        // A game's code may pair any loose shader with one of those, or with any other.
        for (const auto& [name, now] : {std::pair("v_fragmentColor", "v_color"),
                                        std::pair("TextureCoordOut", "v_texCoord")}) {
            if (!mentions(name)) continue;
            if (mentions(now)) renameEverywhere(now, freeName(now));
            renameEverywhere(name, now);
        }
    }

    [[nodiscard]] std::string newNameOf(const std::string& name, ShaderStage stage) const {
        // A struct's field goes by the name of its uniform.
        const std::size_t end = std::min(name.find_first_of(".["), name.size());
        const auto found = renames_.of(stage).find(name.substr(0, end));
        return found == renames_.of(stage).end() ? name : found->second + name.substr(end);
    }

    /// Axmol keeps one place for a name, so it would set only one stage's block.
    void separateStages() {
        for (const std::string& name : uniforms_.of(ShaderStage::Vertex)) {
            const Declaration* declared = declarationOf(name);
            if (!uniforms_.of(ShaderStage::Fragment).contains(name) ||
                (declared != nullptr && declared->type.isSampler())) {
                continue;
            }
            const auto isUnread = [&](ShaderStage stage) {
                return !isPredeclared(from_, name) && shaderOf(stage).count(name) == 1;
            };
            const auto idle = std::ranges::find_if(kStages, isUnread);
            if (idle != kStages.end()) {
                dropped_.of(*idle).insert(name);
                continue;
            }
            const std::string first = newNameOf(name, ShaderStage::Vertex);
            renames_.of(ShaderStage::Fragment)[name] = freeName(first, "_fs");
            doubled_.insert(name);
        }
    }

    void listUniforms() {
        for (const Declaration& uniform : program_.former.uniforms) {
            const std::string& name = uniform.name;
            if (undeclared_.contains(name) ||
                (isPredeclared(from_, name) && !meanings_.contains(name)))
                continue;
            const std::string whole = name.substr(0, name.find_first_of(".["));
            const std::string first = newNameOf(name, ShaderStage::Vertex);
            const std::string second = newNameOf(name, ShaderStage::Fragment);
            if (first != name || second != name) program_.pass.renamedUniforms.emplace(name, first);
            if (second != first) program_.pass.renamedUniforms.emplace(name, second);

            const auto known = meanings_.find(name);
            const bool isBuiltin = known != meanings_.end();
            const Value* value = valueOf(name);
            GameUniform given{.name = first,
                              .formerName = name,
                              .type = uniform.type,
                              .isPacked = keepsUniformsInBlocks(to_.dialect) && name == whole &&
                                          needsPacking(uniform.type)};
            if (isBuiltin && !isLeftToGame(known->second->builtin))
                given.meaning = known->second->builtin;
            if (!isBuiltin && value != nullptr && isBinding(*value)) given.binding = value->word;
            // A cocos file names one face of a cube map, which the game replaces.
            const bool isFace =
                uniform.type.base == BaseType::SamplerCube && !engineOf(to_.dialect)->loadsCubeMaps;
            const bool isFiles =
                isSetByFile(name) && given.binding.empty() && !isBuiltin && !isFace;
            if (!uniform.used || isFiles) continue;
            if (!isBuiltin || leftToGame_.contains(name))
                program_.pass.gameUniforms.push_back(given);
            given.name = second;
            if (doubled_.contains(whole)) program_.pass.gameUniforms.push_back(given);
        }
    }

    /// `mat4 u_n` and `mat3(u_n)` both become the mat3 that the engine gives.
    static void narrow(ShaderText& shader, const std::string& name, const std::string& now) {
        const TokenView code = shader.code();
        for (std::size_t at = 2; at < code.size(); ++at) {
            if (code[at].text != name) continue;
            if (code[at - 1].text == "mat4") {
                shader.replace(rangeOf(code[at - 1]), "mat3");
            } else if (code[at - 2].text == "mat3" && glsl::textAt(code, at + 1) == ")") {
                shader.replace(rangeOf(code.subspan(at - 2, 4)), now);
            }
        }
    }

    Lacking edit(ShaderStage stage) {
        ShaderText& shader = shaderOf(stage);
        for (const glsl::Global& global : shader.declarations("uniform")) {
            for (std::size_t index = 0; index < global.declarators.size(); ++index) {
                const std::string_view name = global.declarators[index][0].text;
                if (undeclared_.contains(name) || dropped_.of(stage).contains(name))
                    shader.removeDeclarator(global, index);
            }
        }
        for (const std::string& name : narrowed_) narrow(shader, name, newNameOf(name, stage));
        shader.rename(renames_.of(stage));
        program_.texts.of(stage) = shader.edited();

        Lacking lacking;
        for (const auto& [type, name, size] : from_.preamble.uniforms) {
            if (shader.count(name) == 0 || shader.declares("uniform", name)) continue;
            lacking.push_back(
                fmt::format("{} {}{}", type, newNameOf(std::string(name), stage), size));
        }
        return lacking;
    }

    const ProgramRequest& request_;
    const DialectInfo& from_;
    const DialectInfo& to_;
    PortedProgram& program_;
    ShaderText vertex_;
    ShaderText fragment_;

    // All go by the former names.
    ByStage<Names> uniforms_;
    std::map<std::string, const BuiltinSpec*, std::less<>> meanings_;
    ByStage<Renames> renames_;
    ByStage<Names> dropped_;
    Names undeclared_;  // The new engine declares what takes their place.
    Names narrowed_;
    Names leftToGame_;
    Names doubled_;
};

}  // namespace

ByStage<Lacking> convertNames(const ProgramRequest& request, const DialectInfo& to,
                              PortedProgram& program) {
    const DialectInfo& from = infoOf(request.material.dialect);
    if (from.spritesComeInWorldSpace && hasSpriteAttributes(program.former.vertex, from.dialect)) {
        editShader(program.texts.of(ShaderStage::Vertex),
                   [&](ShaderText& shader) { joinMatrices(shader, from.dialect); });
    }
    return NameConverter(request, to, program).run();
}

}  // namespace matc::port
