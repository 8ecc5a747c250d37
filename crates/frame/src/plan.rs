use std::sync::Arc;

use glam::DVec3;
use lampgrid_grid::{Cell, Grid};
use lampgrid_scene::{Bounds, Fog, Revision, Scene};
use lampgrid_trace::SceneBvh;

use crate::changes::ChangeTracker;
use crate::emitters::{EmitterLights, EmitterTracker};
use crate::error::require;
use crate::light_statistics::LightStatistics;
use crate::material_statistics::MaterialStatistics;
use crate::{Bits, Changes, Plane, RenderError, Settings, Shadows, Show, Stats, View};

/// The cut-off is the scene's mean irradiance over this. Evenly spread lights then number about
/// half as many within range of a point.
const MEAN_OVER_CUTOFF: f64 = 640.0;
/// With shared shadows, which are for real time, the same is this for emitters, since each takes a cone.
const MEAN_OVER_EMITTER_CUTOFF: f64 = 48.0;
/// Up to this many lights keep more of their reach, as much more as they are fewer.
const FEW_LIGHTS: f64 = 256.0;
/// The origin moves in steps of this many cells. Each step costs as much as loading the instances, and sending any flat tree.
const ORIGIN_STEP: f64 = 256.0;
const LARGEST_CHOSEN_CELL: f64 = 1e12;
/// Cells that are smaller than the natural ones by more than this count as fine.
const FINE_FROM: f64 = 4.0;
/// No point of a scene is more times as far from a frame's origin as the farthest is from the plane's.
const ORIGIN_LEEWAY: f64 = 4.0;

/// The choices for one frame, which every backend makes alike.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// The corner of a cell near the camera, from which single-precision positions are measured.
    pub origin: DVec3,
    /// The grid, whose cells do not depend on the origin.
    pub grid: Grid,
    /// Whether a typical light covers thousands of cells, few of which hold a receiver.
    pub has_fine_cells: bool,
    /// Whether the lights that full cells drop are shaded in every pixel, with shadows that pixels share.
    pub shares_overflow: bool,
    /// See [`Settings::cutoff_lux`].
    pub cutoff_lux: f32,
    /// Bits of the mask for each light.
    pub mask_bits: Bits,
    /// Whether some shadow has a penumbra.
    pub soft: bool,
    /// The lights that stand for emissive triangles. It is another `Arc` only when they have changed.
    pub emitters: Arc<EmitterLights>,
    /// Whether some light has a surface.
    pub area_lights: bool,
    /// Whether some such light is not an emitter.
    pub shaped_lights: bool,
    /// Whether some surface may show the scene.
    pub reflects: bool,
    /// Whether one that is not translucent may.
    pub solids_reflect: bool,
    /// Whether some material has a texture.
    pub textured: bool,
    /// Whether some material has a clear coat, a sheen, or a [texture of its finish](lampgrid_scene::Material::finish_textures).
    pub finishes: bool,
    /// Whether some material is cut by an alpha mask.
    pub masked: bool,
    /// Whether some material is [translucent](lampgrid_scene::Material::is_translucent).
    pub blended: bool,
    /// Whether some surface lets part of a light through. Rays then stand in for shadow maps.
    pub translucent_shadows: bool,
    /// Whether that part may differ from colour to colour.
    pub tinted_shadows: bool,
    /// Whether some material has its [shadow](lampgrid_scene::Material::casts_shadow) switched off.
    pub shadowless: bool,
    /// Whether the image has [unlit](crate::Image::unlit) colour.
    pub unlit: bool,
    /// The fog that the image shows.
    pub fog: Option<Fog>,
    /// The box from which the choices were made.
    pub bounds: Bounds,
    /// Where casters have changed, if there are shadow maps or live bounce light to follow them.
    pub changes: Option<Changes>,
    /// What is known before the frame is drawn.
    pub stats: Stats,
}

/// Follows a scene from frame to frame, at a cost that follows its edits, and makes [`Plan`]s.
#[derive(Debug, Default)]
pub struct Planner {
    is_for_device: bool,
    bvh: SceneBvh,
    most_flat_bytes: Option<u64>,
    lights: LightStatistics,
    emitters: EmitterTracker,
    materials: MaterialStatistics,
    instances_seen: Revision,
    change_tracker: ChangeTracker,
    /// The lattice that the origin lies on.
    lattice: Option<(Plane, f64)>,
}

impl Planner {
    /// For a backend that poses deformed meshes itself. See [`SceneBvh::for_device`].
    pub fn for_device() -> Self {
        Self { is_for_device: true, bvh: SceneBvh::for_device(), ..Self::default() }
    }

    /// Bounds the bytes that [`Settings::flatten`] may add to the hierarchy's nodes.
    pub fn limit_flat_tree(&mut self, bytes: u64) {
        self.most_flat_bytes = Some(bytes);
    }

