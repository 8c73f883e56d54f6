//! `levels/*.yml`.

use mortar_config::Node;
use serde::{Deserialize, Serialize};

use super::locations::{self, Floor, Location};
use super::{id_of, quoted, shown_text};
use crate::rules::grid::{Grid, Tile};
use crate::rules::routes::Routes;

pub const WORLD_KEY: &str = "worldName";
const WAVES_KEY: &str = "wavesConfigFile";
pub const STARTS_KEY: &str = "startLocation";
pub const ENDS_KEY: &str = "endLocation";
pub const TILES_KEY: &str = "levelLocations";
pub const RECORD_WAVE_KEY: &str = "highscoreWave";
pub const RECORD_PLAYER_KEY: &str = "highscorePlayerName";
#[rustfmt::skip]
const KEYS: [&str; 12] = [
    "isEnabled", "levelName", "levelDescription", "environment", "waveCount",
    WORLD_KEY, WAVES_KEY, STARTS_KEY, ENDS_KEY, TILES_KEY, RECORD_WAVE_KEY, RECORD_PLAYER_KEY,
];
/// Every enemy is compared with every end on every tick.
const MAX_GATES: usize = 32;
const MAX_NAME_CHARS: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Level {
    pub name: String,
    pub description: Vec<String>,
    pub world_name: String,
    /// `overworld`, `the_nether` or `the_end`.
    pub dimension: String,
    pub waves_id: String,
    /// The centre of tile 0 0.
    pub origin: Location,
    pub grid: Grid,
    pub record: Record,
    /// Where the file names its world and its waves, in case they turn out to be missing.
    pub world_line: u32,
    pub waves_line: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub wave: u32,
    pub player: String,
}

/// The result is only fit to play if the document has no errors afterwards.
pub fn read(root: Node, id: &str) -> Option<Level> {
    root.known_keys(&KEYS);
    let text = |key| root.get(key).and_then(|node| shown_text(node, MAX_NAME_CHARS));
    let description = root.get("levelDescription").map(Node::lines).unwrap_or_default();
    let description = description.into_iter().filter_map(Node::string).map(Into::into).collect();
    let environment = root.get("environment").and_then(|node| node.one_of(&["NORMAL", "NETHER", "THE_END"]));
    let record = Record {
        wave: root.get(RECORD_WAVE_KEY).and_then(|node| node.integer_in(0..=i64::from(u32::MAX))).unwrap_or(0) as u32,
        player: text(RECORD_PLAYER_KEY).unwrap_or_else(|| "no one".into()),
    };
    let name = text("levelName").unwrap_or_else(|| id.into());
    let world_name = root.require(WORLD_KEY).and_then(read_world_name);
    let waves_id = root.require(WAVES_KEY).and_then(Node::string).map(id_of);
    let (origin, grid) = read_grid(root)?;
    let dimension = ["overworld", "the_nether", "the_end"][environment.unwrap_or(0)].into();
    let (world_line, waves_line) = (root.get(WORLD_KEY)?.line(), root.get(WAVES_KEY)?.line());
    let (world_name, waves_id) = (world_name?, waves_id?);
    Some(Level { name, description, world_name, dimension, waves_id, origin, grid, record, world_line, waves_line })
}

/// The tiles of a level that may still lack its starts or ends, with the centre of tile 0 0.
pub fn read_draft(root: Node) -> Option<(Location, Grid)> {
    let [starts, ends] = [STARTS_KEY, ENDS_KEY].map(|key| root.get(key).map(locations::read_list).unwrap_or_default());
    let Floor { origin, tiles } = Floor::read(root.require(TILES_KEY)?, &[&starts[..], &ends].concat())?;
    let tiles_of = |gates: &[(Node, Location)]| gates.iter().map(|&(_, gate)| origin.tile_of(gate)).collect();
    Some((origin, Grid::new(&tiles, tiles_of(&starts), tiles_of(&ends))))
}

impl Level {
    pub fn description(&self) -> impl Iterator<Item = String> {
        self.description.iter().map(|line| {
            line.replace("$highscoreWave", &self.record.wave.to_string())
                .replace("$highscorePlayer", &self.record.player)
        })
    }
}

fn read_world_name(node: Node) -> Option<String> {
    let name = node.string()?.trim();
    let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '.'));
    if !is_plain || name.is_empty() || name.starts_with('.') {
        node.error(format!("{} cannot name a world", quoted(name)), Some("use letters, digits, `_` and `-`".into()));
        return None;
    }
    Some(name.into())
}

