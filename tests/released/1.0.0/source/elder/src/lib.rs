use mortar_sdk::prelude::*;

struct ElderPlugin {
    /// Durable, so it outlives reloads, faults and restarts.
    greetings: Durable<u32>,
}

impl Plugin for ElderPlugin {
    const NAME: &str = "elder";

    fn resume() -> Result<Self> {
        Ok(Self { greetings: Durable::open("greetings")? })
    }

    fn setup(on: &mut Setup<Self>) {
        on.command("elder", "Says hello", Self::greet).optional_arg("name", Kind::Word);
    }
}

impl ElderPlugin {
    fn greet(&mut self, call: &mut Call) -> Result<Reply> {
        let name: String = call.optional_arg()?.unwrap_or("world".to_owned());
        *self.greetings.edit() += 1;
        let count = *self.greetings;
        Reply::text(format!("&aHello, {name}! This is greeting {count}.")).with_data(json!({ "count": count }))
    }
}

mortar_sdk::plugin!(ElderPlugin);
