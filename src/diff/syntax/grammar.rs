//! The text that one side's format prints, or the text that it parses.

use rustc_hash::{FxHashMap, FxHashSet};

use super::element::{self, Element};
use super::leaf::{Leaf, Shape, Spelling};
use super::walk::Node;
use crate::diff::catalog::Catalog;
use crate::diff::cpp::unqualified;
use crate::diff::details::text;
use crate::diff::part::{Part, Presence};
use crate::document::{Arity, AttrOrTypeDef, Enum, PartKind};

/// Where the value of a part stands, which decides how it is written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    Plain,
    Qualified,
    Enum,
    Struct,
    Custom,
    /// In `attr-dict`, `prop-dict` or the generic form.
    Dictionary,
}

#[derive(Clone)]
pub(super) struct Grammar<'a> {
    catalog: &'a Catalog<'a>,
    /// The C++ class that has the format.
    owner: &'a str,
    parts: &'a [Part<'a>],
    by_name: FxHashMap<&'a str, &'a Part<'a>>,
    /// Where the format has each attribute, property or parameter, or the type of each value.
    places: FxHashMap<&'a str, Place>,
    directives: FxHashSet<&'a str>,
    elements: &'a [Element<'a>],
    /// A parser takes more than a printer gives.
    is_parser: bool,
    /// The positions of the attributes that the other side reads as any attribute.
    pub read_whole: FxHashSet<usize>,
}

