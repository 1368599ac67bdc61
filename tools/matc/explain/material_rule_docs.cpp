#include "explain/catalogue.h"

namespace matc::tool {

std::span<const RuleDoc> materialRuleDocs() { return {}; }

}  // namespace matc::tool
