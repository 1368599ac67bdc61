#include "shader/switches.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "material/dialects.h"
#include "shader/stage.h"

namespace matc::glsl {
namespace {

class SwitchFinder {
public:
    void read(const SourceFile& file) {
        const Tokens tokens = Lexer(file.text(), &file).rest();
        for (std::size_t at = 0, end = 0; at < tokens.size(); at = end) {
            for (end = at + 1; end < tokens.size() && !tokens[end].startsLine;) ++end;
            if (tokens[at].text == "#") readDirective(TokenView(tokens).subspan(at, end - at));
        }
    }

    void leaveOut(std::string_view defines) {
        for (const std::string_view define : splitDefines(defines))
            own_.insert(define.substr(0, define.find(' ')));
    }

    [[nodiscard]] std::vector<DefineSwitch> switches() const {
        std::vector<DefineSwitch> found;
        for (const auto& [name, isNumber] : tested_) {
            const auto fallback = defaults_.find(name);
            const bool hasDefault = fallback != defaults_.end();
            // A default for a name whose value nothing tests is a setting, and no switch.
            if (own_.contains(name) || (hasDefault && !isNumber) || name.starts_with("GL_") ||
                name.starts_with("__"))
                continue;
            found.push_back({std::string(name), isNumber, hasDefault && fallback->second != "0"});
        }
        return found;
    }

private:
    void readDirective(TokenView line) {
        const std::string_view directive = textAt(line, 1);
        const std::string_view absent = std::exchange(absent_, {});
        if (directive == "define" && textAt(line, 2) == absent && line.size() > 3) {
            defaults_.emplace(absent, line[3].text);
        } else if (directive == "define") {
            own_.insert(textAt(line, 2));
        } else if (directive.starts_with("if") || directive == "elif") {
            readCondition(line);
        }
    }

    void readCondition(TokenView line) {
        const bool isExpression = !line[1].text.ends_with("def");
        const bool asksIfAbsent = line[1].text == "ifndef" || textAt(line, 2) == "!";
        for (std::size_t at = 2; at < line.size(); ++at) {
            if (!line[at].isName() || line[at].text == "defined") continue;
            const bool asksIfDefined = line[at - 1].text == "defined" ||
                                       (line[at - 1].text == "(" && line[at - 2].text == "defined");
            tested_[line[at].text] |= isExpression && !asksIfDefined;
            if (asksIfAbsent) absent_ = line[at].text;
        }
    }

    std::map<std::string_view, bool> tested_;  // Whether by its value.
    std::map<std::string_view, std::string_view> defaults_;
    std::set<std::string_view> own_;
    std::string_view absent_;  // That which the last directive found undefined.
};

}  // namespace

std::vector<DefineSwitch> findSwitches(std::span<const Outline> shaders, Dialect dialect) {
    SwitchFinder finder;
    for (const Outline& shader : shaders) {
        for (const SourcePtr& file : shader.files) finder.read(*file);
    }
    const Preamble& preamble = infoOf(dialect).preamble;
    finder.leaveOut(preamble.macros);
    for (const PhonePreamble& phone : preamble.phones) {
        finder.leaveOut(phone.macros);
        finder.leaveOut(phone.fragmentMacros);
    }
    return finder.switches();
}

}  // namespace matc::glsl
