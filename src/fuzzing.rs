//! What the harness in `fuzz/` needs of the command line, which it builds without.

#[path = "generate/dump/mod.rs"]
mod dump;

/// What `--print-records` and `--dump-json` write.
pub fn dumps(records: &crate::Records) -> std::io::Result<[Vec<u8>; 2]> {
    let (mut text, mut json) = (Vec::new(), Vec::new());
    dump::write_text(records, None, &mut text)?;
    dump::write_json(records, None, &mut json)?;
    Ok([text, json])
}

/// Loads files as `tdr build` does.
pub fn load_together(
    loader: &crate::Loader,
    paths: &[&str],
) -> Vec<Result<crate::Records, crate::Error>> {
    let common = crate::loader::CommonWork::new(true);
    paths.iter().map(|path| loader.load_among(path.as_ref(), &common)).collect()
}
