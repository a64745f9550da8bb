//! The entries of passes.

use super::FRAGMENT_LEVEL;
use super::markdown::{Page, code, text};
use crate::diagnostic::Error;
use crate::generate::Generated;
use crate::ods::Pass;
use crate::order::Order;
use crate::records::Records;

pub(super) fn all(records: &Records) -> Result<Generated, Error> {
    let mut passes = Pass::all(records);
    passes.order_by_key(|pass| pass.flag());
    let mut page = Page::new(FRAGMENT_LEVEL);
    for pass in passes {
        page.section(code(&format!("-{}", pass.flag())), |page| entry(page, pass));
    }
    Ok(page.finish().into())
}

fn entry(page: &mut Page, pass: Pass) {
    page.summary(pass.summary());
    page.description(pass.description());
    let options = pass.options().into_iter().map(|option| {
        [
            code(option.flag),
            format!("{}{}", if option.is_list { "list of " } else { "" }, code(option.cpp_type)),
            code(option.default_value.unwrap_or("")),
            text(option.description),
        ]
    });
    page.table(["Option", "C++ type", "Default", "Description"], options);
    let statistics = pass.statistics().into_iter().map(|it| [code(it.name), text(it.description)]);
    page.table(["Statistic", "Description"], statistics);
}
