//! The sketch of an op's format.

use rustc_hash::{FxHashMap, FxHashSet};

use super::op_values::{Place, attribute, has_single, types};
use super::sketch::{Dictionary, Group, Node, Reader, Sketch, Value, Word};
use crate::ods::format::{
    self, Clause, Element, Format, Kind, Literal, Spacing, Typed, Whitespace,
};
use crate::ods::inference::INTERFACE;
use crate::ods::reading::accessors::Fields;
use crate::ods::{Arity, Op, Part, Trait};

const TERMINATOR: &str = "::mlir::OpTrait::IsTerminator";

pub(super) fn sketch<'r>(op: &Op<'r>, format: &Format<'r>) -> Sketch<'r> {
    let elements = format.all_elements();
    let followers: &[_] = match op.has_trait(TERMINATOR) {
        true => &[],
        false => &["%0 = ...", "\"other.op\"()"],
    };
    let is_verified = ["hasVerifier", "hasRegionVerifier"].iter().any(|it| op.record().flag(it))
        || op.traits().iter().any(|found| may_tie_parts(op, found));
    let name = op.name().to_owned();
    let mut builder = Builder {
        op,
        sketch: Sketch { name, size: elements.len(), followers, is_verified, ..Sketch::default() },
        parts: FxHashMap::default(),
        elements: &elements,
        spacing: Spacing::AFTER_WORD,
    };
    builder.sketch.nodes = builder.nodes(&format.elements, Place::Outside, None);
    builder.sketch
}

/// Whether the trait may refuse an empty list, or one part without another.
fn may_tie_parts(op: &Op, found: &Trait) -> bool {
    if found.cpp_name() == Some(INTERFACE) {
        return !op.inference().result_types_known();
    }
    // `DeclareOpInterfaceMethods` does not copy `verify`.
    let interface =
        found.interface().map(|it| op.record().records().def(it.name()).unwrap_or(it.record()));
    let class = found.cpp_name().and_then(|name| name.rsplit("::").next()).unwrap_or_default();
    found.predicate().is_some()
        || ["Same", "AtLeast", "Elementwise"].iter().any(|start| class.starts_with(start))
        || interface.is_some_and(|it| it.code("verify").is_some())
}

struct Builder<'a, 'r> {
    op: &'a Op<'r>,
    sketch: Sketch<'r>,
    parts: FxHashMap<Part, usize>,
    elements: &'a [&'a Element<'r>],
    spacing: Spacing,
}

