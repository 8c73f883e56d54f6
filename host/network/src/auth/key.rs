//! The server's RSA key, which lasts one run and only ever decrypts a secret and a token.
//!
//! The arithmetic is crypto-bigint's, in constant time. Padding is PKCS#1 v1.5, as the protocol demands.

use std::io;

use crypto_bigint::{
    NonZero, Odd, U512, U1024,
    modular::{FixedMontyForm, FixedMontyParams},
};
use crypto_primes::{Flavor, random_prime};
use getrandom::{SysRng, rand_core::UnwrapErr};
use ring::hmac;

const KEY_BYTES: usize = U1024::BYTES;
const PUBLIC_EXPONENT: u32 = 65_537;
/// An X.509 SubjectPublicKeyInfo for RSA, before and after a modulus of exactly 1,024 bits.
const DER_START: &[u8] =
    b"\x30\x81\x9f\x30\x0d\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x01\x01\x05\x00\x03\x81\x8d\x00\x30\x81\x89\x02\x81\x81\x00";
const DER_END: &[u8] = b"\x02\x03\x01\x00\x01";
/// Three pairs of primes in five will do.
const MAX_ATTEMPTS: usize = 100;

pub struct ServerKey {
    modulus: FixedMontyParams<{ U1024::LIMBS }>,
    private_exponent: U1024,
    public_der: Vec<u8>,
    decoy_key: hmac::Key,
}

impl ServerKey {
    pub fn generate() -> io::Result<Self> {
        // This comes first because the generator below would panic where the system has no randomness.
        let mut decoy_key = [0; 32];
        getrandom::fill(&mut decoy_key).map_err(io::Error::other)?;
        let prime = || random_prime::<U512, _>(&mut UnwrapErr(SysRng), Flavor::Any, U512::BITS);
        let key = (0..MAX_ATTEMPTS).find_map(|_| Self::from_primes(prime(), prime(), &decoy_key));
        key.ok_or_else(|| io::Error::other("could not make an RSA key"))
    }

    pub fn public_der(&self) -> &[u8] {
        &self.public_der
    }

    /// The `N` bytes inside `ciphertext`. If it holds anything else, a decoy that is unpredictable but always the same
    /// for that ciphertext: a client must not learn whether padding was valid, or Bleichenbacher's attack would work.
    pub fn decrypt<const N: usize>(&self, ciphertext: &[u8; KEY_BYTES]) -> [u8; N] {
        const { assert!(N <= 32) };
        let number = FixedMontyForm::new(&U1024::from_be_slice(ciphertext), &self.modulus);
        let decoy = hmac::sign(&self.decoy_key, &number.retrieve().to_be_bytes());
        let block = number.pow(&self.private_exponent).retrieve().to_be_bytes();
        // 0, 2, padding without zeros, 0, the message. Nothing below branches on the block.
        let (head, message) = block.split_at(KEY_BYTES - N);
        let separator = head.len() - 1;
        let has_early_zero = head[2..separator].iter().fold(0, |found, &byte| found | zero_mask(byte));
        let is_valid = std::hint::black_box(zero_mask(head[0] | (head[1] ^ 2) | head[separator] | has_early_zero));
        std::array::from_fn(|index| message[index] & is_valid | decoy.as_ref()[index] & !is_valid)
    }

    fn from_primes(p: U512, q: U512, decoy_key: &[u8]) -> Option<Self> {
        let modulus: U1024 = p.concatenating_mul(&q);
        let totient: U1024 = p.wrapping_sub(&U512::ONE).concatenating_mul(&q.wrapping_sub(&U512::ONE));
        if modulus.bit_width() != U1024::BITS || p == q {
            return None;
        }
        let totient = NonZero::new(totient).into_option()?;
        Some(Self {
            private_exponent: U1024::from_u32(PUBLIC_EXPONENT).invert_mod(&totient).into_option()?,
            modulus: FixedMontyParams::new(Odd::new(modulus).into_option()?),
            public_der: [DER_START, &modulus.to_be_bytes(), DER_END].concat(),
            decoy_key: hmac::Key::new(hmac::HMAC_SHA256, decoy_key),
        })
    }
}

/// All ones for zero, and zero for anything else.
fn zero_mask(byte: u8) -> u8 {
    (u16::from(byte).wrapping_sub(1) >> 8) as u8
}
