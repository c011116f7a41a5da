# The MJCF export, tried in MuJoCo itself.
find_library(MUJOCO_LIBRARY mujoco)
find_path(MUJOCO_INCLUDE_DIR mujoco/mujoco.h)
if(NOT MUJOCO_LIBRARY OR NOT MUJOCO_INCLUDE_DIR)
  message(STATUS "Skipping the tests in MuJoCo: it is missing")
  return()
endif()

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_library(mujoco_twin STATIC twin.c)
target_include_directories(mujoco_twin SYSTEM PUBLIC ${MUJOCO_INCLUDE_DIR})
target_link_libraries(mujoco_twin PUBLIC bestiary_testing ${MUJOCO_LIBRARY})

add_executable(test_mjcf test_mjcf.c)
target_link_libraries(test_mjcf PRIVATE mujoco_twin)
add_test(NAME mujoco/mjcf COMMAND test_mjcf)

add_executable(mujoco_race race.c)
target_link_libraries(mujoco_race PRIVATE mujoco_twin)
add_dependencies(benchmarks mujoco_race)
