use glam::{DVec3, Vec2, Vec3};
use lampgrid_frame::{
    Assign, Backend, Guiding, Image, Picture, Plan, Planner, Receiver, Region, RenderError, Settings, Stats,
    Surfaces, View,
};
use lampgrid_scene::{LightId, Scene};

use crate::explain::{self, Explanation};
use crate::fog::FogVolume;
use crate::frame::{self, Stopwatch};
use crate::guide::Role;
use crate::lighting::{Lighting, pack_lights};
use crate::means::Means;
use crate::pages::PagePool;
use crate::receivers;
use crate::shade::Sample;
use crate::viewport::Viewport;

/// The backend that needs no GPU. It finds surfaces and shadows with rays, on every core.
#[derive(Debug, Default)]
pub struct Cpu {
    planner: Planner,
    pool: PagePool,
    last: Option<(Image, Picture)>,
}

impl Cpu {
    /// A backend that has seen no scene yet.
    pub fn new() -> Self {
        Self::default()
    }

    fn plan(&mut self, scene: &Scene, view: &View, settings: &Settings) -> Result<Plan, RenderError> {
        let plan = self.planner.plan(scene, view, settings)?;
        self.planner.forget_edits();
        Ok(plan)
    }

    /// What lights the solid surface at a pixel of the view's region, and why the other lights near it do not.
    /// `None` if the pixel shows no surface.
    pub fn explain(
        &mut self,
        scene: &Scene,
        view: &View,
        [x, y]: [u32; 2],
        settings: &Settings,
    ) -> Result<Option<Explanation>, RenderError> {
        let region = view.region();
        if x >= region.width || y >= region.height {
            return Err(RenderError::Invalid("the pixel must lie inside the image"));
        }
        let view = &view.with_region(Region { x: region.x + x, y: region.y + y, width: 1, height: 1 })?;
        let show = settings.show;
        let mut settings = settings.for_receivers();
        settings.show = show;
        let settings = &settings;
        let plan = &self.plan(scene, view, settings)?;
        let lights = &pack_lights(scene, plan);
        let lighting = Lighting { scene, settings, plan, bvh: self.planner.bvh(), lights };
        explain::pixel(&lighting, &Viewport::new(view, plan.origin, Vec2::ZERO))
    }

    /// Calls `run` with the scene made ready to light `receivers`.
    fn with_lighting<T>(
        &mut self,
        scene: &Scene,
        near: DVec3,
        receivers: &[Receiver],
        settings: &Settings,
        run: impl FnOnce(&Lighting) -> Result<T, RenderError>,
    ) -> Result<T, RenderError> {
        let settings = &settings.for_receivers();
        receivers.iter().try_for_each(Receiver::validate)?;
        let plan = &self.plan(scene, &View::at(near)?, settings)?;
        let lights = &pack_lights(scene, plan);
        run(&Lighting { scene, settings, plan, bvh: self.planner.bvh(), lights })
    }
}

fn image_of(samples: &[Sample], view: &View, plan: &Plan) -> Result<Image, RenderError> {
    let pixels = samples.iter().map(|sample| sample.radiance.to_array());
    let unlit = samples.iter().filter(|_| plan.unlit).map(|sample| sample.unlit.extend(0.0).to_array());
    Image::new(view.region(), pixels.collect(), unlit.collect())
}

impl Backend for Cpu {
    fn device_name(&self) -> &str {
        "CPU"
    }

    fn draw(&mut self, scene: &Scene, view: &View, settings: &Settings) -> Result<Stats, RenderError> {
        let mut stopwatch = Stopwatch::start();
        view.chunk()?;
        if settings.assign != Assign::Grid {
            return Err(RenderError::Unsupported(
                "the CPU backend assigns lights by the grid only; use Vulkan",
            ));
        }
        if settings.live_bounce.is_some() {
            return Err(RenderError::Unsupported(
                "live bounce light needs Vulkan or wgpu; the CPU backend has radiosity",
            ));
        }
        let maps_are_faster = false;
        let settings = &settings.with_source_chosen(maps_are_faster);
        let plan = &self.plan(scene, view, settings)?;
        let lights = &pack_lights(scene, plan);
        let lighting = Lighting { scene, settings, plan, bvh: self.planner.bvh(), lights };
        let mut stats = plan.stats.clone();
        stats.surfaces = Surfaces::Rays;
        match &plan.changes {
            Some(changes) => self.pool.invalidate(changes, lights, settings.shadow_memory_mib),
            None => self.pool = PagePool::default(),
        }
        stopwatch.lap("update", &mut stats);

        let fog = plan.fog.map(|fog| FogVolume::new(&lighting, &Guiding::view(view)?, fog)).transpose()?;
        if fog.is_some() {
            stopwatch.lap("fog", &mut stats);
        }

        let mut means = Means::new(view.region());
        let mut add_sample = |view: &View, offset: Vec2, role: Role| -> Result<(), RenderError> {
            let viewport = Viewport::new(view, plan.origin, offset);
            let pool = plan.changes.is_some().then_some(&mut self.pool);
            let samples =
                frame::draw(&lighting, &viewport, role, pool, fog.as_ref(), &mut stopwatch, &mut stats)?;
            means.add(&samples, view.region());
            Ok(())
        };
        for group in Guiding::groups(settings) {
            let mut guide = None;
            if let [first, _, ..] = group[..] {
                add_sample(&Guiding::view(view)?, first, Role::Guide(&mut guide))?;
            }
            for &offset in &group[usize::from(guide.is_some())..] {
                add_sample(view, offset, guide.as_ref().map_or(Role::Alone, Role::Follower))?;
            }
        }
        let image = image_of(&means.pixels, view, plan)?;
        let picture = image.develop(&settings.look());
        self.last = Some((image, picture));
        stopwatch.lap("tone", &mut stats);
        Ok(stats)
    }

    fn light_at(
        &mut self,
        scene: &Scene,
        receivers: &[Receiver],
        settings: &Settings,
    ) -> Result<Vec<Vec3>, RenderError> {
        let Some(first) = receivers.first() else {
            return settings.for_receivers().validate().map(|()| Vec::new());
        };
        self.with_lighting(scene, first.position, receivers, settings, |lighting| {
            receivers::irradiance(lighting, receivers)
        })
    }

    fn lights_reaching(
        &mut self,
        scene: &Scene,
        near: DVec3,
        receivers: &[Receiver],
        settings: &Settings,
        visit: &mut dyn FnMut(usize, LightId, Vec3),
    ) -> Result<(), RenderError> {
        self.with_lighting(scene, near, receivers, settings, |lighting| {
            let points: Vec<_> = receivers.iter().map(|it| receivers::point_of(lighting, it)).collect();
            receivers::visit_lights(lighting, &points, &receivers::cluster(lighting, &points)?, visit)
        })
    }

    fn image(&mut self) -> Result<Image, RenderError> {
        self.last.as_ref().map(|(image, _)| image.clone()).ok_or(RenderError::NoFrame)
    }

    fn picture(&mut self) -> Result<Picture, RenderError> {
        self.last.as_ref().map(|(_, picture)| picture.clone()).ok_or(RenderError::NoFrame)
    }
}
