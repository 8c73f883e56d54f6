//! Cells by distance, for distances that never go back and grow by at most a `u16`.
//!
//! A list for each distance makes pushing and popping free of comparisons. Two levels of them keep the lists few, and a
//! bit for each skips the empty ones, so that no choice of costs makes it slow.

/// Distances come in pages of this many bits.
const PAGE_BITS: u32 = 9;
/// There are as many lists as a page has distances, which is more than a step can skip pages.
const LISTS: usize = 1 << PAGE_BITS;

pub(super) struct Queue {
    page: u32,
    /// These are the cells of this page, by distance.
    near: Lists<u32>,
    /// Distances and cells of later pages, in a ring by page.
    far: Lists<(u32, u32)>,
}

impl Queue {
    pub fn new() -> Self {
        Self { page: 0, near: Lists::new(), far: Lists::new() }
    }

    /// Adds a cell at a distance that is no less than the last one popped.
    #[inline]
    pub fn push(&mut self, distance: u32, cell: u32) {
        match distance >> PAGE_BITS {
            page if page == self.page => self.near.push(distance as usize % LISTS, cell),
            page => self.far.push(page as usize % LISTS, (distance, cell)),
        }
    }

    /// Replaces `cells` with all those of the least distance, which it returns.
    pub fn pop_nearest(&mut self, cells: &mut Vec<u32>) -> Option<u32> {
        let list = self.near.first_from(0).or_else(|| self.turn_page())?;
        let done = std::mem::replace(cells, self.near.take(list));
        self.near.recycle(done);
        Some(self.page << PAGE_BITS | list as u32)
    }

    fn turn_page(&mut self) -> Option<usize> {
        let list = self.far.first_from(self.page as usize % LISTS).or_else(|| self.far.first_from(0))?;
        let page = self.far.take(list);
        for &(distance, cell) in &page {
            self.page = distance >> PAGE_BITS;
            self.near.push(distance as usize % LISTS, cell);
        }
        self.far.recycle(page);
        self.near.first_from(0)
    }
}

struct Lists<T> {
    lists: [Vec<T>; LISTS],
    filled: [u64; LISTS / 64],
    /// Emptied lists are kept, since they have grown already and are still in the cache.
    spare: Vec<Vec<T>>,
}

impl<T> Lists<T> {
    fn new() -> Self {
        Self { lists: [const { Vec::new() }; LISTS], filled: [0; LISTS / 64], spare: Vec::new() }
    }

    #[inline]
    fn push(&mut self, list: usize, item: T) {
        if self.lists[list].len() == self.lists[list].capacity() {
            self.make_room(list);
        }
        self.lists[list].push(item);
    }

    #[cold]
    fn make_room(&mut self, list: usize) {
        if self.lists[list].is_empty() {
            self.lists[list] = self.spare.pop().unwrap_or_else(|| Vec::with_capacity(64));
            self.filled[list / 64] |= 1 << (list % 64);
        }
    }

    /// Leaves a list without capacity, so that the next push marks it as filled.
    fn take(&mut self, list: usize) -> Vec<T> {
        self.filled[list / 64] &= !(1 << (list % 64));
        std::mem::take(&mut self.lists[list])
    }

    fn recycle(&mut self, mut list: Vec<T>) {
        list.clear();
        self.spare.push(list);
    }

    fn first_from(&self, list: usize) -> Option<usize> {
        (list / 64..LISTS / 64).find_map(|word| {
            let bits = self.filled[word] & if word == list / 64 { u64::MAX << (list % 64) } else { u64::MAX };
            (bits != 0).then(|| word * 64 + bits.trailing_zeros() as usize)
        })
    }
}
