# bestiary_check_includes(TARGET ALLOWED <folders and libraries> FILES <files>)
# Makes the build of TARGET fail when one of the files includes a layer that is not allowed.
function(bestiary_check_includes target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "ALLOWED;FILES")
  set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${target}.includes)
  set(script ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake)
  add_custom_command(
    OUTPUT ${stamp}
    COMMAND ${CMAKE_COMMAND} "-DALLOWED=${arg_ALLOWED}" "-DFILES=${arg_FILES}" -P ${script}
    COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
    DEPENDS ${arg_FILES} ${script}
    COMMENT "Checking the includes of ${target}"
    VERBATIM)
  target_sources(${target} PRIVATE ${stamp})
endfunction()

# bestiary_module(NAME [FOLDER <dir>] [USES <modules>] [OWNS <confined libraries>] [LINKS <targets>])
# Builds every C file under the folder into the static library bestiary_NAME.
function(bestiary_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "FOLDER" "USES;OWNS;LINKS")
  if(NOT arg_FOLDER)
    set(arg_FOLDER ${PROJECT_SOURCE_DIR}/src/${name})
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${arg_FOLDER}/*.c)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${arg_FOLDER}/*.h)
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")
  list(TRANSFORM arg_USES PREPEND bestiary_ OUTPUT_VARIABLE used)
  if(NOT sources)
    add_library(bestiary_${name} INTERFACE)
    target_link_libraries(bestiary_${name} INTERFACE ${used} ${arg_LINKS})
    return()
  endif()
  add_library(bestiary_${name} STATIC ${sources})
  target_include_directories(bestiary_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src
                                                     ${PROJECT_SOURCE_DIR}/src/include)
  target_link_libraries(bestiary_${name} PUBLIC ${used} ${arg_LINKS})
  bestiary_check_includes(bestiary_${name} ALLOWED ${name} ${arg_USES} ${arg_OWNS}
                          FILES ${sources} ${headers})
endfunction()

# bestiary_table(MODULE TABLE <array> TYPE <struct> HEADER <header> FROM <glob>)
# Adds to the module a generated array of every constant of that type that the files define.
function(bestiary_table module)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "TABLE;TYPE;HEADER;FROM" "")
  file(GLOB files CONFIGURE_DEPENDS ${arg_FROM})
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${arg_TABLE}.c)
  set(script ${PROJECT_SOURCE_DIR}/cmake/GatherTable.cmake)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DTABLE=${arg_TABLE} -DTYPE=${arg_TYPE}
            -DHEADER=${arg_HEADER} "-DFILES=${files}" -P ${script}
    DEPENDS ${files} ${script}
    COMMENT "Gathering the ${arg_TABLE}"
    VERBATIM)
  target_sources(bestiary_${module} PRIVATE ${output})
endfunction()
