//! What to tell someone who types a command of another server's.

/// These are called by names too far from their spelling here to be guessed.
const HABITS: [(&str, &str); 16] = [
    ("exit", "stop"),
    ("quit", "stop"),
    ("save", "save-all"),
    ("pl", "plugins"),
    ("plugin list", "plugins"),
    ("world list", "worlds"),
    ("reload", "plugin reload"),
    ("unban", "pardon"),
    ("banip", "ban-ip"),
    ("unbanip", "pardon-ip"),
    ("lp", "permission"),
    ("luckperms", "permission"),
    ("mv", "world"),
    ("gm", "gamemode"),
    ("ver", "version"),
    ("timings", "profile"),
];

/// Mortar lacks these commands of the game's. Each group has the nearest thing that it offers.
const LACKING: [(&[&str], &str); 19] = [
    (&["advancement", "recipe"], "`title` and `tellraw` can tell a player what they have earned"),
    (&["attribute"], "`effect` changes speed, strength and resistance"),
    (&["bossbar", "dialog", "waypoint"], "`title` and `tellraw` show text, and a plugin can show bars and menus"),
    (&["clone", "place"], "`fill` builds boxes, and `world import` reads schematics and structures"),
    (&["data"], "`entities` and `block` tell what is there"),
    (
        &["datapack", "function", "return", "schedule", "trigger", "random", "stopwatch"],
        "`plugins` lists what takes the place of data packs",
    ),
    (&["debug", "jfr", "perf", "test"], "`profile` tells where time goes"),
    (&["defaultgamemode"], "set `game-mode` for the world, under `worlds` in server.yml"),
    (&["fillbiome"], "`world import` keeps a map's biomes"),
    (&["forceload"], "every entity is simulated, wherever the players are"),
    (&["item", "loot"], "`give`, `clear` and `enchant` change what players carry"),
    (&["locate", "fetchprofile"], "`map` and `entities` show where things are"),
    (&["publish", "transfer"], "`listen` in server.yml decides who can connect"),
    (&["ride", "rotate", "spreadplayers"], "`tp` moves and turns entities"),
    (&["scoreboard", "team"], "`tag` marks entities, which `@e[tag=NAME]` then picks"),
    (&["setidletimeout"], "`kick` puts a player offline"),
    (&["spectate"], "use `gamemode spectator` and `tp`"),
    (&["teammsg", "tm"], "`msg` speaks to one player"),
    (&["worldborder"], "`fill` with `barrier` builds an unseen wall"),
];

/// Says what to type in place of these words, if other servers know them.
pub(super) fn advice_for(words: &str) -> Option<String> {
    let words = words.to_lowercase();
    let habit = HABITS.iter().find(|(habit, _)| *habit == words);
    habit.map(|(habit, meant)| format!("unknown command `{habit}`; did you mean `{meant}`?")).or_else(|| {
        let (_, nearest) = LACKING.iter().find(|(names, _)| names.contains(&words.as_str()))?;
        Some(format!("Mortar has no `{words}`; {nearest}"))
    })
}
