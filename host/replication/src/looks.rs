//! How an entity looks to a client: its metadata, attributes, equipment and effects.

use std::collections::BTreeMap;

use mortar_data::{
    BARE_HAND_ATTACKS_PER_SECOND, BlockPos, Effect, Enchantment, EntityKind, EquipmentSlot, GameMode, Hand, ItemStack,
};
use mortar_protocol::{
    Frames, Profile, Uuid,
    clientbound::{self, Angle, Animation, Attribute, Billboard, EntityFlags, ListedPlayer, Metadata, Pose, Spawn},
};
use mortar_world::{Appearance, Body, Details, Entity, EntityId, Index, Traits, Universe};

use crate::{ids, session::Session};

/// A client caps the attribute here, so greater health is shown as a share of it.
const MOST_SHOWN_HEALTH: f64 = 1_024.0;
/// A client moves other entities over three ticks, and displays must keep pace with them.
const DISPLAY_GLIDE_TICKS: u8 = 3;

/// How a client turns an entity's yaw and pitch into the way that it points.
#[derive(Clone, Copy)]
pub enum Facing {
    Forwards,
    /// A dragon points away from its yaw.
    Backwards,
    /// A projectile's yaw and pitch both run the other way.
    AlongItsFlight,
}

impl Facing {
    /// Returns how a client turns this entity.
    pub fn of(universe: &Universe, index: Index) -> Self {
        let (kind, details) = (universe.entities.body(index).kind, universe.entities.details(index));
        match details.projectile {
            Some(_) if !kind.is_living() => Self::AlongItsFlight,
            _ if ids::is_dragon(kind) => Self::Backwards,
            _ => Self::Forwards,
        }
    }

    /// Returns the yaw and pitch to send.
    #[inline]
    pub fn look_of(self, body: &Body) -> (f32, f32) {
        let (way, degrees) = (body.velocity, |y: f64, x: f64| y.atan2(x).to_degrees() as f32);
        match self {
            Self::Forwards => (body.yaw, body.pitch),
            Self::Backwards => (body.yaw + 180.0, body.pitch),
            Self::AlongItsFlight => (degrees(way.x, way.z), degrees(way.y, way.x.hypot(way.z))),
        }
    }
}

/// Adds a player to a client's list, and returns the UUID that it knows them by.
pub fn list_player(
    out: &mut Frames,
    universe: &Universe,
    player: EntityId,
    sessions: &BTreeMap<EntityId, Session>,
) -> Uuid {
    let Some(index) = universe.entities.find(player) else { return Uuid(0) };
    let stand_in = Profile {
        uuid: uuid_of(universe, index),
        name: universe.entities.player_name(index).to_owned(),
        properties: Vec::new(),
    };
    let profile = sessions.get(&player).map_or(&stand_in, |session| &session.profile);
    let game_mode = universe.entities.player(index).map_or(GameMode::Survival, |player| player.game_mode);
    clientbound::add_player(out, &ListedPlayer { profile, game_mode, listed: true, latency_ms: 0 });
    profile.uuid
}

/// Writes the packets that make an entity appear.
pub fn introduce(out: &mut Frames, universe: &Universe, index: Index) {
    let body @ Body { kind, position, velocity, .. } = universe.entities.body(index);
    let (entity, (yaw, pitch)) =
        (ids::client_id(universe.entities.id(index), kind), Facing::of(universe, index).look_of(&body));
    let block = match universe.entities.details(index).appearance.as_deref() {
        Some(&Appearance::Block(block)) => Some(block),
        _ => None,
    };
    clientbound::spawn_entity(
        out,
        &Spawn { entity, uuid: uuid_of(universe, index), kind, position, velocity, yaw, pitch, block },
    );
    if body.is_player() {
        clientbound::turn_head(out, entity, Angle::from_degrees(yaw));
    }
    // Fangs are invisible until they are told to bite.
    if kind == EntityKind::EVOKER_FANGS {
        clientbound::entity_status(out, entity, clientbound::EntityStatus::Attack);
    }
    // Text turns to its reader. An item or a block stays as it is put.
    let billboard = if kind == EntityKind::TEXT_DISPLAY { Billboard::Centre } else { Billboard::Fixed };
    let usual = [Metadata::Billboard(billboard), Metadata::GlideTicks(DISPLAY_GLIDE_TICKS), Metadata::NoDescription];
    clientbound::metadata(out, entity, kind, &usual);
    if let Some(loose) = universe.entities.details(index).loose_block {
        let ticks_left = loose.ends_at_tick.saturating_sub(universe.tick()).clamp(1, u8::MAX.into());
        clientbound::metadata(out, entity, kind, &[Metadata::Fuse(ticks_left as u8)]);
    }
    describe(out, entity, None, &Entity { body, details: universe.entities.shared_details(index).cloned() });
}

