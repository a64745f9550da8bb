//! The parts of a pattern.

use std::ops::Range;

use crate::ods::reading::accessors::{Fields, record_view};
use crate::ods::{Arity, Constraint, Op};
use crate::records::Record;

/// A dag of a pattern, or a leaf of one.
#[derive(Clone, Debug)]
pub struct Node<'m> {
    pub(super) kind: NodeKind<'m>,
    pub(super) symbol: Option<Symbol<'m>>,
    pub(super) children: Vec<Node<'m>>,
    pub(super) location: Option<Place<'m>>,
    pub(super) return_types: Option<Vec<Node<'m>>>,
    pub(super) replaces: Option<Range<usize>>,
}

/// What a [`Node`] is.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum NodeKind<'m> {
    /// An op to match or to build. The children are its arguments.
    Op(&'m Op<'m>),
    /// A call of C++. In the source its children are what it captures, elsewhere its arguments.
    Native(NativeCode<'m>),
    /// `either`: two children for two operands, in any order.
    Either,
    /// `variadic`: a child for each value of one operand.
    Variadic,
    /// A leaf of the source, which takes whatever meets its constraint.
    Capture(Option<Constraint<'m>>),
    /// What its symbol is bound to: `$x`, or `(replaceWithValue $x)`.
    Use,
    /// `NativeCodeCall<"...">:$x`: C++ whose `$_self` is what its symbol is bound to.
    Transform(NativeCode<'m>),
    /// A `ConstantAttr`, a `ConstantProp` or a case of an enum.
    Constant(Constraint<'m>),
    /// The C++ of a type in `returnType`.
    Code(&'m str),
}

impl<'m> Node<'m> {
    pub(super) fn new(kind: NodeKind<'m>, symbol: Option<Symbol<'m>>, children: Vec<Self>) -> Self {
        Node { kind, symbol, children, location: None, return_types: None, replaces: None }
    }

    /// What it is.
    pub fn kind(&self) -> NodeKind<'m> {
        self.kind
    }

    /// The name that it binds. For a `Use` or a `Transform`, the name that it reads.
    pub fn symbol(&self) -> Option<Symbol<'m>> {
        self.symbol
    }

    /// Its arguments, without `location` and `returnType`.
    pub fn children(&self) -> &[Node<'m>] {
        &self.children
    }

    /// Its `location` directive.
    pub fn location(&self) -> Option<&Place<'m>> {
        self.location.as_ref()
    }

    /// The arguments of its `returnType` directive.
    pub fn return_types(&self) -> Option<&[Node<'m>]> {
        self.return_types.as_deref()
    }

    /// The declared results of the root that it replaces, if it is a result that is not auxiliary.
    pub fn replaces(&self) -> Option<Range<usize>> {
        self.replaces.clone()
    }

    /// What a leaf of the source must meet.
    pub(crate) fn constraint(&self) -> Option<Constraint<'m>> {
        if let NodeKind::Capture(constraint) = self.kind { constraint } else { None }
    }

    /// The one result that `:$name__N` picks.
    pub(crate) fn picked(&self) -> Option<usize> {
        self.symbol?.result
    }

    /// What it stands for, outside the source.
    pub(crate) fn yields(&self) -> Yield<'m> {
        match (self.kind, self.symbol) {
            (NodeKind::Op(op), _) => Bound::Op(op).yields(self.picked()),
            (NodeKind::Native(code), _) => Bound::Native(code).yields(self.picked()),
            (NodeKind::Variadic, _) => Yield::Values(Arity::Variadic),
            (NodeKind::Use, Some(symbol)) => symbol.yields(),
            (NodeKind::Constant(constant), _) if constant.subject() == Some("attribute") => {
                Yield::Attribute(constant_type(constant.record()).text("storageType").trim())
            }
            (NodeKind::Constant(_), _) => Yield::Property,
            _ => Yield::Unknown,
        }
    }

    /// Which builder makes `op`, which is this node's.
    pub(crate) fn build_call(&self, op: &Op) -> BuildCall {
        let deduces = ["SameOperandsAndResultType", "FirstAttrDerivedResultType"]
            .map(|name| format!("::mlir::OpTrait::{name}"));
        if self.return_types.is_some() {
            BuildCall::Collective { takes_types: true }
        } else if deduces.iter().any(|name| op.has_trait(name)) {
            BuildCall::Collective { takes_types: false }
        } else if self.replaces.is_some() && self.picked().is_none() {
            BuildCall::Collective { takes_types: true }
        } else {
            BuildCall::Separate
        }
    }

    /// The value of a constant in C++, and for an attribute the call that builds it from `$0`.
    pub(crate) fn constant(constant: Constraint<'m>) -> (String, Option<&'m str>) {
        let record = constant.record();
        let number = record.read::<i64>("value").map(|number| number.to_string());
        let value = number.unwrap_or_else(|| record.text("value").to_owned());
        (value, constant_type(record).code("constBuilderCall"))
    }
}

