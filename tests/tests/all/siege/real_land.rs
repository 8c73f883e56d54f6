//! Worlds that the game generated, with hills, trees and sea.

use mortar_tests::samples;

use super::*;

#[test]
fn the_horde_crosses_real_land_within_its_budget() {
    let Some(samples) = samples() else { return };
    let folder = folder();
    for (world, is_dry) in [("1.16", true), ("minestom-vanilla", false)] {
        let import = format!("world import land {}", samples.join("worlds/anvil").join(world).display());
        let mut game = scene(&folder, &format!("{import}\n in land player Alex spawn\n tick step 20"));
        let alex = game.run("entities Alex")[0].take();
        for (x, z) in [(20.0, 0.0), (0.0, 20.0), (-20.0, 0.0), (0.0, -20.0)] {
            game.run(&format!("in land siege spawn 5 {} 200 {}", number(&alex["x"]) + x, number(&alex["z"]) + z));
        }
        if is_dry {
            game.step_until(600, |game| health(game, "Alex") < 20.0);
        } else {
            game.step_until(200, |game| count(game, "fields_solved") > 0);
        }
        assert!(game.faults() == 0 && fuel(&game).1 < TICK_FUEL / 2, "{world}: {:?}", fuel(&game));
    }
}
