#include "lsp/inbox.h"

#include <algorithm>
#include <utility>

#include "base/text.h"

namespace matc::tool::lsp {
namespace {

/// Copying and comparing JSON recurse, and each open bracket costs far more than its byte.
constexpr int kMaxJsonDepth = 64;

Message refusal(ErrorCode code, const std::string& reason, Json id = nullptr) {
    return {.id = std::move(id), .error = ProtocolError(code, reason)};
}

}  // namespace

std::optional<Message> parseMessage(const Frame& frame) {
    if (!frame.problem.empty()) return refusal(ErrorCode::ParseError, frame.problem);
    if (jsonNestsDeeperThan(frame.body, kMaxJsonDepth))
        return refusal(ErrorCode::ParseError, "the message is nested too deeply");
    // Some editors pass on a file's bytes that are not UTF-8.
    Json json = Json::parse(toValidUtf8(frame.body), nullptr, false);
    if (json.is_discarded()) return refusal(ErrorCode::ParseError, "the message is not JSON");
    if (!json.is_object())
        return refusal(ErrorCode::InvalidRequest, "the message is not an object");
    if (!json.contains("method") && (json.contains("result") || json.contains("error")))
        return std::nullopt;

    Json id = std::move(json["id"]);
    if (!id.is_null() && !id.is_number() && !id.is_string()) {
        return refusal(ErrorCode::InvalidRequest, "the id is neither a number nor a string");
    }
    if (!json["method"].is_string())
        return refusal(ErrorCode::InvalidRequest, "the message has no method", std::move(id));
    return Message{json["method"].get<std::string>(), std::move(id), std::move(json["params"])};
}

Inbox::Inbox(std::istream& in) : reader_([this, &in] { readAll(in); }) {}

void Inbox::waitForEnd() {
    if (reader_.joinable()) reader_.join();
}

void Inbox::readAll(std::istream& in) {
    while (const auto frame = readFrame(in)) {
        if (!admit(*frame)) break;
    }
    add({.method = "exit"});
}

void Inbox::catchUp(Clock::time_point deadline) {
    while (poll_) {
        const Clock::duration left = std::max(deadline - Clock::now(), Clock::duration::zero());
        const auto bytes = poll_(messages_.empty() ? left : Clock::duration::zero());
        if (bytes && bytes->empty()) return;
        bool isOpen = bytes.has_value();
        for (auto rest = bytes ? std::string_view(*bytes) : ""; isOpen && !rest.empty();) {
            if (const auto frame = cutter_.take(rest)) isOpen = admit(*frame);
        }
        if (isOpen) continue;
        poll_ = nullptr;
        add({.method = "exit"});
    }
}

bool Inbox::admit(const Frame& frame) {
    auto message = parseMessage(frame);
    if (message && message->isExit()) return false;
    if (message) add(std::move(*message));
    return true;
}

void Inbox::add(Message message) {
    const std::scoped_lock lock(mutex_);
    if (message.method == "$/cancelRequest" && message.id.is_null()) {
        if (!message.params.contains("id")) return;
        for (Message& waiting : messages_) {
            if (waiting.id.is_null() || waiting.id != message.params["id"]) continue;
            waiting.error = ProtocolError(ErrorCode::RequestCancelled, "cancelled");
        }
        return;
    }
    messages_.push_back(std::move(message));
    arrived_.notify_one();
}

std::optional<Message> Inbox::take(Clock::duration patience) {
    catchUp(Clock::now() + patience);
    std::unique_lock lock(mutex_);
    if (reader_.joinable())
        arrived_.wait_for(lock, patience, [this] { return !messages_.empty(); });
    if (messages_.empty()) return std::nullopt;
    Message message = std::move(messages_.front());
    messages_.pop_front();
    return message;
}

bool Inbox::nextIs(std::string_view method) {
    catchUp(Clock::now());
    const std::scoped_lock lock(mutex_);
    return !messages_.empty() && messages_.front().method == method;
}

}  // namespace matc::tool::lsp