fn read_grid(root: Node) -> Option<(Location, Grid)> {
    let [starts, ends] = [(STARTS_KEY, "start"), (ENDS_KEY, "end")].map(|(key, gate)| require_gates(root, key, gate));
    let (origin, grid) = read_draft(root)?;
    let (starts, _) = starts.zip(ends).filter(|_| !grid.ends.is_empty())?;
    let routes = Routes::find(&grid, []);
    for (line, start) in locations::read_list(starts) {
        check_route(line, origin.tile_of(start), &grid, &routes);
    }
    Some((origin, grid))
}

fn require_gates<'a>(root: Node<'a>, key: &str, gate: &str) -> Option<Node<'a>> {
    let list = root.get(key);
    let count = list.map_or(0, |list| list.lines().len());
    if count > MAX_GATES {
        list?.error(format!("`{key}` has {count} locations"), Some(format!("keep at most {MAX_GATES}")));
    } else if count == 0 && root.is_map() {
        let fix = format!("add a location under `{key}:`, or run `etd register {gate}`");
        list.unwrap_or(root).error(format!("the level has no {gate}"), Some(fix));
    }
    list
}

fn check_route(line: Node, start: Tile, grid: &Grid, routes: &Routes) {
    match routes.steps(grid, start) {
        None => line.error(
            format!("there is no route from this start (tile {start}) to an end"),
            Some(format!("add the missing tiles to `{TILES_KEY}`; enemies do not walk diagonally")),
        ),
        Some(0) => line.error("this start is also an end", Some("move one of them".into())),
        Some(_) => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::read_text;
    use crate::rules::fixtures::grid;

    const FILE: &str = "\
worldName: w
wavesConfigFile: Night.yaml
startLocation: w,-4.9,65,10.2,0,0
endLocation: ['w,2,65,13,0,0']
levelLocations:
- w,-1,65,10,0,0
- w,-1,65,13,0,0
- w,2,65,10,0,0
";

    fn read_level(text: &str) -> (Option<Level>, Vec<String>) {
        read_text(text, |root| read(root, "f"))
    }

    #[test]
    fn a_bare_level_takes_the_defaults_and_its_gates_snap_to_tiles() {
        let (level, problems) = read_level(FILE);
        let level = level.unwrap();
        assert_eq!(problems, [""; 0]);
        assert_eq!((level.origin, level.grid), (Location { x: -4, y: 65, z: 10 }, grid(&["S..", " .E"])));
        assert_eq!([level.name, level.waves_id, level.dimension], ["f", "night", "overworld"]);
        assert_eq!(level.record, Record { wave: 0, player: "no one".into() });
    }

    #[test]
    fn the_description_shows_the_record() {
        let extra =
            "levelDescription: [$highscorePlayer reached $highscoreWave]\nhighscoreWave: 7\nhighscorePlayerName: Zoé";
        let level = read_level(&format!("{FILE}{extra}")).0.unwrap();
        assert_eq!(level.description().collect::<Vec<_>>(), ["Zoé reached 7"]);
    }

    #[test]
    fn each_mistake_is_one_problem_at_its_line() {
        for (from, to, expected) in [
            ("- w,-1,65,10,0,0\n", "", "f.yml:3: there is no route"),
            ("- w,2,65,10", "- w,3,65,10", "f.yml:8: this tile is out of line"),
            ("- w,2,65,10", "- w,2,66,10", "f.yml:8: this tile is ignored"),
            ("- w,2,65,10", "- w,2000,65,10", "f.yml:5: the level is 669 tiles across"),
            ("w,-4.9,65,10.2", "w,2,65,13", "f.yml:3: this start is also an end"),
            ("['w,2,65,13,0,0']", "[]", "f.yml:4: the level has no end"),
            ("['w,2,65,13,0,0']", "here", "f.yml:4: `here` is not a location"),
            ("worldName", &format!("levelName: {}\nworldName", "n".repeat(101)), "f.yml:1: `nnn"),
            ("worldName: w", "worldName: ../w", "f.yml:1: `../w` cannot name a world"),
        ] {
            let problems = read_level(&FILE.replace(from, to)).1;
            assert!(matches!(&problems[..], [only] if only.starts_with(expected)), "{problems:?}");
        }
    }
}
