# A project outside the checkout. With FROM_GIT it fetches matc; otherwise it finds an installed one.
cmake_minimum_required(VERSION 3.22)
project(outside CXX)

if(FROM_GIT)
  include(FetchContent)
  FetchContent_Declare(matc GIT_REPOSITORY ${FROM_GIT} GIT_TAG ${GIT_TAG})
  FetchContent_MakeAvailable(matc)
else()
  find_package(matc 0.1 REQUIRED COMPONENTS ${PARTS})
endif()

foreach(part IN LISTS PARTS)
  add_executable(uses_${part} uses_${part}.cpp)
  target_link_libraries(uses_${part} PRIVATE matc::${part})
endforeach()
