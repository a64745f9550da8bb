//! The user's C++ in an interface.

use crate::ods::fields::Fields;
use crate::ods::{Interface, InterfaceKind, interface};
use crate::{Error, Records};

/// The C++ that an interface adds to its classes. What is absent is empty.
pub(crate) struct InterfaceCode<'r> {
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
    pub verifies_regions: bool,
}

impl<'r> Interface<'r> {
    /// The input's own interfaces of one kind, in source order.
    pub(crate) fn in_input(records: &'r Records, kind: InterfaceKind) -> Result<Vec<Self>, Error> {
        let defs = records.defs_of("Interface").filter(|def| !def.is_a("DeclareInterfaceMethods"));
        let own = defs.filter(|def| def.is_in_input()).map(Interface::new);
        let mut found: Vec<_> = own.filter(|interface| interface.kind() == kind).collect();
        found.sort_by_key(|interface| interface.record().def_id());
        let with_bases = found.iter().flat_map(|&it| it.bases().into_iter().chain([it]));
        let errors = interface::errors(with_bases);
        if errors.is_empty() { Ok(found) } else { Err(Error::new(errors)) }
    }

    pub(crate) fn code(self) -> InterfaceCode<'r> {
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
