//! A level's grid, from which both its floor and its level file are made, so that they agree.

use anyhow::{Context, Result};

use crate::canvas::{Area, Canvas, FLOOR_Y, MARGIN, World};

/// Column along x and row along z, from 0.
pub type Tile = (i32, i32);

const TILE_BLOCKS: i32 = 3;

pub struct Level {
    pub id: &'static str,
    pub title: &'static str,
    pub blurb: &'static str,
    pub environment: &'static str,
    pub columns: i32,
    pub rows: i32,
    pub starts: &'static [Tile],
    pub ends: &'static [Tile],
    /// Cells of the grid that hold scenery instead of a tile.
    pub holes: &'static [Tile],
    /// The two blocks of the floor's checker at a tile.
    pub floor: fn(Tile) -> [&'static str; 2],
    pub paint_scenery: fn(&mut Canvas, &Level),
}

impl Level {
    pub fn build(&self) -> Result<World> {
        let mut canvas = Canvas::around(self.grid());
        (self.paint_scenery)(&mut canvas, self);
        self.paint_tiles(&mut canvas);
        canvas.finish().with_context(|| format!("cannot build the world of {}", self.id))
    }

    pub fn file_text(&self) -> Result<String> {
        let Self { id, title, blurb, environment, columns, rows, .. } = self;
        let title = serde_yaml::to_string(title)?;
        let description = serde_yaml::to_string(&[blurb, "&7Record: wave &e$highscoreWave &7by &e$highscorePlayer"])?;
        let (starts, ends, tiles) = (self.list(self.starts)?, self.list(self.ends)?, self.list(&self.tiles())?);
        Ok(format!(
            "\
isEnabled: true
levelName: {title}levelDescription:
{description}# A template in plugins/EternalTD/worlds/ or worlds/. Each game plays in its own copy.
worldName: etd_{id}
# NORMAL, NETHER or THE_END.
environment: {environment}
# A file in plugins/EternalTD/waves/.
wavesConfigFile: {id}_waves.yml
# The server rewrites these two when the record falls.
highscoreWave: 0
highscorePlayerName: no one
# A location is world,x,y,z,yaw,pitch: the block above the centre of a 3 x 3 tile.
startLocation:
{starts}endLocation:
{ends}# Every tile, starts and ends included: {columns} columns along x by {rows} rows along z.
levelLocations:
{tiles}"
        ))
    }

    pub fn file_path(&self) -> String {
        format!("levels/{}.yml", self.id)
    }

    pub fn world_path(&self) -> String {
        format!("worlds/etd_{}.schem", self.id)
    }

    /// The blocks that the grid covers.
    pub fn grid(&self) -> Area {
        Area::new(0..=self.columns * TILE_BLOCKS - 1, 0..=self.rows * TILE_BLOCKS - 1)
    }

    fn tiles(&self) -> Vec<Tile> {
        Area::new(0..=self.columns - 1, 0..=self.rows - 1).cells().filter(|tile| !self.holes.contains(tile)).collect()
    }

    fn paint_tiles(&self, canvas: &mut Canvas) {
        for tile @ (column, row) in self.tiles() {
            let checker = (self.floor)(tile)[usize::from((column + row) % 2 == 1)];
            // Wool, because the tutorial marks tiles with green and red concrete.
            let (rim, middle) = match (self.starts.contains(&tile), self.ends.contains(&tile)) {
                (true, _) => ("lime_wool", "emerald_block"),
                (_, true) => ("red_wool", "redstone_block"),
                _ => (checker, checker),
            };
            let (x, z) = centre(tile);
            canvas.fill(Area::around(x, z, 1), 0..=0, rim);
            canvas.set(x, 0, z, middle);
        }
    }

    fn list(&self, tiles: &[Tile]) -> Result<String> {
        let location = |(x, z)| format!("etd_{},{},{},{},0,0", self.id, x + MARGIN, FLOOR_Y + 1, z + MARGIN);
        Ok(serde_yaml::to_string(&tiles.iter().copied().map(centre).map(location).collect::<Vec<_>>())?)
    }
}

/// The x and z of a tile's middle block on the canvas.
pub fn centre((column, row): Tile) -> (i32, i32) {
    (column * TILE_BLOCKS + 1, row * TILE_BLOCKS + 1)
}
