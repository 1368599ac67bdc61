#include <windows.h>

#include <array>
#include <cstdlib>
#include <future>
#include <system_error>
#include <utility>

#include "base/paths.h"
#include "review/subprocess.h"

namespace matc::tool {
namespace {

class Pipe {
public:
    Pipe() {
        SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
        if (CreatePipe(&reader_, &writer_, &inherited, 16 * kMaxProgramInput) == FALSE)
            throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
    }
    ~Pipe() {
        CloseHandle(reader_);
        endWriting();
    }
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;

    [[nodiscard]] HANDLE reader() const { return reader_; }
    [[nodiscard]] HANDLE writer() const { return writer_; }
    void endWriting() {
        if (writer_ != nullptr) CloseHandle(std::exchange(writer_, nullptr));
    }

    [[nodiscard]] std::string drain() {
        endWriting();
        std::string bytes;
        std::array<char, 1 << 16> buffer{};
        for (DWORD size = 0;
             ReadFile(reader_, buffer.data(), DWORD{1 << 16}, &size, nullptr) != FALSE;)
            bytes.append(buffer.data(), size);
        return bytes;
    }

private:
    HANDLE reader_ = nullptr;
    HANDLE writer_ = nullptr;
};

/// In the PATH alone: left to itself, Windows would try the working folder first.
std::optional<std::wstring> findInPath(const std::string& name) {
    const wchar_t* folders = _wgetenv(L"PATH");
    std::wstring found(UNICODE_STRING_MAX_CHARS, L'\0');
    if (folders == nullptr) return std::nullopt;
    found.resize(SearchPathW(folders, toNativePath(name).c_str(), L".exe", UNICODE_STRING_MAX_CHARS,
                             found.data(), nullptr));
    return found.empty() ? std::nullopt : std::optional(found);
}

/// For the C runtime to split, which takes backslashes as escapes only before a quote.
std::wstring commandLineOf(const std::vector<std::string>& command) {
    std::string line;
    for (const std::string& word : command) {
        line += line.empty() ? "\"" : " \"";
        const auto doubleBackslashes = [&] {
            line.append(line.size() - 1 - line.find_last_not_of('\\'), '\\');
        };
        for (const char c : word) {
            if (c == '"') {
                doubleBackslashes();
                line += '\\';
            }
            line += c;
        }
        doubleBackslashes();
        line += '"';
    }
    std::wstring wide(line.size(), L'\0');
    const int size = static_cast<int>(line.size());
    wide.resize(MultiByteToWideChar(CP_UTF8, 0, line.data(), size, wide.data(), size));
    return wide;
}

}  // namespace

std::optional<ProgramOutput> runProgram(std::vector<std::string> command, std::string_view input) {
    const std::optional<std::wstring> program = findInPath(command.front());
    if (!program) return std::nullopt;
    Pipe in;
    Pipe out;
    Pipe err;
    DWORD written = 0;
    if (!input.empty() && WriteFile(in.writer(), input.data(), static_cast<DWORD>(input.size()),
                                    &written, nullptr) == FALSE) {
        return std::nullopt;
    }
    in.endWriting();

    STARTUPINFOW startup{};
    startup.cb = sizeof startup;
    startup.dwFlags = STARTF_USESTDHANDLES;
    startup.hStdInput = in.reader();
    startup.hStdOutput = out.writer();
    startup.hStdError = err.writer();
    PROCESS_INFORMATION child{};
    std::wstring line = commandLineOf(command);
    if (CreateProcessW(program->c_str(), line.data(), nullptr, nullptr, TRUE, CREATE_NO_WINDOW,
                       nullptr, nullptr, &startup, &child) == FALSE) {
        return std::nullopt;
    }
    auto errors = std::async(std::launch::async, [&] { return err.drain(); });
    ProgramOutput output{.out = out.drain(), .err = errors.get()};
    WaitForSingleObject(child.hProcess, INFINITE);
    DWORD exitCode = EXIT_FAILURE;
    GetExitCodeProcess(child.hProcess, &exitCode);
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    output.succeeded = exitCode == 0;
    return output;
}

void unsetVariable(const char* name) { _putenv_s(name, ""); }

}  // namespace matc::tool
