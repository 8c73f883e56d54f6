//! Both grids and the recipe book. The recipes are Minecraft's.

use mortar_data::{
    ClickMode::{Drag, Pickup, PickupAll, QuickMove, Swap, Throw},
    Face, GameRule, Item, ItemStack,
};
use mortar_world::{Action, Index, Ingredient, LeaseParts, Method, OwnerId, Recipe, Template, window_slots};

use super::Plain;
use crate::{crafting, leases, players, spawning};

pub const TABLE: [i32; 3] = [2, 64, 0];
pub const GAME: OwnerId = OwnerId(0);
const PLANKS: &str = "oak_planks|birch_planks";

fn ingredient(names: &str) -> Ingredient {
    Ingredient::new(names.split('|').filter(|name| *name != "-").map(|name| Item::parse(name).unwrap()).collect())
        .unwrap()
}

/// `width` is 0 for a shapeless recipe.
fn recipe(width: usize, cells: &str, makes: &str, count: u8) -> Recipe {
    let cells = cells.replace('P', PLANKS).split(' ').map(ingredient).collect();
    let method = if width == 0 { Method::Shapeless(cells) } else { Method::Shaped { width, cells } };
    Recipe::new(method, ItemStack::parse(makes, count).unwrap()).unwrap()
}

impl Plain {
    /// A world with crafting, a table, and a few recipes.
    pub(crate) fn workshop() -> (Self, Index) {
        let mut plain = Self::new();
        let smelting = Method::Smelting(ingredient("oak_log"));
        let recipes = vec![
            recipe(0, "oak_log", "oak_planks", 4),
            recipe(1, "P P", "stick", 4),
            recipe(2, "P P P stick - stick", "wooden_axe", 1),
            recipe(0, "honey_bottle", "sugar", 3),
            recipe(0, "shulker_box red_dye", "red_shulker_box", 1),
            Recipe::new(smelting, ItemStack::new(Item::CHARCOAL, 1)).unwrap(),
        ];
        plain.universe.recipes.set(GAME, recipes);
        plain.universe.recipes.set_fuels(GAME, ingredient("oak_log|oak_planks|charcoal"));
        plain.universe.worlds.set_rule(plain.world, GameRule::Crafting, 1).unwrap();
        plain.fill(TABLE, TABLE, "crafting_table");
        let alex = plain.client();
        (plain, alex)
    }

    /// Lists what a window holds, as `slot:count item`.
    pub(crate) fn shown(&self, player: Index) -> String {
        let slots = window_slots(&self.universe, player).into_iter().enumerate();
        let words = slots.filter_map(|(slot, it)| it.map(|it| format!("{slot}:{} {}", it.count, it.item.name())));
        words.collect::<Vec<_>>().join(", ")
    }

    /// Counts an item on the ground.
    pub(crate) fn lying(&self, item: Item) -> u32 {
        let stacks =
            self.universe.entities.awake_with_details().filter_map(|(_, it)| Some(&it.dropped.as_ref()?.stack));
        stacks.filter(|stack| stack.item == item).map(|stack| u32::from(stack.count)).sum()
    }

    /// Moves a whole stack.
    pub(crate) fn carry(&mut self, player: Index, from: i16, to: i16) {
        self.click(player, from, 0, Pickup);
        self.click(player, to, 0, Pickup);
    }

    fn fill_up(&mut self, player: Index) {
        (0..36).for_each(|_| self.give(player, "dirt", 64));
    }

    fn pick_in_book(&mut self, player: Index, number: u32, makes_all: bool) {
        self.act(player, Action::PlaceRecipe { number, makes_all });
    }
}

fn grid(cells: &str) -> Vec<Option<ItemStack>> {
    cells.split(' ').map(|cell| (cell != "-").then(|| ItemStack::parse(cell, 1).unwrap())).collect()
}

#[test]
fn a_pattern_counts_anywhere_mirrored_and_of_mixed_planks() {
    let (plain, _) = Plain::workshop();
    for (cells, made) in [
        ("- oak_planks - birch_planks", Some("stick")),
        ("oak_planks oak_planks - -", None),
        ("oak_planks - - - - - oak_planks - -", None),
        ("oak_planks oak_planks - oak_planks stick - - stick -", Some("wooden_axe")),
        ("- oak_planks birch_planks - stick oak_planks - stick -", Some("wooden_axe")),
        ("oak_planks oak_planks - oak_planks stick - stick - -", None),
        ("oak_log oak_log - -", None),
        ("red_dye - - shulker_box", Some("red_shulker_box")),
        ("red_dye - - shulker_box[container=[{slot:0,item:{id:\"diamond\"}}]]", None),
    ] {
        assert_eq!(plain.universe.recipes.crafted(&grid(cells)).map(|it| it.makes().item.name()), made, "{cells}");
    }
}

