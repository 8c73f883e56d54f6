//! Trenches, wet and dry, with a floor and without.

use super::*;

/// The villager on an island, inside a moat three blocks wide that goes down to `bottom`.
fn moat(bottom: i32, content: &str) -> String {
    let island = format!("fill -3 {bottom} -3 3 63 3 stone");
    format!("fill -6 {bottom} -6 6 63 6 {content}\n {island}\n {} siege spawn 6 14 64 0", villager("0 64 0"))
}

#[test]
fn a_flooded_moat_with_a_floor_is_filled_from_the_floor_up_and_crossed() {
    let folder = folder();
    let mut game = scene(&folder, &moat(62, "water"));
    game.step_until(100, |game| count(game, "blocks_placed") > 0);
    assert_eq!([block(&mut game, "6 62 0"), block(&mut game, "6 63 0")], ["dirt", "water"]);
    game.step_until(400, villager_is_hurt);
    assert!(count(&mut game, "blocks_placed") >= 6);

    game.run("kill @e[type=zombie]\n tick step 600");
    assert_eq!([block(&mut game, "6 62 0"), block(&mut game, "6 63 0")], ["water", "water"]);
}

#[test]
fn a_dry_moat_with_a_floor_is_crossed_however_deep() {
    let folder = folder();
    for bottom in [63, 61, 58, 48] {
        scene(&folder, &moat(bottom, "air")).step_until(900, villager_is_hurt);
    }
}

#[test]
fn a_moat_over_the_void_is_not_crossed_and_takes_its_builders() {
    let folder = folder();
    for content in ["air", "water"] {
        let mut game = scene(&folder, &moat(-64, "air"));
        // Or the water would pour into the void.
        game.run(&format!("fill -6 62 -6 6 63 6 {content} strict\n fill -3 62 -3 3 63 3 stone strict\n tick step 900"));
        assert!(!villager_is_hurt(&mut game));
        assert_eq!(count(&mut game, "blocks_placed"), 0);
        // Water pours into the void, and a builder sinks in it for minutes.
        assert!(zombies(&mut game, "y").iter().filter(|&&y| y > 55.0).count() < 6);
    }
}

#[test]
fn a_bridge_over_the_void_is_found() {
    let folder = folder();
    let mut game = scene(&folder, &moat(-64, "air"));
    game.run("fill -6 63 -1 -4 63 1 oak_planks");
    game.step_until(600, villager_is_hurt);
}

#[test]
fn water_that_a_breach_lets_out_does_not_stop_the_horde() {
    let folder = folder();
    let flooded = format!("{} fill -2 64 -2 2 64 2 water\n setblock 0 64 0 stone\n", hut("stone"));
    let mut game = scene(&folder, &format!("{flooded} {} siege spawn 3 0 64 8", villager("0 65 0")));
    game.step_until(600, villager_is_hurt);
    assert_eq!(block(&mut game, "0 64 3"), "water");
}

#[test]
fn sand_that_falls_into_a_breach_is_dug_again() {
    let folder = folder();
    let mut game = scene(&folder, &format!("{} {} siege spawn 1 0 64 6", hut("sand"), villager("0 64 0")));
    game.step_until(400, villager_is_hurt);
    assert!(count(&mut game, "blocks_broken") > 2 || block(&mut game, "0 64 3") == "sand");
    assert_eq!(block(&mut game, "0 66 3"), "air");
}
