#include "code/evaluator.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/text.h"

namespace matc::code {
namespace {

constexpr int kMaxDepth = 40;
constexpr std::size_t kMaxEffortOfOneValue = 200'000;
constexpr std::size_t kMaxAlternatives = 32;
constexpr std::size_t kMaxCallersDeep = 5;

void addAlternatives(Values& values, Values more) {
    std::ranges::move(more, std::back_inserter(values));
    if (values.size() > kMaxAlternatives) values = Values(1);
}

Values guessed(Values values) {
    for (CodeValue& value : values) value.isGuess = true;
    return values;
}

std::size_t effortOf(const Values& values) {
    std::size_t effort = 0;
    for (const CodeValue& value : values)
        effort += 1 + value.text.size() / 12 + effortOf(value.parts);
    return effort;
}

bool isLocalTo(const Function& function, std::string_view name,
               const std::vector<Assignment>& assignments) {
    return std::ranges::count(function.parameters, name, &Function::Parameter::name) != 0 ||
           std::ranges::any_of(assignments, [&](const Assignment& each) {
               return each.function == &function && each.kind == Assignment::Kind::Declares;
           });
}

const std::vector<Assignment>& assignmentsTo(const Outline& file, std::string_view name) {
    static const std::vector<Assignment> kNone;
    const auto found = file.assignments.find(name);
    return found == file.assignments.end() ? kNone : found->second;
}

}  // namespace

Values Evaluator::evaluate(const Outline& file, Range range) {
    if (depth_ == 0) effortAtStart_ = effort_;
    if (range.empty() || range.end > file.tokens.size() || depth_ >= kMaxDepth || isExhausted() ||
        effort_ - effortAtStart_ > kMaxEffortOfOneValue) {
        return Values(1);
    }
    ++depth_;
    Values values = expression(file, range);
    --depth_;
    effort_ += effortOf(values);
    return values;
}

CodeValue Evaluator::only(const Outline& file, Range range) {
    Values values = evaluate(file, range);
    return values.size() == 1 ? std::move(values.front()) : CodeValue{};
}

Values Evaluator::expression(const Outline& file, Range range) {
    for (std::size_t at = range.begin; at < range.end; at = file.after(at)) ++effort_;
    std::vector<Range> choices = file.split(range, {"?"});
    if (choices.size() > 1) {
        const std::size_t colon = file.endOfExpression(choices[1].begin);
        choices = {{choices[1].begin, std::min(colon, range.end)}, {colon + 1, range.end}};
    } else {
        choices = file.split(range, {"or", "||"});
    }
    Values values;
    if (choices.size() > 1) {
        for (const Range choice : choices) addAlternatives(values, evaluate(file, choice));
        return values;
    }
    if (const auto conditions = file.split(range, {"and"}); conditions.size() > 1) {
        return evaluate(file, conditions.back());
    }
    std::vector<Range> pieces = file.split(range, {"+", "..", "<<"});
    if (pieces.size() == 1 && file.language == Language::Cpp) {
        // Strings that follow each other, with macros among them.
        bool hasString = false;
        pieces.clear();
        for (std::size_t at = range.begin; at < range.end; at = file.after(at)) {
            hasString |= file[at].isString();
            pieces.push_back({at, file.after(at)});
        }
        if (!hasString) return term(file, range);
    }
    if (pieces.size() == 1) return term(file, range);
    values = {{.kind = CodeValue::Kind::Text}};
    bool isText = false;
    for (const Range piece : pieces) {
        const Values more = evaluate(file, piece);
        isText |= std::ranges::count(more, CodeValue::Kind::Text, &CodeValue::kind) != 0;
        values = concatenate(std::move(values), more);
    }
    return isText ? values : Values(1);
}

Values Evaluator::concatenate(Values left, const Values& right) {
    if (right.size() <= 1 || left.size() * right.size() > kMaxAlternatives) {
        for (CodeValue& value : left) {
            if (!value.is(CodeValue::Kind::Text)) {
                const CodeValue start = std::exchange(value, {});
                value.append(start);
            }
            value.append(right.size() == 1 ? right.front() : CodeValue{});
        }
        return left;
    }
    Values all;
    // Branches that hang together would be mixed.
    if (left.size() > 1) left = guessed(std::move(left));
    for (const CodeValue& value : right) addAlternatives(all, concatenate(left, {value}));
    effort_ += effortOf(all);
    return all;
}

Values Evaluator::term(const Outline& file, Range range) {
    const Token& first = file[range.begin];
    const Token& last = file[range.end - 1];
    const Range rest{file.after(range.begin), range.end};
    if (rest.empty()) {
        if (first.isString() || first.kind == TokenKind::Number) return literal(file, range.begin);
        if (first.isAny({"nullptr", "NULL", "nil", "null", "undefined"})) return {};
        if (first.isAny({"(", "{", "["})) return list(file, range.begin);
    }
    if (first.is("-") && rest.size() == 1 && last.kind == TokenKind::Number) {
        Values number = literal(file, rest.begin);
        number.front().text.insert(0, "-");
        number.front().origins.push_back(number.front().origins.back());
        return number;
    }
    if (seeksObjects_ && first.text.ends_with("_cast") && file[range.begin + 1].is("<")) {
        if (const std::size_t start = file.startOfChain(range.end - 1); start > range.begin)
            return evaluate(file, {start, range.end});
    }
    const bool isCast = first.is("(") && file.language == Language::Cpp &&
                        (file[rest.begin].isWord() || file[rest.begin].kind == TokenKind::Number);
    if (isCast || first.isAny({"&", "new"})) {
        Values values = evaluate(file, rest);
        for (CodeValue& value : values) value.type = isCast ? "" : value.type;
        return values;
    }
    if (range.size() > 1 && file.startOfChain(range.end - 1) > range.begin) return Values(1);
    if (last.isAny({kSelf, "self"})) return variable(file, kSelf, range.end - 1);
    if (last.isWord()) return variable(file, last.text, range.end - 1);
    if (last.is(")") && file[last.partner - 1].isWord()) return evaluate({&file, last.partner - 1});
    if (!last.is("]")) return Values(1);
    Values elements;
    for (CodeValue& whole : evaluate(file, {range.begin, last.partner})) {
        addAlternatives(elements,
                        whole.is(CodeValue::Kind::List) ? std::move(whole.parts) : Values(1));
    }
    // An element is no uniform's value: `&array[0]` means them all.
    std::erase_if(elements, [](const CodeValue& each) { return each.is(CodeValue::Kind::Number); });
    return elements.empty() ? Values(1) : guessed(std::move(elements));
}

Values Evaluator::literal(const Outline& file, std::size_t at) {
    const Token& token = file[at];
    CodeValue written = literalOf(file.source, file.language, token);
    if (token.kind == TokenKind::Number && file.language == Language::Cpp) {
        written.type = std::ranges::all_of(token.text, isDigit) ? "int" : "float";
    }
    if (token.kind != TokenKind::Template) return {std::move(written)};
    Values values{written.slice(0, 0)};
    for (std::size_t from = 0; from < written.text.size();) {
        const std::size_t open = std::min(written.text.find("${", from), written.text.size());
        const std::size_t close = written.text.find('}', open);
        values = concatenate(std::move(values), {written.slice(from, open)});
        if (close == std::string::npos) break;
        const auto name = trim(std::string_view(written.text).substr(open + 2, close - open - 2));
        values = concatenate(std::move(values), variable(file, name, at));
        from = close + 1;
    }
    return values;
}

Values Evaluator::list(const Outline& file, std::size_t open) {
    constexpr std::size_t kMaxItems = 2000;
    const std::vector<Range> items = file.itemsIn(open);
    effort_ += items.size();
    if (items.size() > kMaxItems) return Values(1);
    const bool isGrouping = file[open].is("(") || file.language == Language::Cpp;
    if (items.size() == 1 && isGrouping) return evaluate(file, items.front());
    CodeValue whole{.kind = CodeValue::Kind::List};
    for (Range item : items) {
        if (file[item.begin].isAny({"x", "y", "z", "w", "r", "g", "b", "a"}) &&
            file[item.begin + 1].is(file.language == Language::Lua ? "=" : ":")) {
            item.begin += 2;
        }
        whole.parts.push_back(only(file, item));
    }
    return {std::move(whole)};
}

Values Evaluator::assigned(const Outline& file, const Assignment& assignment) {
    if (assignment.value.empty() && assignment.kind == Assignment::Kind::Declares) {
        if (!file[assignment.at - 1].text.ends_with("string"))
            return Values(assignment.type ? 1 : 0);
        return {{.kind = CodeValue::Kind::Text}};
    }
    if (std::ranges::count(inProgress_, &assignment) != 0) return Values(1);
    inProgress_.push_back(&assignment);
    Values values = evaluate(file, assignment.value);
    inProgress_.pop_back();
    for (CodeValue& value : values) {
        // A literal takes the type of the variable that it is put in.
        if (value.is(CodeValue::Kind::Number)) value.type = {};
        if (assignment.type != nullptr) value.type = assignment.type->type;
    }
    return values;
}

Values Evaluator::parameter(const Function& function, std::size_t index) {
    const auto binding =
        std::ranges::find(bindings_.rbegin(), bindings_.rend(), &function, &Binding::function);
    if (binding == bindings_.rend()) {
        if (std::ranges::count(unbound_, &function) == 0) unbound_.push_back(&function);
        return Values(1);
    }
    const Call call = binding->call;
    const std::vector<Range> arguments = call.arguments();
    effort_ += arguments.size();
    if (index >= arguments.size()) {
        const Function* giver = code_.giverOfDefault(function, index);
        if (giver != nullptr) return evaluate(*giver->file, giver->parameters[index].fallback);
        return Values(call.file->language == Language::Cpp ? 1 : 0);
    }
    Values values = evaluate(*call.file, arguments[index]);
    for (CodeValue& value : values) {
        value.isArgument = true;
        if (value.is(CodeValue::Kind::Number)) value.type = {};
    }
    return values;
}

/// Nothing unless the function at `at`, or one around it, decides what the variable is there.
std::optional<Values> Evaluator::local(const Outline& file, std::string_view name, std::size_t at) {
    const std::vector<Assignment>& all = assignmentsTo(file, name);
    const bool isMember = file.isAccess(at - 1) && file[at].is(name);
    std::vector<const Assignment*> steps;
    std::optional<Values> values;
    for (const Function* scope = file.functionAt[at]; !values; scope = scope->outer) {
        if (scope == nullptr && file.functionAt[at] != nullptr) return std::nullopt;
        effort_ += all.size() + 1;
        for (auto each = all.rbegin(); each != all.rend() && !values; ++each) {
            const bool declares = each->kind == Assignment::Kind::Declares;
            const bool isCertain = at <= each->certainUntil;
            if (each->function != scope || each->value.end > at ||
                (declares && (isMember || !isCertain)) ||
                (seeksObjects_ && each->kind == Assignment::Kind::Attaches)) {
                continue;
            }
            if (isCertain && each->kind != Assignment::Kind::Appends) {
                values = assigned(file, *each);
            } else {
                steps.push_back(&*each);
            }
        }
        if (scope == nullptr) break;
        const auto found = std::ranges::find(scope->parameters, name, &Function::Parameter::name);
        if (!values && !isMember && found != scope->parameters.end()) {
            values = parameter(*scope, found - scope->parameters.begin());
        }
    }
    for (auto step = steps.rbegin(); values && step != steps.rend(); ++step) {
        if ((*step)->kind != Assignment::Kind::Appends) {
            addAlternatives(*values, assigned(file, **step));
        } else {
            if (values->empty()) values->emplace_back();
            const bool isCertain = at <= (*step)->certainUntil;
            values =
                concatenate(std::move(*values), isCertain ? assigned(file, **step) : Values(1));
        }
    }
    return values;
}

/// All that is ever put in a member or a global: in the methods of `owner`, if that is given.
Values Evaluator::shared(const Outline& file, std::string_view name, std::string_view owner) {
    const std::vector<Assignment>& all = assignmentsTo(file, name);
    std::vector<const Assignment*> seen;
    for (const Assignment& each : all) {
        effort_ += each.function == nullptr ? 1 : all.size();
        if (isExhausted()) return Values(1);
        const bool isMember = each.kind == Assignment::Kind::Sets && file.isAccess(each.at - 1);
        if (each.function == nullptr || ((owner.empty() || each.function->owner == owner) &&
                                         (isMember || !isLocalTo(*each.function, name, all)))) {
            seen.push_back(&each);
        }
    }
    // Of a node, either what it is matters, or the program that it is given.
    const auto attaches = [](const Assignment* a) { return a->kind == Assignment::Kind::Attaches; };
    if (seeksObjects_) std::erase_if(seen, attaches);
    if (std::ranges::any_of(seen, attaches)) std::erase_if(seen, std::not_fn(attaches));
    Values values;
    for (const Assignment* each : seen) {
        if (each->kind != Assignment::Kind::Appends) {
            addAlternatives(values, assigned(file, *each));
        } else {
            values = concatenate(std::move(values), Values(1));
        }
    }
    return values;
}

Values Evaluator::variable(const Outline& file, std::string_view name, std::size_t at) {
    const bool isForeign = file.isForeignMember(at) && file[at].is(name);
    const std::string_view owner = file.ownerAt(at);
    Values values;
    if (!isForeign) {
        if (auto found = local(file, name, at)) return std::move(*found);
        values = shared(file, name, owner);
        if (!values.empty() || name == kSelf) return values;
    }
    if (isForeign || !owner.empty()) values = shared(file, name, {});
    const Outline* home = values.empty() ? code_.homeOf(name, file) : nullptr;
    if (home != nullptr) values = shared(*home, name, "(no class)");
    if (values.empty() && namesBuiltInShader(name)) {
        return {{.kind = CodeValue::Kind::BuiltIn, .text = std::string(name)}};
    }
    if (values.empty()) return Values(1);
    const bool isConstant = values.size() == 1 && values.front().is(CodeValue::Kind::Text) &&
                            (!isForeign || file.language != Language::Cpp);
    return isConstant || (home != nullptr && !isForeign) ? values : guessed(std::move(values));
}

void Evaluator::inEachContext(const Call& site, const std::function<Values()>& find,
                              const std::function<void(const Values&, bool)>& use) {
    if (isExhausted()) return;
    ++effort_;
    unbound_.clear();
    const Values values = find();
    const std::vector<const Function*> unbound = unbound_;
    for (const Function* function : unbound) {
        if (bindings_.size() >= kMaxCallersDeep) break;
        std::vector<Call> callers = code_.callersOf(*function);
        if (callers.empty()) continue;
        effort_ += callers.size();
        // What a class inherits, it sets up by calls of its own.
        const std::string_view owner = site.file->ownerAt(site.at);
        const auto isOthers = [&](const Call& call) {
            return call.file->ownerAt(call.at) != owner;
        };
        if (owner != function->owner && !std::ranges::all_of(callers, isOthers)) {
            std::erase_if(callers, isOthers);
        }
        for (const Call& caller : callers) {
            bindings_.push_back({function, caller});
            inEachContext(site, find, use);
            bindings_.pop_back();
        }
        return;
    }
    use(values, !unbound.empty());
}

}  // namespace matc::code