#[test]
fn ingredients_that_overlap_are_shared_out_and_the_shorter_list_wins() {
    let (mut plain, _) = Plain::workshop();
    let made = |plain: &Plain, cells| plain.universe.recipes.crafted(&grid(cells)).map(|it| it.makes().item.name());
    let own = vec![recipe(0, "P oak_planks", "bowl", 1), recipe(3, "- - - - oak_log -", "apple", 1)];
    let before = plain.hash();
    plain.universe.begin(OwnerId(1));
    plain.universe.recipes.set(OwnerId(1), own);
    assert_eq!(made(&plain, "oak_planks birch_planks - -"), Some("bowl"));
    assert_eq!(made(&plain, "birch_planks birch_planks - -"), None);
    assert_eq!(made(&plain, "oak_log - - -"), Some("apple"));
    assert_ne!(plain.hash(), before);
    plain.universe.roll_back();
    assert_eq!((made(&plain, "oak_log - - -"), plain.hash()), (Some("oak_planks"), before));
}

#[test]
fn each_kind_of_click_takes_a_whole_result() {
    let (mut plain, alex) = Plain::workshop();
    plain.give(alex, "oak_log", 30);
    plain.carry(alex, 36, 3);
    assert_eq!(plain.shown(alex), "0:4 oak_planks, 3:30 oak_log");
    plain.click(alex, 0, 1, Pickup);
    plain.click(alex, 0, 0, Pickup);
    plain.click(alex, 9, 0, PickupAll);
    plain.click(alex, 9, 0, Pickup);
    plain.click(alex, 0, 2, Swap);
    plain.click(alex, 0, 2, Swap);
    plain.click(alex, 0, 0, Throw);
    assert_eq!(plain.shown(alex), "0:4 oak_planks, 3:26 oak_log, 9:8 oak_planks, 38:4 oak_planks");
    assert_eq!(plain.lying(Item::OAK_PLANKS), 4);
    plain.click(alex, 0, 0, QuickMove);
    assert_eq!(plain.shown(alex), "9:52 oak_planks, 38:64 oak_planks");
}

#[test]
fn a_shift_click_stops_when_a_result_no_longer_fits() {
    let (mut plain, alex) = Plain::workshop();
    plain.give(alex, "oak_planks", 54);
    plain.give(alex, "oak_log", 5);
    plain.carry(alex, 37, 1);
    plain.fill_up(alex);
    plain.click(alex, 0, 0, QuickMove);
    assert_eq!(plain.counts(alex, &[1, 36]), [3, 62]);
    plain.act(alex, Action::CloseWindow);
    assert_eq!((plain.counts(alex, &[0, 1]), plain.lying(Item::OAK_LOG)), (vec![0, 0], 3));
}

#[test]
fn a_bottle_is_left_in_the_grid_or_else_in_the_inventory() {
    let (mut plain, alex) = Plain::workshop();
    plain.give(alex, "honey_bottle", 3);
    plain.carry(alex, 36, 1);
    plain.click(alex, 0, 0, QuickMove);
    assert_eq!(plain.shown(alex), "1:1 glass_bottle, 36:2 glass_bottle, 44:9 sugar");
}

#[test]
fn a_table_takes_drags_and_shift_clicks_and_gives_all_back_when_it_goes() {
    let (mut plain, alex) = Plain::workshop();
    plain.give(alex, "oak_planks", 7);
    plain.give(alex, "stick", 1);
    plain.use_on(alex, TABLE, Face::Up);
    plain.click(alex, 37, 0, Pickup);
    for (slot, stage) in [(-999, 0), (0, 1), (6, 1), (9, 1), (-999, 2)] {
        plain.click(alex, slot, stage, Drag);
    }
    assert_eq!(plain.shown(alex), "0:4 stick, 6:3 oak_planks, 9:3 oak_planks, 38:1 stick");
    plain.click(alex, 38, 0, QuickMove);
    assert_eq!(plain.shown(alex), "1:1 stick, 6:3 oak_planks, 9:3 oak_planks");
    plain.fill(TABLE, TABLE, "air");
    plain.step(1);
    assert_eq!(plain.shown(alex), "36:7 oak_planks, 37:1 stick");
}

