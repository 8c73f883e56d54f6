//! An NPC's `activity`.

use mortar_config::Node;

use super::reader::{Reader, given, number, ticks};
use crate::rules::patrol::Patrol;

const MOST_STOPS: usize = 32;
/// The usual speed is a stroll, in blocks a second.
const USUAL_SPEED: f64 = 2.0;

impl Reader<'_> {
    pub fn patrol(&self, npc: Node) -> Option<Patrol> {
        let activity = given(npc, "activity")?;
        let stops: Vec<_> = self.patrol_stops(npc).into_iter().filter_map(|stop| Some(self.spot(stop)?.at)).collect();
        if !activity.is_map() || activity.get("patrol").is_none() {
            let fix = "write `activity: {patrol: [[x, y, z], [x, y, z]]}`".to_owned();
            activity.warn("this `activity` has no `patrol` positions, so the NPC stands still", Some(fix));
            return None;
        }
        activity.known_keys(&["patrol", "speed", "pauseTicks"]);
        let blocks_per_tick = number(activity, "speed", 0.1..=10.0).unwrap_or(USUAL_SPEED) / 20.0;
        Some(Patrol { stops, blocks_per_tick, pause_ticks: ticks(activity, "pauseTicks").unwrap_or(0) })
    }

    pub fn patrol_stops<'n>(&self, npc: Node<'n>) -> Vec<Node<'n>> {
        let activity = npc.get("activity").filter(|activity| activity.is_map());
        activity.map(|activity| self.places(activity, "patrol", MOST_STOPS)).unwrap_or_default()
    }
}
