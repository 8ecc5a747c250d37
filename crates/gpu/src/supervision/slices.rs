//! Cuts a dispatch into slices of its workgroups.
//!
//! Short runs of workgroups are taken in bit-reversed order. So each slice is spread over the whole picture, and
//! its time tells what the next will take, even if half of the picture is sky.

use bytemuck::{Pod, Zeroable};

use super::wrapper::{EntryPoint, Wrapper};
use crate::encoder::{BindingKind, Program};
use crate::interface::MOST_GROUPS;

const GROUPS_A_RUN: u32 = 8;
/// Workgroups enough to keep a small GPU busy.
const MOST_IN_FIRST_SLICE: f32 = 64.0;
/// The first slice is sized as if a workgroup took this long.
const GUESSED_MS_A_GROUP: f32 = 4.0;
/// From one slice to the next.
const MOST_GROWTH: f32 = 4.0;
/// Slices aim at this share of a submission's time.
const AIMED_SHARE: f32 = 0.5;
/// Where even the first slice is slow, single invocations are. Narrower slices would only leave the device idle.
const SLOWEST_OVER_FIRST: f32 = 1.5;

pub(crate) const SLICED: Wrapper = Wrapper {
    name: "sliced",
    binding: BindingKind::UniformBuffer,
    variable: "var<uniform> dispatch_slice: DispatchSlice",
    write: write_entry_point,
};

/// What a sliced program is told. All zeros leave its workgroups as they are dispatched.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Slice {
    /// Of the whole dispatch.
    groups: [u32; 3],
    /// In the shuffled order.
    first: u32,
    /// The bits of a run's index.
    run_bits: u32,
    _padding: [u32; 3],
}

fn write_entry_point(_: &Program, entry: &EntryPoint, outer: &str, inner: &str) -> String {
    let sides = entry.workgroup_size.split(',').chain(["1", "1"]).take(3).collect::<Vec<&str>>().join(",");
    let argument = |(builtin, _)| match builtin {
        "global_invocation_id" => format!("workgroup_id * vec3u({sides}) + local_invocation_id"),
        other => String::from(other),
    };
    let arguments = entry.builtins().map(argument).collect::<Vec<String>>().join(", ");
    format!(
        "struct DispatchSlice {{ groups: vec3u, first: u32, run_bits: u32 }}
        @compute @workgroup_size({sides})
        fn {outer}(
            @builtin(workgroup_id) own_group: vec3u,
            @builtin(num_workgroups) own_groups: vec3u,
            @builtin(local_invocation_id) local_invocation_id: vec3u,
            @builtin(local_invocation_index) local_invocation_index: u32,
        ) {{
            let is_whole = dispatch_slice.run_bits == 0u;
            let num_workgroups = select(dispatch_slice.groups, own_groups, is_whole);
            let shuffled = dispatch_slice.first + own_group.x;
            let run = reverseBits(shuffled / {GROUPS_A_RUN}u) >> (32u - max(dispatch_slice.run_bits, 1u));
            let index = run * {GROUPS_A_RUN}u + shuffled % {GROUPS_A_RUN}u;
            let row = index / num_workgroups.x;
            let placed = vec3u(index % num_workgroups.x, row % num_workgroups.y, row / num_workgroups.y);
            let workgroup_id = select(placed, own_group, is_whole);
            if workgroup_id.z < num_workgroups.z {{
                {inner}({arguments});
            }}
        }}\n"
    )
}

/// What is left of one dispatch.
pub(crate) struct Slices {
    next: Slice,
    /// The workgroups, with those that round the runs up to a power of two.
    end: u32,
    count: u32,
    aimed_ms: f32,
}

impl Slices {
    /// `None` if the first slice would be all, or if there are too many workgroups to number.
    pub fn new(groups: [u32; 3], submission_ms: f32) -> Option<Self> {
        let count = (submission_ms / GUESSED_MS_A_GROUP).clamp(1.0, MOST_IN_FIRST_SLICE) as u32;
        let all = groups.into_iter().try_fold(1, u32::checked_mul).filter(|&all| all > count)?;
        let runs = all.div_ceil(GROUPS_A_RUN).max(2).next_power_of_two();
        Some(Self {
            next: Slice { groups, run_bits: runs.ilog2(), ..Slice::zeroed() },
            end: runs.checked_mul(GROUPS_A_RUN)?,
            count,
            aimed_ms: AIMED_SHARE * submission_ms,
        })
    }

    /// The next slice and its workgroups.
    pub fn upcoming(&self) -> Option<(Slice, u32)> {
        (self.count > 0).then_some((self.next, self.count))
    }

    /// Moves past that slice, which took `ms`.
    pub fn advance(&mut self, ms: f32) {
        if self.next.first == 0 {
            self.aimed_ms = self.aimed_ms.max(SLOWEST_OVER_FIRST * ms);
        }
        self.next.first += self.count;
        let fitting = (self.count as f32 * (self.aimed_ms / ms).min(MOST_GROWTH)) as u32;
        self.count = fitting.clamp(1, MOST_GROUPS).min(self.end - self.next.first);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The time of each slice, on a device where the workgroup with an index takes `cost` of it.
    fn times(groups: [u32; 3], cost: impl Fn(u32) -> f32) -> Vec<f32> {
        let mut slices = Slices::new(groups, 250.0).unwrap();
        let mut times = Vec::new();
        while let Some((slice, count)) = slices.upcoming() {
            let run_of = |shuffled: u32| (shuffled / GROUPS_A_RUN).reverse_bits() >> (32 - slice.run_bits);
            let indices =
                (slice.first..slice.first + count).map(|at| run_of(at) * GROUPS_A_RUN + at % GROUPS_A_RUN);
            let ms = indices.filter(|&index| index < groups.iter().product()).map(&cost).sum();
            slices.advance(ms);
            times.push(ms);
        }
        times
    }

    #[test]
    fn a_slow_picture_under_an_empty_sky_stays_within_its_time_in_few_slices() {
        let times = times([480, 270, 1], |index| if index < 480 * 150 { 0.0 } else { 0.5 });
        assert_eq!(times.iter().sum::<f32>(), 0.5 * 480.0 * 120.0);
        assert!(times.iter().all(|&ms| ms < 250.0), "{times:?}");
        assert!(times.len() < 300, "{}", times.len());
    }

    #[test]
    fn a_quick_dispatch_takes_a_handful_of_slices() {
        assert!(times([240, 135, 1], |_| 1e-5).len() <= 6);
        assert!(times([240, 135, 1], |_| 0.0).len() <= 6);
    }
}
