//! The interface generators.
//!
//! An interface of ops, attributes or types is three things in C++: the handle that callers
//! use, a table of function pointers with the models that fill it, and a trait for implementers.

mod dialect;
mod handle;
mod models;

use rustc_hash::FxHashSet;

use super::{Class, Method, Param, code, file, namespace, substitute};
use crate::diagnostic::Error;
use crate::generate::{Generated, Input, generators};
use crate::ods::check::validity;
use crate::ods::constraint::predicate::placeholders;
use crate::ods::{self, Interface, InterfaceKind};
use crate::records::Records;

generators! {
    /// C++ declarations of op interfaces
    "op-interface-decls" => Cpp(|input, ()| declarations(input, &OPERATIONS)),
        subjects: &["Interface"];
    /// C++ definitions of op interfaces
    "op-interface-defs" => Cpp(|input, ()| definitions(input.records, &OPERATIONS)),
        subjects: &["Interface"];
    /// C++ declarations of attribute interfaces
    "attr-interface-decls" => Cpp(|input, ()| declarations(input, &ATTRIBUTES)),
        subjects: &["Interface"];
    /// C++ definitions of attribute interfaces
    "attr-interface-defs" => Cpp(|input, ()| definitions(input.records, &ATTRIBUTES)),
        subjects: &["Interface"];
    /// C++ declarations of type interfaces
    "type-interface-decls" => Cpp(|input, ()| declarations(input, &TYPES)),
        subjects: &["Interface"];
    /// C++ definitions of type interfaces
    "type-interface-defs" => Cpp(|input, ()| definitions(input.records, &TYPES)),
        subjects: &["Interface"];
    /// C++ classes of dialect interfaces
    "dialect-interface-decls" => Cpp(|input, ()| dialect::declarations(input.records)),
        subjects: &["Interface"];
}

/// The placeholder for an op as an `Operation *`.
const RAW_OP: &str = "_raw_op";

/// What differs between the interfaces of ops, attributes and types.
struct Family {
    kind: InterfaceKind,
    /// MLIR's template that the handle derives from.
    base: &'static str,
    /// The type of any implementer.
    erased: &'static str,
    /// The template parameter for one implementer's class. Users' code mentions it.
    concrete: &'static str,
    /// What users' code calls the implementer, after the `$`.
    placeholder: &'static str,
    /// The implementer as `erased`, inside the handle.
    this: &'static str,
    is_const: bool,
}

const OPERATIONS: Family = Family {
    kind: InterfaceKind::Op,
    base: "OpInterface",
    erased: "::mlir::Operation *",
    concrete: "ConcreteOp",
    placeholder: "_op",
    this: "getOperation()",
    is_const: false,
};

const ATTRIBUTES: Family = Family {
    kind: InterfaceKind::Attr,
    base: "AttributeInterface",
    erased: "::mlir::Attribute",
    concrete: "ConcreteAttr",
    placeholder: "_attr",
    this: "*this",
    is_const: true,
};

const TYPES: Family = Family {
    kind: InterfaceKind::Type,
    base: "TypeInterface",
    erased: "::mlir::Type",
    concrete: "ConcreteType",
    placeholder: "_type",
    this: "*this",
    is_const: true,
};

/// Each step covers all interfaces, so that users' code in one can name a later one.
fn declarations(input: &Input, family: &Family) -> Result<Generated, Error> {
    let (records, facts) = (input.records, input.features.defs);
    let interfaces = read(records, family.kind)?;
    let mut w = file("Interface declarations", records);
    for it in &interfaces {
        namespace(&mut w, it.cpp_namespace(), |w| w.line(format_args!("class {};", it.name())));
    }
    for &it in &interfaces {
        w.blank();
        namespace(&mut w, it.cpp_namespace(), |w| {
            namespace(w, "detail", |w| {
                models::classes(it, family, facts).write_declaration(w);
                w.line(format_args!("template <typename {}>", family.concrete));
                w.line(format_args!("struct {}Trait;", it.name()));
            });
            handle::class(it, family).write_declaration(w);
        });
    }
    for &it in &interfaces {
        w.blank();
        let detail = format!("{}::detail", it.cpp_namespace());
        namespace(&mut w, &detail, |w| trait_class(it, family).write_declaration(w));
    }
    for &it in &interfaces {
        w.blank();
        namespace(&mut w, it.cpp_namespace(), |w| models::write_methods(w, it, family, facts));
    }
    Ok(w.finish().into())
}

/// No namespace is opened, because users include the file both inside theirs and outside.
fn definitions(records: &Records, family: &Family) -> Result<Generated, Error> {
    let mut w = file("Interface definitions", records);
    for it in read(records, family.kind)? {
        let owner = it.cpp_name();
        for method in handle::class(it, family).methods() {
            method.write_definition(&mut w, owner.trim_start_matches("::"));
        }
    }
    Ok(w.finish().into())
}

