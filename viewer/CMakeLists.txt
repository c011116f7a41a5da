# bestiary-view is a program of its own, so that a compute node needs no graphics library.
option(BESTIARY_VIEWER "Build the viewer, if its libraries are there" ON)
if(NOT BESTIARY_VIEWER)
  message(STATUS "Leaving out the viewer: BESTIARY_VIEWER is OFF")
  return()
endif()

find_package(PkgConfig REQUIRED)
set(missing "")
foreach(library sdl2 epoxy cglm cairo)
  pkg_check_modules(VIEWER_${library} QUIET IMPORTED_TARGET GLOBAL ${library})
  if(NOT VIEWER_${library}_FOUND)
    list(APPEND missing ${library})
  endif()
endforeach()
if(missing)
  list(JOIN missing ", " missing)
  message(STATUS "Leaving out the viewer: missing ${missing}")
  return()
endif()

bestiary_module(viewer FOLDER ${CMAKE_CURRENT_SOURCE_DIR}
                USES base genome creature archive experiment display cli
                OWNS SDL epoxy cglm cairo
                LINKS PkgConfig::VIEWER_sdl2 PkgConfig::VIEWER_epoxy PkgConfig::VIEWER_cglm
                      PkgConfig::VIEWER_cairo)
target_include_directories(bestiary_viewer PUBLIC ${PROJECT_SOURCE_DIR})

# Each shaders/NAME.glsl becomes the string SHADER_NAME.
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.glsl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
set(strings "#include \"viewer/render/shaders.h\"\n")
foreach(shader IN LISTS shaders)
  get_filename_component(name ${shader} NAME_WE)
  string(TOUPPER ${name} name)
  file(READ ${shader} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND strings "const char SHADER_${name}[] = {${bytes}0};\n")
endforeach()
file(GENERATE OUTPUT shaders.c CONTENT "${strings}")
target_sources(bestiary_viewer PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/shaders.c)

add_executable(bestiary-view main.c)
target_link_libraries(bestiary-view PRIVATE bestiary_viewer)
