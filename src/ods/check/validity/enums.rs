//! The faults that leave an enum without working C++.

use rustc_hash::FxHashMap;

use super::faults::{Faults, full_name};
use crate::ods::format::is_keyword;
use crate::ods::{Constraint, Enum};

pub(crate) fn faults(enums: &[Enum]) -> Faults {
    let mut faults = Faults::default();
    let mut defined = FxHashMap::default();
    for &it in enums {
        let record = it.record();
        faults.namespace(record, "cppNamespace");
        // The other names are made from this one, so they would only repeat its fault.
        if faults.identifier(it.name(), "enum", record) {
            check_companions(&mut faults, it);
            let name = full_name(it.cpp_namespace(), it.name());
            if let Some(earlier) = defined.insert(name.clone(), record) {
                faults.repeated(&format!("enum `{name}`"), record, earlier);
            }
        }
        check_cases(&mut faults, it);
        check_flag_list(&mut faults, it);
    }
    faults
}

/// The functions and the attribute class.
fn check_companions(faults: &mut Faults, it: Enum) {
    let (record, names) = (it.record(), it.functions());
    let mut functions = vec![names.to_text, names.from_text];
    if it.cpp_cases().iter().all(|case| !case.is_counted) {
        functions.push(names.from_number);
        functions.extend((!it.is_bit_enum()).then_some(names.maximum));
    }
    for name in functions {
        faults.identifier(name.trim(), "enum's function", record);
    }
    faults.cpp_type(names.text_type, || format!("the result of `{}`", names.to_text), record);
    if let Some((name, constraint)) = it.attribute_class() {
        if faults.identifier(name, "enum's attribute class", record) && name == it.name() {
            faults.taken(name, "enum's attribute class", record);
        }
        faults.condition(Constraint::new(constraint));
    }
}

fn check_cases(faults: &mut Faults, it: Enum) {
    let (name, largest) = (it.name(), it.largest_value());
    let mut symbols = FxHashMap::default();
    for case in it.cpp_cases() {
        let (record, symbol, value) = (case.record, case.symbol, case.value);
        faults.set(record, "str");
        if !faults.identifier(&symbol, "enum case", record) {
            continue;
        }
        if largest.is_some_and(|largest| value > largest) {
            let integer = it.underlying_type().unwrap_or_default();
            let message = format!("case `{symbol}` of `{name}` is {value}, beyond `{integer}`");
            faults.add(record.error(message).with_hint("use a wider enum"));
        }
        if let Some(earlier) = symbols.insert(symbol.clone(), record) {
            faults.repeated(&format!("case `{symbol}` of `{name}`"), record, earlier);
        }
    }
}

/// A bit enum that is printed without quotes must be a list that can be parsed.
fn check_flag_list(faults: &mut Faults, it: Enum) {
    let Some(syntax) = it.flag_syntax().filter(|syntax| !syntax.is_quoted) else { return };
    let (name, record, separator) = (it.name(), it.record(), syntax.separator);
    if !matches!(separator.trim(), "|" | ",") {
        let message = format!("the separator of bit enum `{name}` is {separator:?}");
        faults.add(record.error(message).with_hint("use `|` or `,`, with any spaces around it"));
    }
    if let Some(case) = it.cases().into_iter().find(|case| !is_keyword(case.text())) {
        let message = format!("bit enum `{name}` is unquoted, but {:?} is no keyword", case.text());
        let hint = "respell the case, or `let printBitEnumQuoted = 1;`";
        faults.add(record.error(message).with_hint(hint));
    }
}
