//! `--attributes`: a function that makes each attribute and type, and one that tests for it.

use super::docstring::description;
use super::enums::Enums;
use super::forwarding::write_unforwarded;
use super::names::constructor_scope;
use super::text::{literal, write_docstring};
use crate::generate::binding::text::{
    Argument, Constant, Constructor, Constructors, Expected, Spelling, Step, Test, Word,
};
use crate::generate::writer::Writer;
use crate::ods::attr_type::Kind;

/// The module of the helpers that the functions call.
pub(super) const HELPERS: &str = "_ods";

pub(super) fn write(w: &mut Writer, constructors: &Constructors, enums: &Enums, is_fragment: bool) {
    if constructors.all.is_empty() {
        return;
    }
    w.blank();
    write_unforwarded(w, HELPERS, is_fragment, |w| {
        w.line(format_args!("module {HELPERS}\nimport ..IR, ..Attribute\n"));
        w.line(format_args!("{}end", include_str!("constructors.jl.in")));
    });
    for plan in &constructors.all {
        w.blank();
        let function = Function::new(plan, enums);
        // A fragment may be joined to others that include the same def.
        if is_fragment {
            w.line(format_args!("Base.@isdefined({}) || Base.@eval begin", plan.test_name));
            function.write(w);
            w.line("end");
        } else {
            function.write(w);
        }
    }
}

/// The names in one function. Both lists have an entry for each parameter of the def.
struct Function<'a, 'r> {
    plan: &'a Constructor<'a, 'r>,
    enums: &'a Enums<'r>,
    names: Vec<String>,
    /// The variables that hold the arguments' texts.
    texts: Vec<String>,
}

impl<'a, 'r> Function<'a, 'r> {
    fn new(plan: &'a Constructor<'a, 'r>, enums: &'a Enums<'r>) -> Self {
        let mut scope = constructor_scope().without(HELPERS);
        let used = plan.taken().filter_map(|(_, it)| it.spelling.cases());
        scope.avoid(used.map(|it| enums.name_of(it.enumeration)));
        let names =
            scope.claim_all(&Vec::from_iter(plan.def.parameters().iter().map(|it| it.name())));
        let texts = names.iter().map(|name| scope.claim(&format!("{name}_text"))).collect();
        Function { plan, enums, names, texts }
    }

    fn write(&self, w: &mut Writer) {
        let Constructor { def, test_name, class, steps, .. } = self.plan;
        let base = base_type(def.kind());
        write_docstring(w, &self.documentation());
        let context = "context::IR.Context=IR.current_context()";
        w.block(format_args!("function {}", self.signature(context)), "end", |w| {
            for (at, argument) in self.plan.taken() {
                let (name, text) = (&self.names[at], &self.texts[at]);
                let spelled = self.spell(&argument.spelling, &literal(name), name);
                match argument.may_lack_text() {
                    true => {
                        w.line(format_args!("{text} = {name} === nothing ? nothing : {spelled}"))
                    }
                    false => w.line(format_args!("{text} = {spelled}")),
                }
            }
            w.line("_words = Base.Any[]");
            self.write_steps(w, steps);
            w.line(format_args!("return _ods.build({base}, _words, context)"));
        });
        w.blank();
        let label = self.plan.label();
        write_docstring(w, &format!("    {test_name}(value)\n\nWhether `value` is a `{label}`."));
        let pattern = regex(&class.pattern);
        w.line(format_args!("{test_name}(value) = _ods.is_of_class(value, {base}, {pattern})"));
    }

    fn signature(&self, context: &str) -> String {
        let (mut required, mut optional) = (Vec::new(), Vec::new());
        for (at, argument) in self.plan.taken() {
            match self.default(argument) {
                None => required.push(self.names[at].clone()),
                Some(default) => optional.push(format!("{} = {default}", self.names[at])),
            }
        }
        optional.push(context.to_owned());
        format!("{}({}; {})", self.plan.name, required.join(", "), optional.join(", "))
    }

    fn documentation(&self) -> String {
        let item = |(at, argument): (usize, &Argument<'r>)| {
            let (name, ty) = (&self.names[at], self.type_of(&argument.spelling));
            format!("- `{name}::{ty}`: {}\n", argument.about())
        };
        let items = String::from_iter(self.plan.taken().map(item));
        let paragraphs = [
            format!("    {}", self.signature("context")),
            self.plan.headline(),
            description(self.plan.def.description()),
            self.plan.omissions().map(|it| it + ".").unwrap_or_default(),
            if items.is_empty() { items } else { format!("# Arguments\n\n{items}") },
        ];
        Vec::from_iter(paragraphs.into_iter().filter(|it| !it.is_empty())).join("\n\n")
    }

    fn write_steps(&self, w: &mut Writer, steps: &[Step]) {
        for step in steps {
            match step {
                Step::Write(words) => {
                    let words = Vec::from_iter(words.iter().map(|it| self.word(it))).join(", ");
                    w.line(format_args!("Base.push!(_words, {words})"));
                }
                Step::Separate(text) => w.line(format_args!("_comma = {}", literal(text))),
                Step::Refuse(at, reason) => {
                    let (name, reason) = (literal(&self.names[*at]), literal(reason));
                    w.line(format_args!("_ods.refuse({name}, {reason})"));
                }
                Step::If { any_of, then, otherwise } => {
                    let test = Vec::from_iter(any_of.iter().map(|it| self.test(it))).join(" || ");
                    w.line(format_args!("if {test}"));
                    w.indented(|w| self.write_steps(w, then));
                    if !otherwise.is_empty() {
                        w.line("else");
                        w.indented(|w| self.write_steps(w, otherwise));
                    }
                    w.line("end");
                }
            }
        }
    }

