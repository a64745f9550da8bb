//! Whether the text of an op, a type or an attribute is still read, and read as the same thing.
//!
//! The old format gives a grammar of what is printed, and the new one a grammar of what is parsed.
//! So formats are compared by their texts, and not by how they are written.

mod element;
mod grammar;
mod leaf;
mod walk;

use std::cell::OnceCell;

use super::context::Context;
use super::details::{Both, Details, plain, text};
use super::paired::Parts;
use super::part::{Part, Presence};
use super::{Caller, Impact, Verdict};
use crate::document::{AttrOrTypeDef, Enum, Op, PartKind, Trait};
use crate::ods::format::TokenKind;
use element::Element;
use grammar::{Grammar, Place};
use leaf::{Leaf, Shape, Spelling};

/// What has a format.
#[derive(Clone, Copy)]
pub(super) struct Owner<'a> {
    cpp_class: &'a str,
    /// Empty if it has none.
    format: &'a str,
    is_custom: bool,
    traits: &'a [Trait],
    op: Option<&'a Op>,
}

impl<'a> Owner<'a> {
    pub fn of_op(it: &'a Op) -> Self {
        let (format, is_custom) = (text(&it.assembly_format).trim(), it.has_custom_assembly_format);
        Owner { cpp_class: &it.cpp_class, format, is_custom, traits: &it.traits, op: Some(it) }
    }

    pub fn of_def(it: &'a AttrOrTypeDef) -> Self {
        let (format, is_custom) = (text(&it.assembly_format).trim(), it.has_custom_assembly_format);
        Owner { cpp_class: &it.cpp_class, format, is_custom, traits: &it.traits, op: None }
    }

    fn is_generic(self) -> bool {
        self.op.is_some() && self.format.is_empty() && !self.is_custom
    }

    fn written(self) -> &'a str {
        if self.format.is_empty() && self.is_custom { "written in C++" } else { self.format }
    }
}

