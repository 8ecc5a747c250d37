//! Finds the pages of shadow maps that a frame needs, and draws those that the pool lacks.

use glam::Vec3;
use lampgrid_frame::{Region, RenderError};
use lampgrid_pages::Page;
use lampgrid_trace::{Aabb, BoxTree, Store};

use super::Inputs;
use super::receivers::ReceiverArray;
use crate::capacities::PageCapacities;
use crate::encoder::{
    Bindings, Buffer, Cull, DepthTest, Draw, DrawCount, Format, Load, Result, Target, Technique, Texture,
    TextureDesc, TextureUsage,
};
use crate::gpu::{Gpu, over_items};
use crate::interface::{HeldPage, Lists, PagePool, PoolParams, Receivers, call};
use crate::mirror::Mirror;

const PAGES_A_MIB: u32 = (1 << 20) / Page::BYTES;

/// The pages that last from frame to frame.
#[derive(Default)]
pub(crate) struct PageCache {
    depths: Option<Texture>,
    held: Mirror<HeldPage>,
}

/// The pages that one sample reads.
pub(crate) struct ShadowMaps {
    pub depths: Texture,
    pub pool: PagePool,
    pub table: Buffer<[u32; 4]>,
}

/// The pool's columns and rows of pages.
fn pool_size(gpu: &Gpu, memory_mib: u32) -> Result<[u32; 2]> {
    let pages = (gpu.capabilities().affordable(u64::from(memory_mib) << 20) / u64::from(Page::BYTES)) as u32;
    let longest_side = gpu.capabilities().texture_side / Page::SIDE;
    if u64::from(pages) > u64::from(longest_side).pow(2) {
        let [needed, limit] = [pages, longest_side.pow(2)].map(|pages| u64::from(pages / PAGES_A_MIB));
        return Err(RenderError::TooLarge { what: "the shadow maps", needed, limit, unit: "MiB" });
    }
    let square_side = (pages - 1).isqrt() + 1;
    let columns = square_side.next_power_of_two().min(longest_side);
    Ok([columns, pages / columns])
}

/// `changes` are the boxes in which casters have changed since the cache was last used, or `None` for everywhere.
pub(crate) fn choose_pages(
    gpu: &mut Gpu,
    inputs: &Inputs,
    pixels: &ReceiverArray,
    (receivers, lists): (&Receivers, &Lists),
    cache: &mut PageCache,
    changes: Option<&[Aabb]>,
    capacities: &PageCapacities,
) -> Result<ShadowMaps> {
    gpu.encoder.require(Technique::ShadowMaps)?;
    let size = pool_size(gpu, inputs.settings.shadow_memory_mib)?;
    let capacity = size[0] * size[1];
    let desc =
        TextureDesc::single(Format::Depth32Float, size.map(|side| side * Page::SIDE), TextureUsage::Target);
    let kept = cache.depths.take().filter(|depths| depths.desc == desc);
    let held = cache.held.resize(gpu, "the held pages", capacity.into())?;
    if kept.is_none() || held.is_lost || changes.is_none() {
        gpu.fill_with_none(&held.buffer)?;
    }
    let depths = kept.map_or_else(|| gpu.lasting_texture("the shadow maps", desc), Ok)?;
    cache.depths = Some(depths.clone());

    let boxes = changes.unwrap_or_default();
    let mut tree = BoxTree::default();
    let mut nodes = Store::default();
    for (&aabb, index) in boxes.iter().zip(0..) {
        tree.put(&mut nodes, index, aabb, Vec3::ZERO);
    }
    tree.settle(&mut nodes);
    let corners = boxes.iter().flat_map(|aabb| [aabb.min, aabb.max]).map(|it| it.extend(0.0).to_array());
    let changes = &gpu.upload("the changed boxes", &corners.collect::<Vec<_>>())?;
    let box_nodes = &gpu.upload("the tree of changed boxes", &nodes)?;

    let params = PoolParams {
        capacity,
        columns: size[0],
        most_drawn: capacities.most_drawn().min(capacity),
        lights: inputs.on_device.lights.count,
        root: tree.root(),
    };
    let table = gpu.buffer("the page table", (2 * capacities.entries).next_power_of_two())?;
    gpu.fill_with_none(&table)?;
    let pool = PagePool {
        held: held.buffer,
        page_jobs: gpu.buffer("the pages to draw", capacity)?,
        page_state: gpu.zeroed("the pool's state", 1_u32)?,
        page_words: table.cast(),
        pool: gpu.upload("the pool", &[params])?,
    };
    let free_indices = &gpu.buffer("the free pages", capacity)?;
    let ReceiverArray { features, frame, counters, .. } = pixels;
    let (lights, page_pool) = (&inputs.on_device.lights.records, &pool);
    gpu.dispatch(
        features,
        &call::PagesWant { counters, frame, lights, lists, page_pool, receivers },
        pixels.each(),
    )?;
    gpu.end_pass("want");

    let entries = over_items(table.len());
    gpu.run(&call::PagesWiden { counters, page_pool }, entries)?;
    gpu.run(&call::PagesCount { frame, lights, page_pool }, entries)?;
    gpu.run(&call::PagesFit { page_pool }, over_items(1_u32))?;
    let keep = call::PagesKeep { box_nodes, changes, counters, frame, free_indices, lights, page_pool };
    gpu.run(&keep, over_items(capacity))?;
    gpu.run(&call::PagesAssign { counters, frame, free_indices, lights, page_pool }, entries)?;
    gpu.end_pass("pages");
    Ok(ShadowMaps { depths, pool, table })
}