    fn word(&self, word: &Word) -> String {
        match word {
            Word::Text(text) => literal(text),
            Word::Value(at) => self.texts[*at].clone(),
            Word::Separator => "_comma".to_owned(),
            Word::Guard(at, next) => {
                format!("{} => {}", literal(&self.names[*at]), regex(&next.pattern()))
            }
        }
    }

    fn test(&self, Test { parameter, is_equal, expected }: &Test) -> String {
        let expected = match expected {
            Expected::Nothing => "nothing".to_owned(),
            Expected::Text(text) => literal(text),
            Expected::OfDefault => {
                let of = |it: &Argument<'r>| {
                    Some(self.spell(it.spelling.present(), "\"\"", &self.default(it)?))
                };
                self.plan.arguments[*parameter].as_ref().and_then(of).unwrap_or_default()
            }
        };
        format!("{} {} {expected}", self.texts[*parameter], if *is_equal { "==" } else { "!=" })
    }

    fn default(&self, argument: &Argument<'r>) -> Option<String> {
        Some(match argument.default? {
            Constant::Nothing => "nothing".to_owned(),
            Constant::EmptyList => "()".to_owned(),
            Constant::Bool(it) => it.to_string(),
            Constant::Integer(it) => it.to_string(),
            Constant::Float(it) => format!("{it:?}"),
            Constant::String(it) => literal(it),
            Constant::Case(it) => self.enums.constant(argument.spelling.cases()?.enumeration, it),
        })
    }

    /// The type that documentation shows.
    fn type_of(&self, spelling: &Spelling<'r>) -> String {
        match spelling {
            Spelling::Bool => "Bool".to_owned(),
            Spelling::Integer { .. } => "Integer".to_owned(),
            Spelling::Float(_) => "Real".to_owned(),
            Spelling::String => "AbstractString".to_owned(),
            Spelling::Enum(it) => format!("{}.T", self.enums.name_of(it.enumeration)),
            Spelling::AffineMap => "IR.AffineMap".to_owned(),
            Spelling::Printed { kind, .. } => base_type(*kind).to_owned(),
            Spelling::Either(_, plain) => format!("Union{{{},Attribute}}", self.type_of(plain)),
            Spelling::Between(_, inner, _) => self.type_of(inner),
            Spelling::List(element) => format!("AbstractVector{{<:{}}}", self.type_of(element)),
            Spelling::Optional(inner) => format!("Union{{{},Nothing}}", self.type_of(inner)),
        }
    }

    /// The expression for the text of `value`. Its errors speak of `name`, an expression too.
    fn spell(&self, spelling: &Spelling<'r>, name: &str, value: &str) -> String {
        let call = |helper: &str, more: &str| format!("_ods.{helper}({name}, {value}{more})");
        let either = |attribute: &Spelling<'r>, plain: &str| {
            format!("({value} isa Attribute ? {} : {plain})", self.spell(attribute, name, value))
        };
        match spelling {
            Spelling::Bool => call("bool", ""),
            Spelling::Integer { width, is_signed } => {
                call("integer", &format!(", {width}, {is_signed}"))
            }
            Spelling::Float(width) => call("float", &format!(", {width}")),
            Spelling::String => call("quoted", ""),
            Spelling::Enum(it) => {
                let case = it.wrapper.as_ref().map_or(value.to_owned(), |it| either(it, value));
                let pair = |(text, number): (&&str, &u64)| {
                    format!("{} => {}", literal(text), number.cast_signed())
                };
                let pairs = Vec::from_iter(it.numbers.iter().map(pair)).join(", ");
                let flags = match it.separator {
                    "" => String::new(),
                    separator => format!(", {}, {}", literal(separator), it.is_quoted),
                };
                let module = self.enums.name_of(it.enumeration);
                let numeric = if it.is_numeric { "; is_numeric=true" } else { "" };
                format!("_ods.case({name}, {case}, {module}.T, [{pairs}]{flags}{numeric})")
            }
            Spelling::AffineMap => call("affine_map", ""),
            Spelling::Printed { kind, class, is_before_colon } => {
                let class = class
                    .as_ref()
                    .map(|it| format!(", {}, {}", literal(&it.name), regex(&it.pattern)));
                let colon = if *is_before_colon { "; is_before_colon=true" } else { "" };
                let (base, class) = (base_type(*kind), class.unwrap_or_default());
                call("printed", &format!(", {base}{class}{colon}"))
            }
            Spelling::Either(attribute, plain) => {
                either(attribute, &self.spell(plain, name, value))
            }
            Spelling::Between(before, inner, after) => {
                let inner = self.spell(inner, name, value);
                format!("Base.string({}, {inner}, {})", literal(before), literal(after))
            }
            Spelling::List(element) => {
                call("list", &format!(", (_name, _it) -> {}", self.spell(element, "_name", "_it")))
            }
            Spelling::Optional(inner) => {
                format!("({value} === nothing ? \"\" : {})", self.spell(inner, name, value))
            }
        }
    }
}

fn base_type(kind: Kind) -> &'static str {
    kind.pick("Attribute", "IR.Type")
}

/// A regular expression that matches only at the start.
fn regex(pattern: &str) -> String {
    format!("r\"^(?:{})\"", pattern.replace('"', "\\x22"))
}
