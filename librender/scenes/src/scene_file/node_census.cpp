#include "scene_file/node_census.h"

#include <algorithm>
#include <cstdint>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/text.h"

namespace matc {
namespace {

/// What a YAML value would add to a scene, wherever it is used.
struct Tally {
    std::size_t items = 0;        ///< Of a list.
    std::size_t descendants = 0;  ///< Of those items.
    /// The nodes under a map's `children`. For a list, what it gives as the value of `<<`.
    std::optional<std::size_t> children{};
    bool isList = false;
};

/// Adds up tallies as lists and maps open and close.
class NodeCensus {
public:
    static constexpr std::ptrdiff_t kFlow = -1;

    explicit NodeCensus(std::size_t limit) : limit_(limit) {}

    [[nodiscard]] std::size_t depth() const { return open_.size(); }
    [[nodiscard]] bool inFlow() const { return inFlow_; }
    [[nodiscard]] std::ptrdiff_t indent() const { return open_.empty() ? -1 : open_.back().indent; }

    void anchor(std::string_view name) { anchor_ = name; }
    void alias(std::string_view name) { add(anchors_[name], {}); }
    void scalar() { add({}, std::exchange(anchor_, {})); }

    /// `column` is kFlow for one in brackets.
    void open(bool isList, std::ptrdiff_t column) {
        open_.push_back({{.isList = isList}, column, std::exchange(anchor_, {})});
        inFlow_ = column == kFlow;
    }

    void close() {
        const Collection done = open_.back();
        open_.pop_back();
        inFlow_ = !open_.empty() && open_.back().indent == kFlow;
        add(done.tally, done.anchor);
    }

    /// Ends the blocks that a line at this column is no part of.
    void startLine(std::ptrdiff_t column, bool isItem) {
        while (!inFlow_ && (indent() > column ||
                            (indent() == column && open_.back().tally.isList && !isItem))) {
            close();
        }
    }

    void item(std::ptrdiff_t column) {
        if (indent() != column || !open_.back().tally.isList) open(true, column);
        anchor_ = {};
        ++open_.back().tally.items;
    }

    void key(std::string_view name, std::ptrdiff_t column) {
        if (!inFlow_ && indent() != column) open(false, column);
        anchor_ = {};
        Collection& map = open_.back();
        map.key = name;
        const std::uint8_t bit = name == "children" ? 1
                                 : name == "nodes"  ? 2
                                 : name == "lights" ? 4
                                                    : 0;
        // Of a repeated key, the first counts.
        if ((map.keysSeen & bit) != 0) map.key = {};
        map.keysSeen |= bit;
        if (map.key == "children") map.tally.children = 0;
    }

    [[nodiscard]] std::optional<std::string_view> keyPastLimit() const { return keyPastLimit_; }

private:
    struct Collection {
        Tally tally;
        std::ptrdiff_t indent = kFlow;
        std::string_view anchor{};
        std::string_view key{};  ///< The one whose value comes next.
        std::uint8_t keysSeen = 0;
    };

    /// Aliases can double a count on each line.
    [[nodiscard]] std::size_t capped(std::size_t count) const {
        return std::min(count, limit_ + 1);
    }

    void add(const Tally& value, std::string_view anchor) {
        if (!anchor.empty()) anchors_[anchor] = value;
        if (open_.empty()) return;
        Tally& into = open_.back().tally;
        if (into.isList) {
            if (inFlow_) ++into.items;
            if (value.isList || !value.children) return;
            into.descendants = capped(into.descendants + *value.children);
            if (!into.children) into.children = value.children;
            return;
        }
        const std::string_view name = std::exchange(open_.back().key, {});
        const std::size_t nodes = capped(value.items + value.descendants);
        if (name == "children") into.children = nodes;
        if (name == "<<" && !into.children) into.children = value.children;
        if (open_.size() > 1 || (name != "nodes" && name != "lights")) return;
        total_ += name == "nodes" ? nodes : value.items;
        if (total_ > limit_ && !keyPastLimit_) keyPastLimit_ = name;
    }

