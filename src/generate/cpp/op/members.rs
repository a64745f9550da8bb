//! A class under construction, for one of the two outputs.

use std::fmt::Display;

use super::subject::{Side, Subject};
use crate::generate::cpp::{Class, Method, Visibility, if_then};
use crate::generate::writer::Writer;

/// Adds members to a class, and spends no time on text that only the other output shows.
pub(super) struct Members {
    pub class: Class,
    side: Side,
}

impl Members {
    pub fn new(class: Class, subject: &Subject) -> Self {
        Members { class, side: subject.side }
    }

    /// Adds what only the declaration shows.
    pub fn declare(&mut self, add: impl FnOnce(&mut Class)) {
        if self.side == Side::Declarations {
            add(&mut self.class);
        }
    }

    /// Adds a method whose body goes with the definitions.
    pub fn define(&mut self, method: Method, body: impl FnOnce(&mut Writer)) {
        self.class.add(if self.side == Side::Definitions { method.body(body) } else { method });
    }

    /// As [`define`](Self::define), for a body that returns `value`.
    pub fn define_as(&mut self, method: Method, value: impl Display) {
        self.define(method, |w| w.line(format_args!("return {value};")));
    }

    pub fn private(&mut self, add: impl FnOnce(&mut Self)) {
        let side = self.side;
        self.class.with_visibility(Visibility::Private, |class| {
            let mut members = Members { class: std::mem::take(class), side };
            add(&mut members);
            *class = members.class;
        });
    }
}

/// Adds a method whose one line of code goes with the declaration.
pub(super) fn inline(class: &mut Class, method: Method, body: impl Display) {
    class.add(method.inline_body(|w| w.line(body)));
}

/// As [`inline`], for a body that returns `value`.
pub(super) fn inline_as(class: &mut Class, method: Method, value: impl Display) {
    class.add(method.returning(value));
}

/// Writes a statement that returns failure unless `condition` holds.
pub(super) fn require(w: &mut Writer, condition: impl Display) {
    if_then(w, format_args!("!{condition}"), "return ::mlir::failure();");
}
