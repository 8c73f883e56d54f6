use mortar_data::{EntityKind, Error};
use mortar_rules::mobs;
use mortar_world::EntityId;

use super::{FUEL_PER_LOOKUP, entities::FUEL_PER_DETAIL};
use crate::{
    bindings::mortar::plugin::mobs::{Behaviour, Host, Instincts},
    context::{Answer, Context},
};

impl Host for Context {
    fn usual_behaviour(&mut self, kind: String) -> Answer<Behaviour> {
        self.reading(FUEL_PER_LOOKUP + kind.len(), |_| {
            let kind = EntityKind::parse(&kind)?;
            if !kind.is_living() || kind == EntityKind::PLAYER {
                return Err(Error::Invalid(format!("{} is not a mob", kind.name())));
            }
            Ok(mortar_rules::mobs::usual_behaviour(kind).into())
        })
    }

    fn behaviour_of(&mut self, id: u64) -> Answer<Option<Behaviour>> {
        self.reading(0, |this| {
            Ok(this.core.universe.entities.brain(this.entity(id)?).map(|brain| brain.behaviour.into()))
        })
    }

    fn set_behaviour(&mut self, id: u64, behaviour: Option<Behaviour>) -> Answer<()> {
        self.change_details(id, FUEL_PER_DETAIL, |universe, mob| {
            mobs::set_behaviour(&mut universe.entities, mob, behaviour.map(Into::into))
        })
    }

    fn target(&mut self, id: u64) -> Answer<Option<u64>> {
        self.reading(0, |this| {
            let universe = &this.core.universe;
            let target = universe.entities.brain(this.entity(id)?).and_then(|brain| brain.target);
            Ok(target.filter(|&target| universe.entities.find(target).is_some()).map(|target| target.0))
        })
    }

    fn set_target(&mut self, id: u64, target: Option<u64>) -> Answer<()> {
        self.change_details(id, FUEL_PER_DETAIL, |universe, mob| {
            mobs::set_target(&mut universe.entities, mob, target.map(EntityId))
        })
    }

    fn instincts_of(&mut self, id: u64) -> Answer<Instincts> {
        self.reading(0, |this| Ok(mobs::instincts_of(&this.core.universe.entities, this.entity(id)?)?.into()))
    }

    fn set_instincts(&mut self, id: u64, instincts: Instincts) -> Answer<()> {
        self.change_details(id, FUEL_PER_DETAIL, |universe, mob| {
            mobs::set_instincts(&mut universe.entities, mob, instincts.into())
        })
    }
}
