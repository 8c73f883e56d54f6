use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context as _, Result};

use super::{project::Project, tools};

pub const SDK: &str = "guests/python/sdk";
const TOOLS: [(&str, &str); 1] = [("requirements.txt", include_str!("../../../guests/python/requirements.txt"))];
const PROGRAMS: &str = if cfg!(windows) { "venv/Scripts" } else { "venv/bin" };

/// Builds a Python plugin, and returns the path of its component.
pub fn compile(project: &Project) -> Result<PathBuf> {
    let (has_new_sdk, own) = (project.unpack_sdk()?, project.own_folder());
    let tool = tools::installed(project, "python", &TOOLS, install)?.join(PROGRAMS).join("componentize-py");
    let componentize = || {
        let mut command = Command::new(&tool);
        command.current_dir(&project.folder).env_remove("RUST_BACKTRACE").env("PYTHONDONTWRITEBYTECODE", "1");
        command.arg("-qd").arg(own.join("wit")).args(["-w", "plugin"]);
        command
    };

    // These are for editors and type checkers. The component gets its own.
    let bindings = own.join("bindings");
    if has_new_sdk || !bindings.exists() {
        let _ = fs::remove_dir_all(&bindings);
        tools::run(componentize().arg("bindings").arg(&bindings), "cannot write the bindings")?;
    }
    let (mut build, component) = (componentize(), own.join("plugin.wasm"));
    build.args(["componentize", "mortar_entry", "-p", ".", "-p"]).arg(own.join(SDK)).arg("-o").arg(&component);
    tools::run(&mut build, "the plugin does not compile")?;
    Ok(component)
}

fn install(folder: &Path) -> Result<()> {
    let mut python = Command::new("python3");
    let made = tools::run(python.args(["-m", "venv", "--clear"]).arg(folder.join("venv")), "`python3 -m venv` failed");
    made.context("a Python plugin needs Python 3.11 or later, with venv")?;
    let mut pip = Command::new(folder.join(PROGRAMS).join("pip"));
    pip.args(["install", "-q", "--disable-pip-version-check", "-r"]).arg(folder.join("requirements.txt"));
    tools::run(&mut pip, "pip failed")
}
