# What every target is built with under Emscripten. There are no threads: a page that opens from disk cannot share
# memory with a worker.
add_compile_options(-fwasm-exceptions)
# The stack is that of a Linux process, which the limits on nesting are chosen for.
add_link_options(-fwasm-exceptions -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=8MB -sINITIAL_HEAP=16MB)
# tools/release uses a Binaryen that is known to work, though not the one that Emscripten expects.
add_link_options(-Wno-version-check)

# Everything is linked into one module, where position-independent code is only larger and slower.
foreach(language IN ITEMS C CXX)
  set(CMAKE_${language}_COMPILE_OPTIONS_PIC "")
  set(CMAKE_${language}_COMPILE_OPTIONS_PIE "")
endforeach()
