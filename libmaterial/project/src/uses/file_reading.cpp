#include "uses/file_reading.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "base/paths.h"
#include "base/text.h"
#include "code/engine_calls.h"
#include "code/literals.h"
#include "uses/written_paths.h"

namespace matc {
namespace {

constexpr std::size_t kMaxSearchedBytes = std::size_t{256} << 20;
constexpr std::size_t kLongestExtension = 16;
constexpr std::size_t kLongestClue = 200;

bool hasPart(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// What is not ASCII may be in another encoding, or escaped, and so stands for anything.
std::string asClueText(std::string_view text) {
    std::string clue;
    const bool hasDoubleBytes = toValidUtf8(text) != text;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view rest = text.substr(at);
        const bool isEscape = rest.starts_with("\\u") && rest.size() > 5 &&
                              rest.find_first_not_of("0123456789abcdefABCDEF", 2) > 5;
        const bool isEntity = rest.starts_with('&') && rest.find(';') < 8;
        const bool isForeign = (rest.front() & 0x80) != 0;
        if (isEscape) at += 5;
        if (isEntity) at += rest.find(';');
        if (isForeign && hasDoubleBytes && !rest.substr(1).starts_with('.')) ++at;
        const char next = isEscape || isEntity || (isForeign && hasDoubleBytes) ? code::kAnyText
                          : rest.front() == '\\'                                ? '/'
                                                                                : rest.front();
        if (!clue.ends_with(next) || (next != '/' && next != code::kAnyText)) clue += next;
    }
    return toLower(clue.starts_with("./") ? clue.substr(2) : clue);
}

bool hasControlEscape(std::string_view literal) {
    for (auto at = literal.find('\\'); at < literal.size() - 1; at = literal.find('\\', at + 2)) {
        if (hasPart("abfnrtv0", literal.substr(at + 1, 1))) return true;
    }
    return false;
}

class NameFinder {
public:
    NameFinder(SourcePtr source, const FileTable& table)
        : source_(std::move(source)),
          table_(table),
          role_(roleOf(source_->name())),
          isBinary_(hasPart(source_->text(), std::string_view("\0", 1))) {}

    FileFindings run() && {
        const std::string& text = source_->text();
        if (role_ == FileRole::Code && !isBinary_) {
            readCode();
        } else if (isBinary_) {
            readPaths(text);
            // Without its zeros, UTF-16 shows the names that are ASCII.
            std::string narrow = text;
            std::erase(narrow, '\0');
            readPaths(narrow);
        } else {
            live_ = text;
            blankComments(live_, role_);
            readPaths(text);
            if (role_ == FileRole::Data || role_ == FileRole::Script) readValues();
        }
        return std::move(out_);
    }

private:
    [[nodiscard]] std::size_t offsetOf(std::string_view part) const {
        return static_cast<std::size_t>(part.data() - source_->text().data());
    }
    [[nodiscard]] Span placeOf(std::string_view part) const {
        return isBinary_ ? spanOfFile(source_->name()) : spanOf(source_, part);
    }

    void addClue(Clue::Kind kind, std::string_view text, std::string_view written) {
        if (!text.empty() && text.size() <= kLongestClue)
            out_.clues.push_back({kind, asClueText(text), placeOf(written)});
    }

    /// They become no surer than `way`.
    void addUses(std::vector<FileUse> uses, std::string_view path, FileUse::Way way,
                 std::string_view note = {}) {
        for (FileUse& use : uses) {
            if (use.file == source_->name()) continue;
            use.span = placeOf(path);
            if (way > use.way) {
                use.way = way;
                use.note = note;
            }
            if (!isBinary_) use.id = idAfter(path);
            out_.uses.push_back(std::move(use));
        }
    }

    /// An id may hold spaces, and ends with its string or its line.
    [[nodiscard]] Span idAfter(std::string_view path) const {
        std::string_view rest =
            std::string_view(source_->text()).substr(offsetOf(path) + path.size());
        if (!rest.starts_with('#')) return {};
        rest = rest.substr(1, rest.find_first_of("\r\n\"'`/,]}<") - 1);
        if (role_ == FileRole::Script)
            rest = rest.substr(0, std::min(rest.find(" #"), rest.find(':')));
        return spanOf(source_, trim(rest));
    }

    /// Of the extension at a dot; 0 if no file has it. In a binary file anything may follow.
    [[nodiscard]] std::size_t lengthOfExtension(std::string_view rest) const {
        if (rest.size() < 2 || isDigit(rest[1])) return 0;
        std::size_t length = 1;
        while (length < std::min(rest.size(), kLongestExtension) && isWordCharacter(rest[length]))
            ++length;
        const bool goesOn =
            length + 1 < rest.size() && rest[length] == '.' && isWordCharacter(rest[length + 1]);
        if (goesOn && !isBinary_) return 0;
        for (; length > 1; length = isBinary_ ? length - 1 : 0) {
            if (table_.knowsExtension(toLower(rest.substr(0, length)))) return length;
        }
        return 0;
    }

