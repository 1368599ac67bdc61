#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "review/edition.h"

// What of the present stands for what of the past, and how the two differ short of drawing them.
namespace matc::tool {

/// The files of both sides.
class FilePairs {
public:
    /// Among the files that they use, it finds those that were renamed.
    FilePairs(const Edition& before, const Edition& after);

    [[nodiscard]] const FileSystem& before() const { return before_; }
    [[nodiscard]] const FileSystem& after() const { return after_; }

    /// Whether the file of this name came, went or has other bytes.
    [[nodiscard]] bool differs(const std::string& path) const;
    [[nodiscard]] const std::string& newNameOf(const std::string& path) const;
    [[nodiscard]] const std::string& oldNameOf(const std::string& path) const;

private:
    const FileSystem& before_;
    const FileSystem& after_;
    std::map<std::string, std::string> newNames_;
    std::map<std::string, std::string> oldNames_;
    mutable std::map<std::string, bool> differs_;
};

/// With LF ends. Nothing if it is absent, or no text.
[[nodiscard]] std::optional<std::string> plainTextOf(const FileSystem& files,
                                                     const std::string& path);

/// One of the two may be null.
template <class T>
struct Counterparts {
    const T* before = nullptr;
    const T* after = nullptr;

    [[nodiscard]] const T& latest() const { return after != nullptr ? *after : *before; }
    [[nodiscard]] bool hasBoth() const { return before != nullptr && after != nullptr; }
};

/// In the order of the present, and then what is gone.
[[nodiscard]] std::vector<Counterparts<Reviewed>> pairUp(const Edition& before,
                                                         const Edition& after,
                                                         const FilePairs& files);
[[nodiscard]] std::vector<Counterparts<Tile>> pairTiles(const Counterparts<Reviewed>& pair);

// The rest are for a pair that has both.

[[nodiscard]] std::vector<Counterparts<GivenValue>> changedValuesOf(
    const Counterparts<Reviewed>& pair);

/// False only if all that its pictures are made from is the same.
[[nodiscard]] bool mayLookOtherwise(const Counterparts<Reviewed>& pair, const FilePairs& files);

/// Those of `some` that `others` lack, wherever their lines have moved.
[[nodiscard]] Diagnostics diagnosticsBeyond(const Diagnostics& some, const Diagnostics& others);

}  // namespace matc::tool
