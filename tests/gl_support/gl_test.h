#pragma once

#include <gtest/gtest.h>

#include "headless/context.h"

namespace matc::test {

/// OpenGL ES if MATC_TEST_API is `gles`, or `webgl` for the same under WebGL's rules.
[[nodiscard]] tool::GlApi testedApi();
[[nodiscard]] inline bool testsEs() { return testedApi() == tool::GlApi::Gles; }

/// A fixture with a fresh, current context. The test fails when there is none to be had, and on
/// any OpenGL error.
class GlTest : public testing::Test {
protected:
    GlTest();
    ~GlTest() override;

    [[nodiscard]] tool::HeadlessContext::Loader loader() const;

    /// Loses the context, with every object in it, and makes another.
    void recreateContext();

private:
    void watchForErrors() const;
    void expectNoError() const;

    tool::HeadlessContext context_{{.debug = true, .api = testedApi()}};
};

}  // namespace matc::test
