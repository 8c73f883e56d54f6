//! What other plugins ask and hear. A follower is known to them only through `boss:summon`, or the answer to a spawn.

use game_kit::bosses::{RemoveBoss, SpawnBoss, Spawned};
use mortar_sdk::prelude::*;
use mortar_sdk::requests::Answer;
use serde::Deserialize;
use serde_json::Value;

use super::PhaseBosses;
use super::boss::{Boss, BossId, Origin, Spot};
use super::life::Birth;
use crate::files::boss_file::BossFile;
use crate::rules::MAX_LEVEL;

/// The payload of `boss:spawn`.
#[derive(Deserialize)]
struct SpawnEvent {
    request: String,
    #[serde(flatten)]
    asked: SpawnBoss,
}

pub fn subscribe(on: &mut Setup<PhaseBosses>) {
    on.request::<SpawnBoss>(|plugin, asked| {
        let spawned = spawn(plugin, &asked.request, None).and_then(|id| describe(plugin, id));
        Ok(spawned.map_or_else(|cause| Answer::Refused(cause.to_string()), Answer::Done))
    });
    on.request::<RemoveBoss>(|plugin, asked| remove(plugin, asked.request).map(Answer::Done));
    on.event("boss:spawn", |plugin, SpawnEvent { request, asked }| {
        if let Err(reason) = spawn(plugin, &asked, Some(&request)) {
            publish("boss:spawn-failed", json!({ "request": request, "reason": reason.to_string() }));
        }
        Ok(())
    });
    on.event("boss:remove", remove);
}

pub fn remove(plugin: &mut PhaseBosses, RemoveBoss { boss }: RemoveBoss) -> Result {
    plugin.with_boss(boss, |fight| {
        fight.dismiss_reinforcements();
        fight.remove();
    });
    // Those that outlived the boss, or one of its followers.
    let left = plugin.roster.all().filter(|other| other.origin == Origin::Follower(boss));
    left.map(|follower| follower.id).collect::<Vec<_>>().into_iter().for_each(|id| plugin.dismiss(id));
    plugin.play(|engine, _| engine.halt(|who| who.leader == boss));
    Ok(())
}

fn describe(plugin: &PhaseBosses, id: BossId) -> Result<Spawned> {
    let Some(boss) = plugin.roster.get(id) else { fail!("the boss was gone at once") };
    // A boss that has just spawned has its id for a body.
    let company = plugin.roster.all().filter(|other| other.leader() == id);
    let led = |one: &Boss| one.mounts.iter().map(|mount| mount.1).chain(one.reinforcements.clone()).collect::<Vec<_>>();
    Ok(Spawned { boss: id, entity: boss.body, followers: company.flat_map(led).collect() })
}

fn spawn(plugin: &mut PhaseBosses, asked: &SpawnBoss, request: Option<&str>) -> Result<BossId> {
    if asked.level.is_some_and(|level| !(1.0..=MAX_LEVEL as f64).contains(&level)) {
        fail!("a level is from 1 to {MAX_LEVEL}");
    }
    let spot = Spot::new(asked.world, Vec3::new(asked.x, asked.y, asked.z));
    let birth = Birth::new(plugin.library.spawnable(&asked.file)?, spot, Origin::Request);
    let (level, audience) = (asked.level.map(|level| level as u32), asked.audience.clone());
    plugin.spawn(Birth { level, audience, request, ..birth })
}

pub fn spawned(boss: &Boss, file: &BossFile, request: Option<&str>) {
    if boss.is_follower() {
        return summoned(boss.leader(), boss.body);
    }
    publish(
        "boss:spawned",
        json!({ "request": request, "boss": boss.id, "entity": boss.body, "file": file.file_name() }),
    );
}

pub fn summoned(leader: BossId, entity: EntityId) {
    publish("boss:summon", json!({ "boss": leader, "entity": entity }));
}

pub fn switched(boss: &Boss, old_file: &BossFile, new_file: &BossFile) {
    if boss.is_follower() {
        return summoned(boss.leader(), boss.body);
    }
    let switch = json!({
        "boss": boss.id,
        "old_entity": boss.former_body,
        "new_entity": boss.body,
        "old_file": old_file.file_name(),
        "new_file": new_file.file_name(),
        "phase": boss.chain.number(),
    });
    publish("boss:phase-switch", switch);
}

pub fn died(boss: &Boss, file: &BossFile, killer: Option<EntityId>) {
    if !boss.is_follower() {
        publish(
            "boss:death",
            json!({ "boss": boss.id, "entity": boss.body, "file": file.file_name(), "killer": killer }),
        );
    }
}

pub fn removed(boss: &Boss) {
    if !boss.is_follower() {
        publish("boss:removed", json!({ "boss": boss.id }));
    }
}

/// A field without a value is left out.
fn publish(name: &str, mut payload: Value) {
    if let Value::Object(fields) = &mut payload {
        fields.retain(|_, value| !value.is_null());
    }
    if let Err(cause) = messaging::publish(name, payload) {
        log::warn(format_args!("{name} was not published: {cause}"));
    }
}
