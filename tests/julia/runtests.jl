# Usage: julia runtests.jl TDR FLAVOR FOLDER, with the folder that generate.py wrote for the flavor.
using Test

const TDR, FLAVOR, FOLDER = ARGS

include("IR.jl")
module API end

"A new `Dialects` module with only the helpers that the flavor's own package has."
function host()
    package = Module(:MLIR)
    Core.eval(package, :(import Main: API, IR))
    dialects = Core.eval(package, :(module Dialects end))
    sizes(name) = segments -> IR.NamedAttribute(name, Int32.(segments))
    Core.eval(dialects, :(const operandsegmentsizes = $(sizes("operand_segment_sizes"))))
    if FLAVOR == "reactant"
        Core.eval(dialects, :(const resultsegmentsizes = $(sizes("result_segment_sizes"))))
    else
        Core.eval(dialects, :(const namedattribute = $((name, x) -> IR.NamedAttribute(name, x))))
    end
    return dialects
end

"The modules that the files of a group define, by the files' names."
function load(group)
    files = filter(endswith(".jl"), readdir(joinpath(FOLDER, group)))
    return Dict(file[1:(end - 3)] => Base.include(host(), joinpath(FOLDER, group, file)) for file in files)
end

"What `mod` itself defines under plain names."
function members(mod)
    plain = filter(name -> Base.isidentifier(name) && name ∉ (:eval, :include), names(mod; all=true))
    return [getglobal(mod, name) for name in plain if name != nameof(mod)]
end

"The enums of a dialect's module."
function enums(mod)
    imported = (getglobal(mod, name) for name in names(mod; imported=true))
    return [it for it in imported if it isa Module && parentmodule(parentmodule(it)) === mod]
end

macro type_str(text)
    return :(parse(IR.Type, $text))
end
macro attr_str(text)
    return :(parse(IR.Attribute, $text))
end

"A block with arguments of these types, and then the arguments."
function block_with(types...)
    block = IR.Block(IR.Type[types...])
    return (block, (IR.argument(block, n) for n in eachindex(types))...)
end

const RELEASES = Dict(release => load(release) for release in ("19", "22"))
const CORPUS = load("corpus")
const DROP_IN = load("drop-in")

@testset verbose = true "$FLAVOR" begin
    for (release, dialects) in RELEASES
        ops = Dict(name => countlines(joinpath(FOLDER, release, "$name.ops")) for name in keys(dialects))
        @testset "MLIR $release: $(length(ops)) dialects, $(sum(values(ops); init=0)) ops" begin
            for (name, dialect) in dialects
                @test (name, count(member -> member isa Function, members(dialect))) == (name, ops[name])
            end
        end
    end
    include("shipped.jl")
    include("corpus.jl")
    FLAVOR == "mlir-jl" && include("versionless.jl")
end
