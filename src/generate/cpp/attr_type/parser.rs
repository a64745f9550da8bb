//! The body of `parse` for an assembly format: steps that call `helpers/attr_type_format.h`.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::placeholders::Placeholders;
use crate::generate::cpp::steps::{Steps, misses, takes};
use crate::generate::cpp::{literal, qualified};
use crate::generate::writer::Writer;
use crate::ods::Features;
use crate::ods::attr_type::{
    Argument, Custom, Def, Element, Group, Item, Kind, Parameter, Variable,
};
use crate::ods::constraint::predicate::placeholders;

pub(super) fn write(w: &mut Writer, def: &Def, elements: &[Element], features: Features) {
    let parser = Parser::new(def, features);
    w.line("[[maybe_unused]] ::mlir::Builder odsBuilder(odsParser.getContext());");
    w.line("::llvm::SMLoc odsLoc = odsParser.getCurrentLocation();");
    let owner = literal(def.record.name());
    w.line(format_args!("[[maybe_unused]] _ods::Reading odsIn(odsParser, odsLoc, {owner});"));
    for &parameter in &def.parameters {
        let (ty, field) = (parameter.storage_type(), field(parameter));
        w.line(format_args!("_ods::Field<{ty}> {field};"));
    }
    Steps::returning(w, "{}", |steps| {
        for &ty in def.parameters.iter().filter(|it| it.is_self_type) {
            let (field, is_required) = (field(ty), !ty.is_optional());
            steps.fail_if(format!("_ods::readSelfType(odsIn, odsType, {field}, {is_required})"));
        }
        parser.elements(steps, elements);
        parser.construct(steps);
    });
}

/// The variable that holds a parameter once it is read.
fn field(parameter: Parameter) -> String {
    format!("odsField_{}", parameter.name)
}

/// The C++ that reads an item.
struct Read {
    /// The statements that come first. Most items need none, and so share one `if`.
    setup: Vec<String>,
    fails: String,
}

impl Read {
    fn always(self, steps: &mut Steps) {
        self.setup.iter().for_each(|line| steps.line(line));
        steps.fail_if(self.fails);
    }

    fn when(self, steps: &mut Steps, condition: &str) {
        if self.setup.is_empty() {
            steps.reject_if(condition, self.fails);
        } else {
            steps.block(format_args!("if ({condition})"), |steps| self.always(steps));
        }
    }
}

/// Where an item stands, as far as a list's brackets depend on it.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Alone,
    InStruct,
    LastInStruct,
}

struct Parser<'a, 'r> {
    def: &'a Def<'r>,
    features: Features,
    placeholders: Placeholders<'r>,
    /// The parameters that another one's C++ uses, in order.
    mentioned: Vec<usize>,
}

impl<'a, 'r> Parser<'a, 'r> {
    fn new(def: &'a Def<'r>, features: Features) -> Self {
        let all = &def.parameters;
        let mut named = vec![
            ("_parser", "odsParser".to_owned()),
            ("_ctxt", "odsParser.getContext()".to_owned()),
            ("_builder", "odsBuilder".to_owned()),
        ];
        named.extend((def.kind == Kind::Attr).then(|| ("_type", "odsType".to_owned())));
        named.extend(all.iter().map(|it| (it.name, format!("(*{})", field(*it)))));
        let codes = all.iter().flat_map(|it| [it.default_value(), Some(it.convert_from_storage())]);
        let names: FxHashSet<_> = codes.flatten().flat_map(placeholders).collect();
        let mentioned = (0..all.len()).filter(|&at| names.contains(all[at].name)).collect();
        Parser { def, features, placeholders: Placeholders::new(named), mentioned }
    }

    fn elements(&self, steps: &mut Steps, elements: &[Element]) {
        for element in elements {
            match element {
                Element::Literal(token) => steps.fail_if(misses("odsParser", *token)),
                Element::Whitespace(_) => {}
                Element::Item(item) => self.item(item, Place::Alone).always(steps),
                Element::Params(items) => self.params(steps, items),
                Element::Struct(items) => self.struct_(steps, items),
                Element::Group(group) => self.group(steps, group),
            }
        }
    }

