use crate::{
    bindings::mortar::plugin::crafting::Host,
    context::{Answer, Context},
};

impl Host for Context {
    fn set_recipes(&mut self, _: Vec<crate::bindings::mortar::plugin::crafting::Recipe>) -> Answer<()> {
        self.reading(0, |_| Err(mortar_data::Error::Invalid("UNBUILT".into())))
    }

    fn set_fuels(&mut self, _: Vec<String>) -> Answer<()> {
        self.reading(0, |_| Err(mortar_data::Error::Invalid("UNBUILT".into())))
    }

    fn smelted(&mut self, _: String) -> Answer<Option<crate::bindings::mortar::plugin::types::ItemStack>> {
        self.reading(0, |_| Err(mortar_data::Error::Invalid("UNBUILT".into())))
    }
}
