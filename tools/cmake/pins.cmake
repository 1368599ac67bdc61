# The source of each dependency, for when it is not installed. The first word is its folder in MATC_SOURCES.

function(matc_pin name repository commit)
  set(matc_url_${name} https://github.com/${repository}/archive/${commit}.tar.gz PARENT_SCOPE)
endfunction()

matc_pin(cgif dloebl/cgif b4fd26662122eefd53ed12e7ff9b89990455bbbe)                            # 0.5.3
matc_pin(CLI11 CLIUtils/CLI11 cbd58a3696887b34c70949aef21a71735a0c2ad5)                        # 2.7.2
matc_pin(fast_float fastfloat/fast_float 77cc847c842c49e7e3477c1e95da2b6540166d66)             # 8.0.0
matc_pin(fmt fmtlib/fmt 123913715afeb8a437e6388b4473fcc4753e1c9a)                              # 11.1.4
matc_pin(freetype freetype/freetype 42608f77f20749dd6ddc9e0536788eaad70ea4b5)                  # 2.13.3
matc_pin(glfw glfw/glfw 7b6aead9fb88b3623e3b3725ebb42670cbe4c579)                              # 3.4
matc_pin(glm g-truc/glm 8d1fd52e5ab5590e2c81768ace50c72bae28f2ed)                              # 1.0.3
matc_pin(glslang KhronosGroup/glslang 7200bc12a8979d13b22cd52de80ffb7d41939615)                # SDK 1.4.309.0
matc_pin(googletest google/googletest 52eb8108c5bdec04579160ae17225d66034bd723)                # 1.17.0
matc_pin(harfbuzz harfbuzz/harfbuzz afcae83a064843d71d47624bc162e121cc56c08b)                  # 6.0.0
matc_pin(highway google/highway 457c891775a7397bdb0376bb1031e6e027af1c48)                      # 1.2.0
matc_pin(imgui ocornut/imgui 8936b58fe26e8c3da834b8f60b06511d537b4c63)                         # 1.92.8
matc_pin(json nlohmann/json 9cca280a4d0ccf0c08f47a99aa71d1b0e52f8d03)                          # 3.11.3
matc_pin(pugixml zeux/pugixml db78afc2b7d8f043b4bc6b185635d949ea2ed2a8)                        # 1.14
matc_pin(spdlog gabime/spdlog 48bcf39a661a13be22666ac64db8a7f886f2637e)                        # 1.15.2
matc_pin(stb nothings/stb 31c1ad37456438565541f4919958214b6e762fb4)                            # April 2026
matc_pin(tinygltf syoyo/tinygltf fda7422022ff058b1b7b501d373a97b1cc377bfd)                     # 2.9.3
matc_pin(tinyobjloader tinyobjloader/tinyobjloader 2945a967c5303b2c8c14174117c45f3302591150)   # 2.0.0rc13
matc_pin(utfcpp nemtrif/utfcpp 6be08bbea14ffa0a5c594257fb6285a054395cd7)                       # 4.0.5
matc_pin(webp webmproject/libwebp 4fa21912338357f89e4fd51cf2368325b59e9bd9)                    # 1.6.0
matc_pin(yaml-cpp jbeder/yaml-cpp 56e3bb550c91fd7005566f19c079cb7a503223cf)                    # 0.9.0

set(matc_url_dejavu
    https://github.com/dejavu-fonts/dejavu-fonts/releases/download/version_2_37/dejavu-fonts-ttf-2.37.tar.bz2)
set(matc_sha256_dejavu fa9ca4d13871dd122f61258a80d01751d603b4d3ee14095d65453b4e846e17d7)
