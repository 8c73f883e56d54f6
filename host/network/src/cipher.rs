//! The encryption of online mode: AES-128 in CFB8 mode, with the shared secret as both key and IV.

use std::io;

use aws_lc_rs::{
    cipher::{
        AES_128, DecryptionContext, EncryptionContext, StreamingDecryptingKey, StreamingEncryptingKey, UnboundCipherKey,
    },
    error::Unspecified,
};

/// What a client and the server agree on at login.
pub type Secret = [u8; 16];

/// Encrypts all that one client is sent.
pub struct Encryptor(StreamingEncryptingKey);

/// Decrypts all that one client sends.
pub struct Decryptor(StreamingDecryptingKey);

/// Starts the streams of both directions.
pub fn ciphers(secret: &Secret) -> io::Result<(Encryptor, Decryptor)> {
    let start = || -> Result<_, Unspecified> {
        let key = || UnboundCipherKey::new(&AES_128, secret);
        let encryptor = StreamingEncryptingKey::less_safe_cfb8(key()?, EncryptionContext::Iv128(secret.into()))?;
        let decryptor = StreamingDecryptingKey::cfb8(key()?, DecryptionContext::Iv128(secret.into()))?;
        Ok((Encryptor(encryptor), Decryptor(decryptor)))
    };
    start().map_err(io::Error::other)
}

impl Encryptor {
    /// Returns the next bytes of the stream, which are as many as were given.
    pub fn encrypt(&mut self, plain: &[u8]) -> io::Result<Vec<u8>> {
        let mut output = room_for(plain);
        let length = self.0.update(plain, &mut output).map_err(io::Error::other)?.written().len();
        output.truncate(length);
        Ok(output)
    }
}

impl Decryptor {
    /// Returns the next bytes of the stream, which are as many as were given.
    pub fn decrypt(&mut self, encrypted: &[u8]) -> io::Result<Vec<u8>> {
        let mut output = room_for(encrypted);
        let length = self.0.update(encrypted, &mut output).map_err(io::Error::other)?.written().len();
        output.truncate(length);
        Ok(output)
    }
}

/// The library wants a block to spare, though this mode holds no byte back.
fn room_for(input: &[u8]) -> Vec<u8> {
    vec![0; input.len() + AES_128.block_len()]
}
