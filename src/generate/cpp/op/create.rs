//! The two `create` methods that go with each `build`.

use std::cell::LazyCell;
use std::fmt::Write;

use super::members::Members;
use super::subject::Subject;
use crate::generate::cpp::{Method, Param};

/// `own` are the builder's parameters after the `OpBuilder` and the state.
pub(super) fn add(
    subject: &Subject,
    own: &[Param],
    deprecation: Option<&str>,
    members: &mut Members,
) {
    let Subject { name, helpers, info, .. } = subject;
    let create = |builder| {
        Method::new(*name, "create").static_().deprecated(deprecation).param(builder, "odsBuilder")
    };

    let passed = LazyCell::new(|| Passed::new(subject, own));
    let located = create("::mlir::OpBuilder &").param("::mlir::Location", "odsLocation");
    members.define(located.params(own).never_inlined(), |w| {
        w.line(format_args!("{helpers}::NewOp odsState({info}, odsLocation);"));
        let state = ("::mlir::OperationState &", "odsState");
        w.line_with(|out| passed.write_call(out, "void", "build", state));
        w.line(format_args!("return {name}(odsState.insert(odsBuilder));"));
    });

    members.define(create("::mlir::ImplicitLocOpBuilder &").params(own), |w| {
        let location = ("::mlir::Location", "odsBuilder.getLoc()");
        w.line_with(|out| {
            out.push_str("return ");
            passed.write_call(out, name, "create", location);
        });
    });
}

/// A builder's own parameters as a call passes them on, each after a comma.
struct Passed<'a> {
    class: &'a str,
    types: String,
    arguments: String,
}

impl<'a> Passed<'a> {
    fn new(subject: &Subject<'a, '_>, own: &[Param]) -> Self {
        let [mut types, mut arguments] = [256, 512].map(String::with_capacity);
        for Param { ty, name, .. } in own {
            types.extend([", ", ty]);
            if is_plain(ty) {
                arguments.extend([", ", name]);
            } else {
                let _ = write!(arguments, ", {}::moved<decltype({name})>({name})", subject.helpers);
            }
        }
        Passed { class: subject.name, types, arguments }
    }

    /// A call with `odsBuilder`, a second argument of the given type, and then the parameters.
    ///
    /// It picks the overload by its type, which is quicker than by the arguments and never ambiguous.
    fn write_call(&self, out: &mut String, returns: &str, method: &str, second: (&str, &str)) {
        out.extend(["static_cast<", returns, " (*)(::mlir::OpBuilder &, ", second.0, &self.types]);
        out.extend([")>(", self.class, "::", method, ")(odsBuilder, ", second.1]);
        out.extend([&self.arguments, ");"]);
    }
}

/// Whether a parameter of this type is known to need no move, and to compile quickly without one.
fn is_plain(ty: &str) -> bool {
    matches!(ty, "::mlir::Value" | "::mlir::Type" | "const Properties &")
}
