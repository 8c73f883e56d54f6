//! Exhaustion, and the healing and starving that follow from food.

use mortar_sdk::Vec3;

pub const FULL: u8 = 20;
/// Hunger is worked out this often. Each of the game's periods is a multiple of it.
pub const STEP_TICKS: u32 = 10;
pub const EXHAUSTION_FROM_DIGGING: f64 = 0.005;
/// Landing a blow and taking one tire alike.
pub const EXHAUSTION_FROM_A_HIT: f64 = 0.1;

const EXHAUSTION_PER_POINT: f64 = 4.0;
const MOST_EXHAUSTION: f64 = 40.0;
const EXHAUSTION_PER_HEALTH: f64 = 6.0;
const EXHAUSTION_PER_TICK_OF_HUNGER: f64 = 0.005;
const LEAST_FOOD_TO_HEAL: u8 = 18;
const SLOW_TICKS: u32 = 80;
/// A longer move in one tick is a teleport.
const LONGEST_STRIDE: f64 = 4.0;

/// How a player is fed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stomach {
    pub food: u8,
    pub saturation: f32,
    pub exhaustion: f64,
    /// They have been healing or starving for this long since it last showed.
    pub ticks: u32,
}

/// What else hunger goes by.
#[derive(Clone, Copy, Debug)]
pub struct Condition<'a> {
    pub health: f64,
    pub max_health: f64,
    pub hunger_level: u32,
    pub difficulty: &'a str,
    pub regenerates: bool,
}

impl Stomach {
    /// Lets [`STEP_TICKS`] pass, and returns the health that is gained, or lost to starving.
    pub fn step(&mut self, now: Condition) -> f64 {
        let is_peaceful = now.difficulty == "peaceful";
        self.exhaustion += EXHAUSTION_PER_TICK_OF_HUNGER * f64::from(STEP_TICKS) * f64::from(now.hunger_level);
        self.exhaustion = self.exhaustion.min(MOST_EXHAUSTION);
        while self.exhaustion > EXHAUSTION_PER_POINT {
            self.exhaustion -= EXHAUSTION_PER_POINT;
            if self.saturation > 0.0 {
                self.saturation = (self.saturation - 1.0).max(0.0);
            } else if !is_peaceful {
                self.food = self.food.saturating_sub(1);
            }
        }
        let heals = now.regenerates && now.health < now.max_health;
        if is_peaceful && now.regenerates {
            self.food = FULL.min(self.food + 1);
            self.saturation = f32::from(self.food).min(self.saturation + 0.5);
        }
        self.heal_or_starve(heals, now) + if is_peaceful && heals { 0.5 } else { 0.0 }
    }

    fn heal_or_starve(&mut self, heals: bool, now: Condition) -> f64 {
        let ticks = std::mem::take(&mut self.ticks) + STEP_TICKS;
        let least_health = match now.difficulty {
            "hard" => 0.0,
            "normal" => 1.0,
            _ => 10.0,
        };
        let change = if heals && self.food == FULL && self.saturation > 0.0 {
            f64::from(self.saturation).min(EXHAUSTION_PER_HEALTH) / EXHAUSTION_PER_HEALTH
        } else if self.food > 0 && !(heals && self.food >= LEAST_FOOD_TO_HEAL) {
            0.0
        } else if ticks < SLOW_TICKS {
            self.ticks = ticks;
            0.0
        } else if self.food > 0 {
            1.0
        } else if now.health > least_health {
            -1.0
        } else {
            0.0
        };
        self.exhaustion += change.max(0.0) * EXHAUSTION_PER_HEALTH;
        change
    }
}

/// Returns the exhaustion from one tick's move. Walking is free.
pub fn exhaustion_from_moving(from: Vec3, to: Vec3, is_sprinting: bool, is_in_water: bool) -> f64 {
    let way = to - from;
    // Every block's top is at a sixteenth. So a jump starts at one and ends at none, and a step up ends at one.
    let is_on_a_top = |y: f64| (y * 16.0 - (y * 16.0).round()).abs() < 1e-4;
    let jumps = f64::from(way.y > 0.3 && is_on_a_top(from.y) && !is_on_a_top(to.y));
    match () {
        () if way.length() > LONGEST_STRIDE => 0.0,
        () if is_in_water => 0.01 * way.length(),
        () if is_sprinting => 0.2 * jumps + if is_on_a_top(to.y) { 0.1 * way.flat().length() } else { 0.0 },
        () => 0.05 * jumps,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HURT: Condition =
        Condition { health: 10.0, max_health: 20.0, hunger_level: 0, difficulty: "normal", regenerates: true };

    /// Returns food, saturation and health after some ticks.
    fn after(ticks: u32, (food, saturation, exhaustion): (u8, f32, f64), mut now: Condition) -> (u8, f32, f64) {
        let mut stomach = Stomach { food, saturation, exhaustion, ticks: 0 };
        for _ in 0..ticks / STEP_TICKS {
            now.health = (now.health + stomach.step(now)).min(now.max_health);
        }
        (stomach.food, stomach.saturation, now.health)
    }

    #[test]
    fn exhaustion_takes_saturation_first_and_then_food() {
        let whole = Condition { health: 20.0, ..HURT };
        assert_eq!(after(10, (20, 2.0, 12.5), whole), (19, 0.0, 20.0));
        assert_eq!(after(1_000, (20, 0.0, 0.0), Condition { hunger_level: 2, ..whole }).0, 18);
    }

    #[test]
    fn healing_is_fast_when_sated_slow_from_18_and_none_below() {
        assert_eq!(after(10, (20, 10.0, 0.0), HURT).2, 11.0);
        assert_eq!([70, 80].map(|ticks| after(ticks, (18, 0.0, 0.0), HURT).2), [10.0, 11.0]);
        assert_eq!(after(2_000, (18, 0.0, 0.0), HURT), (17, 0.0, 11.0));
        assert_eq!(after(2_000, (20, 5.0, 0.0), Condition { regenerates: false, ..HURT }), (20, 5.0, 10.0));
    }

    #[test]
    fn starving_stops_by_difficulty_and_peaceful_feeds() {
        let end = |difficulty| after(2_000, (0, 0.0, 0.0), Condition { health: 20.0, difficulty, ..HURT });
        assert_eq!(["easy", "normal", "hard"].map(|difficulty| end(difficulty).2), [10.0, 1.0, 0.0]);
        assert_eq!(end("peaceful"), (20, 20.0, 20.0));
    }

    #[test]
    fn sprinting_jumping_and_swimming_tire_but_not_walking_stairs_or_a_teleport() {
        let cost = |x, y, is_sprinting, is_in_water| {
            exhaustion_from_moving(Vec3::new(0.0, 64.0, 0.0), Vec3::new(x, 64.0 + y, 0.0), is_sprinting, is_in_water)
        };
        assert_eq!([cost(1.0, 0.0, true, false), cost(1.0, 0.0, false, true)], [0.1, 0.01]);
        assert_eq!([cost(0.2, 0.42, false, false), cost(0.2, 0.42, true, false)], [0.05, 0.2]);
        assert_eq!(
            [cost(0.2, 0.0, false, false), cost(0.2, 0.5, false, false), cost(50.0, 0.0, true, false)],
            [0.0; 3]
        );
    }
}