    fn bound(&self, item: &Item) -> impl Iterator<Item = Parameter<'r>> {
        item.bound().map(|index| self.def.parameters[index])
    }

    fn item(&self, item: &Item, place: Place) -> Read {
        let custom = match item {
            Item::Variable(variable) => return self.variable(*variable, place),
            Item::Custom(custom) => custom,
        };
        let (setup, call) = self.call(custom);
        let required = self.bound(item).filter(|it| !it.is_optional());
        let checks: String = required
            .map(|it| format!(" || _ods::wasSkipped(odsIn, {}, {})", field(it), literal(it.name)))
            .collect();
        let fails = format!("::mlir::failed({call}){checks}");
        Read { setup, fails: if checks.is_empty() { fails } else { format!("({fails})") } }
    }

    fn variable(&self, variable: Variable, place: Place) -> Read {
        let parameter = self.def.parameters[variable.parameter];
        let dialect = parameter.dialect().map(|it| qualified(it.cpp_namespace(), &it.cpp_class()));
        let dialect = dialect.filter(|dialect| dialect != "::mlir::BuiltinDialect");
        let load = |dialect| format!("odsParser.getContext()->getOrLoadDialect<{dialect}>();");
        let (mut setup, field) = (Vec::from_iter(dialect.map(load)), field(parameter));
        let what = format!("{field}, {}, {}", literal(parameter.name), literal(parameter.cpp_type));
        let has_brackets = place == Place::InStruct && parameter.needs_brackets(self.features);
        let fails = if let Some(held) = parameter.wrapped_enum().filter(|_| place != Place::Alone) {
            let ty = qualified(held.cpp_namespace(), held.name());
            let read =
                format!("_ods::readEnumEntry<{ty}>(odsIn, {what}, {})", variable.is_qualified);
            match has_brackets {
                true => format!("(odsParser.parseLSquare() || {read} || odsParser.parseRSquare())"),
                false => read,
            }
        } else if let Some(code) = parameter.parser() {
            setup.push(format!("{field} = {};", self.placeholders.fill(code)));
            format!("_ods::isMissing(odsIn, {what})")
        } else if has_brackets {
            format!("_ods::readBracketedEntry(odsIn, {what})")
        } else if place != Place::Alone && parameter.list_element().is_some() {
            format!("_ods::readListEntry(odsIn, {what}, {})", parameter.is_flat_list())
        } else {
            format!("_ods::readField(odsIn, {what})")
        };
        Read { setup, fails }
    }

    /// The statements that must precede the call of a custom directive, and the call.
    fn call(&self, custom: &Custom) -> (Vec<String>, String) {
        let (mut setup, mut call) = (Vec::new(), format!("parse{}(odsIn.lend()", custom.name));
        for argument in &custom.arguments {
            let field = |index: usize| field(self.def.parameters[index]);
            call += &match *argument {
                Argument::Bound(index) => {
                    format!(", ::mlir::detail::unwrapForCustomParse({})", field(index))
                }
                Argument::Ref(index) => {
                    setup.extend(self.defaults(0..index).chain(self.default(index)));
                    format!(", *{}", field(index))
                }
                Argument::Code(ref code) => format!(", {}", self.placeholders.fill(code)),
            };
        }
        (setup, call + ")")
    }

    /// The statement that gives a parameter its default if it is absent.
    fn default(&self, index: usize) -> Option<String> {
        let parameter = self.def.parameters[index];
        let (field, value) = (field(parameter), self.placeholders.fill(parameter.default_value()?));
        Some(format!("if (::mlir::failed({field})) {field}.emplace({value});"))
    }

    /// The same for each of these parameters that another one's C++ uses.
    fn defaults(&self, among: Range<usize>) -> impl Iterator<Item = String> {
        let from = self.mentioned.partition_point(|&index| index < among.start);
        let indices = self.mentioned[from..].iter().take_while(move |&&index| index < among.end);
        indices.filter_map(|&index| self.default(index))
    }

    /// Commas are required up to the last required parameter. None follows an absent value.
    fn params(&self, steps: &mut Steps, items: &[Item]) {
        let indices: Vec<_> = items.iter().flat_map(Item::bound).collect();
        if items.is_empty() {
            return;
        }
        let is_required = |&index: &usize| !self.def.parameters[index].is_optional();
        let last_required = indices.iter().rposition(is_required).unwrap_or(0);
        self.item(&items[0], Place::Alone).always(steps);
        let mut defaulted = 0;
        for (position, &before) in indices[..indices.len() - 1].iter().enumerate() {
            let previous = self.def.parameters[before];
            let wants_comma = previous.is_optional().then(|| {
                let unsettled = std::mem::replace(&mut defaulted, before)..before;
                self.defaults(unsettled).for_each(|line| steps.line(line));
                self.placeholders.is_present(previous, &format!("(*{})", field(previous)))
            });
            let read = self.item(&items[position + 1], Place::Alone);
            if position < last_required {
                steps.fail_if(match wants_comma {
                    Some(test) => format!("({test} && odsParser.parseComma())"),
                    None => "odsParser.parseComma()".to_owned(),
                });
                read.always(steps);
            } else {
                // The value before is only there if the list has not ended.
                let goes_on = format!("odsIn.goesOn({})", wants_comma.as_deref().unwrap_or("true"));
                let guard = if position == last_required { "" } else { "!odsIn.hasEnded && " };
                read.when(steps, &[guard, &goes_on].concat());
            }
        }
    }

    fn struct_(&self, steps: &mut Steps, items: &[Item]) {
        let key = |it: Parameter| format!("{{{}, {}}}", literal(it.name), !it.is_optional());
        let keys: Vec<_> = items.iter().flat_map(|item| self.bound(item)).map(key).collect();
        if keys.is_empty() {
            return;
        }
        steps.block("", |steps| {
            steps.line(format_args!("_ods::StructKey odsKeys[] = {{{}}};", keys.join(", ")));
            steps.line(format_args!("_ods::Struct odsStruct(odsParser, odsKeys, {});", keys.len()));
            steps.block("while (odsStruct.next())", |steps| {
                steps.fail_if("odsStruct.hasFailed");
                for (index, item) in items.iter().enumerate() {
                    let is_last = index + 1 == items.len();
                    let place = if is_last { Place::LastInStruct } else { Place::InStruct };
                    self.item(item, place).when(steps, &format!("odsStruct.current == {index}"));
                }
            });
        });
    }

    fn group(&self, steps: &mut Steps, group: &Group) {
        let start = group.first.iter().position(Element::is_parsed).unwrap_or_default();
        let Some((opener, rest)) = group.first[start..].split_first() else { return };
        let is_found = match opener {
            Element::Item(Item::Variable(variable)) => {
                self.variable(*variable, Place::Alone).always(steps);
                let parameter = self.def.parameters[variable.parameter];
                let (field, test) =
                    (field(parameter), self.placeholders.is_present(parameter, "odsValue"));
                format!("_ods::isFound(*{field}, [&](auto &odsValue) {{ return {test}; }})")
            }
            Element::Item(Item::Custom(custom)) => {
                let (setup, call) = self.call(custom);
                setup.iter().for_each(|line| steps.line(line));
                format!("auto odsFound = {call}; odsFound.has_value()")
            }
            Element::Literal(token) => takes("odsParser", *token),
            // The format's own checks let nothing else start a group.
            _ => return,
        };
        steps.block(format_args!("if ({is_found})"), |steps| {
            if matches!(opener, Element::Item(Item::Custom(_))) {
                steps.fail_if("::mlir::failed(*odsFound)");
            }
            self.elements(steps, rest);
        });
        if !group.second.is_empty() {
            steps.block("else", |steps| self.elements(steps, &group.second));
        }
    }

    fn construct(&self, steps: &mut Steps) {
        self.defaults(0..self.def.parameters.len()).for_each(|line| steps.line(line));
        let get =
            if self.def.is_verified_with(self.features) { "getChecked(odsIn, " } else { "get(" };
        let mut call = format!("{}::{get}odsParser.getContext()", self.def.cpp_class());
        for &parameter in &self.def.parameters {
            let field = field(parameter);
            let stored = match parameter.default_value() {
                Some(default) => format!("{field}.value_or({})", self.placeholders.fill(default)),
                None => format!("(*{field})"),
            };
            let value = self.placeholders.fill_for(parameter.convert_from_storage(), &stored);
            call.push_str(&format!(",\n      _ods::As<{}>({value})", parameter.cpp_type));
        }
        steps.line(format_args!("return {call});"));
    }
}
