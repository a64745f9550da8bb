//! A custom backend, which turns the `Instruction`s of a file into Rust constants.
//!
//! Run `cargo run --example backend [FILE]`. Without a file it reads the sample below.

use std::process::ExitCode;

use tdr::{Error, Loader};

const SAMPLE: &str = r#"
class Instruction<bits<8> number> { bits<8> opcode = number; }
def ADD : Instruction<0x10>;
foreach i = 0...1 in def LOAD#i : Instruction<!add(0x20, i)>;
"#;

fn main() -> ExitCode {
    match constants(&std::env::args().nth(1).unwrap_or("sample.td".into())) {
        Ok(code) => {
            print!("{code}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            error.diagnostics().iter().for_each(|it| eprintln!("{}", it.render(false)));
            ExitCode::FAILURE
        }
    }
}

fn constants(path: &str) -> Result<String, Error> {
    let records = Loader::new().source("sample.td", SAMPLE).load(path)?;
    let mut code = String::new();
    for instruction in records.defs_of("Instruction") {
        let opcode = u8::try_from(instruction.get::<i64>("opcode")?)
            .map_err(|_| instruction.error("the opcode does not fit in a byte"))?;
        code += &format!("pub const {}: u8 = {opcode:#04x};\n", instruction.name());
    }
    Ok(code)
}
