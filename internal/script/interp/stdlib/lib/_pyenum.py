"""Enumerations. A class keeps its tables under special names, which hashes leave out."""

from __future__ import annotations

import _native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__name__ = "enum"


class auto:
    def __repr__(self) -> str:
        return "auto(_auto_null)"


def is_special(name: str) -> bool:
    return len(name) > 4 and name[:2] == name[-2:] == "__"


class ClassBody(dict):  # type: ignore[type-arg]
    """Notes the members as a class statement assigns them, and numbers those that are auto()."""

    def __init__(self, name: str, bases: tuple[Any, ...]) -> None:
        self.private = f"_{name}__"
        self.names: list[str] = []
        self.ignored: list[str] = []
        self.values_so_far: list[Any] = []
        self.next_value: Any = bases[-1]._generate_next_value_ if bases else None

    def __setitem__(self, name: str, value: Any) -> None:
        if name in self.names:
            raise TypeError(f"{name!r} already defined as {self[name]!r}")
        if name == "_generate_next_value_":
            self.next_value = value
        elif name == "_ignore_":
            self.ignored = value.replace(",", " ").split() if isinstance(value, str) else list(value)
        elif is_special(name) or name.startswith(self.private) or name in self.ignored:
            pass
        elif len(name) > 2 and name[0] == name[-1] == "_":
            if name == "_order_":
                _native.refuse("_order_ in an Enum", "Leave it out. Members keep the order in which they are written.")
            if name != "_missing_":
                raise ValueError(f"_sunder_ names, such as {name!r}, are reserved for future Enum use")
        elif not hasattr(type(value), "__get__"):
            if type(value) is tuple:
                value = tuple([self.numbered(name, part) for part in value])
            value = self.numbered(name, value)
            self.names.append(name)
            self.values_so_far.append(value)
        super().__setitem__(name, value)

    def numbered(self, name: str, value: Any) -> Any:
        return self.next_value(name, 1, len(self.names), self.values_so_far[:]) if isinstance(value, auto) else value


