#!/usr/bin/env python3
"""slurm.py PROGRAM: start a one-node Slurm on loopback, render through it, and kill a part midway.

The picture must equal the undivided one, and the one made from subscenes here.
"""
import getpass
import ipaddress
import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Callable

TOWN = Path(__file__).resolve().parent.parent / "benches/town.py"


def output(*command: object) -> str:
    return subprocess.run([str(word) for word in command], capture_output=True, text=True).stdout


def wait_for(what: str, found: Callable[[], object]) -> object:
    for _ in range(1200):
        if result := found():
            return result
        time.sleep(0.05)
    sys.exit(f"error: {what}")


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def start_cluster(folder: Path, running: ExitStack) -> None:
    host, user = socket.gethostname().split(".")[0], getpass.getuser()
    address = socket.gethostbyname(socket.gethostname())
    if not ipaddress.ip_address(address).is_loopback:
        sys.exit(f"error: Slurm would listen on {address}; give this host's name a loopback address")
    (folder / "key").touch(0o600)
    (folder / "key").write_bytes(os.urandom(128))
    settings = {
        "ClusterName": "lampgrid", "SlurmctldHost": f"{host}({address})", "SlurmUser": user, "SlurmdUser": user,
        "SlurmctldPort": free_port(), "SlurmdPort": free_port(), "CommunicationParameters": "NoCtldInAddrAny,NoInAddrAny",
        "AuthInfo": f"socket={folder}/munge", "StateSaveLocation": folder, "SlurmdSpoolDir": folder / "spool",
        "SlurmctldPidFile": folder / "slurmctld.pid", "SlurmdPidFile": folder / "slurmd.pid",
        "ProctrackType": "proctrack/linuxproc", "TaskPlugin": "task/none", "MpiDefault": "none", "ReturnToService": 2,
        "SelectType": "select/cons_tres", "SelectTypeParameters": "CR_CPU", "SlurmdParameters": "config_overrides",
        "SchedulerParameters": "batch_sched_delay=0,sched_interval=1",
        "NodeName": f"{host} NodeAddr={address} CPUs=2", "PartitionName": "all Nodes=ALL Default=YES"}
    (folder / "slurm.conf").write_text("".join(f"{name}={value}\n" for name, value in settings.items()))
    os.environ["SLURM_CONF"] = str(folder / "slurm.conf")
    munge = [f"--{option}={folder / name}" for option, name in
             (("key-file", "key"), ("socket", "munge"), ("pid-file", "munged.pid"), ("seed-file", "seed"))]
    for daemon in (["munged", "--foreground", "--force", *munge], ["slurmctld", "-D"], ["slurmd", "-D"]):
        log = running.enter_context((folder / f"{daemon[0]}.log").open("w"))
        process = running.enter_context(subprocess.Popen([f"/usr/sbin/{daemon[0]}", *daemon[1:]], stdout=log, stderr=log))
        running.callback(process.terminate)
        wait_for("munged has not started", (folder / "munge").exists)
    wait_for("the node is not ready", lambda: "idle" in output("sinfo", "--noheader", "--format=%T"))


def main(program: str) -> None:
    with tempfile.TemporaryDirectory() as name, ExitStack() as running:
        start_cluster(Path(name), running)
        work = Path(name) / "it's a \"farm\" $HOME 100%"
        work.mkdir()
        subprocess.run([sys.executable, TOWN, "256", work / "town.glb"], check=True)

        def render(file: str, *options: str) -> "subprocess.Popen[str]":
            command = [program, "render", str(work / "town.glb"), "-o", str(work / file), "--camera", "2", "--backend", "cpu"]
            return subprocess.Popen([*command, *options], stderr=subprocess.PIPE, text=True)

        farm = render("farm.png", "--size", "960x540", "--split", "tiles:3", "--slurm")
        victim = wait_for("no part has started", lambda: list(work.glob("*.parts/*.log")) and output("squeue", "-h", "-t", "R", "-o", "%i").split())
        assert isinstance(victim, list)
        subprocess.run(["scancel", "--signal=KILL", "--full", victim[0]], check=True)
        said = farm.communicate()[1]
        print(said, end="")
        parts = ("--size", "160x90", "--split", "subscenes:2")
        for file, options in (("whole.png", ("--size", "960x540")), ("here.png", parts), ("there.png", (*parts, "--slurm"))):
            print(render(file, *options).communicate()[1], end="")
        if "was stopped" not in said:
            sys.exit("error: no part was done again")
        for one, other in (("farm.png", "whole.png"), ("there.png", "here.png")):
            if (work / one).read_bytes() != (work / other).read_bytes():
                sys.exit(f"error: {one} differs from {other}")
        print("the killed part was done again, and the pictures are the same")


if __name__ == "__main__":
    main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
