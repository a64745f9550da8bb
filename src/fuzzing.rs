//! The record dumps for the harness in `fuzz/`, which builds without the command line.

#[path = "emit/dump/mod.rs"]
mod dump;

/// What `--print-records` and `--dump-json` write.
pub fn dumps(records: &crate::Records) -> std::io::Result<[Vec<u8>; 2]> {
    let (mut text, mut json) = (Vec::new(), Vec::new());
    dump::write_text(records, None, &mut text)?;
    dump::write_json(records, None, &mut json)?;
    Ok([text, json])
}
