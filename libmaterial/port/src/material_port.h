#pragma once

#include "file_store.h"
#include "material_text.h"

namespace matc::port {

/// Converts every material of a file, and adds it to `store` with all that it names.
Checked<Ported> portMaterials(const Assets& assets, const SourcePtr& file,
                              const Porter::SuppliedDefines& supplied, FileStore& store,
                              Locations& locations);

/// The error for a render state that `to` has no key for.
[[nodiscard]] std::optional<Diagnostic> findUnportableState(const Settings& pass,
                                                            const DialectInfo& to);

/// Writes into the pass what it takes for `to` to draw with the state that `original` had.
void keepRenderState(MaterialText& text, const Material& original, const PortedPass& pass,
                     const DialectInfo& to, std::vector<PortNote>& notes);

/// An error that says why something stays as it is.
[[nodiscard]] Diagnostic notPorted(Span span, std::string reason);

}  // namespace matc::port
