//! Runs the stages as processes on this machine.

use std::fs::File;
use std::ops::ControlFlow;
use std::process::{Command, Stdio};
use std::sync::{Mutex, mpsc};
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::ProgressBar;

use super::job::{Job, Task};
use crate::interrupt::OnInterrupt;

/// How long an interrupted run waits for a worker, which stops when its standard input closes.
const PATIENCE: Duration = Duration::from_secs(5);

/// Stops after the first stage that leaves something undone.
pub fn run(job: &Job, stages: &[Vec<Task>], bar: &ProgressBar) -> Result<()> {
    for tasks in stages {
        let queue = Mutex::new(tasks.iter());
        let work = |lane: usize| {
            while let Some(&task) = queue.lock().ok().and_then(|mut queue| queue.next()) {
                if run_one(job, task, lane)?.is_break() {
                    break;
                }
                bar.inc(1);
            }
            Ok::<_, anyhow::Error>(())
        };
        std::thread::scope(|scope| {
            let lanes: Vec<_> =
                (0..job.args.split.jobs).map(|lane| scope.spawn(move || work(lane))).collect();
            lanes.into_iter().flat_map(|lane| lane.join()).collect::<Result<()>>()
        })?;
        if !tasks.iter().all(|&task| job.is_done(task)) {
            break;
        }
    }
    Ok(())
}

/// Breaks if the worker fails. One that was killed is no sign of a fault in the job.
fn run_one(job: &Job, task: Task, lane: usize) -> Result<ControlFlow<()>> {
    let log =
        File::create(job.log(task)).with_context(|| format!("cannot write {}", job.log(task).display()))?;
    let mut worker = Command::new(std::env::current_exe()?);
    worker
        .args(job.worker_arguments(task.stage))
        .arg(task.index.to_string())
        .arg(format!("--lane={lane}"))
        .stdin(Stdio::piped())
        .stderr(log);
    let mut worker = worker.spawn().context("cannot start a worker")?;
    let lifeline = worker.stdin.take();
    let (running, has_ended) = mpsc::channel::<()>();
    let _stop = OnInterrupt::new(move || {
        drop(lifeline);
        _ = has_ended.recv_timeout(PATIENCE);
    });
    let status = worker.wait();
    drop(running);
    Ok(match status.context("cannot wait for a worker")?.code() {
        None | Some(0) => ControlFlow::Continue(()),
        Some(_) => ControlFlow::Break(()),
    })
}
