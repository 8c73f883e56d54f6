//! Keeps the secrets of `server.yml` out of recordings and messages, which people hand on.

use std::collections::BTreeMap;

use mortar_config::Node;
use mortar_runtime::Limits;
use serde_json::{Value, json};

use super::Settings;

const SECRET_KEYS: [&str; 2] = ["rcon-password", "velocity-secret"];

/// Writes a file with only the keys that bear on the game. Nothing of the admin's own file is copied, not even a
/// comment.
pub fn for_recording(settings: &Settings) -> Vec<u8> {
    let policy = &settings.policy;
    let by_key = |mut limits: Limits| limits.by_key().into_iter().map(|(key, limit)| (key, *limit)).collect::<Value>();
    let own_limits = policy.limits.iter().map(|(name, &limits)| (name.as_str(), by_key(limits)));
    let grants: BTreeMap<_, _> = policy.grants.keys().map(|name| (name, policy.grant_names(name))).collect();
    let file = json!({
        "main-world": settings.main_world,
        "regeneration-ticks": settings.regeneration_ticks,
        "debug-log": settings.debug_log,
        "worlds": super::worlds::to_json(&settings.worlds),
        "grants": grants,
        "limits": own_limits.chain([("default", by_key(policy.default_limits))]).collect::<Value>(),
    });
    // Only a writer can fail, and this one is a string.
    serde_yaml::to_string(&file).unwrap_or_default().into_bytes()
}

/// Reads the section `secrets`, which has each plugin's secrets by name.
pub fn of_plugins(root: Node<'_>) -> BTreeMap<String, BTreeMap<String, String>> {
    let of_plugin = |node: Node<'_>| {
        let named = node.entries().into_iter().filter(|(_, value)| !value.is_null());
        named.filter_map(|(name, value)| Some((name.to_owned(), value.string()?.to_owned()))).collect()
    };
    let plugins = root.get("secrets").map(Node::entries).unwrap_or_default().into_iter();
    plugins.filter(|(_, node)| !node.is_null()).map(|(plugin, node)| (plugin.to_lowercase(), of_plugin(node))).collect()
}

/// Finds the line of a secret that YAML takes for a part of the setting above it, which may be one that anyone can see.
pub fn misplaced(text: &str, root: Node<'_>) -> Option<(u32, &'static str)> {
    (1..).zip(text.lines()).filter(|(_, line)| line.starts_with([' ', '\t'])).find_map(|(number, line)| {
        let word = line.trim_start().split([':', '=', ' ', '\t']).next()?;
        let key = mortar_config::nearest(word, SECRET_KEYS).filter(|_| !word.starts_with('#'))?;
        root.entries().iter().all(|(_, node)| node.line() != number).then_some((number, key))
    })
}

/// Says whether the name of a key or a variable is that of a secret, perhaps misspelt.
pub fn names_a_secret(name: &str) -> bool {
    let name = name.to_lowercase();
    ["pass", "secret", "token"].iter().any(|word| name.contains(word))
        || mortar_config::nearest(&name, SECRET_KEYS).is_some()
}

/// The secrets in `server.yml`. They are found in the text rather than in the parsed file, since a mistyped line is the
/// one that a message quotes.
pub struct Secrets(Vec<String>);

impl Secrets {
    /// Finds the secrets in the text of `server.yml`.
    pub fn of(text: &str) -> Self {
        let is_gap = |letter: char| letter.is_whitespace() || ":=#\"'".contains(letter);
        let (mut secrets, mut is_value_below) = (Vec::new(), false);
        let mut is_in_section = false;
        for line in text.lines() {
            if !line.is_empty() && !line.starts_with([' ', '\t', '#']) {
                is_in_section = line.to_lowercase().starts_with("secret");
            }
            // However the section is laid out, each of its secrets is a word that follows a colon or has none.
            let values = if is_in_section { line.split_once(':').map_or(line, |(_, values)| values) } else { "" };
            let words = values.split(|letter: char| letter.is_whitespace() || "{},\"'".contains(letter));
            secrets.extend(words.filter(|word| !word.ends_with(':')).map(str::to_owned));
            let line = line.trim_start_matches(|letter| is_gap(letter) || letter == '-');
            let (key, value) = line.split_once(is_gap).unwrap_or((line, ""));
            let is_secret = names_a_secret(key);
            let value = if is_secret { value.trim_matches(is_gap) } else { "" };
            if is_value_below && !is_in_section && !line.contains(": ") {
                secrets.push(line.trim_matches(is_gap).to_owned());
            }
            is_value_below = is_secret && matches!(value, "" | "|" | ">");
            secrets.push(value.to_owned());
        }
        Self(secrets.into_iter().filter(|secret| !secret.is_empty()).collect())
    }

