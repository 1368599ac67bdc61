#pragma once

#include <map>

#include "matc/material/check.h"
#include "preview/catalog.h"

namespace matc::tool {

/// By material; null for the file as a whole.
using CatalogFindings = std::map<const MaterialEntry*, Diagnostics>;

/// The errors and warnings of `matc validate`. The checker is that of the catalog's project.
[[nodiscard]] CatalogFindings checkCatalog(const Checker& checker, const Catalog& catalog);

/// Adds what drawing found and the checker did not, and puts the gravest first.
void addDrawnDiagnostics(Diagnostics& checked, const Diagnostics& drawn);

}  // namespace matc::tool
