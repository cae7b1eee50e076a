"""How numba compiles functions, and where they are cached.

numba's own cache notices only the file that holds the entry point, and only by its time stamp.
Here the cache's folder is named after the content of every module that goes into a kernel, and
rule tables are arguments, so a warm cache cannot give anything that a cold one would not.
"""

import inspect
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import llvmlite.binding as llvm
import numba
from numba.core import caching, codegen
from numba.extending import register_jitable

from sapsim.compiler.kernel_cache import (
    announce_compiling,
    announce_unwritable,
    cache_folder,
    compile_lock,
    is_compiled,
)
from sapsim.sources import code_of, digest, imported_by

# No kernel allocates, so reference counting and Python wrappers would only cost time. Nor
# does one hold anything that numba would rewrite, such as an expression over arrays.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True, "no_rewrites": True}
_ALLOWED: set[Callable[..., Any]] = set()  # the functions that only compiled code calls
_CALLED: set[str] = set()  # their names


def allow_calls(functions: Iterable[Callable[..., Any]], inline: bool = False) -> None:
    """Let compiled code call these plain functions. They stay plain for Python.

    With `inline` they are copied into their callers. The first word on a function counts.
    """
    for function in set(functions) - _ALLOWED:
        register_jitable(**_OPTIONS, no_cpython_wrapper=True, forceinline=inline)(function)
        _ALLOWED.add(function)
        _CALLED.add(function.__name__)


def functions_of(*modules: ModuleType) -> list[Callable[..., Any]]:
    return [
        function
        for module in modules
        for _, function in inspect.getmembers(module, inspect.isfunction)
        if function.__module__ == module.__name__
    ]


def _optimise_short_loops(library: Any) -> None:
    """A loop over five pets only loses by being unrolled or put into vectors."""
    options = llvm.create_pipeline_tuning_options(speed_level=3)
    options.loop_unrolling = options.loop_vectorization = options.loop_interleaving = False
    builder = llvm.create_pass_builder(library.codegen._tm, options)
    for _ in range(2):  # a second pass makes battles about a twentieth faster
        builder.getModulePassManager().run(library._final_module, builder)


@contextmanager
def _as_one_program(entry: Callable[..., Any], short_loops: bool) -> Iterator[None]:
    """Leave linking, optimising and machine code to the entry point.

    numba does these for each function together with all that it calls, so a call chain fifteen deep
    is compiled fifteen times. There is no option for this, so three private methods are wrapped.
    That is why pyproject.toml admits only the version of numba for which this is tested.
    """
    library, called = codegen.CPUCodeLibrary, _CALLED - {entry.__name__}
    usual = library.finalize, library._optimize_final_module, library._finalize_final_module
    link, optimise, emit = usual

    def link_entry(self: Any) -> None:
        linked = list(dict.fromkeys(self._linking_libraries))
        if self.name in called:
            self.left_unlinked = [each for each in linked if each.name in called]
            linked = [each for each in linked if each.name not in called]
        else:
            for each in linked:  # which grows
                linked += [one for one in getattr(each, "left_unlinked", ()) if one not in linked]
        self._linking_libraries = linked
        link(self)

    def optimise_entry(self: Any) -> None:
        if self.name == entry.__name__:
            for function in self._final_module.functions:
                if function.linkage.name == "linkonce_odr" and function.name.startswith(
                    "_ZN6sapsim"
                ):
                    function.linkage = "internal"  # so that LLVM knows every caller
            (_optimise_short_loops if short_loops else optimise)(self)
        elif self.name not in called:
            optimise(self)

    def emit_entry(self: Any) -> None:
        if self.name in called:
            self._finalized = True
            self._get_module_for_linking()  # keeps a copy for the callers
            for function in self._final_module.functions:
                if not function.is_declaration:
                    function.linkage = "available_externally"
        emit(self)

    ours = link_entry, optimise_entry, emit_entry
    library.finalize, library._optimize_final_module, library._finalize_final_module = ours
    try:
        yield
    finally:
        library.finalize, library._optimize_final_module, library._finalize_final_module = usual


@contextmanager
def loading_lightly() -> Iterator[None]:
    """For a kernel that takes and gives only numbers, and so needs nothing of numba to run.

    Before it looks in its cache, numba imports all that it could compile with, SciPy included.
    That takes several times as long as the loading itself, and a compilation does it anyway.
    """
    cache, usual = caching.Cache, caching.Cache.load_overload
    cache.load_overload = cache._load_overload
    try:
        yield
    finally:
        cache.load_overload = usual


def _moved_into(folder: Path, entry: Callable[..., Any]) -> Callable[..., Any]:
    """`entry` as if it were written in `folder`, in a file whose path and time never change.

    numba would compile again after a `touch`, and for each copy of the same code.
    """
    folder.mkdir(parents=True, exist_ok=True)
    home = folder / "kernel.py"
    if not home.exists():
        home.touch()
    return FunctionType(entry.__code__.replace(co_filename=str(home)), entry.__globals__)


def compile_kernel(
    entry: Callable[..., Any],
    signature: str,
    sources: Iterable[ModuleType],
    for_c: bool = False,
    short_loops: bool = False,
) -> Any:
    """`entry`, compiled or loaded from the cache. `sources` hold all that it calls and reads.

    With `for_c` the result has an `address`, which `records.call` takes. `short_loops` is for a
    kernel whose time goes into loops of a few turns, as that of the game does.
    """
    compiler = partial(numba.cfunc if for_c else numba.njit, signature, nogil=True, **_OPTIONS)
    named = [Path(inspect.getfile(entry)), *(Path(inspect.getfile(module)) for module in sources)]
    # A constant may have been worked out from one in a module that is not named.
    files = [Path(__file__), *named, *sorted(imported_by(*named))]
    # A folder for each kind of processor, since numba's index is not safe for two writers.
    target = f"{numba.__version__} {codegen.get_host_cpu_features()} {signature}"
    key = digest(target, *map(code_of, files))
    folder = cache_folder() / f"{entry.__name__}-{key}"
    try:
        moved = _moved_into(folder, entry)
    except OSError as error:
        announce_unwritable(entry.__name__, error)
        with _as_one_program(entry, short_loops):
            return compiler(no_cfunc_wrapper=not for_c)(entry)
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        with (
            nullcontext() if is_compiled(folder) else compile_lock(folder),
            _as_one_program(entry, short_loops),
        ):
            if not is_compiled(folder):  # by another job, while this one waited
                announce_compiling(entry.__name__, folder)
            try:
                return compiler(cache=True, no_cfunc_wrapper=not for_c)(moved)
            except Exception:  # a damaged or unwritable cache; a true fault will come again
                for stale in folder.glob("*/*.nb[ci]"):
                    stale.unlink(missing_ok=True)
                print(f"The cache in {folder} is of no use: compiling anew.", file=sys.stderr)
                return compiler(no_cfunc_wrapper=not for_c)(entry)
    finally:
        numba.config.CACHE_DIR = usual
