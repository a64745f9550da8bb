"As much of the `IR` of MLIR.jl and Reactant.jl as the bindings and their tests need, over MLIR's C API."
module IR

const LIB = ENV["TDR_MLIR_C"]
const Handle = Ptr{Cvoid}

# In C, each of these is a struct around one pointer.
for name in (:AffineMap, :Block, :Location, :Operation, :Region, :Type, :Value)
    @eval struct $name
        handle::Handle
        $name(handle::Handle) = handle == C_NULL ? error("MLIR made no ", $(string(name))) : new(handle)
    end
end

struct Attribute
    handle::Handle
    Attribute(handle::Handle) = handle == C_NULL ? error("MLIR made no Attribute") : new(handle)
    Attribute() = new(C_NULL)
end

"`MlirStringRef`. Symbols are never freed, so the bytes outlive any call."
struct StringRef
    data::Ptr{UInt8}
    length::Csize_t
end
StringRef(text::String) = StringRef(Base.unsafe_convert(Ptr{UInt8}, Symbol(text)), sizeof(text))

struct NamedAttribute
    name::Handle
    attribute::Attribute
    function NamedAttribute(name::String, value)
        identifier = @ccall LIB.mlirIdentifierGet(context()::Handle, StringRef(name)::StringRef)::Handle
        return new(identifier, value isa Attribute ? value : Attribute(value))
    end
end

const CONTEXT = Ref(C_NULL)

"The one context. It has all of MLIR's dialects, and takes ops of unknown ones too."
function context()
    if CONTEXT[] == C_NULL
        registry = @ccall LIB.mlirDialectRegistryCreate()::Handle
        @ccall LIB.mlirRegisterAllDialects(registry::Handle)::Cvoid
        made = @ccall LIB.mlirContextCreateWithRegistry(registry::Handle, false::Bool)::Handle
        @ccall LIB.mlirContextLoadAllAvailableDialects(made::Handle)::Cvoid
        @ccall LIB.mlirContextSetAllowUnregisteredDialects(made::Handle, true::Bool)::Cvoid
        CONTEXT[] = made
    end
    return CONTEXT[]
end

context(::Union{Attribute,Type}) = context()

const Context = Handle
const current_context = context

Base.parse(::Core.Type{Type}, text::String; context=context()) =
    Type(@ccall LIB.mlirTypeParseGet(context::Handle, StringRef(text)::StringRef)::Handle)
Base.parse(::Core.Type{Attribute}, text::String; context=context()) =
    Attribute(@ccall LIB.mlirAttributeParseGet(context::Handle, StringRef(text)::StringRef)::Handle)

write_part(part::StringRef, io) = (unsafe_write(io, part.data, part.length); nothing)
for (T, print) in (Attribute => :mlirAttributePrint, Type => :mlirTypePrint)
    @eval function Base.print(io::IO, value::$T)
        callback = @cfunction(write_part, Cvoid, (StringRef, Any))
        ccall(($(QuoteNode(print)), LIB), Cvoid, ($T, Ptr{Cvoid}, Any), value, callback, io)
    end
end

Location() = Location(@ccall LIB.mlirLocationUnknownGet(context()::Handle)::Handle)
Type(attribute::Attribute) = Type(@ccall LIB.mlirTypeAttrGetValue(attribute::Attribute)::Handle)
istype(attribute::Attribute) = @ccall LIB.mlirAttributeIsAType(attribute::Attribute)::Bool
type(attribute::Attribute) = Type(@ccall LIB.mlirAttributeGetType(attribute::Attribute)::Handle)
type(value::Value) = Type(@ccall LIB.mlirValueGetType(value::Value)::Handle)

AffineMap(attribute::Attribute) = AffineMap(@ccall LIB.mlirAffineMapAttrGetValue(attribute::Attribute)::Handle)

Attribute(attribute::Attribute) = attribute
Attribute(map::AffineMap) = Attribute(@ccall LIB.mlirAffineMapAttrGet(map::AffineMap)::Handle)
Attribute(type::Type) = Attribute(@ccall LIB.mlirTypeAttrGet(type::Type)::Handle)
Attribute(text::String) = parse(Attribute, repr(text))
Attribute(number::Signed) = parse(Attribute, "$number : i$(8sizeof(number))")
function Attribute(numbers::Vector{T}) where {T<:Signed}
    return parse(Attribute, "array<i$(8sizeof(T))$(isempty(numbers) ? "" : ": ")$(join(numbers, ", "))>")
end

function Block(types::Vector{Type}=Type[])
    locations = fill(Location(), length(types))
    return Block(@ccall LIB.mlirBlockCreate(length(types)::Int, types::Ptr{Type}, locations::Ptr{Location})::Handle)
end

function Region(blocks::Block...)
    region = Region(@ccall LIB.mlirRegionCreate()::Handle)
    for block in blocks
        @ccall LIB.mlirRegionAppendOwnedBlock(region::Region, block::Block)::Cvoid
    end
    return region
end

function Base.push!(block::Block, op::Operation)
    @ccall LIB.mlirBlockAppendOwnedOperation(block::Block, op::Operation)::Cvoid
    return op
end

argument(block::Block, n) = Value(@ccall LIB.mlirBlockGetArgument(block::Block, (n - 1)::Int)::Handle)
result(op::Operation, n=1) = Value(@ccall LIB.mlirOperationGetResult(op::Operation, (n - 1)::Int)::Handle)
verify(op::Operation) = @ccall LIB.mlirOperationVerify(op::Operation)::Bool

function operands(op::Operation)
    count = @ccall LIB.mlirOperationGetNumOperands(op::Operation)::Int
    return [Value(@ccall LIB.mlirOperationGetOperand(op::Operation, n::Int)::Handle) for n in 0:(count - 1)]
end

attribute(op::Operation, name::String) =
    Attribute(@ccall LIB.mlirOperationGetAttributeByName(op::Operation, StringRef(name)::StringRef)::Handle)

attribute!(op::Operation, name::String, value::Attribute) =
    @ccall LIB.mlirOperationSetAttributeByName(op::Operation, StringRef(name)::StringRef, value::Attribute)::Cvoid

function name(op::Operation)
    identifier = @ccall LIB.mlirOperationGetName(op::Operation)::Handle
    text = @ccall LIB.mlirIdentifierStr(identifier::Handle)::StringRef
    return unsafe_string(text.data, text.length)
end

"`MlirOperationState`, whose lists the C API allocates and frees."
struct State
    name::StringRef
    location::Location
    lists::NTuple{10,Int}
    infers_types::Bool
end

for (T, add) in (
    Type => :mlirOperationStateAddResults,
    Value => :mlirOperationStateAddOperands,
    Region => :mlirOperationStateAddOwnedRegions,
    Block => :mlirOperationStateAddSuccessors,
    NamedAttribute => :mlirOperationStateAddAttributes,
)
    @eval add!(state, items::Vector{$T}) =
        ccall(($(QuoteNode(add)), LIB), Cvoid, (Ref{State}, Int, Ptr{$T}), state, length(items), items)
end

function create_operation(
    name, location; results, operands, owned_regions, successors, attributes, result_inference
)
    result_inference == isnothing(results) || error("give either result types or inference")
    state = Ref(State(StringRef(name), location, ntuple(_ -> 0, 10), result_inference))
    for items in (something(results, Type[]), operands, owned_regions, successors, attributes)
        add!(state, items)
    end
    return Operation(@ccall LIB.mlirOperationCreate(state::Ref{State})::Handle)
end

end
