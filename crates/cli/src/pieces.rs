//! Draws a view in ever smaller pieces while its device is lost, or memory runs out.

use anyhow::{Result, anyhow, bail, ensure};
use lampgrid::{Image, Region, RenderError, Renderer, Scene, Settings, View};

use crate::report::say;

/// Each setback divides the pieces, the submissions or the memory for bands and maps by this.
const DIVISOR: u32 = 4;
/// A system may give up on a GPU that it has to reset many times in a row.
const MOST_LOSSES: u32 = 3;
/// Memory that does not hold so many pixels is full of the scene.
const FEWEST_PIXELS: usize = 1 << 14;
const FEWEST_MIB: u32 = 16;
/// The host's memory that drawing takes, with room to spare: for the CPU backend, or a device in software.
const WORKING_BYTES_A_PIXEL: usize = 320;
/// Its light and its unlit colour.
const IMAGE_BYTES_A_PIXEL: usize = 2 * size_of::<[f32; 4]>();
/// The writer of an EXR file holds about a dozen blocks of 16 rows while it compresses them.
const WRITER_BYTES_A_COLUMN: usize = 12 * 16 * size_of::<[f32; 4]>();

fn too_little_memory(whole: Region) -> String {
    let pixels = whole.pixels();
    format!(
        "there is too little memory for {pixels} pixels at once; use a smaller --size, or more tiles with --split"
    )
}

/// Whether the system would give so many bytes now. Most allocations cannot fail without ending the process.
fn has_room_for(bytes: usize) -> bool {
    let mut trial = Vec::<u8>::new();
    let is_given = trial.try_reserve_exact(bytes).is_ok();
    // An allocation that is never used may be optimised away.
    std::hint::black_box(trial);
    is_given
}

/// What has been learnt of a device. It holds for all later views.
#[derive(Default)]
pub struct Pieces {
    most_pixels: Option<usize>,
    losses: u32,
}

impl Pieces {
    /// After a setback, `reopen` gives the renderer that takes the place of the old one.
    pub fn render(
        &mut self,
        renderer: &mut Renderer,
        reopen: impl Fn() -> Result<Renderer>,
        scene: &Scene,
        view: &View,
        settings: &mut Settings,
    ) -> Result<Image> {
        let whole = view.region();
        self.fit_to_host(whole)?;
        let mut image = None;
        let mut done_rows = 0;
        while done_rows < whole.height {
            let fitting_rows =
                self.most_pixels.map_or(whole.height, |most| (most as u32 / whole.width).max(1));
            let height = fitting_rows.min(whole.height - done_rows);
            let piece = Region { y: whole.y + done_rows, height, ..whole };
            match renderer.render(scene, &view.with_region(piece)?, settings) {
                Ok(drawn) if piece == whole => return Ok(drawn),
                Ok(drawn) => {
                    let blank = || Image::blank(whole).map_err(|_| anyhow!(too_little_memory(whole)));
                    let held = image.take().map_or_else(blank, Ok)?;
                    image.insert(held).paste(&drawn);
                    done_rows += height;
                }
                Err(error) => {
                    self.ask_less(error, piece, settings)?;
                    *renderer = reopen()?;
                }
            }
        }
        Ok(image.unwrap_or_default())
    }

    fn fit_to_host(&mut self, whole: Region) -> Result<()> {
        let writer_bytes = whole.width as usize * WRITER_BYTES_A_COLUMN;
        let image_bytes = whole.pixels().saturating_mul(IMAGE_BYTES_A_PIXEL).saturating_add(writer_bytes);
        let mut pixels = self.most_pixels.unwrap_or(View::CHUNK_PIXELS).min(whole.pixels());
        while !has_room_for(image_bytes.saturating_add(pixels.saturating_mul(WORKING_BYTES_A_PIXEL))) {
            ensure!(pixels > FEWEST_PIXELS, too_little_memory(whole));
            pixels /= DIVISOR as usize;
            self.most_pixels = Some(pixels);
        }
        Ok(())
    }

    /// Fails if asking less would not help.
    fn ask_less(&mut self, error: RenderError, piece: Region, settings: &mut Settings) -> Result<()> {
        let pixels = piece.pixels().min(View::CHUNK_PIXELS);
        match error {
            RenderError::DeviceLost => {
                self.losses += 1;
                if self.losses == MOST_LOSSES {
                    bail!("{error} (--submission-time, --soft-rays, --device, --backend cpu)");
                }
                let ms = settings.submission_ms.unwrap_or(Settings::SUBMISSION_MS_ON_A_GPU);
                settings.submission_ms = Some(ms / DIVISOR as f32);
                say("note: the device was lost; drawing again in smaller pieces");
            }
            RenderError::OutOfMemory => {
                let budgets = [&mut settings.band_memory_mib, &mut settings.shadow_memory_mib];
                let are_budgets_least = budgets.iter().all(|mib| **mib <= FEWEST_MIB);
                if are_budgets_least && (pixels <= FEWEST_PIXELS || piece.height == 1) {
                    bail!("{error}; try --split subscenes:N, a lower --texture-memory, or --backend cpu");
                }
                for mib in budgets.into_iter().filter(|mib| **mib > FEWEST_MIB) {
                    *mib = FEWEST_MIB.max(*mib / DIVISOR);
                }
                say(
                    "note: the device ran out of memory; drawing again in smaller pieces, and any shadow maps in less",
                );
            }
            other => return Err(other.into()),
        }
        self.most_pixels = Some(pixels / DIVISOR as usize);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use lampgrid::{Backend, BackendChoice, Picture, Stats};
    use lampgrid_cpu::Cpu;

    use super::*;
    use crate::args::Size;
    use crate::demo::Town;
    use crate::scene_source::SceneSource;

    /// Fails at any frame of more than `most_pixels`, and at all frames after that.
    struct Frail {
        cpu: Cpu,
        most_pixels: usize,
        failure: fn() -> RenderError,
    }

    impl Backend for Frail {
        fn device_name(&self) -> &str {
            "frail"
        }

        fn draw(&mut self, scene: &Scene, view: &View, settings: &Settings) -> Result<Stats, RenderError> {
            if view.region().pixels() > self.most_pixels {
                self.most_pixels = 0;
                return Err((self.failure)());
            }
            self.cpu.draw(scene, view, settings)
        }

        fn image(&mut self) -> Result<Image, RenderError> {
            self.cpu.image()
        }

        fn picture(&mut self) -> Result<Picture, RenderError> {
            self.cpu.picture()
        }
    }

    #[test]
    fn a_device_that_fails_at_large_frames_gives_the_same_image_or_advice() {
        let town = Town::new(16).unwrap();
        let region = Region { x: 3, y: 2, width: 20, height: 21 };
        let view = town.view(Size { width: 32, height: 24 }).unwrap().with_region(region).unwrap();
        let settings = Settings::default();
        let mut cpu = Renderer::new(BackendChoice::Cpu, &settings).unwrap();
        let whole = cpu.render(town.scene(), &view, &settings).unwrap();
        let failures: [fn() -> RenderError; 2] = [|| RenderError::DeviceLost, || RenderError::OutOfMemory];
        for failure in failures {
            let render = |most_pixels| {
                let open = || Ok(Renderer::with_backend(Frail { cpu: Cpu::new(), most_pixels, failure }));
                Pieces::default().render(&mut open()?, open, town.scene(), &view, &mut settings.clone())
            };
            assert!(render(40).unwrap() == whole);
            assert!(render(0).unwrap_err().to_string().contains("--backend cpu"));
        }
    }
}
