//! The two binaries, run as a user runs them.

#[cfg(target_os = "linux")]
mod address_space;
#[cfg(unix)]
mod attributes;
mod build;
mod capi;
mod credentials;
mod diff;
mod diff_interfaces;
mod diff_verdicts;
mod drop_in;
mod error_cap;
mod fetch;
mod files;
mod fixes;
mod flags;
mod fmt;
mod inspect;
mod json;
mod limits;
mod output;
mod output_size;
#[cfg(unix)]
mod patches;
mod projects;
mod reporting;
mod stories;
mod strict_properties;
#[cfg(unix)]
mod targets;
mod upgrade;
mod walking;
mod work;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The miniature of MLIR's `.td` files.
const ODS_BASE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/td-corpus/ods");
const MENU: &str = "class Dish<int p> { int price = p; }\ndef Soup : Dish<4>;\n";
const MENU_RECORDS: &str = "\
------------- Classes -----------------
class Dish<int Dish:p = ?> {
  int price = Dish:p;
}
------------- Defs -----------------
def Soup {\t// Dish
  int price = 4;
}
";

/// A temporary working directory, which starts with `menu.td` in it.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Folder(tempfile::tempdir().unwrap()).with("menu.td", MENU)
    }

    fn of(files: &[(&str, &str)]) -> Self {
        files.iter().fold(Folder::new(), |folder, (name, text)| folder.with(name, text))
    }

    fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        self.write(name, content);
        self
    }

    /// Adds a copy of the folder `from`, with all that is under it.
    fn with_copy(self, name: &str, from: impl AsRef<Path>) -> Self {
        from.as_ref().read_dir().unwrap().map(Result::unwrap).fold(self, |folder, entry| {
            let name = format!("{name}/{}", entry.file_name().display());
            match entry.path().is_dir() {
                true => folder.with_copy(&name, entry.path()),
                false => folder.with(&name, fs::read(entry.path()).unwrap()),
            }
        })
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    #[cfg(unix)]
    fn set_mode(&self, name: &str, mode: u32) {
        let permissions = std::os::unix::fs::PermissionsExt::from_mode(mode);
        fs::set_permissions(self.path(name), permissions).unwrap();
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let entries = self.path("").read_dir().unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `line` is split as a shell would, and starts with `tdr` or `tdr-tblgen`.
    fn command(&self, line: &str) -> Command {
        let words = shlex::split(line).unwrap();
        let mut command = Command::new(match words[0].as_str() {
            "tdr" => env!("CARGO_BIN_EXE_tdr"),
            "tdr-tblgen" => env!("CARGO_BIN_EXE_tdr-tblgen"),
            other => other,
        });
        command
            .args(&words[1..])
            .current_dir(&self.0)
            .env_remove("TDR_INCLUDE")
            .env("TDR_HOME", self.path("home"));
        command
    }

    fn run(&self, line: &str) -> Run {
        Run::of(&mut self.command(line))
    }

    fn run_with_input(&self, line: &str, input: &str) -> Run {
        Run::of(self.command(line).stdin(fs::File::open(self.path(input)).unwrap()))
    }

    /// Runs a script in which `$0` is `tdr`.
    #[cfg(unix)]
    fn shell(&self, script: &str) -> Run {
        Run::of(self.command("sh -c").args([script, env!("CARGO_BIN_EXE_tdr")]))
    }
}

#[derive(Debug)]
struct Run {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Run {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: output.status.code(), stdout, stderr }
    }

    /// The output of a run that must succeed without a word.
    #[track_caller]
    fn success(self) -> String {
        assert_eq!((self.status, self.stderr.as_str()), (Some(0), ""));
        self.stdout
    }

    /// The messages of a run that must end with `status` and no output.
    #[track_caller]
    fn failure(self, status: i32) -> String {
        assert_eq!((self.status, self.stdout.as_str()), (Some(status), ""), "{}", self.stderr);
        self.stderr
    }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}

/// One entry of a `tdr.toml`.
fn job(generator: &str, input: &str, output: &str) -> String {
    format!("[[job]]\ngenerator = '{generator}'\ninput = '{input}'\noutput = '{output}'\n")
}

/// Little-endian, with a byte order mark.
fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn json(text: &str) -> serde_json::Value {
    serde_json::from_str(text).unwrap()
}
