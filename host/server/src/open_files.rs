//! Shares out the process's file handles, so that sockets cannot use up those that worlds and saves need.

/// This many descriptors are kept for regions, the save, backups, plugins' files and calls to the account service.
const KEPT_FOR_FILES: usize = 128;
/// The admin thread has four sets of connections: the web page, metrics, RCON's strangers, and those logged in to RCON.
const ADMIN_LISTENERS: usize = 4;

/// How the process's limit on open files is divided among its listeners.
pub struct SocketShares {
    pub game: usize,
    pub each_admin_listener: usize,
}

impl SocketShares {
    /// Takes as many handles as the system lets the process have.
    pub fn of_this_process() -> Self {
        Self::of(raised_limit())
    }

    fn of(handles: usize) -> Self {
        let sockets = handles - KEPT_FOR_FILES.min(handles / 2);
        let each_admin_listener = (sockets / 12).clamp(1, 64);
        Self { game: sockets.saturating_sub(ADMIN_LISTENERS * each_admin_listener), each_admin_listener }
    }
}

#[cfg(unix)]
fn raised_limit() -> usize {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    let Rlimit { maximum, .. } = getrlimit(Resource::Nofile);
    // Some systems refuse, and the limit then stays.
    let _ = setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum });
    getrlimit(Resource::Nofile).current.and_then(|limit| limit.try_into().ok()).unwrap_or(usize::MAX)
}

#[cfg(not(unix))]
fn raised_limit() -> usize {
    usize::MAX
}
