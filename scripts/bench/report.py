"""The benchmark's results as Markdown tables and a chart."""

import math
from collections.abc import Iterable
from pathlib import Path

from matplotlib.figure import Figure
from measure import PASSES, SCENES, Result

# What an H100 does in a millisecond, each measured alone.
TRIANGLES = 656e3
PIXELS = 6.9e6
LIGHT_PIXELS = {"forward": 8.8e6, "deferred": 277e6}
TIMED = ("gbuffer", "light-culling", "shadow-cascades", "shadow-positional", "lighting", "tonemap")


def table(head: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    titles = list(head)
    lines = [titles, ["---"] + ["--:"] * (len(titles) - 1), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def floor_ms(name: str, light_pass: str, result: Result, size: str) -> float:
    """The triangles drawn, one fill each for the G-buffer and the target, and each pixel's lights."""
    pixels = math.prod(map(int, size.split("x")))
    shading = SCENES[name].lights_per_pixel * pixels / LIGHT_PIXELS[light_pass]
    return result[light_pass]["triangles_drawn"] / TRIANGLES + 2 * pixels / PIXELS + shading


def speed(name: str, result: Result) -> list[str]:
    ours = [result[light_pass]["frame_ms_median"] for light_pass in PASSES]
    bevy, small = result["bevy"]["median_ms"], result.get("bevy_512", {}).get("median_ms")
    against_small = f"{small:.1f}: {small / ours[0]:.1f}x, {small / ours[1]:.1f}x" if small else ""
    return [name, f"{bevy:.1f}", *(f"{time:.1f} (**{bevy / time:.1f}x**)" for time in ours), against_small]


def costs(name: str, result: Result) -> list[str]:
    forward, bevy = result["forward"], result["bevy"]
    return [
        name,
        " / ".join(f"{result[key]['frame_ms_p99'] / result[key]['frame_ms_median']:.2f}" for key in PASSES),
        f"{forward['cpu_ms_median']:.2f}",
        f"{forward['peak_rss_mb']:.0f} / {bevy['peak_rss_mib']:.0f}",
        " / ".join(f"{result[key]['gpu_memory_mb']:.0f}" for key in PASSES),
        f"{forward['first_frame_s']:.2f} / {bevy['first_frame_s']:.2f}",
        f"{forward['lights_visible']} / {forward['lights_shadowed']}",
    ]


def by_pass(name: str, light_pass: str, result: Result, size: str) -> list[str]:
    ours, floor = result[light_pass], floor_ms(name, light_pass, result, size)
    times = [f"{ours['gpu_ms'][label]:.2f}" for label in TIMED]
    return [f"{name}, {light_pass}", *times, f"{floor:.1f}", f"{ours['frame_ms_median'] / floor:.1f}x"]


def tables(results: dict[str, Result], size: str) -> str:
    device, each = next(iter(results.values()))["forward"]["device"], results.items()
    checks = ("unlike_cold", "passes_apart", "wrong_pct")
    parts = [
        f"{device}, {size}",
        table(["Scene", "Bevy, ms", "Forward+", "Deferred", "Bevy with 512 maps"], (speed(*item) for item in each)),
        table(
            ["Scene", "p99 / median", "CPU, ms", "RSS, MiB", "GPU, MiB", "First frame, s", "Lights / shadowed"],
            (costs(*item) for item in each),
        ),
        table(
            ["Scene", *TIMED, "H100 floor", "Distance"],
            (by_pass(name, light_pass, result, size) for light_pass in PASSES for name, result in each),
        ),
    ]
    if rows := [[name, *(got["pictures"].get(key, "") for key in checks)] for name, got in each if "pictures" in got]:
        parts.append(table(["Scene", "Unlike a cold frame, %", "Passes apart, %", "wrong_pct"], rows))
    return "\n\n".join(parts)


def draw_chart(results: dict[str, Result], size: str, path: Path) -> None:
    figure = Figure(figsize=(9, 1.4 + 0.62 * len(results)), layout="constrained")
    axes = figure.subplots()
    series = [
        ("Bevy 0.19.1, tuned", "bevy", "median_ms", "#a9adb5"),
        ("ashlight, forward+", "forward", "frame_ms_median", "#e07b1a"),
        (
            "ashlight, deferred (an H100 favours compute far more than a desktop GPU)",
            "deferred",
            "frame_ms_median",
            "#2b7a8c",
        ),
    ]
    for offset, (label, key, field, color) in enumerate(series):
        places = [row + 0.27 * (offset - 1) for row in range(len(results))]
        bars = axes.barh(places, [result[key][field] for result in results.values()], 0.25, label=label, color=color)
        axes.bar_label(bars, fmt="%.1f", padding=3, fontsize=8)
    axes.set_yticks(range(len(results)), list(results))
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_xlabel("Median frame time in ms; shorter is better")
    axes.set_title(f"{next(iter(results.values()))['forward']['device']}, {size}", loc="left")
    axes.legend(frameon=False, fontsize=8)
    figure.savefig(path, dpi=110)
