//! The recipe book, encoded once for all clients. A client has it while its player is in a world with crafting.

use mortar_data::GameRule;
use mortar_protocol::{
    Bytes, Compression, Frames,
    clientbound::{self, RecipeDisplay, RecipeLayout},
};
use mortar_world::{Ingredient, Method, Recipe, Universe};

use crate::session::Session;

/// The packets of the latest book that a client has needed, with the fingerprint of its recipes.
#[derive(Default)]
pub struct EncodedBook(Option<(u64, Bytes)>);

/// The book that one client has.
#[derive(Default)]
pub struct ShownBook {
    fingerprint: Option<u64>,
    /// They are sent once, since they close the book.
    has_settings: bool,
}

impl EncodedBook {
    /// Gives a client the book of its player's world, if it has another.
    pub fn update(&mut self, session: &mut Session, universe: &Universe, compression: Compression) {
        let Some(player) = universe.entities.find(session.player) else { return };
        let crafts = universe.worlds.allows(universe.entities.body(player).world, GameRule::Crafting);
        let wanted = universe.recipes.fingerprint().filter(|_| crafts);
        if std::mem::replace(&mut session.book.fingerprint, wanted) == wanted {
            return;
        }
        let Some(wanted) = wanted else { return clientbound::recipe_book(&mut session.out, &[]) };
        if !std::mem::replace(&mut session.book.has_settings, true) {
            clientbound::recipe_book_settings(&mut session.out);
        }
        self.0.take_if(|(fingerprint, _)| *fingerprint != wanted);
        let (_, packets) = self.0.get_or_insert_with(|| {
            let mut frames = Frames::new(compression);
            clientbound::recipe_book(&mut frames, &Vec::from_iter(universe.recipes.iter().map(display_of)));
            (wanted, frames.take())
        });
        session.share(packets);
    }
}

/// Returns a recipe as a client draws it.
pub fn display_of(recipe: &Recipe) -> RecipeDisplay<'_> {
    let layout = match *recipe.method() {
        Method::Shaped { width, .. } => RecipeLayout::Shaped { width },
        Method::Shapeless(_) => RecipeLayout::Shapeless,
        Method::Smelting(_) => RecipeLayout::Furnace,
    };
    RecipeDisplay { layout, cells: recipe.cells().iter().map(Ingredient::items).collect(), makes: recipe.makes() }
}
