use mortar_data::{Attribute, Effect, EntityKind, GameMode, Hand};
use mortar_world::{
    Account, Activity, Appearance, Ban, Behaviour, Belongings, Body, Brain, Carried, Details, Digging, Dropped, Entity,
    EntityId, Errand, Habits, Instincts, LateDig, Lease, Location, Menu, MoveAllowance, Nourishment, Owned, OwnerId,
    Player, Projectile, Recovery, Selector, Skin, StatusEffect, Task, Traits, Window,
    save::{EntityPage, Person, SavedSlot},
};

use super::{Persist, persist_enum, persist_flags, persist_id, persist_name, persist_struct};
use crate::schema::v2;

persist_id!(EntityId => EntityId, OwnerId => OwnerId);
persist_name!(EntityKind, Effect);
persist_name!(@fixed Attribute);

persist_struct!(EntityPage => EntityPage { number, slots });
persist_struct!(SavedSlot => EntitySlot { generation, entity, numbers });
persist_struct!(Person => Person { name, account, offline });
persist_struct!(Account => Account { uuid, is_operator, is_whitelisted, ban, permissions });
persist_struct!(Ban => Ban { reason, expires });

impl Persist for Entity {
    type Stored = v2::Entity;

    fn store(&self) -> Self::Stored {
        let Self { body, details } = self;
        // In a box, since most of a horde has none.
        v2::Entity { body: body.store(), details: details.as_ref().map(|details| Box::new(details.store())) }
    }

    fn load(v2::Entity { body, details }: Self::Stored, data_version: i32) -> Result<Self, String> {
        let details = details.map(|details| Persist::load(*details, data_version)).transpose()?;
        Ok(Self { body: Body::load(body, data_version)?, details })
    }
}

persist_struct!(Body => Body {
    kind, world, owner, position, velocity, yaw, pitch, health, max_health, scale, fall_distance, traits, on_ground,
    dormant,
});
persist_flags!(Traits => u16, [PHYSICS, GRAVITY, INVULNERABLE, INVISIBLE, GLOWING, SILENT, NAME_VISIBLE, JOSTLES, BABY]);
persist_struct!(Details => Details {
    name, equipment, effects, projectile, player, dropped, loose_block, vehicle, viewers, brain as mind, recovery, burns_until_tick,
    absorption, lost_air, appearance, attributes, tags,
});
persist_enum!(Appearance => Appearance { Skin(skin), Item(stack), Block(block) });
persist_struct!(Skin => Skin { value, signature });
persist_struct!(StatusEffect => StatusEffect { effect, amplifier, ends_at_tick });
persist_struct!(Projectile => Projectile { shooter, damage, gravity, expires_at_tick });
persist_struct!(Dropped => Dropped { stack, free_at_tick, gone_at_tick, is_thrown });
persist_struct!(Recovery => Recovery { deals_at_tick, takes_at_tick });

persist_struct!(Brain => Mind {
    behaviour, instincts, target, forgets_at_tick, denied, route, is_way_clear, next_search_tick, next_shot_tick,
    next_summons_tick, strikes_at_tick as blasts_at_tick, drowns_at_tick, errand, home,
});
persist_struct!(Errand => Errand { heading, ends_at_tick, is_escape });
persist_flags!(Instincts => u8, [WANDERS, NEEDS_SIGHT, HITS_BACK, AFFLICTS, FLEES, DEFENDS, LEAVES_ON_PEACEFUL]);
persist_struct!(Behaviour => Behaviour { habits, speed, damage, range });
persist_flags!(Habits => u8, [HUNTS, MOVES, ATTACKS, MULTIPLIES, BREAKS_BLOCKS]);

persist_struct!(Player => Player {
    key, game_mode, inventory, held_slot, uuid, activity, task, last_attack_tick, died_at_tick, experience_points,
    littered_until_tick, respawns_at, spawn_point, world_mode, nourishment,
});
persist_struct!(Nourishment => Nourishment { food, saturation });
persist_enum!(GameMode => GameMode { Survival, Creative, Adventure, Spectator });
persist_struct!(Activity => Activity {
    is_sneaking, is_sprinting, is_flying, is_gliding, is_on_soul_block, may_fly, using, window, cursor, grid,
    dragged_slots, sign, digging, late_digs, last_dig, loading_until, pace, last_click, last_blow, last_swing,
    meal, bed, harmed_until_tick,
});
persist_enum!(Hand => Hand { Main, Off });
persist_enum!(Window => Window {
    Chest(position), Menu(menu), DoubleChest { upper, lower }, Table(position), Furnace(position),
});
persist_struct!(Menu => Menu { owner, key, title, items });
persist_struct!(Digging => Digging { world, position, since, shown_stage });
persist_struct!(LateDig => LateDig { position, block, due });
persist_struct!(MoveAllowance => Pace {
    debt, paid_until, risen, moves_hovering, free_distance, free_rise, since_footstep, glide_debt,
});
persist_enum!(Task => Task { Walk(goal), Fight(targets), Mine { block, progress }, Collect(block) });
persist_struct!(Selector => Selector { id, kind, excluded_kinds, owner, world, limit, among });
persist_enum!(Owned => Owned { ByNobody, By(owner) });

persist_struct!(Location => Location { world, position, yaw, pitch });
persist_struct!(Lease => Lease { holder, kept, wait_ticks, ends_at_tick, is_released });
persist_struct!(Belongings => Belongings {
    place, items, game_mode, health, nourishment, experience_points, effects, absorption, attributes,
});
persist_struct!(Carried => Carried { inventory, equipment, cursor, grid, held_slot });
