//! Submits the stages as Slurm job arrays, each of which waits for the one before.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;

use super::job::{Job, Task};
use crate::report::say;

/// Slurm's default limit on an array's indices.
const ARRAY: u32 = 1000;
const POLL: Duration = Duration::from_secs(1);

/// It is always the same text: paths and options reach it as arguments.
const SCRIPT: &str = r#"#!/bin/sh
index=$(($1 + SLURM_ARRAY_TASK_ID)) log=$2
shift 2
exec "$@" "$index" >"$log-$index.log" 2>&1
"#;

/// Waits until none of the jobs is left in the queue.
pub fn run(job: &Job, stages: &[Vec<Task>], bar: &ProgressBar) -> Result<()> {
    let mut submitted = Vec::new();
    let outcome = submit_all(job, stages, &mut submitted).and_then(|()| wait(job, stages, &submitted, bar));
    if outcome.is_err() && !submitted.is_empty() {
        _ = Command::new("scancel").args(&submitted).stderr(Stdio::null()).status();
    }
    outcome
}

fn submit_all(job: &Job, stages: &[Vec<Task>], submitted: &mut Vec<String>) -> Result<()> {
    let mut before = 0..0;
    for tasks in stages {
        let first = submitted.len();
        for array in tasks.chunk_by(|a, b| a.index / ARRAY == b.index / ARRAY) {
            submitted.push(submit(job, array, &submitted[before.clone()])?);
        }
        before = first..submitted.len();
    }
    Ok(())
}

fn submit(job: &Job, tasks: &[Task], after: &[String]) -> Result<String> {
    let stage = tasks[0].stage;
    let first = tasks[0].index / ARRAY * ARRAY;
    let indices: Vec<String> = tasks.iter().map(|task| (task.index - first).to_string()).collect();
    let mut sbatch = Command::new("sbatch");
    sbatch.args(["--parsable", "--output=/dev/null", "--kill-on-invalid-dep=yes"]);
    sbatch.args([format!("--job-name=lampgrid-{}", stage.name()), format!("--array={}", indices.join(","))]);
    sbatch.args((!after.is_empty()).then(|| format!("--dependency=afterok:{}", after.join(":"))));
    sbatch.args(["/dev/stdin", &first.to_string()]).arg(job.folder.join(stage.name()));
    sbatch.arg(std::env::current_exe()?).args(job.worker_arguments(stage));
    let answer = answer(&mut sbatch, SCRIPT)?;
    Ok(answer.split(';').next().unwrap_or_default().trim().to_owned())
}

fn wait(job: &Job, stages: &[Vec<Task>], submitted: &[String], bar: &ProgressBar) -> Result<()> {
    if submitted.is_empty() {
        return Ok(());
    }
    bar.suspend(|| say(format_args!("slurm: submitted {}", submitted.join(" "))));
    let start = bar.position();
    loop {
        // Asked for by their ids, jobs that Slurm has forgotten would be an error.
        let queue = answer(Command::new("squeue").args(["--me", "--all", "--noheader", "--format=%F"]), "")?;
        bar.set_position(start + stages.iter().flatten().filter(|&&task| job.is_done(task)).count() as u64);
        if !queue.lines().any(|id| submitted.iter().any(|own| own == id.trim())) {
            return Ok(());
        }
        std::thread::sleep(POLL);
    }
}

fn answer(command: &mut Command, input: &str) -> Result<String> {
    let name = command.get_program().to_string_lossy().into_owned();
    let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut child = child.with_context(|| format!("cannot run {name}, which --slurm needs"))?;
    // If it has quit without reading, its own message says why.
    _ = child.stdin.take().map(|mut stdin| stdin.write_all(input.as_bytes()));
    let output = child.wait_with_output()?;
    ensure!(output.status.success(), "{name} failed: {}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
