"""The networks. solver/formats/pictures/networks.py says what their outputs mean."""

from torch import Tensor, cat, nn

from solver.engine.puzzle import MAX_ROOM


def _layer(
    before: int, after: int, size: int = 3, stride: int = 1, dilation: int = 1, *, pad: bool = True
) -> nn.Sequential:
    padding = (dilation * (size - 1) + 1 - stride + 1) // 2 * pad
    convolution = nn.Conv2d(before, after, size, stride, padding, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class Lattice(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(1, 12, 4, 2), _layer(12, 24, 4, 2), _layer(24, 24))
        self.down = _layer(24, 40, 4, 2)
        self.wide = nn.ModuleList(_layer(40, 40, dilation=dilation) for dilation in (1, 2, 3, 1))
        self.up = nn.Sequential(_layer(40, 24, 1), nn.Upsample(scale_factor=2))
        self.head = nn.Sequential(_layer(24, 24), nn.ConvTranspose2d(24, 2, 4, 2, 1))

    def forward(self, shown: Tensor) -> Tensor:
        fine = self.fine(shown)
        wide = self.down(fine)
        for layer in self.wide:
            wide = wide + layer(wide)
        heat: Tensor = self.head(fine + self.up(wide))
        return heat


class _Comparison(nn.Module):
    """Compares each line with those near it, in line with it, and in the whole grid."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.near, self.mixed = _layer(size, size), _layer(size, size, 1)
        self.whole, self.line = nn.Conv2d(2 * size, size, 1), nn.Conv2d(size, size, 1)

    def forward(self, seen: Tensor) -> Tensor:
        whole = self.whole(cat([seen.mean((2, 3), True), (seen * seen).mean((2, 3), True)], 1))
        lines = self.line(seen.mean(2, True)).tanh() + self.line(seen.mean(3, True)).tanh()
        compared: Tensor = seen + self.mixed((self.near(seen) + 2 * (whole.tanh() + lines)).relu())
        return compared


class Walls(nn.Sequential):
    def __init__(self) -> None:
        super().__init__(
            _layer(4, 20, 6, 4),
            _layer(20, 32, 4, 2),
            _layer(32, 40, 4, 2),
            _layer(40, 40, 2, pad=False),
            _Comparison(40),
            _Comparison(40),
            _Comparison(40),
            nn.Conv2d(40, 2, 1),
        )


class Numbers(nn.Sequential):
    def __init__(self) -> None:
        super().__init__(
            _layer(2, 24, 5, 2),
            _layer(24, 40, 3, 2),
            _layer(40, 48),
            _layer(48, 48),
            _layer(48, 80, 3, 2),
            _layer(80, 96, pad=False),
            _layer(96, 128, pad=False),
            nn.Conv2d(128, MAX_ROOM + 1 + 1 + 4, 1),
        )


class _Pairing(nn.Module):
    """Compares each number with every other."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.trait, self.own, self.other = (nn.Conv2d(size, 24, 1) for _ in range(3))
        self.unlike = nn.Conv2d(24, 24, 1)
        self.mixed = nn.Sequential(nn.Conv2d(size + 24, size, 1), nn.ReLU(), nn.Conv2d(size, size, 1))

    def forward(self, seen: Tensor) -> Tensor:
        trait = self.trait(seen)
        unlike = self.unlike((trait - trait.transpose(2, 3)).abs())
        pairs = (unlike + (self.own(seen) - self.other(seen).transpose(2, 3))).relu()
        compared: Tensor = seen + self.mixed(cat([seen, pairs.mean(3, True)], 1))
        return compared


class Owners(nn.Sequential):
    def __init__(self) -> None:
        super().__init__(
            nn.Conv2d(42, 64, 1),
            nn.ReLU(),
            nn.Conv2d(64, 40, 1),
            *(_Pairing(40) for _ in range(3)),
            nn.Conv2d(40, 1, 1),
        )
