//! Shows a title to the players near a boss that changes phase. It knows `phase-bosses` only by an event's name.

use mortar_sdk::display::Title;
use mortar_sdk::prelude::*;
use serde::Deserialize;

const EARSHOT_BLOCKS: f64 = 48.0;

struct BossHerald;

/// The fields of `boss:phase-switch` that this plugin uses.
#[derive(Deserialize)]
struct PhaseSwitch {
    new_entity: EntityId,
    phase: u32,
}

impl Plugin for BossHerald {
    const NAME: &str = "boss-herald";

    fn resume() -> Result<Self> {
        Ok(Self)
    }

    fn setup(on: &mut Setup<Self>) {
        on.event("boss:phase-switch", Self::announce);
    }
}

impl BossHerald {
    fn announce(&mut self, switch: PhaseSwitch) -> Result {
        // The boss may have died by the time the event arrives.
        let Ok(boss) = entities::info(switch.new_entity) else { return Ok(()) };
        let text = if switch.phase == 1 { "&aHealed".to_owned() } else { format!("&cPhase {}", switch.phase) };
        let title = Title { text, subtitle: boss.name.unwrap_or_default(), stay_ticks: 40 };
        for player in players::online() {
            let body = entities::info(player)?;
            if body.in_world == boss.in_world && body.position.distance(boss.position) <= EARSHOT_BLOCKS {
                display::show_title(player, &title)?;
            }
        }
        Ok(())
    }
}

mortar_sdk::plugin!(BossHerald);
