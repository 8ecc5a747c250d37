//! The order of the passes, for every backend.

use glam::Vec2;
use lampgrid_frame::{Assign, Receiver, Settings, Show, View};

use crate::capacities::{Band, Capacities, Further, Limits, ListCapacities, column_of};
use crate::encoder::Result;
use crate::gpu::Gpu;
use crate::interface::{Colors, Hits, Lists, ReachPass};
use crate::live_bounce::{PatchCache, PatchReadback};
use crate::passes::dropped::DroppedLists;
use crate::passes::fog::FogVolume;
use crate::passes::guide::Guide;
use crate::passes::pages::PageCache;
use crate::passes::patches::PatchPasses;
use crate::passes::reach::{Clustered, SPARE_WORDS, Source};
use crate::passes::receivers::{GBuffer, ReceiverArray, ReceiverKind};
use crate::passes::residual::Residual;
use crate::passes::sky::SkyShadows;
use crate::passes::{self, Inputs};
use crate::point_masks::BandReadbacks;
use crate::samples::Role;
use crate::{Masks, Occlusion};

/// Where the counters of each array of receivers will be read back.
#[derive(Default)]
pub(crate) struct CounterReadbacks {
    /// Of the pixels of each sample, or of the points.
    pub receivers: Vec<usize>,
    pub fragments: Vec<usize>,
    pub further: Vec<FurtherReadback>,
    pub patches: Option<PatchReadback>,
}

/// Where the counters of a further array of receivers will be read back, and what they are held against.
pub(crate) struct FurtherReadback {
    pub which: Further,
    pub counters: usize,
    pub capacities: ListCapacities,
    pub rows: u32,
}

/// Where the light of full cells' weakest lights comes from.
enum Rest {
    AtCorners(Residual),
    Shared(DroppedLists),
}

/// Each receiver's lights, and the words for their masks.
pub(crate) struct Clusters {
    lists: Lists,
    /// Where the room for the tiles' pruned lists starts, if there is any.
    first_tile_id: Option<u32>,
    rest: Option<Rest>,
    masks: ReachPass,
}

impl Clusters {
    pub fn of<'a>(&'a self, array: &'a ReceiverArray, gbuffer: &'a GBuffer) -> Clustered<'a> {
        let Self { lists, masks, first_tile_id, .. } = self;
        Clustered { array, receivers: &gbuffer.receivers, lists, first_tile_id: *first_tile_id, masks }
    }

    /// Adds the light that full cells have no slots for.
    fn add_rest(
        &self,
        gpu: &mut Gpu,
        inputs: &Inputs,
        array: &ReceiverArray,
        gbuffer: &GBuffer,
    ) -> Result<()> {
        match &self.rest {
            Some(Rest::AtCorners(corners)) => {
                passes::residual::residual_of_pixels(gpu, inputs, array, corners, gbuffer)
            }
            Some(Rest::Shared(dropped)) => dropped.shade(gpu, inputs, array, &self.lists, gbuffer),
            None => Ok(()),
        }
    }
}

/// One finished sample of every pixel.
pub(crate) struct Sample {
    pub pixels: ReceiverArray,
    pub gbuffer: GBuffer,
    /// An engine's own G-buffer has none.
    pub hits: Option<Hits>,
    /// Proxies have none, nor has a picture of fog alone.
    pub clusters: Option<Clusters>,
}

/// One frame's passes.
pub(crate) struct Order<'a> {
    pub inputs: Inputs<'a>,
    /// What the samples that guide others cover.
    pub guide_view: &'a View,
    pub external: Option<&'a crate::GBuffer>,
    pub occlusion: Occlusion<'a>,
    pub capacities: Capacities,
    pub page_cache: &'a mut PageCache,
    pub patch_cache: &'a mut PatchCache,
    /// Once the first sample has lit them.
    pub fog: Option<FogVolume>,
    pub patches: Option<PatchPasses>,
    /// The frame is only there to let bounce light settle.
    pub is_settling: bool,
    /// Otherwise an engine shades the pixels from their masks.
    pub shades: bool,
    pub readbacks: CounterReadbacks,
}

