// What a client sends the language server, as far as whole messages.

#include <sstream>

#include "fuzzing.h"
#include "lsp/framing.h"
#include "lsp/inbox.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace matc;
    std::istringstream input{std::string(fuzz::bytesOf(data, size))};
    while (const auto frame = tool::lsp::readFrame(input)) {
        static_cast<void>(tool::lsp::parseMessage(*frame));
        std::istringstream again{tool::lsp::withHeader(frame->body)};
        const auto same = tool::lsp::readFrame(again);
        fuzz::require(same && same->body == frame->body, "a body survives being framed");
    }
    return 0;
}
