#!/usr/bin/env python3
"""Time lampgrid on the benchmark towns and fairs, beside Bevy. Needs numpy and matplotlib, and no Rust.

Writes results.json, tables.md and frame-time.png into --out, the first two after every run.
Results that are there already stay unless they are measured again, so a long comparison can be
made in pieces with --only.
"""
import argparse
import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Sequence

Json = dict[str, Any]

HERE = Path(__file__).resolve().parent
RESULTS_VERSION = 1
MIB = 1 << 20
# Bevy's tuning is done on this town, where all of its lights still get shadow maps.
BEVY_TUNING_TOWN = "town-256"
BEVY_BATCHING = {"cpu": ("--cpu-batching",), "gpu": ()}
# The engines that run in Bevy, each with its name in `bevy/examples/bench.rs`.
BEVY_WAYS = {"bevy": "shadow-maps", "bevy-unshadowed": "unshadowed", "bevy-lampgrid": "lampgrid"}


@dataclass(frozen=True)
class Town:
    name: str
    lights: int
    options: tuple[str, ...] = ()
    generator: str = "town"
    bench_options: tuple[str, ...] = ()

    def label(self) -> str:
        made = f" `{' '.join(self.options)}`" if self.options else ""
        drawn = f" with `{' '.join(self.bench_options)}`" if self.bench_options else ""
        return f"{self.generator}-{self.lights}{made}{drawn}"

    def recipe(self) -> tuple[str, ...]:
        return (self.generator, str(self.lights), *self.options)


LIVE = ("--indirect", "--bounce", "live")
FAIRS = [Town(f"fair-{lights}", lights, generator="fair") for lights in (256, 4096, 65536)] + [
    Town("hard-fair-4096", 4096, ("--radius", "0"), "fair"),
    Town("soft-4096", 4096, ("--people", "0", "--leaves", "0", "--glass", "0"), "fair"),
    Town("people-4096", 4096, ("--people", "2000", "--leaves", "0", "--glass", "0", "--radius", "0"), "fair"),
    Town("fast-fair-4096", 4096, generator="fair", bench_options=("--quality", "fast")),
    Town("signs-4096", 4096, ("--signs", "4"), "fair"),
    Town("fog-4096", 4096, generator="fair", bench_options=("--fog", "0.02")),
    Town("live-fair-4096", 4096, generator="fair", bench_options=LIVE),
]
PLAIN = [Town(f"town-{lights}", lights) for lights in (64, 256, 1024, 4096, 16384, 65536, 262144, 1048576)]
WGPU = ("--backend", "wgpu")
# The other ways to shadow and to assign lights, for the table in docs/shadows.md.
WAYS = {
    "maps": ("--shadows", "maps"),
    "hybrid": ("--shadows", "hybrid"),
    "unshadowed": ("--shadows", "off"),
    "frustum": ("--assign", "frustum"),
    "blocks": ("--assign", "blocks"),
    "proxies": ("--assign", "proxies"),
    "budget": ("--capacity", "8"),
    "raster": ("--surfaces", "raster"),
}
TOWNS = FAIRS + PLAIN + [
    Town("moving-16384", 16384, ("--moving", "100")),
    Town("dense-4096", 4096, ("--per-block", "64")),
    Town("budget-4096", 4096, ("--per-block", "64"), bench_options=("--capacity", "16")),
    Town("tower-4096", 4096, ("--levels", "32")),
    Town("endless-4096", 4096, ("--no-range",)),
    Town("own-meshes-4096", 4096, ("--own-meshes",)),
    Town("textured-4096", 4096, ("--textured",)),
    Town("sampled-4096", 4096, bench_options=("--samples", "4")),
    *(Town(f"live-{lights}", lights, bench_options=LIVE) for lights in (4096, 65536)),
    *(Town(f"{way}-1024", 1024, bench_options=options) for way, options in WAYS.items()),
    *(Town(f"wgpu-{lights}", lights, bench_options=WGPU) for lights in (256, 4096)),
    Town("wgpu-fair-4096", 4096, generator="fair", bench_options=WGPU),
]
SKY_FAIR = "fair-4096"
BESIDE_BEVY = [FAIRS[0], *PLAIN]
# The rows of --bistro, with their options for `lampgrid bench`.
BISTRO = {
    "bistro": ("--emitters", "off"),
    "unflattened-bistro": ("--emitters", "off", "--flatten", "off"),
    "wgpu-bistro": ("--emitters", "off", *WGPU),
    "soft-bistro": ("--emitters", "off", "--light-radius", "0.05"),
    "glowing-bistro": ("--light-radius", "0.05"),
}


