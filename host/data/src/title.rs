/// One step of the game's `title` command. Text is markup.
#[derive(Clone, Debug)]
pub enum TitleStep {
    /// Shows a title, with the subtitle that was last set.
    Title(String),
    Subtitle(String),
    /// Sets for how many ticks a title fades in, stays and fades out.
    Times([u32; 3]),
    Clear {
        resets_times: bool,
    },
}