impl Order<'_> {
    pub fn sample(&mut self, gpu: &mut Gpu, offset: Vec2, role: Role) -> Result<Sample> {
        let earlier = self.readbacks.receivers.len() as u32;
        gpu.start_sample()?;
        let inputs = &{ self.inputs };
        let pixels = ReceiverArray::new(gpu, inputs, ReceiverKind::Pixels, inputs.size(), offset)?;
        let (hits, gbuffer) = match self.external {
            Some(external) => (None, passes::external_gbuffer::external_gbuffer(gpu, &pixels, external)?),
            None => {
                let hits = passes::surfaces::surfaces(gpu, inputs, &pixels, offset)?;
                let gbuffer = passes::resolve::resolve(gpu, inputs, &pixels, &hits)?;
                (Some(hits), gbuffer)
            }
        };
        self.update_bounce(gpu, &pixels, &gbuffer)?;
        if self.is_settling {
            // Since that asks for the patches that are still missing.
            self.add_bounce(gpu, &pixels, &gbuffer)?;
            self.reflect(gpu, &pixels, &gbuffer)?;
            return Ok(Sample { pixels, gbuffer, hits, clusters: None });
        }
        let reflections = self.reflect(gpu, &pixels, &gbuffer)?;
        let sky_shadows = SkyShadows::of_pixels(gpu, inputs, &pixels, &gbuffer.receivers, offset)?;
        if let Role::Follower(guide) = role {
            guide.lend(gpu, inputs, &pixels, &gbuffer, offset)?;
        }
        let clusters = if inputs.settings.show == Show::Fog {
            None
        } else if inputs.settings.assign == Assign::Proxies {
            passes::proxies::proxies(gpu, inputs, &pixels, offset, &gbuffer)?;
            None
        } else {
            Some(self.light_pixels(gpu, &pixels, &gbuffer, earlier)?)
        };
        self.add_bounce(gpu, &pixels, &gbuffer)?;
        if let Role::Guide(kept) = role {
            *kept = Some(Guide::keep(gpu, inputs, &pixels, &gbuffer, offset)?);
        }
        // Not before, since each sample has its own part of the sky's directions, and lends none.
        if let Some(sky_shadows) = sky_shadows {
            sky_shadows.shade(gpu, &pixels, &gbuffer)?;
        }
        reflections.iter().try_for_each(|shown| shown.add_to(gpu, &pixels, &gbuffer.colors))?;
        self.lay_fog(gpu, &pixels, &gbuffer)?;
        if let Some(solid) = &hits {
            self.blend(gpu, &pixels, solid, &gbuffer.colors, offset)?;
        }
        self.readbacks.receivers.push(gpu.encoder.read_back(pixels.counters.slice())?);
        Ok(Sample { pixels, gbuffer, hits, clusters })
    }

    fn light_pixels(
        &mut self,
        gpu: &mut Gpu,
        pixels: &ReceiverArray,
        gbuffer: &GBuffer,
        earlier: u32,
    ) -> Result<Clusters> {
        let inputs = &self.inputs;
        let clusters = cluster(gpu, inputs, pixels, gbuffer, &self.capacities.pixels)?;
        let mut maps = None;
        // A map cannot hold what glass lets through.
        if inputs.plan.translucent_shadows {
            *self.page_cache = PageCache::default();
        } else if let Some(changes) =
            inputs.plan.changes.as_ref().filter(|_| inputs.settings.shadows.uses_maps())
        {
            // The first sample has dealt with them.
            let changed = if earlier == 0 { changes.boxes.as_deref() } else { Some(&[][..]) };
            let listed = (&gbuffer.receivers, &clusters.lists);
            let capacities = &self.capacities.pages;
            let chosen = passes::pages::choose_pages(
                gpu,
                inputs,
                pixels,
                listed,
                self.page_cache,
                changed,
                capacities,
            )?;
            passes::pages::draw_pages(gpu, inputs, pixels, &chosen, capacities)?;
            maps = Some(chosen);
        }
        let source = match self.occlusion {
            Occlusion::Written => Source::Written,
            _ => maps.as_ref().map_or(Source::Rays, Source::Maps),
        };
        let colors = self.shades.then_some(&gbuffer.colors);
        light(gpu, inputs, clusters.of(pixels, gbuffer), colors, source, &self.capacities.pixels)?;
        Ok(clusters)
    }

    /// Clusters an array, and writes its masks by rays, band by band, for `read` to make something of.
    pub fn light_further(
        &mut self,
        gpu: &mut Gpu,
        inputs: &Inputs,
        which: Further,
        (array, gbuffer): (&ReceiverArray, &GBuffer),
        mut read: impl FnMut(&mut Gpu, Clustered, Band) -> Result<()>,
    ) -> Result<()> {
        let limits = Limits::new(gpu.capabilities(), inputs.settings);
        let capacities = self.capacities.further[which as usize].for_size(array.size, &limits);
        let clusters = cluster(gpu, inputs, array, gbuffer, &capacities)?;
        let rows = array.size[1];
        for band in capacities.mask_words.bands(rows) {
            passes::reach::reach(gpu, inputs, clusters.of(array, gbuffer), Source::Rays, band)?;
            read(gpu, clusters.of(array, gbuffer), band)?;
        }
        let counters = gpu.encoder.read_back(array.counters.slice())?;
        self.readbacks.further.push(FurtherReadback { which, counters, capacities, rows });
        Ok(())
    }

    /// Lights the fragments of blended surfaces as any receivers are, band by band, and lays them on.
    fn blend(
        &mut self,
        gpu: &mut Gpu,
        pixels: &ReceiverArray,
        solid: &Hits,
        colors: &Colors,
        offset: Vec2,
    ) -> Result<()> {
        if !self.inputs.plan.blended || self.inputs.settings.show != Show::Shaded {
            return Ok(());
        }
        let settings = &for_fragments(self.inputs.settings);
        let inputs = &Inputs { settings, ..self.inputs };
        let capacities = self.capacities.blended;
        let size = column_of(capacities.fragments.items);
        gpu.as_one_pass("blend", |gpu| {
            for band in capacities.fragments.bands(pixels.size[1]) {
                let fragments = ReceiverArray::new(gpu, inputs, ReceiverKind::Fragments, size, offset)?;
                let lists = passes::blend::list_fragments(gpu, inputs, pixels, solid, &fragments, band)?;
                let gbuffer = passes::resolve::resolve(gpu, inputs, &fragments, &lists.hits)?;
                light_by_rays(gpu, inputs, &fragments, &gbuffer, &capacities.lists)?;
                passes::sky::light_singly(gpu, inputs, &fragments, &gbuffer)?;
                self.add_bounce(gpu, &fragments, &gbuffer)?;
                if let Some(shown) = self.reflect(gpu, &fragments, &gbuffer)? {
                    shown.add_to(gpu, &fragments, &gbuffer.colors)?;
                }
                if inputs.on_device.has_transmission {
                    let backs = ReceiverArray::new(gpu, inputs, ReceiverKind::Backs, size, offset)?;
                    let mut of_backs = passes::resolve::resolve(gpu, inputs, &backs, &lists.hits)?;
                    of_backs.colors = gbuffer.colors.clone();
                    light_by_rays(gpu, inputs, &backs, &of_backs, &capacities.lists)?;
                    passes::sky::light_singly(gpu, inputs, &backs, &of_backs)?;
                    self.readbacks.fragments.push(gpu.encoder.read_back(backs.counters.slice())?);
                }
                if let Some(fog) = &self.fog {
                    fog.lay_over_fragments(gpu, inputs, &fragments, &gbuffer, &lists.hits)?;
                }
                passes::blend::lay_over(gpu, pixels, colors, &lists, &gbuffer.colors)?;
                self.readbacks.fragments.push(gpu.encoder.read_back(fragments.counters.slice())?);
            }
            Ok(())
        })
    }

    /// Shades the last frame again from its masks. It had one sample and one band.
    pub fn reshade(&mut self, gpu: &mut Gpu, hits: Hits, clusters: Clusters) -> Result<(Colors, Sample)> {
        let inputs = &{ self.inputs };
        let pixels = ReceiverArray::new(gpu, inputs, ReceiverKind::Pixels, inputs.size(), Vec2::ZERO)?;
        let gbuffer = passes::resolve::resolve(gpu, inputs, &pixels, &hits)?;
        clusters.add_rest(gpu, inputs, &pixels, &gbuffer)?;
        let whole = Band { first_row: 0, rows: pixels.tiles()[1] };
        passes::shade::shade(gpu, inputs, clusters.of(&pixels, &gbuffer), &gbuffer.colors, whole)?;
        if let Some(shadows) = SkyShadows::of_pixels(gpu, inputs, &pixels, &gbuffer.receivers, Vec2::ZERO)? {
            shadows.shade(gpu, &pixels, &gbuffer)?;
        }
        self.patches = self
            .patch_cache
            .last()
            .filter(|_| matches!(inputs.settings.show, Show::Shaded | Show::Irradiance));
        self.add_bounce(gpu, &pixels, &gbuffer)?;
        if let Some(shown) = self.reflect(gpu, &pixels, &gbuffer)? {
            shown.add_to(gpu, &pixels, &gbuffer.colors)?;
        }
        self.lay_fog(gpu, &pixels, &gbuffer)?;
        self.blend(gpu, &pixels, &hits, &gbuffer.colors, Vec2::ZERO)?;
        Ok((gbuffer.colors.clone(), Sample { pixels, gbuffer, hits: Some(hits), clusters: Some(clusters) }))
    }

    /// The masks of a sample's last band.
    pub fn masks(&self, sample: &Sample) -> Option<Masks> {
        let band = self.capacities.pixels.mask_words.bands(sample.pixels.size[1]).last()?;
        Some(sample.clusters.as_ref()?.of(&sample.pixels, &sample.gbuffer).exported(&self.inputs, band))
    }
}

