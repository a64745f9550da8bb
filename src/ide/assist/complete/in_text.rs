//! Within quotes: the variables and directives of a format, and the names that a trait ties.

use super::offers::{CompletionKind, Completions, Offers, Rank};
use crate::ide::assist::card::Card;
use crate::ide::assist::code::{Code, word_at};
use crate::ide::assist::dollar::{Format, Owner, Part, is_in_trait};
use crate::ods::op::declared::Role;

pub(super) fn complete(code: &Code, offset: usize) -> Option<Completions> {
    if let Some(format) = Format::at(code, offset) {
        return Some(in_format(code, &format, offset));
    }
    let (token, inside) = code.literal_at(offset)?;
    let word = word_at(code.source(), offset, &[]);
    let owner =
        (word.start == inside.start && is_in_trait(code, token)).then(|| Owner::of(code, token))?;
    let mut offers = Offers::new(code.source(), word, offset);
    for part in &owner.parts {
        add_part(&mut offers, part.name.to_owned(), part, Rank::Fits);
    }
    Some(offers.finish())
}

fn in_format(code: &Code, format: &Format, offset: usize) -> Completions {
    let mut offers = Offers::new(code.source(), format.word.clone(), offset);
    // The name of a custom directive is the user's own.
    if code.source()[..format.word.start].ends_with('<') {
        return offers.finish();
    }
    let is_of_type = |directive: &str| matches!(directive, "type" | "functional-type");
    let wants_type = is_of_type(format.within);
    for part in &format.owner.parts {
        let is_legal = match part.role {
            _ if format.within == "enum" => {
                matches!(part.role, Role::Attribute | Role::Argument | Role::Parameter)
            }
            Role::Operand | Role::Argument => true,
            Role::Result => wants_type,
            _ => !wants_type,
        };
        let is_here =
            |&(name, within): &(&str, &str)| name == part.name && is_of_type(within) == wants_type;
        // `ref` takes only what is in the format already, and elsewhere each stands once.
        let is_due = format.variables.iter().any(is_here) == (format.within == "ref");
        if is_legal {
            let rank = if is_due { Rank::Fits } else { Rank::Possible };
            add_part(&mut offers, format!("${}", part.name), part, rank);
        }
    }
    for directive in format.directives().filter(|it| it.may_stand_in(format.within)) {
        offers.add(directive.name(), Rank::Fits, CompletionKind::Keyword, move || {
            let mut card = Card::default();
            card.message(directive.meaning);
            (directive.form.to_owned(), card)
        });
    }
    offers.finish()
}

fn add_part<'a>(offers: &mut Offers<'a>, label: String, part: &'a Part, rank: Rank) {
    offers.add(label, rank, CompletionKind::DollarName, move || {
        let constraint = part.constraint().map_or(String::new(), |written| format!(": {written}"));
        (format!("{}{constraint}", part.role.word()), part.card())
    });
}
