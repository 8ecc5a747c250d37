//! Submits the stages as Slurm job arrays, each of which waits for the one before.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use indicatif::ProgressBar;

use super::job::{Job, Task};
use crate::interrupt::OnInterrupt;
use crate::report::say;

/// Slurm's default limit on an array's indices.
const ARRAY: u32 = 1000;
/// Between looks at the parts' files, which cost the controller nothing.
const LOOK: Duration = Duration::from_millis(500);
/// The wait between questions to the controller doubles, from the first to the longest.
const FIRST_POLL: Duration = Duration::from_secs(2);
const LONGEST_POLL: Duration = Duration::from_secs(60);
/// How many of those may fail in a row.
const FAILED_POLLS: u32 = 20;

/// It is always the same text: paths and options reach it as arguments.
const SCRIPT: &str = r#"#!/bin/sh
index=$(($1 + SLURM_ARRAY_TASK_ID)) log=$2
shift 2
exec "$@" "$index" >"$log-$index.log" 2>&1
"#;

/// A job array in the queue. It is cancelled if the process is told to stop.
struct Array {
    id: String,
    /// As an option for Slurm's commands, where `sbatch` named one.
    cluster: Option<String>,
    _cancel: OnInterrupt,
}

fn cancel(id: &str, cluster: Option<&String>) {
    _ = unfiltered("scancel", "SCANCEL_").args(cluster).arg(id).stderr(Stdio::null()).status();
}

/// A command without the variables of the environment that would hide jobs from it.
fn unfiltered(program: &str, prefix: &str) -> Command {
    let mut command = Command::new(program);
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with(prefix)) {
        command.env_remove(name);
    }
    command
}

/// Waits until every task is done, or none of the jobs is left in the queue.
pub fn run(job: &Job, stages: &[Vec<Task>], bar: &ProgressBar) -> Result<()> {
    let mut submitted = Vec::new();
    submit_all(job, stages, &mut submitted)
        .inspect_err(|_| submitted.iter().for_each(|array| cancel(&array.id, array.cluster.as_ref())))?;
    wait(job, stages.concat(), &submitted, bar)
}

fn submit_all(job: &Job, stages: &[Vec<Task>], submitted: &mut Vec<Array>) -> Result<()> {
    let mut before = 0..0;
    for tasks in stages {
        let first = submitted.len();
        for array in tasks.chunk_by(|a, b| a.index / ARRAY == b.index / ARRAY) {
            // Jobs can wait only for jobs of their own cluster.
            let cluster = submitted.first().and_then(|array| array.cluster.as_ref());
            submitted.push(submit(job, array, cluster, &submitted[before.clone()])?);
        }
        before = first..submitted.len();
    }
    Ok(())
}

fn ids(arrays: &[Array], separator: &str) -> String {
    arrays.iter().map(|array| array.id.as_str()).collect::<Vec<_>>().join(separator)
}

fn submit(job: &Job, tasks: &[Task], cluster: Option<&String>, after: &[Array]) -> Result<Array> {
    let stage = tasks[0].stage;
    let first = tasks[0].index / ARRAY * ARRAY;
    let indices: Vec<String> = tasks.iter().map(|task| (task.index - first).to_string()).collect();
    let mut sbatch = Command::new("sbatch");
    // Of two options the later wins, so the user's lie between the defaults and what the run relies on.
    sbatch.arg("--output=/dev/null").arg(format!("--job-name=lampgrid-{}", stage.name()));
    sbatch.args(&job.args.split.sbatch).args(cluster);
    sbatch.args(["--parsable", "--kill-on-invalid-dep=yes"]).arg(format!("--array={}", indices.join(",")));
    sbatch.args((!after.is_empty()).then(|| format!("--dependency=afterok:{}", ids(after, ":"))));
    sbatch.args(["/dev/stdin", &first.to_string()]).arg(job.folder.join(stage.name()));
    sbatch.arg(std::env::current_exe()?).args(job.worker_arguments(stage));
    let answer = answer(&mut sbatch, SCRIPT)?;
    let mut fields = answer.trim().split(';');
    let id = fields.next().filter(|id| !id.is_empty()).context("sbatch named no job")?.to_owned();
    let cluster = fields.next().map(|name| format!("--clusters={name}"));
    let target = (id.clone(), cluster.clone());
    Ok(Array { id, cluster, _cancel: OnInterrupt::new(move || cancel(&target.0, target.1.as_ref())) })
}

fn wait(job: &Job, mut left: Vec<Task>, submitted: &[Array], bar: &ProgressBar) -> Result<()> {
    if submitted.is_empty() {
        return Ok(());
    }
    bar.suspend(|| say(format_args!("slurm: submitted {}", ids(submitted, " "))));
    let mut poll = FIRST_POLL;
    let mut failures = 0;
    loop {
        let started = Instant::now();
        while let Some(&last) = left.last().filter(|_| started.elapsed() < poll) {
            if job.is_done(last) {
                left.pop();
                bar.inc(1);
            } else {
                std::thread::sleep(LOOK);
            }
        }
        let before = left.len();
        left.retain(|&task| !job.is_done(task));
        bar.inc((before - left.len()) as u64);
        if left.is_empty() {
            return Ok(());
        }
        match is_any_queued(submitted) {
            Ok(false) => return Ok(()),
            Ok(true) => failures = 0,
            Err(error) if failures + 1 == FAILED_POLLS => {
                bail!(
                    "{error:#}; jobs {} go on, and a rerun after them joins their parts",
                    ids(submitted, " ")
                )
            }
            Err(error) => {
                failures += 1;
                bar.suspend(|| say(format_args!("note: {error:#}; it will be asked again")));
            }
        }
        poll = LONGEST_POLL.min(2 * poll);
    }
}

fn is_any_queued(arrays: &[Array]) -> Result<bool> {
    let mut squeue = unfiltered("squeue", "SQUEUE_");
    // Asked for by their ids, jobs that Slurm has forgotten would be an error.
    squeue.args(["--me", "--all", "--noheader", "--format=%F"]).args(&arrays[0].cluster);
    Ok(answer(&mut squeue, "")?.lines().any(|id| arrays.iter().any(|array| array.id == id.trim())))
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
