"""
A stand-in for MLIR.jl's version-less modules. It has the two habits that matter to the bindings:
it forwards whatever `names(dialect; all=true)` lists, and it does so with plain method definitions
in a module that uses `Base`.
"""
module Forwarder

struct MLIRException <: Exception
    msg::String
end

is_forwarded(dialect, name) = !(name in (nameof(dialect), :eval, :include) || first(String(name)) == '#')
forwarded_names(dialect) = [name for name in names(dialect; all=true) if is_forwarded(dialect, name)]

"""
A `Dialects` module with a version-less module for each dialect in `releases`, which maps major
versions to the dialects' modules. `selected` holds the version that calls go to.
"""
function package(releases::Dict{Int,Vector{Module}}, selected::Ref{VersionNumber})
    oldest, newest = extrema(keys(releases))
    root = Core.eval(Module(), :(module MLIR
        const MLIRException = $MLIRException
        const MLIR_VERSION = $selected
    end))
    dialects = Core.eval(root, :(module Dialects
        const MLIR_VERSION_MIN = $(VersionNumber(oldest))
        const MLIR_VERSION_MAX = $(VersionNumber(newest))
    end))

    # The module of each dialect, by major version.
    found = Dict{Symbol,Dict{Int,Module}}()
    for major in oldest:newest
        version = Core.eval(dialects, :(module $(Symbol(:v, major)) end))
        for dialect in get(releases, major, Module[])
            Core.eval(version, :(const $(nameof(dialect)) = $dialect))
            get!(Dict, found, nameof(dialect))[major] = dialect
        end
    end

    for (dialect, versions) in found
        front = Core.eval(dialects, :(module $dialect
            using ...MLIR: MLIRException, MLIR_VERSION
            using ..Dialects: $(Symbol(:v, oldest)), $(Symbol(:v, newest))
        end))
        target(name) = getglobal(versions[selected[].major], name)
        for name in union(map(forwarded_names, collect(values(versions)))...)
            Core.eval(front, :($name(xs...; keywords...) = $target($(QuoteNode(name)))(xs...; keywords...)))
        end
    end
    return dialects
end

end
