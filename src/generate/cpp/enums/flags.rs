//! The conversions and operators of a bit enum.

use super::convert::{from_number, from_text, to_text};
use super::{Case, CppEnum};
use crate::generate::cpp::{Method, Param, literal};
use crate::generate::writer::Writer;
use crate::ods::FlagSyntax;

pub(super) fn functions(it: &CppEnum, syntax: FlagSyntax) -> Vec<Method> {
    let valid = it.cases.iter().fold(0, |bits, case| bits | case.value);
    let mut functions = vec![
        to_text(it).body(|w| write_to_text(w, it, syntax)),
        from_text(it).body(|w| write_from_text(w, it, syntax)),
        from_number(it).body(|w| {
            w.line(format_args!("if (number & ~{valid}ull) return ::std::nullopt;"));
            w.line(format_args!("return static_cast<{}>(number);", it.name));
        }),
    ];
    functions.extend(operators(it, valid));
    functions
}

/// The case that stands for no flags. It never combines with others.
fn empty_case<'a>(it: &'a CppEnum) -> Option<&'a Case<'a>> {
    it.cases.iter().find(|case| case.value == 0)
}

fn write_to_text(w: &mut Writer, it: &CppEnum, syntax: FlagSyntax) {
    w.line("auto bits = static_cast<uint64_t>(value);");
    if let Some(case) = empty_case(it) {
        w.line(format_args!("if (bits == 0) return {};", literal(case.text)));
    }
    w.line("::std::string text;");
    w.line("const char *separator = \"\";");
    w.block("auto append = [&](uint64_t mask, const char *name) {", "};", |w| {
        w.line("if ((bits & mask) != mask) return false;");
        w.line("text.append(separator).append(name);");
        w.line(format_args!("separator = {};", literal(syntax.separator)));
        w.line("return true;");
    });
    let flags = it.cases.iter().filter(|case| case.value != 0);
    let (groups, others): (Vec<_>, Vec<_>) =
        flags.partition(|case| syntax.prefers_groups && case.is_group);
    // A group can only be made of earlier ones, so the last is the largest.
    for Case { value, text, .. } in groups.into_iter().rev() {
        w.line(format_args!("if (append({value}u, {})) bits ^= {value}u;", literal(text)));
    }
    for Case { value, text, .. } in others {
        w.line(format_args!("append({value}u, {});", literal(text)));
    }
    w.line("return text;");
}

fn write_from_text(w: &mut Writer, it: &CppEnum, syntax: FlagSyntax) {
    if let Some(Case { symbol, text, .. }) = empty_case(it) {
        w.line(format_args!("if ({} == text) return {}::{symbol};", literal(text), it.name));
    }
    let separator = syntax.separator.trim();
    w.block("for (uint64_t bits = 0;;) {", "}", |w| {
        w.line(format_args!("size_t end = text.find({});", literal(separator)));
        w.line("[[maybe_unused]] ::llvm::StringRef flag = text.substr(0, end).trim();");
        let mut otherwise = "";
        for Case { value, text, .. } in it.cases.iter().filter(|case| case.value != 0) {
            w.line(format_args!("{otherwise}if ({} == flag) bits |= {value}u;", literal(text)));
            otherwise = "else ";
        }
        w.line(format_args!("{otherwise}return ::std::nullopt;"));
        w.line(format_args!("if (end == text.npos) return static_cast<{}>(bits);", it.name));
        w.line(format_args!("text = text.substr(end + {});", separator.len()));
    });
}

fn operators(it: &CppEnum, valid: u64) -> Vec<Method> {
    let (ty, reference) = (it.name, format!("{} &", it.name));
    let unary = |returns: &str, name: &str, first: &str| {
        Method::new(returns, name).specifier("constexpr").param(first, "a")
    };
    let binary = |returns: &str, name: &str| unary(returns, name, ty).param(ty, "b");
    let [a, b] = ["a", "b"].map(|name| format!("static_cast<{}>({name})", it.integer));

    let mut functions = Vec::new();
    for sign in ['|', '&', '^'] {
        let combine = binary(ty, &format!("operator{sign}"));
        functions.push(combine.returning(format!("static_cast<{ty}>({a} {sign} {b})")));
        // Users of an older MLIR may have defined these themselves.
        if !it.facts.assigns_flags {
            continue;
        }
        let assign = unary(&reference, &format!("operator{sign}="), &reference).param(ty, "b");
        functions.push(assign.returning(format!("a = a {sign} b")));
    }
    let set = binary(ty, "bitEnumSet").params([Param::new("bool", "on").with_default("true")]);
    functions.extend([
        unary(ty, "operator~", ty).returning(format!("static_cast<{ty}>(~{a} & {valid}u)")),
        binary("bool", "bitEnumContainsAll").returning("(a | b) == a"),
        binary("bool", "bitEnumContainsAny").returning(format!("(a & b) != {ty}()")),
        binary(ty, "bitEnumClear").returning("a & ~b"),
        set.returning("on ? a | b : a & ~b"),
    ]);
    functions
}
