//! The editor's capabilities, folders and options, as it sends them in `initialize`.

use std::path::PathBuf;

use lsp_types::PositionEncodingKind;
use serde_json::Value;

use super::lines::Encoding;
use super::uri;

/// The parameters of `initialize`. They are read one by one, so that an odd one spoils no other.
pub(super) struct Client(pub Value);

impl Client {
    /// `path` is such as `workspace/configuration`. What the editor does not mention is null.
    pub fn capability(&self, path: &str) -> &Value {
        path.split('/').fold(&self.0["capabilities"], |value, key| &value[key])
    }

    /// Whether the capability is there at all. Some are flags, and some hold details.
    pub fn can(&self, path: &str) -> bool {
        !matches!(self.capability(path), Value::Null | Value::Bool(false))
    }

    pub fn encoding(&self) -> (Encoding, PositionEncodingKind) {
        let offered = self.capability("general/positionEncodings").clone();
        Encoding::choose(&serde_json::from_value::<Vec<_>>(offered).unwrap_or_default())
    }

    pub fn folders(&self) -> Vec<PathBuf> {
        let uris = match self.0["workspaceFolders"].as_array() {
            Some(folders) if !folders.is_empty() => folders.iter().map(|it| &it["uri"]).collect(),
            _ if self.0["rootUri"].is_null() => {
                return Vec::from_iter(self.0["rootPath"].as_str().map(PathBuf::from));
            }
            _ => vec![&self.0["rootUri"]],
        };
        uris.into_iter().filter_map(|it| uri::to_path(it.as_str()?)).collect()
    }

    /// The settings, which may or may not stand under the server's name.
    pub fn options(&self) -> &Value {
        let options = &self.0["initializationOptions"];
        options.get("tdr").unwrap_or(options)
    }
}
