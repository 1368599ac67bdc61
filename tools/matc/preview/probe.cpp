#include "preview/probe.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/paths.h"
#include "base/text.h"
#include "common/exit_code.h"
#include "material/keys.h"
#include "render/lens.h"

namespace matc::tool {
namespace {

glm::u8vec3 colorInTarget(Renderer& renderer, const RenderTarget& target, glm::ivec2 at) {
    const Pixels pixels = renderer.readPixels(target);
    const std::size_t first = 4 * (static_cast<std::size_t>(at.y) * pixels.width + at.x);
    return {pixels.rgba[first], pixels.rgba[first + 1], pixels.rgba[first + 2]};
}

/// Draws the frame again and again, each time so that one pixel holds a 24-bit answer. Depth,
/// stencil and discards do what they always do, so the answers are those of the real frame.
class PixelProbe {
public:
    struct Draw {
        std::uint32_t node;
        std::size_t pass;
        RenderState state;
        const ProgramSource* source;
    };

    PixelProbe(const Subject& subject, glm::ivec2 size, View view, glm::ivec2 at)
        : subject_(subject),
          target_(valueOrThrow(subject.renderer.makeTarget({.width = size.x, .height = size.y}))),
          view_(std::move(view)),
          at_(at) {
        view_.backdrop = Backdrop::Black;
    }

    /// The last of the frame's first `end` draws to write the pixel.
    std::optional<std::size_t> lastWriter(std::size_t end) {
        const std::uint32_t found = ask(end, [](std::size_t index, const RenderState& own) {
            const std::size_t number = index + 1;
            return Coat{
                {ShaderView::Kind::Constant},
                glm::vec4(number >> 16 & 255, number >> 8 & 255, number & 255, 255) / 255.0F,
                replacingState(own)};
        });
        if (found == 0 || found > std::min(end, draws_.size())) return std::nullopt;
        return found - 1;
    }

    /// The colour of a draw, or one of its varyings.
    glm::vec4 valueOf(std::size_t writer, const std::string& varying) {
        glm::vec4 value{0};
        for (int part = 0; part < 4; ++part) {
            const std::uint32_t bits =
                ask(writer + 1, [&](std::size_t index, const RenderState& own) {
                    if (index < writer)
                        return Coat{.state = {.colorMask = ColorMask{false, false, false, false}}};
                    return Coat{{ShaderView::Kind::Bits, varying},
                                glm::vec4(static_cast<float>(part)),
                                replacingState(own)};
                });
            value[part] = std::bit_cast<float>(bits << 8);
        }
        return value;
    }

    [[nodiscard]] Draw draw(std::size_t index) const { return draws_.at(index); }

private:
    template <class CoatOf>
    std::uint32_t ask(std::size_t end, CoatOf coatOf) {
        draws_.clear();
        const auto coatsOf = [&](const DrawnPass& pass) {
            const std::size_t index = draws_.size();
            draws_.push_back({pass.node, pass.pass, pass.state, &pass.source});
            return index < end ? std::vector<Coat>{coatOf(index, pass.state)} : std::vector<Coat>();
        };
        const Lens lens{.coatsOf = coatsOf,
                        .background = glm::vec4(0, 0, 0, 1),
                        .target = target_,
                        .region = PixelRect{at_.x, target_.height() - 1 - at_.y, 1, 1}};
        const LensScope looking(subject_.renderer, &lens);
        subject_.draw(target_, view_);
        const glm::uvec3 bytes(colorInTarget(subject_.renderer, target_, at_));
        return bytes.r << 16 | bytes.g << 8 | bytes.b;
    }

