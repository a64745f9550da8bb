//! What `attr-dict` and `prop-dict` read and print, which is what the rest of the format does not.

use super::Subject;
use super::presence::{attribute_is_default, property_is_default};
use crate::generate::cpp::{OP_CONTEXT, literal};

impl<'r> Subject<'_, 'r> {
    pub(super) fn read_attr_dict(&self, with_keyword: bool) -> String {
        let own = self.op.stored_attributes();
        if self.op.has_strict_properties() && !own.is_empty() {
            let names = Vec::from_iter(own.iter().map(|it| it.name())).join(" ");
            let names = literal(&names);
            return format!("_ods::readDiscardable(parser, result, {with_keyword}, {names})");
        }
        let is_checked = !self.op.uses_dictionary() && !own.is_empty();
        let verify = if is_checked { "verifyInherentAttrs" } else { "nullptr" };
        format!("_ods::readAttrDict(parser, result, {with_keyword}, {verify})")
    }

    pub(super) fn print_attr_dict(&self, with_keyword: bool) -> String {
        let is_strict = self.op.has_strict_properties();
        // Even a strict op needs some place for the sizes that its parser cannot count.
        let only_discardable =
            self.has_prop_dict() || is_strict && self.uncounted_sizes().next().is_none();
        let omitted = match is_strict && only_discardable {
            true => "{}".to_owned(),
            false => self
                .omitted(self.counted_groups().chain(self.counted_sizes()).collect(), Vec::new()),
        };
        format!(
            "_ods::printAttrDict(_odsPrinter, getOperation(), {with_keyword}, {only_discardable}, {omitted})"
        )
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
        format!(
            "printProperties({OP_CONTEXT}, _odsPrinter, getProperties(), _ods::splitWords({omitted}))"
        )
    }

    fn counted_sizes(&self) -> Vec<&'r str> {
        let operands = self.op.operand_sizes().filter(|_| self.counts_operands());
        operands
            .into_iter()
            .chain(self.op.result_sizes().filter(|_| self.counts_results()))
            .collect()
    }

    /// The `Words` that a dictionary leaves out: these, and the attributes that need no printing.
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
        let if_default =
            if_default.iter().map(|(test, name)| format!(", {test} ? \"{name}\" : \"\""));
        format!("{{{}{}}}", literal(&always.join(" ")), if_default.collect::<String>())
    }
}
