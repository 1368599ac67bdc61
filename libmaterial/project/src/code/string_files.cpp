// Shaders in strings as files of their own, and the way back from those to the code.

#include <algorithm>
#include <map>
#include <mutex>

#include "base/paths.h"
#include "base/text.h"
#include "code/code_file.h"
#include "files_in_front.h"

namespace matc {
namespace {

using code::CodeValue;
using code::WrittenShader;
using WrittenShaders = std::vector<WrittenShader>;

/// Ends a line of the shader where one of the code ends, if that cannot change what it means. A
/// compiler says little more than the line, and a string may be all one.
CodeValue withLinesOfCode(const CodeValue& written) {
    const SourceFile& file = *written.span.file;
    CodeValue lined{.span = written.span};
    bool needsItsLine = false;
    for (std::size_t n = 0; n < written.text.size(); ++n) {
        const char c = written.text[n];
        lined.text += c;
        lined.origins.push_back(written.origins[n]);
        needsItsLine = !isLineEnd(c) &&
                       (needsItsLine || c == '#' || std::string_view(lined.text).ends_with("//"));
        if (needsItsLine || n + 1 == written.text.size() || isLineEnd(written.text[n + 1]) ||
            written.text[n + 1] == '#' ||
            std::string_view(" ;{}").find(c) == std::string_view::npos) {
            continue;
        }
        const std::uint32_t here = written.origins[n];
        const std::uint32_t next = written.origins[n + 1];
        if (isLineEnd(file.text()[here]) ||
            (next != here + 1 && file.position(next).line != file.position(here).line)) {
            lined.text += '\n';
            lined.origins.push_back(here);
        }
    }
    return lined;
}

WrittenShaders readWrittenShaders(const FileSystem& files, const std::string& name) {
    if (std::ranges::count(codeExtensions(), extensionOf(name)) == 0) return {};
    WrittenShaders shaders = code::readCode(files, name).shaders;
    for (WrittenShader& shader : shaders) shader.written = withLinesOfCode(shader.written);
    return shaders;
}

/// Remembers the shaders of each file until it changes. Thread-safe.
class StringIndex {
public:
    explicit StringIndex(const FileSystem& files) : files_(files) {}

    /// Null unless `name` is `FILE#NAME` of a shader.
    std::shared_ptr<const CodeValue> find(const std::string& name) {
        const std::size_t mark = name.rfind('#');
        if (mark == std::string::npos) return nullptr;
        const std::string file = name.substr(0, mark);
        const auto revision = files_.revision(file);
        if (!revision) return nullptr;
        const std::scoped_lock lock(mutex_);
        auto& [known, shaders] = byFile_[file];
        if (!shaders || known != *revision) {
            known = *revision;
            shaders = std::make_shared<const WrittenShaders>(readWrittenShaders(files_, file));
        }
        for (const WrittenShader& each : *shaders) {
            if (each.shader.name == name) return {shaders, &each.written};
        }
        return nullptr;
    }

private:
    const FileSystem& files_;
    std::mutex mutex_;
    std::map<std::string, std::pair<std::uint64_t, std::shared_ptr<const WrittenShaders>>> byFile_;
};

class StringFiles final : public FilesInFront {
public:
    using FilesInFront::FilesInFront;

    [[nodiscard]] std::optional<std::uint64_t> revision(const std::string& path) const override {
        const auto shader = index_.find(path);
        return behind().revision(shader ? shader->span.file->name() : path);
    }
    Checked<std::string> read(const std::string& path, std::size_t maxBytes) const override {
        const auto shader = index_.find(path);
        if (!shader) return behind().read(path, maxBytes);
        if (shader->text.size() > maxBytes) return fileTooLarge(path, maxBytes);
        return shader->text;
    }

private:
    mutable StringIndex index_{behind()};
};

/// True if the code has the very same bytes there, so that an edit of them means the same.
bool moveToCode(StringIndex& index, Span& span) {
    const auto shader = span.file ? index.find(span.file->name()) : nullptr;
    if (!shader) return true;
    const Span inString = span;
    const std::vector<std::uint32_t>& origins = shader->origins;
    const auto originOf = [&](std::size_t at) {
        return at < origins.size() ? origins[at] : origins.back() + 1;
    };
    span = {shader->span.file, originOf(inString.begin), originOf(inString.begin)};
    if (inString.end > inString.begin)
        span.end = std::max(span.begin, originOf(inString.end - 1) + 1);
    span.end = std::min(span.end, static_cast<std::uint32_t>(span.file->text().size()));
    return inString.file->text() == shader->text && span.text() == inString.text();
}

}  // namespace

std::shared_ptr<const FileSystem> withStringShaders(std::shared_ptr<const FileSystem> files) {
    return std::make_shared<StringFiles>(std::move(files));
}

std::vector<StringShader> stringShadersIn(const FileSystem& files, const std::string& file) {
    std::vector<StringShader> shaders;
    for (WrittenShader& each : readWrittenShaders(files, file)) {
        if (each.standsAlone) shaders.push_back(std::move(each.shader));
    }
    return shaders;
}

void placeInCode(const FileSystem& files, Diagnostics& diagnostics) {
    StringIndex index(files);
    const auto move = [&](Edit& edit) {
        const SourcePtr before = edit.span.file;
        // These would end some kind of string, or be read as more than text in it.
        const bool isPlain = edit.replacement.find_first_of("\r\n\"'`\\$") == std::string::npos &&
                             edit.span.text().find_first_of("\r\n") == std::string::npos &&
                             edit.replacement.find("]]") == std::string::npos;
        return moveToCode(index, edit.span) && (isPlain || edit.span.file == before);
    };
    for (Diagnostic& diagnostic : diagnostics) {
        moveToCode(index, diagnostic.span);
        for (RelatedPlace& place : diagnostic.related) moveToCode(index, place.span);
        if (diagnostic.fix && !std::ranges::all_of(diagnostic.fix->edits, move)) {
            diagnostic.fix.reset();
        }
    }
}

}  // namespace matc
