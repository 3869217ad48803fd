/// Not written yet
#[derive(clap::Args)]
pub(crate) struct ViewArgs {}

pub(crate) fn view(_: ViewArgs, _: &crate::Context) -> anyhow::Result<crate::Verdict> {
    anyhow::bail!("not written yet")
}
/// Not written yet
#[derive(clap::Args)]
pub(crate) struct MergeArgs {}

pub(crate) fn merge(_: MergeArgs, _: &crate::Context) -> anyhow::Result<crate::Verdict> {
    anyhow::bail!("not written yet")
}
/// Not written yet
#[derive(clap::Args)]
pub(crate) struct ProjectArgs {}

pub(crate) fn project(_: ProjectArgs, _: &crate::Context) -> anyhow::Result<crate::Verdict> {
    anyhow::bail!("not written yet")
}
