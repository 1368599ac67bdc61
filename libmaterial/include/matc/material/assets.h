#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "matc/material/checked.h"
#include "matc/material/dialect.h"
#include "matc/material/file_system.h"

namespace matc {

struct AssetsOptions {
    /// Folders under which relative paths are tried, in order. None means the working folder.
    std::vector<std::string> roots{};
    /// The disk when empty.
    std::shared_ptr<const FileSystem> files{};
    /// The dialect of every material outside the stock library. Inferred when empty.
    std::optional<Dialect> dialect{};
    /// The project's engine. It breaks ties between dialects, and its limits are warned about.
    std::optional<Dialect> target{};
};

/// Finds files by name. A cheap, thread-safe handle: copies share their caches.
/// `stock:PATH` names a file embedded in the library, and `stock:NAME` a stock material.
class Assets {
public:
    explicit Assets(AssetsOptions options = {});

    [[nodiscard]] const AssetsOptions& options() const noexcept;

    /// The files of options(), and the `stock:` ones.
    [[nodiscard]] const FileSystem& files() const noexcept;

    /// The name in files() of a path as users write it: absolute, or under the first root that has
    /// it. `\` reads as `/`. Letter case is ignored when nothing matches exactly.
    [[nodiscard]] std::optional<std::string> find(std::string_view path) const;

private:
    friend struct AssetsAccess;
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace matc
