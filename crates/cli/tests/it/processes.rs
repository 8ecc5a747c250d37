//! Signals, workers, and a stand-in for Slurm.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::support::*;

/// It has several bands and takes hours, so its file is open whenever it is stopped.
const ENDLESS: &str = "render @scene.gltf --size 8192x2048 --samples 256 --backend cpu -o out.exr";

fn wait_until(mut holds: impl FnMut() -> bool) {
    for _ in 0..6000 {
        if holds() {
            return;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    panic!("it never happened");
}

/// A program that ends with its test.
struct Running(Child);

impl Running {
    fn start(command: &mut Command) -> Self {
        Self(command.env("RAYON_NUM_THREADS", "1").stderr(Stdio::null()).spawn().unwrap())
    }

    fn end_by(&mut self, signal: i32) {
        let kill = format!("kill -{signal} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(self.0.wait().unwrap().signal(), Some(signal));
    }

    fn children(&self) -> Vec<String> {
        let parent = format!("PPid:\t{}\n", self.0.id());
        let ids = fs::read_dir("/proc").unwrap().flatten().filter_map(|it| it.file_name().into_string().ok());
        ids.filter(|id| status_of(id).contains(&parent)).collect()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn status_of(process: &str) -> String {
    fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default()
}

fn drafts(desk: &Desk) -> usize {
    let entries = fs::read_dir(desk.path("")).unwrap().flatten();
    entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(".lampgrid-")).count()
}

#[test]
fn a_signal_leaves_no_temporary_file() {
    let desk = Desk::new();
    let mut render = Running::start(&mut desk.command(ENDLESS));
    let mut sightings = 0;
    wait_until(|| {
        sightings += drafts(&desk);
        sightings >= 3
    });
    render.end_by(15);
    assert_eq!(drafts(&desk), 0);
    assert!(!desk.path("out.exr").exists());
}

#[test]
fn a_limit_on_file_size_is_an_error_that_leaves_nothing() {
    let desk = Desk::new();
    for name in ["out.exr", "out.png"] {
        let line =
            format!("ulimit -f 1; exec \"$0\" render scene.gltf --size 128x96 --backend cpu -o {name}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &line, env!("CARGO_BIN_EXE_lampgrid")]).current_dir(desk.path(""));
        let output = shell.output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains("too large"), "{output:?}");
        assert!(drafts(&desk) == 0 && !desk.path(name).exists());
    }
}

#[test]
fn little_memory_gives_the_picture_or_advice() {
    let desk = Desk::new();
    let render = |limit_mib: u32, options: &str| {
        let line = format!(
            "ulimit -v {}; exec \"$0\" render scene.gltf --backend cpu --samples 1 --shadows off {options}",
            limit_mib << 10
        );
        let mut shell = Command::new("sh");
        shell.args(["-c", &line, env!("CARGO_BIN_EXE_lampgrid")]).current_dir(desk.path(""));
        // Each thread's stack and arena count towards the limit.
        shell.env("RAYON_NUM_THREADS", "2").env("MALLOC_ARENA_MAX", "1").output().unwrap()
    };
    // Drawn at once, it would take over 300 MiB.
    let fitting = render(256, "--size 2048x1024 -o out.png");
    assert!(fitting.status.success() && desk.png("out.png").len() == 2048 * 1024, "{fitting:?}");
    for (limit_mib, options) in [
        (256, "--size 4096x2048 -o big.png"),
        (256, "--size 32768x16384 -o big.exr --tile 0/2"),
        // A band fits, but not with the blocks that are being compressed.
        (160, "--size 65536x256 -o big.exr"),
    ] {
        let refused = render(limit_mib, options);
        assert_eq!(refused.status.code(), Some(1), "{refused:?}");
        assert!(String::from_utf8_lossy(&refused.stderr).contains("too little memory"), "{refused:?}");
    }
}

#[test]
fn workers_end_with_their_parent() {
    for signal in [15, 9] {
        let desk = Desk::new();
        let mut parent = Running::start(&mut desk.command(&format!("{ENDLESS} --split tiles:64 --jobs 2")));
        wait_until(|| parent.children().len() == 2);
        let workers = parent.children();
        parent.end_by(signal);
        let has_ended = |status: String| status.is_empty() || status.contains("(zombie)");
        wait_until(|| workers.iter().all(|worker| has_ended(status_of(worker))));
    }
}

/// The command, with shell scripts for Slurm's. Each adds its arguments to the file `calls`.
fn under_slurm(desk: &Desk, options: &str, sbatch: &str, squeue: &str) -> Command {
    fs::create_dir(desk.path("bin")).unwrap();
    for (name, body) in [("sbatch", sbatch), ("squeue", squeue), ("scancel", "")] {
        let path = desk.path("bin").join(name);
        fs::write(&path, format!("#!/bin/sh\necho {name} \"$@\" $SQUEUE_PARTITION >>calls\n{body}\n"))
            .unwrap();
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }
    let line = "render scene.gltf --size 8x8 --backend cpu -o out.png --split tiles:1 --slurm";
    let mut command = desk.command(&format!("{line}{options}"));
    command.env("PATH", format!("{}:/usr/bin:/bin", desk.path("bin").display()));
    command
}

fn calls(desk: &Desk) -> String {
    fs::read_to_string(desk.path("calls")).unwrap_or_default()
}

#[test]
fn slurm_gets_the_users_options_and_may_fail_to_answer() {
    let desk = Desk::new();
    let sbatch = r#"while [ "$1" != /dev/stdin ]; do shift; done; shift
        cat >script; printf '%s\0' "$@" >arguments; echo '7;east'"#;
    let squeue = r#"[ -e failed ] || { touch failed; echo Socket timed out >&2; exit 1; }
        SLURM_ARRAY_TASK_ID=0 xargs -0 sh script <arguments; echo 7"#;
    let mut command = under_slurm(&desk, " --sbatch --cpus-per-task=8 --sbatch=--mem=1G", sbatch, squeue);
    let output = command.env("SQUEUE_PARTITION", "elsewhere").output().unwrap();
    assert!(output.status.success() && desk.path("out.png").exists(), "{output:?}");
    let calls = calls(&desk);
    assert!(calls.contains("--cpus-per-task=8 --mem=1G --parsable") && !calls.contains("scancel"), "{calls}");
    let polls: Vec<_> = calls.lines().filter(|line| line.starts_with("squeue")).collect();
    assert!(polls.len() == 2 && polls.iter().all(|line| line.ends_with("--clusters=east")), "{calls}");
}

#[test]
fn a_signal_cancels_the_queued_jobs() {
    let desk = Desk::new();
    let mut parent = Running::start(&mut under_slurm(&desk, "", "echo 7", "echo 7"));
    wait_until(|| calls(&desk).contains("squeue"));
    parent.end_by(15);
    assert!(calls(&desk).contains("scancel 7"));
}