    /// Messages quote a file between backticks, and may quote only a piece of a secret.
    pub fn hidden_in(&self, message: &str) -> String {
        let pieces = message.split('`').enumerate().map(|(number, piece)| {
            let is_quoted = number % 2 == 1 && piece.len() > 1 && !SECRET_KEYS.contains(&piece);
            let starts = self.0.iter().filter(|_| is_quoted).filter_map(|secret| start_of(secret, piece));
            starts.min().map_or_else(|| piece.to_owned(), |start| format!("{}(hidden)", &piece[..start]))
        });
        pieces.collect::<Vec<_>>().join("`")
    }
}

/// Returns where a secret, or the part of it that fitted, begins in a quotation.
fn start_of(secret: &str, quotation: &str) -> Option<usize> {
    let quotation = quotation.trim_end_matches("...");
    let mut starts = quotation.char_indices().map(|(start, _)| start).filter(|&start| {
        start == 0 || quotation[..start].ends_with(|before: char| !before.is_alphanumeric() && before != '-')
    });
    // A suggested fix may have put a space into it.
    let secret = secret.replace(' ', "");
    starts.find(|&start| {
        let rest = quotation[start..].replace(' ', "");
        !quotation[start..].starts_with(' ') && (rest.starts_with(&secret) || secret.starts_with(&rest))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_message_quotes_a_secret_however_it_is_mistyped() {
        for file in [
            "rcon-password:hunter2222\n",
            "motd: Hi\nrcon-password:hunter2222\nweb: on\n",
            "motd: Hi\nrcon-password=hunter2222\n",
            "motd=Hi\nrcon.password=hunter2222\n",
            "motd: Hi\nrcon-pasword hunter2222\n",
            "velocity-secret: &hunter2222\n",
            "velocity-secret: !hunter2222\n",
            "rcon-password: *hunter2222\n",
            "rcon-password: @hunter2222\n",
            "rcon-password: \"hunter2222\n",
            "rcon-password:\nhunter2222\nmotd: Hi\n",
            "max-players: 20\n  rcon-password:hunter2222\n",
            "main-world: hub\n rcon-password hunter2222\n",
            "grants:\n  rcon-password: [hunter2222]\n",
            "secrets:\n  chat: hunter2222\n",
            "secrets:\n  chat:\n    webhook:hunter2222\n",
            "secrets:\n  chat: {webhook: @hunter2222}\n",
            "secrets:\n  chat:\n    webhook hunter2222\n",
            "secrets:\n  chat:\n    webhook https://example.org/hunter2222\n",
            "secrets:\nhunter2222\nmotd: Hi\n",
            "secrets:\n  webhook: https://example.org/hunter2222\n",
        ] {
            let (_, problems) = Settings::parse("server.yml", file.as_bytes());
            assert!(problems.iter().all(|problem| !problem.message.contains("hunter")), "{file}: {problems:?}");
        }
    }

    #[test]
    fn a_secret_that_would_be_read_into_the_motd_is_an_error() {
        let (settings, problems) = Settings::parse("server.yml", b"motd: Hi\n rcon-password:hunter2222\n");
        assert_eq!((problems[0].line, problems[0].is_error), (Some(2), true));
        assert!(!settings.network.motd.contains("hunter"));
        assert!(Settings::parse("server.yml", b"  motd: Hi\n  rcon-password: x\n  # rcon-password: y\n").1.is_empty());
    }

    #[test]
    fn a_recording_gets_what_bears_on_the_game_and_nothing_else() {
        let game = "main-world: hub\nregeneration-ticks: 7\ngrants: {a: [run-commands, http:a.org]}\nlimits: {a: {worlds: 3}}\n";
        let file =
            format!("{game}rcon-password: hunter2222\n# rcon-password: hunter1111\nsecrets: {{a: {{b: hunter3}}}}\n");
        let recorded = for_recording(&Settings::parse("server.yml", file.as_bytes()).0);
        assert!(!String::from_utf8_lossy(&recorded).contains("hunter"));
        let (replayed, problems) = Settings::parse("server.yml", &recorded);
        assert!(problems.is_empty(), "{problems:?}");
        assert_eq!(replayed, Settings::parse("server.yml", game.as_bytes()).0);
    }
}
