//! A furnace's fire, and what it does to the three slots as time passes.

use mortar_sdk::ItemStack;
use serde::{Deserialize, Serialize};

pub const TICKS_PER_ITEM: u32 = 200;
/// Without a flame, an item's progress goes back this fast.
const COOLING_PER_TICK: u32 = 2;

/// What a furnace holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Slots {
    pub input: Option<ItemStack>,
    pub fuel: Option<ItemStack>,
    pub output: Option<ItemStack>,
}

/// What the items in the slots are good for.
pub struct Charge {
    /// What one of the input becomes, with that item's stack size.
    pub product: Option<(ItemStack, u8)>,
    /// One of the fuel burns this long, which is 0 if it is no fuel.
    pub burn_ticks: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fire {
    ticks_left: u32,
    /// The fuel that burns now had this many ticks when it was lit.
    burn_ticks: u32,
    progress: u32,
    /// The progress belongs to this item.
    item: Option<String>,
}

impl Fire {
    /// Lets time pass. It goes from one change to the next, so a long time costs no more than the items that it uses.
    pub fn run(&mut self, slots: &mut Slots, charge: &Charge, mut ticks: u32) {
        let item = slots.input.as_ref().map(|input| input.item.clone());
        if item != self.item {
            (self.item, self.progress) = (item, 0);
        }
        // A lava bucket leaves something that does not burn.
        let mut burn_ticks = charge.burn_ticks;
        loop {
            let product = product_with_room(slots, charge);
            if !self.is_lit() && product.is_some() && burn_ticks > 0 && slots.fuel.is_some() {
                (self.ticks_left, self.burn_ticks) = (burn_ticks, burn_ticks);
                if take_one(&mut slots.fuel).is_some_and(|fuel| fuel.item_name() == "lava_bucket")
                    && slots.fuel.is_none()
                {
                    (slots.fuel, burn_ticks) = (Some(ItemStack::of("minecraft:bucket")), 0);
                }
            }
            if !self.is_lit() {
                self.progress = self.progress.saturating_sub(ticks.saturating_mul(COOLING_PER_TICK));
            }
            if !self.is_lit() || ticks == 0 {
                return;
            }
            let step = ticks.min(self.ticks_to_change(slots, charge));
            (ticks, self.ticks_left) = (ticks - step, self.ticks_left - step);
            self.progress = if product.is_some() { self.progress + step } else { 0 };
            if let Some(product) = product.filter(|_| self.progress >= TICKS_PER_ITEM) {
                self.progress = 0;
                take_one(&mut slots.input);
                let count = slots.output.as_ref().map_or(0, |output| output.count) + product.count;
                slots.output = Some(ItemStack { count, ..product.clone() });
            }
        }
    }

    pub fn is_lit(&self) -> bool {
        self.ticks_left > 0
    }

    /// Returns how long it is until the next item is done or the fuel is spent, if nobody touches the slots.
    pub fn ticks_to_change(&self, slots: &Slots, charge: &Charge) -> u32 {
        let to_next_item = product_with_room(slots, charge).map(|_| TICKS_PER_ITEM - self.progress);
        to_next_item.map_or(self.ticks_left, |ticks| ticks.min(self.ticks_left))
    }

    /// Returns the window's flame and arrow, each from 0 to 1.
    pub fn gauges(&self) -> (f32, f32) {
        (self.ticks_left as f32 / self.burn_ticks.max(1) as f32, self.progress as f32 / TICKS_PER_ITEM as f32)
    }
}

fn product_with_room<'a>(slots: &Slots, charge: &'a Charge) -> Option<&'a ItemStack> {
    let (product, stack_size) = charge.product.as_ref().filter(|_| slots.input.is_some())?;
    let fits = |output: &ItemStack| {
        (&output.item, &output.name, &output.lore) == (&product.item, &product.name, &product.lore)
            && output.count.saturating_add(product.count) <= *stack_size
    };
    slots.output.as_ref().is_none_or(fits).then_some(product)
}

