//! Markdown references of dialects, passes and interfaces.

mod contents;
pub(crate) mod description;
mod entries;
mod html;
mod interface;
pub(crate) mod markdown;
mod op;
mod pass;
mod traits;
mod values;

use super::{Generated, Input, generators, options};
use crate::diagnostic::Error;
use crate::ods::attr_type::Kind;
use crate::ods::constraint::predicate::placeholders;
use crate::ods::model::select::{Selection, sole_dialect};
use crate::ods::{Enum, InterfaceKind as Of, Model, own_dialects};
use contents::Contents;
use entries::Entries;
use markdown::{Page, code};

/// A fragment has no title, and its entries fit under a chapter of the page that includes it.
const FRAGMENT_LEVEL: usize = 2;

generators! {
    /// Markdown reference of a dialect's ops, attributes, types and enums
    "doc" => Text(dialect), many_inputs: true, selects: OPS, spells: &[("dialect", "dialect")],
        subjects: &["Op", "Dialect", "AttrDef", "TypeDef", "EnumInfo", "EnumAttrInfo"];
    /// the same as `doc`
    "dialect-doc" => Text(dialect),
        many_inputs: true, selects: OPS, spells: &[("dialect", "dialect")],
        subjects: &["Op", "Dialect", "AttrDef", "TypeDef", "EnumInfo", "EnumAttrInfo"];
    /// Markdown entries for ops
    "op-doc" => Text(ops), many_inputs: true, selects: OPS, subjects: &["Op"];
    /// Markdown entries for attributes
    "attrdef-doc" => Text(|input, names| defs(input, names, Kind::Attr)),
        many_inputs: true, selects: DIALECT, subjects: &["AttrDef"];
    /// Markdown entries for types
    "typedef-doc" => Text(|input, names| defs(input, names, Kind::Type)),
        many_inputs: true, selects: DIALECT, subjects: &["TypeDef"];
    /// Markdown entries for enums
    "enum-doc" => Text(enums), many_inputs: true, subjects: ENUMS;
    /// Markdown entries for passes
    "pass-doc" => Text(|input, ()| pass::all(input.records)), subjects: &["PassBase"];
    /// Markdown reference of op interfaces
    "op-interface-docs" => Text(|input, ()| interface::all(input, Of::Op, "OpInterface")),
        subjects: &["Interface"];
    /// Markdown reference of attribute interfaces
    "attr-interface-docs" => Text(|input, ()| interface::all(input, Of::Attr, "AttributeInterface")),
        subjects: &["Interface"];
    /// Markdown reference of type interfaces
    "type-interface-docs" => Text(|input, ()| interface::all(input, Of::Type, "TypeInterface")),
        subjects: &["Interface"];
}

options! {
    struct Names {
        /// doc: leave this prefix out of C++ class names
        strip_prefix: String = "strip-prefix" Text("PREFIX"), default: "::mlir::";
    }
}

options! {
    struct Order {
        /// doc: list ops in source order, not by name
        is_as_written: bool = "keep-op-source-order" Nothing;
    }
}

fn dialect(input: &Input, (names, order): (Names, Order)) -> Result<Generated, Error> {
    let models = input.models()?;
    // The only dialect, or else the only one that the inputs themselves add something to.
    let own = || Vec::from_iter(input.all.iter().flat_map(|records| own_dialects(records)));
    let dialect = sole_dialect(&input.selection.select(&models)?.dialects)
        .or_else(|several| sole_dialect(&own()).map_err(|_| several))?;
    let dialects = vec![dialect.name().to_owned()];
    let contents = Contents::new(&models, &Selection { dialects, ..input.selection.clone() })?;
    let (ops, enums) = (contents.ops(order.is_as_written), contents.enums());
    let (attributes, types) = (contents.defs(Kind::Attr)?, contents.defs(Kind::Type)?);
    let [on_attributes, on_types] = [Kind::Attr, Kind::Type].map(|it| contents.constraints(it));
    let entries = Entries::new(&enums, [&attributes, &types], [&on_attributes, &on_types]);
    let style = Style { names, entries };

    let mut page = Page::new(0);
    page.section(format_args!("{} dialect", code(dialect.name())), |page| {
        page.summary(dialect.summary());
        page.description(dialect.description());
        if !ops.is_empty() {
            page.section("Operations", |page| {
                op::index(page, &ops);
                op::entries(page, &ops, order.is_as_written, &style);
            });
        }
        page.chapter("Attributes", &attributes, |page, def| values::def(page, def, &style));
        page.chapter("Attribute constraints", &on_attributes, values::constraint);
        page.chapter("Types", &types, |page, def| values::def(page, def, &style));
        page.chapter("Type constraints", &on_types, values::constraint);
        page.chapter("Enums", &enums, |page, &it| values::enumeration(page, it, &style));
    });
    Ok(page.finish().into())
}

fn ops(input: &Input, (names, order): (Names, Order)) -> Result<Generated, Error> {
    fragment(&input.models()?, input, names, |page, contents, style| {
        op::entries(page, &contents.ops(order.is_as_written), order.is_as_written, style);
        Ok(())
    })
}

fn defs(input: &Input, names: Names, kind: Kind) -> Result<Generated, Error> {
    fragment(&models_despite_ops(input), input, names, |page, contents, style| {
        contents.defs(kind)?.iter().for_each(|def| values::def(page, def, style));
        Ok(())
    })
}

fn enums(input: &Input, names: Names) -> Result<Generated, Error> {
    fragment(&models_despite_ops(input), input, names, |page, contents, style| {
        contents.enums().into_iter().for_each(|it| values::enumeration(page, it, style));
        Ok(())
    })
}

fn fragment(
    models: &[Model],
    input: &Input,
    names: Names,
    write: impl FnOnce(&mut Page, &Contents, &Style) -> Result<(), Error>,
) -> Result<Generated, Error> {
    let contents = Contents::new(models, &input.selection)?;
    let mut page = Page::new(FRAGMENT_LEVEL);
    write(&mut page, &contents, &Style { names, entries: Entries::default() })?;
    Ok(page.finish().into())
}

/// For the pages that show no ops, so that an ill-formed one does not matter.
fn models_despite_ops<'r>(input: &Input<'_, 'r>) -> Vec<Model<'r>> {
    input.contexts.iter().map(|context| context.partial_model().0.clone()).collect()
}

/// How entries refer to C++ classes and to one another.
struct Style {
    names: Names,
    entries: Entries,
}

impl Style {
    fn class(&self, name: &str) -> String {
        code(name.strip_prefix(&self.names.strip_prefix).unwrap_or(name))
    }

    /// A default is C++. One that names a case of an enum is shown as IR spells it.
    fn default(&self, cpp: Option<&str>, enumeration: Option<Enum>) -> String {
        let Some(cpp) = cpp.map(str::trim) else { return String::new() };
        let symbol = cpp.rsplit_once("::").filter(|_| !cpp.contains('|')).map(|it| it.1);
        let mut cases = enumeration.into_iter().flat_map(Enum::cases);
        match cases.find(|case| Some(case.symbol()) == symbol && !case.text().is_empty()) {
            Some(case) => code(case.text()),
            None if placeholders(cpp).any(|name| name.starts_with('_')) => "computed".to_owned(),
            None => self.class(cpp),
        }
    }
}
