//! The steps for an assembly format. They mirror the choices of the C++ parser that is generated
//! from it, so that the parser finds each value where it was meant to be.

use super::Obstacle;
use super::argument::{Argument, Constant};
use super::reads_as::{BARE, Brackets, ReadsAs, SQUARE};
use super::spelling::{Speller, Spelling};
use super::step::{Expected, Lookahead, Step, Test, Word, simplify};
use crate::generate::binding::parameters::ParameterPlan;
use crate::generate::binding::scope::snake_case;
use crate::generate::binding::value::{ValueKind, library_name};
use crate::ods::Features;
use crate::ods::attr_type::{Def, Element, Group, Item, Kind, Syntax, Variable};
use crate::order::Order;

type Steps = Result<Vec<Step>, Obstacle>;

/// Any of these tests. `None` always holds.
type Condition = Option<Vec<Test>>;

/// The arguments of a def's constructor, and its steps.
pub(super) fn plan<'r>(
    def: &Def<'r>,
    plans: &[ParameterPlan<'r>],
    speller: &Speller<'_, 'r>,
    reads_as: &ReadsAs,
    features: Features,
) -> Result<(Vec<Option<Argument<'r>>>, Vec<Step>), Obstacle> {
    let format = if let Syntax::Format(elements) = &def.syntax { &elements[..] } else { &[] };
    let arguments = plans.iter().map(|_| None).collect();
    let has_colon = has_colon(format);
    let mut planner = Planner { plans, speller, reads_as, features, has_colon, arguments };

    // `#dialect<mnemonic ...>` is valid whatever follows the mnemonic.
    let (sigil, mnemonic) = (def.kind.pick('#', '!'), def.mnemonic().unwrap_or_default());
    let mut steps = vec![text(&format!("{sigil}{}<{mnemonic}", def.dialect.name()))];
    steps.extend(planner.elements(format, When::Always)?);
    if reads_as.is_struct(def) {
        let listed = (0..plans.len()).filter(|&at| !plans[at].parameter.is_self_type);
        let item = |parameter| Item::Variable(Variable { parameter, is_qualified: false });
        let entries =
            planner.struct_(&Vec::from_iter(listed.map(item)), snake_case, When::Always)?;
        steps.extend([text("<")].into_iter().chain(entries).chain([text(">")]));
    }
    steps.push(text(">"));
    if let Some(at) = plans
        .iter()
        .position(|it| it.parameter.is_self_type)
        .filter(|at| !bound(format).contains(at))
    {
        steps.extend(planner.self_type(at));
    }
    let steps = simplify(steps).map_err(|at| {
        let name = plans[at].parameter.name;
        Obstacle::new(format!("MLIR's parser takes what follows `{name}` for a part of it"))
    })?;
    Ok((planner.arguments, steps))
}

/// When a part of the format is written.
#[derive(Clone, Copy, PartialEq)]
enum When {
    Always,
    /// Only if this parameter differs from its default.
    Given(usize),
    Sometimes,
}

/// A parameter that has its argument, and the brackets that its parser wants.
#[derive(Clone, Copy)]
struct Bound {
    at: usize,
    brackets: Brackets,
}

struct Planner<'a, 'r> {
    plans: &'a [ParameterPlan<'r>],
    speller: &'a Speller<'a, 'r>,
    reads_as: &'a ReadsAs,
    features: Features,
    has_colon: bool,
    arguments: Vec<Option<Argument<'r>>>,
}

