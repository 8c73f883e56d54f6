//! Chat with prefixes, mutes that end at their time of day, and a relay to a webhook.

use std::time::Duration;

use mortar_sdk::{ChatMessage, ChatVerdict, CommandVerdict, prelude::*, text};
use serde::{Deserialize, Serialize};

const CONFIG: &str = "config.yml";
const MAX_PREFIX_BYTES: usize = 512;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Config {
    ranks: Vec<Rank>,
    relay: bool,
}

#[derive(Serialize, Deserialize)]
struct Rank {
    permission: String,
    prefix: String,
}

struct Chat {
    config: Durable<Config>,
    /// Each muted player's key has the time at which they may speak again.
    mutes: DurableMap<String, u64>,
    /// It keeps one failure from filling the log.
    is_relay_failing: Durable<bool>,
}

impl Plugin for Chat {
    const NAME: &str = "chat";
    const HOSTS: &[&str] = &["discord.com"];

    fn resume() -> Result<Self> {
        let (config, is_relay_failing) = (Durable::open("config")?, Durable::open("is-relay-failing")?);
        Ok(Self { config, mutes: DurableMap::open_lazily("mutes"), is_relay_failing })
    }

    fn setup(on: &mut Setup<Self>) {
        on.command("mute", "Keeps a player from chatting for a time, such as 10m or 1d12h", Self::mute)
            .arg("player", Kind::Word)
            .arg("time", Kind::Word)
            .permission("chat.mute");
        on.command("unmute", "Ends a mute", Self::unmute).arg("player", Kind::Word).permission("chat.mute");
        on.command("chat reload", "Reads config.yml again", |this, _| match this.load()? {
            true => Ok(Reply::text("&aReloaded.")),
            false => fail!("{CONFIG} has errors, which the log names. Nothing was changed."),
        })
        .permission("chat.reload")
        .reads_files();
        on.start(|this| this.load().map(drop));
        on.player(|this, player, event| if event == PlayerEvent::Joined { this.tag(player).map(drop) } else { Ok(()) });
        on.chat_hook(Scope::All, 0, Self::moderate);
        on.command_hook(Scope::All, 0, |this, typed| {
            let refusal = if typed.name == "msg" { this.refusal(typed.player)? } else { None };
            Ok(refusal.map_or(CommandVerdict::Allow, CommandVerdict::Deny))
        });
        on.chat(Scope::All, Self::relay);
        on.http_response(|this, _, response| {
            let status = response.map(|response| (!response.is_success()).then_some(response.status));
            this.note_relay(status.map_or_else(Some, |bad| bad.map(|status| format!("the webhook answered {status}"))));
            Ok(())
        });
    }
}

impl Chat {
    /// Returns false, and keeps the last config, if the file has errors.
    fn load(&mut self) -> Result<bool> {
        let Some(mut config) = config::read::<Config>(CONFIG) else { return Ok(false) };
        for rank in &mut config.ranks {
            let Some(prefix) = text::rich(&rank.prefix, &[]).ok().filter(|it| it.len() <= MAX_PREFIX_BYTES) else {
                config::report_error(CONFIG, format_args!("the prefix for {} is too long", rank.permission));
                return Ok(false);
            };
            rank.prefix = prefix;
        }
        self.config.set(config);
        players::online().into_iter().try_for_each(|player| self.tag(player).map(drop))?;
        Ok(true)
    }

    /// Puts a player's prefix above their head and in the tab list, and returns it.
    fn tag(&self, player: EntityId) -> Result<String> {
        let ranks = &self.config.ranks;
        let place = ranks.iter().position(|rank| players::has_permission(player, &rank.permission) == Ok(true));
        let prefix = place.map(|place| ranks[place].prefix.clone()).unwrap_or_default();
        let order = place.and_then(|place| place.try_into().ok()).unwrap_or(u8::MAX);
        let (suffix, colour, hidden, list_name) = Default::default();
        if entities::exists(player) {
            let tag = display::NameTag { prefix: prefix.clone(), suffix, colour, hidden, list_name, order };
            display::set_name_tag(player, Some(&tag))?;
        }
        Ok(prefix)
    }

    /// Returns what to tell a player who is muted.
    fn refusal(&mut self, player: EntityId) -> Result<Option<String>> {
        let key = players::key(player)?;
        if let Some(left @ 1..) = self.mutes.get(&key).map(|until| until.saturating_sub(clock::now())) {
            let left = clock::format_duration(Duration::from_millis(left));
            return Ok(Some(format!("&cYou are muted for another {left}.")));
        }
        self.mutes.remove(&key);
        Ok(None)
    }

    fn moderate(&mut self, message: ChatMessage) -> Result<ChatVerdict> {
        if let Some(refusal) = self.refusal(message.player)? {
            // A fault would let the message through, so a full allowance of messages must not cause one.
            let _ = display::tell(message.player, &refusal);
            return Ok(ChatVerdict::Deny);
        }
        Ok(ChatVerdict::Change(ChatMessage { before: self.tag(message.player)? + &message.before, ..message }))
    }

    fn mute(&mut self, call: &mut Call) -> Result<Reply> {
        let (player, time) = (known(call)?, clock::parse_duration(&call.arg::<String>()?));
        let Some(time) = time else { fail!("Write the time as 30s, 10m, 2h or 1d12h.") };
        let until = clock::now().saturating_add(time.as_secs().saturating_mul(1_000));
        self.mutes.insert(player.key, until);
        Reply::text(format!("{} is muted for {}.", player.name, clock::format_duration(time)))
            .with_data(json!({ "until": until }))
    }

    fn unmute(&mut self, call: &mut Call) -> Result<Reply> {
        let player = known(call)?;
        self.mutes.remove(&player.key);
        Ok(Reply::text(format!("{} may speak.", player.name)))
    }

    fn relay(&mut self, message: ChatMessage) -> Result {
        // What only some players read is private.
        if self.config.relay && message.recipients.is_none() {
            let content = text::without_colours(&message.before) + &message.text;
            // Without `allowed_mentions`, a player could ping a whole Discord server.
            let body = json!({ "content": content, "allowed_mentions": { "parse": [] } });
            if let Err(cause) = http::Request::to_secret("POST", "webhook").json(body)?.send("") {
                self.note_relay(Some(cause.to_string()));
            }
        }
        Ok(())
    }

    fn note_relay(&mut self, failure: Option<String>) {
        if failure.is_some() != *self.is_relay_failing {
            self.is_relay_failing.set(failure.is_some());
            match failure {
                Some(cause) => log::warn(format_args!("chat is not relayed: {cause}")),
                None => log::info("chat is relayed again"),
            }
        }
    }
}

fn known(call: &mut Call) -> Result<players::Profile> {
    let name: String = call.arg()?;
    players::lookup(&name).ok_or_else(|| Failure::new(format!("{:.40} has never been here.", text::verbatim(name))))
}

mortar_sdk::plugin!(Chat, files = "$CARGO_MANIFEST_DIR/data");
