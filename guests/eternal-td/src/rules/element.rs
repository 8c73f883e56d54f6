//! Elements of enemies, affinities of towers, and the damage between them.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Element {
    Fire,
    Air,
    Water,
    Earth,
}

/// What a Basic Tower's shots are made of, given the supports around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Affinity {
    None,
    Plain(Element),
    Magma,
    Blast,
    Storm,
    Mud,
}

const RESISTED: f64 = 0.5;
const CRITICAL: f64 = 2.0;

impl Element {
    pub fn of_wave(wave: u32) -> Self {
        [Self::Earth, Self::Fire, Self::Air, Self::Water][wave as usize % 4]
    }

    /// The element of an enemy that appears in `wave`, given a uniform `roll` in `0.0..1.0`.
    pub fn inherited(wave: u32, roll: f64) -> Option<Self> {
        (roll < f64::from(wave) / 100.0).then(|| Self::of_wave(wave))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Fire => "Fire",
            Self::Air => "Air",
            Self::Water => "Water",
            Self::Earth => "Earth",
        }
    }

    fn opposite(self) -> Self {
        match self {
            Self::Fire => Self::Water,
            Self::Water => Self::Fire,
            Self::Air => Self::Earth,
            Self::Earth => Self::Air,
        }
    }
}

impl Affinity {
    /// Combines the elements of a tower's supports, oldest support first.
    pub fn of_supports(elements: &[Element]) -> Self {
        use Element::{Air, Earth, Fire, Water};
        let Some(&oldest) = elements.first() else { return Self::None };
        match [Fire, Air, Water, Earth].map(|element| elements.contains(&element)) {
            [true, false, false, true] => Self::Magma,
            [true, true, false, false] => Self::Blast,
            [false, true, true, false] => Self::Storm,
            [false, false, true, true] => Self::Mud,
            // Air with Earth always cancels. Fire with Water cancels only when a third element is there.
            [_, true, _, true] | [true, true, true, _] | [true, _, true, true] => Self::None,
            _ => Self::Plain(oldest),
        }
    }

    pub fn damage_multiplier(self, target: Option<Element>) -> f64 {
        let Some(target) = target else { return 1.0 };
        let fusion_of = |parts: [Element; 2]| if parts.contains(&target) { RESISTED } else { CRITICAL };
        match self {
            Self::Plain(own) if own == target => RESISTED,
            Self::Plain(own) if own.opposite() == target => CRITICAL,
            Self::None | Self::Plain(_) => 1.0,
            Self::Magma => fusion_of([Element::Fire, Element::Earth]),
            Self::Blast => fusion_of([Element::Fire, Element::Air]),
            Self::Storm => fusion_of([Element::Water, Element::Air]),
            Self::Mud => fusion_of([Element::Water, Element::Earth]),
        }
    }

    pub fn name(self) -> Option<&'static str> {
        match self {
            Self::None => None,
            Self::Plain(element) => Some(element.name()),
            Self::Magma => Some("Magma"),
            Self::Blast => Some("Blast"),
            Self::Storm => Some("Storm"),
            Self::Mud => Some("Mud"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Element::{Air, Earth, Fire, Water};
    use super::*;

    #[test]
    fn waves_rotate_through_fire_air_water_earth() {
        assert_eq!([1, 2, 3, 4, 5, 8].map(Element::of_wave), [Fire, Air, Water, Earth, Fire, Earth]);
    }

    #[test]
    fn the_chance_to_inherit_is_the_wave_over_a_hundred() {
        assert_eq!(Element::inherited(1, 0.009), Some(Fire));
        assert_eq!(Element::inherited(1, 0.011), None);
        assert_eq!(Element::inherited(50, 0.49), Some(Air));
        assert_eq!(Element::inherited(50, 0.5), None);
        assert_eq!(Element::inherited(100, 0.999), Some(Earth));
    }

    #[test]
    fn the_damage_matrix() {
        let rows = [
            (Affinity::None, [1.0, 1.0, 1.0, 1.0]),
            (Affinity::Plain(Fire), [0.5, 1.0, 2.0, 1.0]),
            (Affinity::Plain(Air), [1.0, 0.5, 1.0, 2.0]),
            (Affinity::Plain(Water), [2.0, 1.0, 0.5, 1.0]),
            (Affinity::Plain(Earth), [1.0, 2.0, 1.0, 0.5]),
            (Affinity::Magma, [0.5, 2.0, 2.0, 0.5]),
            (Affinity::Blast, [0.5, 0.5, 2.0, 2.0]),
            (Affinity::Storm, [2.0, 0.5, 0.5, 2.0]),
            (Affinity::Mud, [2.0, 2.0, 0.5, 0.5]),
        ];
        for (affinity, expected) in rows {
            let actual = [Fire, Air, Water, Earth].map(|target| affinity.damage_multiplier(Some(target)));
            assert_eq!(actual, expected, "{affinity:?}");
            assert_eq!(affinity.damage_multiplier(None), 1.0);
        }
    }

    #[test]
    fn pairs_fuse_in_either_order() {
        let fusions = [
            (Fire, Earth, Affinity::Magma),
            (Fire, Air, Affinity::Blast),
            (Water, Air, Affinity::Storm),
            (Water, Earth, Affinity::Mud),
        ];
        for (a, b, fusion) in fusions {
            assert_eq!(Affinity::of_supports(&[a, b]), fusion);
            assert_eq!(Affinity::of_supports(&[b, a, b]), fusion);
        }
        assert_eq!(Affinity::of_supports(&[Earth, Earth]), Affinity::Plain(Earth));
        assert_eq!(Affinity::of_supports(&[]), Affinity::None);
    }

    #[test]
    fn earth_with_air_always_cancels() {
        for supports in [&[Earth, Air][..], &[Fire, Earth, Air], &[Water, Air, Earth], &[Fire, Air, Water, Earth]] {
            assert_eq!(Affinity::of_supports(supports), Affinity::None);
        }
    }

    #[test]
    fn fire_with_water_cancels_only_beside_a_third_element() {
        assert_eq!(Affinity::of_supports(&[Fire, Water]), Affinity::Plain(Fire));
        assert_eq!(Affinity::of_supports(&[Water, Fire]), Affinity::Plain(Water));
        assert_eq!(Affinity::of_supports(&[Fire, Water, Air]), Affinity::None);
        assert_eq!(Affinity::of_supports(&[Fire, Water, Earth]), Affinity::None);
    }
}
