use super::*;

fn block(text: &str) -> BlockState {
    BlockState::parse(text).unwrap()
}

fn kind(name: &str) -> EntityKind {
    EntityKind::parse(name).unwrap()
}

fn item(name: &str) -> Item {
    Item::parse(name).unwrap()
}

fn all_states() -> impl Iterator<Item = BlockState> {
    (0..).map_while(BlockState::from_id)
}

#[test]
fn registries_have_the_sizes_of_1_21_11() {
    assert_eq!((GAME_VERSION, DATA_VERSION), ("1.21.11", 4671));
    assert_eq!(BlockState::names().count(), 1166);
    assert_eq!(all_states().count(), 29_671);
    assert_eq!(Item::names().count(), 1505);
    assert_eq!(EntityKind::names().count(), 157);
    assert_eq!(EntityKind::from_id(157), None);
    assert_eq!(BlockState::from_id(1 << 16), None);
}

#[test]
fn ids_are_the_games() {
    let states = [BlockState::AIR, BlockState::STONE, BlockState::GRASS_BLOCK, BlockState::DIRT];
    assert_eq!(states.map(BlockState::id), [0, 1, 9, 10]);
    assert_eq!([Effect::SPEED, Effect::POISON].map(Effect::id), [0, 18]);
    assert_eq!(Effect::parse("unluck").map(Effect::id), Ok(26));
    assert_eq!(Sound::parse("entity.allay.ambient_with_item").map(Sound::id), Ok(0));
    assert_eq!([EntityKind::PLAYER, EntityKind::ITEM].map(EntityKind::name), ["player", "item"]);
}

#[test]
fn everything_round_trips_through_its_name() {
    for state in all_states() {
        assert_eq!(block(&state.to_string()), state);
    }
    assert!(EntityKind::names().all(|name| kind(name).name() == name));
    assert!(Item::names().all(|name| item(name).name() == name));
    assert!(Effect::names().all(|name| Effect::parse(name).map(Effect::name) == Ok(name)));
    assert!(Sound::names().all(|name| Sound::parse(name).map(Sound::name) == Ok(name)));
    assert!(Particle::names().all(|name| Particle::parse(name).map(Particle::name) == Ok(name)));
}

#[test]
fn ids_serialise_as_names() {
    let ids = (block("oak_log"), kind("zombie"));
    let bytes = postcard::to_stdvec(&ids).unwrap();
    assert_eq!(postcard::from_bytes(&bytes), Ok(("minecraft:oak_log[axis=y]", "minecraft:zombie")));
    assert_eq!(postcard::from_bytes(&bytes), Ok(ids));
}

#[test]
fn parsing_forgives_case_spaces_and_missing_properties() {
    assert_eq!(kind(" Minecraft:ZOMBIE ").to_string(), "minecraft:zombie");
    let stairs = block("OAK_STAIRS[ half = Top ]");
    assert_eq!(stairs.to_string(), "minecraft:oak_stairs[facing=north,half=top,shape=straight,waterlogged=false]");
    assert_eq!(stairs.with_property("facing", "east").unwrap().property("facing"), Some("east"));
    assert_eq!(stairs.property("axis"), None);
    assert_eq!(block("stone[]"), BlockState::STONE);
}

