//! The functions by which MLIR's C API creates and registers passes.

use super::{Options, creation, group_fault, in_order};
use crate::diagnostic::{Diagnostic, Error};
use crate::generate::cpp::{Method, file};
use crate::generate::{Generated, Input};
use crate::ods::check::validity;

pub(super) fn header(input: &Input, options: Options) -> Result<Generated, Error> {
    let mut w = file("C API of passes", input.records);
    w.line("#include \"mlir-c/Pass.h\"\n");
    w.line("#ifdef __cplusplus\nextern \"C\" {\n#endif\n");
    for function in functions(input, options)? {
        function.specifier("MLIR_CAPI_EXPORTED").write_declaration(&mut w);
    }
    w.line("\n#ifdef __cplusplus\n}\n#endif");
    Ok(w.finish().into())
}

pub(super) fn implementation(input: &Input, options: Options) -> Result<Generated, Error> {
    let mut w = file("Implementation of the C API of passes", input.records);
    functions(input, options)?.iter().for_each(|function| function.write_definition(&mut w, ""));
    Ok(w.finish().into())
}

fn functions(input: &Input, Options { group }: Options) -> Result<Vec<Method>, Error> {
    if let Some(fault) = group_fault(&group) {
        return Err(Diagnostic::error(fault).into());
    }
    let passes = in_order(input);
    validity::pass::faults_in_c(&passes).refuse()?;
    let function = |returns: &str, name: String, statement: String| {
        Method::new(returns, name).param("void", "").body(|w| w.line(statement))
    };
    let register_all = format!("register{group}Passes();");
    let mut functions = vec![function("void", format!("mlirRegister{group}Passes"), register_all)];
    for pass in passes {
        let (name, create) = (pass.name(), format!("return wrap({}.release());", creation(pass)));
        functions.extend([
            function("MlirPass", format!("mlirCreate{group}{name}"), create),
            function("void", format!("mlirRegister{group}{name}"), format!("register{name}();")),
        ]);
    }
    Ok(functions)
}
