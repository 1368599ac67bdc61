#include "uses/guesses.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/paths.h"
#include "base/text.h"
#include "code/literals.h"
#include "project/glob.h"
#include "uses/written_paths.h"

namespace matc {
namespace {

constexpr int kMostGuessesOfFile = 4;
/// Fewer letters than this are in too many names to say anything.
constexpr std::size_t kFewestTellingLetters = 3;

/// Each run of digits becomes one kAnyNumber.
std::string withNumbersAlike(std::string_view text) {
    std::string alike;
    for (const char c : text) {
        const char next = isDigit(c) ? code::kAnyNumber : c;
        if (next != code::kAnyNumber || !alike.ends_with(next)) alike += next;
    }
    return alike;
}

/// `walk` for `walk_01`.
std::string_view withoutCounter(std::string_view stem) {
    return stem.substr(0, stem.find_last_not_of("0123456789_- ") + 1);
}

std::string shownPattern(std::string pattern) {
    std::ranges::replace(pattern, code::kAnyNumber, code::kAnyText);
    return quote(pattern);
}

/// As Axmol's build names a shader.
std::string compiledNameOf(std::string_view shader) {
    return fmt::format("/custom/{}_{}s", upToFirstDot(shader),
                       stageOfFile(shader) == ShaderStage::Vertex ? 'v' : 'f');
}

bool isDrawnWith(std::string_view path) {
    return roleOf(path) == FileRole::Image || roleOf(path) == FileRole::Shader ||
           extensionOf(path) == ".material";
}

class Guesser {
public:
    Guesser(const FileTable& table, const std::string& top, bool hasCode, FileFindings& game)
        : table_(table), game_(game), hasCode_(hasCode) {
        for (const std::string& file : table.files()) {
            if (!isDrawnWith(file)) continue;
            const std::string path = '/' + toLower(relativePath(file, top));
            const std::string stem(upToFirstDot(path));
            candidates_.push_back({&file, path, path.substr(0, path.rfind('/') + 1) + stem, stem});
        }
        for (const FileUse& use : game.uses) {
            if (use.isSure()) named_.insert(use.file);
        }
        for (const std::string& root : table.roots()) topFolders_.insert(toLower(fileNameOf(root)));
        for (const Clue& clue : game.clues) {
            if (clue.kind == Clue::Kind::Folder)
                topFolders_.emplace(fileNameOf(normalizePath(clue.text)));
            const bool isBare =
                clue.text == extensionOf(clue.text) || clue.kind == Clue::Kind::Pattern;
            if (isBare) addedExtensions_.insert(extensionOf(clue.text));
            if (clue.kind != Clue::Kind::Word) continue;
            if (roleOf(clue.span.file->name()) == FileRole::Code)
                addedExtensions_.insert('.' + clue.text);
            words_.emplace(fileNameOf(clue.text), &clue);
        }
    }

    void run() && {
        for (const Clue& clue : game_.clues) {
            if (clue.kind == Clue::Kind::Pattern) followPattern(clue);
            if (clue.kind == Clue::Kind::Ending) followEnding(clue);
            if (clue.kind == Clue::Kind::Word &&
                (clue.text.ends_with('/') || roleOf(clue.span.file->name()) == FileRole::Code))
                followStart(clue);
        }
        for (Candidate& file : candidates_) followWords(file);
        followOpenSearchPath();
        followCompanions();
        followVariants();
    }

private:
    struct Candidate {
        const std::string* file;
        std::string path;  ///< In lower case, from the game's folder, after a `/`.
        std::string bare;  ///< That without its extension.
        std::string stem;
        int guesses = 0;
    };

    void guess(const std::string& file, const Span& span, std::string note) {
        if (file != span.file->name())
            game_.uses.push_back({file, span, FileUse::Way::Guess, std::move(note)});
    }

    void guess(Candidate& file, const Span& span, std::string note) {
        if (file.guesses++ < kMostGuessesOfFile) guess(*file.file, span, std::move(note));
    }

