//! The parts of built-in powers that no script can say. Their timing is in the powers' scripts, and none keeps state:
//! each run follows from its number, its fixed places and its start's seed.

mod blasts;
mod hazards;
mod helpers;

pub use blasts::blast;
use mortar_sdk::Vec3;

use super::act::{Act, Flow, Scene};
use super::stage::{Change, Effect};
use crate::rules::{direction, up};
use crate::script::{Need, Routine};

const MOST_RAISED_TO_BEGIN: usize = 9;
const FROST_BOOTS: &str = "leather_boots[enchantments={frost_walker:2,depth_strider:3}]";
const CHILL_TICKS: u32 = 140;
const CHILL_MEMORY_TICKS: u32 = 100;

pub fn run(act: &mut Act, routine: Routine) -> Flow {
    match routine {
        Routine::RaiseShields => {
            let open_side = act.dice().index(4);
            act.scene.perform(Effect::RaiseShields { open_side });
        }
        Routine::FrostBoots => act.scene.perform(Effect::Boots(FROST_BOOTS.into())),
        Routine::LinesOfLightning => lines_of_lightning(act),
        Routine::RocketForEachDamager => rockets(act),
        Routine::Rise => rise(act),
        Routine::Chill => chill(act),
        Routine::AwaitLanding if act.scene.itself().is_on_ground => {
            act.go_on(None, None, 0);
            return Flow::End;
        }
        Routine::AwaitLanding => {}
        Routine::Hole => blasts::hole(act),
        Routine::MarkShockwave => blasts::mark_shockwave(act),
        Routine::Shockwave => blasts::shockwave(act),
        Routine::Tornado => blasts::tornado(act),
        Routine::DeathSlice => hazards::death_slice(act),
        Routine::HarmlessRay | Routine::PhotonRay => hazards::photon_ray(act, routine == Routine::PhotonRay),
        Routine::Pillars => hazards::pillars(act),
        Routine::FindFloor => helpers::find_floor(act),
        Routine::Glide => return helpers::glide(act),
        Routine::FindPatient => helpers::find_patient(act),
        Routine::Tend => return helpers::tend(act),
        Routine::Raise => return helpers::raise(act),
        Routine::WatchTheRaised => return helpers::watch_the_raised(act),
        Routine::Chant => return helpers::chant(act),
    }
    Flow::Go
}

/// Says what the boss lacks, if a need is not met. Those that go by cooldowns and counts are judged with these.
pub fn lack(scene: &mut Scene, need: Need, has_direct: bool) -> Option<&'static str> {
    let (is_met, lack) = match need {
        Need::Free | Need::Once => return None,
        Need::Ai => (scene.itself().has_ai, "the boss has no AI"),
        Need::Monster => (scene.stage.is_monster(scene.who), "the boss is no monster"),
        Need::Target => (has_direct || scene.stage.has_target(scene.who), "the boss has no target"),
        Need::Landed => (is_a_flying_dragon(scene) != Some(true), "the dragon is in flight"),
        Need::Overhead => {
            let (place, players) = (scene.itself().place, scene.stage.players(scene.who));
            let is_below = players.iter().any(|player| !player.is_protected && player.is_near(place, 10.0, 100.0));
            (is_below && is_a_flying_dragon(scene) != Some(false), "the boss is not over a player")
        }
        Need::FewRaised => {
            (scene.stage.followers(scene.who, helpers::RAISED) <= MOST_RAISED_TO_BEGIN, "it has raised enough")
        }
    };
    (!is_met).then_some(lack)
}

/// Returns `None` for any other mob.
fn is_a_flying_dragon(scene: &mut Scene) -> Option<bool> {
    const LANDED_WITHIN: u8 = 3;
    let itself = Some(scene.itself()).filter(|it| &*it.kind == "ender_dragon")?;
    Some((0..=LANDED_WITHIN).all(|depth| !scene.block(itself.place.shifted(up(-f64::from(depth)))).is_solid))
}

/// One strike for each block of the way to each player, 5 ticks apart.
fn lines_of_lightning(act: &mut Act) {
    let here = act.scene.itself().place;
    for foe in act.beings() {
        let step = direction(here.position, foe.feet());
        for strike in 1..=foe.feet().distance(here.position).ceil().max(1.0) as u64 {
            act.go_on(None, Some(here.shifted(step * strike as f64)), 5 * strike);
        }
    }
}

fn rockets(act: &mut Act) {
    const TRIES: usize = 5;
    let here = act.scene.itself().place;
    for _ in 0..act.scene.stage.damagers(act.scene.who) {
        let free = (0..TRIES).find_map(|_| {
            let [x, z] = [(); 2].map(|()| act.dice().index(9) as f64 - 4.0);
            Some(here.shifted(Vec3::new(x, 3.0, z))).filter(|&place| !act.scene.block(place).is_solid)
        });
        let Some(place) = free else { return };
        act.go_on(None, Some(place), 0);
    }
}

fn rise(act: &mut Act) {
    let itself = act.scene.itself();
    let above = itself.place.shifted(up(10.0));
    // Through a roof, it would be left up there.
    let is_open = (1..10).all(|blocks| !act.scene.block(itself.place.shifted(up(blocks.into()))).is_solid);
    if &*itself.kind != "ghast" && is_open && act.scene.block(above).is_air() {
        act.scene.change(Change::Teleport(itself.id, above));
    }
}

/// Slowness II, and one level more for each further hit in time. The effect itself remembers the last.
fn chill(act: &mut Act) {
    for victim in act.beings() {
        let recent = act
            .scene
            .stage
            .effect_on(victim.id, "slowness")
            .filter(|&(_, left)| left >= CHILL_TICKS - CHILL_MEMORY_TICKS);
        let amplifier = recent.map_or(1, |(amplifier, _)| amplifier.saturating_add(1));
        act.scene.change(Change::Potion {
            entity: victim.id,
            effect: "slowness".into(),
            amplifier,
            ticks: CHILL_TICKS,
        });
    }
}
