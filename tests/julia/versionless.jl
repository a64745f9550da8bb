# The bindings behind version-less modules, with the lines that the manual gives for MLIR.jl.

include("Forwarder.jl")

"The methods that each export of `Base` and `Core` has now."
function method_counts()
    exports = [(mod, name) for mod in (Base, Core) for name in names(mod) if Base.isexported(mod, name)]
    callable = filter(it -> getglobal(it...) isa Union{Function,Type}, exports)
    return Dict(name => length(methods(getglobal(mod, name))) for (mod, name) in callable)
end
extended_since(before) = Set(name for (name, count) in method_counts() if count != before[name])

"The bindings of a dialect `every` with these defs."
function bindings(defs, flags...)
    input = joinpath(FOLDER, "every.td")
    head = """
    include "mlir/IR/EnumAttr.td"
    include "mlir/IR/OpBase.td"
    def D : Dialect { let name = "every"; let cppNamespace = "n"; }"""
    write(input, join([head; defs], "\n"))
    return read(`$TDR gen julia --enums $flags $input -I $ROOT/td-corpus/ods`, String)
end
op_def(index, name) = "def Op$index : Op<D, \"$name\">;"
enum_def(index, name) =
    "def E$index : I32EnumAttr<\"$name\", \"\", [I32EnumAttrCase<\"one\", 1>]> { let cppNamespace = \"n\"; }"

# A dialect with an op, and one with an enum, for every name that the running Julia exports.
const TAKEN = filter(contains(r"^[A-Za-z]\w*$"), union(String.([names(Base); names(Core)]), ["MLIRException", "v19"]))
const CAPITALS = filter(isuppercase ∘ first, TAKEN)
const BEFORE_LOADING = method_counts()
const EVERY_OP = include_string(Hosts.mlir_jl(), bindings(op_def.(eachindex(TAKEN), TAKEN), "--module-name=ops"))
const EVERY_ENUM = include_string(Hosts.mlir_jl(), bindings(enum_def.(eachindex(CAPITALS), CAPITALS), "--module-name=enums"))
const EXTENDED_BY_LOADING = extended_since(BEFORE_LOADING)

const SELECTED = Ref(v"22")
const BEFORE_FORWARDING = method_counts()
const DIALECTS = let releases = Dict(parse(Int, major) => collect(Module, values(it)) for (major, it) in RELEASES)
    push!(releases[22], EVERY_OP, EVERY_ENUM, CORPUS["forwarding"])
    Forwarder.package(releases, SELECTED)
end
const EXTENDED_BY_FORWARDING = extended_since(BEFORE_FORWARDING)

const MANUAL = read(joinpath(ROOT, "docs", "julia.md"), String)
include_string(DIALECTS, only(match(r"```julia\n(using \.\.MLIR.*?)```"s, MANUAL).captures))

@testset "Base and Core gain no methods" begin
    # The enums print their own values.
    @test EXTENDED_BY_LOADING == Set([:print])
    @test isempty(EXTENDED_BY_FORWARDING)
    @test length(methods(Forwarder.MLIRException)) == 2

    made = [IR.name(getglobal(DIALECTS.ops, name)()) for name in Forwarder.forwarded_names(EVERY_OP)]
    @test sort(made) == sort("every." .* TAKEN)
    @test length(enums(EVERY_ENUM)) == length(CAPITALS)

    shop = CORPUS["forwarding"]
    @test (shop.Pair, shop.Set, shop.v19) === (shop.Pair_, shop.Set__, shop.v19_)
    @test IR.name(DIALECTS.shop.Pair_()) == "shop.Pair"
    @test DIALECTS.shop.Set_.Tea === shop.Set_.Tea
end

@testset "version-less enums" begin
    _, a, b = block_with(type"i16", type"i16")
    op = DIALECTS.arith.cmpi(a, b; predicate=DIALECTS.arith.CmpIPredicate.slt)
    @test IR.verify(op)
    @test IR.attribute(op, "predicate") == attr"2 : i64"
    for major in (19, 22)
        SELECTED[] = VersionNumber(major)
        @test DIALECTS.arith.RoundingMode.upward === RELEASES["$major"]["arith"].RoundingMode.upward
    end
    SELECTED[] = v"20"
    @test_throws Forwarder.MLIRException DIALECTS.arith.RoundingMode.upward
end

# MLIR.jl's build joins the output for each file of a dialect.
const JOINED = let part(defs...) = bindings(collect(defs), "--no-module")
    first_part = part(enum_def(1, "Shared"), op_def(1, "early"))
    second_part = part(enum_def(1, "Shared"), enum_def(2, "Late"), op_def(1, "Pair"))
    include_string(Hosts.mlir_jl(), "module every\n$first_part$(second_part)end")
end

@testset "joined fragments" begin
    @test IR.Attribute.([JOINED.Shared.one, JOINED.Late.one]) == [attr"1 : i32", attr"1 : i32"]
    @test IR.name.([JOINED.early(), JOINED.Pair()]) == ["every.early", "every.Pair"]
end
