"""A stand-in for the mask that tells which squares are read.

It is no subclass of `ndarray`, because `np.asarray` and compiled code read those unnoticed, and then "never read"
would be false. Beside its values it has an array of tags of the same shape. Whatever cuts or rearranges the values is
done to the tags too, so each value keeps saying which square it is, until it is used.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

# A tag is a square's place in reading order times PLACE, plus flags for the negative indices that led to it.
PLACE = 8
ROW_WRAPS, COLUMN_WRAPS, PART_WRAPS = 1, 2, 4  # The last is for an index into something else than the whole board.
NO_SQUARE = -1  # the tag of padding

_WHOLE = {int, np.intp}
_ABOUT_THE_FORM = {"shape", "ndim", "size", "dtype", "itemsize", "nbytes", "strides", "flags", "device"}
_NEED_ONLY_THE_FORM = {np.shape, np.ndim, np.size, np.zeros_like, np.ones_like, np.empty_like, np.full_like}
_REARRANGING_METHODS = {"transpose", "swapaxes", "reshape", "ravel", "flatten", "squeeze", "diagonal", "copy"}
_REARRANGING_FUNCTIONS = {
    *(np.transpose, np.swapaxes, np.reshape, np.ravel, np.squeeze, np.diagonal, np.copy),
    *(np.flip, np.fliplr, np.flipud, np.rot90, np.roll, np.lib.stride_tricks.sliding_window_view),
}
_COPYING_METHODS = {"tolist", "tobytes", "view", "dumps"}


class Reader(Protocol):
    """Is told what happens to a `TracedArray`."""

    mask: NDArray[Any]

    def read(self, tags: list[int]) -> None: ...
    def lose_sight(self) -> None: ...
    def clip(self) -> None: ...
    def miss(self, cell: tuple[int | None, int | None]) -> None: ...


class TracedArray:
    """Behaves as the array `values` does."""

    __slots__ = ("reader", "tags", "values")
    __hash__ = None  # type: ignore[assignment]

    def __init__(self, values: NDArray[Any], reader: Reader, tags: NDArray[np.intp] | None = None) -> None:
        self.values = values
        self.reader = reader
        self.tags = PLACE * np.arange(values.size).reshape(values.shape) if tags is None else tags

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """Makes `isinstance(mask, np.ndarray)` true."""
        return np.ndarray

    def used(self) -> NDArray[Any]:
        """The values, which hereby count as read."""
        self.reader.read(self.tags.ravel().tolist())
        return self.values

    def __getitem__(self, key: Any) -> Any:
        parts = key if type(key) is tuple else (key,)
        try:
            if parts and _WHOLE.issuperset(map(type, parts)) and min(parts) >= 0:
                value, tags = self.values[key], self.tags[key]
            else:
                parts = untraced(parts)
                value, tags = self.values[parts], self._tags_at(parts)
        except IndexError:
            self._note_miss(parts)
            raise
        if isinstance(value, np.ndarray):
            return TracedArray(value, self.reader, tags)
        self.reader.read([int(tags)])
        return value

    def _note_miss(self, parts: tuple[Any, ...]) -> None:
        """Tell the reader which square was asked for, if this is the board or one whole row or column of it."""
        asked = [int(part) if type(part) in _WHOLE else None for part in parts]
        sides = zip(asked, self.tags.shape, strict=False)
        if len(parts) > self.tags.ndim or all(index is None or -size <= index < size for index, size in sides):
            return
        board = np.arange(self.reader.mask.size).reshape(self.reader.mask.shape)
        places = self.tags // PLACE
        if np.array_equal(places, board):
            self.reader.miss((asked[0], asked[1] if len(asked) > 1 else None))
        elif places.ndim == 1 and places.size:
            row, column = divmod(int(places[0]), self.reader.mask.shape[1])
            if np.array_equal(places, board[row]):
                self.reader.miss((row, asked[0]))
            elif np.array_equal(places, board[:, column]):
                self.reader.miss((asked[0], column))

    def _tags_at(self, parts: tuple[Any, ...]) -> Any:
        tags, axis = self.tags, 0
        for place, part in enumerate(parts):
            if isinstance(part, slice):
                if _is_clipped(part, tags.shape[axis]):
                    self.reader.clip()
                if part.start is not None and part.start < 0:
                    tags = tags | self._wrap_flag(axis)
            elif part is ...:
                axis = tags.ndim - sum(map(_axes_taken, parts[place + 1 :]))
            elif part is not None and (np.asarray(part) < 0).any():
                # A negative index counts from the end, so it lands in the second copy, and any other in the first.
                tags = np.concatenate([tags, tags | self._wrap_flag(axis)], axis=axis)
            axis += _axes_taken(part)
        return tags[parts]

    def _wrap_flag(self, axis: int) -> int:
        if not self.tags.size:
            return PART_WRAPS
        rows, columns = self.reader.mask.shape
        line = (self.tags[(0,) * axis + (slice(None),)].reshape(self.tags.shape[axis], -1)[:, 0] // PLACE).tolist()
        if [place // columns for place in line] == list(range(rows)) and len({place % columns for place in line}) == 1:
            return ROW_WRAPS
        if line == list(range(line[0], line[0] + columns)) and line[0] % columns == 0:
            return COLUMN_WRAPS
        return PART_WRAPS

    def __setitem__(self, key: Any, value: Any) -> None:
        self.values[untraced(key)] = untraced(value)

    def __len__(self) -> int:
        return len(self.values)

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self)))

    def __copy__(self) -> TracedArray:
        return TracedArray(self.values.copy(), self.reader, self.tags)

    def __deepcopy__(self, _memo: object) -> TracedArray:
        return self.__copy__()

    def __reduce_ex__(self, protocol: Any) -> Any:
        return self.__array__().__reduce_ex__(protocol)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__array"):  # These would let numpy at the values without asking `__array__`.
            raise AttributeError(name)
        found = getattr(self.values, name)
        if name in _ABOUT_THE_FORM:
            return found
        if name == "T":
            return TracedArray(found, self.reader, self.tags.T)
        if callable(found):
            return lambda *args, **kwargs: self._call_method(name, untraced(args), untraced(kwargs))
        return getattr(self.__array__(), name)

    def _call_method(self, name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        result = getattr(self.values, name)(*args, **kwargs)
        if name == "astype":
            return TracedArray(result, self.reader, self.tags)
        if name in _REARRANGING_METHODS:
            return TracedArray(result, self.reader, getattr(self.tags, name)(*args, **kwargs))
        if name == "item" and args:
            index = args[0] if len(args) == 1 else args
            (self if isinstance(index, tuple) else self.ravel())[index]
        elif name in _COPYING_METHODS:
            self.__array__()
        elif name != "fill":
            self.used()
        return result

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        self.reader.lose_sight()
        return np.array(self.used(), dtype) if copy else np.asarray(self.used(), dtype)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **kwargs: Any) -> Any:
        return getattr(ufunc, method)(*untraced(inputs), **untraced(kwargs))

    def __array_function__(
        self, function: Callable[..., Any], _types: object, args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> Any:
        follow = _way_to_follow(function, self, args, kwargs) if args and args[0] is self else None
        if follow is None and function not in _NEED_ONLY_THE_FORM:
            return function(*untraced(args), **untraced(kwargs))
        result = function(*untraced(args, _unread), **untraced(kwargs, _unread))
        return result if follow is None else TracedArray(result, self.reader, follow())


def untraced(value: Any, take: Callable[[TracedArray], Any] = TracedArray.used, depth: int = 4) -> Any:
    """The value with a real array for each traced one in it. Unless `take` is given, those count as read."""
    kind = type(value)
    if kind is TracedArray:
        return take(value)
    if depth and (kind is tuple or kind is list):
        items = [item if type(item) is int else untraced(item, take, depth - 1) for item in value]
        return value if all(map(operator.is_, items, value)) else kind(items)
    if depth and kind is dict:
        return {key: untraced(item, take, depth - 1) for key, item in value.items()}
    return value


def _unread(array: TracedArray) -> NDArray[Any]:
    return array.values


def _way_to_follow(
    function: Callable[..., Any], array: TracedArray, args: tuple[Any, ...], kwargs: dict[str, Any]
) -> Callable[[], Any] | None:
    """What gives the tags of the result, if a numpy function only moves the values about."""
    if function in _REARRANGING_FUNCTIONS or (function is np.diag and array.ndim == 2):
        return lambda: function(array.tags, *args[1:], **kwargs)
    if function is np.pad and (args[2] if len(args) > 2 else kwargs.get("mode", "constant")) == "constant":
        return lambda: np.pad(array.tags, args[1] if args[1:] else kwargs["pad_width"], constant_values=NO_SQUARE)
    return None


def _axes_taken(part: Any) -> int:
    if part is None or part is ...:
        return 0
    if isinstance(part, slice):
        return 1
    index = np.asarray(part)
    return index.ndim if index.dtype == np.bool_ else 1


def _is_clipped(part: slice, length: int) -> bool:
    outside = any(end is not None and not -length <= end <= length for end in (part.start, part.stop))
    return outside or not range(*part.indices(length))


def _operator(name: str) -> Callable[..., Any]:
    def method(self: TracedArray, *others: Any) -> Any:
        result = getattr(self.used(), name)(*untraced(others))
        return self if result is self.values else result  # as after `hits &= other`

    return method


_BINARY = ["add", "sub", "mul", "matmul", "truediv", "floordiv", "mod", "pow", "lshift", "rshift", "and", "or", "xor"]
for _name in (
    *(side + name for name in _BINARY for side in ("", "r", "i")),
    *("eq", "ne", "lt", "le", "gt", "ge", "neg", "pos", "abs", "invert", "divmod", "rdivmod", "contains"),
    *("bool", "int", "float", "repr", "str", "format"),
):
    setattr(TracedArray, f"__{_name}__", _operator(f"__{_name}__"))
