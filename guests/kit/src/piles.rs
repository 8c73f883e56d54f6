//! Items counted by kind, whatever stacks they came in.

use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

/// Each kind is a stack whose own count plays no part, with the total.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Piles(Vec<(ItemStack, u32)>);

impl Piles {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&ItemStack, u32)> {
        self.0.iter().map(|(kind, count)| (kind, *count))
    }

    pub fn count_of(&self, kind: &ItemStack) -> u32 {
        self.iter().find(|(other, _)| are_alike(other, kind)).map_or(0, |(_, count)| count)
    }

    pub fn add(&mut self, kind: &ItemStack, count: u32) {
        match self.0.iter_mut().find(|(other, _)| are_alike(other, kind)) {
            Some((_, total)) => *total += count,
            None => self.0.extend((count > 0).then(|| (kind.clone(), count))),
        }
    }

    pub fn add_all(&mut self, others: &Self) {
        others.iter().for_each(|(kind, count)| self.add(kind, count));
    }

    /// Returns how many there were to take.
    pub fn take(&mut self, kind: &ItemStack, most: u32) -> u32 {
        let Some(index) = self.0.iter().position(|(other, _)| are_alike(other, kind)) else { return 0 };
        let taken = most.min(self.0[index].1);
        self.0[index].1 -= taken;
        if self.0[index].1 == 0 {
            self.0.remove(index);
        }
        taken
    }

    /// Moves what fits into a player's inventory. Returns whether anything did.
    pub fn give_to(&mut self, player: EntityId) -> bool {
        let mut has_given = false;
        self.0.retain_mut(|(kind, total)| {
            let stack_size = names::stack_size(&kind.item).unwrap_or(1);
            while *total > 0 {
                let count = u32::from(stack_size).min(*total) as u8;
                let left = players::give(player, &ItemStack { count, ..kind.clone() }).unwrap_or(count);
                *total -= u32::from(count - left);
                has_given |= left < count;
                if left > 0 {
                    break;
                }
            }
            *total > 0
        });
        has_given
    }
}

impl FromIterator<ItemStack> for Piles {
    fn from_iter<I: IntoIterator<Item = ItemStack>>(stacks: I) -> Self {
        let mut piles = Self::default();
        stacks.into_iter().for_each(|stack| piles.add(&stack, stack.count.into()));
        piles
    }
}

fn are_alike(a: &ItemStack, b: &ItemStack) -> bool {
    a.item == b.item && a.name == b.name && a.lore == b.lore
}
