#include "shader/cost.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include "constants.h"
#include "loops.h"
#include "names.h"
#include "texture_rewrite.h"
#include "typed_value.h"

namespace matc::glsl {
namespace {

constexpr double kCostOfDearFunction = 4;
constexpr double kMostCost = 1e15;
constexpr int kDeepestCosting = 200;
/// After so many, calls with other constant arguments no longer count apart.
constexpr std::size_t kMostCostedCalls = 2000;

constexpr auto kDearFunctions = std::to_array<std::string_view>(
    {"sin",      "cos",       "tan",     "asin",    "acos",       "atan",        "sinh",   "cosh",
     "tanh",     "pow",       "exp",     "exp2",    "log",        "log2",        "sqrt",   "length",
     "distance", "normalize", "reflect", "refract", "smoothstep", "inversesqrt", "inverse"});
constexpr auto kFreeSymbols =
    std::to_array<std::string_view>({"(", ")", "[", "]", "{", "}", ",", ";", ".", "=", ":"});

bool readsTexture(std::string_view function) {
    return isLegacyTextureFunction(function) ||
           (isBuiltInFunction(function) && function.starts_with("tex") &&
            function != "textureSize");
}

Cost dearerOf(const Cost& a, const Cost& b) {
    return {std::max(a.operations, b.operations), std::max(a.textureReads, b.textureReads),
            a.guessesLoops || b.guessesLoops};
}

std::vector<TokenView> argumentsAt(TokenView code, std::size_t open) {
    const TokenView inside = insideBrackets(code, open);
    if (inside.empty() || inside[0].text == "void") return {};
    return splitAt(inside, ",");
}

class CostEstimator {
public:
    CostEstimator(const PreprocessedStage& stage, KnownNumbers uniforms)
        : globals_(readGlobals(stage.code)),
          constants_(stage.code),
          writers_(functionsThatWrite(globals_)),
          shared_(std::move(uniforms)) {
        for (const Global& global : globals_) {
            if (global.kind == Global::Kind::Function) {
                functions_.emplace(global.declarators[0][0].text, &global);
            } else if (global.kind == Global::Kind::Variables) {
                learnNumbers(global.tokens, stage.code, shared_);
            }
        }
    }

    Cost run() && { return ofCall("main", {}, {}); }

private:
    /// One call of a function.
    struct Frame {
        std::vector<Loop> loops{};
        KnownNumbers numbers{};
    };

    /// As Constants::numberOf(), with the variables whose values are known.
    [[nodiscard]] std::optional<double> numberOf(TokenView expression,
                                                 const KnownNumbers& known) const {
        if (const auto number = constants_.numberOf(expression)) return number;
        TokenStore store;
        Tokens plain;
        for (std::size_t i = 0; i < expression.size(); ++i) {
            auto value = constants_.numberOf(expression.subspan(i, 1));
            if (const auto found = known.find(expression[i].text); !value && found != known.end())
                value = found->second;
            if (value && expression[i].isName()) {
                appendTokens(plain, store.inject(std::to_string(*value)));
            } else {
                plain.push_back(expression[i]);
            }
        }
        return constants_.numberOf(plain);
    }

    /// The variables that `code` declares with a number, and that nothing in `reach` changes.
    void learnNumbers(TokenView code, TokenView reach, KnownNumbers& known) const {
        for (std::size_t i = 1; i + 2 < code.size(); ++i) {
            if (!followsType(code, i) || code[i + 1].text != "=") continue;
            const auto value = numberOf(expressionAt(code, i + 2), known);
            if (value && findWrites(reach, code[i].text, writers_).size() == 1)
                known.emplace(code[i].text, *value);
        }
    }

    [[nodiscard]] std::optional<double> stepOf(const Loop& loop, std::string_view counter,
                                               const KnownNumbers& known) const {
        const TokenView code = loop.step.empty() ? loop.body : loop.step;
        const std::vector<Write> writes = findWrites(code, counter, writers_);
        if (writes.size() != 1 || !writes[0].operation) return std::nullopt;
        const std::string_view operation = code[*writes[0].operation].text;
        if (operation == "++" || operation == "--") return 1;
        const TokenView value = expressionAt(code, *writes[0].operation + 1);
        if (operation == "+=" || operation == "-=") return numberOf(value, known);
        const bool isSum = operation == "=" && textAt(value, 0) == counter &&
                           (textAt(value, 1) == "+" || textAt(value, 1) == "-");
        return isSum ? numberOf(value.subspan(1), known) : std::nullopt;
    }

    /// By one test of the form `counter < bound`.
    [[nodiscard]] std::optional<double> turnsBy(TokenView test, const Loop& loop,
                                                const KnownNumbers& known) const {
        constexpr std::array<std::string_view, 5> kTests{"<", "<=", ">", ">=", "!="};
        if (test.size() < 3) return std::nullopt;
        const bool isLeft =
            isOneOf(test[1].text, kTests) && test[0].isName() && !numberOf(test.first(1), known);
        const std::string_view comparison = test[isLeft ? 1 : test.size() - 2].text;
        const std::string_view counter = isLeft ? test.front().text : test.back().text;
        const auto starts = findWrites(loop.start, counter, writers_);
        if (!isOneOf(comparison, kTests) || starts.size() != 1 || !starts[0].operation) return {};
        const auto first = numberOf(expressionAt(loop.start, *starts[0].operation + 1), known);
        const auto bound = numberOf(isLeft ? test.subspan(2) : test.first(test.size() - 2), known);
        const auto step = stepOf(loop, counter, known);
        if (!first || !bound || !step || *step == 0) return std::nullopt;
        const bool rises =
            comparison == "!=" ? *first < *bound : comparison.starts_with('<') == isLeft;
        constexpr double kRounding = 1e-6;
        const double steps = (rises ? *bound - *first : *first - *bound) / std::abs(*step);
        const bool reachesBound = comparison == "<=" || comparison == ">=";
        return std::clamp(
            reachesBound ? std::floor(steps + kRounding) + 1 : std::ceil(steps - kRounding), 0.0,
            kMostCost);
    }

