//! What `attr-dict` and `prop-dict` read and print, which is what the rest of the format does not.

use super::presence::{attribute_is_default, property_is_default};
use super::{Subject, getter};
use crate::generate::cpp::op::name_indices;
use crate::generate::cpp::{OP_CONTEXT, literal};

const IF_DISCARDABLE: &str = "if (!getOperation()->getRawDictionaryAttrs().empty())";

/// An initializer of `Names`.
pub(super) fn name_list<'n>(names: impl Iterator<Item = &'n str>) -> String {
    format!("{{{}}}", Vec::from_iter(names.map(|name| literal(name).to_string())).join(", "))
}

impl<'r> Subject<'_, 'r> {
    pub(super) fn read_attr_dict(&self, with_keyword: bool) -> String {
        let own = self.op.stored_attributes();
        if self.op.has_strict_properties() && !own.is_empty() {
            let names = name_list(own.iter().map(|it| it.name()));
            return format!("_ods::readDiscardable(parser, result, {with_keyword}, {names})");
        }
        if self.op.uses_dictionary() || own.is_empty() {
            return format!("_ods::readAnyAttrDict(parser, result, {with_keyword})");
        }
        format!("_ods::readAttrDict(parser, result, {with_keyword}, verifyInherentAttrs)")
    }

    pub(super) fn print_attr_dict(&self, with_keyword: bool) -> String {
        let print = |dictionary: &str, lists: &str| {
            let attributes = format!("getOperation()->{dictionary}()");
            format!(
                "_ods::printAttrDict(_odsPrinter, getOperation(), {with_keyword}, {attributes}, {lists})"
            )
        };
        let counted = Vec::from_iter(self.counted_groups().chain(self.counted_sizes()));
        // Even a strict op needs some place for the sizes that its parser cannot count.
        let prints_sizes = self.uncounted_sizes().next().is_some();
        let is_strict = self.op.has_strict_properties();
        if self.has_prop_dict() || is_strict && !prints_sizes {
            let omitted =
                if is_strict { "{}".to_owned() } else { self.omitted(counted, Vec::new()) };
            return format!("{IF_DISCARDABLE} {}", print("getDiscardableAttrDictionary", &omitted));
        }
        if prints_sizes || !self.op.has_properties() {
            return print("getAttrDictionary", &self.omitted(counted, Vec::new()));
        }
        let unlisted = self.unlisted_attributes(&counted);
        let omitted = name_list(counted.into_iter().chain(self.listed_attributes()));
        match unlisted.is_empty() {
            true => format!("{IF_DISCARDABLE} {}", print("getRawDictionaryAttrs", &omitted)),
            false => {
                print("getRawDictionaryAttrs", &format!("{omitted}, {{{}}}", unlisted.join(", ")))
            }
        }
    }

    /// The attributes that have a place of their own in the format.
    fn listed_attributes(&self) -> impl Iterator<Item = &'r str> {
        let all = self.op.stored_attributes().iter().enumerate();
        all.filter(|&(index, _)| self.has_attribute(index)).map(|(_, attribute)| attribute.name())
    }

    /// An `Unlisted` for each other attribute that is not `counted`, sorted by name.
    fn unlisted_attributes(&self, counted: &[&str]) -> Vec<String> {
        let all = self.op.stored_attributes().iter().copied().enumerate();
        let mut unlisted = Vec::from_iter(
            all.filter(|&(at, it)| !self.has_attribute(at) && !counted.contains(&it.name())),
        );
        unlisted.sort_by_key(|(_, attribute)| attribute.name());
        let name_index = name_indices(self.op);
        let entries = unlisted.into_iter().map(|(_, attribute)| {
            let (index, value) = (name_index(attribute.name()), getter(attribute.name(), "Attr"));
            let is_default = attribute_is_default(attribute);
            format!("{{{index}, {value}, {}}}", is_default.as_deref().unwrap_or("false"))
        });
        entries.collect()
    }

    pub(super) fn print_prop_dict(&self) -> String {
        let facts = self.op.features.formats;
        let mut always = Vec::from_iter(self.counted_groups().filter(|_| facts.keyed_prop_dict));
        always.extend(self.counted_sizes().into_iter().filter(|_| facts.omits_counted_sizes));
        let mut if_default = Vec::new();
        for (index, &property) in self.op.properties().iter().enumerate() {
            if self.has_property(index) {
                always.push(property.name());
            } else if facts.omits_default_properties {
                if_default
                    .extend(property_is_default(property).map(|test| (test, property.name())));
            }
        }
        let omitted = self.omitted(always, if_default);
        let omitted = format!("_ods::nonEmptyNames({omitted})");
        format!("printProperties({OP_CONTEXT}, _odsPrinter, getProperties(), {omitted})")
    }

    fn counted_sizes(&self) -> Vec<&'r str> {
        let operands = self.op.operand_sizes().filter(|_| self.counts_operands());
        operands
            .into_iter()
            .chain(self.op.result_sizes().filter(|_| self.counts_results()))
            .collect()
    }

    /// The `Names` that a dictionary leaves out: these, and the attributes that need no printing.
    /// One that turns out to need it at run time gives an empty name.
    fn omitted<'s>(
        &'s self,
        mut always: Vec<&'s str>,
        mut if_default: Vec<(String, &'s str)>,
    ) -> String {
        for (index, &attribute) in self.op.stored_attributes().iter().enumerate() {
            if self.has_attribute(index) {
                always.push(attribute.name());
            } else {
                if_default
                    .extend(attribute_is_default(attribute).map(|test| (test, attribute.name())));
            }
        }
        let always = always.into_iter().map(|name| literal(name).to_string());
        let if_default =
            if_default.iter().map(|(test, name)| format!("{test} ? \"{name}\" : \"\""));
        format!("{{{}}}", Vec::from_iter(always.chain(if_default)).join(", "))
    }
}
