use std::collections::BTreeSet;

use super::*;

#[test]
fn a_chunk_follows_from_its_seed_and_place_alone() {
    let places = [(0, 0), (-1, 0), (40, -7), (1_000_000, 3)];
    let forwards = places.map(|(x, z)| Terrain::generate(5, x, z));
    for (&(x, z), chunk) in places.iter().zip(&forwards).rev() {
        // Seeds that differ only in their upper half are different seeds too.
        assert!(Terrain::generate(6, x, z) != *chunk && Terrain::generate(5 + (1 << 40), x, z) != *chunk);
        assert!(Terrain::generate(5, x, z) == *chunk);
    }
}

#[test]
fn chunks_have_the_form_that_the_host_asks_for() {
    assert_eq!(PALETTE.blocks[0], "air");
    for chunk in SAMPLES.iter().flat_map(|land| &land.chunks) {
        assert!(chunk.sections.len() <= 24 && chunk.biomes.len() == 16);
        assert!(chunk.sections.iter().all(|section| [1, 4096].contains(&section.len())));
        assert!(chunk.sections.iter().flatten().all(|&block| usize::from(block) < PALETTE.blocks.len()));
        assert!(chunk.biomes.iter().all(|&biome| usize::from(biome) < PALETTE.biomes.len()));
    }
}

#[test]
fn every_seed_has_the_chief_biomes_and_mountains_within_3000_blocks() {
    for seed in 0..10 {
        let relief = Relief::new(seed);
        let sites: Vec<_> = (0..3600).map(|at| relief.site(at % 60 * 100 - 3000, at / 60 * 100 - 3000)).collect();
        let found: BTreeSet<_> = sites.iter().map(|site| Biome::NAMES[Biome::of(site, 0.0) as usize]).collect();
        for biome in ["plains", "forest", "desert", "taiga", "snowy_plains", "river", "ocean", "beach"] {
            assert!(found.contains(biome), "seed {seed} has no {biome}");
        }
        assert!(sites.iter().any(|site| site.height > 150.0), "seed {seed} has no mountain");
    }
}

#[test]
fn the_land_at_the_worlds_border_is_not_in_steps() {
    // Single precision would give two neighbouring columns the same height out here.
    let relief = Relief::new(3);
    let heights: Vec<f32> = (29_999_000..29_999_200).map(|x| relief.site(x, -x).height).collect();
    assert!(heights.windows(2).all(|pair| pair[0] != pair[1] && (pair[0] - pair[1]).abs() < 8.0));
}

#[test]
fn the_ground_is_no_rougher_at_chunk_borders_than_between_them() {
    let mut rises = [0; 16];
    for land in SAMPLES.iter() {
        let (west, north) = (land.first.0 * 16, land.first.1 * 16);
        for (x, z) in (0..64 * 20).map(|at| (west + at % 64, north + at / 64 * 4)) {
            rises[(x & 15) as usize] += (land.ground(x, z) - land.ground(x + 1, z)).abs().min(3);
        }
    }
    assert!(rises[15] * 10 < rises[7] * 13, "{rises:?}");
}

#[test]
fn the_spawn_is_on_level_grass_under_the_sky_with_trees_in_sight() {
    for seed in (0..30).map(|number: u64| number.wrapping_mul(0x0123_4567_89ab_cdef)) {
        let (x, y, z) = Terrain::find_spawn(seed);
        let land = Land::around(seed, x, z, 1);
        assert_eq!(land.kind([x, y - 1, z]), "grass_block", "seed {seed}");
        assert!(y >= 63 && (y..320).all(|y| land.kind([x, y, z]) == "air"), "seed {seed}");
        let is_level = |at: i32| (land.ground(x - 3 + at % 7, z - 3 + at / 7) - (y - 1)).abs() <= 1;
        assert!((0..49).all(is_level), "seed {seed}");
        let logs = land.find(|kind| kind.ends_with("_log"));
        assert!(logs.iter().filter(|&&log| land.kind(step(log, DOWN)) == "dirt").count() >= 4, "seed {seed}");
    }
}

#[test]
fn the_search_for_a_spawn_ends_well_for_hundreds_of_seeds() {
    for seed in 0..300 {
        let (x, _, z) = Terrain::find_spawn(seed);
        // A search that gives up answers with the origin, which is otherwise never tried.
        assert!((1..3000).contains(&x.abs().max(z.abs())), "seed {seed} has its spawn at {x}, {z}");
    }
}
