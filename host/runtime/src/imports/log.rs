use crate::{
    Output,
    bindings::mortar::plugin::log::{Host, Level, Problem},
    context::{Access, Allowances, Context},
};

const FUEL_PER_LINE: usize = 2_000;

impl Host for Context {
    fn write(&mut self, level: Level, text: String) -> wasmtime::Result<()> {
        self.meter.charge(FUEL_PER_LINE + text.len())?;
        log_printed(self);
        log(self, level, &text);
        Ok(())
    }

    fn report(&mut self, problem: Problem) -> wasmtime::Result<()> {
        self.begin_read(FUEL_PER_LINE + problem.file.len() + problem.message.len())?;
        if take_one(&mut self.allowances.problems) || take_log_line(&mut self.allowances) {
            let file = in_data_folder(self, &problem.file);
            let problem = Problem { file, message: shortened(&problem.message), ..problem };
            let output = Output::Problem { plugin: Some(self.plugin().name().to_owned()), problem };
            self.core.outputs.push(output);
        }
        Ok(())
    }

    fn report_panic(&mut self, message: String) -> wasmtime::Result<()> {
        self.meter.charge(FUEL_PER_LINE + message.len())?;
        log_printed(self);
        self.panic_message = Some(shortened(&message));
        Ok(())
    }
}

/// Returns the path from the server folder of a file that the plugin names.
pub(super) fn in_data_folder(context: &Context, file: &str) -> String {
    format!("plugins/{}/{file:.512}", context.plugin().record.manifest.data_folder)
}

/// Logs what the plugin has printed, a line at a time.
pub(crate) fn log_printed(context: &mut Context) {
    for (level, bytes) in context.wasi.take_printed() {
        String::from_utf8_lossy(&bytes).lines().for_each(|line| log(context, level, line));
    }
}

fn log(context: &mut Context, level: Level, text: &str) {
    if context.access != Access::Nothing && take_log_line(&mut context.allowances) {
        context.core.log(level, context.me, shortened(text));
    }
}

fn take_log_line(allowances: &mut Allowances) -> bool {
    let taken = take_one(&mut allowances.log_lines);
    allowances.dropped_log_lines += u64::from(!taken);
    taken
}

fn take_one(allowance: &mut u64) -> bool {
    allowance.checked_sub(1).map(|left| *allowance = left).is_some()
}

fn shortened(text: &str) -> String {
    format!("{text:.2000}")
}
