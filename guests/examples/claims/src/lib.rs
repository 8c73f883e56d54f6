//! Land that only its owner, and those whom they trust, can change. It is claimed a chunk at a time.

use std::collections::{BTreeMap, BTreeSet};

use mortar_sdk::{Movement, prelude::*, text::verbatim};
use serde::{Deserialize, Serialize};

const MOST_CHUNKS: usize = 16;
const MOST_TRUSTED: usize = 64;
const BYPASS: &str = "claims.bypass";

#[derive(Clone, Default, Serialize, Deserialize)]
struct Estate {
    /// Each chunk has its world.
    chunks: BTreeMap<String, WorldId>,
    /// These are players' keys.
    trusted: BTreeSet<String>,
}

struct Claims {
    /// Each claimed chunk has its owner's key.
    owners: DurableMap<String, String>,
    estates: DurableMap<String, Estate>,
}

impl Plugin for Claims {
    const NAME: &str = "claims";
    const DENIES_ON_FAILURE: bool = true;

    fn resume() -> Result<Self> {
        Ok(Self { owners: DurableMap::open_lazily("owners"), estates: DurableMap::open_lazily("estates") })
    }

    fn setup(on: &mut Setup<Self>) {
        on.command("claim", "Makes the chunk that you stand in yours", Self::claim).needs_player();
        on.command("claim abandon", "Gives up the chunk that you stand in", Self::abandon).needs_player();
        on.command("claim trust", "Lets a player build on your land", |this, call| this.trust(call, true))
            .arg("player", Kind::Word)
            .needs_player();
        on.command("claim untrust", "Takes that back", |this, call| this.trust(call, false))
            .arg("player", Kind::Word)
            .needs_player();
        // Blasts, mobs, buckets and flames come through these two as well, and so does writing on a sign.
        on.break_hook(Scope::All, 100, |this, change| this.guard(change.actor, change.in_world, change.position));
        on.place_hook(Scope::All, 100, |this, change| this.guard(change.actor, change.in_world, change.position));
        // Without this, the place hook would be asked, and would stop the owner's own water too.
        on.flow_hook(Scope::All, 100, |this, flow| {
            let [from, into] = [flow.origin, flow.position].map(|at| this.owners.get(&chunk_of(flow.in_world, at)));
            Ok(if into.is_none() || into == from { Verdict::Allow } else { Verdict::Deny })
        });
        on.interact_hook(Scope::All, 100, |this, click| match click.target {
            // Anyone may click a sign, which may be a shop.
            Clicked::Block(at) if !matches!(blocks::get_sign(click.in_world, at), Ok(Some(_))) => {
                this.guard(Some(click.player), click.in_world, at)
            }
            _ => Ok(Verdict::Allow),
        });
        // A chest may have been opened before its land was claimed, or before trust was taken back.
        on.slot_hook(Scope::All, 100, |this, click| match click.container {
            Some(at) => this.guard(Some(click.player), entities::locate(click.player)?.in_world, at),
            None => Ok(Verdict::Allow),
        });
        on.moves(Scope::All, Self::greet);
    }
}

impl Claims {
    fn guard(&self, actor: Option<EntityId>, world: WorldId, position: BlockPos) -> Result<Verdict> {
        let Some(owner) = self.owners.get(&chunk_of(world, position)) else { return Ok(Verdict::Allow) };
        // A mob has no key, and is trusted by nobody.
        let Some((player, Ok(key))) = actor.map(|actor| (actor, players::key(actor))) else { return Ok(Verdict::Deny) };
        if key == *owner || self.estate(owner).trusted.contains(&key) || players::has_permission(player, BYPASS)? {
            return Ok(Verdict::Allow);
        }
        // A flood of clicks may use up the allowance of messages, which is no reason to fail.
        let _ = display::action_bar(player, &format!("&cThis land belongs to {}.", name_of(owner)));
        Ok(Verdict::Deny)
    }

    fn greet(&mut self, moves: Vec<Movement>) -> Result {
        for Movement { player, origin, to } in moves {
            let [left, entered] = [origin, to].map(|place| chunk_of(place.in_world, place.position.block()));
            if left != entered
                && let Some(owner) = self.owners.get(&entered).filter(|&owner| self.owners.get(&left) != Some(owner))
            {
                // They may have left again by now.
                let _ = display::action_bar(player, &format!("&eYou enter the land of {}.", name_of(owner)));
            }
        }
        Ok(())
    }

    fn claim(&mut self, call: &mut Call) -> Result<Reply> {
        let (key, world, chunk) = here(call)?;
        let (mut estate, worlds) = (self.estate(&key), worlds::all());
        // Nobody can stand in a deleted world to give its chunks up.
        for (lost, _) in estate.chunks.extract_if(.., |_, world| !worlds.contains(world)) {
            self.owners.remove(&lost);
        }
        if worlds::info(world)?.owner.is_some() {
            fail!("This world belongs to a game.");
        } else if let Some(owner) = self.owners.get(&chunk) {
            fail!("This land already belongs to {}.", name_of(owner));
        } else if estate.chunks.len() >= MOST_CHUNKS {
            fail!("You have {MOST_CHUNKS} chunks, which is the most. &e/claim abandon&c gives one up.");
        }
        estate.chunks.insert(chunk.clone(), world);
        let reply = Reply::text(format!("&aThis chunk is yours. You have {} of {MOST_CHUNKS}.", estate.chunks.len()));
        self.owners.insert(chunk, key.clone());
        self.estates.insert(key, estate);
        Ok(reply)
    }

    fn abandon(&mut self, call: &mut Call) -> Result<Reply> {
        let (key, _, chunk) = here(call)?;
        let Some(owner) = self.owners.get(&chunk).cloned() else { fail!("Nobody has claimed this land.") };
        if owner != key && !players::has_permission(call.player()?, BYPASS)? {
            fail!("This land belongs to {}.", name_of(&owner));
        }
        self.owners.remove(&chunk);
        self.estates.edit(&owner).into_iter().for_each(|mut estate| _ = estate.chunks.remove(&chunk));
        Ok(Reply::text("&aThis chunk is free again."))
    }

    fn trust(&mut self, call: &mut Call, is_trusted: bool) -> Result<Reply> {
        let (key, name): (_, String) = (players::key(call.player()?)?, call.arg()?);
        let Some(friend) = players::lookup(&name) else { fail!("{:.40} has never been here.", verbatim(name)) };
        let mut estate = self.estate(&key);
        estate.trusted.remove(&friend.key);
        estate.trusted.extend(is_trusted.then_some(friend.key));
        if estate.trusted.len() > MOST_TRUSTED {
            fail!("You can trust at most {MOST_TRUSTED} players.");
        }
        self.estates.insert(key, estate);
        Ok(Reply::text(format!(
            "&a{} may {} build on your land.",
            friend.name,
            if is_trusted { "now" } else { "no longer" }
        )))
    }

    fn estate(&self, key: &str) -> Estate {
        self.estates.get(key).cloned().unwrap_or_default()
    }
}

/// Returns the sender's key, and the world and the chunk that they stand in.
fn here(call: &Call) -> Result<(String, WorldId, String)> {
    let place = entities::locate(call.player()?)?;
    Ok((players::key(call.player()?)?, place.in_world, chunk_of(place.in_world, place.position.block())))
}

fn chunk_of(world: WorldId, position: BlockPos) -> String {
    format!("{world}/{}/{}", position.x >> 4, position.z >> 4)
}

fn name_of(key: &str) -> String {
    players::lookup(key).map_or("someone".to_owned(), |profile| profile.name)
}

mortar_sdk::plugin!(Claims);
