#include "explain/catalogue.h"

namespace matc::tool {

std::span<const RuleDoc> fileRuleDocs() { return {}; }

}  // namespace matc::tool
