//! The bundled plugins on one server.

use mortar_tests::{Folder, Game};

/// Each plugin, with the commands that start and leave its game.
const GAMES: [[&str; 3]; 4] = [
    ["eternal-td", "etd join tutorial", "etd quit"],
    ["dungeons", "dungeon enter crypt", "dungeon leave"],
    ["tourments", "tourments play ramparts", "tourments quit"],
    ["siege", "siege play", "siege leave"],
];

#[test]
fn a_player_is_in_one_game_at_a_time_and_is_told_how_to_leave_it() {
    let folder = Folder::bundled();
    let mut game = Game::sim(&folder);
    for [plugin, start, leave] in GAMES {
        game.run(&format!("{start}\ntick step 5"));
        let others = GAMES.map(|[_, other, _]| other).into_iter().filter(|&other| other != start);
        for other in others.chain(["siege demo"].into_iter().filter(|_| plugin != "siege")) {
            assert!(game.refused(other).contains(&format!("/help {plugin}")), "`{other}` after `{start}`");
        }
        assert!(game.text(&format!("help {plugin}")).contains(leave));
        let player = game.run(&format!("{leave}\ntick step 5\nplayer console status"));
        assert_eq!((&player["world"], player["equipment"].as_array().unwrap().len()), (&"world".into(), 0));
    }
}
