#include "review/past_files.h"

#include <algorithm>
#include <set>

#include "base/paths.h"
#include "base/reading.h"
#include "base/saving.h"
#include "base/text.h"

namespace matc::tool {
namespace {

/// A checkout may have turned the line ends that git keeps into CRLF.
std::string withLineEndsOf(std::string_view model, std::string text) {
    if (lineEndOf(model) != "\r\n" || text.find('\r') != std::string::npos) return text;
    std::string converted;
    for (const char c : text) {
        if (c == '\n') converted += '\r';
        converted += c;
    }
    return converted;
}

}  // namespace

std::string withPlainLineEnds(std::string_view text) {
    std::string plain;
    plain.reserve(text.size());
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\r' && at + 1 < text.size() && text[at + 1] == '\n') continue;
        plain += text[at] == '\r' ? '\n' : text[at];
    }
    return plain;
}

void PastFiles::mayDiffer(const std::string& path, Reader reader) {
    files_.try_emplace(realNameOf(path), File{std::move(reader)});
}

const std::string& PastFiles::realName(const std::string& path) const {
    const auto [known, isNew] = realNames_.try_emplace(path);
    if (isNew) known->second = realNameOf(path);
    return known->second;
}

const PastFiles::File* PastFiles::differing(const std::string& path) const {
    const std::scoped_lock lock(mutex_);
    const auto found = files_.find(realName(path));
    if (found == files_.end()) return nullptr;
    File& file = found->second;
    if (file.reader && !file.isRead) {
        std::string then = file.reader();
        const auto now = disk_->read(path, std::max(2 * then.size(), kMaxTextBytes));
        if (now && isPlainText(then) && isPlainText(now.value())) {
            if (withPlainLineEnds(then) != withPlainLineEnds(now.value()))
                file.bytes = withLineEndsOf(now.value(), std::move(then));
        } else if (!now || then != now.value()) {
            file.bytes = std::move(then);
        }
        file.isRead = true;
    }
    return file.reader && !file.bytes ? nullptr : &file;
}

std::optional<std::uint64_t> PastFiles::revision(const std::string& path) const {
    const File* file = differing(path);
    if (file == nullptr) return disk_->revision(path);
    if (!file->bytes) return std::nullopt;
    return ~disk_->revision(path).value_or(0);
}

Checked<std::string> PastFiles::read(const std::string& path, std::size_t maxBytes) const {
    const File* file = differing(path);
    if (file == nullptr) return disk_->read(path, maxBytes);
    if (!file->bytes) return unreadableFile(path, "no such file");
    if (file->bytes->size() > maxBytes) return fileTooLarge(path, maxBytes);
    return *file->bytes;
}

std::vector<std::string> PastFiles::list(const std::string& folder) const {
    const std::vector<std::string> now = disk_->list(folder);
    std::set<std::string> names(now.begin(), now.end());
    const std::scoped_lock lock(mutex_);
    std::string prefix = joinPath(realName(folder), "x");
    prefix.pop_back();
    for (auto file = files_.lower_bound(prefix);
         file != files_.end() && file->first.starts_with(prefix); ++file) {
        const std::string below = file->first.substr(prefix.size());
        const std::size_t slash = below.find('/');
        if (file->second.reader) {
            names.insert(slash == std::string::npos ? below : below.substr(0, slash + 1));
        } else {
            names.erase(below);
        }
    }
    return {names.begin(), names.end()};
}

std::optional<std::string> PastFiles::linkTarget(const std::string& folder) const {
    return disk_->linkTarget(folder);
}

}  // namespace matc::tool
