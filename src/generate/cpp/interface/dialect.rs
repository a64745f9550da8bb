//! Dialect interfaces, which are plain classes with virtual methods.

use super::{read, signature};
use crate::diagnostic::Error;
use crate::generate::Generated;
use crate::generate::cpp::{Class, Method, Visibility, code, file, namespace};
use crate::ods::InterfaceKind;
use crate::records::Records;

pub(super) fn declarations(records: &Records) -> Result<Generated, Error> {
    let mut w = file("Dialect interface declarations", records);
    for it in read(records, InterfaceKind::Dialect)? {
        let base = format!("::mlir::DialectInterface::Base<{}>", it.name());
        let mut class = Class::new(it.name()).parent(base).doc(it.description());
        let constructor = Method::constructor(it.name()).param("::mlir::Dialect *", "dialect");
        let constructor = constructor.initialize("Base", "dialect").inline_body(|_| {});
        let is_abstract = it.methods().into_iter().any(|method| method.is_pure_virtual());
        let visibility = if is_abstract { Visibility::Protected } else { Visibility::Public };
        class.with_visibility(visibility, |class| class.add(constructor));
        for method in it.methods() {
            let body = method.body().or(method.default_body()).unwrap_or("");
            let function =
                signature(method).doc(method.description()).specifier("virtual").const_();
            class.add(if method.is_pure_virtual() {
                function.pure()
            } else if method.is_declaration() {
                function
            } else {
                function.inline_body(|w| code(w, body))
            });
        }
        class.declare(it.code().in_interface);
        namespace(&mut w, it.cpp_namespace(), |w| class.write_declaration(w));
    }
    Ok(w.finish().into())
}
