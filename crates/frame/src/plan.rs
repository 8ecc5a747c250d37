use glam::DVec3;
use lampgrid_grid::Grid;
use lampgrid_scene::{AlphaMode, Bounds, Material, Revision, Scene};
use lampgrid_trace::SceneBvh;

use crate::census::Census;
use crate::changes::Watch;
use crate::{Bits, Changes, Plane, RenderError, Settings, Shadows, Show, Stats, View};

/// The cut-off is the scene's mean irradiance over this. Evenly spread lights then number about
/// half as many within reach of a point.
const MEAN_OVER_CUTOFF: f64 = 640.0;
/// The origin moves in steps of this many cells. Each step costs as much as loading the instances.
const ORIGIN_STEP: f64 = 256.0;

/// The choices for one frame, which every backend makes alike.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// The corner of a cell near the camera, from which single-precision positions are measured.
    pub origin: DVec3,
    /// The grid, whose cells do not depend on the origin.
    pub grid: Grid,
    /// See [`Settings::cutoff_lux`].
    pub cutoff_lux: f32,
    /// Bits of the mask for each light.
    pub mask_bits: Bits,
    /// Whether some shadow has a penumbra.
    pub soft: bool,
    /// Whether some material has a texture.
    pub textured: bool,
    /// Whether some material is cut by an alpha mask.
    pub masked: bool,
    /// Whether some material is blended.
    pub blended: bool,
    /// Whether some material has its [shadow](Material::casts_shadow) switched off.
    pub shadowless: bool,
    /// Whether the image has [unlit](crate::Image::unlit) colour.
    pub unlit: bool,
    /// The box from which the choices were made.
    pub bounds: Bounds,
    /// What has made pages stale, if the source of shadows has any.
    pub changes: Option<Changes>,
    /// What is known before the frame is drawn.
    pub stats: Stats,
}

/// Follows a scene from frame to frame, at a cost that follows its edits, and makes [`Plan`]s.
#[derive(Debug, Default)]
pub struct Planner {
    bvh: SceneBvh,
    lights: Census,
    /// Textured, masked, blended, unlit and shadowless, for each material and counted over all.
    materials: (Vec<[bool; 5]>, [u32; 5]),
    materials_seen: Revision,
    instances_seen: Revision,
    watch: Watch,
    /// The lattice that the origin lies on.
    lattice: Option<(Plane, f64)>,
}

