"""Linear expressions, and the constraints that comparing them gives."""

import operator
from typing import Any, NoReturn, SupportsIndex, Union

from ._stored import Stored

#: The coefficient of each name, and under "" the constant.
Terms = dict[str, int]
Operand = Union["Expression", SupportsIndex]


def _spelled(terms: Terms) -> str:
    def term(name: str, size: int) -> str:
        return f"{size}*{name}" if name and size != 1 else name or str(size)

    ordered = sorted(terms.items(), key=lambda item: not item[0])
    text = " ".join(f"{'-' if weight < 0 else '+'} {term(name, abs(weight))}" for name, weight in ordered if weight)
    return "-" + text[2:] if text.startswith("-") else text[2:] or "0"


def _scaled(operand: Operand, factor: int) -> Terms:
    if isinstance(operand, Expression):
        return {name: factor * weight for name, weight in operand._terms().items()}
    if not hasattr(operand, "__index__"):
        raise TypeError(f"expected a variable or an integer, not {type(operand).__name__}")
    return {"": factor * operator.index(operand)}


class Expression(Stored):
    """A sum of variables times integers, and a constant. Compare it to get a ``Constraint``."""

    # NumPy's integers then leave arithmetic to this class.
    __array_ufunc__ = None
    # A link to the left operand, and the terms added to it. Copies would make `sum` quadratic.
    _chain: tuple[Union["Expression", None], Terms] = (None, {})

    @staticmethod
    def _linked(rest: Union["Expression", None], terms: Terms) -> "Expression":
        expression = Expression()
        expression._chain = (rest, terms)
        return expression

    def _terms(self) -> Terms:
        links = [self._chain]
        while (rest := links[-1][0]) is not None:
            links.append(rest._chain)
        terms: Terms = {}
        for _, added in reversed(links):
            for name, weight in added.items():
                terms[name] = terms.get(name, 0) + weight
        self._chain = (None, terms)
        return terms

    def _state(self) -> dict[str, Any]:
        return {"terms": self._terms()}

    def _restore(self, state: dict[str, Any]) -> None:
        self._chain = (None, state["terms"])

    def __str__(self) -> str:
        return _spelled(self._terms())

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"

    def __add__(self, other: Operand) -> "Expression":
        return self._linked(self, _scaled(other, 1))

    def __radd__(self, other: SupportsIndex) -> "Expression":
        return self + other

    def __sub__(self, other: Operand) -> "Expression":
        return self._linked(self, _scaled(other, -1))

    def __rsub__(self, other: SupportsIndex) -> "Expression":
        return -self + other

    def __mul__(self, factor: SupportsIndex) -> "Expression":
        if not hasattr(factor, "__index__"):
            raise TypeError(f"a linear expression can be multiplied only by an integer, not by {factor!r}")
        return self._linked(None, _scaled(self, operator.index(factor)))

    def __rmul__(self, factor: SupportsIndex) -> "Expression":
        return self * factor

    def __neg__(self) -> "Expression":
        return self * -1

    def __pos__(self) -> "Expression":
        return self

    def __abs__(self) -> NoReturn:
        raise TypeError("for abs(e) <= k, write add(-k <= e, e <= k)")

    def __le__(self, other: Operand) -> "Constraint":
        return Constraint(self - other, "<=")

    def __lt__(self, other: Operand) -> "Constraint":
        return self + 1 <= other

    def __ge__(self, other: Operand) -> "Constraint":
        return Constraint(self - other, ">=")

    def __gt__(self, other: Operand) -> "Constraint":
        return self - 1 >= other

    def __eq__(self, other: Operand) -> "Constraint":  # type: ignore[override]
        return Constraint(self - other, "==")

    def __ne__(self, other: object) -> NoReturn:
        raise TypeError("!= is no linear constraint; count with < and with >, and add the two")

    def __bool__(self) -> NoReturn:
        raise TypeError(f"{self} is unknown, so it is neither true nor false")

    __hash__ = object.__hash__


class Variable(Expression):
    """An integer unknown, from ``System.variable``. It stands for the variable of its name in any system."""

    def __init__(self, name: str) -> None:
        self._chain = (None, {name: 1})

    @property
    def name(self) -> str:
        """Its key in a solution."""
        return str(self)


class Constraint(Stored):
    """A comparison of expressions, for ``System.add``."""

    def __init__(self, difference: Expression, relation: str) -> None:
        self._terms = {name: weight for name, weight in difference._terms().items() if name}
        self._relation = relation
        self._constant = -difference._terms().get("", 0)

    def _state(self) -> dict[str, Any]:
        return {"terms": self._terms, "relation": self._relation, "constant": self._constant}

    def _restore(self, state: dict[str, Any]) -> None:
        self._terms, self._relation, self._constant = state["terms"], state["relation"], state["constant"]

    def __eq__(self, other: object) -> NoReturn:
        raise TypeError("a comparison of constraints is no linear constraint")

    __hash__ = object.__hash__

    def __str__(self) -> str:
        return f"{_spelled(self._terms)} {self._relation} {self._constant}"

    def __repr__(self) -> str:
        return f"<Constraint {self}>"

    def __bool__(self) -> NoReturn:
        raise TypeError(
            "a constraint is neither true nor false, and Python would drop half of `0 <= x <= 5` or of `a and b`; "
            "write add(0 <= x, x <= 5), and compare an array's variables one by one"
        )
