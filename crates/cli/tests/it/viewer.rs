//! The window, on an X server of its own.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::support::*;

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Screen<'a> {
    desk: &'a Desk,
    display: String,
    _server: Running,
}

impl<'a> Screen<'a> {
    fn start(desk: &'a Desk) -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1000x640x24", "-fbdir"])
            .arg(desk.path(""));
        let mut server = Running(xvfb.stdout(Stdio::piped()).spawn().unwrap());
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        Self { desk, display: format!(":{}", number.trim()), _server: server }
    }

    fn send(&self, line: &str) -> String {
        let output =
            Command::new("xdotool").env("DISPLAY", &self.display).args(line.split(' ')).output().unwrap();
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    /// The server keeps its screen as an XWD file, which ends in rows of BGRX.
    fn pixel(&self, x: usize, y: usize) -> [u8; 3] {
        let file = self.desk.read("Xvfb_screen0");
        let at = file.len() - 4 * 1000 * (640 - y) + 4 * x;
        [file[at + 2], file[at + 1], file[at]]
    }

    #[track_caller]
    fn wait_for(&self, what: &str, mut holds: impl FnMut() -> bool) {
        let came = (0..1200).any(|_| {
            std::thread::sleep(Duration::from_millis(50));
            holds()
        });
        assert!(came, "{what}: {}", String::from_utf8_lossy(&self.desk.read("said")));
    }

    /// Waits until the right of the window shows what `render` makes with these options.
    #[track_caller]
    fn wait_for_picture(&self, [width, height]: [usize; 2], options: &str) {
        self.desk.expect(
            0,
            &format!(
                "render scene.gltf --size {width}x{height} --samples 1 --exposure 1 -o expected.png{options}"
            ),
        );
        let expected = self.desk.png("expected.png");
        let places: Vec<_> =
            (0..150).map(|i| (width - 5 - i % 15 * (width - 330) / 15, 5 + i / 15 * height / 10)).collect();
        let is_alike = |&&(x, y): &&(usize, usize)| {
            self.pixel(x, y).iter().zip(expected[y * width + x]).all(|(a, b)| a.abs_diff(b) < 8)
        };
        self.wait_for("the picture is not there", || places.iter().filter(is_alike).count() > 145);
    }
}

#[test]
fn the_viewer_follows_input_resizing_and_its_file() {
    follows_on("auto");
}

#[test]
fn so_it_does_on_wgpu() {
    follows_on("wgpu");
}

fn follows_on(backend: &str) {
    let desk = Desk::new();
    let screen = Screen::start(&desk);
    let mut command =
        desk.command(&format!("view scene.gltf --size 800x480 --exposure 1 --backend {backend}"));
    let [said, printed] = ["said", "printed"].map(|name| std::fs::File::create(desk.path(name)).unwrap());
    let mut viewer = Running(
        command
            .env("DISPLAY", &screen.display)
            .env_remove("WAYLAND_DISPLAY")
            .env("LAMPGRID_VALIDATE", "1")
            .stderr(said)
            .stdout(printed)
            .spawn()
            .unwrap(),
    );
    screen.wait_for_picture([800, 480], "");
    screen.wait_for("there is no panel", || screen.pixel(20, 60) != [0; 3]);
    let window = screen.send("search --name ^lampgrid$");

    screen.send(&format!("windowfocus --sync {window} mousemove 420 420 click 1"));
    screen.wait_for("no lights are listed", || desk.read("printed") == b"pixel 420,420: 0=1.00 1=1.00\n");
    screen.send(&format!("windowsize {window} 900 600"));
    screen.wait_for_picture([900, 600], "");
    screen.send("key v");
    screen.wait_for_picture([900, 600], " --show irradiance");
    screen.send(&format!("windowunmap --sync {window} windowsize {window} 1 1 windowmap --sync {window} sleep 0.3 windowsize {window} 800 480"));
    screen.wait_for_picture([800, 480], " --show irradiance");

    let lit = screen.pixel(400, 420);
    desk.write("scene.gltf", scene().to_string().replace(":50", ":2"));
    screen.wait_for_picture([800, 480], " --show irradiance");
    assert_ne!(screen.pixel(400, 420), lit);
    let plate = screen.pixel(562, 232);
    screen.send(&format!("windowfocus --sync {window} key 3 mousemove 562 232 sleep 1 keydown shift mousedown 1 sleep 1 mousemove 562 200 sleep 1 mousemove 562 60"));
    screen.wait_for("the plate has not moved", || screen.pixel(562, 232) != plate);
    screen.send("mouseup 1 keyup shift key Escape");
    screen.wait_for("it has not quit", || viewer.0.try_wait().unwrap().is_some());
    assert!(viewer.0.wait().unwrap().success(), "{}", String::from_utf8_lossy(&desk.read("said")));
}
