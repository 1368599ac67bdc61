# What runs in a live gallery. The tests run it natively; tools/viewer/pack.ts makes the page's script of it.
add_library(matc_viewer STATIC fittings.cpp requests.cpp viewer.cpp)
matc_configure_target(matc_viewer)
target_link_libraries(matc_viewer PUBLIC matc_scene_commands)
matc_optimize(-Og matc_viewer)

if(EMSCRIPTEN)
  add_executable(matc_viewer_wasm web_main.cpp)
  matc_configure_target(matc_viewer_wasm)
  target_link_libraries(matc_viewer_wasm PRIVATE matc_viewer)
  set_target_properties(matc_viewer_wasm PROPERTIES
    OUTPUT_NAME viewer RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/viewer>)
  target_link_options(matc_viewer_wasm PRIVATE -Oz --no-entry -sENVIRONMENT=web -sMODULARIZE -sFILESYSTEM=0
    -sDYNAMIC_EXECUTION=0 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_ENABLE_GET_PROC_ADDRESS
    -sINCOMING_MODULE_JS_API=wasmBinary -sEXPORTED_FUNCTIONS=_malloc,_free -sEXPORTED_RUNTIME_METHODS=ccall,HEAPU8)
endif()
