//! Compiles `eliteScript`. A mistake is a warning, and costs only the action or the script that it is in.

mod actions;
mod built_in;
mod keys;
mod targets;

use std::collections::BTreeSet;

use keys::{Keys, Mistake, Read, mistake};
use mortar_config::Node;

use super::content::{Catalog, Content};
use super::{MOST_ENTRIES, did_you_mean, quoted};
use crate::script::{Event, Offset, Script};

const SECTIONS: [&str; 5] = ["Events", "Actions", "Zone", "Conditions", "Cooldowns"];
const BUILT_IN_SECTIONS: [&str; 1] = ["Gate"];
const MOST_NAMED: usize = 100;

/// The scripts of a file, and what in them has no effect.
#[derive(Default)]
pub struct Compiled {
    pub scripts: Vec<Script>,
    pub unsupported: Vec<String>,
}

/// Reads a map from names to scripts. Only a built-in power may use the words that EliteMobs lacks.
pub fn compile(section: Node, catalog: &dyn Catalog, is_built_in: bool) -> Compiled {
    let mut reader = Reader { catalog, is_built_in, names: Vec::new(), unsupported: Vec::new() };
    if !section.is_map() {
        // EliteMobs itself writes `[]` for no scripts.
        let is_empty = section.is_list() && section.items().is_empty() || keys::text(section).is_ok_and(str::is_empty);
        if !is_empty {
            let fix = Some("write each script's name as a key under it".into());
            reader.skip("`eliteScript`", Mistake { node: section, message: "it is not a section".into(), fix });
        }
        return Compiled { scripts: Vec::new(), unsupported: reader.unsupported };
    }
    let entries = section.entries();
    reader.names = entries.iter().take(MOST_ENTRIES).map(|(name, _)| (*name).to_owned()).collect();
    if let Some(&(_, node)) = entries.get(MOST_ENTRIES) {
        let message = format!("a file has at most {MOST_ENTRIES}");
        reader.skip("each script from here on", Mistake { node, message, fix: Some("move some to powers/".into()) });
    }
    let mut scripts = Vec::new();
    for &(name, node) in entries.iter().take(MOST_ENTRIES) {
        match reader.script(name, node) {
            Ok(script) => scripts.push(script),
            Err(mistake) => reader.skip(&format!("the script {}", quoted(name)), mistake),
        }
    }
    let called: BTreeSet<&str> = scripts
        .iter()
        .flat_map(|it| &it.actions)
        .flat_map(|it| it.calls.iter().chain(&it.sequels))
        .map(String::as_str)
        .collect();
    let is_idle = |script: &&Script| script.events.is_empty() && !called.contains(script.name.as_str());
    for script in scripts.iter().filter(is_idle).filter(|_| !is_built_in) {
        let fix = "give it `Events`, or name it under another's `scripts`";
        let node = section.get(&script.name).unwrap_or(section);
        node.warn(format!("nothing starts {}", quoted(&script.name)), Some(fix.into()));
    }
    Compiled { scripts, unsupported: reader.unsupported }
}

struct Reader<'c> {
    catalog: &'c dyn Catalog,
    is_built_in: bool,
    /// The names of the file's scripts.
    names: Vec<String>,
    unsupported: Vec<String>,
}

