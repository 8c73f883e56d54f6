use super::*;

const SOIL: [&str; 3] = ["grass_block", "dirt", "podzol"];

#[test]
fn each_leaf_has_the_distance_that_the_game_would_give_it() {
    let distance = |state: &str| match state.split_once("distance=") {
        Some((_, rest)) => rest[..1].parse().unwrap(),
        None if state.contains("_log") => 0,
        None => 7,
    };
    let counts = check_all(
        |kind| kind.ends_with("_leaves"),
        |land, place| {
            let nearest = BESIDE.into_iter().chain([UP, DOWN]).map(|by| distance(land.state(step(place, by)))).min();
            let state = land.state(place);
            state.contains("persistent=false") && distance(state) < 7 && distance(state) == nearest.unwrap() + 1
        },
    );
    assert_eq!(counts.into_keys().collect::<Vec<_>>(), ["birch_leaves", "oak_leaves", "spruce_leaves"]);
}

#[test]
fn trunks_stand_on_dirt_and_end_in_leaves_and_branches_join_them() {
    let counts = check_all(
        |kind| kind.ends_with("_log"),
        |land, place| {
            let is_log = |by| land.kind(step(place, by)) == land.kind(place);
            if !land.state(place).contains("axis=y") {
                return BESIDE.into_iter().any(is_log);
            }
            (is_log(DOWN) || land.kind(step(place, DOWN)) == "dirt")
                && (is_log(UP) || land.kind(step(place, UP)).ends_with("_leaves"))
        },
    );
    assert_eq!(counts.len(), 3);
}

#[test]
fn grass_and_flowers_stand_on_soil() {
    let plants = ["short_grass", "fern", "dandelion", "poppy", "cornflower", "oxeye_daisy", "azure_bluet", "allium"];
    let counts = check_all(
        |kind| plants.contains(&kind) || ["lily_of_the_valley", "pumpkin", "tall_grass"].contains(&kind),
        |land, place| match land.state(place) {
            "tall_grass[half=upper]" => land.state(step(place, DOWN)) == "tall_grass[half=lower]",
            "tall_grass[half=lower]" if land.state(step(place, UP)) != "tall_grass[half=upper]" => false,
            _ => SOIL.contains(&land.kind(step(place, DOWN))),
        },
    );
    assert!(plants.iter().chain(&["tall_grass", "pumpkin"]).all(|plant| counts.contains_key(plant)), "{counts:?}");
}

#[test]
fn cacti_stand_free_on_sand_and_sugar_cane_stands_by_water() {
    let counts = check_all(
        |kind| ["cactus", "dead_bush", "sugar_cane", "seagrass"].contains(&kind),
        |land, place| {
            let (below, beside) = (step(place, DOWN), |place| BESIDE.map(|by| land.kind(step(place, by))));
            let is_open = |kind: &&str| ["air", "dead_bush", "sugar_cane"].contains(kind);
            match (land.kind(place), land.kind(below)) {
                ("cactus", "sand" | "cactus") => beside(place).iter().all(is_open),
                ("dead_bush", "sand") | ("sugar_cane", "sugar_cane") => true,
                ("sugar_cane", "sand" | "grass_block" | "podzol") => beside(below).contains(&"water"),
                ("seagrass", "sand" | "gravel" | "clay") => ["water", "ice"].contains(&land.kind(step(place, UP))),
                _ => false,
            }
        },
    );
    assert_eq!(counts.len(), 4, "{counts:?}");
}

#[test]
fn snow_lies_on_whole_blocks_and_whitens_the_grass_under_it() {
    let counts = check_all(
        |kind| kind == "snow" || kind == "grass_block",
        |land, place| match (land.state(place), land.kind(step(place, DOWN))) {
            ("snow[layers=1]", below) => ["grass_block", "sand"].contains(&below) || below.ends_with("_leaves"),
            (grass, _) => grass.contains("snowy=true") == (land.kind(step(place, UP)) == "snow"),
        },
    );
    assert_eq!(counts.len(), 2);
}
