//! The two `create` methods that go with each `build`.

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

    let located = create("::mlir::OpBuilder &").param("::mlir::Location", "odsLocation");
    members.define(located.params(own).never_inlined(), |w| {
        w.line(format_args!("{helpers}::NewOp odsState({info}, odsLocation);"));
        let state = ("::mlir::OperationState &", "odsState");
        w.line(format_args!("{};", forward(subject, "void", "build", state, own)));
        w.line(format_args!("return {name}(odsState.insert(odsBuilder));"));
    });

    members.define(create("::mlir::ImplicitLocOpBuilder &").params(own), |w| {
        let location = ("::mlir::Location", "odsBuilder.getLoc()");
        w.line(format_args!("return {};", forward(subject, name, "create", location, own)));
    });
}

/// A call with `odsBuilder`, a second argument of the given type, and then `own`.
///
/// It picks the overload by its type, which is quicker than by the arguments and never ambiguous.
fn forward(
    subject: &Subject,
    returns: &str,
    method: &str,
    second: (&str, &str),
    own: &[Param],
) -> String {
    let Subject { name: class, helpers, .. } = subject;
    let mut call = String::with_capacity(512);
    call.extend(["static_cast<", returns, " (*)(::mlir::OpBuilder &, ", second.0]);
    own.iter().for_each(|param| call.extend([", ", &param.ty]));
    call.extend([")>(", class, "::", method, ")(odsBuilder, ", second.1]);
    for Param { ty, name, .. } in own {
        if is_plain(ty) {
            call.extend([", ", name]);
        } else {
            let _ = write!(call, ", {helpers}::moved<decltype({name})>({name})");
        }
    }
    call + ")"
}

/// Whether a parameter of this type is known to need no move, and to compile quickly without one.
fn is_plain(ty: &str) -> bool {
    matches!(ty, "::mlir::Value" | "::mlir::Type" | "const Properties &")
}
