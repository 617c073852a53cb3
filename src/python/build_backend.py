"""Makes the wheel for pip (PEP 517). It downloads nothing, and writes nothing in this folder, which may be root's."""

from __future__ import annotations

import base64
import email
import hashlib
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

_HERE = Path(__file__).resolve().parent
_WHEEL = "Wheel-Version: 1.0\nGenerator: mqport\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


class UnsupportedOperation(Exception):
    """PEP 517's name for a hook that cannot work."""


def _complete_from_checkout(package: Path, info: Path) -> None:
    """Does what CMakeLists.txt does. The generator needs only a C++20 compiler."""
    checkout = _HERE.parents[1]
    compiler = shlex.split(os.environ.get("CXX") or "c++")
    if not shutil.which(compiler[0]):
        raise SystemExit(
            f"{compiler[0]} was not found, and a checkout needs it to generate part of the package. "
            "Install a C++20 compiler, or give pip the folder share/mqport/python of an installed mqport."
        )
    # As one file, the standard headers are compiled once.
    source = b"".join(b'#include "%s"\n' % bytes(path) for path in sorted(checkout.glob("idl/generator/*.cpp")))
    with tempfile.TemporaryDirectory() as folder:
        generator = Path(folder, "generator")
        subprocess.run([*compiler, "-std=c++20", "-x", "c++", "-", "-o", str(generator)], input=source, check=True)
        subprocess.run([generator, checkout / "idl/mqoa.idl", "--python", package], check=True)

    (version,) = re.findall(rb"project\(mqport VERSION (\S+)", (checkout / "CMakeLists.txt").read_bytes())
    metadata = (_HERE / "packaging/METADATA.in").read_bytes()
    (info / "METADATA").write_bytes(metadata.replace(b"@PROJECT_VERSION@", version))
    shutil.copy(_HERE / "packaging/entry_points.txt", info)


def _complete_from_build(package: Path, info: Path) -> None:
    """The copy will live elsewhere, so it is told the library's folder in full."""
    note = package / "library-folder.txt"
    folder = (_HERE / "mqport").resolve() / note.read_text(encoding="utf-8").rstrip("\n")
    note.write_text(f"{folder.resolve()}\n", encoding="utf-8")
    shutil.copytree(_HERE / "mqport.dist-info", info, dirs_exist_ok=True)


def _pack(tree: Path, record_name: str, wheel_path: Path) -> None:
    record = ""
    with zipfile.ZipFile(wheel_path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as wheel:
        for path in sorted(filter(Path.is_file, tree.rglob("*"))):
            name, content = path.relative_to(tree), path.read_bytes()
            digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
            record += f"{name},sha256={digest},{len(content)}\n"
            wheel.write(path, name)
        wheel.writestr(record_name, f"{record}{record_name},,\n")


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    with tempfile.TemporaryDirectory() as folder:
        tree = Path(folder)
        package, info = tree / "mqport", tree / "info"
        shutil.copytree(_HERE / "mqport", package, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(_HERE / "_mqport_pytest.py", tree)
        info.mkdir()
        if (package / "_model.py").exists():
            _complete_from_build(package, info)
        else:
            _complete_from_checkout(package, info)

        (info / "WHEEL").write_text(_WHEEL, encoding="utf-8")
        release = "mqport-" + email.message_from_bytes((info / "METADATA").read_bytes())["Version"]
        info.rename(tree / f"{release}.dist-info")
        name = f"{release}-py3-none-any.whl"
        _pack(tree, f"{release}.dist-info/RECORD", Path(wheel_directory, name))
    return name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    raise UnsupportedOperation("The package's source is mqport's whole checkout. Build a wheel instead.")
