use mortar_data::BlockState;

use super::fixtures::*;

fn import(data_version: i32, state: &str) -> (BlockState, Vec<String>) {
    let template = open_bytes(&sponge_v2(data_version, [1; 3], &[state], &[0])).unwrap();
    (block_at(&template, 0, 0, 0), template.warnings)
}

#[test]
fn old_names_and_properties_become_todays() {
    let cases = [
        (V1_13, "stone_slab[type=top]", "smooth_stone_slab[type=top]"),
        (V1_15, "stone_slab[type=top]", "stone_slab[type=top]"),
        (V1_13, "sign[rotation=4]", "oak_sign[rotation=4]"),
        (V1_13, "wall_sign[facing=east]", "oak_wall_sign[facing=east]"),
        (V1_15, "cobblestone_wall[east=true,north=false,up=false]", "cobblestone_wall[east=low,north=none,up=false]"),
        (V1_15, "jigsaw[facing=west]", "jigsaw[orientation=west_up]"),
        (V1_16, "grass", "short_grass"),
        (V1_16, "grass_path", "dirt_path"),
        (V1_16, "chain[axis=x]", "iron_chain[axis=x]"),
        (V1_16, "cauldron[level=0]", "cauldron"),
        (V1_16, "cauldron[level=2]", "water_cauldron[level=2]"),
        (V1_16, "oak_leaves[distance=1,persistent=true]", "oak_leaves[distance=1,persistent=true,waterlogged=false]"),
        (3337, "torchflower_crop[age=2]", "torchflower"),
        (4189, "creaking_heart[active=true]", "creaking_heart[creaking_heart_state=awake]"),
    ];
    for (data_version, old, new) in cases {
        assert_eq!(import(data_version, &format!("minecraft:{old}")), (block(new), Vec::new()), "{old}");
    }
}

#[test]
fn what_is_unknown_is_guessed_with_a_warning() {
    let (state, warnings) = import(V1_21, "biomesoplenty:grass[height=2]");
    assert_eq!((state, warnings.len()), (BlockState::STONE, 1));
    assert_mentions(&warnings[0], &["template", "biomesoplenty:grass"]);

    let (state, warnings) = import(V1_21, "minecraft:oak_stairs[facing=up,half=top,mossy=true]");
    assert_eq!((state, warnings.len()), (block("oak_stairs[half=top]"), 2));
    assert_mentions(&warnings.concat(), &["\"up\"", "\"mossy\""]);
}

#[test]
fn warnings_are_bounded() {
    let names: Vec<String> = (0..500).map(|number| format!("mod:block_{number}")).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let warnings = open_bytes(&sponge_v2(V1_21, [1; 3], &names, &[0])).unwrap().warnings;
    assert_eq!(warnings.len(), 101);
    assert_mentions(&warnings[100], &["the rest are not shown"]);
}
