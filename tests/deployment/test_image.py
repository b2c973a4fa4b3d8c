"""The Dockerfile, without a Docker engine: its steps run in a clean directory."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from string import Template

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

# The interpreter behind this environment stands in for the base image's.
SYSTEM_PATH = f"{Path(sys.base_prefix).resolve()}/bin:/usr/bin:/bin:/usr/sbin"
# What reaches the package index and the model hub from here, as a build argument would.
NETWORK_SETTINGS = re.compile(r"PIP_|HF_(HUB|ENDPOINT)|SSL_|.*_CA_BUNDLE|.*_proxy", re.IGNORECASE)


def stages(repository, root):
    """Each stage's instructions, with the image's own folders moved under `root`."""
    text = (repository / "Dockerfile").read_text().replace("\\\n", " ")
    text = re.sub(r"(?<=[ =])/(opt|src|tmp)\b", rf"{root}/\1", text)
    return [re.findall(r"^([A-Z]+) (.*)", stage, re.M) for stage in text.split("FROM ")[1:]]


def with_variables(environment, assignments):
    pairs = (word.split("=", 1) for word in shlex.split(assignments))
    return environment | {name: Template(value).substitute(environment) for name, value in pairs}


def run_build_stage(instructions, context):
    environment = {
        name: value for name, value in os.environ.items() if NETWORK_SETTINGS.match(name)
    }
    environment["PATH"] = SYSTEM_PATH
    for instruction, words in instructions:
        match instruction:
            case "WORKDIR":
                folder = Path(words)
                folder.mkdir()
            case "ENV":
                environment = with_variables(environment, words)
            case "COPY":
                *sources, target = words.split()
                for source in sources:
                    copy = shutil.copytree if (context / source).is_dir() else shutil.copy
                    copy(context / source, folder / target)
            case "RUN":
                subprocess.run(words, shell=True, cwd=folder, env=environment, check=True)
            case _:
                pytest.fail(f"This check cannot run {instruction}.")
    shutil.rmtree(folder)  # The final stage has neither the source nor the downloads.


@pytest.fixture(scope="module")
def image(repository, missing):
    """The final stage's folder, its variables, and its other instructions by name."""
    if os.geteuid() != 0:
        missing("Only root can start the image's files as another user.")
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        root.chmod(0o755)
        build, final = stages(repository, root)
        run_build_stage(build, repository)
        (root / "tmp").mkdir()
        (root / "tmp").chmod(0o1777)
        environment = {"PATH": SYSTEM_PATH, "TMPDIR": f"{root}/tmp"}
        yield root, with_variables(environment, dict(final)["ENV"]), dict(final)


@pytest.mark.slow
def test_hadolint_finds_nothing(program, repository):
    subprocess.run([program("hadolint"), repository / "Dockerfile"], check=True)


@pytest.mark.slow
def test_it_serves_as_another_user_with_no_network_and_no_write_access(image, shared):
    root, environment, final = image
    user, group = final["USER"].split(":")
    shutil.copy(shared / "originals/van-gogh-d7e93c11.jpg", root / "painting.jpg")
    (root / "painting.jpg").chmod(0o644)
    entrypoint = shlex.join(json.loads(final["ENTRYPOINT"]))
    healthcheck = shlex.join(json.loads(final["HEALTHCHECK"].partition("CMD")[2]))
    inside = f"""
        test -z "$(find {root}/opt ! -type l -writable)"
        {entrypoint} index {root}/painting.jpg --out $TMPDIR/index >&2
        {entrypoint} search $TMPDIR/index --text "a field" >&2
        BRUSHPRINT_API_KEYS=secret {entrypoint} {shlex.join(json.loads(final["CMD"]))} &
        trap "kill $!; wait" EXIT
        curl -sSf --retry 60 --retry-connrefused --retry-delay 1 127.0.0.1:8000/readyz >&2
        {healthcheck}
        curl -sSf --oauth2-bearer secret --data-binary @{root}/painting.jpg 127.0.0.1:8000/v1/score
    """
    # A network namespace of its own, with nothing in it but loopback.
    cut_off = ["unshare", "--net", "sh", "-ec", 'ip link set lo up; exec "$@"', "sh"]
    as_user = ["setpriv", f"--reuid={user}", f"--regid={group}", "--clear-groups"]
    command = [*cut_off, *as_user, "sh", "-ec", inside]
    answer = subprocess.check_output(command, env=environment, cwd=root, timeout=600)
    assert json.loads(answer)["verdict"] == "consistent"
    assert json.loads(answer)["model"]["name"] == "van-gogh"


def test_the_lock_pins_every_dependency_and_names_no_index(repository):
    lock = (repository / "requirements.lock").read_text()
    pinned = dict(re.findall(r"^([\w.-]+)==(\S+)", lock, re.M))
    project = tomllib.loads((repository / "pyproject.toml").read_text())["project"]
    for needed in map(Requirement, project["dependencies"]):
        assert pinned[canonicalize_name(needed.name)] in needed.specifier
    assert "://" not in lock
