#include "shader/es_program.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "core_rewrite.h"
#include "es_precision.h"
#include "names.h"
#include "strict_typing.h"

namespace matc::glsl {
namespace {

/// What came after GLSL ES 3.00.
constexpr auto kNamesOfLaterEs = std::to_array<std::string_view>({"bitCount",
                                                                  "bitfieldExtract",
                                                                  "bitfieldInsert",
                                                                  "bitfieldReverse",
                                                                  "findLSB",
                                                                  "findMSB",
                                                                  "fma",
                                                                  "frexp",
                                                                  "isamplerBuffer",
                                                                  "ldexp",
                                                                  "packSnorm4x8",
                                                                  "packUnorm4x8",
                                                                  "sampler2DMS",
                                                                  "samplerBuffer",
                                                                  "samplerCubeArray",
                                                                  "textureGather",
                                                                  "textureGatherOffset",
                                                                  "unpackSnorm4x8",
                                                                  "unpackUnorm4x8",
                                                                  "usamplerBuffer"});

bool needsLaterEs(const PreprocessedStage& stage) {
    const std::vector<Global> globals = readGlobals(stage.code);
    const auto isLater = [](std::string_view name) { return isOneOf(name, kNamesOfLaterEs); };
    const NameSet own = ownNames(stage.code, isLater);
    return std::ranges::find(globals, Global::Kind::Block, &Global::kind) != globals.end() ||
           std::ranges::count(stage.extensions, kIndexedSamplers, &Extension::name) > 0 ||
           std::ranges::any_of(stage.code, [&](const Token& token) {
               return token.isName() && isLater(token.text) && !own.contains(token.text);
           });
}

void renameForEs(PreprocessedStage& stage) {
    const NameSet own =
        ownNames(stage.code, [](std::string_view name) { return isOneOf(name, kNamesTakenByEs); });
    for (Token& token : stage.code) {
        if (own.contains(token.text)) {
            token.text = stage.store.keep(fmt::format("{}{}", kRenamedPrefix, token.text));
        }
    }
}

void flatten(const std::string& name, const TypedValue& value, std::vector<InitialValue>& out) {
    if (!value.fields) {
        out.push_back({name, value.numbers});
    } else if (value.type.arraySize == 0) {
        for (const StructField& field : *value.fields) {
            flatten(fmt::format("{}.{}", name, field.name), memberOf(value, field.name), out);
        }
    } else {
        for (int i = 0; i < value.type.arraySize; ++i) {
            flatten(fmt::format("{}[{}]", name, i),
                    elementOf(value, {.numbers = {static_cast<double>(i)}}), out);
        }
    }
}

/// Rewrites the top level of one stage.
class EsGlobals {
public:
    EsGlobals(PreprocessedStage& stage, std::vector<InitialValue>& values, Diagnostics& errors)
        : stage_(stage), initializers_(makeTypingStrict(stage)), values_(values), errors_(errors) {}

    void run() && {
        const std::vector<Global> globals = readGlobals(stage_.code);
        const bool numbersOutputs = std::ranges::count_if(globals, [&](const Global& global) {
                                        return isColorOutput(global);
                                    }) > 1;
        int location = 0;
        for (const Global& global : globals) {
            if (takeRedeclaration(global)) continue;
            if (global.kind != Global::Kind::Variables) {
                appendTokens(out_, global.tokens);
                continue;
            }
            if (numbersOutputs && isColorOutput(global) && !global.has("layout")) {
                add(global.tokens[0], fmt::format("layout(location = {})", location++));
            }
            declare(global);
        }
        if (!beforeMain_.empty()) {
            for (Token& token : out_) {
                if (token.text == "main") token.text = "matc_initialized_main";
            }
            appendTokens(out_, stage_.store.inject(fmt::format(
                                   "void main() {{ {}matc_initialized_main(); }}", beforeMain_)));
        }
        stage_.code = std::move(out_);
    }

private:
    [[nodiscard]] bool isFragment() const { return stage_.kind == ShaderStage::Fragment; }
    [[nodiscard]] bool isColorOutput(const Global& global) const {
        return isFragment() && global.kind == Global::Kind::Variables && global.has("out");
    }

    void add(const Token& place, std::string code) {
        appendAt(out_, place, stage_.store.inject(std::move(code)));
    }

    /// GLSL ES has none of a built-in variable, and no invariant input.
    bool takeRedeclaration(const Global& global) {
        if (isFragment() && global.has("invariant") && global.declarators.empty()) return true;
        if (global.kind != Global::Kind::Variables || global.declarators.size() != 1) return false;
        const Token& name = global.declarators[0][0];
        if (!name.text.starts_with("gl_")) return false;
        if (global.has("origin_upper_left")) {
            errors_.push_back(errorAt(stage_.store, name, "OpenGL ES has no origin_upper_left"));
        }
        if (global.has("pixel_center_integer")) {
            add(name, "vec4 matc_FragCoord;");
            beforeMain_ += "matc_FragCoord = gl_FragCoord - vec4(0.5, 0.5, 0.0, 0.0); ";
            for (Token& token : stage_.code) {
                if (token.text == "gl_FragCoord") token.text = "matc_FragCoord";
            }
        }
        return true;
    }

