//! The methods that `DeclareOpInterfaceMethods` and its kin may list.

use rustc_hash::FxHashSet;

use super::offers::{CompletionKind, Completions, Offers, Rank};
use crate::ide::assist::card::Card;
use crate::ide::assist::code::{Code, word_at};
use crate::ods::op::declared::methods_to_declare;
use crate::ods::{Method, one_line};

pub(super) fn complete(code: &Code, offset: usize) -> Option<Completions> {
    let (token, _) = code.literal_at(offset)?;
    let around = code.around(token);
    let (&list, call) = around.open.last().zip(around.call).filter(|(list, call)| *list != call)?;
    let class = code.mention(call.checked_sub(1)?)?.records().pop()?;
    let methods = code.elements(call).into_iter().find_map(|argument| {
        let value =
            code.mention(argument.start + if code.key(&argument).is_some() { 2 } else { 0 })?;
        let interface =
            value.value().and_then(|it| it.as_def()).or_else(|| value.records().pop())?;
        methods_to_declare(class, interface)
    })?;
    let others = code.elements(list).into_iter().filter(|element| element.start != token);
    let listed = Vec::from_iter(others.map(|it| code.text(it.start).trim_matches('"')));
    let mut offers = Offers::new(code.source(), word_at(code.source(), offset, &[]), offset);
    let mut seen = FxHashSet::from_iter(listed);
    for method in methods.into_iter().filter(|method| seen.insert(method.name())) {
        // The others are declared without being listed.
        let rank = if method.default_body().is_some() { Rank::Fits } else { Rank::Possible };
        offers.add(method.name(), rank, CompletionKind::Method, move || details(method));
    }
    Some(offers.finish())
}

fn details(method: Method) -> (String, Card) {
    let parameters =
        method.parameters().into_iter().map(|it| format!("{} {}", it.cpp_type, it.name));
    let (returns, name) = (method.return_type(), method.name());
    let mut card = Card::default();
    card.description(method.description());
    (one_line(&format!("{returns} {name}({})", Vec::from_iter(parameters).join(", "))), card)
}
