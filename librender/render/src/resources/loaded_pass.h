#pragma once

#include <list>
#include <optional>
#include <utility>
#include <vector>

#include "resources/overrides.h"
#include "resources/pass_program.h"
#include "shader/batching.h"
#include "shader/views.h"

namespace matc::detail {

/// What is drawn, which decides the state that a material leaves unset.
struct DrawnAs {
    enum class Kind : std::uint8_t {
        Sprite,
        DepthSprite,  ///< With DrawOptions::depthTest2d.
        OpaqueMesh,
        TranslucentMesh,
        MeshAmongSprites,
    };
    Kind kind = Kind::Sprite;
    BlendFunc blend{};  ///< Of a sprite.

    [[nodiscard]] bool isSprite() const { return kind <= Kind::DepthSprite; }
    bool operator==(const DrawnAs&) const = default;
};

/// One pass of a material, compiled and with its images.
class LoadedPass {
public:
    LoadedPass(PassValues values, ProgramSource source, PassProgram plain,
               const RenderState& written, Span place);

    [[nodiscard]] const PassValues& values() const { return values_; }
    [[nodiscard]] const ProgramSource& source() const { return source_; }
    [[nodiscard]] const Span& place() const { return place_; }
    [[nodiscard]] const PassProgram& plain() const { return plain_; }

    /// The pass, rewritten so that its draw calls can hold things that differ.
    struct Variant {
        Instancing instancing;
        std::optional<PassProgram> program{};
        std::string whyNot{};  ///< When there is no program.
    };
    /// Built on first use. It stays where it is for as long as the pass lives.
    [[nodiscard]] const Variant& variant(gl::Device& device, ProgramCache& programs,
                                         const Instancing& instancing);

    /// For a Lens. Built on first use, as a variant is.
    [[nodiscard]] const Checked<PassProgram>& viewed(gl::Device& device, ProgramCache& programs,
                                                     const ShaderView& view);

    /// One of the pass's programs, for a clip or a filter. Built on first use, as a variant is.
    [[nodiscard]] const Checked<PassProgram>& confined(gl::Device& device, ProgramCache& programs,
                                                       const PassProgram& program,
                                                       const Confinement& confinement);

    /// What the renderer computes for the uniform of this name, if anything.
    [[nodiscard]] std::optional<Builtin> builtinOf(std::string_view name) const;
    /// Whether the uniform of this name is a matrix of the node's or the camera's.
    [[nodiscard]] bool takesTransform(std::string_view name) const;
    [[nodiscard]] bool takesTransforms() const;
    /// Whether its fragments call `textureLod`.
    [[nodiscard]] bool choosesMipLevels() const { return choosesMipLevels_; }
    /// Whether they replace what an instanced mesh has of its own.
    [[nodiscard]] bool replacesPerObjectValue(const Overrides* overrides) const;
    /// `place()`'s file and then `phrase`, as the statistics give a reason.
    [[nodiscard]] std::string explain(std::string_view phrase) const;

    /// Every key is set.
    [[nodiscard]] RenderState state(const DrawnAs& drawnAs);
    [[nodiscard]] bool fileTurnsBlendingOn() const { return written_.blend.value_or(false); }

    /// Whether vertices provably land where the camera and the node put them.
    [[nodiscard]] bool hasStandardPosition(const DrawnAs& drawnAs,
                                           const Overrides* overrides) const;
    /// Whether a sprite's colour can reach it only as a uniform.
    [[nodiscard]] bool takesSpriteColorAsUniform() const { return spriteColorAsUniform_; }
    /// A cocos mesh that is lit without normals gets the ambient light in its colour.
    [[nodiscard]] bool ambientTintsColor() const { return ambientTintsColor_; }

private:
    [[nodiscard]] RenderState defaultsFor(const DrawnAs& drawnAs) const;
    [[nodiscard]] Checked<PassProgram> link(gl::Device& device, ProgramCache& programs,
                                            const ProgramSource& source) const;
    [[nodiscard]] Variant makeVariant(gl::Device& device, ProgramCache& programs,
                                      const Instancing& instancing) const;

    PassValues values_;
    ProgramSource source_;
    PassProgram plain_;
    RenderState written_;
    Span place_;
    std::vector<BoundUniform> bound_;
    PositionTransform position_ = PositionTransform::Unknown;
    bool spriteColorAsUniform_ = false;
    bool ambientTintsColor_ = false;
    bool choosesMipLevels_ = false;
    std::list<Variant> variants_;
    std::list<std::pair<ShaderView, Checked<PassProgram>>> views_;
    std::list<std::pair<std::pair<const Program*, Confinement>, Checked<PassProgram>>> confined_;
    std::vector<std::pair<DrawnAs, RenderState>> states_;
};

}  // namespace matc::detail
