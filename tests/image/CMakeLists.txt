find_package(PNG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(MATC_STB REQUIRED IMPORTED_TARGET stb)

matc_test(image_test GL LINK matc_gl_support PNG::PNG PkgConfig::MATC_STB)