    /// Whether the code may put this file's extension after a name.
    [[nodiscard]] bool getsExtension(const Candidate& file) const {
        return !hasCode_ || addedExtensions_.contains(extensionOf(file.path));
    }

    /// How much of a pattern is neither a wildcard, its extension, nor a root.
    [[nodiscard]] std::size_t tellingLettersOf(std::string_view pattern) const {
        if (table_.knowsExtension(extensionOf(pattern)))
            pattern = pattern.substr(0, pattern.rfind('.'));
        std::size_t count = 0;
        for (const std::string_view part : split(pattern, '/')) {
            if (part == "res" || part == ".." || topFolders_.contains(part)) continue;
            count += part.size() - std::ranges::count(part, code::kAnyText);
        }
        return count;
    }

    /// The number of files that fit. Without an extension, the pattern is held against their stems.
    std::size_t guessAllThatFit(const std::string& pattern, const Span& span,
                                const std::string& note) {
        const bool hasExtension = table_.knowsExtension(extensionOf(pattern));
        const bool hasNumber = pattern.find(code::kAnyNumber) != std::string::npos;
        const bool hasFolder = pattern.find('/') != std::string::npos;
        const bool namesCompiled =
            !hasExtension && (pattern.starts_with("custom/") || pattern.ends_with("_vs") ||
                              pattern.ends_with("_fs"));
        const std::string whole =
            (pattern.starts_with('/') || pattern.starts_with('*') ? "*" : "*/") +
            (hasNumber ? withNumbersAlike(pattern) : pattern);
        std::size_t count = 0;
        for (Candidate& file : candidates_) {
            const bool isCompiled = namesCompiled && stageOfFile(file.path);
            if (!hasExtension && !hasFolder && !isCompiled && !getsExtension(file)) continue;
            const std::string compiled = isCompiled ? compiledNameOf(file.path) : "";
            std::string_view path = isCompiled ? compiled : hasExtension ? file.path : file.bare;
            if (!hasFolder) path.remove_prefix(path.rfind('/'));
            if (!matchesWildcards(whole, hasNumber ? withNumbersAlike(path) : path)) continue;
            guess(file, span, note);
            ++count;
        }
        return count;
    }

    void followPattern(const Clue& clue) {
        const bool hasExtension = table_.knowsExtension(extensionOf(clue.text));
        const std::size_t letters = tellingLettersOf(clue.text);
        const bool isTelling = letters >= (hasExtension ? 1 : kFewestTellingLetters);
        const std::string shown = shownPattern(clue.text);
        const std::size_t count =
            isTelling ? guessAllThatFit(clue.text, clue.span, "it fits " + shown) : 0;
        const bool isPath = hasExtension
                                ? count > 0 || (!isTelling && isDrawnWith(clue.text))
                                : clue.text.find_first_of("/_") != std::string::npos && count > 0;
        if (!isPath ||
            clue.text.find_first_of({code::kAnyText, code::kAnyNumber}) == std::string::npos)
            return;
        game_.blindSpots.push_back(
            {clue.span, fmt::format("the code builds the path {}, which {}", shown,
                                    !isTelling   ? "could be any such file"
                                    : count == 1 ? "1 file fits"
                                                 : fmt::format("{} files fit", count))});
    }

