//! Names that MLIR.jl's version-less modules must not see.
//!
//! For each name that a dialect's module defines, MLIR.jl defines a function of that name in a
//! second module. If a type of that name is in scope there, the type gains a method instead. It
//! passes over imported names and those that start with `#`, so such names are bound by importing.

use rustc_hash::FxHashSet;

use super::signature::Signature;
use crate::generate::binding::Scope;
use crate::generate::writer::Writer;

/// The types that `Base` and `Core` export in Julia 1.12, and `Vararg`, which `args...` looks up.
const EXPORTED_TYPES: &str = "
    AbstractArray AbstractChannel AbstractChar AbstractDict AbstractDisplay AbstractFloat
    AbstractIrrational AbstractMatch AbstractMatrix AbstractPattern AbstractRange AbstractSet
    AbstractSlices AbstractString AbstractUnitRange AbstractVecOrMat AbstractVector Any
    ArgumentError Array AssertionError AtomicMemory AtomicMemoryRef BigFloat BigInt BitArray
    BitMatrix BitSet BitVector Bool BoundsError CanonicalIndexError CapturedException
    CartesianIndex CartesianIndices Cchar Cdouble Cfloat Channel Char Cint Cintmax_t Clong
    Clonglong Cmd Colon ColumnSlices Complex ComplexF16 ComplexF32 ComplexF64 ComposedFunction
    CompositeException ConcurrencyViolationError Condition Cptrdiff_t Cshort Csize_t Cssize_t
    Cstring Cuchar Cuint Cuintmax_t Culong Culonglong Cushort Cvoid Cwchar_t Cwstring DataType
    DenseArray DenseMatrix DenseVecOrMat DenseVector Dict DimensionMismatch Dims DivideError
    DomainError EOFError Enum ErrorException Exception ExponentialBackOff Expr FieldError
    Float16 Float32 Float64 Function GenericMemory GenericMemoryRef GlobalRef HTML IO IOBuffer
    IOContext IOStream IdDict IdSet IndexCartesian IndexLinear IndexStyle InexactError InitError
    Int Int128 Int16 Int32 Int64 Int8 Integer InterruptException InvalidStateException
    Irrational KeyError LazyString LinRange LineNumberNode LinearIndices LoadError Lockable MIME
    Matrix Memory MemoryRef Method MethodError Missing MissingException Module NTuple NamedTuple
    Nothing Number OncePerProcess OncePerTask OncePerThread OrdinalRange OutOfMemoryError
    OverflowError Pair PartialQuickSort PermutedDimsArray Pipe ProcessFailedException Ptr
    QuoteNode Rational RawFD ReadOnlyMemoryError Real ReentrantLock Ref Regex RegexMatch Returns
    RoundingMode RowSlices SegmentationFault Set Signed Slices Some StackOverflowError StepRange
    StepRangeLen StridedArray StridedMatrix StridedVecOrMat StridedVector String
    StringIndexError SubArray SubString SubstitutionString Symbol SystemError Task
    TaskFailedException Text TextDisplay Timer Tuple Type TypeError TypeVar UInt UInt128 UInt16
    UInt32 UInt64 UInt8 UndefInitializer UndefKeywordError UndefRefError UndefVarError Union
    UnionAll UnitRange Unsigned Val Vararg VecElement VecOrMat Vector VersionNumber WeakKeyDict
    WeakRef";
/// What the version-less modules import, with those of the releases after MLIR.jl's newest.
pub(super) const FORWARDER_IMPORTS: &str =
    "MLIRException MLIR_VERSION v14 v15 v16 v17 v18 v19 v20 v21 v22 v23 v24";

/// Gives each function that cannot be forwarded another name, and keeps the first as its alias.
/// These names are claimed last, so that they displace no other.
pub(super) fn rename_functions(signatures: &mut [Signature], scope: &mut Scope) {
    let in_scope: FxHashSet<_> =
        [EXPORTED_TYPES, FORWARDER_IMPORTS].into_iter().flat_map(str::split_whitespace).collect();
    for signature in signatures.iter_mut().filter(|it| in_scope.contains(it.name.as_str())) {
        let name = scope.claim(&signature.name);
        signature.alias = Some(std::mem::replace(&mut signature.name, name));
    }
}

pub(super) fn write_alias(w: &mut Writer, Signature { name, alias, .. }: &Signature) {
    if let Some(alias) = alias {
        w.line(format_args!("import .{name} as {alias}"));
    }
}

/// Binds `name` as `define` does, unseen by the forwarder. A fragment may be joined to others
/// that have the same definition, and then only the first takes effect.
pub(super) fn write_unforwarded(
    w: &mut Writer,
    name: &str,
    is_fragment: bool,
    define: impl FnOnce(&mut Writer),
) {
    let holder = format!("var\"#{name}\"");
    match is_fragment {
        true => w.line(format_args!("Base.@isdefined({holder}) || Base.@eval module {holder}")),
        false => w.line(format_args!("module {holder}")),
    }
    w.line("import ..IR, ..Attribute");
    define(w);
    w.line("end");
    w.line(format_args!("import .{holder}: {name}"));
}
