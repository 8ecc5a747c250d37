//! The window, on an X server of its own.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::support::*;

/// A process that ends with the test.
struct Running(Child);

impl Running {
    /// As a slow frame does, so that all the input meanwhile comes at once.
    fn hold_up(&self, meanwhile: impl FnOnce()) {
        let signal = |name: &str| {
            let line = format!("kill -{name} {}", self.0.id());
            assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
        };
        signal("STOP");
        meanwhile();
        signal("CONT");
    }
}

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

    fn view(&self, line: &str) -> Running {
        let mut command = self.desk.command(&format!("view {line} --size 800x480"));
        let [said, printed] =
            ["said", "printed"].map(|name| std::fs::File::create(self.desk.path(name)).unwrap());
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY").env("LAMPGRID_VALIDATE", "1");
        Running(command.stderr(said).stdout(printed).spawn().unwrap())
    }

    /// Once it shows its panel.
    fn focus(&self) {
        self.wait_for("there is no panel", || self.pixel(20, 60) != [0; 3]);
        self.send(&format!("windowfocus --sync {}", self.send("search --name ^lampgrid$")));
    }

    /// Escape, and then this key to the question about unsaved edits.
    #[track_caller]
    fn close(&self, mut viewer: Running, answer: Option<&str>) {
        let panel = self.pixel(20, 60);
        self.send("key Escape");
        if let Some(key) = answer {
            self.wait_for("nothing is asked", || self.pixel(20, 60) != panel);
            self.send(&format!("key {key}"));
        }
        self.wait_for("it has not quit", || viewer.0.try_wait().unwrap().is_some());
        assert!(viewer.0.wait().unwrap().success(), "{}", String::from_utf8_lossy(&self.desk.read("said")));
    }

    /// Presses keys, and waits until the picture is another, or else the one that is given.
    #[track_caller]
    fn press(&self, keys: &str, wanted: Option<[u8; 3]>) -> [u8; 3] {
        let watched = || self.pixel(400, 300);
        let before = watched();
        self.send(&format!("key {keys}"));
        self.wait_for(keys, || wanted.map_or(watched() != before, |wanted| watched() == wanted));
        watched()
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
    let viewer = screen.view(&format!("scene.gltf --exposure 1 --backend {backend}"));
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
    screen.send("mouseup 1 keyup shift");
    let file = desk.read("scene.gltf");
    screen.close(viewer, Some("d"));
    assert_eq!(desk.read("scene.gltf"), file);
}

#[test]
fn a_light_is_added_changed_undone_redone_and_saved() {
    let desk = Desk::new();
    let screen = Screen::start(&desk);
    let viewer = screen.view("scene.gltf --exposure 1");
    screen.wait_for_picture([800, 480], "");
    screen.focus();
    let first = screen.pixel(400, 300);
    let added = screen.press("n", None);
    let brighter = screen.press("plus", None);
    assert!(first[1] < added[1] && added[1] < brighter[1]);
    screen.press("ctrl+z", Some(added));
    screen.press("ctrl+z", Some(first));
    screen.press("ctrl+y", Some(added));
    screen.press("ctrl+y", Some(brighter));
    assert!(screen.press("i", None)[1] < brighter[1]);
    screen.send("key ctrl+s");
    screen.wait_for("nothing is saved", || desk.read("scene.gltf") != scene().to_string().as_bytes());
    screen.press("i", Some(brighter));
    screen.wait_for_picture([800, 480], "");

    screen.send("key p c");
    screen.wait_for("no view is copied", || desk.read("printed").ends_with(b"\n"));
    let options = String::from_utf8(desk.read("printed")).unwrap();
    desk.expect(0, &format!("render scene.gltf --samples 1 -o copied.png {}", options.trim()));
    let pairs = desk.png("copied.png").into_iter().zip(desk.png("scene-screenshot-1.png"));
    assert!(pairs.filter(|(a, b)| a[1].abs_diff(b[1]) > 2).count() < 400);

    // Another program dims the old lamps, while the new one has an unsaved edit.
    let dimmer = screen.press("minus", Some(added));
    desk.write("scene.gltf", String::from_utf8(desk.read("scene.gltf")).unwrap().replace(":50", ":0"));
    screen.wait_for("the file is not read again", || screen.pixel(400, 300) != dimmer);
    let last = screen.pixel(400, 300);
    screen.close(viewer, Some("s"));
    desk.expect(0, "render scene.gltf --size 800x480 --samples 1 --exposure 1 -o saved.png");
    assert!(desk.png("saved.png")[300 * 800 + 400][1].abs_diff(last[1]) <= 1 && last[1] > 50);
}

