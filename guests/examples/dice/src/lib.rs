//! The smallest game that appears in the lobby: roll a die, and the best roll goes on its board.

use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
struct Announce {
    name: String,
    command: String,
    records: Vec<String>,
}

impl requests::Request for Announce {
    const PLUGIN: &str = "lobby";
    const NAME: &str = "announce";
    type Answer = ();
}

struct Dice {
    best: Durable<Option<(u64, String)>>,
}

impl Plugin for Dice {
    const NAME: &str = "dice";

    fn resume() -> Result<Self> {
        Ok(Self { best: Durable::open("best")? })
    }

    fn setup(on: &mut Setup<Self>) {
        on.command("dice", "Rolls a die of 100 sides", Self::roll).needs_player();
        // Either of the two may start first.
        on.start(|dice| dice.announce());
        on.plugin(|dice, name, _| if name == "lobby" { dice.announce() } else { Ok(()) });
    }
}

impl Dice {
    fn announce(&self) -> Result {
        let records = self.best.iter().map(|(roll, name)| format!("{roll} by {name}")).collect();
        requests::send(&Announce { name: "Dice".into(), command: "dice".into(), records }, ()).map(drop)
    }

    fn roll(&mut self, call: &mut Call) -> Result<Reply> {
        let roll = 1 + random::below(100);
        if self.best.as_ref().is_none_or(|(best, _)| roll > *best) {
            self.best.set(Some((roll, players::info(call.player()?)?.name)));
            self.announce()?;
        }
        Reply::text(format!("You rolled {roll}.")).with_data(roll)
    }
}

mortar_sdk::plugin!(Dice);
