#include <deque>

#include "check/ignore_comments.h"
#include "check/shader_checker.h"

namespace matc {

struct Checker::State {
    State(Assets givenAssets, CheckOptions givenOptions)
        : assets(std::move(givenAssets)), options(std::move(givenOptions)) {}

    Assets assets;
    CheckOptions options;
    ShaderChecker shaders;
};

Checker::Checker(Assets assets, CheckOptions options)
    : state_(std::make_shared<State>(std::move(assets), std::move(options))) {}

std::vector<Diagnostic> Checker::check(std::string_view path) const {
    auto document = loadDocument(state_->assets, path);
    if (!document) return std::move(document).diagnostics();
    return CheckerAccess::check(*this, readMaterialFile(state_->assets, document.value()));
}

const ShaderChecker& CheckerAccess::shaders(const Checker& checker) {
    return checker.state_->shaders;
}

Diagnostics CheckerAccess::check(const Checker& checker, const MaterialFile& file) {
    const Checker::State& state = *checker.state_;
    const std::string& name = file.document->syntax().file->name();
    Diagnostics out = file.diagnostics;
    std::deque<Supplied> supplied;
    std::vector<MaterialContext> materials;
    for (const MaterialEntry& entry : file.materials) {
        append(out, entry.diagnostics);
        if (!entry.isBase) append(out, entry.gaps);
        supplied.push_back(state.options.supplied ? state.options.supplied(name, entry.material.id)
                                                  : Supplied{});
        materials.push_back({state.assets, state.options, file, entry, supplied.back(),
                             state.assets.options().target.value_or(entry.material.dialect)});
    }
    state.shaders.check(materials, out);
    dropIgnored(file.document->syntax(), out);
    sortAndMerge(out);
    return out;
}

}  // namespace matc
