//! `lampgrid view`: the window, and its loop of events.

mod args;
mod camera;
mod panel;
mod picker;
mod presenter;
mod session;
mod watched_scene;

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
use self::session::Session;
use crate::args::Size;
use crate::report::{require_usage, say};

/// While nothing moves, the window still wakes this often to look at its file.
const IDLE_POLL: Duration = Duration::from_millis(250);

struct Screen {
    window: Arc<Window>,
    presenter: Presenter,
    input: egui_winit::State,
}

struct App {
    session: Session,
    size: Size,
    backend: BackendChoice,
    device: DeviceChoice,
    screen: Option<Screen>,
    outcome: Result<()>,
}

pub fn run(args: Args) -> Result<()> {
    require_usage(args.settings.backend != BackendChoice::Cpu, "the viewer draws with Vulkan or wgpu")?;
    let mut app = App {
        size: args.size,
        backend: args.settings.backend,
        device: args.settings.device(),
        session: Session::new(args)?,
        screen: None,
        outcome: Ok(()),
    };
    let events = EventLoop::new()
        .ok()
        .context("cannot open a window: there is no display, or its libraries are missing")?;
    events.run_app(&mut app)?;
    app.outcome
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
        let mut output = context.run_ui(input.take_egui_input(window), |ui| self.session.interact(ui));
        input.handle_platform_output(window, std::mem::take(&mut output.platform_output));
        let drawn = self.session.advance(presenter, Size { width, height });
        let repaints = output.viewport_output.values().any(|viewport| viewport.repaint_delay < IDLE_POLL);
        let shown = presenter.present([width, height], &context, output)?;
        if (drawn? || repaints) && shown {
            window.request_redraw();
        }
        if context.input(|input| input.key_pressed(egui::Key::Escape)) {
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
            (WindowEvent::CloseRequested, _) => events.exit(),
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
