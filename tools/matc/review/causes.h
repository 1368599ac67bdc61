#pragma once

#include <map>
#include <string>
#include <vector>

#include "preview/output/change_page.h"
#include "review/counterparts.h"

namespace matc::tool {

/// Finds the edits that are behind a change.
class CauseFinder {
public:
    /// All outlive it. It adds to `edits`, each once.
    CauseFinder(const Edition& now, const FilePairs& files, std::vector<FileEdit>& edits)
        : now_(now), files_(files), edits_(edits) {}

    /// The card has its kind, its pictures and its diagnostics.
    [[nodiscard]] std::vector<ChangeCard::Cause> of(const Counterparts<Reviewed>& pair,
                                                    const ChangeCard& card);

private:
    // Each blames only what has changed, and returns whether anything has.
    bool blameFile(const std::string& path);
    bool blameLines(const Counterparts<MaterialLines>& lines);
    bool blameLineage();
    /// The material that holds this line of its file, if the other side's lacks the line.
    bool blameLine(const Reviewed& side, int line);
    bool blameSettings();
    bool blameGameCode(std::string_view word);

    void explainValue(const Counterparts<GivenValue>& value);
    void explainByFiles();
    void explainDiagnostic(const Diagnostic& diagnostic, const Reviewed& side);
    void explainAnyhow();

    [[nodiscard]] Counterparts<MaterialLines> counterpartsOf(const Reviewed& side,
                                                             std::size_t place) const;
    [[nodiscard]] std::string roleOf(const std::string& path) const;
    [[nodiscard]] FileEdit editOfFile(const std::string& path) const;
    template <class Make>
    void add(const std::string& key, bool isOwn, Make make);

    const Edition& now_;
    const FilePairs& files_;
    std::vector<FileEdit>& edits_;
    std::map<std::string, std::size_t> known_;
    std::map<ShaderScope, std::vector<std::string>> changedCode_;

    // Of one call of of().
    Counterparts<Reviewed> pair_;
    std::vector<ChangeCard::Cause> causes_;
};

}  // namespace matc::tool
