# Builds ops of MLIR 22's own dialects, and asks MLIR's verifier.

arith, builtin, func, gpu, tensor, tosa =
    (RELEASES["22"][name] for name in split("arith builtin func gpu tensor tosa"))
result_type(op) = IR.type(IR.result(op))
const DYNAMIC = typemin(Int64)

@testset "result types from MLIR" begin
    op = gpu.block_dim(; dimension=attr"#gpu<dim x>")
    @test IR.verify(op)
    @test result_type(op) == type"index"

    _, a, b = block_with(type"i16", type"i16")
    op = arith.addi(a, b)
    @test IR.verify(op)
    @test result_type(op) == type"i16"
    @test IR.verify(arith.addi(a, b; result=type"i16"))
end

@testset "result types from the binding" begin
    op = tosa.const_(; values=attr"dense<[1, 2, 3]> : tensor<3xi32>")
    @test IR.verify(op)
    @test result_type(op) == type"tensor<3xi32>"
end

@testset "tensor.extract_slice" begin
    _, source, offset, size = block_with(type"tensor<8x8xf32>", type"index", type"index")
    op = tensor.extract_slice(
        source, [offset], [size], IR.Value[];
        result=type"tensor<4x?xf32>",
        static_offsets=[DYNAMIC, 0], static_sizes=[4, DYNAMIC], static_strides=[1, 1],
    )
    @test IR.verify(op)
    @test IR.attribute(op, "operandSegmentSizes") == attr"array<i32: 1, 1, 1, 0>"
end

@testset "gpu.launch_func" begin
    function function_around(block, types...)
        push!(block, func.return_(IR.Value[]))
        function_type = parse(IR.Type, "($(join(types, ", "))) -> ()")
        return func.func_(; sym_name="main", function_type, body=IR.Region(block))
    end
    body, n, shared, x, stream = block_with(type"index", type"i32", type"f32", type"!llvm.ptr")
    launch = gpu.launch_func(
        IR.Value[], n, n, n, n, n, n;
        dynamicSharedMemorySize=shared, kernelOperands=[x, x], asyncObject=stream,
        kernel=attr"@kernels::@scale",
    )
    push!(body, launch)
    @test IR.operands(launch) == [n, n, n, n, n, n, shared, x, x, stream]

    top = IR.Block()
    push!(top, gpu.binary(; sym_name="kernels", objects=attr"""[#gpu.object<#nvvm.target, "">]"""))
    push!(top, function_around(body, "index", "i32", "f32", "!llvm.ptr"))
    program = builtin.module_(; bodyRegion=IR.Region(top))
    IR.attribute!(program, "gpu.container_module", attr"unit")
    @test IR.verify(program)
    @test IR.verify(launch)
end

@testset "result segments" begin
    _, sparse, dense = block_with(type"!gpu.sparse.spmat_handle", type"!gpu.sparse.dntensor_handle")
    op = gpu.spmm_buffer_size(
        IR.Value[], sparse, dense, dense;
        bufferSzs=[type"index", type"index"], computeType=type"f32",
    )
    @test IR.verify(op)
    @test IR.attribute(op, "resultSegmentSizes") == attr"array<i32: 2, 0>"
end

@testset "enums" begin
    _, a, b = block_with(type"f32", type"f32")
    flags = arith.FastMathFlags.nnan | arith.FastMathFlags.ninf
    op = arith.cmpf(a, b; predicate=arith.CmpFPredicate.OLT, fastmath=flags)
    @test IR.verify(op)
    @test IR.attribute(op, "predicate") == attr"4 : i64"
    @test IR.attribute(op, "fastmath") == attr"#arith.fastmath<nnan,ninf>"
    @test IR.verify(gpu.block_dim(; dimension=gpu.Dimension.y))

    converts(enum) = which(IR.Attribute, Tuple{enum.T}).module == parentmodule(enum)
    convertible = filter(converts, mapreduce(enums, vcat, values(RELEASES["22"])))
    @test arith.RoundingMode in convertible
    for enum in convertible
        cases = unique(filter(member -> member isa enum.T, members(enum)))
        @test allunique(map(IR.Attribute, cases))
    end
end
