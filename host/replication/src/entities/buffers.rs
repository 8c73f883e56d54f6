//! The updates of one batch of entities, by the cell that each is in.

use std::ops::Range;

use mortar_protocol::{Bytes, Compression, Frames};
use rustc_hash::FxHashMap;

use super::Cell;
use crate::session::View;

/// The buffers that a send is filling. They are kept for the next send only for their memory.
pub struct CellBuffers {
    compression: Compression,
    numbers: FxHashMap<Cell, u32>,
    /// The latest cells with their numbers, by the low bits of their chunks.
    recent: [Option<(Cell, u32)>; 256],
    /// These are by number. Those beyond the count of `numbers` are spare.
    buffers: Vec<Frames>,
}

/// Where one entity's update is: a cell's number, and the bytes within that cell's.
#[derive(Clone, Copy)]
pub struct Part {
    pub cell: u32,
    pub start: u32,
    pub end: u32,
}

/// A send's buffers, joined in the order of their cells. A client gets neighbouring ones as a single piece.
pub struct SharedUpdates {
    bytes: Bytes,
    cells: Vec<(Cell, Range<usize>)>,
    /// These are by number.
    starts: Vec<usize>,
}

impl CellBuffers {
    pub fn new(compression: Compression) -> Self {
        Self { compression, numbers: FxHashMap::default(), recent: [None; _], buffers: Vec::new() }
    }

    /// Returns the number that a cell has in this send.
    #[inline(always)]
    pub fn number_of(&mut self, cell @ (_, pos): Cell) -> u32 {
        let place = ((pos.z & 15) << 4 | pos.x & 15) as usize;
        match self.recent[place] {
            Some((known, number)) if known == cell => number,
            _ => self.look_up(cell, place),
        }
    }

    #[inline(always)]
    pub fn get(&mut self, number: u32) -> &mut Frames {
        &mut self.buffers[number as usize]
    }

    /// Takes all that was added.
    pub fn join(&mut self) -> SharedUpdates {
        let mut numbered: Vec<(Cell, u32)> = self.numbers.drain().collect();
        numbered.sort_unstable();
        self.buffers.truncate(numbered.len());
        self.recent.fill(None);
        let mut bytes = Vec::with_capacity(self.buffers.iter().map(Frames::len).sum());
        let (mut cells, mut starts) = (Vec::new(), vec![0; numbered.len()]);
        for (cell, number) in numbered {
            let (frames, start) = (&mut self.buffers[number as usize], bytes.len());
            bytes.extend_from_slice(frames.as_bytes());
            cells.extend((!frames.is_empty()).then_some((cell, start..bytes.len())));
            starts[number as usize] = start;
            frames.clear();
        }
        SharedUpdates { bytes: bytes.into(), cells, starts }
    }

    #[cold]
    fn look_up(&mut self, cell: Cell, place: usize) -> u32 {
        let next = self.numbers.len() as u32;
        let number = *self.numbers.entry(cell).or_insert(next);
        if number as usize == self.buffers.len() {
            self.buffers.push(Frames::new(self.compression));
        }
        self.recent[place] = Some((cell, number));
        number
    }
}

impl SharedUpdates {
    /// Lists the updates of the cells in a view.
    pub fn in_view(&self, view: View) -> impl Iterator<Item = Bytes> {
        let stretches = self.cells.chunk_by(move |a, b| view.contains(a.0) == view.contains(b.0));
        stretches.filter_map(move |cells| {
            let ((cell, first), (_, last)) = cells.first().zip(cells.last())?;
            view.contains(*cell).then(|| self.bytes.slice(first.start..last.end))
        })
    }

    /// Returns one entity's update.
    pub fn part(&self, Part { cell, start, end }: Part) -> &[u8] {
        &self.bytes[self.starts[cell as usize]..][start as usize..end as usize]
    }
}
