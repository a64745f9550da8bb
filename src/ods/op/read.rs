//! Reads an op's def, and finds all that is ill-formed in it.

use rustc_hash::FxHashMap;

use crate::diagnostic::{Diagnostic, Hint, did_you_mean};
use crate::ods::constraint::predicate::leading_name;
use crate::ods::inference::{self, deduce};
use crate::ods::reading::accessors::{Fields, is_or_derives};
use crate::ods::text::naming::label;
use crate::ods::{
    Argument, Arity, AttrConstraint, Attribute, Builder, Constraint, Dialect, Features, Inference,
    Named, Op, OpResult, Part, Predicate, PropConstraint, Trait, TypeConstraint, traits,
};
use crate::records::{Dag, FromValue, Record, TypeKind, Value};

/// A search for a similar name looks at all names, so only an op's first errors get one.
const MOST_SUGGESTIONS: usize = 20;

pub(crate) fn read(record: Record<'_>, features: Features) -> Result<Op<'_>, Vec<Diagnostic>> {
    let mut reader = Reader { record, errors: Vec::new(), names: FxHashMap::default() };
    let Some(dialect) = reader.required(record, "opDialect").map(Dialect::new) else {
        return Err(reader.errors);
    };
    let mut op = Op {
        record,
        dialect,
        name: reader.name(dialect),
        arguments: reader.arguments(),
        operands: Vec::new(),
        attributes: Vec::new(),
        properties: Vec::new(),
        results: reader.results(),
        regions: reader.blocks("regions", "region", "VariadicRegion"),
        successors: reader.blocks("successors", "successor", "VariadicSuccessor"),
        traits: traits::flatten(record, &mut reader.errors),
        builders: reader.builders(),
        inference: Inference::default(),
        features,
    };
    for &argument in &op.arguments {
        match argument {
            Argument::Operand(operand) => op.operands.push(operand),
            Argument::Attribute(attribute) => op.attributes.push(attribute),
            Argument::Property(property) => op.properties.push(property),
        }
    }
    op.attributes.extend(reader.derived_attributes());
    reader.errors.extend(traits::missing_dependencies(record, &op.traits));
    reader.check_references(&op);
    if !reader.errors.is_empty() {
        return Err(reader.errors);
    }
    deduce::infer(&mut op);
    Ok(op)
}

impl<'r> Op<'r> {
    /// The def as an op, if it is well formed and fits an output, without reading the others.
    pub(crate) fn alone(def: Record<'r>) -> Option<Self> {
        let is_op = !def.is_class() && def.is_a("Op");
        let fits = || def.records().check_expanded_size_of(&[def]).is_ok();
        (is_op && fits()).then(|| read(def, Features::of(def.records(), None)).ok())?
    }
}

struct Reader<'r> {
    record: Record<'r>,
    errors: Vec<Diagnostic>,
    /// What each declared name is, such as "operand". Ill-formed parts are here too.
    names: FxHashMap<&'r str, &'static str>,
}

/// One argument of a dag such as `(ins ...)`, before its kind is known.
struct Entry<'r> {
    index: usize,
    name: &'r str,
    value: Value<'r>,
    constraint: Option<Record<'r>>,
    wrapper: Option<Record<'r>>,
}

impl<'r> Entry<'r> {
    fn of_class(&self, class: &str) -> Option<Record<'r>> {
        self.constraint.filter(|constraint| constraint.is_a(class))
    }

    fn named<C>(&self, constraint: C, arity: Arity) -> Named<'r, C> {
        Named { name: self.name, constraint, arity, wrapper: self.wrapper }
    }

    fn typed(&self) -> Option<Named<'r, TypeConstraint<'r>>> {
        let constraint = TypeConstraint::new(self.of_class("TypeConstraint")?);
        Some(self.named(constraint, constraint.arity()))
    }
}

impl<'r> Reader<'r> {
    /// Reports `part of op problem`, at the op and with the place that set `field`.
    fn report(&mut self, field: &str, part: String, problem: &str, hint: Option<Hint>) {
        let mut error = self.record.error(format!("{part} of `{}` {problem}", self.record.name()));
        if let Some(field) = self.record.field(field) {
            error = error.with_step(format!("`{}` is set here", field.name()), field.location());
        }
        self.errors.push(error.with_hints(hint));
    }

    fn reject(&mut self, field: &str, what: &str, entry: &Entry, problem: &str, hint: &str) {
        let part = format!("{what} {}", label(entry.index, entry.name));
        self.report(field, part, problem, Some(hint.into()));
    }

