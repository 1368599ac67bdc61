# The include paths that the build really gives, held against docs/architecture.md.
function(matc_never_sees name pattern)
  list(TRANSFORM ARGN REPLACE ".+" "$<TARGET_PROPERTY:\\0,INCLUDE_DIRECTORIES>" OUTPUT_VARIABLE paths)
  add_test(NAME layers_${name} COMMAND ${CMAKE_COMMAND} -E echo ${paths} COMMAND_EXPAND_LISTS)
  set_tests_properties(layers_${name} PROPERTIES
    PASS_REGULAR_EXPRESSION "/libmaterial/include" FAIL_REGULAR_EXPRESSION ${pattern})
endfunction()
matc_never_sees(program "/lib(material|render)/[a-z]+/src" matc matc_text_commands matc_scene_commands)
matc_never_sees(text_commands "/librender/" matc_text_commands)
matc_never_sees(render "/(check|project|content|scenes|text)/internal" matc_render)
matc_never_sees(content "/(check|project|render|scenes|yaml)/internal" matc_content)
matc_never_sees(text "/(check|project|content|scenes|yaml)/internal" matc_text)
matc_never_sees(scenes "/(check|project|render)/internal" matc_scenes)

# The check layer, guarded as if it were a layer below itself.
add_test(NAME layers_guard
  COMMAND ${CMAKE_COMMAND} -DLAYER=${PROJECT_SOURCE_DIR}/libmaterial/check -DFORBIDDEN=matc/material/check.h
          -P ${PROJECT_SOURCE_DIR}/tools/cmake/includes.cmake)
set_tests_properties(layers_guard PROPERTIES PASS_REGULAR_EXPRESSION "reaches[ \n]+past")
