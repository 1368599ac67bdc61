# Links `matc` as the npm package's matc.cjs and matc.wasm. src/worker.js loads them.
set(system_calls ${CMAKE_CURRENT_LIST_DIR}/system_calls.js)
target_sources(matc PRIVATE ${CMAKE_CURRENT_LIST_DIR}/libc.c)
set_target_properties(matc PROPERTIES SUFFIX .cjs LINK_DEPENDS ${system_calls})
target_link_options(matc PRIVATE -sENVIRONMENT=node -sMODULARIZE -sFILESYSTEM=0 --js-library=${system_calls})
