use mortar_world::{Alteration, AlterationCause, BlockUpdate, LooseBlock, UpdateKind};

use super::{persist_enum, persist_struct};

persist_struct!(BlockUpdate => BlockUpdate { due_tick, position, kind, actor });
persist_enum!(UpdateKind => UpdateKind { Support, Fall, Contact, Water, Lava, Fire });
persist_struct!(Alteration => Alteration { change, replaced, cause });
persist_enum!(AlterationCause => AlterationCause {
    Plugin, Flow(origin), Fall, Landing, Pour(hand), Scoop(hand), Flame(hand), Heat, Blast { drops },
});
persist_struct!(LooseBlock => LooseBlock { actor, ends_at_tick });
