#include <matc/material/check.h>

int main() {
    const auto diagnostics = matc::Checker(matc::Assets()).check("absent.material");
    return diagnostics.size() == 1 && diagnostics[0].rule == "missing-file" ? 0 : 1;
}