fn take_one(slot: &mut Option<ItemStack>) -> Option<ItemStack> {
    let stack = slot.take()?;
    *slot = (stack.count > 1).then(|| ItemStack { count: stack.count - 1, ..stack.clone() });
    Some(ItemStack { count: 1, ..stack })
}

#[cfg(test)]
mod tests {
    use mortar_sdk::random::Dice;

    use super::*;

    fn some(item: &str, count: u8) -> Option<ItemStack> {
        (count > 0).then(|| ItemStack { count, ..ItemStack::of(item) })
    }

    fn iron(raw: u8, fuel: (&str, u8), ingots: u8) -> Slots {
        Slots { input: some("raw_iron", raw), fuel: some(fuel.0, fuel.1), output: some("iron_ingot", ingots) }
    }

    fn burning_for(burn_ticks: u32) -> Charge {
        Charge { product: Some((ItemStack::of("iron_ingot"), 64)), burn_ticks }
    }

    fn after(ticks: u32, mut slots: Slots, burn_ticks: u32) -> (Slots, bool) {
        let mut fire = Fire::default();
        fire.run(&mut slots, &burning_for(burn_ticks), ticks);
        (slots, fire.is_lit())
    }

    #[test]
    fn an_item_takes_200_ticks_and_a_coal_smelts_eight() {
        let loaded = || iron(10, ("coal", 1), 0);
        assert_eq!(after(199, loaded(), 1_600), (iron(10, ("coal", 0), 0), true));
        assert_eq!(after(200, loaded(), 1_600), (iron(9, ("coal", 0), 1), true));
        assert_eq!(after(u32::MAX, loaded(), 1_600), (iron(2, ("coal", 0), 8), false));
    }

    #[test]
    fn progress_carries_over_from_one_plank_to_the_next() {
        assert_eq!(after(600, iron(5, ("oak_planks", 2), 0), 300), (iron(2, ("oak_planks", 0), 3), false));
    }

    #[test]
    fn lava_leaves_its_bucket_which_does_not_burn() {
        let (slots, _) = after(5_000, iron(9, ("lava_bucket", 1), 0), 400);
        assert_eq!(slots, iron(7, ("minecraft:bucket", 1), 2));
    }

    #[test]
    fn no_fuel_is_lit_without_room_for_the_result() {
        assert_eq!(after(1_000, iron(5, ("stick", 9), 63), 100), (iron(4, ("stick", 7), 64), false));
        let other = Slots { output: some("glass", 1), ..iron(5, ("coal", 1), 0) };
        assert_eq!(after(1_000, other.clone(), 1_600), (other, false));
    }

    #[test]
    fn another_input_starts_afresh() {
        let (mut fire, mut slots) = (Fire::default(), iron(1, ("coal", 1), 0));
        fire.run(&mut slots, &burning_for(1_600), 150);
        slots.input = some("iron_ore", 1);
        fire.run(&mut slots, &burning_for(1_600), 100);
        assert_eq!((slots.output, fire.gauges().1), (None, 0.5));
    }

    #[test]
    fn one_long_run_equals_many_ticks_and_keeps_every_item() {
        let mut dice = Dice::with_seed(1);
        for _ in 0..100 {
            let [raw, fuel, ingots] = [(); 3].map(|()| dice.whole(0, 64) as u8);
            let (ticks, charge) = (dice.whole(1, 3_000), burning_for(dice.whole(0, 500)));
            let (mut fire, mut slots) = (Fire::default(), iron(raw, ("stick", fuel), ingots));
            (0..ticks).for_each(|_| fire.run(&mut slots, &charge, 1));
            let count = |slot: &Option<ItemStack>| slot.as_ref().map_or(0, |stack| stack.count);
            assert_eq!(count(&slots.input) + count(&slots.output), raw + ingots);
            assert_eq!(after(ticks, iron(raw, ("stick", fuel), ingots), charge.burn_ticks), (slots, fire.is_lit()));
        }
    }
}
