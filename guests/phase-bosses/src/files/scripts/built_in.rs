//! The words that only built-in powers may use. `powers/mod.rs` says what each is for.

use mortar_config::Node;

use super::Reader;
use super::keys::{self, Keys, Read};
use crate::script::{Deed, Gate, Guidance, Need, Routine, Shot};

#[rustfmt::skip]
const NEEDS: [(&str, Need); 8] = [
    ("AI", Need::Ai), ("FREE", Need::Free), ("MONSTER", Need::Monster), ("TARGET", Need::Target), ("ONCE", Need::Once),
    ("OVERHEAD", Need::Overhead), ("LANDED", Need::Landed), ("FEW_RAISED", Need::FewRaised),
];
#[rustfmt::skip]
const ROUTINES: [(&str, Routine); 22] = [
    ("RAISE_SHIELDS", Routine::RaiseShields), ("LINES_OF_LIGHTNING", Routine::LinesOfLightning),
    ("ROCKET_FOR_EACH_DAMAGER", Routine::RocketForEachDamager), ("AWAIT_LANDING", Routine::AwaitLanding),
    ("RISE", Routine::Rise), ("HOLE", Routine::Hole), ("CHILL", Routine::Chill), ("FIND_FLOOR", Routine::FindFloor),
    ("GLIDE", Routine::Glide), ("FIND_PATIENT", Routine::FindPatient), ("TEND", Routine::Tend),
    ("DEATH_SLICE", Routine::DeathSlice), ("HARMLESS_RAY", Routine::HarmlessRay), ("PHOTON_RAY", Routine::PhotonRay),
    ("PILLARS", Routine::Pillars), ("FROST_BOOTS", Routine::FrostBoots), ("RAISE", Routine::Raise),
    ("CHANT", Routine::Chant), ("MARK_SHOCKWAVE", Routine::MarkShockwave), ("SHOCKWAVE", Routine::Shockwave),
    ("TORNADO", Routine::Tornado), ("WATCH_THE_RAISED", Routine::WatchTheRaised),
];

impl Reader<'_> {
    pub(super) fn gate<'a>(&mut self, node: Node<'a>) -> Read<'a, Gate> {
        let keys = Keys::of(node, "`Gate`")?;
        let needs = keys.list("needs")?.into_iter().map(|node| keys::choice(node, "a need", &NEEDS));
        let gate = Gate {
            every_ticks: figure(&keys, "every")?.map(|ticks| ticks as u64),
            nth: figure(&keys, "nth")?.map(|nth| nth as u32),
            needs: needs.collect::<Read<_>>()?,
            causes: keys.words("causes")?,
            other_causes: keys.words("otherCauses")?,
            cooldown_unit: figure(&keys, "cooldownUnit")?,
        };
        self.finish(&keys);
        Ok(gate)
    }

    pub(super) fn built_in_deed<'a>(&mut self, name: &str, keys: &Keys<'a>) -> Read<'a, Option<Deed>> {
        let amount = || keys.number("amount", 1.0).map(|amount| amount.0);
        Ok(Some(match name {
            _ if !self.is_built_in => return Ok(None),
            "CANCEL_DAMAGE" => Deed::CancelDamage,
            "HURT" => Deed::Hurt {
                amount: amount()?,
                is_per_point: keys.flag("perPoint", false)?,
                heeds_shields: keys.flag("heedsShields", false)?,
            },
            "SHOOT" => Deed::Shoot(self.shot(keys)?.into()),
            "BLAST" => Deed::Blast { power: keys.number("power", 1.0)?.0, burns: keys.flag("burns", false)? },
            "CALL_AT" => Deed::CallAt,
            "PICK" => Deed::Pick,
            "SAY" => Deed::Say {
                key: keys::text(keys.require("key")?)?.to_owned(),
                lines: keys.words("lines")?,
                ticks: keys.whole("duration", 80)?.0 as u64,
                chance: keys.number("chance", 1.0)?.0,
            },
            "ROLL_LOOT" => Deed::RollLoot(amount()? as u32),
            "COINS" => Deed::Coins,
            _ => return Ok(ROUTINES.iter().find(|routine| routine.0 == name).map(|routine| Deed::Routine(routine.1))),
        }))
    }

    fn shot<'a>(&mut self, keys: &Keys<'a>) -> Read<'a, Shot> {
        let homing = Guidance::Homing(keys.number("pull", 0.0)?.0, keys.whole("pullTicks", 0)?.0 as u64);
        let guidances = [
            ("STEADY", Guidance::Steady),
            ("TO_THE_SPOT", Guidance::ToTheSpot),
            ("HOMING", homing),
            ("CHASING", Guidance::Chasing),
            ("CIRCLING", Guidance::Circling),
        ];
        Ok(Shot {
            kind: keys::text(keys.require("sValue")?)?.to_owned(),
            item: keys.text("item")?.map(str::to_owned),
            trail: keys.text("trail")?.map(str::to_owned),
            count: keys.whole("amount", 1)?.0 as u32,
            speed: figure(keys, "speed")?,
            drift: keys.get("vValue").map(|node| self.vector(node)).unwrap_or_default(),
            scatter: keys.number("scatter", 0.0)?.0,
            gravity: keys.number("gravity", 0.0)?.0,
            lifetime_ticks: keys.whole("duration", 1_200)?.0 as u64,
            is_harmless: keys.flag("harmless", false)?,
            needs_a_victim: keys.flag("needsVictim", false)?,
            guidance: keys.choice("guidance", &guidances, Guidance::None)?,
        })
    }
}

fn figure<'a>(keys: &Keys<'a>, key: &'static str) -> Read<'a, Option<f64>> {
    Ok(keys.get(key).map(keys::amount).transpose()?.map(|amount| amount.0))
}
