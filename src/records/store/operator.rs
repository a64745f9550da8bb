//! The operators that an unresolved value can hold.

macro_rules! operators {
    ($($variant:ident $name:literal,)* ; $($(#[$doc:meta])* $hidden:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(clippy::enum_variant_names, reason = "they are named after the operators")]
        pub(crate) enum Op {
            $($variant,)*
            $($(#[$doc])* $hidden,)*
        }

        impl Op {
            /// The names that may follow `!`.
            pub const NAMES: &[&str] = &[$($name),*];

            pub fn from_name(name: &str) -> Option<Op> {
                match name {
                    $($name => Some(Op::$variant),)*
                    _ => None,
                }
            }

            pub fn name(self) -> &'static str {
                match self {
                    $(Op::$variant => $name,)*
                    $(Op::$hidden)|* => "",
                }
            }
        }
    };
}

operators! {
    Add "add", And "and", Cast "cast", Con "con", Cond "cond", Dag "dag", Div "div",
    Empty "empty", Eq "eq", Exists "exists", Filter "filter", Find "find", Foldl "foldl",
    Foreach "foreach", Ge "ge", GetDagArg "getdagarg", GetDagName "getdagname",
    GetDagOp "getdagop", GetDagOpName "getdagopname", Gt "gt", Head "head", If "if",
    Initialized "initialized", Instances "instances", Interleave "interleave", IsA "isa",
    Le "le", ListConcat "listconcat", ListFlatten "listflatten", ListRemove "listremove",
    ListSplat "listsplat", LogTwo "logtwo", Lt "lt", Match "match", Mul "mul", Ne "ne",
    Not "not", Or "or", Range "range", Repr "repr", SetDagArg "setdagarg",
    SetDagName "setdagname", SetDagOp "setdagop", SetDagOpName "setdagopname", Shl "shl",
    Size "size", Sort "sort", Sra "sra", Srl "srl", StrConcat "strconcat", Sub "sub",
    Subst "subst", Substr "substr", Switch "switch", Tail "tail", ToLower "tolower",
    ToUpper "toupper", Xor "xor",
    ;
    /// `list[index]`
    Element,
    /// `list[indices]`
    Slice,
    /// `first...last` in a slice
    Through,
    /// `record.name`
    Field,
    /// `value{index}`
    BitOf,
    /// A value whose evaluation waits until it is known to be needed.
    Deferred,
}

impl Op {
    /// Whether the operands are a variable, a sequence, and a body that sees the variable.
    pub fn binds_variable(self) -> bool {
        matches!(self, Op::Foreach | Op::Filter | Op::Sort)
    }
}
