include(Rules.cmake)