#[test]
fn where_crafting_is_off_the_grid_takes_nothing_and_a_table_is_a_plain_block() {
    let (mut plain, alex) = Plain::workshop();
    plain.give(alex, "oak_log", 2);
    plain.carry(alex, 36, 1);
    plain.universe.worlds.set_rule(plain.world, GameRule::Crafting, 0).unwrap();
    plain.step(1);
    plain.carry(alex, 36, 1);
    plain.click(alex, 36, 0, Pickup);
    plain.use_on(alex, TABLE, Face::Up);
    assert_eq!((plain.shown(alex).as_str(), plain.block([2, 65, 0]).name()), ("36:1 oak_log", "oak_log"));
}

#[test]
fn the_book_lays_out_one_craft_more_each_time_and_spares_named_items() {
    let (mut plain, alex) = Plain::workshop();
    let named = ItemStack::new(Item::OAK_PLANKS, 9).labelled(Some("Keepsake".into()), Vec::new()).unwrap();
    players::give(&mut plain.universe.entities, alex, named).unwrap();
    plain.give(alex, "oak_planks", 5);
    plain.give(alex, "birch_planks", 6);
    plain.pick_in_book(alex, 2, false);
    assert_eq!(plain.counts(alex, &[1, 2, 3, 4]), [0; 4], "an axe needs a table");
    plain.use_on(alex, TABLE, Face::Up);
    plain.pick_in_book(alex, 1, false);
    plain.pick_in_book(alex, 1, false);
    assert_eq!(plain.counts(alex, &[0, 2, 5, 37]), [4, 2, 2, 9]);
    plain.pick_in_book(alex, 1, true);
    assert_eq!(plain.shown(alex), "0:4 stick, 2:5 oak_planks, 5:5 birch_planks, 37:9 oak_planks, 39:1 birch_planks");
    plain.pick_in_book(alex, 2, false);
    assert_eq!(plain.shown(alex), "37:9 oak_planks, 38:5 oak_planks, 39:6 birch_planks");
}

#[test]
fn a_grid_that_fits_nowhere_goes_along_to_another_world_and_waits_out_a_lease() {
    let (mut plain, alex) = Plain::workshop();
    plain.give(alex, "oak_log", 7);
    plain.use_on(alex, TABLE, Face::Up);
    plain.carry(alex, 37, 9);
    plain.fill_up(alex);
    leases::take(&mut plain.universe, GAME, alex, LeaseParts::INVENTORY, 0).unwrap();
    plain.step(2);
    assert_eq!((plain.shown(alex).as_str(), plain.lying(Item::OAK_LOG)), ("", 0));

    assert!(leases::release(&mut plain.universe, GAME, "0-0"));
    let other = plain.universe.worlds.create("other", Template::flat(), None).unwrap();
    spawning::teleport(&mut plain.universe, alex, other, [0.5, 64.0, 0.5].into()).unwrap();
    plain.step(1);
    assert_eq!(plain.lying(Item::OAK_LOG), 7);
    assert!(plain.universe.entities.all().all(|(_, body)| body.world == other));
}

#[test]
fn crafting_from_the_inventory_rounds_up_and_is_all_or_nothing() {
    let (mut plain, alex) = Plain::workshop();
    plain.give(alex, "oak_log", 3);
    let mut craft = |item, count, has_table| {
        crafting::craft(&mut plain.universe, alex, item, count, has_table).map_err(|cause| cause.to_string())
    };
    let too_many = craft(Item::OAK_PLANKS, 13, false).unwrap_err();
    assert_eq!(too_many, "Alex has enough for only 12: the recipe for 4 oak_planks is 1 oak_log");
    assert_eq!([craft(Item::OAK_PLANKS, 5, false), craft(Item::STICK, 1, false)], [Ok(8), Ok(4)]);
    assert_eq!(craft(Item::WOODEN_AXE, 1, false).unwrap_err(), "wooden_axe needs a crafting table within reach");
    assert_eq!(craft(Item::CHARCOAL, 1, true).unwrap_err(), "no recipe crafts charcoal");
    assert_eq!(craft(Item::WOODEN_AXE, 1, true), Ok(1));
    assert_eq!(plain.shown(alex), "36:1 oak_log, 37:3 oak_planks, 38:2 stick, 39:1 wooden_axe");
    assert_eq!(crafting::tables_in_reach(&plain.universe, alex).len(), 1);
}
