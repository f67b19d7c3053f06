"""Odds as people read them."""


def percent(chance: float, places: int = 0) -> str:
    """Only what is impossible reads 0%, and only what is certain 100%."""
    step = 10.0**-places
    shown = f"{100 * chance:.{places}f}"
    if chance in (0, 1):
        return f"{chance:.0%}"
    if float(shown) == 0:
        return f"<{step:.{places}f}%"
    return f">{100 - step:.{places}f}%" if float(shown) == 100 else f"{shown}%"


def signed(change: float) -> str:
    shown = f"{abs(change):.2f}"
    return shown if float(shown) == 0 else f"{'+' if change > 0 else '−'}{shown}"
