//! Reads where each of its mobs is and moves it a step east, in two ways. `mortar bench boundary` times them.

use mortar_sdk::prelude::*;

const STEP: f64 = 1.0 / 64.0;
const MOBS_IN_A_ROW: u32 = 128;

struct Boundary {
    mobs: Vec<EntityId>,
}

impl Plugin for Boundary {
    const NAME: &str = "boundary";

    fn resume() -> Result<Self> {
        Ok(Self { mobs: entities::owned() })
    }

    fn setup(on: &mut Setup<Self>) {
        on.command("boundary spawn", "Puts mobs on a grid", Self::spawn).arg("count", Kind::between(1, 1_000_000));
        on.command("boundary calls", "Moves them with two calls for each", Self::move_by_calls);
        on.command("boundary columns", "Moves them with two calls in all", Self::move_by_columns);
    }
}

impl Boundary {
    fn spawn(&mut self, call: &mut Call) -> Result<Reply> {
        let place = |mob: u32| Vec3::new((mob % MOBS_IN_A_ROW).into(), 64.0, (mob / MOBS_IN_A_ROW).into());
        let places = (0..call.arg::<i32>()?.cast_unsigned()).map(place).collect();
        self.mobs.extend(columns::spawn(worlds::main_world(), "zombie", &places)?);
        Ok(Reply::text("Spawned"))
    }

    fn move_by_calls(&mut self, _: &mut Call) -> Result<Reply> {
        for &mob in &self.mobs {
            let info = entities::info(mob)?;
            entities::teleport(mob, info.in_world, info.position + Vec3::new(STEP, 0.0, 0.0))?;
        }
        Ok(Reply::text("Moved"))
    }

    fn move_by_columns(&mut self, _: &mut Call) -> Result<Reply> {
        let mut positions = columns::positions(&self.mobs)?;
        positions.xs.iter_mut().for_each(|x| *x += STEP);
        columns::set_positions(&self.mobs, &positions)?;
        Ok(Reply::text("Moved"))
    }
}

mortar_sdk::plugin!(Boundary);
