# Script: writes OUTPUT, a C file with the commit that SOURCE is at, unless it says that already.
cmake_minimum_required(VERSION 3.20)
set(commit "$Format:%H$") # git fills this in when it makes an archive
if(NOT commit MATCHES "^[0-9a-f]+$")
  set(commit "")
  if(EXISTS ${SOURCE}/.git)
    execute_process(COMMAND git describe --always --dirty --abbrev=40 --exclude=*
                    WORKING_DIRECTORY ${SOURCE} OUTPUT_VARIABLE commit
                    OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  endif()
endif()
file(CONFIGURE OUTPUT ${OUTPUT} @ONLY CONTENT
     "#include \"experiment/build.h\"\n\nconst char build_commit[] = \"@commit@\";\n")
