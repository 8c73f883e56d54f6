//! Boss bars, the sidebar, and the text around the list of players.

use std::collections::BTreeMap;

use mortar_protocol::{
    Frames, Uuid,
    clientbound::{self, BarColour},
};

/// This is more bars than fit on a screen.
const MOST_BARS: usize = 16;

/// A boss bar that a player should see.
#[derive(Clone, Copy)]
pub struct BossBar<'a> {
    /// The id stays the same for as long as the bar is shown.
    pub id: u128,
    /// The title is markup.
    pub title: &'a str,
    /// The bar is empty at 0 and full at 1.
    pub progress: f32,
    /// The filled part has this colour.
    pub colour: BarColour,
}

/// The sidebar that a player should see.
#[derive(Clone, Copy)]
pub struct Sidebar<'a> {
    /// The title is markup.
    pub title: &'a str,
    /// The lines are markup, from the top down.
    pub lines: &'a [String],
}

/// The displays that one client has.
#[derive(Default)]
pub struct ShownDisplays {
    bars: BTreeMap<u128, ShownBar>,
    sidebar: Option<ShownSidebar>,
    list_text: (String, String),
}

struct ShownBar {
    title: String,
    progress: f32,
    colour: BarColour,
}

struct ShownSidebar {
    title: String,
    lines: Vec<String>,
}

impl ShownDisplays {
    pub fn update_bars<'a>(&mut self, out: &mut Frames, bars: impl Iterator<Item = BossBar<'a>>) {
        let bars: BTreeMap<u128, BossBar<'_>> = bars.take(MOST_BARS).map(|bar| (bar.id, bar)).collect();
        for (id, _) in self.bars.extract_if(.., |id, _| !bars.contains_key(id)) {
            clientbound::remove_boss_bar(out, Uuid(id));
        }
        for BossBar { id, title, progress, colour } in bars.into_values() {
            let shown = self.bars.entry(id).or_insert_with(|| {
                clientbound::add_boss_bar(out, Uuid(id), title, progress, colour);
                ShownBar { title: title.to_owned(), progress, colour }
            });
            if std::mem::replace(&mut shown.progress, progress) != progress {
                clientbound::boss_bar_progress(out, Uuid(id), progress);
            }
            if shown.title != title {
                title.clone_into(&mut shown.title);
                clientbound::boss_bar_title(out, Uuid(id), title);
            }
            if std::mem::replace(&mut shown.colour, colour) != colour {
                clientbound::boss_bar_colour(out, Uuid(id), colour);
            }
        }
    }

    pub fn update_list_text(&mut self, out: &mut Frames, (header, footer): (&str, &str)) {
        if (header, footer) != (&self.list_text.0, &self.list_text.1) {
            self.list_text = (header.to_owned(), footer.to_owned());
            clientbound::player_list_text(out, header, footer);
        }
    }

    pub fn update_sidebar(&mut self, out: &mut Frames, sidebar: Option<Sidebar<'_>>) {
        let Some(Sidebar { title, lines }) = sidebar else {
            return self.sidebar.take().into_iter().for_each(|_| clientbound::remove_sidebar(out));
        };
        let shown = self.sidebar.get_or_insert_with(|| {
            clientbound::add_sidebar(out, title);
            ShownSidebar { title: title.to_owned(), lines: Vec::new() }
        });
        if shown.title != title {
            title.clone_into(&mut shown.title);
            clientbound::sidebar_title(out, title);
        }
        if shown.lines != lines {
            for line in (0..shown.lines.len().max(lines.len())).filter(|&line| shown.lines.get(line) != lines.get(line))
            {
                clientbound::sidebar_line(out, line, lines.get(line).map(String::as_str));
            }
            lines.clone_into(&mut shown.lines);
        }
    }
}