    /// Catches up with the scene, and chooses whatever `settings` leave open but the
    /// [source of shadows](Settings::with_source_chosen).
    pub fn plan(&mut self, scene: &Scene, view: &View, settings: &Settings) -> Result<Plan, RenderError> {
        settings.validate()?;
        self.lights.sync(scene.lights());
        if settings.lights_by_emitters() {
            self.emitters.sync(scene)?;
        } else {
            self.emitters = EmitterTracker::default();
        }
        let occluders = self.materials.sync(scene.materials());
        let bounds = if scene.instances().edited_since(self.instances_seen).is_some() {
            self.bvh.sync(scene, self.bvh.origin());
            let aabb = self.bvh.bounds();
            let origin = self.bvh.origin();
            Bounds { min: origin + aabb.min.as_dvec3(), max: origin + aabb.max.as_dvec3() }
        } else {
            self.lattice = None;
            self.change_tracker = ChangeTracker::default();
            scene.bounds()
        };
        self.instances_seen = scene.instances().revision();
        let bounds = settings.scene_bounds.unwrap_or(bounds);

        let cutoff_lux = settings.cutoff_lux.unwrap_or_else(|| self.cutoff_lux(bounds));
        let emitter_cutoff_lux =
            settings.cutoff_lux.unwrap_or_else(|| self.emitter_cutoff_lux(bounds, settings).max(cutoff_lux));
        let natural = self.natural_cell_size(bounds, cutoff_lux, emitter_cutoff_lux);
        let shares_overflow = self.is_for_device && settings.shared_shadows && settings.blends_overflow();
        // A full cell serves its pixels better if it is small, and the shadows of its corners are a cell wide.
        let halvings = match settings.capacity.limit() {
            Some(_) if shares_overflow => 0,
            Some(_) if settings.blends_overflow() => 3,
            Some(_) => 1,
            None => 0,
        };
        let finest = finest_cell_size(bounds, settings.plane.origin());
        let roomy = (ORIGIN_LEEWAY * finest).log2().ceil().exp2().min(LARGEST_CHOSEN_CELL);
        let chosen = (natural * 0.5_f64.powi(halvings)).max(roomy);
        let cell_size = settings.cell_size.map_or(chosen, f64::from);
        let grid = Grid::layered(settings.plane, cell_size)
            .map_err(|_| RenderError::Invalid("the cell size is unusable"))?;
        let whole_cells = (ORIGIN_STEP * natural / cell_size).ceil();
        let origin = self.origin(view, bounds, settings.plane, cell_size * whole_cells);
        require(
            settings.cell_size.is_none() || cell_size >= finest.max(finest_cell_size(bounds, origin)),
            "the cells are too small for this scene: a grid ends 1,000,000,000 cells from its origin",
        )?;
        self.bvh.sync(scene, origin);
        if settings.flatten {
            self.bvh.flatten(scene, self.most_flat_bytes.unwrap_or(u64::MAX));
        }

        let shadowed = settings.shadows != Shadows::Off;
        let emitters = self.emitters.lights(scene.lights().index_end(), origin, emitter_cutoff_lux)?;
        let soft = shadowed && self.lights.soft + emitters.count() > 0;
        let materials = self.materials.counts;
        let translucent_shadows = shadowed && settings.translucent_shadows && materials.filters > 0;
        let unlit = matches!(settings.show, Show::Lights | Show::Cells | Show::Mask)
            || materials.unlit > 0 && settings.show == Show::Shaded;
        let shows_reflections = settings.reflections && settings.show == Show::Shaded;
        let stats = Stats {
            lights: scene.lights().len() as u32,
            shadowed_lights: if shadowed { self.lights.casting } else { 0 },
            emitters: emitters.count(),
            flattened_instances: self.bvh.flattened_instances(),
            cell_size: cell_size as f32,
            cutoff_lux,
            shadows: if translucent_shadows { Shadows::Rays } else { settings.shadows },
            ..Stats::default()
        };
        let maps = settings.shadows.uses_maps();
        let follows_casters = maps || settings.live_bounce.is_some();
        if !follows_casters {
            self.change_tracker = ChangeTracker::default();
        }
        let changes = follows_casters.then(|| self.change_tracker.changes(scene, &self.bvh, occluders));
        let hard = if maps { Bits::Four } else { Bits::One };
        let mask_bits =
            settings.mask_bits.unwrap_or(if soft || translucent_shadows { Bits::Eight } else { hard });
        Ok(Plan {
            origin,
            grid,
            has_fine_cells: FINE_FROM * cell_size < natural,
            shares_overflow,
            cutoff_lux,
            mask_bits,
            soft,
            area_lights: self.lights.area + emitters.count() > 0,
            shaped_lights: self.lights.area > 0,
            emitters,
            reflects: shows_reflections && materials.smooth > 0,
            solids_reflect: shows_reflections && materials.smooth_solid > 0,
            textured: materials.textured > 0,
            finishes: materials.finished > 0,
            masked: materials.masked > 0,
            blended: materials.blended > 0,
            translucent_shadows,
            tinted_shadows: translucent_shadows && materials.tints > 0,
            shadowless: materials.shadowless > 0,
            unlit,
            fog: crate::fog::shown(scene, settings),
            bounds,
            changes,
            stats,
        })
    }

