//! A boss's armour is for show, but the host softens hits by it as the game does. This works that formula backwards.

#[rustfmt::skip]
const CAUSES_THAT_IGNORE_ARMOUR: [&str; 19] = [
    "cramming", "dragon_breath", "drown", "ender_pearl", "fall", "fly_into_wall", "freeze", "generic", "generic_kill",
    "in_wall", "indirect_magic", "magic", "on_fire", "out_of_world", "outside_border", "sonic_boom", "stalagmite",
    "starve", "wither",
];

const PIECES: [&str; 4] = ["helmet", "chestplate", "leggings", "boots"];
/// The points of each piece, and the toughness of any.
const MATERIALS: [(&str, [f64; 4], f64); 8] = [
    ("leather", [1.0, 3.0, 2.0, 1.0], 0.0),
    ("copper", [2.0, 4.0, 3.0, 1.0], 0.0),
    ("golden", [2.0, 5.0, 3.0, 1.0], 0.0),
    ("chainmail", [2.0, 5.0, 4.0, 1.0], 0.0),
    ("iron", [2.0, 6.0, 5.0, 2.0], 0.0),
    ("turtle", [2.0, 0.0, 0.0, 0.0], 0.0),
    ("diamond", [3.0, 8.0, 6.0, 3.0], 2.0),
    ("netherite", [3.0, 8.0, 6.0, 3.0], 3.0),
];

/// The hit to ask for so that a mob that wears `worn` loses `wanted` health.
pub fn piercing<'a>(wanted: f64, cause: &str, worn: impl IntoIterator<Item = &'a str>) -> f64 {
    let add = |(points, toughness), (more_points, more_toughness)| (points + more_points, toughness + more_toughness);
    let (points, toughness): (f64, f64) = worn.into_iter().filter_map(protection).fold((0.0, 0.0), add);
    if points == 0.0 || CAUSES_THAT_IGNORE_ARMOUR.contains(&cause) {
        return wanted;
    }
    // A hit `h` loses 4 % for each of `points - h / yield`, kept between a fifth of the points and 20.
    let (slope, share) = (1.0 / (25.0 * (2.0 + toughness / 4.0)), 1.0 - points / 25.0);
    let between = ((share * share + 4.0 * slope * wanted).sqrt() - share) / (2.0 * slope);
    between.min(wanted / 0.2).max(wanted / (1.0 - points / 125.0))
}

fn protection(item: &str) -> Option<(f64, f64)> {
    let (material, piece) = item.split_once('_')?;
    let (_, points, toughness) = MATERIALS.iter().find(|(name, ..)| *name == material)?;
    Some((points[PIECES.iter().position(|name| *name == piece)?], *toughness))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_games_formula_leaves_exactly_what_was_wanted() {
        let diamond = ["diamond_helmet", "diamond_chestplate", "diamond_leggings", "diamond_boots"];
        for wanted in [0.0, 0.5, 3.0, 20.0, 56.7, 5_000.0] {
            let hit = piercing(wanted, "player_attack", diamond);
            let left = hit * (1.0 - (20.0 - hit / 4.0).clamp(4.0, 20.0) / 25.0);
            assert!((left - wanted).abs() < 1e-9, "{left} for {wanted}");
        }
    }

    #[test]
    fn nothing_is_added_where_armour_takes_nothing() {
        assert_eq!(piercing(9.0, "generic", ["iron_chestplate"]), 9.0);
        assert_eq!(piercing(9.0, "arrow", ["carved_pumpkin", "iron_block"]), 9.0);
    }
}
