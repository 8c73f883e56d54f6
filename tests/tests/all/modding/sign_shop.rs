//! The example in TypeScript.

use mortar_tests::{Folder, Game, assert_has, guest};

use super::{copy_project, in_repository, mortar};

/// It holds each payment until `bank yes` or `bank no`, so that things can happen meanwhile.
const SLOW_ECONOMY: &str = "import { arg, command, Durable, plugin, Refusal, requests } from 'mortar-sdk'
    plugin({ name: 'economy', version: '1' })
    const waiting = new Durable('waiting', 0)
    requests.provide('pay', (_, { id }) => (waiting.set(id), requests.LATER))
    command('bank', { help: '', args: { word: arg.oneOf('yes', 'no') } }, ({ word }) => {
      requests.answer(waiting.get(), word === 'yes' ? { balance: 1 } : new Refusal('No.'))
    })";

fn with_shop() -> Folder {
    let folder = Folder::empty().with_file("server.yml", "");
    copy_project(&in_repository("guests/js/examples/sign-shop"), &folder, "shop");
    folder
}

fn bread_of(game: &mut Game, player: &str) -> u64 {
    let status = game.text(&format!("player {player} status"));
    let stacks = status.lines().filter_map(|line| line.trim().strip_prefix("inventory")).flat_map(|all| all.split(','));
    stacks.filter_map(|stack| stack.trim().strip_suffix(" bread")?.parse::<u64>().ok()).sum()
}

#[test]
fn its_own_scripts_pass() {
    // The economy that the workspace has built stands in for the scripts' own build of it.
    let folder = with_shop().with_file("economy.wasm", guest("economy"));
    for script in folder.names_in("shop/tests") {
        let path = format!("shop/tests/{script}");
        folder.write(&path, folder.read_text(&path).replace("../../../examples/economy", "../economy.wasm"));
    }
    assert_has(&mortar(&folder, "test shop", 0), &["4 passed, 0 failed"]);
}

#[test]
fn no_item_is_lost_or_doubled_whatever_happens_while_a_payment_is_on_its_way() {
    let folder = with_shop();
    mortar(&folder, "new bank --lang js", 0);
    folder.write("bank/plugin.ts", SLOW_ECONOMY);
    mortar(&folder, "build bank --into .", 0);
    mortar(&folder, "build shop --into .", 0);
    let mut game = Game::with_save(&folder);
    game.run(
        "player Alex spawn 0 64 2\nplayer Sam spawn 2 64 2\nsetblock 0 64 0 chest\nsetblock 0 65 0 oak_sign
        give Alex bread 40\nplayer Alex use 0 64 0\nplayer Alex click 54 shift\nplayer Alex close
        player Alex write 0 65 0 [shop]|10|bread|1",
    );
    let stock = |game: &mut Game| game.run("block 0 64 0")["items"][0]["count"].clone();

    // The buyer leaves, and the server restarts.
    game.run("player Sam use 0 65 0\nplayer Sam leave");
    game.stop();
    let mut game = Game::with_save(&folder);
    game.run("bank yes\nplayer Sam spawn 2 64 2");
    assert_eq!((bread_of(&mut game, "Sam"), stock(&mut game)), (10, 30.into()));

    // The economy never answers.
    game.run("player Sam use 0 65 0\ntick step 101");
    assert_eq!((bread_of(&mut game, "Sam"), stock(&mut game)), (10, 30.into()));

    // The buyer's inventory fills up.
    game.run("player Kim spawn 3 64 2\nplayer Kim use 0 65 0\ngive Kim stone 2304\nbank yes");
    assert_has(&game.take_messages().join("\n"), &["Shops owe you 10 bread"]);
    game.run("player Kim drop stack\nas Kim shop collect\nas Kim shop collect");
    assert_eq!((bread_of(&mut game, "Kim"), stock(&mut game)), (10, 20.into()));

    // The chest is gone when the payment is refused.
    game.run("player Sam use 0 65 0\nsetblock 0 64 0 stone\nbank no");
    assert_eq!((bread_of(&mut game, "Alex"), bread_of(&mut game, "Sam")), (10, 10));
    assert_eq!(game.faults(), 0);
    game.stop();
}
