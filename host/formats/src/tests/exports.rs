//! What is exported imports back equal, and has the tags that the formats' descriptions ask for.

use std::{collections::BTreeMap, fs, path::Path, sync::Arc};

use mortar_data::{
    Biome, Biomes, BlockBox, BlockEntity, BlockEntityKind, BlockPos, BlockState, Chunk, ChunkPos, Difficulty,
    Dimension, DyeColour, ItemStack, KeptTags, MAX_Y, MIN_Y, Random, Sign, SignText, Weather,
};
use mortar_nbt::Value;
use tempfile::TempDir;

use super::{fixtures::*, samples::sample_worlds};
use crate::{
    Level, Template, check_schematic_box,
    compression::{gunzip, unzlib},
    export_schematic, export_world, open_template,
};

type Land = BTreeMap<ChunkPos, Arc<Chunk>>;

const ITEMS: [&str; 6] = [
    "apple",
    "iron_sword[enchantments={sharpness:5},damage=10]",
    "bread[!food]",
    r#"stick[custom_name={text:"Wand 😀",color:"red"},lore=["one",{text:"two",bold:true}]]"#,
    r#"paper[custom_data={mixed:[1,"a"],longs:[L;1L,2L]}]"#,
    r#"shulker_box[container=[{slot:0,item:{id:"minecraft:stone",count:3}}]]"#,
];
const LINES: [&str; 7] = ["", "plain", "R&&D é", "&cred &9&lblue", "a&#ff8800b", "\"quoted\"", r#"{"text":"x"}"#];

fn level() -> Level {
    Level {
        name: "Test".into(),
        spawn: BlockPos::new(-3, 300, 7),
        day_time: 6_000,
        difficulty: Difficulty::Hard,
        weather: Weather::Clear,
        dimension: Dimension::Overworld,
        layers: vec![BlockState::BEDROCK, BlockState::DIRT, BlockState::DIRT],
        milliseconds: 5_000,
    }
}

fn as_world(land: &Land) -> (TempDir, u64) {
    let folder = tempfile::tempdir().unwrap();
    let blocks = export_world(folder.path(), &level(), land.keys().copied(), &mut |pos| Ok(land.get(&pos).cloned()));
    (folder, blocks.unwrap())
}

fn as_schematic(land: &Land, area: BlockBox) -> (Vec<u8>, u64) {
    export_schematic(area, Dimension::Overworld, &mut |pos| Ok(land.get(&pos).cloned())).unwrap()
}

fn land_of(template: &Template) -> Land {
    let chunk = |pos| Some((pos, template.terrain.chunk(pos).unwrap()?));
    template.terrain.chunk_positions().into_iter().filter_map(chunk).collect()
}

fn between([x, y, z]: [i32; 3], [x2, y2, z2]: [i32; 3]) -> BlockBox {
    BlockBox::between(BlockPos::new(x, y, z), BlockPos::new(x2, y2, z2)).unwrap()
}

fn column(pos: ChunkPos) -> BlockBox {
    between([pos.x * 16, MIN_Y, pos.z * 16], [pos.x * 16 + 15, MAX_Y, pos.z * 16 + 15])
}

/// The four chunks around 0 0, which lie in four regions. Their sections have from 1 to 2,000 kinds of block.
fn random_land(seed: u64) -> Land {
    let mut random = Random::new(seed, "land");
    let mut below = |end: usize| (random.next_u64() % end as u64) as usize;
    let mut land = Land::new();
    for pos in [(-1, -1), (-1, 0), (0, -1), (0, 0)].map(|(x, z)| ChunkPos::new(x, z)) {
        let mut chunk = Chunk::default();
        for (kinds, y) in [1, 2, 16, 17, 33, 256, 257, 2_000].into_iter().zip((MIN_Y..).step_by(16)) {
            let states: Vec<_> =
                (0..kinds).map(|_| BlockState::from_id(below(BlockState::COUNT) as u32).unwrap()).collect();
            let section = between([pos.x * 16, y, pos.z * 16], [pos.x * 16 + 15, y + 15, pos.z * 16 + 15]);
            chunk.set_box(section, |_| states[below(kinds)], |_, _, _| {});
        }
        let biomes = Biome::names().count();
        let cells = std::array::from_fn(|cell| Biome::from_id(below(1 + cell / 64 * 3 % biomes) as u32).unwrap());
        chunk.biomes = Some(Arc::new(Biomes::from_cells(&cells)));
        for _ in 0..40 {
            let at = BlockPos::new(below(16) as i32, MIN_Y + below(384) as i32, below(16) as i32);
            let state = block(["chest", "barrel", "hopper", "oak_sign", "birch_hanging_sign"][below(5)]);
            let kind = BlockEntityKind::of(state).unwrap();
            let stacks = (0..kind.slot_count()).map(|_| ItemStack::parse(ITEMS.get(below(12))?, 1).ok());
            let mut entity = BlockEntity::default().with_slots(stacks.collect());
            let mut side = || SignText {
                lines: [(); 4].map(|()| LINES[below(LINES.len())].to_owned()),
                colour: DyeColour::parse(DyeColour::NAMES[below(16)]).unwrap(),
                is_glowing: below(2) == 0,
            };
            entity.sign = kind.is_sign().then(|| Box::new(Sign { front: side(), back: side(), is_waxed: true }));
            chunk.set(at, state);
            chunk.block_entities.set(at, Some(Arc::new(entity)));
        }
        land.insert(pos, Arc::new(chunk));
    }
    land
}

/// Compares a box of `land` with the box of `copy` that starts at `corner`.
#[track_caller]
fn assert_same(land: &Land, area: BlockBox, copy: &Land, corner: BlockPos) {
    let (air, min) = (Chunk::default(), area.min());
    let spot = |land: &Land, pos: BlockPos| {
        let chunk = land.get(&pos.chunk()).map_or(&air, |chunk| &**chunk);
        let entity = chunk.block_entities.get(pos);
        let (items, sign) = entity.map(|entity| (entity.items.clone(), entity.sign.clone())).unwrap_or_default();
        (chunk.get(pos), chunk.biome(pos, Dimension::Overworld), items, sign)
    };
    for pos in area.positions() {
        let there = BlockPos::new(pos.x - min.x + corner.x, pos.y - min.y + corner.y, pos.z - min.z + corner.z);
        assert_eq!(spot(land, pos), spot(copy, there), "at {pos}");
    }
}

fn one_chunk(block_name: &str, entity: BlockEntity) -> Land {
    let (mut chunk, at) = (Chunk::default(), BlockPos::new(1, 2, 3));
    chunk.set(at, block(block_name));
    chunk.block_entities.set(at, Some(Arc::new(entity)));
    [(ChunkPos::default(), Arc::new(chunk))].into()
}

fn tags_of(document: &[u8]) -> Value {
    Value::Compound(mortar_nbt::parse(document).unwrap().to_map().unwrap())
}

/// The tags of the one block entity in a world of one chunk.
fn written_entity(land: &Land) -> Value {
    let region = fs::read(as_world(land).0.path().join("region/r.0.0.mca")).unwrap();
    let chunk = tags_of(&unzlib(&region[8_192 + 5..], 1 << 20).unwrap());
    chunk.get("block_entities").unwrap().as_list().unwrap()[0].clone()
}

fn kept(data_version: i32, snbt: &str) -> BlockEntity {
    let kept = KeptTags { data_version, document: from_snbt(snbt).into_document() };
    BlockEntity { kept: Some(kept), ..BlockEntity::default() }
}

fn snbt(text: &str) -> Value {
    Value::parse(text).unwrap()
}

#[test]
fn random_land_imports_back_equal_from_a_world() {
    for seed in 0..4 {
        let land = random_land(seed);
        let (folder, blocks) = as_world(&land);
        let template = open_template(folder.path()).unwrap();
        assert!(land_of(&template) == land, "seed {seed}");
        assert_eq!(blocks, land.values().map(|chunk| chunk.non_air_count()).sum::<u64>());
        assert_eq!((template.terrain.spawn().x, template.terrain.spawn().z), (-3, 7));
    }
}

#[test]
fn random_land_imports_back_equal_from_a_schematic() {
    for seed in 0..4 {
        let (land, area) = (random_land(seed), between([-12, -60, -8], [9, 200, 14]));
        let (file, blocks) = as_schematic(&land, area);
        let copy = land_of(&open_bytes(&file).unwrap());
        assert_same(&land, area, &copy, BlockPos::default());
        assert_eq!(blocks, copy.values().map(|chunk| chunk.non_air_count()).sum::<u64>());
    }
}

#[test]
fn real_maps_import_back_equal() {
    let Some(worlds) = sample_worlds("real_maps_import_back_equal") else { return };
    let maps = ["anvil/1.16", "anvil/minestom-vanilla", "schem/new_chest_test.schem", "schem/sponge-v3.schem"];
    for name in maps.map(Path::new) {
        let land = land_of(&open_template(&worlds.join(name)).unwrap());
        let copy = land_of(&open_template(as_world(&land).0.path()).unwrap());
        assert!(land.keys().eq(copy.keys()), "{name:?}");
        for (&pos, chunk) in &land {
            assert!(chunk.sections == copy[&pos].sections, "{name:?} {pos:?}");
            if chunk.biomes != copy[&pos].biomes || chunk.block_entities != copy[&pos].block_entities {
                assert_same(&land, column(pos), &copy, column(pos).min());
            }
        }
        let (&fullest, _) = land.iter().max_by_key(|&(&pos, chunk)| chunk.block_entities.iter(pos).count()).unwrap();
        let area = BlockBox::between(column(fullest).min(), BlockPos { y: 200, ..column(fullest).max() }).unwrap();
        assert_same(&land, area, &land_of(&open_bytes(&as_schematic(&land, area).0).unwrap()), BlockPos::default());
    }
}

#[test]
fn a_chunk_of_over_a_mebibyte_gets_a_file_of_its_own() {
    let mut random = Random::new(0, "pages");
    let mut chunk = Chunk::default();
    for at in between([0, 0, 0], [3, 0, 0]).positions() {
        let mut note = || {
            let text: String = (0..1_500).map(|_| format!("{:016x}", random.next_u64())).collect();
            ItemStack::parse(&format!("paper[custom_data={{text:\"{text}\"}}]"), 1).ok()
        };
        chunk.set(at, block("barrel"));
        chunk.block_entities.set(at, Some(BlockEntity::default().with_slots((0..27).map(|_| note()).collect()).into()));
    }
    let land = Land::from([(ChunkPos::new(-1, 2), Arc::new(chunk))]);
    let (folder, _) = as_world(&land);
    assert!(folder.path().join("region/c.-1.2.mcc").is_file());
    let copy = land_of(&open_template(folder.path()).unwrap());
    assert!(copy[&ChunkPos::new(-1, 2)].block_entities == land[&ChunkPos::new(-1, 2)].block_entities);
}

#[test]
fn a_chest_has_the_games_tags_and_its_items_win_over_its_loot_table() {
    let sword = ItemStack::parse("iron_sword[damage=3,!tool]", 1).unwrap().labelled(Some("&cEdge".into()), vec![]);
    let map = r#"{LootTable:"a:b",CustomName:'{"text":"Box"}',Items:[{Slot:1b,id:"mod:x"},{Slot:2b,id:"mod:y"}]}"#;
    let chest = kept(V1_16, map).with_slots(vec![None, sword.ok()]);
    let expected = r#"{id:"minecraft:chest",x:1,y:2,z:3,CustomName:{text:"Box"},Items:[
        {Slot:1b,id:"minecraft:iron_sword",count:1,components:{"minecraft:damage":3,"!minecraft:tool":{},
            "minecraft:custom_name":{text:"",italic:0b,extra:[{text:"Edge",color:"red"}]}}},
        {Slot:2b,id:"mod:y"}]}"#;
    assert_eq!(written_entity(&one_chunk("chest", chest)), snbt(expected));
    let untouched = written_entity(&one_chunk("chest", kept(V1_16, r#"{LootTable:"a:b"}"#)));
    assert_eq!(untouched.get("LootTable"), Some(&"a:b".into()));
}

#[test]
fn blocks_that_the_game_draws_by_their_entities_have_them() {
    let bed = written_entity(&one_chunk("red_bed", BlockEntity::default()));
    assert_eq!(bed, snbt(r#"{id:"minecraft:bed",x:1,y:2,z:3}"#));
    let banner = written_entity(&one_chunk("red_banner", kept(V1_16, r#"{Patterns:[{Pattern:"cre",Color:15}]}"#)));
    assert_eq!(banner.get("patterns"), Some(&snbt(r#"[{pattern:"creeper",color:"black"}]"#)));
}

#[test]
fn level_dat_has_the_version_the_spawn_and_a_generator_for_each_dimension() {
    let file = fs::read(as_world(&random_land(0)).0.path().join("level.dat")).unwrap();
    let level = tags_of(&gunzip(&file, 1 << 20).unwrap());
    let at = |path: &str| path.split('/').try_fold(&level, |tags, name| tags.get(name)).unwrap().clone();
    for (path, expected) in [
        ("Data/DataVersion", "4671"),
        ("Data/version", "19133"),
        ("Data/Version/Name", "'1.21.11'"),
        ("Data/spawn/pos", "[I;-3,300,7]"),
        ("Data/Difficulty", "3b"),
        ("Data/DayTime", "6000L"),
        (
            "Data/WorldGenSettings/dimensions/minecraft:overworld/generator/settings/layers",
            "[{block:'minecraft:bedrock',height:1},{block:'minecraft:dirt',height:2}]",
        ),
        ("Data/WorldGenSettings/dimensions/minecraft:the_nether/generator/settings", "'minecraft:nether'"),
        ("Data/WorldGenSettings/dimensions/minecraft:the_end/type", "'minecraft:the_end'"),
    ] {
        assert_eq!(at(path), snbt(expected), "{path}");
    }
}

#[test]
fn a_box_past_a_limit_is_refused() {
    assert!(check_schematic_box(between([0, 0, 0], [511, 127, 511])).is_ok());
    for (corner, limit) in [([512, 127, 511], "33554432"), ([32_767, 0, 0], "32767"), ([4_100, 0, 4_100], "65536")] {
        assert_mentions(&check_schematic_box(between([0, 0, 0], corner)).unwrap_err().to_string(), &[limit]);
    }
    assert_mentions(&check_schematic_box(between([0, -1, 0], [0, 319, 0])).unwrap_err().to_string(), &["320"]);
}
