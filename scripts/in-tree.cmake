# Another name of tdr.cmake.
include("${CMAKE_CURRENT_LIST_DIR}/tdr.cmake")
