# Rules that run the tool themselves, and generators that tdr lacks.
set(input ${CMAKE_CURRENT_SOURCE_DIR}/../Shop.td)
list(TRANSFORM MLIR_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE includes)

macro(own_rule output generator)
  add_custom_command(OUTPUT ${output}
    COMMAND "${MLIR_TABLEGEN_EXE}" ${generator} ${includes} ${input} -o ${output}
    DEPENDS ${MLIR_TABLEGEN_EXE} ${input} VERBATIM)
  list(APPEND TABLEGEN_OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/${output})
endmacro()

own_rule(ByTarget.inc -gen-op-decls)
own_rule(Docs.md --gen-op-doc)
own_rule(OwnRare.inc -gen-spirv-enum-avail-decls)
set(LLVM_TARGET_DEFINITIONS ${input})
mlir_tablegen(Rare.inc -gen-spirv-enum-avail-decls)

# The other forms that projects give the variable.
set(MLIR_TABLEGEN_EXE $<TARGET_FILE:${MLIR_TABLEGEN_EXE}>)
own_rule(ByExpression.inc -gen-op-defs)
get_target_property(MLIR_TABLEGEN_EXE mlir-tblgen LOCATION)
execute_process(COMMAND ${MLIR_TABLEGEN_EXE} --version OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
own_rule(ByPath.inc -gen-enum-decls)
own_rule(ByPathRare.inc -gen-spirv-enum-avail-defs)
add_public_tablegen_target(shop-rules)
