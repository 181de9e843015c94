pub fn run(_: Option<(crate::app::Launch, crate::app::Options)>) -> anyhow::Result<()> {
    anyhow::bail!("The window is not built yet: add --console.")
}