    Cost ofLoop(const Loop& loop, const Frame& frame) {
        std::optional<double> turns;
        for (const TokenView test : splitAt(loop.condition, "&&")) {
            if (const auto some = turnsBy(test, loop, frame.numbers))
                turns = std::min(turns.value_or(*some), *some);
        }
        if (numberOf(loop.condition, frame.numbers) == 0)
            turns = loop.keyword->text == "do" ? 1 : 0;
        Cost turn = ofCode(loop.body, frame);
        turn.add(ofCode(loop.condition, frame));
        turn.add(ofCode(loop.step, frame));
        Cost all{.guessesLoops = !turns};
        all.add(turn, turns.value_or(kAssumedTurns));
        return all;
    }

    /// `statement` starts with `if`, and has its `else`.
    Cost ofChoice(TokenView statement, const Frame& frame) {
        const TokenView condition = insideBrackets(statement, 1);
        const std::size_t begin = skipBrackets(statement, 1);
        const std::size_t end = endOfStatement(statement, begin);
        const Cost taken = ofCode(statement.first(end).subspan(begin), frame);
        const Cost other = ofCode(statement.subspan(end), frame);
        if (const auto value = constants_.numberOf(condition)) return *value != 0 ? taken : other;
        Cost cost = ofCode(condition, frame);
        cost.add(dearerOf(taken, other));
        return cost;
    }

    Cost ofCode(TokenView code, const Frame& frame) {
        Cost cost;
        if (depth_ == kDeepestCosting) return cost;
        ++depth_;
        for (std::size_t i = 0; i < code.size();) {
            const Token& token = code[i];
            const auto loop = std::ranges::find(frame.loops, &token, &Loop::keyword);
            const bool isWhole = loop != frame.loops.end() || token.text == "if";
            const std::size_t end = isWhole ? endOfStatement(code, i) : i + 1;
            if (loop != frame.loops.end()) {
                cost.add(ofLoop(*loop, frame));
            } else if (isWhole) {
                cost.add(ofChoice(code.first(end).subspan(i), frame));
            } else if (token.isName() && textAt(code, i + 1) == "(") {
                cost.add(ofCall(token.text, argumentsAt(code, i + 1), frame));
            } else if (token.kind == TokenKind::Symbol && !isOneOf(token.text, kFreeSymbols)) {
                // A sign is a part of its operand.
                const bool isSign = token.text == "-" && i > 0 && nestingOf(code[i - 1]) >= 0 &&
                                    code[i - 1].kind == TokenKind::Symbol;
                cost.operations += isSign ? 0 : 1;
            }
            i = end;
        }
        --depth_;
        return cost;
    }

    Cost ofFunction(const Global& function, const std::vector<TokenView>& parameters,
                    const std::vector<std::optional<double>>& values) {
        const auto [known, isNew] = costs_.try_emplace({&function, values});
        if (!isNew) return known->second;
        Frame frame{readLoops(function.body), shared_};
        for (std::size_t n = 0; n < values.size(); ++n) {
            if (parameters[n].empty()) continue;
            const std::string_view name = parameters[n].back().text;
            frame.numbers.erase(name);
            if (values[n] && findWrites(function.body, name, writers_).empty())
                frame.numbers[name] = *values[n];
        }
        learnNumbers(function.body, function.body, frame.numbers);
        return known->second = ofCode(function.body, frame);
    }

    /// Of the dearest overload that takes so many arguments, since their types are not known.
    Cost ofCall(std::string_view name, const std::vector<TokenView>& arguments,
                const Frame& caller) {
        const auto [first, last] = functions_.equal_range(name);
        if (first == last) {
            if (readsTexture(name)) return {kCostOfDearFunction, 1};
            if (isOneOf(name, kDearFunctions)) return {kCostOfDearFunction};
            return {isBuiltInFunction(name) ? 1.0 : 0.0};
        }
        std::vector<std::optional<double>> values(arguments.size());
        for (std::size_t n = 0; n < values.size() && costs_.size() < kMostCostedCalls; ++n)
            values[n] = numberOf(arguments[n], caller.numbers);
        Cost cost;
        for (auto overload = first; overload != last; ++overload) {
            const Global& function = *overload->second;
            const auto parameters = argumentsAt(function.declarators[0], 1);
            // An overload that calls another of its name is counted once.
            if (parameters.size() != values.size() || std::ranges::count(calling_, &function) != 0)
                continue;
            calling_.push_back(&function);
            cost = dearerOf(cost, ofFunction(function, parameters, values));
            calling_.pop_back();
        }
        return cost;
    }

    std::vector<Global> globals_;
    Constants constants_;
    NameSet writers_;
    KnownNumbers shared_;
    std::multimap<std::string_view, const Global*> functions_;
    std::map<std::pair<const Global*, std::vector<std::optional<double>>>, Cost> costs_;
    std::vector<const Global*> calling_;
    int depth_ = 0;
};

}  // namespace

void Cost::add(const Cost& more, double times) {
    operations = std::min(operations + more.operations * times, kMostCost);
    textureReads = std::min(textureReads + more.textureReads * times, kMostCost);
    guessesLoops |= more.guessesLoops;
}

Cost estimateCost(const PreprocessedStage& stage, const KnownNumbers& uniforms) {
    return CostEstimator(stage, uniforms).run();
}

}  // namespace matc::glsl
