// Follows values through a stage in the order in which it is written, without regard to branches.
// As in GLSL ES, an operation has the highest precision of its operands, and a literal has none.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <set>

#include "base/text.h"
#include "constants.h"
#include "es_precision.h"
#include "material/builtins.h"
#include "names.h"
#include "shader/hazards.h"

namespace matc::glsl {
namespace {

constexpr double kLargestHalf = 65504;
constexpr double kFirstHalfWithoutFraction = 1024;
constexpr double kLargestLowp = 2;
constexpr double kPixelsOfScreen = 1000;

constexpr auto kStartsOfValues =
    std::to_array<std::string_view>({"=", "+=", "-=", "*=", "/=", "return"});
constexpr auto kWaves = std::to_array<std::string_view>({"sin", "cos", "fract"});
/// Their result is about as large as their largest argument.
constexpr auto kKeepers = std::to_array<std::string_view>(
    {"float", "vec2", "vec3", "vec4", "abs", "floor", "ceil", "length"});
constexpr auto kClockNames =
    std::to_array<std::string_view>({"time", "globaltime", "totaltime", "gametime", "clock"});

enum class Clock : std::uint8_t { None, Perhaps, Surely };

/// By its name, less a prefix such as the `u_` of `u_time` or the `i` of `iTime`.
Clock clockNamed(std::string_view name) {
    std::string word = toLower(name);
    std::erase(word, '_');
    if (isOneOf(word, kClockNames) || (!word.empty() && isOneOf(word.substr(1), kClockNames))) {
        return Clock::Surely;
    }
    return word.ends_with("time") ? Clock::Perhaps : Clock::None;
}

struct Quantity {
    Precision precision = Precision::Unstated;
    double size = 0;  ///< That it plainly reaches; 0 if nothing is known.
    Clock clock = Clock::None;
    const Token* clockAt = nullptr;  ///< Where this expression reads the clock.

    void join(const Quantity& other) {
        precision = std::max(precision, other.precision);
        size = std::max(size, other.size);
        if (other.clock <= clock) return;
        clock = other.clock;
        clockAt = other.clockAt;
    }
    [[nodiscard]] bool isShort() const {
        return precision == Precision::Low || precision == Precision::Medium;
    }
};

using Quantities = std::map<std::string_view, Quantity>;

class PrecisionWalk {
public:
    /// `varyings` is what the walk of the vertex stage left.
    PrecisionWalk(const PreprocessedStage& stage, Dialect dialect, const Quantities& varyings,
                  Diagnostics& out)
        : stage_(stage), dialect_(dialect), varyings_(varyings), out_(out) {
        const bool isOld = stage.version.number == 100;
        globals_["gl_FragCoord"] = {isOld ? Precision::Medium : Precision::High, kPixelsOfScreen};
    }

    /// Returns the global variables as they are in the end.
    Quantities run() && {
        const std::vector<Global> globals = readGlobals(stage_.code);
        const NameSet live = liveNames(globals);
        for (const Global& global : globals) {
            if (global.tokens[0].text == "precision" && textAt(global.tokens, 2) == "float") {
                default_ = precisionNamed(global.tokens[1].text);
            } else if (global.kind == Global::Kind::Block) {
                for (const Global& member : readGlobals(global.body)) declareGlobals(member, true);
            } else if (global.kind == Global::Kind::Variables) {
                declareGlobals(global, global.has("uniform"));
            } else if (global.kind == Global::Kind::Function &&
                       live.contains(global.declarators[0][0].text)) {
                walk(global.tokens);
                locals_.clear();
            }
        }
        return std::move(globals_);
    }

private:
    /// Of the declaration whose type is at `type`. What is no float is not followed.
    [[nodiscard]] Precision declaredPrecision(TokenView code, std::size_t type) const {
        if (typeNamed(code[type].text).base != BaseType::Float) return Precision::High;
        const Precision own = precisionNamed(textAt(code, type - 1));
        return own == Precision::Unstated ? default_ : own;
    }

