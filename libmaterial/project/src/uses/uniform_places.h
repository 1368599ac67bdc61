#pragma once

#include <string>
#include <vector>

#include "uses/subjects.h"

// Where the files that are no shaders write a uniform's name. A place is that of the name alone,
// without its `[2]` or `.field`.
namespace matc {

/// The keys, samplers and defines that a material has or inherits, the overridden ones too.
[[nodiscard]] std::vector<Span> uniformPlacesIn(const Document& document,
                                                const MaterialEntry& entry, std::string_view name);

/// A place in a scene file, matc.yaml or matc-preview.yaml.
struct SettingPlace {
    Span span;
    std::string owner{};  ///< The `FILE[#ID]` that it is for, as it is written; empty if for any.
};
[[nodiscard]] std::vector<SettingPlace> uniformPlacesInSettings(const SourcePtr& file,
                                                                std::string_view name);

/// The start of `key`, if that is the name; else a span without a file.
[[nodiscard]] Span nameAtStartOf(const Span& key, std::string_view name);

}  // namespace matc