/// What is done with a caller's points. It gives where its results will be read back.
pub(crate) type PointPasses<T> =
    fn(&mut Gpu, &Inputs, &ReceiverArray, &GBuffer, &ListCapacities) -> Result<T>;

/// Also gives where the points' counters will be read back.
pub(crate) fn run_on_points<T>(
    gpu: &mut Gpu,
    inputs: &Inputs,
    points: &[Receiver],
    capacities: &ListCapacities,
    run: PointPasses<T>,
) -> Result<(T, usize)> {
    let array =
        ReceiverArray::new(gpu, inputs, ReceiverKind::Points, column_of(points.len() as u64), Vec2::ZERO)?;
    let gbuffer = passes::points::points(gpu, inputs, &array, points)?;
    let found = run(gpu, inputs, &array, &gbuffer, capacities)?;
    Ok((found, gpu.encoder.read_back(array.counters.slice())?))
}

pub(crate) fn lux_of_points(
    gpu: &mut Gpu,
    inputs: &Inputs,
    array: &ReceiverArray,
    gbuffer: &GBuffer,
    capacities: &ListCapacities,
) -> Result<usize> {
    light_by_rays(gpu, inputs, array, gbuffer, capacities)?;
    passes::sky::light_singly(gpu, inputs, array, gbuffer)?;
    gpu.encoder.read_back(gbuffer.colors.radiance.part(0..array.count().into()).slice())
}

