#include "common/console.h"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <optional>
#include <system_error>
#include <utility>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

#include "base/reading.h"
#include "common/exit_code.h"

namespace matc::tool {
namespace {

struct Console {
    std::mutex mutex;
    std::optional<bool> forcedColor;
    bool showsStatus = false;
};

Console& console() {
    static Console instance;
    return instance;
}

std::FILE* fileOf(Stream stream) { return stream == Stream::Out ? stdout : stderr; }

#ifdef _WIN32

HANDLE handleOf(Stream stream) {
    return GetStdHandle(stream == Stream::Out ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

/// Nothing if it is not a console.
std::optional<DWORD> consoleModeOf(Stream stream) {
    DWORD mode = 0;
    if (GetConsoleMode(handleOf(stream), &mode) == FALSE) return std::nullopt;
    return mode;
}

bool understandsEscapes(Stream stream) {
    return (consoleModeOf(stream).value_or(0) & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

/// As UTF-16, which a console shows whatever its code page. That is the user's, and outlives matc.
bool putOnConsole(Stream stream, std::string_view bytes) {
    std::wstring wide(bytes.size(), L'\0');
    const auto size = static_cast<int>(bytes.size());
    const int units = MultiByteToWideChar(CP_UTF8, 0, bytes.data(), size, wide.data(), size);
    DWORD written = 0;
    return WriteConsoleW(handleOf(stream), wide.data(), units, &written, nullptr) != FALSE;
}

#else

bool understandsEscapes(Stream stream) { return isatty(fileno(fileOf(stream))) != 0; }

#endif

bool put(Stream stream, std::string_view bytes) {
    if (bytes.empty()) return true;
#ifdef _WIN32
    if (consoleModeOf(stream)) return putOnConsole(stream, bytes);
#endif
    std::FILE* file = fileOf(stream);
    return std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() &&
           std::fflush(file) == 0;
}

void eraseStatus() {
    if (std::exchange(console().showsStatus, false)) put(Stream::Err, "\r\x1b[K");
}

}  // namespace

void prepareConsole() {
#ifdef _WIN32
    for (std::FILE* file : {stdin, stdout, stderr}) _setmode(_fileno(file), _O_BINARY);
    for (const Stream stream : {Stream::Out, Stream::Err}) {
        if (const auto mode = consoleModeOf(stream))
            SetConsoleMode(handleOf(stream), *mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
#else
    // So that a write past the file size limit fails, and is cleaned up, as on a full disk.
    std::signal(SIGXFSZ, SIG_IGN);
#endif
}

bool isTerminal(Stream stream) {
    const char* kind = std::getenv("TERM");
    return understandsEscapes(stream) && (kind == nullptr || std::string_view(kind) != "dumb");
}

bool usesColor(Stream stream) {
    const char* refusal = std::getenv("NO_COLOR");
    return console().forcedColor.value_or(isTerminal(stream) &&
                                          (refusal == nullptr || *refusal == '\0'));
}

void forceColor(bool on) { console().forcedColor = on; }

void write(Stream stream, std::string_view bytes) {
    const std::scoped_lock lock(console().mutex);
    eraseStatus();
    if (!put(stream, bytes) && stream == Stream::Out) {
        throw ToolError("cannot write to standard output: " +
                        std::generic_category().message(errno));
    }
}

void showStatus(std::string_view line) {
    const std::scoped_lock lock(console().mutex);
    eraseStatus();
    put(Stream::Err, line);
    console().showsStatus = !line.empty();
}

std::string readStandardInput() {
    std::string bytes;
    std::array<char, 1 << 16> chunk{};
    while (std::feof(stdin) == 0) {
        bytes.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), stdin));
        if (std::ferror(stdin) != 0) throw ToolError("cannot read standard input");
        if (bytes.size() > kMaxTextBytes) {
            throw ToolError(
                fmt::format("standard input is past the limit of {} MB", kMaxTextBytes >> 20));
        }
    }
    return bytes;
}

std::string styled(std::string_view text, Style style, bool color) {
    constexpr std::array kCodes{"", "1", "1;31", "1;33", "1;32", "1;36", "1;34"};
    if (!color || style == Style::Plain || text.empty()) return std::string(text);
    return fmt::format("\x1b[{}m{}\x1b[0m", kCodes.at(static_cast<std::size_t>(style)), text);
}

std::string counted(std::size_t count, std::string_view noun) {
    if (count == 1) return fmt::format("1 {}", noun);
    return fmt::format("{} {}{}", count, noun,
                       noun.ends_with('x') || noun.ends_with('s') ? "es" : "s");
}

}  // namespace matc::tool
