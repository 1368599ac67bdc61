#pragma once

#include <optional>
#include <string>
#include <vector>

#include "material/material_file.h"
#include "port/porter.h"

namespace matc::port {

/// A material file that is being edited.
class MaterialText {
public:
    /// `assets` outlive it.
    MaterialText(const Assets& assets, SourcePtr file);

    [[nodiscard]] const MaterialFile& file() const { return file_; }
    [[nodiscard]] const SyntaxTree& tree() const { return file_.document->syntax(); }
    [[nodiscard]] const std::string& text() const { return tree().file->text(); }

    /// Of edits that overlap, or that insert the same, the first counts. Spans are of file().
    void apply(const std::vector<Edit>& edits);

    /// Gives one pass a value, in a block of this type in it, or directly if that is empty. Other
    /// passes change only if they inherit from that one.
    void set(const PortedPass& pass, std::string_view blockType, std::string_view key,
             std::string_view value, std::string_view comment = {});

private:
    const Assets& assets_;
    MaterialFile file_;
};

/// False if shaders or defines stand outside the passes, or an engine would find another parent.
[[nodiscard]] bool suitsEngines(const MaterialFile& file);

/// The same materials with their shaders, values and samplers in each pass, in a `shader` block if
/// `to` has those, and with no render state. They are still in their own dialect.
[[nodiscard]] std::string withShaderBlocks(const Assets& assets, const MaterialFile& file,
                                           const DialectInfo& to);

}  // namespace matc::port
