//! Exporting a world: who waits for it, and what they are told. It is written off the tick, from a snapshot.

mod job;
mod land;
mod target;

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread::{self, JoinHandle},
};

use anyhow::{Result, anyhow, ensure};
use serde_json::json;

pub(crate) use self::{job::ExportJob, land::Land, target::Folders};
use crate::{Outcome, backups::Reply, markup, transcript::Transcript};

/// The export that is being written, if one is.
#[derive(Default)]
pub(crate) struct Exports(Option<Running>);

pub(crate) struct Running {
    thread: JoinHandle<Result<job::Exported>>,
    is_cancelled: Arc<AtomicBool>,
    pub reply: Option<Reply>,
}

impl Exports {
    /// Starts an export, whose sender waits for the result.
    pub fn start(&mut self, job: ExportJob) -> Result<()> {
        ensure!(self.0.is_none(), "another export is still being written");
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let flag = is_cancelled.clone();
        let thread = thread::Builder::new().name("export".into()).spawn(move || job.run(&flag))?;
        self.0 = Some(Running { thread, is_cancelled, reply: None });
        Ok(())
    }

    /// Returns the export that the last line began.
    pub fn just_asked(&mut self) -> Option<&mut Running> {
        self.0.as_mut().filter(|running| running.reply.is_none())
    }

    /// Waits for the export that the last line began.
    pub fn wait_for_asked(&mut self) -> Option<Outcome> {
        self.0.take_if(|running| running.reply.is_none()).map(|running| outcome_of(running.thread))
    }

    /// Gives the result of an export that has ended to whoever asked for it.
    pub fn finish(&mut self, tick: u64, transcript: &mut Transcript) {
        self.answer_if(|running| running.thread.is_finished(), tick, transcript);
    }

    /// Gives up an export, since a server that is told to stop should not wait minutes for one.
    pub fn cancel(&mut self, tick: u64, transcript: &mut Transcript) {
        self.0.iter().for_each(|running| running.is_cancelled.store(true, Ordering::Relaxed));
        self.answer_if(|_| true, tick, transcript);
    }

    fn answer_if(&mut self, is_due: impl FnOnce(&Running) -> bool, tick: u64, transcript: &mut Transcript) {
        // One without a reply belongs to the line that is still running.
        let due = self.0.take_if(|running| running.reply.is_some() && is_due(running));
        if let Some(Running { thread, reply: Some(reply), .. }) = due {
            reply(transcript, tick, outcome_of(thread));
        }
    }
}

fn outcome_of(thread: JoinHandle<Result<job::Exported>>) -> Outcome {
    match thread.join().unwrap_or_else(|_| Err(anyhow!("the thread that wrote it has stopped"))) {
        Ok(job::Exported { blocks, text }) => {
            Outcome::new(markup::escape(&text)).with_data(json!({ "blocks": blocks }))
        }
        Err(cause) => Outcome::failure(markup::escape(&format!("nothing was exported: {cause:#}"))),
    }
}
