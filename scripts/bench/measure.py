"""The scenes, and how each program is run on them."""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

sys.path.append(str(Path(__file__).parents[2] / "tests/truth"))
from compare import read_pfm, score

Result = dict[str, dict[str, Any]]


@dataclass(frozen=True)
class Scene:
    shadows: str
    lights_per_pixel: int  # The median, with the sun.
    peer_flags: str  # The fastest found, on an H100.
    peer_flags_on_cpu: str


MANY_VIEWS = "--no-indirect --serial-views"
SCENES = {
    "lights-1k": Scene("none", 13, "--clusters 48x27x48", "--clusters 16x9x24"),
    "lights-10k": Scene("none", 14, "--clusters 48x27x72", "--clusters 20x11x48"),
    "lights-100k": Scene("none", 16, "--clusters 32x18x128", "--clusters 20x11x64"),
    "shadows-moving": Scene("all", 11, f"--clusters 32x18x24 {MANY_VIEWS}", MANY_VIEWS),
    "shadows-still": Scene("all", 11, f"--clusters 32x18x24 {MANY_VIEWS}", MANY_VIEWS),
    "shadows-256": Scene("all", 16, f"--clusters 32x18x24 {MANY_VIEWS}", MANY_VIEWS),
    "instances-50k": Scene("sun", 9, "--clusters 32x18x24", "--clusters 32x18x24"),
}
PASSES = ("forward", "deferred")
AS_THE_PEER = "exposure=1 ambient.brightness=0 antialiasing=off contact_shadows=false ambient_occlusion=false"
COLD = "shadows.cache=false light_culling=false"
FINE_SHADOWS = "shadows.map_size=4096 shadows.atlas_size=16384 shadows.resolution_scale=4"


@dataclass(frozen=True)
class Programs:
    ashlight: Path
    peer: Path
    folder: Path  # Holds the scenes.
    size: str
    frames: int
    peer_frames: int
    warmup: int

    def run(self, command: list[Path | str], name: str, options: str) -> str:
        common = [f"{name}.glb", "--size", self.size, "--shadows", SCENES[name].shadows]
        done = subprocess.run(
            [*command, *common, *options.split()], cwd=self.folder, capture_output=True, text=True, check=False
        )
        if done.returncode:
            sys.exit(f"{command[0]} failed on {name}:\n{done.stderr}")
        return done.stdout

    def ours(self, command: str, name: str, options: str, settings: str) -> str:
        keys = " ".join(f"--set {key}" for key in f"{AS_THE_PEER} {settings}".split())
        return self.run([self.ashlight, command], name, f"{options} {keys}")

    def bevy(self, name: str, flags: str, frames: int, warmup: int) -> dict[str, Any]:
        return json.loads(self.run([self.peer], name, f"--mode deferred --frames {frames} --warmup {warmup} {flags}"))


def measure(programs: Programs, name: str) -> Result:
    """Each program runs once untimed, so that first frames find the driver's shader cache warm."""
    result: Result = {}
    for light_pass in PASSES:
        setting = f"light_pass={light_pass}"
        programs.ours("bench", name, "--frames 1 --warmup 0", setting)
        timed = f"--frames {programs.frames} --warmup {programs.warmup} --out {light_pass}.pfm"
        result[light_pass] = json.loads(programs.ours("bench", name, timed, setting))

    scene = SCENES[name]
    flags = scene.peer_flags_on_cpu if "llvmpipe" in result["forward"]["device"] else scene.peer_flags
    programs.bevy(name, flags, 1, 1)
    result["bevy"] = programs.bevy(name, flags, programs.peer_frames, programs.warmup)
    if scene.shadows == "all":
        result["bevy_512"] = programs.bevy(name, f"{flags} --cascade-size 512", programs.peer_frames, programs.warmup)
    return result


def check_pictures(programs: Programs, name: str) -> dict[str, float]:
    """Hold the last timed frames against a cold render, and against finer shadows. All in per cent."""
    time = (programs.warmup + programs.frames - 1) / 60

    def render(settings: str) -> Any:
        programs.ours("render", name, f"--time {time} --out reference.pfm", settings)
        return read_pfm(programs.folder / "reference.pfm")

    def unlike(a: Any, b: Any, share: float) -> float:
        return round(100 * float((abs(a - b).max(axis=2) > share * np.maximum(a, b).max(axis=2)).mean()), 4)

    forward, deferred = (read_pfm(programs.folder / f"{light_pass}.pfm") for light_pass in PASSES)
    # Every light at every pixel would keep a fragment shader busy for longer than drivers allow.
    cold_pass, last = ("deferred", deferred) if name.startswith("lights-10") else ("forward", forward)
    checks = {
        "unlike_cold": unlike(last, render(f"{COLD} light_pass={cold_pass}"), 0.05),
        "passes_apart": unlike(forward, deferred, 0.02),
    }
    if SCENES[name].shadows != "none":
        checks["wrong_pct"] = score(render(FINE_SHADOWS), forward)["wrong_pct"]
    return checks