pub(crate) fn masks_of_points(
    gpu: &mut Gpu,
    inputs: &Inputs,
    array: &ReceiverArray,
    gbuffer: &GBuffer,
    capacities: &ListCapacities,
) -> Result<Vec<BandReadbacks>> {
    let clusters = cluster(gpu, inputs, array, gbuffer, capacities)?;
    let clustered = clusters.of(array, gbuffer);
    let of_band = |band| {
        passes::reach::reach(gpu, inputs, clustered, Source::Rays, band)?;
        BandReadbacks::record(gpu, inputs, clustered, band)
    };
    capacities.mask_words.bands(array.size[1]).map(of_band).collect()
}

/// Fragments, and what mirrors show, get every light of their cells of the grid, and rays.
pub(crate) fn for_fragments(settings: &Settings) -> Settings {
    let mut for_fragments = settings.for_receivers();
    for_fragments.show = Show::Shaded;
    for_fragments.quality = settings.quality;
    for_fragments.bounce.clone_from(&settings.bounce);
    for_fragments
}

fn light_by_rays(
    gpu: &mut Gpu,
    inputs: &Inputs,
    array: &ReceiverArray,
    gbuffer: &GBuffer,
    capacities: &ListCapacities,
) -> Result<()> {
    let clusters = cluster(gpu, inputs, array, gbuffer, capacities)?;
    light(gpu, inputs, clusters.of(array, gbuffer), Some(&gbuffer.colors), Source::Rays, capacities)
}

/// From any receivers to their lists of lights.
fn cluster(
    gpu: &mut Gpu,
    inputs: &Inputs,
    array: &ReceiverArray,
    gbuffer: &GBuffer,
    capacities: &ListCapacities,
) -> Result<Clusters> {
    let masks =
        ReachPass { masks: gpu.buffer("the masks", capacities.mask_words.items + u64::from(SPARE_WORDS))? };
    if inputs.settings.assign == Assign::Blocks {
        let lists = passes::blocks::blocks(gpu, inputs, array, &gbuffer.receivers)?;
        return Ok(Clusters { lists, first_tile_id: None, rest: None, masks });
    }
    let cells = passes::assign::occupy(gpu, array, &gbuffer.receivers, capacities)?;
    let lists = passes::assign::assign(gpu, inputs, array, &gbuffer.receivers, &cells, capacities)?;
    let rest = if array.features.has_residual {
        Some(Rest::AtCorners(passes::residual::residual_of_corners(gpu, inputs, array, cells, &lists)?))
    } else if inputs.settings.blends_overflow() {
        Some(Rest::Shared(DroppedLists::find(gpu, array, &gbuffer.receivers, &cells)?))
    } else {
        None
    };
    let is_pruned = capacities.tile_ids > 0 && array.kind == ReceiverKind::Pixels;
    let clusters =
        Clusters { lists, first_tile_id: is_pruned.then_some(capacities.pairs as u32), rest, masks };
    clusters.add_rest(gpu, inputs, array, gbuffer)?;
    Ok(clusters)
}

/// From their lists to their masks and the sum of their light, band by band.
fn light(
    gpu: &mut Gpu,
    inputs: &Inputs,
    clustered: Clustered,
    colors: Option<&Colors>,
    source: Source,
    capacities: &ListCapacities,
) -> Result<()> {
    for band in capacities.mask_words.bands(clustered.array.size[1]) {
        passes::reach::reach(gpu, inputs, clustered, source, band)?;
        if let Some(colors) = colors {
            passes::shade::shade(gpu, inputs, clustered, colors, band)?;
        }
    }
    Ok(())
}
