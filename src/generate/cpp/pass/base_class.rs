//! The class template that the user's pass derives from.

use super::{PASS, factories};
use crate::generate::cpp::dialect::constant;
use crate::generate::cpp::{Class, Method, Visibility, literal};
use crate::ods::{Pass, PassOption, Statistic};

pub(super) fn class(pass: Pass) -> Class {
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
    for (factory, arguments) in factories(pass) {
        let statement = format!("return ::std::make_unique<DerivedT>({arguments});");
        class.add(factory.specifier("friend").inline_body(|w| w.line(statement)));
    }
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
    let options = pass.options();
    if !options.is_empty() {
        let configured = new().param(format!("{}Options", pass.name()), "options");
        class.add(configured.initialize(name, "").inline_body(|w| {
            for PassOption { variable, .. } in &options {
                w.line(format_args!("this->{variable} = ::std::move(options.{variable});"));
            }
        }));
    }
    class.declare(format!("{name}({name} &&) = delete;"));
    class.declare(format!("{name} &operator=(const {name} &) = delete;"));
    class.declare(format!("{name} &operator=({name} &&) = delete;"));
    class.declare(format!("~{name}() = default;"));
}

fn add_identity(class: &mut Class, name: &str, pass: Pass) {
    class.declare(format!("MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID({name}<DerivedT>)"));
    class.add(constant("getPassName", pass.name()));
    class.add(constant("getArgumentName", pass.flag()));
    let texts = [
        ("getName", pass.name()),
        ("getArgument", pass.flag()),
        ("getDescription", pass.summary()),
    ];
    for (getter, text) in texts {
        let method = Method::new("::llvm::StringRef", getter).const_().override_();
        class.add(method.returning(literal(text)));
    }
    let classof = Method::new("bool", "classof").static_().param("const ::mlir::Pass *", "pass");
    class.add(classof.returning("::mlir::TypeID::get<DerivedT>() == pass->getTypeID()"));
    let copy = "::std::make_unique<DerivedT>(static_cast<const DerivedT &>(*this))";
    class.add(Method::new(PASS, "clonePass").const_().override_().returning(copy));
}

fn option_field(option: &PassOption) -> String {
    let PassOption { variable, cpp_type, .. } = option;
    let mut arguments = vec![
        literal(option.flag).to_string(),
        format!("::llvm::cl::desc({})", literal(option.description)),
    ];
    arguments.extend(option.default_value.map(|value| format!("::llvm::cl::init({value})")));
    arguments.extend(option.modifiers.map(str::to_owned));
    let class = if option.is_list { "ListOption" } else { "Option" };
    format!("::mlir::Pass::{class}<{cpp_type}> {variable}{{*this, {}}};", arguments.join(", "))
}

fn statistic_field(Statistic { variable, name, description, .. }: &Statistic) -> String {
    let (name, description) = (literal(name), literal(description));
    format!("::mlir::Pass::Statistic {variable}{{this, {name}, {description}}};")
}
