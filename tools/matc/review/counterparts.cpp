#include "review/counterparts.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>

#include "base/paths.h"
#include "base/reading.h"
#include "base/text.h"
#include "review/past_files.h"

namespace matc::tool {
namespace {

/// Of two files' lines, so many must be in common for one to be the other, renamed.
constexpr double kLikenessOfRenamed = 0.6;

/// A file, by the hashes of its lines or of all its bytes.
struct Fingerprint {
    std::string path;
    std::vector<std::size_t> lines{};
};

/// Of the files that one side uses and the other lacks.
std::vector<Fingerprint> fingerprintsOnlyIn(const Edition& side, const Edition& other) {
    std::set<std::string> paths;
    for (const Reviewed& one : side.all()) {
        paths.insert(one.path());
        for (const auto& [path, use] : one.files) paths.insert(path);
    }
    std::vector<Fingerprint> prints;
    for (const std::string& path : paths) {
        if (other.files().revision(path)) continue;
        const auto bytes = side.files().read(path, kMaxImageFileBytes);
        if (!bytes) continue;
        Fingerprint& print = prints.emplace_back(Fingerprint{path});
        const std::string_view all = bytes.value();
        for (const std::string_view line : isPlainText(all) ? split(all, '\n') : std::vector{all}) {
            if (line.size() > 1) print.lines.push_back(std::hash<std::string_view>()(line));
        }
        std::ranges::sort(print.lines);
    }
    return prints;
}

double likenessOf(const Fingerprint& a, const Fingerprint& b) {
    std::vector<std::size_t> common;
    std::ranges::set_intersection(a.lines, b.lines, std::back_inserter(common));
    const std::size_t longer = std::max({a.lines.size(), b.lines.size(), std::size_t{1}});
    return static_cast<double>(common.size()) / static_cast<double>(longer);
}

/// Pairs up what is still single, one rule after another.
template <class T>
class Matchmaker {
public:
    Matchmaker(std::vector<const T*> before, const std::vector<const T*>& after)
        : single_(std::move(before)) {
        pairs_.reserve(after.size());
        for (const T* one : after) pairs_.push_back({nullptr, one});
    }

    /// In order, those with equal keys. `keyOf(one, isBefore)` is empty for one to leave out.
    template <class KeyOf>
    void byKey(KeyOf keyOf) {
        std::multimap<std::string, const T**> waiting;
        for (const T*& one : single_) waiting.emplace(keyOf(*one, true), &one);
        waiting.erase("");
        for (Counterparts<T>& pair : pairs_) {
            if (pair.before != nullptr) continue;
            const auto [first, end] = waiting.equal_range(keyOf(*pair.after, false));
            if (first == end) continue;
            pair.before = std::exchange(*first->second, nullptr);
            waiting.erase(first);
        }
        std::erase(single_, nullptr);
    }

