//! What a boss says, runs and plays.

use mortar_config::Node;
use serde::{Deserialize, Serialize};

use super::content::{Catalog, Content};
use super::{filled, lines, number, quoted};
use crate::rules::music::{Song, Track};
use crate::rules::text::{Values, one_line};
use crate::rules::threat::Threat;

const MILLISECONDS_PER_TICK: f64 = 50.0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Messages {
    /// This is true if spawn, death and escape messages go to more than the damagers.
    pub are_announced: bool,
    pub spawn: Option<String>,
    pub death: Vec<String>,
    pub escape: Option<String>,
    pub location: Option<String>,
    pub kill: Option<String>,
    pub on_hitting: Vec<String>,
    pub on_being_hit: Vec<String>,
}

impl Messages {
    pub(super) fn read(root: Node) -> Self {
        let one = |key| filled(root, key).map(|(_, text)| text.to_owned());
        let many = |key| lines(root, key).into_iter().map(|(_, text)| text.to_owned()).collect::<Vec<_>>();
        let death = Some(many("deathMessages")).filter(|lines| !lines.is_empty());
        let priority = root.get("announcementPriority").and_then(Node::integer);
        Self {
            are_announced: false,
            spawn: one("spawnMessage"),
            death: death.unwrap_or_else(|| one("deathMessage").into_iter().collect()),
            escape: one("escapeMessage"),
            location: one("locationMessage"),
            kill: one("onKillMessage"),
            on_hitting: many("onDamageMessages"),
            on_being_hit: many("onDamagedMessages"),
        }
        .with_priority(priority)
    }

    fn with_priority(self, priority: Option<i64>) -> Self {
        let has_any =
            self.spawn.is_some() || !self.death.is_empty() || self.escape.is_some() || self.location.is_some();
        Self { are_announced: priority.map_or(has_any, |priority| priority > 0), ..self }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Command {
    pub template: String,
    pub chance: f64,
}

impl Command {
    /// `samples` has a likely value for each placeholder that the command will be given.
    pub(super) fn read(node: Node, text: &str, samples: &Values, catalog: &dyn Catalog) -> Option<Self> {
        let report = |flaw| match flaw {
            Flaw::Chance(message, fix) => node.error(message, Some(fix.into())),
            Flaw::FirstWord(message, fix) => node.warn(format!("this command is skipped: {message}"), Some(fix.into())),
        };
        let command = Self::parse(text).map_err(report).ok().filter(|command| !command.template.is_empty())?;
        command.check(node, samples, catalog);
        Some(command)
    }

    pub(super) fn parse(text: &str) -> Result<Self, Flaw> {
        let odds = text.split_once("$chance=").map(|(before, rest)| (before, rest.split_once('$')));
        let (template, chance) = match odds {
            None => (text.to_owned(), 1.0),
            Some((before, Some((odds, after)))) => match number(odds).filter(|&chance| chance >= 0.0) {
                Some(chance) => (format!("{before}{after}"), chance),
                None => {
                    let fix = "write a number from 0 to 1, as `0.25`";
                    return Err(Flaw::Chance(format!("{} is not a chance", quoted(odds)), fix));
                }
            },
            Some((_, None)) => return Err(Flaw::Chance("`$chance=` is never closed".into(), "write `$chance=0.5$`")),
        };
        let template = one_line(&template).trim().to_owned();
        if template.split(' ').next().is_some_and(|word| word.contains(['$', '%'])) {
            let message = format!("a placeholder cannot choose the command, as in {}", quoted(&template));
            return Err(Flaw::FirstWord(message, "start it with the command's name"));
        }
        Ok(Self { template, chance })
    }

    /// Has the admin warned if it would not run.
    pub(super) fn check(&self, node: Node, samples: &Values, catalog: &dyn Catalog) {
        if let Some(line) = samples.fill(&self.template).filter(|line| !line.is_empty()) {
            catalog.check_command(node, &line);
        }
    }
}

/// Why a text is no command, and the cure.
pub(super) enum Flaw {
    Chance(String, &'static str),
    FirstWord(String, &'static str),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Commands {
    pub spawn: Vec<Command>,
    pub death: Vec<Command>,
    pub enter_combat: Vec<Command>,
    pub leave_combat: Vec<Command>,
}

impl Commands {
    pub(super) fn read(root: Node, catalog: &dyn Catalog) -> Self {
        let list = |key, samples: fn() -> Values| {
            let read = |(node, text)| Command::read(node, text, &samples(), catalog);
            lines(root, key).into_iter().filter_map(read).collect()
        };
        Self {
            spawn: list("onSpawnCommands", Values::default),
            death: list("onDeathCommands", samples_of_a_death),
            enter_combat: list("onCombatEnterCommands", Values::default),
            leave_combat: list("onCombatLeaveCommands", Values::default),
        }
    }
}

fn samples_of_a_death() -> Values {
    let mut threat = Threat::default();
    ["Alex", "Bo", "Cy"].into_iter().for_each(|name| threat.add(name, 1.0));
    Values::default().with_damagers(&threat).with_death(1, "Boss", "world", [0.0; 3]).with_players("Alex")
}

/// `name=SOUND length=MILLISECONDS`, or two of those joined by `->`.
pub(super) fn song(root: Node, catalog: &dyn Catalog) -> Option<Song> {
    let (node, text) = filled(root, "song")?;
    let read = || {
        let (intro, repeated) = text.split_once("->").map_or((None, text), |(intro, rest)| (Some(intro), rest));
        Ok(Song { intro: intro.map(|text| track(text, catalog)).transpose()?, repeated: track(repeated, catalog)? })
    };
    read().map_err(|cause: String| node.warn(format!("the song is left out: {cause}"), None)).ok()
}

fn track(text: &str, catalog: &dyn Catalog) -> Result<Track, String> {
    let field = |key: &str| text.split_whitespace().find_map(|word| word.strip_prefix(key));
    let (Some(sound), Some(length_ms)) = (field("name="), field("length=").and_then(number)) else {
        return Err(format!("{} is not `name=SOUND length=MILLISECONDS`", quoted(text.trim())));
    };
    catalog.check(Content::Sound, sound)?;
    Ok(Track { sound: sound.to_owned(), length_ticks: (length_ms / MILLISECONDS_PER_TICK).clamp(1.0, 1e9) as u64 })
}
