//! The class template that the user's pass derives from.

use super::by_release::{Passing, with_help};
use super::{PASS, factories};
use crate::generate::cpp::dialect::constant;
use crate::generate::cpp::{Class, Method, Visibility, literal};
use crate::ods::pass::written_help;
use crate::ods::{Pass, PassOption, Statistic};

pub(super) fn class(pass: Pass) -> Class {
    let mut class = without_factories(pass);
    let (name, options) = (format!("{}Base", pass.name()), pass.options());
    if !options.is_empty() {
        class.declare(Passing::either(|w, passing| {
            let configured =
                Method::constructor(&name).param(passing.parameter(pass.name()), "options");
            let configured = configured.initialize(&name, "").inline_body(|w| {
                for PassOption { variable, .. } in &options {
                    w.line(format_args!("this->{variable} = ::std::move(options.{variable});"));
                }
            });
            configured.write_declaration(w);
        }));
    }
    let friends = factories(pass, |w, factory, arguments| {
        let made = format!("::std::make_unique<DerivedT>({arguments})");
        factory.specifier("friend").returning(made).write_declaration(w);
    });
    friends.into_iter().for_each(|it| class.declare(it));
    class
}

/// The class as `GEN_PASS_CLASSES` has it, which knows nothing of the struct of options.
pub(super) fn without_factories(pass: Pass) -> Class {
    let name = format!("{}Base", pass.name());
    let mut class = Class::new(&name).template("typename DerivedT").parent(pass.base_class());
    class.using(format!("Base = {name}"));
    add_constructors(&mut class, &name, pass);
    add_identity(&mut class, &name, pass);

    let dialects = Method::new("void", "getDependentDialects").const_().override_();
    class.add(dialects.param("::mlir::DialectRegistry &", "registry").inline_body(|w| {
        for dialect in pass.dependent_dialects() {
            w.line(format_args!("registry.insert<{dialect}>();"));
        }
    }));
    class.with_visibility(Visibility::Protected, |class| {
        pass.options().iter().for_each(|option| class.declare(option_field(option)));
        pass.statistics().iter().for_each(|statistic| class.declare(statistic_field(statistic)));
    });
    class
}

/// Options and statistics register with the pass that holds them, so a copy gets fresh ones and
/// the pass manager carries the values over.
fn add_constructors(class: &mut Class, name: &str, pass: Pass) {
    let base = pass.base_class();
    let new = || Method::constructor(name);
    class.add(new().initialize(base, "::mlir::TypeID::get<DerivedT>()").inline_body(|_| {}));
    let copy = new().param(format!("const {name} &"), "other");
    class.add(copy.initialize(base, "other").inline_body(|_| {}));
    class.declare(format!("{name}({name} &&) = delete;"));
    class.declare(format!("{name} &operator=(const {name} &) = delete;"));
    class.declare(format!("{name} &operator=({name} &&) = delete;"));
    class.declare(format!("~{name}() = default;"));
}

fn add_identity(class: &mut Class, name: &str, pass: Pass) {
    class.declare(format!("MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID({name}<DerivedT>)"));
    class.add(constant("getPassName", pass.name()));
    class.add(constant("getArgumentName", pass.flag()));
    let getter = |name: &str, text: &str| {
        Method::new("::llvm::StringRef", name).const_().override_().returning(literal(text))
    };
    class.add(getter("getName", pass.name()));
    class.add(getter("getArgument", pass.flag()));
    class.declare(with_help(written_help(pass.record()), |w, help| {
        getter("getDescription", help).write_declaration(w);
    }));
    let classof = Method::new("bool", "classof").static_().param("const ::mlir::Pass *", "pass");
    class.add(classof.returning("::mlir::TypeID::get<DerivedT>() == pass->getTypeID()"));
    let copy = "::std::make_unique<DerivedT>(static_cast<const DerivedT &>(*this))";
    class.add(Method::new(PASS, "clonePass").const_().override_().returning(copy));
}

fn option_field(option: &PassOption) -> String {
    let PassOption { variable, cpp_type, .. } = option;
    let class = if option.is_list { "ListOption" } else { "Option" };
    with_help(written_help(option.record), |w, help| {
        let mut arguments =
            vec![literal(option.flag).to_string(), format!("::llvm::cl::desc({})", literal(help))];
        arguments.extend(option.default_value.map(|value| format!("::llvm::cl::init({value})")));
        arguments.extend(option.modifiers.map(str::to_owned));
        let arguments = arguments.join(", ");
        w.line(format_args!("::mlir::Pass::{class}<{cpp_type}> {variable}{{*this, {arguments}}};"));
    })
}

fn statistic_field(Statistic { record, variable, name, .. }: &Statistic) -> String {
    with_help(written_help(*record), |w, help| {
        let (name, help) = (literal(name), literal(help));
        w.line(format_args!("::mlir::Pass::Statistic {variable}{{this, {name}, {help}}};"));
    })
}