/// Tells others what differs from `before`, or from a new entity of its kind.
pub fn describe(out: &mut Frames, id: i32, before: Option<&Entity>, now: &Entity) {
    let (old, new) = (Looks::before(before, now), Looks::of(now));
    describe_body(out, id, &old, &new);
    let is_text = now.body.kind == EntityKind::TEXT_DISPLAY;
    let changes = [
        (
            new.name != old.name,
            if is_text { Metadata::Text(new.name.unwrap_or_default()) } else { Metadata::CustomName(new.name) },
        ),
        (new.is_name_visible != old.is_name_visible && !is_text, Metadata::NameVisible(new.is_name_visible)),
        (new.is_aggressive != old.is_aggressive, Metadata::Aggressive(new.is_aggressive)),
        (new.is_baby != old.is_baby, Metadata::Baby(new.is_baby)),
        (new.aims_at != old.aims_at, Metadata::Swelling(new.aims_at.is_some())),
        (new.aims_at != old.aims_at, Metadata::BeamTarget(new.aims_at.map_or(0, EntityId::low_bits))),
        (new.is_silent != old.is_silent, Metadata::Silent(new.is_silent)),
        (new.is_weightless != old.is_weightless, Metadata::NoGravity(new.is_weightless)),
        (new.pose() != old.pose(), Metadata::Pose(new.pose())),
        (new.health != old.health, Metadata::Health(new.health)),
        (new.scale != old.scale, Metadata::DisplayScale(new.scale)),
    ];
    let dropped = new.dropped.filter(|_| new.dropped != old.dropped).map(Metadata::Item);
    let thrown = new.equipment[EquipmentSlot::MainHand as usize];
    let thrown = thrown.filter(|_| thrown != old.equipment[EquipmentSlot::MainHand as usize]).map(Metadata::ThrownItem);
    let shown = new.appearance.filter(|_| new.appearance != old.appearance).map(|appearance| match appearance {
        Appearance::Skin(skin) => Metadata::Skin(&skin.value, skin.signature.as_deref()),
        Appearance::Item(stack) => Metadata::ShownItem(stack),
        Appearance::Block(block) => Metadata::ShownBlock(*block),
    });
    let changes = changes.into_iter().filter_map(|(differs, value)| differs.then_some(value));
    let changes: Vec<Metadata<'_>> = changes.chain(dropped).chain(thrown).chain(shown).collect();
    clientbound::metadata(out, id, now.body.kind, &changes);

    let worn = EquipmentSlot::ALL
        .into_iter()
        .zip(new.equipment)
        .filter(|&(slot, stack)| stack != old.equipment[slot as usize]);
    let worn: Vec<_> = worn.collect();
    if !worn.is_empty() && now.body.kind.is_living() {
        clientbound::equipment(out, id, &worn);
    }
}

/// Tells a client what differs about its own player. Its items come through its window instead.
pub fn describe_to_self(out: &mut Frames, id: i32, before: Option<&Entity>, now: &Entity, tick: u64) {
    // A client keeps base values through a respawn, so a new player is told even those that are the usual.
    let unknown = Looks { max_health: f64::NAN, ..Looks::before(None, now) };
    describe_body(out, id, &before.map_or(unknown, Looks::of), &Looks::of(now));
    let (old, new) = (before.map_or(Details::NONE, details_of), details_of(now));
    let changes = [
        (new.lost_air != old.lost_air, Metadata::Air(Details::FULL_AIR.saturating_sub(new.lost_air))),
        (new.absorption != old.absorption, Metadata::Absorption(new.absorption as f32)),
        (bed_of(new) != bed_of(old), Metadata::Pose(Looks::of(now).pose())),
    ];
    let changes: Vec<_> = changes.into_iter().filter_map(|(differs, value)| differs.then_some(value)).collect();
    clientbound::metadata(out, id, now.body.kind, &changes);
    for ended in old.effects.iter().filter(|old| new.effect_level(old.effect) == 0.0) {
        clientbound::remove_effect(out, id, ended.effect);
    }
    for active in new.effects.iter().filter(|active| !old.effects.contains(active)) {
        clientbound::add_effect(
            out,
            id,
            active.effect,
            active.amplifier,
            active.ends_at_tick.saturating_sub(tick) as u32,
        );
    }
    if before.is_none() || fighting_attributes(new) != fighting_attributes(old) {
        clientbound::attributes(out, id, now.body.kind, &fighting_attributes(new));
    }
    if before.is_none() || enchanted_attributes(new) != enchanted_attributes(old) {
        clientbound::attributes(out, id, now.body.kind, &enchanted_attributes(new));
    }
    let speed = |details: &Details| details.attribute(mortar_data::Attribute::MovementSpeed) + details.soul_speed();
    if before.is_none() || (speed(new), speed_shares(new)) != (speed(old), speed_shares(old)) {
        clientbound::modified_attribute(out, id, Attribute::MovementSpeed, speed(new), &speed_shares(new));
    }
}

