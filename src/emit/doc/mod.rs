//! Markdown references of dialects, passes and interfaces.

mod contents;
mod description;
mod interface;
mod markdown;
mod op;
mod pass;
mod traits;
mod values;

use super::{Generated, Generator, Options, Run};
use crate::ods::attr_type::Kind;
use crate::ods::{Enum, InterfaceKind, Model};
use crate::{Error, Records};
use contents::Contents;
use markdown::{Page, code};

/// A fragment has no title, and its entries fit under a chapter of the page that includes it.
const FRAGMENT_LEVEL: usize = 2;

pub(super) const GENERATORS: &[Generator] = &[
    Generator {
        name: "doc",
        about: "Markdown reference of a dialect's ops, attributes, types and enums",
        run: Run::ManyInputs(dialect),
    },
    Generator { name: "dialect-doc", about: "the same as `doc`", run: Run::ManyInputs(dialect) },
    Generator { name: "op-doc", about: "Markdown entries for ops", run: Run::ManyInputs(ops) },
    Generator {
        name: "attrdef-doc",
        about: "Markdown entries for attributes",
        run: Run::ManyInputs(|inputs, options| defs(inputs, options, Kind::Attr)),
    },
    Generator {
        name: "typedef-doc",
        about: "Markdown entries for types",
        run: Run::ManyInputs(|inputs, options| defs(inputs, options, Kind::Type)),
    },
    Generator {
        name: "enum-doc",
        about: "Markdown entries for enums",
        run: Run::ManyInputs(enums),
    },
    Generator {
        name: "pass-doc",
        about: "Markdown entries for passes",
        run: Run::OneInput(pass::all),
    },
    Generator {
        name: "op-interface-docs",
        about: "Markdown reference of op interfaces",
        run: Run::OneInput(|records, _| interface::all(records, InterfaceKind::Op, "Op")),
    },
    Generator {
        name: "attr-interface-docs",
        about: "Markdown reference of attribute interfaces",
        run: Run::OneInput(|records, _| interface::all(records, InterfaceKind::Attr, "Attribute")),
    },
    Generator {
        name: "type-interface-docs",
        about: "Markdown reference of type interfaces",
        run: Run::OneInput(|records, _| interface::all(records, InterfaceKind::Type, "Type")),
    },
];

fn dialect(inputs: &[&Records], options: &Options) -> Result<Generated, Error> {
    let models = models(inputs, options)?;
    let dialect = Contents::new(&models, options, options.dialect.as_deref())?.main_dialect()?;
    let contents = Contents::new(&models, options, Some(dialect.name()))?;
    let (ops, enums) = (contents.ops(), contents.enums());
    let (attributes, types) = (contents.defs(Kind::Attr)?, contents.defs(Kind::Type)?);
    let style = Style { options, enums_on_page: &enums };

    let mut page = Page::new(0);
    page.section(format_args!("The {} dialect", code(dialect.name())), |page| {
        page.summary(dialect.summary());
        page.description(dialect.description());
        if !ops.is_empty() {
            page.section("Operations", |page| {
                op::index(page, &ops);
                op::entries(page, &ops, &style);
            });
        }
        page.chapter("Attributes", &attributes, |page, def| values::def(page, def, &style));
        page.chapter(
            "Attribute constraints",
            &contents.constraints(Kind::Attr),
            values::constraint,
        );
        page.chapter("Types", &types, |page, def| values::def(page, def, &style));
        page.chapter("Type constraints", &contents.constraints(Kind::Type), values::constraint);
        page.chapter("Enums", &enums, |page, &it| values::enumeration(page, it, &style));
    });
    Ok(page.finish().into())
}

fn ops(inputs: &[&Records], options: &Options) -> Result<Generated, Error> {
    fragment(&models(inputs, options)?, options, |page, contents, style| {
        op::entries(page, &contents.ops(), style);
        Ok(())
    })
}

fn defs(inputs: &[&Records], options: &Options, kind: Kind) -> Result<Generated, Error> {
    fragment(&models_despite_ops(inputs, options), options, |page, contents, style| {
        contents.defs(kind)?.iter().for_each(|def| values::def(page, def, style));
        Ok(())
    })
}

fn enums(inputs: &[&Records], options: &Options) -> Result<Generated, Error> {
    fragment(&models_despite_ops(inputs, options), options, |page, contents, style| {
        contents.enums().into_iter().for_each(|it| values::enumeration(page, it, style));
        Ok(())
    })
}

fn fragment(
    models: &[Model],
    options: &Options,
    write: impl FnOnce(&mut Page, &Contents, &Style) -> Result<(), Error>,
) -> Result<Generated, Error> {
    let contents = Contents::new(models, options, options.dialect.as_deref())?;
    let mut page = Page::new(FRAGMENT_LEVEL);
    write(&mut page, &contents, &Style { options, enums_on_page: &[] })?;
    Ok(page.finish().into())
}

fn models<'r>(inputs: &[&'r Records], options: &Options) -> Result<Vec<Model<'r>>, Error> {
    inputs.iter().map(|records| Model::with_version(records, options.ods_version)).collect()
}

/// For the pages that show no ops, so that an ill-formed one does not matter.
fn models_despite_ops<'r>(inputs: &[&'r Records], options: &Options) -> Vec<Model<'r>> {
    inputs.iter().map(|records| Model::read(records, options.ods_version).0).collect()
}

/// How entries refer to C++ classes and to enums.
struct Style<'a> {
    options: &'a Options,
    enums_on_page: &'a [Enum<'a>],
}

impl Style<'_> {
    fn class(&self, name: &str) -> String {
        let prefix = self.options.strip_prefix.as_deref().unwrap_or("::mlir::");
        code(name.strip_prefix(prefix).unwrap_or(name))
    }

    fn enum_name(&self, enumeration: Enum) -> String {
        let cpp_type = enumeration.cpp_type();
        match self.enums_on_page.iter().any(|it| it.cpp_type() == cpp_type) {
            true => markdown::link(enumeration.name(), "enum", &cpp_type),
            false => code(enumeration.name()),
        }
    }
}
