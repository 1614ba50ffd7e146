#!/usr/bin/env python3
"""Writes the demo's world, a synthetic cottage, as cell dumps, a GfxObj dump and a scene file.

    tools/make_demo_world.py [FOLDER]        (default: captures/cottage)

Metres from the south-west corner of landblock 0x8C7A, the only one there is. The ground is flat, at z = 20.

    Cell  Name           x             y           z
    0100  front door     104.6..106.4  7..7.4      20..22.5   the exit is its south face
    0101  main room      102..109      7.4..15.4   20..23     and a pitched roof, up to 25.5 at x = 105.5
    0102  inner doorway  109..109.3    10.5..12.3  20..22.5
    0103  side room      109.3..114.3  8.9..13.9   20..22.8   only its floor collides; the shell encloses it
    0104  hatch          102..105.5    13.6..15.4  19.65..20  in the main room's north-west corner
    0105  cellar         102..109      9.4..15.4   17..19.65

The shell stands 0.1 m outside the rooms and has no underside. It runs on to y = 18.6, around a woodshed that is no
cell, so only the main room's own north wall keeps the camera out of there. Stairs are no part of a dump: imagine them
falling westwards under the hatch, from (105.5, 14.5, 20) to (102.5, 14.5, 17).

A barrel stands in the cellar at (108.2, 10.2), and a boulder outside at (99, 4).
"""

import json
import math
import sys
from dataclasses import dataclass, field
from pathlib import Path

Point = tuple[float, float, float]
Face = list[Point]
Box = tuple[Point, Point]
Json = dict[str, object]

LANDBLOCK = 0x8C7A
SHELL_ID = 0x0100DE30
ORIGIN: Point = (108, 12, 20)
OUTDOORS = 0xFFFF
X, Y, Z = range(3)


@dataclass
class Cell:
    number: int
    name: str
    box: Box
    ridge: float | None = None
    only_floor_collides: bool = False
    portals: list[tuple[int, Box]] = field(default_factory=list)


def minus(a: Point, b: Point) -> Point:
    return (a[X] - b[X], a[Y] - b[Y], a[Z] - b[Z])


def dot(a: Point, b: Point) -> float:
    return sum(p * q for p, q in zip(a, b))


def normal_of(face: Face) -> Point:
    a, b = minus(face[1], face[0]), minus(face[2], face[0])
    x, y, z = a[Y] * b[Z] - a[Z] * b[Y], a[Z] * b[X] - a[X] * b[Z], a[X] * b[Y] - a[Y] * b[X]
    length = math.hypot(x, y, z)
    return (x / length, y / length, z / length)


def replaced(point: Point, axis: int, value: float) -> Point:
    x, y, z = (value if i == axis else old for i, old in enumerate(point))
    return (x, y, z)


def centre_of(box: Box) -> Point:
    x, y, z = ((low + high) / 2 for low, high in zip(*box))
    return (x, y, z)


def faces_towards(face: Face, point: Point) -> bool:
    return dot(normal_of(face), minus(point, face[0])) > 0


def rectangle(flat: Box) -> Face:
    """The corners of a box that has no thickness along one axis."""
    low, high = flat
    u, v = (axis for axis in (X, Y, Z) if low[axis] != high[axis])
    return [low, replaced(low, u, high[u]), high, replaced(low, v, high[v])]


def common(a: Box, b: Box) -> Box:
    low = (max(a[0][X], b[0][X]), max(a[0][Y], b[0][Y]), max(a[0][Z], b[0][Z]))
    high = (min(a[1][X], b[1][X]), min(a[1][Y], b[1][Y]), min(a[1][Z], b[1][Z]))
    return (low, high)


def has_area(flat: Box) -> bool:
    sizes = sorted(minus(flat[1], flat[0]))
    return sizes[0] == 0 and sizes[1] > 0


def around(wall: Box, holes: list[Box]) -> list[Box]:
    """What is left of a wall, as rectangles. At most one of the holes may be in it."""
    hole = next((common(wall, each) for each in holes if has_area(common(wall, each))), None)
    if hole is None:
        return [wall]
    low, high = wall
    pieces = []
    for axis in (X, Y, Z):
        pieces += [(low, replaced(high, axis, hole[0][axis])), (replaced(low, axis, hole[1][axis]), high)]
        if low[axis] == high[axis]:
            del pieces[-2:]
        low, high = replaced(low, axis, hole[0][axis]), replaced(high, axis, hole[1][axis])
    return [piece for piece in pieces if has_area(piece)]


def side(box: Box, axis: int, end: int) -> Box:
    return (replaced(box[0], axis, box[end][axis]), replaced(box[1], axis, box[end][axis]))


def house(box: Box, holes: list[Box], ridge: float | None = None) -> list[Face]:
    """The faces of a box, looking in. With a ridge, which runs north, a pitched roof replaces the ceiling."""
    walls = [side(box, axis, end) for axis in (X, Y, Z) for end in (0, 1)]
    faces = [rectangle(piece) for wall in (walls if ridge is None else walls[:-1]) for piece in around(wall, holes)]
    if ridge is not None:
        (west, south, _), (east, north, eaves) = box
        middle = (west + east) / 2
        faces += [[(west, y, eaves), (east, y, eaves), (middle, y, ridge)] for y in (south, north)]
        faces += [[(x, south, eaves), (x, north, eaves), (middle, north, ridge), (middle, south, ridge)]
                  for x in (west, east)]
    return [face if faces_towards(face, centre_of(box)) else face[::-1] for face in faces]