    /// Of a longer path, of a name in another encoding, or of an image in another format.
    void followEnding(const Clue& clue) {
        if (!isDrawnWith(clue.text) && extensionOf(clue.text) != ".psd") return;
        const std::string name(fileNameOf(clue.text));
        if (name == extensionOf(name) && roleOf(clue.span.file->name()) == FileRole::Code) {
            return followPattern({Clue::Kind::Pattern, code::kAnyText + clue.text, clue.span});
        }
        if (!followed_.insert(name).second) return;
        const std::string stem(upToFirstDot(variantKeyOf(name)));
        const std::string note = fmt::format("{} is not found, and may mean it", quote(name));
        for (Candidate& file : candidates_) {
            if (file.stem.starts_with(stem) && roleOf(file.path) != FileRole::Shader &&
                upToFirstDot(variantKeyOf(file.path)) == stem) {
                guess(file, clue.span, note);
            }
        }
        const bool isCode = roleOf(clue.span.file->name()) == FileRole::Code;
        guessDecomposedNames(name, clue.span, note);
        if (name.find(code::kAnyText) != std::string::npos) {
            if (name != code::kAnyText + extensionOf(name) || !clue.span.text().ends_with(name))
                guessForeignNames(name, clue.span, note);
        } else if (isCode && name == clue.text && tellingLettersOf(name) >= kFewestTellingLetters) {
            guessAllThatFit(code::kAnyText + name, clue.span, note);
        }
    }

    void guessForeignNames(const std::string& pattern, const Span& span, const std::string& note) {
        for (Candidate& file : candidates_) {
            const std::string_view name = fileNameOf(file.path);
            const bool isPlain = std::ranges::all_of(
                name, [](char c) { return (c & 0x80) == 0 && c != '&' && c != '\''; });
            if (!isPlain && matchesWildcards(pattern, name)) guess(file, span, note);
        }
    }

    /// A Mac may save a letter and its accent apart, and finds the file by either spelling.
    void guessDecomposedNames(const std::string& name, const Span& span, const std::string& note) {
        // The starts of Latin accents, of kana's voicing marks and of Hangul's vowels.
        static const auto kMarks = split("\xCC \xE3\x82\x99 \xE3\x82\x9A \xE1\x85", ' ');
        std::string pattern = name;
        std::ranges::replace_if(pattern, [](char c) { return (c & 0x80) != 0; }, code::kAnyText);
        if (pattern == name) return;
        for (Candidate& file : candidates_) {
            const std::string_view own = fileNameOf(file.path);
            const auto has = [&](std::string_view mark) {
                return own.find(mark) != std::string_view::npos;
            };
            if (std::ranges::any_of(kMarks, has) && matchesWildcards(pattern, own))
                guess(file, span, note);
        }
    }

    /// A folder, or the start of a path, to which the code may add.
    void followStart(const Clue& clue) {
        if (clue.text.find('/') == std::string::npos || !followed_.insert(clue.text).second ||
            tellingLettersOf(clue.text) == 0) {
            return;
        }
        guessAllThatFit(clue.text + code::kAnyText, clue.span,
                        fmt::format("its path starts with {}", quote(clue.span.text())));
    }

    void followWords(Candidate& file) {
        const auto find = [&](std::string_view word) {
            const auto found = words_.find(word);
            return found == words_.end() ? nullptr : found->second;
        };
        const std::string_view start = withoutCounter(file.stem);
        const Clue* clue = find(file.stem);
        for (std::size_t size = start.size(); !clue && size < file.stem.size() && size > 1; ++size)
            clue = find(std::string_view(file.stem).substr(0, size));
        const bool isPath = clue && clue->text.find('/') != std::string::npos &&
                            file.path.find('/' + clue->text) != std::string::npos;
        if (clue && (getsExtension(file) || isPath)) {
            return guess(
                file, clue->span,
                fmt::format("{} may be its name, without the rest", quote(clue->span.text())));
        }
        const std::string folder(fileNameOf(folderOf(file.path)));
        clue =
            tellingLettersOf(folder) > 0 && !named_.contains(*file.file) ? find(folder) : nullptr;
        if (clue && roleOf(clue->span.file->name()) == FileRole::Code)
            guess(file, clue->span, fmt::format("{} may be its folder", quote(clue->span.text())));
    }

