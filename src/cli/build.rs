//! `tdr build`.
#[derive(clap::Args)]
pub(super) struct Args {}
pub(super) fn run(_: &Args, _: &super::Reporter) -> super::Outcome {
    Ok(())
}
