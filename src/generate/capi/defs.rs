//! The functions of one attribute or type.

use indexmap::IndexSet;

use super::api::{Api, Function, Section, write_list};
use super::class::{Argument, Check, Class, Constructor};
use super::names::{Names, scope};
use super::shape::{Shape, Shapes, declare};
use crate::diagnostic::Diagnostic;
use crate::generate::binding::{Value, ValueKind};
use crate::generate::cpp::{if_then, literal, namespace, qualified};
use crate::generate::writer::Writer;
use crate::ods::attr_type::Def;
use crate::ods::text::naming::upper_camel;

/// Why a function cannot be written.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Obstacle<'r> {
    Unconverted { name: &'r str, cpp_type: &'r str },
    NoAccessor(&'r str),
    NoBuilder,
    UncheckedBuilder,
}

/// A function, or else its name and why it is left out.
type Planned<'r> = Result<Function, (String, Vec<Obstacle<'r>>)>;

pub(super) fn add<'r>(
    class: &Class<'_, 'r>,
    shapes: &Shapes<'_, 'r>,
    names: &mut Names,
    api: &mut Api,
) {
    let def = class.def;
    let (constructors, maker) = constructors(class, shapes, names);
    let constructor_names = constructors.each_ref().map(|it| name_of(it).to_owned());
    let identity = identity(def, names).map(Ok);
    let mut planned = Vec::from_iter(identity.into_iter().chain(constructors));
    planned.extend(getters(class, shapes, names));
    planned.retain(|it| api.wants(&[name_of(it), def.cpp_class(), def.record().name()]));

    let left_out = Vec::from_iter(planned.iter().filter_map(|it| it.as_ref().err()));
    if !left_out.is_empty() {
        api.warnings.push(warning(def, &left_out));
    }
    let functions = Vec::from_iter(planned.into_iter().flatten());
    let is_made = functions.iter().any(|it| constructor_names.contains(&it.name));
    api.sections.push(Section {
        title: format!("The {} `{}`", noun(def), def.name()),
        summary: def.summary().to_owned(),
        declarations: String::new(),
        definitions: if is_made { maker } else { String::new() },
        functions,
    });
}

fn name_of<'a>(planned: &'a Planned) -> &'a str {
    planned.as_ref().map_or_else(|(name, _)| name, |function| &function.name)
}

fn noun(def: &Def) -> &'static str {
    def.kind().pick("attribute", "type")
}

/// The C type, and the name of a parameter of it.
fn handle(def: &Def) -> (&'static str, &'static str) {
    def.kind().pick(("MlirAttribute", "attr"), ("MlirType", "type"))
}

fn cpp_name(def: &Def) -> String {
    qualified(def.dialect().cpp_namespace(), def.cpp_class())
}

fn identity(def: &Def, names: &mut Names) -> [Function; 2] {
    let (class, cpp, (c_type, this)) = (def.cpp_class(), cpp_name(def), handle(def));
    let test = Function::new(
        names.test(def.kind(), class),
        &format!("Returns whether `{this}` is of this class."),
        "bool",
        &[(c_type, this)],
        format!("::llvm::isa_and_present<{cpp}>(::unwrap({this}))"),
    );
    let (name, id) =
        (names.function(class, "GetTypeID"), format!("::wrap(::mlir::TypeID::get<{cpp}>())"));
    [test, Function::new(name, "Returns the TypeID of this class.", "MlirTypeID", &[], id)]
}

