//! What the editor says of itself when it starts the server.

use std::path::PathBuf;

use lsp_types::PositionEncodingKind;
use serde_json::Value;

use super::lines::Encoding;
use super::uri;

/// The parameters of `initialize`. They are read one by one, so that an odd one spoils no other.
pub(super) struct Client(pub Value);

impl Client {
    /// `capability` is a path such as `workspace/configuration`.
    pub fn can(&self, capability: &str) -> bool {
        self.0.pointer(&format!("/capabilities/{capability}")) == Some(&Value::Bool(true))
    }

    pub fn encoding(&self) -> (Encoding, PositionEncodingKind) {
        let offered = self.0["capabilities"]["general"]["positionEncodings"].clone();
        Encoding::choose(&serde_json::from_value::<Vec<_>>(offered).unwrap_or_default())
    }

    pub fn folders(&self) -> Vec<PathBuf> {
        let uris = match self.0["workspaceFolders"].as_array() {
            Some(folders) if !folders.is_empty() => folders.iter().map(|it| &it["uri"]).collect(),
            _ => vec![&self.0["rootUri"]],
        };
        uris.into_iter().filter_map(|it| uri::to_path(&it.as_str()?.parse().ok()?)).collect()
    }

    /// The settings, which may or may not stand under the server's name.
    pub fn options(&self) -> &Value {
        let options = &self.0["initializationOptions"];
        options.get("tdr").unwrap_or(options)
    }
}
