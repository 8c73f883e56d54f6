//! From the entries of a wave file to the enemies of one wave, in the order they appear.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::enemy::{Flag, Flags, Stats};

pub const DEFAULT_BASE_MOB_AMOUNT: u32 = 20;

/// The content of a wave file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Waves {
    pub base_mob_amount: u32,
    /// The entries of waves 1, 2, 3 and so on.
    pub regular: Vec<Vec<Entry>>,
    /// The sudden-death pool, by rising `wave=` number.
    pub sudden_death: Vec<Vec<Entry>>,
    pub prewave_messages: BTreeMap<u32, Vec<String>>,
    pub wave_messages: BTreeMap<u32, Vec<String>>,
}

/// One line of `waveEntities`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// The type has its namespace, as in `minecraft:zombie`.
    pub entity_type: String,
    pub health_multiplier: f64,
    pub amount: Option<u32>,
    /// Kept but never shown, as in the original: the name plate is the health bar.
    pub name: Option<String>,
    pub flags: Flags,
}

/// One wave, worked out for the number under which it is played.
#[derive(Debug)]
pub struct Wave<'a> {
    pub number: u32,
    pub groups: Vec<Group<'a>>,
    base_mob_amount: u32,
}

/// The enemies that come from one entry.
#[derive(Debug)]
pub struct Group<'a> {
    pub entry: &'a Entry,
    pub originals: u32,
    pub clones: u32,
}

impl Waves {
    /// Returns a wave by its number, or `None` once the level has run out of waves.
    pub fn wave(&self, number: u32) -> Option<Wave<'_>> {
        let index = number.checked_sub(1)? as usize;
        let entries = match index.checked_sub(self.regular.len()) {
            None => &self.regular[index],
            Some(past_the_end) => &self.sudden_death[past_the_end.checked_rem(self.sudden_death.len())?],
        };
        Some(Wave::build(number, entries, self.base_mob_amount))
    }

    pub fn last_regular_wave(&self) -> u32 {
        self.regular.len() as u32
    }
}

impl<'a> Wave<'a> {
    fn build(number: u32, entries: &'a [Entry], base_mob_amount: u32) -> Self {
        // The original lists every enemy, then clones those at even indices below the wave number.
        let cloned_below = |index: u32| index.min(number).div_ceil(2);
        let mut groups = Vec::with_capacity(entries.len());
        let mut first_index = 0;
        for entry in entries {
            let originals = entry.amount_in(number, base_mob_amount);
            let clones = cloned_below(first_index + originals) - cloned_below(first_index);
            groups.push(Group { entry, originals, clones: if entry.flags.has(Flag::Boss) { 0 } else { clones } });
            first_index += originals;
        }
        Self { number, groups, base_mob_amount }
    }

    pub fn total(&self) -> u32 {
        self.groups.iter().map(Group::count).sum()
    }

    /// The wait before each enemy appears.
    pub fn gap_ticks(&self) -> u32 {
        let pace = (200 / self.total().max(1)).min(20);
        let gap = if self.flags().has(Flag::Horde) { pace } else { 2 * pace };
        gap.max(1)
    }

    /// Every flag that some enemy of the wave has.
    pub fn flags(&self) -> Flags {
        self.groups.iter().flat_map(|group| group.entry.flags.iter()).collect()
    }

    /// The entry of the enemy that appears `index`th: the originals come first, then the clones.
    pub fn entry_at(&self, mut index: u32) -> Option<&'a Entry> {
        let originals = self.groups.iter().map(|group| (group.entry, group.originals));
        let clones = self.groups.iter().map(|group| (group.entry, group.clones));
        for (entry, count) in originals.chain(clones) {
            if index < count {
                return Some(entry);
            }
            index -= count;
        }
        None
    }

    pub fn stats(&self, entry: &Entry) -> Stats {
        Stats::scaled(self.number, entry.flags, entry.health_multiplier, self.base_mob_amount)
    }
}

impl Group<'_> {
    pub fn count(&self) -> u32 {
        self.originals + self.clones
    }
}

