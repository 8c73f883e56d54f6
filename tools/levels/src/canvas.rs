//! A box of blocks to paint on. y = 0 is the floor, and a level's origin is its grid's north-west block.

use std::ops::RangeInclusive;

use anyhow::Result;
use mortar_data::{BlockPos, BlockState};

/// Blocks of scenery on each side of the grid.
pub const MARGIN: i32 = 24;
/// The floor's y in the finished world.
pub const FLOOR_Y: i32 = 7;
/// The canvas's lowest y.
pub const BOTTOM: i32 = -FLOOR_Y;
const TOP: i32 = 32;

pub const SIDES: [(&str, i32, i32); 4] = [("north", 0, -1), ("east", 1, 0), ("south", 0, 1), ("west", -1, 0)];

pub struct Canvas {
    pub area: Area,
    bottom: i32,
    world: World,
    /// The first block that did not parse; keeping it here spares every brush a `Result`.
    mistake: Option<anyhow::Error>,
}

impl Canvas {
    pub fn around(grid: Area) -> Self {
        Self::new(grid.grown(MARGIN), BOTTOM..=TOP)
    }

    /// A canvas whose coordinates are those of the finished template.
    pub fn sized([width, height, length]: [i32; 3]) -> Self {
        Self::new(Area::new(0..=width - 1, 0..=length - 1), 0..=height - 1)
    }

    pub fn new(area: Area, ys: RangeInclusive<i32>) -> Self {
        let (bottom, top) = ys.into_inner();
        let size = [area.east - area.west + 1, top - bottom + 1, area.south - area.north + 1].map(|side| side as u16);
        let blocks = vec![BlockState::AIR; size.iter().copied().map(usize::from).product()];
        Self { area, bottom, world: World { size, blocks }, mistake: None }
    }

    /// Places a block such as `oak_log[axis=x]`. What falls outside the canvas is dropped.
    pub fn set(&mut self, x: i32, y: i32, z: i32, block: &str) {
        match BlockState::parse(block) {
            Ok(state) => self.world.set(self.in_world(x, y, z), state),
            Err(error) => self.mistake = self.mistake.take().or(Some(error.into())),
        }
    }

    /// Places a block only where there is air.
    pub fn add(&mut self, x: i32, y: i32, z: i32, block: &str) {
        if self.get(x, y, z).is_air() {
            self.set(x, y, z, block);
        }
    }

    pub fn column(&mut self, x: i32, ys: RangeInclusive<i32>, z: i32, block: &str) {
        ys.for_each(|y| self.set(x, y, z, block));
    }

    /// Places `blocks` one on another, from `y` up.
    pub fn stack(&mut self, x: i32, y: i32, z: i32, blocks: &[&str]) {
        (y..).zip(blocks).for_each(|(y, block)| self.set(x, y, z, block));
    }

    pub fn fill(&mut self, area: Area, ys: RangeInclusive<i32>, block: &str) {
        area.cells().for_each(|(x, z)| self.column(x, ys.clone(), z, block));
    }

    pub fn get(&self, x: i32, y: i32, z: i32) -> BlockState {
        self.world.get(self.in_world(x, y, z))
    }

    /// The y and the name of a column's highest block.
    pub fn surface(&self, x: i32, z: i32) -> (i32, &'static str) {
        let y = self.ys().rfind(|&y| !self.get(x, y, z).is_air()).unwrap_or(self.bottom);
        (y, self.get(x, y, z).name())
    }

    pub fn finish(mut self) -> Result<World> {
        if let Some(mistake) = self.mistake {
            return Err(mistake);
        }
        for (x, z) in self.area.cells() {
            for y in self.ys() {
                self.join_to_neighbours(x, y, z)?;
            }
        }
        Ok(self.world)
    }

