#include "check/engine/engine_syntax.h"

#include "check/engine/engine_checks.h"

namespace matc {

void checkEngineSyntax(const Document& document, Dialect target, Diagnostics& out) {
    const Engine* engine = engineOf(target);
    if (!engine) return;
    Reporter reporter;
    checkLines(document.syntax(), *engine, reporter);
    checkComments(document.syntax(), *engine, reporter);
    checkParents(document, *engine, reporter);
    append(out, std::move(reporter).take());
}

}  // namespace matc
