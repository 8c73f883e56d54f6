//! A plugin in the text format, for what the SDK cannot say.

/// Each field is a piece of the core module. With the defaults it is a plugin called `raw` that does nothing.
#[derive(Default)]
pub struct RawPlugin {
    pub api_version: Option<&'static str>,
    pub imports: &'static str,
    pub declarations: &'static str,
    pub start_function: &'static str,
    pub describe: &'static str,
    pub default_files: &'static str,
    pub install: &'static str,
    pub resume: &'static str,
    pub start: &'static str,
}

impl RawPlugin {
    pub fn build(&self) -> Vec<u8> {
        let Self { imports, declarations, start_function, describe, default_files, install, resume, start, .. } = self;
        let api_version = self.api_version.unwrap_or("1.0.0");
        // Address 64 holds zeroes, which read as an empty list and as `ok`.
        let text = format!(
            r#"(component
                {imports}
                (core module $code
                    (memory (export "memory") 1)
                    {declarations}
                    (data (i32.const 0) "\80\00\00\00\03\00\00\00\83\00\00\00\01\00\00\00\80\00\00\00\03\00\00\00")
                    (data (i32.const 128) "raw1")
                    (func $first {start_function})
                    (start $first)
                    (func (export "describe") (result i32) {describe} (i32.const 0))
                    (func (export "default-files") (result i32) {default_files} (i32.const 64))
                    (func (export "install") (result i32) {install} (i32.const 64))
                    (func (export "resume") (result i32) {resume} (i32.const 64))
                    (func (export "start") {start}))
                (core instance $core (instantiate $code))
                (alias core export $core "memory" (core memory $memory))
                (type $manifest (record (field "name" string) (field "version" string) (field "data-folder" string)
                    (field "wanted-grants" (list string)) (field "denies-on-failure" bool)))
                (type $file (record (field "path" string) (field "content" (list u8))))
                (func $describe (result $manifest) (canon lift (core func $core "describe") (memory $memory)))
                (func $files (result (list $file)) (canon lift (core func $core "default-files") (memory $memory)))
                (func $install (result (result (error string)))
                    (canon lift (core func $core "install") (memory $memory)))
                (func $resume (result (result (error string))) (canon lift (core func $core "resume") (memory $memory)))
                (func $start (canon lift (core func $core "start")))
                (instance $lifecycle
                    (export "manifest" (type $manifest)) (export "default-file" (type $file))
                    (export "describe" (func $describe)) (export "default-files" (func $files))
                    (export "install" (func $install)) (export "resume" (func $resume)) (export "start" (func $start)))
                (export "mortar:plugin/lifecycle@{api_version}" (instance $lifecycle)))"#
        );
        wat::parse_str(text).unwrap()
    }
}
