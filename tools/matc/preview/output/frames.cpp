#include "preview/output/frames.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.h"
#include "common/exit_code.h"
#include "material/values.h"
#include "preview/output/selection.h"

namespace matc::tool {

void refuseUniform(std::string_view option, std::string_view name, const UniformTypes& uniforms) {
    std::set<std::string> names;
    for (const auto& [known, type] : uniforms) names.insert(known);
    throw ToolError(fmt::format("{}: no shader uses a uniform {}{}", option, quote(name),
                                suggestion(name, names, "uniforms")));
}

Sweep parseSweep(std::string_view text) {
    const auto refusal = [text](std::string_view reason) {
        return ToolError(fmt::format("--sweep: {} {}", quote(text), reason));
    };
    const std::size_t equals = text.find('=');
    Sweep sweep{std::string(trim(text.substr(0, equals)))};
    if (equals == std::string_view::npos || !parseElementName(sweep.key) ||
        text.find("..") == std::string_view::npos || text.find("...") != std::string_view::npos) {
        throw refusal("is not NAME=FROM..TO, such as u_amount=0..1");
    }
    for (std::size_t begin = equals + 1; begin <= text.size();) {
        const std::size_t end = std::min(text.find("..", begin), text.size());
        const std::string_view stop = trim(text.substr(begin, end - begin));
        auto numbers = stop.starts_with('#') ? parseColor(stop) : parseNumbers(stop);
        if (!numbers || numbers->empty())
            throw refusal("has " + quote(stop) + ", which is neither numbers nor a colour");
        sweep.stops.push_back(*std::move(numbers));
        if (sweep.stops.back().size() != sweep.stops.front().size())
            throw refusal("has values of different sizes");
        begin = end + 2;
    }
    return sweep;
}

void Frames::fitSweep(const UniformTypes& uniforms) {
    if (!sweep_) return;
    const auto [name, index] = splitElementName(sweep_->key);
    const auto known = uniforms.find(name);
    if (known == uniforms.end()) refuseUniform("--sweep", name, uniforms);
    const UniformType& type = known->second;
    isWhole_ = type.base != BaseType::Float;
    for (std::vector<double>& stop : sweep_->stops) {
        // As in a file, a colour without alpha is opaque.
        const bool mayBeColor = stop.size() == 3 && type.components() == 4;
        const Value value{mayBeColor ? Value::Kind::Color : Value::Kind::Numbers, stop};
        auto fitted = convertUniform({std::string(name), index, value}, type);
        if (!fitted) throw ToolError("--sweep: " + fitted.diagnostics().front().message);
        stop = std::move(fitted).value();
    }
}

SweptValue Frames::valueAt(const Sweep& sweep, int frame) const {
    // One that ends where it began would show that value twice in a loop.
    const int steps = options_.frames - (sweep.stops.front() == sweep.stops.back() ? 0 : 1);
    const std::size_t legs = sweep.stops.size() - 1;
    const double along = static_cast<double>(legs) * frame / std::max(steps, 1);
    const std::size_t leg = std::min(static_cast<std::size_t>(along), legs - 1);
    SweptValue value{sweep.key, sweep.stops[leg]};
    for (std::size_t at = 0; at < value.numbers.size(); ++at) {
        double& number = value.numbers[at];
        number = std::lerp(number, sweep.stops[leg + 1][at], along - static_cast<double>(leg));
        if (isWhole_) number = std::round(number);
    }
    return value;
}

View Frames::viewOf(View first, int frame, bool turns) const {
    if (sweep_) {
        first.swept = valueAt(*sweep_, frame);
    } else {
        first.seconds += frame / options_.framesPerSecond;
    }
    if (turns) first.orbit.yaw += 360.0F * frame / options_.frames;
    return first;
}

}  // namespace matc::tool