#[test]
fn errors_say_what_would_work() {
    let zombi = EntityKind::parse("ZOMBI").unwrap_err();
    assert_eq!(zombi.to_string(), r#"unknown entity type "ZOMBI"; did you mean zombie?"#);
    let message = |text: &str| BlockState::parse(text).unwrap_err().to_string();
    assert_eq!(message("qqqqqq"), r#"unknown block "qqqqqq""#);
    assert_eq!(message("oak_log[axis=w]"), r#"unknown oak_log axis "w"; expected x, y, z"#);
    assert_eq!(message("oak_log[facing=up]"), r#"unknown oak_log property "facing"; expected axis"#);
    assert_eq!(message("stone[lit=true]"), r#"unknown stone property "lit"; it has none"#);
    assert!(message("oak_log[axis=x").starts_with("malformed block"));
    assert!(message(&"é".repeat(1 << 20)).len() < 200);
}

#[test]
fn nearest_takes_slips_but_not_other_words() {
    let commands = ["help", "map", "tick"];
    assert_eq!(nearest("HLEP", commands), Some("help"));
    assert_eq!(nearest("world", commands), None);
    assert_eq!(nearest("", commands), None);
}

#[test]
fn blocks_have_their_strength_and_shape() {
    assert_eq!((BlockState::STONE.hardness(), BlockState::STONE.blast_resistance()), (1.5, 6.0));
    assert_eq!((block("obsidian").hardness(), block("obsidian").blast_resistance()), (50.0, 1200.0));
    assert!(BlockState::BEDROCK.hardness() < 0.0);
    assert_eq!(block("oak_slab").collision_boxes(), [[0.0, 0.0, 0.0, 1.0, 0.5, 1.0]]);
    assert_eq!(block("oak_fence").collision_boxes(), [[0.375, 0.0, 0.375, 0.625, 1.5, 0.625]]);
    assert!(block("poppy").collision_boxes().is_empty());
    assert!(block("oak_slab[type=double]").is_full_cube() && !block("oak_slab").is_full_cube());
}

#[test]
fn air_and_fluids_go_by_block() {
    for state in all_states() {
        assert_eq!(state.is_air(), matches!(state.name(), "air" | "cave_air" | "void_air"));
        assert_eq!(state.is_fluid(), matches!(state.name(), "water" | "lava"));
        assert_eq!(state.is_water(), state.name() == "water");
    }
}

#[test]
fn map_colours_look_like_their_blocks() {
    let strongest_channel = |name| (0..3).max_by_key(|&channel| block(name).map_colour()[channel]).unwrap();
    assert_eq!(["red_wool", "lava", "bricks"].map(strongest_channel), [0; 3]);
    assert_eq!(["grass_block", "oak_leaves", "lime_concrete"].map(strongest_channel), [1; 3]);
    assert_eq!(["water", "blue_wool", "packed_ice"].map(strongest_channel), [2; 3]);
    assert_eq!(block("stone_brick_stairs").map_colour(), BlockState::STONE.map_colour());
}

#[test]
fn entities_have_their_size_and_nature() {
    let zombie = kind("zombie");
    assert_eq!((zombie.width(), zombie.height()), (0.6, 1.95));
    assert!(zombie.is_living() && zombie.is_hostile() && !zombie.flies() && !zombie.is_projectile());
    assert!(kind("phantom").flies() && !kind("cow").is_hostile());
    assert!(EntityKind::ARROW.is_projectile() && !EntityKind::ARROW.is_living());
    let health = ["zombie", "spider", "iron_golem", "warden", "arrow"].map(|name| kind(name).base_health());
    assert_eq!(health, [20.0, 16.0, 100.0, 500.0, 1.0]);
}

#[test]
fn items_have_their_figures() {
    assert_eq!(["stone", "ender_pearl", "bow"].map(|name| item(name).stack_size()), [64, 16, 1]);
    let attack = |name| (item(name).attack_damage(), item(name).attack_speed());
    assert_eq!(["diamond_sword", "iron_axe", "iron_ingot"].map(attack), [(7.0, 1.6), (9.0, 0.9), (1.0, 4.0)]);

    let total = |material: &str, figure: fn(Item) -> f64| -> f64 {
        ["helmet", "chestplate", "leggings", "boots"]
            .map(|piece| figure(item(&format!("{material}_{piece}"))))
            .iter()
            .sum()
    };
    let materials = ["leather", "copper", "golden", "chainmail", "iron", "diamond"];
    assert_eq!(materials.map(|material| total(material, Item::armor)), [7.0, 10.0, 11.0, 12.0, 15.0, 20.0]);
    assert_eq!(total("netherite", Item::toughness), 12.0);
    assert_eq!(item("iron_boots").armor_slot(), Some(ArmorSlot::Feet));
    assert_eq!((item("diamond").armor(), item("diamond").toughness()), (0.0, 0.0));

    let placed = ["stone", "wheat_seeds", "wheat", "stick"].map(|name| item(name).block().map(BlockState::name));
    assert_eq!(placed, [Some("stone"), Some("wheat"), None, None]);
}