impl<'r> Planner<'_, 'r> {
    fn elements(&mut self, elements: &[Element], when: When) -> Steps {
        let mut steps = Vec::new();
        for (at, element) in elements.iter().enumerate() {
            steps.extend(match element {
                Element::Literal(token) => vec![text(token.text())],
                Element::Whitespace(_) => continue,
                Element::Item(item) => self.bind(item, false).map(|it| self.value(it, when))?,
                Element::Params(items) => self.params(items, when)?,
                Element::Struct(items) => self.struct_(items, str::to_owned, when)?,
                Element::Group(group) => self.group(group, &elements[at + 1..], when)?,
            });
        }
        Ok(steps)
    }

    /// Gives the item's parameter its argument, unless only C++ knows how to write it.
    fn bind(&mut self, item: &Item, is_in_struct: bool) -> Result<Bound, Obstacle> {
        let by_hand = |reason: String, name: Option<&str>| {
            let hint = |name| {
                format!(
                    "if it reads the value's usual syntax, say so with the option `reads-as`, as in `{name}=_`"
                )
            };
            Obstacle { reason, hint: name.map(hint) }
        };
        let (at, declared) = match item {
            Item::Variable(it) => {
                (it.parameter, self.reads_as.of_parameter(self.plans[it.parameter].parameter))
            }
            Item::Custom(custom) => {
                let reason = || format!("`custom<{}>` is hand-written C++", custom.name);
                let [at] = Vec::from_iter(item.bound())[..] else {
                    return Err(Obstacle::new(reason()));
                };
                let declared = self.reads_as.of_directive(custom.name);
                (at, Some(declared.ok_or_else(|| by_hand(reason(), Some(custom.name)))?))
            }
        };
        let plan @ ParameterPlan { parameter, value, .. } = &self.plans[at];
        let (name, is_list) = (parameter.name, matches!(value.kind, ValueKind::Array(_)));
        if library_name(value.cpp_type) == "DistinctAttr" {
            return Err(Obstacle::new(format!("no text refers to the `DistinctAttr` in `{name}`")));
        }
        let spelling = match parameter.wrapped_enum().filter(|_| is_in_struct && declared.is_none())
        {
            Some(enumeration) => Some(self.speller.bare_case(enumeration, value)),
            None => self.speller.of(*parameter, value, self.has_colon),
        };
        let spelling = spelling.ok_or_else(|| {
            Obstacle::new(format!("only C++ knows the syntax of `{name}`, a `{}`", value.cpp_type))
        })?;
        let is_unlisted = is_list && parameter.list_element().is_none();
        if declared.is_none() && (parameter.is_parsed_by_hand() || is_unlisted) {
            let def = parameter.record().filter(|it| !it.is_anonymous()).map(|it| it.name());
            return Err(by_hand(format!("the parser of `{name}` is hand-written C++"), def));
        }
        self.arguments[at] = Some(Argument::new(plan, spelling));
        Ok(Bound { at, brackets: declared.unwrap_or(BARE) })
    }

    /// Writes a value that the parser insists on, whether or not it is the default.
    fn value(&mut self, Bound { at, brackets }: Bound, when: When) -> Vec<Step> {
        let Some(argument) = &mut self.arguments[at] else { return Vec::new() };
        let needs_element = brackets == BARE && matches!(argument.spelling, Spelling::List(_));
        let is_empty_by_default = argument.default == Some(Constant::EmptyList);
        if when == When::Always
            && (argument.may_lack_text() || needs_element && is_empty_by_default)
        {
            argument.default = None;
        }
        let mut steps = Vec::new();
        if argument.may_lack_text() && when != When::Given(at) {
            let refusal = Step::Refuse(at, "must be given together with these arguments");
            steps.extend(branch(is(at, Expected::Nothing), vec![refusal], Vec::new()));
        }
        if needs_element && !(is_empty_by_default && when == When::Given(at)) {
            let refusal = Step::Refuse(at, "cannot be empty, since MLIR has no text for that");
            steps.extend(branch(is_text(at, ""), vec![refusal], Vec::new()));
        }
        steps.extend([text(brackets.0), Step::Write(vec![Word::Value(at)])]);
        let continuation = argument.spelling.continues_with();
        steps.extend(continuation.map(|token| guard(at, Lookahead::Token(token.to_owned()))));
        if let Spelling::Optional(inner) = &argument.spelling {
            let start = match **inner {
                Spelling::Bool | Spelling::Integer { .. } => Lookahead::Integer,
                Spelling::Enum(_) => Lookahead::Value,
                _ => Lookahead::Attribute,
            };
            steps.extend(branch(is_text(at, ""), vec![guard(at, start)], Vec::new()));
        }
        steps.push(text(brackets.1));
        steps
    }

    /// Whether any of these parameters differs from its default.
    fn any_given(&self, parameters: impl IntoIterator<Item = usize>) -> Condition {
        let taken =
            parameters.into_iter().filter_map(|at| Some((at, self.arguments[at].as_ref()?)));
        let test = |(parameter, argument): (usize, &Argument)| {
            Some(Test { parameter, is_equal: false, expected: argument.default_text()? })
        };
        taken.map(test).collect()
    }

    /// The parser reads up to the last required value, and then for as long as commas follow. It
    /// wants no comma after a value that is the default, and so cannot stop there.
    fn params(&mut self, items: &[Item], when: When) -> Steps {
        let is_required = |item: &Item| item.bound().any(|at| self.plans[at].default.is_none());
        let last_required = items.iter().rposition(is_required);
        let mut all = Vec::new();
        for (position, item) in items.iter().enumerate() {
            match self.bind(item, false) {
                Ok(it) => all.push(it),
                Err(_) if last_required.is_some_and(|last| position > last) => break,
                Err(obstacle) => return Err(obstacle),
            }
        }
        let mut steps = Vec::new();
        let from = |position: usize| all[position..].iter().map(|it| it.at);
        for (position, &it) in all.iter().enumerate() {
            let Some(previous) = position.checked_sub(1).map(|before| all[before].at) else {
                steps.extend(self.value(it, when));
                continue;
            };
            let mut entry = branch(self.any_given([previous]), vec![text(",")], Vec::new());
            if Some(position) <= last_required {
                steps.extend(entry.into_iter().chain(self.value(it, when)));
                continue;
            }
            let value = self.value(it, When::Sometimes);
            entry.extend(value.clone());
            let end = vec![guard(it.at, Lookahead::Token(",".to_owned()))];
            let otherwise = branch(self.any_given(from(0)), end, value);
            steps.extend(branch(self.any_given(from(position)), entry, otherwise));
        }
        Ok(steps)
    }

    /// Entries may come in any order. Those that would read on past a comma go last.
    fn struct_(&mut self, items: &[Item], key: fn(&str) -> String, when: When) -> Steps {
        let mut entries = Vec::new();
        for (position, item) in items.iter().enumerate() {
            let mut it = match self.bind(item, true) {
                Ok(it) => it,
                Err(_) if item.bound().all(|at| self.plans[at].default.is_some()) => continue,
                Err(obstacle) => return Err(obstacle),
            };
            let is_followed = position + 1 < items.len() && matches!(item, Item::Variable(_));
            if is_followed && self.plans[it.at].parameter.needs_brackets(self.features) {
                it.brackets = SQUARE;
            }
            entries.push(it);
        }
        let is_list = |it: &Bound| {
            it.brackets == BARE && self.plans[it.at].parameter.list_element().is_some()
        };
        let lists = Vec::from_iter(entries.iter().filter(|it| is_list(it)).map(|it| it.at));
        entries.order_by_key(|it| {
            let token = self.arguments[it.at].as_ref().and_then(|it| it.spelling.continues_with());
            let is_open = it.brackets == BARE && token == Some(",");
            (is_open, is_open && !is_list(it), self.any_given([it.at]).is_some() && !is_open)
        });

        let has_sure_start = entries.first().is_some_and(|it| self.any_given([it.at]).is_none());
        let needs_separator = entries.len() > 1 && !has_sure_start;
        let mut steps = Vec::from_iter(needs_separator.then_some(Step::Separate("")));
        for (position, &it) in entries.iter().enumerate() {
            let (parameter, condition) = (self.plans[it.at].parameter, self.any_given([it.at]));
            let when = if condition.is_some() { When::Given(it.at) } else { when };
            let mut entry = Vec::from_iter((position > 0).then(|| match needs_separator {
                true => Step::Write(vec![Word::Separator]),
                false => text(","),
            }));
            entry.extend([text(&key(parameter.name)), text("=")]);
            let mut value = self.value(it, when);
            if lists.contains(&it.at) {
                // Only tdr's parser takes these brackets. That of mlir-tblgen can read such a list
                // neither with nor without them, and says so.
                let is_followed = self.any_given(entries[position + 1..].iter().map(|it| it.at));
                let is_empty = is_text(it.at, "").filter(|_| parameter.is_flat_list());
                let tests = is_followed.map(|it| [it, is_empty.unwrap_or_default()].concat());
                value = branch(tests, self.value(Bound { brackets: SQUARE, ..it }, when), value);
            }
            entry.extend(value);
            let is_last = position + 1 == entries.len();
            entry.extend((needs_separator && !is_last).then_some(Step::Separate(",")));
            steps.extend(branch(condition, entry, Vec::new()));
        }
        Ok(steps)
    }

    /// A branch is written if a parameter in it is given. One that only C++ can write is never
    /// written, provided that it has the anchor.
    fn group(&mut self, group: &Group, following: &[Element], when: When) -> Steps {
        let start = group.first.iter().position(Element::is_parsed).unwrap_or_default();
        let opener = match &group.first[start..] {
            [Element::Item(item @ Item::Variable(_)), rest @ ..] => {
                return self.group_after_value(item, rest, &group.second, when);
            }
            [Element::Literal(token), ..] => Some(token.text()),
            _ => None,
        };
        let (anchored, usual) = match group.anchor_is_in_first {
            true => (&group.first, &group.second),
            false => (&group.second, &group.first),
        };
        let inside = bound(anchored);
        let when = if let [only] = inside[..] { When::Given(only) } else { When::Sometimes };
        let mut otherwise = self.elements(usual, When::Sometimes)?;
        let then = self.elements(anchored, when).ok().filter(|_| opener.is_some());
        if then.is_none() {
            inside.iter().for_each(|&at| self.arguments[at] = None);
        }
        let mut then = [self.refuse_given(usual), then.unwrap_or_default()].concat();
        let (Some(opener), Some(&anchor)) = (opener, group.anchor.first()) else {
            return Ok(otherwise);
        };
        let second = if group.anchor_is_in_first { &mut otherwise } else { &mut then };
        second.insert(0, guard(anchor, Lookahead::Token(opener.to_owned())));

        // Defaults are written out if the parser would mistake what follows for this group.
        let has_text = |&at: &usize| {
            let default = self.arguments[at].as_ref().and_then(|it| it.default);
            !matches!(default, None | Some(Constant::Nothing | Constant::EmptyList))
        };
        if usual.is_empty() && may_start_with(following, opener) && inside.iter().all(has_text) {
            return Ok(then);
        }
        Ok(branch(self.any_given(inside), then, otherwise))
    }

    /// The parser reads the value in any case, and takes the first branch if C++ finds it true.
    fn group_after_value(
        &mut self,
        item: &Item,
        rest: &[Element],
        second: &[Element],
        when: When,
    ) -> Steps {
        let it = self.bind(item, false)?;
        let mut steps = self.value(it, when);
        let first_steps = self.elements(rest, When::Sometimes)?;
        let second_steps = self.elements(second, When::Sometimes)?;
        let on_true = [self.refuse_given(second), first_steps].concat();
        let on_false = [self.refuse_given(rest), second_steps].concat();
        let plan = &self.plans[it.at];
        let is_known = self.arguments[it.at].as_ref().is_some_and(|it| {
            !matches!(it.default, None | Some(Constant::Nothing | Constant::Float(_)))
        });
        steps.extend(match plan.value.kind {
            ValueKind::Bool => branch(is_text(it.at, "false"), on_false, on_true),
            ValueKind::Integer(_) => branch(is_text(it.at, "0"), on_false, on_true),
            ValueKind::Optional(_) => branch(is_text(it.at, ""), on_false, on_true),
            ValueKind::Attribute(_) | ValueKind::Type(_) | ValueKind::AffineMap => on_true,
            ValueKind::Array(_) if !is_known => on_true,
            _ if is_known => branch(self.any_given([it.at]), on_true, on_false),
            _ => {
                let name = plan.parameter.name;
                return Err(Obstacle::new(format!("only C++ knows what follows `{name}`")));
            }
        });
        Ok(steps)
    }

    /// Refuses the parameters of a branch that is not written.
    fn refuse_given(&self, elements: &[Element]) -> Vec<Step> {
        let refuse = |at| {
            let refusal = Step::Refuse(at, "cannot be given together with these arguments");
            branch(self.any_given([at]), vec![refusal], Vec::new())
        };
        bound(elements).into_iter().flat_map(refuse).collect()
    }

    /// The type that follows the whole attribute.
    fn self_type(&mut self, at: usize) -> Vec<Step> {
        let plan = &self.plans[at];
        let spelling = self.speller.of(plan.parameter, &plan.value, false);
        let any = Spelling::Printed { kind: Kind::Type, class: None, is_before_colon: false };
        self.arguments[at] = Some(Argument::new(plan, spelling.unwrap_or(any)));
        let words = vec![text(":"), Step::Write(vec![Word::Value(at)])];
        branch(self.any_given([at]), words, Vec::new())
    }
}