def generate(recipe: tuple[str, ...], seed: int, folder: Path) -> Path:
    """A town's file, which is made again only when the generators or their options have changed."""
    generator, lights, *options = recipe
    sources = b"".join((HERE / name).read_bytes() for name in sorted({"town.py", f"{generator}.py"}))
    path = folder / f"{generator}-{lights}-{hashlib.sha256(sources + repr((recipe, seed)).encode()).hexdigest()[:8]}.glb"
    if not path.exists():
        subprocess.run([sys.executable, "-B", HERE / f"{generator}.py", lights, path, "--seed", str(seed), *options], check=True)
    return path


def run_json(command: Sequence[str | Path], timeout: float) -> Json:
    """The object that a command prints, or one with an `error`."""
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=timeout)
    except subprocess.TimeoutExpired:
        return {"error": f"no result in {timeout:g} s"}
    if done.returncode != 0:
        return {"error": (done.stderr.strip().splitlines() or [f"exit status {done.returncode}"])[-1]}
    return json.loads(done.stdout)


class Results:
    """Runs by engine, scene and camera. The engines are lampgrid and those of BEVY_WAYS."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        path = folder / "results.json"
        old = json.loads(path.read_text()) if path.exists() else {"version": RESULTS_VERSION, "runs": []}
        if old.get("version") != RESULTS_VERSION:
            sys.exit(f"error: {path} has another version; remove it, or choose another --out")
        self.runs: list[Json] = old["runs"]

    def add(self, engine: str, scene: str, camera: int, result: Json) -> None:
        key = {"engine": engine, "scene": scene, "camera": camera}
        self.runs = [run for run in self.runs if not key.items() <= run.items()] + [result | key]
        print(f"{engine:16} {scene:16} camera {camera}: {result.get('error') or f'{median_ms(result):.3f} ms'}", flush=True)
        self.write()

    def of(self, engine: str, scene: str) -> list[Json]:
        return sorted((run for run in self.runs if (run["engine"], run["scene"]) == (engine, scene)), key=lambda run: run["camera"])

    def write(self) -> None:
        files = {"results.json": json.dumps({"version": RESULTS_VERSION, "runs": self.runs}, indent=1), "tables.md": tables(self)}
        for name, text in files.items():
            draft = self.folder / f".{name}.part"
            draft.write_text(text + "\n", encoding="utf-8")
            draft.replace(self.folder / name)


def median_ms(run: Json) -> float:
    return run["frame_ms_median"] if "frame_ms_median" in run else run["median_ms"]


def slowest(runs: Sequence[Json]) -> Json | None:
    """None unless every camera has a result."""
    return max(runs, key=median_ms) if runs and not any("error" in run for run in runs) else None


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.2f}"


def by_camera(runs: Sequence[Json]) -> str:
    return " / ".join("failed" if "error" in run else figure(median_ms(run)) for run in runs)


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = [header, ["---"] + ["--:"] * (len(header) - 1), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


def tables(results: Results) -> str:
    labels = {town.name: town.label() for town in TOWNS}
    labels |= {name: "the Bistro" + (f" with `{' '.join(options)}`" if options else "") for name, options in BISTRO.items()}
    labels |= {run["scene"]: run["scene"] for run in results.runs if run["scene"] not in labels}
    worst = {name: run for name in labels if (run := slowest(results.of("lampgrid", name)))}
    setups = sorted({f"{run['device']}, {run['size']}, `{run['command']}`" for run in worst.values()})

    frames = []
    for name, run in worst.items():
        runs = results.of("lampgrid", name)
        frames.append([
            labels[name], f"{run['shadowed_lights']:,}", f"{run['triangles']:,}", by_camera(runs), f"**{figure(median_ms(run))}**",
            figure(max(it["frame_ms_p99"] for it in runs)), f"{max(it['gpu_memory_bytes'] for it in runs) / MIB:,.0f}",
            f"{max(it['first_image_ms'] for it in runs) / 1000:.2f}"])
    header = ["scene", "shadowed lights", "triangles", "median ms by camera", "slowest", "p99 ms", "GPU MiB", "first image s"]
    parts = ["; ".join(setups) + ":", table(header, frames)] if frames else []

    passes = list(dict.fromkeys(name for run in worst.values() for name in run["pass_ms"]))
    if passes:
        rows = [[labels[name], *(figure(run["pass_ms"].get(it, 0)) for it in passes)] for name, run in worst.items()]
        parts += ["Median milliseconds in each pass, from the slowest camera:", table(["scene", *passes], rows)]

    peers = []
    for town in BESIDE_BEVY:
        ours, theirs = results.of("lampgrid", town.name), results.of("bevy", town.name)
        if ours and theirs:
            pairs = [(mine, other) for mine, other in zip(ours, theirs) if "error" not in mine | other]
            peers.append([
                town.label(), by_camera(ours), by_camera(theirs),
                " / ".join(f"{median_ms(other) / median_ms(mine):,.1f}×" for mine, other in pairs),
                by_camera(results.of("bevy-unshadowed", town.name)), by_camera(results.of("bevy-lampgrid", town.name))])
    if peers:
        adapters = ", ".join(sorted({run["adapter"] for run in results.runs if "adapter" in run}))
        header = ["scene", "lampgrid", "Bevy", "lampgrid is faster by", "Bevy, no shadows", "Bevy with the plug-in"]
        parts += [f"Median milliseconds by camera, beside Bevy 0.19.1 on {adapters}:", table(header, peers)]

    parts += [f"{run['engine']} failed on {run['scene']}, camera {run['camera']}: {run['error']}" for run in results.runs if "error" in run]
    return "\n\n".join(parts)


def plot(results: Results) -> None:
    import matplotlib
    matplotlib.use("agg")
    from matplotlib import pyplot, ticker

    lines = [("bevy", "Bevy 0.19, shadow maps", "#c0392b", "-"), ("bevy-unshadowed", "Bevy 0.19, no shadows", "#c0392b", ":"),
             ("bevy-lampgrid", "Bevy 0.19 with the plug-in", "#1f5fa8", "--"), ("lampgrid", "lampgrid, every light shadowed", "#1f5fa8", "-")]
    chart, axes = pyplot.subplots(figsize=(7.2, 4.2), layout="constrained")
    for engine, label, color, style in lines:
        points = [(town.lights, median_ms(run)) for town in PLAIN if (run := slowest(results.of(engine, town.name)))]
        if points:
            axes.plot(*zip(*points), marker="o", color=color, linestyle=style, label=label)
        # That line crosses the plug-in's, and their figures would overlap.
        for point in points if engine != "bevy-unshadowed" else ():
            axes.annotate(figure(point[1]), point, xytext=(0, 6), textcoords="offset points", ha="center", color=color, size=8)
    if axes.lines:
        axes.set(xscale="log", yscale="log", xlabel="lights", ylabel="median frame from the slowest camera, ms")
        axes.set_xticks([town.lights for town in PLAIN], [f"{town.lights:,}" for town in PLAIN])
        axes.yaxis.set_major_formatter(ticker.StrMethodFormatter("{x:,g}"))
        axes.minorticks_off()
        axes.margins(y=0.12)
        axes.grid(alpha=0.25)
        axes.legend(frameon=False)
        plotted = [run for town in PLAIN for run in results.of("lampgrid", town.name) if "device" in run]
        axes.set_title("; ".join(sorted({f"{run['device']}, {run['size']}" for run in plotted})), size=10)
        chart.savefig(results.folder / "frame-time.png", dpi=120)


def time_lampgrid(args: argparse.Namespace, results: Results, name: str, path: Path, cameras: int, own_options: Sequence[str] = ()) -> None:
    options = ["--animate", *shlex.split(args.options)]
    for camera in range(cameras):
        command = [args.lampgrid, "bench", path, "--json", "--size", args.size, "--frames", str(args.frames), *options, *own_options]
        command += ["--camera", str(camera)] if cameras > 1 else []
        if args.keep_frames:
            command += ["--show", "irradiance", "-o", args.out / f"{name}-{camera}.exr"]
        results.add("lampgrid", name, camera, run_json(command, args.timeout) | {"command": shlex.join(["lampgrid", "bench", *options])})


def run_bevy(args: argparse.Namespace, path: Path, camera: int, way: str, batching: str, frames: int) -> Json:
    options = ["--camera", str(camera), "--size", args.size, "--frames", str(frames)]
    return run_json([args.bevy, path, *options, "--only", way, *BEVY_BATCHING[batching]], args.timeout)


def time_bevy(args: argparse.Namespace, results: Results, paths: dict[str, Path]) -> None:
    """Bevy gets the fastest of its ways to batch, unless one is named."""
    towns = [town for town in BESIDE_BEVY if town.name in paths and town.lights <= args.bevy_lights]
    for engine, lighting in BEVY_WAYS.items() if towns else ():
        batching = args.bevy_batching
        if not batching:
            path = paths.get(BEVY_TUNING_TOWN, paths[towns[0].name])
            trials = {way: run_bevy(args, path, 0, lighting, way, 10).get("median_ms", float("inf")) for way in BEVY_BATCHING}
            batching = min(trials, key=trials.__getitem__)
            print(f"{engine:16} batches by {batching}: {trials}", flush=True)
        for town in towns:
            for camera in range(3):
                results.add(engine, town.name, camera, run_bevy(args, paths[town.name], camera, lighting, batching, args.bevy_frames))


def arguments() -> argparse.Namespace:
    names = ", ".join(town.name for town in TOWNS)
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path, metavar="SCENE", help="more scenes, timed from each of their cameras")
    parser.add_argument("--lampgrid", type=Path, required=True, metavar="PATH", help="a release build of the program")
    parser.add_argument("--bevy", type=Path, metavar="PATH", help="a release build of bevy/examples/bench.rs")
    parser.add_argument("--bistro", type=Path, metavar="PATH", help="the Bistro as a glTF file, to be timed with hard and soft lights")
    parser.add_argument("--sky", type=Path, metavar="PATH", help=f"an .hdr panorama, to time {SKY_FAIR} under it too")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    parser.add_argument("--only", metavar="NAME,...", help=f"run only these of the towns: {names}; or none")
    parser.add_argument("--scenes", type=Path, default=HERE.parent / "target" / "towns", metavar="DIR", help="where towns are kept")
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="for the towns")
    parser.add_argument("--size", default="1920x1080", metavar="WxH")
    parser.add_argument("--frames", type=int, default=200, metavar="N")
    parser.add_argument("--options", default="", metavar="TEXT", help="more for `lampgrid bench`, as in --options='--surfaces rays'")
    parser.add_argument("--keep-frames", action="store_true", help="save each last frame's irradiance; its pose is `last_time`")
    parser.add_argument("--timeout", type=float, default=300, metavar="SECONDS", help="for one run")
    parser.add_argument("--bevy-frames", type=int, default=20, metavar="N")
    parser.add_argument("--bevy-lights", type=int, default=4096, metavar="N", help="the largest town that Bevy gets")
    parser.add_argument("--bevy-batching", choices=list(BEVY_BATCHING), help="by default the fastest is found first")
    args = parser.parse_intermixed_args()
    chosen = set(args.only.split(",")) - {"none"} if args.only else {town.name for town in TOWNS}
    if unknown := chosen - {town.name for town in TOWNS}:
        parser.error(f"there is no town {', '.join(sorted(unknown))}; choose from {names}")
    for path in filter(None, [args.lampgrid, args.bevy, args.bistro, args.sky, *args.files]):
        if not path.is_file():
            parser.error(f"there is no file {path}")
    args.towns = [town for town in TOWNS if town.name in chosen]
    args.lampgrid, args.bevy, args.scenes = args.lampgrid.resolve(), args.bevy and args.bevy.resolve(), args.scenes.resolve()
    return args


def main() -> None:
    args = arguments()
    for folder in (args.out, args.scenes):
        folder.mkdir(parents=True, exist_ok=True)
    results = Results(args.out)
    # All are made before any is timed, so that the timings have the cores to themselves.
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        recipes = sorted({town.recipe() for town in args.towns}, key=lambda recipe: -int(recipe[1]))
        jobs = {recipe: pool.submit(generate, recipe, args.seed, args.scenes) for recipe in recipes}
    paths = {town.name: jobs[town.recipe()].result() for town in args.towns}

    for town in args.towns:
        time_lampgrid(args, results, town.name, paths[town.name], 3, town.bench_options)
    if args.sky and SKY_FAIR in paths:
        time_lampgrid(args, results, "sky-4096", paths[SKY_FAIR], 3, ("--sky", str(args.sky.resolve())))
    files = [(name, args.bistro, options) for name, options in BISTRO.items() if args.bistro]
    for name, path, options in files + [(path.stem, path, ()) for path in args.files]:
        cameras = run_json([args.lampgrid, "info", "--json", path.resolve()], args.timeout).get("cameras", 1)
        time_lampgrid(args, results, name, path.resolve(), max(cameras, 1), options)
    if args.bevy:
        time_bevy(args, results, paths)
    results.write()
    plot(results)
    if failures := sum("error" in run for run in results.runs if run["engine"] == "lampgrid"):
        sys.exit(f"error: {failures} of lampgrid's runs failed; see {args.out / 'tables.md'}")


if __name__ == "__main__":
    main()
