//! Getting hungry, healing and starving.

use mortar_tests::Game;

use super::{folder, status, with_alex};

fn food_and_health(game: &mut Game) -> (u64, f64) {
    let status = status(game);
    (status["food"].as_u64().unwrap(), status["health"].as_f64().unwrap())
}

#[test]
fn sprinting_costs_a_point_in_40_blocks_and_walking_nothing() {
    let folder = folder();
    let mut game = with_alex(&folder);
    game.run("player Alex walk 300 64 0\ntick step 1500");
    assert_eq!(food_and_health(&mut game), (20, 20.0));
    // The first five points are saturation.
    game.run("player Alex sprint on\nplayer Alex walk 0 64 0\ntick step 1500");
    assert_eq!(food_and_health(&mut game), (18, 20.0));
}

#[test]
fn starving_stops_by_difficulty_and_food_heals() {
    let folder = folder();
    let mut game = with_alex(&folder);
    game.run("difficulty easy\neffect give Alex hunger 10 255\ntick step 1200");
    assert_eq!(food_and_health(&mut game), (0, 10.0));
    game.run("difficulty normal\ntick step 1200");
    assert_eq!(food_and_health(&mut game), (0, 1.0));

    game.run("gamerule natural_health_regeneration false\ngive Alex cooked_beef 3");
    (0..3).for_each(|_| drop(game.run("player Alex use\ntick step 40")));
    assert_eq!(food_and_health(&mut game), (20, 1.0));
    game.run("gamerule natural_health_regeneration true\ntick step 50");
    assert_eq!(food_and_health(&mut game), (20, 6.0));
}
