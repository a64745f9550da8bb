//! Fields and names that MLIR has removed or renamed, and the fixes for their uses.

use crate::diagnostic::{Cause, Diagnostic, Edit, Fix, Hint};
use crate::records::Records;
use crate::source::Location;
use crate::syntax::written_value;

enum Fate {
    /// MLIR now behaves as it did with one of these values.
    FixedAt(&'static [&'static str]),
    /// No generator read it.
    Unused,
    Renamed(&'static str),
}

/// The class, the field, and the release that is the first to lack it.
const FIELDS: &[(&str, &str, u32, Fate)] = &[
    ("Dialect", "emitAccessorPrefix", 16, Fate::FixedAt(&["kEmitAccessorPrefix_Prefixed"])),
    ("Dialect", "useFoldAPI", 17, Fate::FixedAt(&["kEmitFoldAdaptorFolder"])),
    ("TypeConstraint", "cppClassName", 20, Fate::Renamed("cppType")),
    ("Dialect", "usePropertiesForAttributes", 23, Fate::FixedAt(&["1", "true", "0b1"])),
    ("Variadic", "minSize", 23, Fate::Unused),
];

/// The old name, the new one, the release, and whether both accept the same.
const NAMES: &[(&str, &str, u32, bool)] = &[
    ("OpTrait", "Trait", 14, true),
    ("Confined", "ConfinedAttr", 16, true),
    ("NoSideEffect", "Pure", 16, true),
    ("RecursiveSideEffects", "RecursiveMemoryEffects", 16, false),
    ("AnyFixedVector", "AnyFixedVectorOfAnyRank", 20, true),
    ("AnyScalableVector", "AnyScalableVectorOfAnyRank", 20, true),
    ("AnyVector", "AnyVectorOfNonZeroRank", 20, true),
    ("FixedVectorOf", "FixedVectorOfAnyRank", 20, true),
    ("IsFixedVectorTypePred", "IsFixedVectorOfAnyRankTypePred", 20, true),
    ("IsVectorTypePred", "IsVectorOfNonZeroRankTypePred", 20, true),
    ("ScalableVectorOf", "ScalableVectorOfAnyRank", 20, true),
    ("VectorOf", "VectorOfNonZeroRankOf", 20, true),
    ("SignlessIntegerLikeOfAnyRank", "SignlessIntegerOrIndexLikeOfAnyRank", 20, true),
    ("SignlessIntegerLikeOfAnyRank", "SignlessIntegerOrIndexLike", 20, false),
    ("BoolLikeOfAnyRank", "BoolLike", 21, false),
    ("EnumAttrCaseInfo", "EnumCase", 21, true),
    ("SignlessIntegerOrIndexLikeOfAnyRank", "SignlessIntegerOrIndexLike", 21, false),
    ("TypeOrContainer", "TypeOrValueSemanticsContainer", 21, true),
    ("TypeOrContainerOfAnyRank", "TypeOrValueSemanticsContainer", 21, false),
    ("Builtin_DenseIntOrFPElementsAttr", "Builtin_DenseTypedElementsAttr", 23, true),
    ("LLVM_TokenType", "Token", 23, false),
];

/// The files of the new names that `OpBase.td` does not bring.
const HOMES: &[(&str, &str)] = &[
    ("Pure", "mlir/Interfaces/SideEffectInterfaces.td"),
    ("RecursiveMemoryEffects", "mlir/Interfaces/SideEffectInterfaces.td"),
];

/// Replaces the guesses of an error of evaluation, if MLIR's history explains it. There are no
/// `records` if the evaluation stopped early.
pub(crate) fn explain(mut error: Diagnostic, records: Option<&Records>) -> Diagnostic {
    let hint = match error.cause() {
        Some(Cause::Undefined(_, name)) => of_name(&error, name, records),
        Some(Cause::NoField { name, classes, is_set }) => {
            let is_it =
                |it: &&(&str, &str, _, _)| it.1 == name && classes.iter().any(|c| c == it.0);
            let place = error.places().find(|at| at.text() == name);
            FIELDS.iter().find(is_it).zip(place).and_then(|(field, place)| {
                // A `let ... in` may also reach a record that has a field of this name.
                let has_it = |all: &Records| {
                    all.classes().chain(all.defs()).any(|it| it.field(name).is_some())
                };
                let is_shared =
                    *is_set && error.trace().next().is_some() && records.is_none_or(has_it);
                let hint = of_field(field, place, *is_set)?;
                Some(if is_shared { hint.risky() } else { hint })
            })
        }
        _ => None,
    };
    hint.into_iter().for_each(|hint| *error.hints_mut() = vec![hint]);
    error
}

fn of_name(error: &Diagnostic, name: &str, records: Option<&Records>) -> Option<Hint> {
    let is_defined = |all: &Records, name| all.def(name).or_else(|| all.class(name)).is_some();
    let lacks = |name| records.is_some_and(|all| !is_defined(all, name));
    let home = |new| {
        let found = HOMES.iter().find(|it| it.0 == new && records.is_some_and(super::is_of_mlir));
        found.map(|it| it.1)
    };
    let fits = |new| records.is_none() || lacks(name) && (!lacks(new) || home(new).is_some());
    let &(_, new, release, is_same) = NAMES.iter().find(|it| it.0 == name && fits(it.1))?;
    // A file that defines the name knows better.
    if error.fixes().any(|fix| matches!(fix.edits[..], [Edit::Include(_)])) {
        return None;
    }
    let hint = match is_same {
        true => renaming(name, new, release),
        false => {
            let text =
                format!("MLIR {release} has removed it; `{new}` is the nearest that is left");
            Hint::replacing(name, new, text)
        }
    };
    Some(home(new).filter(|_| lacks(new)).into_iter().fold(hint, Hint::needing))
}

fn renaming(old: &str, new: &str, release: u32) -> Hint {
    let hint = Hint::replacing(old, new, format!("MLIR {release} has renamed it to `{new}`"));
    Hint { fix: hint.fix.map(|fix| Fix { is_safe: true, ..fix }), ..hint }
}

fn of_field(field: &(&str, &str, u32, Fate), place: &Location, is_set: bool) -> Option<Hint> {
    let (_, name, release, fate) = field;
    let dropping = |reason: String| {
        let fix = Fix::safe(format!("Remove `let {name}`"), [Edit::DropLet(place.clone())]);
        is_set.then(|| Hint::fixing(format!("MLIR {release} has removed it, {reason}"), fix))
    };
    match fate {
        Fate::Renamed(new) => Some(renaming(name, new, *release)),
        Fate::Unused => dropping("and it had no effect before".into()),
        Fate::FixedAt(values) => {
            let hint = dropping(format!("and always behaves as if it were `{}`", values[0]))?;
            let is_same = written_value(place).is_some_and(|it| values.contains(&it));
            Some(if is_same { hint } else { hint.risky() })
        }
    }
}
