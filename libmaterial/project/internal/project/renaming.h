#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "project/uses.h"

// The places of a file, a material or a uniform, and what it takes to rename it. Nothing is
// written.
namespace matc {

struct Subject {
    enum class Kind : std::uint8_t { File, Material, Uniform };
    Kind kind = Kind::File;
    std::string name{};  ///< Empty for a file.
    /// For a uniform, empty means all of that name; else those that this file is tied to.
    std::string file{};
    std::optional<std::uint32_t> offset{};  ///< Of one of those uniforms in the file.
};

[[nodiscard]] std::string_view toString(Subject::Kind kind);

/// All that `[KIND:]FILE`, `[KIND:]NAME` or `[KIND:]FILE#NAME` may mean.
[[nodiscard]] std::vector<Subject> subjectsNamed(const UseIndex& index, std::string_view text);
/// That text without its `KIND:`.
[[nodiscard]] std::string_view withoutKind(std::string_view text);

/// False where subjectAt() is sure to find nothing, which is quick to tell: in code, outside its
/// strings.
[[nodiscard]] bool mayHoldSubject(const SourceFile& file, std::uint32_t offset);

struct SubjectAt {
    Subject subject;
    Span name;  ///< Of a file, without its folder.
};
[[nodiscard]] std::optional<SubjectAt> subjectAt(const UseIndex& index, const SourceFile& file,
                                                 std::uint32_t offset);

struct Reference {
    Span span;
    bool isDefinition = false;
};
/// By file and place.
[[nodiscard]] std::vector<Reference> referencesTo(const UseIndex& index, const Subject& subject);

struct FileMove {
    std::string from;
    std::string to;
};

struct Renaming {
    /// Why it cannot be done. Its span may have no file.
    std::optional<RelatedPlace> refusal{};
    std::vector<Edit> edits{};  ///< By file and place. They go by the names before the moves.
    std::vector<FileMove> moves{};
    std::vector<RelatedPlace> breaks{};  ///< What needs the old name, and cannot be rewritten.
    std::vector<RelatedPlace> doubts{};  ///< What is left, and may mean it.
};

/// For a file, `name` is an absolute path.
[[nodiscard]] Renaming planRenaming(const UseIndex& index, const Subject& subject,
                                    const std::string& name);

}  // namespace matc
