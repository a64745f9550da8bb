# Calls the bindings of td-corpus. MLIR builds their ops as those of unknown dialects.

_, a, b, c = block_with(type"i1", type"f32", type"index")

@testset "$group" for (group, modules) in ("corpus" => CORPUS, "MLIR.jl's flags" => OF_MLIR_JL, "Reactant.jl's" => OF_REACTANT)
    op = modules["optional-before-variadic"].ship(a; items=[b, b], dock=c)
    @test IR.operands(op) == [a, b, b, c]
    @test IR.attribute(op, "operandSegmentSizes") == attr"array<i32: 1, 2, 1>"

    op = modules["awkward-names"]._3d_scan_fast(a, b; results=type"i32", end_=Int32(3))
    @test IR.name(op) == "shop.3d-scan.fast"
    @test IR.attribute(op, "end") == attr"3 : i32"

    op = modules["segment-sizes"].sort([a], [b, c]; kept=IR.Type[], binned=[type"i32"])
    @test IR.attribute(op, "operandSegmentSizes") == attr"array<i32: 1, 2>"
    @test IR.attribute(op, "resultSegmentSizes") == attr"array<i32: 0, 1>"

    op = modules["derived-type-no-interface"].sample(; contents=attr"dense<1> : tensor<2xi8>")
    @test result_type(op) == type"tensor<2xi8>"
    @test result_type(modules["infer-after-variadic"].wrap([a, a], b)) == type"f32"
    @test nameof(modules["dialect-without-ops"]) == :shop
end

"The op `shop.sort`, from bindings that are made with these flags and loaded in `host`."
function sort_op(host, flags...)
    corpus = joinpath(ROOT, "td-corpus", "ods")
    shop = include_string(host, read(`$TDR gen julia $flags $corpus/cases/segment-sizes.td -I $corpus`, String))
    return invokelatest(() -> shop.sort([a], [b, c]; kept=IR.Type[], binned=[type"i32"]))
end

@testset "segment sizes of older releases" begin
    op = sort_op(Hosts.mlir_jl(), "--ods-version=16")
    @test IR.attribute(op, "operand_segment_sizes") == attr"array<i32: 1, 2>"
    op = sort_op(Hosts.mlir_jl(), "--ods-version=15")
    @test IR.attribute(op, "operand_segment_sizes") == attr"dense<[1, 2]> : vector<2xi32>"
    @test IR.attribute(op, "result_segment_sizes") == attr"dense<[0, 1]> : vector<2xi32>"
end

@testset "outside the packages" begin
    Hosts.write_packages(FOLDER)
    push!(LOAD_PATH, FOLDER)
    for flavor in ("mlir-jl", "reactant")
        @test IR.operands(sort_op(Module(), "--external", "--flavor=$flavor")) == [a, b, c]
    end
end

@testset "derived result types" begin
    t = CORPUS["result-types"]
    op = t.same([a], b; a=type"i8")
    @test IR.type.([IR.result(op, 1), IR.result(op, 2)]) == [type"i8", type"f32"]
    @test result_type(t.loose([b], c)) == type"f32"
    @test result_type(t.loose(IR.Value[], c)) == type"index"
    @test_throws "t.loose has no operand" t.loose(IR.Value[])
    op = t.spread(IR.Value[], [c]; left=type"i8")
    @test IR.type.([IR.result(op, 1), IR.result(op, 2)]) == [type"i8", type"index"]
    @test IR.name(t.spread(IR.Value[], IR.Value[]; left=type"i8", right=type"i8")) == "t.spread"
    @test IR.operands(t.sink(a)) == [a]
    @test result_type(t.held(; what=type"f16")) == type"f16"
    @test result_type(t.held(; what=Int16(1))) == type"i16"
    @test_throws "t.held has no attribute" t.held()
end

@testset "names" begin
    m = CORPUS["names"]
    functions = (m.a_b, m.a_b_, m.a_b__, m.eval_, m.__init___, m.context, m.module__, m.Value_, m.x_)
    @test [IR.name(f()) for f in functions] == "module." .* split("a_b a-b a.b eval __init__ context module Value _")
    op = m.length(
        [a, a], b, c;
        _results_=type"i8", end__=1, end_=2, location_=3, operands=IR.Region[], successor_0=IR.Block(),
    )
    @test IR.attribute.(Ref(op), ["end", "end_", "location"]) == IR.Attribute.([1, 2, 3])
    @test IR.attribute(op, "operandSegmentSizes") == attr"array<i32: 2, 1, 1, 0>"
end

@testset "text" begin
    m = CORPUS["text"]
    say = only(members(m))
    @test IR.name(say(a)) == "text.say\"\$(exit(1))\\"
    text = only(only(values(only(values(Docs.meta(m))).docs)).text)
    @test contains(text, "costs \$5, \"\"\"\" or \\\"less\\\"\n")
    @test contains(text, "\n\"\"\" \$(exit(1)) \\n \\u12\n")
    @test contains(text, "ends in a backslash \\\n")
end

@testset "enums of our own" begin
    m = CORPUS["enums"]
    op = m.coat(; plain=m.Shade.end_, boxed=m.Shade.end_)
    @test IR.attribute(op, "plain") == attr"7 : i32"
    @test IR.attribute(op, "boxed") == parse(IR.Attribute, "#paint<shade < \"pitch \$black\" >>")
    @test string(m.coat_.Wax | m.coat_.Oil) == "wax|oil"
    @test !isdefined(m, :Foreign)
end
