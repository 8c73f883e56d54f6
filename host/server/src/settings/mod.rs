//! `server.yml`.

mod admin;
mod backups;
mod network;
mod secrets;
mod variables;
mod worlds;

use std::collections::{BTreeMap, BTreeSet};

use mortar_config::{Document, Node, Severity};
use mortar_data::Error;
use mortar_runtime::{Grant, Limits, Policy, wit::Problem};
use mortar_save::folder::SETTINGS_FILES;
use serde_bytes::ByteBuf;

use crate::outside::{Outside, server_path};

pub use self::{
    admin::{AdminSettings, USUAL_WEB_ADDRESS, Web, parse_web},
    backups::BackupSettings,
    network::{NetworkSettings, parse_address},
};

/// This is far above any real use, and low enough that no arithmetic on a limit overflows.
const HIGHEST_LIMIT: i64 = 1 << 40;

/// An admin who knows `server.properties` will try these keys.
const KEYS_OF_MINECRAFT: [(&str, &str); 11] = [
    ("online-mode", "`auth: online` or `auth: offline`"),
    ("port", "`listen: ADDRESS:PORT`"),
    ("server-port", "`listen: ADDRESS:PORT`"),
    ("server-ip", "`listen: ADDRESS:PORT`"),
    ("level-name", "`main-world`"),
    ("enable-rcon", "`rcon-password`"),
    ("pvp", "`worlds: {world: {pvp: false}}`"),
    ("gamemode", "`worlds: {world: {game-mode: creative}}`"),
    ("difficulty", "`worlds: {world: {difficulty: hard}}`"),
    ("spawn-protection", "`worlds: {world: {spawn-protection: 16}}`"),
    ("white-list", "the command `whitelist on`"),
];

/// All that `server.yml` sets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub main_world: String,
    pub regeneration_ticks: u64,
    pub autosave_seconds: u64,
    pub debug_log: bool,
    pub worlds: BTreeMap<String, mortar_world::WorldSettings>,
    pub policy: Policy,
    /// These are what plugins may put into HTTP requests, by plugin and then by name.
    pub secrets: BTreeMap<String, BTreeMap<String, String>>,
    pub network: NetworkSettings,
    pub admin: AdminSettings,
    pub backups: BackupSettings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            main_world: "world".to_owned(),
            regeneration_ticks: mortar_world::Settings::default().regeneration_ticks,
            autosave_seconds: 5,
            debug_log: false,
            worlds: BTreeMap::new(),
            policy: Policy::default(),
            secrets: BTreeMap::new(),
            network: NetworkSettings::default(),
            admin: AdminSettings::default(),
            backups: BackupSettings::default(),
        }
    }
}

impl Settings {
    /// Reads `server.yml`, or returns `None` if there is none. Wrong values take their defaults, and are among the
    /// problems.
    pub fn load(outside: &Outside) -> Option<(Self, Vec<Problem>)> {
        SETTINGS_FILES.into_iter().find_map(|file| {
            let mut whole = None;
            let recorded = outside.ask(format!("read {file}"), |disk| {
                let bytes = disk.read(&server_path(file))?;
                let (settings, problems) = whole.insert(variables::parse(file, &bytes, &|name| std::env::var_os(name)));
                if problems.iter().any(|problem| problem.is_error) {
                    return Err(Error::Invalid("it has errors".to_owned()));
                }
                Ok(ByteBuf::from(secrets::for_recording(settings)))
            });
            whole.or_else(|| match recorded {
                Ok(bytes) => Some(Self::parse(file, &bytes)),
                Err(Error::NotFound(_)) => None,
                Err(cause) => {
                    let message = cause.to_string();
                    Some((
                        Self::default(),
                        vec![Problem { file: file.to_owned(), line: None, message, is_error: true }],
                    ))
                }
            })
        })
    }

    /// Takes every value as it is typed. A recording's values had their variables filled in when it was made.
    fn parse(file: &str, bytes: &[u8]) -> (Self, Vec<Problem>) {
        Self::read(&Document::parse(file, bytes), file, bytes)
    }

    fn read(document: &Document, file: &str, bytes: &[u8]) -> (Self, Vec<Problem>) {
        let (root, defaults) = (document.root(), Self::default());
        let text = mortar_config::decode(bytes);
        if let Some((line, key)) = secrets::misplaced(&text, root).filter(|_| root.is_map()) {
            let message = format!("`{key}` is read as part of the line above; start the line with `{key}: `");
            return (defaults, vec![Problem { file: file.to_owned(), line: Some(line), message, is_error: true }]);
        }
        let keys = [
            "main-world",
            "regeneration-ticks",
            "autosave-seconds",
            "debug-log",
            "grants",
            "limits",
            "secrets",
            "worlds",
        ];
        let of_minecraft = KEYS_OF_MINECRAFT.map(|(key, _)| key);
        root.known_keys(&[&keys[..], &network::KEYS, &admin::KEYS, &backups::KEYS, &of_minecraft].concat());
        for (key, ours) in KEYS_OF_MINECRAFT {
            root.get(key).inspect(|node| node.warn(format!("`{key}` is ignored"), Some(format!("here it is {ours}"))));
        }
        let number = |key: &str, least: i64| root.get(key)?.integer_in(least..=1_000_000).map(i64::cast_unsigned);
        let settings = Self {
            main_world: root.get("main-world").and_then(read_world_name).unwrap_or(defaults.main_world),
            regeneration_ticks: number("regeneration-ticks", 0).unwrap_or(defaults.regeneration_ticks),
            autosave_seconds: number("autosave-seconds", 1).unwrap_or(defaults.autosave_seconds),
            debug_log: root.get("debug-log").and_then(Node::boolean).unwrap_or(defaults.debug_log),
            worlds: worlds::read(root),
            policy: read_policy(root),
            secrets: secrets::of_plugins(root),
            network: NetworkSettings::read(root),
            admin: AdminSettings::read(root),
            backups: BackupSettings::read(root),
        };
        let secrets = secrets::Secrets::of(&text);
        let problems = document.problems().into_iter().map(|problem| Problem {
            message: secrets.hidden_in(
                &[Some(problem.message), problem.suggestion].into_iter().flatten().collect::<Vec<_>>().join("; "),
            ),
            is_error: problem.severity == Severity::Error,
            file: problem.file,
            line: problem.line,
        });
        (settings, problems.collect())
    }
}

