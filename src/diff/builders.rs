//! The builders that were lost or gained, and whether others still take their calls.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Impact;
use super::cpp::{brief, unqualified};
use super::details::{Details, pair};
use crate::document::{AttrOrTypeDef, Op, Parameter};
use crate::ods::text::cpp_reader::without_qualifiers;

/// Calls are sought among this many overloads of one shape, which keeps the work linear.
const MOST_OVERLOADS: usize = 64;

/// The `build` methods of an op, or the `get` methods of an attribute or a type.
#[derive(Default)]
pub(super) struct Builders {
    custom: Vec<Vec<Parameter>>,
    /// Saved JSON may be too old to list them.
    generated: Option<Vec<Vec<Parameter>>>,
}

impl Builders {
    pub fn of_op(op: &Op) -> Self {
        let generated = op.build_methods.as_ref().map(|all| {
            all.iter().filter(|it| !it.custom).map(|it| it.parameters.clone()).collect()
        });
        Builders { custom: op.builders.iter().map(|it| it.parameters.clone()).collect(), generated }
    }

    pub fn of_def(def: &AttrOrTypeDef) -> Self {
        let required = |cpp_type: &str| Parameter {
            name: String::new(),
            cpp_type: cpp_type.into(),
            default: None,
        };
        let context = || required("MLIRContext *");
        let custom = def.builders.iter().map(|it| {
            let context = (!it.infers_context).then(context);
            context.into_iter().chain(it.builder.parameters.iter().cloned()).collect()
        });
        let all = def.parameters.iter().map(|it| required(&it.cpp_type));
        let generated =
            (!def.skip_default_builders).then(|| [context()].into_iter().chain(all).collect());
        Builders { custom: custom.collect(), generated: Some(Vec::from_iter(generated)) }
    }
}

pub(super) struct Comparison<'a> {
    both: &'a [Builders; 2],
    /// The types of each way to call a new builder, by their families.
    calls: FxHashMap<Vec<String>, Vec<Vec<String>>>,
}

impl<'a> Comparison<'a> {
    pub fn new(both: &'a [Builders; 2]) -> Self {
        let mut calls = FxHashMap::<_, Vec<_>>::default();
        let [old, new] = both;
        if old.custom != new.custom || old.generated != new.generated {
            for call in
                new.custom.iter().chain(new.generated.iter().flatten()).flat_map(|it| calls_of(it))
            {
                calls.entry(families(&call)).or_default().push(call);
            }
        }
        Comparison { both, calls }
    }

    /// Whether each call of an old builder fits one of the new side.
    fn is_served(&self, parameters: &[Parameter]) -> bool {
        calls_of(parameters).all(|call| {
            let mut overloads =
                self.calls.get(&families(&call)).into_iter().flatten().take(MOST_OVERLOADS);
            overloads.any(|other| call.iter().zip(other).all(|(from, to)| converts(from, to)))
        })
    }

    /// A generated builder that some call has lost.
    pub fn lost_generated(&self) -> Option<String> {
        let [Some(old), Some(new)] = self.both.each_ref().map(|it| it.generated.as_ref()) else {
            return None;
        };
        old.iter().find(|it| !new.contains(it) && !self.is_served(it)).map(|it| written(it))
    }

    pub fn report_custom(&self, details: &mut Details) {
        let [old, new] = self.both;
        let key = |it: &Vec<Parameter>| format!("{:?} {}", types(it), required(it));
        let paired = pair(&old.custom, &new.custom, &[&key]);
        for (old, new) in paired.both {
            details.changed_cpp("builder", "", [&written(old), &written(new)], {
                let defaults = |it: &[Parameter]| {
                    Vec::from_iter(it.iter().flat_map(|it| &it.default).map(|it| unqualified(it)))
                };
                Impact::CPP.unsure().when(defaults(old) != defaults(new))
            });
        }
        for lost in paired.removed {
            let impact = if new.generated.is_some() { Impact::CPP } else { Impact::CPP.unsure() };
            details.removed("builder", "", &written(lost), impact.when(!self.is_served(lost)));
        }
        for gained in paired.added {
            details.added("builder", "", &written(gained), Impact::NONE);
        }
    }
}

