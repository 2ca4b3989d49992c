"""The compiled library, whose C interface is Python/Native/Interface.cxx."""

from __future__ import annotations

import builtins
import ctypes
import itertools
import json
import math
from collections.abc import Callable, Generator
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

Json = dict[str, Any]

# By VTK's number.
DTYPES = dict(
    zip([10, 11, 15, 3, 4, 5, 6, 7, 16, 17, 2, 8, 9, 12], map(np.dtype, "fdbBhHiIqQblLq"))
)

_tokens = itertools.count(1)
_held: dict[int, Any] = {}


class FlowWarning(UserWarning):
    """There is a result, but it may not be what was wanted, as when some seeds lie outside."""


class _Exchange(ctypes.Structure):
    _fields_ = (("question", ctypes.c_char_p), ("answer", ctypes.c_char_p))


_Callback = ctypes.CFUNCTYPE(None, ctypes.POINTER(_Exchange))


@cache
def library() -> ctypes.CDLL:
    """Its functions release the GIL."""
    loaded = ctypes.CDLL(str(Path(__file__).parent / "lib/libcudaflow.so"))
    loaded.cudaflow_call.restype = ctypes.c_char_p
    loaded.cudaflow_next_released.restype = ctypes.c_uint64
    loaded.cudaflow_lend.argtypes = ctypes.c_void_p, ctypes.c_uint64, ctypes.c_int64
    loaded.cudaflow_free.argtypes = loaded.cudaflow_delete.argtypes = (ctypes.c_void_p,)
    loaded.cudaflow_forget.argtypes = (ctypes.c_uint64,)
    return loaded


def _spelled_out(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _spelled_out(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return list(map(_spelled_out, value))
    return {"float": str(value)} if isinstance(value, float) and not math.isfinite(value) else value


_encoder = json.JSONEncoder(allow_nan=False, ensure_ascii=False, check_circular=False)


def _encode(value: Any) -> bytes:
    """JSON has no NaN or infinity, so they go as {"float": "nan"}."""
    try:
        text = _encoder.encode(value)
    except ValueError:
        text = _encoder.encode(_spelled_out(value))
    return text.encode(errors="replace")


_decoder = json.JSONDecoder(
    object_hook=lambda item: float(item["float"]) if "float" in item else item
)


def _answer_all(
    answer: Callable[[Json], Any], raised: list[BaseException]
) -> Generator[None, Any, None]:
    """A generator, since Ctrl-C would strike a function before it had entered its try block."""
    while True:
        try:
            exchange = (yield).contents
            if not raised:
                # This name keeps the text alive until the next question.
                text = _encode(answer(_decoder.decode(exchange.question.decode())))
                exchange.answer = text
        except GeneratorExit:
            return
        except BaseException as error:
            raised.append(error)


def call(operation: str, answer: Callable[[Json], Any] | None = None, /, **request: Any) -> Any:
    """`answer` takes the library's questions. What it raises ends the work, and is raised here."""
    raised: list[BaseException] = []
    callback = None
    if answer is not None:
        answers = _answer_all(answer, raised)
        next(answers)
        callback = _Callback(answers.send)
    text = library().cudaflow_call(_encode({"operation": operation, **request}), callback)
    if raised:
        raise raised.pop()
    reply = _decoder.decode(text.decode())
    raise_any_error(reply)
    return reply["result"]


def call_settings(method: str, *arguments: Any) -> Any:
    """One of the methods of vtkCudaFlowSettings."""
    names = {"class": "vtkCudaFlowSettings", "method": method}
    return call("method", arguments=arguments, **names)["value"]


def raise_any_error(reply: Json) -> None:
    if "error" in reply:
        raise getattr(builtins, reply["exception"])(reply["error"])


def new_token() -> int:
    return next(_tokens)


def hold(owner: Any) -> int:
    """Keeps it alive until the library releases the token."""
    token = new_token()
    _held[token] = owner
    return token


def held(token: int) -> Any:
    return _held[token]


def drop_released() -> None:
    for token in iter(library().cudaflow_next_released, 0):
        _held.pop(token, None)