    void readPaths(std::string_view text) {
        for (auto dot = text.find('.'); dot != std::string_view::npos;
             dot = text.find('.', dot + 1)) {
            const std::size_t length = lengthOfExtension(text.substr(dot));
            if (length == 0) continue;
            std::vector<std::string_view> readings = pathsEndingAt(text, dot + length);
            if (readings.empty()) continue;
            std::ranges::reverse(readings);
            // The byte before a name may be its length, and happen to be a letter.
            if (isBinary_) readings.push_back(readings.front().substr(1));
            readPath(readings);
        }
    }

    /// The longest reading that leads anywhere; or a shorter one of the same name, if that is sure.
    void readPath(const std::vector<std::string_view>& readings) {
        std::vector<FileUse> best;
        std::string_view path = readings.back();
        for (const std::string_view reading : readings) {
            if (!best.empty() && fileNameOf(reading) != fileNameOf(path)) break;
            std::vector<FileUse> uses = table_.match(reading, source_->name());
            if (uses.empty() && hasPart(reading, "%"))
                uses = table_.match(percentDecoded(reading), source_->name());
            if (uses.empty() || (!best.empty() && !uses.front().isSure())) continue;
            best = std::move(uses);
            path = reading;
            if (best.front().isSure()) break;
        }
        const auto [way, note] = standingOf(path);
        if (best.empty() && way < FileUse::Way::Mention && !isFrameName(path)) {
            const std::string_view longest = readings.front();
            const std::string pattern = code::patternOf(longest);
            if (!isBinary_ && longest != path) addClue(Clue::Kind::Ending, path, path);
            addClue(isBinary_ || pattern == longest ? Clue::Kind::Ending : Clue::Kind::Pattern,
                    isBinary_ ? longest : pattern, longest);
        }
        addUses(std::move(best), path, way, note);
    }

    /// A sheet names its frames after the files that they were packed from.
    [[nodiscard]] bool isFrameName(std::string_view path) const {
        if (isBinary_ || role_ == FileRole::Code) return false;
        const std::string_view text = source_->text();
        const std::string_view before = text.substr(0, offsetOf(path));
        const std::string_view after = text.substr(offsetOf(path) + path.size());
        if (before.ends_with("<key>") || before.ends_with("frame: ")) return true;
        const bool isKey = after.starts_with("\":") || after.starts_with("\" :");
        const bool isListed =
            before.ends_with("\"filename\": \"") || before.ends_with("\"filename\":\"");
        return (isKey || isListed) && hasPart(before.substr(0, kLongestClue), "\"frames\"");
    }

    [[nodiscard]] std::pair<FileUse::Way, std::string_view> standingOf(
        std::string_view path) const {
        using enum FileUse::Way;
        if (role_ == FileRole::Listing) return {Mention, "it is only listed here"};
        if (role_ == FileRole::Artwork) return {Guess, "an artist's file names it"};
        if (isBinary_) return {Fixed, "a binary file names it"};
        if (isFrameName(path)) return {Guess, "a sheet's frame has its name"};
        const std::size_t at = offsetOf(path);
        if (role_ == FileRole::Code) {
            const std::string_view line =
                source_->line(source_->position(static_cast<std::uint32_t>(at)).line);
            if (trim(line).starts_with('#') && hasPart(line, "include")) return {Path, ""};
            if (live_[at] != '\n') return {Guess, "a longer string has its name"};
        }
        return live_[at] == '\n' ? std::pair(Mention, "only a comment names it")
                                 : std::pair(Path, "");
    }

    /// The values of JSON, XML, YAML, CSV and plain lists.
    void readValues() {
        constexpr std::string_view kAroundValues = "\"'<>,;=:[]{}|\t\r\n";
        const std::string_view text = source_->text();
        std::set<std::string_view> seen;
        for (std::size_t begin = 0; begin < text.size();) {
            const std::size_t end = std::min(text.find_first_of(kAroundValues, begin), text.size());
            const std::string_view value = trim(text.substr(begin, end - begin));
            const bool isTag = begin > 0 && text[begin - 1] == '<';
            const bool hasLetter =
                std::ranges::any_of(value, [](char c) { return std::uint8_t(c) >= 'A'; });
            if (hasLetter && !isTag && !hasPart(value, ".") && live_[begin] != '\n' &&
                seen.insert(value).second)
                addClue(Clue::Kind::Word, value, value);
            begin = end + 1;
        }
    }

