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
        /// The sizes of groups, also those of a `VariadicOfVariadic`, are a `DenseI32ArrayAttr`.
        dense_group_sizes: 16;
        /// `operand_segment_sizes` is named `operandSegmentSizes`, and so for results.
        camel_case_sizes: 17;
        /// Ops have `Properties`, which `inferReturnTypes` takes too.
        properties: 17;
        /// tdr can write the C++.
        cpp: 19;
        /// Generated builders take the properties that are not attributes.
        builders_take_properties: 20, FieldAdded("Property", "parser");
        /// The op and its adaptors have accessors for those properties, as they have for attributes.
        property_accessors: 20, FieldAdded("Property", "parser");
        /// A property's `convertToAttribute` is statements, where it was an expression.
        converts_by_statements: 20, FieldAdded("Property", "parser");
        /// Every getter of one value gives a `TypedValue`. It gave a `Value` unless the type's class
        /// was a specific one, named from the global namespace.
        always_typed_values: 20;
        /// A builder keeps all its defaults if an attribute without one tells its overloads apart.
        keeps_unambiguous_defaults: 20;
        /// An adaptor can be made from other values and the rest of another adaptor.
        adaptor_from_base: 20;
        /// The getters of attributes in `Properties` are `const`.
        const_attribute_getters: 21;
        /// An op with nothing to store has `Properties` all the same, which are empty.
        empty_properties: 21;
        /// There are builders that take a whole `Properties`.
        builders_take_whole_properties: 21;
        /// An op without an assembly format has `setPropertiesFromParsedAttr`.
        parsed_properties_without_format: 21;
        /// Each `build` comes with `create` methods.
        create_methods: 21;
        /// Each named operand has a constant `odsIndex_NAME`.
        operand_indices: 21;
        /// What stands between `{{` and `}}` in a constraint's summary is a C++ expression.
        expressions_in_summaries: 22;
        /// A class that declares methods of an interface also names the defaults that it inherits.
        names_inherited_methods: 22;
        /// A dialect can no longer keep its ops' attributes out of their properties.
        always_uses_properties: 23, FieldRemoved("Dialect", "usePropertiesForAttributes");
        /// An operand or a result that is a token implies a trait.
        token_traits: 23, Added("TokenProducerTrait", "Terminator");
        /// The error of a property that cannot be converted starts with its name.
        names_faulty_property: 23;
        /// MLIR may visit inherent attributes with `walkInherentAttrs`. It came after this release
        /// was branched, with no marker.
        may_walk_attributes: 23;
        /// `walkInherentAttrs` takes the place of `populateInherentAttrs`.
        walks_attributes: 24;
        /// Builders that take a list of attributes are deprecated for ops with properties, and
        /// leave only the discardable ones in the state.
        splits_attribute_lists: 24;
        /// `setPropertiesFromParsedAttr` of an op without a format requires the sizes of groups.
        parsed_properties_have_sizes: 24;
        /// Each named result has a constant `odsIndex_NAME`.
        result_indices: 24;
    }
}
