#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "matc/render/loaded_material.h"
#include "material/builtins.h"
#include "resources/program.h"
#include "shader/batching.h"
#include "shader/views.h"

namespace matc::detail {

using Resolvers = std::map<std::string, std::shared_ptr<const BindingResolver>, std::less<>>;

/// A `sampler` block, loaded.
struct PassImage {
    std::string name;
    int index = 0;
    Texture texture;
    bool bottomRowFirst = false;
    Span span;
};

/// What a pass says about its uniforms, whatever program it is drawn with.
struct PassValues {
    Dialect dialect = Dialect::Native;
    std::vector<Uniform> uniforms{};
    std::vector<PassImage> images{};
    /// The application's bindings that `uniforms` name.
    Resolvers resolvers{};
    bool hasFile = true;  ///< As Suppliers has it.
};

/// A uniform that is computed for each draw call, by one of these two.
struct Feed {
    const ProgramUniform* uniform = nullptr;
    std::optional<Builtin> builtin{};
    std::shared_ptr<const BindingResolver> resolver{};
    int element = 0;  ///< Where a resolver's value starts.
    /// For lights that fill an array of vec4 without gaps, the floats of each; otherwise 0.
    int packedRows = 0;
};

/// A program with a pass's values resolved to its slots.
struct PassProgram {
    std::shared_ptr<Program> program;
    /// With the values that are the same for a whole frame, as of the Executor's run `fedInRun`.
    mutable std::vector<std::uint32_t> words{};
    std::vector<FedBy> fedBy{};  ///< For each of the program's uniforms.
    std::vector<Feed> feeds{};
    /// For each texture unit, an index into PassValues::images.
    std::vector<std::optional<std::size_t>> images{};
    /// Null unless it reads the tables of an instance.
    const ProgramUniform* tags = program->findUniform(kInstanceTags);
    const ProgramUniform* firstTag = program->findUniform(kFirstTag);
    const ProgramUniform* rows = program->findUniform(kInstanceRows);
    /// Null unless it is clipped.
    const ProgramUniform* clipMask = program->findUniform(kClipMask);
    const ProgramUniform* clipPlace = program->findUniform(kClipPlace);
    /// In a filter, the sampler for what the passes before drew.
    const ProgramUniform* previous = program->findUniform("u_previous");
    mutable std::uint64_t fedInRun = 0;

    /// The first that takes it, or null.
    [[nodiscard]] const ProgramUniform* uniformOf(Builtin builtin) const;
    [[nodiscard]] bool feedsOn(Builtin builtin) const { return uniformOf(builtin) != nullptr; }
};

/// Fails when a value does not suit the type that the shader declares.
Checked<PassProgram> resolvePass(std::shared_ptr<Program> program, const PassValues& values);

}  // namespace matc::detail
