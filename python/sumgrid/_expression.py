"""Expressions, and the constraints that comparing them gives."""

import operator
from collections.abc import Iterable
from typing import Any, NoReturn, SupportsIndex, Union

from ._stored import Stored

#: The coefficient of each name or of each call as text, such as "abs(x - y)", and under "" the constant.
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


def _has_calls(terms: Terms) -> bool:
    """No name starts like a call."""
    return any(name.startswith(("(", "abs(", "min(", "max(")) for name in terms)


def _listed(items: tuple[Operand | Iterable[Operand], ...]) -> list[str]:
    """The operands of a function, which come one by one, or in one list or array."""
    operands: Any = items[0] if len(items) == 1 and isinstance(items[0], Iterable) else items
    return [_spelled(_scaled(operand, 1)) for operand in getattr(operands, "flat", operands)]


def _call(function: str, items: tuple[Operand | Iterable[Operand], ...]) -> "Expression":
    if not (arguments := _listed(items)):
        raise ValueError(f"{function} needs at least one item")
    return Expression._linked(None, {f"{function}({', '.join(arguments)})": 1})


def minimum(*items: Operand | Iterable[Operand]) -> "Expression":
    """The least of some expressions and integers. Python's ``min`` cannot compare them."""
    return _call("min", items)


def maximum(*items: Operand | Iterable[Operand]) -> "Expression":
    """The greatest of some expressions and integers."""
    return _call("max", items)


def all_different(*items: Operand | Iterable[Operand]) -> "Constraint":
    """That no two of some expressions and integers are equal."""
    constraint, arguments = Constraint(Expression(), "=="), _listed(items)
    constraint._rule = f"alldifferent({', '.join(arguments)})" if len(arguments) > 1 else None
    return constraint


class Expression(Stored):
    """A sum of variables times integers, and a constant. It also takes ``abs`` and ``%``. Compare it to get a ``Constraint``."""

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

    def _version(self) -> int:
        return 1 + _has_calls(self._terms())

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

    def __abs__(self) -> "Expression":
        return _call("abs", (self,))

    def __mod__(self, modulus: SupportsIndex) -> "Expression":
        if not hasattr(modulus, "__index__") or operator.index(modulus) < 1:
            raise TypeError(f"a remainder is taken only by an integer from 1, not by {modulus!r}")
        return self._linked(None, {f"(({self}) % {operator.index(modulus)})": 1})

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

    def __ne__(self, other: Operand) -> "Constraint":  # type: ignore[override]
        return Constraint(self - other, "!=")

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

    #: Its text, unless it is linear.
    _rule: str | None = None

    def __init__(self, difference: Expression, relation: str) -> None:
        self._terms = {name: weight for name, weight in difference._terms().items() if name}
        self._relation = relation
        self._constant = -difference._terms().get("", 0)
        if relation == "!=" or _has_calls(self._terms):
            self._rule = str(self)

    def _version(self) -> int:
        return 2 if self._rule else 1

    def _state(self) -> dict[str, Any]:
        linear = {"terms": self._terms, "relation": self._relation, "constant": self._constant}
        return {"rule": self._rule} if self._rule else linear

    def _restore(self, state: dict[str, Any]) -> None:
        if "rule" in state:
            self._rule = state["rule"]
            return
        self._terms, self._relation, self._constant = state["terms"], state["relation"], state["constant"]

    def __eq__(self, other: object) -> NoReturn:
        raise TypeError("a comparison of constraints is no constraint")

    __hash__ = object.__hash__

    def __str__(self) -> str:
        return self._rule or f"{_spelled(self._terms)} {self._relation} {self._constant}"

    def __repr__(self) -> str:
        return f"<Constraint {self}>"

    def __bool__(self) -> NoReturn:
        raise TypeError(
            "a constraint is neither true nor false, and Python would drop half of `0 <= x <= 5` or of `a and b`; "
            "write add(0 <= x, x <= 5), and compare an array's variables one by one"
        )
