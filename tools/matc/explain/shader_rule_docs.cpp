#include "explain/catalogue.h"

namespace matc::tool {

std::span<const RuleDoc> shaderRuleDocs() { return {}; }

}  // namespace matc::tool