    void readCode() {
        const std::string& text = source_->text();
        const auto literals = code::literalsIn(*source_);
        if (!literals) {
            out_.blindSpots.push_back(
                {Span{source_},
                 "a string or a comment in this code never ends, so its paths are guessed"});
            live_ = text;
            return readPaths(text);
        }
        // What is left are comments, includes, and names within longer strings.
        live_.assign(text.size(), '\n');
        std::set<std::size_t> ends;
        for (const code::Literal& literal : *literals) {
            live_.replace(offsetOf(literal.text), literal.text.size(), literal.text.size(), ' ');
            const std::string_view path = literal.text.substr(0, literal.text.rfind('#'));
            if (readLiteral(literal, path)) ends.insert(offsetOf(path) + path.size());
        }
        std::erase_if(out_.clues, [&](const Clue& clue) {
            return clue.kind == Clue::Kind::Pattern && settled_.contains(clue.text);
        });
        noteOpenSearchPath();
        const std::size_t uses = out_.uses.size();
        const std::size_t clues = out_.clues.size();
        readPaths(text);
        out_.clues.resize(clues);
        const auto isRead = [&](const FileUse& use) { return ends.contains(use.span.end); };
        out_.uses.erase(std::remove_if(out_.uses.begin() + uses, out_.uses.end(), isRead),
                        out_.uses.end());
    }

    /// If the code sets search paths more often than it spells them.
    void noteOpenSearchPath() {
        const std::string_view text = source_->text();
        auto spelt = std::ranges::count(out_.clues, Clue::Kind::Folder, &Clue::kind);
        for (auto at = text.find("Search"); at != std::string_view::npos;
             at = text.find("Search", at + 1)) {
            const std::string_view rest = text.substr(at);
            if ((rest.starts_with("SearchPath") || rest.starts_with("SearchResolutions")) &&
                spelt-- == 0)
                return addClue(Clue::Kind::Folder, "*", rest.substr(0, 1));
        }
    }

    /// True if it is a path, whole or as its last piece.
    bool readLiteral(const code::Literal& literal, std::string_view path) {
        // A string with a line end or a tab is a message.
        if (hasControlEscape(literal.text)) return false;
        const code::EngineCall* call = code::findEngineCall(literal.call);
        if (call != nullptr && call->role == code::Role::AddsSearchPath) {
            addClue(Clue::Kind::Folder, literal.text, literal.text);
            if (literal.pattern != literal.text) addClue(Clue::Kind::Folder, "*", literal.text);
            return true;
        }
        const bool isFrame =
            hasPart(literal.call, "SpriteFrame") && !hasPart(literal.call, "SpriteFrames");
        const bool isBuilt = literal.pattern != literal.text;
        const std::string_view pattern =
            std::string_view(literal.pattern).substr(0, literal.pattern.rfind('#'));
        if (isBuilt && !isFrame && patterns_.emplace(pattern).second)
            addClue(Clue::Kind::Pattern, pattern, literal.text);

        const std::string_view afterHoles = path.substr(path.find_last_of("%}") + 1);
        const bool hasHole = afterHoles.size() < path.size() && hasPart(afterHoles, "/");
        if (hasHole) path = afterHoles.substr(afterHoles.find('/'));
        const bool isPiece = literal.followsMore || hasHole;
        std::vector<FileUse> uses = isPiece ? table_.matchPiece(path, pattern, source_->name())
                                            : table_.match(path, source_->name());
        if (uses.empty() && !isBuilt && !isFrame) {
            const bool isPath = table_.knowsExtension(extensionOf(path));
            addClue(isPath ? Clue::Kind::Ending : Clue::Kind::Word, path, path);
        }
        if (uses.empty()) return false;
        if (isPiece && uses.front().isSure() && pattern.ends_with(path))
            settled_.insert(asClueText(pattern));
        addUses(std::move(uses), path, isFrame ? FileUse::Way::Guess : FileUse::Way::Path,
                "a sheet's frame has its name");
        return true;
    }

    SourcePtr source_;
    const FileTable& table_;
    FileRole role_;
    bool isBinary_;
    std::string live_;  ///< As long as the text, with line ends where that has comments.
    std::set<std::string> patterns_;
    std::set<std::string> settled_;  ///< The patterns whose last piece tells the file.
    FileFindings out_;
};

}  // namespace

FileFindings findNamesIn(const FileSystem& files, const std::string& name, const FileTable& table) {
    const FileRole role = roleOf(name);
    if (role <= FileRole::Opaque) return {};
    auto bytes = files.read(name, kMaxSearchedBytes);
    if (!bytes) return {.unread = {{spanOfFile(name), bytes.diagnostics().front().message}}};
    const bool isPointer = isLfsPointer(bytes.value());
    FileFindings found =
        NameFinder(std::make_shared<const SourceFile>(name, std::move(bytes).value()), table).run();
    if (role == FileRole::Packed || (isPointer && role != FileRole::Artwork)) {
        found.unread.push_back(
            {spanOfFile(name),
             fmt::format("what this names cannot be seen: it is {}",
                         isPointer ? "a Git LFS pointer" : "packed or compiled")});
    }
    return found;
}

}  // namespace matc
