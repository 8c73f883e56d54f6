use crate::{Result, Setup, WorldId, fail, worlds};

/// A plugin: a struct that the host's calls are handed to.
pub trait Plugin: Sized + 'static {
    /// The host keeps the plugin's state under this name, which has lower-case letters, digits and dashes.
    const NAME: &str;

    /// The plugin's files are in this folder under `plugins/`. It is the plugin's name by default.
    const DATA_FOLDER: &str = Self::NAME;

    /// The plugin asks for these powers, and can use those that the admin grants. It asks for none by default.
    const GRANTS: &[Grant] = &[];

    /// The plugin asks to send [HTTP requests](crate::http) to these hosts, such as `discord.com`.
    const HOSTS: &[&str] = &[];

    /// If this is true, a hook that faults answers "deny", as do all hooks once their faults have disabled the plugin.
    /// Faults elsewhere never disable its hooks. It is meant for protection plugins,
    /// and is off by default so that a broken plugin does not stop the game.
    const DENIES_ON_FAILURE: bool = false;

    /// Raise it when stored state changes shape, and handle the step in [`migrate`](Self::migrate). A new field with
    /// `#[serde(default)]` needs neither; a field that is renamed or dropped needs both. State from a higher version is refused.
    const STATE_VERSION: u32 = 1;

    /// Builds the struct from durable state, on every start, reload and recovery. It must not change anything.
    fn resume() -> Result<Self>;

    /// Lists commands and handlers. It must list the same ones every time.
    fn setup(on: &mut Setup<Self>);

    /// Brings stored state from version `from` to the next one, before [`resume`](Self::resume). On an error, the
    /// previous version of the plugin keeps running on the state as it was.
    fn migrate(from: u32) -> Result {
        crate::fail!("it has no migration from state version {from}")
    }
}

/// A power that the admin gives in `server.yml`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grant {
    /// The plugin may call [`files::write`](crate::files::write).
    WriteFiles,
    /// The plugin may call [`commands::run_as_console`](crate::commands::run_as_console) and `run_as`, rewrite
    /// commands, and give permissions.
    RunCommands,
}

impl Grant {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::WriteFiles => "write-files",
            Self::RunCommands => "run-commands",
        }
    }
}

/// Fails, in words for a player, if a world belongs to another plugin than `P`.
///
/// Call it before you take a player into a game. Two games that each borrow an inventory would mix them up.
pub fn refuse_foreign_world<P: Plugin>(world: WorldId) -> Result {
    worlds::info(world)?.owner.filter(|owner| owner != P::NAME).map_or(Ok(()), |owner| in_another_game(&owner))
}

pub(crate) fn in_another_game(plugin: &str) -> Result {
    fail!("You are in a game of the plugin {plugin}. Leave it first: &e/help {plugin}&r lists its commands.")
}

/// Makes a [`Plugin`] this crate's component.
///
/// With `plugin!(Game, files = "$CARGO_MANIFEST_DIR/data")` the plugin carries that folder, and the host unpacks it
/// when the data folder is absent. `mortar build` notices new files there. Cargo alone does only if a build script
/// prints `cargo::rerun-if-changed=data`.
#[macro_export]
macro_rules! plugin {
    ($plugin:ty $(, files = $folder:tt)? $(,)?) => {
        const _: () = {
            use $crate::include_dir;

            // `mortar build` changes it when a file comes or goes, which makes Cargo compile this again.
            const _: Option<&str> = option_env!("MORTAR_PROJECT_FILES");

            struct PluginCrate;

            impl $crate::exports::PluginCrate for PluginCrate {
                type Plugin = $plugin;
                const VERSION: &str = env!("CARGO_PKG_VERSION");
                const FILES: &[include_dir::Dir<'static>] = &[$(include_dir::include_dir!($folder))?];
            }

            // Native builds, which run unit tests, have no host to export to.
            #[cfg(target_family = "wasm")]
            const _: () = {
                type Exports = $crate::exports::Exports<PluginCrate>;
                $crate::bindings::export_bindings!(Exports);
            };
            #[cfg(not(target_family = "wasm"))]
            let _ = $crate::exports::Exports::<PluginCrate>::USED;
        };
    };
}
