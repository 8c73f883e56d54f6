use std::sync::{
    Arc, Mutex,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use mortar_data::{
    Biome, Biomes, BlockBox, BlockEntity, BlockPos, BlockState, CHUNK_CELLS, Chunk, ChunkPos, Item, ItemStack, Sign,
    WorldId,
};

use super::{Blocks, ChunkStorage, Inherits, Prefetch, StoredChunk, Terrain};

const ORIGIN: ChunkPos = ChunkPos::new(0, 0);
const CHEST: BlockPos = BlockPos::new(1, 0, 0);
const SIGN: BlockPos = BlockPos::new(2, 0, 0);
const OTHER_SIGN: BlockPos = BlockPos::new(3, 0, 0);

/// A desert with a chest and two signs in each chunk, on a disk that can fail. It lists what a recording would hold.
#[derive(Default)]
struct Map {
    is_failing: AtomicBool,
    recorded: Mutex<Vec<&'static str>>,
}

impl Terrain for Map {
    fn chunk(&self, pos: ChunkPos) -> Result<Option<Arc<Chunk>>, String> {
        self.recorded.lock().unwrap().push("read");
        self.read_ahead(pos)
    }

    fn read_ahead(&self, _: ChunkPos) -> Result<Option<Arc<Chunk>>, String> {
        let mut chunk =
            Chunk { biomes: Some(Biomes::from_cells(&[Biome::DESERT; CHUNK_CELLS]).into()), ..Chunk::default() };
        for (pos, name, entity) in
            [(CHEST, "chest", apples(5)), (SIGN, "oak_sign", waxed()), (OTHER_SIGN, "oak_sign", waxed())]
        {
            chunk.set(pos, block(name));
            chunk.block_entities.set(pos, Some(entity.into()));
        }
        if self.is_failing.load(Relaxed) { Err("the disk failed".into()) } else { Ok(Some(chunk.into())) }
    }

    fn note_used(&self, _: ChunkPos, _: Option<&Arc<Chunk>>) {
        self.recorded.lock().unwrap().push("read ahead");
    }

    fn chunk_positions(&self) -> Vec<ChunkPos> {
        Vec::new()
    }

    fn fingerprint(&self) -> u64 {
        0
    }

    fn spawn(&self) -> BlockPos {
        BlockPos::default()
    }
}

impl ChunkStorage for StoredChunk {
    fn chunk(&self, _: WorldId, _: ChunkPos) -> Result<StoredChunk, String> {
        Ok(self.clone())
    }
}

fn block(name: &str) -> BlockState {
    BlockState::parse(name).unwrap()
}

fn apples(count: u8) -> BlockEntity {
    BlockEntity::default().with_slots(vec![Some(ItemStack::new(Item::APPLE, count))])
}

fn waxed() -> BlockEntity {
    BlockEntity { sign: Some(Sign { is_waxed: true, ..Sign::default() }.into()), ..BlockEntity::default() }
}

fn on_a_map() -> (Arc<Map>, Blocks) {
    let map = Arc::new(Map::default());
    (map.clone(), Blocks::new(WorldId(1), map, None))
}

fn between(from: BlockPos, to: BlockPos) -> BlockBox {
    BlockBox::between(from, to).unwrap()
}

fn read_ahead(blocks: &Blocks) {
    let Prefetch::Needed(read) = blocks.prefetch(ORIGIN) else { panic!("no read is needed") };
    assert!(matches!(blocks.prefetch(ORIGIN), Prefetch::Running));
    read.run();
}

#[test]
fn a_block_keeps_what_it_holds_only_while_it_stays_that_kind_of_block() {
    let (_, mut blocks) = on_a_map();
    blocks.write(between(CHEST, SIGN), |pos| block(if pos == CHEST { "barrel" } else { "birch_hanging_sign" }));
    assert_eq!([CHEST, SIGN].map(|pos| blocks.block_entity(pos)), [Some(&apples(5)), Some(&waxed())]);
    blocks.write(between(CHEST, SIGN), |pos| block(if pos == CHEST { "hopper" } else { "chest" }));
    assert_eq!([CHEST, SIGN, OTHER_SIGN].map(|pos| blocks.block_entity(pos)), [None, None, Some(&waxed())]);
}

#[test]
fn an_undo_brings_back_block_entities_and_leaves_nothing_to_save() {
    let (_, mut blocks) = on_a_map();
    let before = Chunk::clone(blocks.chunk(ORIGIN));
    let undos = [
        blocks.write_block_entity(CHEST, apples(9)),
        blocks.write(between(CHEST, CHEST), |_| BlockState::STONE),
        blocks.write(between(CHEST, OTHER_SIGN), |_| BlockState::AIR),
    ];
    assert!(blocks.chunk(ORIGIN).block_entities.is_empty());
    undos.into_iter().rev().for_each(|undo| blocks.undo(undo));
    assert!(**blocks.chunk(ORIGIN) == before && blocks.difference == 0 && blocks.take_unsaved(1).is_empty());
}

#[test]
fn the_hash_follows_what_blocks_hold_and_not_how_it_got_there() {
    let ((_, mut emptied), (_, mut replaced)) = (on_a_map(), on_a_map());
    emptied.write_block_entity(CHEST, apples(9));
    let with_nine = emptied.difference;
    emptied.write_block_entity(CHEST, BlockEntity::default());
    ["air", "chest"].into_iter().for_each(|name| _ = replaced.write(between(CHEST, CHEST), |_| block(name)));
    assert!(emptied.difference == replaced.difference && ![0, with_nine].contains(&emptied.difference));
    replaced.write_block_entity(CHEST, apples(5));
    assert_eq!(replaced.difference, 0);
}

#[test]
fn a_chunk_that_was_read_ahead_is_recorded_when_the_game_uses_it() {
    let (map, blocks) = on_a_map();
    read_ahead(&blocks);
    assert!(matches!(blocks.prefetch(ORIGIN), Prefetch::Ready) && map.recorded.lock().unwrap().is_empty());
    assert_eq!(blocks.get(CHEST), block("chest"));
    assert_eq!(*map.recorded.lock().unwrap(), ["read ahead"]);
}

#[test]
fn a_failed_read_ahead_closes_nothing_and_is_not_recorded() {
    let (map, mut blocks) = on_a_map();
    map.is_failing.store(true, Relaxed);
    read_ahead(&blocks);
    map.is_failing.store(false, Relaxed);
    blocks.settle();
    assert!(matches!(blocks.prefetch(ORIGIN), Prefetch::Failed) && blocks.closures().chunk_count() == 0);
    assert!(!blocks.is_closed(ORIGIN) && blocks.get(CHEST) == block("chest"));
    assert_eq!(*map.recorded.lock().unwrap(), ["read"]);
}

#[test]
fn a_slow_read_ahead_never_replaces_a_later_write() {
    let (map, mut blocks) = on_a_map();
    let Prefetch::Needed(slow) = blocks.prefetch(ORIGIN) else { panic!("no read is needed") };
    blocks.write(between(CHEST, CHEST), |_| BlockState::STONE);
    blocks.storage = Some(Arc::new(StoredChunk::whole(blocks.take_unsaved(1).remove(0).chunk)));
    blocks.sweep(0, 1);
    slow.run();
    assert_eq!((blocks.resident_chunks(), blocks.get(CHEST)), (0, BlockState::STONE));
    assert_eq!(*map.recorded.lock().unwrap(), ["read"]);
}

#[test]
fn a_chunk_of_format_1_takes_from_its_terrain_what_its_blocks_still_allow() {
    let mut saved = Chunk::default();
    [(CHEST, "chest"), (SIGN, "oak_sign[rotation=4]")]
        .into_iter()
        .for_each(|(pos, name)| _ = saved.set(pos, block(name)));
    saved.block_entities.set(CHEST, Some(apples(1).into()));
    for (inherits, other_sign) in [(Inherits::Details, None), (Inherits::BlocksAndDetails, Some(&waxed()))] {
        let (_, mut blocks) = on_a_map();
        blocks.storage = Some(Arc::new(StoredChunk { chunk: saved.clone().into(), inherits }));
        blocks.written.insert(ORIGIN, 0);
        assert_eq!(
            [CHEST, SIGN, OTHER_SIGN].map(|pos| blocks.block_entity(pos)),
            [Some(&apples(1)), Some(&waxed()), other_sign]
        );
        assert_eq!(blocks.get(OTHER_SIGN).is_air(), other_sign.is_none());
        assert_eq!(blocks.chunk(ORIGIN).biomes.as_ref().map(|biomes| biomes.get(SIGN)), Some(Biome::DESERT));
    }
}

#[test]
fn a_players_own_chest_of_format_1_does_not_get_the_items_of_the_maps() {
    for (name, has_items) in [("chest", true), ("chest[facing=east]", false)] {
        let (mut saved, (_, mut blocks)) = (Chunk::default(), on_a_map());
        saved.set(CHEST, block(name));
        blocks.storage = Some(Arc::new(StoredChunk { chunk: saved.into(), inherits: Inherits::Details }));
        blocks.written.insert(ORIGIN, 0);
        assert_eq!(blocks.block_entity(CHEST).is_some(), has_items, "{name}");
    }
}

/// A save that holds one chunk, which a later save replaces.
struct Save(Mutex<StoredChunk>);

impl ChunkStorage for Save {
    fn chunk(&self, _: WorldId, _: ChunkPos) -> Result<StoredChunk, String> {
        Ok(self.0.lock().unwrap().clone())
    }
}

#[test]
fn a_snapshot_keeps_its_moment_while_the_world_is_changed_and_saved() {
    let (map, save) = (Arc::new(Map::default()), Arc::new(Save(Mutex::new(StoredChunk::whole(Arc::default())))));
    let mut blocks = Blocks::new(WorldId(1), map.clone(), Some(save.clone()));
    let set_and_save = |blocks: &mut Blocks, name| {
        blocks.write(between(CHEST, CHEST), |_| block(name));
        *save.0.lock().unwrap() = StoredChunk::whole(blocks.take_unsaved(1).remove(0).chunk);
    };
    let of_the_terrain = blocks.snapshot();
    set_and_save(&mut blocks, "dirt");
    let from_memory = blocks.snapshot();
    set_and_save(&mut blocks, "sand");
    blocks.sweep(0, 1);
    assert_eq!(blocks.resident_chunks(), 0);
    let from_the_save = blocks.snapshot();
    set_and_save(&mut blocks, "glass");
    blocks.sweep(0, 1);
    let unread = blocks.snapshot();

    map.recorded.lock().unwrap().clear();
    for (snapshot, name) in
        [(&of_the_terrain, "chest"), (&from_memory, "dirt"), (&from_the_save, "sand"), (&unread, "glass")]
    {
        assert_eq!(snapshot.chunk(ORIGIN).unwrap().unwrap().get(CHEST), block(name));
    }
    assert!(map.recorded.lock().unwrap().is_empty(), "a snapshot's reads are not the game's");
    drop(blocks);
    assert!(unread.chunk(ORIGIN).unwrap_err().contains("reset or deleted"));
}
