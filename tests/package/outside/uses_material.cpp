#include <matc/material/material.h>

int main() {
    const auto material = matc::loadMaterial(matc::Assets(), "stock:unlit");
    return material && material->id == "unlit" ? 0 : 1;
}