impl Entry {
    fn amount_in(&self, wave: u32, base_mob_amount: u32) -> u32 {
        let amount = match self.flags.has(Flag::Boss) {
            true => (wave / 10).max(1),
            false => self.amount.unwrap_or(base_mob_amount) + wave / 10,
        };
        if self.flags.has(Flag::Horde) { amount * 2 } else { amount }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::enemy::Flag::{Boss, Horde};
    use crate::rules::fixtures::{assert_close, entry, waves};

    fn counts(number: u32, entries: &[Entry]) -> Vec<(u32, u32)> {
        Wave::build(number, entries, 20).groups.iter().map(|group| (group.originals, group.clones)).collect()
    }

    #[test]
    fn twenty_become_twenty_one_at_wave_fifteen_and_twenty_two_at_wave_twenty() {
        let amounts = [9, 15, 20].map(|wave| counts(wave, &[entry("zombie", 20, &[])])[0].0);
        assert_eq!(amounts, [20, 21, 22]);
    }

    #[test]
    fn an_entry_without_an_amount_takes_the_base_amount() {
        assert_eq!(Entry { amount: None, ..entry("zombie", 1, &[]) }.amount_in(1, 12), 12);
    }

    #[test]
    fn bosses_come_one_per_ten_waves_and_are_never_cloned() {
        let bosses = [5, 19, 20, 35].map(|wave| counts(wave, &[entry("zombie", 20, &[Boss])])[0]);
        assert_eq!(bosses, [(1, 0), (1, 0), (2, 0), (3, 0)]);
    }

    #[test]
    fn a_horde_doubles_the_final_amount() {
        assert_eq!(counts(15, &[entry("zombie", 20, &[Horde])])[0].0, 42);
        assert_eq!(counts(20, &[entry("zombie", 20, &[Boss, Horde])])[0].0, 4);
    }

    #[test]
    fn clones_number_half_the_wave_until_the_list_runs_out() {
        let clones = [1, 3, 4, 9, 10, 15, 16].map(|wave| counts(wave, &[entry("zombie", 20, &[])])[0].1);
        assert_eq!(clones, [1, 2, 2, 5, 5, 8, 8]);
        assert_eq!(counts(9, &[entry("zombie", 3, &[])]), [(3, 2)]);
    }

    #[test]
    fn clones_index_the_expanded_list_across_entries() {
        // Indices: the boss is 0, zombies 1 to 3, husks 4 to 13. Below 7, the even ones are 0, 2, 4 and 6.
        let entries = [entry("wither", 1, &[Boss]), entry("zombie", 3, &[]), entry("husk", 10, &[])];
        assert_eq!(counts(7, &entries), [(1, 0), (3, 1), (10, 2)]);

        let wave = Wave::build(7, &entries, 20);
        let type_at = |index| wave.entry_at(index).map(|entry| &entry.entity_type["minecraft:".len()..]);
        assert_eq!(
            [0, 1, 4, 14, 15, 16].map(type_at),
            ["wither", "zombie", "husk", "zombie", "husk", "husk"].map(Some)
        );
        assert_eq!(type_at(17), None);
    }

    #[test]
    fn the_gap_is_twice_the_pace_and_half_that_for_a_horde() {
        let gap = |amount, flags: &[Flag]| Wave::build(1, &[entry("zombie", amount, flags)], 20).gap_ticks();
        assert_eq!(gap(4, &[]), 40);
        assert_eq!(gap(10, &[]), 36, "11 with the clone");
        assert_eq!(gap(20, &[]), 18);
        assert_eq!(gap(10, &[Horde]), 9);
        assert_eq!(gap(300, &[]), 1);
    }

    #[test]
    fn without_a_pool_the_waves_run_out() {
        let waves = waves(vec![vec![entry("zombie", 1, &[])]; 2]);
        assert_eq!([0, 1, 2, 3].map(|number| waves.wave(number).is_some()), [false, true, true, false]);
    }

    #[test]
    fn the_pool_cycles_while_figures_follow_the_displayed_wave() {
        let mut waves = waves(vec![vec![entry("zombie", 1, &[])]; 30]);
        waves.sudden_death = vec![vec![entry("husk", 5, &[])], vec![entry("stray", 5, &[])]];
        let type_of = |number| waves.wave(number).unwrap().groups[0].entry.entity_type.replace("minecraft:", "");
        assert_eq!([30, 31, 32, 33].map(type_of), ["zombie", "husk", "stray", "husk"]);

        let wave = waves.wave(33).unwrap();
        assert_eq!(wave.groups[0].originals, 8);
        assert_close(wave.stats(wave.groups[0].entry).max_health, 32.5);
    }
}
