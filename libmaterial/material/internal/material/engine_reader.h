#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string_view>
#include <utility>

#include "base/report.h"
#include "matc/material/material.h"
#include "material/engine.h"

namespace matc {

/// How a game comes by a material.
enum class Fetch : std::uint8_t {
    ByUrl,        ///< As `file#id`, which drops the variables; the first needs no id.
    WithItsFile,  ///< As a level takes it out of a file that is loaded whole.
};

/// Makes of a material what an engine makes of its text. Each file is gone through once.
class EngineReader {
public:
    /// `release` may be null. It reads its own dialect and, if it `isTarget`, the others too.
    EngineReader(const Engine* release, bool isTarget) : release_(release), isTarget_(isTarget) {}

    /// Null for a stock material, and for a native one without a target.
    [[nodiscard]] const Engine* engineFor(const Material& material) const;

    /// `meant` as its engine has it, in that engine's dialect and with all settings in the passes.
    /// Where a pass has several values for a uniform, the last that the engine can set counts.
    /// A value may come with errors that end the game: it is then what there would be otherwise.
    Checked<Material> read(const Material& meant, Fetch fetch);

    /// read() of loadMaterial(), whose errors count only if they leave no material to ask for.
    Checked<Material> load(const Assets& assets, std::string_view url, Fetch fetch);

private:
    struct File;

    const Engine* release_;
    bool isTarget_;
    std::map<std::pair<std::shared_ptr<const SourceFile>, const Engine*>, std::shared_ptr<File>>
        files_;
};

}  // namespace matc
