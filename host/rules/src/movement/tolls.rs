//! What a plugin's upkeep pays for the moves of its bodies. One that is not paid for stands still.

use mortar_data::{ChunkPos, DVec3, WorldId};
use mortar_world::{Body, FRACTION_BITS, Index, OwnerId, Traits, Universe, fixed, is_remote, nearest_chunk};
use rustc_hash::FxHashMap;

const FUEL_PER_MOVE: u64 = 40;
/// A move that is made alone costs this much more.
const FUEL_PER_LONE_MOVE: u64 = 160;
/// This is more than the largest body costs at the greatest speed.
const MOST_FUEL: f64 = 1e9;
const FUEL_PER_BLOCK: f64 = 25.0;
const FUEL_PER_JOSTLE: u64 = 50;
/// A plugin pays this for each chunk that it has bodies in, since the chunk has to be in memory.
const FUEL_PER_CHUNK: u64 = 4_000;

/// One owner's bodies in one chunk.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Account {
    /// This is 0 for no plugin, so that accounts compare without a branch.
    owner: u32,
    world: WorldId,
    chunk: ChunkPos,
}

/// The moves of one batch of slots, priced on any thread.
pub(super) struct Bill {
    moves: Vec<Index>,
    /// An account may be listed twice.
    charges: Vec<(Account, u64)>,
    /// Recent accounts with what they owe so far, by the low bits of their chunks.
    open: [(Account, u64); 256],
}

/// The accounts that have been paid for in this tick, and whether their chunks are at rest.
#[derive(Default)]
pub(super) struct Tolls(FxHashMap<Account, bool>);

impl Bill {
    pub fn with_capacity(moves: usize) -> Self {
        let unused = (Account { owner: 0, world: WorldId(0), chunk: ChunkPos::new(0, 0) }, 0);
        Self { moves: Vec::with_capacity(moves), charges: Vec::new(), open: [unused; _] }
    }

    #[inline(always)]
    pub fn add(&mut self, index: Index, body: &Body) {
        let account = Account::of(body);
        let open = &mut self.open[((account.chunk.z & 15) << 4 | account.chunk.x & 15) as usize];
        if open.0 != account {
            self.charges.push(std::mem::replace(open, (account, 0)));
        }
        open.1 += fuel_to_move(body);
        self.moves.push(index);
    }
}

impl Tolls {
    /// Pays for as much of a bill as the owners can afford, and returns the bodies that move.
    pub fn pay_bill(&mut self, universe: &mut Universe, Bill { mut moves, mut charges, open }: Bill) -> Vec<Index> {
        charges.extend(open);
        charges.retain(|&(_, fuel)| fuel > 0);
        let total: u64 = charges.iter().map(|(_, fuel)| fuel + FUEL_PER_CHUNK).sum();
        if !charges.iter().all(|(account, _)| universe.upkeep.can_afford(account.owner(), total)) {
            moves.retain(|&index| self.pay_for(universe, index, 0));
            return moves;
        }
        let mut is_any_at_rest = false;
        for (account, fuel) in charges {
            universe.upkeep.charge(account.owner(), fuel);
            is_any_at_rest |= self.is_at_rest(universe, account);
        }
        if is_any_at_rest {
            moves.retain(|&index| !self.is_at_rest(universe, Account::of(&universe.entities.body(index))));
        }
        moves
    }

    /// Pays for a move that is made apart from the batches, and says whether the body moves.
    pub fn pay_for_lone_move(&mut self, universe: &mut Universe, index: Index) -> bool {
        self.pay_for(universe, index, FUEL_PER_LONE_MOVE)
    }

    fn pay_for(&mut self, universe: &mut Universe, index: Index, extra_fuel: u64) -> bool {
        let body = universe.entities.body(index);
        universe.upkeep.try_spend(&body, fuel_to_move(&body) + extra_fuel)
            && !self.is_at_rest(universe, Account::of(&body))
    }

    /// Pays for a chunk the first time, which also brings it into memory.
    fn is_at_rest(&mut self, universe: &mut Universe, account: Account) -> bool {
        *self.0.entry(account).or_insert_with(|| {
            let Account { world, chunk, .. } = account;
            universe.upkeep.charge(account.owner(), FUEL_PER_CHUNK);
            is_remote(universe, world, chunk)
                || universe.worlds.blocks(world).is_ok_and(|blocks| blocks.is_closed(chunk))
        })
    }
}

impl Account {
    #[inline(always)]
    fn of(body: &Body) -> Self {
        let owner = body.owner.map_or(0, |owner| u32::from(owner.0) + 1);
        Self { owner, world: body.world, chunk: nearest_chunk(body.position) }
    }

    fn owner(self) -> Option<OwnerId> {
        self.owner.checked_sub(1).map(|owner| OwnerId(owner as u16))
    }
}

/// The cost of a move, which follows the number of blocks that it may touch.
#[inline(always)]
fn fuel_to_move(body: &Body) -> u64 {
    let (half_width, height) = body.size();
    let span = DVec3::new(2.0 * half_width, height + 0.5, 2.0 * half_width) + body.velocity.abs() + 1.0;
    let jostling = if body.traits.contains(Traits::JOSTLES) { FUEL_PER_JOSTLE } else { 0 };
    FUEL_PER_MOVE + jostling + (fixed((span.element_product() * FUEL_PER_BLOCK).min(MOST_FUEL)) >> FRACTION_BITS) as u64
}
