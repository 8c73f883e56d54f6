use std::{fmt, panic::Location};

/// Every handler returns this. With no arguments it is `Result<(), Failure>`.
pub type Result<T = (), E = Failure> = std::result::Result<T, E>;

/// Why a handler gave up. Any error converts to it with `?`, and [`fail!`](crate::fail) makes one from text.
///
/// A command's failure is shown to its sender, and what the command did before stays done, unless it is
/// [undone on failure](crate::CommandBuilder::undone_on_failure). The failure of any other
/// handler is a fault: the host undoes the call, logs the line that failed, and restarts the plugin.
#[derive(Clone, Debug, Eq)]
pub struct Failure(String, &'static Location<'static>);

impl PartialEq for Failure {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Failure {
    /// Makes a failure whose cause is `message`.
    #[track_caller]
    pub fn new(message: impl fmt::Display) -> Self {
        Self(message.to_string(), Location::caller())
    }

    /// Returns the cause, after the place in the source where the failure was made.
    pub(crate) fn with_place(&self) -> String {
        format!("failed at {}: {}", self.1, self.0)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl<E: std::error::Error + 'static> From<E> for Failure {
    #[track_caller]
    fn from(error: E) -> Self {
        // The generated `Display` of the host's errors is their debug form.
        match (&error as &dyn std::error::Error).downcast_ref::<crate::Error>() {
            Some(host_error) => Self::new(host_error.message()),
            None => Self::new(error),
        }
    }
}

impl crate::Error {
    /// Returns the cause, in words for a person.
    pub fn message(&self) -> &str {
        match self {
            Self::NotFound(text) | Self::Invalid(text) | Self::Denied(text) | Self::OverLimit(text) => text,
        }
    }
}

/// Returns a [`Failure`] with a formatted message.
#[macro_export]
macro_rules! fail {
    ($($format:tt)*) => {
        return Err($crate::Failure::new(format!($($format)*)))
    };
}
