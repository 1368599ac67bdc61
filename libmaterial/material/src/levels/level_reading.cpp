#include "levels/level_reading.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/paths.h"
#include "base/text.h"
#include "material/locate.h"
#include "material/values.h"

namespace matc {

bool isLevelFile(std::string_view path) {
    const std::string extension = extensionOf(path);
    return extension == ".scene" || extension == ".terrain" || extension == ".animation";
}

const DialectInfo& levelDialect() { return *dialectThat(&DialectInfo::readsGameConfig); }

Checked<std::string> locateLink(const Assets& assets, const LevelLink& link) {
    Text path = link.path;
    if (link.isMaterial) path.text = splitUrl(assets, link.path.text).path;
    return locateByPath(assets, levelDialect(), path, link.what, link.mayBeBeside);
}

Span typeSpanOf(const Properties& block) {
    const Document& document = Document::of(block);
    const SyntaxTree& tree = document.syntax();
    return tree.span(tree.nodes[document.block(Document::indexOf(block)).node].name);
}

std::optional<LevelLink> LevelReading::link(LevelLink link) {
    if (link.path.text.empty()) return std::nullopt;
    return out_.links.emplace_back(std::move(link));
}

std::optional<LevelLink> LevelReading::path(const Properties& block, std::string_view key,
                                            std::string_view what) {
    const auto pair = block.find(key);
    return pair ? link({.path = textOf(*pair), .what = what, .mayBeBeside = true}) : std::nullopt;
}

std::optional<glm::vec4> LevelReading::numbers(const Property& pair, int count) {
    const std::vector<double> scanned = scanNumbers(pair.value);
    if (std::ssize(scanned) < count) {
        ignore(pair.valueSpan,
               fmt::format("{} cannot read {} in {}, and ignores it", levelDialect().engine,
                           count == 1 ? "a number" : fmt::format("{} numbers", count),
                           quote(pair.value)),
               count == 1 ? "" : "each number but the last needs a comma straight after it");
        return std::nullopt;
    }
    glm::vec4 values{0};
    for (int at = 0; at < count; ++at) values[at] = static_cast<float>(scanned[at]);
    return values;
}

std::optional<glm::vec4> LevelReading::numbers(const Properties& block, std::string_view key,
                                               int count) {
    const auto pair = block.find(key);
    return pair ? numbers(*pair, count) : std::nullopt;
}

std::optional<float> LevelReading::number(const Properties& block, std::string_view key) {
    const auto values = numbers(block, key, 1);
    return values ? std::optional(values->x) : std::nullopt;
}

std::optional<int> LevelReading::whole(const Properties& block, std::string_view key) {
    const auto value = number(block, key);
    return value ? std::optional(static_cast<int>(std::clamp(*value, -1e9F, 1e9F))) : std::nullopt;
}

Diagnostic& LevelReading::fail(const Span& span, std::string message, std::string help) {
    return report(out_.diagnostics, rules::kInvalidLevel, span, std::move(message),
                  std::move(help));
}

Diagnostic& LevelReading::end(const Span& span, std::string message, std::string help) {
    Diagnostic& error = fail(span, std::move(message), std::move(help));
    error.endsGame = true;
    return error;
}

Diagnostic& LevelReading::ignore(const Span& span, std::string message, std::string help) {
    return report(out_.diagnostics, rules::kIgnoredLevelKey, span, std::move(message),
                  std::move(help));
}

void LevelReading::ignoreUnless(Words known, const Span& name, std::string_view what,
                                const Properties& block) {
    if (std::ranges::count(known, name.text()) > 0) return;
    suggestNearest(ignore(name, fmt::format("{} ignores the {} {} in {}", levelDialect().engine,
                                            what, quote(name.text()), quote(block.type()))),
                   name, known);
}

void LevelReading::ignoreOtherKeys(const Properties& block, Words keys) {
    for (const Property& pair : block.properties()) ignoreUnless(keys, pair.nameSpan, "key", block);
}

void LevelReading::ignoreOthers(const Properties& block, Words keys, Words blocks) {
    ignoreOtherKeys(block, keys);
    for (const Properties& inner : block.children())
        ignoreUnless(blocks, typeSpanOf(inner), "block", block);
}

}  // namespace matc