class SharedName:
    """A member called name or value. It is the member on the class, and the usual attribute on a member."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, member: Any, cls: Any) -> Any:
        return cls.__members__[self.name] if member is None else getattr(member, f"_{self.name}_")


class EnumType(type):
    __members__: dict[str, Any]
    __listed__: list[Any]  # the members that are not aliases
    __by_value__: dict[Any, Any]

    @classmethod
    def __prepare__(cls, name: str, bases: tuple[Any, ...], /, **keywords: Any) -> Any:
        for base in bases:
            if isinstance(base, EnumType) and base.__members__:
                raise TypeError(f"<enum {name!r}> cannot extend {base!r}")
        if bases and not isinstance(bases[-1], EnumType):
            raise TypeError("new enumerations should be created as `EnumName([mixin_type, ...] [data_type,] enum_type)`")
        return ClassBody(name, bases)

    def __new__(meta, name: str, bases: tuple[Any, ...], body: Any, **keywords: Any) -> Any:
        if "boundary" in keywords:
            _native.refuse("the boundary of a Flag", "Leave it out.")
        attributes = {key: value for key, value in body.items() if key not in body.names and key not in body.ignored}
        attributes.update(__members__={}, __listed__=[], __by_value__={})
        if "__new__" in attributes:
            attributes["__new_member__"] = staticmethod(attributes.pop("__new__"))
        cls: Any = super().__new__(meta, name, bases, attributes, **keywords)
        data_type = next((base for base in cls.__mro__ if base in (int, str, float, tuple, bytes, frozenset)), object)
        if data_type is not object:
            keep_enum_text(cls, data_type)
        for key in body.names:
            add_member(cls, key, make_member(cls, data_type, key, body[key]))
        return cls

    def __call__(cls, value: Any, *more: Any, **options: Any) -> Any:
        if not cls.__members__ and (more or "names" in options):
            return make_enum(cls, value, *more, **options)
        if more:
            value = (value, *more)
        member = value if type(value) is cls else find_member(cls, value)
        if member is None:
            member = cls._missing_(value)  # type: ignore[attr-defined]
            if member is None:
                raise ValueError(f"{value!r} is not a valid {cls.__qualname__}")
            if not isinstance(member, cls):
                raise TypeError(f"error in {cls.__name__}._missing_: returned {member!r} instead of None or a valid member")
        return member

    def __getitem__(cls, name: str) -> Any:
        return cls.__members__[name]

    def __iter__(cls) -> Iterator[Any]:
        return iter(cls.__listed__)

    def __reversed__(cls) -> Iterator[Any]:
        return reversed(cls.__listed__)

    def __len__(cls) -> int:
        return len(cls.__listed__)

    def __bool__(cls) -> bool:
        return True

    def __contains__(cls, value: Any) -> bool:
        return isinstance(value, cls) or find_member(cls, value) is not None

    def __repr__(cls) -> str:
        return f"<{'flag' if hasattr(cls, '__combine__') else 'enum'} {cls.__name__!r}>"

    def __setattr__(cls, name: str, value: Any) -> None:
        if name in cls.__members__:
            raise AttributeError(f"cannot reassign member {name!r}")
        super().__setattr__(name, value)

    def __delattr__(cls, name: str) -> None:
        if name in cls.__members__:
            raise AttributeError(f"{cls.__name__!r} cannot delete member {name!r}.")
        super().__delattr__(name)

    @property
    def _member_names_(cls) -> list[str]:
        return [member._name_ for member in cls.__listed__]

    @property
    def _member_map_(cls) -> dict[str, Any]:
        return cls.__members__

    @property
    def _value2member_map_(cls) -> dict[Any, Any]:
        return cls.__by_value__


def keep_enum_text(cls: Any, data_type: type) -> None:
    """Stops a type such as int, which comes before Enum among the bases, from deciding how members are shown."""
    base = cls.__bases__[-1]
    for method in ("__repr__", "__str__", "__format__"):
        if method not in vars(cls) and getattr(cls, method) is getattr(data_type, method):
            setattr(cls, method, getattr(base, method))


def make_member(cls: Any, data_type: Any, name: str, value: Any) -> Any:
    args = value if isinstance(value, tuple) and data_type is not tuple else (value,)
    if hasattr(cls, "__new_member__"):
        member = cls.__new_member__(cls, *args)
    else:
        member = object.__new__(cls) if data_type is object else data_type.__new__(cls, *args)
    if not hasattr(member, "_value_"):
        member._value_ = value if data_type is object else data_type(*args)
    member._name_ = name
    member.__init__(*args)
    return member


def add_member(cls: Any, name: str, member: Any) -> None:
    earlier = find_member(cls, member._value_)
    if earlier is not None:
        member = earlier
    else:
        if not hasattr(cls, "__combine__") or member._value_.bit_count() == 1:
            cls.__listed__.append(member)
        try:
            cls.__by_value__[member._value_] = member
        except TypeError:
            pass  # find_member looks for an unhashable value by comparing
    type.__setattr__(cls, name, SharedName(name) if name in ("name", "value") else member)
    cls.__members__[name] = member


def find_member(cls: Any, value: Any) -> Any:
    try:
        return cls.__by_value__.get(value)
    except TypeError:
        return next((member for member in cls.__listed__ if member._value_ == value), None)


def make_enum(
    base: Any, name: str, names: Any, *, module: str | None = None, qualname: str | None = None, type: Any = None, start: int = 1
) -> Any:
    bases = (base,) if type is None else (type, base)
    body = ClassBody(name, bases)
    if isinstance(names, str):
        names = names.replace(",", " ").split()
    for entry in names.items() if isinstance(names, dict) else names:
        if isinstance(entry, str):
            body[entry] = body.next_value(entry, start, len(body.names), body.values_so_far[:])
        else:
            body[entry[0]] = entry[1]
    body["__module__"] = module or _native.calling_module()
    body["__qualname__"] = qualname or name
    return base.__class__(name, bases, body)


class Enum(metaclass=EnumType):
    _name_: Any
    _value_: Any

    def __init__(self, *args: Any) -> None:
        pass

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> Any:
        try:
            return max(last_values) + 1 if last_values else start
        except TypeError:
            _native.refuse("auto() after a value that is not a number", "Write the value out.")

    @classmethod
    def _missing_(cls, value: Any) -> Any:
        return None

    def __repr__(self) -> str:
        return f"<{type(self).__name__}.{self._name_}: {self._value_!r}>"

    def __str__(self) -> str:
        return f"{type(self).__name__}.{self._name_}"

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __hash__(self) -> int:
        return hash(self._name_)

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: Any) -> Any:
        return self

    @property
    def name(self) -> Any:
        return self._name_

    @name.setter
    def name(self, _: Any) -> None:
        raise AttributeError("<enum 'Enum'> cannot set attribute 'name'")

    @property
    def value(self) -> Any:
        return self._value_

    @value.setter
    def value(self, _: Any) -> None:
        raise AttributeError("<enum 'Enum'> cannot set attribute 'value'")


class ShownAsValue(Enum):
    def __str__(self) -> str:
        return str(self._value_)

    def __format__(self, spec: str) -> str:
        return format(self._value_, spec) if spec else str(self)


class IntEnum(int, ShownAsValue):
    pass


class StrEnum(str, ShownAsValue):
    def __new__(cls, *values: Any) -> Any:
        if len(values) == 1 and not isinstance(values[0], str):
            raise TypeError(f"{values[0]!r} is not a string")
        return str.__new__(cls, *values)

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> str:
        return name.lower()


EnumMeta = EnumType


def unique(enumeration: Any) -> Any:
    aliases = [f"{name} -> {member._name_}" for name, member in enumeration.__members__.items() if name != member._name_]
    if aliases:
        raise ValueError(f"duplicate values found in {enumeration!r}: {', '.join(aliases)}")
    return enumeration