    const Subject& subject_;
    RenderTarget target_;
    View view_;
    glm::ivec2 at_;
    std::vector<Draw> draws_;
};

bool hidesWhatIsUnder(const PixelWriter& writer) {
    const RenderState& state = writer.state;
    const ColorMask mask = *state.colorMask;
    const bool covers =
        state.blendDst == BlendFactor::OneMinusSrcAlpha && writer.output.a >= 1 &&
        (state.blendSrc == BlendFactor::One || state.blendSrc == BlendFactor::SrcAlpha);
    return mask.red && mask.green && mask.blue && (!*state.blend || covers);
}

std::string describeVector(const glm::vec4& value) {
    const auto number = [](float part) {
        return std::isnan(part) ? std::string("NaN") : fmt::format("{:.4g}", part + 0.0F);
    };
    return fmt::format("{}, {}, {}, {}", number(value.x), number(value.y), number(value.z),
                       number(value.w));
}

}  // namespace

bool PixelWriter::shows() const {
    const bool isClear = output.a < 0.02F && (state.blendSrc == BlendFactor::SrcAlpha ||
                                              std::max({output.r, output.g, output.b}) < 0.02F);
    return !*state.blend || !isClear;
}

PixelReport probePixel(const Subject& subject, const RenderTarget& canvas, View view,
                       glm::ivec2 at) {
    const glm::ivec2 size{canvas.width(), canvas.height()};
    if (std::min(at.x, at.y) < 0 || at.x >= size.x || at.y >= size.y) {
        throw ToolError(fmt::format("--pixel: {},{} is outside the picture, which is {}x{}", at.x,
                                    at.y, size.x, size.y));
    }
    subject.draw(canvas, view);
    PixelReport report{
        .at = at, .color = colorInTarget(subject.renderer, canvas, at), .varying = view.varying};
    PixelProbe probe(subject, size, std::move(view), at);
    std::optional<std::size_t> index = probe.lastWriter(std::string::npos);
    for (; index && report.writers.size() < kMostPixelWriters; index = probe.lastWriter(*index)) {
        const PixelProbe::Draw draw = probe.draw(*index);
        PixelWriter& writer = report.writers.emplace_back(PixelWriter{
            subject.originOf(draw.node, draw.pass), draw.state, probe.valueOf(*index, {})});
        if (!report.varying.empty() &&
            std::ranges::count(viewableVaryings(*draw.source), report.varying) > 0)
            writer.varying = probe.valueOf(*index, report.varying);
        if (hidesWhatIsUnder(writer)) break;
    }
    return report;
}

std::string describeColor(const PixelReport& report) {
    const glm::uvec3 color(report.color);
    return fmt::format("pixel {0},{1} is {2}, {3}, {4} (#{2:02x}{3:02x}{4:02x})", report.at.x,
                       report.at.y, color.r, color.g, color.b);
}

std::vector<std::string> describeValues(const PixelReport& report, const PixelWriter& writer) {
    const auto stateKey = [&](std::string_view key) {
        return findRenderStateKey(key)->show(writer.state).value_or("");
    };
    std::vector<std::string> lines{"output: " + describeVector(writer.output)};
    if (*writer.state.blend)
        lines.push_back(fmt::format("blend: {}, {}", stateKey("blendSrc"), stateKey("blendDst")));
    if (writer.state.colorMask != ColorMask{})
        lines.push_back("colorMask: " + stateKey("colorMask"));
    if (writer.varying) lines.push_back(report.varying + ": " + describeVector(*writer.varying));
    return lines;
}

std::string describePixel(const PixelReport& report) {
    std::string text = describeColor(report) + "\n";
    if (report.writers.empty()) text += "  no pass wrote it\n";
    for (const PixelWriter& writer : report.writers) {
        const Span& place = writer.origin.place;
        text += printable(fmt::format(
            "  {} {}{}", &writer == report.writers.data() ? "written by" : "over",
            writer.origin.description,
            place.file
                ? fmt::format(" ({}:{})", displayPath(place.file->name()), place.position().line)
                : ""));
        for (const std::string& line : describeValues(report, writer))
            text += "\n    " + printable(line);
        text += "\n";
    }
    return text;
}

}  // namespace matc::tool
