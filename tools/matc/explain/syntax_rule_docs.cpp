#include "explain/catalogue.h"

namespace matc::tool {

std::span<const RuleDoc> syntaxRuleDocs() { return {}; }

}  // namespace matc::tool
