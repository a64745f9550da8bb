//! The syntax tree. It lives in an arena and borrows its names from the source.

use crate::source::Span;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Name<'a> {
    pub text: &'a str,
    pub span: Span,
}

pub(crate) type Block<'a> = &'a [&'a Statement<'a>];

#[derive(Debug)]
pub(crate) struct Statement<'a> {
    /// The keyword.
    pub span: Span,
    pub kind: StatementKind<'a>,
}

impl<'a> Statement<'a> {
    /// The name that the statement defines, unless that is computed, as a def's is.
    pub fn declared_name(&self) -> Option<Name<'a>> {
        match self.kind {
            StatementKind::Class { name, .. }
            | StatementKind::Multiclass(Multiclass { name, .. })
            | StatementKind::Defset { name, .. }
            | StatementKind::Deftype { name, .. }
            | StatementKind::Defvar(&Defvar { name, .. }) => Some(name),
            _ => None,
        }
    }
}

#[derive(Debug)]
pub(crate) enum StatementKind<'a> {
    Class { name: Name<'a>, params: &'a [&'a Declaration<'a>], body: &'a RecordBody<'a> },
    Def { name: Option<&'a Expr<'a>>, body: &'a RecordBody<'a> },
    Multiclass(Multiclass<'a>),
    Defm { name: Option<&'a Expr<'a>>, parents: &'a [&'a ClassRef<'a>] },
    Let { bindings: &'a [&'a Let<'a>], body: Block<'a>, has_braces: bool },
    Foreach { variable: Name<'a>, over: Iteration<'a>, body: Block<'a> },
    If { condition: &'a Expr<'a>, then: Block<'a>, otherwise: Option<Block<'a>> },
    Defset { ty: &'a Type<'a>, name: Name<'a>, body: Block<'a> },
    Deftype { name: Name<'a>, ty: &'a Type<'a> },
    Defvar(&'a Defvar<'a>),
    Check(&'a Check<'a>),
}

#[derive(Debug)]
pub(crate) struct Multiclass<'a> {
    pub name: Name<'a>,
    pub params: &'a [&'a Declaration<'a>],
    pub parents: &'a [&'a ClassRef<'a>],
    pub body: Option<Block<'a>>,
}

#[derive(Debug)]
pub(crate) struct RecordBody<'a> {
    pub parents: &'a [&'a ClassRef<'a>],
    pub items: &'a [Item<'a>],
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Item<'a> {
    Field(&'a Declaration<'a>),
    Let(&'a Let<'a>),
    Defvar(&'a Defvar<'a>),
    Check(&'a Check<'a>),
}

/// A field or a template argument.
#[derive(Debug)]
pub(crate) struct Declaration<'a> {
    /// Whether it starts with `field`.
    pub is_marked: bool,
    pub ty: &'a Type<'a>,
    pub name: Name<'a>,
    pub value: Option<&'a Expr<'a>>,
}

#[derive(Debug)]
pub(crate) struct Let<'a> {
    /// The word before the name, which should be `append` or `prepend`.
    pub mode: Option<Name<'a>>,
    pub name: Name<'a>,
    pub bits: &'a [Range<'a>],
    pub value: &'a Expr<'a>,
}

#[derive(Debug)]
pub(crate) struct Defvar<'a> {
    pub name: Name<'a>,
    pub value: &'a Expr<'a>,
}

/// An `assert`, or without a condition, a `dump`.
#[derive(Debug)]
pub(crate) struct Check<'a> {
    pub condition: Option<&'a Expr<'a>>,
    pub message: &'a Expr<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Iteration<'a> {
    /// `{1, 3...5}`
    Ranges(&'a [Range<'a>]),
    /// A list, a number, or `3...5`.
    Plain(Range<'a>),
}

/// `first`, or `first...last`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Range<'a> {
    pub first: &'a Expr<'a>,
    pub last: Option<&'a Expr<'a>>,
}

#[derive(Debug)]
pub(crate) struct ClassRef<'a> {
    pub span: Span,
    pub name: Name<'a>,
    pub arguments: &'a [Pair<'a>],
}

/// A value and what may stand before it: `name = value` or `condition : value`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pair<'a> {
    pub key: Option<&'a Expr<'a>>,
    pub value: &'a Expr<'a>,
}

#[derive(Debug)]
pub(crate) struct Type<'a> {
    pub span: Span,
    pub kind: TypeKind<'a>,
}

#[derive(Debug)]
pub(crate) enum TypeKind<'a> {
    Bit,
    Int,
    String,
    Dag,
    Bits(i64),
    List(&'a Type<'a>),
    Named(Name<'a>),
}

#[derive(Debug)]
pub(crate) struct Expr<'a> {
    pub span: Span,
    pub kind: ExprKind<'a>,
}

#[derive(Debug)]
pub(crate) enum ExprKind<'a> {
    Unset,
    Int(i64),
    /// The digits after `0b`.
    Binary(&'a str),
    String(&'a str),
    Code(&'a str),
    Name(&'a str),
    Instance(&'a ClassRef<'a>),
    Bits(&'a [&'a Expr<'a>]),
    List(&'a [&'a Expr<'a>], Option<&'a Type<'a>>),
    /// The operator, then the arguments.
    Dag(&'a [&'a DagArg<'a>]),
    Bang(&'a Bang<'a>),
    BitRange(&'a Expr<'a>, &'a [Range<'a>]),
    /// `list[index]`, `list[index,]` or `list[ranges]`.
    Slice {
        list: &'a Expr<'a>,
        ranges: &'a [Range<'a>],
        has_trailing_comma: bool,
    },
    Field(&'a Expr<'a>, Name<'a>),
    /// The right side is missing after a trailing `#`.
    Paste(&'a Expr<'a>, Option<&'a Expr<'a>>),
}

impl<'a> Expr<'a> {
    /// The part that stands before all suffixes and pastes.
    pub fn leftmost(&self) -> &Expr<'a> {
        use ExprKind::{BitRange, Field, Paste, Slice};
        let mut expr = self;
        while let BitRange(inner, _)
        | Slice { list: inner, .. }
        | Field(inner, _)
        | Paste(inner, _) = expr.kind
        {
            expr = inner;
        }
        expr
    }

    /// The identifier that the expression starts with, if it starts with one.
    pub fn leading_name(&self) -> Option<&'a str> {
        match self.leftmost().kind {
            ExprKind::Name(name) => Some(name),
            ExprKind::Instance(class) => Some(class.name.text),
            _ => None,
        }
    }
}

#[derive(Debug)]
pub(crate) struct DagArg<'a> {
    pub value: Option<&'a Expr<'a>>,
    pub name: Option<&'a str>,
}

#[derive(Debug)]
pub(crate) struct Bang<'a> {
    /// Without the `!`.
    pub name: Name<'a>,
    pub ty: Option<&'a Type<'a>>,
    pub operands: &'a [Pair<'a>],
    pub has_trailing_comma: bool,
}
