//! For the editor: the names that an op, attribute or type declares, and what its dags may hold.
//! Unlike the model, this also reads a class or an ill-formed def.

use crate::ods::pattern::DIRECTIVES;
use crate::ods::reading::accessors::{Fields, is_or_derives};
use crate::ods::text::naming::upper_camel;
use crate::ods::{AttrConstraint, Interface, Method};
use crate::records::{Dag, Field, Record, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// An operand, attribute or property whose constraint is not known.
    Argument,
    Operand,
    Attribute,
    Property,
    Result,
    Region,
    Successor,
    Parameter,
}

/// Each field that declares names, the operator of its dag, and the classes of what it holds.
#[rustfmt::skip]
static FIELDS: [(&str, Role, &str, &[&str]); 5] = [
    ("arguments", Role::Argument, "ins", &["TypeConstraint", "Attr", "Property", "Arg"]),
    ("results", Role::Result, "outs", &["TypeConstraint", "Res"]),
    ("regions", Role::Region, "region", &["Region"]),
    ("successors", Role::Successor, "successor", &["Successor"]),
    ("parameters", Role::Parameter, "ins", &["AttrOrTypeParameter", "TypeConstraint", "Attr"]),
];

impl Role {
    pub fn of_field(field: &str) -> Option<Role> {
        FIELDS.iter().find(|entry| entry.0 == field).map(|entry| entry.1)
    }

    pub fn word(self) -> &'static str {
        match self {
            Role::Argument => "argument",
            Role::Operand => "operand",
            Role::Attribute => "attribute",
            Role::Property => "property",
            Role::Result => "result",
            Role::Region => "region",
            Role::Successor => "successor",
            Role::Parameter => "parameter",
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Declared<'r> {
    pub name: &'r str,
    pub role: Role,
    /// With the `Arg` or `Res` around it.
    pub constraint: Value<'r>,
    pub record: Record<'r>,
    pub field: Field<'r>,
}

impl<'r> Declared<'r> {
    /// What it is for, and what it accepts.
    pub fn summaries(&self) -> impl Iterator<Item = &'r str> + use<'r> {
        let outer = self.constraint.as_def();
        outer.into_iter().chain(outer.and_then(wrapped)).map(|record| record.text("summary"))
    }

    /// The C++ methods that it would have under this name.
    pub fn accessors(&self, name: &str) -> Vec<String> {
        let mut forms = vec![("get", "")];
        match (self.role, self.constraint.as_def().map(|outer| wrapped(outer).unwrap_or(outer))) {
            (Role::Operand, _) => forms.push(("get", "Mutable")),
            (Role::Property, _) => forms.push(("set", "")),
            (Role::Attribute, Some(record)) => {
                let constraint = AttrConstraint::new(record);
                forms.extend([("get", "Attr"), ("get", "AttrName")]);
                forms.extend(constraint.base().plain_value().map(|_| ("set", "")));
                forms.push(("set", "Attr"));
                forms.extend(constraint.is_optional().then_some(("remove", "Attr")));
            }
            (Role::Parameter, _) if !self.record.flag("genAccessors") => forms.clear(),
            _ => {}
        }
        forms.into_iter().map(|(verb, end)| format!("{verb}{}{end}", upper_camel(name))).collect()
    }

