#pragma once

#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "matc/material/diagnostic.h"

namespace matc {

/// Misuse of the interface, in every build. Bad input never throws: it gives a Checked.
class UsageError : public std::logic_error {
public:
    using std::logic_error::logic_error;
};

namespace detail {
[[noreturn]] void throwMissingValue(const std::vector<Diagnostic>& diagnostics);
}

/// A value with its warnings, or the errors that explain why there is none.
template <class T>
class [[nodiscard]] Checked {
public:
    Checked(T value, std::vector<Diagnostic> warnings = {})
        : value_(std::move(value)), diagnostics_(std::move(warnings)) {}
    Checked(std::nullopt_t /*none*/, std::vector<Diagnostic> errors)
        : diagnostics_(std::move(errors)) {}
    Checked(Diagnostic error) : diagnostics_{std::move(error)} {}

    explicit operator bool() const noexcept { return value_.has_value(); }

    /// Throws UsageError, which quotes the errors, when there is no value.
    [[nodiscard]] T& value() & { return valueOf(*this); }
    [[nodiscard]] const T& value() const& { return valueOf(*this); }
    [[nodiscard]] T value() && { return std::move(valueOf(*this)); }
    [[nodiscard]] T* operator->() { return &value(); }
    [[nodiscard]] const T* operator->() const { return &value(); }

    [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const& noexcept {
        return diagnostics_;
    }
    [[nodiscard]] std::vector<Diagnostic> diagnostics() && { return std::move(diagnostics_); }

private:
    template <class Self>
    static auto& valueOf(Self& self) {
        if (!self.value_) detail::throwMissingValue(self.diagnostics_);
        return *self.value_;
    }

    std::optional<T> value_;
    std::vector<Diagnostic> diagnostics_;
};

}  // namespace matc
