//! `--enums`: a module for each enum, whose values can be passed as attributes.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::forwarding::{FORWARDER_IMPORTS, write_unforwarded};
use super::names::{CONSTRUCTOR_LOCALS, enum_scope};
use super::signature::Signature;
use super::text::{escape, literal, write_docstring};
use crate::diagnostic::Error;
use crate::generate::binding::text::Constructors;
use crate::generate::binding::{Form, Members, Scope, enum_wrappers};
use crate::generate::writer::Writer;
use crate::ods::format::is_keyword;
use crate::ods::{AttrConstraint, Enum, Model, one_line};

#[derive(Default)]
pub(super) struct Enums<'r> {
    /// By C++ type, which is the same in every input.
    modules: IndexMap<String, EnumModule<'r>>,
    /// The attribute defs around enums, by C++ class. Some have a syntax that only C++ knows.
    wrappers: FxHashMap<&'r str, Option<Form>>,
}

struct EnumModule<'r> {
    name: String,
    enumeration: Enum<'r>,
    /// What `Attribute(value)` makes.
    form: Option<Form>,
}

impl<'r> Enums<'r> {
    /// The enums that the ops or the constructors take, that the dialect's attributes wrap, or that
    /// are in its C++ namespace.
    pub fn new(
        models: &[Model<'r>],
        members: &Members<'_, 'r>,
        signatures: &[Signature<'_, 'r>],
        constructors: &Constructors<'_, 'r>,
        mut scope: Scope,
    ) -> Result<Self, Error> {
        let mut enums = Enums::default();
        let mut uses = Vec::from_iter(signatures.iter().flat_map(|it| it.plan.constraints.clone()));
        for model in models {
            for def in enum_wrappers(model.records())? {
                let constraint = AttrConstraint::new(def.record);
                enums.wrappers.insert(constraint.storage_type(), Form::wrapped(&def));
                if def.dialect.name() == members.dialect.name() {
                    uses.push(constraint);
                }
            }
        }
        for constraint in uses {
            if let Some(enumeration) = constraint.enumeration() {
                enums.add(enumeration, enums.form(constraint, enumeration));
            }
        }
        let namespace = members.dialect.cpp_namespace().trim_start_matches("::");
        for enumeration in models.iter().flat_map(Model::enums) {
            if enumeration.cpp_namespace().trim_start_matches("::") == namespace {
                enums.add(enumeration, Some(Form::plain(enumeration)));
            }
        }
        if !constructors.all.is_empty() {
            scope.avoid(CONSTRUCTOR_LOCALS.iter().copied());
        }
        for enumeration in constructors.enums() {
            enums.add(enumeration, Some(Form::plain(enumeration)));
        }
        enums.name_modules(signatures, scope);
        Ok(enums)
    }

    fn add(&mut self, enumeration: Enum<'r>, form: Option<Form>) {
        let module = EnumModule { name: enumeration.name().to_owned(), enumeration, form };
        self.modules.entry(enumeration.cpp_type()).or_insert(module);
    }

    fn name_modules(&mut self, signatures: &[Signature], mut scope: Scope) {
        self.modules.sort_by(|_, a, _, b| a.name.cmp(&b.name));
        // A parameter of the same name would hide the module from the function's body.
        let parameters = signatures.iter().flat_map(Signature::parameters);
        scope.avoid(parameters.map(|parameter| parameter.name.as_str()));
        scope.avoid(FORWARDER_IMPORTS.split_whitespace());
        let names = scope.claim_all(&Vec::from_iter(self.modules.values().map(|it| &it.name)));
        self.modules.values_mut().zip(names).for_each(|(module, name)| module.name = name);
    }

    fn form(&self, constraint: AttrConstraint<'r>, enumeration: Enum) -> Option<Form> {
        let wrapper = self.wrappers.get(constraint.storage_type());
        wrapper.cloned().unwrap_or_else(|| Some(Form::plain(enumeration)))
    }

    fn module(&self, constraint: AttrConstraint) -> Option<&EnumModule<'r>> {
        if self.modules.is_empty() {
            return None;
        }
        self.modules.get(&constraint.enumeration()?.cpp_type())
    }

    /// The name of the module that holds the cases of such an attribute.
    pub fn module_of(&self, constraint: AttrConstraint) -> Option<&str> {
        self.module(constraint).map(|module| module.name.as_str())
    }

    /// The name of the module of an enum that a constructor takes.
    pub fn name_of(&self, enumeration: Enum) -> &str {
        self.modules.get(&enumeration.cpp_type()).map_or("", |module| &module.name)
    }

    /// The expression for the value with this number.
    pub fn constant(&self, enumeration: Enum, number: u64) -> String {
        let name = self.name_of(enumeration);
        let case = enumeration.cpp_cases().iter().position(|case| case.value == number);
        match case {
            Some(at) => format!("{name}.{}", symbols(enumeration, name)[at]),
            None => format!("{name}.T({})", number.cast_signed()),
        }
    }

