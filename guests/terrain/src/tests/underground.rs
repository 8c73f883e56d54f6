use super::*;

#[test]
fn water_and_lava_have_nowhere_to_flow() {
    let counts = check_all(
        |kind| ["water", "seagrass", "ice", "lava"].contains(&kind),
        |land, place| {
            let is_held = BESIDE.into_iter().chain([DOWN]).all(|by| land.kind(step(place, by)) != "air");
            let highest = if land.kind(place) == "lava" { -55 } else { 62 };
            is_held && place[1] <= highest && (place[1] == highest || land.kind(step(place, UP)) != "air")
        },
    );
    assert_eq!(counts.len(), 4, "{counts:?}");
}

#[test]
fn sand_and_gravel_have_nowhere_to_fall() {
    let counts = check_all(
        |kind| ["sand", "gravel", "clay"].contains(&kind),
        |land, place| !["air", "water", "lava"].contains(&land.kind(step(place, DOWN))),
    );
    assert_eq!(counts.len(), 3, "{counts:?}");
}

#[test]
fn bedrock_closes_the_bottom_under_deepslate_and_stone() {
    for chunk in SAMPLES.iter().flat_map(|land| &land.chunks) {
        assert!(chunk.sections[0][..256].iter().all(|&block| KINDS[usize::from(block)] == "bedrock"));
    }
    for (kind, heights) in [("bedrock", -64..=-60), ("deepslate", -63..=8), ("stone", 0..=319)] {
        let found = SAMPLES[0].find(|other| other == kind);
        assert!(!found.is_empty() && found.iter().all(|place| heights.contains(&place[1])), "{kind}");
    }
}

#[test]
fn ores_are_at_about_the_games_depths_and_in_about_its_amounts() {
    // The heights are the game's, with the two blocks that a vein can stray. The amounts are for one chunk.
    for (ore, heights, amounts) in [
        ("coal_ore", -2..=319, 50..=250),
        ("iron_ore", -64..=319, 50..=130),
        ("copper_ore", -18..=114, 50..=150),
        ("gold_ore", -64..=34, 15..=35),
        ("redstone_ore", -64..=17, 20..=50),
        ("lapis_ore", -64..=66, 15..=35),
        ("diamond_ore", -64..=18, 12..=30),
    ] {
        let counts = check_all(|kind| kind.ends_with(ore), |_, place| heights.contains(&place[1]));
        let in_a_chunk = counts.values().sum::<usize>() / (SAMPLES.len() * 25);
        assert!(amounts.contains(&in_a_chunk), "{in_a_chunk} of {ore}");
    }
}

#[test]
fn coal_and_iron_are_a_short_dig_from_the_spawn() {
    for seed in 0..10 {
        let (x, y, z) = Terrain::find_spawn(seed);
        let land = Land::around(seed, x, z, 1);
        for ore in ["coal_ore", "iron_ore"] {
            let shallow = land.find(|kind| kind == ore).iter().filter(|place| place[1] >= y - 16).count();
            assert!(shallow >= 12, "seed {seed} has {shallow} of {ore}");
        }
    }
}

#[test]
fn caves_take_a_small_share_of_the_rock_and_some_lead_down_from_the_surface() {
    let (mut hollow, mut entrances) = (0, 0);
    for land in SAMPLES.iter() {
        let air = land.find(|kind| kind == "air");
        hollow += air.iter().filter(|place| place[1] < 32).count();

        // Air is followed from the sky, until it has 12 blocks of ground over it.
        let mut unseen: std::collections::HashSet<Place> = air.iter().copied().filter(|place| place[1] > 32).collect();
        let is_outside = |&[x, y, z]: &Place| land.kind([x, y - 1, z]) == "grass_block";
        let mut open: Vec<Place> = air.into_iter().filter(is_outside).collect();
        while let Some([x, y, z]) = open.pop() {
            let depth = land.ground(x, z) - y;
            if depth >= 12 {
                entrances += 1;
                break;
            }
            let next = BESIDE.into_iter().chain([UP, DOWN]).map(|by| step([x, y, z], by));
            open.extend(next.filter(|place| depth > -3 && unseen.remove(place)));
        }
    }
    let percent = hollow * 100 / (SAMPLES.len() * 78 * 78 * 96);
    assert!((2..=15).contains(&percent) && entrances >= 2, "{percent} % and {entrances} entrances");
}