/// `Get` and `GetChecked`, and the C++ that both call.
fn constructors<'r>(
    class: &Class<'_, 'r>,
    shapes: &Shapes<'_, 'r>,
    names: &mut Names,
) -> ([Planned<'r>; 2], String) {
    let def = class.def;
    let [get, checked] = ["Get", "GetChecked"].map(|verb| names.function(def.cpp_class(), verb));
    let (mut arguments, mut obstacles) = (Vec::new(), Vec::new());
    for argument @ &Argument { name, .. } in class.constructor.iter().flat_map(Constructor::given) {
        match shapes.of(&argument.value) {
            Ok(shape) => arguments.push((argument, shape)),
            Err(cpp_type) => obstacles.push(Obstacle::Unconverted { name, cpp_type }),
        }
    }
    obstacles.extend(class.constructor.is_none().then_some(Obstacle::NoBuilder));
    let Some(constructor) = class.constructor.as_ref().filter(|_| obstacles.is_empty()) else {
        return ([get, checked].map(|name| Err((name, obstacles.clone()))), String::new());
    };

    let (c_types, wanted): (Vec<_>, Vec<_>) =
        arguments.iter().flat_map(|(it, shape)| shape.columns(it.name)).unzip();
    let column_names = scope().without("ctx").without("loc").claim_all(&wanted);
    let maker = format!("tdr_{get}");
    let function = |name, place: (&str, &str), comment: &str| {
        let passed: String = column_names.iter().flat_map(|it| [", ", it]).collect();
        let maker = qualified(def.dialect().cpp_namespace(), &maker);
        let result = format!("{maker}::_make(::tdr_capi::Call({}){passed})", place.1);
        let mut function = Function::new(name, comment, handle(def).0, &[place], result);
        function.parameters.extend(c_types.iter().cloned().zip(column_names.clone()));
        function
    };
    let mut plain =
        function(get.clone(), ("MlirContext", "ctx"), &format!("Creates the {}.", noun(def)));
    plain.comment.extend(arguments.iter().filter_map(|(it, _)| note(it)));
    let comment = format!("Like `{get}`, but reports invalid arguments at `loc` and returns null.");
    let checked = match constructor.check {
        Check::Impossible => Err((checked, vec![Obstacle::UncheckedBuilder])),
        _ => Ok(function(checked, ("MlirLocation", "loc"), &comment)),
    };

    // As a member of a subclass, it sees the names that the parameters' types were written with.
    let mut w = Writer::new("  ");
    namespace(&mut w, def.dialect().cpp_namespace(), |w| {
        w.line("namespace {");
        w.block(format_args!("struct {maker} : {} {{", cpp_name(def)), "};", |w| {
            let columns = c_types.iter().enumerate();
            let columns = columns.map(|(index, it)| declare(it, &format!("const &_c{index}")));
            let all =
                Vec::from_iter(["::tdr_capi::Call _call".to_owned()].into_iter().chain(columns));
            write_list(w, &format!("static {} _make(", handle(def).0), &all, ") {");
            w.indented(|w| write_making(w, def, constructor, &arguments));
            w.line("}");
        });
        w.line("} // namespace");
    });
    ([Ok(plain), checked], w.finish())
}

fn write_making(
    w: &mut Writer,
    def: &Def,
    constructor: &Constructor,
    given: &[(&Argument, Shape)],
) {
    let (class, base) = (cpp_name(def), def.kind().pick("Attribute", "Type"));
    let (name, dialect) = (literal(def.name()), literal(def.dialect().name()));
    if_then(
        w,
        format_args!("!_call.knows<::mlir::Abstract{base}>({name}, {dialect})"),
        "return {};",
    );
    let mut columns = (0..).map(|index| format!("_c{index}"));
    for (index, (Argument { name, may_be_null, is_copied, .. }, shape)) in given.iter().enumerate()
    {
        let own = Vec::from_iter(columns.by_ref().take(shape.columns(name).len()));
        let flags = format!("/*mayBeNull=*/{may_be_null}, /*isCopied=*/{is_copied}");
        w.line(format_args!("_call.next({}, {flags});", literal(name)));
        w.line(format_args!("auto _v{index} = {};", shape.read(&own)));
        if_then(w, format_args!("!_v{index}"), "return {};");
    }

    let value = |index| format!("*_v{index}");
    let mut values = (0..).map(value);
    let pass =
        |it: &Option<_>| it.as_ref().and_then(|_| values.next()).unwrap_or("_call.context".into());
    let passed = Vec::from_iter(constructor.arguments.iter().map(pass));
    let with_emitter =
        |rest: &[String]| [&["_call.emitter()".to_owned()], rest].concat().join(", ");
    let returning = |call: String| format!("return ::wrap(::mlir::{base}({class}::{call}));");
    match &constructor.check {
        Check::None | Check::Impossible => {}
        Check::GetChecked => {
            if_then(
                w,
                "_call.isChecked",
                returning(format!("getChecked({})", with_emitter(&passed))),
            );
        }
        Check::Verify(verifier, positions) => {
            let arguments = with_emitter(&Vec::from_iter(positions.iter().copied().map(value)));
            if_then(
                w,
                format_args!("_call.isChecked && {class}::{verifier}({arguments}).failed()"),
                "return {};",
            );
        }
    }
    w.line(returning(format!("{}({})", constructor.method, passed.join(", "))));
}

/// What a caller must know of an argument, beyond its C type.
fn note(Argument { name, value, may_be_null, .. }: &Argument) -> Option<String> {
    let null = if *may_be_null { ", or null" } else { "" };
    let mut inner: &Value = value;
    while let ValueKind::Array(next) | ValueKind::Optional(next) = &inner.kind {
        inner = next;
    }
    let (subject, null) = match value.kind {
        ValueKind::Array(_) => (format!("Each of `{name}`"), ""),
        ValueKind::Optional(_) => (format!("`{name}`"), ""),
        _ => (format!("`{name}`"), null),
    };
    match inner.kind {
        ValueKind::ApInt => Some(format!("{subject} has (width + 63) / 64 words, lowest first.")),
        ValueKind::ApFloat => {
            Some(format!("{subject} is a `FloatAttr`, whose type gives the format."))
        }
        ValueKind::Attribute(_) | ValueKind::Type(_) | ValueKind::AffineMap => {
            Some(format!("{subject} is of the class `{}`{null}.", inner.cpp_type))
        }
        _ => None,
    }
}

fn getters<'r>(
    class: &Class<'_, 'r>,
    shapes: &Shapes<'_, 'r>,
    names: &mut Names,
) -> Vec<Planned<'r>> {
    let (def, mut planned) = (class.def, Vec::new());
    let (c_type, this) = handle(def);
    let cast = format!("auto self = ::llvm::cast<{}>(::unwrap({this}));", cpp_name(def));
    for (parameter, accessor) in &class.accessors {
        let name = parameter.name();
        let getters = accessor.as_ref().ok_or(Obstacle::NoAccessor(name)).and_then(|it| {
            let shape = shapes
                .of(&it.value)
                .map_err(|cpp_type| Obstacle::Unconverted { name, cpp_type })?;
            Ok(shape.getters(name, &format!("self.{}()", it.method)))
        });
        match getters {
            Ok(getters) => planned.extend(getters.into_iter().map(|it| {
                Ok(Function {
                    name: names.function(def.cpp_class(), &it.verb),
                    comment: vec![it.comment, parameter.summary().to_owned()],
                    returns: it.returns,
                    parameters: [vec![(c_type.to_owned(), this.to_owned())], it.parameters]
                        .concat(),
                    body: [vec![cast.clone()], it.body].concat(),
                })
            })),
            Err(obstacle) => {
                let function =
                    names.function(def.cpp_class(), &format!("Get{}", upper_camel(name)));
                planned.push(Err((function, vec![obstacle])));
            }
        }
    }
    planned
}

