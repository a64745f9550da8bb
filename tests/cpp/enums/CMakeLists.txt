generate(Enums.td Enums enum)
program(Enums.cpp)