impl Planner {
    /// Catches up with the scene, and chooses whatever `settings` leave open but the
    /// [source of shadows](Settings::with_source_chosen).
    pub fn plan(&mut self, scene: &Scene, view: &View, settings: &Settings) -> Result<Plan, RenderError> {
        settings.validate()?;
        self.lights.sync(scene.lights());
        let materials_recut = self.count_materials(scene);
        let bounds = if scene.instances().edited_since(self.instances_seen).is_some() {
            self.bvh.sync(scene, self.bvh.origin());
            let (aabb, origin) = (self.bvh.bounds(), self.bvh.origin());
            Bounds { min: origin + aabb.min.as_dvec3(), max: origin + aabb.max.as_dvec3() }
        } else {
            (self.lattice, self.watch) = Default::default();
            scene.bounds()
        };
        self.instances_seen = scene.instances().revision();
        let bounds = settings.scene_bounds.unwrap_or(bounds);

        let cutoff_lux = settings.cutoff_lux.unwrap_or_else(|| self.cutoff_lux(bounds));
        let natural = self.natural_cell_size(bounds, cutoff_lux);
        // A full cell serves its pixels better if it is small, and the smooth term's shadows are a cell wide.
        let halvings = i32::from(settings.capacity.limit().is_some()) + i32::from(settings.blends_overflow());
        let chosen = natural * 0.5_f64.powi(halvings);
        let cell_size = settings.cell_size.map_or(chosen, f64::from);
        let grid = Grid::layered(settings.plane, cell_size)
            .map_err(|_| RenderError::Invalid("the cell size is unusable"))?;
        let origin =
            self.origin(view, bounds, settings.plane, cell_size * (ORIGIN_STEP * natural / cell_size).ceil());
        self.bvh.sync(scene, origin);

        let shadowed = settings.shadows != Shadows::Off;
        let soft = shadowed && self.lights.soft > 0;
        let [textured, masked, blended, unlit, shadowless] = self.materials.1.map(|count| count > 0);
        let unlit = matches!(settings.show, Show::Lights | Show::Cells | Show::Mask)
            || unlit && settings.show == Show::Shaded;
        let stats = Stats {
            lights: scene.lights().len() as u32,
            shadowed_lights: if shadowed { self.lights.casting } else { 0 },
            cell_size: cell_size as f32,
            cutoff_lux,
            shadows: settings.shadows,
            ..Stats::default()
        };
        let maps = settings.shadows.uses_maps();
        if !maps {
            self.watch = Watch::default();
        }
        let changes = maps.then(|| self.watch.changes(scene, &self.bvh, materials_recut));
        let hard = if maps { Bits::Four } else { Bits::One };
        let mask_bits = settings.mask_bits.unwrap_or(if soft { Bits::Eight } else { hard });
        Ok(Plan {
            origin,
            grid,
            cutoff_lux,
            mask_bits,
            soft,
            textured,
            masked,
            blended,
            shadowless,
            unlit,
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

    /// Says whether an edit may have changed what some material lets through.
    fn count_materials(&mut self, scene: &Scene) -> bool {
        let (table, (traits, counts)) = (scene.materials(), &mut self.materials);
        let edited = table.edited_since(self.materials_seen).map(<[u32]>::to_vec).unwrap_or_else(|| {
            (*traits, *counts) = Default::default();
            (0..table.index_end()).collect()
        });
        traits.resize(table.index_end() as usize, [false; 5]);
        let traits_of = |material: &Material| {
            let (textured, alpha) = (material.textures().iter().any(Option::is_some), material.alpha_mode);
            let masked = matches!(alpha, AlphaMode::Mask { .. });
            [textured, masked, alpha == AlphaMode::Blend, material.unlit, !material.casts_shadow]
        };
        let mut recut = false;
        for index in edited {
            let new = table.at(index).map(traits_of).unwrap_or_default();
            let old = std::mem::replace(&mut traits[index as usize], new);
            recut |= old[1] || new[1] || old[2] != new[2] || old[4] != new[4];
            *counts = std::array::from_fn(|i| counts[i] + u32::from(new[i]) - u32::from(old[i]));
        }
        self.materials_seen = table.revision();
        recut
    }

    /// A small share of the irradiance that the endless lights would give if they were spread over
    /// the scene's box. Lights that huddle together light their surroundings only in sum, so the
    /// share is smaller for them.
    fn cutoff_lux(&self, bounds: Bounds) -> f32 {
        let area = |bounds: Bounds| {
            let size = bounds.size();
            2.0 * (size.x * (size.y + size.z) + size.y * size.z)
        };
        let lights = self.lights.median_intensity().zip(self.lights.endless_bounds);
        let Some((intensity, spread)) = lights.filter(|_| area(bounds) > 0.0) else { return 0.0 };
        let mean =
            4.0 * std::f64::consts::PI * f64::from(self.lights.endless) * f64::from(intensity) / area(bounds);
        let lux = mean * (4.0 * area(spread) / area(bounds)).min(1.0).sqrt() / MEAN_OVER_CUTOFF;
        // In half stops, so that small edits leave it alone.
        (0.5 * (2.0 * lux.log2()).floor()).exp2().clamp(0.0, 1e30).max(0.0) as f32
    }

    /// Half of the typical light's reach, but no more than an eighth of the scene; a power of two.
    fn natural_cell_size(&self, bounds: Bounds, cutoff_lux: f32) -> f64 {
        let faded =
            self.lights.median_intensity().map_or(f32::MAX, |intensity| (intensity / cutoff_lux).sqrt());
        let reach = f64::from(self.lights.median_range().unwrap_or(f32::MAX).min(faded));
        let diagonal = Some(bounds.size().length()).filter(|&length| length > 0.0).unwrap_or(8.0);
        (0.5 * reach).min(0.125 * diagonal).clamp(1e-6, 1e12).log2().round().exp2()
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
