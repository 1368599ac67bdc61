#pragma once

#include <memory>
#include <span>
#include <vector>

#include "check/context.h"
#include "shader/interface.h"

namespace matc {

/// The rules that hold a material against its shaders. Thread-safe; each variant compiles once.
/// One checker serves one Assets.
class ShaderChecker {
public:
    ShaderChecker();
    ~ShaderChecker();
    ShaderChecker(const ShaderChecker&) = delete;
    ShaderChecker& operator=(const ShaderChecker&) = delete;

    /// Checks a whole file at once, since a value that one pass or heir needs is no mistake in
    /// another. A pass whose shader is missing is skipped: the file rules report that.
    void check(std::span<const MaterialContext> materials, Diagnostics& out) const;

    /// Null when the shaders are missing or do not compile.
    [[nodiscard]] std::shared_ptr<const ProgramInterface> interfaceOf(
        const Assets& assets, const Material& material, const Settings& pass,
        const Supplied& supplied) const;

    /// For an editor: the uniforms of interfaceOf(), or as many as can be read while a shader is
    /// broken or missing.
    [[nodiscard]] std::vector<Declaration> likelyUniformsOf(const Assets& assets,
                                                            const Material& material,
                                                            const Settings& pass,
                                                            const Supplied& supplied) const;

private:
    struct Cache;
    std::unique_ptr<Cache> cache_;
};

struct ShaderProgram;

/// What the tools need from a Checker beyond its public interface.
struct CheckerAccess {
    [[nodiscard]] static const ShaderChecker& shaders(const Checker& checker);
    /// Checker::check, for a file that is already read.
    [[nodiscard]] static Diagnostics check(const Checker& checker, const MaterialFile& file);
    /// Checker::check, for a level, together with what only its bundles could show.
    [[nodiscard]] static Diagnostics checkLevel(const Checker& checker, const DocumentPtr& level,
                                                Diagnostics ofBundles);
    /// Checker::check, for a shader whose partner is known. The checker has its Assets.
    [[nodiscard]] static Diagnostics check(const Checker& checker, const ShaderProgram& program);
};

}  // namespace matc
