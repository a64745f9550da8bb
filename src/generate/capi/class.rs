//! The methods of a def's C++ class that build it and read it.

use rustc_hash::FxHashMap;

use crate::generate::binding::{
    CppNames, DefaultValue, ParameterPlan, Value, ValueKind, is_value_initialized, library_name,
};
use crate::ods::attr_type::{Def, Parameter};
use crate::ods::text::cpp_reader::{Function, functions};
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
    /// Whether its default is a null handle, or the zero of an enum, which need not be a case.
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
    /// The builder would assert that the verifier agrees, and nothing can ask that before.
    Impossible,
}

pub(super) struct Accessor<'r> {
    pub method: String,
    pub value: Value<'r>,
}

type Plans<'p, 'r> = FxHashMap<&'r str, &'p ParameterPlan<'r>>;

/// The public methods among which a def without generated accessors has its own.
pub(super) fn own_methods(def: &Def) -> Vec<Function> {
    def.extra_declarations().filter(|_| !def.has_accessors()).flat_map(functions).collect()
}

impl<'d, 'r> Class<'d, 'r> {
    pub fn new(
        def: &'d Def<'r>,
        own_methods: &'r [Function],
        names: &CppNames<'r>,
        features: Features,
    ) -> Self {
        let plans = ParameterPlan::all(def, names);
        let constructor = if def.has_default_builders() || plans.is_empty() {
            let arguments = plans.iter().map(|plan| Some(Argument::of(def, plan)));
            Some(Constructor {
                // A class without parameters inherits its `get`, which one of its own could hide.
                method: if plans.is_empty() { "Base::get" } else { "get" },
                arguments: [None].into_iter().chain(arguments).collect(),
                check: if def.is_verified_with(features) { Check::GetChecked } else { Check::None },
            })
        } else {
            best_builder(def, &plans, names, features)
        };
        let accessors = def
            .parameters()
            .iter()
            .map(|&it| (it, accessor(def, it, own_methods, names)))
            .collect();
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
    fn of(def: &Def, plan: &ParameterPlan<'r>) -> Self {
        let is_constructed_by_hand =
            def.storage().is_some_and(|it| !it.is_generated || it.has_custom_constructor);
        Argument {
            name: plan.parameter.name(),
            value: plan.value.clone(),
            may_be_null: is_null(plan.default.as_ref(), &plan.value),
            is_copied: is_constructed_by_hand || plan.parameter.allocator().is_some(),
        }
    }
}

/// Whether the default of a single value is what C++ makes of `T()`.
fn is_null(default: Option<&DefaultValue>, value: &Value) -> bool {
    match (&value.kind, default) {
        (ValueKind::Array(_) | ValueKind::Optional(_), _) => false,
        (ValueKind::Other, Some(DefaultValue::Cpp(cpp))) => {
            cpp.trim() == "nullptr" || is_value_initialized(cpp.trim(), value)
        }
        _ => matches!(default, Some(DefaultValue::Absent | DefaultValue::Case(0))),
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
        let is_known = !it.given().any(|argument| argument.value.has_other());
        (named, is_known, !matches!(it.check, Check::Impossible), it.given().count())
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
        let own = plans.get(parameter.name).map(|plan| Argument::of(def, plan));
        let default = parameter.default_value.map(|cpp| DefaultValue::new(cpp, &value));
        Some(Argument {
            name: parameter.name,
            may_be_null: is_null(default.as_ref(), &value)
                || own.as_ref().is_some_and(|it| it.may_be_null),
            value,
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
            // A builder may replace a null that its parameter does not allow, as that of `memref` does.
            let is_replaced = it.may_be_null
                && !matches!(it.value.kind, ValueKind::Enum(_))
                && !is_null(plan.default.as_ref(), &plan.value);
            it.name == plan.parameter.name()
                && library_name(it.value.cpp_type) == spelling
                && !is_replaced
        })
    };
    let verifier = if features.defs.verifies_parameters { "verifyInvariants" } else { "verify" };
    match (builder.body(), plans.iter().map(position).collect()) {
        (Some(body), _) if body.contains("$_get") => Check::GetChecked,
        (_, Some(positions)) => Check::Verify(verifier, positions),
        (Some(_), None) => Check::Impossible,
        (None, None) => Check::GetChecked,
    }
}

fn accessor<'r>(
    def: &Def<'r>,
    parameter: Parameter<'r>,
    own_methods: &'r [Function],
    names: &CppNames<'r>,
) -> Option<Accessor<'r>> {
    let value = |cpp_type| names.value(cpp_type, def.dialect().cpp_namespace());
    if def.has_accessors() {
        let (method, value) = (parameter.accessor(), value(parameter.accessor_type()));
        return Some(Accessor { method, value });
    }
    [parameter.accessor(), parameter.name().to_owned()].into_iter().find_map(|method| {
        let takes_nothing = |it: &Function| it.parameters.iter().all(|it| it.default.is_some());
        let declared = own_methods.iter().find(|it| it.name == method && takes_nothing(it))?;
        // A class often has its own alias for the class of an attribute or type that it holds.
        let (declared, own) = (value(&declared.return_type), value(parameter.cpp_type()));
        let is_alias = declared.kind == ValueKind::Other
            && matches!(own.kind, ValueKind::Attribute(_) | ValueKind::Type(_))
            && ["Type", "Attr"].iter().any(|ending| declared.cpp_type.ends_with(ending));
        Some(Accessor { value: if is_alias { own } else { declared }, method })
    })
}
