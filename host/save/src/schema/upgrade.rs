//! Turns the rows of format 1 into those of format 2.

use super::{v1, v2};

/// Converts a struct whose fields keep their names. Those after the semicolon go through a function, and those
/// after `new` get a value.
macro_rules! same_fields {
    ($type:ident { $($same:ident),* ; $($changed:ident: $convert:expr),* $(,)? } $(new { $($new:ident: $value:expr),* })?) => {
        impl From<v1::$type> for v2::$type {
            fn from(v1::$type { $($same,)* $($changed,)* }: v1::$type) -> Self {
                Self { $($same,)* $($changed: $convert($changed),)* $($($new: $value,)*)? }
            }
        }
    };
}

fn optional<Old: Into<New>, New>(value: Option<Old>) -> Option<New> {
    value.map(Old::into)
}

fn each<Old: Into<New>, New>(values: Vec<Old>) -> Vec<New> {
    values.into_iter().map(Old::into).collect()
}

fn slots(slots: Vec<Option<v1::ItemStack>>) -> Vec<Option<v2::ItemStack>> {
    slots.into_iter().map(optional).collect()
}

impl From<v1::Header> for v2::Header {
    fn from(v1::Header(world, runtime): v1::Header) -> Self {
        let v1::WorldHeader { tick, worlds, worlds_made, main_world, client_tick, access, columns, requests } = world;
        let v1::RuntimeHeader { seed, console_lines } = runtime;
        Self {
            format: 2,
            data_version: v1::DATA_VERSION,
            seed,
            tick,
            client_tick,
            worlds: each(worlds),
            worlds_made,
            main_world,
            access,
            columns,
            requests: requests.into_iter().map(|(request, involved)| (request.into(), involved)).collect(),
            console_lines,
        }
    }
}

same_fields!(World { id, info, difference, built_on; });
same_fields!(Interaction { player, world, target; held: optional });

impl From<v1::Request> for v2::Request {
    fn from(request: v1::Request) -> Self {
        match request {
            v1::Request::Damage(hit) => Self::Damage(hit),
            v1::Request::Break(change) => Self::Break(change),
            v1::Request::Place(change) => Self::Place(change),
            v1::Request::Interact(click) => Self::Interact(click.into()),
            v1::Request::Target { mob, target } => Self::Target { mob, target },
        }
    }
}

/// The rows `chest` join their chunks afterwards.
impl From<v1::Chunk> for v2::Chunk {
    fn from(v1::Chunk { sections }: v1::Chunk) -> Self {
        Self { sections, biomes: Vec::new(), block_entities: Vec::new(), inherits: v2::Inherits::Details }
    }
}

same_fields!(ItemStack { item, count, name, lore; } new { components: Default::default() });
same_fields!(EntityPage { number; slots: each });
same_fields!(EntitySlot { generation, numbers; entity: optional });
same_fields!(Person { name, account; offline: optional });
same_fields!(Entity { body; details: |details: Option<Box<v1::Details>>| details.map(|it| Box::new((*it).into())) });
same_fields!(Details {
    name, effects, projectile, vehicle, viewers, mind, recovery, burns_until_tick;
    equipment: |equipment: [_; 6]| equipment.map(optional),
    player: optional,
    dropped: optional,
});
same_fields!(Dropped { free_at_tick, gone_at_tick; stack: Into::into });
same_fields!(Player {
    game_mode, held_slot, uuid, task, last_attack_tick, died_at_tick, experience_points, littered_until_tick;
    inventory: slots,
    activity: Into::into,
});
same_fields!(Activity {
    is_sneaking, is_sprinting, is_flying, is_gliding, may_fly, using, dragged_slots, digging, late_digs, last_dig,
    loading_until, last_click, last_blow, last_swing;
    window: optional,
    cursor: optional,
    pace: Into::into,
} new { is_on_soul_block: false });
same_fields!(Menu { owner, key, title; items: slots });
same_fields!(Pace { debt, paid_until, risen, moves_hovering, free_distance, free_rise, since_footstep, glide_debt; });

impl From<v1::Window> for v2::Window {
    fn from(window: v1::Window) -> Self {
        match window {
            v1::Window::Chest(position) => Self::Chest(position),
            v1::Window::Menu(menu) => Self::Menu(menu.into()),
        }
    }
}

same_fields!(Plugin {
    manifest, file, installed, status, registrations, bars, sidebars, timers, random, has_data_folder, sent_out;
    // The weights follow from the events.
    inbox: |v1::Inbox { letters, weights: _ }| letters,
});
