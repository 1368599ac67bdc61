#include <array>

#include "project/inference.h"
#include "source/paths.h"
#include "source/reading.h"
#include "source/text.h"

namespace matc::tool {
namespace {

/// In the engine's checkout, in a C++ game made from its template, and in a Lua or JavaScript one.
constexpr std::array kCocosHeaders{"cocos/cocos2d.h", "cocos2d/cocos/cocos2d.h",
                                   "frameworks/cocos2d-x/cocos/cocos2d.h"};
constexpr std::array kAxmolMarks{"core/axmolver.h.in", "core/axmol.h", "axmol/axmol.h",
                                 "axmol/core/axmol.h", ".axproj",      ".axproj.json"};

/// From `#define COCOS2D_VERSION 0x00031702`.
std::optional<Dialect> cocosVersionIn(const FileSystem& files, const std::string& header) {
    constexpr std::string_view kDefinition = "#define COCOS2D_VERSION";
    if (!files.revision(header)) return std::nullopt;
    const auto text = files.read(header, kMaxTextBytes);
    const std::size_t at = text ? text->find(kDefinition) : std::string::npos;
    if (at == std::string::npos) return std::nullopt;
    const auto version = trim(std::string_view(text.value()).substr(at + kDefinition.size()));
    if (version.starts_with("0x0003")) return Dialect::Cocos3;
    if (version.starts_with("0x0004")) return Dialect::Cocos4;
    return std::nullopt;
}

std::optional<InferredTarget> targetMarkedIn(const FileSystem& files, const std::string& folder) {
    for (const char* name : kAxmolMarks) {
        std::string mark = joinPath(folder, name);
        if (files.revision(mark)) return InferredTarget{Dialect::Axmol, std::move(mark)};
    }
    for (const char* name : kCocosHeaders) {
        std::string header = joinPath(folder, name);
        if (const auto version = cocosVersionIn(files, header)) {
            return InferredTarget{*version, std::move(header)};
        }
    }
    for (const char* name : {"game.config", "gameplay/src/gameplay.h"}) {
        std::string mark = joinPath(folder, name);
        if (files.revision(mark)) return InferredTarget{Dialect::GamePlay, std::move(mark)};
    }
    return std::nullopt;
}

}  // namespace

std::optional<InferredTarget> inferTarget(const FileSystem& files, const std::string& root) {
    for (const std::string& folder : ancestorsOf(root)) {
        if (auto target = targetMarkedIn(files, folder)) return target;
    }
    const std::vector<std::string> shaders = shaderRootsBeside(files, root);
    if (!shaders.empty()) return InferredTarget{Dialect::Axmol, shaders.front()};
    return std::nullopt;
}

}  // namespace matc::tool