    [[nodiscard]] std::vector<Counterparts<T>> finish() && {
        for (const T* one : single_) pairs_.push_back({one, nullptr});
        return std::move(pairs_);
    }

private:
    std::vector<const T*> single_;
    std::vector<Counterparts<T>> pairs_;
};

template <class T>
std::vector<const T*> addressesOf(const std::vector<T>& items) {
    std::vector<const T*> addresses;
    addresses.reserve(items.size());
    for (const T& item : items) addresses.push_back(&item);
    return addresses;
}

/// A material may be lost only to the mistakes of its file, which then stands for it.
void pairWithBrokenFiles(const Edition& before, const Edition& after,
                         std::vector<Counterparts<Reviewed>>& pairs) {
    std::set<const Reviewed*> standing;
    const auto brokenIn = [&](const Edition& side, const std::string& path) -> const Reviewed* {
        const auto found = std::ranges::find_if(side.all(), [&](const Reviewed& one) {
            return one.entry == nullptr && one.path() == path;
        });
        return found == side.all().end() ? nullptr : *standing.insert(&*found).first;
    };
    for (Counterparts<Reviewed>& pair : pairs) {
        if (pair.hasBoth() || pair.latest().entry == nullptr) continue;
        if (pair.before == nullptr) {
            pair.before = brokenIn(before, pair.after->path());
        } else {
            pair.after = brokenIn(after, pair.before->path());
        }
    }
    std::erase_if(pairs, [&](const Counterparts<Reviewed>& pair) {
        return !pair.hasBoth() && standing.contains(&pair.latest());
    });
}

/// It neither came nor went, if on the other side it is shown by what uses it.
bool isShownOtherwise(const Reviewed& one, const Edition& other) {
    return one.isShader() &&
           std::ranges::any_of(other.all(),
                               [&](const Reviewed& user) {
                                   return user.path() != one.path() &&
                                          user.files.contains(one.path());
                               }) &&
           other.files().revision(one.path());
}

/// Without the numbers after "line " and after a file's ":".
std::string withoutLineNumbers(std::string_view message) {
    std::string text;
    for (const char c : message) {
        if (!isDigit(c) || (!text.ends_with("line ") && !text.ends_with(':'))) text += c;
    }
    return text;
}

}  // namespace

FilePairs::FilePairs(const Edition& before, const Edition& after)
    : before_(before.files()), after_(after.files()) {
    const std::vector<Fingerprint> come = fingerprintsOnlyIn(after, before);
    if (come.empty()) return;
    struct Match {
        std::pair<double, bool> merit;
        const Fingerprint* gone;
        const Fingerprint* come;
    };
    std::vector<Match> matches;
    const std::vector<Fingerprint> gone = fingerprintsOnlyIn(before, after);
    for (const Fingerprint& old : gone) {
        for (const Fingerprint& fresh : come) {
            const double likeness = likenessOf(old, fresh);
            if (likeness >= kLikenessOfRenamed)
                matches.push_back(
                    {{likeness, fileNameOf(old.path) == fileNameOf(fresh.path)}, &old, &fresh});
        }
    }
    std::ranges::stable_sort(matches, std::greater(), &Match::merit);
    for (const Match& match : matches) {
        if (newNames_.contains(match.gone->path) || oldNames_.contains(match.come->path)) continue;
        newNames_[match.gone->path] = match.come->path;
        oldNames_[match.come->path] = match.gone->path;
    }
}

bool FilePairs::differs(const std::string& path) const {
    const auto [known, isNew] = differs_.try_emplace(path);
    if (!isNew || path.empty() || before_.revision(path) == after_.revision(path))
        return known->second;
    // A shader in a string has the revision of all the code around it.
    const auto then = plainTextOf(before_, path);
    return known->second = !then || then != plainTextOf(after_, path);
}

const std::string& FilePairs::newNameOf(const std::string& path) const {
    const auto found = newNames_.find(path);
    return found == newNames_.end() ? path : found->second;
}

const std::string& FilePairs::oldNameOf(const std::string& path) const {
    const auto found = oldNames_.find(path);
    return found == oldNames_.end() ? path : found->second;
}

std::optional<std::string> plainTextOf(const FileSystem& files, const std::string& path) {
    const auto bytes = files.read(path, kMaxTextBytes);
    if (!bytes || !isPlainText(bytes.value())) return std::nullopt;
    return withPlainLineEnds(bytes.value());
}

std::vector<Counterparts<Reviewed>> pairUp(const Edition& before, const Edition& after,
                                           const FilePairs& files) {
    const auto fileOf = [&](const Reviewed& one, bool isBefore) {
        return (isBefore ? files.newNameOf(one.path()) : one.path()) + '\n';
    };
    Matchmaker maker(addressesOf(before.all()), addressesOf(after.all()));
    maker.byKey(
        [&](const Reviewed& one, bool isBefore) { return fileOf(one, isBefore) + one.key; });
    // A shader with another partner, a material in another file, and one under another name.
    maker.byKey([&](const Reviewed& one, bool isBefore) {
        return one.isShader() ? fileOf(one, isBefore) : "";
    });
    maker.byKey(
        [](const Reviewed& one, bool /*isBefore*/) { return one.isShader() ? "" : one.key; });
    maker.byKey([&](const Reviewed& one, bool isBefore) {
        std::string key = fileOf(one, isBefore);
        for (const GivenValue& value : one.values) key += value.name + '=' + value.text + '\n';
        return key;
    });
    std::vector<Counterparts<Reviewed>> pairs = std::move(maker).finish();
    pairWithBrokenFiles(before, after, pairs);
    std::erase_if(pairs, [&](const Counterparts<Reviewed>& pair) {
        return !pair.hasBoth() &&
               isShownOtherwise(pair.latest(), pair.after != nullptr ? before : after);
    });
    return pairs;
}

std::vector<Counterparts<Tile>> pairTiles(const Counterparts<Reviewed>& pair) {
    const auto tilesOf = [](const Reviewed* one) {
        return one != nullptr ? one->tiles : std::vector<const Tile*>();
    };
    Matchmaker maker(tilesOf(pair.before), tilesOf(pair.after));
    maker.byKey([](const Tile& tile, bool /*isBefore*/) {
        return "#" + tile.entry->material.techniques[tile.technique.value_or(0)].id;
    });
    maker.byKey([](const Tile& tile, bool /*isBefore*/) {
        return std::to_string(tile.technique.value_or(0));
    });
    return std::move(maker).finish();
}

std::vector<Counterparts<GivenValue>> changedValuesOf(const Counterparts<Reviewed>& pair) {
    Matchmaker maker(addressesOf(pair.before->values), addressesOf(pair.after->values));
    maker.byKey(
        [](const GivenValue& value, bool /*isBefore*/) { return value.where + '\n' + value.name; });
    // That of a technique which has another name now.
    maker.byKey([](const GivenValue& value, bool /*isBefore*/) {
        return value.where.substr(std::min(value.where.rfind(','), value.where.size())) +
               value.name + '=' + value.text;
    });
    std::vector<Counterparts<GivenValue>> values = std::move(maker).finish();
    std::erase_if(values, [](const Counterparts<GivenValue>& value) {
        if (!value.hasBoth()) return value.latest().isDefault;
        return value.before->text == value.after->text && value.before->found == value.after->found;
    });
    return values;
}

bool mayLookOtherwise(const Counterparts<Reviewed>& pair, const FilePairs& files) {
    const Reviewed& before = *pair.before;
    const Reviewed& after = *pair.after;
    const auto targetOf = [](const Reviewed& one) {
        return one.catalog->project->assets.options().target;
    };
    const auto factsOf = [](const GivenValue& value) {
        return std::tie(value.where, value.name, value.text, value.found);
    };
    // Comments count, since they hold hints. So does a name, which chooses the mesh.
    return before.path() != after.path() || before.key != after.key ||
           targetOf(before) != targetOf(after) ||
           !std::ranges::equal(before.lineage, after.lineage, {}, &MaterialLines::text,
                               &MaterialLines::text) ||
           !std::ranges::equal(before.values, after.values, {}, factsOf, factsOf) ||
           before.tiles.size() != after.tiles.size() || before.code != after.code ||
           std::ranges::any_of(after.files, [&](const auto& used) {
               return !used.second.isGlsl() && files.differs(used.first);
           });
}

Diagnostics diagnosticsBeyond(const Diagnostics& some, const Diagnostics& others) {
    const auto gistOf = [](const Diagnostic& one) {
        return fmt::format("{} {} {}", one.rule, toString(one.severity),
                           withoutLineNumbers(one.message));
    };
    std::multiset<std::string> known;
    for (const Diagnostic& other : others) known.insert(gistOf(other));
    Diagnostics beyond;
    for (const Diagnostic& one : some) {
        if (known.extract(gistOf(one)).empty()) beyond.push_back(one);
    }
    return beyond;
}

}  // namespace matc::tool
