//! `map`: a world from above. A character is twice as tall as wide, so in colour each shows two samples.

use std::{collections::BTreeMap, fmt::Write as _};

use anyhow::Result;
use mortar_data::{BlockPos, BlockState, BlockTag, WorldId};
use mortar_runtime::Runtime;
use mortar_world::{Selector, blocks::Blocks};

use crate::{
    Outcome,
    commands::{Call, syntax::Syntax},
};

/// It fits a terminal of 80 columns. It is fixed, so that a replay reads the same chunks on any terminal.
const MOST_COLUMNS: i32 = 78;
const RADIUS_OF_ENDLESS_WORLDS: i32 = 20;
const MOST_RADIUS: i32 = 256;
const VOID_COLOUR: [u8; 3] = [12, 12, 20];
const PLAIN_LEGEND: &str = "~ water  % lava  ^ leaves  , plants  . ground  # higher  _ lower";

/// Lists the forms of `map`.
pub fn commands() -> Vec<Syntax> {
    let radius = format!("[radius:4..{MOST_RADIUS}]");
    let axis = "-30000000..30000000";
    vec![
        Syntax::builtin(&format!("map {radius}"), "Draws your world from above", map),
        Syntax::builtin(&format!("map <world:world> {radius}"), "Draws any world", map),
        Syntax::builtin(&format!("map <world:world> <x:{axis}> <z:{axis}> {radius}"), "Draws it around a point", map),
    ]
}

/// A square of the world, and how many samples wide it is drawn.
struct View {
    west: i32,
    north: i32,
    blocks: i32,
    samples: i32,
}

#[derive(Clone, Copy)]
struct Sample {
    top: Option<(i32, BlockState)>,
}

fn map(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let world: WorldId = call.optional_arg().unwrap_or_else(|| call.sender.world_in(runtime.universe()));
    let numbers: Vec<i32> = std::iter::from_fn(|| call.optional_arg::<i64>()).map(|number| number as i32).collect();
    let here = BlockPos::containing(
        crate::commands::Sender { world: Some(world), ..call.sender }.position_in(runtime.universe()),
    );
    let is_endless = runtime.universe().worlds.get(world)?.info.source.is_endless();
    let blocks = runtime.universe_mut().worlds.blocks(world)?;
    let view = match *numbers.as_slice() {
        [x, z, radius] => View::around(x, z, radius),
        [x, z] => View::around(x, z, RADIUS_OF_ENDLESS_WORLDS),
        [radius] => View::around(here.x, here.z, radius),
        _ => View::of_whole(blocks).filter(|_| !is_endless).unwrap_or(View::around(
            here.x,
            here.z,
            RADIUS_OF_ENDLESS_WORLDS,
        )),
    };
    let mut samples: Vec<Vec<Sample>> = (0..view.samples)
        .map(|row| (0..view.samples).map(|column| view.sample(blocks, column, row)).collect())
        .collect();
    let last_land = samples.iter().rposition(|row| row.iter().any(|sample| sample.top.is_some()));
    samples.truncate(last_land.map_or(usize::MAX, |row| (row + 1).next_multiple_of(2)));
    let (marks, mark_legend) = marks(runtime, world, &view);

    let name = &runtime.universe().worlds.get_open(world)?.info.name;
    let (east, south) =
        (view.west + view.blocks - 1, view.north + view.blocks * samples.len() as i32 / view.samples - 1);
    let heading = format!("{name}: x {} to {east} across, z {} to {south} down", view.west, view.north);
    let text = format!("{heading}\n{}\n{PLAIN_LEGEND}\n{mark_legend}", plain(&samples, &marks).trim_end());
    let picture = format!("{heading}\n{}{mark_legend}", coloured(&samples, &marks));
    Ok(Outcome { picture: Some(picture.trim_end().to_owned()), ..Outcome::new(text.trim_end()) })
}

impl View {
    fn around(x: i32, z: i32, radius: i32) -> Self {
        Self::new(x - radius, z - radius, 2 * radius)
    }

    fn new(west: i32, north: i32, blocks: i32) -> Self {
        Self { west, north, blocks, samples: (blocks + blocks % 2).min(MOST_COLUMNS) }
    }

    /// Returns a view of all of a world that has edges, if it is small enough.
    fn of_whole(blocks: &Blocks) -> Option<Self> {
        let mut chunks = blocks.terrain().chunk_positions();
        chunks.extend(blocks.written_positions());
        let span = |axis: fn(&mortar_data::ChunkPos) -> i32| {
            Some((chunks.iter().map(axis).min()?, chunks.iter().map(axis).max()?))
        };
        let ((west, east), (north, south)) = (span(|chunk| chunk.x)?, span(|chunk| chunk.z)?);
        let blocks = ((east - west).max(south - north) + 1) * 16;
        (blocks <= 2 * MOST_RADIUS).then(|| Self::new(west * 16, north * 16, blocks))
    }

