//! The server's RSA key, which lasts one run and only ever decrypts a secret and a token.

use aws_lc_rs::{
    encoding::AsDer,
    error::Unspecified,
    hmac,
    rand::SystemRandom,
    rsa::{KeySize, Pkcs1PrivateDecryptingKey, PrivateDecryptingKey},
};

/// Minecraft's own server has half as many. A client encrypts with whatever key it is sent.
const KEY_BYTES: usize = 256;

pub struct ServerKey {
    private: Pkcs1PrivateDecryptingKey,
    public_der: Vec<u8>,
    decoy_key: hmac::Key,
}

impl ServerKey {
    pub fn generate() -> Result<Self, Unspecified> {
        let private = PrivateDecryptingKey::generate(KeySize::Rsa2048)?;
        Ok(Self {
            public_der: private.public_key().as_der()?.as_ref().to_vec(),
            private: Pkcs1PrivateDecryptingKey::new(private)?,
            decoy_key: hmac::Key::generate(hmac::HMAC_SHA256, &SystemRandom::new())?,
        })
    }

    pub fn public_der(&self) -> &[u8] {
        &self.public_der
    }

    /// The `N` bytes inside `ciphertext`. If it holds anything else, a decoy that is unpredictable but always the same
    /// for that ciphertext: a client must not learn whether padding was valid, or Bleichenbacher's attack would work.
    pub fn decrypt<const N: usize>(&self, ciphertext: &[u8; KEY_BYTES]) -> [u8; N] {
        const { assert!(N <= 32) };
        // Made whether or not it is needed, so that both cases do the same work.
        let decoy = hmac::sign(&self.decoy_key, ciphertext);
        let decoy = std::hint::black_box(std::array::from_fn(|index| decoy.as_ref()[index]));
        let mut block = [0; KEY_BYTES];
        let message = self.private.decrypt(ciphertext, &mut block).ok();
        message.and_then(|message| <[u8; N]>::try_from(&*message).ok()).unwrap_or(decoy)
    }
}
