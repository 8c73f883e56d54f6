//! Nobody's items are destroyed by another's litter.

use mortar_tests::{Folder, Game};
use serde_json::json;

#[test]
fn a_chest_spills_its_items_however_many_lie_about() {
    let folder = Folder::empty();
    let mut game = Game::sim(&folder);
    game.run("setblock 2 64 0 chest\nplayer Alex spawn\ngive Alex diamond 5\nplayer Alex use 2 64 0\nplayer Alex click 54 shift");
    for number in 0..20_000 {
        game.server.console(&format!("summon pig {} 64 {} {{NoAI:1}}", 100 + number % 200 * 2, number / 200 * 2));
    }
    let alex = game.run("player Alex break 2 64 0\nplayer Alex walk 2 64 0\ntick step 40\nplayer Alex status");
    assert_eq!(
        alex["inventory"],
        json!([{ "item": "minecraft:diamond", "count": 5 }, { "item": "minecraft:chest", "count": 1 }])
    );
}
