//! Finds the pages of shadow maps that a frame needs, and draws those that the pool lacks.

use ash::vk;
use glam::{Vec3, Vec4};
use lampgrid_frame::{Region, RenderError};
use lampgrid_pages::Page;
use lampgrid_trace::{Aabb, BoxTree, Store};

use super::Passes;
use crate::gpu::{Commands, Count, Draw, Groups, ImageKind, Input, Result, Target};
use crate::room::CASTER_BYTES;
use crate::shaders::feature::{ALPHA, HYBRID, REST, TEXTURES};
use crate::shaders::{
    CASTERS_FINISH, CASTERS_IN_BATCHES, CASTERS_SINGLY, PAGE_CLEAR, PAGE_TESTED, PAGE_VERTEX, PAGES_COUNT,
    PAGES_FIT, PAGES_KEEP, PAGES_PLACE, PAGES_WANT, PAGES_WIDEN, shared,
};

const PLACES: [Input; 1] = [Input {
    buffer: "page_jobs",
    stride: 8,
    rate: vk::VertexInputRate::INSTANCE,
    attributes: &[(vk::Format::R32_UINT, 0)],
}];
const CORNERS: [Input; 1] = [Input {
    buffer: "caster_corners",
    stride: CASTER_BYTES as u32 / 3,
    rate: vk::VertexInputRate::VERTEX,
    attributes: &[(vk::Format::R32G32B32A32_SFLOAT, 0), (vk::Format::R32G32_UINT, 16)],
}];

shared! {
    struct Pages {
        pool: u32,
        columns: u32,
        most_drawn: u32,
        lights: u32,
        root: u32,
    }
}

impl Passes<'_> {
    pub(super) fn pages(&self, commands: &mut Commands, sample: u32) -> Result<()> {
        let Some(changes) = &self.plan.changes else {
            commands.discard(&["page_pool", "page_table", "held", "batches", "caster_corners"]);
            return Ok(());
        };
        let [columns, rows] = self.pool_size(commands)?;
        let pool = columns * rows;
        let lost =
            commands.image("page_pool", ImageKind::Pages, [Page::SIDE * columns, Page::SIDE * rows, 1])?;
        if lost || sample == 0 && changes.boxes.is_none() {
            commands.fill(&[("held", 32 * u64::from(pool), u32::MAX)])?;
        }
        let boxes = changes.boxes.as_deref().filter(|_| sample == 0).unwrap_or_default();
        let job = Pages {
            pool,
            columns,
            most_drawn: self.room.most_pages(self.settings).min(pool),
            lights: self.scene.lights().index_end(),
            root: upload_changes(commands, boxes)?,
        };
        self.choose_pages(commands, &job)?;
        self.draw_pages(commands, &job)
    }

    /// In pages.
    fn pool_size(&self, commands: &Commands) -> Result<[u32; 2]> {
        if !commands.device.features().raster {
            return Err(RenderError::Unsupported("this device cannot draw shadow maps; use rays"));
        }
        let pages_a_mib = (1 << 20) / Page::BYTES;
        let (pages, most) =
            (self.settings.shadow_memory_mib * pages_a_mib, commands.device.side_limit() / Page::SIDE);
        if u64::from(pages) > u64::from(most).pow(2) {
            let [needed, limit] = [pages, most * most].map(|pages| u64::from(pages / pages_a_mib));
            return Err(RenderError::TooLarge { what: "the shadow maps", needed, limit, unit: "MiB" });
        }
        let columns = (pages - 1).isqrt().saturating_add(1).next_power_of_two().min(most);
        Ok([columns, pages / columns])
    }

    fn choose_pages(&self, commands: &mut Commands, job: &Pages) -> Result<()> {
        let entries = (2 * self.room.pages).next_power_of_two();
        commands.fill(&[("page_table", 16 * entries, u32::MAX), ("page_state", 4 * (6 + 128), 0)])?;
        commands.buffer("free_places", 4 * u64::from(job.pool))?;
        commands.buffer("page_jobs", 8 * u64::from(job.pool))?;
        commands.with("page_words", "page_table")?;
        commands.dispatch(&PAGES_WANT, self.features(REST | HYBRID), job, self.each_pixel())?;
        commands.end_pass("want");
        let steps = [
            (&PAGES_WIDEN, entries),
            (&PAGES_COUNT, entries),
            (&PAGES_FIT, 1),
            (&PAGES_KEEP, job.pool.into()),
            (&PAGES_PLACE, entries),
        ];
        for (shader, items) in steps {
            commands.with("page_words", "page_table")?.with("light_nodes", "change_nodes")?;
            commands.dispatch(shader, 0, job, Groups::Items(items))?;
        }
        commands.end_pass("pages");
        Ok(())
    }

    fn draw_pages(&self, commands: &mut Commands, job: &Pages) -> Result<()> {
        commands.buffer("batches", 16 * self.room.batches)?;
        commands.buffer("caster_corners", CASTER_BYTES * self.room.casters)?;
        commands.buffer("page_draws", 32)?;
        let (jobs, alpha) = (u64::from(job.most_drawn.max(1)), self.features(ALPHA));
        for (shader, features, items) in [
            (&CASTERS_IN_BATCHES, 0, jobs),
            (&CASTERS_SINGLY, alpha, self.room.batches),
            (&CASTERS_FINISH, 0, jobs),
        ] {
            commands.with("page_words", "page_table")?.dispatch(
                shader,
                features,
                job,
                Groups::Items(items),
            )?;
        }
        commands.end_pass("casters");

        let size = [job.columns, job.pool / job.columns];
        commands.write("page_tallies", 0, &[1_u32; 2])?;
        let count = |list| Count::Listed { draws: "page_draws", tallies: "page_tallies", list, room: 1 };
        let clear = Draw {
            vertex: &PAGE_CLEAR,
            fragment: None,
            features: 0,
            inputs: &PLACES,
            cull: vk::CullModeFlags::NONE,
            depth_test: vk::CompareOp::ALWAYS,
            push: bytemuck::bytes_of(&size),
            count: count(0),
        };
        let casters = Draw {
            vertex: &PAGE_VERTEX,
            fragment: self.plan.masked.then_some(&PAGE_TESTED),
            features: self.ray_features() & TEXTURES,
            inputs: &CORNERS,
            depth_test: vk::CompareOp::GREATER,
            count: count(1),
            ..clear
        };
        let area = Region { x: 0, y: 0, width: Page::SIDE * size[0], height: Page::SIDE * size[1] };
        commands.draw(&Target { color: None, depth: Some("page_pool"), area }, &[clear, casters])?;
        commands.end_pass("maps");
        Ok(())
    }
}

/// Gives the root of a tree over the boxes.
fn upload_changes(commands: &mut Commands, boxes: &[Aabb]) -> Result<u32> {
    let (mut tree, mut nodes) = (BoxTree::default(), Store::default());
    boxes.iter().zip(0..).for_each(|(&aabb, index)| tree.put(&mut nodes, index, aabb, Vec3::ZERO));
    tree.settle(&mut nodes);
    let corners: Vec<Vec4> =
        boxes.iter().flat_map(|aabb| [aabb.min.extend(0.0), aabb.max.extend(0.0)]).collect();
    commands.upload("changes", &corners)?;
    commands.upload("change_nodes", &nodes)?;
    Ok(tree.root())
}
