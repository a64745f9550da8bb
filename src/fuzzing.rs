//! What the harness in `fuzz/` needs of the command line, which it builds without.

/// Loads files as `tdr build` does.
pub fn load_together(
    loader: &crate::loader::Loader,
    paths: &[&str],
) -> Vec<Result<crate::records::Records, crate::diagnostic::Error>> {
    let common = crate::loader::CommonWork::new(true);
    paths.iter().map(|path| loader.load_among(path.as_ref(), &common)).collect()
}
