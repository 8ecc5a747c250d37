//! `lampgrid view`: the window, and its loop of events.

mod args;
mod presenter;
mod scene;
mod tabletop;
mod widgets;

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use lampgrid::{BackendChoice, DeviceChoice};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

pub use self::args::Args;
use self::presenter::Presenter;
use self::scene::Session;
use self::tabletop::Tabletop;
use crate::args::Size;
use crate::commands::map;
use crate::report::{require_usage, say};

/// While nothing moves, the window still wakes this often to look at its file.
const IDLE_POLL: Duration = Duration::from_millis(250);

/// What a window shows.
trait Exhibit {
    /// Draws the interface, and follows the pointer and the keys.
    fn interact(&mut self, ui: &mut egui::Ui);

    /// Acts on that, and says whether more change is to be expected soon.
    fn advance(&mut self, presenter: &mut Presenter, window: Size) -> Result<bool>;

    /// It may ask back first.
    fn ask_to_close(&mut self);

    fn is_closed(&self) -> bool;

    /// Keeps what would be lost as the window fails.
    fn rescue(&mut self);
}

struct Screen {
    window: Arc<Window>,
    presenter: Presenter,
    input: egui_winit::State,
}

struct App {
    exhibit: Box<dyn Exhibit>,
    size: Size,
    backend: BackendChoice,
    device: DeviceChoice,
    screen: Option<Screen>,
    outcome: Result<()>,
}

/// `given` names the options that were on the command line.
pub fn run(args: Args, given: &[String]) -> Result<()> {
    require_usage(!args.settings.look.transparent, "a window is opaque; --transparent is for render")?;
    require_usage(args.settings.backend != BackendChoice::Cpu, "the viewer draws with Vulkan or wgpu")?;
    let mut app = App {
        size: args.size,
        backend: args.settings.backend,
        device: args.settings.device(),
        exhibit: open_exhibit(args, given)?,
        screen: None,
        outcome: Ok(()),
    };
    let events = EventLoop::new()
        .ok()
        .context("cannot open a window: there is no display, or its libraries are missing")?;
    let outcome = events.run_app(&mut app).map_err(Into::into).and(app.outcome);
    if outcome.is_err() {
        app.exhibit.rescue();
    }
    outcome
}

fn open_exhibit(args: Args, given: &[String]) -> Result<Box<dyn Exhibit>> {
    match args.path.as_deref().filter(|path| map::is_map(path)) {
        Some(path) => {
            map::refuse_scene_options(given)?;
            Ok(Box::new(Tabletop::open(path, &args)?))
        }
        None => {
            map::refuse_game_options(given)?;
            Ok(Box::new(Session::new(args)?))
        }
    }
}

impl App {
    fn open(&self, events: &ActiveEventLoop) -> Result<Screen> {
        let size = PhysicalSize::new(self.size.width, self.size.height);
        let window = Arc::new(
            events
                .create_window(Window::default_attributes().with_title("lampgrid").with_inner_size(size))?,
        );
        let mut presenter = Presenter::open(self.backend, &self.device, &window)?;
        say(format_args!("device: {}", presenter.backend().device_name()));
        let scale = Some(window.scale_factor() as f32);
        let input = egui_winit::State::new(
            egui::Context::default(),
            egui::ViewportId::ROOT,
            &window,
            scale,
            None,
            None,
        );
        Ok(Screen { window, presenter, input })
    }

    fn redraw(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let Some(Screen { window, presenter, input }) = &mut self.screen else { return Ok(()) };
        events.set_control_flow(ControlFlow::WaitUntil(Instant::now() + IDLE_POLL));
        let PhysicalSize { width, height } = window.inner_size();
        let context = input.egui_ctx().clone();
        if width.min(height) == 0 || window.is_minimized() == Some(true) {
            return Ok(());
        }
        let mut output = context.run_ui(input.take_egui_input(window), |ui| self.exhibit.interact(ui));
        input.handle_platform_output(window, std::mem::take(&mut output.platform_output));
        let drawn = self.exhibit.advance(presenter, Size { width, height });
        let repaints = output.viewport_output.values().any(|viewport| viewport.repaint_delay < IDLE_POLL);
        let shown = presenter.present([width, height], &context, output)?;
        if (drawn? || repaints) && shown {
            window.request_redraw();
        }
        if self.exhibit.is_closed() {
            events.exit();
        }
        Ok(())
    }

    fn check(&mut self, events: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            events.exit();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.screen.is_none() {
            let outcome = self.open(events).map(|screen| self.screen = Some(screen));
            self.check(events, outcome);
        }
    }

    fn new_events(&mut self, events: &ActiveEventLoop, cause: StartCause) {
        if let (StartCause::ResumeTimeReached { .. }, Some(screen)) = (cause, &self.screen) {
            events.set_control_flow(ControlFlow::WaitUntil(Instant::now() + IDLE_POLL));
            screen.window.request_redraw();
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (&event, &mut self.screen) {
            (WindowEvent::CloseRequested, Some(Screen { window, .. })) => {
                self.exhibit.ask_to_close();
                if self.exhibit.is_closed() {
                    events.exit();
                }
                window.set_minimized(false);
                window.request_redraw();
            }
            (WindowEvent::RedrawRequested, _) if self.outcome.is_ok() => {
                let outcome = self.redraw(events);
                self.check(events, outcome);
            }
            (_, Some(Screen { window, input, .. })) => {
                if input.on_window_event(window, &event).repaint {
                    window.request_redraw();
                }
            }
            (_, None) => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go before the connection to the display does.
        self.screen = None;
    }
}