fn warning(def: &Def, left_out: &[&(String, Vec<Obstacle>)]) -> Diagnostic {
    let obstacles = IndexSet::<_>::from_iter(left_out.iter().flat_map(|it| &it.1));
    let reasons = obstacles.iter().map(|it| match it {
        Obstacle::Unconverted { name, cpp_type } => {
            format!("`{name}` needs a conversion of `{cpp_type}` to C")
        }
        Obstacle::NoAccessor(name) => format!("its class declares no accessor for `{name}`"),
        Obstacle::NoBuilder => "it has no builder".to_owned(),
        Obstacle::UncheckedBuilder => {
            "its builder cannot report what the verifier refuses, as it does not use `$_get`".into()
        }
    });
    let conversions = IndexSet::<_>::from_iter(obstacles.iter().filter_map(|it| match it {
        Obstacle::Unconverted { cpp_type, .. } => Some(cpp_type),
        _ => None,
    }));
    let (name, reasons) = (def.record().name(), Vec::from_iter(reasons).join("; "));
    let functions = Vec::from_iter(left_out.iter().map(|it| it.0.as_str())).join(",");
    let warning = Diagnostic::warning(format!("the C API of `{name}` is incomplete: {reasons}"));
    let warning =
        conversions.iter().fold(warning.at(def.record().location()), |warning, cpp_type| {
            warning.with_hint(format!("give one with `--capi-convert '{cpp_type}=C_TYPE'`"))
        });
    warning.with_hint(format!("to write what is left out by hand, pass `--capi-skip {functions}`"))
}