/// The types of the arguments, for each number of defaults that a call can leave out.
fn calls_of(parameters: &[Parameter]) -> impl Iterator<Item = Vec<String>> + use<> {
    let types = types(parameters);
    let fewest = required(parameters).max(types.len().saturating_sub(MOST_OVERLOADS));
    (fewest..=types.len()).map(move |count| types[..count].to_vec())
}

fn types(parameters: &[Parameter]) -> Vec<String> {
    parameters.iter().map(|it| by_value(&it.cpp_type)).collect()
}

/// The type without its namespaces, and without what makes it a reference to a constant.
pub(super) fn by_value(cpp_type: &str) -> String {
    match &without_qualifiers(cpp_type, |_| true)[..] {
        ["const", ty @ .., "&"] | [ty @ .., "const", "&"] | ["const", ty @ ..] | ty => ty.concat(),
    }
}

fn required(parameters: &[Parameter]) -> usize {
    parameters.iter().rposition(|it| it.default.is_none()).map_or(0, |last| last + 1)
}

/// Whether C++ takes a value of one type, as [`by_value`] gives it, for the other.
pub(super) fn converts(from: &str, to: &str) -> bool {
    let is_one = |class: &str| family(from) == class && element(from).is_none();
    let is_range = |class: &str| from == format!("{class}Range") || element(from) == Some(class);
    from == to
        || match to {
            "Type" | "Value" | "Attribute" => is_one(to) && !from.ends_with("Range"),
            "TypeRange" => is_one("Type") || is_range("Type"),
            "ValueRange" => is_one("Value") || is_range("Value"),
            "ShapedType" => {
                ["TensorType", "MemRefType", "VectorType"].iter().any(|it| from.ends_with(it))
                    && is_one("Type")
            }
            "TensorType" | "BaseMemRefType" => {
                from.ends_with(to.trim_start_matches("Base")) && is_one("Type")
            }
            "StringRef" | "Twine" => matches!(from, "string" | "StringRef"),
            "float" | "double" => matches!(from, "float" | "double"),
            _ if is_number(to) => is_number(from),
            _ if to.starts_with("optional<") => element(to) == Some(from),
            _ if to.starts_with("ArrayRef<") && !from.starts_with("optional<") => {
                element(to) == Some(element(from).unwrap_or(from))
            }
            _ => false,
        }
}

/// What a list or an optional holds.
pub(super) fn element(ty: &str) -> Option<&str> {
    let (container, rest) = ty.split_once('<')?;
    let is_container = ["ArrayRef", "SmallVector", "vector", "optional"].contains(&container);
    rest.strip_suffix('>').filter(|_| is_container)
}

pub(super) fn is_number(ty: &str) -> bool {
    integer_range(ty).is_some()
}

/// The values of an integer type on a 64-bit machine.
pub(super) fn integer_range(ty: &str) -> Option<Range<i128>> {
    let sized = match ty {
        "int" => "int32_t",
        "unsigned" | "unsignedint" => "uint32_t",
        "long" | "intptr_t" => "int64_t",
        "size_t" | "uintptr_t" => "uint64_t",
        _ => ty,
    };
    let (sign, bits) = sized.strip_suffix("_t")?.split_once("int")?;
    let count = 1_i128 << bits.parse::<u8>().ok().filter(|it| *it <= 64)?;
    match sign {
        "" => Some(-count / 2..count / 2),
        "u" => Some(0..count),
        _ => None,
    }
}

fn families(types: &[String]) -> Vec<String> {
    types.iter().map(|it| family(it).to_owned()).collect()
}

/// Only types of one family convert to each other.
fn family(mut ty: &str) -> &str {
    while let Some(inner) = element(ty) {
        ty = inner;
    }
    match ty {
        "TypeRange" => "Type",
        "ValueRange" | "OperandRange" | "ResultRange" | "OpResult" | "BlockArgument" => "Value",
        "string" | "Twine" => "StringRef",
        "float" => "double",
        _ if ty.starts_with("TypedValue<") => "Value",
        _ if ty.ends_with("Type") => "Type",
        _ if ty.ends_with("Attr") => "Attribute",
        _ if is_number(ty) => "int",
        _ => ty,
    }
}

fn written(parameters: &[Parameter]) -> String {
    let parameter = |it: &Parameter| {
        let text =
            it.default.iter().fold(it.cpp_type.clone(), |ty, default| format!("{ty} = {default}"));
        brief(&text)
    };
    format!("({})", Vec::from_iter(parameters.iter().map(parameter)).join(", "))
}
