//! Driving the plugins `probe` and `guard`. `guests/fixtures/remote` describes their scripts.

use serde_json::{Value, json};

use crate::{Folder, Game};

impl Folder {
    /// An empty folder with the probe in it.
    pub fn probed() -> Self {
        Self::empty().with_plugin("probe").with_settings("", "")
    }

    /// Writes `server.yml`: `limits` for all plugins, as `key: value, ...`, then `rest`. Only fuel ends a call, unless
    /// `limits` names a time, so that a slow machine changes nothing.
    pub fn with_settings(self, limits: &str, rest: &str) -> Self {
        let times = ["milliseconds-per-tick", "start-milliseconds"].into_iter().filter(|key| !limits.contains(key));
        let times: String = times.map(|key| format!("{key}: 100000, ")).collect();
        self.with_file("server.yml", format!("limits:\n  default: {{{times}{limits}}}\n{rest}\n"))
    }
}

impl Game {
    /// Has the probe make one call that must succeed, and returns its value.
    #[track_caller]
    pub fn call(&mut self, step: Value) -> Value {
        self.call_as("probe", step)
    }

    #[track_caller]
    pub fn call_as(&mut self, plugin: &str, step: Value) -> Value {
        let mut result = self.run(&format!("{plugin} call [{step}]"))[0].take();
        assert!(result.get("Err").is_none(), "{step} gave {result}");
        result.get_mut("Ok").map(Value::take).unwrap_or(result)
    }

    /// Has the probe make one call that must be refused, and returns the error as `Kind: text`.
    #[track_caller]
    pub fn error_of(&mut self, step: Value) -> String {
        let result = self.run(&format!("probe call [{step}]"))[0].take();
        let error = result["Err"].as_object().and_then(|error| error.iter().next());
        let (kind, text) = error.unwrap_or_else(|| panic!("{step} should have been refused, and gave {result}"));
        format!("{kind}: {}", text.as_str().unwrap())
    }

    /// Has a plugin run `steps` at every such moment from now on.
    #[track_caller]
    pub fn on(&mut self, plugin: &str, moment: &str, steps: Value) {
        self.run(&format!("{plugin} on {moment} {steps}"));
    }

    /// The events and hooks since the log was last taken, each as `[plugin, moment, details]`.
    pub fn take_heard(&mut self) -> Vec<Value> {
        let heard = |line: &Value| {
            let heard: Value = serde_json::from_str(line["text"].as_str()?.strip_prefix("heard ")?).ok()?;
            Some(json!([line["plugin"], heard[0], heard[1]]))
        };
        self.take("log").iter().filter_map(heard).collect()
    }

    /// The details of each time that a plugin heard of `moment`, since the log was last taken.
    pub fn take_heard_of(&mut self, moment: &str) -> Vec<Value> {
        self.take_heard().iter().filter(|heard| heard[1] == moment).map(|heard| heard[2].clone()).collect()
    }

    /// The first log line that contains `part`. It takes the whole log.
    #[track_caller]
    pub fn take_log_with(&mut self, part: &str) -> String {
        let logs = self.take_logs();
        let found = logs.iter().find(|line| line.contains(part));
        found.unwrap_or_else(|| panic!("no line has {part:?}: {logs:#?}")).clone()
    }

    /// `running` or `disabled`.
    #[track_caller]
    pub fn state_of(&mut self, plugin: &str) -> Value {
        self.run(&format!("plugin info {plugin}"))["state"].take()
    }
}

/// A `block-pos`.
pub fn block(x: i32, y: i32, z: i32) -> Value {
    json!({ "x": x, "y": y, "z": z })
}

/// A `vec3`.
pub fn point(x: f64, y: f64, z: f64) -> Value {
    json!({ "x": x, "y": y, "z": z })
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "{part:?} is not in: {text}"));
}