fn read_world_name(node: Node<'_>) -> Option<String> {
    let name = node.string()?;
    mortar_world::check_world_name(name).map_err(|cause| node.error(cause.to_string(), None)).ok()?;
    Some(name.to_owned())
}

fn read_policy(root: Node<'_>) -> Policy {
    let by_plugin = |key: &str| {
        root.get(key).map(Node::entries).unwrap_or_default().into_iter().filter(|(_, node)| !node.is_null())
    };
    let for_all = by_plugin("limits").find(|&(name, _)| name == "default");
    let default_limits = for_all.map_or_else(Limits::default, |(_, node)| read_limits(node, Limits::default()));
    let own_limits = by_plugin("limits").filter(|&(name, _)| name != "default");
    Policy {
        default_limits,
        limits: own_limits.map(|(name, node)| (name.to_lowercase(), read_limits(node, default_limits))).collect(),
        grants: by_plugin("grants").map(|(name, node)| (name.to_lowercase(), read_grants(node))).collect(),
        hosts: by_plugin("grants").map(|(name, node)| (name.to_lowercase(), read_hosts(node))).collect(),
    }
}

fn read_limits(node: Node<'_>, mut limits: Limits) -> Limits {
    if !node.is_map() {
        node.error(
            "a limit goes under `default:` or under a plugin's name",
            Some("as in `default: {memory-mb: 128}`".into()),
        );
        return limits;
    }
    node.known_keys(&limits.by_key().map(|(key, _)| key));
    for (key, limit) in limits.by_key() {
        if let Some(value) = node.get(key).and_then(|value| value.integer_in(0..=HIGHEST_LIMIT)) {
            *limit = value.cast_unsigned();
        }
    }
    limits
}

fn read_grants(node: Node<'_>) -> BTreeSet<Grant> {
    let named = node.items().into_iter().filter(|&item| !is_about_the_web(item));
    named.filter_map(|item| Some(Grant::ALL[item.one_of(&Grant::ALL.map(Grant::name))?])).collect()
}

fn read_hosts(node: Node<'_>) -> BTreeSet<String> {
    let host_in = |item: Node<'_>| {
        let grant = if item.is_map() { String::new() } else { item.string()?.to_lowercase() };
        let is_host = |host: &&str| {
            let is_plain = host.chars().all(|letter| letter.is_ascii_alphanumeric() || "-._:[]".contains(letter));
            is_plain && !host.is_empty()
        };
        let host = grant.strip_prefix(Grant::HOST_PREFIX).filter(is_host).map(str::to_owned);
        if host.is_none() {
            let advice = "write it as in `http:example.org` or `http:example.org:8080`, with no space and no path";
            item.error("a grant for the web names one host", Some(advice.to_owned()));
        }
        host
    };
    node.items().into_iter().filter(|&item| is_about_the_web(item)).filter_map(host_in).collect()
}

/// With a space after its colon, YAML reads such a grant as a section.
fn is_about_the_web(grant: Node<'_>) -> bool {
    let is_http = |text: &str| text.to_lowercase().starts_with("http");
    match grant.is_map() {
        true => grant.entries().iter().any(|(key, _)| is_http(key)),
        false => !grant.is_list() && grant.string().is_some_and(is_http),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plugins_limits_start_from_the_default_ones() {
        let file = "limits:\n  siege: {entities: '120000'}\n  default:\n    memory-mb: 64\n";
        let (settings, problems) = Settings::parse("server.yml", file.as_bytes());
        assert!(problems.is_empty());
        let (siege, other) = (settings.policy.limits_of("siege"), settings.policy.limits_of("other"));
        assert_eq!((siege.entities, siege.memory_mb, other.memory_mb), (120_000, 64, 64));
        assert_eq!(other.entities, Limits::default().entities);
    }

    #[test]
    fn a_misspelt_grant_is_an_error_with_its_line_and_a_suggestion() {
        let (_, problems) = Settings::parse("server.yml", b"main-world: hub\ngrants:\n  shop: [write-file]\n");
        assert_eq!((problems[0].line, problems[0].is_error), (Some(3), true));
        assert!(problems[0].message.contains("write-files"), "{}", problems[0].message);
    }

    #[test]
    fn habits_from_elsewhere_get_their_line_and_what_to_write() {
        for (file, line, advice) in [
            ("motd: Hi\nonline-mode: true\n", 2, "`auth: online`"),
            ("main-world: my world\n", 1, "a world's name has"),
            ("limits:\n  memory-mb: 12\n", 2, "under `default:`"),
        ] {
            let (_, problems) = Settings::parse("server.yml", file.as_bytes());
            assert_eq!((problems.len(), problems[0].line), (1, Some(line)), "{file}");
            assert!(problems[0].message.contains(advice), "{}", problems[0].message);
        }
    }
}
