# What ships beside the programs, `cmake --install`, and the Debian package.
include(CMakePackageConfigHelpers)
set(packaging ${PROJECT_SOURCE_DIR}/packaging)

set(programs bestiary)
if(TARGET bestiary-view)
  list(APPEND programs bestiary-view)
endif()

# The build tree has its own copy of the experiments and genomes, so that it needs no source.
set(shipped ${PROJECT_BINARY_DIR}/share/bestiary)
file(GLOB_RECURSE data CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} experiments/* genomes/*)
list(FILTER data EXCLUDE REGEX "\\.db(-journal|\\.lock)?$")
file(MAKE_DIRECTORY ${shipped})
file(GLOB_RECURSE stale RELATIVE ${shipped} ${shipped}/*)
list(REMOVE_ITEM stale ${data} "")
foreach(name IN LISTS stale)
  file(REMOVE ${shipped}/${name})
endforeach()
set(copies "")
foreach(name IN LISTS data)
  add_custom_command(
    OUTPUT ${shipped}/${name}
    COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/${name} ${shipped}/${name}
    DEPENDS ${PROJECT_SOURCE_DIR}/${name}
    COMMENT "Copying ${name}"
    VERBATIM)
  list(APPEND copies ${shipped}/${name})
endforeach()
add_custom_target(shipped_files DEPENDS ${copies})
add_dependencies(bestiary shipped_files)
add_custom_target(programs DEPENDS ${programs} bestiary_library)

add_custom_command(
  OUTPUT bestiary.1
  COMMAND sh ${packaging}/manual.sh $<TARGET_FILE:bestiary> bestiary.1
  DEPENDS ${programs} ${packaging}/manual.sh
  COMMENT "Writing the manual page"
  VERBATIM)
add_custom_target(manual ALL DEPENDS bestiary.1)

install(TARGETS ${programs})
install(DIRECTORY ${shipped} TYPE DATA)
install(FILES ${PROJECT_BINARY_DIR}/bestiary.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${packaging}/completion.bash RENAME bestiary
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(DIRECTORY docs examples TYPE DOC OPTIONAL)
install(FILES README.md CITATION.cff TYPE DOC OPTIONAL)
install(FILES LICENSE TYPE DOC RENAME copyright)

# libbestiary. Both package files find it from where they are, so any --prefix works.
install(TARGETS bestiary_library EXPORT Bestiary INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY src/include/bestiary TYPE INCLUDE)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Bestiary)
install(EXPORT Bestiary NAMESPACE Bestiary:: FILE BestiaryConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(BestiaryConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/BestiaryConfigVersion.cmake DESTINATION ${package_folder})
file(RELATIVE_PATH headers_from_library ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${packaging}/bestiary.pc.in bestiary.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/bestiary.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

include(cmake/Python.cmake)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Bestiary authors")
set(CPACK_PACKAGE_DESCRIPTION
    "One genetic algorithm, on a laptop or over MPI, that keeps every lineage in SQLite.
Includes the viewer, ready experiments, a gallery of champions and the C library.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, python3-numpy, openmpi-bin, libhdf5-103-1 | libhdf5-dev")
if(TARGET bestiary-view)
  # Loaded at run time, so no scan of the programs finds them.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libgl1, libgl1-mesa-dri, fonts-dejavu-core")
endif()
include(CPack)
