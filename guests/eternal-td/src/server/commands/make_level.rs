//! Making a level: select its floor, register it, then mark its starts and ends.

use mortar_sdk::config::{Document, NewValue, Node};
use mortar_sdk::content::weight;
use mortar_sdk::prelude::*;

use super::{next_tile, sender_name};
use crate::files::level_file::{self, ENDS_KEY, STARTS_KEY, TILES_KEY, WORLD_KEY};
use crate::files::locations::{self, Floor, Location};
use crate::files::{id_of, quoted};
use crate::rules::board::Board;
use crate::rules::grid::{Grid, Tile};
use crate::server::EternalTd;
use crate::server::data_file::{self, MAX_FILE_BYTES, check_parsable, check_size, read_bytes, with_keys};
use crate::server::venue::feet;
use crate::server::workshop::{Bench, MARKER_SECONDS};
use crate::text::{command, counted, map, verbatim};

const MOST_COPIES: u32 = 100;
const MAX_ID_CHARS: usize = 48;
const PARSES_PER_EDIT: usize = 4;
/// A new level borrows these waves if they are there, so that it can be tried at once.
const STARTER_WAVES: &str = "orchard_waves";

pub fn select_by_clicks(td: &mut EternalTd, call: &mut Call) -> Result<Reply> {
    Ok(Reply::text(match td.workshop.change(&sender_name(call)?, Bench::toggle_clicking) {
        true => format!(
            "Right-click two opposite corners of the floor, starts and ends included. Without a game client, use {}",
            command("etd selectfloorcoordinates X1 Y1 Z1 X2 Y2 Z2")
        ),
        false => format!("Clicks no longer select. Save your selection with {}", command("etd register LEVEL")),
    }))
}

pub fn select_by_coordinates(td: &mut EternalTd, call: &mut Call) -> Result<Reply> {
    let (corner, opposite) = (call.arg()?, call.arg()?);
    Ok(Reply::text(td.workshop.change(&sender_name(call)?, |bench| bench.select(call.world, corner, opposite))?))
}

pub fn register(td: &mut EternalTd, call: &mut Call) -> Result<Reply> {
    let (name, id) = (sender_name(call)?, id_of(&call.arg::<String>()?));
    let is_test = call.optional_arg::<String>()?.is_some();
    let path = td.library.level_path(&id).map(str::to_owned).or_else(|_| new_path(&id))?;
    let Some(selection) = td.workshop.bench(&name).selection else {
        fail!(
            "Select the floor first, with {} or {}",
            command("etd selectfloor"),
            command("etd selectfloorcoordinates")
        )
    };
    let (world, floor) = (worlds::info(selection.world)?, selection.survey()?);
    if world.owner.as_deref() == Some(EternalTd::NAME) {
        fail!("{} is one game's copy of a world, and goes when the game ends. Select in the original.", world.name);
    }
    let tiles = counted(floor.tiles.len(), "tile", "tiles");
    if is_test {
        td.workshop.change(&name, |bench| bench.mark(selection.world, &floor))?;
        return Ok(Reply::text(format!(
            "{}\nFound {tiles}, marked with barriers for {MARKER_SECONDS} s. Nothing is saved until you type {}",
            draw(&Grid::new(&floor.tiles, Vec::new(), Vec::new())),
            command(format_args!("etd register {}", verbatim(&id))),
        )));
    }
    let own_waves = format!("{id}_waves");
    td.library.refresh_waves(&own_waves)?;
    let (old, waves_note) = match files::read(&path) {
        Err(mortar_sdk::Error::NotFound(_)) => {
            let borrows = !td.library.waves.contains_key(&own_waves) && td.library.wave_file(STARTER_WAVES).is_ok();
            let waves = if borrows { STARTER_WAVES } else { &own_waves };
            (new_file(td, &id, waves).into_bytes(), format!(" Its waves are in waves/{}.yml.", verbatim(waves)))
        }
        _ => (read_bytes(&path)?, String::new()),
    };
    check_parsable(&path, weight(&old), PARSES_PER_EDIT)?;
    let document = Document::parse(&path, &old);
    if document.has_errors() || !document.root().is_map() {
        let cause = document.problems().first().map_or("it holds no level".into(), ToString::to_string);
        fail!("{}", verbatim(format_args!("plugins/EternalTD/{path} is left as it is. Mend or remove it: {cause}")));
    }
    let (new, grid) = with_floor((&path, &old, &document), &world.name, &floor)?;
    let kept = keep_copy_if_moved((&path, &old, &document), &world.name)?;
    let text = save(td, &path, &new, &grid, &format!("Saved {tiles} to {}.{kept}{waves_note}", verbatim(&path)))?;
    td.workshop.change(&name, |bench| {
        (bench.level_path, bench.selects_by_click) = (Some(path), false);
        bench.clear_markers()
    })?;
    Ok(Reply::text(text))
}

