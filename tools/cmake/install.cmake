# The installed libraries, their CMake package, and the Debian packages.
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/matc)

# Each part has its own export file, so that a project loads only those whose dependencies it has.
# A dependency that was built from its source is installed too; PART_packages names the others.
function(matc_install_part part)
  set(packages "")
  foreach(name IN LISTS ARGN)
    set_target_properties(matc_${name} PROPERTIES EXPORT_NAME ${name} EXCLUDE_FROM_ALL OFF)
    install(TARGETS matc_${name} EXPORT matc-${part} ARCHIVE COMPONENT libraries)
    get_property(package TARGET matc_${name} PROPERTY MATC_PACKAGE)
    list(APPEND packages ${package})
  endforeach()
  install(EXPORT matc-${part} NAMESPACE matc:: DESTINATION ${package_folder} COMPONENT libraries)
  set(${part}_packages ${packages} PARENT_SCOPE)
endfunction()

matc_install_part(material base material dep_glm dep_fmt)
install(DIRECTORY libmaterial/include/ TYPE INCLUDE COMPONENT libraries)
if(TARGET matc_shader)
  if(TARGET matc_dep_webp)
    set(webp dep_webp)
  endif()
  matc_install_part(shared image shader ${webp})
endif()
if(MATC_BUILD_CHECK)
  matc_install_part(check check dep_glslang)
endif()
if(MATC_BUILD_RENDER)
  matc_install_part(render render glad dep_highway dep_pugixml)
  install(DIRECTORY librender/include/ TYPE INCLUDE COMPONENT libraries)
endif()
if(MATC_BUILD_CONTENT)
  matc_install_part(content content dep_tinygltf dep_tinyobjloader)
endif()
configure_file(tools/cmake/matc-config.cmake.in matc-config.cmake @ONLY)
write_basic_package_version_file(matc-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/matc-config.cmake ${PROJECT_BINARY_DIR}/matc-config-version.cmake
        DESTINATION ${package_folder} COMPONENT libraries)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/libmatc-dev RENAME copyright COMPONENT libraries)

if(MATC_BUILD_TOOLS)
  install(TARGETS matc RUNTIME COMPONENT program)
  install(FILES LICENSE TYPE DOC RENAME copyright COMPONENT program)
  # The program embeds DejaVu Sans, whose notice is inside the font, and here as text where it is at hand.
  find_file(MATC_FONT_NOTICE NAMES LICENSE copyright
            PATHS ${MATC_SOURCES}/dejavu /usr/share/doc/fonts-dejavu-core NO_DEFAULT_PATH)
  if(MATC_FONT_NOTICE)
    install(FILES ${MATC_FONT_NOTICE} TYPE DOC RENAME copyright-dejavu COMPONENT program)
  endif()
  install(FILES README.md TYPE DOC COMPONENT program)
  install(DIRECTORY docs TYPE DOC COMPONENT program)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The matc project")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEB_COMPONENT_INSTALL ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME matc)
  set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION graphics)
  set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
  # The driver is loaded at run time, where dpkg-shlibdeps cannot see it.
  set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS "libegl-mesa0 | libegl-vendor, libgl1, libgl1-mesa-dri")
  set(CPACK_DEBIAN_LIBRARIES_PACKAGE_NAME libmatc-dev)
  set(CPACK_DEBIAN_LIBRARIES_PACKAGE_SECTION libdevel)
  # glslang's CMake package cannot be loaded without its programs.
  set(CPACK_DEBIAN_LIBRARIES_PACKAGE_DEPENDS
      "glslang-dev, glslang-tools, libfmt-dev, libglm-dev, libhwy-dev, libpugixml-dev, libwebp-dev, spirv-tools")
  set(CPACK_DEBIAN_LIBRARIES_PACKAGE_RECOMMENDS "libtinygltf-dev, libtinyobjloader-dev")  # For matc::content.
  include(CPack)
endif()
