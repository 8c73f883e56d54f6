use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context as _, Result};
use mortar_server::terminal::say;

use super::{Project, run_tool, write_file};

const REQUIREMENT: &str = include_str!("../../../guests/python/requirements.txt");
const WORLD: &str = "my:plugin/my-plugin";

/// Builds a Python plugin, and returns the path of its component.
pub fn compile(project: &Project, has_new_api: bool) -> Result<PathBuf> {
    let (own, tool) = (project.own_folder(), install_tool(&project.own_folder().join("venv"))?);
    let componentize = || {
        let mut command = Command::new(&tool);
        command.current_dir(&project.folder).env_remove("RUST_BACKTRACE").env("PYTHONDONTWRITEBYTECODE", "1");
        command.arg("-qd").arg(own.join("wit")).args(["-d", "world.wit", "-w", WORLD]);
        command
    };

    // These are for editors and type checkers. The component gets its own.
    let (bindings, world) =
        (own.join("bindings"), fs::read(project.folder.join("world.wit")).context("cannot read world.wit")?);
    if has_new_api || fs::read(bindings.join("world.wit")).ok().as_ref() != Some(&world) {
        let _ = fs::remove_dir_all(&bindings);
        run_tool(componentize().arg("bindings").arg(&bindings), "world.wit has a mistake")?;
        write_file(&bindings.join("world.wit"), &world)?;
    }
    let component = own.join("plugin.wasm");
    run_tool(componentize().args(["componentize", "plugin", "-o"]).arg(&component), "the plugin does not compile")?;
    Ok(component)
}

fn install_tool(venv: &Path) -> Result<PathBuf> {
    let (programs, stamp) = (venv.join(if cfg!(windows) { "Scripts" } else { "bin" }), venv.join("installed.txt"));
    // A virtual environment stops working when it is moved.
    let wanted = format!("{REQUIREMENT}{}", venv.display());
    if fs::read_to_string(&stamp).ok().as_ref() != Some(&wanted) {
        say(&format!("Installing {} into {}", REQUIREMENT.trim(), venv.display()));
        let made =
            run_tool(Command::new("python3").args(["-m", "venv", "--clear"]).arg(venv), "`python3 -m venv` failed");
        made.context("a Python plugin needs Python 3.11 or later, with venv")?;
        let mut pip = Command::new(programs.join("pip"));
        run_tool(pip.args(["install", "-q", "--disable-pip-version-check", REQUIREMENT.trim()]), "pip failed")?;
        write_file(&stamp, wanted.as_bytes())?;
    }
    Ok(programs.join("componentize-py"))
}