impl<'r> Builder<'_, 'r> {
    fn nodes(
        &mut self,
        elements: &[Element<'r>],
        mut place: Place,
        unit: Option<&Element>,
    ) -> Vec<Node<'r>> {
        let mut nodes = Vec::new();
        for element in elements {
            let is_implied = unit.is_some_and(|unit| unit.range == element.range);
            match &element.kind {
                &Kind::Whitespace(whitespace) => {
                    self.spacing.whitespace(whitespace);
                    // What follows a printed blank is apart from what precedes it.
                    self.spacing.wants_space |= whitespace != Whitespace::Nothing;
                    continue;
                }
                _ if is_implied => nodes.extend(self.parts_of(element).into_iter().map(Node::Flag)),
                &Kind::Literal(literal) => nodes.push(Node::Literal(self.word(literal))),
                Kind::Group(group) => nodes.push(Node::Group(self.group(group))),
                Kind::Oilist(list) => {
                    let clause = |it| (list.separator.map(|word| self.word(word)), self.clause(it));
                    nodes.push(Node::Clauses(list.clauses.iter().map(clause).collect()))
                }
                _ => {
                    let is_dictionary =
                        matches!(element.kind, Kind::AttrDict { .. } | Kind::PropDict);
                    self.spacing.after_punctuation &= !is_dictionary;
                    let has_space = is_dictionary || self.spacing.value();
                    nodes.push(Node::Value(Value { has_space, ..self.value(element, place) }));
                }
            }
            if place == Place::Guard {
                place = Place::InGroup;
            }
        }
        nodes
    }

    fn word(&mut self, literal: Literal<'r>) -> Word<'r> {
        Word { text: literal.text(), has_space: self.spacing.literal(literal) }
    }

    fn group(&mut self, group: &format::Group<'r>) -> Group<'r> {
        let unit = group.implied_unit(self.op);
        let anchor = self.anchor([group.anchor()]);
        let then = self.nodes(&group.then, Place::Guard, unit);
        let otherwise = self.nodes(&group.otherwise, Place::InGroup, unit);
        Group { anchor, is_inverted: group.inverted, then, otherwise }
    }

    fn clause(&mut self, clause: &Clause<'r>) -> Group<'r> {
        let anchor = self.anchor(clause.all_elements());
        let mut then = vec![Node::Literal(self.word(clause.keyword))];
        let requires = self.op.features.formats.clauses_require_attributes;
        let place = if requires { Place::InGroup } else { Place::Outside };
        then.extend(self.nodes(&clause.elements, place, clause.implied_unit(self.op)));
        Group { anchor, is_inverted: false, then, otherwise: Vec::new() }
    }

    /// The parts of these elements, which the format's author expects to be absent at times.
    fn anchor<'e>(&mut self, elements: impl IntoIterator<Item = &'e Element<'r>>) -> Vec<usize>
    where
        'r: 'e,
    {
        let mut parts = Vec::new();
        for element in elements {
            if let Kind::Region(index) = element.kind {
                let region = self.op.regions()[index];
                let has_blocks = region.constraint().record().is_a("SizedRegion");
                parts.extend(self.part(Part::Region(index), region.name(), !has_blocks, false));
            }
            parts.extend(self.parts_of(element));
        }
        for &part in &parts {
            self.sketch.parts[part].is_held = false;
            self.sketch.parts[part].is_seldom_absent = false;
        }
        parts
    }

    fn part(&mut self, key: Part, name: &str, may_be_absent: bool, is_list: bool) -> Option<usize> {
        if may_be_absent && !self.parts.contains_key(&key) {
            // An op that has no effects is there for its results.
            let is_the_point =
                matches!(key, Part::Result(_)) && self.op.has_trait_named("NoMemoryEffect");
            let is_held = is_list && (self.sketch.is_verified || is_the_point);
            // A terminator often has nothing to yield.
            let is_yielded = matches!(key, Part::Operand(_))
                && self.op.operands().len() == 1
                && self.op.successors().is_empty()
                && self.op.has_trait(TERMINATOR);
            let part = self.sketch.add_part(format!("`{name}`"), is_held, is_list && !is_yielded);
            self.parts.insert(key, part);
        }
        self.parts.get(&key).copied()
    }

    fn parts_of(&mut self, element: &Element<'r>) -> Vec<usize> {
        let op = self.op;
        let part = match element.kind {
            Kind::Operand(index) => return self.typed_parts(Typed::Operand(index)),
            Kind::Operands => return self.typed_parts(Typed::AllOperands),
            Kind::Type { of, .. } | Kind::FunctionalType { inputs: of, .. } => {
                return self.typed_parts(of);
            }
            Kind::Custom { ref arguments, .. } => {
                return arguments.iter().flat_map(|argument| self.parts_of(argument)).collect();
            }
            Kind::Attribute { index, .. } => {
                let it = op.attributes()[index];
                self.part(
                    Part::Attribute(index),
                    it.name(),
                    it.constraint().may_be_left_out(),
                    false,
                )
            }
            Kind::Property(index) => {
                let it = op.properties()[index];
                let has_default = it.constraint().default_value().is_some();
                self.part(Part::Property(index), it.name(), has_default, false)
            }
            Kind::Region(index) => {
                let it = op.regions()[index];
                self.part(Part::Region(index), it.name(), it.arity().is_variable(), true)
            }
            Kind::Successor(index) => {
                let it = op.successors()[index];
                self.part(Part::Successor(index), it.name(), it.arity().is_variable(), true)
            }
            _ => None,
        };
        part.into_iter().collect()
    }

    fn typed_parts(&mut self, typed: Typed) -> Vec<usize> {
        let op = self.op;
        let part = |each: Typed| {
            let it = each.part(op)?;
            let name =
                if it.name().is_empty() { each.whole().spelling(op) } else { it.name().to_owned() };
            self.part(each.as_part()?, &name, it.arity().is_variable(), it.arity().is_variadic())
        };
        typed.members(op).filter_map(part).collect()
    }

    fn value(&mut self, element: &Element<'r>, place: Place) -> Value<'r> {
        let op = self.op;
        let parts = self.parts_of(element);
        let list = |name: &str, sample: &str, prefixes, arity: Arity| Value {
            reader: if arity.is_variable() { Reader::Prefixes(prefixes) } else { Reader::Required },
            is_list: arity.is_variadic(),
            is_always_printed: !arity.is_variable(),
            ..Value::new(format!("`{name}`"), sample)
        };
        let by_hand = |name: &str| Value {
            reader: Reader::ByHand,
            ..Value::new(format!("`{name}`"), format!("${name}"))
        };
        let value = match element.kind {
            Kind::Operand(index) => match op.operands()[index] {
                it if it.arity() == Arity::VariadicOfVariadic => {
                    list(it.name(), &format!("(%{})", it.name()), &["("], it.arity())
                }
                it => list(it.name(), &format!("%{}", it.name()), &["%"], it.arity()),
            },
            Kind::Operands => Value {
                is_always_printed: has_single(op, Typed::AllOperands),
                ..list("operands", "%operand", &["%"], Arity::Variadic)
            },
            Kind::Region(index) => {
                let it = op.regions()[index];
                let region = list(it.name(), "{...}", &["{"], it.arity());
                match place {
                    Place::Guard => Value { reader: Reader::Prefixes(&["{"]), ..region },
                    _ => region,
                }
            }
            Kind::Successor(index) => {
                let it = op.successors()[index];
                list(it.name(), &format!("^{}", it.name()), &["^"], it.arity())
            }
            Kind::Regions => Value { is_list: true, ..Value::new("`regions`".into(), "{...}") },
            Kind::Successors => {
                Value { is_list: true, ..Value::new("`successors`".into(), "^next") }
            }
            Kind::Type { of, qualified } => types(op, of, qualified),
            Kind::FunctionalType { inputs, results } => {
                let parts = [inputs, results].map(|typed| self.typed_parts(typed)).concat();
                return Value { parts, ..Value::new("`functional-type`".into(), "(...) -> (...)") };
            }
            Kind::Attribute { index, form } => {
                let it = op.attributes()[index];
                attribute(it.name(), it.constraint(), form, place)
            }
            Kind::AttrDict { with_keyword: true } => {
                let reader = Reader::Keywords(vec!["attributes"]);
                return self.dictionary("attributes {...}", reader, false);
            }
            Kind::AttrDict { .. } => {
                return self.dictionary("{...}", Reader::Prefixes(&["{"]), false);
            }
            Kind::PropDict => {
                let sample = if op.features.formats.keyed_prop_dict { "<...>" } else { "<{...}>" };
                return self.dictionary(sample, Reader::Prefixes(&["<"]), true);
            }
            Kind::Property(index) => by_hand(op.properties()[index].name()),
            Kind::Custom { name, ref arguments } => {
                let is_dictionary =
                    arguments.iter().all(|it| matches!(it.kind, Kind::AttrDict { .. }));
                Value { dictionary: is_dictionary.then_some(Dictionary::ByHand), ..by_hand(name) }
            }
            _ => by_hand(""),
        };
        Value { parts, ..value }
    }

    fn dictionary(
        &mut self,
        sample: &str,
        reader: Reader<'r>,
        is_of_properties: bool,
    ) -> Value<'r> {
        let written: FxHashSet<_> = (self.elements.iter())
            .filter_map(|element| match element.kind {
                Kind::Attribute { index, .. } => Some(index),
                _ => None,
            })
            .collect();
        let has_prop_dict = self.elements.iter().any(|it| matches!(it.kind, Kind::PropDict));
        let sizes = self.op.group_size_attributes();
        let has_required_entry = is_of_properties == has_prop_dict
            && self.op.stored_attributes().iter().enumerate().any(|(index, it)| {
                let is_elsewhere = written.contains(&index) || sizes.contains(it.name());
                !is_elsewhere && !it.constraint().may_be_left_out()
            });
        let (name, dictionary) = match is_of_properties {
            true => ("`prop-dict`", Some(Dictionary::Properties)),
            false => ("`attr-dict`", Some(Dictionary::Attributes)),
        };
        let part = (!has_required_entry)
            .then(|| self.sketch.add_part(format!("entries in {name}"), false, false));
        part.inspect(|&part| self.sketch.parts[part].is_dictionary = true);
        Value { reader, dictionary, ..Value::new(name.to_owned(), sample).only_with(part) }
    }
}
