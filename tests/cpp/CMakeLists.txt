# Builds each of FOLDERS into two programs: one from mlir-tblgen's output, one from tdr's.
cmake_minimum_required(VERSION 3.20)
project(tdr-cpp-tests LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 17 CACHE STRING "")
set(DRIVER Driver.cpp CACHE STRING "The source file with `main`")
option(SYNTAX_ONLY "Only compile the sources, and emit no code" OFF)

find_package(MLIR REQUIRED CONFIG)
list(APPEND CMAKE_MODULE_PATH ${MLIR_CMAKE_DIR} ${LLVM_CMAKE_DIR})
include(TableGen)
include(AddLLVM)
include(AddMLIR)
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
add_compile_options(-fno-exceptions -Wall -Wno-unused-function -Wno-deprecated-declarations)

add_library(driver OBJECT ${DRIVER})
target_precompile_headers(driver PRIVATE Driver.h)

# The test files ask for what a release has with `#ifdef SINCE_23` and its kin.
foreach(release RANGE 20 ${LLVM_VERSION_MAJOR})
  if(LLVM_VERSION_MAJOR GREATER_EQUAL release)
    list(APPEND LLVM_TABLEGEN_FLAGS -DSINCE_${release})
    add_compile_definitions(SINCE_${release})
  endif()
endforeach()

# generate(Shop.td ShopOps op [FLAG...]) writes ShopOps.h.inc and ShopOps.cpp.inc.
macro(generate input stem family)
  set(LLVM_TARGET_DEFINITIONS ${input})
  mlir_tablegen(${stem}.h.inc -gen-${family}-decls ${ARGN})
  mlir_tablegen(${stem}.cpp.inc -gen-${family}-defs ${ARGN})
endmacro()

# program(SOURCE...) links the sources with the driver, after all that the folder generates.
function(program)
  set(name ${folder}-${tool})
  add_public_tablegen_target(${name}-generated)
  if(SYNTAX_ONLY)
    add_library(${name} OBJECT ${ARGN})
    set_property(SOURCE ${ARGN} APPEND PROPERTY COMPILE_OPTIONS
                 -fsyntax-only -Wno-unused-command-line-argument)
  else()
    add_executable(${name} ${ARGN})
  endif()
  add_dependencies(${name} ${name}-generated)
  target_include_directories(${name} PRIVATE . ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
  if(tool STREQUAL reference)
    set_property(SOURCE ${ARGN} APPEND PROPERTY COMPILE_DEFINITIONS WITH_REFERENCE)
  endif()
  target_precompile_headers(${name} REUSE_FROM driver)
  target_link_libraries(${name} PRIVATE driver MLIR LLVM)
  set_target_properties(${name} PROPERTIES OUTPUT_NAME opt)
endfunction()

foreach(tool reference tdr)
  # MLIRConfig.cmake sets this variable, so a -D on the command line would be overruled.
  set(MLIR_TABLEGEN_EXE ${TBLGEN_${tool}})
  foreach(folder ${FOLDERS})
    add_subdirectory(${folder} ${tool}/${folder})
  endforeach()
endforeach()
