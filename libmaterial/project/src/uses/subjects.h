#pragma once

#include <functional>

#include "code/literals.h"
#include "project/renaming.h"

// What renaming.h does for each kind of subject.
namespace matc {

[[nodiscard]] Renaming planFileRenaming(const UseIndex& index, const std::string& file,
                                        const std::string& path);

/// The headers that give a file's materials this id; any id, if it is empty.
[[nodiscard]] std::vector<Span> definitionsOfMaterial(const UseIndex& index,
                                                      const std::string& file, std::string_view id);
[[nodiscard]] std::vector<Reference> referencesToMaterial(const UseIndex& index,
                                                          const Subject& material);
[[nodiscard]] Renaming planMaterialRenaming(const UseIndex& index, const Subject& material,
                                            const std::string& id);
/// The files that have a material with this id.
[[nodiscard]] std::vector<std::string> filesWithMaterial(const UseIndex& index,
                                                         std::string_view id);

[[nodiscard]] std::vector<Reference> referencesToUniform(const UseIndex& index,
                                                         const Subject& uniform);
[[nodiscard]] Renaming planUniformRenaming(const UseIndex& index, const Subject& uniform,
                                           const std::string& name);

[[nodiscard]] inline Renaming refusedRenaming(std::string reason, Span place = {}) {
    return {.refusal = RelatedPlace{std::move(place), std::move(reason)}};
}

/// The file, if it is text that holds `part`; else null.
[[nodiscard]] SourcePtr sourceHolding(const UseIndex& index, const std::string& file,
                                      std::string_view part);

/// Those files of a game's code that hold `part`.
[[nodiscard]] std::vector<SourcePtr> codeHolding(const UseIndex& index, const IndexedGame& game,
                                                 std::string_view part);

/// Visits each string of a game's code that holds `part`.
void forEachLiteralHolding(
    const UseIndex& index, const IndexedGame& game, std::string_view part,
    const std::function<void(const SourcePtr&, const code::Literal&)>& visit);

/// Each place where `text` has `word` between other characters than those of names, as a view.
[[nodiscard]] std::vector<std::string_view> wholeWordsIn(std::string_view text,
                                                         std::string_view word);

/// Tells places apart, although a file may have been read more than once.
[[nodiscard]] inline std::pair<std::string, std::uint32_t> keyOfPlace(const Span& span) {
    return {span.file->name(), span.begin};
}

}  // namespace matc
