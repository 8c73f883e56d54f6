//! A square of a world from above, for the web page.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use mortar_data::{BlockPos, ChunkPos, MAX_XZ, MAX_Y, MIN_Y, Result, WorldId};
use mortar_world::Universe;
use serde::Serialize;

use crate::{Server, land_ahead::is_generated, markup};

const SAMPLES_PER_SIDE: i32 = 128;
const MOST_BLOCKS_PER_SAMPLE: i32 = 4;
/// Chunks may have to be loaded, so a square can take several requests.
const MOST_TIME_ON_TERRAIN: Duration = Duration::from_millis(15);
/// Workers generate this many rows of chunks at a time, and only once no player needs any.
const CHUNK_ROWS_AHEAD: i32 = 4;
const MOST_DOTS: usize = 20_000;
const MOST_LABELS: usize = 200;

/// The square of a world that the page asks for.
#[derive(Clone, Copy)]
pub struct MapArea {
    world: WorldId,
    west: i32,
    north: i32,
    blocks_per_sample: i32,
    /// Blocks above this are left out, to see under a roof.
    top_y: i32,
    /// The terrain starts at this row, since the rows before it came with earlier requests.
    first_row: usize,
}

/// The top blocks of a map area. Each list has a sample for each column, x fastest, and ends after an earlier row if time
/// ran out.
#[derive(Serialize)]
pub struct Terrain {
    /// A colour is 0xrrggbb, or -1 for the void.
    colours: Vec<i32>,
    heights: Vec<i32>,
}

/// The living entities in a map area.
#[derive(Default, Serialize)]
pub struct Crowd {
    /// Dots are grouped by the entities' kind. Only every so many are drawn of a crowd too large to send.
    kinds: BTreeMap<&'static str, Dots>,
    players: Vec<Label>,
    /// These are the names of mobs. The one with the most health comes first, so that a horde does not hide its boss.
    labels: Vec<Label>,
}

#[derive(Default, Serialize)]
struct Dots {
    count: usize,
    /// These are x and z by turns, in blocks from the map area's corner.
    points: Vec<f32>,
}

#[derive(Serialize)]
struct Label {
    text: String,
    x: f32,
    z: f32,
    yaw: f32,
}

impl MapArea {
    /// Reads a map area from a request's query. An error names the field that is wrong.
    pub fn parse(fields: &BTreeMap<&str, &str>) -> Result<Self, String> {
        let number = |key: &str, least: i32, most: i32| {
            let value =
                fields.get(key).and_then(|text| text.parse().ok()).filter(|value| (least..=most).contains(value));
            value.ok_or_else(|| format!("`{key}` must be a whole number from {least} to {most}"))
        };
        Ok(Self {
            world: WorldId(number("world", 0, i32::MAX)?.cast_unsigned()),
            west: number("west", -MAX_XZ, MAX_XZ)?,
            north: number("north", -MAX_XZ, MAX_XZ)?,
            blocks_per_sample: number("step", 1, MOST_BLOCKS_PER_SAMPLE)?,
            top_y: number("top", MIN_Y, MAX_Y)?,
            first_row: if fields.contains_key("row") { number("row", 0, SAMPLES_PER_SIDE)? as usize } else { 0 },
        })
    }
}

/// Samples the top blocks of a map area, as many rows as there is time for. In a generated world, those are the rows
/// that workers have made, which may be none yet.
pub fn terrain_in(server: &mut Server, area: MapArea) -> Result<Terrain> {
    let (land_ahead, universe) = server.land_ahead();
    let (blocks, started) = (universe.worlds.blocks(area.world)?, Instant::now());
    let mut terrain = Terrain { colours: Vec::new(), heights: Vec::new() };
    let axis = |from: i32| (0..SAMPLES_PER_SIDE).map(move |sample| from + sample * area.blocks_per_sample);
    for z in axis(area.north).skip(area.first_row) {
        let mut ask_for_row = |z: i32| {
            let columns = area.west >> 4..=axis(area.west).next_back().unwrap_or(area.west) >> 4;
            land_ahead.ask_for(blocks, columns.map(|x| (ChunkPos::new(x, z), i32::MAX)))
        };
        if is_generated(universe, area.world) && !ask_for_row(z >> 4) {
            (1..CHUNK_ROWS_AHEAD).for_each(|ahead| _ = ask_for_row((z >> 4) + ahead));
            break;
        }
        for x in axis(area.west) {
            let chunk = blocks.chunk(BlockPos::new(x, 0, z).chunk());
            let top = chunk.top_below(x, z, area.top_y);
            let colour = top.map(|y| chunk.get(BlockPos::new(x, y, z)).map_colour());
            terrain.colours.push(colour.map_or(-1, |[red, green, blue]| i32::from_be_bytes([0, red, green, blue])));
            terrain.heights.push(top.unwrap_or(MIN_Y));
        }
        if started.elapsed() > MOST_TIME_ON_TERRAIN {
            break;
        }
    }
    Ok(terrain)
}

/// Lists the living entities in a map area, as dots and labels.
pub fn entities_in(universe: &Universe, area: MapArea) -> Result<Crowd> {
    let side = 0.0..(SAMPLES_PER_SIDE * area.blocks_per_sample) as f32;
    universe.worlds.get(area.world)?;
    let living = universe.entities.awake().filter(|(_, body)| body.world == area.world && body.kind.is_living());
    let offset = |at: f64, from: i32| (((at - f64::from(from)) * 8.0).round() / 8.0) as f32;
    let inside: Vec<_> = living
        .map(|(index, body)| (index, body, offset(body.position.x, area.west), offset(body.position.z, area.north)))
        .filter(|(_, _, x, z)| side.contains(x) && side.contains(z))
        .collect();

    let (mut crowd, stride, mut named) = (Crowd::default(), inside.len().div_ceil(MOST_DOTS), Vec::new());
    for (index, body, x, z) in inside {
        if body.is_player() {
            crowd.players.push(Label { text: universe.entities.player_name(index).to_owned(), x, z, yaw: body.yaw });
            continue;
        }
        let dots = crowd.kinds.entry(body.kind.name()).or_default();
        if dots.count.is_multiple_of(stride) {
            dots.points.extend([x, z]);
        }
        dots.count += 1;
        named.extend(universe.entities.details(index).name.as_deref().map(|name| (body, name, x, z)));
    }
    named.sort_by(|(a, ..), (b, ..)| b.max_health.total_cmp(&a.max_health));
    for (body, name, x, z) in named.into_iter().take(MOST_LABELS) {
        crowd.labels.push(Label { text: format!("{:.80}", markup::to_plain(name)), x, z, yaw: body.yaw });
    }
    Ok(crowd)
}
