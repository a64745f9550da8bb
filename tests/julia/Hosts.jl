"""
Stand-ins for the places where the two packages include their dialects' files. They offer `IR` at
the same distance as the packages do, and no helper, since the bindings must need none.
"""
module Hosts

import ..IR

"MLIR.jl 0.3 has the dialects of each release in a module such as `MLIR.Dialects.v19`."
function mlir_jl()
    package = Core.eval(Module(), :(module MLIR const IR = $IR end))
    dialects = Core.eval(package, :(module Dialects using ..MLIR: IR end))
    return Core.eval(dialects, :(module v19 end))
end

"Reactant.jl has them in `Reactant.MLIR.Dialects`."
function reactant()
    package = Core.eval(Module(), :(module MLIR const IR = $IR end))
    return Core.eval(package, :(module Dialects end))
end

"Writes both packages into `folder`, as far as `--external` bindings import from them."
function write_packages(folder)
    mlir = "module MLIR\nconst IR = Main.IR\nend"
    write(joinpath(folder, "MLIR.jl"), "__precompile__(false)\n$mlir")
    write(joinpath(folder, "Reactant.jl"), "__precompile__(false)\nmodule Reactant\n$mlir\nend")
end

end