fn read(records: &Records, kind: InterfaceKind) -> Result<Vec<Interface<'_>>, Error> {
    let interfaces = Interface::in_input(records, kind)?;
    let with_bases = interfaces.iter().flat_map(|&it| it.bases().into_iter().chain([it]));
    validity::interface::faults(with_bases).refuse()?;
    Ok(interfaces)
}

impl Family {
    /// The base class of the handle.
    fn base_of(&self, it: Interface) -> String {
        format!("::mlir::{}<{1}, detail::{1}InterfaceTraits>", self.base, it.name())
    }

    /// Ops are handles whose methods are never `const`.
    fn qualify(&self, method: Method) -> Method {
        if self.is_const { method.const_() } else { method }
    }

    /// The user's `code`, in which the implementer is `value`.
    fn bind(&self, code: &str, value: &str) -> String {
        self.bind_with(code, value, &format!("static_cast<{}>({value})", self.erased))
    }

    /// The same, where an op is also at hand as the pointer `raw`.
    fn bind_with(&self, code: &str, value: &str, raw: &str) -> String {
        let raw = (self.kind == InterfaceKind::Op).then_some((RAW_OP, raw));
        let named = [(self.placeholder, value), ("_self", value)].into_iter().chain(raw);
        substitute(code, &Vec::from_iter(named))
    }

    /// Whether the method's body asks for the op only as a pointer, so that one function serves all ops.
    fn is_shared(&self, method: ods::Method) -> bool {
        let body = method.body().filter(|_| self.kind == InterfaceKind::Op && !method.is_static());
        body.is_some_and(|body| {
            let uses = |name| placeholders(body).any(|it| it == name);
            uses(RAW_OP)
                && !uses(self.placeholder)
                && !uses("_self")
                && !body.contains(self.concrete)
        })
    }
}

/// A method with the name of its entry in the table, where there is no overloading.
struct Slot<'r> {
    method: ods::Method<'r>,
    name: String,
}

/// An overload is named after its position.
fn slots<'r>(it: Interface<'r>) -> Vec<Slot<'r>> {
    let mut taken = FxHashSet::default();
    let slot = |(index, method): (usize, ods::Method<'r>)| {
        let mut name = method.name().to_owned();
        while !taken.insert(name.clone()) {
            name = format!("{name}_{index}");
        }
        Slot { method, name }
    };
    it.methods().into_iter().enumerate().map(slot).collect()
}

/// The parameters, all with names so that they can be passed on.
fn parameters(method: ods::Method) -> Vec<Param> {
    let named = |(index, parameter): (usize, ods::Parameter)| match parameter.name {
        "" => Param::new(parameter.cpp_type, format!("odsArg{index}")),
        name => Param::new(parameter.cpp_type, name),
    };
    method.parameters().into_iter().enumerate().map(named).collect()
}

/// The method as its author declared it.
fn signature(method: ods::Method) -> Method {
    Method::new(method.return_type(), method.name()).params(parameters(method))
}

/// The statement that passes the method's arguments on to `callee`, after `receiver` unless
/// the method is static.
fn forward(method: ods::Method, callee: &str, receiver: &[&str]) -> String {
    let parameters = parameters(method);
    let receiver = receiver.iter().copied().filter(|_| !method.is_static());
    let arguments: Vec<_> = receiver.chain(parameters.iter().map(|it| it.name.as_str())).collect();
    format!("return {callee}({});", arguments.join(", "))
}

/// The base class of implementers, which holds the default implementations and the verifier.
fn trait_class(it: Interface, family: &Family) -> Class {
    let concrete = family.concrete;
    let constness = if family.is_const { "const " } else { "" };
    let this = format!("(*static_cast<{constness}{concrete} *>(this))");
    let mut class = Class::new_struct(format!("{}Trait", it.name()))
        .template(format!("typename {concrete}"))
        .parent(format!("{}::Trait<{concrete}>", family.base_of(it)));
    for method in it.methods() {
        let Some(body) = method.default_body() else { continue };
        let function = signature(method).inline_body(|w| code(w, &family.bind(body, &this)));
        class.add(if method.is_static() { function.static_() } else { family.qualify(function) });
    }
    let extra = it.code();
    if let Some(body) = extra.verifier {
        let name = if extra.verifies_regions { "verifyRegionTrait" } else { "verifyTrait" };
        let verify = Method::new("::llvm::LogicalResult", name).param(family.erased, "op");
        class.add(verify.static_().inline_body(|w| code(w, &family.bind(body, "op"))));
    }
    class.declare(family.bind(extra.in_trait, &this));
    class.declare(family.bind(extra.in_both, &this));
    class
}
