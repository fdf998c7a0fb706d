"""Writes demo.glb and lantern_mask.png: `python3 -m scripts.character`."""

import argparse
from pathlib import Path

from .mask import lantern_mask
from .scene import demo_scene


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m scripts.character", description=__doc__)
    assets = Path(__file__).resolve().parents[2] / "assets"
    parser.add_argument("--out", type=Path, default=assets, help="folder (default: assets)")
    folder = parser.parse_args().out
    scene, mask = demo_scene(), lantern_mask()
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "demo.glb").write_bytes(scene)
    mask.save(folder / "lantern_mask.png", optimize=True)
    print(f"Wrote demo.glb ({len(scene):,} bytes) and lantern_mask.png in {folder}")


if __name__ == "__main__":
    main()
