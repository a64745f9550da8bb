if(tool STREQUAL reference)
  return()
endif()
include(../patterns/Rules.cmake)
