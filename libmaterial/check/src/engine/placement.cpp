#include <fmt/format.h>

#include <algorithm>

#include "base/report.h"
#include "base/text.h"
#include "engine/engine_checks.h"
#include "glsl/foreign_names.h"
#include "material/counterparts.h"
#include "material/edits.h"
#include "shader/outline.h"
#include "shader/stage.h"

namespace matc {
namespace {

/// Moves a pair of a pass into the pass's one `shader` block, if nothing else can be affected.
std::optional<Fix> moveIntoShader(const ExaminedMaterial& examined, const ExaminedPair& pair) {
    const Document& document = examined.document;
    const SyntaxTree& tree = examined.tree;
    if (pair.block.kind != BlockKind::Pass) return std::nullopt;
    BlockIndex shader = kAbsent;
    for (const BlockIndex child : document.children(pair.block.index)) {
        if (document.type(child) != "shader") continue;
        if (shader != kAbsent) return std::nullopt;
        shader = child;
    }
    if (shader == kAbsent) return std::nullopt;

    const NodeIndex pass = document.block(pair.block.index).node;
    const NodeIndex target = document.block(shader).node;
    const auto isInPass = [&](NodeIndex node) { return pass < node && node < tree.next(pass); };
    if (!isInPass(pair.node) || !isInPass(target) || tree.blockOf(target).close == kAbsent ||
        hasKey(document, shader, pair.property.name)) {
        return std::nullopt;
    }
    const std::string line(tree.text(tree.head(pair.node)));
    // An heir's own pass may override the pair where it stands now.
    return Fix{.title = "Move it into the 'shader' block",
               .edits = {removeNode(tree, pair.node), appendLines(tree, target, {&line, 1})},
               .safe = !examined.context.entry.isBase &&
                       document.block(pair.block.index).parent == kAbsent};
}

bool lacksProgram(const ExaminedMaterial& examined, const Engine& engine) {
    return std::ranges::any_of(examined.blocks, [&](const ExaminedBlock& block) {
        return block.kind == BlockKind::Pass && !hasProgram(examined.document, block.index, engine);
    });
}

/// Says which of the things in the wrong place leave a pass without its shaders.
void blameLostPrograms(const ExaminedMaterial& examined, const Engine& engine, Reporter& out) {
    if (!lacksProgram(examined, engine)) return;
    const Document& document = examined.document;
    for (const ExaminedPair& pair : examined.pairs) {
        const bool namesShader =
            pair.property.name == "vertexShader" || pair.property.name == "fragmentShader";
        if (namesShader && (pair.block.kind != BlockKind::Pass ||
                            !hasProgram(document, pair.block.index, engine))) {
            endsGame(examined, rules::kWrongLevel, pair.property.nameSpan, out);
        }
    }
    for (const ExaminedBlock& pass : examined.blocks) {
        if (pass.kind != BlockKind::Pass || hasProgram(document, pass.index, engine)) continue;
        for (const BlockIndex child : document.children(pass.index)) {
            const bool isShader = document.type(child) == "shader";
            if (isShader == (engine.info().structure == Structure::KeysInShader)) continue;
            for (const Rule& rule :
                 {rules::kWrongLevel, rules::kUnknownBlock, rules::kMisplacedBlock}) {
                endsGame(examined, rule, document.header(child), out);
            }
        }
    }
}

/// Adds to what the loader says of a block that has no place in a pass.
void explainStrayBlocks(const ExaminedMaterial& examined, BlockIndex pass, const Engine& engine,
                        Reporter& out) {
    for (const BlockIndex child : examined.document.children(pass)) {
        const Span type =
            examined.tree.span(examined.tree.nodes[examined.document.block(child).node].name);
        if (!out.has(type)) continue;
        const std::string effect =
            fmt::format("{} asserts on it, and skips the rest of the pass", engine.name());
        out.extend(rules::kUnknownBlock, type, effect);
        out.extend(rules::kMisplacedBlock, type, effect);
    }
}

void checkKeysInShader(const ExaminedMaterial& examined, const Engine& engine, Reporter& out) {
    for (const ExaminedPair& pair : examined.pairs) {
        const BlockSpec& spec = specOf(pair.block.kind);
        if (!spec.holdsSettings || spec.kind == BlockKind::Shader) continue;
        if (out.has(pair.property.nameSpan) || out.has(pair.property.valueSpan)) continue;
        out.add(rules::kWrongLevel, pair.property.nameSpan,
                fmt::format("{} ignores {} in a {}", engine.name(), quote(pair.property.name),
                            spec.name),
                spec.kind == BlockKind::Pass ? "move it into the 'shader' block"
                                             : "move it into the 'shader' block of each pass")
            .fix = moveIntoShader(examined, pair);
    }
    for (const ExaminedBlock& block : examined.blocks) {
        if (block.kind == BlockKind::Pass) explainStrayBlocks(examined, block.index, engine, out);
        if (block.kind == BlockKind::Sampler && block.owner != BlockKind::Shader) {
            out.add(rules::kWrongLevel, examined.document.header(block.index),
                    block.owner == BlockKind::Pass
                        ? fmt::format("{} asserts on a sampler directly in a pass, and skips the "
                                      "rest of the pass",
                                      engine.name())
                        : fmt::format("{} ignores a sampler in a {}", engine.name(),
                                      specOf(block.owner).name),
                    "move it into the 'shader' block");
        }
    }
}

void checkKeysInPass(const ExaminedMaterial& examined, const Engine& engine, Reporter& out) {
    for (const ExaminedPair& pair : examined.pairs) {
        const BlockKind kind = pair.block.kind;
        if ((kind == BlockKind::Material || kind == BlockKind::Technique) && !isUniform(pair)) {
            out.add(rules::kWrongLevel, pair.property.nameSpan,
                    fmt::format("{} ignores {} in a {}", engine.name(), quote(pair.property.name),
                                specOf(kind).name),
                    "move it into each pass");
        }
    }
    for (const ExaminedBlock& block : examined.blocks) {
        if (block.kind != BlockKind::Shader) continue;
        out.add(rules::kWrongLevel, examined.document.header(block.index),
                fmt::format("{} ignores a 'shader' block", engine.name()),
                "write its contents directly in the pass");
    }
}

std::string_view whyItCannotLoad(const DialectInfo& written, const DialectInfo& target) {
    if (written.namesCompiledShaders) return "has no compiled shaders to find under these names";
    if (target.namesCompiledShaders) {
        return "takes shaders by the names of their build outputs, such as 'custom/x_vs'";
    }
    if (written.language != target.language) {
        return "compiles GLSL 1.10 and ES 1.00, and has other auto-bindings";
    }
    if (written.structure != target.structure) {
        return target.structure == Structure::KeysInShader
                   ? "reads shaders and uniforms only in a 'shader' block, and has no auto-bindings"
                   : "ignores 'shader' blocks, and sets no uniform by itself";
    }
    return !written.preamble.uniforms.empty()
               ? "declares no 'CC_' uniforms, so the shaders do not compile"
               : "sets 'CC_MVPMatrix', and never 'u_MVPMatrix' or its like";
}

/// Reports the first use in a file of each uniform that only the material's own engine sets by that
/// name. False if there is none.
bool reportForeignNames(const ExaminedMaterial& examined, const PassContext& pass,
                        const SourcePtr& file, const Engine& engine, Reporter& out) {
    const DialectInfo& written = infoOf(examined.material.dialect);
    const glsl::Tokens tokens = glsl::Lexer(file->text(), file.get()).rest();
    bool found = false;
    for (const BuiltinSpec& uniform : engineUniforms(written.dialect)) {
        const auto use = std::ranges::find(tokens, uniform.name, &glsl::Token::text);
        if (use == tokens.end() || findBuiltin(engineUniforms(engine.dialect), uniform.name))
            continue;
        const Span name = spanOf(file, use->text);
        found = true;
        if (out.has(rules::kWrongDialect, name)) continue;
        Diagnostic& diagnostic =
            out.add(rules::kWrongDialect, name,
                    fmt::format("{} is {}'s, and the target, {}, {}", quote(uniform.name),
                                written.engine, engine.name(),
                                written.preamble.uniforms.empty() ? "never sets it"
                                                                  : "does not declare it"));
        shader::adviseCounterpart(diagnostic, uniform, engine.dialect, examined.drawsSprites(pass));
        diagnostic.related.push_back(
            {examined.material.span,
             fmt::format("this material is in the {} dialect, because {}", written.name,
                         examined.context.entry.dialectReason)});
    }
    return found;
}

bool reportForeignNames(const ExaminedMaterial& examined, const Engine& engine, Reporter& out) {
    const Dialect dialect = examined.material.dialect;
    if (infoOf(dialect).structure != engine.info().structure ||
        infoOf(dialect).namesCompiledShaders)
        return false;
    const Assets& assets = examined.context.assets;
    bool found = false;
    for (const PassContext& pass : examined.passes) {
        const auto recipe = glsl::recipeOf(assets, examined.material, pass.settings, {});
        if (!recipe) continue;
        for (const std::string& shader : {recipe->vertex.name, recipe->fragment.name}) {
            for (const SourcePtr& file : glsl::readOutline(assets, shader, dialect).files)
                found |= reportForeignNames(examined, pass, file, engine, out);
        }
    }
    return found;
}

}  // namespace

bool hasProgram(const Document& document, BlockIndex pass, const Engine& engine) {
    const auto namesShaders = [&](BlockIndex block) {
        return hasKey(document, block, "vertexShader") && hasKey(document, block, "fragmentShader");
    };
    if (engine.info().structure != Structure::KeysInShader) return namesShaders(pass);
    for (const BlockIndex child : document.children(pass)) {
        const std::string_view type = document.type(child);
        if (type == "shader" && namesShaders(child)) return true;
        if (type != "shader" && type != "renderState") break;  // It skips the rest of the pass.
    }
    return false;
}

void reportDialect(const ExaminedMaterial& examined, const Engine& engine, const Span& place,
                   Reporter& out) {
    if (reportForeignNames(examined, engine, out)) return;
    const DialectInfo& written = infoOf(examined.material.dialect);
    out.add(rules::kWrongDialect, place,
            fmt::format("this material is in the {} dialect, and the target, {}, {}", written.name,
                        engine.name(), whyItCannotLoad(written, engine.info())),
            fmt::format("it is taken as {} because {}; if the project uses that engine, set "
                        "'target: {}' in matc.yaml",
                        written.name, examined.context.entry.dialectReason, written.name));
    if (lacksProgram(examined, engine)) endsGame(examined, rules::kWrongDialect, place, out);
}

void checkPlacement(const ExaminedMaterial& examined, const Engine& engine, Reporter& out) {
    if (engine.info().structure == Structure::KeysInShader) {
        checkKeysInShader(examined, engine, out);
    } else {
        checkKeysInPass(examined, engine, out);
    }
    blameLostPrograms(examined, engine, out);
}

}  // namespace matc