    void declareGlobals(const Global& global, bool isUniform) {
        for (const TokenView declarator : global.declarators) {
            const std::string_view name = declarator[0].text;
            Quantity& variable =
                globals_[name] = {declaredPrecision(global.tokens, global.qualifiers.size())};
            if (isUniform) {
                const BuiltinSpec* spec = findBuiltin(engineUniforms(dialect_), name);
                if (spec && spec->builtin == Builtin::CocosTime) variable.clock = Clock::Surely;
                if (global.type[0].text == "float" || (!spec && global.type[0].text == "vec4")) {
                    variable.clock = clockNamed(name);
                }
            } else if (const auto given = varyings_.find(name);
                       given != varyings_.end() && (global.has("varying") || global.has("in"))) {
                variable.clock = given->second.clock;
                variable.size = given->second.size;
            } else if (name.starts_with("a_texCoord")) {
                variable.size = 1;
            } else if (const auto value = constants_.numberOf(
                           declarator.subspan(std::min<std::size_t>(2, declarator.size())))) {
                variable.size = std::abs(*value);
            }
        }
    }

    Quantity* find(std::string_view name) {
        for (Quantities* scope : {&locals_, &globals_}) {
            if (const auto found = scope->find(name); found != scope->end()) return &found->second;
        }
        return nullptr;
    }

    void walk(TokenView code) {
        const Token* target = nullptr;
        for (std::size_t i = 0; i < code.size();
             i = code[i].text == "[" ? skipBrackets(code, i) : i + 1) {
            const std::string_view text = code[i].text;
            if (followsType(code, i) && textAt(code, i + 1) != "(") {
                locals_[text] = {declaredPrecision(code, i - 1)};
            }
            if (isOneOf(text, kStartsOfValues)) {
                const TokenView expression = expressionAt(code, i + 1);
                const Quantity value = evaluate(expression);
                if (target && text != "return") assign(*target, text, value);
                i += expression.size();
            } else if (text == "if") {
                evaluate(insideBrackets(code, i + 1));
            } else if (code[i].isName() && textAt(code, i - 1) != ".") {
                target = &code[i];
            }
        }
    }

    void assign(const Token& name, std::string_view operation, Quantity value) {
        Quantity* variable = find(name.text);
        if (variable == nullptr) return;
        if (operation == "*=") value.size *= variable->size;
        if (operation == "/=") value.size = 0;
        if (operation == "+=" || operation == "-=")
            value.size = std::max(value.size, variable->size);
        value.precision = variable->precision;
        judge(value, name);
        // A little more is usual in the sums of a blur, and is soon divided away.
        if (value.precision == Precision::Low && value.size > 8 * kLargestLowp) {
            warn(rules::kMediumpRange, name, Severity::Note,
                 fmt::format("{} reaches {:.0f}, and lowp may end at 2: older GPUs clamp it, and "
                             "draw flat colour",
                             quote(name.text), value.size),
                 "declare it as mediump");
        }
        if (operation != "=") value.clock = std::max(value.clock, variable->clock);
        *variable = {value.precision, value.size, value.clock};
    }

    /// Of a sum of products. Any other operator leaves nothing known of the result.
    Quantity evaluate(TokenView code) {
        Quantity sum;
        Quantity product;
        std::string_view operation;
        bool isArithmetic = true;
        for (std::size_t i = 0; i < code.size();) {
            const Token& token = code[i];
            if (token.kind == TokenKind::Symbol && token.text != "(") {
                const bool isSign = token.text == "+" || token.text == "-";
                if (token.text == "*" || token.text == "/") operation = token.text;
                if (!isSign && operation.empty()) isArithmetic = false;
                ++i;
                continue;
            }
            const TokenView operand = operandAt(code, i);
            i += operand.size();
            const Quantity factor = evaluateOperand(operand);
            if (operation.empty()) sum.join(std::exchange(product, {}));
            double size = operation.empty() ? factor.size : product.size * factor.size;
            if (operation == "/") {
                const double divisor = std::abs(constants_.numberOf(operand).value_or(0));
                size = divisor > 0 ? product.size / divisor : 0;
            }
            product.join(factor);
            judge({product.precision, std::max(size, factor.size)}, token);
            product.size = size;
            operation = {};
        }
        sum.join(product);
        return isArithmetic ? sum : Quantity{sum.precision};
    }

    /// With its arguments, swizzles and indices.
    static TokenView operandAt(TokenView code, std::size_t at) {
        for (std::size_t end = skipBrackets(code, at);;) {
            const std::string_view next = textAt(code, end);
            if (next != "(" && next != "[" && next != ".") return code.first(end).subspan(at);
            end = next == "." ? std::min(end + 2, code.size()) : skipBrackets(code, end);
        }
    }

