/// Not written yet
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args, _: &crate::Context) -> anyhow::Result<crate::Verdict> {
    anyhow::bail!("not written yet")
}
