//! All that sets one zombie apart, packed into one number so that a horde needs a single column.

use super::variants::Variant;

/// The bits of 2^52. From there to 2^53, a float holds any 52 bits exactly.
const MARK: u64 = 0x433 << 52;

const SPEED: Bits = Bits { first: 0, count: 12, unit: 1.0 / 4_096.0 };
const DAMAGE: Bits = Bits { first: 12, count: 16, unit: 1.0 / 64.0 };
const LEAP: Bits = Bits { first: 28, count: 8, unit: 1.0 / 40.0 };
const VARIANT: Bits = Bits { first: 36, count: 4, unit: 1.0 };
const TOOL: Bits = Bits { first: 40, count: 5, unit: 1.0 };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Genes(u64);

#[derive(Clone, Copy)]
pub enum Flag {
    /// It hunts from any distance.
    Tireless = 45,
    Burns,
    /// It does not fit an opening of two blocks.
    Tall,
    /// A bomber whose fuse is lit.
    Armed,
}

impl Genes {
    pub const BLANK: Self = Self(MARK);

    /// Unpacks genes. Returns `None` for any number that [`to_number`](Self::to_number) did not make.
    #[inline]
    pub fn from_number(number: f64) -> Option<Self> {
        (number.to_bits() >> 52 == MARK >> 52).then_some(Self(number.to_bits()))
    }

    /// Says whether every number is a zombie's, with no branch for each.
    #[inline]
    pub fn are_all_in(numbers: &[f64]) -> bool {
        bits_in_any(numbers, |number| number.to_bits() ^ MARK) >> 52 == 0
    }

    /// Unpacks a number that is known to be a zombie's.
    #[inline]
    pub fn of_zombie(number: f64) -> Self {
        Self(number.to_bits())
    }

    pub fn to_number(self) -> f64 {
        f64::from_bits(self.0)
    }

    /// Returns the zombie's speed in blocks a tick.
    #[inline]
    pub fn speed(self) -> f64 {
        SPEED.get(self)
    }

    pub fn damage(self) -> f64 {
        DAMAGE.get(self)
    }

    /// Multiplies a leap's reach and speed. 0 never leaps.
    pub fn leap(self) -> f64 {
        LEAP.get(self)
    }

    pub fn variant(self) -> Option<Variant> {
        Variant::ALL.get(VARIANT.place(self)?).copied()
    }

    pub fn tool(self) -> Option<Tool> {
        TOOL.place(self).map(Tool)
    }

    #[inline]
    pub fn is(self, flag: Flag) -> bool {
        self.0 >> flag as u32 & 1 == 1
    }

    /// Says whether the zombie does anything but walk, dig, build and strike.
    #[inline]
    pub fn has_quirks(self) -> bool {
        self.0 & (LEAP.mask() | VARIANT.mask() | 1 << Flag::Burns as u32 | 1 << Flag::Tall as u32) != 0
    }

    pub fn have_any_quirks(batch: &[Self]) -> bool {
        Self(bits_in_any(batch, |genes| genes.0)).has_quirks()
    }

    pub fn with_figures(self, speed: f64, damage: f64, leap: f64) -> Self {
        LEAP.set(DAMAGE.set(SPEED.set(self, speed), damage), leap)
    }

    pub fn with_variant(self, variant: Option<Variant>) -> Self {
        VARIANT.set(self, variant.map_or(0, |variant| variant as u8 + 1).into())
    }

    pub fn with_tool(self, tool: Option<Tool>) -> Self {
        TOOL.set(self, tool.map_or(0, |tool| tool.0 + 1) as f64)
    }

    pub fn with(self, flag: Flag, is_set: bool) -> Self {
        Self(self.0 & !(1 << flag as u32) | u64::from(is_set) << flag as u32)
    }
}

/// Takes 16 items in each turn of its loop, since the host checks fuel and time in every turn.
#[inline(always)]
fn bits_in_any<T>(items: &[T], bits_of: impl Fn(&T) -> u64) -> u64 {
    let in_any = |items: &[T]| items.iter().fold(0, |bits, item| bits | bits_of(item));
    let (rows, rest) = items.as_chunks::<16>();
    rows.iter().fold(in_any(rest), |bits, row| bits | in_any(row))
}

struct Bits {
    first: u32,
    count: u32,
    unit: f64,
}

impl Bits {
    const fn mask(&self) -> u64 {
        ((1 << self.count) - 1) << self.first
    }

    #[inline]
    fn get(&self, genes: Genes) -> f64 {
        f64::from(((genes.0 & self.mask()) >> self.first) as i32) * self.unit
    }

    /// A place in a list, which is stored plus one.
    fn place(&self, genes: Genes) -> Option<usize> {
        (((genes.0 & self.mask()) >> self.first) as usize).checked_sub(1)
    }

    fn set(&self, genes: Genes, value: f64) -> Genes {
        let units = ((value / self.unit).round() as u64).min(self.mask() >> self.first);
        Genes(genes.0 & !self.mask() | units << self.first)
    }
}

/// A pickaxe, a shovel, an axe or a hoe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tool(usize);

impl Tool {
    const MATERIALS: [&str; 7] = ["stone", "wooden", "copper", "iron", "golden", "diamond", "netherite"];
    const SHAPES: [&str; 4] = ["pickaxe", "shovel", "axe", "hoe"];
    /// What a wave brings.
    pub const OF_STONE: [Self; 3] = [Self(0), Self(1), Self(2)];

    pub fn named(item: &str) -> Option<Self> {
        let (material, shape) = item.trim_start_matches("minecraft:").split_once('_')?;
        let material = Self::MATERIALS.iter().position(|&known| known == material)?;
        Some(Self(material * Self::SHAPES.len() + Self::SHAPES.iter().position(|&known| known == shape)?))
    }

    pub fn item(self) -> String {
        let (material, shape) = (self.0 / Self::SHAPES.len(), self.0 % Self::SHAPES.len());
        format!("{}_{}", Self::MATERIALS[material % Self::MATERIALS.len()], Self::SHAPES[shape])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn genes_come_back_from_their_number() {
        let packed = Genes::BLANK
            .with_figures(0.25, 1_000.0, 2.05)
            .with_variant(Some(Variant::Splitter))
            .with_tool(Tool::named("minecraft:netherite_hoe"))
            .with(Flag::Armed, true);
        let genes = Genes::from_number(packed.to_number()).unwrap();
        assert_eq!((genes.speed(), genes.damage(), genes.variant()), (0.25, 1_000.0, Some(Variant::Splitter)));
        assert!((genes.leap() - 2.05).abs() < 1e-9);
        assert_eq!(genes.tool().unwrap().item(), "netherite_hoe");
        assert!(genes.is(Flag::Armed) && !genes.is(Flag::Tall) && !genes.with(Flag::Armed, false).is(Flag::Armed));
    }

    #[test]
    fn small_numbers_are_no_zombie_and_a_sword_is_no_tool() {
        assert_eq!([0.0, 3.0].map(Genes::from_number), [None, None]);
        assert_eq!(Tool::named("iron_sword"), None);
    }
}
