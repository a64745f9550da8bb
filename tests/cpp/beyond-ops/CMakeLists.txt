# SINCE 20
if(tool STREQUAL reference)
  return()
endif()
generate(Ops.td Dialect dialect -dialect=n)
generate(Ops.td PlainDialect dialect -dialect=plain)
generate(Ops.td Ops op)
program(Ops.cpp)
