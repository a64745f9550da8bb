# Usage: julia runtests.jl TDR FOLDER, with the folder that generate.py wrote.
using Test

const TDR, FOLDER = ARGS
const ROOT = dirname(dirname(@__DIR__))

include("IR.jl")
include("Hosts.jl")

"The modules that the files of a group define, by the files' names. Each gets a new `host`."
function load(group, host=Hosts.mlir_jl; before="", after="")
    files = filter(endswith(".jl"), readdir(joinpath(FOLDER, group); join=true))
    loaded(file) = include_string(host(), before * read(file, String) * after, file)
    return Dict(basename(file)[1:(end - 3)] => loaded(file) for file in files)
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
# MLIR.jl's build writes the module around the generator's output.
const OF_MLIR_JL = load("mlir-jl"; before="module shop\n", after="end")
const OF_REACTANT = load("reactant", Hosts.reactant)

@testset verbose = true "Julia bindings" begin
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
    include("versionless.jl")
end
