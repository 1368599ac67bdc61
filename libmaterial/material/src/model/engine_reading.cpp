#include "material/engine_reading.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <string>
#include <utility>

#include "base/text.h"

namespace matc {
namespace {

/// A name that the parser takes whole. Different names stay different, but for odd characters.
std::string plainName(std::string_view text) {
    if (isVariable(text)) return std::string(text);
    std::string plain(text);
    std::ranges::replace_if(plain, [](char c) { return !isWordCharacter(c); }, '_');
    return plain;
}

/// Takes from `text` what precedes the first of `ends`, and that character.
std::string_view takeUntil(std::string_view& text, std::string_view ends) {
    const std::string_view taken = text.substr(0, text.find_first_of(ends));
    text.remove_prefix(std::min(taken.size() + 1, text.size()));
    return trim(taken);
}

class EngineLineReader {
public:
    EngineLineReader(std::string_view text, const Engine& engine) : text_(text), engine_(engine) {}

    EngineReading run() && {
        for (skipSpace(); next_ < text_.size(); skipSpace()) {
            start_ = static_cast<std::uint32_t>(next_);
            const std::size_t length = std::min(text_.find('\n', next_), text_.size()) - next_;
            const std::size_t room = kLongestEngineLine + 1;
            if (length > room && engine_.overrunsLongLines) breakDown();
            next_ += std::min(length, room);
            read(text_.substr(start_, next_ - start_));
        }
        while (depth_ > 0) close();
        reading_.document = Document::parse(std::make_shared<SourceFile>("", std::move(lines_)));
        return std::move(reading_);
    }

private:
    void skipSpace() {
        while (next_ < text_.size() && isSpace(text_[next_])) ++next_;
    }

    void read(std::string_view untrimmed) {
        const std::string_view line = trim(untrimmed);
        if (inComment_) {
            inComment_ = !line.starts_with("*/") && !line.ends_with("*/");
        } else if (line.starts_with("/*")) {
            inComment_ = true;
        } else if (line.starts_with("//")) {
            return;
        } else if (const std::size_t equals = line.find('='); equals != std::string_view::npos) {
            if (equals == 0 || (equals + 1 == untrimmed.size() && engine_.rejectsEmptyValue)) {
                return refuse();
            }
            addPair(trim(line.substr(0, equals)), trim(line.substr(equals + 1)));
        } else if (line.starts_with('}')) {
            close();
        } else if (line == "{") {
            refuse();
        } else {
            readHeaderOrPair(line);
        }
    }

    void readHeaderOrPair(std::string_view line) {
        std::string_view rest = line;
        const std::string_view type = takeUntil(rest, " \t{");
        rest.remove_prefix(std::min(rest.find_first_not_of(":{"), rest.size()));
        const std::string_view id = takeUntil(rest, ":{");
        const bool hasBrace = line.find('{') != std::string_view::npos;
        if (!hasBrace) {
            if (next_ == text_.size()) return breakDown();
            skipSpace();
            if (!text_.substr(next_).starts_with('{')) return addPair(type, id);
            ++next_;
        }
        const std::string_view parent =
            line.find(':') == std::string_view::npos ? "" : takeUntil(rest, "{");
        add({start_, type, id}, fmt::format("{} {}{}{} {{", plainName(type), plainName(id),
                                            parent.empty() ? "" : " : ", plainName(parent)));
        ++depth_;
        if (!hasBrace || line.find('}') + 1 != line.size()) return;
        close();
        if (engine_.dropsByteAfterEmptyBlock) next_ += 2;
    }

    void addPair(std::string_view key, std::string_view value) {
        add({start_, key, value},
            fmt::format("{} = {}", plainName(key), isVariable(value) ? value : "value"));
    }

    /// At the top level that ends the file.
    void close() {
        if (depth_ == 0) {
            next_ = text_.size();
            return;
        }
        --depth_;
        add({start_}, "}");
    }

    void refuse() { engine_.exitsOnBadInput ? breakDown() : close(); }
    void breakDown() { reading_.breakdowns.push_back(start_); }

    void add(const EngineReading::Statement& statement, std::string_view line) {
        reading_.statements.push_back(statement);
        lines_.append(line).push_back('\n');
    }

    std::string_view text_;
    const Engine& engine_;
    EngineReading reading_;
    std::string lines_;
    std::size_t next_ = 0;
    std::uint32_t start_ = 0;  // Of the line that is being read.
    int depth_ = 0;
    bool inComment_ = false;
};

}  // namespace

EngineReading readAsEngine(std::string_view text, const Engine& engine) {
    return EngineLineReader(text, engine).run();
}

}  // namespace matc
