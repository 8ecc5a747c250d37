//! A mask as the channels of a layer: one for each colour and each word of a pixel's slots.
//!
//! A part knows only its own materials, so the channels' names tell the form of its mask.

use glam::Vec3;
use lampgrid_composite::Layer;
use lampgrid_frame::{Bits, Plan, RenderError};
use lampgrid_reach::Slot;
use rayon::prelude::*;

pub(super) const MISFIT: RenderError =
    RenderError::Invalid("the receivers or masks are not those of this view");

/// What a slot holds. Each form can hold those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Form {
    Binary,
    Grey,
    Tinted,
}

impl Form {
    pub fn of(plan: &Plan) -> Self {
        match plan.mask_bits {
            _ if plan.tinted_shadows => Self::Tinted,
            Bits::One => Self::Binary,
            _ => Self::Grey,
        }
    }

    fn bits(self) -> Bits {
        if self == Self::Binary { Bits::One } else { Bits::Eight }
    }

    fn slots_a_word(self) -> usize {
        (u32::BITS / self.bits().count()) as usize
    }

    /// How the names of each colour's channels start.
    fn colors(self) -> &'static [&'static str] {
        match self {
            Self::Binary => &["mask"],
            Self::Grey => &["grey"],
            Self::Tinted => &["red", "green", "blue"],
        }
    }
}

/// `W` holds one word of each pixel.
pub(super) struct Channels<W> {
    pub form: Form,
    /// By colour, and then by word.
    words: Vec<Vec<W>>,
}

impl<W: AsRef<[u32]>> Channels<W> {
    /// With those that fill the last word.
    fn slots(&self) -> usize {
        self.words[0].len() * self.form.slots_a_word()
    }

    pub fn get(&self, pixel: usize, slot: usize) -> Option<Vec3> {
        let slots_a_word = self.form.slots_a_word();
        let share = |words: &[W]| {
            let word = *words.get(slot / slots_a_word)?.as_ref().get(pixel)?;
            Some(self.form.bits().get(&[word], Slot((slot % slots_a_word) as u32)))
        };
        match &self.words[..] {
            [red, green, blue] => Some(Vec3::new(share(red)?, share(green)?, share(blue)?)),
            grey => Some(Vec3::splat(share(&grey[0])?)),
        }
    }
}

impl<'a> Channels<&'a [u32]> {
    pub fn of(layer: &'a Layer) -> Self {
        let in_form = |form: Form| {
            let channel =
                |color: &str, word: usize| layer.words.get(&format!("{color}{word}")).map(Vec::as_slice);
            let words =
                form.colors().iter().map(|color| (0..).map_while(|word| channel(color, word)).collect());
            Self { form, words: words.collect() }
        };
        let wide = [Form::Tinted, Form::Grey].into_iter().map(in_form).find(|it| it.slots() > 0);
        wide.unwrap_or_else(|| in_form(Form::Binary))
    }

    /// What passes both. That is exact for hard lights, and takes two penumbrae to be independent.
    pub fn product(&self, other: &Self) -> Result<Channels<Vec<u32>>, RenderError> {
        let pixels = self.words[0].first().map_or(0, |words| words.len());
        let batches = |it: &Self| it.slots().div_ceil(Form::Binary.slots_a_word());
        let is_whole = |it: &Self| {
            it.words
                .iter()
                .all(|words| words.len() == it.words[0].len() && words.iter().all(|it| it.len() == pixels))
        };
        if batches(self) != batches(other) || !is_whole(self) || !is_whole(other) {
            return Err(MISFIT);
        }
        let form = self.form.max(other.form);
        let mut product = Channels::dark(form, self.slots().min(other.slots()), pixels);
        for (color, channels) in product.words.iter_mut().enumerate() {
            for (word, channel) in channels.iter_mut().enumerate() {
                channel.par_iter_mut().enumerate().for_each(|(pixel, packed)| {
                    *packed = match form {
                        Form::Binary => self.words[0][word][pixel] & other.words[0][word][pixel],
                        _ => u32::from_le_bytes(std::array::from_fn(|byte| {
                            let slot = word * form.slots_a_word() + byte;
                            let [own, others] =
                                [self, other].map(|it| it.get(pixel, slot).unwrap_or_default());
                            form.bits().quantize(own[color] * others[color]) as u8
                        })),
                    };
                });
            }
        }
        Ok(product)
    }
}

impl Channels<Vec<u32>> {
    /// No light reaches any pixel.
    pub fn dark(form: Form, slots: usize, pixels: usize) -> Self {
        let words = slots.div_ceil(form.slots_a_word());
        Self { form, words: vec![vec![vec![0; pixels]; words]; form.colors().len()] }
    }

    /// For a slot that is dark so far.
    pub fn set(&mut self, pixel: usize, slot: usize, visibility: Vec3) {
        let bits = self.form.bits();
        let slots_a_word = self.form.slots_a_word();
        let shift = (slot % slots_a_word) as u32 * bits.count();
        for (words, share) in self.words.iter_mut().zip(visibility.to_array()) {
            words[slot / slots_a_word][pixel] |= bits.quantize(share) << shift;
        }
    }

    /// Makes them the layer's only words.
    pub fn move_into(self, layer: &mut Layer) {
        layer.words.clear();
        for (color, channels) in self.form.colors().iter().zip(self.words) {
            layer
                .words
                .extend(channels.into_iter().zip(0..).map(|(words, word)| (format!("{color}{word}"), words)));
        }
    }
}