pub fn toggle_start(td: &mut EternalTd, call: &mut Call) -> Result<Reply> {
    toggle_gate(td, call, STARTS_KEY, "start")
}

pub fn toggle_end(td: &mut EternalTd, call: &mut Call) -> Result<Reply> {
    toggle_gate(td, call, ENDS_KEY, "end")
}

pub fn show_selection(td: &mut EternalTd, call: &mut Call) -> Result<Reply> {
    let path = td.library.level_path(&call.arg::<String>()?)?.to_owned();
    let bytes = read_bytes(&path)?;
    check_parsable(&path, weight(&bytes), 1)?;
    let Draft { world_name, origin, grid } = Draft::read(&path, &bytes)?;
    if worlds::info(call.world)?.name == world_name {
        for tile in grid.tiles().filter(|&tile| grid.is_floor(tile)) {
            display::puff(call.world, "happy_villager", feet(origin.centre_of(tile)), 4, Vec3::splat(0.3))?;
        }
    }
    let (Location { x, y, z }, next) = (origin, next_step(td, &path, &grid));
    td.workshop.change(&sender_name(call)?, |bench| bench.level_path = Some(path));
    Ok(Reply::text(format!(
        "{}\nThe centre of tile 0 0 is at {x} {y} {z} in {}.\n{next}",
        draw(&grid),
        verbatim(world_name)
    )))
}

/// A level's file, as far as it has got.
struct Draft {
    world_name: String,
    origin: Location,
    grid: Grid,
}

impl Draft {
    fn read(path: &str, bytes: &[u8]) -> Result<Self> {
        let document = Document::parse(path, bytes);
        let world_name = document.root().require(WORLD_KEY).and_then(Node::string);
        match (world_name, level_file::read_draft(document.root())) {
            (Some(name), Some((origin, grid))) if !document.has_errors() => {
                Ok(Self { world_name: name.trim().into(), origin, grid })
            }
            _ => fail!("{}", document.problems().iter().take(3).map(verbatim).collect::<Vec<_>>().join("\n")),
        }
    }
}

fn toggle_gate(td: &mut EternalTd, call: &mut Call, key: &str, gate: &str) -> Result<Reply> {
    let Some(path) = td.workshop.bench(&sender_name(call)?).level_path else {
        fail!(
            "Choose the level first, with {} or {}",
            command("etd register LEVEL"),
            command("etd showselection LEVEL")
        )
    };
    let old = read_bytes(&path)?;
    check_parsable(&path, weight(&old), PARSES_PER_EDIT)?;
    let Draft { world_name, origin, mut grid } = Draft::read(&path, &old)?;
    let BlockPos { x, y, z } = entities::info(call.player()?)?.position.block();
    let in_its_world = worlds::info(call.world)?.name == world_name;
    let underfoot = in_its_world.then(|| origin.tile_of(Location { x, y, z }));
    let Some(tile) = next_tile(call)?.or(underfoot).filter(|&tile| grid.is_floor(tile)) else {
        let usage = command(format_args!("etd register {gate} COLUMN ROW"));
        fail!("That is not a tile of {}. Stand on one, or name one with {usage}", verbatim(&path))
    };

    let gates = if key == STARTS_KEY { &mut grid.starts } else { &mut grid.ends };
    let was_one = gates.contains(&tile);
    gates.retain(|&other| other != tile);
    gates.extend((!was_one).then_some(tile));
    let spelled = gates.iter().map(|&gate| origin.centre_of(gate).spelled(&world_name)).collect();
    let new = with_keys(&path, &old, &[(key, NewValue::List(spelled))])?;
    let done = format!("{} the {gate} at {tile}.", if was_one { "Removed" } else { "Added" });
    Ok(Reply::text(save(td, &path, &new, &grid, &done)?))
}

/// A level's path, its bytes, and what they say.
type OldFile<'a> = (&'a str, &'a [u8], &'a Document);

