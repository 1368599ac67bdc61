#include "glsl/foreign_names.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "material/counterparts.h"
#include "material/dialects.h"
#include "reporter.h"

namespace matc::shader {

void adviseCounterpart(Diagnostic& diagnostic, const BuiltinSpec& uniform, Dialect target,
                       bool isOnSprite) {
    const DialectInfo& info = infoOf(target);
    const Counterpart now = counterpartOf(uniform, target, isOnSprite);
    std::string help = "write " + quote(now.name);
    if (!info.preamble.uniforms.empty()) {
        help += ", and drop its declaration";
    } else if (keepsUniformsInBlocks(target) && !now.type.isSampler()) {
        help += fmt::format(", with '{} {};' in the uniform block", toString(now.type), now.name);
    } else {
        help += fmt::format(", declared as 'uniform {} {};'", toString(now.type), now.name);
    }
    if (!now.isSetByEngine) help += ", and set it from the game's code";
    if (info.preamble.uniforms.empty())
        help += fmt::format("; 'matc port --to {}' converts all of it", info.name);
    diagnostic.help = std::move(help);
    diagnostic.fix = guessedFix("Write " + quote(now.name), diagnostic.span, now.name);
}

void adviseOnForeignNames(Diagnostics& errors, Dialect target) {
    const DialectInfo& owner =
        *dialectThat([](const DialectInfo& row) { return !row.preamble.uniforms.empty(); });
    if (target == owner.dialect || infoOf(target).structure != owner.structure) return;
    for (Diagnostic& error : errors) {
        const std::string_view name = error.span.text();
        if (std::ranges::count(owner.preamble.uniforms, name, &DeclaredUniform::name) == 0)
            continue;
        const auto mentions = [&](Builtin matrix) {
            return error.span.file->text().find(engineUniformFor(owner.dialect, matrix)->name) !=
                   std::string::npos;
        };
        error.message +=
            fmt::format(": it is {}'s, and not {}'s", owner.engine, infoOf(target).engine);
        adviseCounterpart(error, *findBuiltin(engineUniforms(owner.dialect), name), target,
                          !mentions(Builtin::World) && !mentions(Builtin::WorldViewProjection));
    }
}

}  // namespace matc::shader