/// The `I32Attr` of `ConstantAttr<I32Attr, "1">`. A case of an enum is its own.
fn constant_type(constant: Record) -> Record {
    constant.def("attr").unwrap_or(constant)
}

/// How a new op is built.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BuildCall {
    /// With one argument for each of its own, and no result types.
    Separate,
    /// With one range of operands, and its `Properties` or a list of attributes.
    Collective { takes_types: bool },
}

/// What a name or a node stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Yield<'m> {
    /// One operand or declared result.
    Values(Arity),
    /// This many declared results, and not one.
    Pack(usize),
    /// An attribute of this C++ class.
    Attribute(&'m str),
    Property,
    /// One thing, of which only the C++ compiler knows more.
    Unknown,
}

record_view! {
    /// A `NativeCodeCall`.
    NativeCode
}

impl<'m> NativeCode<'m> {
    /// The C++, with its placeholders.
    pub fn expression(self) -> &'m str {
        self.0.text("expression")
    }

    /// How many values it returns.
    pub fn returns(self) -> usize {
        self.0.read::<i64>("numReturns").map_or(1, |count| count.try_into().unwrap_or(0))
    }
}

/// A `$name` or a `$name__N`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Symbol<'m> {
    /// What the name means.
    pub binding: Binding<'m>,
    /// The `N` of `__N`.
    pub result: Option<usize>,
}

impl<'m> Symbol<'m> {
    pub(crate) fn yields(self) -> Yield<'m> {
        self.binding.bound.yields(self.result)
    }
}

/// A name of a pattern.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Binding<'m> {
    /// Its position in [`Pattern::bindings`](super::Pattern::bindings).
    pub index: usize,
    /// The name, without `$` and `__N`.
    pub name: &'m str,
    /// What it stands for.
    pub bound: Bound<'m>,
}

/// What a name stands for.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Bound<'m> {
    /// An operand of a matched op. Where the name is repeated, the operands must be equal.
    Operand(Arity),
    /// A value that C++ in the source captures.
    Value,
    /// An attribute of this C++ class.
    Attribute(&'m str),
    /// A property of this C++ type.
    Property(&'m str),
    /// The results of an op that is matched or built.
    Op(&'m Op<'m>),
    /// What C++ in a result returns.
    Native(NativeCode<'m>),
}

impl<'m> Bound<'m> {
    /// What an argument of C++ in the source is, if its constraint tells.
    pub(crate) fn captured_by(constraint: Option<Constraint<'m>>) -> Option<Self> {
        match constraint.map_or(Some("type"), Constraint::subject)? {
            "type" => Some(Bound::Value),
            "attribute" => Some(Bound::Attribute("::mlir::Attribute")),
            _ => constraint?.record().code("interfaceType").map(Bound::Property),
        }
    }

    /// How many things `__N` can pick from.
    pub(super) fn count(self) -> usize {
        match self {
            Bound::Op(op) => op.results().len(),
            Bound::Native(code) => code.returns(),
            _ => 1,
        }
    }

    pub(crate) fn yields(self, picked: Option<usize>) -> Yield<'m> {
        let Some(index) = picked.or((self.count() == 1).then_some(0)) else {
            return Yield::Pack(self.count());
        };
        match self {
            Bound::Operand(arity) => Yield::Values(arity),
            Bound::Op(op) => Yield::Values(op.results()[index].arity()),
            Bound::Native(code) if code.returns() == 1 => Yield::Unknown,
            Bound::Value | Bound::Native(_) => Yield::Values(Arity::Single),
            Bound::Attribute(class) => Yield::Attribute(class),
            Bound::Property(_) => Yield::Property,
        }
    }
}

/// A `location` directive. Without symbols it is a `NameLoc`, and with more than one part fused.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Place<'m> {
    /// The name, or the metadata of the fused location.
    pub text: Option<&'m str>,
    /// The values and ops whose locations it takes.
    pub symbols: Vec<Symbol<'m>>,
}

/// An entry of a pattern's list of constraints, such as `(SameShape $a, $b)`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Condition<'m> {
    /// The constraint.
    pub constraint: Constraint<'m>,
    /// Its `$_self`, as in `(HasNoUseOf:$x)`.
    pub subject: Option<Symbol<'m>>,
    /// Its `$0`, `$1` and so on. A type constraint has one, whose type is its `$_self`.
    pub arguments: Vec<Symbol<'m>>,
}

impl Condition<'_> {
    pub(crate) fn is_on_type(&self) -> bool {
        self.constraint.subject() == Some("type")
    }
}
