# The layout of an LLVM checkout that builds MLIR and an external project.
cmake_minimum_required(VERSION 3.20)
project(LLVM LANGUAGES C CXX)
find_package(MLIR REQUIRED CONFIG)
list(APPEND CMAKE_MODULE_PATH ${MLIR_CMAKE_DIR} ${LLVM_CMAKE_DIR})
set(LLVM_MAIN_SRC_DIR ${CMAKE_CURRENT_SOURCE_DIR})
add_subdirectory(${LLVM_MAIN_SRC_DIR}/../mlir tools/mlir)
add_subdirectory(${LLVM_EXTERNAL_SHOP_SOURCE_DIR} tools/shop)
add_subdirectory(${LLVM_MAIN_SRC_DIR}/../edited tools/edited)