/// Sets the world and the tiles. Starts and ends stay only if they are on the new floor.
fn with_floor((path, old, document): OldFile<'_>, world_name: &str, floor: &Floor) -> Result<(Vec<u8>, Grid)> {
    let [starts, ends] = [STARTS_KEY, ENDS_KEY].map(|key| -> Vec<Tile> {
        let gates = document.root().get(key).map(locations::read_list).unwrap_or_default();
        let tiles = gates.into_iter().map(|(_, gate)| floor.origin.tile_of(gate));
        tiles.filter(|tile| floor.tiles.contains(tile)).collect()
    });
    let spell = |tiles: &[Tile]| -> Vec<String> {
        tiles.iter().map(|&tile| floor.origin.centre_of(tile).spelled(world_name)).collect()
    };
    let tiles = spell(&floor.tiles);
    check_parsable(path, tiles.iter().map(|line| "- \n".len() + line.len()).sum(), PARSES_PER_EDIT)?;

    let changes = [
        (WORLD_KEY, NewValue::String(world_name.into())),
        (STARTS_KEY, NewValue::List(spell(&starts))),
        (ENDS_KEY, NewValue::List(spell(&ends))),
        (TILES_KEY, NewValue::List(tiles)),
    ];
    Ok((with_keys(path, old, &changes)?, Grid::new(&floor.tiles, starts, ends)))
}

/// A level that moves to another world loses its whole grid, and its name may have been typed by mistake.
fn keep_copy_if_moved((path, old, document): OldFile<'_>, new_world: &str) -> Result<String> {
    let old_world = document.root().get(WORLD_KEY).and_then(Node::string).map(str::trim);
    let Some(old_world) = old_world.filter(|&old_world| old_world != new_world) else { return Ok(String::new()) };
    // An earlier copy may be the only one of its level.
    let mut names = (1..=MOST_COPIES).map(|n| if n == 1 { format!("{path}.bak") } else { format!("{path}.{n}.bak") });
    let Some(copy) = names.find(|name| matches!(files::read(name), Err(mortar_sdk::Error::NotFound(_)))) else {
        fail!("There is no room for another copy of {}. Remove some of its .bak files.", verbatim(path))
    };
    data_file::write(&copy, old)?;
    Ok(format!(" It was a level in {}, which is kept as {}.", verbatim(old_world), verbatim(copy)))
}

/// Returns the level's map, what was `done`, and what to do next.
fn save(td: &mut EternalTd, path: &str, bytes: &[u8], grid: &Grid, done: &str) -> Result<String> {
    check_size(path, bytes.len(), MAX_FILE_BYTES)?;
    td.library.save_level(path, bytes)?;
    Ok(format!("{}\n{done} {}", draw(grid), next_step(td, path, grid)))
}

fn next_step(td: &EternalTd, path: &str, grid: &Grid) -> String {
    let mark = |gate| {
        format!("Stand on the {gate} or name its tile: {}", command(format_args!("etd register {gate} [COLUMN ROW]")))
    };
    match td.library.playable(path) {
        _ if grid.starts.is_empty() => mark("start"),
        _ if grid.ends.is_empty() => mark("end"),
        Ok(_) => format!("Play it with {}", command(format_args!("etd join {}", verbatim(id_of(path))))),
        Err(why) => format!("It cannot be played yet: {why}"),
    }
}

fn new_path(id: &str) -> Result<String> {
    let is_plain = id.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'));
    if !is_plain || !(1..=MAX_ID_CHARS).contains(&id.chars().count()) {
        fail!("{} cannot name a level. Use up to {MAX_ID_CHARS} letters, digits, `_` and `-`.", verbatim(quoted(id)));
    }
    Ok(format!("levels/{id}.yml"))
}

fn new_file(td: &EternalTd, id: &str, waves: &str) -> String {
    // The file may have gone since it was read, and its record with it.
    let known = td.library.levels.get(id).and_then(|file| Some(&file.value.as_ref()?.record));
    let (wave, player) = match known.filter(|record| record.wave > 0) {
        Some(record) => (record.wave, format!("'{}'", record.player.replace('\'', "''"))),
        None => (0, "no one".into()),
    };
    format!(
        "isEnabled: true\nlevelName: '{id}'\nlevelDescription:\n- '&7Record: wave $highscoreWave by $highscorePlayer'\n\
         environment: NORMAL\nwavesConfigFile: {waves}.yml\nhighscoreWave: {wave}\nhighscorePlayerName: {player}\n"
    )
}

fn draw(grid: &Grid) -> String {
    map::draw(grid, &Board::new(grid), &[], &[])
}
