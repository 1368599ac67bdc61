#pragma once

#include <gtest/gtest.h>

#include "headless/context.h"

namespace matc::test {

/// A fixture with a fresh, current context. The test fails when there is none to be had, and on
/// any OpenGL error.
class GlTest : public testing::Test {
protected:
    GlTest();
    ~GlTest() override;

    [[nodiscard]] tool::HeadlessContext::Loader loader() const { return context_.loader(); }

    /// Loses the context, with every object in it, and makes another.
    void recreateContext();

private:
    void watchForErrors() const;
    void expectNoError() const;

    tool::HeadlessContext context_{{.debug = true}};
};

}  // namespace matc::test
