# The Python package: a copy in the build folder, and one to install. Each has a file locations.json
# with the way from there to the program and the library.
set(BESTIARY_PYTHON_DIR lib/python3/dist-packages CACHE STRING
    "Where the Python package is installed, under the prefix")
file(GLOB modules CONFIGURE_DEPENDS python/bestiary/*.py python/bestiary/py.typed)
set(soname libbestiary.so.${PROJECT_VERSION_MAJOR})

function(write_locations file package program library)
  file(RELATIVE_PATH program ${package} ${program})
  file(RELATIVE_PATH library ${package} ${library})
  file(GENERATE OUTPUT ${file} CONTENT "{\"program\": \"${program}\", \"library\": \"${library}\"}\n")
endfunction()

set(package ${PROJECT_BINARY_DIR}/python/bestiary)
foreach(module IN LISTS modules)
  get_filename_component(name ${module} NAME)
  configure_file(${module} ${package}/${name} COPYONLY)
endforeach()
write_locations(${package}/locations.json ${package} ${PROJECT_BINARY_DIR}/bestiary
                ${PROJECT_BINARY_DIR}/${soname})

get_filename_component(package ${BESTIARY_PYTHON_DIR}/bestiary ABSOLUTE BASE_DIR ${CMAKE_INSTALL_PREFIX})
write_locations(${PROJECT_BINARY_DIR}/installed/locations.json ${package}
                ${CMAKE_INSTALL_FULL_BINDIR}/bestiary ${CMAKE_INSTALL_FULL_LIBDIR}/${soname})
install(FILES ${modules} ${PROJECT_BINARY_DIR}/installed/locations.json
        DESTINATION ${BESTIARY_PYTHON_DIR}/bestiary)