    fn sample(&self, blocks: &Blocks, column: i32, row: i32) -> Sample {
        let (x, z) = (self.west + column * self.blocks / self.samples, self.north + row * self.blocks / self.samples);
        Sample { top: blocks.top(x, z).map(|y| (y, blocks.get(BlockPos::new(x, y, z)))) }
    }

    /// Returns the column and the text row that a point falls in.
    fn cell_of(&self, point: BlockPos) -> Option<(usize, usize)> {
        let sample =
            |offset: i32| (0..self.blocks).contains(&offset).then(|| (offset * self.samples / self.blocks) as usize);
        Some((sample(point.x - self.west)?, sample(point.z - self.north)? / 2))
    }
}

type Marks = BTreeMap<(usize, usize), char>;

/// Marks players with `@` and other living things with an initial, and returns a legend too.
fn marks(runtime: &Runtime, world: WorldId, view: &View) -> (Marks, String) {
    let universe = runtime.universe();
    let (mut marks, mut counts) = (Marks::new(), BTreeMap::<(char, &str), usize>::new());
    for index in universe.entities.select(&Selector { world: Some(world), ..Selector::default() }) {
        let body = universe.entities.body(index);
        let Some(cell) = view.cell_of(BlockPos::containing(body.position)).filter(|_| body.kind.is_living()) else {
            continue;
        };
        let initial = body.kind.name().chars().next().unwrap_or('?').to_ascii_uppercase();
        let (mark, name) =
            if body.is_player() { ('@', universe.entities.player_name(index)) } else { (initial, body.kind.name()) };
        *counts.entry((mark, name)).or_default() += 1;
        if marks.get(&cell) != Some(&'@') {
            marks.insert(cell, mark);
        }
    }
    let entry =
        |((mark, name), count)| if count == 1 { format!("{mark} {name}") } else { format!("{mark} {name} x{count}") };
    (marks, counts.into_iter().map(entry).collect::<Vec<_>>().join("  "))
}

fn coloured(samples: &[Vec<Sample>], marks: &Marks) -> String {
    // As on Minecraft's maps, a slope is lighter or darker by its height against the sample to the north.
    let colour = |row: usize, column: usize| {
        let Some((y, block)) = samples[row][column].top else { return VOID_COLOUR };
        let north = samples[row.saturating_sub(1)][column].top.map_or(y, |(y, _)| y);
        let light = [180, 220, 255][((y - north).signum() + 1) as usize];
        block.map_colour().map(|channel| (u32::from(channel) * light / 255) as u8)
    };
    let mut picture = String::new();
    for row in 0..samples.len() / 2 {
        for column in 0..samples[2 * row].len() {
            let ([r, g, b], [r2, g2, b2]) = (colour(2 * row, column), colour(2 * row + 1, column));
            let _ = match marks.get(&(column, row)) {
                Some('@') => write!(picture, "\x1b[1;30;107m@\x1b[0m"),
                Some(mark) => write!(picture, "\x1b[1;97;41m{mark}\x1b[0m"),
                None => write!(picture, "\x1b[38;2;{r};{g};{b};48;2;{r2};{g2};{b2}m▀"),
            };
        }
        picture += "\x1b[0m\n";
    }
    picture
}

fn plain(samples: &[Vec<Sample>], marks: &Marks) -> String {
    let mut heights = BTreeMap::<i32, usize>::new();
    samples.iter().flatten().filter_map(|sample| sample.top).for_each(|(y, _)| *heights.entry(y).or_default() += 1);
    let ground = heights.into_iter().max_by_key(|&(_, count)| count).map_or(0, |(y, _)| y);
    let glyph = |sample: Sample| match sample.top {
        None => ' ',
        Some((_, block)) if block.is_water() => '~',
        Some((_, block)) if block.is_fluid() => '%',
        Some((_, block)) if block.has_tag(BlockTag::LEAVES) => '^',
        Some((_, block)) if block.collision_boxes().is_empty() => ',',
        Some((y, _)) => ['_', '.', '#'][((y - ground).signum() + 1) as usize],
    };
    let mut text = String::new();
    for (row, pair) in samples.chunks_exact(2).enumerate() {
        // The higher of the two, so that a wall one block thick is not lost.
        let higher = pair[0]
            .iter()
            .zip(&pair[1])
            .map(|(&a, &b)| std::cmp::max_by_key(a, b, |sample| sample.top.map(|(y, _)| y)));
        let line: String = higher
            .enumerate()
            .map(|(column, sample)| marks.get(&(column, row)).copied().unwrap_or(glyph(sample)))
            .collect();
        text += line.trim_end();
        text.push('\n');
    }
    text
}
