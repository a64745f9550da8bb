//! The methods of a def's C++ class that build it and read it.

use rustc_hash::FxHashMap;

use crate::generate::binding::{
    CppNames, DefaultValue, ParameterPlan, Value, ValueKind, library_name,
};
use crate::ods::attr_type::{Def, Parameter};
use crate::ods::{Builder, Features};

pub(super) struct Class<'d, 'r> {
    pub def: &'d Def<'r>,
    /// A def that skips the default builders may have none.
    pub constructor: Option<Constructor<'r>>,
    /// Each parameter with its accessor, unless the class declares none.
    pub accessors: Vec<(Parameter<'r>, Option<Accessor<'r>>)>,
}

/// One overload of `get`.
pub(super) struct Constructor<'r> {
    /// Such as `get`.
    pub method: &'static str,
    /// `None` stands for the context.
    pub arguments: Vec<Option<Argument<'r>>>,
    pub check: Check,
}

pub(super) struct Argument<'r> {
    pub name: &'r str,
    pub value: Value<'r>,
    pub may_be_null: bool,
    /// Whether the storage copies the string or array that it is given.
    pub is_copied: bool,
}

/// How to build with the def's verifier.
pub(super) enum Check {
    /// It has no verifier.
    None,
    GetChecked,
    /// Call this verifier with the arguments at these positions, and then `get`.
    Verify(&'static str, Vec<usize>),
}

pub(super) struct Accessor<'r> {
    pub method: String,
    pub value: Value<'r>,
}

type Plans<'p, 'r> = FxHashMap<&'r str, &'p ParameterPlan<'r>>;

impl<'d, 'r> Class<'d, 'r> {
    pub fn new(def: &'d Def<'r>, names: &CppNames<'r>, features: Features) -> Self {
        let plans = ParameterPlan::all(def, names);
        let constructor = if def.has_default_builders() || plans.is_empty() {
            let arguments = plans.iter().map(|plan| Some(Argument::of(plan)));
            Some(Constructor {
                // A class without parameters inherits its `get`, which one of its own could hide.
                method: if plans.is_empty() { "Base::get" } else { "get" },
                arguments: [None].into_iter().chain(arguments).collect(),
                check: if def.is_verified_with(features) { Check::GetChecked } else { Check::None },
            })
        } else {
            best_builder(def, &plans, names, features)
        };
        let accessors = def.parameters().iter().map(|&it| (it, accessor(def, it, names))).collect();
        Class { def, constructor, accessors }
    }

    /// All that its methods take and give.
    pub fn values(&self) -> impl Iterator<Item = &Value<'r>> {
        let taken = self.constructor.iter().flat_map(Constructor::given).map(|it| &it.value);
        taken.chain(self.accessors.iter().filter_map(|(_, it)| Some(&it.as_ref()?.value)))
    }
}

impl<'r> Constructor<'r> {
    /// The arguments that a caller gives.
    pub fn given(&self) -> impl Iterator<Item = &Argument<'r>> {
        self.arguments.iter().flatten()
    }
}

impl<'r> Argument<'r> {
    fn of(plan: &ParameterPlan<'r>) -> Self {
        Argument {
            name: plan.parameter.name(),
            value: plan.value.clone(),
            may_be_null: plan.default == Some(DefaultValue::Absent),
            is_copied: plan.parameter.allocator().is_some(),
        }
    }
}

/// The custom builder that names most of the parameters. Only those are within reach, because the
/// storage class is defined in the dialect's own source file.
fn best_builder<'r>(
    def: &Def<'r>,
    plans: &[ParameterPlan<'r>],
    names: &CppNames<'r>,
    features: Features,
) -> Option<Constructor<'r>> {
    let by_name = Plans::from_iter(plans.iter().map(|plan| (plan.parameter.name(), plan)));
    let builders = def.builders().iter().rev().filter(|it| it.deprecation().is_none());
    let constructors = builders.map(|builder| {
        let arguments = builder_arguments(def, builder, &by_name, names);
        let check = builder_check(def, builder, plans, &arguments, features);
        Constructor { method: "get", arguments, check }
    });
    constructors.max_by_key(|it| {
        let named = it.given().filter(|argument| by_name.contains_key(argument.name)).count();
        (named, !it.given().any(|argument| argument.value.has_other()), it.given().count())
    })
}

