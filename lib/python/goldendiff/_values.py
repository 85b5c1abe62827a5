"""The Roblox types that Python lacks."""

from collections.abc import Iterable
from typing import NamedTuple, Self

_FIELDS = {
    "CFrame": "x y z r00 r01 r02 r10 r11 r12 r20 r21 r22",
    "Color3": "r g b",
    "NumberRange": "min max",
    "PhysicalProperties": (
        "density friction elasticity friction_weight elasticity_weight acoustic_absorption"
    ),
    "Ray": "origin_x origin_y origin_z direction_x direction_y direction_z",
    "Rect": "min_x min_y max_x max_y",
    "TweenInfo": "time easing_style easing_direction repeat_count reverses delay",
    "UDim": "scale offset",
    "UDim2": "x_scale x_offset y_scale y_offset",
    "Vector2": "x y",
    "Vector2int16": "x y",
    "Vector3": "x y z",
    "Vector3int16": "x y z",
}


class Numbers(tuple[float, ...]):
    """A Vector3, CFrame or the like: a tuple of floats, whose fields also have names."""

    type: str

    def __new__(cls, type: str, numbers: Iterable[float]) -> Self:
        self = super().__new__(cls, numbers)
        self.type = type
        return self

    def __getnewargs__(self) -> tuple[str, tuple[float, ...]]:
        return self.type, tuple(self)

    def __getattr__(self, name: str) -> float:
        fields = _FIELDS.get(self.type, "").split()[: len(self)]
        if name not in fields:
            raise AttributeError(f"{self.type} has no field {name!r}")
        return self[fields.index(name)]

    def __repr__(self) -> str:
        # Nine digits tell any two of Roblox's 32-bit floats apart.
        return f"{self.type}({', '.join(format(number, '.9g') for number in self)})"


class EnumItem(NamedTuple):
    """`enum` and `name` are None where the schema does not know them."""

    enum: str | None
    name: str | None
    value: int

    def __str__(self) -> str:
        return f"Enum.{self.enum}.{self.name}" if self.name else str(self.value)


class Font(NamedTuple):
    family: str
    weight: int
    style: int


class Opaque(NamedTuple):
    """A value of an unknown type, or a golden's hash of a blob, as a golden spells it."""

    type: str
    text: str
