//! Dialect interfaces, which are plain classes with virtual methods.

use super::{read, signature};
use crate::generate::Generated;
use crate::generate::cpp::{Class, Method, code, file, namespace};
use crate::ods::InterfaceKind;
use crate::{Error, Records};

pub(super) fn declarations(records: &Records) -> Result<Generated, Error> {
    let mut w = file("Dialect interface declarations", records);
    for it in read(records, InterfaceKind::Dialect)? {
        let base = format!("::mlir::DialectInterface::Base<{}>", it.name());
        let mut class = Class::new(it.name()).parent(base).doc(it.description());
        let constructor = Method::constructor(it.name()).param("::mlir::Dialect *", "dialect");
        class.add(constructor.initialize("Base", "dialect").inline_body(|_| {}));
        for method in it.methods() {
            let body = method.body().or(method.default_body()).unwrap_or("");
            let function = signature(method).doc(method.description()).specifier("virtual");
            class.add(function.const_().inline_body(|w| code(w, body)));
        }
        class.declare(it.code().in_interface);
        namespace(&mut w, it.cpp_namespace(), |w| class.write_declaration(w));
    }
    Ok(w.finish().into())
}
