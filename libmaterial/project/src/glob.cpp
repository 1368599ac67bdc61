#include "project/glob.h"

#include <algorithm>
#include <string>
#include <vector>

#include "base/paths.h"
#include "base/text.h"

namespace matc {
namespace {

/// Matches items against a pattern in which `star` is any run of them. Only the last star is ever
/// tried again, so the time is at worst the product of the lengths.
template <class Items, class Item, class Fits>
bool matchesRuns(const Items& pattern, const Items& items, const Item& star, Fits fits) {
    std::size_t at = 0;
    std::size_t afterStar = 0;
    std::size_t runEnd = 0;
    for (std::size_t item = 0; item < items.size();) {
        if (at < pattern.size() && pattern[at] == star) {
            afterStar = ++at;
            runEnd = item;
        } else if (at < pattern.size() && fits(pattern[at], items[item])) {
            ++at;
            ++item;
        } else if (afterStar != 0) {
            at = afterStar;
            item = ++runEnd;
        } else {
            return false;
        }
    }
    while (at < pattern.size() && pattern[at] == star) ++at;
    return at == pattern.size();
}

}  // namespace

bool matchesWildcards(std::string_view pattern, std::string_view text) {
    return matchesRuns(pattern, text, '*', [](char a, char b) { return a == '?' || a == b; });
}

bool matchesGlob(std::string_view pattern, std::string_view path) {
    const bool anchored = pattern.find_first_of("/\\") < pattern.size() - 1;
    const std::string whole =
        normalizePath((anchored ? "./" : "**/") + std::string(pattern) + "/**");
    return matchesRuns(split(whole, '/'), split(path, '/'), std::string_view("**"),
                       matchesWildcards);
}

bool matchesMaterial(std::string_view pattern, std::string_view path, std::string_view id) {
    const std::size_t mark = pattern.rfind('#');
    const std::string_view filePattern = pattern.substr(0, mark);
    return (filePattern.empty() || matchesGlob(filePattern, path)) &&
           (mark == std::string_view::npos || matchesWildcards(pattern.substr(mark + 1), id));
}

}  // namespace matc