def cottage() -> list[Cell]:
    door = Cell(0x100, "front door", ((104.6, 7, 20), (106.4, 7.4, 22.5)))
    main = Cell(0x101, "main room", ((102, 7.4, 20), (109, 15.4, 23)), ridge=25.5)
    inner = Cell(0x102, "inner doorway", ((109, 10.5, 20), (109.3, 12.3, 22.5)))
    side_room = Cell(0x103, "side room", ((109.3, 8.9, 20), (114.3, 13.9, 22.8)), only_floor_collides=True)
    hatch = Cell(0x104, "hatch", ((102, 13.6, 19.65), (105.5, 15.4, 20)))
    cellar = Cell(0x105, "cellar", ((102, 9.4, 17), (109, 15.4, 19.65)))
    door.portals.append((OUTDOORS, side(door.box, Y, 0)))
    for a, b in ((door, main), (main, inner), (inner, side_room), (main, hatch), (hatch, cellar)):
        a.portals.append((b.number, common(a.box, b.box)))
        b.portals.append((a.number, common(a.box, b.box)))
    return [door, main, inner, side_room, hatch, cellar]


def shell() -> list[Face]:
    body: Box = ((101.9, 7, 20), (109.1, 18.6, 23.07))
    wing: Box = ((109.1, 8.8, 20), (114.4, 14, 22.9))
    doors: list[Box] = [((104.6, 7, 20), (106.4, 7, 22.5)), ((109.1, 10.4, 20), (109.1, 12.4, 22.6))]
    inside = house(body, [*doors, side(body, Z, 0)], ridge=25.63) + house(wing, [side(wing, X, 0), side(wing, Z, 0)])
    return [face[::-1] for face in inside]


def short(value: float) -> float:
    rounded = round(value, 6)
    return int(rounded) if rounded == int(rounded) else rounded


def vector(point: Point) -> Json:
    return {name: short(value) for name, value in zip("XYZ", point)}


def polygons(faces: list[Face]) -> list[Json]:
    result: list[Json] = []
    for face in faces:
        local = [minus(point, ORIGIN) for point in face]
        plane = {"Normal": vector(normal_of(local)), "D": short(-dot(normal_of(local), local[0]))}
        result.append({"Id": len(result), "NumPoints": len(face), "SidesType": 0, "Plane": plane,
                       "Vertices": [vector(point) for point in local]})
    return result


def translation(offset: Point) -> Json:
    rows = [(1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (*offset, 1)]
    return {f"M{i + 1}{j + 1}": value for i, row in enumerate(rows) for j, value in enumerate(row)}


def cell_id(number: int) -> int:
    return LANDBLOCK << 16 | number


def cell_dump(cell: Cell, cells: list[Cell]) -> Json:
    walls = house(cell.box, [opening for _, opening in cell.portals], cell.ridge)
    openings = [rectangle(opening) for _, opening in cell.portals]
    portals = []
    for index, ((other, _), opening) in enumerate(zip(cell.portals, openings)):
        flags = 1 | 2 * faces_towards(opening, centre_of(cell.box)) | 4 * (other == OUTDOORS)
        portals.append({"OtherCellId": other, "PolygonId": len(walls) + index, "Flags": flags})
    return {
        "CellId": cell_id(cell.number),
        "WorldTransform": translation(ORIGIN),
        "InverseWorldTransform": translation(minus((0, 0, 0), ORIGIN)),
        "ResolvedPolygons": polygons([w for w in walls if not cell.only_floor_collides or normal_of(w)[Z] > 0.99]),
        "PortalPolygons": polygons(walls + openings),
        "Portals": portals,
        "VisibleCellIds": [cell_id(other.number) for other in cells if other is not cell],
    }


def shell_dump() -> Json:
    radius = max(math.dist(point, ORIGIN) for face in shell() for point in face)
    return {"GfxObjId": SHELL_ID, "BoundingSphereOrigin": vector((0, 0, 0)), "BoundingSphereRadius": math.ceil(radius),
            "ResolvedPolygons": polygons(shell())}


def scene(cells: list[Cell]) -> Json:
    landblock = f"0x{LANDBLOCK:04X}"
    names = {cell.name: f"0x{cell_id(cell.number):08X}" for cell in cells}
    return {
        "scene": 1,
        "note": "Synthetic. Written by tools/make_demo_world.py.",
        "ground": [{"landblock": landblock, "height": ORIGIN[Z]}],
        "buildings": [{"landblock": landblock, "model": f"0x{SHELL_ID:08X}", "origin": ORIGIN}],
        "objects": [{"cell": names["cellar"], "cylinder": {"radius": 0.4, "height": 1.1}, "origin": (108.2, 10.2, 17)},
                    {"landblock": landblock, "sphere": {"radius": 0.9}, "origin": (99, 4, 20.4)}],
        "names": {number: name for name, number in names.items()},
    }


def write(path: Path, document: Json) -> None:
    """One line for each key, and for each object in a list."""
    def spelled(value: object) -> str:
        if isinstance(value, list) and isinstance(value[0], dict):
            return "[\n" + ",\n".join("  " + spelled(item) for item in value) + "]"
        return json.dumps(value, separators=(",", ":"))

    members = ",\n".join(f' "{key}":{spelled(value)}' for key, value in document.items())
    path.write_text("{\n" + members + "\n}\n", encoding="utf-8", newline="\n")


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parent.parent / "captures" / "cottage"
    folder.mkdir(parents=True, exist_ok=True)
    cells = cottage()
    for cell in cells:
        write(folder / f"0x{cell_id(cell.number):08X}.json", cell_dump(cell, cells))
    write(folder / f"0x{SHELL_ID:08X}.gfxobj.json", shell_dump())
    write(folder / "scene.json", scene(cells))


if __name__ == "__main__":
    main()
