#include <array>

#include "explain/catalogue.h"
#include "project/project_rules.h"

namespace matc::tool {
namespace {

constexpr auto kToolRuleDocs = std::to_array<RuleDoc>({
    {rules::kConfig,
     "A mistake in `matc.yaml`.",
     "The setting is left out, and the rest of the file still applies.",
     {.spot = Spot::Config, .bad = "traget: native", .good = "target: native"}},
});

}  // namespace

std::span<const RuleDoc> toolRuleDocs() { return kToolRuleDocs; }

}  // namespace matc::tool