/// The formats of both sides, which a [`Syntax`] borrows. One that is faulty has no elements.
pub(super) struct Formats<'a>([Owner<'a>; 2], [Option<Vec<Element<'a>>>; 2]);

impl<'a> Formats<'a> {
    pub fn new(owners: [Owner<'a>; 2]) -> Self {
        Formats(owners, owners.map(|it| element::parse(it.format)))
    }
}

pub(super) struct Syntax<'a> {
    context: &'a Context<'a>,
    owners: [Owner<'a>; 2],
    parts: &'a Parts<'a>,
    printer: Grammar<'a>,
    parser: Grammar<'a>,
    /// Only messages need it.
    new_printer: OnceCell<Grammar<'a>>,
    /// Whether neither side's text is up to C++, nor has a faulty format.
    is_declared: bool,
}

impl<'a> Syntax<'a> {
    pub fn new(context: &'a Context<'a>, formats: &'a Formats<'a>, parts: &'a Parts<'a>) -> Self {
        let Formats(owners, elements) = formats;
        let [mut printer, parser] = [0, 1].map(|side| {
            let elements = elements[side].as_deref().unwrap_or_default();
            let (catalog, class) = (context.catalogs[side], owners[side].cpp_class);
            Grammar::new(catalog, class, &parts.sides[side], elements, side == 1)
        });
        let takes_any = |it: &'a Part<'a>| {
            it.kind == Some(PartKind::Attribute) && !parser.knows_text(it, Place::Dictionary)
        };
        printer.read_whole =
            parts.kept().filter(|(_, new)| takes_any(new)).map(|(old, _)| old.position).collect();
        let is_declared =
            elements.iter().all(Option::is_some) && !owners.iter().any(|it| it.is_custom);
        Syntax {
            context,
            owners: *owners,
            parts,
            printer,
            parser,
            new_printer: OnceCell::new(),
            is_declared,
        }
    }

    /// The impact of a change to what the generic form shows of a part: its name, place or count.
    /// A format that names the part hides all that.
    pub fn of_layout(&self, part: &Part) -> Impact {
        let is_shown = match part.kind {
            None => return Impact::ANY_IR.unsure().when(!self.is_declared),
            Some(PartKind::Attribute | PartKind::Property) => {
                self.printer.place(part) == Some(Place::Dictionary)
            }
            Some(PartKind::Operand) => self.printer.has("operands"),
            Some(PartKind::Result) => self.printer.has("results"),
            Some(PartKind::Region) => self.printer.has("regions"),
            Some(PartKind::Successor) => self.printer.has("successors"),
        };
        let usual =
            if self.owners[0].is_custom { Impact::IR.unsure() } else { Impact::IR.when(is_shown) };
        Impact::GENERIC_IR | usual | Impact::IR.when(self.owners[0].is_generic())
    }

    /// The impact of segment sizes that an op gains or loses.
    pub fn of_segments(&self) -> Impact {
        self.of_layout(&Part { kind: Some(PartKind::Operand), ..Part::default() })
    }

    /// The impact of a new part that IR must have. A parser in C++ may supply it.
    pub fn of_demand(&self) -> Impact {
        match self.owners[1] {
            Owner { is_custom: false, .. } => Impact::ANY_IR,
            Owner { op, .. } => Impact::ANY_IR.unsure() | Impact::GENERIC_IR.when(op.is_some()),
        }
    }

    /// The enum that each side's part is or holds.
    pub fn enums(&self, [old, new]: Both<'a, Part<'a>>) -> [Option<&'a Enum>; 2] {
        [self.printer.enumeration(old), self.parser.enumeration(new)]
    }

    /// Whether both parameters are enums, attributes or types whose text is known.
    pub fn knows_text(&self, [old, new]: Both<'a, Part<'a>>) -> bool {
        self.printer.knows_text(old, Place::Plain) && self.parser.knows_text(new, Place::Plain)
    }

    /// The impact of a constraint that refuses a part's old values. Where a format has only the
    /// bare value, the parser makes a new attribute of it, and [`Self::compare`] judges that.
    pub fn of_refusal(&self, [old, new]: Both<'a, Part<'a>>) -> Impact {
        let is_remade = old.is_keyed()
            && (old.cpp_type != new.cpp_type || old.implied_type != new.implied_type);
        let is_bare = |grammar: &Grammar<'a>, part| {
            let place = grammar.place(part).filter(|it| *it != Place::Dictionary);
            place.is_some_and(|it| grammar.knows_text(part, it))
        };
        if is_remade && (self.owners[0].is_custom || self.printer.place(old) == Some(Place::Custom))
        {
            return Impact::GENERIC_IR | Impact::IR.unsure();
        }
        if is_remade && is_bare(&self.printer, old) && is_bare(&self.parser, new) {
            let verdict = self.context.constraints.of_confinements([old, new]);
            return Impact::GENERIC_IR | Impact::IR.at_most(verdict);
        }
        Impact::ANY_IR
    }

    pub fn compare(&self, details: &mut Details) {
        let [old, new] = self.owners;
        let ir = if old.op.is_some() { Impact::IR } else { Impact::ANY_IR };
        let is_same = old.is_custom == new.is_custom && self.has_same_tokens();
        let verdict = match (old.is_generic(), new.is_generic()) {
            _ if is_same => Verdict::Harmless,
            // The generic form is always read.
            (true, _) => Verdict::Harmless,
            (false, true) => Verdict::Breaks,
            _ if self.is_declared => self.format_verdict(),
            _ => Verdict::Unknown,
        };
        if !is_same {
            let mut texts = self.owners.map(|it| plain(it.written()));
            // Only what `params` stands for has changed.
            if texts[0] == texts[1] && verdict != Verdict::Harmless {
                for (text, parts) in texts.iter_mut().zip(&self.parts.sides) {
                    let variables = Vec::from_iter(parts.iter().map(|it| format!("${}", it.name)));
                    *text = text.replace("params", &variables.join(", "));
                }
            }
            details.changed("format", "", [&texts[0], &texts[1]], ir.at_most(verdict));
        }
        for (old_part, new_part) in self.parts.kept().filter(|(old, new)| old.kind == new.kind) {
            let Some(place) = self.printer.place(old_part) else { continue };
            // A format that was changed has been judged whole.
            let is_judged = !is_same && !matches!(place, Place::Dictionary | Place::Custom);
            if !is_judged && (old.is_generic() || self.parser.place(new_part) == Some(place)) {
                let is_by_hand = old.is_custom || place == Place::Custom;
                self.compare_value(
                    [old_part, new_part],
                    place,
                    if is_by_hand { ir.unsure() } else { ir },
                    details,
                );
            }
        }
        if let (Some(old), Some(new), true) = (old.op, new.op, self.is_declared)
            && !self.owners.iter().any(|it| it.is_generic())
        {
            self.compare_dictionaries([old, new], details);
        }
    }

    fn has_same_tokens(&self) -> bool {
        let [Some(mut old), Some(new)] = self.owners.map(|it| element::tokens(it.format)) else {
            return self.owners[0].format == self.owners[1].format;
        };
        for (_, name) in old.iter_mut().filter(|(kind, _)| *kind == TokenKind::Variable) {
            *name = self.parts.new_name(name);
        }
        // `struct` writes the names, and `params` follows the order.
        let is_spelled = self.printer.has("struct") || old.contains(&(TokenKind::Word, "params"));
        old == new
            && !(is_spelled
                && self.parts.sides[0]
                    .iter()
                    .map(|it| it.name)
                    .ne(self.parts.sides[1].iter().map(|it| it.name)))
    }

    fn format_verdict(&self) -> Verdict {
        let printed = self.printer.whole();
        let verdict =
            walk::verdict(&printed, &self.parser.whole(), |old, new| self.reads(old, new));
        // A format that cannot read all that it prints says little about the texts that people have.
        let is_ambiguous = || {
            let own = self.printer.opposite().whole();
            walk::verdict(&printed, &own, Leaf::verdict_within_side) == Verdict::Breaks
        };
        if verdict == Verdict::Breaks && is_ambiguous() { Verdict::Unknown } else { verdict }
    }

    fn compare_value(
        &self,
        [old, new]: Both<'a, Part<'a>>,
        place: Place,
        ir: Impact,
        details: &mut Details,
    ) {
        let nodes = [self.printer.value(old, place), self.parser.value(new, place)];
        let verdict = walk::verdict(&nodes[0], &nodes[1], |old, new| self.reads(old, new));
        let impact = ir.at_most(verdict);
        // Where the constraint refuses the value, its text does not matter.
        if verdict == Verdict::Harmless
            || old.constraint != new.constraint && self.is_refused([old, new])
        {
            return;
        }
        let mut texts = [
            nodes[0].example(),
            self.new_printer.get_or_init(|| self.parser.opposite()).value(new, place).example(),
        ];
        if texts[0] == texts[1] {
            texts = [(0, "old", old), (1, "new", new)].map(|(side, age, part)| {
                let catalog = self.context.catalogs[side];
                let def =
                    catalog.def_of(part, self.owners[side].cpp_class).map(|it| catalog.name(it));
                let cause = part.enumeration.map(|it| it.name.clone()).or(def);
                format!("the {age} {}", cause.as_ref().unwrap_or(&part.constraint))
            });
        }
        details.changed("syntax", &old.label(), [&texts[0], &texts[1]], impact);
    }

    fn is_refused(&self, both: Both<'a, Part<'a>>) -> bool {
        let impact = self.of_refusal(both).at_most(self.context.constraints.of_parts(both));
        both[0].kind.is_some() && impact.verdict_for(Caller::Ir) == Verdict::Breaks
    }

    /// Finds the attributes and properties that a dictionary no longer takes.
    fn compare_dictionaries(&self, [old, new]: Both<Op>, details: &mut Details) {
        let dictionary = |it: &Grammar| if it.has("prop-dict") { "prop-dict" } else { "attr-dict" };
        let (was_in, is_in) = (dictionary(&self.printer), dictionary(&self.parser));
        let is_strict = *new.has_strict_properties == Some(true);
        let mut was_allowed = false;
        for (old_part, new_part) in
            self.parts.kept().filter(|(old, new)| old.is_keyed() && new.is_keyed())
        {
            let (Some(was), Some(is)) = (self.printer.place(old_part), self.parser.place(new_part))
            else {
                continue;
            };
            let is_attribute = new_part.kind == Some(PartKind::Attribute);
            let is_in = if is == Place::Dictionary { is_in } else { "the format" };
            was_allowed |= is_attribute
                && match was {
                    Place::Dictionary => was_in == "prop-dict",
                    _ => old_part.presence == Presence::Optional,
                };
            // Unless properties are strict, `attr-dict` takes any attribute that may be missing elsewhere.
            let is_still_taken = was_in == "attr-dict"
                && is_attribute
                && !is_strict
                && (is_in != "prop-dict"
                    || !new_part.is_required()
                    || *new.has_keyed_prop_dict != Some(true));
            if was == Place::Dictionary && was_in != is_in {
                details.changed(
                    "place",
                    &old_part.label(),
                    [was_in, is_in],
                    Impact::IR.when(!is_still_taken),
                );
            }
        }
        // People could write an attribute in `attr-dict` even if it was printed elsewhere.
        if was_allowed {
            let both = [old, new].map(|it| *it.has_strict_properties);
            details.switched("has_strict_properties", both, Impact::IR);
        }
        let is_printed =
            self.parts.sides[0].iter().any(|it| self.printer.place(it) == Some(Place::Dictionary));
        if let [Some(was_keyed), Some(is_keyed)] = [old, new].map(|it| *it.has_keyed_prop_dict)
            && is_printed
            && [was_in, is_in] == ["prop-dict"; 2]
        {
            // The keyed parser reads a dictionary too.
            let texts = [was_keyed, is_keyed]
                .map(|it| if it { "<key = value>" } else { "<{key = value}>" });
            details.changed("prop-dict", "", texts, Impact::IR.when(was_keyed));
        }
    }

    /// Whether the new leaf reads what the old one printed.
    fn reads(&self, old: &Leaf<'a>, new: &Leaf<'a>) -> Verdict {
        match (old, new) {
            (Leaf::Word(old), Leaf::Word(new)) | (Leaf::Dictionary(old), Leaf::Dictionary(new)) => {
                Verdict::unless(old == new)
            }
            (Leaf::Name(old), Leaf::Name(new)) => {
                Verdict::unless((&old.dialect, &old.mnemonic) == (&new.dialect, &new.mnemonic))
            }
            (Leaf::Custom(old, was), Leaf::Custom(new, is)) if old == new => {
                Verdict::unless(self.has_same_variables([was, is])).min(Verdict::Unknown)
            }
            (&Leaf::Value(old, was), &Leaf::Value(new, is)) => {
                let identity = match (self.parts.partner(old), was) {
                    (Some(partner), _) if partner.position == new.position => Verdict::Harmless,
                    (Some(partner), Shape::Type) if self.are_tied([partner, new]) => {
                        Verdict::Harmless
                    }
                    (_, Shape::Type) | (None, _) => Verdict::Unknown,
                    _ => return Verdict::Breaks,
                };
                identity.max(self.reads_value([old, new], [was, is]))
            }
            // A keyword may have become a case.
            (Leaf::Word(word), Leaf::Value(_, Shape::Enum(of, _)))
                if of.cases.iter().any(|it| it.text == *word) =>
            {
                Verdict::Unknown
            }
            _ => Verdict::Breaks,
        }
    }

    fn reads_value(&self, [old, new]: Both<Part>, shapes: [Shape<'a>; 2]) -> Verdict {
        match shapes {
            [Shape::Enum(old, printed), Shape::Enum(new, parsed)] => {
                leaf::enum_verdict([old, new], [printed, parsed])
            }
            [Shape::Body(old), Shape::Body(new)] => self.context.def_verdict([old, new]),
            [Shape::Number(was), Shape::Number(is)] => {
                let verdict = leaf::number_verdict(was, Some(is));
                // The numbers that a bound lets through may fit a narrower type.
                let is_bounded = self.context.catalogs[0].is_confined(old);
                if is_bounded { verdict.min(Verdict::Unknown) } else { verdict }
            }
            // Saved JSON may be too old to tell whether a number has its type.
            [Shape::Number(_), Shape::Any] | [Shape::Any, Shape::Number(_)]
                if old.implied_type.is_none() || new.implied_type.is_none() =>
            {
                Verdict::unless(old.constraint == new.constraint).min(Verdict::Unknown)
            }
            [Shape::Number(old), Shape::Any] => leaf::number_verdict(old, None),
            [Shape::Symbol, Shape::Symbol] => {
                let may_nest = |it: &Part| it.cpp_type.ends_with("::SymbolRefAttr");
                Verdict::unless(may_nest(new) || !may_nest(old))
            }
            [Shape::List, Shape::List] => {
                Verdict::unless(old.cpp_type == new.cpp_type).min(Verdict::Unknown)
            }
            [Shape::List | Shape::Symbol, Shape::Any] => Verdict::unless(
                !old.cpp_type.contains("Dense") && old.constraint != "SymbolNameAttr",
            ),
            // In a dictionary it is an integer attribute, which the constraint judges.
            [Shape::Any, Shape::Enum(_, Spelling::Number)]
            | [Shape::Any, Shape::Any]
            | [Shape::Type, Shape::Type]
            | [Shape::Reference, Shape::Reference] => Verdict::Harmless,
            // What a parameter's or a property's C++ type reads is up to C++.
            [Shape::Any, _] | [_, Shape::Any]
                if old.kind != Some(PartKind::Attribute) && !old.is_typed() =>
            {
                Verdict::Unknown
            }
            _ => Verdict::Breaks,
        }
    }

    fn has_same_variables(&self, both: [&[Element]; 2]) -> bool {
        let [old, new] = both.map(|elements| {
            let mut names = Vec::new();
            element::visit(elements, "", &mut |it, _| {
                if let Element::Variable { name, .. }
                | Element::Directive(name, ..)
                | Element::Code(name) = *it
                {
                    names.push(name);
                }
            });
            names
        });
        old.iter().map(|name| self.parts.new_name(name)).eq(new)
    }

    /// Whether a trait of the new side gives the two the same type.
    fn are_tied(&self, both: Both<Part>) -> bool {
        self.owners[1].traits.iter().any(|it| match it.name.split_once('<') {
            Some(("AllTypesMatch", names)) => {
                both.iter().all(|it| names.contains(&format!("\"{}\"", it.name)))
            }
            _ if it.name == "SameTypeOperands" => {
                both.iter().all(|it| it.kind == Some(PartKind::Operand))
            }
            _ => it.name == "SameOperandsAndResultType",
        })
    }
}
