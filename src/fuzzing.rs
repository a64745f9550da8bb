//! What the harness in `fuzz/` needs of the command line, which it builds without.

/// Loads files as `tdr build` does.
pub fn load_together(
    loader: &crate::Loader,
    paths: &[&str],
) -> Vec<Result<crate::Records, crate::Error>> {
    let common = crate::loader::CommonWork::new(true);
    paths.iter().map(|path| loader.load_among(path.as_ref(), &common)).collect()
}
