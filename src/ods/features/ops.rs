//! How MLIR's versions differ in ops.

use super::marker::Marker::*;
use super::table::facts;

facts! {
    /// Facts about the op model and op classes.
    OpFacts {
        /// `SameOperandsAndResultType` implies `InferTypeOpInterface`.
        same_type_implies_inference: 15;
        /// Inference takes a type from an attribute, and works beside a variadic operand.
        infers_from_any_argument: 15;
        /// Classes have `OpInvariants`, and traits such as `ZeroRegions` end in `s`.
        invariants_trait: 15, FieldRemoved("Op", "verifier");
        /// Inference follows `TypesMatchWith`, and ties from result to result.
        infers_through_transforms: 16;
        /// Getters always start with `get`.
        prefixed_getters: 16, FieldRemoved("Dialect", "emitAccessorPrefix");
        /// The sizes of a `VariadicOfVariadic` are a `DenseI32ArrayAttr`.
        dense_group_sizes: 16;
        /// Ops have `Properties`, which `inferReturnTypes` takes too.
        properties: 17;
        /// tdr can write the C++.
        cpp: 19;
        /// Generated builders take the properties that are not attributes.
        builders_take_properties: 20;
    }
}
