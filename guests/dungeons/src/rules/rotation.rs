//! Turning a template's blocks: where each one goes, and which way it then faces.

use mortar_sdk::BlockPos;

use super::geometry::{Facing, Pose};

/// The blocks of `pose.source` in the order of `pose.area()`. Both go x fastest, then z, then y.
pub fn rearranged<T: Copy + Default>(blocks: &[T], pose: Pose) -> Vec<T> {
    let (from, to) = (pose.source.size(), pose.area().size());
    let index = |x, y, z| {
        let at = pose.place(pose.source.min + BlockPos::new(x, y, z)) - pose.corner;
        (at.y * to.z + at.z) * to.x + at.x
    };
    let stride = index(1, 0, 0) - index(0, 0, 0);
    let mut turned = vec![T::default(); blocks.len()];
    for (number, row) in (0..).zip(blocks.chunks(from.x as usize)) {
        let first = index(0, number / from.z, number % from.z);
        (0..).zip(row).for_each(|(x, &block)| turned[(first + x * stride) as usize] = block);
    }
    turned
}

/// A block such as `oak_stairs[facing=north]`, after quarter turns clockwise.
pub fn turned(block: &str, turns: u8) -> String {
    let Some((name, properties)) = block.strip_suffix(']').and_then(|block| block.split_once('[')) else {
        return block.to_owned();
    };
    let properties = properties.split(',').filter_map(|property| property.split_once('='));
    let properties: Vec<String> = properties
        .map(|(key, value)| format!("{}={}", turned_word(key, turns), turned_value(key, value, turns)))
        .collect();
    format!("{name}[{}]", properties.join(","))
}

fn turned_value(key: &str, value: &str, turns: u8) -> String {
    match (key, value) {
        ("axis", "x") if turns % 2 == 1 => "z".to_owned(),
        ("axis", "z") if turns % 2 == 1 => "x".to_owned(),
        ("rotation", _) => ((value.parse().unwrap_or(0) + 4 * turns) % 16).to_string(),
        _ => {
            let mut words: Vec<&str> = value.split('_').map(|word| turned_word(word, turns)).collect();
            // A rail names its two ends in a fixed order.
            if key == "shape" && words.iter().all(|word| Facing::named(word).is_some()) {
                words.sort_by_key(|word| ["north", "south", "east", "west"].iter().position(|end| end == word));
            }
            words.join("_")
        }
    }
}

fn turned_word(word: &str, turns: u8) -> &str {
    Facing::named(word).map_or(word, |facing| facing.turned(turns).name())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::geometry::{Area, ORIGIN};

    #[test]
    fn blocks_turn_with_their_room() {
        for (block, turns, expected) in [
            ("stone", 1, "stone"),
            ("oak_stairs[facing=north,shape=inner_left]", 1, "oak_stairs[facing=east,shape=inner_left]"),
            ("oak_log[axis=x]", 3, "oak_log[axis=z]"),
            ("oak_log[axis=x]", 2, "oak_log[axis=x]"),
            ("skeleton_skull[rotation=14]", 1, "skeleton_skull[rotation=2]"),
            ("iron_bars[east=true,north=false]", 1, "iron_bars[south=true,east=false]"),
            ("rail[shape=north_south]", 3, "rail[shape=east_west]"),
            ("rail[shape=north_east]", 1, "rail[shape=south_east]"),
            ("rail[shape=ascending_west]", 2, "rail[shape=ascending_east]"),
        ] {
            assert_eq!(turned(block, turns), expected);
        }
    }

    #[test]
    fn rows_become_columns() {
        let source = Area::sized(BlockPos::new(4, 0, 4), BlockPos::new(3, 1, 2));
        let after = |turns| rearranged(&[1, 2, 3, 4, 5, 6], Pose { source, turns, corner: ORIGIN });
        assert_eq!(
            [0, 1, 2, 3].map(after),
            [[1, 2, 3, 4, 5, 6], [4, 1, 5, 2, 6, 3], [6, 5, 4, 3, 2, 1], [3, 6, 2, 5, 1, 4]]
        );
    }
}
