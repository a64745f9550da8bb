//! The accessors that only generators need. Most give C++ that the user has written in a field.

use indexmap::IndexSet;

use crate::diagnostic::Error;
use crate::ods::inference::INTERFACE_DEF;
use crate::ods::interface::errors;
use crate::ods::reading::accessors::Fields;
use crate::ods::{AttrConstraint, Dialect, Enum, Interface, InterfaceKind, Op, PropConstraint};
use crate::records::Records;

impl<'r> AttrConstraint<'r> {
    /// The C++ that makes the getter's value from the attribute `$_self`. For a derived
    /// attribute it makes the attribute from the value.
    pub(crate) fn storage_conversion(self) -> Option<&'r str> {
        self.record().code("convertFromStorage")
    }

    /// The C++ that computes a derived attribute.
    pub(crate) fn derivation(self) -> &'r str {
        self.record().text("body")
    }
}

/// A property's C++, with the placeholders that `Property` in ODS documents.
pub(crate) struct PropertyCode<'r> {
    pub parser: &'r str,
    pub optional_parser: Option<&'r str>,
    pub printer: &'r str,
    pub from_storage: &'r str,
    pub to_storage: &'r str,
    pub from_attribute: &'r str,
    pub to_attribute: &'r str,
    pub hash: Option<&'r str>,
    pub read_bytecode: &'r str,
    pub write_bytecode: &'r str,
    /// The default, as a value of the storage type.
    pub initial_storage: Option<&'r str>,
}

impl<'r> PropConstraint<'r> {
    pub(crate) fn code(self) -> PropertyCode<'r> {
        let record = self.record();
        PropertyCode {
            parser: record.text("parser").trim(),
            optional_parser: record.code("optionalParser"),
            printer: record.text("printer").trim(),
            from_storage: record.text("convertFromStorage").trim(),
            to_storage: record.text("assignToStorage").trim(),
            from_attribute: record.text("convertFromAttribute").trim(),
            to_attribute: record.text("convertToAttribute").trim(),
            hash: record.code("hashProperty"),
            read_bytecode: record.text("readFromMlirBytecode").trim(),
            write_bytecode: record.text("writeToMlirBytecode").trim(),
            initial_storage: record.code("storageTypeValueOverride").or(self.default_value()),
        }
    }
}

/// The C++ that an interface adds to its classes. What is absent is empty.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct InterfaceCode<'r> {
    /// Members of the interface class.
    pub in_interface: &'r str,
    /// Members of the trait, and so of each implementer.
    pub in_trait: &'r str,
    /// Members of both.
    pub in_both: &'r str,
    /// A further test that a cast to the interface must pass.
    pub cast_test: Option<&'r str>,
    /// A verifier of the ops that implement it.
    pub verifier: Option<&'r str>,
    /// Whether that verifier runs after the regions are verified.
    pub verifies_regions: bool,
}

impl<'r> Interface<'r> {
    /// The input's own interfaces of one kind, in source order.
    pub(crate) fn in_input(records: &'r Records, kind: InterfaceKind) -> Result<Vec<Self>, Error> {
        let own = Self::all(records).filter(|it| it.kind() == kind && it.record().is_in_input());
        let mut found: Vec<_> = own.collect();
        found.sort_by_key(|interface| interface.record().def_id());
        let with_bases = found.iter().flat_map(|&it| it.bases().into_iter().chain([it]));
        let errors =
            errors(IndexSet::<_>::from_iter(with_bases).into_iter().flat_map(Self::methods));
        Error::if_any(errors).map(|()| found)
    }

    /// The C++ that it adds to its classes.
    pub fn code(self) -> InterfaceCode<'r> {
        let record = self.record();
        InterfaceCode {
            in_interface: record.text("extraClassDeclaration"),
            in_trait: record.text("extraTraitClassDeclaration"),
            in_both: record.text("extraSharedClassDeclaration"),
            cast_test: record.code("extraClassOf"),
            verifier: record.code("verify").filter(|_| self.kind() == InterfaceKind::Op),
            verifies_regions: record.flag("verifyWithRegions"),
        }
    }
}

impl<'r> Enum<'r> {
    /// The C++ functions from text to a value, and from a value to text.
    pub(crate) fn text_functions(self) -> [String; 2] {
        let names = self.functions();
        [names.from_text, names.to_text].map(|name| format!("{}::{name}", self.cpp_namespace()))
    }
}

impl Dialect<'_> {
    /// Whether ops, types and attributes can be added at run time.
    pub(crate) fn can_be_extended(self) -> bool {
        self.record().flag("isExtensible")
    }
}

impl<'r> Op<'r> {
    /// The C++ type in which `inferReturnTypes` takes the properties, as its interface spells it.
    pub(crate) fn inferred_properties_type(&self) -> Option<&'r str> {
        let methods = Interface::new(self.record().records().def(INTERFACE_DEF)?).methods();
        let method = methods.into_iter().find(|it| it.name() == "inferReturnTypes")?;
        method.parameters().into_iter().find(|it| it.name == "properties").map(|it| it.cpp_type)
    }

    /// Whether a parser supplies the terminator of each region, and a printer may leave it out.
    pub(crate) fn has_implicit_terminator(&self) -> bool {
        self.traits().iter().any(|found| found.record().is_a("SingleBlockImplicitTerminatorImpl"))
    }
}
