#include "explain/catalogue.h"

namespace matc::tool {

std::span<const RuleDoc> engineRuleDocs() { return {}; }

}  // namespace matc::tool