    /// A folder that the code picks at run time, as for a language, may come before any whole path.
    void followOpenSearchPath() {
        const auto isOpen = [](const Clue& clue) {
            return clue.kind == Clue::Kind::Folder && clue.text == "*";
        };
        if (std::ranges::none_of(game_.clues, isOpen)) return;
        std::map<std::string, std::string> files;
        for (const FileUse& use : game_.uses) {
            if (use.isSure() && std::ranges::count(table_.roots(), use.base) != 0)
                files.emplace('/' + toLower(relativePath(use.file, use.base)), use.file);
        }
        for (Candidate& file : candidates_) {
            if (named_.contains(*file.file)) continue;
            for (std::size_t at = 0; at != std::string::npos; at = file.path.find('/', at + 1)) {
                if (const auto other = files.find(file.path.substr(at)); other != files.end())
                    guess(file, spanOfFile(other->second),
                          "a search path may lead to it in place of another file");
            }
        }
    }

    /// Engines find some files by the name of another.
    void followCompanions() {
        std::multimap<std::string, const std::string*> owners;
        for (const std::string& file : table_.files()) {
            if (roleOf(file) == FileRole::Data)
                owners.emplace(toLower(joinPath(folderOf(file), upToFirstDot(file))), &file);
        }
        for (Candidate& file : candidates_) {
            const std::string stem = toLower(joinPath(folderOf(*file.file), file.stem));
            // FairyGUI puts a package's name before those of its images.
            for (const std::string& key : {stem, stem.substr(0, stem.rfind("_atlas"))}) {
                for (auto [owner, end] = owners.equal_range(key); owner != end; ++owner) {
                    const std::string extension = extensionOf(*owner->second);
                    const bool fits =
                        roleOf(file.path) == FileRole::Image
                            ? extension == ".plist" || extension == ".json" || key != stem
                            : extension == ".gpb" && extensionOf(file.path) == ".material";
                    if (fits && !uses(*owner->second, *file.file))
                        guess(file, spanOfFile(*owner->second),
                              "an engine looks for it by the name of this file");
                }
                if (stem.rfind("_atlas") == std::string::npos) break;
            }
        }
    }

    [[nodiscard]] bool uses(const std::string& user, const std::string& file) const {
        return std::ranges::any_of(game_.uses, [&](const FileUse& use) {
            return use.isSure() && use.file == file && use.user() == user;
        });
    }

    /// Its path without the folders that are searched, and without its resolution and its format.
    [[nodiscard]] std::string familyOf(const Candidate& file) const {
        std::string family;
        const std::string key = variantKeyOf(file.path);
        const std::string folder = folderOf(key);
        for (const std::string_view part : split(folder, '/')) {
            if (!topFolders_.contains(part) && !words_.contains(part)) family.append(part) += '/';
        }
        return family.append(roleOf(file.path) == FileRole::Image ? upToFirstDot(key)
                                                                  : fileNameOf(key));
    }

    void followVariants() {
        std::set<std::string> used;
        for (const FileUse& use : game_.uses) {
            if (use.way <= FileUse::Way::Guess) used.insert(use.file);
        }
        std::map<std::string, const std::string*> families;
        for (const Candidate& file : candidates_) {
            if (used.contains(*file.file)) families.emplace(familyOf(file), file.file);
        }
        for (Candidate& file : candidates_) {
            const auto other =
                used.contains(*file.file) ? families.end() : families.find(familyOf(file));
            if (other != families.end())
                guess(file, spanOfFile(*other->second), "it may be a variant of another file");
        }
    }

    const FileTable& table_;
    FileFindings& game_;
    bool hasCode_;
    std::vector<Candidate> candidates_;
    std::set<std::string, std::less<>> topFolders_;  ///< The names of roots and search paths.
    std::set<std::string> addedExtensions_;
    std::map<std::string_view, const Clue*> words_;
    std::set<std::string> followed_;
    std::set<std::string> named_;  ///< The files with a sure use.
};

}  // namespace

void addGuesses(const FileTable& table, const std::string& top, bool hasCode, FileFindings& game) {
    Guesser(table, top, hasCode, game).run();
}

}  // namespace matc
