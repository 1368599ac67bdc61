// The manifest of each test makes UTF-8 the code page of these calls.
#include <windows.h>

#include <cstdlib>

#include "base/paths.h"
#include "support/system.h"

namespace matc::test {
namespace {

/// As the C runtime splits a command line: backslashes are doubled only before a quote.
std::string quotedArgument(const std::string& text) {
    std::string word = "\"";
    std::size_t backslashes = 0;
    for (const char c : text) {
        if (c == '"') word.append(backslashes + 1, '\\');
        backslashes = c == '\\' ? backslashes + 1 : 0;
        word += c;
    }
    return word.append(backslashes, '\\') + "\" ";
}

HANDLE openInherited(const std::string& path, DWORD access, DWORD creation) {
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    return CreateFileW(toNativePath(path).c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE,
                       &inherited, creation, FILE_ATTRIBUTE_NORMAL, nullptr);
}

}  // namespace

bool onWindows() { return true; }

bool lacksProgram(const std::string& name) {
    return SearchPathA(nullptr, name.c_str(), ".exe", 0, nullptr, nullptr) == 0;
}

void setVariable(const std::string& name, const std::string& value) {
    _putenv_s(name.c_str(), value.c_str());
}

int runProgram(const std::vector<std::string>& command, const std::string& folder,
               const StreamFiles& streams) {
    std::string line;
    for (const std::string& word : command) line += quotedArgument(word);
    STARTUPINFOA startup{};
    startup.cb = sizeof startup;
    startup.dwFlags = STARTF_USESTDHANDLES;
    startup.hStdInput = openInherited(streams.in, GENERIC_READ, OPEN_EXISTING);
    startup.hStdOutput = openInherited(streams.out, GENERIC_WRITE, CREATE_ALWAYS);
    startup.hStdError = openInherited(streams.err, GENERIC_WRITE, CREATE_ALWAYS);
    PROCESS_INFORMATION child{};
    DWORD exitCode = MAXDWORD;
    if (CreateProcessA(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr, folder.c_str(),
                       &startup, &child) != FALSE) {
        WaitForSingleObject(child.hProcess, INFINITE);
        GetExitCodeProcess(child.hProcess, &exitCode);
        CloseHandle(child.hThread);
        CloseHandle(child.hProcess);
    }
    for (const HANDLE file : {startup.hStdInput, startup.hStdOutput, startup.hStdError})
        CloseHandle(file);
    return static_cast<int>(exitCode);
}

}  // namespace matc::test
