/// Why bytes from a client are not a packet. The text never repeats what the client sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    #[error("a packet ends too soon")]
    Truncated,
    #[error("a packet has {0} surplus bytes")]
    Surplus(usize),
    #[error("no packet has the id {0:#04x}")]
    UnknownPacket(i32),
    #[error("a packet has an invalid {0}")]
    Invalid(&'static str),
    #[error("a packet of {size} bytes is over the limit of {limit}")]
    TooLarge { size: usize, limit: usize },
}

pub(crate) type Result<T> = std::result::Result<T, DecodeError>;
