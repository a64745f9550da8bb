//! The functions by which MLIR's C API creates and registers passes.

use super::{creation, group};
use crate::emit::cpp::{Method, file};
use crate::emit::{Generated, Options};
use crate::ods::pass::Pass;
use crate::ods::validity;
use crate::{Error, Records};

pub(super) fn header(records: &Records, options: &Options) -> Result<Generated, Error> {
    let mut w = file("C API of passes", records);
    w.line("#include \"mlir-c/Pass.h\"\n");
    w.line("#ifdef __cplusplus\nextern \"C\" {\n#endif\n");
    for function in functions(records, options)? {
        function.specifier("MLIR_CAPI_EXPORTED").write_declaration(&mut w);
    }
    w.line("\n#ifdef __cplusplus\n}\n#endif");
    Ok(w.finish().into())
}

pub(super) fn implementation(records: &Records, options: &Options) -> Result<Generated, Error> {
    let mut w = file("Implementation of the C API of passes", records);
    functions(records, options)?.iter().for_each(|function| function.write_definition(&mut w, ""));
    Ok(w.finish().into())
}

fn functions(records: &Records, options: &Options) -> Result<Vec<Method>, Error> {
    let (passes, group) = (Pass::all(records), group(options));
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
