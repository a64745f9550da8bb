//! Well-typed random programs in the language of LLVM 22.
//!
//! Operands are mostly template arguments and fields, so that printed classes and the numbers
//! of anonymous records show the order of evaluation.

mod statement;
mod value;

use std::fmt;

use crate::rng::Rng;

/// Gives each operator something to work on. `Atom` is class 0.
const PRELUDE: &str = "class Atom;\ndef op : Atom;\ndef other : Atom;\n";
const ATOM: Type = Type::Record(0);

pub fn generate(seed: u64) -> String {
    let atoms = ["op", "other"].map(|name| Variable::new(name, ATOM));
    let mut generator = Generator {
        rng: Rng::new(seed),
        classes: vec![Template { name: "Atom".into(), ..Template::default() }],
        multiclasses: Vec::new(),
        defs: atoms.into(),
        scope: Vec::new(),
        loop_variables: Vec::new(),
        has_name: false,
        names_used: 0,
    };
    let count = 4 + generator.rng.below(8);
    PRELUDE.to_owned() + &generator.repeat(count, "", Generator::top_level_statement)
}

#[derive(Clone, PartialEq)]
enum Type {
    Bit,
    Int,
    String,
    Dag,
    Bits(usize),
    List(Box<Type>),
    /// An index into the classes.
    Record(usize),
}

impl Type {
    fn list(&self) -> Type {
        Type::List(Box::new(self.clone()))
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Type::Bit => f.write_str("bit"),
            Type::Int => f.write_str("int"),
            Type::String => f.write_str("string"),
            Type::Dag => f.write_str("dag"),
            Type::Bits(width) => write!(f, "bits<{width}>"),
            Type::List(element) => write!(f, "list<{element}>"),
            Type::Record(0) => f.write_str("Atom"),
            Type::Record(class) => write!(f, "C{class}"),
        }
    }
}

#[derive(Clone)]
struct Variable {
    name: String,
    ty: Type,
}

impl Variable {
    fn new(name: &str, ty: Type) -> Self {
        Variable { name: name.to_owned(), ty }
    }
}

/// A class or a multiclass.
#[derive(Clone, Default)]
struct Template {
    name: String,
    params: Vec<Variable>,
    /// How many of the parameters have no default.
    required: usize,
    /// Each field reads only those before it, so that no `let` makes a cycle.
    fields: Vec<Variable>,
    ancestors: Vec<usize>,
}

struct Generator {
    rng: Rng,
    classes: Vec<Template>,
    multiclasses: Vec<Template>,
    /// The defs whose names are known.
    defs: Vec<Variable>,
    scope: Vec<Variable>,
    /// Pasted to names, to keep them distinct.
    loop_variables: Vec<String>,
    /// Whether this is inside a multiclass, whose `NAME` is a value.
    has_name: bool,
    names_used: usize,
}

impl Generator {
    fn fresh(&mut self, prefix: &str) -> String {
        self.names_used += 1;
        format!("{prefix}{}", self.names_used)
    }

    fn repeat(
        &mut self,
        count: usize,
        separator: &str,
        mut make: impl FnMut(&mut Self) -> String,
    ) -> String {
        (0..count).map(|_| make(self)).collect::<Vec<_>>().join(separator)
    }

    fn scoped<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> T {
        let (outer, had_name) = (self.scope.len(), self.has_name);
        let made = make(self);
        self.scope.truncate(outer);
        self.has_name = had_name;
        made
    }

    fn declare(&mut self, prefix: &str, ty: Type) -> Variable {
        let variable = Variable { name: self.fresh(prefix), ty };
        self.scope.push(variable.clone());
        variable
    }

    fn any_type(&mut self) -> Type {
        match self.rng.below(12) {
            0..3 => Type::Int,
            3..5 => Type::String,
            5 => Type::Bit,
            6 => Type::Dag,
            7 => Type::Bits(1 + self.rng.below(5)),
            8..10 => self.any_type().list(),
            _ => Type::Record(self.rng.below(self.classes.len())),
        }
    }
}