    /// A fence's arms are part of its state, and nothing works them out when a template loads.
    fn join_to_neighbours(&mut self, x: i32, y: i32, z: i32) -> Result<()> {
        let joins = |state: BlockState| ["_fence", "_pane", "_bars"].iter().any(|kind| state.name().ends_with(kind));
        let mut state = self.get(x, y, z);
        if joins(state) {
            for (side, dx, dz) in SIDES {
                let neighbour = self.get(x + dx, y, z + dz);
                if joins(neighbour) || (neighbour.is_full_cube() && !neighbour.name().ends_with("_leaves")) {
                    state = state.with_property(side, "true")?;
                }
            }
            self.world.set(self.in_world(x, y, z), state);
        }
        Ok(())
    }

    fn ys(&self) -> RangeInclusive<i32> {
        self.bottom..=self.bottom + i32::from(self.world.size[1]) - 1
    }

    fn in_world(&self, x: i32, y: i32, z: i32) -> BlockPos {
        BlockPos::new(x - self.area.west, y - self.bottom, z - self.area.north)
    }
}

/// A finished template, whose minimum corner is at 0, 0, 0.
pub struct World {
    pub size: [u16; 3],
    blocks: Vec<BlockState>,
}

impl World {
    pub fn schematic(&self) -> Result<Vec<u8>> {
        Ok(mortar_formats::write_schematic(self.size, |position| self.get(position))?)
    }

    /// Outside the template is air.
    pub fn get(&self, position: BlockPos) -> BlockState {
        self.index(position).map_or(BlockState::AIR, |index| self.blocks[index])
    }

    fn set(&mut self, position: BlockPos, state: BlockState) {
        if let Some(index) = self.index(position) {
            self.blocks[index] = state;
        }
    }

    fn index(&self, BlockPos { x, y, z }: BlockPos) -> Option<usize> {
        let [width, height, length] = self.size.map(i32::from);
        let is_inside = (0..width).contains(&x) && (0..height).contains(&y) && (0..length).contains(&z);
        is_inside.then(|| ((y * length + z) * width + x) as usize)
    }
}

/// A rectangle seen from above, edges included.
#[derive(Clone, Copy)]
pub struct Area {
    pub west: i32,
    pub east: i32,
    pub north: i32,
    pub south: i32,
}

impl Area {
    pub const fn new(xs: RangeInclusive<i32>, zs: RangeInclusive<i32>) -> Self {
        Self { west: *xs.start(), east: *xs.end(), north: *zs.start(), south: *zs.end() }
    }

    pub const fn around(x: i32, z: i32, reach: i32) -> Self {
        Self::new(x..=x, z..=z).grown(reach)
    }

    pub const fn grown(self, by: i32) -> Self {
        Self { west: self.west - by, east: self.east + by, north: self.north - by, south: self.south + by }
    }

    /// Each x and z, row by row.
    pub fn cells(self) -> impl Iterator<Item = (i32, i32)> {
        (self.north..=self.south).flat_map(move |z| (self.west..=self.east).map(move |x| (x, z)))
    }

    pub fn outline(self) -> impl Iterator<Item = (i32, i32)> {
        self.cells().filter(move |&(x, z)| !self.grown(-1).contains(x, z))
    }

    pub fn corners(self) -> [(i32, i32); 4] {
        [(self.west, self.north), (self.east, self.north), (self.west, self.south), (self.east, self.south)]
    }

    pub fn contains(self, x: i32, z: i32) -> bool {
        (self.west..=self.east).contains(&x) && (self.north..=self.south).contains(&z)
    }

    /// How far a point lies outside; 0 within.
    pub fn distance(self, x: i32, z: i32) -> f32 {
        let (dx, dz) = (x - x.clamp(self.west, self.east), z - z.clamp(self.north, self.south));
        ((dx * dx + dz * dz) as f32).sqrt()
    }
}

/// The cells within `radius` of a point.
pub fn disc(x: i32, z: i32, radius: f32) -> impl Iterator<Item = (i32, i32)> {
    let middle = Area::around(x, z, 0);
    middle.grown(radius as i32).cells().filter(move |&(x, z)| middle.distance(x, z) <= radius)
}
