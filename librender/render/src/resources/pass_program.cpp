#include "resources/pass_program.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/report.h"
#include "material/uniform_type.h"

namespace matc::detail {
namespace {

/// A matrix may be cut to its upper left, and a vector cut, or filled up as an attribute is.
bool canFeed(const BuiltinSpec& spec, const UniformType& declared) {
    return spec.type.base == declared.base && (spec.type.columns > 1) == (declared.columns > 1) &&
           (spec.type.rows > 1) == (declared.rows > 1);
}

class PassResolver {
public:
    PassResolver(std::shared_ptr<Program> program, const PassValues& values)
        : values_(values), result_{std::move(program)} {
        result_.words = result_.program->initialWords();
        for (const auto& [word, resolver] : values.resolvers) gameBindings_.push_back(word);
        result_.images.resize(result_.program->units().size());
    }

    Checked<PassProgram> run() && {
        for (const ProgramUniform& uniform : result_.program->uniforms()) {
            std::optional<FedBy> by;
            for (const Uniform& given : values_.uniforms) {
                if (!namesUniform(values_.dialect, given.name, uniform.name)) continue;
                by = std::min(by.value_or(FedBy::Nothing), feed(uniform, &given));
            }
            if (takeImages(uniform)) by = std::min(by.value_or(FedBy::Nothing), FedBy::File);
            result_.fedBy.push_back(by ? *by : feed(uniform, nullptr));
        }
        return unlessErrors(std::move(result_), std::move(diagnostics_));
    }

private:
    /// From one of the pass's values, or without any.
    FedBy feed(const ProgramUniform& uniform, const Uniform* given) {
        const Suppliers suppliers{values_.dialect, gameBindings_, {}, values_.hasFile};
        const auto [by, spec] = suppliers.sourceOf(uniform.name, given ? &given->value : nullptr,
                                                   uniform.hasInitializer);
        const UniformType& type = uniform.type();
        std::vector<Feed>& feeds = result_.feeds;
        if (by == FedBy::File) {
            const auto numbers = convertForDriver(*given, type, values_.dialect);
            append(diagnostics_, numbers.diagnostics());
            if (numbers)
                storeNumbers(uniform, given->index.value_or(0), numbers.value(), result_.words);
        } else if (by == FedBy::GameBinding) {
            feeds.push_back({.uniform = &uniform,
                             .resolver = values_.resolvers.at(given->value.word),
                             .element = given->index.value_or(0)});
        } else if (spec == nullptr) {
            if (uniform.name == kInstanceView) feeds.push_back({&uniform, Builtin::View});
            if (uniform.name == kInstanceViewProjection)
                feeds.push_back({&uniform, Builtin::ViewProjection});
        } else if (spec->isArray && spec->type.rows < 4 && isPackedArray(values_.dialect, type)) {
            feeds.push_back(
                {.uniform = &uniform, .builtin = spec->builtin, .packedRows = spec->type.rows});
        } else if (canFeed(*spec, type)) {
            feeds.push_back({&uniform, spec->builtin});
        } else if (by == FedBy::AutoBinding) {
            report(diagnostics_, rules::kUniformType, given->value.span,
                   fmt::format("{} is a {}, but the shader declares `{}` as {}", spec->name,
                               toString(spec->type), uniform.name, toString(type)));
        } else {
            return uniform.hasInitializer ? FedBy::Initializer : FedBy::Nothing;
        }
        return by;
    }

    bool takeImages(const ProgramUniform& uniform) {
        bool any = false;
        for (std::size_t i = 0; i < values_.images.size(); ++i) {
            const PassImage& image = values_.images[i];
            if (image.name != uniform.name || image.index >= uniform.type().elements()) continue;
            if (!uniform.type().isSampler()) {
                report(diagnostics_, rules::kUniformType, image.span,
                       fmt::format("`{}` is a {}, and takes no image", uniform.name,
                                   toString(uniform.type())));
                continue;
            }
            any = true;
            result_.images[uniform.unit + image.index] = i;
        }
        return any;
    }

    const PassValues& values_;
    std::vector<std::string> gameBindings_;
    PassProgram result_;
    Diagnostics diagnostics_;
};

}  // namespace

const ProgramUniform* PassProgram::uniformOf(Builtin builtin) const {
    const auto found = std::ranges::find(feeds, builtin, &Feed::builtin);
    return found == feeds.end() ? nullptr : found->uniform;
}

Checked<PassProgram> resolvePass(std::shared_ptr<Program> program, const PassValues& values) {
    return PassResolver{std::move(program), values}.run();
}

}  // namespace matc::detail
