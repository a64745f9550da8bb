//! The sketch of an attribute's or type's format.

use super::sketch::{Group, Node, Reader, Sketch, Value, Word, builtin_sample};
use crate::ods::Features;
use crate::ods::attr_type::{self, Def, Element, Item, Parameter, is_integer, short_cpp_name};
use crate::ods::format::{Spacing, Whitespace};

pub(super) fn sketch<'r>(
    def: &Def<'r>,
    elements: &[Element<'r>],
    features: Features,
) -> Sketch<'r> {
    let (sigil, mnemonic) = (def.kind.pick('#', '!'), def.mnemonic().unwrap_or_default());
    let name = format!("{sigil}{}.{mnemonic}", def.dialect.name());
    let is_verified = def.has_custom_verifier() || def.has_predicate_trait();
    let mut builder = Builder {
        def,
        sketch: Sketch { name, is_verified, ..Sketch::default() },
        parts: vec![None; def.parameters.len()],
        spacing: attr_type::first_spacing(features),
        is_after_blank: attr_type::has_space_before(elements, features),
    };
    builder.sketch.nodes = builder.nodes(elements);
    builder.sketch
}

struct Builder<'a, 'r> {
    def: &'a Def<'r>,
    sketch: Sketch<'r>,
    /// The part of each parameter, once it is known to have one.
    parts: Vec<Option<usize>>,
    spacing: Spacing,
    is_after_blank: bool,
}

impl<'r> Builder<'_, 'r> {
    fn nodes(&mut self, elements: &[Element<'r>]) -> Vec<Node<'r>> {
        let mut nodes = Vec::new();
        for element in elements {
            self.sketch.size += 1 + element.items().len();
            match element {
                &Element::Whitespace(whitespace) => {
                    self.spacing.after_punctuation |= whitespace == Whitespace::Nothing;
                    self.spacing.wants_space = false;
                    self.is_after_blank |= whitespace != Whitespace::Nothing;
                    continue;
                }
                &Element::Literal(literal) => {
                    let has_space = self.spacing.literal(literal) || self.is_after_blank;
                    nodes.push(Node::Literal(Word { text: literal.text(), has_space }));
                }
                Element::Item(item) => nodes.push(Node::Value(self.item(item))),
                Element::Params(items) => {
                    nodes.push(Node::Params(items.iter().map(|item| self.item(item)).collect()))
                }
                Element::Struct(items) => {
                    nodes.extend(self.entries(items).into_iter().map(Node::Value))
                }
                Element::Group(group) => {
                    nodes.push(Node::Group(self.group(group)));
                    continue;
                }
            }
            self.is_after_blank = false;
        }
        nodes
    }

    /// What follows a group is spaced as if the second branch had been printed.
    fn group(&mut self, group: &attr_type::Group<'r>) -> Group<'r> {
        let anchor = Vec::from_iter(group.anchor.iter().filter_map(|&index| self.part(index)));
        anchor.iter().for_each(|&part| self.sketch.parts[part].is_seldom_absent = false);
        let before = (self.spacing, self.is_after_blank);
        let then = self.nodes(&group.first);
        let ends_in_blank = self.is_after_blank;
        (self.spacing, self.is_after_blank) = before;
        let otherwise = self.nodes(&group.second);
        self.is_after_blank |= ends_in_blank;
        Group { anchor, is_inverted: !group.anchor_is_in_first, then, otherwise }
    }

    fn part(&mut self, index: usize) -> Option<usize> {
        let parameter = self.def.parameters[index];
        let is_tested = self.sketch.is_verified || parameter.constraint().is_some();
        let may_be_empty = parameter.list_element().is_some() && !is_tested;
        // A self type has a default that its author has not asked for.
        let is_optional = parameter.is_optional() && !parameter.is_self_type;
        if self.parts[index].is_none() && (is_optional || may_be_empty) {
            let name = format!("`{}`", parameter.name);
            self.parts[index] = Some(self.sketch.add_part(name, false, !is_optional));
        }
        self.parts[index]
    }

    fn item(&mut self, item: &Item<'r>) -> Value<'r> {
        let has_space = self.spacing.value() || self.is_after_blank;
        let value = match item {
            Item::Variable(variable) => {
                let part = self.part(variable.parameter);
                variable_value(self.def.parameters[variable.parameter]).only_with(part)
            }
            Item::Custom(custom) => Value {
                parts: item.bound().filter_map(|index| self.part(index)).collect(),
                reader: Reader::ByHand,
                ..Value::new(format!("`{}`", custom.name), format!("${}", custom.name))
            },
        };
        Value { has_space, ..value }
    }

    /// A `struct` as one value, and after it the list that it may end in.
    fn entries(&mut self, items: &[Item<'r>]) -> Vec<Value<'r>> {
        let def = self.def;
        let keys: Vec<_> = items.iter().flat_map(Item::bound).collect();
        let Some(&first) = keys.first() else { return Vec::new() };
        let is_optional = |&index: &usize| def.parameters[index].is_optional();
        let last_required = keys.iter().rposition(|key| !is_optional(key));
        let list =
            last_required.filter(|&at| matches!(items[at], Item::Variable(_))).map(|at| keys[at]);
        let list = list.filter(|&key| def.parameters[key].list_element().is_some());
        // A flat list that is empty is printed as `[]`.
        let bare_list = list.filter(|&key| !def.parameters[key].is_flat_list());
        let sample = match bare_list {
            Some(key) if key == first => format!("{} =", def.parameters[key].name),
            Some(key) => {
                format!("{} = ..., {} =", def.parameters[first].name, def.parameters[key].name)
            }
            None => format!("{} = ...", def.parameters[first].name),
        };
        let mut values = vec![Value {
            has_space: self.spacing.value() || self.is_after_blank,
            parts: keys
                .iter()
                .filter(|key| is_optional(key))
                .filter_map(|&key| self.part(key))
                .collect(),
            is_always_printed: last_required.is_some(),
            reader: Reader::AnyKeyword,
            is_list: bare_list.is_none() && (list.is_some() || keys.iter().any(is_optional)),
            ..Value::new("the `struct`".to_owned(), sample)
        }];
        values.extend(
            bare_list.map(|key| variable_value(def.parameters[key]).only_with(self.part(key))),
        );
        values
    }
}

fn variable_value<'r>(parameter: Parameter<'r>) -> Value<'r> {
    let Parameter { name, .. } = parameter;
    let storage = short_cpp_name(parameter.storage_type());
    let inside_optional = parameter.optional_element();
    let element = parameter.list_element();
    let class = inside_optional.or(element).unwrap_or(storage);
    let sample = match class {
        "std::string" => Some(format!("\"{name}\"")),
        _ if parameter.printer().is_some() => None,
        _ if is_integer(class) => Some("1".to_owned()),
        _ => builtin_sample(class, name),
    };
    // For any other class, the user has written a `FieldParser`.
    let is_mlirs = sample.is_some()
        || class.ends_with("Attr")
        || class.ends_with("Type")
        || parameter.is_enum();
    let reader = match inside_optional {
        _ if parameter.parser().is_some() && !parameter.is_enum() => Reader::ByHand,
        Some(class) if is_integer(class) => Reader::Prefixes(&["1", "-", "true", "false"]),
        Some(class) if class.ends_with("Attr") || class.ends_with("Attribute") => {
            Reader::of_optional_attribute(class)
        }
        None if is_mlirs || element.is_some() => Reader::Required,
        _ => Reader::ByHand,
    };
    Value {
        reader,
        is_list: element.is_some(),
        ..Value::new(format!("`{name}`"), sample.unwrap_or(format!("${name}")))
    }
}
