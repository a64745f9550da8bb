//! The reference of a file's interfaces.

use super::markdown::{Page, code};
use crate::diagnostic::Error;
use crate::generate::{Generated, Input};
use crate::ods::{Interface, InterfaceKind, Method, Parameter};

pub(super) fn all(input: &Input, kind: InterfaceKind, noun: &str) -> Result<Generated, Error> {
    let mut page = Page::new(0);
    page.chapter(&format!("{noun} definitions"), &Interface::in_input(input.records, kind)?, entry);
    Ok(page.finish().into())
}

fn entry(page: &mut Page, interface: &Interface) {
    let title = format!("{} ({})", code(interface.name()), code(interface.record().name()));
    page.section(title, |page| {
        page.description(interface.description());
        page.fact("Extends", interface.bases().into_iter().map(|base| code(base.name())));
        interface.methods().into_iter().for_each(|it| method(page, it));
    });
}

fn method(page: &mut Page, method: Method) {
    page.section(code(method.name()), |page| {
        let declare = |it: &Parameter| format!("{} {}", it.cpp_type, it.name);
        let parameters: Vec<_> = method.parameters().iter().map(declare).collect();
        let storage = if method.is_static() { "static " } else { "" };
        let (returned, name) = (method.return_type(), method.name());
        page.code_block("c++", &format!("{storage}{returned} {name}({});", parameters.join(", ")));
        page.description(method.description());
        page.paragraph(match (method.body(), method.default_body()) {
            (Some(_), _) => "The interface defines this method for all implementers.",
            (None, Some(_)) => "This method has a default, which an implementer may replace.",
            (None, None) => "Each implementer must define this method.",
        });
    });
}
