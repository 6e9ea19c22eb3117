"""The build backend that pip calls (PEP 517). CMake builds the package, and this packs it."""

import base64
import hashlib
import io
import os
import re
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import tomllib
import zipfile
from pathlib import Path

Settings = dict[str, str] | None

# An extension for the stable ABI also serves every later Python.
TAG = "cp311-abi3-" + re.sub(r"[-.]", "_", sysconfig.get_platform())
WHEEL = f"Wheel-Version: 1.0\nGenerator: webarc\nRoot-Is-Purelib: false\nTag: {TAG}\n"
OPTIONS = {
    "CMAKE_BUILD_TYPE": "Release",
    "Python3_EXECUTABLE": sys.executable,
    "WEBARC_PYTHON": "ON",
    "WEBARC_CLI": "OFF",
    "WEBARC_Z3950": "OFF",
    "WEBARC_EXAMPLES": "OFF",
    "BUILD_TESTING": "OFF",
}
IN_SDIST = (
    "CMakeLists.txt LICENSE README.md bindings bootstrap frontends include libwebarc pkgconfig"
)


def read(name: str) -> str:
    return Path(name).read_text(encoding="utf-8")


def version() -> str:
    return str(re.findall(r"project\(webarc VERSION (\S+)", read("CMakeLists.txt"))[0])


def metadata() -> bytes:
    project = tomllib.loads(read("pyproject.toml"))["project"]
    lines = [
        "Metadata-Version: 2.1",
        f"Name: {project['name']}",
        f"Version: {version()}",
        f"Summary: {project['description']}",
        f"License: {project['license']['text']}",
        f"Requires-Python: {project['requires-python']}",
        *(f"Requires-Dist: {dependency}" for dependency in project["dependencies"]),
        "Description-Content-Type: text/markdown",
    ]
    return "\n".join([*lines, "", read(project["readme"])]).encode()


def cmake(*arguments: str | Path) -> None:
    jobs = {"CMAKE_BUILD_PARALLEL_LEVEL": str(os.cpu_count() or 1)}
    subprocess.run(["cmake", *arguments], check=True, env={**jobs, **os.environ, "DESTDIR": ""})


def build_package(options: dict[str, str]) -> dict[str, bytes]:
    """The files of the package, by their names in the wheel. The source is left untouched."""
    with tempfile.TemporaryDirectory() as folder:
        build, root = Path(folder, "build"), Path(folder, "root")
        cmake("-S", ".", "-B", build, *(f"-D{name}={value}" for name, value in options.items()))
        cmake("--build", build, "--target", "webarc_python")
        cmake("--install", build, "--component", "wheel", "--prefix", root, "--strip")
        files = sorted(path for path in root.rglob("*") if path.is_file())
        return {path.relative_to(root).as_posix(): path.read_bytes() for path in files}


def record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}\n"


def write_wheel(path: Path, files: dict[str, bytes], record: str) -> None:
    lines = [record_line(name, content) for name, content in files.items()]
    with zipfile.ZipFile(path, "w") as wheel:
        for name, content in {**files, record: "".join([*lines, f"{record},,\n"]).encode()}.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)


def build_wheel(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    """`config_settings` are further variables for CMake."""
    stem = f"webarc-{version()}"
    files = build_package(OPTIONS | (config_settings or {}))
    about = {"METADATA": metadata(), "WHEEL": WHEEL.encode(), "LICENSE": read("LICENSE").encode()}
    files |= {f"{stem}.dist-info/{name}": content for name, content in about.items()}
    wheel = Path(wheel_directory, f"{stem}-{TAG}.whl")
    write_wheel(wheel, files, f"{stem}.dist-info/RECORD")
    return wheel.name


def build_sdist(sdist_directory: str, config_settings: Settings = None) -> str:
    stem, about = f"webarc-{version()}", metadata()
    with tarfile.open(Path(sdist_directory, f"{stem}.tar.gz"), "w:gz") as sdist:
        for name in ["pyproject.toml", *IN_SDIST.split()]:
            sdist.add(name, f"{stem}/{name}", filter=without_caches)
        entry = tarfile.TarInfo(f"{stem}/PKG-INFO")
        entry.size = len(about)
        sdist.addfile(entry, io.BytesIO(about))
    return f"{stem}.tar.gz"


def without_caches(entry: tarfile.TarInfo) -> tarfile.TarInfo | None:
    return None if entry.name.endswith("__pycache__") else entry
