#include "port/port.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/paths.h"
#include "base/text.h"
#include "common/console.h"
#include "common/diagnostic_printer.h"
#include "common/exit_code.h"
#include "common/log.h"
#include "material/dialects.h"
#include "port/jobs.h"

namespace matc::tool {
namespace {

/// Prints what came of each job.
class PortReport {
public:
    /// `whyNoPictures` is empty if they were compared.
    PortReport(Dialect engine, std::string whyNoPictures)
        : engine_(infoOf(engine).engine), whyNoPictures_(std::move(whyNoPictures)) {}

    void add(const PortJob& job) {
        if (job.isForEngineAlready) {
            return logInfo(fmt::format("skipped {}: it is written for {} already",
                                       displayPath(job.source), engine_));
        }
        const bool isGood = job.isValid() && job.doubts.empty() &&
                            (job.samePictures > 0 || !whyNoPictures_.empty());
        ++jobs_;
        good_ += isGood ? 1 : 0;
        if (isGood && !isLogged(LogLevel::Info)) return printProblems(job.warnings);

        const std::string outcome =
            styled(outcomeOf(job), isGood ? Style::Green : Style::Red, color_);
        std::string text =
            fmt::format("{}: {}\n", styled(printable(titleOf(job)), Style::Bold, color_), outcome);
        for (const std::string& doubt : job.doubts) text += fmt::format("  {}\n", printable(doubt));
        write(Stream::Out, job.ported ? text + detailsOf(job) : text);
        printProblems(job.errors);
        printProblems(job.warnings);
        if (job.errors.empty() && job.warnings.empty()) write(Stream::Out, "\n");
    }

    /// Returns the exit code.
    [[nodiscard]] int finish(const std::string& folder) const {
        std::string text = fmt::format("Ported {} of {} to {}", good_, jobs_, engine_);
        if (good_ > 0) {
            text += fmt::format(", in {}: valid{}", printable(displayPath(folder)),
                                whyNoPictures_.empty() ? ", and with the same picture" : "");
        }
        if (isLogged(LogLevel::Info)) write(Stream::Out, text + ".\n");
        if (!whyNoPictures_.empty()) logWarning("pictures were not compared: " + whyNoPictures_);
        return good_ == jobs_ ? kExitOk : kExitInputError;
    }

private:
    void printProblems(const Diagnostics& problems) const {
        for (const Diagnostic& problem : problems)
            write(Stream::Out, renderDiagnostic(problem, color_));
    }

    static std::string titleOf(const PortJob& job) {
        if (!job.program) return displayPath(job.source);
        const Settings& pass = job.program->pass().settings;
        const std::string& vertex = pass.vertexShader->text;
        const std::string& fragment = pass.fragmentShader->text;
        if (isStockPath(vertex) || isStockPath(fragment)) return displayPath(job.source);
        return fmt::format("{} with {}", displayPath(fragment), fileNameOf(vertex));
    }

    [[nodiscard]] std::string outcomeOf(const PortJob& job) const {
        if (!job.ported) return "not ported";
        if (!job.errors.empty()) return fmt::format("written, but not valid for {}", engine_);
        if (!whyNoPictures_.empty()) return "valid; pictures not compared";
        if (!job.doubts.empty() || job.samePictures == 0)
            return "valid, but not shown to have the same picture";
        return job.samePictures == 1
                   ? "valid, and the same picture"
                   : fmt::format("valid, and the same picture in {} techniques", job.samePictures);
    }

    static std::string detailsOf(const PortJob& job) {
        std::vector<std::string> lines;
        const auto add = [&](const std::string& line) {
            if (std::ranges::count(lines, line) == 0) lines.push_back(line);
        };
        if (!job.ported->path.empty()) add("wrote " + displayPath(job.ported->path));
        for (const PortedPass& pass : job.ported->passes) {
            for (const PortedShader* shader : {&pass.vertex, &pass.fragment}) {
                if (!shader->path.empty() && !shader->isBuiltIn)
                    add("wrote " + displayPath(shader->path));
            }
        }
        for (const PortedPass& pass : job.ported->passes) {
            for (const auto& [former, now] : pass.renamedUniforms) {
                if (job.game.isNew || former.starts_with("CC_") || former == now) continue;
                const bool isSecond = pass.renamedUniforms.lower_bound(former)->second != now;
                add(fmt::format("the uniform {} is now {}{}", quote(former), quote(now),
                                isSecond ? " in the fragment shader, and must be set too" : ""));
            }
        }
        if (job.program && job.program->isGuess())
            add("its partner is a guess: " + job.program->pairingReason);
        for (const PortNote& note : job.ported->notes) {
            add(fmt::format(
                "note: {}: {}",
                note.span.end > 0 ? describePlace(note.span) : displayPath(note.span.file->name()),
                note.text));
        }
        std::string text;
        for (const std::string& line : lines) text += fmt::format("  {}\n", printable(line));

        const std::string code = gameLinesOf(*job.ported, job.game);
        if (code.empty()) return text;
        const bool hasCall = !job.game.codeFile.empty() && !isGlsl(job.game.codeFile);
        return text +
               fmt::format("  In the game's code{}:\n{}",
                           hasCall ? ", in place of " + describePlace(job.program->call->call) : "",
                           code);
    }

    std::string_view engine_;
    std::string whyNoPictures_;
    bool color_ = usesColor(Stream::Out);
    std::size_t jobs_ = 0;
    std::size_t good_ = 0;
};

}  // namespace

int runPortWith(const PortOptions& options, PictureStep pictures) {
    const std::string folder = absolutePath(options.output);
    if (diskFiles()->revision(folder))
        throw ToolError(fmt::format("-o: '{}' is a file, not a folder", options.output));
    OutputGuard guard;
    const Projects projects(options.project, guard.files());
    std::vector<PortJob> jobs = findPortJobs(options, projects, guard);
    if (jobs.empty()) throw ToolError("found no .material file or shader to port");

    Porter porter(portPlaceIn(folder, *options.engine));
    for (PortJob& job : jobs) convert(job, porter, *options.engine);

    std::string whyNoPictures;
    if (!porter.files().empty()) {
        const ProjectPtr result = savePort(options, jobs, porter, guard);
        const Checker checker(result->assets, result->checkOptions);
        for (PortJob& job : jobs) {
            if (job.ported) checkResult(job, result, checker);
        }
        whyNoPictures = pictures != nullptr
                            ? pictures(jobs, result)
                            : "under Node, matc has no OpenGL; the native program compares them";
    }
    PortReport report(*options.engine, whyNoPictures);
    for (const PortJob& job : jobs) report.add(job);
    const int exitCode = report.finish(folder);
    // A program that can draw was expected to.
    return pictures != nullptr && !whyNoPictures.empty() ? kExitInputError : exitCode;
}

int runPortWithoutOpenGl(const PortOptions& options) { return runPortWith(options, nullptr); }

}  // namespace matc::tool
