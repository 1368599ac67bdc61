#pragma once

#include <string>

#include "project/config.h"

namespace matc::tool {

struct NewOptions {
    std::string name;  ///< `NAME` or `FOLDER/NAME`, with or without `.material`.
    std::string from;  ///< `STOCK` or `STOCK#ID`.
    ProjectOptions project;
    bool sprite = false;
};

int runNew(const NewOptions& options);

/// "blur, dissolve or glass".
[[nodiscard]] std::string listStockMaterials();

}  // namespace matc::tool