    /// Whether it is a parameter whose name a `struct` directive prints.
    pub fn is_key(&self) -> bool {
        let directives = self.record.text("assemblyFormat").split("struct").skip(1);
        let mut words = directives
            .filter(|rest| self.role == Role::Parameter && rest.trim_start().starts_with('('))
            .flat_map(|rest| rest.split(|it: char| !it.is_alphanumeric() && !"_$".contains(it)));
        words.any(|word| word == "params" || word.strip_prefix('$') == Some(self.name))
    }
}

fn wrapped(record: Record) -> Option<Record> {
    record.def("constraint").filter(|_| record.is_a("OpVariable"))
}

pub(crate) fn all(record: Record<'_>) -> Vec<Declared<'_>> {
    let mut all = Vec::new();
    for (field, role, ..) in FIELDS {
        let Some(field) = record.field(field) else { continue };
        for arg in field.value().as_dag().into_iter().flat_map(Dag::args) {
            let inner = arg.value.as_def().map(|outer| wrapped(outer).unwrap_or(outer));
            let is = |class| role == Role::Argument && inner.is_some_and(|it| it.is_a(class));
            let role = match role {
                _ if is("TypeConstraint") => Role::Operand,
                _ if is("Attr") => Role::Attribute,
                _ if is("Property") => Role::Property,
                _ => role,
            };
            let constraint = arg.value;
            all.extend(arg.name.map(|name| Declared { name, role, constraint, record, field }));
        }
    }
    all
}

/// The summary and the description of any def. Either may be empty.
pub(crate) fn prose_of<'r>(def: Record<'r>) -> (&'r str, &'r str) {
    (def.text("summary"), def.text("description"))
}

/// What IR or a pipeline calls a def: `gpu.block_dim`, `#gpu.dim`, `!gpu.async.token`, a pass's flag.
pub(crate) fn ir_name(def: Record) -> Option<String> {
    let (sigil, dialect, mnemonic) = match () {
        _ if def.is_a("Op") => ("", "opDialect", "opName"),
        _ if def.is_a("AttrDef") => ("#", "dialect", "mnemonic"),
        _ if def.is_a("TypeDef") => ("!", "dialect", "mnemonic"),
        _ if def.is_a("PassBase") => return def.code("argument").map(str::to_owned),
        _ => return None,
    };
    let dialect = def.def(dialect)?.code("name").map(|name| format!("{name}."));
    Some(format!("{sigil}{}{}", dialect.unwrap_or_default(), def.code(mnemonic)?))
}

/// The methods that `class` may list for `interface`, if it is one that declares methods.
pub(crate) fn methods_to_declare<'r>(
    class: Record,
    interface: Record<'r>,
) -> Option<Vec<Method<'r>>> {
    let fits = class.is_a("DeclareInterfaceMethods") && interface.is_a("Interface");
    fits.then(|| Interface::new(interface).methods())
}

/// Whether it is an attribute or type, or a class of those.
pub(crate) fn has_parameters(record: Record) -> bool {
    is_or_derives(record, "AttrDef") || is_or_derives(record, "TypeDef")
}

/// Whether the strings that a class is given may be the names of an op's parts.
pub(crate) fn takes_names(class: Record) -> bool {
    class.is_a("PredOpTrait") || class.is_a("StrFunc")
}

/// What belongs at some place of a dag.
#[derive(Clone, Copy, Default)]
pub(crate) struct Wanted {
    defs: &'static [&'static str],
    classes: &'static [&'static str],
    rare_classes: &'static [&'static str],
}

impl Wanted {
    /// A def, or a class that would make one.
    pub fn takes(self, record: Record) -> bool {
        self.defs.contains(&record.name())
            || self.classes.iter().any(|class| is_or_derives(record, class))
    }

    pub fn seldom_takes(self, record: Record) -> bool {
        self.rare_classes.iter().any(|class| is_or_derives(record, class))
    }
}

/// For a dag that is passed to `class`, or else set as `field`: its operators or its arguments.
pub(crate) fn wanted_in_dag(
    class: Option<Record>,
    field: &str,
    is_operator: bool,
) -> Option<Wanted> {
    let of_field = |field: &str| {
        let (_, _, operator, classes) = FIELDS.iter().find(|entry| entry.0 == field)?;
        Some((std::slice::from_ref(operator), *classes))
    };
    let is = |base| class.is_some_and(|class| is_or_derives(class, base));
    let (defs, classes): (&[&str], &[&str]) = match class {
        None => of_field(field)?,
        Some(class) if class.field("sourcePattern").is_some() => {
            let (operators, rare_classes) = (&["Op", "NativeCodeCall"], &["Constraint"]);
            return Some(match is_operator {
                true => Wanted { defs: DIRECTIVES, classes: operators, rare_classes },
                false => Wanted { classes: &["Constraint", "NativeCodeCall"], ..Wanted::default() },
            });
        }
        _ if is("Arguments") => of_field("arguments")?,
        _ if is("Results") => of_field("results")?,
        _ if is("OpBuilder") || is("AttrOrTypeBuilder") || is("InterfaceMethod") => {
            (&["ins"], &["CArg"])
        }
        _ => return None,
    };
    Some(match is_operator {
        true => Wanted { defs, ..Wanted::default() },
        false => Wanted { classes, ..Wanted::default() },
    })
}