    fn wrong_kind(&mut self, field: &str, what: &'static str, entry: &Entry<'r>, needed: &str) {
        self.names.entry(entry.name).or_insert(what);
        let part = format!("{what} {}", label(entry.index, entry.name));
        let problem = format!("is {}, which is no {needed}", entry.value.brief());
        self.report(field, part, &problem, None);
    }

    fn declare(&mut self, field: &str, what: &'static str, name: &'r str) {
        if let Some(earlier) = self.names.insert(name, what).filter(|_| !name.is_empty()) {
            let problem = format!("has the name of an earlier {earlier}");
            self.report(field, format!("{what} `{name}`"), &problem, None);
        }
    }

    /// A field that `owner`, the op or its dialect, must set.
    fn required<T: FromValue<'r>>(&mut self, owner: Record<'r>, field: &str) -> Option<T> {
        owner.required(field).map_err(|error| self.errors.push(error)).ok()
    }

    fn name(&mut self, dialect: Dialect<'r>) -> String {
        let prefix = self.required(dialect.record(), "name").unwrap_or("");
        let mnemonic = self.required(self.record, "opName").unwrap_or("");
        if prefix.is_empty() { mnemonic.to_owned() } else { format!("{prefix}.{mnemonic}") }
    }

    fn entries(&mut self, field: &str, operator: Option<&str>) -> Vec<Entry<'r>> {
        let Some(dag) = self.required::<Dag>(self.record, field) else { return Vec::new() };
        let found = dag.operator().as_def().map(Record::name);
        if let Some(operator) = operator.filter(|&operator| found != Some(operator)) {
            let problem = format!("start with {}, not with `{operator}`", dag.operator().brief());
            self.report(field, format!("the {field}"), &problem, None);
        }
        let entries = dag.args().enumerate().map(|(index, arg)| {
            let wrapper = arg.value.as_def().filter(|record| record.is_a("OpVariable"));
            let constraint = wrapper.map_or(arg.value.as_def(), |found| found.def("constraint"));
            Entry { index, name: arg.name.unwrap_or(""), value: arg.value, constraint, wrapper }
        });
        entries.collect()
    }

    fn arguments(&mut self) -> Vec<Argument<'r>> {
        // mlir-tblgen takes any operator here. A lint asks for `ins`.
        let entries = self.entries("arguments", None);
        entries.iter().filter_map(|entry| self.argument(entry)).collect()
    }

    fn argument(&mut self, entry: &Entry<'r>) -> Option<Argument<'r>> {
        let argument = if let Some(operand) = entry.typed() {
            Argument::Operand(operand)
        } else if let Some(constraint) = entry.of_class("Attr").map(AttrConstraint::new) {
            if constraint.is_derived() {
                let hint = "make it a field of the op: `DerivedAttr name = ...;`";
                self.reject("arguments", "argument", entry, "is a derived attribute", hint);
            }
            Argument::Attribute(entry.named(constraint, Arity::Single))
        } else if let Some(constraint) = entry.of_class("Property").map(PropConstraint::new) {
            Argument::Property(entry.named(constraint, Arity::Single))
        } else {
            self.wrong_kind("arguments", "argument", entry, "type, attribute or property");
            return None;
        };
        let what = argument.kind();
        if entry.name.is_empty() && !matches!(argument, Argument::Operand(_)) {
            let problem = format!("is an unnamed {what}");
            let hint = format!("name it: `{}:$name`", entry.value.as_written());
            self.reject("arguments", "argument", entry, &problem, &hint);
        }
        self.declare("arguments", what, entry.name);
        Some(argument)
    }

    fn results(&mut self) -> Vec<OpResult<'r>> {
        let mut results = Vec::new();
        for entry in self.entries("results", Some("outs")) {
            let Some(result) = entry.typed() else {
                self.wrong_kind("results", "result", &entry, "type constraint");
                continue;
            };
            if result.arity == Arity::VariadicOfVariadic {
                let (problem, hint) = ("is a `VariadicOfVariadic`", "only an operand can be one");
                self.reject("results", "result", &entry, problem, hint);
            }
            self.declare("results", "result", entry.name);
            results.push(result);
        }
        results
    }

    /// The regions or the successors.
    fn blocks(
        &mut self,
        field: &str,
        what: &'static str,
        variadic_class: &str,
    ) -> Vec<Named<'r, Constraint<'r>>> {
        let entries = self.entries(field, Some(what));
        let mut blocks = Vec::new();
        for entry in &entries {
            let constraint = entry.of_class("Constraint");
            let Some(constraint) = constraint.filter(|&found| can_constrain(found, what)) else {
                self.wrong_kind(field, what, entry, &format!("{what} constraint"));
                continue;
            };
            let is_variadic = constraint.is_a(variadic_class);
            if is_variadic && entry.index + 1 < entries.len() {
                let hint = format!("only the last {what} can be variadic");
                self.reject(field, what, entry, "is variadic, but not the last", &hint);
            }
            self.declare(field, what, entry.name);
            let arity = if is_variadic { Arity::Variadic } else { Arity::Single };
            blocks.push(entry.named(Constraint::new(constraint), arity));
        }
        blocks
    }

    /// The op's own fields whose type is an attribute constraint.
    fn derived_attributes(&mut self) -> Vec<Attribute<'r>> {
        let mut attributes = Vec::new();
        for field in self.record.fields() {
            let Some(value) = field.value().as_def() else { continue };
            let TypeKind::Record(classes) = field.ty().kind() else { continue };
            let is = |name| classes.iter().any(|&class| is_or_derives(class, name));
            let name = field.name();
            if is("DerivedAttr") {
                self.declare(name, "derived attribute", name);
                let constraint = AttrConstraint::new(value);
                attributes.push(Named { name, constraint, arity: Arity::Single, wrapper: None });
            } else if is("Attr") {
                let hint = "an attribute that the op stores belongs in `arguments`".to_owned();
                let problem = "is an attribute, but no `DerivedAttr`";
                self.report(name, format!("field `{name}`"), problem, Some(hint.into()));
            }
        }
        attributes
    }

    fn builders(&mut self) -> Vec<Builder<'r>> {
        let records: Vec<Record> = self.record.list("builders");
        if records.is_empty() && self.record.flag("skipDefaultBuilders") {
            let hint = "add one to `builders`, or leave `skipDefaultBuilders` unset".into();
            let problem = "are skipped, and it has no custom one";
            let part = "the default builders".to_owned();
            self.report("skipDefaultBuilders", part, problem, Some(hint));
        }
        let mut builders = Vec::new();
        for (index, record) in records.into_iter().enumerate() {
            match Builder::read(record) {
                Ok(builder) => builders.push(builder),
                Err(error) => {
                    let problem = format!("is ill-formed: {}", error.message());
                    let hint = error.hints().next().map(Hint::from);
                    self.report("builders", format!("builder #{index}"), &problem, hint);
                }
            }
        }
        builders
    }

    /// Checks the names by which traits and constraints refer to the op's parts.
    fn check_references(&mut self, op: &Op<'r>) {
        op.predicate_traits().for_each(|found| self.check_tied_names(found));
        for (index, operand) in op.operands.iter().enumerate() {
            let Some(sizes) = operand.constraint.segment_attribute() else { continue };
            if self.names.get(sizes) != Some(&"attribute") {
                let part = op.label(Part::Operand(index));
                let problem = format!("keeps its group sizes in `{sizes}`, which is no attribute");
                let hint = format!("add `DenseI32ArrayAttr:${sizes}` to the arguments");
                self.report("arguments", part, &problem, Some(hint.into()));
            }
        }
    }

    /// A tied name may go on as C++, as in `inputs.front()`, and counts only if the test uses it.
    fn check_tied_names(&mut self, found: &Trait<'r>) {
        let mut unknown = inference::tied_names(found.record());
        unknown.retain(|&name| match leading_name(name) {
            "" => name.is_empty(),
            "_op" | "_ctxt" => false,
            part => !self.names.contains_key(part),
        });
        if unknown.is_empty() {
            return;
        }
        let used = found.predicate().map(Predicate::used_names).unwrap_or_default();
        unknown.retain(|name| name.is_empty() || used.contains(leading_name(name)));
        for name in unknown.into_iter().take(MOST_SUGGESTIONS) {
            let part = format!("trait `{}`", found.record().as_written());
            let problem = format!("names `{name}`, which is no argument or result");
            let is_early = self.errors.len() < MOST_SUGGESTIONS;
            let hint = is_early.then(|| did_you_mean(name, self.names.keys().copied()));
            self.report("", part, &problem, hint.flatten());
        }
    }
}

/// Whether a constraint can be on a "region" or a "successor". Any can, unless it is tied to
/// another C++ type and looks at its subject.
fn can_constrain(record: Record, what: &str) -> bool {
    let constraint = Constraint::new(record);
    let classes = ["Type", "Variadic", "Optional", "Attr", "Property", "Region", "Successor"];
    constraint.subject() == Some(what)
        || !classes.iter().any(|class| record.is_a(class))
        || constraint.predicate().is_none_or(|test| !test.used_names().contains("_self"))
}
