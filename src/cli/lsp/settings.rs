//! The server's flags, and the settings that the editor adds to them.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::transport::warn;
use crate::cli::input::InputArgs;
use crate::diagnostic::{Diagnostic, did_you_mean};
use crate::ide::Settings;
use crate::ods::{Checker, Level};
use crate::project::manifest::macro_name;

const KEYS: [&str; 7] =
    ["includeDirs", "defines", "compilationDatabases", "allow", "warn", "deny", "odsVersion"];

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// Read this tablegen_compile_commands.yml, if it exists
    #[arg(long, value_name = "FILE", alias = "tablegen-compilation-database")]
    compilation_database: Vec<PathBuf>,
    /// tblgen-lsp-server's name for `-I`
    #[arg(long, hide = true)]
    tablegen_extra_dir: Vec<PathBuf>,
    // Editors pass these unasked, or are set up to pass them to tblgen-lsp-server.
    #[arg(long, hide = true)]
    stdio: bool,
    #[arg(long = "clientProcessId", hide = true)]
    client_process_id: Option<String>,
    #[arg(long, hide = true)]
    pretty: bool,
    #[arg(long, hide = true)]
    log: Option<String>,
    #[command(flatten)]
    input: InputArgs,
}

pub(super) struct Configuration {
    pub workspace: Settings,
    pub checker: Checker,
}

impl Configuration {
    /// The flags, then each layer of settings. A bad setting is reported and left out.
    pub fn read(args: &Args, folders: &[PathBuf], layers: [&Value; 2]) -> Self {
        let absolute = |path: &PathBuf| std::path::absolute(path).ok();
        let include_dirs = args.input.include_dirs.iter().chain(&args.tablegen_extra_dir);
        let workspace = Settings {
            folders: folders.to_vec(),
            include_dirs: include_dirs.filter_map(absolute).collect(),
            macros: args.input.macros.clone(),
            compile_commands: args.compilation_database.iter().filter_map(absolute).collect(),
            limits: args.input.limits.limits(),
            searches_environment: true,
        };
        let mut all = Configuration { workspace, checker: Checker::new() };
        let silenced = args.input.no_warn_on_unused_template_args;
        let silenced = silenced.then(|| ("allow".to_owned(), "unused-template-argument".into()));
        let layers = layers.into_iter().filter_map(Value::as_object).flatten();
        for (key, value) in layers.chain(silenced.iter().map(|(key, value)| (key, value))) {
            let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
            for error in values.iter().filter_map(|value| all.set(key, value).err()) {
                let hints = error.hints().map(|hint| format!("; {hint}"));
                warn(format!(
                    "the setting `{key}`: {}{}",
                    error.message(),
                    String::from_iter(hints)
                ));
            }
        }
        all
    }

    fn set(&mut self, key: &str, value: &Value) -> Result<(), Diagnostic> {
        let expected = |what| Diagnostic::error(format!("expected {what}, found `{value}`"));
        let text = || value.as_str().ok_or_else(|| expected("a string"));
        let level = |level| self.checker.clone().level(text()?, level);
        match key {
            _ if value.is_null() => {}
            "includeDirs" => {
                let folder = self.resolve(text()?);
                // A build may make it later.
                self.workspace.include_dirs.push(folder.clone());
                if !folder.is_dir() {
                    return Err(Diagnostic::error(format!("`{}` is no folder", folder.display())));
                }
            }
            "compilationDatabases" => self.workspace.compile_commands.push(self.resolve(text()?)),
            "defines" => {
                self.workspace.macros.push(macro_name(text()?).map_err(Diagnostic::error)?)
            }
            "allow" => self.checker = level(Level::Allow)?,
            "warn" => self.checker = level(Level::Warn)?,
            "deny" => self.checker = level(Level::Deny)?,
            "odsVersion" => {
                let version = value.as_u64().and_then(|it| u32::try_from(it).ok());
                let version = version.ok_or_else(|| expected("a release such as 22"))?;
                self.checker = self.checker.clone().version(Some(version))?;
            }
            _ => {
                let all = || format!("the settings are: {}", KEYS.join(", ")).into();
                let hint = did_you_mean(key, KEYS).unwrap_or_else(all);
                return Err(Diagnostic::error("it does not exist").with_hints([hint]));
            }
        }
        Ok(())
    }

    /// No shell has seen a setting, and the working directory is the editor's whim.
    fn resolve(&self, path: &str) -> PathBuf {
        let (base, rest) = match Path::new(path).strip_prefix("~") {
            Ok(rest) => (std::env::home_dir(), rest),
            Err(_) => (self.workspace.folders.first().cloned(), Path::new(path)),
        };
        base.unwrap_or_default().join(rest)
    }
}
