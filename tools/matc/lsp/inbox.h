#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <iosfwd>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <utility>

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

/// Reads ahead of the server, so that a cancellation overtakes its request. The last message is
/// always `exit`, also when the input just ends.
class Inbox {
public:
    using Clock = std::chrono::steady_clock;
    /// Gives the bytes that come within a time: empty if none do, and nothing at the end of input.
    using Poll = std::function<std::optional<std::string>(Clock::duration patience)>;

    /// Reads on a thread of its own.
    explicit Inbox(std::istream& in);
    /// Needs no thread: it reads all that has come whenever it is asked for a message.
    explicit Inbox(Poll poll) : poll_(std::move(poll)) {}
    ~Inbox() { waitForEnd(); }
    Inbox(const Inbox&) = delete;
    Inbox& operator=(const Inbox&) = delete;

    /// Returns once the thread, if there is one, has read that last message.
    void waitForEnd();

    /// Nothing if none comes in time.
    [[nodiscard]] std::optional<Message> take(Clock::duration patience);
    /// Whether the next message is here already, and has this method.
    [[nodiscard]] bool nextIs(std::string_view method);

private:
    void readAll(std::istream& in);
    /// Polls until nothing more has come, and while no message is here, until the deadline.
    void catchUp(Clock::time_point deadline);
    /// False for `exit`, which the reader adds as it stops.
    bool admit(const Frame& frame);
    void add(Message message);

    Poll poll_;  ///< Null with a thread, and after the end.
    FrameCutter cutter_;
    std::mutex mutex_;
    std::condition_variable arrived_;
    std::deque<Message> messages_;
    std::thread reader_;
};

}  // namespace matc::tool::lsp
