#pragma once

#include <map>
#include <memory>
#include <string>

#include "render/workloads.h"

namespace matc::bench {

/// One contestant, with an OpenGL context of its own. A process makes one at a time.
class Painter {
public:
    Painter() = default;
    virtual ~Painter() = default;
    Painter(const Painter&) = delete;
    Painter& operator=(const Painter&) = delete;

    /// Clears to black, does what the workload does, and hands all of the frame to OpenGL.
    virtual void paint(int frame) = 0;
    [[nodiscard]] virtual Image picture() = 0;
    /// Figures of the last frame, other than its time.
    [[nodiscard]] virtual std::map<std::string, double> counters() { return {}; }
};

using PainterPtr = std::unique_ptr<Painter>;

// Each keeps a reference to the crowd.
PainterPtr paintScene(const Crowd& crowd);
PainterPtr paintSceneWithMaterial(const Crowd& crowd);
PainterPtr paintBatchCalls(const Crowd& crowd);
PainterPtr paintBatchSpan(const Crowd& crowd);
PainterPtr paintSceneCubes(const Crowd& crowd);
PainterPtr paintModelCharacters(const Crowd& crowd);
PainterPtr paintLabels(const Crowd& crowd);

PainterPtr paintSdlCopies(const Crowd& crowd);
PainterPtr paintSdlRuns(const Crowd& crowd);
PainterPtr paintSfmlVertices(const Crowd& crowd);
PainterPtr paintSfmlTexts(const Crowd& crowd);
PainterPtr paintStaticBuffer(const Crowd& crowd);
PainterPtr paintGlCubes(const Crowd& unused);
PainterPtr paintGlCharacters(const Crowd& unused);

/// The bytes of all the buffer objects of the current context.
[[nodiscard]] double glBufferBytes();
void finishGl();

}  // namespace matc::bench
