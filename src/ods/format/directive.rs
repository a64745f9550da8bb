//! The directives of formats.

/// The hint on a word that is no directive.
pub(crate) const NEWER_DIRECTIVE: &str = "it may come from a newer MLIR than this tdr knows";

#[derive(Clone, Copy)]
pub(crate) struct Directive {
    /// The name, and what it takes.
    pub form: &'static str,
    pub meaning: &'static str,
    /// The directives that it can be an argument of, and `.` if it can stand alone.
    places: &'static str,
}

impl Directive {
    /// Those of attributes and types, or else those of ops.
    pub fn all(for_parameters: bool) -> impl Iterator<Item = Directive> {
        let table = if for_parameters { OF_PARAMETERS } else { OF_OPS };
        table.iter().map(|&(form, places, meaning)| Directive { form, meaning, places })
    }

    pub fn names(for_parameters: bool) -> impl Iterator<Item = &'static str> {
        Self::all(for_parameters).map(Directive::name)
    }

    pub fn name(self) -> &'static str {
        self.form.split(['(', '<']).next().unwrap_or("")
    }

    /// Whether it has this name, and takes arguments.
    pub fn is_called(self, name: &str) -> bool {
        self.name() == name && self.form != name
    }

    /// `outer` is empty outside the parentheses of any directive.
    pub fn may_stand_in(self, outer: &str) -> bool {
        let outer = if matches!(outer, "" | "oilist") { "." } else { outer };
        self.places.split(' ').any(|place| place == outer)
    }
}

#[rustfmt::skip]
const OF_OPS: &[(&str, &str, &str)] = &[
    ("attr-dict", ". custom ref", "The attributes that the format does not name, in braces."),
    ("attr-dict-with-keyword", ". custom ref", "Like `attr-dict`, after the word `attributes`."),
    ("custom<Name>(arguments)", ".", "What your C++ functions `parseName` and `printName` read and write."),
    ("enum($attribute)", ".", "The case of an enum attribute, without the attribute's own syntax around it."),
    ("functional-type(inputs, outputs)", ".", "The types of some operands or results and of others, written as the type of a function."),
    ("oilist(`keyword` elements | ...)", ".", "Optional clauses in any order, each led by its keyword. ``oilist<`,`>(...)`` has a literal between them."),
    ("operands", ". type functional-type", "All operands."),
    ("prop-dict", ". custom", "The attributes and properties that the format does not name, in angle brackets."),
    ("qualified(element)", ". custom", "An attribute or a type with its dialect and mnemonic, which are otherwise left out."),
    ("ref(element)", "custom", "Hands a custom directive something that was parsed before it."),
    ("regions", ".", "All regions."),
    ("results", "type functional-type", "All results."),
    ("successors", ".", "All successors."),
    ("type(values)", ". custom ref qualified", "The types of an operand or result, of `operands` or of `results`."),
];

#[rustfmt::skip]
const OF_PARAMETERS: &[(&str, &str, &str)] = &[
    ("custom<Name>(arguments)", ". struct", "What your C++ functions `parseName` and `printName` read and write."),
    ("params", ". struct", "All parameters, with commas between them."),
    ("qualified($name)", ". struct custom", "A parameter with its dialect and mnemonic, which are otherwise left out."),
    ("ref($name)", "custom", "Hands a custom directive a parameter that was parsed before it."),
    ("struct(parameters)", ".", "Each parameter after its name and `=`, in any order, with commas between them."),
];
