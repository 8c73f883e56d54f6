use std::{
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context as _, Result};

use super::{project::Project, tools};

pub const SDK: &str = "guests/js/sdk";
const TOOLS: [(&str, &str); 3] = [
    ("package.json", include_str!("../../../guests/js/tools/package.json")),
    ("package-lock.json", include_str!("../../../guests/js/tools/package-lock.json")),
    ("build.js", include_str!("../../../guests/js/tools/build.js")),
];
const NEEDS_NODE: &str = "a TypeScript plugin needs Node.js 20.10 or later, with npm: https://nodejs.org";

/// Checks a TypeScript plugin's types and builds it. Returns the path of its component.
pub fn compile(project: &Project) -> Result<PathBuf> {
    project.unpack_sdk()?;
    let (own, tools) = (project.own_folder(), tools::installed(project, "js", &TOOLS, install)?);
    let node = |script: &str| {
        let mut command = Command::new("node");
        command.current_dir(&project.folder).env_remove("RUST_BACKTRACE").arg(tools.join(script));
        command
    };
    let mut check = node("node_modules/typescript/bin/tsc");
    tools::run(check.args(["--project", "."]), "the plugin's types do not check")?;
    let component = own.join("plugin.wasm");
    tools::run(node("build.js").args([&own.join(SDK), &own.join("wit"), &component]), "the plugin does not compile")?;
    Ok(component)
}

fn install(folder: &Path) -> Result<()> {
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    // The programs come as optional packages, one for each platform.
    npm.current_dir(folder).args(["ci", "--include=optional", "--ignore-scripts", "--engine-strict"]);
    tools::run(npm.args(["--no-audit", "--no-fund", "--loglevel=error"]), "`npm ci` failed").context(NEEDS_NODE)
}
