use std::collections::BTreeMap;

use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

const POINTS_TO_WIN: u32 = 20;

#[derive(Clone, Serialize, Deserialize)]
struct Round {
    world: WorldId,
    centre: Vec3,
    seconds: u32,
    /// By name, since a player's id changes when they rejoin.
    points: BTreeMap<String, u32>,
}

struct Hill {
    round: Durable<Option<Round>>,
}

impl Plugin for Hill {
    const NAME: &str = "hill";

    fn resume() -> Result<Self> {
        Ok(Self { round: Durable::open("round")? })
    }

    fn setup(on: &mut Setup<Self>) {
        on.command("hill start", "Lays the hill where you stand", Self::start).needs_player().permission("hill.start");
        on.command("hill score", "Shows the points", Self::score);
        on.timer(Self::each_second);
    }
}

mortar_sdk::plugin!(Hill);

impl Hill {
    fn start(&mut self, call: &mut Call) -> Result<Reply> {
        if self.round.is_some() {
            fail!("a round is already on");
        }
        let player = entities::info(call.player()?)?;
        let (world, feet) = (player.in_world, player.position.block());
        let corner = |offset: i32| BlockPos::new(feet.x + offset, feet.y - 1, feet.z + offset);
        blocks::fill(world, corner(-2), corner(2), blocks::state_of("gold_block")?)?;
        self.round.set(Some(Round { world, centre: feet.bottom_centre(), seconds: 0, points: BTreeMap::new() }));
        timers::set("second", 20, Some(20))?;
        Ok(Reply::text("&6Hold the hill!"))
    }

    fn score(&mut self, _: &mut Call) -> Result<Reply> {
        let Some(round) = &*self.round else { fail!("no round is on; try hill start") };
        let lines: Vec<String> = round.points.iter().map(|(name, points)| format!("{name}: {points}")).collect();
        Reply::text(lines.join("\n")).with_data(&round.points)
    }
}

impl Hill {
    fn each_second(&mut self, _timer: String) -> Result {
        let Some(mut round) = (*self.round).clone() else { return Ok(()) };
        round.seconds += 1;
        if round.seconds % 5 == 0 {
            send_zombie(&round)?;
        }
        let near = entities::nearby(round.world, round.centre, 3.0)?;
        let holders: Vec<EntityId> = players::online().into_iter().filter(|player| near.contains(player)).collect();
        if let [king] = holders[..] {
            let name = players::info(king)?.name;
            let points = round.points.entry(name.clone()).or_default();
            *points += 1;
            display::action_bar(king, &format!("&6{points} of {POINTS_TO_WIN}"))?;
            if *points == POINTS_TO_WIN {
                return self.crown(&name);
            }
        }
        self.round.set(Some(round));
        Ok(())
    }

    fn crown(&mut self, name: &str) -> Result {
        display::broadcast(&format!("&6{name} is king of the hill!"))?;
        columns::remove(&entities::owned())?;
        timers::cancel("second");
        self.round.set(None);
        Ok(())
    }
}

fn send_zombie(round: &Round) -> Result {
    if entities::owned().len() < 8 {
        let angle = random::fraction() * std::f64::consts::TAU;
        let place = round.centre + Vec3::new(angle.cos(), 0.0, angle.sin()) * 10.0;
        let zombie = entities::spawn(round.world, "zombie", place)?;
        mobs::set_behaviour(zombie, Some(mobs::usual_behaviour("zombie")?))?;
    }
    Ok(())
}