/// Returns the metadata that says whether an entity burns, sneaks, glides and the like.
pub fn flags_of(entity: &Entity) -> Metadata<'static> {
    Metadata::Flags(Looks::of(entity).flags)
}

/// Returns an entity's health on the scale that a client can show.
pub fn shown_health(body: &Body) -> f32 {
    (body.health * (MOST_SHOWN_HEALTH / body.max_health).min(1.0)) as f32
}

/// Writes what both a player's own client and others need.
fn describe_body(out: &mut Frames, id: i32, old: &Looks<'_>, new: &Looks<'_>) {
    if (new.max_health, new.scale) != (old.max_health, old.scale) {
        clientbound::attributes(
            out,
            id,
            new.kind,
            &[(Attribute::MaxHealth, new.max_health), (Attribute::Scale, new.scale.into())],
        );
    }
    if old.bed.is_some() && new.bed.is_none() {
        clientbound::animation(out, id, new.kind, Animation::WakeUp);
    }
    let changes = [
        (new.bed != old.bed, Metadata::Bed(new.bed)),
        (new.flags != old.flags, Metadata::Flags(new.flags)),
        (new.using != old.using, Metadata::UsingItem(new.using)),
    ];
    clientbound::metadata(
        out,
        id,
        new.kind,
        &changes.into_iter().filter_map(|(differs, value)| differs.then_some(value)).collect::<Vec<_>>(),
    );
}

/// Lists the changes to an entity's speed under the game's own names, since the client drops its sprinting bonus by
/// name.
fn speed_shares(details: &Details) -> Vec<(&'static str, f64)> {
    let sprints = details.player.as_ref().is_some_and(|player| player.activity.is_sprinting);
    let shares = [
        ("minecraft:effect.speed", 0.2 * details.effect_level(Effect::SPEED)),
        ("minecraft:effect.slowness", (-0.15 * details.effect_level(Effect::SLOWNESS)).max(-1.0)),
        ("minecraft:sprinting", if sprints { 0.3 } else { 0.0 }),
    ];
    shares.into_iter().filter(|&(_, share)| share != 0.0).collect()
}

fn fighting_attributes(details: &Details) -> [(Attribute, f64); 3] {
    let (armor, toughness) = details.armor_and_toughness();
    let attacks = details
        .equipment(EquipmentSlot::MainHand)
        .map_or(BARE_HAND_ATTACKS_PER_SECOND, |held| held.item.attack_speed());
    [(Attribute::Armor, armor), (Attribute::ArmorToughness, toughness), (Attribute::AttackSpeed, attacks)]
}

/// A client does not work these out from its items. It digs and moves as they say.
fn enchanted_attributes(details: &Details) -> [(Attribute, f64); 5] {
    let level = |slot, enchantment| details.enchantment_level(slot, enchantment);
    [
        (
            Attribute::MiningEfficiency,
            details.equipment(EquipmentSlot::MainHand).map_or(0.0, ItemStack::mining_efficiency),
        ),
        (Attribute::MovementEfficiency, if details.soul_speed() > 0.0 { 1.0 } else { 0.0 }),
        (Attribute::SneakingSpeed, (0.3 + 0.15 * level(EquipmentSlot::Legs, Enchantment::SWIFT_SNEAK)).min(1.0)),
        (
            Attribute::SubmergedMiningSpeed,
            if level(EquipmentSlot::Head, Enchantment::AQUA_AFFINITY) > 0.0 { 1.0 } else { 0.2 },
        ),
        (Attribute::WaterMovementEfficiency, (level(EquipmentSlot::Feet, Enchantment::DEPTH_STRIDER) / 3.0).min(1.0)),
    ]
}

