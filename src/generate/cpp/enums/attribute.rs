//! The subclass of `IntegerAttr` that holds an enum.

use super::CppEnum;
use crate::diagnostic::Diagnostic;
use crate::generate::cpp::{Class, Method, substitute};
use crate::ods::Constraint;

/// The class, if the enum asks for one.
pub(super) fn class(it: &CppEnum) -> Result<Option<Class>, Diagnostic> {
    let Some((name, constraint)) = it.source.attribute_class() else { return Ok(None) };
    let condition = Constraint::new(constraint).condition()?;
    let test = substitute(condition.as_deref().unwrap_or("true"), &[("_self", "attr")]);
    let width = it.source.bit_width().unwrap_or(32);

    let mut class = Class::new(name).parent("::mlir::IntegerAttr");
    class.using(format!("ValueType = {}", it.name));
    class.using("::mlir::IntegerAttr::IntegerAttr");
    let classof = Method::new("bool", "classof").static_().param("::mlir::Attribute", "attr");
    class.add(classof.body(|w| w.line(format_args!("return {test};"))));
    let get = Method::new(name, "get").static_().param("::mlir::MLIRContext *", "context");
    class.add(get.param(it.name, "value").body(|w| {
        w.line(format_args!("::mlir::Type type = ::mlir::IntegerType::get(context, {width});"));
        w.line(format_args!("auto number = static_cast<{}>(value);", it.integer));
        w.line(format_args!(
            "return ::llvm::cast<{name}>(::mlir::IntegerAttr::get(type, number));"
        ));
    }));
    class.add(Method::new(it.name, "getValue").const_().body(|w| {
        w.line("::llvm::APInt number = ::mlir::IntegerAttr::getValue();");
        w.line(format_args!("return static_cast<{}>(number.getZExtValue());", it.name));
    }));
    Ok(Some(class))
}
