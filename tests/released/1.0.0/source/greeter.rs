//! Welcomes players, and remembers how often each has come.

use mortar_sdk::prelude::*;

struct Greeter {
    visits: DurableMap<String, u32>,
}

impl Plugin for Greeter {
    const NAME: &str = "greeter";

    fn resume() -> Result<Self> {
        Ok(Self { visits: DurableMap::open("visits")? })
    }

    fn setup(on: &mut Setup<Self>) {
        on.player(Self::welcome);
        on.command("visits", "Tells how often a player has come", Self::tell_visits).arg("name", Kind::Word);
    }
}

impl Greeter {
    fn welcome(&mut self, player: EntityId, event: PlayerEvent) -> Result {
        // They may have left again by the time the event arrives.
        if let (PlayerEvent::Joined, Ok(info)) = (event, players::info(player)) {
            let visits = self.visits.get(&info.name).map_or(1, |visits| visits + 1);
            display::tell(player, &format!("&aWelcome, {}! This is visit {visits}.", info.name))?;
            self.visits.insert(info.name, visits);
        }
        Ok(())
    }

    fn tell_visits(&mut self, call: &mut Call) -> Result<Reply> {
        let name: String = call.arg()?;
        let Some(visits) = self.visits.get(&name) else { fail!("{name} has never been here") };
        Reply::text(format!("{name} has come {visits} times")).with_data(json!({ "visits": visits }))
    }
}

mortar_sdk::plugin!(Greeter);
