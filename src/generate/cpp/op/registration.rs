//! Cheaper versions of the hooks through which MLIR registers an op.
//!
//! To register an op, MLIR asks its class for a few functions. Those that `mlir::Op` provides
//! instantiate four templates for each trait and a `unique_function` for each hook, which is much
//! of the time that a dialect takes to compile. An op's class hides them behind those of
//! `helpers/op_registration.h`. They stay templates, so that only the file that registers the op
//! pays for them, and only that file needs all that the op's traits refer to.

use super::members::{Members, inline_as};
use super::subject::Subject;
use crate::generate::cpp::{Method, Visibility};

/// What MLIR calls, and the member of `Hooks` that it gets.
const HOOKS: [(&str, &str); 6] = [
    ("getInterfaceMap", "interfaces()"),
    ("getHasTraitFn", "hasTrait"),
    ("getFoldHookFn", "fold"),
    ("getPrintAssemblyFn", "print"),
    ("getVerifyInvariantsFn", "verify"),
    ("getVerifyRegionInvariantsFn", "verifyRegions"),
];

pub(super) fn add(subject: &Subject, members: &mut Members) {
    // The file of an op without a namespace may be included inside one, where the hooks cannot live.
    if subject.op.cpp_namespace().is_empty() {
        return;
    }
    let helpers = subject.helpers;
    members.declare(|class| {
        class.with_visibility(Visibility::Private, |class| {
            class.declare("friend class ::mlir::RegisteredOperationName;");
            // The hooks stand in for `mlir::Op`, which the user may have made a friend.
            class.declare(format!("template <typename> friend struct ::{helpers}::Hooks;"));
            for (name, hook) in HOOKS {
                let method = Method::new("auto", name).static_().template("typename OdsBase = Op");
                inline_as(class, method, format_args!("::{helpers}::Hooks<OdsBase>::{hook}"));
            }
        });
    });
}
