# Usage: julia calls.jl FOLDER, with the folder that equal_to_cpp.py wrote.
using Test

include("../julia/IR.jl")
IR.CONTEXT[] = @ccall IR.LIB.formatsCreateContext()::IR.Handle

"The generated modules import `IR` from two levels up."
module Dialects
foreach(name -> include(joinpath(ARGS[1], "$name.jl")), ("kinds", "formats"))
end
using .Dialects: kinds, formats

parse_attribute(text) = parse(IR.Attribute, text)
parse_type(text) = parse(IR.Type, text)
parse_map(text) = IR.AffineMap(parse_attribute(text))

function check(source, class, json, blames, is_type_error)
    call() = include_string(Main, source)
    if !isempty(blames)
        thrown = try call() catch it it.error end
        # A `TypeError` can neither tell attributes apart, nor name an argument that must be a `Bool`.
        is_of_class = thrown isa ArgumentError && occursin("of the class", thrown.msg)
        @test thrown isa (is_type_error && !is_of_class ? TypeError : ArgumentError)
        return @test occursin("`$blames", sprint(showerror, thrown))
    end
    expected = IR.Attribute(@ccall IR.LIB.formatsExpected(IR.context()::IR.Handle, class::Cstring, json::Cstring)::IR.Handle)
    made = call()
    @test IR.Attribute(made) == expected
    dialect, name = match(r"(\w+)\.(\w+)", source)
    tests = [it for it in names(getglobal(Dialects, Symbol(dialect)); all=true) if startswith(string(it), "is_")]
    @test filter(it -> getglobal(getglobal(Dialects, Symbol(dialect)), it)(made), tests) == [Symbol("is_$name")]
end

@testset "Julia's constructors" begin
    for line in eachline(joinpath(ARGS[1], "calls.txt"))
        source, class, json, blames, is_type_error = String.(split(line, '\t'))
        @testset let source = source
            check(source, class, json, blames, is_type_error == "True")
        end
    end
    @test !kinds.is_token_type("!kinds.token")
    @test occursin("\"\"\" and \$(error()) \\", only(Docs.meta(formats)[Docs.Binding(formats, :names_attr)].docs).second.text[1])
end
