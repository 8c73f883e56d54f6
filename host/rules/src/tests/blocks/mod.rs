//! What blocks do by themselves. Expected figures are Minecraft's, as its wiki gives them.

mod bounds;
mod flames;
mod fluids;
mod shapes;

use mortar_data::{BlockBox, BlockPos, BlockState, EntityKind, EquipmentSlot, Face, Hand, Item, ItemStack};
use mortar_world::{BlockHit, Clicked, Index};

use super::Plain;
use crate::{blocks::after_change, building};

fn at([x, y, z]: [i32; 3]) -> BlockPos {
    BlockPos::new(x, y, z)
}

fn area(from: [i32; 3], to: [i32; 3]) -> BlockBox {
    BlockBox::between(at(from), at(to)).unwrap()
}

/// Sets a block as the console does.
fn set(plain: &mut Plain, position: [i32; 3], block: &str) {
    plain.fill(position, position, block);
    after_change(&mut plain.universe, plain.world, at(position), None);
}

#[track_caller]
fn assert_is(plain: &mut Plain, position: [i32; 3], block: &str) {
    assert_eq!(plain.block(position), BlockState::parse(block).unwrap(), "at {position:?}");
}

fn count(plain: &Plain, from: [i32; 3], to: [i32; 3], name: &str) -> usize {
    area(from, to).positions().filter(|&at| plain.universe.worlds.block_at(plain.world, at).name() == name).count()
}

fn count_entities(plain: &Plain, kind: EntityKind) -> usize {
    plain.universe.entities.all().filter(|(_, body)| body.kind == kind).count()
}

/// Counts an item on the ground.
fn lying(plain: &Plain, item: &str) -> u32 {
    let dropped = plain.universe.entities.awake_with_details().filter_map(|(_, details)| details.dropped.as_ref());
    dropped.filter(|it| it.stack.item.name() == item).map(|it| u32::from(it.stack.count)).sum()
}

/// Has a stand-in take some of an item in hand, and right-click a block with it.
fn click(plain: &mut Plain, player: Index, (item, count): (&str, u8), position: [i32; 3], face: Face) {
    let stack = ItemStack::new(Item::parse(item).unwrap(), count);
    plain.universe.entities.set_equipment(player, EquipmentSlot::MainHand, Some(stack)).unwrap();
    let hit = BlockHit { position: at(position), face, is_upper_half: false };
    building::right_click(&mut plain.universe, player, Hand::Main, Clicked::Block(hit));
    plain.allow_requests();
}

fn held(plain: &Plain, player: Index) -> Option<(&'static str, u8)> {
    plain.universe.entities.details(player).equipment(EquipmentSlot::MainHand).map(|it| (it.item.name(), it.count))
}
