//! One form for C++ methods, whether an interface lists them or a def declares them in C++.

use rustc_hash::FxHashMap;

use super::Impact;
use super::details::{Details, Paired, pair};
use super::successor::{agreement, likeness};
use crate::document::{DeclaredMethod, ExtraMethod, InterfaceKind, Method, Newer, Parameter};
use crate::ods::text::cpp_reader::type_key;

/// What a method asks of those that implement its interface.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Duty {
    /// Each must define it.
    Required,
    /// Each may replace its default.
    Optional,
    /// Nothing: it is only called.
    None,
}

#[derive(Clone)]
pub(super) struct Function<'a> {
    pub name: &'a str,
    pub duty: Duty,
    /// Whether it has a body and no default. Only external models must define such a method.
    pub has_only_body: bool,
    /// The interface that makes a def declare it.
    pub interface: &'a str,
    description: &'a str,
    is_static: bool,
    return_type: &'a str,
    parameters: &'a [Parameter],
    /// The types of the result and of the parameters, in a form that ignores their spelling.
    types: Vec<String>,
}

/// Functions by their names.
pub(super) struct Overloads<'f, 'a>(FxHashMap<&'a str, Vec<&'f Function<'a>>>);

impl<'a> Function<'a> {
    fn new(name: &'a str, is_static: bool, returns: &'a str, parameters: &'a [Parameter]) -> Self {
        let types = [returns].into_iter().chain(parameters.iter().map(|it| &*it.cpp_type));
        let (types, duty) = (types.map(type_key).collect(), Duty::None);
        Function {
            name,
            duty,
            has_only_body: false,
            interface: "",
            description: "",
            is_static,
            return_type: returns,
            parameters,
            types,
        }
    }

    pub fn of_method(it: &'a Method, kind: InterfaceKind) -> Self {
        let duty = match kind {
            InterfaceKind::Dialect if *it.pure_virtual == Some(true) => Duty::Required,
            InterfaceKind::Dialect => Duty::Optional,
            _ if it.body.is_some() => Duty::None,
            _ if it.default_body.is_some() => Duty::Optional,
            _ => Duty::Required,
        };
        let function = Function::new(&it.name, it.r#static, &it.return_type, &it.parameters);
        let has_only_body = duty == Duty::None && it.default_body.is_none();
        Function { duty, has_only_body, description: &it.description, ..function }
    }

    pub fn of_declared(it: &'a DeclaredMethod) -> Self {
        let duty = if *it.is_defined == Some(true) { Duty::None } else { Duty::Required };
        Function {
            duty,
            interface: &it.interface,
            ..Function::new(&it.name, it.r#static, &it.return_type, &it.parameters)
        }
    }

    pub fn extra(all: &'a Newer<Vec<ExtraMethod>>) -> impl Iterator<Item = Self> {
        let all = all.iter().flatten();
        all.map(|it| Function::new(&it.name, it.r#static, &it.return_type, &it.parameters))
    }

    /// Whether a definition of one is a definition of the other.
    pub fn is_spelled_as(&self, other: &Function) -> bool {
        self.name == other.name && self.has_types_of(other)
    }

    pub fn differs_from(&self, other: &Function) -> bool {
        !self.is_spelled_as(other) || self.required() != other.required()
    }

    fn has_types_of(&self, other: &Function) -> bool {
        self.is_static == other.is_static && self.types == other.types
    }

    fn required(&self) -> usize {
        self.parameters.iter().filter(|it| it.default.is_none()).count()
    }

    /// What becomes of its calls if they go to `other`. Whether one type converts to another is
    /// written in C++.
    pub fn calls_going_to(&self, other: &Function) -> Impact {
        let is_void = |it: &Function| it.types[0] == "void";
        if other.required() > self.required()
            || other.parameters.len() < self.parameters.len()
            || self.is_static && !other.is_static
            || is_void(other) && !is_void(self)
        {
            return Impact::CPP;
        }
        fn by_value(ty: &str) -> &str {
            ty.strip_prefix("const ").and_then(|it| it.strip_suffix(" &")).unwrap_or(ty)
        }
        let mut types = self.types.iter().zip(&other.types).skip(usize::from(is_void(self)));
        Impact::CPP.unsure().when(types.any(|(one, other)| by_value(one) != by_value(other)))
    }

    /// Its declaration, with the names of its parameters and without MLIR's namespaces.
    pub fn written(&self) -> String {
        let named = |ty: &str, name: &str| {
            let base = ty.trim().trim_end_matches(['&', '*', ' ']);
            let marks = ty.trim()[base.len()..].trim_start();
            format!("{base} {marks}{name}").trim_end().to_owned()
        };
        let parameters = Vec::from_iter(self.parameters.iter().map(|it| {
            let parameter = named(&it.cpp_type, &it.name);
            it.default.iter().fold(parameter, |text, default| format!("{text} = {default}"))
        }));
        let (head, parameters) = (named(self.return_type, self.name), parameters.join(", "));
        let text = format!("{}{head}({parameters})", if self.is_static { "static " } else { "" });
        let namespaces = ["::mlir::", "::llvm::", "mlir::", "llvm::"];
        namespaces.iter().fold(text.replace("::std::", "std::"), |text, it| text.replace(it, ""))
    }
}

/// Pairs functions by their types, then by their names, and then guesses at new names.
pub(super) fn paired<'f, 'a>(
    old: &'f [Function<'a>],
    new: &'f [Function<'a>],
) -> Paired<'f, Function<'a>> {
    let all_types = |it: &Function| format!("{} {:?}", it.name, it.types);
    let parameters = |it: &Function| format!("{} {:?}", it.name, &it.types[1..]);
    let first = |it: &Function| format!("{} {:?}", it.name, it.types.get(1));
    let paired = pair(old, new, &[&all_types, &parameters, &first, &|it| it.name.to_owned()]);
    let (before, after) = (Overloads::of(old), Overloads::of(new));
    paired.with_renames(|old, new| {
        // A name that stays has only lost or gained an overload.
        if after.has(old.name) || before.has(new.name) {
            return 0.0;
        }
        let by_types = match old.has_types_of(new) {
            true if old.parameters.len() > 1 => 0.3,
            true => 0.1,
            false => -0.1,
        };
        likeness(old.name, new.name) + by_types + agreement(old.description, new.description)
    })
}

impl<'f, 'a> Overloads<'f, 'a> {
    pub fn of(functions: impl IntoIterator<Item = &'f Function<'a>>) -> Self {
        let mut by_name = FxHashMap::<_, Vec<_>>::default();
        functions.into_iter().for_each(|it| by_name.entry(it.name).or_default().push(it));
        Overloads(by_name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn named(&self, name: &str) -> impl Iterator<Item = &'f Function<'a>> {
        self.0.get(name).into_iter().flatten().copied()
    }

    pub fn spelled_as(&self, function: &Function) -> Option<&'f Function<'a>> {
        self.named(function.name).find(|it| it.is_spelled_as(function))
    }

    /// What becomes of the calls of `old` if they go to the best of these.
    pub fn taking_calls_of(&self, old: &Function) -> Impact {
        let impacts = self.named(old.name).map(|new| old.calls_going_to(new));
        impacts.min_by_key(|it| it.verdict()).unwrap_or(Impact::CPP)
    }
}

/// Notes a new name or signature. `calls` is what the change does to callers.
pub(super) fn compare(old: &Function, new: &Function, calls: Impact, details: &mut Details) {
    let is_implemented = old.duty != Duty::None;
    let implementers =
        Impact::CPP.when(is_implemented) | Impact::CPP.unsure().when(new.has_only_body);
    let impact = calls | implementers;
    details.changed("name", old.name, [old.name, new.name], impact);
    if !old.has_types_of(new) || old.required() != new.required() {
        let aspect = match implementers.is_breaking() && !calls.is_breaking() {
            true => "implemented signature",
            false => "signature",
        };
        details.changed(aspect, old.name, [&old.written(), &new.written()], impact);
    }
}