    /// What to hand to the host for the parameter `value`. That is the parameter itself, unless
    /// this attribute holds its enum in another form than `Attribute(value)` makes.
    pub fn convert(&self, constraint: AttrConstraint<'r>, value: &str) -> String {
        let special = self.module(constraint).and_then(|module| {
            let form = self.form(constraint, module.enumeration);
            let spelled = spell(&form.filter(|form| Some(form) != module.form.as_ref())?, value);
            let name = &module.name;
            Some(format!("{value} isa {name}.T ? Base.parse(Attribute, {spelled}) : {value}"))
        });
        special.unwrap_or_else(|| value.to_owned())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.modules.values().map(|module| module.name.as_str())
    }

    pub fn write(&self, w: &mut Writer, is_fragment: bool) {
        for module in self.modules.values() {
            w.blank();
            write_unforwarded(w, &module.name, is_fragment, |w| module.write(w));
        }
    }
}

impl EnumModule<'_> {
    fn write(&self, w: &mut Writer) {
        let EnumModule { name, enumeration, form } = self;
        let (cases, symbols) = (enumeration.cpp_cases(), symbols(*enumeration, name));
        let values = cases.iter().map(|case| case.value.cast_signed());

        write_docstring(w, &self.documentation(&symbols));
        w.block(format_args!("module {name}"), "end", |w| {
            w.block("struct T", "end", |w| w.line("value::Base.Int64"));
            for (symbol, value) in symbols.iter().zip(values.clone()) {
                w.line(format_args!("const {symbol} = T({value})"));
            }
        });
        w.block("let _spellings = Base.Pair{Base.Int64,Base.String}[", "end", |w| {
            w.indented(|w| {
                for (case, value) in cases.iter().zip(values) {
                    w.line(format_args!("{value} => {},", literal(&keyword_or_string(case.text))));
                }
            });
            w.line("]");
            self.write_printing(w);
        });
        if enumeration.is_bit_enum() {
            for operator in ['|', '&'] {
                w.line(format_args!(
                    "Base.:{operator}(_a::{name}.T, _b::{name}.T) = {name}.T(_a.value {operator} _b.value)"
                ));
            }
        }
        if let Some(form) = form {
            let text = spell(form, "_x");
            w.line(format_args!(
                "IR.Attribute(_x::{name}.T; _options...) = Base.parse(Attribute, {text}; _options...)"
            ));
        }
    }

    /// Prints a value as IR spells it: as one case, as a list of flags, or else as a number.
    fn write_printing(&self, w: &mut Writer) {
        w.block(format_args!("function Base.print(io::Base.IO, x::{}.T)", self.name), "end", |w| {
            w.block("for (value, text) in _spellings", "end", |w| {
                w.line("value == x.value && return Base.print(io, text)");
            });
            if let Some(syntax) = self.enumeration.flag_syntax() {
                w.line("flags = [text for (bit, text) in _spellings if Base.count_ones(bit) == 1 && x.value & bit != 0]");
                w.line(format_args!(
                    "0 < Base.length(flags) == Base.count_ones(x.value) && return Base.join(io, flags, {})",
                    literal(syntax.separator)
                ));
            }
            w.line("return Base.print(io, x.value)");
        });
    }

    fn documentation(&self, symbols: &[String]) -> String {
        let cases = Vec::from_iter(symbols.iter().map(|symbol| format!("`{symbol}`"))).join(", ");
        let combine = if self.enumeration.is_bit_enum() { " They combine with `|`." } else { "" };
        let passing = match self.form {
            Some(_) => "",
            None => " Their attribute has a syntax of its own, so pass an `Attribute` instead.",
        };
        let summary = one_line(self.enumeration.summary());
        format!("`{}`\n\n{summary}\n\nThe cases are {cases}.{combine}{passing}", self.name)
    }
}

/// The names of the cases in the enum's module.
fn symbols(enumeration: Enum, module: &str) -> Vec<String> {
    enum_scope(module).claim_all(&Vec::from_iter(enumeration.cases().iter().map(|it| it.symbol())))
}

/// A Julia string that spells `value`, a variable that holds a value of the enum.
fn spell(form: &Form, value: &str) -> String {
    match form {
        Form::Integer(width) => format!("\"$({value}.value) : i{width}\""),
        Form::String => format!("Base.repr(Base.strip(Base.string({value}), '\"'))"),
        Form::Wrapped { before, after, .. } => {
            format!("\"{}$({value}){}\"", escape(before), escape(after))
        }
    }
}

/// A case's spelling as MLIR reads it: a keyword, or else a string.
fn keyword_or_string(text: &str) -> String {
    if is_keyword(text) {
        return text.to_owned();
    }
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' | '\0'..' ' => format!("\\{:02X}", u32::from(c)),
        _ => c.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}
