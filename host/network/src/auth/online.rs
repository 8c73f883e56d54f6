//! Online mode: agree on a secret, and ask the session server who else knows it.

use std::{io, sync::Arc};

use aws_lc_rs::{digest, rand};
use mortar_protocol::{DecodeError, Profile, clientbound, serverbound::Login};
use subtle::ConstantTimeEq;
use tokio::{sync::Semaphore, task};

use super::{key::ServerKey, session::SessionServer};
use crate::{CloseReason, cipher::Secret, close_reason::Result, socket::Socket};

/// Each takes a thread. Other logins wait their turn, within their time to log in.
const MAX_JOBS_AT_ONCE: usize = 16;

pub struct Online {
    key: Arc<ServerKey>,
    session_server: SessionServer,
    jobs: Arc<Semaphore>,
}

impl Online {
    pub fn new(session_server: &str) -> io::Result<Self> {
        let session_server = SessionServer::new(session_server)?;
        let key = ServerKey::generate().map_err(|_| io::Error::other("could not make an RSA key"))?;
        Ok(Self { key: key.into(), session_server, jobs: Semaphore::new(MAX_JOBS_AT_ONCE).into() })
    }

    pub async fn identify(&self, socket: &mut Socket, name: String) -> Result<Profile> {
        let mut token = [0; 4];
        rand::fill(&mut token).map_err(io::Error::other)?;
        socket.send(|frames| clientbound::encryption_request(frames, self.key.public_der(), &token)).await?;
        let Login::Encryption { encrypted_secret, encrypted_token } = socket.inbound.next(Login::decode).await? else {
            return Err(CloseReason::OUT_OF_ORDER);
        };
        let (Ok(encrypted_secret), Ok(encrypted_token)) = (encrypted_secret.try_into(), encrypted_token.try_into())
        else {
            return Err(DecodeError::Invalid("ciphertext").into());
        };
        let key = self.key.clone();
        let decrypt = move || (key.decrypt(&encrypted_secret), key.decrypt(&encrypted_token));
        let (secret, returned_token): (Secret, [u8; 4]) = self.run_blocking(decrypt).await?;
        // The client is already encrypting, and could not read a refusal otherwise.
        socket.encrypt(&secret)?;
        if returned_token.ct_ne(&token).into() {
            return Err(CloseReason::kicked("Your game returned the wrong encryption token."));
        }
        let (session_server, hash) = (self.session_server.clone(), signed_sha1(&[&secret, self.key.public_der()]));
        self.run_blocking(move || session_server.has_joined(&name, &hash)).await?
    }

    async fn run_blocking<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let turn = self.jobs.clone().acquire_owned().await;
        // The turn goes with the job, which outlives a login that times out.
        let outcome = task::spawn_blocking(move || (job(), drop(turn)).0).await;
        outcome.map_err(|_| CloseReason::kicked("The server could not check your account."))
    }
}

/// A SHA-1 as Java's `BigInteger` prints it: signed, and without leading zeros.
fn signed_sha1(parts: &[&[u8]]) -> String {
    let mut bytes = digest::digest(&digest::SHA1_FOR_LEGACY_USE_ONLY, &parts.concat()).as_ref().to_vec();
    let is_negative = bytes.first().is_some_and(|&first| first >= 0x80);
    if is_negative {
        let mut carry = true;
        for byte in bytes.iter_mut().rev() {
            (*byte, carry) = (!*byte).overflowing_add(carry.into());
        }
    }
    let digits: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    format!("{}{}", if is_negative { "-" } else { "" }, digits.trim_start_matches('0'))
}

#[cfg(test)]
mod tests {
    use super::signed_sha1;

    #[test]
    fn hashes_print_as_signed_numbers() {
        assert_eq!(signed_sha1(&[b"Notch"]), "4ed1f46bbe04bc756bcb17c0c7ce3e4632f06a48");
        assert_eq!(signed_sha1(&[b"je", b"b_"]), "-7c9d5b0044c130109a5d7b5fb5c317c02b4e28c1");
        assert_eq!(signed_sha1(&[b"simon"]), "88e16a1019277b15d58faf0541e11910eb756f6");
    }
}
