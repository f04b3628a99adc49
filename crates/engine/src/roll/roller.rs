//! The random source.

use rand::SeedableRng;
use rand::distr::{Distribution, Uniform};
use rand::rngs::ChaCha12Rng;

/// Draws dice without bias from a ChaCha stream.
///
/// A seed gives the same rolls on every platform.
///
/// ```
/// use astragal::{Roll, Roller};
///
/// let roll = Roll::parse("3d6")?;
/// let first = roll.roll(&mut Roller::seeded(7))?;
/// let again = roll.roll(&mut Roller::seeded(7))?;
/// assert_eq!(first.total(), again.total());
/// # Ok::<(), astragal::Error>(())
/// ```
#[derive(Debug)]
pub struct Roller(ChaCha12Rng);

impl Roller {
    /// A roller seeded by the operating system.
    ///
    /// Bare WebAssembly has none: there, use [`Roller::from_entropy`].
    #[cfg(not(all(target_arch = "wasm32", target_os = "unknown")))]
    pub fn new() -> Result<Self, crate::error::Error> {
        let mut entropy = [0; 32];
        match getrandom::fill(&mut entropy) {
            Ok(()) => Ok(Self::from_entropy(entropy)),
            Err(_) => Err(crate::error::Error::new(
                crate::error::ErrorKind::Randomness,
                "The system gave no randomness to roll with.",
            )),
        }
    }

    /// A roller whose rolls can be repeated.
    pub fn seeded(seed: u64) -> Self {
        Self(ChaCha12Rng::seed_from_u64(seed))
    }

    /// A roller keyed with randomness that the host has gathered.
    pub fn from_entropy(entropy: [u8; 32]) -> Self {
        Self(ChaCha12Rng::from_seed(entropy))
    }

    /// A key for another roller.
    #[doc(hidden)]
    pub fn entropy(&mut self) -> [u8; 32] {
        rand::RngExt::random(&mut self.0)
    }

    /// One of `0..sides`, each as likely as the next.
    #[doc(hidden)]
    pub fn index(&mut self, sides: u32) -> u32 {
        Uniform::new(0, sides).map_or(0, |faces| faces.sample(&mut self.0))
    }

    /// The whole state, for a host that keeps it between calls.
    #[doc(hidden)]
    pub fn save(&self) -> [u8; 49] {
        self.0.serialize_state()
    }

    #[doc(hidden)]
    pub fn restore(state: &[u8; 49]) -> Self {
        Self(ChaCha12Rng::deserialize_state(state))
    }
}