    /// The scene's triangles as of the last plan.
    pub fn bvh(&self) -> &SceneBvh {
        &self.bvh
    }

    /// The former name of [`bvh`](Self::bvh).
    #[deprecated(note = "renamed to `bvh`")]
    pub fn geometry(&self) -> &SceneBvh {
        self.bvh()
    }

    /// Says that copies of the hierarchy's stores are up to date.
    pub fn forget_edits(&mut self) {
        self.bvh.forget_edits();
    }

    /// A small fraction of the irradiance that the endless lights would give if they were spread over
    /// the scene's box. Lights that huddle together light their surroundings only in sum, so the
    /// fraction is smaller for them.
    fn cutoff_lux(&self, bounds: Bounds) -> f32 {
        let lights = self.lights.median_intensity().zip(self.lights.endless_bounds);
        let Some((intensity, spread)) = lights.filter(|_| area(bounds) > 0.0) else { return 0.0 };
        let lumens = 4.0 * std::f64::consts::PI * f64::from(self.lights.endless) * f64::from(intensity);
        let mean_lux = lumens / area(bounds);
        // It is 1 once the lights' box is half as wide as the scene's.
        let evenness = (4.0 * area(spread) / area(bounds)).min(1.0).sqrt();
        in_half_stops(mean_lux * evenness / MEAN_OVER_CUTOFF)
    }

    /// Likewise for the emitters, from the light of every kind.
    fn emitter_cutoff_lux(&self, bounds: Bounds, settings: &Settings) -> f32 {
        if self.emitters.count() == 0 || area(bounds) <= 0.0 {
            return 0.0;
        }
        let lamps = f64::from(self.lights.local_count());
        let candela = f64::from(self.lights.median_intensity().unwrap_or(0.0));
        let mean_lux = (self.emitters.lumens + 4.0 * std::f64::consts::PI * lamps * candela) / area(bounds);
        let crowding = ((lamps + f64::from(self.emitters.count())) / FEW_LIGHTS).min(1.0);
        let quick = crowding / MEAN_OVER_EMITTER_CUTOFF;
        let share = if settings.shared_shadows { quick } else { quick.min(1.0 / MEAN_OVER_CUTOFF) };
        in_half_stops(mean_lux * share)
    }

    /// Half of the typical light's range, but no more than an eighth of the scene; a power of two.
    fn natural_cell_size(&self, bounds: Bounds, cutoff_lux: f32, emitter_cutoff_lux: f32) -> f64 {
        let faded =
            self.lights.median_intensity().map_or(f32::MAX, |intensity| (intensity / cutoff_lux).sqrt());
        let range = f64::from(if self.emitters.count() > self.lights.local_count() {
            (self.emitters.median_candela / emitter_cutoff_lux).sqrt()
        } else {
            self.lights.median_range().unwrap_or(f32::MAX).min(faded)
        });
        let diagonal = Some(bounds.size().length()).filter(|&length| length > 0.0).unwrap_or(8.0);
        (0.5 * range).min(0.125 * diagonal).clamp(1e-6, LARGEST_CHOSEN_CELL).log2().round().exp2()
    }

    /// The origin stays where it is until the camera, or the part of the scene nearest to it, is a step away.
    fn origin(&mut self, view: &View, bounds: Bounds, plane: Plane, step: f64) -> DVec3 {
        let eye = view.camera().position;
        let focus =
            plane.local_from_world(if bounds.is_empty() { eye } else { eye.max(bounds.min).min(bounds.max) });
        let strayed = (focus - plane.local_from_world(self.bvh.origin())).abs().max_element() > step;
        if self.lattice.replace((plane, step)) == Some((plane, step)) && !strayed {
            return self.bvh.origin();
        }
        plane.world_from_local((focus / step).round() * step)
    }
}

fn area(bounds: Bounds) -> f64 {
    let size = bounds.size();
    2.0 * (size.x * (size.y + size.z) + size.y * size.z)
}

/// Rounded down, so that small edits leave it alone.
fn in_half_stops(lux: f64) -> f32 {
    (0.5 * (2.0 * lux.log2()).floor()).exp2().clamp(0.0, 1e30).max(0.0) as f32
}

/// With smaller cells, a grid that is counted from `origin` would end inside the box.
fn finest_cell_size(bounds: Bounds, origin: DVec3) -> f64 {
    if bounds.is_empty() {
        return 0.0;
    }
    let farthest_corner = (bounds.min - origin).abs().max((bounds.max - origin).abs());
    farthest_corner.length() / f64::from(Cell::LIMIT)
}