impl<'a> Grammar<'a> {
    pub fn new(
        catalog: &'a Catalog<'a>,
        owner: &'a str,
        parts: &'a [Part<'a>],
        elements: &'a [Element<'a>],
        is_parser: bool,
    ) -> Self {
        let by_name = FxHashMap::from_iter(parts.iter().map(|it| (it.name, it)));
        let (mut places, mut directives) = (FxHashMap::default(), FxHashSet::default());
        element::visit(elements, "", &mut |element, outer| {
            let place = match outer {
                "qualified" | "functional-type" => Place::Qualified,
                "enum" => Place::Enum,
                "struct" => Place::Struct,
                "custom" => Place::Custom,
                _ => Place::Plain,
            };
            match *element {
                Element::Variable { name, .. } => {
                    let is_typed = by_name.get(name).is_some_and(|it| it.is_typed());
                    if !is_typed || outer.ends_with("type") {
                        places.insert(name, place);
                    }
                }
                Element::Directive("params", ..) => {
                    places.extend(parts.iter().map(|it| (it.name, place)))
                }
                Element::Directive(name, ..) if !outer.ends_with("type") || name == "results" => {
                    directives.insert(name);
                }
                _ => {}
            }
        });
        let read_whole = FxHashSet::default();
        Grammar {
            catalog,
            owner,
            parts,
            by_name,
            places,
            directives,
            elements,
            is_parser,
            read_whole,
        }
    }

    /// The grammar of the same format's parser if this is its printer's, and the other way round.
    pub fn opposite(&self) -> Self {
        Grammar { is_parser: !self.is_parser, ..self.clone() }
    }

    pub fn has(&self, directive: &str) -> bool {
        self.directives.contains(directive)
    }

    /// Nothing for a part whose value or type is not in the text.
    pub fn place(&self, part: &Part) -> Option<Place> {
        let is_stored = part.is_keyed() && part.presence != Presence::Derived;
        self.places.get(part.name).copied().or(is_stored.then_some(Place::Dictionary))
    }

    pub fn whole(&self) -> Node<'a> {
        self.sequence(self.elements, false)
    }

    /// In a group or a clause, a printer gives each optional part, and no word for a unit.
    fn sequence(&self, elements: &'a [Element<'a>], is_guarded: bool) -> Node<'a> {
        let is_implied = |at: usize, element: &Element| match *element {
            Element::Variable { name, is_anchor } => {
                let is_unit = self.by_name.get(name).is_some_and(|it| it.is_unit());
                is_guarded && is_unit && at > 0 && (is_anchor || elements.len() == 2)
            }
            _ => false,
        };
        let shown = elements.iter().enumerate().filter(|&(at, it)| !is_implied(at, it));
        let nodes =
            shown.map(|(at, it)| self.element(it, is_guarded && (at == 0 || !self.is_parser)));
        Node::Sequence(nodes.collect())
    }

    fn element(&self, element: &'a Element<'a>, is_there: bool) -> Node<'a> {
        match element {
            Element::Literal(text) | Element::Code(text) => Node::word(text),
            Element::Group(then, otherwise) => {
                Node::Choice(vec![self.sequence(then, true), self.sequence(otherwise, true)])
            }
            Element::Oilist(separator, clauses) => {
                let clauses = clauses.iter().map(|it| (self.sequence(it, true), false));
                self.unordered(separator, clauses.collect(), is_there)
            }
            Element::Directive(name, parameter, arguments) => match (*name, &arguments[..]) {
                ("attr-dict", _) => Node::Leaf(Leaf::Dictionary("attr-dict")).optional(),
                ("attr-dict-with-keyword", _) => {
                    let dictionary = Node::Leaf(Leaf::Dictionary("attr-dict"));
                    Node::Sequence(vec![Node::word("attributes"), dictionary]).optional()
                }
                ("prop-dict", _) => {
                    let is_used =
                        self.parts.iter().any(|it| self.place(it) == Some(Place::Dictionary));
                    if is_used {
                        Node::Leaf(Leaf::Dictionary("prop-dict")).optional()
                    } else {
                        Node::NOTHING
                    }
                }
                ("type", [of]) => self.list(of, is_there, |it| self.value(it, Place::Plain)),
                ("qualified", [Element::Directive("type", _, of)]) if of.len() == 1 => {
                    self.list(&of[0], is_there, full_type)
                }
                ("qualified", [of]) => {
                    self.list(of, is_there, |it| self.value(it, Place::Qualified))
                }
                ("enum", [of]) => self.list(of, is_there, |it| self.value(it, Place::Enum)),
                ("functional-type", [inputs, outputs]) => self.functional_type(inputs, outputs),
                ("struct", entries) => self.entries(entries),
                ("operands" | "regions" | "successors" | "params", _) => {
                    self.variables(element, is_there)
                }
                _ => Node::Leaf(Leaf::Custom(parameter, arguments)),
            },
            Element::Variable { .. } => self.variables(element, is_there),
        }
    }

    fn variables(&self, of: &Element, is_there: bool) -> Node<'a> {
        self.list(of, is_there, |part| match part.arity {
            Some(_) => Node::Leaf(Leaf::Value(part, Shape::Reference)),
            None => self.value(part, Place::Plain),
        })
    }

    /// The parts that a variable, or a directive such as `operands`, stands for.
    fn members(&self, of: &Element) -> Vec<&'a Part<'a>> {
        let kind = match *of {
            Element::Variable { name, .. } => {
                return self.by_name.get(name).copied().into_iter().collect();
            }
            Element::Directive("operands", ..) => Some(PartKind::Operand),
            Element::Directive("results", ..) => Some(PartKind::Result),
            Element::Directive("regions", ..) => Some(PartKind::Region),
            Element::Directive("successors", ..) => Some(PartKind::Successor),
            _ => None,
        };
        self.parts.iter().filter(|it| it.kind == kind && !it.is_self_type()).collect()
    }

    /// The values with commas between them. Two stand for any number that a printer can give.
    fn list(
        &self,
        of: &Element,
        is_there: bool,
        each: impl Fn(&'a Part<'a>) -> Node<'a>,
    ) -> Node<'a> {
        let members = self.members(of);
        let is_one = matches!(of, Element::Variable { .. });
        // Only a variable's own class can read a type without its name.
        let each = |it: &'a Part<'a>| match each(it) {
            Node::Choice(_) | Node::Leaf(Leaf::Value(_, Shape::Body(_)))
                if !is_one && it.is_typed() =>
            {
                full_type(it)
            }
            node => node,
        };
        let is_variable = |it: &&Part| it.arity.is_some_and(|arity| arity != Arity::Single);
        if self.is_parser && members.iter().any(|it| it.is_variadic() || !is_one && is_variable(it))
        {
            let item = |it: &'a Part<'a>| match it.arity {
                Some(Arity::VariadicOfVariadic) if is_one => {
                    Node::Bag(",", vec![each(it)]).between("(", ")")
                }
                _ => each(it),
            };
            let items = Vec::from_iter(members.into_iter().map(item));
            if !is_there {
                return Node::Bag(",", items);
            }
            let more = items.iter().map(|it| Node::Sequence(vec![Node::word(","), it.clone()]));
            let more = Node::Bag("", more.collect());
            return Node::Sequence(vec![Node::Choice(items), more]);
        }
        let mut items = Vec::new();
        for part in members {
            let is_grouped = is_one && part.arity == Some(Arity::VariadicOfVariadic);
            let item = if is_grouped { each(part).between("(", ")") } else { each(part) };
            // A format prints a default like any other value.
            let is_printed = !self.is_parser && is_one && part.is_keyed() && !part.may_be_absent;
            let is_single = part.is_required() && !part.is_variadic();
            items.push((item.clone(), is_single || is_printed || is_one && is_there));
            items.extend(part.is_variadic().then_some((item, false)));
        }
        Node::List(",", items)
    }

    fn functional_type(&self, inputs: &Element, outputs: &Element) -> Node<'a> {
        let enclosed = |of| self.list(of, false, full_type).between("(", ")");
        let members = self.members(outputs);
        let is_one = matches!(members[..], [only] if only.arity == Some(Arity::Single));
        let mut ways = Vec::from_iter((self.is_parser || !is_one).then(|| enclosed(outputs)));
        let is_single = |it: &&&Part| it.arity == Some(Arity::Single);
        let required = Vec::from_iter(members.iter().filter(is_single));
        ways.extend(match required[..] {
            [] => members.iter().map(|it| full_type(it)).collect(),
            [only] => vec![full_type(only)],
            _ => Vec::new(),
        });
        Node::Sequence(vec![enclosed(inputs), Node::word("->"), Node::Choice(ways)])
    }

    fn entries(&self, arguments: &'a [Element<'a>]) -> Node<'a> {
        let mut entries = Vec::new();
        for (at, argument) in arguments.iter().enumerate() {
            let (of, custom) = match argument {
                Element::Directive(name, parameter, inner) if !inner.is_empty() => {
                    (&inner[0], (*name == "custom").then_some(Leaf::Custom(parameter, inner)))
                }
                _ => (argument, None),
            };
            let members = self.members(of);
            for (index, &part) in members.iter().enumerate() {
                let is_last = at + 1 == arguments.len() && index + 1 == members.len();
                let place =
                    self.place(part).filter(|_| !self.wraps_enum(part)).unwrap_or(Place::Struct);
                let mut value = custom.clone().map_or_else(|| self.value(part, place), Node::Leaf);
                match part.parameter.and_then(|it| *it.has_brackets) {
                    _ if custom.is_some() || is_last && !self.wraps_enum(part) => {}
                    Some(true) => value = value.between("[", "]"),
                    None if self.is_parser => {
                        value = Node::Choice(vec![value.clone().between("[", "]"), value])
                    }
                    _ => {}
                }
                let entry = vec![Node::word(part.name), Node::word("="), value];
                entries.push((Node::Sequence(entry), part.is_required()));
            }
        }
        self.unordered(",", entries, false)
    }

    /// People may write the items in any order, for which the reverse stands.
    fn unordered(
        &self,
        separator: &'a str,
        items: Vec<(Node<'a>, bool)>,
        is_nested: bool,
    ) -> Node<'a> {
        if self.is_parser {
            return Node::Bag(separator, items.into_iter().map(|it| it.0).collect());
        }
        let reversed =
            (!is_nested).then(|| Node::List(separator, items.iter().rev().cloned().collect()));
        Node::Choice([Node::List(separator, items)].into_iter().chain(reversed).collect())
    }

    fn wraps_enum(&self, part: &Part) -> bool {
        let classes = self.catalog.structure(part.structure).into_iter().flat_map(|it| &it.classes);
        classes.into_iter().any(|it| it.name == "EnumAttrParameter")
    }

    pub fn knows_text(&self, part: &'a Part<'a>, place: Place) -> bool {
        !matches!(self.value(part, place), Node::Leaf(Leaf::Value(_, Shape::Any)))
    }

    /// The enum that the part is, or that its attribute holds.
    pub fn enumeration(&self, part: &Part<'a>) -> Option<&'a Enum> {
        self.catalog.enum_of(part, self.owner).or_else(|| {
            let def = self.catalog.def_of(part, self.owner).filter(|it| has_short_form(it))?;
            self.catalog.enum_of(&Part::of_parameter(def.parameters.first()?), &def.cpp_class)
        })
    }

    /// One attribute, property or parameter, or one type of an operand or a result.
    pub fn value(&self, part: &'a Part<'a>, place: Place) -> Node<'a> {
        let leaf = |shape| Node::Leaf(Leaf::Value(part, shape));
        let is_full = matches!(place, Place::Qualified | Place::Dictionary | Place::Custom);
        let def = self.catalog.def_of(part, self.owner).filter(|it| has_short_form(it));
        if part.is_typed() {
            return match def.filter(|_| !is_full && !part.is_variadic()) {
                Some(def) if self.is_parser => {
                    Node::Choice(vec![leaf(Shape::Body(def)), full_type(part)])
                }
                Some(def) => leaf(Shape::Body(def)),
                None => full_type(part),
            };
        }
        let is_whole = place == Place::Dictionary || is_full && def.is_some();
        if is_whole && self.read_whole.contains(&part.position) {
            return leaf(Shape::Any);
        }
        let is_bare = place == Place::Enum || place == Place::Struct && self.wraps_enum(part);
        let class = unqualified(part.cpp_type);
        match (def, self.enumeration(part)) {
            (_, Some(it)) if is_bare => leaf(Shape::Enum(it, Spelling::of(it))),
            (Some(def), _) if part.parser.is_none_or(str::is_empty) => {
                let body = self.enum_body(part, def).unwrap_or_else(|| leaf(Shape::Body(def)));
                let full = Node::Sequence(vec![Node::Leaf(Leaf::Name(def)), body.clone()]);
                match (is_full, self.is_parser) {
                    (true, _) => full,
                    (false, true) => Node::Choice(vec![full, body]),
                    (false, false) => body,
                }
            }
            (None, Some(it)) if part.kind != Some(PartKind::Attribute) => {
                leaf(Shape::Enum(it, spelling(part, it)))
            }
            (None, Some(it)) if place == Place::Dictionary => {
                leaf(Shape::Enum(it, Spelling::Number))
            }
            (None, Some(it)) => leaf(Shape::Enum(it, Spelling::Quoted)),
            _ if place == Place::Dictionary || part.kind != Some(PartKind::Attribute) => {
                leaf(Shape::Any)
            }
            _ if part.constraint == "SymbolNameAttr" || class.ends_with("SymbolRefAttr") => {
                leaf(Shape::Symbol)
            }
            _ if class == "ArrayAttr" => leaf(Shape::List),
            _ if !is_full && class.starts_with("Dense") && class.ends_with("ArrayAttr") => {
                leaf(Shape::List)
            }
            _ => match part.implied_type.filter(|_| class == "IntegerAttr" || class == "FloatAttr")
            {
                Some(ty) if !ty.is_empty() => leaf(Shape::Number(ty)),
                _ => leaf(Shape::Any),
            },
        }
    }

    /// The format of an `EnumAttr` is spelled out, since `enum($x)` may give the same text.
    fn enum_body(&self, part: &'a Part<'a>, def: &'a AttrOrTypeDef) -> Option<Node<'a>> {
        let [only] = &def.parameters[..] else { return None };
        let only = Part::of_parameter(only);
        let held = self.catalog.enum_of(&only, &def.cpp_class)?;
        let value = Node::Leaf(Leaf::Value(part, Shape::Enum(held, spelling(&only, held))));
        let nodes = element::parse(text(&def.assembly_format))?.into_iter().map(|it| match it {
            Element::Literal(text) => Some(Node::word(text)),
            Element::Variable { .. } | Element::Directive("params", ..) => Some(value.clone()),
            _ => None,
        });
        nodes.collect::<Option<Vec<_>>>().filter(|it| !it.is_empty()).map(Node::Sequence)
    }
}

fn full_type<'a>(part: &'a Part<'a>) -> Node<'a> {
    Node::Leaf(Leaf::Value(part, Shape::Type))
}

/// Whether its class prints something after its name, and so can leave the name out.
fn has_short_form(def: &AttrOrTypeDef) -> bool {
    !text(&def.mnemonic).is_empty()
        && (def.has_custom_assembly_format || !text(&def.assembly_format).is_empty())
}

/// The parser that an `EnumParameter` takes from its enum knows nothing of quotes.
fn spelling(part: &Part, enumeration: &Enum) -> Spelling {
    let has_own_parser = part.kind.is_none() && part.parser.is_none_or(|it| !it.is_empty());
    if has_own_parser { Spelling::Either } else { Spelling::of(enumeration) }
}