struct Looks<'a> {
    kind: mortar_data::EntityKind,
    flags: EntityFlags,
    name: Option<&'a str>,
    is_name_visible: bool,
    is_silent: bool,
    is_aggressive: bool,
    is_baby: bool,
    /// The target of the attack that a mob is winding up.
    aims_at: Option<EntityId>,
    is_weightless: bool,
    health: f32,
    max_health: f64,
    scale: f32,
    using: Option<Hand>,
    bed: Option<BlockPos>,
    equipment: [Option<&'a ItemStack>; 6],
    dropped: Option<&'a ItemStack>,
    appearance: Option<&'a Appearance>,
}

impl<'a> Looks<'a> {
    fn of(entity: &'a Entity) -> Self {
        let (body, details) = (&entity.body, details_of(entity));
        let activity = details.player.as_ref().map(|player| &player.activity);
        let is_spectator = details.player.as_ref().is_some_and(|player| player.game_mode == GameMode::Spectator);
        let has = |own: Traits, effect: Effect| body.traits.contains(own) || details.effect_level(effect) > 0.0;
        let mut flags = EntityFlags::empty();
        flags.set(EntityFlags::INVISIBLE, has(Traits::INVISIBLE, Effect::INVISIBILITY) || is_spectator);
        flags.set(EntityFlags::ON_FIRE, details.burns_until_tick.is_some());
        flags.set(EntityFlags::GLOWING, has(Traits::GLOWING, Effect::GLOWING));
        flags.set(EntityFlags::SNEAKING, activity.is_some_and(|activity| activity.is_sneaking));
        flags.set(EntityFlags::SPRINTING, activity.is_some_and(|activity| activity.is_sprinting));
        flags.set(EntityFlags::GLIDING, activity.is_some_and(|activity| activity.is_gliding));
        let falls = body.traits.contains(Traits::PHYSICS | Traits::GRAVITY)
            && details.projectile.is_none_or(|shot| shot.gravity > 0.0);
        Self {
            kind: body.kind,
            flags,
            name: details.name.as_deref().filter(|_| !body.is_player()),
            is_name_visible: body.traits.contains(Traits::NAME_VISIBLE),
            is_silent: body.traits.contains(Traits::SILENT),
            is_aggressive: details.brain.as_ref().is_some_and(|brain| brain.target.is_some()),
            is_baby: body.traits.contains(Traits::BABY),
            aims_at: details.brain.as_ref().and_then(|brain| brain.strikes_at_tick.and(brain.target)),
            is_weightless: !falls,
            health: shown_health(body),
            max_health: (body.max_health + details.health_boost()).clamp(1.0, MOST_SHOWN_HEALTH),
            scale: body.scale,
            using: activity.and_then(|activity| activity.using).map(|(hand, _)| hand),
            bed: bed_of(details),
            equipment: EquipmentSlot::ALL.map(|slot| details.equipment(slot)),
            dropped: details.dropped.as_ref().map(|dropped| &dropped.stack),
            appearance: details.appearance.as_deref(),
        }
    }

    /// Returns what the client was told, or else what it assumes of a new entity like `now`.
    fn before(before: Option<&'a Entity>, now: &Entity) -> Self {
        before.map(Self::of).unwrap_or(Self {
            kind: now.body.kind,
            flags: EntityFlags::empty(),
            name: None,
            is_name_visible: false,
            is_silent: false,
            is_aggressive: false,
            is_baby: false,
            aims_at: None,
            is_weightless: false,
            health: now.body.kind.base_health() as f32,
            max_health: now.body.kind.base_health(),
            scale: 1.0,
            using: None,
            bed: None,
            equipment: [None; 6],
            dropped: None,
            appearance: None,
        })
    }

    fn pose(&self) -> Pose {
        match self.flags {
            _ if self.bed.is_some() => Pose::Sleeping,
            flags if flags.contains(EntityFlags::GLIDING) => Pose::Gliding,
            flags if flags.contains(EntityFlags::SNEAKING) => Pose::Sneaking,
            _ => Pose::Standing,
        }
    }
}

fn bed_of(details: &Details) -> Option<BlockPos> {
    details.player.as_ref()?.activity.bed
}

fn details_of(entity: &Entity) -> &Details {
    entity.details.as_deref().unwrap_or(Details::NONE)
}

pub fn uuid_of(universe: &Universe, index: Index) -> Uuid {
    /// Sets mobs' UUIDs apart from players' and boss bars'.
    const MOB: u128 = 0x6d6f_6200 << 96;
    match universe.entities.player(index) {
        Ok(player) => player
            .uuid
            .as_deref()
            .and_then(Uuid::parse)
            .unwrap_or_else(|| Uuid::offline(universe.entities.player_name(index))),
        Err(_) => Uuid(MOB | u128::from(universe.entities.id(index).0)),
    }
}
