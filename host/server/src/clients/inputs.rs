//! What clients do, as the simulation and its recordings see it.

use mortar_data::Result;
use mortar_rules::{actions, players};
use mortar_runtime::{Output, attempts, wit::Level};
use mortar_world::{Action, EntityId, Skin, Universe};
use serde::{Deserialize, Serialize};

use crate::commands::{Sender, Services, execute_typed, without_secrets};

/// One thing that clients did, as a recording keeps it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ClientInput {
    /// This many ticks of real time have passed.
    Clock(u32),
    Join {
        name: String,
        uuid: String,
        is_vouched_for: bool,
        skin: Option<Skin>,
    },
    Leave(EntityId),
    Act(EntityId, Action),
    Chat(EntityId, String),
    Command(EntityId, String),
}

/// Does what clients have asked for, as far as the game allows.
pub(crate) fn apply_inputs(services: &mut Services<'_>, inputs: &[ClientInput]) {
    for input in inputs {
        if let Err(cause) = apply(services, input) {
            services.runtime.log(Level::Debug, format!("a client's claim was refused: {cause}"));
        }
        // The hooks answer one click before the next is made, since each may depend on the last.
        if services.runtime.universe().events.waiting_requests() > 0
            && !matches!(input, ClientInput::Act(_, Action::Move { .. }))
        {
            services.runtime.settle();
        }
    }
}

/// Puts every player but the stand-ins offline. Nobody is connected to a server that has just started, whatever its
/// save says.
pub fn log_everyone_off(universe: &mut Universe) {
    let players = universe
        .players
        .online()
        .filter(|&player| universe.entities.player(player).is_ok_and(|player| !player.is_stand_in()));
    players.collect::<Vec<_>>().into_iter().for_each(|player| drop(players::leave(universe, player)));
}

fn apply(services: &mut Services<'_>, input: &ClientInput) -> Result<()> {
    let universe = services.runtime.universe_mut();
    let name_of = |id: EntityId| {
        Ok::<_, mortar_data::Error>(universe.entities.player_name(universe.entities.index(id)?).to_owned())
    };
    match input {
        ClientInput::Clock(ticks) => actions::advance_client_clock(universe, *ticks),
        ClientInput::Join { name, uuid, is_vouched_for, skin } => {
            if *is_vouched_for {
                universe.players.bind_account(name, uuid)?;
            }
            let player = players::join(universe, name, Some(uuid.clone()), None)?;
            players::set_skin(&mut universe.entities, player, skin.clone());
            services.runtime.emit(Output::Broadcast { text: format!("&e{name} joined the game") });
        }
        ClientInput::Leave(player) => {
            let text = format!("&e{} left the game", name_of(*player)?);
            players::leave(universe, universe.entities.index(*player)?)?;
            services.runtime.emit(Output::Broadcast { text });
        }
        ClientInput::Act(player, action) => attempts::act(services.runtime, *player, action.clone())?,
        ClientInput::Chat(player, text) => drop(attempts::chat(services.runtime, *player, text)?),
        ClientInput::Command(player, line) => {
            let (name, shown) = (name_of(*player)?, without_secrets(services.runtime, line).masked);
            services.runtime.log(Level::Info, format!("{name} typed /{shown}"));
            run_for_player(services, Sender::of_player(*player), line);
        }
    }
    Ok(())
}

/// Runs a line as the sender's player typed it, and shows them the answer.
pub(crate) fn run_for_player(services: &mut Services<'_>, sender: Sender, line: &str) {
    let entities = &services.runtime.universe().entities;
    let Some(player) = sender.player.and_then(|id| entities.find(id)) else { return };
    let to = entities.player_name(player).to_owned();
    let outcome = execute_typed(services, sender, line);
    // As at the console, the answer comes after what the command caused.
    services.runtime.settle();
    if !outcome.text.is_empty() {
        let text = if outcome.ok { outcome.text } else { format!("&c{}", outcome.text) };
        services.runtime.emit(Output::Chat { to, text });
    }
}