fn builder_arguments<'r>(
    def: &Def<'r>,
    builder: &Builder<'r>,
    plans: &Plans<'_, 'r>,
    names: &CppNames<'r>,
) -> Vec<Option<Argument<'r>>> {
    let arguments = builder.parameters().iter().map(|parameter| {
        let value = names.value(parameter.cpp_type, def.dialect().cpp_namespace());
        let pointee = value.cpp_type.strip_suffix('*');
        if pointee.is_some_and(|it| library_name(it) == "MLIRContext") {
            return None;
        }
        let own = plans.get(parameter.name).map(|plan| Argument::of(plan));
        let default = parameter.default_value.map(|cpp| DefaultValue::new(cpp, &value));
        Some(Argument {
            name: parameter.name,
            value,
            may_be_null: default == Some(DefaultValue::Absent)
                || own.as_ref().is_some_and(|it| it.may_be_null),
            is_copied: own.is_some_and(|it| it.is_copied),
        })
    });
    (!builder.infers_context()).then_some(None).into_iter().chain(arguments).collect()
}

/// A builder's `getChecked` checks only if its body uses `$_get`, and many without a body have none.
fn builder_check(
    def: &Def,
    builder: &Builder,
    plans: &[ParameterPlan],
    arguments: &[Option<Argument>],
    features: Features,
) -> Check {
    if !def.is_verified_with(features) {
        return Check::None;
    }
    let position = |plan: &ParameterPlan| {
        let spelling = library_name(plan.value.cpp_type);
        arguments.iter().flatten().position(|it| {
            it.name == plan.parameter.name() && library_name(it.value.cpp_type) == spelling
        })
    };
    let verifier = if features.defs.verifies_parameters { "verifyInvariants" } else { "verify" };
    let is_checked = builder.body().is_some_and(|body| body.contains("$_get"));
    let positions = plans.iter().map(position).collect::<Option<_>>().filter(|_| !is_checked);
    positions.map_or(Check::GetChecked, |positions| Check::Verify(verifier, positions))
}

fn accessor<'r>(
    def: &Def<'r>,
    parameter: Parameter<'r>,
    names: &CppNames<'r>,
) -> Option<Accessor<'r>> {
    let value = |cpp_type| names.value(cpp_type, def.dialect().cpp_namespace());
    if def.has_accessors() {
        let (method, value) = (parameter.accessor(), value(parameter.accessor_type()));
        return Some(Accessor { method, value });
    }
    [parameter.accessor(), parameter.name().to_owned()].into_iter().find_map(|method| {
        let declared = def.extra_declarations().find_map(|code| return_type(code, &method))?;
        // A class often has its own alias for the class of an attribute or type that it holds.
        let (declared, own) = (value(declared), value(parameter.cpp_type()));
        let is_alias = declared.kind == ValueKind::Other
            && matches!(own.kind, ValueKind::Attribute(_) | ValueKind::Type(_))
            && ["Type", "Attr"].iter().any(|ending| declared.cpp_type.ends_with(ending));
        Some(Accessor { value: if is_alias { own } else { declared }, method })
    })
}

/// What `code` says that the method `name`, which takes nothing, returns.
fn return_type<'r>(code: &'r str, name: &str) -> Option<&'r str> {
    let mut depth = 0;
    code.lines().find_map(|line| {
        let line = line.split("//").next()?;
        let depth_after =
            |text: &str| text.matches('{').count().wrapping_sub(text.matches('}').count());
        let start = depth;
        depth = depth_after(line).wrapping_add(start);
        line.match_indices(&format!("{name}()")).find_map(|(at, _)| {
            let before = &line[..at];
            let is_member = start.wrapping_add(depth_after(before)) == 0;
            let written = before.rsplit([';', '}']).next()?.trim();
            let written = written.trim_start_matches("[[nodiscard]]").trim_start();
            let written = written.strip_prefix("inline ").unwrap_or(written);
            let is_whole = before.ends_with([' ', '&', '*', '>']) && !written.is_empty();
            (is_member && is_whole).then_some(written)
        })
    })
}

#[test]
fn a_hand_written_accessor_is_told_from_calls_and_comments() {
    let code = "// Like getSize().\n bool isEmpty() { return getSize() == 0; }\n\
        int forgetSize(); inline const std::string &getSize() const;";
    assert_eq!(return_type(code, "getSize"), Some("const std::string &"));
    assert_eq!(return_type(code, "isEmpty"), Some("bool"));
    assert_eq!(return_type(code, "getName"), None);
}
