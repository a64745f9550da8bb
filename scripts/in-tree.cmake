# For a build that compiles MLIR too: runs tdr-tblgen in place of mlir-tblgen, except in MLIR's own
# folders, some of which need generators that tdr lacks.
#   cmake -DCMAKE_PROJECT_INCLUDE=/path/to/in-tree.cmake ...
include_guard(GLOBAL)
find_program(TDR_TABLEGEN_EXE tdr-tblgen REQUIRED)

# LLVM's `tablegen` reads the watched variable at each call, so each folder gets its own answer.
function(_tdr_choose_tablegen variable access)
  # A folder that sets the variable itself has chosen.
  if(NOT access STREQUAL "UNKNOWN_READ_ACCESS")
    return()
  endif()
  set(position -1)
  if(LLVM_MAIN_SRC_DIR)
    get_filename_component(llvm_project "${LLVM_MAIN_SRC_DIR}" DIRECTORY)
    string(FIND "${CMAKE_CURRENT_SOURCE_DIR}/" "${llvm_project}/mlir/" position)
  endif()
  if(NOT position EQUAL 0)
    set(${variable} TDR PARENT_SCOPE)
  endif()
endfunction()
variable_watch(MLIR_TABLEGEN_PROJECT _tdr_choose_tablegen)
