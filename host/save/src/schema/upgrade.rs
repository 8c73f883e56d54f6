//! Turns the rows of format 1 into those of format 2.

use std::collections::BTreeMap;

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
            access: access.into(),
            columns,
            requests: requests.into_iter().map(|(request, involved)| (request.into(), involved)).collect(),
            block_updates: Vec::new(),
            console_lines: Vec::from_iter(console_lines.into_iter().map(|(author, line)| v2::QueuedLine {
                author,
                player: None,
                line,
            })),
            leases: Default::default(),
            paused_leases: Vec::new(),
        }
    }
}

same_fields!(World { id, difference, built_on; info: Into::into });
same_fields!(WorldInfo {
    name, owner, spawn, day_time, day_runs, dimension, difficulty; source: Into::into
} new { weather: "clear".into(), weather_ticks_left: None, rules: BTreeMap::new() });
same_fields!(Access { is_whitelist_on, imported; } new {
    groups: BTreeMap::new(), banned_addresses: BTreeMap::new(), mutes: BTreeMap::new()
});
same_fields!(Interaction { player, world, target; held: optional });

impl From<v1::Source> for v2::Source {
    fn from(source: v1::Source) -> Self {
        match source {
            v1::Source::Empty => Self::Empty,
            v1::Source::Flat => Self::Flat,
            v1::Source::File(path) => Self::File(path),
        }
    }
}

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
same_fields!(Entity { body; details: |details: Option<Box<v1::Details>>| details.map(|it| Box::new(with_key((*it).into()))) });
same_fields!(Details {
    name, effects, projectile, vehicle, viewers, recovery, burns_until_tick;
    mind: optional,
    equipment: |equipment: [_; 6]| equipment.map(optional),
    player: optional,
    dropped: optional,
} new { absorption: 0.0, lost_air: 0, loose_block: None, appearance: None, attributes: Vec::new(), tags: Vec::new() });
// A plugin may be keeping track of any of them, as it does of what players throw.
same_fields!(Dropped { free_at_tick, gone_at_tick; stack: Into::into } new { is_thrown: true });
// With no instincts, a mob goes on as it did, and no boss vanishes from a Peaceful world.
same_fields!(Mind {
    behaviour, target, denied, route, next_search_tick, next_shot_tick, next_summons_tick, blasts_at_tick, drowns_at_tick;
} new { instincts: 0, forgets_at_tick: None, is_way_clear: false, errand: None, home: None });
same_fields!(Player {
    game_mode, held_slot, uuid, last_attack_tick, died_at_tick, experience_points, littered_until_tick;
    inventory: slots,
    activity: Into::into,
    task: optional,
} new {
    key: String::new(), respawns_at: None, spawn_point: None, world_mode: None,
    nourishment: v2::Nourishment { food: 20, saturation: 5.0 }
});
same_fields!(Selector { id, kind, excluded_kinds, owner, world, limit; } new { among: None });
same_fields!(Activity {
    is_sneaking, is_sprinting, is_flying, is_gliding, may_fly, using, dragged_slots, digging, late_digs, last_dig,
    loading_until, last_click, last_blow, last_swing;
    window: optional,
    cursor: optional,
    pace: Into::into,
} new { is_on_soul_block: false, grid: Vec::new(), sign: None, meal: None, bed: None, harmed_until_tick: 0 });
same_fields!(Menu { owner, key, title; items: slots });
same_fields!(Pace { debt, paid_until, risen, moves_hovering, free_distance, free_rise, since_footstep, glide_debt; });

impl From<v1::Task> for v2::Task {
    fn from(task: v1::Task) -> Self {
        match task {
            v1::Task::Walk(goal) => Self::Walk(goal),
            v1::Task::Fight(targets) => Self::Fight(targets.into()),
        }
    }
}

impl From<v1::Window> for v2::Window {
    fn from(window: v1::Window) -> Self {
        match window {
            v1::Window::Chest(position) => Self::Chest(position),
            v1::Window::Menu(menu) => Self::Menu(menu.into()),
        }
    }
}

fn with_key(mut details: v2::Details) -> v2::Details {
    if let (Some(player), Some(name)) = (&mut details.player, &details.name) {
        player.key = player.uuid.clone().unwrap_or_else(|| format!("stand-in:{}", name.to_ascii_lowercase()));
    }
    details
}

same_fields!(Plugin {
    manifest, file, installed, status, bars, sidebars, timers, random, has_data_folder, sent_out;
    registrations: Into::into,
    // The weights follow from the events.
    inbox: |v1::Inbox { letters, weights: _ }| each(letters),
} new {
    breakdown: None,
    name_tags: Default::default(),
    tab_lists: Default::default(),
    permissions: Default::default(),
    exchanges: v2::Exchanges { awaited: Default::default(), sent: 0, http_paid_at_tick: 0 },
    carried: None
});
same_fields!(Registrations {
    commands, aliases, suggestions, named_events;
    topics: |topics: BTreeMap<_, _>| topics.into_iter().map(|(topic, one)| (name_of(topic).into(), vec![one])).collect(),
} new { provided: Vec::new(), secrets: Default::default() });

fn name_of(topic: v1::Topic) -> &'static str {
    match topic {
        v1::Topic::Ticks => "ticks",
        v1::Topic::Players => "players",
        v1::Topic::Spawns => "spawns",
        v1::Topic::Damages => "damages",
        v1::Topic::Deaths => "deaths",
        v1::Topic::Removals => "removals",
        v1::Topic::ProjectileHits => "projectile-hits",
        v1::Topic::BlockChanges => "block-changes",
        v1::Topic::BreakHook => "break-hook",
        v1::Topic::PlaceHook => "place-hook",
        v1::Topic::InteractHook => "interact-hook",
        v1::Topic::DamageHook => "damage-hook",
        v1::Topic::TargetHook => "target-hook",
        v1::Topic::Swings => "swings",
        v1::Topic::MenuClicks => "menu-clicks",
    }
}

impl From<v1::QueuedEvent> for v2::QueuedEvent {
    fn from(queued: v1::QueuedEvent) -> Self {
        match queued {
            // A plugin had one handler for each event, which is called whatever this says.
            v1::QueuedEvent::World { event, author } => Self::World { event: event.into(), author, is_owned: true },
            v1::QueuedEvent::Named { name, source, json } => Self::Named { name, source, json },
        }
    }
}

impl From<v1::Event> for v2::Event {
    fn from(event: v1::Event) -> Self {
        match event {
            v1::Event::Joined { player } => Self::Joined { player },
            v1::Event::Left { player, name } => Self::Left { player, name },
            v1::Event::Respawned { player } => Self::Respawned { player },
            v1::Event::ChangedWorld { player, from, to } => Self::ChangedWorld { player, from, to },
            v1::Event::Swung { player } => Self::Swung { player },
            v1::Event::Spawned { entity, parent } => Self::Spawned { entity, parent },
            v1::Event::Damaged { hit, dealt } => Self::Damaged { hit, dealt },
            v1::Event::Died(death) => Self::Died(death),
            v1::Event::Removed { entity } => Self::Removed { entity },
            v1::Event::Hit(impact) => Self::Hit(impact),
            v1::Event::Broke { change, done } => Self::Broke { change, done },
            v1::Event::Placed { change, done } => Self::Placed { change, done },
            v1::Event::MenuClicked(click) => Self::MenuClicked(click),
        }
    }
}
