"""Finds the packages, and compiles the engine's core. Everything else is in pyproject.toml."""

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup

COMPILED = ["reach", "tree", "prover", "network", "search"]

extensions = cythonize(
    [
        Extension(
            f"ringside.engine.core.{name}",
            [f"service/ringside/engine/core/{name}.py"],
            extra_compile_args=["-O3", "-g0", "-fno-wrapv", "-finline-limit=1000"],
        )
        for name in COMPILED
    ],
    build_dir="build",
    include_path=["service"],
    compiler_directives={
        "language_level": 3,
        # The annotations are for mypy. C types come from the .pxd files, and locals are inferred from those.
        "annotation_typing": False,
        "infer_types": True,
        "boundscheck": False,
        "wraparound": False,
        "initializedcheck": False,
    },
)
for extension in extensions:
    # Without a C compiler the engine runs interpreted. cythonize() would drop this if it were set before.
    extension.optional = True

# These lie outside service/, and pyproject.toml says where.
BESIDE = ["ringside.frontend", "ringside.migrations", "ringside.migrations.versions"]

setup(
    packages=[*find_packages("service"), *BESIDE],
    ext_modules=extensions,
    options={"build_ext": {"parallel": True}},
)
