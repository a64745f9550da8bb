//! Rewrite rules.

use super::{Arity, Constraint, Location};

objects! {
    /// A rewrite rule.
    pub struct Pattern {
        /// The name of its record.
        pub def: String,
        /// The name of its C++ class.
        pub cpp_class: String,
        /// Where it is defined.
        pub location: Location,
        /// The name of the op that it replaces.
        pub root: String,
        /// Rules with a higher benefit are tried first.
        pub benefit: u16,
        /// The names that it binds.
        pub bindings: Vec<PatternBinding>,
        /// The tree that it matches.
        pub source: PatternNode,
        /// What must hold besides.
        pub constraints: Vec<PatternCondition>,
        /// The trees that it builds.
        pub results: Vec<PatternNode>,
        /// What runs after the results are built, and before the root is replaced.
        pub supplemental: Vec<PatternNode>,
    }

    /// A name that a rule binds.
    pub struct PatternBinding {
        /// The name, without the `$`.
        pub name: String,
        /// What it is bound to.
        pub kind: BindingKind,
        /// The arity of an `operand`.
        pub arity: IfApplies<Arity>,
        /// The C++ type of an `attribute` or a `property`.
        pub cpp_type: IfApplies<String>,
        /// The name of an `op`.
        pub op: IfApplies<String>,
    }

    /// A node of a tree that a rule matches or builds.
    pub struct PatternNode {
        /// The kind of node, which says which other keys apply.
        pub kind: NodeKind,
        /// The name of an `op`.
        pub op: IfApplies<String>,
        /// The C++ of a `native`, a `transform` or a `code`.
        pub code: IfApplies<String>,
        /// How many values a `native` gives.
        pub returns: IfApplies<usize>,
        /// The constraint of a `capture`, or the value of a `constant`.
        pub constraint: IfApplies<Constraint>,
        /// The symbol that it binds or uses.
        pub symbol: IfApplies<PatternSymbol>,
        /// Its arguments.
        pub children: IfApplies<Vec<PatternNode>>,
        /// Its `location` directive.
        pub place: IfApplies<PatternPlace>,
        /// The arguments of an op's `returnType` directive.
        pub return_types: IfApplies<Vec<PatternNode>>,
        /// The positions of the root's results that it replaces, unless it is auxiliary.
        pub replaces: IfApplies<Vec<usize>>,
    }

    /// A use of a binding.
    pub struct PatternSymbol {
        /// The name of the binding.
        pub name: String,
        /// The `N` of `$name__N`.
        pub result: Option<usize>,
    }

    /// A `location` directive.
    pub struct PatternPlace {
        /// Its string.
        pub text: Option<String>,
        /// The symbols whose locations it takes.
        pub symbols: Vec<PatternSymbol>,
    }

    /// An additional constraint of a rule.
    pub struct PatternCondition {
        /// The constraint.
        pub constraint: Constraint,
        /// The symbol that is its `$_self`.
        pub subject: Option<PatternSymbol>,
        /// The symbols that are its arguments.
        pub arguments: Vec<PatternSymbol>,
    }
}

words! {
    /// What a name is bound to. A `value` comes from C++ in the source, and a `native` from C++ in
    /// a result.
    pub enum BindingKind { Operand, Value, Attribute, Property, Op, Native }

    /// An `op` is matched or built, and a `native` is a dag of a `NativeCodeCall`. `either` and
    /// `variadic` are those directives. A `capture` is a leaf of the source. A `use` is `$x` or
    /// `(replaceWithValue $x)`, and a `transform` is `NativeCodeCall<"...">:$x`. A `constant` is a
    /// `ConstantAttr`, a `ConstantProp` or a case of an enum. A `code` is a string in `returnType`.
    pub enum NodeKind { Op, Native, Either, Variadic, Capture, Use, Transform, Constant, Code }
}
