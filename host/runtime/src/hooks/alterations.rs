//! Asking the hooks about flows, falls, buckets, flames and what blasts break.

use mortar_data::BlockPos;
use mortar_rules::{blocks::alterations, building};
use mortar_world::{Alteration, AlterationCause, BlockChange, Involved, Topic};

use super::{Panel, requests};
use crate::{Runtime, bindings::exports::mortar::plugin::flow_hooks::Flow};

pub(super) fn settle(runtime: &mut Runtime, panel: &Panel, alteration: Alteration, involved: Involved) {
    let change = alteration.change;
    let allowed = alterations::is_possible(runtime.universe(), &alteration)
        && match alteration.cause {
            AlterationCause::Flow(origin) => allows_flow(runtime, panel, origin, change),
            _ if panel.topic == Topic::PlaceHook => requests::allows_place(runtime, panel, change),
            _ => [Some(change), building::also_broken(&runtime.universe().worlds, change)]
                .into_iter()
                .flatten()
                .all(|part| requests::allows_break(runtime, panel, part)),
        };
    alterations::settle(&mut runtime.core.universe, alteration, allowed, involved);
}

fn allows_flow(runtime: &mut Runtime, panel: &Panel, origin: BlockPos, change: BlockChange) -> bool {
    let BlockChange { world, position, block, .. } = change;
    requests::may_change(runtime, &change)
        && panel.allows(runtime, "allow-flow", |exports, store| {
            if !store.data().plugin().wants(Topic::FlowHook) {
                return exports.block_hooks()?.call_allow_place(store, change.into());
            }
            let flow = Flow { in_world: world.0, origin: origin.into(), position: position.into(), block: block.id() };
            exports.flow_hooks()?.call_allow_flow(store, flow)
        })
}