    /// In the order that GLSL ES 3.00 insists on.
    void appendQualifiers(const Global& global) {
        const bool isVarying = global.has(isFragment() ? "in" : "out");
        const auto first = static_cast<std::ptrdiff_t>(out_.size());
        for (std::size_t i = 0; i < global.qualifiers.size(); ++i) {
            const Token& word = global.qualifiers[i];
            if (word.text == "layout" && isVarying) {
                i = skipBrackets(global.qualifiers, i + 1) - 1;
            } else if (word.text != "invariant" || !isFragment()) {
                out_.push_back(word);
            }
        }
        std::stable_partition(out_.begin() + first, out_.end(), [](const Token& word) {
            return word.text != "in" && word.text != "out";
        });
    }

    void declare(const Global& global) {
        appendQualifiers(global);
        appendTokens(out_, global.type);
        std::vector<TokenView> deferred;
        for (const TokenView declarator : global.declarators) {
            if (declarator.data() != global.declarators[0].data()) add(declarator[0], ",");
            const auto found = initializers_.find(declarator[0].text);
            if (found == initializers_.end() || !mentions(declarator, "=") || global.has("const") ||
                (found->second.isConstant && !global.has("uniform"))) {
                appendTokens(out_, declarator);
                continue;
            }
            declareBare(global, declarator, found->second);
            if (global.has("uniform")) {
                keepValue(declarator[0], found->second);
            } else {
                deferred.push_back(declarator);
            }
        }
        out_.push_back(global.tokens.back());
        for (const TokenView declarator : deferred) initializeBeforeMain(declarator);
    }

    /// Without its initialiser, which may be what gave an array its size.
    void declareBare(const Global& global, TokenView declarator, const TypedValue& value) {
        const auto fillSize = [&] {
            if (textAt(out_, out_.size() - 2) != "[") return;
            out_.pop_back();
            add(declarator[0], fmt::format("{}]", value.type.arraySize));
        };
        if (declarator.data() == global.declarators[0].data()) fillSize();
        appendTokens(out_, splitAt(declarator, "=").front());
        fillSize();
    }

    void keepValue(const Token& name, const TypedValue& value) {
        if (!value.numbers.empty()) return flatten(std::string{name.text}, value, values_);
        Diagnostic& error =
            errors_.emplace_back(errorAt(stage_.store, name,
                                         fmt::format("OpenGL ES has no initialisers of uniforms, "
                                                     "and that of {} cannot be computed for it",
                                                     quote(userNameOf(name.text)))));
        error.help = "write it as plain numbers, or give the value in the material";
    }

    /// In a function of its own, so that its names mean what they did.
    void initializeBeforeMain(TokenView declarator) {
        const Token& name = declarator[0];
        const std::string function = fmt::format("matc_initialize{}()", out_.size());
        add(name, fmt::format("void {} {{ {}", function, name.text));
        appendTokens(out_, declarator.subspan(splitAt(declarator, "=").front().size()));
        add(declarator.back(), "; }");
        beforeMain_ += function + "; ";
    }

    PreprocessedStage& stage_;
    GlobalInitializers initializers_;
    std::vector<InitialValue>& values_;
    Diagnostics& errors_;
    Tokens out_;
    std::string beforeMain_;
};

}  // namespace
}  // namespace matc::glsl

namespace matc {

Checked<EsProgram> lowerToEs(const ProgramSource& program, int latestVersion) {
    using namespace glsl;
    PreprocessedStage vertex = *program.vertex.stage;
    PreprocessedStage fragment = *program.fragment.stage;
    const int version = needsLaterEs(vertex) || needsLaterEs(fragment) ? latestVersion : 300;
    std::vector<InitialValue> values;
    Diagnostics errors;
    for (PreprocessedStage* stage : {&vertex, &fragment}) {
        renameForEs(*stage);
        EsGlobals{*stage, values, errors}.run();
        // What a desktop's extension adds is either part of GLSL ES, or an error where it is used.
        std::erase_if(stage->extensions, [](const Extension& extension) {
            return extension.name.starts_with("GL_ARB_");
        });
        stage->version.number = version;
        stage->version.isEs = true;
    }
    writePrecisions(vertex, fragment);
    ProgramSource source{print(std::move(vertex)), print(std::move(fragment)), program.files};
    return unlessErrors(EsProgram{std::move(source), std::move(values)}, std::move(errors));
}

}  // namespace matc
