//! The command line. Exit status: 0 fine, 1 the job failed, 2 wrong usage.

mod bench;
mod trace;

use std::{net::SocketAddr, path::PathBuf, process::ExitCode};

use clap::{Args, Parser, Subcommand, ValueEnum};
use mortar_server::{
    subcommands::{self, Web},
    terminal::say_error,
};

/// These are entries of the compile cache for the bundled plugins. A plain `cargo build` has none.
static MACHINE_CODE: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/machine_code.rs"));

/// A block-world server whose game mechanics are WebAssembly plugins.
#[derive(Parser)]
#[command(name = "mortar", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Writes a server folder with the bundled plugins and their content. Overwrites nothing
    Init {
        #[arg(default_value = ".")]
        dir: PathBuf,
    },
    /// Serves in real time, with the console on standard input
    Run {
        #[command(flatten)]
        game: GameArgs,
        #[command(flatten)]
        addresses: Addresses,
    },
    /// Runs console lines from standard input on a fresh world, without touching DIR. Time moves only with `tick step`
    Sim {
        #[command(flatten)]
        game: GameArgs,
        /// Goes on after a line fails. The exit status is still 1
        #[arg(long)]
        keep_going: bool,
    },
    /// Reports every problem in the folder's plugins, config, worlds and save
    Check {
        #[arg(default_value = ".")]
        dir: PathBuf,
    },
    /// Keeps a copy of a damaged save, drops only what cannot be read, and lists it
    Repair {
        #[arg(default_value = ".")]
        dir: PathBuf,
    },
    /// Puts a backup back, into an empty folder too. What it replaces is kept aside
    Restore {
        /// A file that `backup` wrote
        file: PathBuf,
        #[arg(default_value = ".")]
        dir: PathBuf,
    },
    /// Replaces the folder's bundled plugins with this version's. Edited content stays
    Upgrade {
        #[arg(default_value = ".")]
        dir: PathBuf,
    },
    /// Runs a recording again, and names the first tick that differs
    Replay {
        file: PathBuf,
        /// Prints the recorded lines, and all that the game says
        #[arg(long)]
        verbose: bool,
    },
    /// Starts a plugin of your own, in a new folder of that name
    New {
        name: PathBuf,
        #[arg(long, value_enum, default_value_t)]
        lang: Language,
    },
    /// Builds a plugin to NAME.wasm in its folder
    Build {
        /// The plugin's folder
        #[arg(default_value = ".")]
        path: PathBuf,
        /// Also puts it in this server folder, where a running server takes it up
        #[arg(long, value_name = "DIR")]
        into: Option<PathBuf>,
        /// Builds again whenever a file changes
        #[arg(long)]
        watch: bool,
    },
    /// Builds a plugin, and runs the console scripts in its tests/ against the real host
    Test {
        /// The plugin's folder
        #[arg(default_value = ".")]
        path: PathBuf,
    },
    /// Times a built-in scene
    Bench(bench::BenchArgs),
}

#[derive(Args)]
struct GameArgs {
    /// The server folder: server.yml, plugins/ and worlds/
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// The seed of a new game [default: 0 for sim, a random one for run]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_seed)]
    seed: Option<u64>,
    /// Writes all that `mortar replay` needs to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Prints one JSON object a line
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
struct Addresses {
    /// Where game clients connect, in place of `listen` in server.yml
    #[arg(long, value_name = "ADDR", value_parser = subcommands::parse_address)]
    listen: Option<SocketAddr>,
    /// Where the web page is served, or `off`, in place of `web` in server.yml
    #[arg(long, value_name = "ADDR", value_parser = subcommands::parse_web)]
    web: Option<Web>,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Language {
    #[default]
    Rust,
    /// TypeScript
    #[value(alias = "ts", alias = "typescript")]
    Js,
    Python,
}

impl From<GameArgs> for subcommands::Game {
    fn from(GameArgs { dir, seed, record, json }: GameArgs) -> Self {
        Self { dir, seed, record, json }
    }
}

impl From<Language> for mortar_devkit::Language {
    fn from(language: Language) -> Self {
        match language {
            Language::Rust => Self::Rust,
            Language::Js => Self::TypeScript,
            Language::Python => Self::Python,
        }
    }
}

/// Does what the process's arguments ask for, and returns its exit status.
pub fn main() -> ExitCode {
    let command = Cli::parse().command;
    let conflict = if let Command::Bench(args) = &command { args.conflict() } else { None };
    if let Err(cause) = conflict.map_or_else(trace::start, |conflict| Err(conflict.to_owned())) {
        say_error(&format!("mortar: {cause}"));
        return ExitCode::from(2);
    }
    mortar_server::seed_compile_cache(MACHINE_CODE);
    let succeeded = match command {
        Command::Init { dir } => subcommands::init(&dir),
        Command::Run { game, addresses } => subcommands::run(&game.into(), addresses.listen, addresses.web),
        Command::Sim { game, keep_going } => subcommands::sim(&game.into(), keep_going),
        Command::Check { dir } => subcommands::check(&dir),
        Command::Repair { dir } => subcommands::repair(&dir),
        Command::Restore { file, dir } => subcommands::restore(&file, &dir),
        Command::Upgrade { dir } => subcommands::upgrade(&dir),
        Command::Replay { file, verbose } => subcommands::replay(&file, verbose),
        Command::New { name, lang } => mortar_devkit::new(&name, lang.into()),
        Command::Build { path, into, watch } => mortar_devkit::build(&path, into.as_deref(), watch),
        Command::Test { path } => mortar_devkit::test(&path),
        Command::Bench(args) => mortar_bench::bench(&args.into()),
    };
    match succeeded {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(cause) => {
            say_error(&format!("mortar: {cause:#}"));
            ExitCode::FAILURE
        }
    }
}

/// Minecraft's seeds may be negative.
fn parse_seed(text: &str) -> Result<u64, String> {
    text.parse().or_else(|_| text.parse().map(i64::cast_unsigned)).map_err(|_| "a seed is a whole number".to_owned())
}
