#pragma once

#include "properties/document.h"

namespace matc {

/// Where the target reads a file's lines, comments and headers otherwise than this library does.
/// It needs no other file.
void checkEngineSyntax(const Document& document, Dialect target, Diagnostics& out);

}  // namespace matc
