# A project as MLIR's users write one. It knows nothing of the tool that will stand in.
cmake_minimum_required(VERSION 3.20)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  project(shop LANGUAGES C CXX)
  find_package(MLIR REQUIRED CONFIG)
  list(APPEND CMAKE_MODULE_PATH ${MLIR_CMAKE_DIR} ${LLVM_CMAKE_DIR})
endif()
set(CMAKE_CXX_STANDARD 17)
set(MLIR_BINARY_DIR ${CMAKE_BINARY_DIR})
include(TableGen)
include(AddLLVM)
include(AddMLIR)
include(AddMLIRPython)
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
include_directories(${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})

add_mlir_dialect(Shop shop)
add_mlir_doc(Shop Shop Dialects/ -gen-dialect-doc)

set(LLVM_TARGET_DEFINITIONS Shop.td)
mlir_tablegen(ShopEnums.h.inc -gen-enum-decls)
mlir_tablegen(ShopEnums.cpp.inc -gen-enum-defs)
set(LLVM_TARGET_DEFINITIONS Patterns.td)
tablegen(MLIR Patterns.inc -gen-rewriters)
# A generator of the project's own, which has to stay.
set(SHOP_TABLEGEN_EXE ${CMAKE_CURRENT_SOURCE_DIR}/tools/shop-tblgen)
tablegen(SHOP Own.inc -gen-own)
add_public_tablegen_target(ShopIncGen)

add_subdirectory(rules)

declare_mlir_python_sources(ShopPython)
declare_mlir_dialect_python_bindings(
  ADD_TO_PARENT ShopPython
  ROOT_DIR ${CMAKE_CURRENT_SOURCE_DIR}/python
  TD_FILE dialects/ShopOps.td
  DIALECT_NAME shop
  GEN_ENUM_BINDINGS)
add_custom_target(shop-generated DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/dialects/_shop_enum_gen.py)
add_dependencies(shop-generated MLIRShopIncGen ShopIncGen ShopDocGen ShopPython.shop.tablegen)

add_executable(shop-fold Shop.cpp)
add_dependencies(shop-fold shop-generated)
target_link_libraries(shop-fold PRIVATE MLIR LLVM)
