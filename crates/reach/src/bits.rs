use crate::ReachError;

/// A light's index in its cell's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Slot(pub u32);

/// How many bits, `b`, each light has. Slot `s` owns bits `s * b .. (s + 1) * b`, low word first:
///
/// ```text
/// word 0: | slot 7 | … | slot 1 | slot 0 |     (b = 4)
/// ```
///
/// Slots differ from cell to cell, so masks must never be filtered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "u32", into = "u32")
)]
pub enum Bits {
    /// Lit or not.
    One = 1,
    /// Four levels.
    Two = 2,
    /// Sixteen levels.
    Four = 4,
    /// 256 levels.
    Eight = 8,
}

impl Bits {
    /// From a count of 1, 2, 4 or 8.
    pub const fn new(count: u32) -> Result<Self, ReachError> {
        match count {
            1 => Ok(Self::One),
            2 => Ok(Self::Two),
            4 => Ok(Self::Four),
            8 => Ok(Self::Eight),
            _ => Err(ReachError::Bits(count)),
        }
    }

    /// 1, 2, 4 or 8.
    #[inline]
    pub const fn count(self) -> u32 {
        self as u32
    }

    /// The words that this many slots need.
    #[inline]
    pub const fn words_for(self, slots: u32) -> u32 {
        (slots as u64 * self as u64).div_ceil(32) as u32
    }

    /// The level that is stored for a reachability: `floor(r · (2^b − 1) + 0.5)`. Values outside 0
    /// to 1 are clamped, and NaN is 0.
    #[inline]
    pub fn quantize(self, reachability: f32) -> u32 {
        (reachability.clamp(0.0, 1.0) * self.full() as f32 + 0.5) as u32
    }

    /// The reachability of a slot, from 0 to 1. It is 0 past the end of the words.
    #[inline]
    pub fn get(self, words: &[u32], slot: Slot) -> f32 {
        self.get_strided(words, 1, slot)
    }

    /// Replaces the reachability of a slot.
    #[inline]
    pub fn set(self, words: &mut [u32], slot: Slot, reachability: f32) -> Result<(), ReachError> {
        self.set_strided(words, 1, slot, reachability)
    }

    /// Combines the reachabilities of slots 0, 1, … into `words`, and clears the slots after them. If
    /// there are too many, those that fit are written.
    #[inline]
    pub fn pack(self, values: impl IntoIterator<Item = f32>, words: &mut [u32]) -> Result<(), ReachError> {
        self.pack_into(values, words.iter_mut())
    }

    /// The reachability of every slot that the words have room for.
    #[inline]
    pub fn unpack(self, words: &[u32]) -> impl Iterator<Item = f32> {
        let per_word = 32 / self.count();
        words.iter().flat_map(move |&word| (0..per_word).map(move |at| self.value(word, at * self.count())))
    }

    /// Lowers each slot of `words` to that of `other`, where that is less: a light reaches a pixel
    /// only as far as both sets of casters let it.
    #[inline]
    pub fn combine_min(self, words: &mut [u32], other: &[u32]) -> Result<(), ReachError> {
        if words.len() != other.len() {
            return Err(ReachError::Mismatch("length"));
        }
        // Slots at the same place in each byte are compared together, a byte at a time.
        for (word, other) in words.iter_mut().zip(other) {
            let ours = word.to_le_bytes();
            let theirs = other.to_le_bytes();
            let least =
                |mask: u8| u32::from_le_bytes([0, 1, 2, 3].map(|n| (ours[n] & mask).min(theirs[n] & mask)));
            *word = match self {
                Self::One => *word & other,
                Self::Two => least(0x03) | least(0x0c) | least(0x30) | least(0xc0),
                Self::Four => least(0x0f) | least(0xf0),
                Self::Eight => least(0xff),
            };
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn get_strided(self, words: &[u32], stride: usize, slot: Slot) -> f32 {
        let (word, shift) = self.locate(slot);
        words.get(word.saturating_mul(stride)).map_or(0.0, |&word| self.value(word, shift))
    }

    #[inline]
    pub(crate) fn set_strided(
        self,
        words: &mut [u32],
        stride: usize,
        slot: Slot,
        reachability: f32,
    ) -> Result<(), ReachError> {
        let (word, shift) = self.locate(slot);
        let word = words.get_mut(word.saturating_mul(stride)).ok_or(ReachError::Slot(slot.0))?;
        *word = *word & !(self.full() << shift) | self.quantize(reachability) << shift;
        Ok(())
    }

    #[inline]
    pub(crate) fn pack_into<'a>(
        self,
        values: impl IntoIterator<Item = f32>,
        words: impl Iterator<Item = &'a mut u32>,
    ) -> Result<(), ReachError> {
        let mut values = values.into_iter().fuse();
        let per_word = 32 / self.count();
        let mut capacity = 0_u32;
        for word in words {
            let slots = (0..per_word).zip(&mut values);
            *word = slots.fold(0, |word, (at, value)| word | self.quantize(value) << (at * self.count()));
            capacity = capacity.saturating_add(per_word);
        }
        values.next().map_or(Ok(()), |_| Err(ReachError::Slot(capacity)))
    }

    #[inline]
    pub(crate) fn full(self) -> u32 {
        (1 << self.count()) - 1
    }

    #[inline]
    fn locate(self, slot: Slot) -> (usize, u32) {
        let bit = u64::from(slot.0) * u64::from(self.count());
        ((bit / 32) as usize, (bit % 32) as u32)
    }

    #[inline]
    fn value(self, word: u32, shift: u32) -> f32 {
        (word >> shift & self.full()) as f32 / self.full() as f32
    }
}

impl TryFrom<u32> for Bits {
    type Error = ReachError;

    fn try_from(count: u32) -> Result<Self, ReachError> {
        Self::new(count)
    }
}

impl From<Bits> for u32 {
    fn from(bits: Bits) -> Self {
        bits.count()
    }
}