fn text(text: &str) -> Step {
    Step::Write(vec![Word::Text(text.to_owned())])
}

fn guard(parameter: usize, lookahead: Lookahead) -> Step {
    Step::Write(vec![Word::Guard(parameter, lookahead)])
}

fn is(parameter: usize, expected: Expected) -> Condition {
    Some(vec![Test { parameter, is_equal: true, expected }])
}

fn is_text(parameter: usize, text: &str) -> Condition {
    is(parameter, Expected::Text(text.to_owned()))
}

fn branch(condition: Condition, then: Vec<Step>, otherwise: Vec<Step>) -> Vec<Step> {
    match condition {
        None => then,
        Some(any_of) if any_of.is_empty() => otherwise,
        Some(any_of) => vec![Step::If { any_of, then, otherwise }],
    }
}

/// The parameters that these elements parse, at any depth.
fn bound(elements: &[Element]) -> Vec<usize> {
    let of = |element: &Element| match element {
        Element::Group(group) => [bound(&group.first), bound(&group.second)].concat(),
        _ => element.items().iter().flat_map(Item::bound).collect(),
    };
    elements.iter().flat_map(of).collect()
}

fn has_colon(elements: &[Element]) -> bool {
    elements.iter().any(|element| match element {
        Element::Literal(token) => token.text() == ":",
        Element::Group(group) => has_colon(&group.first) || has_colon(&group.second),
        _ => false,
    })
}

/// Whether the first token of these elements can be this literal.
fn may_start_with(elements: &[Element], literal: &str) -> bool {
    for element in elements.iter().filter(|it| it.is_parsed()) {
        match element {
            Element::Group(group) if may_start_with(&group.first, literal) => return true,
            Element::Group(_) => {}
            _ => return matches!(element, Element::Literal(token) if token.text() == literal),
        }
    }
    false
}
