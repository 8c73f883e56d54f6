//! The figures that stand for the games, with their labels and their boards of records.

use game_kit::lobby::Listing;
use mortar_sdk::entities::{Slot, Traits};
use mortar_sdk::prelude::*;
use mortar_sdk::text::verbatim;
use serde::{Deserialize, Serialize};

use super::Choice;
use super::games::Games;
use crate::layout;
use crate::settings::Settings;

const USUAL_FIGURE: &str = "villager";
const LABEL_HEIGHT: f64 = 2.55;
const LABEL_SCALE: f32 = 1.5;
const BOARD_HEIGHT: f64 = 3.6;
/// Text turns to its reader, and so must stand clear of a wall behind it.
const BLOCKS_FORWARD: f64 = 1.0;

pub struct Grounds(Durable<Furniture>);

#[derive(Default, Serialize, Deserialize)]
struct Furniture {
    world: Option<WorldId>,
    figures: Vec<(EntityId, Choice)>,
    texts: Vec<EntityId>,
}

/// One figure, with what is written above it.
struct Exhibit<'a> {
    choice: Choice,
    kind: &'a str,
    held: Option<&'a str>,
    label: String,
    board: Option<String>,
}

impl Grounds {
    pub fn open() -> Result<Self> {
        Durable::open("furniture").map(Self)
    }

    /// Returns the lobby's world, while someone is in it.
    pub fn world(&self) -> Option<WorldId> {
        self.0.world
    }

    pub fn has(&self, entity: EntityId) -> bool {
        self.choice_of(entity).is_some() || self.0.texts.contains(&entity)
    }

    pub fn choice_of(&self, entity: EntityId) -> Option<Choice> {
        self.0.figures.iter().find(|(figure, _)| *figure == entity).map(|(_, choice)| choice.clone())
    }

    pub fn clear(&mut self) -> Result {
        if self.0.world.is_some() {
            columns::remove(&entities::owned())?;
            self.0.set(Furniture::default());
        }
        Ok(())
    }

    pub fn furnish(&mut self, world: WorldId, settings: &Settings, games: &Games) -> Result {
        self.clear()?;
        if settings.is_always_day {
            worlds::set_day_time(world, worlds::NOON, false)?;
        }
        let spawn = worlds::info(world)?.spawn;
        let stands = match settings.stands.is_empty() {
            true => layout::stands(spawn, settings.yaw).into_iter().map(|stand| on_the_floor(world, stand)).collect(),
            false => settings.stands.clone(),
        };
        // Games that have no stand are still in the menu.
        let building = (world != worlds::main_world()).then(Exhibit::of_building);
        let for_games = stands.len().saturating_sub(building.iter().len());
        let exhibits = games.all().into_iter().take(for_games).map(|(plugin, game)| Exhibit::of_game(plugin, game));
        let mut furniture = Furniture { world: Some(world), ..Furniture::default() };
        for (exhibit, stand) in exhibits.chain(building).zip(stands) {
            // The guard must be up even if a figure cannot be.
            if let Err(cause) = furniture.add(exhibit, world, stand, (spawn - stand).flat().unit()) {
                log::warn(format_args!("a figure cannot be put up: {cause}"));
            }
        }
        self.0.set(furniture);
        Ok(())
    }
}

impl Furniture {
    fn add(&mut self, exhibit: Exhibit, world: WorldId, stand: Vec3, facing: Vec3) -> Result {
        let figure = entities::spawn(world, exhibit.kind, stand)?;
        self.figures.push((figure, exhibit.choice));
        // It is not invulnerable, since the hook must hear of a blow to take it for a click.
        entities::set_traits(figure, Traits::SILENT)?;
        entities::set_look(figure, facing.yaw(), 0.0)?;
        entities::set_equipment(figure, Slot::MainHand, exhibit.held.map(ItemStack::of).as_ref())?;
        let texts = [(Some(exhibit.label), LABEL_HEIGHT, LABEL_SCALE), (exhibit.board, BOARD_HEIGHT, 1.0)];
        for (text, height, scale) in texts.into_iter().filter(|(text, ..)| text.is_some()) {
            let display = entities::spawn(world, "text_display", stand + facing * BLOCKS_FORWARD + Vec3::UP * height)?;
            self.texts.push(display);
            entities::set_traits(display, Traits::empty())?;
            entities::set_name(display, text.as_deref())?;
            entities::set_scale(display, scale)?;
        }
        Ok(())
    }
}

impl<'a> Exhibit<'a> {
    fn of_game(plugin: &str, game: &'a Listing) -> Self {
        let records = if game.records.is_empty() { "&7None yet".to_owned() } else { game.records.join("&r\n") };
        Self {
            choice: Choice::Game(plugin.to_owned()),
            kind: game.figure.as_deref().unwrap_or(USUAL_FIGURE),
            held: game.icon.as_deref(),
            label: format!("&6&l{}\n&eClick to play", verbatim(&game.name)),
            board: Some(format!("&b&lRecords&r\n{records}")),
        }
    }

    fn of_building() -> Self {
        let label = "&a&lBuild\n&eClick to go".to_owned();
        Self { choice: Choice::Building, kind: USUAL_FIGURE, held: Some("grass_block"), label, board: None }
    }
}

fn on_the_floor(world: WorldId, stand: Vec3) -> Vec3 {
    let at = stand.block();
    let is_solid = |y| blocks::get_block(world, BlockPos { y, ..at }).is_ok_and(blocks::is_solid);
    Vec3 { y: layout::floor_near(at.y, is_solid).into(), ..stand }
}
