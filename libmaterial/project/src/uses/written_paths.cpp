#include "uses/written_paths.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "base/paths.h"
#include "base/text.h"
#include "project/game_code.h"

namespace matc {
namespace {

constexpr auto kRolesOfExtensions = std::to_array<std::pair<FileRole, std::string_view>>({
    {FileRole::Image,
     ".png .jpg .jpeg .tga .bmp .dds .pvr .ktx .pkm .astc .webp .tif .tiff .ccz .gif"},
    {FileRole::Opaque,
     ".wav .ogg .mp3 .m4a .aac .caf .au .flac .mid .mp4 .mov .avi .webm .ttf .ttc .otf .ico .icns "
     ".r16 .raw .a .lib .so .dll .dylib .exe .pdb .o .jar .class .apk .ipa .sdf .suo .db .pdf .psd "
     ".xcf .moc3 .opensdf .opendb .ipch"},
    {FileRole::Packed, ".zip .gz .7z .rar .pak .obb .luac .jsc"},
    {FileRole::Code, ".m .hh .hxx .java .mjs"},
    {FileRole::Shader, ".hlsl"},
    {FileRole::Settings,
     ".material .scene .terrain .animation .config .form .theme .particle .physics .audio .pu"},
    {FileRole::Script, ".yaml .yml .obj .mtl"},
    {FileRole::Artwork, ".fbx .dae .mb .ma .max .blend .c4d .tps .ccb .csd .ccs .csi"},
    {FileRole::Listing,
     ".md .rst .log .err .cmake .mk .gradle .pro .sln .vcxproj .filters .user .pbxproj .iml .rc "
     ".bat .sh .ps1 .storyboard .xib .appxmanifest .ccbresourcelog"},
});

}  // namespace

FileRole roleOf(std::string_view path) {
    static const auto kRoles = [] {
        std::map<std::string_view, FileRole> roles;
        for (const std::string_view glsl : kGlslExtensions) roles.emplace(glsl, FileRole::Shader);
        for (const auto& [role, extensions] : kRolesOfExtensions) {
            for (const std::string_view each : split(extensions, ' ')) roles.emplace(each, role);
        }
        for (const std::string& code : codeExtensions()) roles.emplace(code, FileRole::Code);
        return roles;
    }();
    const std::string name = toLower(fileNameOf(path));
    const auto liesIn = [&](std::string_view folder) {
        return path.find(folder) != std::string_view::npos;
    };
    if (liesIn(".xcodeproj/") || liesIn(".xcworkspace/") || name == "cmakelists.txt")
        return FileRole::Listing;
    if (name.ends_with("@alpha") || name.ends_with(".pvr.gz")) return FileRole::Image;
    const auto found = kRoles.find(extensionOf(name));
    if (found != kRoles.end()) return found->second;
    return name.starts_with("readme") ? FileRole::Listing : FileRole::Data;
}

bool hasUnknownBase(std::string_view path) {
    static const auto kFromOwnFolder =
        split(".plist .fnt .tmx .tsx .tx .atlas .gltf .glb .c3t .c3b", ' ');
    return roleOf(path) == FileRole::Data &&
           std::ranges::count(kFromOwnFolder, extensionOf(path)) == 0;
}

void blankComments(std::string& text, FileRole role) {
    const auto blank = [&](std::string_view open, std::string_view close) {
        for (auto at = text.find(open); at != std::string::npos; at = text.find(open, at + 1)) {
            if (at > 0 && static_cast<unsigned char>(text[at - 1]) > ' ') continue;
            const std::size_t end = close.empty()
                                        ? std::min(text.find_first_of("\r\n", at), text.size())
                                        : text.find(close, at);
            if (end == std::string::npos) return;
            std::fill_n(&text[at], end - at, '\n');
        }
    };
    if (role == FileRole::Script) blank("#", "");
    if (role != FileRole::Settings && role != FileRole::Shader) return;
    blank("//", "");
    blank("/*", "*/");
}

std::vector<std::string_view> pathsEndingAt(std::string_view text, std::size_t end) {
    constexpr std::string_view kSoftStarts = " :='`[{(,;|";
    std::vector<std::string_view> paths;
    for (std::size_t start = end; end - start < kMaxNamedPathBytes; --start) {
        const bool startsText = start == 0 || text.substr(0, start) == kByteOrderMark;
        const char before = startsText ? '\n' : text[start - 1];
        const bool isFirst = static_cast<unsigned char>(before) < ' ' || before == '"' ||
                             before == '<' || before == '>';
        const bool endsEntity =
            text.substr(0, start).ends_with("&amp;") || text.substr(0, start).ends_with("&apos;");
        if ((isFirst || kSoftStarts.find(before) != std::string_view::npos) && start < end &&
            text[start] != ' ' && !endsEntity) {
            paths.push_back(text.substr(start, end - start));
        }
        if (isFirst) break;
    }
    return paths;
}

}  // namespace matc