pub(crate) fn draw_pages(
    gpu: &mut Gpu,
    inputs: &Inputs,
    pixels: &ReceiverArray,
    maps: &ShadowMaps,
    capacities: &PageCapacities,
) -> Result<()> {
    let ReceiverArray { features, frame, counters, .. } = pixels;
    let scene = inputs.on_device;
    let (attributes, bvh, lights, page_pool) =
        (&scene.attributes, &scene.bvh, &scene.lights.records, &maps.pool);
    let batches = &gpu.buffer("the casters' batches", capacities.caster_batches)?;
    let caster_corners = &gpu.buffer("the casters' corners", 3 * capacities.casters)?;
    let page_draws = &gpu.buffer("the pages' draws", 2_u32)?;
    let jobs = over_items(page_pool.page_jobs.len().min(capacities.most_drawn().max(1).into()));
    gpu.run(&call::CastersInBatches { batches, bvh, counters, frame, lights, page_pool }, jobs)?;
    let singly =
        call::CastersSingly { attributes, batches, bvh, caster_corners, counters, frame, lights, page_pool };
    gpu.dispatch(features, &singly, over_items(batches.len()))?;
    gpu.run(&call::CastersFinish { caster_corners, counters, page_draws, page_pool }, jobs)?;
    gpu.end_pass("casters");

    let one = gpu.upload("one draw", &[1_u32])?;
    let [clearing, casting] = [page_draws.part(0..1), page_draws.part(1..2)];
    let clear = call::PageClear { page_pool };
    let solid = call::PageSolid { caster_corners };
    let tested = call::PageTested { attributes, bvh, caster_corners };
    let cast = if inputs.plan.masked { tested.call(features) } else { solid.call(features) };
    let steps = [(clear.call(features), DepthTest::Always, &clearing), (cast, DepthTest::Greater, &casting)];
    let draws = steps.map(|(call, depth_test, draws)| {
        let count = DrawCount::Indirect { draws: draws.slice(), count: one.slice() };
        Draw { call, cull: Cull::None, depth_test, count }
    });
    let [width, height] = maps.depths.desc.size;
    let area = Region { x: 0, y: 0, width, height };
    gpu.encoder.draw(&Target { color: None, depth: Some(&maps.depths), load: Load::Keep, area }, &draws)?;
    gpu.end_pass("maps");
    Ok(())
}
