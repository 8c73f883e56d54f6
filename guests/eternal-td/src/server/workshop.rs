//! What level makers have in hand: a selected floor, the level they are editing, and preview markers.

use mortar_sdk::entities::{Slot, Traits};
use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use super::venue::feet;
use crate::files::locations::{Floor, Location};
use crate::rules::TICKS_PER_SECOND;
use crate::rules::grid::{MAX_SIDE_TILES, TILE_BLOCKS, Tile};
use crate::text::command;

pub const MARKER_SECONDS: u64 = 30;

pub struct Workshop {
    benches: DurableMap<String, Bench>,
}

/// One player's work in progress.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Bench {
    pub selects_by_click: bool,
    pub selection: Option<Selection>,
    /// The file that `etd register start` and `etd register end` change.
    pub level_path: Option<String>,
    first_click: Option<(WorldId, BlockPos)>,
    markers: Vec<EntityId>,
    markers_until_tick: u64,
}

/// A rectangle of blocks, at the height of the floor or of someone standing on it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Selection {
    pub world: WorldId,
    lowest: BlockPos,
    columns: i32,
    rows: i32,
}

impl Workshop {
    pub fn open() -> Result<Self> {
        Ok(Self { benches: DurableMap::open_whole("benches")? })
    }

    pub fn bench(&self, name: &str) -> Bench {
        self.benches.get(name).cloned().unwrap_or_default()
    }

    pub fn change<T>(&mut self, name: &str, change: impl FnOnce(&mut Bench) -> T) -> T {
        let mut bench = self.bench(name);
        let result = change(&mut bench);
        self.benches.insert(name.into(), bench);
        result
    }

    pub fn forget(&mut self, name: &str) -> Result {
        self.benches.remove(name).map_or(Ok(()), |mut bench| bench.clear_markers())
    }

    pub fn forget_the_absent(&mut self) -> Result {
        let absent: Vec<String> = self.benches.keys().filter(|name| players::find(name).is_none()).cloned().collect();
        absent.iter().try_for_each(|name| self.forget(name))
    }

    pub fn tick(&mut self, now: u64) -> Result {
        let expired =
            self.benches.iter().find(|(_, bench)| !bench.markers.is_empty() && now >= bench.markers_until_tick);
        match expired.map(|(name, _)| name.clone()) {
            Some(name) => self.change(&name, Bench::clear_markers),
            None => Ok(()),
        }
    }

    /// Takes a click on a block as a corner, if its player is selecting.
    pub fn clicked(&mut self, click: &Interaction) -> Result<Verdict> {
        let (Clicked::Block(block), Ok(player)) = (click.target, players::info(click.player)) else {
            return Ok(Verdict::Allow);
        };
        if !self.benches.get(&player.name).is_some_and(|bench| bench.selects_by_click) {
            return Ok(Verdict::Allow);
        }
        let answer = self.change(&player.name, |bench| bench.add_corner(click.in_world, block));
        display::tell(click.player, &answer.unwrap_or_else(|failure| format!("&c{failure}")))?;
        Ok(Verdict::Deny)
    }
}

impl Bench {
    pub fn toggle_clicking(&mut self) -> bool {
        self.selects_by_click = !self.selects_by_click;
        self.first_click = None;
        self.selects_by_click
    }

    /// Returns what to tell the player.
    pub fn select(&mut self, world: WorldId, a: BlockPos, b: BlockPos) -> Result<String> {
        let side = |from: i32, to: i32| (i64::from(from.abs_diff(to)) + 1, from.min(to));
        let ((width, x), (depth, z)) = (side(a.x, b.x), side(a.z, b.z));
        let tile = i64::from(TILE_BLOCKS);
        let (columns, rows) = (width / tile, depth / tile);
        if columns.min(rows) < 1 || columns.max(rows) > MAX_SIDE_TILES.into() {
            let most = MAX_SIDE_TILES * TILE_BLOCKS;
            fail!("That is {width} by {depth} blocks. Each side must have from {TILE_BLOCKS} to {most}.");
        }
        let lowest = BlockPos::new(x, a.y.min(b.y), z);
        self.selection = Some(Selection { world, lowest, columns: columns as i32, rows: rows as i32 });
        let spare = match width % tile + depth % tile {
            0 => "",
            _ => " Tiles are 3 by 3, so the spare blocks to the east and south are left out.",
        };
        Ok(format!(
            "Selected {columns} by {rows} tiles.{spare} Preview them with {}",
            command("etd register LEVEL test")
        ))
    }

    /// Floats a barrier over each tile for a while. Real barrier blocks would change the floor being mapped.
    pub fn mark(&mut self, world: WorldId, floor: &Floor) -> Result {
        self.clear_markers()?;
        let positions = floor.tiles.iter().map(|&tile| feet(floor.origin.centre_of(tile))).collect();
        self.markers = columns::spawn(world, "armor_stand", &positions)?;
        self.markers_until_tick = worlds::current_tick() + MARKER_SECONDS * TICKS_PER_SECOND;
        for &marker in &self.markers {
            entities::set_traits(marker, Traits::INVISIBLE | Traits::INVULNERABLE)?;
            entities::set_equipment(marker, Slot::Head, Some(&ItemStack::of("barrier")))?;
        }
        Ok(())
    }

    pub fn clear_markers(&mut self) -> Result {
        Ok(columns::remove(&std::mem::take(&mut self.markers))?)
    }

    fn add_corner(&mut self, world: WorldId, block: BlockPos) -> Result<String> {
        match self.first_click.take().filter(|&(first_world, _)| first_world == world) {
            Some((_, first)) => self.select(world, first, block),
            None => {
                self.first_click = Some((world, block));
                Ok(format!("First corner: {} {} {}. Now right-click the opposite one.", block.x, block.y, block.z))
            }
        }
    }
}

impl Selection {
    /// The tiles whose centre is a solid block with room to stand on it.
    pub fn survey(self) -> Result<Floor> {
        // A click names the floor itself, and coordinates read while standing name the block above it.
        let standing = self.tiles_at(self.lowest.y)?;
        let on_top = self.tiles_at(self.lowest.y.saturating_add(1))?;
        let centres = if on_top.len() > standing.len() { on_top } else { standing };
        let (Some(x), Some(first)) = (centres.iter().map(|centre| centre.x).min(), centres.first()) else {
            fail!(
                "The selection has no floor at y = {}. A tile needs a solid centre with room above it.",
                self.lowest.y
            )
        };
        let origin = Location { x, ..*first };
        Ok(Floor { origin, tiles: centres.iter().map(|&centre| origin.tile_of(centre)).collect() })
    }

    /// Row by row.
    fn tiles_at(self, y: i32) -> Result<Vec<Location>> {
        let block_at = |at: Location, y| blocks::info(blocks::get_block(self.world, BlockPos::new(at.x, y, at.z))?);
        let first = Location { x: self.lowest.x + 1, y, z: self.lowest.z + 1 };
        let mut centres = Vec::new();
        for tile in (0..self.rows).flat_map(|row| (0..self.columns).map(move |column| Tile::new(column, row))) {
            let centre = first.centre_of(tile);
            let (ground, room) = (block_at(centre, y.saturating_sub(1))?, block_at(centre, y)?);
            if ground.solid && !room.solid && !room.fluid {
                centres.push(centre);
            }
        }
        Ok(centres)
    }
}
