# unit/MODULE/test_X.c becomes the test unit/MODULE/X; other C files in that folder are shared by
# its tests. cli/X.sh becomes cli/X. bench/X.c becomes build/bench/X, and plugins/X.c and the example
# plugins become build/tests/plugins/X.so.
pkg_check_modules(CMOCKA IMPORTED_TARGET GLOBAL cmocka)
if(NOT CMOCKA_FOUND)
  message(STATUS "Leaving out the tests: cmocka is missing")
  return()
endif()

add_library(bestiary_testing INTERFACE)
target_link_libraries(bestiary_testing INTERFACE bestiary_cli PkgConfig::CMOCKA)
target_include_directories(bestiary_testing INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(bestiary_testing INTERFACE SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                      BUILD_DIR="${PROJECT_BINARY_DIR}")

file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true unit/*)
foreach(folder IN LISTS folders)
  get_filename_component(module ${folder} NAME)
  if(NOT TARGET bestiary_${module})
    continue()
  endif()
  file(GLOB tests CONFIGURE_DEPENDS ${folder}/test_*.c)
  file(GLOB shared CONFIGURE_DEPENDS ${folder}/*.c)
  list(FILTER shared EXCLUDE REGEX "/test_[^/]*$")
  set(libraries bestiary_${module} bestiary_testing)
  if(shared)
    add_library(${module}_fixtures STATIC ${shared})
    target_link_libraries(${module}_fixtures PUBLIC ${libraries})
    set(libraries ${module}_fixtures)
  endif()
  foreach(source IN LISTS tests)
    string(REGEX REPLACE ".*/test_(.*)\\.c$" "\\1" name ${source})
    add_executable(test_${module}_${name} ${source})
    target_link_libraries(test_${module}_${name} PRIVATE ${libraries})
    set_target_properties(test_${module}_${name} PROPERTIES
                          RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_test(NAME unit/${module}/${name} COMMAND test_${module}_${name})
    set_tests_properties(unit/${module}/${name} PROPERTIES TIMEOUT 600)
  endforeach()
endforeach()

file(GLOB scripts CONFIGURE_DEPENDS cli/*.sh)
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME cli/${name} COMMAND bash ${script})
  set_tests_properties(cli/${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600
                       ENVIRONMENT "BUILD_DIR=${PROJECT_BINARY_DIR};SANITIZED=${BESTIARY_SANITIZE}")
endforeach()

add_custom_target(benchmarks)
file(GLOB plugins CONFIGURE_DEPENDS plugins/*.c ${PROJECT_SOURCE_DIR}/examples/plugins/*.c)
foreach(source IN LISTS plugins)
  get_filename_component(name ${source} NAME_WE)
  add_library(plugin_${name} MODULE ${source})
  target_include_directories(plugin_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src/include)
  target_link_libraries(plugin_${name} PRIVATE m)
  add_dependencies(benchmarks plugin_${name})
  set_target_properties(plugin_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
                        LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/plugins)
endforeach()

file(GLOB benchmarks CONFIGURE_DEPENDS bench/*.c)
foreach(source IN LISTS benchmarks)
  get_filename_component(name ${source} NAME_WE)
  add_executable(bench_${name} ${source})
  target_link_libraries(bench_${name} PRIVATE bestiary_testing)
  add_dependencies(benchmarks bench_${name})
  set_target_properties(bench_${name} PROPERTIES OUTPUT_NAME ${name}
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
endforeach()

# fuzz/fuzz_X.c becomes build/tests/fuzz_X: a fuzzer under BESTIARY_FUZZ, and otherwise a program
# that replays the files that it is given.
file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/fuzz_*.c)
foreach(part mutate replay)
  add_library(fuzzing_${part} STATIC fuzz/${part}.c)
  target_link_libraries(fuzzing_${part} PUBLIC bestiary_testing)
endforeach()
foreach(source IN LISTS fuzzers)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE fuzzing_mutate
                        $<IF:$<BOOL:${BESTIARY_FUZZ}>,-fsanitize=fuzzer,fuzzing_replay>)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endforeach()

add_subdirectory(mujoco)
