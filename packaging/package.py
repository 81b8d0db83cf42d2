"""Packs the statically linked binary as a tarball and as a wheel. scripts/package runs it."""

import argparse
import base64
import gzip
import hashlib
import io
import json
import platform
import re
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import tomllib

ROOT = Path(__file__).resolve().parent.parent
GLIBC_PARTS = re.compile(r"(lib(c|m|dl|rt|pthread)|ld-linux[\w-]*)\.so\.\d+")
# Compiled in from source, so the linker never sees them.
HEADER_PACKAGES = [
    "libboost-graph-dev",
    "libcli11-dev",
    "libcpp-httplib-dev",
    "libfmt-dev",
    "libtomlplusplus-dev",
    "libxxhash-dev",
    "nlohmann-json3-dev",
]
# Each names, in its package.json, the npm packages that are built into the binary.
NPM_FOLDERS = ["grammars", "reports/explorer"]

Files = dict[str, bytes]


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def glibc_needed(binary: Path) -> tuple[int, int]:
    headers = output_of("objdump", "--private-headers", binary)
    if others := [name for name in re.findall(r"NEEDED\s+(\S+)", headers) if not GLIBC_PARTS.fullmatch(name)]:
        sys.exit(f"{binary} needs more than libc: {', '.join(others)}")
    return max((int(major), int(minor)) for major, minor in re.findall(r"GLIBC_(\d+)\.(\d+)", headers))


def debian_notices(link_inputs: Path) -> Files:
    archives = {Path(word).resolve() for word in link_inputs.read_text().split() if re.fullmatch(r"/usr/.*\.a", word)}
    linked = {output_of("dpkg-query", "--search", archive).split(":")[0] for archive in archives}
    notices = {name: Path("/usr/share/doc", name, "copyright").read_bytes() for name in linked.union(HEADER_PACKAGES)}
    # Debian's notices refer to the long licences instead of repeating them.
    for name in re.findall(rb"/usr/share/common-licenses/([\w.-]*\w)", b"\n".join(notices.values())):
        if (licence := Path("/usr/share/common-licenses", name.decode())).exists():
            notices[f"common-licenses/{licence.name}"] = licence.read_bytes()
    return notices


def npm_notices() -> Files:
    notices = {}
    for folder in (ROOT / name for name in NPM_FOLDERS if (ROOT / name / "package.json").exists()):
        modules = folder / "node_modules"
        for package in json.loads((folder / "package.json").read_text()).get("dependencies", {}):
            for licence in (modules / package).rglob("LICENSE*"):
                notices[licence.relative_to(modules).as_posix()] = licence.read_bytes()
    return notices


def sphinx_extension() -> Files:
    home = ROOT / "reports/sphinx"
    paths = sorted(path for path in home.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(home).as_posix(): path.read_bytes() for path in paths}


def under(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": content for name, content in sorted(files.items())}


def mode_of(name: str) -> int:
    return 0o755 if name.endswith("/check-docs") else 0o644


# Neither archive holds a date, so one binary always gives the same bytes.
def write_tarball(path: Path, files: Files) -> None:
    with gzip.GzipFile(path, "wb", mtime=0) as stream, tarfile.open(fileobj=stream, mode="w") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size, member.mode = len(content), mode_of(name)
            archive.addfile(member, io.BytesIO(content))


def write_wheel(path: Path, files: Files, record_name: str) -> None:
    record = ""
    for name, content in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
        record += f"{name},sha256={digest},{len(content)}\n"
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in {**files, record_name: f"{record}{record_name},,\n".encode()}.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = (0o100000 | mode_of(name)) << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)


def wheel_metadata(project: dict[str, str], tag: str) -> Files:
    metadata = (
        f"Metadata-Version: 2.1\nName: {project['name']}\nVersion: {project['version']}\n"
        f"Summary: {project['description']}\nLicense: MIT; the libraries built in have their own, in licenses/\n"
    )
    wheel = f"Wheel-Version: 1.0\nGenerator: check-docs\nRoot-Is-Purelib: false\nTag: {tag}\n"
    return {"METADATA": metadata.encode(), "WHEEL": wheel.encode()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("destination", type=Path)
    arguments = parser.parse_args()
    binary, destination = arguments.binary.resolve(), arguments.destination

    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    version, machine = project["version"], platform.machine()
    if output_of(binary, "--version").split()[-1] != version:
        sys.exit("CMakeLists.txt and pyproject.toml give different versions")
    major, minor = glibc_needed(binary)
    program = {"check-docs": binary.read_bytes()}
    libraries = debian_notices(binary.with_suffix(".inputs")) | npm_notices()
    licences = under("licenses", {"LICENSE": (ROOT / "LICENSE").read_bytes()} | under("libraries", libraries))

    destination.mkdir(parents=True, exist_ok=True)
    tarball = destination / f"check-docs-{version}-linux-{machine}.tar.gz"
    write_tarball(tarball, under(f"check-docs-{version}", program | licences))

    stem, tag = f"check_docs-{version}", f"py3-none-manylinux_{major}_{minor}_{machine}"
    wheel = destination / f"{stem}-{tag}.whl"
    contents = sphinx_extension() | under(f"{stem}.data/scripts", program)
    contents |= under(f"{stem}.dist-info", licences | wheel_metadata(project, tag))
    write_wheel(wheel, contents, f"{stem}.dist-info/RECORD")
    print(tarball, wheel, sep="\n")


if __name__ == "__main__":
    main()
