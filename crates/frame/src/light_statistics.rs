//! Statistics of a scene's lights, kept up edit by edit.

use lampgrid_scene::{Bounds, Light, Revision, Table};

/// Counts positive numbers by the top bits of their floats: four bins an octave.
#[derive(Debug)]
struct Histogram([u32; 1024]);

impl Default for Histogram {
    fn default() -> Self {
        Self([0; 1024])
    }
}

impl Histogram {
    /// The bits of a mantissa below its top two.
    const DROPPED_BITS: u32 = 21;

    fn bin(value: f32) -> u16 {
        (value.abs().to_bits() >> Self::DROPPED_BITS) as u16
    }

    fn middle_of(bin: usize) -> f32 {
        let half_a_bin = 1 << (Self::DROPPED_BITS - 1);
        f32::from_bits((bin as u32) << Self::DROPPED_BITS | half_a_bin).min(f32::MAX)
    }

    fn median(&self) -> Option<f32> {
        let half = self.0.iter().sum::<u32>() / 2;
        let mut below = 0;
        let bin = self.0.iter().position(|count| {
            below += count;
            below > half
        })?;
        Some(Self::middle_of(bin))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Entry {
    /// The bins of intensity and range, for a point or spot light that shines.
    bins: Option<[u16; 2]>,
    endless: bool,
    casts: bool,
    soft: bool,
    area: bool,
}

impl Entry {
    fn of(light: &Light) -> Self {
        let local = !light.kind.is_directional() && light.peak_intensity() > 0.0;
        let range = light.range.unwrap_or(f32::MAX).min(f32::MAX);
        Self {
            bins: local.then(|| [light.peak_intensity(), range].map(Histogram::bin)),
            endless: local && light.range.is_none(),
            casts: light.casts_shadow,
            soft: light.casts_shadow && (light.radius > 0.0 || light.kind.is_area()),
            area: light.kind.is_area(),
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct LightStatistics {
    entries: Vec<Entry>,
    intensities: Histogram,
    ranges: Histogram,
    pub endless: u32,
    pub casting: u32,
    pub soft: u32,
    pub area: u32,
    /// Everywhere that an endless light has been since there last was none.
    pub endless_bounds: Option<Bounds>,
    seen: Revision,
}

impl LightStatistics {
    pub fn sync(&mut self, lights: &Table<Light>) {
        self.entries.resize(lights.index_end() as usize, Entry::default());
        match lights.edited_since(self.seen) {
            Some(_) if self.endless == 0 && lights.only_moved_since(self.seen) => {}
            Some(edited) => edited.iter().for_each(|&index| self.enter(lights, index)),
            None => {
                *self = Self { entries: vec![Entry::default(); self.entries.len()], ..Self::default() };
                (0..lights.index_end()).for_each(|index| self.enter(lights, index));
            }
        }
        self.seen = lights.revision();
    }

    #[inline]
    fn enter(&mut self, lights: &Table<Light>, index: u32) {
        let light = lights.at(index);
        let entry = light.map(Entry::of).unwrap_or_default();
        let old = std::mem::replace(&mut self.entries[index as usize], entry);
        if old != entry {
            self.count(old, -1);
            self.count(entry, 1);
            self.endless_bounds = self.endless_bounds.filter(|_| self.endless > 0);
        }
        if let Some(light) = light.filter(|_| entry.endless) {
            let here = Bounds::around([light.position]);
            self.endless_bounds = Some(self.endless_bounds.map_or(here, |bounds| bounds.union(here)));
        }
    }

    fn count(&mut self, entry: Entry, step: i32) {
        let add =
            |count: &mut u32, applies: bool| *count = count.wrapping_add_signed(step * i32::from(applies));
        if let Some([intensity, range]) = entry.bins {
            add(&mut self.intensities.0[usize::from(intensity)], true);
            add(&mut self.ranges.0[usize::from(range)], true);
        }
        add(&mut self.endless, entry.endless);
        add(&mut self.casting, entry.casts);
        add(&mut self.soft, entry.soft);
        add(&mut self.area, entry.area);
    }

    pub fn median_intensity(&self) -> Option<f32> {
        self.intensities.median()
    }

    /// How many lights shine from a place.
    pub fn local_count(&self) -> u32 {
        self.intensities.0.iter().sum()
    }

    pub fn median_range(&self) -> Option<f32> {
        self.ranges.median()
    }
}