#[test]
fn a_key_that_outlasts_its_shortcut_does_not_move_the_camera() {
    let desk = Desk::new();
    let screen = Screen::start(&desk);
    let viewer = screen.view("scene.gltf --exposure 1");
    screen.focus();
    let copied =
        || String::from_utf8(desk.read("printed")).unwrap().lines().map(str::to_owned).collect::<Vec<_>>();
    let copy_view = || {
        let before = copied().len();
        screen.send("key c");
        screen.wait_for("no view is copied", || copied().len() > before);
        copied().pop().unwrap()
    };
    let first = copy_view();
    for key in ["s", "d", "a"] {
        viewer.hold_up(|| _ = screen.send(&format!("keydown ctrl keydown {key} keyup ctrl")));
        copy_view();
        screen.send(&format!("keyup {key}"));
        assert_eq!(copy_view(), first, "after ctrl+{key}");
    }
    screen.send("keydown s");
    screen.wait_for("the key alone does not move it", || copy_view() != first);
}

#[test]
fn on_a_map_tokens_are_dragged_and_doors_are_clicked() {
    let desk = crate::maps::desk();
    let screen = Screen::start(&desk);
    let viewer = screen.view("inn.DD2VTT --token -1,2 --game g");
    screen.focus();
    // The map runs from x = 320 to 800, at 60 pixels a square.
    screen.wait_for("the map is not there", || screen.pixel(440, 240)[0] > 100);
    assert_eq!(screen.pixel(600, 240), [0; 3]);
    screen.send("mousemove 500 240 sleep 0.3 click 1");
    screen.wait_for("the door stays shut", || screen.pixel(600, 240)[0] > 50);
    screen.send("mousemove 380 240 sleep 0.3 mousedown 1 sleep 0.5 mousemove 500 230 sleep 0.5 mousemove 680 240 sleep 0.5 mouseup 1");
    let game = || serde_json::from_slice::<serde_json::Value>(&desk.read("g")).unwrap();
    screen.wait_for("the token has not moved", || game()["tokens"][0]["position"][0] == 4.0);
    assert_eq!(game()["doors"][0]["open"], true);
    screen.close(viewer, None);
}

#[test]
fn a_game_that_could_not_be_saved_is_saved_on_closing() {
    let desk = crate::maps::desk();
    let screen = Screen::start(&desk);
    std::fs::create_dir(desk.path("stick")).unwrap();
    let viewer = screen.view("inn.DD2VTT --token -1,2 --game stick/g");
    screen.focus();
    screen.wait_for("the game is not saved", || desk.path("stick/g").exists());
    let is_door_open = || {
        serde_json::from_slice::<serde_json::Value>(&desk.read("stick/g")).unwrap()["doors"][0]["open"]
            == true
    };

    std::fs::rename(desk.path("stick"), desk.path("away")).unwrap();
    screen.send("mousemove 500 240 sleep 0.3 click 1");
    screen
        .wait_for("no failure is told", || String::from_utf8_lossy(&desk.read("said")).contains("stick/g:"));
    std::fs::rename(desk.path("away"), desk.path("stick")).unwrap();
    assert!(!is_door_open());
    screen.close(viewer, None);
    assert!(is_door_open());
}
