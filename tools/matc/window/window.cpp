#include "window/window.h"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <utility>

#include "common/exit_code.h"
#include "common/inputs.h"
#include "common/process.h"
#include "window/session.h"
#include "window/ui/desktop.h"
#include "window/ui/interface.h"

namespace matc::tool {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr glm::ivec2 kWindowPictureSize{700, 740};
constexpr glm::ivec2 kPanelsSize{660, 78};
constexpr Seconds kDiskInterval{0.05};
constexpr Seconds kFrameInterval{1.0 / 60};
constexpr Seconds kBackgroundFrameInterval{1.0 / 20};
/// ImGui takes a frame or two to lay out what an input has changed.
constexpr int kFramesToSettle = 3;

// An exit handler can reach nothing else.
const Session* endangeredSession = nullptr;

/// Rescues unsaved changes however the window ends: by a signal, by an exception, or by the exit()
/// that Xlib calls when the display goes away. While the driver has the thread, the session's
/// watchdog does it.
class RescueGuard {
public:
    explicit RescueGuard(const Session& session) {
        endangeredSession = &session;
        std::atexit(rescue);
        catchInterrupts();
    }
    ~RescueGuard() { rescue(); }
    RescueGuard(const RescueGuard&) = delete;
    RescueGuard& operator=(const RescueGuard&) = delete;

private:
    static void rescue() {
        if (const Session* session = std::exchange(endangeredSession, nullptr)) session->rescue();
    }
};

/// Draws only after input, a change on disk or a tick of an animation, and otherwise sleeps.
void runLoop(Desktop& desktop, Session& session) {
    Interface screen(session);
    int framesDue = kFramesToSettle;
    Clock::time_point lastFrame = Clock::now();
    Clock::time_point lastPoll = lastFrame;
    bool animating = false;
    while (!session.isClosed() && !wasInterrupted()) {
        const Seconds interval = desktop.isFocused() ? kFrameInterval : kBackgroundFrameInterval;
        Seconds rest = kDiskInterval - (Clock::now() - lastPoll);
        if (animating || framesDue > 0)
            rest = std::min<Seconds>(rest, interval - (Clock::now() - lastFrame));
        bool changed = desktop.wait(rest.count());
        if (desktop.takeCloseRequest()) session.close();
        for (const std::string& path : desktop.takeDroppedFiles())
            session.attempt([&] { session.accept(path); });

        const Clock::time_point now = Clock::now();
        if (now - lastPoll >= kDiskInterval) {
            lastPoll = now;
            changed = session.refresh() || changed;
            changed = screen.finishThumbnails() || changed;
        }
        if (changed) framesDue = kFramesToSettle;
        if (!desktop.isVisible()) framesDue = 0;
        const bool frameIsDue = (animating || framesDue > 0) && now - lastFrame >= interval;
        if (frameIsDue || (changed && framesDue > 0)) {
            if (animating) session.advance(Seconds(now - lastFrame).count());
            lastFrame = now;
            desktop.beginFrame();
            const bool acted = screen.draw();
            // Some systems hold a frame back for as long as the window is covered.
            session.watchdog().wait([&] { desktop.endFrame(); });
            // After the frame, so that the checker never delays a picture.
            const bool checked = !screen.isMidGesture() && session.settle();
            framesDue = acted || checked ? kFramesToSettle : std::max(framesDue - 1, 0);
        }
        desktop.setTitle(session.title());
        animating = session.playing && session.exhibit().isAnimated() && desktop.isVisible() &&
                    !screen.isScrubbing();
        if (!animating && framesDue == 0) lastFrame = Clock::now();
    }
}

}  // namespace

int runWindow(const PreviewOptions& options) {
    // A wrong path is told before any window opens.
    logInferences(*openInput(Projects(options.project), options.input).project);
    Desktop desktop(options.size.value_or(kWindowPictureSize) + kPanelsSize, options.api);
    Session session(options, {.loadGl = Desktop::loadGl});
    const RescueGuard guard(session);
    runLoop(desktop, session);
    return kExitOk;
}

}  // namespace matc::tool
