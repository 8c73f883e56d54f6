//! What a chest holds.

use mortar_sdk::ItemStack;
use mortar_sdk::random::Dice;
use serde::{Deserialize, Serialize};

pub const CHEST_SLOTS: usize = 27;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LootRow {
    pub item: ItemStack,
    pub amount: (u8, u8),
    pub drop_percent: f64,
}

/// Each row has its own chance. A count may be more than the item's stack size.
pub fn roll(table: &[LootRow], dice: &mut Dice) -> Vec<ItemStack> {
    let drawn = |row: &LootRow| {
        let (least, most) = row.amount;
        happens(row.drop_percent, dice)
            .then(|| ItemStack { count: dice.whole(least.into(), most.into()) as u8, ..row.item.clone() })
    };
    table.iter().filter_map(drawn).collect()
}

pub fn happens(percent: f64, dice: &mut Dice) -> bool {
    dice.chance(percent / 100.0)
}

pub fn in_stacks(items: &ItemStack, stack_size: u8) -> impl Iterator<Item = ItemStack> {
    let taken = (0..items.count).step_by(stack_size.into());
    taken.map(move |taken| ItemStack { count: stack_size.min(items.count - taken), ..items.clone() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drop_chance_is_a_percentage() {
        let row = |item, drop_percent| LootRow { item: ItemStack::of(item), amount: (2, 4), drop_percent };
        let (table, dice) = ([row("never", 0.0), row("half", 50.0), row("always", 100.0)], &mut Dice::with_seed(1));
        let items: Vec<ItemStack> = (0..2_000).flat_map(|_| roll(&table, dice)).collect();
        let times = |item| items.iter().filter(|stack| stack.item == item).count();
        assert_eq!((times("never"), times("always")), (0, 2_000));
        assert!((900..1_100).contains(&times("half")));
        assert!(items.iter().all(|stack| (2..=4).contains(&stack.count)));
    }

    #[test]
    fn a_large_amount_is_split() {
        let pearls = ItemStack { count: 40, ..ItemStack::of("ender_pearl") };
        assert_eq!(in_stacks(&pearls, 16).map(|stack| stack.count).collect::<Vec<_>>(), [16, 16, 8]);
    }
}