impl Reader<'_> {
    fn script<'a>(&mut self, name: &str, node: Node<'a>) -> Read<'a, Script> {
        Keys::of(node, "it")?;
        let is_known = |key: &str| SECTIONS.contains(&key) || self.is_built_in && BUILT_IN_SECTIONS.contains(&key);
        let unknown: Vec<_> = node.entries().into_iter().filter(|(key, _)| !is_known(key)).take(MOST_NAMED).collect();
        for (key, value) in unknown {
            self.ignore(value, quoted(key), did_you_mean(key, SECTIONS));
        }
        let mut script = Script { name: name.to_owned(), line: node.line(), ..Script::default() };
        script.zone = node.get("Zone").map(|zone| self.zone(zone)).transpose()?;
        for event in node.get("Events").map_or(Ok(Vec::new()), keys::list)? {
            match event_named(event, script.zone.is_some()) {
                Ok(event) if !script.events.contains(&event) => script.events.push(event),
                Ok(_) => {}
                Err(mistake) => self.skip(&format!("an event of the script {}", quoted(name)), mistake),
            }
        }
        script.conditions = node.get("Conditions").map(|it| self.conditions(it, true)).transpose()?;
        if let Some(cooldowns) = node.get("Cooldowns") {
            let keys = Keys::of(cooldowns, "`Cooldowns`")?;
            (script.own_cooldown, script.shared_cooldown) = (keys.whole("local", 0)?, keys.whole("global", 0)?);
            self.finish(&keys);
            if script.own_cooldown.1 > 0.0 && script.shared_cooldown.1 <= 0.0 && !self.is_built_in {
                self.ignore(cooldowns, "`local` alone".into(), Some("add `global: 1`".into()));
            }
        }
        if let Some(gate) = node.get("Gate").filter(|_| self.is_built_in) {
            script.gate = self.gate(gate)?;
        }
        let Some(actions) = node.get("Actions") else {
            return mistake(node, "it has no `Actions`", "add them, as a list".to_owned());
        };
        for action in keys::list(actions)? {
            match self.action(action, &script) {
                Ok(action) => script.actions.push(action),
                Err(mistake) => self.skip(&format!("an action of the script {}", quoted(name)), mistake),
            }
        }
        Ok(script)
    }

    /// Reads names of scripts, and leaves out those that the file lacks.
    fn script_names<'a>(&mut self, keys: &Keys<'a>, key: &'static str) -> Read<'a, Vec<String>> {
        let mut known = Vec::new();
        for node in keys.list(key)? {
            let name = keys::text(node)?;
            if self.names.iter().any(|other| other == name) {
                known.push(name.to_owned());
            } else {
                let fix = did_you_mean(name, self.names.iter().map(String::as_str));
                let fix = fix.or_else(|| Some("only a script of this file can be called".into()));
                let message = format!("this file has no {}", quoted(name));
                self.skip("a call", Mistake { node, message, fix });
            }
        }
        Ok(known)
    }

    /// A bad vector is 0,0,0.
    fn vector(&mut self, node: Node) -> Offset {
        keys::offset(node).unwrap_or_else(|Mistake { node, message, fix }| {
            node.warn(format!("{message}, so 0,0,0 is used"), fix);
            self.name(node, "a vector");
            Offset::default()
        })
    }

    fn content<'a>(&self, node: Node<'a>, content: Content) -> Read<'a, String> {
        let name = super::content::modern(content, keys::text(node)?);
        self.catalog.check(content, &name).map(|()| name).or_else(|cause| mistake(node, cause, None))
    }

    /// Names each key of a section that nothing has read.
    fn finish(&mut self, keys: &Keys) {
        for (key, node, fix) in keys.unread() {
            self.ignore(node, quoted(key), fix.or_else(|| Some("remove it".into())));
        }
    }

    fn ignore(&mut self, node: Node, thing: String, fix: Option<String>) {
        node.warn(format!("{thing} has no effect here"), fix);
        self.name(node, &thing);
    }

    fn skip(&mut self, thing: &str, Mistake { node, message, fix }: Mistake) {
        node.warn(format!("{thing} is skipped: {message}"), fix);
        self.name(node, thing);
    }

    fn name(&mut self, node: Node, thing: &str) {
        if self.unsupported.len() < MOST_NAMED {
            self.unsupported.push(format!("{thing} on line {}", node.line()));
        }
    }
}

fn event_named(node: Node<'_>, has_zone: bool) -> Read<'_, Event> {
    let typed = keys::text(node)?.trim();
    match Event::NAMES.iter().find(|(name, _)| *name == typed) {
        Some((_, Event::ZoneEnter | Event::ZoneLeave)) if !has_zone => {
            mistake(node, "the script has no `Zone` to watch", "add one".to_owned())
        }
        Some(&(_, event)) => Ok(event),
        None => {
            let names = Event::NAMES.map(|(name, _)| name);
            let fix = did_you_mean(typed, names).unwrap_or_else(|| format!("use one of: {}", names.join(", ")));
            mistake(node, format!("{} is not an event", quoted(typed)), fix)
        }
    }
}
