#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <iosfwd>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "lsp/framing.h"
#include "lsp/protocol.h"

namespace matc::tool::lsp {

/// A request, a notification, or what is wrong with one.
struct Message {
    std::string method{};
    Json id = nullptr;  ///< Null for a notification, and where it could not be read.
    Json params = nullptr;
    std::optional<ProtocolError> error{};  ///< The answer that is due, without any more work.

    [[nodiscard]] bool isExit() const { return method == "exit" && id.is_null() && !error; }
};

/// Nothing for a response: this server asks nothing.
[[nodiscard]] std::optional<Message> parseMessage(const Frame& frame);

/// Reads messages on a thread of its own, so that a cancellation overtakes its request. The last
/// message is always `exit`, also when the input just ends.
class Inbox {
public:
    explicit Inbox(std::istream& in);
    ~Inbox() { waitForEnd(); }
    Inbox(const Inbox&) = delete;
    Inbox& operator=(const Inbox&) = delete;

    /// Returns once that last message has arrived.
    void waitForEnd();

    /// Nothing if none comes in time.
    [[nodiscard]] std::optional<Message> take(std::chrono::steady_clock::duration patience);
    /// Whether the next message is here already, and has this method.
    [[nodiscard]] bool nextIs(std::string_view method);

private:
    void readAll(std::istream& in);
    void add(Message message);

    std::mutex mutex_;
    std::condition_variable arrived_;
    std::deque<Message> messages_;
    std::thread reader_;
};

}  // namespace matc::tool::lsp