    std::size_t limit_;
    std::size_t total_ = 0;
    std::optional<std::string_view> keyPastLimit_;
    std::vector<Collection> open_;
    bool inFlow_ = false;
    std::string_view anchor_;  ///< For the value that comes next.
    std::unordered_map<std::string_view, Tally> anchors_;
};

/// Gives the tokens of YAML to a census.
class CensusScanner {
public:
    CensusScanner(std::string_view text, NodeCensus& census)
        : at_(text.data()), end_(at_ + text.size()), line_(at_), census_(census) {}

    void run() {
        // Deeper than yaml-cpp goes, which then says so.
        constexpr std::size_t kMaxDepth = 4000;
        while (at_ != end_) {
            if (isSpace(*at_)) {
                if (isLineEnd(*at_++)) startLine();
            } else if (*at_ == '#') {
                at_ = std::find_if(at_, end_, isLineEnd);
            } else {
                readToken();
                if (census_.depth() > kMaxDepth) return;
            }
        }
        while (census_.depth() > 0) census_.close();
    }

private:
    void startLine() {
        line_ = at_;
        lineHasToken_ = afterProperty_ = false;
    }

    [[nodiscard]] bool endsWord(const char* place) const {
        if (place == end_) return true;
        const char c = *place;
        return isSpace(c) ||
               ((c == ',' || c == '[' || c == ']' || c == '{' || c == '}') && census_.inFlow());
    }

    void readToken() {
        const char c = *at_;
        const bool isItem = c == '-' && !census_.inFlow() && endsWord(at_ + 1);
        // A key's column is that of its anchor or tag.
        if (!std::exchange(afterProperty_, c == '&' || c == '!')) column_ = at_ - line_;
        if (!std::exchange(lineHasToken_, true)) census_.startLine(column_, isItem);
        switch (c) {
            case '&': return census_.anchor(takeName());
            case '*': return census_.alias(takeName());
            case '!': return static_cast<void>(takeName());
            case '|':
            case '>': return skipBlockScalar();
            case '[':
            case '{': census_.open(c == '[', NodeCensus::kFlow); break;
            case ']':
            case '}':
                if (census_.inFlow()) census_.close();
                break;
            case ',': break;
            default:
                if (!isItem) return readScalar();
                census_.item(column_);
        }
        ++at_;
    }

    std::string_view takeName() {
        const char* start = ++at_;
        while (!endsWord(at_)) ++at_;
        return {start, at_};
    }

    void skipBlockScalar() {
        do {
            at_ = std::find_if(at_, end_, isLineEnd);
            for (; at_ != end_ && isSpace(*at_); ++at_) {
                if (isLineEnd(*at_)) line_ = at_ + 1;
            }
        } while (at_ != end_ && at_ - line_ > census_.indent());
        lineHasToken_ = false;
        census_.scalar();
    }

    std::string_view takeQuoted() {
        const char mark = *at_;
        const char* start = ++at_;
        for (; at_ != end_; ++at_) {
            const bool escapes =
                at_ + 1 != end_ && (mark == '"' ? *at_ == '\\' : *at_ == mark && at_[1] == mark);
            if (escapes) {
                ++at_;
            } else if (*at_ == mark) {
                return {start, at_++};
            }
        }
        return {};
    }

    std::string_view takePlain() {
        const char* start = at_;
        for (++at_; at_ != end_; ++at_) {
            const bool ends = *at_ == ':'   ? endsWord(at_ + 1)
                              : *at_ == '#' ? isBlank(at_[-1])
                                            : endsWord(at_) && !isBlank(*at_);
            if (ends) break;
        }
        return trim({start, at_});
    }

    void readScalar() {
        const std::string_view text = *at_ == '"' || *at_ == '\'' ? takeQuoted() : takePlain();
        while (at_ != end_ && isBlank(*at_)) ++at_;
        if (at_ == end_ || *at_ != ':') return census_.scalar();
        ++at_;
        census_.key(text, column_);
    }

    const char* at_;
    const char* end_;
    const char* line_;
    NodeCensus& census_;
    std::ptrdiff_t column_ = 0;
    bool lineHasToken_ = false;
    bool afterProperty_ = false;
};

}  // namespace

std::optional<std::string_view> keyPastNodeLimit(std::string_view text, std::size_t limit) {
    if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
    NodeCensus census(limit);
    CensusScanner(text, census).run();
    return census.keyPastLimit();
}

}  // namespace matc
