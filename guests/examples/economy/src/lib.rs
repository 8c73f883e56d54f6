//! Coins for every player. Other plugins move them with the request `pay`, and read them with `balance`.

use mortar_sdk::{
    prelude::*,
    requests::{Answer, Asked, Request},
    text::{counted, verbatim},
};
use serde::{Deserialize, Serialize};

const STARTING_COINS: u64 = 100;
/// JavaScript still counts this many exactly.
const MOST_COINS: u64 = 1_000_000_000_000_000;

/// Moves coins between two players, by their keys. It is all or nothing.
#[derive(Serialize, Deserialize)]
struct Pay {
    from: String,
    to: String,
    amount: u64,
}

#[derive(Serialize, Deserialize)]
struct BalanceOf {
    key: String,
}

#[derive(Serialize, Deserialize)]
struct Balance {
    balance: u64,
}

impl Request for Pay {
    const PLUGIN: &str = Economy::NAME;
    const NAME: &str = "pay";
    type Answer = Balance;
}

impl Request for BalanceOf {
    const PLUGIN: &str = Economy::NAME;
    const NAME: &str = "balance";
    type Answer = Balance;
}

struct Economy {
    /// A player who is not in here has the starting coins.
    balances: DurableMap<String, u64>,
}

impl Plugin for Economy {
    const NAME: &str = "economy";

    fn resume() -> Result<Self> {
        Ok(Self { balances: DurableMap::open_lazily("balances") })
    }

    fn setup(on: &mut Setup<Self>) {
        on.command("balance", "Tells how many coins you have, or another player", Self::tell_balance)
            .optional_arg("player", Kind::suggested("players"));
        on.command("pay", "Gives some of your coins to a player, online or not", Self::pay)
            .arg("player", Kind::suggested("players"))
            .arg("amount", Kind::between(1, MOST_COINS as i64))
            .needs_player();
        on.command("eco", "Changes how many coins a player has", Self::adjust)
            .arg("how", Kind::one_of(&["give", "take", "set"]))
            .arg("player", Kind::suggested("players"))
            .arg("amount", Kind::between(0, MOST_COINS as i64))
            .permission("economy.admin");
        on.suggest("players", |_, _, _| players::online().into_iter().map(|id| Ok(players::info(id)?.name)).collect());
        on.request(|this, Asked { request: Pay { from, to, amount }, .. }| {
            Ok(this.transfer(&from, &to, amount).map_or_else(|cause| Answer::Refused(cause.to_string()), Answer::Done))
        });
        on.request(|this, Asked { request: BalanceOf { key }, .. }| Ok(Answer::Done(this.balance(&key))));
    }
}

impl Economy {
    fn balance(&self, key: &str) -> Balance {
        // No player's key is this long, and the store takes none that is much longer.
        let stored = Some(key).filter(|key| key.len() < 100).and_then(|key| self.balances.get(key));
        Balance { balance: stored.copied().unwrap_or(STARTING_COINS) }
    }

    /// Returns what the payer has left.
    fn transfer(&mut self, from: &str, to: &str, amount: u64) -> Result<Balance> {
        let (from, to) = (known(from)?.key, known(to)?.key);
        let (has, gets) = (self.balance(&from).balance, self.balance(&to).balance.saturating_add(amount));
        if from == to {
            fail!("You cannot pay yourself.");
        } else if has < amount {
            fail!("That takes {}, and you have {has}.", coins(amount));
        } else if gets > MOST_COINS {
            fail!("Nobody can have more than {}.", coins(MOST_COINS));
        }
        self.balances.insert(from, has - amount);
        self.balances.insert(to, gets);
        Ok(Balance { balance: has - amount })
    }

    fn tell_balance(&mut self, call: &mut Call) -> Result<Reply> {
        let player = match call.optional_arg::<String>()? {
            Some(name) => known(&name)?,
            None => known(&players::key(call.player()?)?)?,
        };
        self.report(&player)
    }

    fn pay(&mut self, call: &mut Call) -> Result<Reply> {
        let (payer, payee, amount) = (call.player()?, known(&call.arg::<String>()?)?, call.arg()?);
        let left = self.transfer(&players::key(payer)?, &payee.key, amount)?;
        if let Some(online) = payee.online {
            display::tell(online, &format!("&a{} has paid you {}.", players::info(payer)?.name, coins(amount)))?;
        }
        Reply::text(format!("&aYou have paid {} {}, and have {} left.", payee.name, coins(amount), left.balance))
            .with_data(left)
    }

    fn adjust(&mut self, call: &mut Call) -> Result<Reply> {
        let (how, player, amount): (String, _, u64) = (call.arg()?, known(&call.arg::<String>()?)?, call.arg()?);
        let has = self.balance(&player.key).balance;
        let balance = match how.as_str() {
            "give" => (has + amount).min(MOST_COINS),
            "take" => has.saturating_sub(amount),
            _ => amount,
        };
        self.balances.insert(player.key.clone(), balance);
        self.report(&player)
    }

    fn report(&self, player: &players::Profile) -> Result<Reply> {
        let balance = self.balance(&player.key);
        Reply::text(format!("{} has {}.", player.name, coins(balance.balance))).with_data(balance)
    }
}

fn known(key_or_name: &str) -> Result<players::Profile> {
    let unknown = || Failure::new(format!("{:.40} has never been here.", verbatim(key_or_name)));
    players::lookup(key_or_name).ok_or_else(unknown)
}

fn coins(count: u64) -> String {
    counted(count, "coin", "coins")
}

mortar_sdk::plugin!(Economy);