    Quantity evaluateOperand(TokenView operand) {
        const Token& first = operand[0];
        if (first.text == "(") return evaluate(insideBrackets(operand, 0));
        if (!first.isName()) return {.size = std::abs(constants_.numberOf(operand).value_or(0))};
        if (textAt(operand, 1) == "(") return evaluateCall(first, insideBrackets(operand, 1));
        const Quantity* variable = find(first.text);
        if (variable == nullptr) return {Precision::High};
        Quantity value = *variable;
        value.clockAt = &first;
        judge({value.precision, 0, value.clock, &first}, first);
        const bool isDepth = first.text == "gl_FragCoord" &&
                             textAt(operand, 2).find_first_of("zw") != std::string_view::npos;
        if (isDepth) value.size = 0;
        return value;
    }

    Quantity evaluateCall(const Token& function, TokenView arguments) {
        Quantity all;
        double product = 1;
        for (const TokenView argument : splitAt(arguments, ",")) {
            const Quantity value = evaluate(argument);
            product *= value.size;
            all.join(value);
        }
        if (function.text == "fract" && all.isShort() && all.size > kFirstHalfWithoutFraction) {
            warn(rules::kMediumpRange, function, Severity::Warning,
                 fmt::format("this takes the fraction of up to {:.0f}, and 16 bits keep none from "
                             "1024 on: the result is mostly 0, in bands or blocks",
                             all.size),
                 kHighpCure);
        }
        if (function.text == "dot") {
            all.size = product;
            judge(all, function);
            return all;
        }
        if (isOneOf(function.text, kKeepers)) return all;
        if (isOneOf(function.text, kWaves)) return {all.precision, 1};
        return {Precision::High};
    }

    void judge(const Quantity& value, const Token& place) {
        if (!value.isShort()) return;
        if (value.size > kLargestHalf) {
            warn(rules::kMediumpRange, place, Severity::Warning,
                 fmt::format("this reaches {:.0f}, and 16 bits end at 65504: the result is "
                             "infinite, and is drawn as black or flat patches",
                             value.size),
                 kHighpCure);
        }
        if (value.clock == Clock::None) return;
        const bool isEngines =
            findBuiltin(engineUniforms(dialect_), value.clockAt->text) != nullptr;
        warn(rules::kMediumpClock, *value.clockAt,
             value.clock == Clock::Surely ? Severity::Warning : Severity::Note,
             fmt::format("the clock {} is kept in 16 bits: after four minutes it steps by a "
                         "quarter of a second, so the animation jerks, and later stands still",
                         quote(value.clockAt->text)),
             isEngines ? "read it in the vertex shader alone, and hand on its fract(), mod() or "
                         "sin() in a varying"
                       : "wrap it to its period before it gets here, or make it and what is "
                         "computed from it highp");
    }

    /// Once for each rule and severity: one cure mends all the places of a stage.
    void warn(const Rule& rule, const Token& place, Severity severity, std::string message,
              std::string_view help) {
        if (!reported_.emplace(rule.name, severity).second) return;
        Diagnostic& warning =
            out_.emplace_back(errorAt(stage_.store, place, std::move(message), rule));
        warning.severity = severity;
        warning.help = help;
    }

    static constexpr std::string_view kHighpCure =
        "use smaller numbers, or write 'precision highp float;' under '#ifdef GL_ES' and declare "
        "the operands without mediump";

    const PreprocessedStage& stage_;
    Dialect dialect_;
    const Quantities& varyings_;
    Diagnostics& out_;
    Constants constants_{stage_.code};
    Precision default_ = Precision::High;
    Quantities globals_;
    Quantities locals_;
    std::set<std::pair<std::string_view, Severity>> reported_;
};

}  // namespace

void findLostPrecision(const PreprocessedStage& vertex, const PreprocessedStage& fragment,
                       Dialect dialect, Diagnostics& out) {
    Diagnostics ofVertex;  // GPUs run that stage in 32 bits, whatever it asks for.
    const Quantities varyings = PrecisionWalk{vertex, dialect, {}, ofVertex}.run();
    PrecisionWalk{fragment, dialect, varyings, out}.run();
}

}  // namespace matc::glsl
