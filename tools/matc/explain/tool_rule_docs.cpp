#include "explain/catalogue.h"

namespace matc::tool {

std::span<const RuleDoc> toolRuleDocs() { return {}; }

}  // namespace matc::tool
