#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "code/code_base.h"
#include "code/values.h"

namespace matc::code {

/// Works out what expressions may be, from literals, variables, the calls of engine_calls.h and the
/// game's own functions. It runs nothing: branches give several values, and all else is Unknown.
/// Its effort is bounded, whatever the code.
class Evaluator {
public:
    explicit Evaluator(CodeBase& code) : code_(code) {}

    [[nodiscard]] Values evaluate(const Outline& file, Range range);
    [[nodiscard]] Values evaluate(const Call& call);
    /// A variable, as the token at `at` sees it.
    [[nodiscard]] Values variable(const Outline& file, std::string_view name, std::size_t at);
    /// What a call is made on.
    [[nodiscard]] Values receiverOf(const Call& call);
    /// Likewise, but as the mesh or sprite that it is, and not as the program that it has.
    [[nodiscard]] Values objectsOf(const Call& call);
    /// Unknown unless it can be only one thing.
    [[nodiscard]] CodeValue only(const Outline& file, Range range);
    /// The Locations that the argument `name` of a call means.
    [[nodiscard]] Values locate(const Call& call, Range name, const Values& programs);

    /// Calls `use` with what `find` gives at `site`. If that depends on the parameters of a
    /// function, it does so for each call of that function instead, and so on outwards.
    /// `use` learns whether any parameter remained unknown.
    void inEachContext(const Call& site, const std::function<Values()>& find,
                       const std::function<void(const Values&, bool lacksCaller)>& use);

    /// Whether it has given up, so that all is Unknown from now on.
    [[nodiscard]] bool isExhausted() const { return effort_ > kMaxEffort; }

private:
    /// In tokens, and in bytes of text by the dozen.
    static constexpr std::size_t kMaxEffort = 20'000'000;

    struct Binding {
        const Function* function;
        Call call;
    };

    // evaluator.cpp
    Values expression(const Outline& file, Range range);
    Values term(const Outline& file, Range range);
    Values literal(const Outline& file, std::size_t at);
    Values list(const Outline& file, std::size_t open);
    Values concatenate(Values left, const Values& right);
    Values assigned(const Outline& file, const Assignment& assignment);
    Values parameter(const Function& function, std::size_t index);
    std::optional<Values> local(const Outline& file, std::string_view name, std::size_t at);
    Values shared(const Outline& file, std::string_view name, std::string_view owner);
    // call_results.cpp
    Values resultOfHelper(const Call& call);
    Values load(const Call& call, const EngineCall& row);
    Values object(const Call& call, Role role);
    Values format(const Call& call);
    Values join(const Call& call);

    CodeBase& code_;
    std::vector<Binding> bindings_;
    std::vector<const Function*> unbound_;  ///< Those whose parameters were asked for in vain.
    std::vector<const Assignment*> inProgress_;
    std::size_t effort_ = 0;
    std::size_t effortAtStart_ = 0;
    int depth_ = 0;
    bool seeksObjects_ = false;
};

}  // namespace matc::code
